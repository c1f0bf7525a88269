"""What the person saw when they were asked. Their approval holds for that, and for nothing else."""

import re
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass

from rapidfuzz import fuzz

from desktop_agent.domain.elements import Element, Role, State
from desktop_agent.domain.geometry import Box
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.wording import folded
from desktop_agent.grounding.queries import same_row

_SURROUNDINGS_PX = 140
_CLOCK = re.compile(r"\b\d\d?(?::\d\d){1,2}\b")
_LEAST_LIKENESS_OF_A_REREADING = 85


def pictured_part(scene: Scene, target: Box | None) -> Box:
    is_a_dialog = scene.window is not None and scene.window.is_dialog
    if not target or is_a_dialog:
        return scene.region
    return target.grown(max(_SURROUNDINGS_PX, 5 * min(target.height, 60))).intersection(scene.region)


@dataclass(frozen=True)
class Shown:
    question: str
    window_id: int | None = None
    selected: tuple[str, ...] = ()
    row: frozenset[str] = frozenset()
    """The words in line with the control: in a list, each row has the same Delete button."""
    pictured: frozenset[str] = frozenset()
    is_exact: bool = True
    """The program reported the words. Pixels are not read twice alike."""

    @classmethod
    def of(cls, question: str, scene: Scene | None, control: Element | None) -> "Shown":
        if not scene:
            return cls(question)
        is_exact = not control or control.source == "accessibility"
        elements = scene.accessible if is_exact else scene.elements
        elements = [one for one in elements if not any(tip.contains(one.box.center) for tip in scene.tooltips)]
        selected = tuple(one.name for one in elements if one.role is Role.ITEM and State.SELECTED in one.states)
        part = pictured_part(scene, control.box if control else None)
        # A menu that is opened again may lie elsewhere.
        if control and (menus := [popup for popup in scene.popups if popup.contains(control.box.center)]):
            part, row = menus[-1], [control]
        else:
            row = [one for one in elements if control and one.role is not Role.TABLE and same_row(one.box, control.box)]
        pictured = [one for one in elements if part.intersection(one.box).area]
        window_id = scene.window.id if scene.window else None
        return cls(question, window_id, selected, _words(row), _words(pictured), is_exact)

    def holds_for(self, now: "Shown") -> bool:
        if (self.question, self.window_id, self.selected) != (now.question, now.window_id, now.selected):
            return False
        said = set(folded(self.question).split())
        return self.has(self.row | said, now.row) and self.has(self.pictured | said, now.pictured)

    def has(self, seen: Set[str], words: Set[str]) -> bool:
        return not words - seen if self.is_exact else all(_is_read_in(word, seen) for word in words - seen)


def _is_read_in(word: str, seen: Iterable[str]) -> bool:
    """As far as OCR can tell. It drops spaces, and takes a caret or an icon for a letter."""
    digits = re.findall(r"\d+", word)
    if len(word) < 3 and not digits:
        return True
    return any(
        re.findall(r"\d+", one) == digits and (word in one or fuzz.ratio(word, one) >= _LEAST_LIKENESS_OF_A_REREADING)
        for one in seen
    )


def _words(elements: Sequence[Element]) -> frozenset[str]:
    texts = (f"{one.name} {'' if one.role is Role.TEXT_AREA else one.value or ''}" for one in elements)
    return frozenset(word for text in texts for word in folded(_CLOCK.sub(" ", text)).split())
