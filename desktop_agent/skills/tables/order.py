"""The order of a table's rows and columns, and which rows show."""

import unicodedata
from typing import Annotated, Any

from pydantic import Field

from desktop_agent.domain.planners import GiveUp
from desktop_agent.domain.wording import listed, quoted
from desktop_agent.expressions.operators import order_key
from desktop_agent.expressions.values import Cell
from desktop_agent.skills.definition import Effect, Texts, skill
from desktop_agent.skills.tables.changes import PROOF, UNDO, change
from desktop_agent.skills.tables.model import table_edits
from desktop_agent.skills.tables.model.edits import Hide
from desktop_agent.skills.tables.model.entries import values_written
from desktop_agent.skills.tables.model.layout import table_on
from desktop_agent.skills.tables.model.lookup import row_named, rows_in_words, rows_where, table_for
from desktop_agent.skills.tables.parameters import RowName, Where
from desktop_agent.skills.tables.workbook import sheet_of
from desktop_agent.skills.work import Doing, Work


@skill(
    says="Sort the rows by {by}[ on the sheet {sheet}]",
    effect=Effect.CHANGES,
    proof=PROOF,
    undo=UNDO,
    examples={
        "Sort by price, the highest first": {"by": ["Price"], "descending": True},
        "Sort by team, and within it from the newest": {"by": ["Team", "-Date"]},
    },
    rehearses=True,
)
def sort_rows(
    work: Work, by: Annotated[Texts, Field(min_length=1)], descending: bool = False, sheet: str = ""
) -> Doing[None]:
    """Sort a spreadsheet's table. Its heads and totals stay, and rows with nothing to sort by come last.

    by: Columns. A minus before one sorts it from the largest down.
    """
    layout = table_on(read := (yield from sheet_of(work, sheet)), (name.lstrip("-") for name in by))
    rows = list(layout.rows)
    for name in reversed(by):
        is_marked = name.startswith("-") and name not in layout.heads.names
        column = layout.column(name[is_marked:])
        keys = {row: _sort_key(read.cell((row, column))) for row in rows}
        rows.sort(key=keys.__getitem__, reverse=descending or is_marked)
        rows.sort(key=lambda row: not read.cell((row, column)).strip())
    what = f"Sort {rows_in_words(rows, None)} by {listed(by)}" + ", from the largest down" * descending
    yield from change(work, read, what, 1, table_edits.reordered(layout, rows))


@skill(
    says=lambda given: (
        (f"Show only the rows where {given['where']}" if "where" in given else "Show all rows")
        + (f" on the sheet {given['sheet']}" if "sheet" in given else "")
    ),
    effect=Effect.CHANGES,
    proof=PROOF,
    undo=UNDO,
    examples={"Show only the open orders": {"where": 'Status == "open"'}, "Show all rows again": {}},
    rehearses=True,
)
def filter_rows(work: Work, where: Where = None, sheet: str = "") -> Doing[None]:
    """Show only the rows of a spreadsheet's table that fit a condition, by hiding the others. Without one, all show."""
    layout = table_for(read := (yield from sheet_of(work, sheet)), where)
    if read.is_filtered:
        raise GiveUp("The spreadsheet's own filter is hiding rows; take it off first.")
    shown = rows_where(layout, where)
    hidden, span = frozenset(layout.rows).difference(shown), frozenset(layout.area.rows)
    if wrongly := (read.hidden & span) - hidden:
        between = read.hidden.intersection(range(min(wrongly) - 1, max(wrongly) + 2))
        edits = [Hide(between, is_hidden=False), Hide((hidden - read.hidden) | (between - wrongly))]
    else:
        edits = [Hide(hidden - read.hidden)]
    what = f"Show only {rows_in_words(shown, where)}" if where else "Show all rows"
    yield from change(work, read, what, 1, [one for one in edits if one.rows])


@skill(
    says="Swap[ {column} in] the rows of {first} and {second}[ on the sheet {sheet}]",
    effect=Effect.CHANGES,
    proof=PROOF,
    undo=UNDO,
    examples={"Swap Ada and Ben": {"first": "Ada", "second": "Ben"}},
    rehearses=True,
)
def swap_rows(work: Work, first: RowName, second: RowName, column: str = "", sheet: str = "") -> Doing[None]:
    """Let two rows of a spreadsheet's table change places.

    first: What one of the row's cells holds, "row 5", or a row that was read.
    column: Only their values in this column change places.
    """
    layout = table_on(read := (yield from sheet_of(work, sheet)))
    one, other = row_named(layout, first), row_named(layout, second)
    if outside := {one, other}.difference(layout.rows):
        raise GiveUp(f"Row {min(outside)} holds none of the table's data; name two rows that do.")
    if column:
        here, there = ((row, layout.column(column)) for row in (one, other))
        if {here, there} & set(read.formulas):
            raise GiveUp(f"{quoted(column)} holds a formula there; swap the values that it is worked out from.")
        write = values_written(read, {here: read.cell(there), there: read.cell(here)})
        yield from change(work, read, f"Swap {quoted(column)} of rows {one} and {other}", 2, [write])
        return
    order = [{one: other, other: one}.get(row, row) for row in layout.rows]
    yield from change(work, read, f"Swap rows {one} and {other}", 2, table_edits.reordered(layout, order))


@skill(
    says="Move the column {column}[ before {before}][ after {after}][ to swap with {swap_with}][ on the sheet {sheet}]",
    effect=Effect.CHANGES,
    proof=PROOF,
    undo=UNDO,
    examples={
        "Put Price in front of Count": {"column": "Price", "before": "Count"},
        "Swap the columns Start and End": {"column": "Start", "swap_with": "End"},
    },
    rehearses=True,
)
def move_column(
    work: Work, column: str, before: str = "", after: str = "", swap_with: str = "", sheet: str = ""
) -> Doing[None]:
    """Move a column of a spreadsheet's table, or swap it with another. Formulas follow it."""
    if len(others := [one for one in (before, after, swap_with) if one]) != 1:
        raise GiveUp("Say where the column goes, by one of before, after and swap_with.")
    layout = table_on(read := (yield from sheet_of(work, sheet)), [column, *others])
    old, new = layout.column(column), layout.column(others[0])
    new += (bool(after) and new < old) - (bool(before) and new > old)
    how = "before" if before else "after" if after else "to swap with"
    edits = table_edits.column_moved(layout, old, new, swaps=bool(swap_with))
    yield from change(work, read, f"Move the column {quoted(column)} {how} {quoted(others[0])}", 1, edits)


def _sort_key(cell: Cell) -> tuple[Any, ...]:
    """Ä goes with A."""
    kind, key = order_key(cell)
    if not isinstance(key, str):
        return kind, key
    return kind, "".join(one for one in unicodedata.normalize("NFKD", key) if not unicodedata.combining(one)), key
