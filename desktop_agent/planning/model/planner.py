"""The model planner: ask, carry out the steps until the screen surprises, and ask again."""

import logging
from collections.abc import Generator, Sequence

from desktop_agent.domain.actions import Focus, Launch, Type
from desktop_agent.domain.chat import ChatModel, PromptTooLong
from desktop_agent.domain.events import Step
from desktop_agent.domain.expectations import MenuOpens, Titled, WindowCloses, WindowOpens
from desktop_agent.domain.outcomes import Outcome
from desktop_agent.domain.planners import Finish, GiveUp, Moves, View
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.wording import quoted
from desktop_agent.planning.model.limits import ROOMY, TIGHT, Limits
from desktop_agent.planning.model.listing import as_data, list_screen
from desktop_agent.planning.model.memory import Memory
from desktop_agent.planning.model.prompting import Briefing, write_prompt
from desktop_agent.planning.model.pursuit import Pursuit, Turn
from desktop_agent.planning.model.recipes import Recipe
from desktop_agent.planning.model.replies import BadReply, Proposal, Reply, read_reply
from desktop_agent.planning.model.schema import Done, Impossible, secrets_named_in

MOST_TRIES_AT_A_REPLY = 3
MOST_FAILURES_IN_A_ROW = 4
UNUSABLE_REPLY = "A model's reply was unusable"
_log = logging.getLogger(__name__)


class ModelPlanner:
    def __init__(self, model: ChatModel, memory: Memory, limits: Limits) -> None:
        self._model, self._memory, self._limits = model, memory, limits

    def work(self, goal: str, view: View) -> Moves:
        """The model alone."""
        return Finish((yield from self._pursue(Pursuit(goal, view, is_whole_task=True), goal)))

    def take_over(self, goal: str, view: View) -> Moves:
        """A task that the built-in planner cannot read: by its recipe as far as that goes, then by the model."""
        pursuit = Pursuit(goal, view, is_whole_task=True)
        yield from _follow(self._memory.recipes.for_goal(goal), pursuit)
        return Finish((yield from self._pursue(pursuit, goal)))

    def _pursue(self, pursuit: Pursuit, task: str, assignment: str = "") -> Generator[Turn, Step, str | None]:
        briefing = Briefing(task, pursuit.agenda, assignment, history=pursuit.history)
        while pursuit.agenda.remaining:
            _require_progress(pursuit.history)
            reply = self._consult(briefing, pursuit)
            if ending := (yield from _carry_out(reply.steps, pursuit, briefing)):
                return (yield from self._end(ending, pursuit, briefing))
        if recipe := pursuit.as_recipe():
            self._memory.recipes.keep(recipe)
        return pursuit.answer

    def _consult(self, briefing: Briefing, pursuit: Pursuit) -> Reply:
        programs = [window.program for window in pursuit.view.windows()]
        briefing.recalled = self._memory.recall(pursuit.goal, programs, self._limits.recalled)
        reply = self._ask(briefing, pursuit.view)
        if reply.lesson and briefing.has_failed and (window := briefing.history[-1].window):
            self._memory.keep_lesson(window.program, pursuit.goal, reply.lesson)
        briefing.note = reply.note or briefing.note
        pursuit.agenda.revise(reply.plan)
        return reply

    def _ask(self, briefing: Briefing, view: View) -> Reply:
        limits, problem = self._limits, ""
        for _ in range(MOST_TRIES_AT_A_REPLY):
            scene = view.look()
            try:
                listing = list_screen(scene, limits)
                completion = self._model.complete(write_prompt(briefing, view, scene, listing, limits, problem))
            except PromptTooLong:
                if limits is not ROOMY:
                    raise
                limits, listing = TIGHT, list_screen(scene, TIGHT)
                completion = self._model.complete(write_prompt(briefing, view, scene, listing, limits, problem))
            try:
                reply = read_reply(completion, listing)
                _require_named_secrets(reply, briefing.goal)
            except BadReply as fault:
                problem = str(fault)
                _log.warning("%s: %s", UNUSABLE_REPLY, problem)
                continue
            briefing.last_listing, briefing.layers = listing, _layers(scene)
            return reply
        raise GiveUp(
            f"{self._model.name} gave no usable reply in {MOST_TRIES_AT_A_REPLY} tries ({problem}); the last was "
            f"{as_data(completion.text, 200)}. Choose a stronger model."
        )

    def _end(
        self, ending: Done | Impossible, pursuit: Pursuit, briefing: Briefing
    ) -> Generator[Turn, Step, str | None]:
        """The model's word ends the run and proves nothing."""
        yield from pursuit.announce()
        if isinstance(ending, Impossible):
            raise GiveUp(f"{self._model.name} gave up: {quoted(ending.reason, 300)}.")
        if failure := pursuit.history[-1] if briefing.has_failed else pursuit.failed_completion:
            raise GiveUp(failure.detail)
        if pursuit.history or ending.answer:
            yield from pursuit.close_subgoal()
        return ending.answer or None


def _carry_out(
    steps: Sequence[Proposal | Done | Impossible], pursuit: Pursuit, briefing: Briefing
) -> Generator[Turn, Step, Done | Impossible | None]:
    layers = briefing.layers
    for index, proposal in enumerate(steps):
        briefing.dropped = len(steps) - index
        if not isinstance(proposal, Proposal):
            return proposal
        now = _layers(pursuit.view.look())
        was_listed = any(target.seen_at for target in proposal.action.targets)
        if now != layers or (was_listed and now[0] != briefing.layers[0]):
            briefing.surprises += 1
            if briefing.surprises > MOST_FAILURES_IN_A_ROW:
                raise GiveUp("The windows keep changing while the model thinks; let them settle.", Outcome.STUCK)
            return None
        step = yield from pursuit.take(proposal)
        briefing.dropped, briefing.surprises = briefing.dropped - 1, 0
        if not pursuit.agenda.remaining:
            answers = [one.answer for one in steps[index:] if isinstance(one, Done) and one.answer]
            pursuit.answer = pursuit.answer or next(iter(answers), None)
            return None
        if not step.verdict.went_through:
            return None
        after = _layers(pursuit.view.look())
        if _foresees_a_change(proposal) or (after[0] == layers[0] and after[1] < layers[1]):
            layers = after
    return None


def _layers(scene: Scene) -> tuple[int | None, int]:
    return (scene.window.id if scene.window else None), len(scene.popups)


def _foresees_a_change(proposal: Proposal) -> bool:
    foreseen = isinstance(proposal.expect, MenuOpens | WindowOpens | WindowCloses | Titled)
    return foreseen or isinstance(proposal.action, Launch | Focus)


def _follow(recipe: Recipe | None, pursuit: Pursuit) -> Generator[Turn, Step, None]:
    """Until it is done, or until things are not as they were."""
    if not recipe:
        return
    pursuit.agenda.revise(recipe.subgoals)
    for known in recipe.steps:
        scene = pursuit.view.look()
        pursuit.trail.arrive_at(scene)
        is_in_place = isinstance(known.action, Launch | Focus) or (
            scene.window and scene.window.program == known.program
        )
        if not (is_in_place and pursuit.agenda.remaining and pursuit.trail.contents.issuperset(known.rests_on)):
            return
        step = yield from pursuit.take(Proposal(known.action, known.expect, known.completes))
        if step.verdict.went_through == known.missed:
            return


def _require_progress(history: Sequence[Step]) -> None:
    latest = history[-MOST_FAILURES_IN_A_ROW:]
    if len(latest) == MOST_FAILURES_IN_A_ROW and not any(step.verdict.went_through for step in latest):
        raise GiveUp(f"The last {len(latest)} steps failed. {latest[-1].detail}", Outcome.STUCK)


def _require_named_secrets(reply: Reply, goal: str) -> None:
    typed = [step.action for step in reply.steps if isinstance(step, Proposal) and isinstance(step.action, Type)]
    if any(one.secret not in ("", *secrets_named_in(goal)) for one in typed):
        raise BadReply("only a secret that the task names may be typed")
