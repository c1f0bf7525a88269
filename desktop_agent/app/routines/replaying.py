"""Asks a worker to replay a routine, and tells how that went."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from desktop_agent.app.worker.requests import LONGEST_TASK, RunRequest
from desktop_agent.domain.events import Event, Planned, RunEnded, RunStarted, StepEnded
from desktop_agent.domain.folders import Folders
from desktop_agent.domain.plan import MOST_STATEMENTS, Plan, every_statement
from desktop_agent.routines.contents import recorded_in
from desktop_agent.routines.repair_notes import repairs_in
from desktop_agent.skills.recorded.calls import with_values
from desktop_agent.trajectories.store import assemble_run

_MOST_MOVES_PER_STEP = 60
"""A search by scrolling takes many."""
_TIME_PER_STEP_S = 120
_LONGEST_LOOPS_S = 4 * 3600


@dataclass(frozen=True)
class Replaying:
    name: str
    routine: Plan
    values: Mapping[str, str]
    dry_run: bool = False
    approve_all: bool = False
    accessibility: bool = True

    def request(self, setup: str = "do", is_followed: bool = False) -> RunRequest:
        task = with_values(self.routine.task, {**self.routine.parameters, **self.values})
        steps, recorded = list(every_statement(self.routine.all_steps)), list(recorded_in(self.routine.all_steps))
        # How much a loop, another routine or a skill on a whole thing has to do is not known ahead.
        is_bounded = len(recorded) == len(steps)
        waits_s = sum(3 * (step.wait_s or 0) for step in recorded)
        return RunRequest(
            goal=(f"Replay {self.name}" + (f": {task}" if task else ""))[:LONGEST_TASK],
            planner="replay",
            arguments={
                "routine": self.name,
                "values": dict(self.values),
                "setup": setup,
                "dry_run": self.dry_run,
                "is_followed": is_followed,
            },
            max_steps=_MOST_MOVES_PER_STEP * (len(steps) if is_bounded else MOST_STATEMENTS),
            timeout_s=_TIME_PER_STEP_S * len(steps) + waits_s + (600 if is_bounded else _LONGEST_LOOPS_S),
            accessibility=self.accessibility,
            dry_run=self.dry_run,
            approve_all=self.approve_all,
        )


def replay_result(events: Sequence[Event]) -> dict[str, Any]:
    """The run as JSON, with its repairs, and with a picture if it halted."""
    events = [event for event in events if isinstance(event, RunStarted | Planned | StepEnded | RunEnded)]
    start, end = events[0], events[-1]
    assert isinstance(end, RunEnded)
    if not isinstance(start, RunStarted):
        return {"id": None, "steps": [], "repairs": [], **end.model_dump(mode="json", exclude={"event", "error_code"})}
    run = assemble_run(Folders.default().runs / start.id, list(events), str(end.outcome))
    last_frame = run.steps[-1].after if run.steps and end.outcome.exit_code == 1 else None
    plans = [event.subgoals for event in events if isinstance(event, Planned)]
    picture = {}
    with suppress(OSError):
        picture = {"picture": str(run.picture_file(last_frame))} if last_frame else {}
    return run.as_json() | {"repairs": repairs_in(plans[-1] if plans else ())} | picture
