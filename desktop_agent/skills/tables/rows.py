"""Adding, changing and deleting the rows of a table."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from pydantic import Field

from desktop_agent.domain.planners import GiveUp
from desktop_agent.domain.wording import listed
from desktop_agent.expressions.expression import Expression, expression_in_words
from desktop_agent.expressions.operators import plain
from desktop_agent.expressions.values import Table, as_text
from desktop_agent.skills.definition import Effect, Record, Rows, Texts, skill
from desktop_agent.skills.tables.changes import PROOF, UNDO, change
from desktop_agent.skills.tables.model import table_edits
from desktop_agent.skills.tables.model.addresses import Area, address, runs_of
from desktop_agent.skills.tables.model.edits import Delete
from desktop_agent.skills.tables.model.entries import values_written
from desktop_agent.skills.tables.model.layout import Layout, table_on
from desktop_agent.skills.tables.model.lookup import area_named, row_numbers, rows_in_words, rows_meant, table_for
from desktop_agent.skills.tables.model.sheet import TextCell
from desktop_agent.skills.tables.model.totals import is_a_total
from desktop_agent.skills.tables.parameters import RowName, RowNumber, Where
from desktop_agent.skills.tables.workbook import program_of, sheet_of
from desktop_agent.skills.work import Doing, Work

_FEW_PLACES = 12


@skill(
    says="Add a row[ with {values}][ as row {at}][ on the sheet {sheet}]",
    effect=Effect.CHANGES,
    proof=PROOF,
    undo=UNDO,
    examples={
        "Add nails, 40 of them": {"values": {"Item": "nails", "Count": "40"}},
        "Insert an empty row above row 3": {"at": 3},
    },
    rehearses=True,
)
def add_row(work: Work, values: Record | None = None, at: RowNumber = 0, sheet: str = "") -> Doing[None]:
    """Add a row to a spreadsheet's table. It gets the others' formats and formulas, and the totals take it in.

    values: By the heads of their columns.
    at: The number that the row will have on the sheet; by default it comes after the last.
    """
    layout = table_on((yield from sheet_of(work, sheet)), values or ())
    if not values and not at:
        raise GiveUp("Give the row's values, or for an empty row its number.")
    row = {layout.column(name): value for name, value in (values or {}).items()}
    yield from _add(work, layout, [row], at, f"Add a row with {as_text(values)}" if values else "Insert an empty row")


@skill(
    says="Write {rows} into the spreadsheet[ at {cell}][ on the sheet {sheet}]",
    effect=Effect.CHANGES,
    proof=PROOF,
    undo=UNDO,
    examples={"Put those orders on the sheet Open": {"rows": "{orders}", "sheet": "Open"}},
    rehearses=True,
)
def write_table(work: Work, rows: Rows, cell: str = "", sheet: str = "") -> Doing[None]:
    """Write rows that were read anywhere into a spreadsheet: under its table's heads, or on an empty sheet with heads.

    cell: Where the heads of a new table begin. Nothing there is overwritten.
    """
    read = yield from sheet_of(work, sheet)
    names = rows.heads.names
    if not rows:
        raise GiveUp("There are no rows to write; check what was read.")
    if read.entries and not cell:
        layout = table_on(read, names)
        columns = {at: layout.column(name) for at, name in enumerate(names) if name}
        records = [{columns[at]: value for at, value in enumerate(row.cells) if at in columns} for row in rows]
        yield from _add(work, layout, records, 0, f"Add {len(rows):,} rows")
        return
    top, left = area_named(read, cell or "A1").corner
    lines = [names, *(row.cells for row in rows)]
    values = {(r, c): one for r, line in enumerate(lines, top) for c, one in enumerate(line, left)}
    if taken := read.filled_in(area := Area.around(values)):
        raise GiveUp(f"{address(taken[0])} is in the way of the table in {area}; clear it, or choose another place.")
    write = values_written(read, {place: one for place, one in values.items() if one != ""})
    yield from change(work, read, f"Write {len(rows):,} rows into {area}", len(rows), [write])


@skill(
    says="Set {set}[ for {row}][ in the rows where {where}][ on the sheet {sheet}]",
    effect=Effect.CHANGES,
    proof=PROOF,
    undo=UNDO,
    examples={
        "Raise the rates in Sales by 5%": {"set": {"Rate": "round(Rate * 1.05, 2)"}, "where": 'Team == "Sales"'},
        "Mark every order as paid": {"set": {"Status": '"paid"'}},
    },
    rehearses=True,
)
def update_rows(
    work: Work,
    set: Annotated[dict[str, Expression], Field(min_length=1)],
    where: Where = None,
    row: RowName = "",
    sheet: str = "",
) -> Doing[None]:
    """Set or work out columns in all rows of a spreadsheet's table, or in those that fit a condition.

    set: For each column an expression, so a text needs quotes.
    row: One row alone, by what one of its cells holds.
    """
    read = yield from sheet_of(work, sheet)
    layout = table_for(read, where, *set)
    columns = {layout.column(name): one.over(layout.table) for name, one in set.items()}
    rows = rows_meant(layout, where, row)
    values = {(one.number or 0, at): value_of(one) for one in map(layout.row, rows) for at, value_of in columns.items()}
    # A cell that is given itself keeps its formula, and its last digits.
    values = {
        place: _as_before(one, old) for place, one in values.items() if not _is_unchanged(one, old := read.cell(place))
    }
    how = ", ".join(f"{name} to {expression_in_words(one.text)}" for name, one in set.items())
    what = f"Set {how} in {rows_in_words(rows, where, row)}"
    yield from change(work, read, what, len({at for at, _ in values}), [values_written(read, values)])


@skill(
    says="Delete the rows[ {rows}][ of {row}][ where {where}][ on the sheet {sheet}]",
    effect=Effect.CHANGES,
    proof=PROOF,
    undo=UNDO,
    examples={"Remove everyone in Sales": {"where": 'Team == "Sales"'}, "Delete rows 2 to 4": {"rows": "2:4"}},
    rehearses=True,
)
def delete_rows(work: Work, where: Where = None, rows: str = "", row: RowName = "", sheet: str = "") -> Doing[None]:
    """Delete the rows of a spreadsheet's table that fit a condition. One with empty(…) also fits empty rows.

    rows: Or their numbers on the sheet, as in "2:4, 7".
    row: Or one row, by what one of its cells holds, or "last".
    """
    read = yield from sheet_of(work, sheet)
    if bool(where or row != "") == bool(rows):
        raise GiveUp("Say which rows to delete, by a condition or by their numbers.")
    if rows:
        if (numbers := row_numbers(rows))[0] > read.extent.bottom:
            raise GiveUp(f"The sheet ends at row {read.extent.bottom}, so there is no row {numbers[0]} to delete.")
        numbers = [one for one in numbers if one <= read.extent.bottom]
        what = f"Delete row{'s' * (len(numbers) > 1)} {rows}"
        yield from change(work, read, what, len(numbers), [Delete("row", tuple(numbers))])
        return
    layout, table = table_for(read, where), None
    if where and "empty(" in where.text:
        span = range(layout.area.top + bool(layout.head_row), layout.last_row + 1)
        table = Table(layout.heads, (layout.row(row) for row in span if row not in layout.totals))
    numbers = rows_meant(layout, where, row, table)
    yield from _delete(work, layout, numbers, f"Delete {rows_in_words(numbers, where, row)}")


@skill(
    says="Remove the duplicate rows[, going by {columns}][ on the sheet {sheet}]",
    effect=Effect.CHANGES,
    proof=PROOF,
    undo=UNDO,
    examples={"Remove duplicates": {}, "Keep one row for each email address": {"columns": ["Email"]}},
    rehearses=True,
)
def remove_duplicate_rows(work: Work, columns: Texts = (), sheet: str = "") -> Doing[None]:
    """Delete the rows of a spreadsheet's table that repeat an earlier one, whatever the capitals.

    columns: Those that must be alike; by default all. A row that has nothing in them stays.
    """
    layout = table_on(read := (yield from sheet_of(work, sheet)), columns)
    numbers = [layout.column(name) for name in columns] or layout.columns
    firsts: dict[tuple[object, ...], int] = {}
    repeats = []
    for row in layout.rows:
        cells = [read.cell((row, column)) for column in numbers]
        key = tuple(plain(cell) if cell.exact is None else cell.exact for cell in cells)
        if any(map(str.strip, cells)) and firsts.setdefault(key, row) != row:
            repeats.append(row)
    what = f"Delete {rows_in_words(repeats, None)} that repeat an earlier one" + f" in {listed(columns)}" * bool(
        columns
    )
    yield from _delete(work, layout, repeats, what) if repeats else change(work, read, "No row repeats another", 0, [])


def _add(work: Work, layout: Layout, rows: Sequence[Mapping[int, object]], at: int, what: str) -> Doing[None]:
    sheet = layout.sheet
    is_total = len(rows) == 1 and bool(rows[0]) and is_a_total(rows[0][min(rows[0])])
    at = at or (layout.area.bottom if is_total else layout.last_row) + 1
    is_outside = at <= layout.head_row or at > layout.last_row + 1
    models = table_edits.model_rows(layout, at) if any(rows) and not (is_total or is_outside) else []
    unnamed = [one for one in layout.columns if models and any(one not in row for row in rows)]
    filled = [one for one in unnamed if all((row, one) in sheet.entries for row in models)]
    known = {place for place in sheet.formulas if place[0] in models}
    if (
        doubtful := [(row, one) for one in filled for row in models if (row, one) not in known]
    ) and not work.is_rehearsal:
        known |= yield from (yield from program_of(work)).formulas_among(work, sheet, doubtful)
    computed = [one for one in filled if all((row, one) in known for row in models)]
    edits = table_edits.rows_added(layout, at, rows, computed, is_apart=is_total or is_outside or not any(rows))
    yield from change(work, sheet, f"{what}, at row {at}", len(rows), edits)


def _delete(work: Work, layout: Layout, rows: Sequence[int], what: str) -> Doing[None]:
    """Rows in many places are gathered first, unless another sheet may point at one of those that stay."""
    edits, program = table_edits.rows_deleted(layout, rows), (yield from program_of(work))
    is_scattered = len(runs_of(rows)) > _FEW_PLACES and layout.sheet.is_exact
    gathered = table_edits.rows_gathered(layout, rows) if is_scattered else None
    if gathered and (work.is_rehearsal or (yield from program.is_alone(work, layout.sheet))):
        edits = gathered
    yield from change(work, layout.sheet, what, len(rows), edits)


def _as_before(new: object, old: object) -> object:
    """A code that is only tidied stays text."""
    return TextCell(new) if isinstance(old, TextCell) and type(new) is str and plain(new) == plain(old) else new


def _is_unchanged(new: object, old: object) -> bool:
    return type(new) is type(old) and new == old and getattr(new, "exact", None) == getattr(old, "exact", None)
