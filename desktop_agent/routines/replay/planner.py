"""Replays a routine in the one loop: a subgoal for each step."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Literal

from desktop_agent.domain.actions import Click, Press, Type, WaitFor
from desktop_agent.domain.elements import State
from desktop_agent.domain.events import Planned, Step, SubgoalStarted
from desktop_agent.domain.expectations import Delivered, HasValue, Reacts, Titled, WindowCloses
from desktop_agent.domain.outcomes import Outcome, Verdict
from desktop_agent.domain.planners import Finish, GiveUp, Move, Moves
from desktop_agent.domain.secrecy import secrecy
from desktop_agent.domain.sensitive import SECRET_LABEL
from desktop_agent.domain.targets import Target
from desktop_agent.domain.wording import quoted
from desktop_agent.grounding.queries import button_among, editable, pinned
from desktop_agent.grounding.recorded.finding import TICKS
from desktop_agent.routines import format as steps
from desktop_agent.routines.format import Routine, RoutineStep, WindowDescription, descriptions_of
from desktop_agent.routines.placeholders import filled, names_in, rewritten
from desktop_agent.routines.repairs import Repair
from desktop_agent.routines.replay.menus import MenuSteps
from desktop_agent.routines.replay.moves import action_of, expectation_of, summary_of, usual_answer
from desktop_agent.routines.replay.notes import with_repairs
from desktop_agent.routines.replay.sheet import Sheet
from desktop_agent.routines.replay.targets import StepGrounder, Targets, WordsGrounder
from desktop_agent.routines.replay.windows import is_in, reach, require_the_document
from desktop_agent.safety.saving import is_for_saving
from desktop_agent.skills.controls.lookup import Found
from desktop_agent.skills.forms.fields import set_control
from desktop_agent.skills.tables.cells import leave_name_box, name_box
from desktop_agent.skills.work import Doing, Work, setback

PATIENCE_S = 15.0
OVERWRITE_BUTTONS = ("Replace", "Overwrite")
_OPTIONAL_PATIENCE_S = 4.0

SetupChoice = Literal["do", "skip", "if_needed"]


@dataclass(frozen=True)
class Playbill:
    """What to replay."""

    routine: Routine
    folder: Path
    values: Mapping[str, str]
    setup: SetupChoice = "do"
    dry_run: bool = False
    is_followed: bool = False
    """By another row of the table."""


class Replay:
    def __init__(self, bill: Playbill, work: Work) -> None:
        self._bill = bill
        self._work = work
        self._values = {**bill.routine.parameters, **bill.values}
        self._read: dict[str, str] = {}
        self._targets = Targets(work, bill.folder)
        self._menus = MenuSteps(work, self._targets, self._filled)
        self._window: WindowDescription | None = None
        self._began_in = work.scene.window
        self._has_a_document = False
        self._sheet = Sheet(work, self._values, bill.routine.parameters)
        self._unproven: list[int] = []
        """Steps with nothing to show for themselves; the next confirmed step vouches for them."""
        self._unanswered: list[int] = []
        """Commits with no answer to see; only a file vouches for them."""
        self._unread: dict[int, str] = {}
        """Typing that could not be read back, which a file may yet confirm."""

    def moves(self) -> Moves:
        routine = self._bill.routine
        skips = self._bill.setup == "skip" or (self._bill.setup == "if_needed" and self._can_do(routine.steps[0]))
        todo = routine.steps if skips else routine.all_steps
        for step in todo:
            _hide_password(self._filled(step))
        plan = [summary_of(self._filled(step)) for step in todo]
        yield Planned(subgoals=tuple(plan))
        if self._bill.dry_run:
            yield from self._rehearse(todo)
        index = 0
        for position, step in enumerate(todo):
            if step.optional and not self._work.view.wait_until(partial(self._can_do, step), _patience_s(step)):
                del plan[index]
                yield Planned(subgoals=tuple(plan))
                continue
            self._work.subgoal = index
            yield SubgoalStarted(index=index)
            try:
                repairs = yield from self._carry_out(step, todo[position + 1 :])
            except GiveUp as halt:
                number = position + 1 + len(routine.setup) * skips
                raise GiveUp(f"Step {number} ({plan[index]}): {halt.reason}", halt.outcome) from halt
            if repairs:
                plan[index] = with_repairs(plan[index], repairs)
                yield Planned(subgoals=tuple(plan))
            index += 1
        if len(routine.results) > 1:
            return Finish(json.dumps(self._read, ensure_ascii=False))
        return Finish(next(iter(self._read.values()), None))

    def _carry_out(self, written: RoutineStep, later: Sequence[RoutineStep]) -> Doing[list[Repair]]:
        work, step, following = self._work, self._filled(written), later[:1]
        yield from self._approach(step, written)
        if in_cells := (yield from self._sheet.carry_out(written, later, tuple(self._unproven))):
            self._note_cells(step, in_cells)
            return []
        if isinstance(step, steps.TypeStep) and (field := self._field_of(step)):
            return (yield from self._set_field(step, field, following))
        if isinstance(step, steps.ClickStep) and self._tick_state(step) == step.expect:
            step = steps.WaitStep(target=step.target)
        move = self._move(step, may_vary=any(one.optional for one in following))
        done = yield from self._menus.attempt(move, step, following)
        done = yield from self._after_a_lost_enter(done, move)
        done = yield from self._after_a_surprise(done, move, following)
        if not done.verdict.went_through:
            raise setback(done)
        if isinstance(step, steps.CellStep):
            yield from leave_name_box(work)
        if isinstance(step, steps.ClickStep) and step.count == 2 and _changes_title(written, following):
            yield from self._see_it_open(step, done)
        if name := steps.result_of(step):
            self._values[name] = self._read[name] = done.value or ""
        if isinstance(step, steps.TypeStep) and done.verdict is Verdict.UNCONFIRMED:
            self._unread[work.subgoal] = step.text.strip()
        if isinstance(step, steps.ClickStep) and self._tick_state(step) not in (None, step.expect):
            raise GiveUp(f"{quoted(step.target.as_target())} is not {step.expect} after the click.")
        if isinstance(step, steps.InputStep) and step.shows and not move.answer:
            done = yield from self._await_words(step.shows, _patience_s(step), is_last=not following)
        if move.answer and move.answer.shows and following and done.verdict is not Verdict.CONFIRMED:
            raise GiveUp(done.detail)
        if done.verdict is Verdict.CONFIRMED:
            self._unproven = []
        elif move.answer:
            self._unanswered.append(work.subgoal)
        elif isinstance(done.expected, Delivered):
            self._unproven.append(work.subgoal)
        return self._targets.settle_repairs(done.verdict is Verdict.CONFIRMED)

    def _note_cells(self, step: RoutineStep, verdict: Verdict) -> None:
        if verdict is Verdict.CONFIRMED:
            self._unproven = []
        elif isinstance(step, steps.TypeStep):
            self._unread[self._work.subgoal] = step.text.strip()

    def _field_of(self, step: steps.TypeStep) -> Found | None:
        """None unless the step gives one field its whole value."""
        moves_on = "\t" in step.text or ("\n" in step.text and not step.multiline)
        if not (step.target and step.replace) or step.secret or step.is_path or moves_on:
            return None
        if not (match := self._targets.find(step.target, scene := self._work.scene).match):
            return None
        field = match.element
        return Found(field, pinned(field) if field in scene.known else Target(role=field.role, seen_at=field.box))

    def _set_field(self, step: steps.TypeStep, field: Found, following: Sequence[RoutineStep]) -> Doing[list[Repair]]:
        work = self._work
        clicks = [one.target for one in map(self._filled, following) if isinstance(one, steps.ClickStep)]
        work.next_click = "".join(one.name for one in clicks if one.in_menu)
        work.vouches_for, work.picks_suggestions, work.has_proof = tuple(self._unproven), False, False
        yield from set_control(work, field, step.text)
        if work.doubts:
            yield from work.withdraw_proof()
        work.vouches_for, work.doubts = (), False
        if work.has_proof:
            self._unproven = []
        else:
            self._unread[work.subgoal] = step.text.strip()
        return self._targets.settle_repairs(work.has_proof)

    def _approach(self, step: RoutineStep, written: RoutineStep) -> Doing[None]:
        """Gets to the step's window, and waits for its targets."""
        if step.window:
            yield from reach(self._work, step.window, _patience_s(step), may_stay=written.window == self._window)
            self._window = written.window
        if isinstance(step, steps.TypeStep) and not step.target and self._window and not self._has_a_document:
            self._has_a_document = not self._window.dialog
            yield from require_the_document(self._work, step.window or self._window, self._began_in)
        for wanted, as_written in zip(descriptions_of(step), descriptions_of(written), strict=True):
            may_repair = not names_in(as_written) and not isinstance(step, steps.WaitStep)
            yield from self._targets.await_target(wanted, _patience_s(step), may_repair)

    def _move(self, step: RoutineStep, may_vary: bool) -> Move:
        home, patience_s = self._work.view.home, _patience_s(step)
        action, descriptions = action_of(step, home)
        expect, vouched = expectation_of(step, home), tuple(self._unproven)
        if isinstance(step, steps.CellStep):
            return self._cell_move(step, patience_s)
        if isinstance(step, steps.FileStep):
            vouched += tuple(index for index, text in self._unread.items() if text in (step.path, *step.holds))
            vouched += tuple(self._unanswered)
        if isinstance(step, steps.TypeStep) and not (step.text.strip() or step.secret or step.replace):
            expect = Delivered()
        if isinstance(step, steps.InputStep) and may_vary and step.expect == "window_opens":
            expect = Reacts()
        if not all(self._targets.shows(wanted) for _, wanted in descriptions):
            patience_s = 0  # It has been waited for.
        values = [*self._values.values(), *self._bill.routine.parameters.values()]
        answer = None if may_vary else usual_answer(step, values, _patience_s(step))
        answer = answer and replace(answer, follows=self._bill.setup == "skip", is_followed=self._bill.is_followed)
        proves = bool(answer) or not (isinstance(step, steps.InputStep) and step.shows)
        grounder = StepGrounder(self._targets, descriptions)
        return Move(
            action,
            expect,
            proves=proves,
            also_proves=vouched if proves else (),
            patience_s=patience_s,
            grounder=grounder,
            answer=answer,
        )

    def _cell_move(self, step: steps.CellStep, patience_s: float) -> Move:
        if not (box := self._work.view.wait_until(lambda: name_box(self._work.scene), patience_s)):
            raise GiveUp("I see no spreadsheet with a box that names the current cell.")
        place = Target(role=box.role, seen_at=box.box, name=box.name)
        typing = Type(text=f"{step.cell}\n", target=place, replace=True)
        return Move(typing, HasValue(target=place, value=step.cell), proves=True, also_proves=tuple(self._unproven))

    def _after_a_lost_enter(self, done: Step, move: Move) -> Doing[Step]:
        """A busy file dialog enables its button a moment after the name is typed, and drops an earlier Enter."""
        if not (done.verdict is Verdict.REFUTED and isinstance(move.action, Press) and move.action.keys == "enter"):
            return done
        window = (scene := self._work.scene).window
        stayed = done.window and window and window.is_dialog and window.title == done.window.title
        names = ("Save",) if window and is_for_saving(window) else ("Open",)
        if stayed and isinstance(move.expect, WindowCloses) and (button := button_among(scene, names)):
            return (yield from self._work.attempt(replace(move, action=Click(target=pinned(button)), grounder=None)))
        return done

    def _after_a_surprise(self, done: Step, move: Move, following: Sequence[RoutineStep]) -> Doing[Step]:
        """A dialog that the demo did not have: the routine may allow for it, or it may ask about overwriting."""
        work, scene = self._work, self._work.scene
        if not (done.window and scene.window and scene.window.is_dialog and scene.window.title != done.window.title):
            return done
        if any(step.window and self._can_do(step) for step in following):
            if done.verdict.went_through or not following[0].optional:
                return done
            check = WaitFor(timeout_s=0)
            return (yield from work.attempt(replace(move, action=check, expect=Titled(words=scene.window.title))))
        is_question = done.window.is_dialog and not done.verdict.went_through and not editable(scene)
        if is_question and (button := button_among(scene, OVERWRITE_BUTTONS)):
            click = Click(target=pinned(button))
            return (yield from work.attempt(replace(move, action=click, grounder=None)))
        return done

    def _see_it_open(self, step: steps.ClickStep, done: Step) -> Doing[None]:
        """A busy program can take a double click for a single one, which only selects."""
        work, title = self._work, done.window.title if done.window else ""

        def has_opened() -> bool:
            return not (window := work.scene.window) or window.title != title

        if not work.view.wait_until(has_opened, _patience_s(step)):
            found = self._targets.find(step.target, work.scene).match
            if found and State.SELECTED in found.element.states:
                yield from work.must(Move(Press(keys="enter"), proves=True, patience_s=_patience_s(step)))

    def _await_words(self, words: str, patience_s: float, is_last: bool) -> Doing[Step]:
        wait = WaitFor(target=Target(name=words), timeout_s=patience_s)
        done = yield from self._work.attempt(
            Move(wait, proves=True, also_proves=tuple(self._unproven), grounder=WordsGrounder())
        )
        if done.verdict is not Verdict.CONFIRMED:
            outcome = Outcome.UNVERIFIED if is_last else Outcome.FAILED
            raise GiveUp(f"It was done, but {quoted(words)} did not show.", outcome)
        return done

    def _tick_state(self, step: steps.ClickStep) -> str | None:
        if step.expect not in ("checked", "unchecked"):
            return None
        found = self._targets.find(step.target, self._work.scene).match
        if not found or found.element.role not in TICKS:
            return None
        return "checked" if State.CHECKED in found.element.states else "unchecked"

    def _can_do(self, written: RoutineStep) -> bool:
        step = self._filled(written)
        return is_in(self._work, step.window) and all(map(self._targets.shows, descriptions_of(step)))

    def _rehearse(self, todo: tuple[RoutineStep, ...]) -> Doing[None]:
        aimed = [step for step in todo if any(descriptions_of(step))]
        in_view = 0
        for step in (step for step in aimed if self._can_do(step)):
            wanted = next(descriptions_of(self._filled(step)))
            action, descriptions = action_of(steps.ReadStep(target=wanted, into="target"), self._work.view.home)
            grounder = StepGrounder(self._targets, descriptions)
            seen = yield from self._work.attempt(Move(action, patience_s=0, grounder=grounder))
            if seen.verdict is Verdict.AMBIGUOUS:
                raise GiveUp(seen.detail)
            in_view += 1
        counts = f"{in_view} of the {len(aimed)} targets are in the front window now"
        raise GiveUp(f"A dry run sends no input. There are {len(todo)} steps, and {counts}.", Outcome.UNVERIFIED)

    def _filled(self, step: RoutineStep) -> RoutineStep:
        return rewritten(step, lambda text: filled(text, self._values))


def _hide_password(step: RoutineStep) -> None:
    """A routine may have been edited to take one from a table, and the plan would show it."""
    if not (isinstance(step, steps.TypeStep) and step.target and step.text.strip()):
        return
    if any(map(SECRET_LABEL.search, (step.target.label, step.target.name))):
        secrecy().hide(step.text.rstrip("\t\n"))


def _changes_title(step: RoutineStep, following: Sequence[RoutineStep]) -> bool:
    here = step.window
    later = (one.window for one in following if one.window)
    return here is not None and any(one.program == here.program and one.title != here.title for one in later)


def _patience_s(step: RoutineStep) -> float:
    if step.wait_s is not None:
        return step.wait_s
    return _OPTIONAL_PATIENCE_S if step.optional else PATIENCE_S
