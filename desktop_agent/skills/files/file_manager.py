"""Has the file manager in front change its files, by the keys and the clipboard formats that all of them share."""

import os
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from desktop_agent.domain.actions import Press, Type
from desktop_agent.domain.expectations import Delivered
from desktop_agent.domain.file_operations import Operation
from desktop_agent.domain.planners import GiveUp, Move
from desktop_agent.expressions.values import NotKnown
from desktop_agent.skills.controls.dialogs import dialog_over, leave_all_over, question_in
from desktop_agent.skills.files.places import FILE_MANAGER, enter_folder, shown_folder, spelled_folder
from desktop_agent.skills.programs.windows import belongs_to
from desktop_agent.skills.work import Doing, Work

_FOLDER = "folder on show"
_PATHS = "text/uri-list"
_CUT_OR_COPY = ("x-special/gnome-copied-files", "x-special/mate-copied-files")
_STALLED_S = 10.0
_GLANCE_S = 0.05


def is_in_front(work: Work) -> bool:
    window = work.scene.window
    return window is not None and not window.is_dialog and belongs_to(work, window, FILE_MANAGER)


def current_folder(work: Work) -> Doing[Path]:
    """A title has only its name, and two folders may share that. So the files on show are asked for their paths."""
    if _FOLDER not in work.things:
        if not is_in_front(work):
            raise GiveUp("No file manager is in front, so I cannot tell which folder is meant; give its whole path.")
        folder = spelled_folder(work)
        if not folder and work.view.is_dry_run:
            raise NotKnown
        if not folder:
            yield from work.tap("ctrl+a")
            if len(parents := {path.parent for path in (yield from _selection(work))}) > 1:
                raise GiveUp("The files on show are from several folders; open the one that is meant.")
            folder = parents.pop() if parents else shown_folder(work)
        if not folder:
            raise GiveUp("I cannot tell which folder the file manager shows; give its whole path.")
        work.note_read(_FOLDER, folder)
    shown: Path = work.things[_FOLDER]
    return shown


def carry_out(work: Work, batch: Sequence[Operation]) -> Doing[bool]:
    """One operation, or moves or copies into one folder. False, with nothing changed, if it has no way to do them."""
    first = batch[0]
    assert first.target
    if first.kind == "make_folder":
        yield from _go_to(work, first.target.parent)
        is_begun = yield from _name(work, "ctrl+shift+n", first.target)
    elif first.source and first.source.name != first.target.name:
        yield from _go_to(work, first.source.parent)
        is_begun = (yield from _select(work, first.source)) and (yield from _name(work, "f2", first.target))
    else:
        yield from _go_to(work, first.target.parent)
        is_begun = yield from _paste(work, batch)
    if is_begun:
        _await(work, lambda: sum(map(_progress, batch)), lambda: all(map(_is_done, batch)))
    return is_begun


def come_back(work: Work, folder: Path) -> Doing[None]:
    if folder.is_dir():
        yield from _go_to(work, folder)


def _go_to(work: Work, folder: Path) -> Doing[None]:
    if work.things.get(_FOLDER) != folder:
        try:
            yield from enter_folder(work, folder, is_elsewhere=True)
        except GiveUp:  # A list of completions that comes up just then takes the Enter.
            yield from work.tap("escape")
            yield from enter_folder(work, folder, is_elsewhere=True)
        work.note_read(_FOLDER, folder)


def _selection(work: Work) -> Doing[list[Path]]:
    formats = (yield from work.copy(_PATHS, *_CUT_OR_COPY)).formats
    listed = next(iter(formats.values()), b"").decode(errors="replace").split()
    return [Path(url2pathname(one.path)) for one in map(urlsplit, listed) if one.scheme == "file"]


def _select(work: Work, path: Path) -> Doing[bool]:
    """Typing a name selects the first that starts so, which the copy must confirm."""
    if not path.name[:1].isalnum():
        return False
    yield from work.attempt(Move(Type(text=path.name), Delivered(), is_probe=True, mends=True))
    yield from work.tap("escape")
    return (yield from _selection(work)) == [path]


def _name(work: Work, keys: str, target: Path) -> Doing[bool]:
    """Some file managers ask in a dialog and some edit in place; all take Enter."""
    window = work.scene.window
    if not (yield from work.attempt(Move(Press(keys=keys), is_probe=True, mends=True))).verdict.went_through:
        return False
    work.view.wait_until(lambda: dialog_over(work, window), 0.5)
    step = yield from work.attempt(Move(Type(text=target.name, replace=True), is_probe=True))
    if not step.verdict.went_through:
        yield from leave_all_over(work, window)
        raise GiveUp(step.detail)
    yield from work.attempt(Move(Press(keys="enter"), Delivered(), mends=True))
    work.view.wait_until(lambda: not dialog_over(work, window), 3)
    return True


def _paste(work: Work, batch: Sequence[Operation]) -> Doing[bool]:
    is_a_cut, places = batch[0].kind == "move", [one.source.as_uri() for one in batch if one.source]
    order = "\n".join(["cut" if is_a_cut else "copy", *places]).encode()
    formats = {
        **dict.fromkeys(_CUT_OR_COPY, order),
        _PATHS: "\r\n".join([*places, ""]).encode(),
        "application/x-kde-cutselection": b"1" if is_a_cut else b"0",
    }
    return (yield from work.paste("", formats))


def _await(work: Work, progress: Callable[[], int], is_done: Callable[[], bool]) -> None:
    """For as long as the files keep coming."""
    window, reached, deadline = work.scene.window, -1, 0.0
    while not is_done():
        if (now := progress()) != reached:
            reached, deadline = now, time.monotonic() + _STALLED_S
        elif time.monotonic() > deadline:
            if dialog_over(work, window):
                raise question_in(work.scene)
            return
        work.view.wait_until(is_done, _GLANCE_S)
    work.view.wait_until(lambda: not dialog_over(work, window), 3)


def _progress(operation: Operation) -> int:
    return _bytes_in(operation.target) + 1 if operation.target and os.path.lexists(operation.target) else 0


def _is_done(operation: Operation) -> bool:
    source, target = operation.source, operation.target
    if not (target and os.path.lexists(target)):
        return False
    return not source or (
        _bytes_in(target) == _bytes_in(source) if operation.kind == "copy" else not os.path.lexists(source)
    )


def _bytes_in(path: Path) -> int:
    try:
        inner = (
            [Path(parent, name) for parent, _, names in os.walk(path) for name in names] if path.is_dir() else [path]
        )
        return sum(one.lstat().st_size + 1 for one in inner)
    except OSError:
        return -1
