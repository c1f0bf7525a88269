"""Makes a call's changes to files, reads the folders again, and notes how to take them back."""

import filecmp
import hashlib
import os
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel

from desktop_agent.domain.actions import Call
from desktop_agent.domain.file_operations import FileChanges, Operation
from desktop_agent.domain.planners import GiveUp
from desktop_agent.domain.policy import Deed
from desktop_agent.skills.definition import Effect, Mark, call, skill
from desktop_agent.skills.files import file_manager
from desktop_agent.skills.files.selection import TREE, tree_of
from desktop_agent.skills.files.tree import Tree, on_disk
from desktop_agent.skills.work import Doing, Work, setback

MOST_OPERATIONS = 20_000
_MOST_ROUNDS_BY_HAND = 12
"""A file manager takes about a second for each name that is typed, and each folder that is pasted into."""
_BINS = (".local/share/Trash/files", ".Trash")
_ONLY_IN_THE_BIN = "It is in the bin, and the file manager can restore it"


class Reversal(BaseModel):
    kind: Literal["move", "bin", "remove_folder", "make_folder"]
    source: Path | None = None
    target: Path | None = None
    stamp: str = ""
    """Of the source, as the run left it."""


def change(
    work: Work, what: str, operations: Sequence[Operation], deed: Deed | None = None, on_disk_only: bool = False
) -> Doing[None]:
    if len(operations) > MOST_OPERATIONS:
        raise GiveUp(f"That is {len(operations):,} files, and the limit is {MOST_OPERATIONS:,}; name fewer.")
    if any(one.source and work.view.home.is_relative_to(one.source) for one in operations):
        raise GiveUp("That holds your whole home folder; name something inside it.")
    wanted = tree_of(work).after(operations)
    if not operations:
        yield from work.conclude(True, "All was as it should be already.")
        return
    if not work.is_rehearsal:  # A refusal must come before the change is noted as begun.
        yield from _ask_for(work, what, operations, only_for_leave=True)
    if not work.intend(what, sum(one.kind != "make_folder" for one in operations) or len(operations), deed):
        work.things[TREE] = wanted
        return
    folders = {path.parent for one in operations for path in one.paths}
    before = {entry.path for folder in folders for entry in Tree().inside(folder) if entry.path.name[0] != "."}
    inodes = {one.source: one.source.lstat().st_ino for one in operations if one.kind == "bin" and one.source}
    try:
        yield from _carry_out(work, what, operations, on_disk_only)
    finally:
        _note_undo(work, operations, inodes)
    fault = next(_faults(operations, wanted, before), "")
    yield from work.conclude(not fault, fault or f"The disk shows it: {what}.")


@skill(
    says="Put the files back",
    effect=Effect.CHANGES,
    proof="The folders are read again",
    examples={},
    rehearses=True,
    is_listed=False,
    is_an_undo=True,
)
def restore_files(work: Work, reversals: Annotated[tuple[Reversal, ...], Mark.HIDDEN]) -> Doing[None]:
    """Take changes to files back, unless one of the files has changed since."""
    tree = tree_of(work)
    for one in (one for one in reversals if one.source and one.stamp):
        entry = tree.entry(one.source or Path())
        if not entry or (entry.origin and _stamp(entry.origin, tree) not in (one.stamp, None)):
            raise GiveUp(f"{one.source} has {'changed' if entry else 'gone'} since, so nothing was taken back.")
    operations = [Operation(one.kind, one.source, one.target) for one in reversals]
    after = tree.after([one for one in operations if one.kind != "remove_folder"])
    emptied = {one.source for one in operations if one.kind == "remove_folder" and one.source}
    for folder in emptied:
        if any(entry.path not in emptied for entry in after.inside(folder)):
            raise GiveUp(f"Something has been put into {folder} since, so nothing was taken back.")
    yield from change(
        work, f"Put {len(operations):,} files and folders back as they were", operations, on_disk_only=True
    )
    for one in reversals if not work.is_rehearsal else ():
        if one.source and one.source.parent.match("Trash/files"):  # The bin's own note of it.
            (one.source.parent.with_name("info") / f"{one.source.name}.trashinfo").unlink(missing_ok=True)


def _carry_out(work: Work, what: str, operations: Sequence[Operation], on_disk_only: bool) -> Doing[None]:
    """The bin is always the system's own: a file manager that finds none deletes for good."""
    batches = [list(batch) for _, batch in groupby(operations, _batch_of)]
    is_shown = not on_disk_only and file_manager.is_in_front(work) and all(map(_can_be_asked_for, operations))
    home = (yield from file_manager.current_folder(work)) if is_shown and len(batches) <= _MOST_ROUNDS_BY_HAND else None
    if not home or not any(path.is_relative_to(home) for one in operations for path in one.paths):
        yield from _ask_for(work, what, operations)
        return
    for batch in batches:
        if not (yield from file_manager.carry_out(work, batch)):
            yield from _ask_for(work, what, batch)
    yield from file_manager.come_back(work, home)


def _ask_for(work: Work, what: str, batch: Sequence[Operation], only_for_leave: bool = False) -> Doing[None]:
    action = Call(name="files", arguments={"change": what})
    step = yield from work.attempt(FileChanges(action, operations=tuple(batch), is_only_for_leave=only_for_leave))
    if not step.verdict.went_through:
        raise setback(step)


def _batch_of(operation: Operation) -> object:
    source, target = operation.source, operation.target
    return (operation.kind, target.parent) if source and target and source.name == target.name else id(operation)


def _can_be_asked_for(operation: Operation) -> bool:
    source, target = operation.source, operation.target
    is_a_rename = source and target and operation.kind == "move" and source.parent == target.parent
    return operation.kind == "make_folder" or bool(is_a_rename or (source and target and source.name == target.name))


def _faults(operations: Sequence[Operation], wanted: Tree, before: set[Path]) -> Iterator[str]:
    for path in sorted({*before, *wanted.changed}):
        stays = all(wanted.changed.get(parent, True) for parent in path.parents)
        should, there = wanted.changed.get(path, stays), on_disk(path, path)
        if bool(should) != bool(there) and not any(
            one.target and _is_a_respelling(one.target, path) for one in operations
        ):
            yield f"{path} is {'still there' if there else 'missing'}."
        elif (
            there and should and should is not True and (there.is_folder, there.size) != (should.is_folder, should.size)
        ):
            yield f"{path} is not whole."
    for one in operations:
        if one.kind == "copy" and one.source and one.target and not _is_a_copy(one.source, one.target):
            yield f"{one.target} differs from {one.source}."
        elif one.kind == "write" and one.target and one.target.read_bytes() != one.content:
            yield f"{one.target} does not hold what was written."


def _is_a_respelling(target: Path, path: Path) -> bool:
    """Where the disk does not mind case, the old name still finds the file."""
    is_alike = target != path and str(target).casefold() == str(path).casefold()
    return is_alike and target.name in os.listdir(target.parent) and path.name not in os.listdir(path.parent)  # noqa: PTH208


def _is_a_copy(source: Path, copy: Path) -> bool:
    if source.is_symlink() or not source.is_dir():
        return source.is_symlink() or (copy.is_file() and filecmp.cmp(source, copy, shallow=False))
    names = {one.name for one in source.iterdir()}
    return names == {one.name for one in copy.iterdir()} and all(_is_a_copy(source / n, copy / n) for n in names)


def _note_undo(work: Work, operations: Sequence[Operation], inodes: dict[Path, int]) -> None:
    """Of those that were made, also where the rest was not."""
    bins = [work.view.home / one for one in _BINS] + [Path(os.environ.get("XDG_DATA_HOME", "/"), "Trash/files")]
    binned = {one.lstat().st_ino: one for place in bins if inodes and place.is_dir() for one in place.iterdir()}
    targets, sources = ({getattr(one, end) for one in operations} for end in ("target", "source"))
    reversals: list[Reversal | None] = []
    for one in reversed(operations):
        has_left = not one.source or one.kind == "copy" or one.source in targets or not os.path.lexists(one.source)
        if not has_left or (one.target and not os.path.lexists(one.target) and one.target not in sources):
            continue
        place = binned.get(inodes[one.source]) if one.source in inodes and one.kind == "bin" else one.target
        if one.kind in ("make_folder", "remove_folder"):
            opposite: Literal["remove_folder", "make_folder"] = "remove_folder" if one.target else "make_folder"
            reversals.append(Reversal(kind=opposite, source=one.target, target=one.source))
        elif one.kind in ("copy", "write") and place:
            reversals.append(Reversal(kind="bin", source=place, stamp=_stamp(place) or ""))
        else:
            stamp = _stamp(place) or "" if place else ""
            reversals.append(Reversal(kind="move", source=place, target=one.source, stamp=stamp) if place else None)
    if not reversals:
        work.note_unchanged()
    elif all(reversals):
        data = [one.model_dump(mode="json", exclude_defaults=True) for one in reversals if one]
        work.note_undo(call("restore_files", reversals=data))
    else:
        work.note_undo(why_final=_ONLY_IN_THE_BIN)


def _stamp(path: Path, tree: Tree | None = None) -> str | None:
    """Of the sizes and times of a file, or of all in a folder. None where a rehearsal has changed things in it."""
    if tree and any(path in one.parents for one in tree.changed):
        return None
    files = (
        sorted(Path(parent, name) for parent, _, names in os.walk(path) for name in names) if path.is_dir() else [path]
    )
    facts = [
        (str(one.relative_to(path)), (s := one.lstat()).st_size, s.st_mtime_ns) for one in files if os.path.lexists(one)
    ]
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:12]
