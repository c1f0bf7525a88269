"""The rows and cells that a plan names."""

import re
from collections.abc import Iterable, Mapping
from datetime import date
from decimal import Decimal

from desktop_agent.domain.planners import GiveUp
from desktop_agent.domain.wording import folded, quoted
from desktop_agent.expressions.expression import Expression
from desktop_agent.expressions.operators import equal
from desktop_agent.expressions.values import Row, Table, as_text
from desktop_agent.skills.tables.model.addresses import Area, Place, area_of, column_number
from desktop_agent.skills.tables.model.layout import Layout, table_on
from desktop_agent.skills.tables.model.sheet import MOST_CELLS, Sheet

RowName = Mapping[str, object] | str | Decimal | date
_MOST_NAMED = 6


def table_for(sheet: Sheet, where: Expression | None, *columns: str) -> Layout:
    return table_on(sheet, [*(where.names if where else ()), *columns])


def rows_where(layout: Layout, where: Expression | None, table: Table | None = None) -> list[int]:
    """Gives up if there is none."""
    table = layout.table if table is None else table
    if not (rows := [row.number or 0 for row in (where.select(table) if where else table)]):
        cause = f"No row fits: {where.in_words}; check the condition" if where else "The table has no rows"
        raise GiveUp(f"{cause}.")
    return rows


def rows_meant(layout: Layout, where: Expression | None, row: RowName, table: Table | None = None) -> list[int]:
    """One row by its name, or all that fit."""
    if where and row != "":
        raise GiveUp("Name the rows in one way: by a condition, or by what one of them holds.")
    return [row_named(layout, row)] if row != "" else rows_where(layout, where, table)


def row_named(layout: Layout, name: RowName) -> int:
    """By a row that was read, by values under heads, or by what it holds, in the leftmost column that has that."""
    rows = [*layout.table, *map(layout.row, layout.totals)]
    if isinstance(name, Row) and name.number and name.heads.names == layout.heads.names:
        return _row_again(rows, name)
    if isinstance(name, Mapping):
        return _only([row for row in rows if all(equal(row[key], one) for key, one in name.items())], name)
    if as_text(name).strip():
        for at in range(len(layout.columns)):
            if fitting := [row for row in rows if equal(row.cells[at], name)]:
                return _only(fitting, name)
    if number := re.fullmatch(r"(?i)row (\d{1,7})", as_text(name)):
        return int(number[1])
    if name in ("first", "last") and layout.rows:
        return layout.rows[0 if name == "first" else -1]
    words = sorted(folded(as_text(name)).split())  # A first and a last name may have a column each.
    parts = ((row, (folded(cell).split() for cell in row.cells)) for row in rows if words)
    whole = [row for row, cells in parts if sorted(w for c in cells if set(c) <= set(words) for w in c) == words]
    return _only(whole, name)


def row_numbers(written: str) -> list[int]:
    """Of "3", "2:4" or "2-4, 7"."""
    numbers: set[int] = set()
    for part in written.split(","):
        if not (found := re.fullmatch(r"\s*([1-9]\d{0,6})(?:\s*(?:[-:]|to)\s*([1-9]\d{0,6}))?\s*", part)):
            raise GiveUp(f'{quoted(written)} are no row numbers; write them as in "2:4, 7", or use a condition.')
        first, last = sorted((int(found[1]), int(found[2] or found[1])))
        numbers.update(range(first, last + 1))
    return sorted(numbers)


def area_named(sheet: Sheet, cells: str) -> Area:
    """Whole rows and columns reach as far as the cells in use."""
    text, used = cells.strip().upper().replace("$", ""), sheet.extent
    area = used if text == "ALL" else area_of(text)
    if found := re.fullmatch(r"([1-9]\d{0,5}):([1-9]\d{0,5})", text):
        area = Area.around([(int(found[1]), 1), (int(found[2]), used.right)])
    elif found := re.fullmatch(r"([A-Z]{1,2}):([A-Z]{1,2})", text):
        area = Area.around([(1, column_number(found[1])), (used.bottom, column_number(found[2]))])
    elif text in ("HEADS", "HEADER", "HEADERS"):
        layout = table_on(sheet)
        area = layout.across(layout.area.top)
    if not area:
        raise GiveUp(f"{quoted(cells)} is no cell or range; write it as in B2 or A1:C9, or name a row and a column.")
    if area.bottom * area.right > MOST_CELLS:
        raise GiveUp(f"{area} reaches past {MOST_CELLS:,} cells; name a smaller range, or a column by its head.")
    return area


def places_named(
    sheet: Sheet, cells: str, column: str, row: RowName = "", where: Expression | None = None
) -> tuple[list[Place], str]:
    """With words for them. A column alone means its data, and rows alone mean all their cells."""
    if bool(cells) == bool(column or row != "" or where):
        raise GiveUp("Name the cells in one way: by their address, or by their row and column.")
    if cells:
        return list((area := area_named(sheet, cells)).places()), str(area)
    layout = table_for(sheet, where, column)
    columns = [layout.column(column)] if column else layout.columns
    rows = [row_named(layout, row)] if row != "" else rows_where(layout, where)
    which = f"row {rows[0]}" if row != "" else rows_in_words(rows, where)
    return [(one, other) for one in rows for other in columns], f"{column} in " * bool(column) + which


def rows_in_words(rows: Iterable[int], where: Expression | None, row: RowName = "") -> str:
    if row != "":
        return f"row {next(iter(rows))}, {quoted(as_text(row))}"
    count = len(list(rows))
    return ("the row" if count == 1 else f"the {count:,} rows") + (f" where {where.in_words}" if where else "")


def _row_again(rows: list[Row], read: Row) -> int:
    """Earlier steps may have moved it, or changed it."""
    there = next((row for row in rows if row.number == read.number), None)
    unlike = [one != other for one, other in zip(there.cells, read.cells, strict=False)] if there else [True, True]
    if any(unlike) and (same := [row for row in rows if list(row.cells) == list(read.cells)]):
        return _only(same, read)
    if there and (not unlike[0] or (sum(unlike) == 1 and len(unlike) > 1)):
        return read.number or 0
    return _only([row for row in rows if row.cells[0] == read.cells[0]], read)


def _only(rows: list[Row], name: object) -> int:
    if len(rows) == 1:
        return rows[0].number or 0
    if not rows:
        raise GiveUp(f'No row has {quoted(as_text(name))}; check the spelling, or give its number as in "row 5".')
    numbers = ", ".join(str(row.number) for row in rows[:_MOST_NAMED]) + " and more" * (len(rows) > _MOST_NAMED)
    raise GiveUp(f"{quoted(as_text(name))} fits rows {numbers}; tell them apart by a second column, or name the cell.")
