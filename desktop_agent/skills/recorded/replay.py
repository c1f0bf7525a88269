"""Carries out recorded calls, and keeps what one leaves for the next to prove."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal
from functools import partial
from pathlib import Path

from desktop_agent.domain.descriptions import WindowDescription
from desktop_agent.domain.elements import Role, State
from desktop_agent.domain.events import Step
from desktop_agent.domain.expectations import Delivered, Reacts
from desktop_agent.domain.outcomes import Verdict
from desktop_agent.domain.plan import Statement
from desktop_agent.domain.planners import GiveUp, Move
from desktop_agent.domain.targets import Target
from desktop_agent.domain.wording import quoted
from desktop_agent.expressions.templates import PLACEHOLDER, expressions_in
from desktop_agent.expressions.values import Row, as_text
from desktop_agent.grounding.queries import pinned
from desktop_agent.grounding.recorded.finding import TICKS
from desktop_agent.skills.controls.lookup import Found
from desktop_agent.skills.forms.fields import set_control
from desktop_agent.skills.recorded.aftermath import after_a_lost_enter, after_a_surprise, await_words, see_it_open
from desktop_agent.skills.recorded.calls import (
    RecordedCall,
    as_recorded,
    rewritten,
    with_values,
)
from desktop_agent.skills.recorded.menus import MenuSteps
from desktop_agent.skills.recorded.moves import (
    action_of,
    expectation_of,
    patience_s_of,
    usual_answer,
)
from desktop_agent.skills.recorded.repairs import Repair
from desktop_agent.skills.recorded.sheet import Sheet, cell_move
from desktop_agent.skills.recorded.targets import StepGrounder, Targets
from desktop_agent.skills.recorded.windows import is_in, reach, require_the_document
from desktop_agent.skills.tables.cells import leave_name_box
from desktop_agent.skills.work import Doing, Skipped, Work, setback

_LEAVES_A_FIELD = re.compile(r"[\t\r\n]")


class Replay:
    def __init__(self, work: Work) -> None:
        self.follows = self.is_followed = False
        """Whether a row of the same table was entered just before, and whether another comes."""
        self.repairs: list[Repair] = []
        self._work = work
        self._targets = Targets(work)
        self._menus = MenuSteps(work, self._targets, self._filled)
        self._window: WindowDescription | None = None
        self._began_in = work.scene.window
        self._has_a_document = False
        self._sheet = Sheet(work)
        self._views: dict[int, tuple[Statement, RecordedCall | None]] = {}
        self._done: set[int] = set()
        self._last_unit: int | None = None
        self._block_ended_in: tuple[Path | None, ...] = ()
        """The plan's folder, if the last call was the last of its block."""
        self._unproven: list[int] = []
        """Steps with nothing to show for themselves; the next confirmed step vouches for them."""
        self._unanswered: list[int] = []
        """Commits with no answer to see; only a file vouches for them."""
        self._unread: dict[int, str] = {}
        """Typing that could not be read back, which a file may yet confirm."""

    @classmethod
    def of(cls, work: Work) -> "Replay":
        replay: Replay = work.kept.get(cls) or work.kept.setdefault(cls, cls(work))
        return replay

    @property
    def goes_on(self) -> bool:
        """Whether the call before the one in hand was replayed."""
        return self._last_unit == self._work.subgoal - 1

    def carry_out(self, written: RecordedCall) -> Doing[str | None]:
        work = self._work
        self._begin()
        is_due = not written.optional or work.view.wait_until(partial(self.can_do, written), patience_s_of(written))
        value = (yield from self._carry_out(written, list(self._later()))) if is_due else None
        work.forget_things()
        self._done.add(id(work.call))
        self._last_unit, self._block_ended_in = work.subgoal, () if work.following else (work.folder,)
        if not is_due:
            raise Skipped
        return value

    def can_do(self, written: RecordedCall) -> bool:
        step = self._filled(written)
        return is_in(self._work, step.window) and all(map(self._targets.shows, step.descriptions))

    def look_at(self, written: RecordedCall) -> Doing[Step]:
        """Reads its target, and sends no input."""
        action, descriptions = action_of(RecordedCall(do="read", target=self._filled(written).target), Path())
        return self._work.attempt(Move(action, patience_s=0, grounder=StepGrounder(self._targets, descriptions)))

    def _begin(self) -> None:
        """No call vouches for one of another round or routine, or across a call in words."""
        work = self._work
        starts_anew = self._block_ended_in and (id(work.call) in self._done or work.folder not in self._block_ended_in)
        if starts_anew or not self.goes_on:
            self._unproven = []
        if not self.goes_on:
            self._menus, self._window = MenuSteps(work, self._targets, self._filled), None
            self._sheet.note_other_input()

    def _later(self) -> Iterator[RecordedCall]:
        """The calls that will be replayed straight after this one."""
        for statement in self._work.following:
            if id(statement) not in self._views:
                self._views[id(statement)] = statement, as_recorded(statement)
            if not (step := self._views[id(statement)][1]):
                return
            yield step

    def _carry_out(self, written: RecordedCall, later: Sequence[RecordedCall]) -> Doing[str | None]:
        work, step, following = self._work, self._filled(written), later[:1]
        yield from self._approach(step, written)
        if in_cells := (yield from self._sheet.carry_out(written, later, tuple(self._unproven))):
            self._note_cells(step, in_cells)
            return None
        if step.do == "type":
            _refuse_line_breaks(written, work)
        if step.do == "type" and (field := self._field_of(step)):
            yield from self._set_field(step, field, following)
            return None
        if step.do == "click" and self._tick_state(step) == step.expect:
            step = RecordedCall(do="wait_for", target=step.target)
        move = self._move(step, may_vary=any(one.optional for one in following))
        done = yield from self._menus.attempt(move, step, following)
        done = yield from after_a_lost_enter(work, done, move)
        done = yield from after_a_surprise(work, done, move, following, self.can_do)
        if not done.verdict.went_through:
            raise setback(done)
        if step.do == "go_to_cell":
            yield from leave_name_box(work)
        if step.do == "click" and step.count == 2 and _changes_title(written, following):
            yield from see_it_open(work, self._targets, step, done)
        value = (done.value or "") if step.into or step.do == "read" else None
        if step.do == "type" and done.verdict is Verdict.UNCONFIRMED:
            self._unread[work.subgoal] = step.text.strip()
        if step.do == "click" and self._tick_state(step) not in (None, step.expect):
            raise GiveUp(f"{quoted(step.target.as_target())} is not {step.expect} after the click.")
        if step.is_input and step.shows and not move.answer:
            done = yield from await_words(work, step.shows, patience_s_of(step), tuple(self._unproven))
        if move.answer and move.answer.shows and not work.is_last and done.verdict is not Verdict.CONFIRMED:
            raise GiveUp(done.detail)
        if done.verdict is Verdict.CONFIRMED:
            self._unproven = []
        elif move.answer:
            self._unanswered.append(work.subgoal)
        elif isinstance(done.expected, Delivered):
            self._unproven.append(work.subgoal)
        self.repairs += self._targets.settle_repairs(done.verdict is Verdict.CONFIRMED)
        return value

    def _note_cells(self, step: RecordedCall, verdict: Verdict) -> None:
        if verdict is Verdict.CONFIRMED:
            self._unproven = []
        elif step.do == "type":
            self._unread[self._work.subgoal] = step.text.strip()

    def _field_of(self, step: RecordedCall) -> Found | None:
        """None unless the step gives one field its whole value."""
        moves_on = "\t" in step.text or ("\n" in step.text and not step.multiline)
        if not (step.target and step.replace) or step.secret or step.is_path or moves_on:
            return None
        if not (match := self._targets.find(step.target, scene := self._work.scene).match):
            return None
        field = match.element
        return Found(field, pinned(field) if field in scene.known else Target(role=field.role, seen_at=field.box))

    def _set_field(self, step: RecordedCall, field: Found, following: Sequence[RecordedCall]) -> Doing[None]:
        work = self._work
        clicks = [one.target for one in map(self._filled, following) if one.do == "click"]
        work.next_click = "".join(one.name for one in clicks if one.in_menu)
        work.vouches_for, work.picks_suggestions, work.has_proof = tuple(self._unproven), False, False
        try:
            yield from set_control(work, field, step.text)
        finally:
            work.vouches_for, work.picks_suggestions = (), True
        if work.doubts:
            yield from work.withdraw_proof()
        if work.has_proof:
            self._unproven = []
        else:
            self._unread[work.subgoal] = step.text.strip()
        self.repairs += self._targets.settle_repairs(work.has_proof)

    def _approach(self, step: RecordedCall, written: RecordedCall) -> Doing[None]:
        """Gets to the step's window, and waits for its targets."""
        if step.window:
            yield from reach(self._work, step.window, patience_s_of(step), may_stay=written.window == self._window)
            self._window = written.window
        if step.do == "type" and not step.target and self._window and not self._has_a_document:
            self._has_a_document = not self._window.dialog
            yield from require_the_document(self._work, step.window or self._window, self._began_in)
        for wanted, as_written in zip(step.descriptions, written.descriptions, strict=True):
            may_repair = not any(expressions_in(as_written.model_dump())) and step.do != "wait_for"
            yield from self._targets.await_target(wanted, patience_s_of(step), may_repair)

    def _move(self, step: RecordedCall, may_vary: bool) -> Move:
        home, patience_s = self._work.view.home, patience_s_of(step)
        action, descriptions = action_of(step, home)
        expect, vouched = expectation_of(step, home), tuple(self._unproven)
        if step.do == "go_to_cell":
            return cell_move(self._work, step.cell, patience_s, vouched)
        if step.do == "check_file":
            vouched += tuple(index for index, text in self._unread.items() if text in (step.path, *step.holds))
            vouched += tuple(self._unanswered)
        if step.do == "type" and not (step.text.strip() or step.secret or step.replace):
            expect = Delivered()
        if step.is_input and may_vary and step.expect == "window_opens":
            expect = Reacts()
        if not all(self._targets.shows(wanted) for _, wanted in descriptions):
            patience_s = 0  # It has been waited for.
        values = _texts_of([*self._work.values.values(), *self._work.usual.values()])
        answer = None if may_vary else usual_answer(step, values, patience_s_of(step))
        follows = self.follows or id(self._work.call) in self._done  # A loop's round is like a table's row.
        answer = answer and replace(answer, follows=follows, is_followed=self.is_followed)
        proves = bool(answer) or not (step.is_input and step.shows)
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

    def _tick_state(self, step: RecordedCall) -> str | None:
        if step.expect not in ("checked", "unchecked"):
            return None
        found = self._targets.find(step.target, self._work.scene).match
        if not found or found.element.role not in TICKS:
            return None
        return "checked" if State.CHECKED in found.element.states else "unchecked"

    def _filled(self, step: RecordedCall) -> RecordedCall:
        return rewritten(step, lambda text: with_values(text, self._work.values))


def _refuse_line_breaks(step: RecordedCall, work: Work) -> None:
    """In a value that came from a loop, a reading or another routine, and so could not be checked ahead."""
    if step.multiline or step.target.role is Role.TEXT_AREA:
        return
    for found in (one for one in PLACEHOLDER.finditer(step.text) if one[1]):
        value, usual = with_values(found[0], work.values), work.usual.get(found[1], "")
        if _LEAVES_A_FIELD.search(value) and not _LEAVES_A_FIELD.search(usual):
            raise GiveUp(f"{quoted(value)} has a line break or a tab, which would leave its field; remove it.")


def _texts_of(values: Iterable[object]) -> Iterator[str]:
    """Those that a program may repeat in its answer. A whole table is none."""
    for value in values:
        if isinstance(value, Row):
            yield from map(as_text, value.cells)
        elif isinstance(value, str | Decimal | date):
            yield as_text(value)


def _changes_title(step: RecordedCall, following: Sequence[RecordedCall]) -> bool:
    here = step.window
    later = (one.window for one in following if one.window)
    return here is not None and any(one.program == here.program and one.title != here.title for one in later)
