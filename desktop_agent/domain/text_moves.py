"""Moves that tell the executor what kind of place their text is for."""

from dataclasses import dataclass

from desktop_agent.domain.cells import CellKind
from desktop_agent.domain.planners import Move


@dataclass(frozen=True, kw_only=True)
class CellEntry(Move):
    """Its Type is all that the current cell is to hold. That cell is the current one afterwards too."""

    kind: CellKind


@dataclass(frozen=True, kw_only=True)
class DocumentEntry(Move):
    """Its Type goes into a document's text, where the editor must neither correct nor add to it."""


@dataclass(frozen=True, kw_only=True)
class DocumentCheck(Move):
    """Its Press selects the document, whose text is then read exactly. It is unconfirmed if that cannot be read."""

    holds: str
    otherwise: str = ""
    most_undos: int = 0
    """On a mismatch, how often Undo may be pressed to get `otherwise` back."""
