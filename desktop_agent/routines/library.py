"""The routines on disk: a folder each, with routine.yaml and its pictures."""

import re
import shutil
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from filelock import FileLock
from rapidfuzz import process

from desktop_agent.domain.errors import BadInput, Unavailable
from desktop_agent.domain.files import make_private_folder, write_atomically
from desktop_agent.domain.plan import Plan
from desktop_agent.domain.wording import quoted
from desktop_agent.domain.yaml_lines import decoded
from desktop_agent.plans.files import LARGEST_PLAN_BYTES, plan_to_yaml
from desktop_agent.routines.contents import pictures_of
from desktop_agent.routines.files import MoreSkills, routine_from_yaml
from desktop_agent.skills.recorded.repairs import ROUTINE_FILE as ROUTINE_FILE

_REPLACED = ".replaced-"
_NAME = re.compile(r"\w(?:[\w .,+()'-]{0,58}[\w)])?")


class Library:
    def __init__(self, root: Path, more_skills: MoreSkills = dict) -> None:
        self._root, self.more_skills = root, more_skills

    def names(self) -> list[str]:
        self._restore_replaced()
        found = (path.parent.name for path in self._root.glob(f"*/{ROUTINE_FILE}"))
        return sorted(filter(_NAME.fullmatch, found))

    def folder(self, name: str) -> Path:
        if name not in (names := self.names()):
            near = process.extractOne(name, names, processor=str.lower, score_cutoff=75)
            hint = f"did you mean {quoted(near[0])}?" if near else "`desktop-agent routines list` shows the names."
            raise BadInput(f"There is no routine called {quoted(name)}; {hint}")
        return self._root / name

    def load(self, name: str) -> Plan:
        path = self.folder(name) / ROUTINE_FILE
        try:
            if path.stat().st_size > LARGEST_PLAN_BYTES:
                raise BadInput(f"{path} is over the limit of {LARGEST_PLAN_BYTES:,} bytes; split the routine up.")
            beside = {one.name for one in path.parent.iterdir()}
            routine = routine_from_yaml(decoded(path.read_bytes(), str(path)), str(path), beside, self.more_skills)
            return routine.model_copy(update={"folder_": path.parent})
        except OSError as error:
            raise BadInput(f"{path} cannot be read ({error.strerror}); fix its rights.") from error

    def check_new_name(self, name: str, overwrite: bool) -> None:
        if not _NAME.fullmatch(name):
            raise BadInput(f"{quoted(name)} cannot name a routine; use up to 60 letters, digits, spaces and hyphens.")
        self._restore_replaced()
        if not overwrite and (self._root / name).exists():
            raise BadInput(f"There is a routine called {quoted(name)} already; choose another name or add --overwrite.")

    def save(self, name: str, routine: Plan, pictures: Mapping[str, bytes], overwrite: bool = False) -> Path:
        used = {picture: pictures[picture] for picture in pictures_of(routine)}
        return self.install(name, {**used, ROUTINE_FILE: plan_to_yaml(routine).encode()}, overwrite)

    def install(self, name: str, files: Mapping[str, bytes], overwrite: bool) -> Path:
        """Gives the routine's file. The folder appears whole or not at all."""
        self.check_new_name(name, overwrite)
        folder = self._root / name
        try:
            make_private_folder(self._root)
            with tempfile.TemporaryDirectory(dir=self._root, prefix=".") as staging:
                for file_name, content in files.items():
                    write_atomically(Path(staging, "new", Path(file_name).name), content)
                with self._lock():
                    if folder.exists():
                        shutil.rmtree(aside := self._root / f"{_REPLACED}{name}", ignore_errors=True)
                        folder.rename(aside)
                        Path(staging, "new").rename(folder)
                        aside.rename(Path(staging, "old"))
                    else:
                        Path(staging, "new").rename(folder)
        except OSError as error:
            raise Unavailable(
                f"{folder} cannot be written ({error.strerror}); free space or fix its rights."
            ) from error
        return folder / ROUTINE_FILE

    def delete(self, name: str) -> None:
        folder = self.folder(name)
        try:
            with tempfile.TemporaryDirectory(dir=self._root, prefix=".") as staging:
                folder.rename(Path(staging, "old"))  # So that a kill leaves no half of a routine.
        except OSError as error:
            raise Unavailable(f"{folder} cannot be deleted ({error.strerror}); fix its rights.") from error

    def _restore_replaced(self) -> None:
        """A kill between the two renames of `install` leaves only the old routine, set aside."""
        for aside in self._root.glob(f"{_REPLACED}*"):
            with suppress(OSError), self._lock():
                if (folder := self._root / aside.name.removeprefix(_REPLACED)).exists():
                    shutil.rmtree(aside)
                else:
                    aside.rename(folder)

    def _lock(self) -> FileLock:
        return FileLock(self._root / ".lock", mode=0o600)
