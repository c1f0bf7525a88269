"""Putting values and formulas in cells, and emptying, copying and formatting them."""

from typing import Annotated, Literal

from pydantic import Field

from desktop_agent.domain.actions import Type
from desktop_agent.domain.cells import cell_kind
from desktop_agent.domain.planners import GiveUp
from desktop_agent.domain.text_moves import CellEntry
from desktop_agent.domain.wording import quoted
from desktop_agent.expressions.values import as_text
from desktop_agent.skills.definition import Effect, Scalar, skill
from desktop_agent.skills.tables.cells import go_to_cell
from desktop_agent.skills.tables.changes import PROOF, UNDO, change
from desktop_agent.skills.tables.model.addresses import Area, Place, area_of
from desktop_agent.skills.tables.model.edits import Edit, Emphasis, Emphasise, Transfer, Write
from desktop_agent.skills.tables.model.entries import formula_written, values_written
from desktop_agent.skills.tables.model.lookup import area_named, places_named
from desktop_agent.skills.tables.model.number_formats import format_for, with_decimals
from desktop_agent.skills.tables.parameters import Formula, RowName, Where
from desktop_agent.skills.tables.workbook import NoClipboard, sheet_of
from desktop_agent.skills.work import Doing, Work

_PLACE = "[ {cells}][ {column}][ of {row}][ where {where}][ on the sheet {sheet}]"


@skill(
    says="Set[ {cell}][ {column}][ of {row}][ on the sheet {sheet}] to {value}",
    effect=Effect.CHANGES,
    proof=PROOF,
    undo=UNDO,
    examples={
        "Put 42 in B7": {"cell": "B7", "value": "42"},
        "Nails now cost 4": {"row": "Nails", "column": "Price", "value": "4"},
    },
    rehearses=True,
)
def set_cell(
    work: Work, value: Scalar, cell: str = "", row: RowName = "", column: str = "", sheet: str = ""
) -> Doing[None]:
    """Put a value in a spreadsheet's cell, named by its address or by its row and column. It is never a formula.

    cell: An address or a range.
    row: What one of the row's cells holds, such as a name; or a row that was read.
    """
    try:
        read = yield from sheet_of(work, sheet)
    except NoClipboard:
        if sheet or not (area := area_of(cell)) or area.size > 1:
            raise
        yield from _typed(work, str(area), as_text(value))
        return
    if not cell and (row == "" or not column):
        raise GiveUp("Name both the row and the column, or the cell's address; update_rows sets a whole column.")
    places, words = places_named(read, cell, column, row)
    read = yield from sheet_of(work, sheet, Area.around(places))  # An empty cell may have a format, or a rule.
    write = values_written(read, dict.fromkeys(places, value))
    yield from change(work, read, f"Set {words} to {quoted(as_text(value))}", _rows(places), [write])


@skill(
    says="Write the formula {formula} in[ {cell}][ {column}][ of {row}][ on the sheet {sheet}]",
    effect=Effect.CHANGES,
    proof=f"{PROOF}. A formula that gives only errors is taken back",
    undo=UNDO,
    examples={
        "Put the sum of B2 to B6 in B7": {"cell": "B7", "formula": "=SUM(B2:B6)"},
        "Fill Total with a formula for price times count": {"column": "Total", "formula": "=[Price]*[Count]"},
    },
    rehearses=True,
)
def write_formula(
    work: Work, formula: Formula, cell: str = "", row: RowName = "", column: str = "", sheet: str = ""
) -> Doing[None]:
    """Write a formula in a spreadsheet's cell, or fill a range or a column with it.

    formula: With English function names, as for the first cell. [Head] is that column's cell in the same row, or
        outside the table's rows the whole column.
    """
    read = yield from sheet_of(work, sheet)
    if not (cell or column):
        raise GiveUp("Name the cell's address, or the column.")
    places, words = places_named(read, cell, column, row)
    write = formula_written(read, places, formula)
    yield from change(work, read, f"Write the formula {quoted(formula)} in {words}", _rows(places), [write])


@skill(
    says=f"Clear{_PLACE}",
    effect=Effect.CHANGES,
    proof=PROOF,
    undo=UNDO,
    examples={"Clear B2 to C9": {"cells": "B2:C9"}, "Empty the Notes column": {"column": "Notes"}},
    rehearses=True,
)
def clear_cells(
    work: Work, cells: str = "", column: str = "", row: RowName = "", where: Where = None, sheet: str = ""
) -> Doing[None]:
    """Empty cells of a spreadsheet. They keep their formats, and a column keeps its head.

    cells: An address, a range, or "all".
    """
    read = yield from sheet_of(work, sheet)
    places, words = places_named(read, cells, column, row, where)
    filled = [place for place in places if place in read.entries]
    yield from change(work, read, f"Clear {words}", _rows(filled), [Write(dict.fromkeys(filled))])


@skill(
    says=lambda given: (
        f"{'Move' if 'move' in given else 'Copy'} {given.get('cells', '…')} to {given.get('to', '…')}"
        + (f" on the sheet {given['sheet']}" if "sheet" in given else "")
    ),
    effect=Effect.CHANGES,
    proof=PROOF,
    undo=UNDO,
    examples={"Copy A2:C2 to A9": {"cells": "A2:C2", "to": "A9"}},
    rehearses=True,
)
def copy_cells(work: Work, cells: str, to: str, move: bool = False, sheet: str = "") -> Doing[None]:
    """Copy or move a range within a sheet, with its formulas and formats."""
    read = yield from sheet_of(work, sheet)
    source, target = area_named(read, cells), area_named(read, to)
    if move or len(target.rows) % len(source.rows) or len(target.columns) % len(source.columns):
        target = source.at(target.corner)
    lost = [place for place in read.filled_in(target) if not (move and source.holds(place))]
    if source.meets(target) and (lost or not move):
        raise GiveUp(f"{source} and {target} overlap; choose a place that is clear of it.")
    if not read.filled_in(source):
        raise GiveUp(f"{source} is empty; check the range.")
    what = f"{'Move' if move else 'Copy'} {source} to {target}" + f", over {len(lost):,} filled cells" * bool(lost)
    yield from change(work, read, what, len(target.rows), [Transfer(source, target, move)])


@skill(
    says=f"Format{_PLACE}",
    effect=Effect.CHANGES,
    proof=PROOF,
    undo=UNDO,
    examples={
        "Make the header row bold": {"cells": "heads", "bold": True},
        "Show the prices in euros": {"column": "Price", "number": "currency", "currency": "€"},
        "Give C2:C9 one decimal": {"cells": "C2:C9", "decimals": 1},
    },
    rehearses=True,
)
def format_cells(
    work: Work,
    cells: str = "",
    column: str = "",
    row: RowName = "",
    where: Where = None,
    bold: bool | None = None,
    italic: bool | None = None,
    underline: bool | None = None,
    number: Literal["number", "currency", "percent", "date", "text", "general"] | None = None,
    decimals: Annotated[int, Field(ge=0, le=15)] | None = None,
    currency: Annotated[str, Field(pattern=r'^[^\s\d\[\];"\\-]{0,4}$')] = "",
    sheet: str = "",
) -> Doing[None]:
    """Make a spreadsheet's cells bold, italic or underlined, or show their numbers in another way.

    cells: An address, a range, or "heads".
    currency: A sign or a code, such as € or CHF; by default the region's.
    """
    read = yield from sheet_of(work, sheet)
    places, words = places_named(read, cells, column, row, where)
    read = yield from sheet_of(work, sheet, Area.around(places))
    asked: dict[Emphasis, bool | None] = {"bold": bold, "italic": italic, "underline": underline}
    ways = ["not " * (not is_on) + name for name, is_on in asked.items() if is_on is not None]
    edits: list[Edit] = []
    for name, is_on in asked.items():
        others = tuple(one for one in places if not read.is_exact or getattr(read.look(one), name) != is_on)
        edits += [Emphasise(others, name)] if others and is_on is not None else []
    kind = number or ("currency" if currency else None)
    if kind or decimals is not None:
        olds = {place: read.look(place).number for place in places}
        news = {
            one: format_for(kind, decimals, currency) if kind else with_decimals(one, decimals or 0)
            for one in set(olds.values())
        }
        edits.insert(0, Write(formats={place: news[old] for place, old in olds.items()}))
        ways += [kind or "", f"{decimals} decimals" * (decimals is not None)]
    if not ways:
        raise GiveUp("Say how to format them: bold, italic, underline, number or decimals.")
    yield from change(work, read, f"Format {words}: {', '.join(filter(None, ways))}", 1, edits)


def _typed(work: Work, cell: str, text: str) -> Doing[None]:
    """Without the clipboard only this cell can be read back."""
    if not work.intend(f"Set {cell} to {quoted(text)}"):
        return
    yield from go_to_cell(work, cell)
    work.note_undo(why_final="It was typed, as the clipboard could not be used; use the spreadsheet's Undo")
    yield from work.prove(CellEntry(Type(text=text), kind=cell_kind(text, is_own=False)))


def _rows(places: list[Place]) -> int:
    return len({row for row, _ in places})
