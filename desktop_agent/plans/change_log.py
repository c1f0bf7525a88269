"""Reports what a plan's calls change, as they change it, so that a run can be undone even after it was killed."""

from contextlib import closing
from typing import Any

from desktop_agent.domain.actions import Call, Click, Drag, Press, Type
from desktop_agent.domain.events import Changed, Step
from desktop_agent.domain.expectations import MenuOpens
from desktop_agent.domain.keys import only_moves
from desktop_agent.domain.outcomes import Verdict
from desktop_agent.domain.plan import Change, SkillCall
from desktop_agent.domain.planners import GiveUp, Move, Running
from desktop_agent.expressions.values import ExpressionError
from desktop_agent.plans.describe import call_in_words
from desktop_agent.skills.definition import Effect, Skill
from desktop_agent.skills.work import Doing, Skipped, Work


class ChangeLog:
    def __init__(self, work: Work) -> None:
        self._work = work
        self._reported: list[Change | None] = []
        self._rehearsed: set[int] = set()
        """The changes of skills that read their thing whole, and so can tell that an undo is exact."""

    def following(self, call: SkillCall, skill: Skill, moves: Doing[Any]) -> Running[Any]:
        """The skill's moves. One that notes no change of its own is given one with its first input."""
        work, step, first = self._work, None, len(self._work.changes)
        with closing(moves):
            while True:
                try:
                    move = moves.send(step) if step else next(moves)
                except (StopIteration, GiveUp, ExpressionError, Skipped) as end:
                    yield from self._report(first, skill)
                    if isinstance(end, StopIteration):
                        return end.value
                    raise
                yield from self._report(first, skill)
                step = yield move
                is_unnoted = skill.effect is Effect.CHANGES and not skill.rehearses and len(work.changes) == first
                if is_unnoted and _may_have_changed_data(move, step):
                    words = call_in_words(call.do, call.given, {call.do: skill})
                    work.changes.append(Change(what=words, why_final=skill.undo))

    def reversible(self, first: int) -> list[int]:
        """The numbers of the changes from `first` on, if each can be taken back exactly; else none."""
        changes = {number: one for number, one in enumerate(self._work.changes) if one and number >= first}
        return list(changes) if all(one.undo and n in self._rehearsed for n, one in changes.items()) else []

    def undo_of(self, number: int) -> tuple[SkillCall, ...]:
        change = self._work.changes[number]
        return change.undo if change else ()

    def undoing(self, number: int, undo: SkillCall, moves: Doing[Any]) -> Running[None]:
        is_last = undo is self.undo_of(number)[-1]
        yield from self.unreported(moves)
        if is_last:
            self._work.changes[number] = self._reported[number] = None
            yield Changed(number=number, change=None)

    def unreported(self, moves: Doing[Any]) -> Running[Any]:
        """What an undo changes is no change of the run's."""
        count = len(self._work.changes)
        try:
            return (yield from moves)
        finally:
            del self._work.changes[count:]

    def _report(self, first: int, skill: Skill) -> Running[None]:
        for number, change in enumerate(self._work.changes[first:], first):
            self._reported += [None] * (number + 1 - len(self._reported))
            self._rehearsed |= {number} if skill.rehearses else set()
            if change is not self._reported[number]:
                self._reported[number] = change
                yield Changed(number=number, change=change)


def _may_have_changed_data(move: Move, step: Step) -> bool:
    action = move.action
    if move.is_probe or step.verdict in (Verdict.NOT_FOUND, Verdict.AMBIGUOUS) or isinstance(move.expect, MenuOpens):
        return False
    return isinstance(action, Click | Drag | Call | Type) or (isinstance(action, Press) and not only_moves(action.keys))
