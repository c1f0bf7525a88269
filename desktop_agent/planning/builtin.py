"""The built-in planner. Word patterns read the task, and this writes what they read as a plan."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from desktop_agent.domain.parts import MeaningModel
from desktop_agent.domain.plan import Later, Plan, Routines, SkillCall, Statement
from desktop_agent.domain.planners import GiveUp, Moves, View
from desktop_agent.expressions.values import as_text
from desktop_agent.planning.added.claims import AskSpecialist, CallFunction, read_plainly, read_with_plugins
from desktop_agent.planning.calls.carried import IT
from desktop_agent.planning.calls.controls import control_calls
from desktop_agent.planning.calls.files import file_calls, joined
from desktop_agent.planning.calls.tables import table_calls
from desktop_agent.planning.calls.text import text_calls
from desktop_agent.planning.goals.grid import SheetNeeded
from desktop_agent.planning.guesses import mentioned_option, settle_guess
from desktop_agent.planning.reading import intents
from desktop_agent.planning.reading.intents import Intent
from desktop_agent.planning.restraints import refuse_what_is_ruled_out
from desktop_agent.planning.revising import revised
from desktop_agent.planning.task_work import TaskWork
from desktop_agent.plans.flow import SETBACKS
from desktop_agent.plans.interpreter import Interpreter, Progress, Writer
from desktop_agent.plans.show_me import ask_to_be_shown
from desktop_agent.skills.catalogue import catalogue
from desktop_agent.skills.experience import Experience
from desktop_agent.skills.tables.workbook import sheet_of
from desktop_agent.skills.work import Declined, Doing

_PLAIN_WITHOUT_THE_SCREEN = (
    intents.UseProgram, intents.Open, intents.Close, intents.PointAt, intents.PressKeys, intents.ScrollView,
    intents.DragThing, intents.Wait, intents.Save, intents.Tick, intents.Choose, intents.Aside, intents.TakeRoot,
)  # fmt: skip

Fallback = Callable[[str], Writer]
"""Gives a writer for the task, which takes over where the patterns cannot go on."""


class BuiltinPlanner:
    def __init__(self, meaning: MeaningModel, experience: Experience, routines: Routines | None = None) -> None:
        self._meaning, self._experience, self.routines = meaning, experience, routines

    def work(self, goal: str, view: View, fallback: Fallback | None = None) -> Moves:
        """Raises GiveUp before any event when the task as a whole cannot be read."""
        work = TaskWork(view, self._meaning, self._experience)
        writer = PatternWriter(work, fallback(goal) if fallback else None)
        try:
            steps = writer.write(goal)
        except GiveUp:
            if not fallback:
                raise
            steps = [Later(later=goal)]
        interpreter = Interpreter(work, self.routines, writer)
        end = yield from interpreter.run(Plan(task=goal, steps=tuple(steps)))
        return replace(end, answer=writer.answer(interpreter.scope.values, end.answer))

    def follow(self, plan: Plan, view: View, is_an_undo: bool = False) -> Moves:
        """A plan that is written already. Only what it leaves for `later` is read."""
        work = TaskWork(view, self._meaning, self._experience, is_an_undo=is_an_undo)
        writer = PatternWriter(work, None)
        return Interpreter(work, self.routines, writer).run(plan)


@dataclass
class _Clause:
    intent: Intent
    steps: list[Statement]
    is_settled: bool = False
    """It has been read against the screen at its turn."""


class PatternWriter:
    def __init__(self, work: TaskWork, fallback: Writer | None) -> None:
        self._work, self._fallback = work, fallback
        self._clauses: list[_Clause] = []
        """From the one in hand."""
        self._answer: str | None = None
        self._answering: Statement | None = None
        """The step after which "it" is the task's answer."""
        self._was_taken_over = False

    def write(self, words: str) -> list[Statement]:
        self._clauses = [self._ahead(one) for one in read_with_plugins(words, self._work)]
        return self._steps()

    def answer(self, values: dict[str, object], otherwise: str | None) -> str | None:
        self._note_values(values, self._answering)
        return otherwise if self._was_taken_over else self._answer or self._work.answer

    def revise(self, progress: Progress) -> Doing[Sequence[Statement] | None]:
        self._note_values(progress.values, progress.done[-1] if progress.done else None)
        first = progress.rest[0]
        while self._clauses and not any(step is first for step in self._clauses[0].steps):
            del self._clauses[0]
        if not self._clauses:
            return (yield from self._revise_another_writers(progress))
        if self._clauses[0].is_settled:
            return None
        others = progress.rest[len(self._steps()) :]
        yield from self._settle(is_followed=bool(others))
        rest = [*self._steps(), *others]
        return None if [*map(id, rest)] == [*map(id, progress.rest)] else rest

    def mend(self, progress: Progress, failure: GiveUp) -> Doing[Sequence[Statement]]:
        intent = self._clauses[0].intent if self._clauses else None
        if isinstance(failure, Declined) and intent:
            self._answering = None
            self._clauses[:1] = map(self._ahead, read_plainly(intent.words, self._work))
            return self._steps()
        # A plugin's action may have done a part of its work, so no other way is tried.
        if isinstance(intent, CallFunction) or failure.outcome not in SETBACKS:
            raise failure
        if self._fallback:
            self._clauses, self._was_taken_over = [], True
            return (yield from self._fallback.mend(progress, failure))
        rest = yield from ask_to_be_shown(progress, failure)
        if self._clauses:
            steps = self._clauses[0].steps
            steps[:] = [rest[0], *steps[next(at for at, one in enumerate(steps) if one is progress.rest[0]) + 1 :]]
        return rest

    def doubts(self, progress: Progress) -> Sequence[str]:
        return self._fallback.doubts(progress) if self._fallback and self._was_taken_over else ()

    def note_verified(self, progress: Progress) -> None:
        if self._fallback and self._was_taken_over:
            self._fallback.note_verified(progress)

    def _revise_another_writers(self, progress: Progress) -> Doing[Sequence[Statement] | None]:
        if not isinstance(first := progress.rest[0], Later):
            return None
        try:
            if not self._was_taken_over:
                return [*self.write(first.later), *progress.rest[1:]]
        except GiveUp:
            if not self._fallback:
                raise
        assert self._fallback
        self._was_taken_over = True
        return (yield from self._fallback.revise(progress))

    def _settle(self, is_followed: bool) -> Doing[None]:
        work, clauses = self._work, self._clauses
        while True:
            following = [one.intent for one in clauses[1:2]]
            work.next_click = "".join(one.phrase for one in following if isinstance(one, intents.PointAt))
            work.is_last = not following and not is_followed
            try:
                read = revised(work, clauses[0].intent)
            except SheetNeeded:
                yield from sheet_of(work)
                continue
            if read == [clauses[0].intent]:
                break
            clauses[:1] = [self._ahead(one) for one in joined(read)]
        refuse_what_is_ruled_out(work, clauses[0].intent)
        for clause, settled in zip(clauses, (yield from settle_guess(work, [c.intent for c in clauses])), strict=False):
            clause.intent = settled
        if isinstance(intent := clauses[0].intent, intents.ChooseMentioned):
            intent = yield from mentioned_option(work, intent)
        if (steps := self._calls(intent)) != clauses[0].steps:
            clauses[0].steps = steps
        clauses[0].is_settled = True
        self._note_turn_of(intent, clauses[0].steps)

    def _note_turn_of(self, intent: Intent, steps: Sequence[Statement]) -> None:
        work, window = self._work, self._work.scene.window
        is_open_ended = any(isinstance(one, SkillCall) and catalogue()[one.do].is_open_ended for one in steps)
        work.expected_window_id = None if is_open_ended else window.id if window else 0
        match intent:
            case intents.Aside() if intent.spares:
                work.restraints.append(intent)
            case intents.Find() if work.next_is_a_click and not intent.is_question:
                work.row = intent.phrase
            case intents.Find():
                self._answering = steps[-1] if intent.is_question or work.is_last else None
            case intents.Calculate() | intents.TakeRoot() | CallFunction() | AskSpecialist():
                self._answering = steps[-1]
            case intents.PointAt() if intent.phrase.lower() not in ("it", "that", "there"):
                work.subject = intent.phrase
            case intents.ScrollView() if intent.until:
                work.subject = intent.until

    def _note_values(self, values: Mapping[str, object], last_done: Statement | None) -> None:
        if values.get(IT) is not None:
            self._work.carried = as_text(values[IT])
            if last_done and last_done is self._answering:
                self._answer, self._answering = self._work.carried, None

    def _ahead(self, intent: Intent) -> _Clause:
        """As it reads before its turn. The screen may yet show that it means something else."""
        is_typed = isinstance(intent, intents.Enter) and intent.value.source == "given"
        is_called = isinstance(intent, CallFunction) and not intent.filling.carried
        is_plain = is_typed or is_called or isinstance(intent, _PLAIN_WITHOUT_THE_SCREEN)
        return _Clause(
            intent, control_calls(self._work, intent) if is_plain else [Later(later=intent.words or "Go on")]
        )

    def _calls(self, intent: Intent) -> list[Statement]:
        work = self._work
        steps = text_calls(work, intent) or table_calls(work, intent) or file_calls(work, intent)
        steps = steps or control_calls(work, intent)
        # More than reading may have been meant.
        is_loose = isinstance(intent, intents.Find) and work.is_last and not intent.is_question
        if intent.is_a_guess or intent.is_unprovable or is_loose:
            return [one.model_copy(update={"unproven": True}) if isinstance(one, SkillCall) else one for one in steps]
        return steps

    def _steps(self) -> list[Statement]:
        return [step for clause in self._clauses for step in clause.steps]
