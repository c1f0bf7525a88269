"""Moves that carry text into a program and out of it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from desktop_agent.domain.cells import CellKind
from desktop_agent.domain.planners import Move


@dataclass(frozen=True, kw_only=True)
class CellEntry(Move):
    """Its Type is all that the current cell is to hold. That cell is the current one afterwards too."""

    kind: CellKind


@dataclass(frozen=True, kw_only=True)
class RangeKeys(Move):
    """Its Press or Click reaches the box that names the current cell. Each range is selected there, and given keys."""

    orders: tuple[tuple[str, tuple[str, ...]], ...]
    """What is copied with them is off the clipboard again afterwards."""


Keys = tuple[tuple[str, int], ...]
"""Chords, each with how often it is pressed."""


@dataclass(frozen=True, kw_only=True)
class AtSelection(Move):
    """Its Press acts on what other keys select just before. Those may only move the caret."""

    selecting: Keys = ()
    is_in_a_document: bool = False
    """The skill has seen to it that the text has the keyboard, and not an editor's terminal."""


@dataclass
class Copied:
    text: str | None = None
    """None when nothing was copied."""
    formats: Mapping[str, bytes] = field(default_factory=dict)
    """Those of the wanted ones that the program offered."""


@dataclass(frozen=True, kw_only=True)
class Copy(AtSelection):
    """Its Press copies what is selected. That goes to `copied`, and is not stored with the run."""

    formats: tuple[str, ...] = ()
    """Wanted beside the text, by their names on Linux."""
    wants_one_format: bool = False
    """The first that is offered will do."""
    most_cells: int = 0
    """If the text has more cells than this, the formats are not fetched."""
    leaving: Keys = ()
    """These undo the selection afterwards."""
    copied: Copied = field(default_factory=Copied)


@dataclass(frozen=True, kw_only=True)
class Paste(AtSelection):
    """Its Press pastes this. It proves nothing: the skill reads its thing again."""

    text: str
    formats: Mapping[str, bytes] = field(default_factory=dict)
    until: Callable[[], object] | None = None
    """The contents are kept on the clipboard until this gives something."""
    copies_first: bool = False
    """The program pastes its own copy of what is selected, and not the text."""


@dataclass(frozen=True, kw_only=True)
class Comparison(Move):
    """A skill has read its thing again, exactly, and held it against the state that it wanted."""

    is_right: bool
    detail: str
    is_partial: bool = False
    """What was done is right, and the detail says what could not be done."""
