"""What a window has come to say, as opposed to what it said before and what was typed into it."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from desktop_agent.domain.coordinates import to_box
from desktop_agent.domain.elements import TAKES_TYPING, Element, Role, State
from desktop_agent.domain.frames import crop
from desktop_agent.domain.geometry import Box
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.windows import Window
from desktop_agent.domain.wording import folded, squeezed
from desktop_agent.execution.entries import twin_of
from desktop_agent.grounding.queries import in_reading_order, same_row
from desktop_agent.perception.changes import changed_boxes

_ENTRIES = TAKES_TYPING | {Role.DROP_DOWN}
_DRAWN_BUTTONS = (Role.BUTTON, Role.TEXT, Role.FIELD, Role.ICON)
_MOST_PIECES_OF_A_LINE = 2
_SAME_VALUE = 85
_SHORTEST_MISREAD = 8
_GREYED_CONTRAST = 0.72


def new_lines(before: Scene, now: Scene, also_drawn: bool = False) -> list[str]:
    """In reading order. `also_drawn` reads the pixels too where a program reports no new words."""
    if not now.window:
        return []
    if not before.window or before.window.id != now.window.id:
        return [_words(one) for one in _lines(now, now.accessible) or _lines(now, now.elements)]
    if before.accessible and now.accessible:
        reported = _added(_lines(before, before.accessible), _lines(now, now.accessible), slips=0)
        if reported or not also_drawn:
            return reported
    changes = changed_boxes(before.frame, now.frame, now.region)
    fields = [one.box.grown(4) for one in now.accessible if one.role in _ENTRIES | {Role.BUTTON, Role.TABLE}]
    if not (changes := [box for box in changes if all(box.share_inside(field) < 0.9 for field in fields)]):
        return []
    lines = [one for one in _lines(now, now.elements) if any(box.intersection(one.box).area for box in changes)]
    return _added([one for one in before.elements if _words(one)], lines, slips=1, counts=False)


def new_lines_behind(dialog: Scene, now: Scene, owner: Window, earlier: Scene | None = None) -> list[str]:
    """In the window that a dialog belongs to. `earlier` is a look at that window from before the dialog."""
    if earlier and now.window and now.window.id == owner.id:
        return new_lines(earlier, now)
    return new_lines(_behind(dialog, dialog, owner), _behind(now, dialog, owner))


def changes_behind(dialog: Scene, now: Scene, owner: Window) -> list[Box]:
    covered = [box.grown(2) for scene in (dialog, now) for box in (scene.region, *scene.tooltips)]
    return changed_boxes(dialog.frame, now.frame, to_box(owner.area, now.frame), covered)


def _behind(scene: Scene, dialog: Scene, owner: Window) -> Scene:
    region = to_box(owner.outer, scene.frame).intersection(scene.frame.bounds)
    return replace(scene, window=owner, region=region, read_accessible=tuple, popups=(), tooltips=(dialog.region,))


def all_lines(scene: Scene) -> list[str]:
    return [_words(one) for one in _lines(scene, scene.accessible) or _lines(scene, scene.elements)]


def is_a_message_box(scene: Scene) -> bool:
    if not (scene.window and scene.window.is_dialog):
        return False
    elements = [one for one in scene.accessible or scene.elements if State.READ_ONLY not in one.states]
    if any(one.role in (Role.FIELD, Role.TABLE, Role.TAB, Role.DROP_DOWN) for one in elements):
        return False
    texts = [one.box for one in elements if one.role is Role.TEXT]
    above_buttons = [box for box in texts if box.bottom < scene.region.bottom - 3 * box.height]
    # A file chooser may show no field either, but it has the heads of its columns side by side.
    return all(sum(same_row(box, other) for other in above_buttons) <= _MOST_PIECES_OF_A_LINE for box in above_buttons)


def without_values(line: str, values: Iterable[str], stand_in: str = " ") -> str:
    """A value is taken out whole, so that its single words still count: "not" may be in both."""
    for value in sorted({value.strip() for value in values if value.strip()}, key=len, reverse=True):
        line, found = re.subn(rf"(?<![A-Za-z\d]){re.escape(value)}(?![A-Za-z\d])", stand_in, line, flags=re.I)
        if not found and _SHORTEST_MISREAD <= len(value) <= len(line):
            match = fuzz.partial_ratio_alignment(value, line, score_cutoff=_SAME_VALUE)
            line = line[: match.dest_start] + stand_in + line[match.dest_end :] if match else line
    return line


def wording(line: str, values: Iterable[str]) -> str:
    """What stays the same from one record to the next: the line without its values and numbers."""
    return squeezed(re.sub(r"[\dA-Za-z]*\d[\dA-Za-z]*", "", folded(without_values(line, values))))


def is_same_wording(one: str, other: str, slips: int = 1) -> bool:
    allowed = slips if min(len(one), len(other)) >= _SHORTEST_MISREAD else 0
    return Levenshtein.distance(one, other, score_cutoff=allowed) <= allowed


def is_greyed(button: Element, before: Scene, now: Scene) -> bool:
    """By the program's report, which can lag, or by the contrast that its label has lost."""
    if not (before.window and now.window and before.window.id == now.window.id):
        return False
    if button.role not in ((Role.BUTTON,) if button.source == "accessibility" else _DRAWN_BUTTONS):
        return False
    reported = [one for one in now.accessible if one.role is button.role]
    twin = next((one for one in reported if one.name == button.name), None) if button.name else None
    twin = twin_of(button, reported) or twin
    if twin and State.DISABLED in twin.states:
        return True
    if before.frame.bounds != now.frame.bounds or (now.accessible and not (twin and twin.box == button.box)):
        return False
    inside = button.box.grown(-3) if button.box.height > 16 else button.box
    then, later = (_brightness(scene, inside) for scene in (before, now))
    if not then.size or not np.ptp(then) or not 0 < np.ptp(later) < _GREYED_CONTRAST * np.ptp(then):
        return False
    return bool(abs(np.corrcoef(then.ravel(), later.ravel())[0, 1]) > 0.5)  # It is still the same label.


def _brightness(scene: Scene, box: Box) -> np.ndarray:
    return np.asarray(crop(scene.frame.image, box.intersection(scene.frame.bounds)).mean(axis=2))


def _words(element: Element) -> str:
    return " ".join((element.name or element.value or "").split())


def _lines(scene: Scene, elements: Sequence[Element]) -> list[Element]:
    assert scene.window
    inside = [to_box(scene.window.area, scene.frame), *scene.popups]
    typed_in = [one.box for one in elements if one.role in _ENTRIES and _is_for_typing(one)]

    def is_a_line(one: Element) -> bool:
        is_words = one.role in (Role.TEXT, Role.ITEM) or (one.role in TAKES_TYPING and not _is_for_typing(one))
        is_covered = any(box.contains(one.box.center) for box in (*typed_in, *scene.tooltips))
        return is_words and not is_covered and any(box.contains(one.box.center) for box in inside)

    lines: list[Element] = []
    for one in in_reading_order([one for one in elements if any(map(str.isalnum, _words(one))) and is_a_line(one)]):
        # A page reports a paragraph, and the words in it once more.
        if not any(_words(one) == _words(other) and one.box.intersection(other.box).area for other in lines[-3:]):
            lines.append(one)
    return lines


def _is_for_typing(element: Element) -> bool:
    """A message can be a text that cannot be edited, and pixels take a framed one for a field."""
    if element.source == "accessibility":
        return State.READ_ONLY not in element.states
    return bool(element.label) or element.role is Role.TEXT_AREA


def _added(earlier: Sequence[Element], later: Sequence[Element], slips: int, counts: bool = True) -> list[str]:
    known = Counter(squeezed(text) for one in earlier for text in {_words(one), one.label} if text)
    added = []
    for line in map(_words, later):
        key = squeezed(line)
        allowed = 0 if re.search(r"\d", key) else slips
        same = next((old for old, left in known.items() if left and is_same_wording(old, key, allowed)), None)
        if same is None:
            added.append(line)
        elif counts:
            known[same] -= 1
    return added
