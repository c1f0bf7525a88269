"""Adding, renaming and deleting the columns of a table."""

from desktop_agent.domain.planners import GiveUp
from desktop_agent.domain.wording import quoted
from desktop_agent.expressions.expression import Expression
from desktop_agent.expressions.operators import plain
from desktop_agent.skills.definition import Effect, skill
from desktop_agent.skills.tables.changes import PROOF, UNDO, change
from desktop_agent.skills.tables.model import formulas, table_edits
from desktop_agent.skills.tables.model.addresses import Area, Place, letters
from desktop_agent.skills.tables.model.edits import Transfer, Write
from desktop_agent.skills.tables.model.entries import formula_written, values_written
from desktop_agent.skills.tables.model.layout import Layout, table_on
from desktop_agent.skills.tables.model.lookup import table_for
from desktop_agent.skills.tables.model.sheet import Entry, TextCell
from desktop_agent.skills.tables.parameters import Formula
from desktop_agent.skills.tables.workbook import sheet_of
from desktop_agent.skills.work import Doing, Work


@skill(
    says="Add the column {name}[ holding {value}][ with the formula {formula}][ before {before}][ after {after}]"
    "[ on the sheet {sheet}]",
    effect=Effect.CHANGES,
    proof=PROOF,
    undo=UNDO,
    examples={
        "Add a Total column of price times count": {"name": "Total", "value": "Price * Count"},
        "Add a column Paid that says no": {"name": "Paid", "value": '"no"'},
        "Add Tax after Price, as a formula for 20%": {"name": "Tax", "formula": "=[Price]*0.2", "after": "Price"},
    },
    rehearses=True,
)
def add_column(
    work: Work,
    name: str,
    value: Expression | None = None,
    formula: Formula = "",
    before: str = "",
    after: str = "",
    sheet: str = "",
) -> Doing[None]:
    """Add a column to a spreadsheet's table, by default as its last: empty, worked out, or with a formula.

    value: An expression for each row, so a text needs quotes.
    formula: As for the first row before the column is there. [Head] is that column's cell in the same row.
    """
    layout = table_for(read := (yield from sheet_of(work, sheet)), value, before, after)
    if (value and formula) or (before and after):
        raise GiveUp("Give either a value or a formula, and either before or after.")
    if head := name.strip():
        _check_head(layout, name)
    at = layout.column(before) if before else layout.column(after) + 1 if after else layout.columns.stop
    edits = table_edits.column_added(layout, at)
    state, new = table_edits.after(read, edits), Area(layout.head_row, at, layout.head_row, at)
    model = new.at((layout.head_row, at - 1 if at > layout.columns[0] else at + 1))
    is_bare = model.corner not in state.notes and not any(one.meets(model) for one in state.merged)
    if head and is_bare and state.look(model.corner) != state.look(new.corner):
        edits.append(Transfer(model, new))
    values: dict[Place, object] = {new.corner: TextCell(name)} if head else {}
    if value:
        value_of = value.over(layout.table)
        values |= {(row.number or 0, at): value_of(row) for row in layout.table}
    write = values_written(state, values)
    entries = dict(write.entries)
    if formula and layout.rows:
        spare = read.extent.right + 2
        for (row, _), entry in formula_written(
            read, [(row, spare) for row in layout.rows], formula, layout
        ).entries.items():
            text = entry.formula if entry else ""
            entries[row, at] = Entry(
                "", formula=formulas.after_inserting(text, "column", at, 1) if at in layout.columns else text
            )
    what = f"Add the column {quoted(name)} as column {letters(at)}"
    yield from change(work, read, what, 1, [*edits, Write(entries, write.formats)])


@skill(
    says="Rename the column {column} to {name}[ on the sheet {sheet}]",
    effect=Effect.CHANGES,
    proof=PROOF,
    undo=UNDO,
    examples={"Call the Qty column Quantity": {"column": "Qty", "name": "Quantity"}},
    rehearses=True,
)
def rename_column(work: Work, column: str, name: str, sheet: str = "") -> Doing[None]:
    """Change the head of a column in a spreadsheet's table."""
    layout = table_on(read := (yield from sheet_of(work, sheet)), [column])
    _check_head(layout, name, number := layout.column(column))
    write = values_written(read, {(layout.head_row, number): TextCell(name)})
    yield from change(work, read, f"Rename the column {quoted(column)} to {quoted(name)}", 1, [write])


@skill(
    says="Delete the column {column}[ on the sheet {sheet}]",
    effect=Effect.CHANGES,
    proof=PROOF,
    undo=UNDO,
    examples={"Get rid of the Notes column": {"column": "Notes"}, "Delete column C": {"column": "C"}},
    rehearses=True,
)
def delete_column(work: Work, column: str, sheet: str = "") -> Doing[None]:
    """Delete a column of a spreadsheet's table, with its head. It is refused if a formula needs it."""
    layout = table_on(read := (yield from sheet_of(work, sheet)), [column])
    edits = table_edits.column_deleted(layout, number := layout.column(column))
    yield from change(work, read, f"Delete the column {quoted(column)} ({letters(number)})", 1, edits)


def _check_head(layout: Layout, name: str, own: int = 0) -> None:
    if not layout.head_row:
        raise GiveUp("The table has no row of heads; add one with add_row and set_cell first.")
    others = (layout.sheet.cell((layout.head_row, column)) for column in layout.columns if column != own)
    if plain(name) in map(plain, others):
        raise GiveUp(f"There is a column {quoted(name)} already; choose another name, or fill it with update_rows.")
