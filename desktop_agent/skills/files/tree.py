"""The files as they are on disk, or as they would be after some operations."""

import os
import re
import stat
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from desktop_agent.domain.file_operations import Operation
from desktop_agent.domain.planners import GiveUp

MOST_ENTRIES = 100_000


@dataclass(frozen=True)
class Entry:
    path: Path
    is_folder: bool
    size: int
    modified: float
    origin: Path | None
    """Where it is on disk now; None for one that is still to be made."""


@dataclass(frozen=True)
class Tree:
    changed: dict[Path, Entry | None] = field(default_factory=dict)
    """None for what would be gone."""

    def entry(self, path: Path) -> Entry | None:
        if path in self.changed:
            return self.changed[path]
        for parent in (one for one in path.parents if one in self.changed) if self.changed else ():
            holder = self.changed[parent]
            return on_disk(holder.origin / path.relative_to(parent), path) if holder and holder.origin else None
        return on_disk(path, path)

    def is_folder(self, path: Path) -> bool:
        return bool((entry := self.entry(path)) and entry.is_folder)

    def inside(self, folder: Path) -> list[Entry]:
        """In the order of their names, with 2 before 10. Raises GiveUp."""
        holder = self.entry(folder)
        try:
            names = set(os.listdir(holder.origin)) if holder and holder.origin else set()  # noqa: PTH208
        except OSError as error:
            raise GiveUp(f"{folder} cannot be read ({error.strerror}); fix its rights.") from None
        names |= {path.name for path in self.changed if path.parent == folder}
        if len(names) > MOST_ENTRIES:
            raise GiveUp(f"{folder} holds more than {MOST_ENTRIES:,} files; split it up.")
        return [entry for name in sorted(names, key=_natural) if (entry := self.entry(folder / name))]

    def beneath(self, folder: Path) -> Iterator[Entry]:
        """Without what is hidden, and not through links."""
        for entry in (one for one in self.inside(folder) if not one.path.name.startswith(".")):
            yield entry
            if entry.is_folder and not (entry.origin and entry.origin.is_symlink()):
                yield from self.beneath(entry.path)

    def after(self, operations: Sequence[Operation]) -> "Tree":
        """Raises GiveUp for one that would overwrite something, or has nothing to work on."""
        tree = Tree(dict(self.changed))
        for operation in operations:
            tree._apply(operation)
        return tree

    def _apply(self, operation: Operation) -> None:
        source, target = operation.source, operation.target
        entry = self.entry(source) if source else None
        if source and not entry:
            raise GiveUp(f"There is no {source}; check the name.")
        if target:
            self._require_free(target, source, is_a_move=operation.kind == "move")
            made = Entry(target, operation.kind == "make_folder", len(operation.content), 0, None)
            self.changed[target] = replace(entry, path=target) if entry else made
        if source and entry and entry.is_folder:  # What was changed within it goes along.
            for path, inner in [one for one in self.changed.items() if source in one[0].parents]:
                if target:
                    place = target / path.relative_to(source)
                    self.changed[place] = inner and replace(inner, path=place)
                if operation.kind != "copy":
                    del self.changed[path]
        if source and operation.kind != "copy":
            self.changed[source] = None

    def _require_free(self, target: Path, source: Path | None, is_a_move: bool) -> None:
        if source and source in target.parents:
            raise GiveUp(f"{source} cannot go inside itself; choose another folder.")
        if not self.is_folder(target.parent):
            raise GiveUp(f"There is no folder {target.parent}; check its name, or make it first.")
        if there := self.entry(target):
            is_itself = (
                is_a_move and source and there.origin and there.origin != source and _is_same(there.origin, source)
            )
            if not (is_itself and str(source).casefold() == str(target).casefold()):
                raise GiveUp(f"{target} would be overwritten, so I changed nothing; choose another name.")


def on_disk(origin: Path, path: Path) -> Entry | None:
    try:
        facts = origin.stat() if origin.exists() else origin.lstat()
    except (OSError, ValueError):
        return None
    is_folder = stat.S_ISDIR(facts.st_mode)
    return Entry(path, is_folder, 0 if is_folder else facts.st_size, facts.st_mtime, origin)


def _is_same(one: Path, other: Path) -> bool:
    return os.path.lexists(other) and one.lstat().st_ino == other.lstat().st_ino


def _natural(name: str) -> list[tuple[int, str]]:
    return [(int(digits or -1), words) for digits, words in re.findall(r"([0-9]{1,18})|([^0-9]+)", name.casefold())]
