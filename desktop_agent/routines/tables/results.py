"""The table again, with each row's outcome. Every cell is text, so 007 stays 007 and =1+1 is no formula."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import replace

from desktop_agent.domain.sensitive import sensitive_in
from desktop_agent.routines.tables.entries import WITHHELD, Entry
from desktop_agent.routines.tables.notes import RowNote
from desktop_agent.routines.tables.reading import Table

SUFFIXES = (".xlsx", ".csv")
_BEFORE, _AFTER = ("line",), ("outcome", "reason", "run")
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")
_WOULD_RUN = r"'*[=+\-@\t\r]"


def results_file(suffix: str, header: Sequence[str], entries: Sequence[Entry], notes: Sequence[RowNote]) -> bytes:
    names = list(dict.fromkeys(name for note in notes for name in note.read))
    rows = [[*_BEFORE, *header, *names, *_AFTER]]
    for entry, note in zip(entries, notes, strict=True):
        read = [note.read.get(name, "") for name in names]
        rows.append([str(entry.line), *entry.cells, *read, note.outcome, note.reason, note.run or ""])
    return _csv(rows) if suffix.lower() == ".csv" else _xlsx(rows)


def without_secrets(text: str, entry: Entry) -> str:
    for secret in (*sensitive_in(text), *entry.secrets):
        text = text.replace(secret, WITHHELD)
    return text


def as_first_given(table: Table) -> Table:
    """A results file without what was added to it. Any other table is as it was."""
    own = slice(len(_BEFORE), -len(_AFTER))
    if (table.header[: own.start], table.header[own.stop :]) != (_BEFORE, _AFTER):
        return table
    guard = re.compile(f"^'(?={_WOULD_RUN})" if table.source.lower().endswith(".csv") else "^")
    rows = tuple((line, [guard.sub("", cell) for cell in cells[own]]) for line, cells in table.rows)
    return replace(table, header=table.header[own], rows=rows)


def _xlsx(rows: list[list[str]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    book, buffer = Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet("Results")
    for row in rows:
        cells = [WriteOnlyCell(sheet, _CONTROL_CHARACTERS.sub("\ufffd", text)) for text in row]
        for cell in cells:
            cell.data_type, cell.number_format = "s", "@"
        sheet.append(cells)
    book.save(buffer)
    return buffer.getvalue()


def _csv(rows: list[list[str]]) -> bytes:
    """CSV has no types, so an apostrophe goes before what a spreadsheet would run."""
    buffer = io.StringIO()
    guarded = ([f"'{text}" if re.match(_WOULD_RUN, text) else text for text in row] for row in rows)
    csv.writer(buffer, quoting=csv.QUOTE_ALL).writerows(guarded)
    return buffer.getvalue().encode("utf-8-sig")
