"""Cells and ranges as the text that any spreadsheet copies, or has typed into it."""

import csv
import io
from collections.abc import Iterable

from desktop_agent.domain.cells import CellKind
from desktop_agent.skills.tables.model.addresses import letters
from desktop_agent.skills.tables.model.formulas import Axis
from desktop_agent.skills.tables.model.sheet import Entry, Sheet


def sheet_of_text(text: str, name: str, left_out: tuple[int, int] = (0, 0)) -> Sheet:
    """Some programs quote a cell that has several lines."""
    try:
        rows = list(csv.reader(io.StringIO(text), delimiter="\t", strict=True))
    except csv.Error:
        rows = []
    if not any("\n" in one for row in rows for one in row):
        rows = [line.split("\t") for line in text.split("\n")]
    top, left = left_out[0] + 1, left_out[1] + 1
    entries = {(r, c): Entry(one, one) for r, row in enumerate(rows, top) for c, one in enumerate(row, left) if one}
    return Sheet(entries, name=name, is_exact=False)


def lines_of(axis: Axis, runs: Iterable[range]) -> list[str]:
    return [f"{run[0]}:{run[-1]}" if axis == "row" else f"{letters(run[0])}:{letters(run[-1])}" for run in runs]


def first_cells(lines: str) -> str:
    """Not every name box knows 3:5 or B:C."""
    return ":".join(f"A{end}" if end.isdecimal() else f"{end}1" if end.isalpha() else end for end in lines.split(":"))


def kind_of(entry: Entry) -> CellKind:
    if entry.formula or isinstance(entry.value, str | bool):
        return "formula" if entry.formula else "text"
    return "number" if entry.shown.count("-") < 2 else "quantity"
