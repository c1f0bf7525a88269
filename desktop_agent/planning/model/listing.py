"""The screen as a model reads it: one short line for each element."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from desktop_agent.domain.elements import Element, Role, State
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.told_passwords import notice_password_fields
from desktop_agent.grounding.queries import HOLDS_A_VALUE, in_reading_order, reported_or_seen
from desktop_agent.perception.privacy import shareable_elements
from desktop_agent.planning.model.limits import Limits

_LONGEST_NAME = 120
_CONTENT = (Role.TEXT, Role.ITEM, Role.ICON, Role.LINK)


@dataclass(frozen=True)
class Listing:
    elements: Sequence[Element]
    lines: tuple[str, ...]
    left_out: int

    def __str__(self) -> str:
        return "\n".join([*self.lines, *[f"({self.left_out} more are not listed)"] * bool(self.left_out)])


def list_screen(scene: Scene, limits: Limits) -> Listing:
    visible = visible_elements(scene)
    notice_password_fields(visible)
    seen = in_reading_order(shareable_elements(visible, scene))
    lines: dict[Element, str] = {}
    room = limits.screen_characters
    for element in sorted(seen, key=lambda one: _rank(one, scene))[: limits.elements]:
        line = _line(element, scene, limits)
        if len(line) <= room:
            lines[element], room = line, room - len(line)
    shown = [one for one in dict.fromkeys(seen) if one in lines]
    return Listing(shown, tuple(lines[one] for one in shown), len(set(seen)) - len(shown))


def visible_elements(scene: Scene) -> list[Element]:
    """A program's own account leaves out what it draws itself, such as the cells of a sheet."""
    reported = reported_or_seen(scene)
    tables = [one.box for one in reported if one.role is Role.TABLE]
    is_hollow = any(
        not any(one.role is Role.ITEM and box.contains(one.box.center) for one in reported) for box in tables
    )
    return list(scene.elements if is_hollow and not (scene.window and scene.window.is_dialog) else reported)


def as_data(text: str, longest: int = _LONGEST_NAME) -> str:
    """Quoted on one line, so that words on a screen cannot pass for a part of the prompt."""
    shortened = text if len(text) <= longest else f"{text[: longest // 2]}…{text[-longest // 2 :]}"
    return json.dumps(shortened, ensure_ascii=False)


def _rank(element: Element, scene: Scene) -> int:
    if _is_in_menu(element, scene) or State.FOCUSED in element.states:
        return 0
    return 1 if element.role in HOLDS_A_VALUE else 3 if element.role in _CONTENT else 2


def _is_in_menu(element: Element, scene: Scene) -> bool:
    return any(popup.contains(element.box.center) for popup in scene.popups)


def _line(element: Element, scene: Scene, limits: Limits) -> str:
    words = [str(element.role)]
    if name := element.name or ("" if element.label else element.description):
        words.append(as_data(name, limits.value_characters if element.role is Role.TEXT else _LONGEST_NAME))
    if element.label and element.label != element.name:
        words.append(f"beside {as_data(element.label)}")
    if not name and not element.label:
        words.append(f"at {_place(element, scene)}")
    if element.value is not None and State.PASSWORD not in element.states:
        words.append(f"= {as_data(element.value, limits.value_characters)}")
    return " ".join([*words, *sorted(element.states)])


def _place(element: Element, scene: Scene) -> str:
    middle, region = element.box.center, scene.region
    across, down = (middle.x - region.left) / max(region.width, 1), (middle.y - region.top) / max(region.height, 1)
    return f"{across:.0%} across, {down:.0%} down"
