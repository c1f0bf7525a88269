"""Follows a run in the terminal: progress on standard error, then the result."""

import re
from collections.abc import Callable, Mapping
from subprocess import Popen
from typing import Any, NoReturn

import typer

from desktop_agent.app.worker.client import Worker
from desktop_agent.app.worker.requests import RunRequest
from desktop_agent.cli.asking import ask_person, can_ask, offer_to_resume
from desktop_agent.cli.output import ProgressBar, print_note, print_result
from desktop_agent.cli.signals import stopping_on_signals
from desktop_agent.domain.events import (
    Event,
    ModelUsage,
    Notice,
    Paused,
    Planned,
    Progress,
    Question,
    Resumed,
    RunEnded,
    RunStarted,
    StepEnded,
    StoredEvent,
    Waiting,
    raise_error_of,
)
from desktop_agent.domain.folders import Folders
from desktop_agent.domain.outcomes import Outcome, Verdict
from desktop_agent.trajectories.store import assemble_run

_QUIET_BEFORE_ELAPSED_S = 5.0


def watch_run(
    request: RunRequest, environment: Mapping[str, str] | None = None, process: Popen[bytes] | None = None
) -> dict[str, Any]:
    """Carry out the request and give the run as JSON. Raises the error that kept it from running."""
    with Worker(environment, process) as worker, stopping_on_signals(worker.stop):
        events = follow(worker, request, Narrator(request.dry_run).tell)
    start, end = events[0], events[-1]
    assert isinstance(end, RunEnded)
    raise_error_of(end)
    if not isinstance(start, RunStarted):
        return {
            "id": None,
            "steps": [],
            "plan_file": None,
            **end.model_dump(mode="json", exclude={"event", "error_code"}),
        }
    return assemble_run(Folders.default().runs / start.id, events, str(end.outcome)).as_json()


def follow(
    worker: Worker, request: RunRequest, tell: Callable[[Event], None], note: Callable[[str], None] = print_note
) -> list[Event]:
    """Puts the run's questions and pauses to the person, and gives the events that make up the stored run."""
    events: list[Event] = []
    for event in worker.run(request.model_copy(update={"can_ask": can_ask()})):
        tell(event)
        if isinstance(event, Question):
            worker.reply(ask_person(event, worker))
        elif isinstance(event, Notice):
            note(event.text)
        elif isinstance(event, Resumed):
            print_note("Going on.")
        elif isinstance(event, Paused):
            print_note(f"Paused. {event.reason}")
            if can_ask():
                offer_to_resume(worker)
        elif isinstance(event, StoredEvent):
            events.append(event)
    return events


def exit_with(run: Mapping[str, Any], as_json: bool, dry_run: bool = False) -> NoReturn:
    lines = [f"{run['outcome']}: {run['reason']}"]
    lines += [f"{name.capitalize()}: {run[name]}" for name in ("answer", "picture") if run.get(name) is not None]
    lines += [f"Model: {ModelUsage(**run['usage'])}"] if run.get("usage") else []
    print_result(run, "\n".join(lines), as_json)
    outcome = Outcome(run["outcome"])
    raise typer.Exit(0 if dry_run and outcome.went_through else outcome.exit_code)


class Narrator:
    def __init__(self, shows_plan: bool) -> None:
        self._shows_plan = shows_plan
        self._plan: tuple[str, ...] = ()
        """The latest, which has the most of its reach."""
        self._bar = ProgressBar()
        self._quiet_since_s: float | None = None

    def tell(self, event: Event) -> None:
        if isinstance(event, Waiting):
            self._quiet_since_s = self._quiet_since_s or event.elapsed_s
            if event.elapsed_s - self._quiet_since_s >= _QUIET_BEFORE_ELAPSED_S:
                self._quiet_since_s = event.elapsed_s
                print_note(f"   still working, {event.elapsed_s:.0f} s so far; Ctrl+C stops it")
            return
        self._quiet_since_s = None
        if isinstance(event, Progress):
            self._bar(event.what, event.done, event.total)
        elif isinstance(event, Planned) and self._shows_plan:
            self._plan = event.subgoals
        elif isinstance(event, RunEnded) and self._plan:
            print_note("\n".join(re.sub("^ *", r"\g<0>- ", line) for line in self._plan))
        elif isinstance(event, StepEnded) and event.step.verdict not in (Verdict.NOT_FOUND, Verdict.AMBIGUOUS):
            print_note(f"{event.step.number}. {event.step.description}: {event.step.verdict.replace('_', ' ')}")
