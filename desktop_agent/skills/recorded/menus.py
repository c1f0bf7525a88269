"""A routine's steps through a menu."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from desktop_agent.domain.actions import Click, Hover
from desktop_agent.domain.descriptions import Description
from desktop_agent.domain.elements import Element, Role
from desktop_agent.domain.events import Step
from desktop_agent.domain.expectations import Delivered
from desktop_agent.domain.outcomes import Outcome, Verdict
from desktop_agent.domain.planners import GiveUp, Move
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.targets import Candidate, Grounding, Target
from desktop_agent.domain.vocabulary import deed_named
from desktop_agent.skills.controls.paragraphs import OnItsWords
from desktop_agent.skills.menus.menu_effects import Way, give_command
from desktop_agent.skills.menus.menu_levels import give_opener, is_fresh, may_lead_on, opened_entries, opened_entry
from desktop_agent.skills.menus.navigation import point_away
from desktop_agent.skills.menus.results import remembered
from desktop_agent.skills.recorded.calls import RecordedCall
from desktop_agent.skills.recorded.targets import Targets
from desktop_agent.skills.work import UNPROVEN, Doing, Work

_EFFECT_S = 2.0
"""With a later step to vouch for it, a command such as Copy is not waited for longer."""
_NO_EFFECT_S = 0.3


@dataclass(frozen=True)
class _LevelGrounder:
    """Finds an entry of a drawn menu only among what has come up, as the window may have a button of its name."""

    targets: Targets
    wanted: Description
    before: Scene

    def locate(self, target: Target, scene: Scene) -> Grounding:
        for name in filter(None, (self.wanted.name, self.wanted.text)):
            if entry := opened_entry(self.before, scene, name):
                return Grounding("found", (Candidate(entry, 1.0, entry.source),))
        found = self.targets.find(self.wanted, scene)
        return found if found.match and is_fresh(found.match.element, self.before, scene) else Grounding("not_found")


class MenuSteps:
    def __init__(self, work: Work, targets: Targets, filled: Callable[[RecordedCall], RecordedCall]) -> None:
        self._work = work
        self._targets = targets
        self._filled = filled
        self._way = Way()
        self._is_a_list = False
        """What is open is a drop-down's list, whose entries are values and not commands."""
        self._drawn: _LevelGrounder | None = None
        """For the next step's target, after a step that opened a drawn level."""

    def attempt(self, move: Move, step: RecordedCall, following: Sequence[RecordedCall]) -> Doing[Step]:
        """Any step. One that a later step must vouch for comes back as one with nothing to see."""
        work, way, self._way = self._work, self._way, Way()
        then = self._filled(following[0]) if following else None
        is_in_a_menu = bool(way.start or work.scene.popups) and not self._is_a_list
        if not work.scene.popups:
            self._is_a_list = step.do == "click" and step.target.role is Role.DROP_DOWN
        move, self._drawn = replace(move, grounder=self._drawn or move.grounder), None
        if step.do == "click" and step.button == "right" and move.grounder:
            move = replace(move, grounder=OnItsWords(move.grounder))
        if entry := self._entry_of(move):
            way.touched.append(entry.box)
        if step.do in ("click", "hover", "press") and step.expect == "menu":
            self._way = way
            if entry and step.do in ("click", "hover") and then and then.do in ("click", "hover"):
                done = yield from self._open(move, entry, then.target)
                if step.do == "click" and step.button == "right":
                    way.note_right_click(done)
                return done
            way.begin(remembered(work.scene))
        elif is_in_a_menu and step.do == "press" and step.expect == "nothing" and work.scene.popups:
            self._way = way
        elif is_in_a_menu and step.do in ("click", "press") and _is_a_command(step, move):
            return (yield from self._command(move, step, then, way))
        return (yield from work.attempt(move))

    def _entry_of(self, move: Move) -> Element | None:
        if not (isinstance(move.action, Click | Hover) and move.grounder):
            return None
        match = move.grounder.locate(move.action.target, self._work.scene).match
        return match.element if match else None

    def _open(self, move: Move, entry: Element, behind: Description) -> Doing[Step]:
        work, action = self._work, move.action
        if isinstance(action, Hover) and not (self._way.start or work.scene.popups) and self._targets.shows(behind):
            yield from point_away(work)
        self._way.begin(before := remembered(work.scene))
        if behind.in_menu and not before.popups:  # The judge sees a first window come up.
            return (yield from work.attempt(move))
        drawn = None if behind.in_menu else _LevelGrounder(self._targets, behind, before)

        def is_open() -> bool:
            shows = drawn.locate(behind.as_target(), work.scene).match if drawn else self._targets.shows(behind)
            return bool(shows) or len(opened_entries(before, work.scene, entry.box)) > 1

        if isinstance(action, Click) and before.popups and deed_named(entry.name):
            action = Hover(target=action.target)  # A click on "Send to" would need approval, and pointing does not.
        has_opened = yield from give_opener(work, replace(move, action=action), is_open)
        if not has_opened and isinstance(action, Hover) and before.popups and may_lead_on(entry, before):
            yield from give_opener(work, replace(move, action=Click(target=action.target)), is_open)
        self._drawn = None if work.scene.popups else drawn
        assert work.last_step
        return _with_nothing_to_see(work.last_step)

    def _command(self, move: Move, step: RecordedCall, then: RecordedCall | None, way: Way) -> Doing[Step]:
        """As `proves` is off, a command with nothing to see raises no question before the next commit."""
        work = self._work
        patience_s = _NO_EFFECT_S if step.expect == "nothing" else _EFFECT_S if then else move.patience_s
        command = replace(move, proves=False, also_proves=(work.subgoal, *move.also_proves), patience_s=patience_s)
        done, has_effect = yield from give_command(work, command, way)
        if has_effect or not (done.verdict.went_through or done.verdict is Verdict.NO_EFFECT):
            return done
        goes_on_in_it = then and (then.do == "press" or (then.do == "click" and then.target.in_menu))
        if work.scene.popups and step.expect == "change" and not goes_on_in_it:
            raise GiveUp(f"{move.action.describe()} had no visible effect.", Outcome.STUCK)
        yield from work.attempt(UNPROVEN)
        return _with_nothing_to_see(done)


def _is_a_command(step: RecordedCall, move: Move) -> bool:
    """A commit is judged by the program's answer."""
    shows_something = step.expect == "change" or (step.expect == "nothing" and step.do == "click")
    return shows_something and not move.answer and not step.shows


def _with_nothing_to_see(done: Step) -> Step:
    return done.model_copy(update={"verdict": Verdict.UNCONFIRMED, "expected": Delivered()})
