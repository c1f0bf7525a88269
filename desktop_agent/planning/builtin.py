"""The built-in planner. A task goes to plugins' phrases, the exact grammar and the reader, in that order."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from desktop_agent.domain.errors import Unavailable
from desktop_agent.domain.outcomes import Outcome
from desktop_agent.domain.parts import MeaningModel
from desktop_agent.domain.plan import Later, Plan, SkillCall, Statement
from desktop_agent.domain.planners import GiveUp, Moves, View
from desktop_agent.domain.targets import Target
from desktop_agent.expressions.templates import filled
from desktop_agent.expressions.values import Table, as_text
from desktop_agent.planning.exact.openings import around_openings
from desktop_agent.planning.exact.steps import exact_steps
from desktop_agent.planning.notices import NoticeWatch
from desktop_agent.planning.plugins.claims import plugin_steps
from desktop_agent.planning.reader.front import Front, NotUnderstood, Reader
from desktop_agent.planning.sentences import IT, keeping_values
from desktop_agent.plans.flow import SETBACKS
from desktop_agent.plans.interpreter import Interpreter, Progress, Writer
from desktop_agent.plans.show_me import ask_to_be_shown
from desktop_agent.skills.definition import call
from desktop_agent.skills.experience import Experience
from desktop_agent.skills.work import Declined, Doing, Work

Fallback = Callable[[str], Writer]
"""Gives a writer for the task, which takes over where this planner cannot go on."""


class BuiltinPlanner:
    def __init__(self, meaning: MeaningModel, experience: Experience, reader: Reader) -> None:
        self._meaning, self._experience, self.reader = meaning, experience, reader
        self._has_prepared = False

    def work(self, goal: str, view: View, fallback: Fallback | None = None) -> Moves:
        if not self._has_prepared:  # Now, and not when a task first needs it, which may be offline.
            with suppress(Unavailable):  # Such a task will say why.
                self.reader.model.prepare()
            self._has_prepared = True
        work = Work(view, self._meaning, self._experience)
        writer = TaskWriter(work, self.reader, fallback(goal) if fallback else None)
        writer.notices, interpreter = NoticeWatch(work), Interpreter(work, self.reader.routines, writer)
        end = yield from interpreter.run(Plan(task=goal, steps=(Later(later=goal),)))
        it = interpreter.scope.values.get(IT)
        return replace(end, answer=end.answer or (None if it is None or isinstance(it, Table) else as_text(it)))

    def follow(self, plan: Plan, view: View, is_an_undo: bool = False) -> Moves:
        """A plan that is written already. Only what it leaves for `later` is read."""
        work = Work(view, self._meaning, self._experience, is_an_undo=is_an_undo)
        return Interpreter(work, self.reader.routines, TaskWriter(work, self.reader, None)).run(plan)


class TaskWriter:
    def __init__(self, work: Work, reader: Reader, fallback: Writer | None) -> None:
        self._work, self._fallback, self._front = work, fallback, Front(reader, work, may_ask=not fallback)
        self._unclaimed: list[Statement] = []
        """Parts of the task that plugins have had their chance with."""
        self._was_taken_over = False
        self.notices: NoticeWatch | None = None
        """Not for a plan that was written out, which says itself what to do with dialogs."""

    def revise(self, progress: Progress) -> Doing[Sequence[Statement] | None]:
        first, *rest = progress.rest
        if self.notices and not self._was_taken_over and (closing := self.notices.closing_before(first)):
            return [closing, *progress.rest]
        if not isinstance(first, Later):
            return None
        if self._fallback and self._was_taken_over:
            return (yield from self._fallback.revise(progress))
        is_open = not any(first is one for one in self._unclaimed)
        steps = (is_open and plugin_steps(first.later, self._work)) or exact_steps(first.later, self._work)
        if steps := steps or around_openings(first.later, self._work.view):
            self._unclaimed += steps
            return [*keeping_values(steps, rest), *rest]
        try:
            return [*keeping_values((yield from self._front.steps_for(first.later)), rest), *rest]
        except NotUnderstood:
            if not self._fallback:
                raise
        self._was_taken_over = True
        return (yield from self._fallback.revise(progress))

    def mend(self, progress: Progress, failure: GiveUp) -> Doing[Sequence[Statement]]:
        failed, *rest = progress.rest
        self._front.to_keep.clear()
        if isinstance(failure, Declined) and isinstance(failed, SkillCall) and not self._was_taken_over:
            self._unclaimed.append(again := Later(later=filled(failed.given["request"], {})))
            return [again, *rest]
        # A plugin's action may have done a part of its work, so no other way is tried.
        is_plugins = isinstance(failed, SkillCall) and failed.do == "call"
        is_final = is_plugins or (isinstance(failed, Later) and not self._was_taken_over)
        if isinstance(failure, NotUnderstood) and isinstance(failed, Later):
            asked = replace(progress, rest=[call("run_command", command=failed.later), *rest])
            unseen = GiveUp(failure.reason, Outcome.FAILED, unseen=Target(phrase=failed.later[:200]))
            return (yield from ask_to_be_shown(asked, unseen))
        if is_final or failure.outcome not in SETBACKS:
            raise failure
        if not self._fallback:
            return (yield from ask_to_be_shown(progress, failure))
        self._was_taken_over = True
        return (yield from self._fallback.mend(progress, failure))

    def doubts(self, progress: Progress) -> Sequence[str]:
        return self._fallback.doubts(progress) if self._fallback and self._was_taken_over else ()

    def note_verified(self, progress: Progress) -> None:
        if self._fallback and self._was_taken_over:
            self._fallback.note_verified(progress)
        for reading in self._front.to_keep:
            self._front.reader.memory.keep(reading)
