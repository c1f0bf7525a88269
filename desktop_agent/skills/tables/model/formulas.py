"""The references in a formula, and what copying, inserting and deleting make of them."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from desktop_agent.skills.tables.model.addresses import LAST_COLUMN, LAST_ROW, Area, column_number, letters

Axis = Literal["row", "column"]

BROKEN = "#REF!"
TEXT = r'"(?:[^"]|"")*"'
SHEET_NAME = r"'(?:[^']|'')+'|\w+"
_CELL, _COLUMN, _ROW = r"\$?[A-Z]{1,3}\$?\d+", r"\$?[A-Z]{1,3}", r"\$?\d+"
_CELLS = rf"{_CELL}(?::{_CELL})?|{_COLUMN}:{_COLUMN}|{_ROW}:{_ROW}"
_REFERENCE = re.compile(rf"{TEXT}|(?<![\w.$])(?:({SHEET_NAME})!)?({_CELLS})(?![\w(.!])", re.IGNORECASE)
_DOTTED_SHEET = re.compile(rf"{TEXT}|\$?((?!\d+\.)(?:{SHEET_NAME}))\.(?=(?:{_CELLS})(?![\w(]))", re.IGNORECASE)
_END = re.compile(r"(?:(\$?)([A-Z]+))?(?:(\$?)(\d+))?", re.IGNORECASE)


class End(NamedTuple):
    row: int
    """0 in a reference to whole columns."""
    column: int
    is_row_fixed: bool
    is_column_fixed: bool

    def __str__(self) -> str:
        column = "$" * self.is_column_fixed + letters(self.column) if self.column else ""
        return column + (f"{'$' * self.is_row_fixed}{self.row}" if self.row else "")


class Reference(NamedTuple):
    sheet: str
    """As it is written; empty for the formula's own."""
    ends: tuple[End, ...]

    def __str__(self) -> str:
        return f"{self.sheet}!" * bool(self.sheet) + ":".join(map(str, self.ends))

    @property
    def area(self) -> Area:
        first, last = self.ends[0], self.ends[-1]
        return Area.around([(first.row or 1, first.column or 1), (last.row or LAST_ROW, last.column or LAST_COLUMN)])


def references(formula: str) -> list[Reference]:
    return [_reference(found) for found in _REFERENCE.finditer(formula) if found[2]]


def rewritten(formula: str, change: Callable[[Reference], Reference | str]) -> str:
    return _REFERENCE.sub(lambda found: str(change(_reference(found))) if found[2] else found[0], formula)


def outside_texts(formula: str, pattern: str, new: str | Callable[[str], str]) -> str:
    def replaced(found: re.Match[str]) -> str:
        return found[0] if found["text"] else new if isinstance(new, str) else new(found[0])

    return re.sub(rf"(?P<text>{TEXT}|'(?:[^']|'')+')|{pattern}", replaced, formula)


def standard(written: str) -> str:
    """Of a formula as a person writes it, perhaps with semicolons and decimal commas, or with Sheet.A1."""
    formula = "=" + written.strip().removeprefix("=")
    if outside_texts(formula, ";", "") != formula:
        formula = outside_texts(outside_texts(formula, r"(?<=\d),(?=\d)", "."), ";", ",")
    return _DOTTED_SHEET.sub(lambda found: f"{found[1]}!" if found[1] else found[0], formula)


def comparable(formula: str, with_references: bool = True) -> str:
    """Programs set capitals, spaces, brackets and the digits of numbers in their own ways."""
    formula = rewritten(formula, lambda one: one._replace(sheet=one.sheet.strip("'")) if with_references else "@")
    formula = outside_texts(formula, r"(?<![\w$])\d*\.?\d+(?:[eE][-+]?\d+)?", lambda one: f"{float(one):.15g}")
    return outside_texts(formula, r"COM\.MICROSOFT\.|[\s()]", "").casefold()


def copied(formula: str, down: int, right: int) -> str:
    def shifted(reference: Reference) -> Reference | str:
        ends = []
        for end in reference.ends:
            row = end.row + down * bool(end.row and not end.is_row_fixed)
            column = end.column + right * bool(end.column and not end.is_column_fixed)
            if (end.row and row < 1) or (end.column and column < 1):
                return BROKEN
            ends.append(end._replace(row=row, column=column))
        return reference._replace(ends=tuple(ends))

    return rewritten(formula, shifted) if formula and (down or right) else formula


def after_inserting(formula: str, axis: Axis, at: int, count: int) -> str:
    return _renumbered(formula, axis, lambda first, last: (first + count * (first >= at), last + count * (last >= at)))


def after_deleting(formula: str, axis: Axis, gone: Sequence[int]) -> str:
    """`gone` is sorted."""
    return _renumbered(formula, axis, lambda one, end: (one - bisect_left(gone, one), end - bisect_right(gone, end)))


def after_moving(formula: str, source: Area, down: int, right: int) -> str:
    def followed(reference: Reference) -> Reference:
        if reference.sheet or not all(source.holds((end.row, end.column)) for end in reference.ends):
            return reference
        ends = (end._replace(row=end.row + down, column=end.column + right) for end in reference.ends)
        return reference._replace(ends=tuple(ends))

    return rewritten(formula, followed)


def _renumbered(formula: str, axis: Axis, span_of: Callable[[int, int], tuple[int, int]]) -> str:
    def changed(reference: Reference) -> Reference | str:
        first, last = (getattr(reference.ends[at], axis) for at in (0, -1))
        if reference.sheet or not first:
            return reference
        span = span_of(first, last)
        pairs = zip(reference.ends, span, strict=False)
        ends = (end._replace(row=n) if axis == "row" else end._replace(column=n) for end, n in pairs)
        return BROKEN if span[0] > span[1] else reference._replace(ends=tuple(ends))

    return rewritten(formula, changed)


def _reference(found: re.Match[str]) -> Reference:
    parts = (one.groups("") for one in map(_END.fullmatch, found[2].split(":")) if one)
    ends = (End(int(row or 0), column_number(name), bool(fixed), bool(held)) for held, name, fixed, row in parts)
    return Reference(found[1] or "", tuple(ends))
