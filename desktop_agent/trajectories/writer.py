"""Writes a run as it happens. An event is in its file at once; a thread encodes the frames and syncs."""

import logging
import queue
import secrets
import shutil
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from filelock import FileLock

from desktop_agent.domain.errors import Unavailable
from desktop_agent.domain.events import Event, Planned, RunStarted, StepStarted
from desktop_agent.domain.files import make_private_folder, write_atomically
from desktop_agent.domain.frames import Image
from desktop_agent.domain.plan import Plan
from desktop_agent.domain.secrecy import secrecy
from desktop_agent.perception.changes import is_same_picture
from desktop_agent.trajectories.event_log import EventLog
from desktop_agent.trajectories.frames import FrameWriter
from desktop_agent.trajectories.layout import LOCK_FILE
from desktop_agent.trajectories.listing import INDEX_FILE
from desktop_agent.trajectories.plan_file import write_plan
from desktop_agent.trajectories.quota import enforce_quota
from desktop_agent.trajectories.redaction import redacted

_MOST_QUEUED = 16
_UNBORN_FOLDER = ".new"
_RESERVE_FILE = ".reserve"
_RESERVE_BYTES = 128 * 1024
"""Given up when the disk fills, to make room for the step under way and for the run's end."""
_log = logging.getLogger(__name__)


def new_run_id() -> str:
    """Sorts by age."""
    return f"{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(2)}"


class RunWriter:
    def __init__(self, folder: Path, announce: Callable[[Event], None], quota_mb: int | None = None) -> None:
        """`announce` gets each event, redacted, once it and its frames are on disk."""
        self._folder = folder
        self._announce = announce
        self._quota_mb = quota_mb
        self._events = EventLog(folder)
        self._frames = FrameWriter(folder)
        self._frame_count = 0
        self._plan: Plan | None = None
        self._recent: dict[str, Image] = {}
        self._failure: OSError | None = None
        self._queue: queue.Queue[Event | tuple[str, Image] | None] = queue.Queue(_MOST_QUEUED)
        self._lock = FileLock(folder / LOCK_FILE, thread_local=False, mode=0o600)
        self._syncing = threading.Lock()
        self._thread = threading.Thread(target=self._drain, name="run-writer", daemon=True)

    def keep_frame(self, image: Image) -> str:
        """Gives the frame's name in this run. The picture must not be changed afterwards."""
        name = next((name for name, one in self._recent.items() if is_same_picture(one, image)), None)
        if name is None:
            self._frame_count += 1
            self._queue.put((name := str(self._frame_count), image))
        others = [item for item in self._recent.items() if item[0] != name]
        self._recent = dict([*others[-1:], (name, image)])
        return name

    def recent_frame(self, name: str) -> Image:
        """One of the latest step's two frames, which may not be on disk yet."""
        return self._recent[name]

    def append(self, event: Event) -> Event:
        """Gives the event as it is stored. Raises Unavailable for a run or a step that could not be recorded."""
        if isinstance(event, Planned) and event.plan:
            self._plan, event = event.plan, Planned(subgoals=event.subgoals)
            self._attempt(self._write_plan)
        stored = redacted(event)
        if isinstance(stored, RunStarted):
            self._begin(stored)
        elif not (isinstance(stored, StepStarted) and self._failure):
            self._attempt(lambda: self._events.append(stored))
        if isinstance(stored, StepStarted) and self._failure:
            raise _cannot_store(self._folder, self._failure)
        if self._thread.is_alive():
            self._queue.put(stored)
        return stored

    def catch_up(self) -> None:
        """Returns once every event so far has been announced."""
        self._queue.join()

    def close(self) -> None:
        if secrecy().private_programs:  # The plan was written before that was known.
            self._attempt(self._write_plan)
        if self._thread.is_alive():
            self._queue.put(None)
            self._thread.join()
            if self._quota_mb:
                enforce_quota(self._folder.parent, self._quota_mb * 1_000_000)
        self._lock.release()
        self._recent, self._frames = {}, FrameWriter(self._folder)  # Pictures are large, and a writer may linger.

    def _begin(self, start: RunStarted) -> None:
        """The folder gets its name once it has its first line, so that a kill leaves no run without one."""
        root = self._folder.parent
        unborn = root / _UNBORN_FOLDER / self._folder.name
        try:
            make_private_folder(unborn)
            if not (root / _RESERVE_FILE).exists():
                write_atomically(root / _RESERVE_FILE, secrets.token_bytes(_RESERVE_BYTES))
            EventLog(unborn).append(start)
            unborn.rename(self._folder)
            self._lock.acquire()
        except OSError as error:
            shutil.rmtree(unborn, ignore_errors=True)
            self._failure = error
            raise _cannot_store(self._folder, error) from error
        with suppress(OSError):
            for stale in (one for one in unborn.parent.iterdir() if one.stat().st_mtime < time.time() - 60):
                shutil.rmtree(stale)
        secrecy().when_more_is_hidden(self._folder, self._redact_again)
        self._thread.start()

    def _redact_again(self) -> None:
        """Raises Unavailable, so that a password that would stay on disk is not typed."""
        with suppress(OSError):
            (self._folder.parent / INDEX_FILE).unlink()
        with self._syncing:
            if not (self._attempt(self._events.redact_again) and self._attempt(self._write_plan)) and self._failure:
                raise _cannot_store(self._folder, self._failure)

    def _write_plan(self) -> None:
        if self._plan and self._folder.exists():
            write_plan(self._folder, self._plan)

    def _attempt(self, write: Callable[[], None]) -> bool:
        for _ in range(2):
            try:
                write()
            except OSError as error:
                self._fail(error)
            else:
                return True
        return False

    def _fail(self, error: OSError) -> None:
        self._failure = error
        with suppress(OSError):
            (self._folder.parent / _RESERVE_FILE).unlink()

    def _drain(self) -> None:
        while (item := self._queue.get()) is not None:
            try:
                if not isinstance(item, tuple):
                    with self._syncing:
                        self._events.sync()
                elif not self._failure:  # What room is left is for events.
                    self._frames.write(*item)
            except OSError as error:
                self._failure = error
            except Exception:  # The run would wait for ever on a full queue.
                _log.exception("A frame was not stored")
            if not isinstance(item, tuple):
                self._announce(item)
            self._queue.task_done()
        self._queue.task_done()


def append_event(folder: Path, event: Event) -> None:
    """To a run whose worker is dead."""
    log = EventLog(folder)
    log.append(event)
    log.sync()


def _cannot_store(folder: Path, error: OSError) -> Unavailable:
    return Unavailable(f"The run cannot be stored in {folder.parent} ({error.strerror}); free space or fix its rights.")
