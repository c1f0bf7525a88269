"""The cells of a spreadsheet that are on show, read from pixels by its column letters and row numbers."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median
from string import ascii_uppercase

from desktop_agent.domain.elements import Element, Role
from desktop_agent.domain.geometry import Box
from desktop_agent.domain.planners import GiveUp
from desktop_agent.domain.scenes import Scene
from desktop_agent.grounding.queries import same_row

_FEWEST_HEADERS = 4
_EMPTY_ROWS_AT_THE_END = 2
_WORD = re.compile(r"[^\W\d_]{4,}")
_LOOK_ALIKES = str.maketrans("yjlIgDQ", "viiiqOO")


@dataclass(frozen=True)
class Grid:
    cells: dict[tuple[str, int], Element]
    lowest_row: int = 0
    """The last one that shows."""

    @property
    def heads(self) -> dict[str, str]:
        """A number that stands alone to the right of the table, as a total may, heads nothing."""
        used = [column for column, _ in self.cells]

        def is_stray(column: str, name: str) -> bool:
            is_apart = column > min(used) and chr(ord(column) - 1) not in used
            return is_apart and used.count(column) == 1 and not any(map(str.isalpha, name))

        first_row = {column: cell.name for (column, row), cell in sorted(self.cells.items()) if row == 1}
        return {column: name for column, name in first_row.items() if not is_stray(column, name)}

    @property
    def keys(self) -> dict[int, str]:
        return {row: cell.name for (column, row), cell in self.cells.items() if column == "A" and row > 1}

    def spelled_as_in(self, words: str) -> "Grid":
        """Grid lines cut into letters, so "Priya" may have been read as "Priva"."""
        seen = {word for cell in self.cells.values() for word in _WORD.findall(cell.name.casefold())}
        said = {_outline(word): word for word in _WORD.findall(words) if word.casefold() not in seen}

        def respelled(cell: Element) -> Element:
            return replace(cell, name=_WORD.sub(lambda word: said.get(_outline(word[0]), word[0]), cell.name))

        return replace(self, cells={place: respelled(cell) for place, cell in self.cells.items()})

    @property
    def last_row(self) -> int:
        """Gives up if the table may go on out of sight: the row after the last one seen would then hold data."""
        last = max((row for _, row in self.cells), default=0)
        if last and last > self.lowest_row - _EMPTY_ROWS_AT_THE_END:
            raise GiveUp("The table goes on below the window, so I cannot see where it ends; name the cells.")
        return last


def read_grid(scene: Scene) -> Grid:
    """Headers are evenly enough spaced that one which was misread, as the highlighted one may be, is inferred."""
    words = [
        one
        for one in scene.elements
        if one.name and one.role in (Role.TEXT, Role.BUTTON) and one.source != "accessibility"
    ]
    letters = [one for one in words if re.fullmatch("[A-Z]", one.name)]
    top = max(([other for other in letters if same_row(one.box, other.box)] for one in letters), key=len, default=[])
    if len(top) < _FEWEST_HEADERS:
        return Grid({})
    below = [one for one in words if one.box.top >= top[0].box.bottom]
    numbers = [one for one in below if one.name.isdecimal() and one.box.left < scene.region.left + 4 * one.box.height]
    if len(numbers) < _FEWEST_HEADERS:
        return Grid({})
    across = _positions([(one.box.center.x, ascii_uppercase.index(one.name)) for one in top], first=0)
    down = _positions([(one.box.center.y, int(one.name)) for one in numbers], first=1)
    if not across or not down:
        return Grid({})
    edge = median(one.box.right for one in numbers)
    half_a_column = (max(across.values()) - min(across.values())) / len(across) / 2
    right, bottom = round(max(across.values()) + half_a_column), round(max(down.values())) + 1
    inside = Box(round(edge) + 1, top[0].box.bottom, right, bottom)
    cells = {}
    for word in (one for one in below if inside.contains(one.box.center)):
        column = min(across, key=lambda index: abs(across[index] - word.box.center.x))
        row = min(down, key=lambda index: abs(down[index] - word.box.center.y))
        cells[ascii_uppercase[column], row] = word
    return Grid(cells, max(down))


def _outline(word: str) -> str:
    return word.translate(_LOOK_ALIKES).casefold()


def _positions(headers: list[tuple[int, int]], first: int) -> dict[int, float]:
    """Where each index lies, from pairs of place and index. Only those that agree with a neighbour are believed."""
    in_step = [(one, other) for one, other in pairwise(sorted(headers)) if other[1] == one[1] + 1]
    if not in_step:
        return {}
    seen = {index: place for pair in in_step for place, index in pair}
    pitch = median(other[0] - one[0] for one, other in in_step)
    indexes = range(max(min(seen) - 2, first), max(seen) + 1)
    nearest = {index: min(seen, key=lambda other: abs(other - index)) for index in indexes}
    return {index: seen[other] + (index - other) * pitch for index, other in nearest.items()}
