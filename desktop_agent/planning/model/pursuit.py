"""Carries out proposed steps, whether a model or a recipe gave them, and keeps the plan and the evidence."""

from collections.abc import Generator
from dataclasses import replace

from desktop_agent.domain.actions import Focus, Launch, Read, WaitFor
from desktop_agent.domain.events import Planned, Step, SubgoalStarted
from desktop_agent.domain.expectations import OnDisk
from desktop_agent.domain.outcomes import Verdict
from desktop_agent.domain.planners import Move, View
from desktop_agent.planning.model.agenda import Agenda
from desktop_agent.planning.model.evidence import Evidence, was_seen_whole
from desktop_agent.planning.model.recipes import Recipe
from desktop_agent.planning.model.replies import Proposal
from desktop_agent.planning.model.schema import LONGEST_WAIT_S
from desktop_agent.planning.model.trail import Trail
from desktop_agent.skills.work import UNPROVEN

Turn = Move | Planned | SubgoalStarted


class Pursuit:
    def __init__(self, goal: str, view: View, is_whole_task: bool, carried: str | None = None) -> None:
        """Unless it is the whole task, the plan stays private and the loop sees a single subgoal."""
        self.goal, self.view = goal, view
        self.agenda = Agenda([" ".join(goal.split())[:200]])
        self.trail = Trail(goal, str(view.home), carried)
        self.history: list[Step] = []
        self.answer: str | None = None
        self.failed_completion: Step | None = None
        """The step that was to reach the current subgoal and did not."""
        self._evidence = Evidence(goal, [carried] if carried else [])
        self._is_whole_task = is_whole_task
        self._announced: tuple[tuple[str, ...], int] = ((), -1)
        self._has_setback = not is_whole_task

    def take(self, proposal: Proposal) -> Generator[Turn, Step, Step]:
        yield from self.announce()
        proposal = self._workable(proposal)
        self.trail.arrive_at(self.view.look())
        is_last = len(self.agenda.remaining) == 1
        is_proof = self._evidence.would_prove(proposal, self.view, is_last)
        proves = is_proof and (self._is_whole_task or (is_last and self.agenda.is_proven))
        step = yield Move(proposal.action, proposal.expect, proves=proves)
        if is_proof and step.verdict is Verdict.CONFIRMED and not was_seen_whole(proposal, self.view):
            is_proof = False
            if proves:
                proves = False
                yield UNPROVEN
        self.history.append(step)
        self._evidence.note(proposal, step)
        self.trail.add(proposal, step)
        if proposal.completes:
            self.failed_completion = None if step.verdict.went_through else step
        if not step.verdict.went_through:
            self._has_setback = True
        elif proposal.completes:
            self.answer = step.value if isinstance(proposal.action, Read) and is_last else None
            self.agenda.advance(was_proven=is_proof and step.verdict is Verdict.CONFIRMED)
            if self._is_whole_task or is_last:
                self._has_setback &= not proves
                yield from self.close_subgoal()
        return step

    def announce(self) -> Generator[Turn, Step, None]:
        subgoals, index = self.agenda.subgoals, len(self.agenda.done)
        if self._is_whole_task and subgoals != self._announced[0]:
            yield Planned(subgoals=subgoals)
        if self._is_whole_task and index != self._announced[1]:
            yield SubgoalStarted(index=index)
        self._announced = (subgoals, index)

    def close_subgoal(self) -> Generator[Turn, Step, None]:
        """A setback that later steps got past leaves the subgoal unconfirmed, and no longer failed."""
        if self._has_setback:
            self._has_setback = False
            yield UNPROVEN

    def as_recipe(self) -> Recipe | None:
        """Only what was proven is worth repeating, and what the person answered may differ next time."""
        steps = tuple(self.trail.steps)
        if self.agenda.remaining or not self.agenda.is_proven or any(one.action.kind == "ask" for one in steps):
            return None
        return Recipe(goal=self.goal, subgoals=self.agenda.subgoals, steps=steps)

    def _workable(self, proposal: Proposal) -> Proposal:
        action, expect = proposal.action, proposal.expect
        if isinstance(action, Launch | Focus | Read):  # The executor judges these by themselves.
            return replace(proposal, expect=None)
        if isinstance(action, WaitFor):  # With a target it would skip the check.
            wait = WaitFor(target=None if expect else action.target, timeout_s=min(action.timeout_s, LONGEST_WAIT_S))
            proposal = replace(proposal, action=wait)
        if isinstance(expect, OnDisk) and expect.path.startswith("~/"):
            proposal = replace(
                proposal, expect=expect.model_copy(update={"path": str(self.view.home / expect.path[2:])})
            )
        return proposal
