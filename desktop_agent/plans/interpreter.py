"""The one interpreter. It turns a plan into the moves of its skills, for the loop to carry out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Protocol

from desktop_agent.domain import plan as statements
from desktop_agent.domain.events import Planned
from desktop_agent.domain.outcomes import Outcome
from desktop_agent.domain.plan import Plan, Routines, SkillCall, Statement, every_statement
from desktop_agent.domain.planners import CallStarted, Doubt, Finish, GiveUp, Moves, Running, Withdrawal
from desktop_agent.domain.wording import quoted
from desktop_agent.expressions.templates import expressions_in
from desktop_agent.expressions.values import ExpressionError, as_text
from desktop_agent.plans.arguments import arguments_of
from desktop_agent.plans.change_log import ChangeLog
from desktop_agent.plans.check import PlanMistake, check_steps
from desktop_agent.plans.consent import approval_of_changes, approval_of_loop
from desktop_agent.plans.describe import in_words, lines_of
from desktop_agent.plans.flow import SETBACKS, Flow, Scope
from desktop_agent.plans.rehearsal import Forecast, Rehearsal
from desktop_agent.skills.definition import Effect, Skill
from desktop_agent.skills.work import Declined, Doing, Skipped, Work


@dataclass(frozen=True)
class Progress:
    work: Work
    done: Sequence[Statement]
    rest: Sequence[Statement]
    """From the statement whose turn it is, or that has just failed."""
    values: Mapping[str, Any]


class Writer(Protocol):
    """Whoever wrote the plan. Each method gives what is to take the place of `progress.rest`."""

    def revise(self, progress: Progress) -> Doing[Sequence[Statement] | None]:
        """Before each statement at the top. None leaves the plan as it is; a `later` must be replaced."""

    def mend(self, progress: Progress, failure: GiveUp) -> Doing[Sequence[Statement]]:
        """Raises the failure if it knows no other way."""

    def doubts(self, progress: Progress) -> Sequence[str]:
        """At the end: why the plan, though it was done, may not be the task."""

    def note_verified(self, progress: Progress) -> None: ...


class Interpreter(Flow):
    def __init__(self, work: Work, routines: Routines | None = None, writer: Writer | None = None) -> None:
        super().__init__(work, Scope(), routines)
        self._writer = writer
        self._log = ChangeLog(work)
        self._plan: Plan
        self._steps: list[Statement] = []
        self._at = 0
        self._indexes: dict[int, int] = {}
        self._index = 0
        self._units = 0
        self._forecast = Forecast()
        self._reach: dict[int, str] = {}
        self._announced: Planned | None = None
        self._is_foreseen = False
        """The statement in hand was rehearsed whole, and approved if it had to be."""
        self._rounds: list[int] = []
        self._owed: list[tuple[str, Effect, list[Statement]]] = []
        """Failures that the writer went on from, until a new step of the same effect is proven."""

    def run(self, plan: Plan, values: Mapping[str, Any] | None = None) -> Moves:
        """Raises GiveUp before any event for a mistake in the plan."""
        self._plan, self.work.folder, self.work.usual = plan, plan.folder_, plan.parameters
        self.scope.values = {**plan.parameters, **(values or {})}
        self._replace_rest(plan.all_steps)
        try:
            while self._at < len(self._steps):
                yield from self._next()
        except GiveUp as failure:
            if failure.outcome in SETBACKS and (yield from self._take_back(0)):
                failure.reason += " What had been changed was taken back."
            raise
        for reason, _, _ in self._owed:
            yield Doubt(f"This was not made good: {reason}")
        answer, progress = self.scope.answer or self.work.answer, self._progress()
        if not self._writer:
            return Finish(answer)
        for words in self._writer.doubts(progress):
            yield Doubt(words)
        return Finish(answer, when_verified=partial(self._writer.note_verified, progress))

    def _next(self) -> Running[None]:
        first_unit, begun = self._units, self._steps[self._at]
        try:
            while self._writer and (rest := (yield from self._writer.revise(self._progress()))) is not None:
                self._replace_rest(rest)
                if not rest:
                    return
            yield from self._announce()
            begun = self._steps[self._at]
            yield from self._foreseen(begun, self._steps[self._at + 1 :])
            self._at += 1
        except GiveUp as failure:
            if not self._writer or failure.outcome not in SETBACKS:
                raise
            yield from self._announce()
            progress = self._progress()
            self._replace_rest((yield from self._writer.mend(progress, failure)))
            yield Withdrawal(range(max(first_unit, self._units - 1), self._units))
            if not isinstance(failure, Declined) and not isinstance(begun, statements.Later):
                self._owed.append((failure.reason, self._effect_of(begun), list(progress.rest[1:])))

    def _progress(self) -> Progress:
        return Progress(self.work, self._steps[: self._at], self._steps[self._at :], self.scope.values)

    def _replace_rest(self, rest: Sequence[Statement]) -> None:
        try:
            check_steps(rest, self.scope.values, self._routines)
        except PlanMistake as mistake:
            raise GiveUp(f"The plan has a mistake, {mistake}" if mistake.statement.line_ else str(mistake)) from None
        self._steps[self._at :] = rest
        self._forecast = Forecast()

    def _announce(self) -> Running[None]:
        if self._announced and self._announced.plan and self._announced.plan.steps == tuple(self._steps):
            is_same = all(id(one) in self._indexes for one in self._steps)
            if is_same and self._forecast.words.items() <= self._reach.items():
                return
        self._reach |= self._forecast.words
        lines = lines_of(self._steps, self._reach)
        self._indexes = {id(line.statement): index for index, line in enumerate(lines)}
        given = {name: as_text(self.scope.values[name]) for name in self._plan.parameters}
        plan = self._plan.model_copy(update={"parameters": given, "setup": (), "steps": tuple(self._steps)})
        self._announced = Planned(subgoals=tuple(map(str, lines)), plan=plan)
        yield self._announced

    def _block(self, steps: Sequence[Statement]) -> Running[None]:
        for at, statement in enumerate(steps):
            yield from self._foreseen(statement, steps[at + 1 :])

    def _foreseen(self, statement: Statement, following: Sequence[Statement]) -> Running[None]:
        """Rehearses from here on, unless an earlier rehearsal came this far."""
        self._index = self._indexes.get(id(statement), self._index)
        if self._is_foreseen:
            yield from self._statement(statement, following)
            return
        if not (self._forecast.statements and self._forecast.statements[0] is statement):
            yield from self._rehearse([statement, *following])
        self._is_foreseen = bool(self._forecast.statements)
        del self._forecast.statements[:1]
        try:
            yield from self._statement(statement, following)
        except GiveUp:
            self._forecast = Forecast()
            raise
        finally:
            self._is_foreseen = False

    def _rehearse(self, steps: Sequence[Statement]) -> Running[None]:
        self._forecast = yield from Rehearsal(self.work, self.scope, self._routines).forecast(steps)
        if not self._rounds:
            yield from self._announce()
        if not (self.work.view.is_dry_run or self.work.is_an_undo) and (
            approval := approval_of_changes(self._forecast)
        ):
            yield approval
            if approval.was_asked:
                self.work.forget_things()

    def _round(self, loop: statements.ForEach | statements.Repeat, number: int, rounds: int) -> Running[None]:
        is_first = rounds > 1 and not (number or self._rounds or self._is_foreseen or self.work.view.is_dry_run)
        if is_first and (approval := approval_of_loop(loop, rounds, self._skills)):
            yield approval
        self._rounds.append(number)
        try:
            yield from super()._round(loop, number, rounds)
        finally:
            self._rounds.pop()

    def _call(self, call: SkillCall, following: Sequence[Statement]) -> Running[None]:
        work, skill = self.work, self._skills[call.do]
        if work.view.is_dry_run and skill.rehearses:
            checked = "was checked against what is open" if self._is_foreseen else "could be checked only in part"
            raise GiveUp(f"A dry run sends no input. The plan {checked}.", Outcome.UNVERIFIED)
        arguments = arguments_of(call, skill, self.scope.values)
        is_last = not following and not self._rounds and self._at == len(self._steps) - 1
        counts = [one.count for one in self._forecast.changes.get(id(call), ())]
        work.begin_call(self._units, following, self.scope.values, is_last, max(counts, default=None))
        work.call = call
        yield from self._begin(skill, in_words(call, self._skills), not call.unproven, skill.is_an_undo)
        try:
            yield from self._settle_guesses(call, skill)
            moves = skill.function(work, **arguments)
            is_a_correction = skill.is_an_undo and not work.is_an_undo
            result = (
                yield from self._log.unreported(moves) if is_a_correction else self._log.following(call, skill, moves)
            )
        except Skipped:
            yield Withdrawal(range(work.subgoal, work.subgoal + 1))
            return
        except GiveUp as failure:
            work.forget_things()
            raise self._located(failure, call) from None
        if work.doubts:
            yield from work.withdraw_proof()
        if not skill.rehearses and skill.effect is not Effect.READS:
            work.forget_things()
        work.pointed_at.clear()
        self._owed = [one for one in self._owed if one[1] is not skill.effect or call in one[2]]
        self._keep(call, result, is_a_guess=work.doubts or call.unproven)

    def _begin(self, skill: Skill, words: str, can_be_proven: bool = True, is_an_undo: bool = False) -> Running[None]:
        if skill.is_open_ended:
            self.work.note_open_ended_input()
        is_bulk = skill.rehearses or any(self._rounds)
        facts = {"is_bulk": is_bulk, "is_rehearsed": skill.rehearses, "is_an_undo": is_an_undo or self.work.is_an_undo}
        self.work.subgoal, self._units = self._units, self._units + 1
        yield CallStarted(self.work.subgoal, self._index, words, can_be_proven, bool(self._rounds), **facts)

    def _keep(self, call: SkillCall, result: object, is_a_guess: bool) -> None:
        if call.do == "call" and result is None and call.into in self.scope.values:
            return  # A sentence cannot tell whether a plugin's action gives a value; if not, "it" stays what it was.
        self.scope.last_result = result
        if call.into:
            self.scope.note(call.into, result, True, as_text(result) if is_a_guess else None)
        elif result is not None and not self._rounds:
            self.scope.results.append(as_text(result))

    def _settle_guesses(self, call: SkillCall, skill: Skill) -> Doing[None]:
        """A value that may have been misread changes nothing unless the person agrees."""
        if skill.effect is not Effect.CHANGES or not self.scope.guessed:
            return
        names = set().union(*(one.names for one in expressions_in(call.given)), *self._chosen_by)
        for reading in dict.fromkeys(self.scope.guessed[name] for name in sorted(names & set(self.scope.guessed))):
            yield from self.work.ask_first(
                f"I am not sure that I read the right thing. I would use {quoted(reading, 200)}."
            )
            self.scope.guessed = {name: one for name, one in self.scope.guessed.items() if one != reading}

    def _try(self, statement: statements.Try) -> Running[None]:
        first_unit, first_change = self._units, len(self.work.changes)
        try:
            yield from self._block(statement.attempt)
        except GiveUp as failure:
            if failure.outcome not in SETBACKS:
                raise
            yield from self._take_back(first_change)
            yield Withdrawal(range(first_unit, self._units))
            if any(self.work.changes[first_change:]) or not self._has_a_call(statement.otherwise):
                yield Doubt(f"This was passed over: {failure.reason}")
            yield from self._block(statement.otherwise)

    def _take_back(self, first_change: int) -> Running[bool]:
        """All the changes from that one on, or none: half of them would leave a state that nobody asked for."""
        if not (numbers := self._log.reversible(first_change)):
            return False
        try:
            for number, undo in ((n, one) for n in reversed(numbers) for one in self._log.undo_of(n)):
                skill = self._skills[undo.do]
                self.work.begin_call(self._units, (), {}, False, None)
                yield from self._begin(skill, in_words(undo, self._skills), is_an_undo=True)
                moves = skill.function(self.work, **arguments_of(undo, skill, {}))
                yield from self._log.undoing(number, undo, moves)
        except (GiveUp, ExpressionError):
            return False
        return True

    def _doubt(self, statement: Statement, words: str) -> Running[None]:
        yield Doubt(words)

    def _has_a_call(self, block: Sequence[Statement]) -> bool:
        return any(isinstance(one, SkillCall | statements.RoutineCall) for one in every_statement(block))

    def _effect_of(self, statement: Statement) -> Effect:
        return self._skills[statement.do].effect if isinstance(statement, SkillCall) else Effect.CHANGES
