"""Reading a table, a cell, or a figure of a column."""

from decimal import Decimal
from typing import Any, Literal

from desktop_agent.domain.planners import GiveUp
from desktop_agent.expressions.functions import FUNCTIONS
from desktop_agent.expressions.values import Cell, Table
from desktop_agent.skills.definition import Effect, skill
from desktop_agent.skills.tables.model.addresses import address
from desktop_agent.skills.tables.model.layout import Layout
from desktop_agent.skills.tables.model.lookup import area_named, places_named, rows_where, table_for
from desktop_agent.skills.tables.parameters import RowName, Where
from desktop_agent.skills.tables.workbook import sheet_of
from desktop_agent.skills.work import Doing, Work

_PROOF = "The whole sheet is read exactly"


@skill(
    says="Read the table[ in {cells}][ on the sheet {sheet}][, in the rows where {where}]",
    effect=Effect.READS,
    gives="Its rows, without the heads and the totals",
    proof=_PROOF,
    examples={"List the people in Sales": {"where": 'Team == "Sales"'}, "Read the Prices sheet": {"sheet": "Prices"}},
    rehearses=True,
)
def read_table(work: Work, where: Where = None, sheet: str = "", cells: str = "") -> Doing[Table]:
    """Read a spreadsheet's table whole, wherever its heads are.

    sheet: The sheet to work in, which then stays on show; by default the one on show.
    cells: Its range with the heads, only where a sheet has several tables.
    """
    read = yield from sheet_of(work, sheet)
    if cells:
        area = area_named(read, cells)
        layout = Layout(
            read, area.top, area.columns, tuple(sorted({row for row, _ in read.filled_in(area)} - {area.top}))
        )
    else:
        layout = table_for(read, where)
    table = Table(layout.heads, where.select(layout.table)) if where else layout.table
    yield from work.conclude(True, f"Read {len(table):,} rows of {layout.area}.")
    return table


@skill(
    says="Read[ {cell}][ {column}][ of {row}][ where {where}][ on the sheet {sheet}]",
    effect=Effect.READS,
    gives="The value; a list if several cells fit",
    proof=_PROOF,
    examples={
        "What is in B7?": {"cell": "B7"},
        "What is the price of nails?": {"row": "nails", "column": "Price"},
        "Who has the highest score?": {"column": "Name", "where": "Score == max(table.Score)"},
    },
    rehearses=True,
)
def look_up(
    work: Work, column: str = "", row: RowName = "", where: Where = None, cell: str = "", sheet: str = ""
) -> Doing[Cell | list[Cell]]:
    """Look up a value in a spreadsheet: by its column and its row or a condition, or by its address.

    row: What one of the row's cells holds, such as a name.
    """
    read = yield from sheet_of(work, sheet)
    places, _ = places_named(read, cell, column, row, where)
    yield from work.conclude(True, f"Read {address(places[0]) if len(places) == 1 else f'{len(places):,} cells'}.")
    return read.cell(places[0]) if len(places) == 1 else [read.cell(place) for place in places]


@skill(
    says="Work out the {how}[ of {column}][ where {where}][ on the sheet {sheet}]",
    effect=Effect.READS,
    gives="The number",
    proof=_PROOF,
    examples={
        "How many orders are open?": {"how": "count", "where": 'Status == "open"'},
        "What do the amounts add up to?": {"how": "sum", "column": "Amount"},
    },
    rehearses=True,
)
def summarize(
    work: Work,
    how: Literal["count", "sum", "average", "median", "max", "min"],
    column: str = "",
    where: Where = None,
    sheet: str = "",
) -> Doing[Any]:
    """Count a spreadsheet's rows, or give a column's sum, average, largest or smallest. It writes nothing."""
    layout = table_for((yield from sheet_of(work, sheet)), where, column)
    if how != "count" and not column:
        raise GiveUp(f"Name the column whose {how} is wanted.")
    if how in ("count", "sum"):
        rows = [row.number or 0 for row in (where.select(layout.table) if where else layout.table)]
    else:
        rows = rows_where(layout, where)
    result: Any = Decimal(len(rows))
    if column:
        number = layout.column(column)
        result = FUNCTIONS[how].body([layout.sheet.cell((row, number)) for row in rows])
    yield from work.conclude(True, f"Worked out from {len(rows):,} rows of {layout.area}.")
    return result
