"""Which files a call means: by name, pattern, type, age or size, on show or not."""

import mimetypes
import os
import time
from collections.abc import Mapping, Sequence
from datetime import date
from decimal import Decimal
from difflib import get_close_matches
from fnmatch import fnmatchcase
from itertools import islice
from pathlib import Path
from typing import Annotated

from pydantic import BeforeValidator

from desktop_agent.domain.planners import GiveUp
from desktop_agent.domain.wording import quoted
from desktop_agent.expressions.expression import Expression
from desktop_agent.expressions.values import Cell, Table, as_text
from desktop_agent.skills.files.file_manager import current_folder
from desktop_agent.skills.files.tree import MOST_ENTRIES, Entry, Tree
from desktop_agent.skills.work import Doing, Work

COLUMNS = ("Name", "Stem", "Extension", "Kind", "Size", "Modified", "Age", "Folder", "Path")
TREE = "files"
_KINDS = {
    "document": "pdf doc docx odt rtf txt md", "spreadsheet": "xls xlsx ods csv tsv", "presentation": "ppt pptx odp",
    "archive": "zip 7z rar tar gz bz2 xz", "image": "webp heic",
}  # fmt: skip


def _names(given: object) -> object:
    many = list(given) if isinstance(given, list | tuple | Table) else [given]
    return [str(as_text(one["Path"] if isinstance(one, Mapping) else one)) for one in many]


Names = Annotated[tuple[str, ...], BeforeValidator(_names)]
"""Names, paths, patterns, or rows that list_files gave."""


def tree_of(work: Work) -> Tree:
    """A real run always asks the disk."""
    tree: Tree = work.things.get(TREE, Tree()) if work.is_rehearsal else Tree()
    return tree


def path_of(work: Work, written: str, folder: Path | None = None) -> Doing[Path]:
    """One that is not whole starts in `folder`, or else in the one that the file manager shows."""
    if "\0" in written or "\n" in written:
        raise GiveUp(f"{quoted(written)} cannot be the name of a file.")
    path = work.path(written.strip())
    base = Path() if path.is_absolute() else folder or (yield from current_folder(work))
    return Path(os.path.normpath(base / path))


def nearest_folder(work: Work, written: str, base: Path | None = None) -> Doing[Path]:
    """A bare name that is no folder there may be one beside it, the one on show, or one of the home's."""
    path = yield from path_of(work, written, base)
    if path.name != written.strip() or tree_of(work).entry(path):
        return path
    shown = yield from current_folder(work)
    others = [shown / path.name, *[shown] * (shown.name == path.name), work.view.home / path.name]
    return next(filter(tree_of(work).is_folder, others), path)


def folder_of(work: Work, written: str, names: Sequence[str] = ()) -> Doing[Path]:
    if not written and names and all(work.path(one).is_absolute() for one in names):
        return work.path(names[0]).parent
    if not tree_of(work).is_folder(folder := (yield from nearest_folder(work, written))):
        raise GiveUp(f"There is no folder {folder}; check its name.")
    return folder


def selected(
    work: Work, folder: Path, names: Sequence[str], where: Expression | None, deep: bool
) -> Doing[list[Entry]]:
    """A pattern or a condition picks files, and folders only if the condition speaks of Kind."""
    tree, found = tree_of(work), dict[Path, Entry]()
    with_folders = where is not None and "kind" in map(str.casefold, where.names)
    for name in names or ["*"]:
        path = yield from path_of(work, name, folder)
        if entry := tree.entry(path):
            fitting = [entry]
        elif set(path.name) & set("*?"):
            pattern = path.name.casefold().replace("[", "[[]")
            fitting = [
                one for one in entries_in(tree, path.parent, deep) if fnmatchcase(one.path.name.casefold(), pattern)
            ]
            fitting = [one for one in fitting if with_folders or not one.is_folder]
        else:
            fitting = [_spelled_otherwise(entries_in(tree, path.parent, deep), path)]
        found |= {one.path: one for one in fitting}
    entries = list(found.values())
    return [entries[(row.number or 1) - 1] for row in where.select(as_rows(entries))] if where else entries


def entries_in(tree: Tree, folder: Path, deep: bool) -> list[Entry]:
    if not tree.is_folder(folder):
        raise GiveUp(f"There is no folder {folder}; check its name.")
    entries = list(islice(tree.beneath(folder), MOST_ENTRIES + 1)) if deep else tree.inside(folder)
    if len(entries) > MOST_ENTRIES:
        raise GiveUp(f"There are more than {MOST_ENTRIES:,} files under {folder}; name a smaller folder.")
    return [one for one in entries if not one.path.name.startswith(".")]


def as_rows(entries: Sequence[Entry]) -> Table:
    now = time.time()

    def cells(entry: Entry) -> list[object]:
        path, modified = entry.path, entry.modified or now
        stem, extension = (path.name, "") if entry.is_folder else (path.stem, path.suffix[1:])
        day, age = date.fromtimestamp(modified), Decimal(int((now - modified) // 86400))
        facts = [Cell(str(entry.size), Decimal(entry.size)), Cell(day.isoformat(), day), Cell(str(age), age)]
        return [path.name, stem, extension, _kind(entry), *facts, path.parent.name, str(path)]

    return Table.of(COLUMNS, map(cells, entries))


def _kind(entry: Entry) -> str:
    extension = entry.path.suffix[1:].casefold()
    known = next((kind for kind, extensions in _KINDS.items() if extension in extensions.split()), "")
    media = (mimetypes.guess_type(entry.path.name)[0] or "").partition("/")[0]
    return "folder" if entry.is_folder else known or (media if media in ("image", "audio", "video") else "other")


def _spelled_otherwise(entries: Sequence[Entry], path: Path) -> Entry:
    """In another case, or without its extension, as a file manager may show it."""
    wanted = path.name.casefold()
    fitting = [one for one in entries if one.path.name.casefold() == wanted]
    if not fitting and not path.suffix[1:].isalpha():  # "a.txt" is not "a.txt.bak".
        fitting = [one for one in entries if one.path.stem.casefold() == wanted]
    if len(fitting) > 1:
        raise GiveUp(f"{quoted(path.name)} may be {fitting[0].path} or {fitting[1].path}; say which.")
    if not fitting:
        near = get_close_matches(path.name, [one.path.name for one in entries], 1)
        fix = f"did you mean {quoted(near[0])}?" if near else "check its name."
        raise GiveUp(f"There is no {quoted(path.name)} in {path.parent}; {fix}")
    return fitting[0]
