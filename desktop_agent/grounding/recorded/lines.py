"""Words within the lines that were read from pixels."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from functools import reduce
from typing import TypeVar

from desktop_agent.domain.elements import TAKES_TYPING, Element, Role, Word
from desktop_agent.domain.geometry import Box
from desktop_agent.grounding.queries import in_reading_order
from desktop_agent.grounding.spelling import LOOK_ALIKE, plain, sameness

_Placed = TypeVar("_Placed", Element, Word)
_MOST_LINES = 4


def runs_of(words: str, elements: Sequence[Element], apart: bool = False) -> list[Element]:
    """With `apart`, only runs that a gap sets off from the rest of the line: "Save" is not in "Save As"."""
    runs: dict[Box, Element] = {}
    for line in (one.words for one in elements if one.role not in (Role.TEXT_AREA, Role.TABLE)):
        breaks = [n for n in range(1, len(line)) if line[n].box.left - line[n - 1].box.right > line[n].box.height]
        edges = [0, *breaks, len(line)] if apart else list(range(len(line) + 1))
        for start, end in ((a, b) for a in edges for b in edges if 0 < b - a <= len(words.split()) + 2):
            text = " ".join(word.text for word in line[start:end])
            box = reduce(Box.union, (word.box for word in line[start:end]))
            if sameness(words, text, from_pixels=True) and not any(box.overlap(other) > 0.3 for other in runs):
                runs[box] = Element(Role.TEXT, box, "text", text)
    return in_reading_order(list(runs.values()))


def wrapped_runs_of(words: str, elements: Sequence[Element]) -> list[Element]:
    """A caption under an icon, which a larger font breaks over lines, even within a word."""
    pieces = list(dict.fromkeys(word for one in elements if one.role is Role.TEXT for word in one.words))
    nearby = _nearby(pieces)
    under = {piece: [one for one in nearby(piece.box) if _is_under(one.box, piece.box)] for piece in pieces}
    lower = {one for below in under.values() for one in below}
    runs = []
    for first in (piece for piece in pieces if under[piece] and piece not in lower):
        column = [first]
        while len(column) < _MOST_LINES and (below := under[column[-1]]):
            column.append(below[0])
        text = "".join(one.text.removesuffix("-") for one in column)
        if sameness(words, text, from_pixels=True) >= LOOK_ALIKE:
            runs.append(Element(Role.TEXT, first.box, "text", words))
    return runs


def fields_with_split_label(label: str, elements: Sequence[Element]) -> list[Element]:
    """Of a label that wraps, or is read in two pieces, a field is given only one piece."""
    lines = [one for one in elements if one.role is Role.TEXT]
    nearby = _nearby(lines)
    pieces = {
        plain(piece.name)
        for first in lines
        for second in nearby(first.box)
        if first.box.grown(first.box.height).intersection(second.box).area
        and sameness(label, f"{first.name} {second.name}", from_pixels=True)
        for piece in (first, second)
    }
    return [one for one in elements if one.role in TAKES_TYPING and plain(one.label) in pieces]


def _nearby(things: Sequence[_Placed]) -> Callable[[Box], list[_Placed]]:
    """Gives those within a few lines of a box, the highest first. A busy screen has too many to try every pair."""
    ordered = sorted(things, key=lambda one: one.box.top)
    tops, reach = [one.box.top for one in ordered], 2 * max((one.box.height for one in ordered), default=0)
    return lambda box: ordered[bisect_left(tops, box.top - reach) : bisect_right(tops, box.bottom + reach)]


def _is_under(box: Box, upper: Box) -> bool:
    is_centred = abs(box.center.x - upper.center.x) <= max(box.height, upper.height)
    return is_centred and upper.bottom <= box.top <= upper.bottom + 1.2 * max(box.height, upper.height)
