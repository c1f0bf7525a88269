"""A row of totals under a table."""

from typing import Annotated, Literal

from pydantic import Field

from desktop_agent.domain.planners import GiveUp
from desktop_agent.domain.wording import listed
from desktop_agent.skills.definition import Effect, Texts, skill
from desktop_agent.skills.tables.changes import PROOF, UNDO, change
from desktop_agent.skills.tables.model.addresses import address
from desktop_agent.skills.tables.model.entries import formula_written, values_written
from desktop_agent.skills.tables.model.layout import table_on
from desktop_agent.skills.tables.workbook import sheet_of
from desktop_agent.skills.work import Doing, Work


@skill(
    says="Put the [{how} ]total of {columns} under the table[, as {label}][ on the sheet {sheet}]",
    effect=Effect.CHANGES,
    proof=PROOF,
    undo=UNDO,
    examples={"Total the Count column just below it": {"columns": ["Count"]}},
    rehearses=True,
)
def add_total(
    work: Work,
    columns: Annotated[Texts, Field(min_length=1)],
    how: Literal["sum", "average", "median", "max", "min", "count"] = "sum",
    label: str = "",
    sheet: str = "",
) -> Doing[None]:
    """Write a formula for a column's sum, or its average, in the cell under it.

    label: For the first cell of that row.
    """
    read = yield from sheet_of(work, sheet)
    layout = table_on(read, columns)
    if not layout.rows:
        raise GiveUp("The table has no rows to total.")
    numbers = [layout.column(name) for name in columns]
    is_free = [one for one in layout.totals if not any((one, column) in read.entries for column in numbers)]
    row = is_free[0] if is_free and not label else layout.area.bottom + 1
    places, first = [(row, column) for column in numbers], (row, layout.columns[0])
    if label and first in places:
        raise GiveUp("The label and a total would share the row's first cell; leave the label out.")
    if taken := [place for place in [*places, *[first] * bool(label)] if place in read.entries]:
        raise GiveUp(f"{address(taken[0])} is in the way; clear it, or name a cell for the total.")
    function = "COUNTA" if how == "count" else how.upper()
    writes = [
        formula_written(read, [place], f"={function}({address((layout.rows[0], place[1]))}:{last})")
        for place in places
        for last in [address((layout.last_row, place[1]))]
    ]
    writes += [values_written(read, {first: label})] * bool(label)
    yield from change(work, read, f"Put the {how} of {listed(columns)} in row {row}", 1, writes)
