"""A demo as the events of an ordinary run, so that it can be shown, exported and learned from."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from desktop_agent.domain.events import Event, Planned, RunEnded, StepEnded, SubgoalStarted
from desktop_agent.domain.expectations import Delivered, TextArrives
from desktop_agent.domain.outcomes import Outcome, Verdict
from desktop_agent.domain.planners import Move
from desktop_agent.domain.targets import Candidate, Grounding
from desktop_agent.execution.findings import Finding, Trace
from desktop_agent.execution.records import KeepFrame, record_step
from desktop_agent.routines.demos.reading import Shown
from desktop_agent.skills.recorded.moves import action_of, expectation_of, summary_of

DEMO_PLANNER = "demo"


def demo_events(shown: Sequence[Shown], keep: KeepFrame, seconds: float) -> Iterator[Event]:
    """All but RunStarted."""
    yield Planned(subgoals=tuple(summary_of(one.step) for one in shown))
    for index, one in enumerate(shown):
        action, _ = action_of(one.step, Path.home())
        expected = expectation_of(one.step, Path.home()) or (TextArrives() if action.kind == "type" else None)
        is_seen = one.was_seen and not isinstance(expected, Delivered)
        finding = Finding(Verdict.UNCONFIRMED, "You did this, and there was no effect to see.")
        if is_seen:
            finding = Finding(Verdict.CONFIRMED, f"You did this, and {expected}." if expected else "You did this.")
        found = Grounding("found", (Candidate(one.element, 1.0, "demo"),)) if one.element and action.targets else None
        trace = Trace(one.take.before, one.take.after, found, expected, marks=[])
        step = record_step(index + 1, index, Move(action), trace, finding, keep)
        yield SubgoalStarted(index=index)
        yield StepEnded(step=step.model_copy(update={"description": summary_of(one.step)}))
    yield RunEnded(outcome=Outcome.VERIFIED, reason="You showed it.", seconds=round(seconds, 2))
