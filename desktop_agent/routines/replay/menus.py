"""A routine's steps through a menu."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from desktop_agent.domain.actions import Click, Hover
from desktop_agent.domain.events import Step
from desktop_agent.domain.expectations import Delivered
from desktop_agent.domain.outcomes import Outcome, Verdict
from desktop_agent.domain.planners import GiveUp, Move
from desktop_agent.planning.skills.menu_effects import Way, give_command
from desktop_agent.planning.skills.menu_levels import give_opener, may_lead_on, opened_entries
from desktop_agent.planning.skills.results import remembered
from desktop_agent.planning.work import UNPROVEN, Doing, Work
from desktop_agent.routines.format import ClickStep, HoverStep, PressStep, RoutineStep
from desktop_agent.routines.replay.targets import Targets

_EFFECT_S = 2.0
"""With a later step to vouch for it, a command such as Copy is not waited for longer."""
_NO_EFFECT_S = 0.3


class MenuSteps:
    def __init__(self, work: Work, targets: Targets, filled: Callable[[RoutineStep], RoutineStep]) -> None:
        self._work = work
        self._targets = targets
        self._filled = filled
        self._way = Way()

    def attempt(self, move: Move, step: RoutineStep, following: Sequence[RoutineStep]) -> Doing[Step]:
        """Any step. One that a later step must vouch for comes back as one with nothing to see."""
        work, way, self._way = self._work, self._way, Way()
        then = self._filled(following[0]) if following else None
        is_in_a_menu = bool(way.start or work.scene.popups)
        if isinstance(step, ClickStep | HoverStep) and (match := self._targets.find(step.target, work.scene).match):
            way.touched.append(match.element.box)
        if isinstance(step, ClickStep | HoverStep | PressStep) and step.expect == "menu":
            way.begin(remembered(work.scene))
            self._way = way
            if isinstance(step, ClickStep | HoverStep) and isinstance(then, ClickStep | HoverStep):
                return (yield from self._open(move, step, then))
        elif is_in_a_menu and isinstance(step, PressStep) and step.expect == "nothing" and work.scene.popups:
            self._way = way
        elif is_in_a_menu and isinstance(step, ClickStep | PressStep) and _is_a_command(step, move):
            return (yield from self._command(move, step, then, way))
        return (yield from work.attempt(move))

    def _open(self, move: Move, step: ClickStep | HoverStep, then: ClickStep | HoverStep) -> Doing[Step]:
        work, before = self._work, self._work.scene
        match = self._targets.find(step.target, before).match
        if not match or (then.target.in_menu and not step.target.in_menu):  # The judge sees a first window come up.
            return (yield from work.attempt(move))

        def is_open() -> bool:
            return self._targets.shows(then.target) or len(opened_entries(before, work.scene, match.element.box)) > 1

        has_opened = yield from give_opener(work, move, is_open)
        if not has_opened and isinstance(move.action, Hover) and before.popups and may_lead_on(match.element, before):
            yield from give_opener(work, replace(move, action=Click(target=move.action.target)), is_open)
        assert work.last_step
        return _with_nothing_to_see(work.last_step)

    def _command(self, move: Move, step: ClickStep | PressStep, then: RoutineStep | None, way: Way) -> Doing[Step]:
        """As `proves` is off, a command with nothing to see raises no question before the next commit."""
        work = self._work
        patience_s = _NO_EFFECT_S if step.expect == "nothing" else _EFFECT_S if then else move.patience_s
        command = replace(move, proves=False, also_proves=(work.subgoal, *move.also_proves), patience_s=patience_s)
        done, has_effect = yield from give_command(work, command, way)
        if has_effect or not (done.verdict.went_through or done.verdict is Verdict.NO_EFFECT):
            return done
        goes_on_in_it = isinstance(then, PressStep) or (isinstance(then, ClickStep) and then.target.in_menu)
        if work.scene.popups and step.expect == "change" and not goes_on_in_it:
            raise GiveUp(f"{move.action.describe()} had no visible effect.", Outcome.STUCK)
        yield from work.attempt(UNPROVEN)
        return _with_nothing_to_see(done)


def _is_a_command(step: ClickStep | PressStep, move: Move) -> bool:
    """A commit is judged by the program's answer."""
    shows_something = step.expect == "change" or (step.expect == "nothing" and isinstance(step, ClickStep))
    return shows_something and not move.answer and not step.shows


def _with_nothing_to_see(done: Step) -> Step:
    return done.model_copy(update={"verdict": Verdict.UNCONFIRMED, "expected": Delivered()})
