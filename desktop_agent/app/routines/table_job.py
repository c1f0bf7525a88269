"""Enters a table through a routine, a run for each row."""

import hashlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from desktop_agent.app.routines.replaying import Replaying
from desktop_agent.app.routines.rows import enter_rows
from desktop_agent.app.routines.table_summary import lines_in_words, lost_in_words, rows_in_words
from desktop_agent.app.worker.requests import RunRequest
from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.events import Event
from desktop_agent.domain.files import write_atomically
from desktop_agent.domain.folders import Folders
from desktop_agent.domain.wording import quoted
from desktop_agent.routines.tables.entries import entries_of
from desktop_agent.routines.tables.journal import Journal, journal_path, open_journal
from desktop_agent.routines.tables.notes import RowNote
from desktop_agent.routines.tables.reading import Table, read_table
from desktop_agent.routines.tables.results import SUFFIXES, as_first_given, results_file, without_secrets

__all__ = ["RowNote", "TableJob", "TableOptions"]
_RETRIED: dict[str, object] = {"outcome": "not_started", "reason": "", "run": None, "read": {}}
_ARRIVED: dict[str, object] = {"outcome": "verified", "reason": "You checked that it arrived."}


@dataclass(frozen=True)
class TableOptions:
    path: Path
    resume: bool = False
    restart: bool = False
    sheet: str | None = None
    encoding: str | None = None
    results: Path | None = None
    overwrite: bool = False
    ignored: Sequence[str] = ()
    """The headings of columns that are not needed."""


class TableJob:
    def __init__(
        self, replaying: Replaying, options: TableOptions, matched: tuple[Table, Mapping[str, int]] | None = None
    ) -> None:
        """Checks the whole table. `matched` is the table with each parameter's column, if not by name."""
        routine, results = replaying.routine, options.results
        if not routine.parameters:
            raise BadInput(f"The routine {quoted(replaying.name)} has no parameters for a table to fill; add some.")
        if results and (results.suffix.lower() not in SUFFIXES or not results.parent.is_dir() or results.is_dir()):
            raise BadInput("--results needs a file that ends in .xlsx or .csv, in a folder that exists.")
        if results and results.resolve() == options.path.resolve():
            raise BadInput("--results would overwrite the table itself; choose another file.")
        if matched and not matched[1]:
            raise BadInput("No column is matched yet; choose one for at least one parameter.")
        self.replaying, self.options, self._lost = replaying, options, list[RowNote]()
        self.table, columns = matched or (_read(options, list(routine.parameters)), None)
        self.entries = entries_of(self.table, routine, replaying.values, options.ignored, columns)
        folder = Folders.default().data / "tables" / replaying.name
        self._journal_path = journal_path(folder, options.path, options.sheet, self.entries)
        self._usual_results = folder / f"{options.path.stem}-results-{self._journal_path.stem[:6]}.xlsx"
        if results and not self._may_write(results):
            raise BadInput(f"{results} is there already; choose another name or add --overwrite.")

    def notes(self) -> list[RowNote]:
        """How each row stands."""
        return Journal(self._journal_path).notes_for(self.entries)

    def first_row(self) -> Replaying:
        return replace(self.replaying, values={**self.replaying.values, **self.entries[0].values})

    def in_words(self, notes: Sequence[RowNote]) -> str:
        return " ".join(filter(None, [rows_in_words(notes), self.left_out(), lost_in_words(self._lost)]))

    def left_out(self) -> str:
        parts = (("Hidden in the sheet", self.table.hidden), ("Taken for a sum", self.table.sums))
        return " ".join(f"{why}, and left out: {lines_in_words(lines)}." for why, lines in parts if lines)

    def settle(self, retried: Sequence[int] = (), arrived: Sequence[int] = ()) -> None:
        """Takes the person's word on rows that were begun. Raises BadInput, and then changes none."""
        with open_journal(self._journal_path) as journal:
            notes = {note.line: note for note in journal.notes_for(self.entries) if note.outcome != "not_started"}
            changes = dict.fromkeys(retried, _RETRIED) | dict.fromkeys(arrived, _ARRIVED)
            if wrong := (changes.keys() - notes.keys()) | (set(retried) & set(arrived)):
                raise BadInput(f"Line {min(wrong)} is no row that was begun, or is named twice; check the number.")
            journal.note(*(notes[line].model_copy(update=change) for line, change in changes.items()))

    def enter(
        self,
        carry_out: Callable[[RunRequest], Sequence[Event]],
        may_go_on: Callable[[], bool],
        on_begin: Callable[[list[RowNote]], object],
    ) -> Iterator[tuple[RowNote, Sequence[Event]]]:
        """Each row as it ends. `on_begin` hears how the rows stand before the first."""
        with open_journal(self._journal_path) as journal:
            begun = sum(note.outcome != "not_started" for note in journal.notes_for(self.entries))
            if begun and not (self.options.resume or self.options.restart):
                raise BadInput(
                    f"{begun} of the {len(self.entries)} rows of {self.table.source} were begun before; "
                    "add --resume to pass over them, or --restart to enter them again."
                )
            self._lost = journal.begin(self.entries, afresh=self.options.restart)
            on_begin(journal.notes_for(self.entries))
            yield from enter_rows(self.replaying, self.entries, journal, carry_out, may_go_on)

    def write_results(self, chosen: Path | None = None) -> Path:
        """A `chosen` file is replaced. One that was asked for and has appeared or changed since is not."""
        asked = self.options.results
        path, entries = chosen or (asked if asked and self._may_write(asked) else self._usual_results), self.entries
        if path.resolve() == self.options.path.resolve():
            raise BadInput("The results would overwrite the table itself; choose another file.")
        if path == self._usual_results:
            entries = [replace(one, cells=tuple(without_secrets(cell, one) for cell in one.cells)) for one in entries]
        try:
            write_atomically(path, content := results_file(path.suffix, self.table.header, entries, self.notes()))
            if path == asked:
                write_atomically(self._journal_path.with_suffix(".results"), hashlib.sha256(content).digest())
        except OSError as error:
            raise BadInput(
                f"{path} cannot be written ({error.strerror}); --resume with --results writes it."
            ) from error
        return path

    def _may_write(self, path: Path) -> bool:
        """A resumed job brings its own results up to date, unless somebody has edited them."""
        if self.options.overwrite or not path.exists():
            return True
        try:
            written = self._journal_path.with_suffix(".results").read_bytes()
            return self.options.resume and hashlib.sha256(path.read_bytes()).digest() == written
        except OSError:
            return False


def _read(options: TableOptions, parameters: list[str]) -> Table:
    return as_first_given(read_table(options.path, parameters, options.sheet, options.encoding))
