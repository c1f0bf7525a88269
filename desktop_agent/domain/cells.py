"""What a text is to become in a spreadsheet's cell."""

import re
from typing import Literal

CellKind = Literal["text", "number", "formula", "quantity"]
"""A quantity is a date, a percentage or the like, which the spreadsheet is left to understand."""

SYLK = 'application/x-openoffice-sylk;windows_formatname="Sylk"'

_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?")
_QUANTITY = re.compile(r"\d{4}-\d\d-\d\d|-?(?:0|[1-9]\d*)(?:(?:[.,]\d+)?%|(?:,\d+)+(?:\.\d+)?)")
_MOST_DIGITS = 15
"""Spreadsheets round what has more."""


def cell_kind(text: str, is_own: bool) -> CellKind:
    """`is_own`: the person wrote it in the task or the routine. Text from a table, a file or a screen is only data."""
    if _NUMBER.fullmatch(text) and sum(map(str.isdigit, text.lstrip("-0."))) <= _MOST_DIGITS:
        return "number"
    if is_own and text.startswith("=") and len(text) > 1:
        return "formula"
    return "quantity" if is_own and _QUANTITY.fullmatch(text) else "text"


def may_run(text: str) -> bool:
    """Whether a spreadsheet may take it for a formula if it is typed."""
    return text.lstrip().startswith(("=", "+", "-", "@")) and not _NUMBER.fullmatch(text)


def as_sylk(text: str, kind: CellKind) -> str:
    """A sheet of one cell. SYLK says whether that is text or a number, and a paste of it keeps the cell's format."""
    value = text if kind == "number" else '"' + text.replace(";", ";;").replace("\n", "\x1b :") + '"'
    return f"ID;P\r\nC;X1;Y1;K{value}\r\nE\r\n"
