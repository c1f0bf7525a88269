"""A table file as a spreadsheet program would show it: every cell in its place, with no header looked for."""

from collections import Counter
from pathlib import Path

from desktop_agent.domain.errors import BadInput
from desktop_agent.routines.tables.reading import file_content
from desktop_agent.routines.tables.separated_text import readings_by_separator
from desktop_agent.routines.tables.sheets import Row
from desktop_agent.routines.tables.workbooks import is_a_workbook, sheet_named, sheets, whole


def read_grid(path: Path, sheet: str | None) -> tuple[list[list[str]], str]:
    """The rows, and the separator if it is a text file. Raises BadInput."""
    content, source = file_content(path), str(path)
    if is_a_workbook(content):
        found = sheets(content, source)
        rows = whole(sheet_named(sheet or next(iter(found), ""), found, source), source).rows
        filled = {line: cells for line, cells in rows if any(cells)}
        return [filled.get(line, []) for line in range(1, max(filled, default=0) + 1)], ""
    if sheet:
        raise BadInput(f"{source} is a text file, which has no sheets; leave the sheet out.")
    attempts = readings_by_separator(content, source, None)
    options = {separator: rows for separator, rows in attempts.items() if not isinstance(rows, BadInput)}
    usual = "\t" if path.suffix.lower() == ".tsv" else ","
    best = max(options, key=lambda separator: (_regularity(options[separator]), separator == usual), default="")
    fault = next((one for one in attempts.values() if isinstance(one, BadInput)), None)
    if fault and not (best and _regularity(options[best])[0]):
        raise fault
    is_declared = len(attempts) == 1  # By a first line such as sep=; which is no row.
    return [cells for _, cells in options[best][is_declared:]], best


def _regularity(rows: list[Row]) -> tuple[int, int]:
    """How many rows have the commonest width above one, and that width."""
    widths = Counter(len(cells) for _, cells in rows if len(cells) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))
