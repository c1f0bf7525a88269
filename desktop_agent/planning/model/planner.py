"""A general model writes the whole plan once. It is asked again only after a surprise, or where it said `later`."""

import logging
from collections.abc import Sequence

from desktop_agent.domain.chat import ChatModel, Completion, PromptTooLong
from desktop_agent.domain.outcomes import Outcome
from desktop_agent.domain.parts import MeaningModel
from desktop_agent.domain.plan import Later, Plan, Routines, SkillCall, Statement
from desktop_agent.domain.planners import GiveUp, Moves, View
from desktop_agent.domain.wording import folded, quoted
from desktop_agent.planning.model.coverage import doubts_about, plain_words
from desktop_agent.planning.model.digest import Digest, digest_of
from desktop_agent.planning.model.limits import TIGHT, Limits
from desktop_agent.planning.model.listing import as_data
from desktop_agent.planning.model.memory import Memory
from desktop_agent.planning.model.prompts import Briefing, write_prompt
from desktop_agent.planning.model.recipes import Recipe, digest
from desktop_agent.planning.model.replies import BadReply, Reply, read_reply
from desktop_agent.plans.check import PlanMistake, check_steps
from desktop_agent.plans.flow import SETBACKS
from desktop_agent.plans.interpreter import Interpreter, Progress
from desktop_agent.plans.untrusted import secrets_named_in
from desktop_agent.skills.work import Doing, Work

MOST_TRIES_AT_A_REPLY = 3
MOST_SURPRISES = 3
UNUSABLE_REPLY = "A model's reply was unusable"
_log = logging.getLogger(__name__)


class _Final(GiveUp):
    """Asking again would not help."""


class ModelPlanner:
    def __init__(
        self, model: ChatModel, memory: Memory, limits: Limits, meaning: MeaningModel, routines: Routines | None
    ) -> None:
        self.model, self.memory, self.limits, self.routines = model, memory, limits, routines
        self._meaning = meaning

    def work(self, goal: str, view: View) -> Moves:
        """The model alone, with no recipe."""
        work, writer = Work(view, self._meaning, self.memory.experience), ModelWriter(self, goal, uses_recipes=False)
        return Interpreter(work, self.routines, writer).run(Plan(task=goal, steps=(Later(later=goal),)))

    def writer(self, goal: str) -> "ModelWriter":
        """For a task that another writer cannot read, or finish."""
        return ModelWriter(self, goal, uses_recipes=True)


class ModelWriter:
    def __init__(self, planner: ModelPlanner, goal: str, uses_recipes: bool) -> None:
        self._planner, self._goal, self._uses_recipes = planner, goal, uses_recipes
        self._limits = planner.limits
        self._digests: list[Digest] = []
        self._titles: list[str] = []
        self._program = ""
        self._surprises = 0
        self._is_a_recipe = False
        self._is_repeatable = True
        """The steps that were done, alone, lead from the start to the end."""

    def revise(self, progress: Progress) -> Doing[Sequence[Statement] | None]:
        return (yield from self._write(progress)) if isinstance(progress.rest[0], Later) else None

    def mend(self, progress: Progress, failure: GiveUp) -> Doing[Sequence[Statement]]:
        failed = progress.rest[0]
        # Input that had no visible effect may have been taken, and another way could give it twice.
        may_repeat = failure.outcome is Outcome.STUCK and isinstance(failed, SkillCall)
        if isinstance(failure, _Final) or failure.outcome not in SETBACKS or may_repeat:
            raise failure
        self._surprises += not isinstance(failed, Later)
        if self._surprises > MOST_SURPRISES:
            raise _Final(f"{self._surprises} plans failed. {failure.reason}", Outcome.STUCK)
        self._is_repeatable &= not any(progress.work.changes)
        return (yield from self._write(progress, failure.reason or "It did not work."))

    def doubts(self, progress: Progress) -> Sequence[str]:
        if self._is_a_recipe:
            return ()
        seen, written = "\n".join(one.text for one in self._digests), str(progress.work.saved_file or "")
        return list(doubts_about(progress.done, self._goal, seen, "\n".join([*self._titles, written])))

    def note_verified(self, progress: Progress) -> None:
        """What the person answered may differ next time, and so may what a later window shows."""
        names = " ".join([self._goal, *(name for one in self._digests for name in one.names)])
        taken = plain_words(progress.done) - set(folded(names).split()) if not self._is_a_recipe else set()
        if self._is_repeatable and not self._is_a_recipe and not (taken and len(self._digests) > self._surprises + 1):
            rests_on = (digest(self._digests[0].text),) if taken else ()
            recipe = Recipe(goal=self._goal, program=self._program, steps=tuple(progress.done), rests_on=rests_on)
            self._planner.memory.recipes.keep(recipe)

    def _write(self, progress: Progress, failure: str = "") -> Doing[Sequence[Statement]]:
        work, memory, is_first = progress.work, self._planner.memory, not self._digests
        work.is_authored = False
        self._digests.append((yield from digest_of(work, self._limits)))
        self._titles += [window.title for window in work.view.windows()]
        if is_first:
            self._program, self._is_repeatable = work.program, self._is_repeatable and not progress.done
        recipe = self._recipe() if is_first and self._uses_recipes and self._is_repeatable else None
        self._is_a_recipe = recipe is not None
        if recipe:
            return recipe.steps
        recalled = memory.recall(self._goal, [one.program for one in work.view.windows()], self._limits.recalled)
        names = [name for name, _ in memory.routines()]
        reply = self._ask(Briefing(self._goal, progress, self._digests[-1], recalled, names, failure))
        if reply.lesson and failure and work.program:
            memory.keep_lesson(work.program, self._goal, reply.lesson)
        if not reply.steps:
            raise _Final(f"{self._planner.model.name} gave up: {quoted(reply.cannot, 300)}. {failure}".strip())
        return reply.steps

    def _recipe(self) -> Recipe | None:
        recipe = self._planner.memory.recipes.for_goal(self._goal)
        if not recipe or recipe.program not in ("", self._program):
            return None
        try:
            check_steps(recipe.steps, (), self._planner.routines)
        except PlanMistake:  # Its plugin or its routine has gone.
            return None
        return recipe if recipe.rests_on in ((), (digest(self._digests[0].text),)) else None

    def _ask(self, briefing: Briefing) -> Reply:
        problem, known = "", briefing.progress.values
        for _ in range(MOST_TRIES_AT_A_REPLY):
            completion = self._complete(briefing, problem)
            try:
                return read_reply(completion, known, secrets_named_in(self._goal), self._planner.routines)
            except BadReply as fault:
                problem = str(fault)
                _log.warning("%s: %s", UNUSABLE_REPLY, problem)
        raise _Final(
            f"{self._planner.model.name} gave no usable reply in {MOST_TRIES_AT_A_REPLY} tries. {problem} The last was "
            f"{as_data(completion.text, 200)}. Choose a stronger model."
        )

    def _complete(self, briefing: Briefing, problem: str) -> Completion:
        try:
            return self._planner.model.complete(write_prompt(briefing, self._limits, problem))
        except PromptTooLong:
            if self._limits is TIGHT:
                raise
        self._limits = TIGHT
        return self._planner.model.complete(write_prompt(briefing, TIGHT, problem))
