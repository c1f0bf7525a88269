"""Which rows have been entered. A row is written down as begun, and flushed to disk, before its first click."""

import hashlib
import io
import os
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from pydantic import ValidationError

from desktop_agent.domain.errors import BadInput, Unavailable
from desktop_agent.domain.files import make_private_folder, open_private
from desktop_agent.routines.tables.edited_rows import digests_of, edited_rows
from desktop_agent.routines.tables.entries import Entry
from desktop_agent.routines.tables.notes import RowNote


class Journal:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._notes = _read(path)

    def notes_for(self, entries: Sequence[Entry]) -> list[RowNote]:
        notes = [_brought_up_to_date(self._notes.get(entry.key), entry) for entry in entries]
        earlier = [note for note in self._notes.values() if not note.is_gone]
        edited = edited_rows(earlier, notes, [note for note in notes if note.key not in self._notes])
        return [_in_doubt(note, edited[note.key]) if note.key in edited else note for note in notes]

    def begin(self, entries: Sequence[Entry], afresh: bool) -> list[RowNote]:
        """Notes the table as it is now, which the next reading is compared with. Gives the open rows that it lost."""
        notes = [_brought_up_to_date(None, entry) for entry in entries] if afresh else self.notes_for(entries)
        keys, taken_over = {note.key for note in notes}, {note.line for note in notes if note.key not in self._notes}
        gone = [note for note in self._notes.values() if note.key not in keys and not note.is_gone]
        is_same_table = any(note.key in keys and not note.is_gone for note in self._notes.values())
        changed = [note for note in notes if note != self._notes.get(note.key)]
        self.note(*changed, *(note.model_copy(update={"is_gone": True}) for note in gone))
        return [note for note in gone if note.outcome != "verified" and not (is_same_table and note.line in taken_over)]

    def note(self, *notes: RowNote) -> None:
        try:
            with io.BufferedWriter(open_private(self._path, "ab")) as file:
                # The line break in front ends any half line that a crash left.
                file.writelines(b"\n" + note.model_dump_json().encode() for note in notes)
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            raise Unavailable(f"{self._path} cannot be written ({error.strerror}); free space and resume.") from error
        self._notes |= {note.key: note for note in notes}


def journal_path(folder: Path, table: Path, sheet: str | None, entries: Sequence[Entry]) -> Path:
    """A table that was moved, copied or cut down since is known by its rows."""
    name = os.fsencode(table.resolve()) + (b"\0" + os.fsencode(sheet) if sheet else b"")
    own = folder / f"{hashlib.sha256(name).hexdigest()[:16]}.jsonl"
    if own.exists():
        return own
    keys = {entry.key for entry in entries}
    others = (path for path in folder.glob("*.jsonl") if _is_about(keys, _read(path).values()))
    return max(others, key=lambda path: path.stat().st_mtime, default=own)


@contextmanager
def open_journal(path: Path) -> Iterator[Journal]:
    try:
        make_private_folder(path.parent)
        lock = FileLock(path.with_suffix(".lock"), blocking=False, mode=0o600)
        lock.acquire()
    except Timeout as error:
        raise BadInput("This table is being entered by another replay just now; wait for it, or stop it.") from error
    except OSError as error:
        raise Unavailable(f"{path.parent} cannot be written ({error.strerror}); fix its rights.") from error
    try:
        yield Journal(path)
    finally:
        lock.release()


def _is_about(keys: set[str], notes: Collection[RowNote]) -> bool:
    present = [note for note in notes if not note.is_gone]
    entered = {note.key for note in present if note.may_be_in}
    return (bool(entered) and entered <= keys) or keys <= {note.key for note in present}


def _brought_up_to_date(note: RowNote | None, entry: Entry) -> RowNote:
    facts = note.model_dump(include={"outcome", "reason", "run", "read"}) if note else {}
    return RowNote(key=entry.key, line=entry.line, digests=digests_of(entry), **facts)


def _in_doubt(note: RowNote, earlier: RowNote) -> RowNote:
    reason = f"It may be the row that was entered from line {earlier.line}, edited since; check whether it is new."
    return note.model_copy(update={"outcome": "check", "reason": reason, "run": earlier.run})


def _read(path: Path) -> dict[str, RowNote]:
    notes = {}
    for line in path.read_bytes().splitlines() if path.exists() else ():
        try:
            note = RowNote.model_validate_json(line)
        except ValidationError as error:
            if any(one["loc"] == ("version",) for one in error.errors()):  # Passing it over would enter its row again.
                raise BadInput(f"{path} was written by a newer Desktop Agent; upgrade to use it.") from error
        else:
            notes[note.key] = note
    return notes
