"""Writes a table that was read anywhere to a new CSV or XLSX file."""

import csv
import io
from collections.abc import Iterator
from datetime import date
from decimal import Decimal

from desktop_agent.domain.cells import cell_kind, may_run
from desktop_agent.domain.file_operations import Operation
from desktop_agent.domain.planners import GiveUp
from desktop_agent.domain.policy import Deed
from desktop_agent.expressions.values import Cell, Table, as_text
from desktop_agent.skills.definition import Effect, Rows, Texts, skill
from desktop_agent.skills.files.operations import change
from desktop_agent.skills.files.selection import path_of, tree_of
from desktop_agent.skills.work import Doing, Work


@skill(
    says="Write {rows} to the file {path}",
    effect=Effect.CHANGES,
    rehearses=True,
    proof="The file is read back",
    undo="It goes to the bin, unless it has changed since",
    examples={"Keep that list as ~/orders.xlsx": {"rows": "{orders}", "path": "~/orders.xlsx"}},
)
def save_table(work: Work, rows: Rows, path: str, columns: Texts = (), overwrite: bool = False) -> Doing[None]:
    """Write rows that were read anywhere to a .csv or .xlsx file. Text stays text, and is never a formula.

    rows: A table or a list of rows, as in "{orders}".
    columns: Only these.
    overwrite: A file of that name goes to the bin.
    """
    file = yield from path_of(work, path)
    if file.suffix.lower() not in (".csv", ".xlsx"):
        raise GiveUp(f"{file.name} must end in .csv or .xlsx; rename it.")
    if file.with_name(f".~lock.{file.name}#").exists() or file.with_name(f"~${file.name}").exists():
        raise GiveUp(f"{file.name} is open in a program; close it, or use write_table.")
    table = Table.of(columns, ([row[name] for name in columns] for row in rows)) if columns else rows
    content = _as_csv(table) if file.suffix.lower() == ".csv" else _as_xlsx(table)
    replaces = overwrite and bool(there := tree_of(work).entry(file)) and not (there and there.is_folder)
    operations = [*[Operation("bin", file)] * replaces, Operation("write", target=file, content=content)]
    yield from change(work, f"Write {len(table):,} rows to {file}", operations, Deed.OVERWRITE if replaces else None)


def _values(table: Table) -> Iterator[list[str | Decimal | date]]:
    def typed(value: object) -> str | Decimal | date:
        if isinstance(value, Cell) and value.exact is not None:
            return value.exact
        if isinstance(value, Decimal | date):
            return value
        return Decimal(text) if cell_kind(text := str(as_text(value)), is_own=False) == "number" else text

    yield list(map(str, table.heads.names))
    yield from (list(map(typed, row.cells)) for row in table)


def _as_csv(table: Table) -> bytes:
    """With the mark by which Excel knows UTF-8."""
    csv.writer(text := io.StringIO()).writerows(
        [f"'{one}" if isinstance(one, str) and may_run(one) else as_text(one) for one in row] for row in _values(table)
    )
    return text.getvalue().encode("utf-8-sig")


def _as_xlsx(table: Table) -> bytes:
    from openpyxl import Workbook
    from openpyxl.utils.exceptions import IllegalCharacterError

    sheet = (book := Workbook()).worksheets[0]
    sheet.title = "Sheet1"
    for y, row in enumerate(_values(table), 1):
        for x, value in ((x, one) for x, one in enumerate(row, 1) if one != ""):
            try:
                cell = sheet.cell(y, x, value)
            except IllegalCharacterError:
                raise GiveUp(f"Row {y} has a control character, which a workbook cannot hold; write a .csv.") from None
            cell.data_type = "s" if isinstance(value, str) else cell.data_type
    book.save(content := io.BytesIO())
    return content.getvalue()
