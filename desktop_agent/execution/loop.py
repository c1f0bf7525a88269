"""The one loop. Every planner runs in it."""

import time
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from functools import partial

from desktop_agent.domain.actions import Read, WaitFor
from desktop_agent.domain.errors import Halt, LateRefusal
from desktop_agent.domain.events import Changed, Event, Planned, RunEnded, Step, StepEnded, StepStarted, SubgoalStarted
from desktop_agent.domain.outcomes import Outcome, Verdict
from desktop_agent.domain.planners import Approval, CallStarted, Finish, GiveUp, Move, Moves
from desktop_agent.execution.executor import Executor
from desktop_agent.execution.findings import Finding, Trace
from desktop_agent.execution.ledger import Ledger
from desktop_agent.execution.progress import ProgressWatch
from desktop_agent.execution.records import KeepFrame, record_step
from desktop_agent.execution.showing import Showing
from desktop_agent.execution.sight import Sight


@dataclass
class Loop:
    sight: Sight
    executor: Executor
    keep_frame: KeepFrame
    watch: ProgressWatch
    dry_run: bool = False
    showing: Showing | None = None

    def run(self, moves: Moves) -> Iterator[Event]:
        """Yields each stage as it happens, and last of all RunEnded. Raises AgentError when a part is missing."""
        started, ledger, answer, late = time.monotonic(), Ledger(), None, None
        try:
            finish = yield from self._follow(moves, ledger)
            answer, (outcome, reason) = finish.answer, ledger.conclusion()
            if outcome is Outcome.VERIFIED and finish.when_verified:
                finish.when_verified()
        except (GiveUp, Halt) as ending:
            outcome, reason = ending.outcome, ending.reason
            late = ending.message if isinstance(ending, LateRefusal) else None
        finally:
            moves.close()
        if not outcome.went_through and outcome is not Outcome.STOPPED:
            reason = f"{reason} {ledger.left_changed()}".strip()
        yield RunEnded(
            outcome=outcome,
            reason=reason,
            answer=answer,
            seconds=round(time.monotonic() - started, 2),
            rejection=ledger.rejection if outcome is Outcome.FAILED else None,
            late_refusal=late,
        )

    def _follow(self, moves: Moves, ledger: Ledger) -> Generator[Event, None, Finish]:
        number, step, plan_s = 0, None, 0.0
        if not self.dry_run:
            self.executor.bring_work_forward()  # A planner cannot read a window that is covered.
        while True:
            asked_at = time.monotonic()
            try:
                proposal = moves.send(step) if step else next(moves)
            except StopIteration as end:
                yield from self._last_look(number + 1, ledger)
                return end.value or Finish()
            step, plan_s = None, plan_s + time.monotonic() - asked_at
            ledger.hear(proposal)
            match proposal:
                case Planned() | SubgoalStarted() | Changed():
                    yield proposal
                case CallStarted():
                    self.watch.begin_call(proposal.is_bulk)
                    self.executor.approvals.begin_call(proposal)
                    yield SubgoalStarted(index=proposal.index)
                case Approval():
                    proposal.was_asked = self.executor.approvals.clear_plan(proposal)
                    self.executor.bring_work_forward()
                case Move():
                    number += 1
                    step = yield from self._step(number, proposal, ledger, plan_s)
                    plan_s = 0

    def _step(self, number: int, move: Move, ledger: Ledger, plan_s: float) -> Generator[Event, None, Step]:
        self.watch.allow_step()
        if self.dry_run and not isinstance(move.action, Read | WaitFor):
            raise Halt(Outcome.UNVERIFIED, f"A dry run sends no input. The first step is: {move.action.describe()}.")
        yield StepStarted(number=number, description=move.action.describe())
        trace = Trace(self.sight.look(), plan_s=plan_s)
        recorded = partial(record_step, number, ledger.index, move, trace, keep=self.keep_frame)
        try:
            finding = (self.showing or self.executor).carry_out(move, trace)
        except (Halt, Exception) as halt:
            if trace.input_began:
                yield StepEnded(step=recorded(Finding(Verdict.UNCONFIRMED, str(halt))))
            raise
        trace.after = trace.after or self.sight.look()
        yield StepEnded(step=(step := recorded(finding)))
        ledger.enter(move, step, finding)
        self.watch.note(move, step, trace.after)
        return step

    def _last_look(self, number: int, ledger: Ledger) -> Iterator[Event]:
        """It is a step of the run only if it finds something."""
        if self.dry_run or ledger.conclusion()[0] is not Outcome.VERIFIED or not (late := self.executor.last_look()):
            return
        move = Move(WaitFor(timeout_s=0), proves=True)
        yield StepStarted(number=number, description=move.action.describe())
        step = record_step(number, ledger.index, move, Trace(self.sight.look()), late, self.keep_frame)
        yield StepEnded(step=step)
        ledger.enter(move, step, late)
