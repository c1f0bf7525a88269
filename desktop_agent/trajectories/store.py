"""Reads and deletes stored runs."""

import io
import os
import re
import shutil
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from PIL import Image as Pillow

from desktop_agent.domain.errors import BadInput, Unavailable
from desktop_agent.domain.events import Changed, Event, Planned, RunEnded, RunStarted, Step, StepEnded
from desktop_agent.domain.files import write_atomically
from desktop_agent.domain.frames import Image
from desktop_agent.domain.plan import Change
from desktop_agent.trajectories.event_log import read_events
from desktop_agent.trajectories.frames import load_frame
from desktop_agent.trajectories.layout import EVENTS_FILE, FRAMES_FOLDER, KEPT_FILE, PLAN_FILE, is_live, run_names
from desktop_agent.trajectories.listing import INDEX_FILE, DamagedRun, Summary, damaged, list_runs, summarize
from desktop_agent.trajectories.listing import RUNNING as RUNNING

_DELETED = ".deleted-"
_WHOLE_ID = re.compile(r"\d{8}-\d{6}-[0-9a-f]{4}")


@dataclass(frozen=True)
class Run:
    folder: Path
    start: RunStarted
    plan: tuple[str, ...]
    steps: tuple[Step, ...]
    end: RunEnded | None
    outcome: str
    changes: tuple[Change, ...] = ()
    """What it left changed, in order."""

    @property
    def plan_file(self) -> Path | None:
        """None for a run that had no plan of calls, as one of a plugin's planner."""
        return path if (path := self.folder / PLAN_FILE).is_file() else None

    def image(self, frame: str) -> Image:
        """Raises OSError when the frame is evicted or damaged."""
        return load_frame(self.folder, frame)

    def picture_file(self, frame: str) -> Path:
        """The frame as a PNG file, for a person to open. Raises OSError."""
        Pillow.fromarray(self.image(frame)).save(content := io.BytesIO(), "PNG", compress_level=3)
        write_atomically(path := self.folder / FRAMES_FOLDER / f"{Path(frame).name}.png", content.getvalue())
        return path

    def as_json(self) -> dict[str, Any]:
        end = self.end
        return {
            "id": self.start.id,
            "outcome": self.outcome,
            "reason": end.reason if end else "" if self.outcome == RUNNING else "The process died during the run.",
            "answer": end.answer if end else None,
            "seconds": end.seconds if end else None,
            "usage": end.usage.model_dump() if end and end.usage else None,
            "steps": [step.model_dump(mode="json", exclude={"elements"}) for step in self.steps],
            "plan": list(self.plan),
            "plan_file": self.plan_file and str(self.plan_file),
            "folder": str(self.folder),
            **self.start.model_dump(mode="json", include={"goal", "started_at", "planner", "grounder"}),
        }


class RunStore:
    def __init__(self, root: Path) -> None:
        self._root = root

    def summaries(self) -> tuple[list[Summary], list[str]]:
        """The runs, the newest first, and a sentence about each one that cannot be read."""
        return list_runs(self._root)

    def load(self, run_id: str) -> Run:
        """`run_id` may be any part of an id that fits one run only."""
        folder = self._folder(run_id)
        outcome = summarize(self._root, folder.name).outcome
        return _assembled(folder, read_events(folder), outcome)

    def keep(self, run_id: str, is_kept: bool = True) -> str:
        """The frames of a kept run are never evicted."""
        folder = self._folder(run_id)
        summarize(self._root, folder.name)
        try:
            if is_kept:
                (folder / KEPT_FILE).touch(0o600)
            else:
                (folder / KEPT_FILE).unlink(missing_ok=True)
            os.utime(folder / EVENTS_FILE)  # The index goes by this time.
        except OSError as error:
            raise Unavailable(
                f"{folder} cannot be written ({error.strerror}); free space or fix its rights."
            ) from error
        return folder.name

    def delete(self, run_id: str) -> str:
        folder = self._folder(run_id)
        if is_live(folder):
            raise BadInput(f"The run {folder.name} is still going; stop it first.")
        try:
            for index in (self._root / INDEX_FILE, *self._root.glob(".*.partial")):  # They hold the run's goal.
                index.unlink(missing_ok=True)
            folder.rename(self._root / f"{_DELETED}{folder.name}")  # So that a kill leaves no half of a run.
            for deleted in self._root.glob(f"{_DELETED}*"):
                shutil.rmtree(deleted)
        except OSError as error:
            raise Unavailable(f"{folder} cannot be deleted ({error.strerror}); fix its rights.") from error
        return folder.name

    def damaged(self) -> list[str]:
        names = []
        for name in sorted(set(run_names(self._root)) - {summary.id for summary in self.summaries()[0]}):
            with suppress(BadInput):
                try:
                    summarize(self._root, name)
                except DamagedRun:
                    names.append(name)
        return names

    def _folder(self, run_id: str) -> Path:
        if _WHOLE_ID.fullmatch(run_id) and (self._root / run_id).is_dir():  # Listing is as slow as there are runs.
            return self._root / run_id
        names = run_names(self._root)
        matches = [run_id] if run_id in names else [name for name in names if len(run_id) >= 4 and run_id in name]
        if len(matches) != 1:
            fault = "fits several runs" if matches else "is not a stored run"
            raise BadInput(f'"{run_id}" {fault}; `desktop-agent runs list` shows the ids.')
        return self._root / matches[0]


def assemble_run(folder: Path, announced: list[Event], outcome: str) -> Run:
    """A run that has just ended, for the person who asked for it.

    Its start and steps are the stored ones, which lack a password that was found out after they were announced. Its end
    is the announced one, which has an answer from a private window.
    """
    run = _assembled(folder, announced, outcome)
    with suppress(OSError, BadInput):
        if len((stored := _assembled(folder, read_events(folder), outcome)).steps) >= len(run.steps):
            return replace(stored, end=run.end)
    return run


def _assembled(folder: Path, events: list[Event], outcome: str) -> Run:
    if not events or not isinstance(events[0], RunStarted):
        raise damaged(folder.name)
    plans = [event.subgoals for event in events if isinstance(event, Planned)]
    steps = tuple(event.step for event in events if isinstance(event, StepEnded))
    end = next((event for event in events if isinstance(event, RunEnded)), None)
    changes = {event.number: event.change for event in events if isinstance(event, Changed)}
    return Run(folder, events[0], plans[-1] if plans else (), steps, end, outcome, (*filter(None, changes.values()),))
