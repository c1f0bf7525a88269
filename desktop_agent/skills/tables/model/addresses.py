"""Cells and ranges. Rows and columns count from 1, as in a spreadsheet."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

Place = tuple[int, int]
"""Row and column."""

LAST_ROW, LAST_COLUMN = 1_048_576, 16_384
_AREA = re.compile(r"([A-Z]{1,3})([1-9]\d{0,6})(?::([A-Z]{1,3})([1-9]\d{0,6}))?")


class Area(NamedTuple):
    top: int
    left: int
    bottom: int
    right: int

    @classmethod
    def around(cls, places: Iterable[Place]) -> "Area":
        rows, columns = zip(*places, strict=True)
        return cls(min(rows), min(columns), max(rows), max(columns))

    def __str__(self) -> str:
        first, last = address(self.corner), address((self.bottom, self.right))
        return first if first == last else f"{first}:{last}"

    @property
    def corner(self) -> Place:
        return self.top, self.left

    @property
    def rows(self) -> range:
        return range(self.top, self.bottom + 1)

    @property
    def columns(self) -> range:
        return range(self.left, self.right + 1)

    @property
    def size(self) -> int:
        return len(self.rows) * len(self.columns)

    def places(self) -> Iterator[Place]:
        return ((row, column) for row in self.rows for column in self.columns)

    def holds(self, place: Place) -> bool:
        return self.top <= place[0] <= self.bottom and self.left <= place[1] <= self.right

    def meets(self, other: "Area") -> bool:
        is_apart = other.top > self.bottom or other.bottom < self.top
        return not (is_apart or other.left > self.right or other.right < self.left)

    def at(self, corner: Place) -> "Area":
        return Area(*corner, corner[0] + self.bottom - self.top, corner[1] + self.right - self.left)


def letters(column: int) -> str:
    before, last = divmod(column - 1, 26)
    return (letters(before) if before else "") + chr(ord("A") + last)


def column_number(name: str) -> int:
    return sum((ord(letter) - ord("A") + 1) * 26**at for at, letter in enumerate(reversed(name.upper())))


def address(place: Place) -> str:
    return f"{letters(place[1])}{place[0]}"


def area_of(text: str) -> Area | None:
    if not (found := _AREA.fullmatch(re.sub(r"[$ ]", "", text).upper())):
        return None
    ends = [(int(row), column_number(name)) for name, row in (found.group(1, 2), found.group(3, 4)) if name]
    area = Area.around(ends)
    return area if area.bottom <= LAST_ROW and area.right <= LAST_COLUMN else None


def runs_of(numbers: Iterable[int]) -> list[range]:
    """The stretches of consecutive numbers."""
    groups = ([n for _, n in run] for _, run in groupby(enumerate(sorted(set(numbers))), lambda one: one[1] - one[0]))
    return [range(run[0], run[-1] + 1) for run in groups]


def areas_of(places: Iterable[Place]) -> list[Area]:
    """Rectangles that cover just these places."""
    columns_by_run: dict[range, list[int]] = {}
    for column, cells in groupby(sorted(places, key=lambda place: place[1]), lambda place: place[1]):
        for run in runs_of(row for row, _ in cells):
            columns_by_run.setdefault(run, []).append(column)
    return [
        Area(rows[0], columns[0], rows[-1], columns[-1])
        for rows, numbers in columns_by_run.items()
        for columns in runs_of(numbers)
    ]
