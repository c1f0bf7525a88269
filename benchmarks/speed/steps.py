"""Told steps in a warm worker, timed by the client from one step's end to the next one's."""

import re
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import psutil

from benchmarks.speed.scenery import desktop_with
from desktop_agent.app.worker.client import Worker
from desktop_agent.app.worker.requests import RunRequest
from desktop_agent.domain.events import RunEnded, RunStarted, Step, StepEnded

TASKS = {
    "form": 'Type "Person {n}" into Full name, type "p{n}@example.org" into Email, and click Add contact',
    "editor": 'Type "line {n}", click the Search menu, press Escape, and type " and more"',
    "calculator": "Click 7, click 8, click 9, click 4, and click AC",
    "spreadsheet": 'Type "{n}4{n}1", press Enter, click the Tools menu, and press Escape',
}


@dataclass(frozen=True)
class Timed:
    step: Step
    seconds: float
    worker_mb: float


def told_steps(program: str, accessibility: bool, rounds: int) -> Iterator[Timed]:
    """A first round warms the worker and is left out. The program's own delay is not subtracted."""
    with desktop_with(program) as (desktop, _), Worker(desktop.environment) as worker:
        for number in range(rounds + 1):
            last = time.perf_counter()
            for event in worker.run(RunRequest(goal=TASKS[program].format(n=number), accessibility=accessibility)):
                now = time.perf_counter()
                if isinstance(event, StepEnded) and number:
                    yield Timed(event.step, now - last, _worker_peak_mb())
                if isinstance(event, RunStarted | StepEnded):
                    last = time.perf_counter()
                if isinstance(event, RunEnded) and not event.outcome.went_through:
                    raise SystemExit(f"{program}: {event.reason}")


def carried_out(worker: Worker, task: str, accessibility: bool) -> list[Step]:
    *events, end = worker.run(RunRequest(goal=task, accessibility=accessibility))
    if not end.outcome.went_through:
        raise SystemExit(f"{task}: {end.reason}")
    return [event.step for event in events if isinstance(event, StepEnded)]


def peak_with_every_model_mb() -> float:
    """OCR, the text model and the icon model, over a full sheet."""
    with desktop_with("spreadsheet") as (desktop, _), Worker(desktop.environment) as worker:
        steps = carried_out(worker, "Hover over the printer icon", accessibility=False)
        if "vision" not in [step.match.source for step in steps if step.match]:
            raise SystemExit("The icon model was not needed.")
        return _worker_peak_mb()


def _worker_peak_mb() -> float:
    (worker,) = (one for one in psutil.Process().children() if "desktop_agent.app.worker.serving" in one.cmdline())
    return int(re.search(r"VmHWM:\s*(\d+) kB", Path(f"/proc/{worker.pid}/status").read_text())[1]) * 1024 / 1e6
