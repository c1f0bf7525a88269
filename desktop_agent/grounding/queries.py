"""Questions about a scene that need no model."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from desktop_agent.domain.coordinates import to_box
from desktop_agent.domain.elements import TAKES_TYPING, Element, Role, State
from desktop_agent.domain.geometry import Box
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.targets import Target
from desktop_agent.grounding.spelling import plain, sameness

HOLDS_A_VALUE = TAKES_TYPING | {Role.DROP_DOWN, Role.SLIDER, Role.CHECK_BOX}
_PRESSABLE = (Role.BUTTON, Role.LINK, Role.TEXT, Role.FIELD)
_USUAL_MENUS = frozenset({
    "file", "edit", "view", "help", "tools", "window", "datei", "bearbeiten", "ansicht", "hilfe", "fichier", "édition",
    "aide", "archivo", "editar", "ayuda", "файл", "правка", "справка", "文件", "编辑", "帮助",
})  # fmt: skip


def select(scene: Scene, wanted: Callable[[Element], object]) -> list[Element]:
    """From what the program reports if that has any, since reading pixels is slower."""
    return [one for one in scene.accessible if wanted(one)] or [one for one in scene.elements if wanted(one)]


def reported_or_seen(scene: Scene) -> Sequence[Element]:
    """The program's own account, where it gives more than its frame."""
    return scene.accessible if len(scene.accessible) > 1 else scene.elements


def is_named(element: Element, name: str) -> bool:
    from_pixels = element.source != "accessibility"
    return any(text and sameness(name, text, from_pixels=from_pixels) for text in (element.name, element.label))


def named(scene: Scene, name: str, within: Box | None = None) -> list[Element]:
    """Exact spellings only, if there are any."""
    found = select(scene, lambda one: is_named(one, name) and (not within or within.contains(one.box.center)))
    return [one for one in found if plain(name) in (plain(one.name), plain(one.label))] or found


def button_among(scene: Scene, names: Sequence[str]) -> Element | None:
    """The enabled button with the first of these names that there is."""
    pressable = [one for one in reported_or_seen(scene) if one.role in _PRESSABLE and State.DISABLED not in one.states]
    for name in names:
        fitting = [one for one in pressable if sameness(name, one.name, from_pixels=one.source != "accessibility")]
        fitting = [one for one in fitting if one.role is Role.BUTTON or not _is_caption(one, scene)]
        if fitting:
            return max(fitting, key=lambda one: (one.role is Role.BUTTON, one.box.top))
    return None


def _is_caption(element: Element, scene: Scene) -> bool:
    if element.source == "accessibility":
        return element.role is not Role.LINK
    in_title_bar = element.box.top < scene.region.top + 1.5 * element.box.height
    return in_title_bar or element.name.endswith(":")


def controls(scene: Scene, roles: Collection[Role]) -> list[Element]:
    """The enabled ones, in reading order."""
    found = [one for one in reported_or_seen(scene) if one.role in roles and State.DISABLED not in one.states]
    found = [one for one in found if not _is_blank_panel(one, scene)]
    # An editable drop-down is reported with its field inside it.
    found = [
        one
        for one in found
        if not any(other.role in TAKES_TYPING and _holds(one, other) for other in found if one.role is Role.DROP_DOWN)
    ]
    return in_reading_order(found)


def _is_blank_panel(element: Element, scene: Scene) -> bool:
    """Pixels take any large empty rectangle for a place to type, but a real one has some bar above it."""
    is_empty = element.role is Role.TEXT_AREA and element.source != "accessibility" and not element.value
    return is_empty and scene.window is not None and element.box.top <= to_box(scene.window.outer, scene.frame).top + 2


def _holds(outer: Element, inner: Element) -> bool:
    return inner is not outer and inner.box.share_inside(outer.box) > 0.9


def editable(scene: Scene) -> list[Element]:
    return [one for one in controls(scene, TAKES_TYPING) if State.READ_ONLY not in one.states]


def in_reading_order(elements: Sequence[Element]) -> list[Element]:
    rows: list[list[Element]] = []
    for element in sorted(elements, key=lambda one: one.box.top):
        if not rows or not same_row(rows[-1][0].box, element.box):
            rows.append([])
        rows[-1].append(element)
    return [element for row in rows for element in sorted(row, key=lambda one: one.box.left)]


def same_row(one: Box, other: Box) -> bool:
    return min(one.bottom, other.bottom) - max(one.top, other.top) > 0.5 * min(one.height, other.height)


def menu_bar(scene: Scene) -> list[Element]:
    outside = [one for one in reported_or_seen(scene) if not any(p.contains(one.box.center) for p in scene.popups)]
    reported = [one for one in outside if one.source == "accessibility" and one.role in (Role.MENU, Role.MENU_ITEM)]
    # A menu that a page draws is no bar, and clicking through it would run its commands.
    row = [one for one in reported if same_row(one.box, reported[0].box)]
    if len(row) > 1 and row[0].box.top < scene.region.top + 4 * row[0].box.height:
        return in_reading_order(row)
    words = [one for one in outside if one.role in (Role.TEXT, Role.BUTTON) and re.search(r"\w", one.name)]
    near_top = [one for one in words if one.box.top < scene.region.top + 6 * one.box.height]
    usual = [one for one in near_top if one.role is Role.TEXT and plain(one.name) in _USUAL_MENUS]
    row = [one for one in near_top if usual and same_row(one.box, usual[0].box) and one.role is Role.TEXT]
    return in_reading_order(row) if sum(one in usual for one in row) > 1 else []


def popup_entries(scene: Scene) -> list[Element]:
    """The entries of the menu or list that opened last, without their shortcuts."""
    if not scene.popups:
        return []
    popup = scene.popups[-1]
    inside = select(
        scene,
        lambda one: text_of(one) and one.role not in (Role.TABLE, Role.TEXT_AREA) and popup.contains(one.box.center),
    )
    rows: list[Element] = []
    for element in in_reading_order(inside):
        if len(text_of(element)) > 1 or text_of(element).isalnum():
            if rows and same_row(rows[-1].box, element.box) and len(text_of(rows[-1])) == 1:
                rows.pop()  # An icon or a tick that was read as a letter.
            if not rows or not same_row(rows[-1].box, element.box):
                rows.append(element)
    return rows


def text_of(element: Element) -> str:
    return element.name or element.label or element.value or ""


def all_words(scene: Scene) -> str:
    return " ".join(one.name for one in in_reading_order(reported_or_seen(scene)) if one.name)


def pinned(element: Element) -> Target:
    """A target for the very element that was just seen."""
    label = "" if element.name else element.label
    return Target(name=element.name, label=label, role=element.role, seen_at=element.box)


def page_part(scene: Scene) -> Scene:
    """In a browser, the page without the bars above it, whose address field and buttons are not the form's."""
    address = re.compile(r"[a-z-]+://\S+|[\w.-]+(?::\d+|\.[a-z]{2,})(?:/\S*)?|/\S+\.html?")
    near_top = [one for one in reported_or_seen(scene) if one.box.top < scene.region.top + scene.region.height / 5]
    bars = [one.box.bottom for one in near_top if one.role is Role.FIELD and address.fullmatch(one.value or "")]
    is_wide = any(one.box.width > scene.region.width / 2 and one.box.bottom in bars for one in near_top)
    return scene.part(replace(scene.region, top=bars[0])) if is_wide and not menu_bar(scene) else scene


def reported_document(scene: Scene) -> Element | None:
    """The one text that the program lets you edit, unless it is empty."""
    areas = [one for one in scene.accessible if one.role is Role.TEXT_AREA and State.READ_ONLY not in one.states]
    return areas[0] if len(areas) == 1 and areas[0].value else None


def document_text(scene: Scene) -> str:
    reported = [one.value for one in scene.accessible if one.role is Role.TEXT_AREA and one.value]
    if reported:
        return max(reported, key=len)
    areas = [one.box for one in scene.elements if one.role is Role.TEXT_AREA] or [scene.region]
    area = max(areas, key=lambda box: box.area)
    return "\n".join(one.name for one in scene.elements if one.role is Role.TEXT and area.contains(one.box.center))
