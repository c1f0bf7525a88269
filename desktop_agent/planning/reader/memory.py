"""The readings that were proven, so that a repeated task needs no model. Those that were chosen are examples too."""

import logging
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict

from desktop_agent.domain.files import write_atomically
from desktop_agent.domain.secrecy import secrecy, with_texts
from desktop_agent.domain.versioned import warn_if_newer
from desktop_agent.domain.wording import digest_of
from desktop_agent.planning.reader.facts import WindowFacts
from desktop_agent.planning.reader.question import Question

READING_VERSION = 1
_MOST_PROVEN = 2000
_log = logging.getLogger(__name__)

Source = Literal["proven", "approved", "corrected"]


class KeptReading(BaseModel):
    model_config = ConfigDict(frozen=True)

    version: Literal[1] = 1
    task: str
    window: WindowFacts
    """Only what the model was shown of it."""
    calls: str
    source: Source
    goal: str = ""
    """Of the run that it came from: the whole task, or the sentence that corrected it."""


class Memory:
    """One JSON file for each sentence and kind of window. A run never fails for the sake of these files."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def for_question(self, question: Question) -> KeptReading | None:
        kept = self._load(self._file(question.task, question.facts))
        return kept if kept and kept.task.split() == question.task.split() else None

    def of_task(self, task: str) -> list[KeptReading]:
        paths = sorted(self._folder.glob(f"{_key(task)}-*.json"), key=lambda one: -one.stat().st_mtime)
        return list(filter(None, map(self._load, paths)))

    def from_runs_of(self, goals: Collection[str]) -> list[KeptReading]:
        return [one for one in self.everything() if one.goal in goals or one.task in goals]

    def everything(self) -> Iterator[KeptReading]:
        return filter(None, map(self._load, sorted(self._folder.glob("*.json"))))

    def keep(self, reading: KeptReading) -> None:
        secrets, data = secrecy(), reading.model_dump(mode="json", exclude_defaults=True)
        if secrets.private_programs or secrets.told or with_texts(data, secrets.redact, frozenset()) != data:
            return
        path = self._file(reading.task, reading.window)
        try:
            if path.exists() and not self._load(path):  # What cannot be read is not written over.
                return
            write_atomically(path, reading.model_dump_json(indent=1).encode())
            for old in sorted(self._folder.glob("*.json"), key=lambda one: -one.stat().st_mtime)[_MOST_PROVEN:]:
                if (kept := self._load(old)) and kept.source == "proven":
                    old.unlink()
        except OSError as error:
            _log.warning("The reading was not stored: %s", error)

    def forget(self, reading: KeptReading) -> None:
        self._file(reading.task, reading.window).unlink(missing_ok=True)

    def _file(self, task: str, facts: WindowFacts) -> Path:
        names = [facts.kind, *facts.columns, *facts.fields, *facts.ticks, facts.can]
        return self._folder / f"{_key(task)}-{digest_of(repr(names))}.json"

    def _load(self, path: Path) -> KeptReading | None:
        with suppress(OSError, ValueError):
            return KeptReading.model_validate_json(path.read_bytes())
        warn_if_newer(path, READING_VERSION)
        return None


def shown_part(question: Question) -> WindowFacts:
    """It gives the same prompt, and holds no more of the person's data than that does."""
    facts, hinted = question.facts, {one.name for one in question.hints}

    def some(names: tuple[str, ...], shown: list[str]) -> tuple[str, ...]:
        return tuple(one for one in names if one in shown or one in hinted)

    columns = {head: some(values, [*values[:6]]) for head, values in facts.columns.items()}
    lines = some(facts.lines, []) + tuple(f"{key} = …" for key in facts.groups["keys"])
    files, sections = (some(getattr(facts, name), [*facts.groups[name]]) for name in ("files", "sections"))
    return facts.model_copy(update={"columns": columns, "lines": lines, "files": files, "sections": sections})


def _key(task: str) -> str:
    return digest_of(" ".join(task.split()))
