"""The skills that create, rename, copy, move and bin files."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from desktop_agent.domain.file_operations import Operation, OperationKind
from desktop_agent.domain.planners import GiveUp
from desktop_agent.domain.policy import Deed
from desktop_agent.domain.wording import quoted
from desktop_agent.expressions.expression import Expression
from desktop_agent.expressions.values import as_text
from desktop_agent.skills.definition import Effect, Texts, skill
from desktop_agent.skills.files.operations import change
from desktop_agent.skills.files.selection import Names, as_rows, folder_of, nearest_folder, path_of, selected, tree_of
from desktop_agent.skills.files.tree import Entry
from desktop_agent.skills.work import Doing, Work

_MOST_NAMED = 5
_LONGEST_NAME_BYTES = 255
_ON_FILES: dict[str, Any] = {"effect": Effect.CHANGES, "rehearses": True, "proof": "The folders are read again"}
_PUT_BACK = "The files go back, unless they have changed since"
_BINNED = "What was made goes to the bin, unless it has changed since"


@skill(
    says="Make the folder {names}",
    undo="It is removed, if it is empty",
    examples={"Make a folder called Taxes": {"names": "Taxes"}},
    **_ON_FILES,
)
def create_folder(work: Work, names: Texts) -> Doing[None]:
    """Make folders, in the one on show unless a name is a path."""
    paths = []
    for name in names:
        paths.append(path := (yield from path_of(work, name)))
        if tree_of(work).entry(path):
            raise GiveUp(f"{path} exists already, so I changed nothing; choose another name.")
    yield from change(work, f"Make the folder {_named(paths)}", _missing_folders(work, paths))


@skill(
    says="Make the file {name}[ with {text}]",
    undo=_BINNED,
    examples={"Make an empty file todo.txt": {"name": "todo.txt"}},
    **_ON_FILES,
)
def create_file(work: Work, name: str, text: str = "") -> Doing[None]:
    """Make a new text file. It overwrites nothing."""
    path = yield from path_of(work, name)
    yield from change(work, f"Make the file {path}", [Operation("write", target=path, content=text.encode())])


@skill(
    says="Rename {name} to {to}",
    undo=_PUT_BACK,
    examples={"Call report.txt final.txt": {"name": "report.txt", "to": "final.txt"}},
    **_ON_FILES,
)
def rename_file(work: Work, name: str, to: str) -> Doing[None]:
    """Rename one file or folder.

    to: Its whole new name, with the extension.
    """
    entries = yield from _chosen(work, "", [name], None)
    if len(entries) > 1:
        raise GiveUp(f"{quoted(name)} fits {len(entries)} files; name one, or use rename_files.")
    path = entries[0].path
    operations = [Operation("move", path, path.with_name(_valid(to)))] * (to != path.name)
    yield from change(work, f"Rename {quoted(path.name)} to {quoted(to)}", operations)


@skill(
    says="Rename the files[ {names}][ where {where}] to {to}",
    undo=_PUT_BACK,
    examples={
        "Put 2031- before the PDFs' names": {"names": "*.pdf", "to": "'2031-' + Name"},
        "Number the photos": {"where": "Kind == 'image'", "to": "'photo-' + pad(row_number(row), 2) + '.' + Extension"},
    },
    **_ON_FILES,
)
def rename_files(
    work: Work, to: Expression, names: Names = (), where: Expression | None = None, folder: str = ""
) -> Doing[None]:
    """Rename many files by a rule. They are chosen as for list_files, and counted in the order of their names.

    to: Each one's whole new name, from the columns of list_files.
    """
    entries = yield from _chosen(work, folder, names, where)
    new_name = to.over(rows := as_rows(entries))
    renames = {
        one.path: one.path.with_name(_valid(as_text(new_name(row)))) for one, row in zip(entries, rows, strict=True)
    }
    renames = {old: new for old, new in renames.items() if old != new}
    sample = "".join(f", such as {quoted(old.name)} to {quoted(new.name)}" for old, new in list(renames.items())[:1])
    yield from change(work, f"Rename {len(renames):,} files{sample}", _in_a_free_order(renames))


@skill(
    says="Move the files[ {names}][ where {where}] to {to}",
    undo=_PUT_BACK,
    examples={
        "Move all the PDFs to Old": {"names": "*.pdf", "to": "Old"},
        "Put what is over a year old into a new folder Attic": {"where": "Age > 365", "to": "Attic", "create": True},
    },
    **_ON_FILES,
)
def move_files(
    work: Work,
    to: str,
    names: Names = (),
    where: Expression | None = None,
    folder: str = "",
    deep: bool = False,
    create: bool = False,
) -> Doing[None]:
    """Move files into a folder. They are chosen as for list_files. Nothing is overwritten.

    create: Make the folder if it is not there.
    """
    yield from _transfer(work, "move", (yield from _chosen(work, folder, names, where, deep)), to, folder, create)


@skill(
    says="Copy the files[ {names}][ where {where}][ to {to}][ as {new_name}]",
    undo=_BINNED,
    examples={
        "Copy a.txt to Backup": {"names": "a.txt", "to": "Backup"},
        "Make a copy of a.txt called b.txt": {"names": "a.txt", "new_name": "b.txt"},
    },
    **_ON_FILES,
)
def copy_files(
    work: Work,
    to: str = "",
    names: Names = (),
    where: Expression | None = None,
    folder: str = "",
    deep: bool = False,
    create: bool = False,
    new_name: str = "",
) -> Doing[None]:
    """Copy files into a folder, as move_files moves them.

    new_name: For the copy of one file; it lies beside that unless `to` is given.
    """
    entries = yield from _chosen(work, folder, names, where, deep)
    if len(entries) > 1 if new_name else not to:
        raise GiveUp("Give the folder to copy to; a new name is for the copy of one file.")
    yield from _transfer(work, "copy", entries, to or str(entries[0].path.parent), folder, create, new_name)


@skill(
    says="Sort the files[ {names}][ where {where}] into folders by {by}",
    undo=_PUT_BACK,
    examples={
        "Sort these into folders by type": {"by": "upper(Extension)"},
        "A folder for each year": {"by": "Modified.year"},
    },
    **_ON_FILES,
)
def sort_into_folders(
    work: Work, by: Expression, names: Names = (), where: Expression | None = None, folder: str = ""
) -> Doing[None]:
    """Move each file, by default all, into a subfolder, which is made if need be.

    by: The subfolder's name, from the columns of list_files. A file for which it is empty stays.
    """
    entries = yield from _chosen(work, folder, names or ["*"], where)
    name_for = by.over(rows := as_rows(entries))
    named = ((one.path, as_text(name_for(row)).strip()) for one, row in zip(entries, rows, strict=True))
    places = sorted((path.parent.joinpath(*map(_valid, name.split("/"))), path) for path, name in named if name)
    folders = list(dict.fromkeys(place for place, _ in places))
    moves = [Operation("move", path, place / path.name) for place, path in places]
    yield from change(
        work, f"Sort {len(moves):,} files into {_named(folders)}", [*_missing_folders(work, folders), *moves]
    )


@skill(
    says="Move the files[ {names}][ where {where}] to the bin",
    undo="They come back from the bin, on Linux and macOS",
    risk=Deed.DELETE,
    examples={"Delete every pdf but a.pdf": {"names": "*.pdf", "where": "Name != 'a.pdf'"}},
    **_ON_FILES,
)
def bin_files(
    work: Work, names: Names = (), where: Expression | None = None, folder: str = "", deep: bool = False
) -> Doing[None]:
    """Put files in the bin. They are chosen as for list_files. Nothing is deleted for good."""
    paths = [one.path for one in (yield from _chosen(work, folder, names, where, deep))]
    yield from change(work, f"Move {_named(paths)} to the bin", [Operation("bin", path) for path in paths], Deed.DELETE)


def _chosen(
    work: Work, folder: str, names: Sequence[str], where: Expression | None, deep: bool = False
) -> Doing[list[Entry]]:
    if not (names or where) or not all(map(str.strip, names)):
        raise GiveUp('Say which files, with `names` or `where`; "*" is all of them.')
    place = yield from folder_of(work, folder, names)
    if not (entries := (yield from selected(work, place, names, where, deep))):
        asked = " where ".join(filter(None, [", ".join(names), where.in_words if where else ""]))
        raise GiveUp(f"No file in {place} fits {asked}, so I changed nothing.")
    paths = {one.path for one in entries}
    return [one for one in entries if paths.isdisjoint(one.path.parents)]  # A folder takes its files along.


def _transfer(
    work: Work, kind: OperationKind, entries: Sequence[Entry], to: str, folder: str, create: bool, new_name: str = ""
) -> Doing[None]:
    tree, base = tree_of(work), (yield from folder_of(work, folder)) if folder else None
    place = yield from (path_of if create else nearest_folder)(work, to, base)
    if not tree.entry(place) and tree.is_folder(place.parent):
        alike = [one.path for one in tree.inside(place.parent) if one.path.name.casefold() == place.name.casefold()]
        place = alike[0] if len(alike) == 1 else place
    paths = [one.path for one in entries if one.path != place and (new_name or one.path.parent != place)]
    operations = [Operation(kind, path, place / (_valid(new_name) if new_name else path.name)) for path in paths]
    what = f"{kind.capitalize()} {_named(paths)} to {place / new_name}"
    yield from change(work, what, [*_missing_folders(work, [place] * create), *operations])


def _missing_folders(work: Work, folders: Sequence[Path]) -> list[Operation]:
    chain = dict.fromkeys(one for folder in folders for one in (*reversed(folder.parents), folder))
    return [Operation("make_folder", target=one) for one in chain if not tree_of(work).entry(one)]


def _in_a_free_order(renames: dict[Path, Path]) -> list[Operation]:
    """A file gives up its name before another takes it. Names that go round in a circle are refused as overwriting."""
    ordered: list[Operation] = []
    while renames:
        free = [old for old, new in renames.items() if new not in renames] or list(renames)
        ordered += [Operation("move", old, renames.pop(old)) for old in free]
    return ordered


def _valid(name: str) -> str:
    if (
        name.strip() in ("", ".", "..")
        or set(name) & set("/\\\0\n")
        or len(name.encode(errors="replace")) > _LONGEST_NAME_BYTES
    ):
        raise GiveUp(f"{quoted(name)} cannot be the name of a file.")
    return name


def _named(paths: Sequence[Path]) -> str:
    names = ", ".join(quoted(one.name) for one in paths[:_MOST_NAMED])
    return names if len(paths) <= _MOST_NAMED else f"these {len(paths):,} ({names}, …)"
