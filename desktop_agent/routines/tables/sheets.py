"""What a table file holds, whatever its format."""

from dataclasses import dataclass, field
from typing import NamedTuple

Row = tuple[int, list[str]]
"""A line number, and the cells that begin on it."""

MOST_COLUMNS = 256
MOST_LINES = 50_000


class Merge(NamedTuple):
    lines: range
    columns: range
    """From 0."""


@dataclass
class Sheet:
    rows: list[Row] = field(default_factory=list)
    """A run of empty rows may be cut short."""
    hidden: set[int] = field(default_factory=set)
    merges: list[Merge] = field(default_factory=list)
    formulas: dict[tuple[int, int], str] = field(default_factory=dict)
    """By line and column."""
    is_cut_off: bool = False
    """It has values below MOST_LINES."""


def column_letters(column: int) -> str:
    """A for 0, and AA for 26."""
    return (column_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
