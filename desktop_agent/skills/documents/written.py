"""Waiting until a program has written a file, and saying what that leaves."""

import time
import zipfile
from contextlib import suppress
from pathlib import Path

from desktop_agent.domain.actions import WaitFor
from desktop_agent.domain.expectations import WindowCloses
from desktop_agent.domain.planners import GiveUp, Move
from desktop_agent.domain.windows import Window
from desktop_agent.skills.controls import dialogs
from desktop_agent.skills.work import Doing, Work

WRITING_S = 30.0
_PACKAGES = (".odt", ".ods", ".odp", ".odg", ".docx", ".xlsx", ".pptx", ".epub")

Stamp = tuple[int, int, int] | None


def stamp_of(path: Path) -> Stamp:
    """Changes whenever the file is written. None if it is not there."""
    with suppress(OSError):
        status = path.stat()
        return (status.st_mtime_ns, status.st_size, status.st_ino) if path.is_absolute() else None
    return None


def is_whole(path: Path) -> bool:
    """Whether it is of the kind that its name says, to its end."""
    try:
        if path.suffix.lower() != ".pdf":
            return path.suffix.lower() not in _PACKAGES or zipfile.is_zipfile(path) or _is_encrypted(path)
        with path.open("rb") as file:
            start = file.read(5)
            file.seek(max(path.stat().st_size - 1024, 0))
            return start == b"%PDF-" and b"%%EOF" in file.read()
    except OSError:
        return False


def _is_encrypted(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) == b"\xd0\xcf\x11\xe0"


def await_file(
    work: Work, window: Window | None, path: Path, earlier: Stamp, patience_s: float, is_in_place: bool = False
) -> Doing[bool]:
    """Whether it was written anew. The program's questions are answered meanwhile."""
    deadline, pause_s = time.monotonic() + patience_s, 0.1

    def is_written() -> bool:
        return stamp_of(path) not in (earlier, None) and is_whole(path)

    while True:
        if dialogs.dialog_over(work, window):
            try:
                yield from dialogs.answer_follow_ups(work, window, is_in_place)
            except GiveUp:
                if not (is_written() and dialogs.is_a_notice(work.scene)):
                    raise
                yield from dialogs.confirm(work, expect=WindowCloses())  # As that a CSV holds only one sheet.
            deadline = time.monotonic() + patience_s
        if is_written():
            return True
        if time.monotonic() > deadline:
            return False
        yield from work.attempt(Move(WaitFor(timeout_s=pause_s), is_probe=True))
        pause_s = min(2 * pause_s, 3)


def note_written(work: Work, path: Path, earlier: Stamp) -> None:
    work.saved_file = path
    left = f"{path} was overwritten, and what it held is not kept" if earlier else f"The new file {path} stays on disk"
    work.note_undo(why_final=left)
