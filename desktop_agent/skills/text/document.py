"""A document as it was read: its lines, and in a formatted one their looks and what stands among the words."""

import unicodedata
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from itertools import accumulate
from typing import Literal, NamedTuple

from desktop_agent.domain.wording import digest_of

Marker = Literal["", "bullets", "numbers"]
Box = tuple[int, ...]


class Kind(Enum):
    PLAIN = "plain"
    FORMATTED = "formatted"  # Its lines are the program's plain copy, so places are found by measuring.
    OUTLINED = "outlined"  # The program gave its structure, so the keys to any place can be worked out.
    SLIDES = "slides"


class Look(NamedTuple):
    """Of one character."""

    styles: frozenset[str] = frozenset()
    """Bold, italic and underline."""
    rest: str = ""
    link: str = ""


class Inset(NamedTuple):
    """A field, which shows as text, or a picture or a footnote's sign, which takes none."""

    kind: str
    start: int
    end: int
    presses: int
    """Of an arrow key, to cross it."""


class Paragraph(NamedTuple):
    """A line's format."""

    style: str = ""
    level: int = 0
    """Of a heading."""
    marker: Marker = ""


class Line(NamedTuple):
    """In a wanted document, a format or a look that is None is left to the program."""

    text: str
    format: Paragraph | None = None
    looks: tuple[Look | None, ...] = ()
    """One for each character, or none."""
    insets: tuple[Inset, ...] = ()
    box: Box = ()
    """The same for lines that flow together: those of one cell, between two tables, or in one shape of a slide."""
    is_in_a_cell: bool = False

    @property
    def is_blank(self) -> bool:
        return not self.text.strip() and not self.insets

    @property
    def level(self) -> int:
        return self.format.level if self.format else 0

    @property
    def marker(self) -> Marker:
        """A heading's number comes with its style."""
        return self.format.marker if self.format and not self.level else ""

    def without_fields(self) -> tuple[str, tuple[Look | None, ...]]:
        """What a field shows may change by itself, as a page number does."""
        text, looks = self.text, self.looks
        for inset in reversed(self.insets):
            text = f"{text[: inset.start]}\ufffc{inset.kind}\ufffc{text[inset.end :]}"
            looks = looks and looks[: inset.start] + (None,) * (len(inset.kind) + 2) + looks[inset.end :]
        return text, looks

    def fits(self, wanted: "Line") -> bool:
        if self == wanted:
            return True
        (text, looks), (wanted_text, wanted_looks) = self.without_fields(), wanted.without_fields()
        if text != wanted_text or wanted.format not in (None, self.format):
            return False
        triples = zip(text, looks, wanted_looks, strict=False)
        return all(want in (None, look) or (look is None and letter.isspace()) for letter, look, want in triples)


class Spot(NamedTuple):
    """A place for the caret."""

    line: int
    presses: int
    """Of the right arrow, from the start of the line."""
    column: int


class Slide(NamedTuple):
    shapes: tuple[str, ...]
    """Their kinds, in the order in which Tab goes through them."""
    master: str = ""
    notes: str = ""
    other_text: str = ""
    """In tables and groups."""
    is_hidden: bool = False


@dataclass(frozen=True)
class Document:
    lines: tuple[Line, ...]
    kind: Kind = Kind.PLAIN
    ends_in_a_break: bool = False
    slides: tuple[Slide, ...] = ()
    elsewhere: str = field(default="", compare=False)
    """Text outside the lines: of footnotes, comments and frames."""

    @classmethod
    def of(cls, text: str, kind: Kind = Kind.PLAIN) -> "Document":
        rows = text.removesuffix("\n").split("\n") if text else []
        return cls(tuple(map(Line, rows)), kind, text.endswith("\n"))

    @cached_property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines) + "\n" * bool(self.ends_in_a_break and self.lines)

    @cached_property
    def starts(self) -> list[int]:
        """Of each line in the text, and one more."""
        return list(accumulate((len(line.text) + 1 for line in self.lines), initial=0))

    @cached_property
    def digest(self) -> str:
        if self.kind is Kind.PLAIN:
            return digest_of(self.text)
        parts = []
        for line in self.lines:
            text, looks = line.without_fields()
            named = {look: (sorted(look.styles), look.rest, look.link) for look in dict.fromkeys(looks) if look}
            numbers = {look: number for number, look in enumerate(named)}
            parts.append((text, line.format, list(named.values()), [look and numbers[look] for look in looks]))
        return digest_of(repr((parts, self.slides)))

    @property
    def noun(self) -> str:
        return "line" if self.kind is Kind.PLAIN else "paragraph"

    def line_at(self, offset: int) -> int:
        return min(bisect_right(self.starts, offset), len(self.lines)) - 1

    def start_of(self, number: int) -> Spot:
        return Spot(number, 0, 0)

    def end_of(self, number: int) -> Spot:
        return self.spot(number, len(self.lines[number].text), is_past_insets=True)

    def spot(self, number: int, column: int, is_past_insets: bool) -> Spot:
        """`is_past_insets` tells on which side of a picture that stands just there."""
        line = self.lines[number]
        crossed = [one for one in line.insets if one.end <= column and (is_past_insets or one.start < column)]
        saved = sum(presses_across(line.text[one.start : one.end]) - one.presses for one in crossed)
        return Spot(number, presses_across(line.text[:column]) - saved, column)

    def first_misfit(self, wanted: "Document") -> str:
        """Where this is not as wanted; empty if nowhere."""
        if self.kind is Kind.PLAIN and self.text == wanted.text:
            return ""
        pairs = enumerate(zip(self.lines, wanted.lines, strict=False), 1)
        if number := next((number for number, (line, want) in pairs if not line.fits(want)), 0):
            is_text = self.lines[number - 1].text != wanted.lines[number - 1].text
            place = f"slide {self.lines[number - 1].box[0] + 1}" if self.slides else f"{self.noun} {number}"
            return f"{place} has {'other text' if is_text else 'another format'}"
        if len(self.lines) != len(wanted.lines):
            return f"it has {len(self.lines)} {self.noun}s in place of {len(wanted.lines)}"
        is_moved = self.slides and [one.box[0] for one in self.lines] != [one.box[0] for one in wanted.lines]
        if is_moved or self.slides != wanted.slides:
            return "the slides are not those wanted"
        return "its end differs" if self.kind is Kind.PLAIN else ""


def presses_across(text: Iterable[str]) -> int:
    """An accent goes with its letter, and joined emoji are one."""
    count, is_joined = 0, False
    for letter in text:
        is_added = unicodedata.category(letter) in ("Mn", "Me") or letter == "\u200d" or "🏻" <= letter <= "🏿"
        count += not (is_added or is_joined)
        is_joined = letter == "\u200d"
    return count
