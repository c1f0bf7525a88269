"""Descriptions that found a changed target and were confirmed. The person's own file is never rewritten."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from desktop_agent.domain.descriptions import Description
from desktop_agent.domain.files import write_atomically
from desktop_agent.domain.versioned import warn_if_newer
from desktop_agent.domain.wording import quoted

ROUTINE_FILE = "routine.yaml"
_FILE = "repairs.json"


class Repair(BaseModel):
    was: Description
    now: Description
    when: datetime

    def __str__(self) -> str:
        was, now = str(self.was.as_target()), str(self.now.as_target())
        return f"{quoted(was)} has a new look" if was == now else f"{quoted(was)} is now {quoted(now)}"


class _Stored(BaseModel):
    version: Literal[1] = 1
    repairs: list[Repair] = []


def load_repairs(folder: Path) -> list[Repair]:
    """A repair can be made again, so a file that cannot be read counts as none."""
    with suppress(OSError, ValidationError):
        return _read(folder).repairs
    warn_if_newer(folder / _FILE, _Stored().version)
    return []


def remember_repair(folder: Path, repair: Repair, pictures: dict[str, bytes]) -> None:
    if not (folder / ROUTINE_FILE).exists():  # The folder of a plain plan is the person's own.
        return
    with suppress(OSError, ValidationError):  # What cannot be read is not written over.
        stored = _read(folder) if (folder / _FILE).exists() else _Stored()
        stored.repairs.append(repair)
        for name, content in pictures.items():
            write_atomically(folder / name, content)
        write_atomically(folder / _FILE, stored.model_dump_json(indent=1, exclude_none=True).encode())


def forget_repairs(folder: Path) -> None:
    for path in [folder / _FILE, *folder.glob("repair-*.png")]:
        path.unlink(missing_ok=True)


def _read(folder: Path) -> _Stored:
    return _Stored.model_validate_json((folder / _FILE).read_bytes())
