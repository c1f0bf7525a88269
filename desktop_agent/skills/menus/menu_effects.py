"""What a menu's command has brought about. A menu closes whether or not its command does anything."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from desktop_agent.domain.events import Step
from desktop_agent.domain.expectations import Reacts, WindowChanges
from desktop_agent.domain.geometry import Box
from desktop_agent.domain.outcomes import Verdict
from desktop_agent.domain.planners import Move
from desktop_agent.domain.scenes import Scene
from desktop_agent.grounding.queries import named, reported_or_seen
from desktop_agent.perception.changes import changed_boxes
from desktop_agent.skills.work import Doing, Work

_TIME_OF_DAY = re.compile(r"\d{1,2}:\d\d")


@dataclass
class Way:
    """How a command was reached."""

    start: Scene | None = None
    """Before the first level was opened."""
    touched: list[Box] = field(default_factory=list)
    """What was pointed at, which keeps a highlight or the focus; and menus that were open at the start."""
    subject: str = ""
    """The reported name of what was right-clicked. Pixels may misread it once it is selected."""

    def note_right_click(self, step: Step) -> None:
        """The row that it selects changes its colour once more as the menu closes."""
        self.touched += step.changed
        self.subject = step.match.element.name if step.match and step.match.element.source == "accessibility" else ""

    def begin(self, scene: Scene) -> None:
        if not self.start:
            self.start = scene
            self.touched += scene.popups


def has_effect(way: Way, opened: Scene, now: Scene) -> bool:
    """Whether something is neither as it was before the menus, nor as it was with them open."""
    start = way.start or opened
    if _title_and_place(now) != _title_and_place(start):
        return True
    if way.subject and not now.popups and not named(now, way.subject):
        return True
    ignored = [box.grown(12) for box in (*way.touched, *now.popups, *start.tooltips, *opened.tooltips, *now.tooltips)]
    boxes = changed_boxes(start.frame, now.frame, now.region, ignored)
    return any(_came_late(box, opened, now, ignored) and not _is_a_clock(box, now) for box in boxes)


def _title_and_place(scene: Scene) -> object:
    return scene.window and (scene.window.id, scene.window.title, scene.window.area, scene.window.minimized)


def _came_late(box: Box, opened: Scene, now: Scene, ignored: Sequence[Box]) -> bool:
    """A right click moves the selection before any command is given."""
    was_covered = any(box.share_inside(popup) > 0.9 for popup in opened.popups)
    return was_covered or bool(changed_boxes(opened.frame, now.frame, box, [*ignored, *opened.popups]))


def _is_a_clock(box: Box, now: Scene) -> bool:
    clocks = (one.box for one in reported_or_seen(now) if _TIME_OF_DAY.search(one.name))
    return any(box.share_inside(clock.grown(4)) > 0.9 for clock in clocks)


def give_command(work: Work, move: Move, way: Way) -> Doing[tuple[Step, bool]]:
    """The step, and whether it had an effect. The judge knows only the menus that are windows of their own."""
    opened = work.scene
    step = yield from work.attempt(replace(move, expect=WindowChanges() if opened.popups else Reacts()))
    if step.verdict is not Verdict.CONFIRMED:
        return step, False
    return step, bool(work.view.wait_until(lambda: has_effect(way, opened, work.scene), move.patience_s))
