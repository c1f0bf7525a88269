"""Runs a plan ahead on copies of the things that it works on, to find its mistakes and its reach before any change."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from typing import Any

from desktop_agent.domain import plan as statements
from desktop_agent.domain.actions import Read, WaitFor
from desktop_agent.domain.plan import Change, Routines, Statement
from desktop_agent.domain.planners import GiveUp, Running
from desktop_agent.expressions.values import UNKNOWN, NotKnown
from desktop_agent.plans.arguments import arguments_of
from desktop_agent.plans.describe import in_words
from desktop_agent.plans.flow import Flow, Scope
from desktop_agent.skills.definition import Effect
from desktop_agent.skills.work import Doing, Work


@dataclass
class Forecast:
    """Statements go by their `id`."""

    statements: list[Statement] = field(default_factory=list)
    """Those from the start that were rehearsed to their end."""
    changes: dict[int, list[Change]] = field(default_factory=lambda: defaultdict(list))
    words: dict[int, str] = field(default_factory=dict)
    """For the lines whose reach is now known."""

    @property
    def all_changes(self) -> list[Change]:
        return [change for changes in self.changes.values() for change in changes]


class Rehearsal(Flow):
    def __init__(self, work: Work, scope: Scope, routines: Routines | None) -> None:
        super().__init__(work.for_a_rehearsal(), scope.copy(), routines)
        self._made: list[tuple[Statement, Change]] = []
        self._forecast = Forecast()
        self._loops = 0

    def forecast(self, steps: Sequence[Statement]) -> Running[Forecast]:
        """As far as can be known. Raises GiveUp for a step that would fail."""
        with suppress(NotKnown):
            for at, statement in enumerate(steps):
                self._made.clear()
                yield from self._statement(statement, steps[at + 1 :])
                self._forecast.statements.append(statement)
                for call, change in self._made:
                    self._forecast.changes[id(call)].append(change)
        return self._forecast

    def _call(self, call: statements.SkillCall, following: Sequence[Statement]) -> Running[None]:
        skill, result = self._skills[call.do], UNKNOWN
        if skill.rehearses:
            self.work.changes.clear()
            arguments = arguments_of(call, skill, self.scope.values)
            try:
                result = yield from only_looking(skill.function(self.work, **arguments), self.work.view.is_dry_run)
            except GiveUp as failure:
                raise self._located(failure, call) from None
            self._made += [(call, change) for change in self.work.changes if change]
            if not self._loops and any(self.work.changes):
                self._forecast.words[id(call)] = "; ".join(one.what for one in self.work.changes if one)
        elif skill.effect is not Effect.READS:
            raise NotKnown
        if call.into:
            self.scope.note(call.into, result, True, None)

    def _round(self, loop: statements.ForEach | statements.Repeat, number: int, rounds: int) -> Running[None]:
        if isinstance(loop, statements.ForEach) and not self._loops:
            self._forecast.words[id(loop)] = f"{in_words(loop, self._skills).rstrip(':')} ({rounds:,} of them):"
        self._loops += 1
        try:
            yield from super()._round(loop, number, rounds)
        finally:
            self._loops -= 1

    def _later(self, statement: statements.Later) -> Running[None]:
        raise NotKnown


def only_looking(moves: Doing[Any], is_dry_run: bool) -> Doing[Any]:
    """What they read proves nothing. Raises NotKnown for input in a dry run."""
    step = None
    with closing(moves):
        while True:
            try:
                move = moves.send(step) if step else next(moves)
            except StopIteration as end:
                return end.value
            if is_dry_run and not isinstance(move.action, Read | WaitFor):
                raise NotKnown
            step = yield replace(move, proves=False, also_proves=(), is_probe=True)
