"""The evidence for each subgoal, from which a run's outcome follows."""

from collections.abc import Sequence

from desktop_agent.domain.actions import Call, Click, Drag, Press, Type
from desktop_agent.domain.events import Changed, Planned, Step, SubgoalStarted
from desktop_agent.domain.expectations import MenuOpens, OnDisk
from desktop_agent.domain.keys import only_moves
from desktop_agent.domain.outcomes import Outcome, Verdict
from desktop_agent.domain.planners import CallStarted, Doubt, Move, Proposal, Withdrawal
from desktop_agent.domain.wording import quoted
from desktop_agent.execution.findings import Finding

_SETBACKS = (Verdict.REFUTED, Verdict.NO_EFFECT, Verdict.NOT_FOUND, Verdict.AMBIGUOUS)
_MOST_CHANGES_NAMED = 8


class Ledger:
    def __init__(self) -> None:
        self.subgoals: Sequence[str] = ()
        self.current = 0
        """What is being proved: a call of a plan, or a subgoal of a planner that makes its own moves."""
        self.index = 0
        """Its line in the plan."""
        self._doubts: list[str] = []
        self._calls: dict[int, CallStarted] | None = None
        self._latest: dict[int, Step] = {}
        self._rejected: tuple[Step, str] | None = None
        self._changes: dict[tuple[str, int], str] = {}

    @property
    def rejection(self) -> str | None:
        """The program's message, if it turned a commit down and no second try went through."""
        return self._rejected[1] if self._rejected else None

    def hear(self, proposal: Proposal) -> None:
        """What a planner says between its moves."""
        match proposal:
            case Planned():
                self.subgoals = proposal.subgoals
            case SubgoalStarted():
                self.current = self.index = proposal.index
            case CallStarted():
                self.current, self.index = proposal.unit, proposal.index
                self._calls = self._calls or {}
                self._calls[proposal.unit] = proposal
            case Withdrawal() if self._calls:
                for unit in proposal.units:
                    self._calls.pop(unit, None)
            case Doubt():
                self._doubts.append(proposal.words)
            case Changed(change=None):
                self._changes.pop(("change", proposal.number), None)
            case Changed() if proposal.change and self._is_rehearsed:
                self._changes["change", proposal.number] = proposal.change.what

    @property
    def _is_rehearsed(self) -> bool:
        call = (self._calls or {}).get(self.current)
        return call is not None and (call.is_rehearsed or call.is_an_undo)

    def enter(self, move: Move, step: Step, finding: Finding) -> None:
        """A subgoal stands or falls with its latest proof, or with a setback that no proof came after."""
        is_setback = step.verdict in _SETBACKS and not move.is_probe
        if move.proves or (is_setback and not self._is_proven(self.current)):
            self._latest[self.current] = step
        if step.verdict is Verdict.CONFIRMED:
            self._latest |= dict.fromkeys(move.also_proves, step)
        if finding.rejection:
            self._rejected = step, finding.rejection
        elif self._rejected and finding.is_confirmed and _makes_good(step, self._rejected[0]):
            self._rejected = None
        if _may_have_changed_data(move, step) and not finding.rejection and not self._is_rehearsed:
            self._changes["step", step.number] = step.description

    def left_changed(self) -> str:
        """A sentence for a run that did not reach its end; empty if it changed nothing."""
        if not self._changes:
            return ""
        earlier = len(self._changes) - _MOST_CHANGES_NAMED
        steps = [*[f"{earlier} earlier steps"] * (earlier > 0), *list(self._changes.values())[-_MOST_CHANGES_NAMED:]]
        return f"Done, and not undone: {'; '.join(steps)}."

    def conclusion(self) -> tuple[Outcome, str]:
        if self._rejected:
            return Outcome.FAILED, self._rejected[0].detail
        indexes = list(range(max(len(self.subgoals), self.current + 1)) if self._calls is None else self._calls)
        unproven = [index for index in indexes if not self._is_proven(index)]
        for step in filter(None, map(self._latest.get, unproven)):
            if step.verdict in (Verdict.REFUTED, Verdict.NOT_FOUND, Verdict.AMBIGUOUS):
                return Outcome.FAILED, step.detail
        if doubts := [*map(self._doubt, unproven), *self._doubts]:
            return Outcome.UNVERIFIED, " ".join(dict.fromkeys(doubts[:3]))
        if not indexes:
            return Outcome.UNVERIFIED, "The plan came to no step."
        return Outcome.VERIFIED, self._latest[indexes[-1]].detail

    def _is_proven(self, index: int) -> bool:
        call = (self._calls or {}).get(index)
        is_confirmed = index in self._latest and self._latest[index].verdict is Verdict.CONFIRMED
        return is_confirmed and (not call or call.can_be_proven)

    def _doubt(self, index: int) -> str:
        if index in self._latest and self._latest[index].verdict is not Verdict.CONFIRMED:
            return self._latest[index].detail
        if self._calls:
            return f"Nothing confirmed this: {self._calls[index].words}."
        return f"Nothing confirmed {quoted(self.subgoals[index]) if index < len(self.subgoals) else 'the task'}."


def _makes_good(step: Step, rejected: Step) -> bool:
    """Closing the message is no second try."""
    return step.description == rejected.description or isinstance(step.expected, OnDisk)


def _may_have_changed_data(move: Move, step: Step) -> bool:
    action = step.action
    if isinstance(action, Type):
        return step.verdict.went_through or bool(step.changed)
    was_given = step.verdict.went_through or step.verdict is Verdict.NO_EFFECT
    if not was_given or move.is_probe or isinstance(step.expected, MenuOpens):
        return False
    return isinstance(action, Click | Drag | Call) or (isinstance(action, Press) and not only_moves(action.keys))
