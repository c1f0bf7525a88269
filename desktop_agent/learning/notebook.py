"""The little that learning must remember beside its examples and models."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from filelock import FileLock
from pydantic import BaseModel

from desktop_agent.domain.examples import Example
from desktop_agent.domain.files import make_private_folder, write_atomically
from desktop_agent.domain.folders import Folders
from desktop_agent.domain.versioned import refuse_newer
from desktop_agent.skills.experience import Route

NOTES_VERSION = 1
Period = tuple[float, float]


class Notes(BaseModel):
    version: int = NOTES_VERSION
    set_aside: list[Period] = []
    """What was learned in these periods has been rolled back out of instant memory."""
    tried: dict[str, list[str]] = {}
    """For each untuned model, the keys of the examples that its last training had."""
    explored: dict[str, list[Route]] = {}
    """For each program, the menus and dialogs that were looked into."""


class Notebook:
    def __init__(self, folders: Folders) -> None:
        self._path = folders.learning / "notes.json"
        self._task_mark = folders.learning / "task-started"

    def read(self) -> Notes:
        """A damaged file counts as empty: all that is lost is which work was done already."""
        refuse_newer(self._path, NOTES_VERSION)
        try:
            return Notes.model_validate_json(self._path.read_bytes())
        except (OSError, ValueError):
            return Notes()

    @contextmanager
    def changing(self) -> Iterator[Notes]:
        make_private_folder(self._path.parent)
        with FileLock(self._path.with_suffix(".lock")):
            notes = self.read()
            yield notes
            write_atomically(self._path, notes.model_dump_json().encode())

    def remembered(self, examples: Iterable[Example]) -> list[Example]:
        periods = self.read().set_aside
        return [one for one in examples if not any(start <= one.learned_at <= end for start, end in periods)]

    def explored(self, program: str) -> set[Route]:
        return set(self.read().explored.get(program, ()))

    def note_explored(self, program: str, route: Route) -> None:
        with self.changing() as notes:
            notes.explored[program] = list(dict.fromkeys([*notes.explored.get(program, ()), route]))

    def note_task_started(self) -> None:
        """A scheduled training, in whatever process, watches this and gives way."""
        make_private_folder(self._task_mark.parent)
        self._task_mark.write_text(repr(time.time()))

    def last_task_at(self) -> float:
        try:
            return self._task_mark.stat().st_mtime
        except OSError:
            return 0.0
