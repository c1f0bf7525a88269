"""All that was read of one sheet."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from decimal import Decimal
from functools import cached_property
from typing import Literal, NamedTuple

from desktop_agent.expressions.values import Cell
from desktop_agent.skills.tables.model.addresses import Area, Place

Value = str | Decimal | date | bool
NumberKind = Literal["general", "number", "currency", "percent", "date", "time", "text"]

MOST_CELLS = 2_000_000
_DAY_ZERO = datetime(1899, 12, 30)
_DAY_S = 86_400


class TextCell(Cell):
    """The sheet holds it as text, so it stays text wherever it is written."""


class Entry(NamedTuple):
    value: Value
    shown: str = ""
    formula: str = ""
    """In English, with commas and Sheet!A1."""
    is_error: bool = False
    origin: Literal["read", "written", "moved"] = "read"
    source: tuple[tuple[str, str], ...] = ()
    """The program's own description, where it is needed to write the cell back."""


class NumberFormat(NamedTuple):
    kind: NumberKind = "general"
    decimals: int | None = None
    code: str = ""
    """Tells it from others of its kind. For one that is to be set, Excel's code."""


@dataclass(frozen=True)
class Look:
    bold: bool = False
    italic: bool = False
    underline: bool = False
    colours: str = ""
    number: NumberFormat = field(default_factory=NumberFormat)
    has_rule: bool = field(default=False, compare=False)
    """The sheet checks what is typed here."""
    is_asked: bool = field(default=False, compare=False)
    """An edit has set it."""
    source: str = field(default="", compare=False, repr=False)


@dataclass(frozen=True, eq=False)
class Sheet:
    entries: Mapping[Place, Entry]
    """The cells that hold something."""
    looks: Mapping[Place, Look] = field(default_factory=dict)
    plain: Look = field(default_factory=Look)
    """The look of the other cells."""
    notes: Mapping[Place, str] = field(default_factory=dict)
    hidden: frozenset[int] = frozenset()
    is_filtered: bool = False
    merged: tuple[Area, ...] = ()
    name: str = ""
    """Empty where the program does not tell."""
    reach: Area | None = None
    """How far the looks are known, if that is beyond the cells in use."""
    is_exact: bool = True
    """False where the program gave only what its cells show."""
    is_stale: bool = False
    """It was worked out, and its formulas were not."""

    @cached_property
    def extent(self) -> Area:
        """From A1 to the last cell in use."""
        return Area.around([(1, 1), *self.entries, *self.notes, *((one.bottom, one.right) for one in self.merged)])

    @cached_property
    def formulas(self) -> Mapping[Place, str]:
        return {place: entry.formula for place, entry in self.entries.items() if entry.formula}

    @cached_property
    def digest(self) -> str:
        """Without the results of formulas, which may change by themselves."""
        numbers: dict[int, str] = {}
        parts = [str(sorted(self.hidden)), str(sorted(self.notes.items()))]
        for place, entry in sorted(self.entries.items()):
            look = self.look(place)
            if id(look) not in numbers:
                numbers[id(look)] = str(look.number)
            held = entry.formula or f"{entry.value!r}{numbers[id(look)]}"
            parts.append(f"{place}{held}{look.bold:d}{look.italic:d}{look.underline:d}")
        return hashlib.sha256("\0".join(parts).encode(errors="replace")).hexdigest()[:24]

    def look(self, place: Place) -> Look:
        return self.looks.get(place, self.plain)

    def cell(self, place: Place) -> Cell:
        """As a plan sees it."""
        if not (entry := self.entries.get(place)):
            return Cell("")
        if isinstance(entry.value, bool):
            return Cell(str(entry.value).upper())
        if isinstance(entry.value, str):
            return TextCell(entry.value) if self.is_exact else Cell(entry.value)
        return Cell(entry.shown, entry.value)

    def filled_in(self, area: Area) -> list[Place]:
        return sorted(filter(area.holds, self.entries))


def rounded(number: Decimal | str | float) -> Decimal:
    """To the 15 digits that a spreadsheet keeps."""
    return Decimal(f"{float(number):.15g}") + 0


def serial(value: Decimal | date | bool) -> Decimal:
    """The number that a spreadsheet stores."""
    if not isinstance(value, date):
        return Decimal(value)
    moment = value.replace(tzinfo=None) if isinstance(value, datetime) else datetime(value.year, value.month, value.day)
    return rounded((moment - _DAY_ZERO).total_seconds() / _DAY_S)


def day_of(number: Decimal) -> date | Decimal:
    try:
        moment = _DAY_ZERO + timedelta(seconds=round(number * _DAY_S))
    except OverflowError:
        return number
    return moment.date() if number == int(number) else moment
