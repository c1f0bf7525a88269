"""Changes to files and folders."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from desktop_agent.domain.planners import Move

OperationKind = Literal["make_folder", "write", "move", "copy", "bin", "remove_folder"]
"""None overwrites, and only an empty folder is ever removed for good."""


@dataclass(frozen=True)
class Operation:
    kind: OperationKind
    source: Path | None = None
    target: Path | None = None
    content: bytes = b""

    @property
    def paths(self) -> list[Path]:
        return [one for one in (self.source, self.target) if one]


@dataclass(frozen=True, kw_only=True)
class FileChanges(Move):
    """The policy sees all their paths. It proves nothing: the skill reads the folders again."""

    operations: tuple[Operation, ...]
    is_only_for_leave: bool = False
    """They are only held against the policy. A later move, or the file manager, makes them."""
