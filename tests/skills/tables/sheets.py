"""Sheets that are written out in a test."""

from datetime import date
from decimal import Decimal

from desktop_agent.expressions.values import as_text
from desktop_agent.skills.tables.model.addresses import Area
from desktop_agent.skills.tables.model.sheet import Entry, Sheet


def sheet_with(*rows, **facts):
    def entry(value):
        if isinstance(value, str) and value.startswith("="):
            return Entry(Decimal(0), "0", value)
        return Entry(value if isinstance(value, str | date) else Decimal(str(value)), as_text(value))

    cells = {(r, c): one for r, row in enumerate(rows, 1) for c, one in enumerate(row, 1) if one != ""}
    return Sheet({place: entry(one) for place, one in cells.items()}, reach=Area(1, 1, 1000, 26), **facts)


def rows_of(sheet):
    """Without the empty cells at the end of each."""
    rows = [[""] * sheet.extent.right for _ in sheet.extent.rows]
    for (row, column), entry in sheet.entries.items():
        rows[row - 1][column - 1] = entry.formula or entry.value
    for row in rows:
        while row and row[-1] == "":
            row.pop()
    return [tuple(row) for row in rows]
