"""Making, renaming, moving and deleting files in a file manager. The disk is the evidence."""

import os
from pathlib import Path
from typing import Literal

from desktop_agent.domain.actions import Click, Press, Type
from desktop_agent.domain.expectations import Delivered, OnDisk, WindowCloses
from desktop_agent.domain.planners import GiveUp, Move
from desktop_agent.domain.targets import Target
from desktop_agent.domain.wording import quoted
from desktop_agent.grounding.queries import editable, pinned
from desktop_agent.skills.controls import dialogs
from desktop_agent.skills.controls.search import by_scrolling
from desktop_agent.skills.definition import Effect, skill
from desktop_agent.skills.files.places import FILE_MANAGER, enter_folder, entries_of, existing_path, shown_folder
from desktop_agent.skills.menus import navigation
from desktop_agent.skills.programs.windows import switch_to
from desktop_agent.skills.work import Doing, Work


@skill(
    says="{verb} {name}[ to {to}]",
    effect=Effect.CHANGES,
    proof="It is read back",
    undo="It is the file manager's to undo",
    examples={},
    is_listed=False,
)
def change_file(
    work: Work,
    verb: Literal["create", "rename", "delete", "copy", "move", "duplicate"],
    name: str,
    to: str = "",
    entry: Literal["file", "folder", "either"] = "either",
) -> Doing[None]:
    """Change a file."""
    yield from switch_to(work, FILE_MANAGER)
    if verb in ("rename", "duplicate") and set(to) & {"/", os.sep, "\n"}:
        raise GiveUp(f"{quoted(to)} cannot be the name of a file.")
    if verb == "create":
        yield from _create(work, name, to, entry)
        return
    source = _required(work, name)
    if verb == "delete":
        yield from _delete(work, source)
        return
    if verb == "duplicate":
        yield from _duplicate(work, source, source.parent / to)
        return
    result = source.parent / to if verb == "rename" else _required(work, to) / source.name
    _require_free(result)
    yield from _select(work, source)
    if verb == "rename":
        yield from _name_in_dialog(work, Press(keys="f2"), result.name)
    else:
        yield from work.tap("ctrl+c" if verb == "copy" else "ctrl+x")
        yield from enter_folder(work, result.parent)
        yield from _paste(work)
    if verb != "copy":
        yield from work.check(OnDisk(path=str(source), entry="gone"))
    yield from work.check(OnDisk(path=str(result), entry="either"))


def _required(work: Work, name: str) -> Path:
    if path := existing_path(work, name):
        return path
    raise GiveUp(f"I find no {quoted(name)} in {shown_folder(work) or 'the home folder'}; give its whole path.")


def _require_free(path: Path) -> None:
    if os.path.lexists(path):
        raise GiveUp(f"{path} exists already, so I changed nothing; choose another name.")


def _create(work: Work, name: str, to: str, entry: Literal["file", "folder", "either"]) -> Doing[None]:
    path = work.path(name)
    folder = _required(work, to) if to else shown_folder(work)
    path = folder / path if folder else path
    if path.is_absolute():
        _require_free(path)
        yield from enter_folder(work, _required(work, str(path.parent)))
    if entry == "folder":
        yield from _name_in_dialog(work, Press(keys="ctrl+shift+n"), path.name)
    else:
        route = yield from navigation.route_to(
            work, "Empty File", "New File", "Empty Document", "Text File", likely=["File"]
        )
        if not route:
            raise GiveUp("This file manager has no command that I know for making a file.")
        yield from _name_in_dialog(
            work, Click(target=pinned((yield from navigation.reach_entry(work, route)))), path.name
        )
    yield from work.check(OnDisk(path=str(path), entry=entry))
    if entry == "folder" and path.is_absolute():
        work.made_folder = path


def _duplicate(work: Work, source: Path, result: Path) -> Doing[None]:
    """Some file managers ask for the copy's name, and others make one up."""
    _require_free(result)
    yield from _select(work, source)
    window, before = work.scene.window, set(entries_of(source.parent))
    yield from work.tap("ctrl+c")
    yield from _paste(work)

    def copies() -> set[str]:
        return set(entries_of(source.parent)) - before

    work.view.wait_until(lambda: copies() or (dialogs.dialog_over(work, window) and editable(work.scene)), 5)
    if len(made := copies()) == 1:
        yield from _select(work, source.parent / made.pop())
        yield from _name_in_dialog(work, Press(keys="f2"), result.name)
    elif dialogs.dialog_over(work, window) and (fields := editable(work.scene)):
        yield from work.must(Type(text=result.name, target=pinned(fields[0]), replace=True))
        yield from dialogs.confirm(work, ("Rename",), WindowCloses())
    yield from work.check(OnDisk(path=str(result), entry="either"))


def _name_in_dialog(work: Work, opener: Press | Click, name: str) -> Doing[None]:
    """Some file managers ask in a dialog and some edit in place; both select the name and take Enter."""
    yield from work.must(opener)
    yield from work.must(Type(text=name, replace=True))
    yield from work.must(Press(keys="enter"))


def _select(work: Work, path: Path) -> Doing[None]:
    yield from enter_folder(work, path.parent)
    target = Target(name=path.name)

    def look() -> object:
        return work.view.find(target).status != "not_found"

    if not look() and not (yield from by_scrolling(work, look)):
        raise GiveUp(f"I cannot see {quoted(path.name)} in the file manager.")
    # A name may also stand in the side pane, which is on the left.
    seen = max(work.view.find(target).candidates[:2], key=lambda one: (one.confidence > 0.5, one.element.box.left))
    yield from work.must(Move(Click(target=Target(name=path.name, seen_at=seen.element.box)), Delivered()))


def _paste(work: Work) -> Doing[None]:
    """The location bar keeps the focus, and would take a pasted path as text."""
    if route := (yield from navigation.route_to(work, "Paste", likely=["Edit"])):
        yield from navigation.choose_route(work, route)
    else:
        yield from work.must(Press(keys="ctrl+v"))


def _delete(work: Work, path: Path) -> Doing[None]:
    yield from _select(work, path)
    window = work.scene.window
    yield from work.must(Press(keys="delete"))
    for _ in range(2):
        if os.path.lexists(path) and work.view.wait_until(lambda: bool(dialogs.dialog_over(work, window)), 1):
            yield from dialogs.confirm(work, ("Yes", "Move to Trash", "Delete"), WindowCloses())
    yield from work.check(OnDisk(path=str(path), entry="gone"))
