"""Finds the header and the rows in a table file."""

import re
from bisect import bisect
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.wording import listed
from desktop_agent.routines.names import name_key
from desktop_agent.routines.tables.remarks import refuse_other_matter, sums_among
from desktop_agent.routines.tables.separated_text import readings_by_separator
from desktop_agent.routines.tables.sheets import Row, Sheet
from desktop_agent.routines.tables.workbooks import is_a_workbook, sheet_named, sheets, whole

MOST_ROWS = 10_000
_LARGEST_FILE_BYTES = 20_000_000
_MOST_TITLE_ROWS = 30


@dataclass(frozen=True)
class Table:
    source: str
    header: tuple[str, ...]
    rows: tuple[Row, ...]
    """Each as wide as the header."""
    hidden: tuple[int, ...] = ()
    """The lines that the sheet hides, which are left out."""
    sums: tuple[int, ...] = ()
    """Left out too."""


def read_table(
    path: Path, names: Collection[str], sheet: str | None = None, encoding: str | None = None, any_header: bool = False
) -> Table:
    """The header is the row that has most of the names; with `any_header` it need have none. Raises BadInput."""
    content, source, keys = file_content(path), str(path), {name_key(name) for name in names}
    is_workbook = is_a_workbook(content)
    attempts = _sheets_to_try(content, source, sheet, keys) if is_workbook else _readings(content, source, encoding)
    options = [one for one in attempts if not isinstance(one, BadInput)]
    chosen = whole(max(options, key=lambda one: _header_merit(one.rows, keys)[:2], default=Sheet()), source)
    best = _merged_down(chosen)
    count, width, position = _header_merit(best, keys)
    if not count and (fault := next((one for one in attempts if isinstance(one, BadInput)), None)):
        raise fault
    if not (count or (any_header and width)):
        first = next((cells for _, cells in best if any(map(str.strip, cells))), None)
        seen = f"its first row has {listed(list(filter(None, first))[:6])}" if first else "it is empty"
        raise BadInput(f"{source} has no header that names {listed(names, 'or')}; {seen}.")
    if not count:  # A title has far fewer cells than the rows, and a header may lack one or two.
        position = next(n for n, (_, cells) in enumerate(best) if 2 * sum(map(bool, map(str.strip, cells))) > width)
    return _table(source, best[position][1], replace(chosen, rows=best[position + 1 :]), is_workbook)


def sheet_names(path: Path) -> list[str]:
    """Empty for a text file. Raises BadInput."""
    content = file_content(path)
    return list(sheets(content, str(path))) if is_a_workbook(content) else []


def file_content(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(_LARGEST_FILE_BYTES + 1)
    except OSError as error:
        raise BadInput(f"{path} cannot be read ({error.strerror}); check the path.") from error
    if len(content) > _LARGEST_FILE_BYTES:
        raise BadInput(f"{path} is over the limit of 20 MB; split it up.")
    return content


def _readings(content: bytes, source: str, encoding: str | None) -> list[Sheet | BadInput]:
    readings = readings_by_separator(content, source, encoding).values()
    return [rows if isinstance(rows, BadInput) else Sheet(rows) for rows in readings]


def _sheets_to_try(content: bytes, source: str, wanted: str | None, keys: set[str]) -> list[Sheet | BadInput]:
    found = sheets(content, source)
    if wanted is not None:
        return [sheet_named(wanted, found, source)]
    counts = {name: _header_merit(sheet.rows, keys)[0] for name, sheet in found.items()}
    fitting = [name for name, count in counts.items() if count and count == max(counts.values())]
    if len(fitting) > 1:
        raise BadInput(f"The sheets {listed(fitting)} of {source} fit equally well; choose one with --sheet.")
    return [found[name] for name in fitting or found]


def _header_merit(rows: Sequence[Row], keys: set[str]) -> tuple[int, int, int]:
    """Of the likeliest header: how many names it has, how many cells, and where it is."""
    filled = [(position, cells) for position, (_, cells) in enumerate(rows) if any(map(str.strip, cells))]
    merits = [
        (len(keys & set(map(name_key, cells))), sum(bool(cell.strip()) for cell in cells), position)
        for position, cells in filled[:_MOST_TITLE_ROWS]
    ]
    return max(merits, key=lambda merit: merit[:2], default=(0, 0, 0))


def _merged_down(sheet: Sheet) -> list[Row]:
    """A cell that is merged over several rows holds for each that has anything else."""
    rows = dict(sheet.rows)
    filled = [line for line, cells in sheet.rows if any(cells)]
    for lines, columns in sheet.merges:
        column = columns.start
        value = "".join(rows.get(lines.start, [])[column : column + 1])
        for line in filled[bisect(filled, lines.start) : bisect(filled, lines.stop - 1)] if value else ():
            cells = rows[line] + [""] * (column + 1 - len(rows[line]))
            rows[line] = [*cells[:column], value, *cells[column + 1 :]]
    return list(rows.items())


def _table(source: str, heading: list[str], below: Sheet, is_workbook: bool) -> Table:
    header, gap, gaps = [cell.strip() for cell in heading], 0, {}
    if is_workbook:  # A column that touches the table is part of it; what lies further right is a note.
        width = max(column for column, cell in enumerate(header, 1) if cell)
        while any(any(cells[width : width + 1]) for _, cells in below.rows):
            width += 1
        header = (header + [""] * width)[:width]
    rows: list[Row] = []
    for line, raw in below.rows:
        cells = [_unwrapped(cell.strip().replace("\xa0", " ")) for cell in raw]
        under_header = (cells + [""] * len(header))[: len(header)]
        if not is_workbook and any(cells[len(header) :]):
            raise BadInput(f"{source}, line {line}: it has more cells than the header; quote values that hold a comma.")
        if under_header == header or all(re.fullmatch(r":?-{3,}:?|", cell) for cell in under_header):
            gap = 0 if any(under_header) else gap + 1
            continue
        if not is_workbook and len(header) > 1 and len(cells) == 1:
            raise BadInput(
                f"{source}, line {line}: it has one cell and the header has {len(header)}; fix or delete it."
            )
        rows.append((line, under_header))
        gaps[line], gap = gap, 0
    if not rows:
        raise BadInput(f"{source} has a header and no rows; add some.")
    if len(rows) > MOST_ROWS:
        raise BadInput(f"{source} has more than {MOST_ROWS:,} rows; split it up.")
    return _records(Table(source, tuple(header), tuple(rows)), below, gaps)


def _records(table: Table, sheet: Sheet, gaps: Mapping[int, int]) -> Table:
    sums = sums_among(table.rows, sheet.formulas, table.source)
    hidden = [line for line, _ in table.rows if line in sheet.hidden]
    left_out = {*sums, *hidden}
    if not (rows := [row for row in table.rows if row[0] not in left_out]):
        raise BadInput(f"Every row of {table.source} is hidden or a sum; show the rows to enter, and save it again.")
    refuse_other_matter(table.header, rows, gaps, table.source)
    by_line = dict(rows)
    for lines, columns in sheet.merges:
        cells, headings = by_line.get(lines.start, []), table.header[columns.start : columns.stop]
        if sum(map(bool, headings)) > 1 and any(cells[columns.start : columns.start + 1]):
            raise BadInput(
                f"{table.source}, line {lines.start}: one cell spans {listed(filter(None, headings))}; "
                "split the cell, or delete the row if it is a caption."
            )
    return replace(table, rows=tuple(rows), hidden=tuple(hidden), sums=tuple(sums))


def _unwrapped(cell: str) -> str:
    """Exports write ="007" to keep the zeros."""
    return found[1] if (found := re.fullmatch(r'="([^"]*)"', cell)) else cell
