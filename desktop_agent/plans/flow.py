"""A plan's loops, choices and names. A rehearsal and a real run differ only in how they make a call."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from desktop_agent.domain import plan as statements
from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.outcomes import Outcome
from desktop_agent.domain.plan import Plan, Routines, Statement
from desktop_agent.domain.planners import GiveUp, Running
from desktop_agent.domain.secrecy import NAMED_MARK, secrecy
from desktop_agent.domain.wording import quoted
from desktop_agent.expressions.expression import Expression
from desktop_agent.expressions.functions import items_of
from desktop_agent.expressions.operators import is_true
from desktop_agent.expressions.templates import expressions_in, filled
from desktop_agent.expressions.values import ExpressionError, as_text
from desktop_agent.plans.describe import in_words
from desktop_agent.skills.catalogue import catalogue
from desktop_agent.skills.work import Work

SETBACKS = (Outcome.FAILED, Outcome.STUCK)
"""What `try` and a plan's writer may go on from. A question or a stop ends the run."""


@dataclass
class Scope:
    """The values of one plan or routine."""

    values: dict[str, Any] = field(default_factory=dict)
    read: set[str] = field(default_factory=set)
    """The names whose values come from a skill, and not from the plan's author."""
    guessed: dict[str, str] = field(default_factory=dict)
    """Those that rest on a doubtful reading, with that reading."""
    answers: list[str] = field(default_factory=list)
    results: list[str] = field(default_factory=list)
    """Of the calls that gave theirs no name."""
    last_result: Any = None

    def copy(self) -> "Scope":
        return Scope(dict(self.values), set(self.read), dict(self.guessed))

    def derive(self, name: str, value: object, sources: frozenset[str]) -> None:
        is_read, guess = bool(sources & self.read), next((self.guessed[s] for s in sources if s in self.guessed), None)
        self.note(name, value, is_read, guess)

    def note(self, name: str, value: object, is_read: bool, guess: str | None) -> None:
        self.values[name] = value
        self.read = self.read | {name} if is_read else self.read - {name}
        self.guessed.pop(name, None)
        if guess is not None:
            self.guessed[name] = guess

    @property
    def answer(self) -> str | None:
        if said := self.answers or self.results:
            return "\n".join(said)
        return None if self.last_result is None else as_text(self.last_result)


def _secrets_named_by(routine: Plan, values: Mapping[str, Any]) -> set[str]:
    """In its parameters' usual values. A value that it is handed may not name them."""
    stored = {secret for text in routine.parameters.values() for secret in NAMED_MARK.findall(text)}
    for name, value in values.items() if stored else ():
        if value != routine.parameters.get(name) and stored.intersection(NAMED_MARK.findall(as_text(value))):
            raise ExpressionError(f"the value of {quoted(name)} names a stored secret; give the value itself")
    return stored


class Flow(ABC):
    def __init__(self, work: Work, scope: Scope, routines: Routines | None) -> None:
        self.work, self.scope, self._routines = work, scope, routines
        self._skills = catalogue()
        self._chosen_by: list[frozenset[str]] = []
        """The names that decided each branch or round in hand."""

    @abstractmethod
    def _call(self, call: statements.SkillCall, following: Sequence[Statement]) -> Running[None]: ...

    def _block(self, steps: Sequence[Statement]) -> Running[None]:
        for at, statement in enumerate(steps):
            yield from self._statement(statement, steps[at + 1 :])

    def _statement(self, statement: Statement, following: Sequence[Statement]) -> Running[None]:
        try:
            match statement:
                case statements.SkillCall():
                    yield from self._call(statement, following)
                case statements.Let():
                    sources = Expression(statement.be).names.union(*self._chosen_by)
                    self.scope.derive(statement.let, self._value(statement.be), sources)
                    self.scope.last_result = self.scope.values[statement.let] if sources & self.scope.read else None
                case statements.Answer():
                    yield from self._answer(statement)
                case statements.ForEach():
                    yield from self._for_each(statement)
                case statements.If():
                    with self._deciding(statement.condition):
                        holds = is_true(self._value(statement.condition))
                        yield from self._block(statement.then if holds else statement.otherwise)
                case statements.Repeat():
                    yield from self._repeat(statement)
                case statements.Try():
                    yield from self._try(statement)
                case statements.RoutineCall():
                    yield from self._routine(statement)
                case statements.Later():
                    yield from self._later(statement)
        except ExpressionError as error:
            words = str(error)
            raise self._located(GiveUp(words[:1].upper() + words[1:] + "." * (words[-1] != "?")), statement) from None

    def _located(self, failure: GiveUp, statement: Statement) -> GiveUp:
        if statement.line_ and not self.work.is_an_undo:
            failure.reason = (
                f"Line {statement.line_} ({in_words(statement, self._skills).rstrip(':')}): {failure.reason}"
            )
        return failure

    def _value(self, expression: str) -> Any:
        return Expression(expression, self.scope.values).value()

    @contextmanager
    def _deciding(self, *expressions: str) -> Iterator[None]:
        self._chosen_by.append(frozenset().union(*(Expression(one).names for one in expressions if one)))
        try:
            yield
        finally:
            self._chosen_by.pop()

    def _answer(self, statement: statements.Answer) -> Running[None]:
        self.scope.answers.append(as_text(filled(statement.answer, self.scope.values)))
        sources = set().union(*(one.names for one in expressions_in(statement.answer)), *self._chosen_by)
        if not sources & self.scope.read:
            yield from self._doubt(
                statement, f"The answer {quoted(self.scope.answers[-1])} was not read from anything."
            )

    def _for_each(self, loop: statements.ForEach) -> Running[None]:
        sources, chosen = Expression(loop.items).names, []
        for item in items_of(self._value(loop.items)):
            self.scope.derive(loop.for_each, item, sources)
            if not loop.where or is_true(self._value(loop.where)):
                chosen.append(item)
        with self._deciding(loop.items, loop.where):
            for number, item in enumerate(chosen):
                self.scope.derive(loop.for_each, item, sources)
                yield from self._round(loop, number, len(chosen))
        if not chosen:
            yield from self._round(loop, 0, 0)

    def _repeat(self, loop: statements.Repeat) -> Running[None]:
        for number in range(loop.repeat):
            yield from self._round(loop, number, loop.repeat)
            if loop.until and is_true(self._value(loop.until)):
                return
        if loop.until:
            raise ExpressionError(f"after {loop.repeat} rounds it is still not so that {loop.until}")

    def _round(self, loop: statements.ForEach | statements.Repeat, number: int, rounds: int) -> Running[None]:
        """`number` is from 0. A loop of no rounds comes here once, and does nothing."""
        if rounds:
            yield from self._block(loop.steps)

    def _try(self, statement: statements.Try) -> Running[None]:
        try:
            yield from self._block(statement.attempt)
        except GiveUp as failure:
            if failure.outcome not in SETBACKS:
                raise
            yield from self._block(statement.otherwise)

    def _routine(self, call: statements.RoutineCall) -> Running[None]:
        if not self._routines:
            raise ExpressionError("no routines can be called here")
        try:
            routine = self._routines.load(call.routine)
        except BadInput as error:
            raise ExpressionError(str(error).rstrip(".")) from None
        outer, folder, usual = self.scope, self.work.folder, self.work.usual
        inner = outer.copy()
        inner.values = dict(routine.parameters)
        for name, written in call.values.items():
            sources = frozenset().union(*(one.names for one in expressions_in(written)))
            guess = next((outer.guessed[one] for one in sources if one in outer.guessed), None)
            inner.note(name, filled(written, outer.values), bool(sources & outer.read), guess)
        named = _secrets_named_by(routine, inner.values) - secrecy().named
        secrecy().named |= named
        self.scope, self.work.folder, self.work.usual = inner, routine.folder_, routine.parameters
        try:
            yield from self._block(routine.all_steps)
        except GiveUp as failure:
            raise self._located(failure, call) from None
        finally:
            self.scope, self.work.folder, self.work.usual = outer, folder, usual
            secrecy().named -= named
        if call.into:
            outer.note(call.into, inner.answer if inner.answers or inner.results else inner.last_result, True, None)

    def _later(self, statement: statements.Later) -> Running[None]:
        raise ExpressionError(f"nothing here can plan {quoted(statement.later)}; spell its steps out")

    def _doubt(self, statement: Statement, words: str) -> Running[None]:
        """Keeps the run from being verified."""
        yield from ()
