"""What worked and what failed in each program, and the commands that its menus are known to hold."""

import logging
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, ConfigDict

from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.files import write_atomically
from desktop_agent.domain.secrecy import secrecy
from desktop_agent.domain.wording import folded

EXPERIENCE_VERSION = 1
_MOST_LESSONS = 500
_log = logging.getLogger(__name__)

Route = tuple[str, ...]
"""The names to click, in order: ("File", "Save As…")."""


class Lesson(BaseModel):
    model_config = ConfigDict(frozen=True)

    request: str
    """Without the task's values."""
    route: Route
    worked: bool


class Knowledge(BaseModel):
    version: int = EXPERIENCE_VERSION
    program: str
    menu_paths: list[Route] = []
    lessons: list[Lesson] = []


class Experience:
    """One JSON file for each program. A run never fails for the sake of these files."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def of(self, program: str) -> Knowledge:
        with suppress(BadInput):
            return self._load(self._file(program))
        return Knowledge(program=program)

    def everything(self) -> tuple[list[Knowledge], list[str]]:
        """What is known, and a sentence about each file that cannot be read."""
        known, problems = [], []
        for path in sorted(self._folder.glob("*.json")):
            try:
                known.append(self._load(path))
            except BadInput as problem:
                problems.append(str(problem))
        return known, problems

    def learn(self, program: str, lesson: Lesson) -> None:
        knowledge = self.of(program)
        others = [old for old in knowledge.lessons if (old.request, old.route) != (lesson.request, lesson.route)]
        knowledge.lessons = [*others, lesson][-_MOST_LESSONS:]
        self._store(knowledge)

    def map_menus(self, program: str, paths: list[Route]) -> None:
        knowledge = self.of(program)
        knowledge.menu_paths = list(dict.fromkeys([*knowledge.menu_paths, *paths]))
        self._store(knowledge)

    def forget(self, program: str, number: int | None = None) -> None:
        """One lesson, counted from 1, or all that is known of the program."""
        if not self._file(program).exists():
            raise BadInput(f'Nothing is remembered about "{program}"; `desktop-agent experience list` shows what is.')
        if number is None:
            self._file(program).unlink()
            return
        knowledge = self._load(self._file(program))
        if not 1 <= number <= len(knowledge.lessons):
            raise BadInput(f'"{program}" has no lesson {number}; `desktop-agent experience list` shows the numbers.')
        del knowledge.lessons[number - 1]
        self._store(knowledge)

    def _file(self, program: str) -> Path:
        return self._folder / f"{folded(program).replace(' ', '-')[:60] or 'unnamed'}.json"

    def _load(self, path: Path) -> Knowledge:
        try:
            knowledge = Knowledge.model_validate_json(path.read_bytes())
        except (OSError, ValueError) as error:
            raise BadInput(f"{path} is damaged or from a newer Desktop Agent, and is not used.") from error
        if knowledge.version > EXPERIENCE_VERSION:
            raise BadInput(f"{path} is from a newer Desktop Agent, and is not used.")
        return knowledge

    def _store(self, knowledge: Knowledge) -> None:
        secrets, path = secrecy(), self._file(knowledge.program)
        if knowledge.program in secrets.private_programs:  # Its menus name its files and its entries.
            return
        secrets.when_more_is_hidden(path, lambda: self._store(self.of(knowledge.program)))
        try:
            if path.exists():
                self._load(path)  # What cannot be read is not written over.
            write_atomically(path, secrets.redacted(knowledge).model_dump_json(indent=1).encode())
        except (OSError, BadInput) as error:
            _log.warning("Experience was not stored: %s", error)
