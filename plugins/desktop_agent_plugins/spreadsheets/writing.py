"""Changes some cells of one row, and leaves the rest of the file as it was."""

import csv
import io
import re
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

from desktop_agent.plugin import ActionError, read_sheet

_STARTS_A_FORMULA = re.compile(r"\s*[=+\-@]")
_NUMBER = re.compile(r"[+-]?[0-9]+([.,][0-9]+)?")
_NOT_IN_A_CELL = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_LONGEST_VALUE = 32_767


def as_stored(value: str, file: Path) -> str:
    """A text file has no types, so an apostrophe goes before what a spreadsheet program would work out."""
    would_run = _STARTS_A_FORMULA.match(value) and not _NUMBER.fullmatch(value)
    return f"'{value}" if would_run and file.suffix.lower() != ".xlsx" else value


def require_writable(file: Path) -> None:
    if file.suffix.lower() not in (".csv", ".tsv", ".xlsx"):
        raise ActionError(f"{file} cannot be written; name a CSV, TSV or xlsx file, or change it in its program.")
    if not file.parent.is_dir():
        raise ActionError(f"There is no folder {file.parent}; check the path, or make the folder first.")
    if any(file.with_name(lock).exists() for lock in (f".~lock.{file.name}#", f"~${file.name}")):
        raise ActionError(f"{file} is open in a program, which would undo the change; close it first.")


def write_cells(file: Path, sheet: str, row: int, column: int, values: Sequence[str]) -> None:
    """From this row and column, counted from 0, to the right."""
    require_writable(file)
    if any(_NOT_IN_A_CELL.search(value) or len(value) > _LONGEST_VALUE for value in values):
        raise ActionError(
            f"A cell holds no control characters and at most {_LONGEST_VALUE:,} others; change the value."
        )
    stored = [as_stored(value, file) for value in values]
    separator = read_sheet(file, sheet or None).separator if file.exists() else None
    try:
        if file.suffix.lower() == ".xlsx" and not separator:
            content = _changed_workbook(file, sheet, row, column, stored)
        else:
            content = _changed_text(
                file, separator or ("\t" if file.suffix.lower() == ".tsv" else ","), row, column, stored
            )
        _replace(file.resolve(), content)
    except OSError as error:
        raise ActionError(f"{file} cannot be written ({error.strerror}); check its rights.") from error


def _changed_workbook(file: Path, sheet: str, row: int, column: int, values: Sequence[str]) -> bytes:
    from desktop_agent_plugins.spreadsheets.workbook import changed_workbook, new_workbook

    content = file.read_bytes() if file.exists() else new_workbook(sheet)
    return changed_workbook(content, str(file), sheet, row, column, values)


def _changed_text(file: Path, separator: str, row: int, column: int, values: Sequence[str]) -> bytes:
    """Only that row is written anew. Bytes that are not UTF-8 pass through untouched."""
    text = file.read_bytes().decode(errors="surrogateescape") if file.exists() else ""
    if "\0" in text or (re.search(r"[\udc80-\udcff]", text) and not "".join(values).isascii()):
        raise ActionError(f"{file} is not in UTF-8, so this would garble it; save it as CSV UTF-8.")
    head = re.match(r'\ufeff?(?:"?sep=."?(?:\r\n|[\r\n]))?', text)
    start = head[0] if head else ""
    ending = found[0] if (found := re.search(r"\r\n|[\r\n]", text)) else "\n"
    records = _records(text[len(start) :].rstrip("\x1a"), separator)
    if records and not records[-1][0].endswith(("\r", "\n")):
        records[-1] = (records[-1][0] + ending, records[-1][1])
    records += [(ending, [])] * (row + 1 - len(records))
    try:
        list(
            csv.reader(
                io.StringIO(records[row][0], newline=""), delimiter=separator, skipinitialspace=True, strict=True
            )
        )
    except csv.Error as error:
        raise ActionError(
            f"Row {row + 1} of {file} has loose quotes, which would be lost; change it in its program."
        ) from error
    cells = [*records[row][1], *[""] * (column - len(records[row][1]))]
    cells[column : column + len(values)] = values
    # A reader drops the spaces that an unquoted cell starts with.
    needs_quotes, line = any(re.search(r"^ |[,;|\t\n]", cell) for cell in values), io.StringIO()
    csv.writer(
        line, delimiter=separator, lineterminator=ending, quoting=csv.QUOTE_ALL if needs_quotes else csv.QUOTE_MINIMAL
    ).writerow(cells)
    records[row] = (line.getvalue(), cells)
    # Without the mark, Excel takes UTF-8 for the system's old encoding.
    start = "\ufeff" if not text and not "".join(values).isascii() else start
    return (start + "".join(written for written, _ in records)).encode(errors="surrogateescape")


def _records(text: str, separator: str) -> list[tuple[str, list[str]]]:
    """Each as it is written, with its cells."""
    lines = io.StringIO(text, newline="").readlines()
    reader, records, done = csv.reader(lines, delimiter=separator, skipinitialspace=True), [], 0
    for cells in reader:
        records.append(("".join(lines[done : reader.line_num]), cells))
        done = reader.line_num
    return records


def _replace(file: Path, content: bytes) -> None:
    """A stop or a crash leaves the old content or the new."""
    with tempfile.TemporaryDirectory(dir=file.parent, prefix=".") as staging:
        (new := Path(staging, "new")).write_bytes(content)
        if file.exists():
            file.open("ab").close()  # Renaming over a read-only file would succeed.
            shutil.copymode(file, new)
        new.replace(file)
