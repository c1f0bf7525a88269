"""Tells what a click changed from what would have changed anyway, such as a clock or the answer to an earlier click."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from desktop_agent.domain.coordinates import to_box
from desktop_agent.domain.desktop import Windows
from desktop_agent.domain.elements import TAKES_TYPING, Element, Role, State
from desktop_agent.domain.geometry import Box
from desktop_agent.domain.outcomes import Verdict
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.wording import squeezed
from desktop_agent.execution.attention import belong_together
from desktop_agent.execution.findings import Attempt, Finding
from desktop_agent.execution.sight import Sight
from desktop_agent.perception.changes import changed_boxes
from desktop_agent.safety.stop import Stop

_PROMPT_S = 1.0
_STILL_S = 1.2
"""Longer than a clock's tick."""
_LONGEST_PERIOD_S = 5.5
_TALLEST_LINE = 60
_SMALL_SHARE = 0.1
_TIME_OF_DAY = re.compile(r"\d{1,2}:\d\d")


@dataclass(frozen=True)
class _Evidence:
    step: str
    window_id: int
    boxes: Sequence[Box]
    after: Scene


class Causes:
    """Holds the weakest evidence, that some part of the window changed, against its other possible causes."""

    def __init__(self, sight: Sight, windows: Windows, stop: Stop) -> None:
        self._sight = sight
        self._windows = windows
        self._stop = stop
        self._unchecked: list[_Evidence] = []
        self._earlier: tuple[Element | None, Sequence[Box]] = (None, ())

    def note(self, attempt: Attempt, now: Scene) -> None:
        """After each input."""
        self._earlier = attempt.element, changed_boxes(attempt.before.frame, now.frame, now.region)

    def reviewed(self, finding: Finding, attempt: Attempt, now: Scene, proves: bool) -> Finding:
        if not finding.changes or not now.window:
            return finding
        step, window = attempt.action.describe(), now.window
        stack = [one for one in self._windows.stacked() if not one.minimized]
        above = stack[: next((index for index, one in enumerate(stack) if one.id == window.id), 0)]
        others = [one for one in above if not belong_together(one, window)]
        if any(one.id == self._windows.focused_id() for one in others):  # That alone dims most windows.
            return Finding(Verdict.UNCONFIRMED, f"Another program came to the front after {step}.")
        covered = [to_box(one.outer, now.frame).grown(8) for one in others]
        boxes = [box for box in finding.changes if all(box.share_inside(cover) < 0.5 for cover in covered)]
        if attempt.action.kind == "click":
            boxes = [box for box in boxes if not self._is_a_lost_focus(box, attempt, now)]
        if boxes and finding.delay_s > _PROMPT_S:
            boxes = [box for box in boxes if not _touches(box, self._earlier[1]) and not self._is_a_clock(box, now)]
            boxes = self._without_restless(boxes, now, _LONGEST_PERIOD_S) if _are_small(boxes, now) else boxes
            if not boxes:
                return Finding(Verdict.UNCONFIRMED, f"The window changed later, but {step} may not be why.")
        elif proves and boxes and _are_small(boxes, now):
            self._unchecked.append(_Evidence(step, window.id, boxes, now))
        return replace(finding, changes=tuple(boxes)) if boxes else Finding(Verdict.NO_EFFECT, _no_effect(step))

    def last_doubt(self) -> Finding | None:
        """Once no more input is given: whether the places that were taken for effects go on changing."""
        unchecked, self._unchecked = self._unchecked, []
        window = (now := self._sight.look()).window if unchecked else None
        if not (unchecked := [one for one in unchecked if window and one.window_id == window.id]):
            return None
        watch_s = _LONGEST_PERIOD_S if self._is_a_count(unchecked[-1]) else _STILL_S
        still = self._without_restless([box for one in unchecked for box in one.boxes], now, watch_s)
        doubtful = next((one for one in unchecked if not set(one.boxes) & set(still)), None)
        if not doubtful or self._without_restless(doubtful.boxes, self._sight.look(), max(watch_s, 2 * _STILL_S)):
            return None  # What changes once more and then rests was the rest of the effect.
        return Finding(Verdict.UNCONFIRMED, f"What changed after {doubtful.step} also changes by itself.")

    def _without_restless(self, boxes: Sequence[Box], now: Scene, watch_s: float) -> list[Box]:
        left = list(boxes)
        for _ in self._stop.polls(watch_s):
            later = self._sight.look()
            if not left or not (later.window and now.window and later.window.id == now.window.id):
                break
            moving = changed_boxes(now.frame, later.frame, None, [box.grown(12) for box in later.tooltips])
            left = [box for box in left if not _touches(box.grown(box.height), moving)]
        return left

    def _is_a_lost_focus(self, box: Box, attempt: Attempt, now: Scene) -> bool:
        """The control that had the focus loses its tint or its selection, whatever is clicked."""
        focused = [one for one in attempt.before.known if State.FOCUSED in one.states]
        for control in filter(None, [*focused, self._earlier[0]]):
            is_plain = control.role in TAKES_TYPING - {Role.TEXT_AREA} or control.role in (Role.BUTTON, Role.DROP_DOWN)
            if is_plain and control != attempt.element and box.share_inside(control.box.grown(4)) > 0.9:
                then, later = (self._sight.observer.read_line(one, control.box) for one in (attempt.before, now))
                return squeezed(then).strip("|") == squeezed(later).strip("|")
        return False

    def _is_a_count(self, evidence: _Evidence) -> bool:
        """Numbers are what most often change by themselves, and they may do so slowly."""
        places = [box.grown(2) for box in evidence.boxes if box.height < _TALLEST_LINE]
        lines = [self._sight.observer.read_line(evidence.after, box).strip() for box in places[:2]]
        return len(lines) == len(evidence.boxes) and not any(
            re.search(r"[^\W\d]{2}", line) or not line for line in lines
        )

    def _is_a_clock(self, box: Box, now: Scene) -> bool:
        return any(one.box.intersection(box).area and _TIME_OF_DAY.search(one.name) for one in now.elements)


def _touches(box: Box, others: Sequence[Box]) -> bool:
    return any(box.intersection(other).area for other in others)


def _are_small(boxes: Sequence[Box], scene: Scene) -> bool:
    return 0 < sum(box.area for box in boxes) < _SMALL_SHARE * scene.region.area


def _no_effect(step: str) -> str:
    return f"{step} had no visible effect."
