"""Saving under another name: as the document itself, as a copy that it leaves behind, or as an export."""

import re
from pathlib import Path

from desktop_agent.domain.expectations import OnDisk, WindowOpens
from desktop_agent.domain.planners import GiveUp
from desktop_agent.domain.windows import Window
from desktop_agent.domain.wording import folded
from desktop_agent.skills.definition import Effect, skill
from desktop_agent.skills.documents import save_dialog
from desktop_agent.skills.documents.commands import copy_route, export_route
from desktop_agent.skills.documents.export import write_file
from desktop_agent.skills.documents.names import beside_document, file_of, is_unsaved
from desktop_agent.skills.experience import Route
from desktop_agent.skills.menus import navigation
from desktop_agent.skills.programs.open_close import open_file
from desktop_agent.skills.programs.windows import belongs_to
from desktop_agent.skills.text.changes import revise
from desktop_agent.skills.text.reader import read_again
from desktop_agent.skills.text.revisions import Revision
from desktop_agent.skills.work import Doing, Work

_NEVER_EDITED = "pdf"
"""Worth a search of the menus: Save As does not write it."""


@skill(
    says=lambda given: f"Save{' a copy' * ('copy' in given)}{' as ' + given['path'] if 'path' in given else ''}",
    effect=Effect.CHANGES,
    proof="The file on disk",
    undo="In place, it is saved again once the changes are taken back. Under another name, that file stays",
    examples={
        "Save": {},
        "Save it as ~/note.txt": {"path": "~/note.txt"},
        "Save a copy as old.txt": {"path": "old.txt", "copy": True},
    },
)
def save(work: Work, path: str = "", copy: bool = False) -> Doing[None]:
    """Save the document, or save it under another name.

    path: A bare name goes beside the document. Its ending, such as .docx or .csv, chooses the format.
    copy: The work goes on in the original.
    """
    window = work.scene.window
    if not window or window.is_dialog or not path:
        yield from save_dialog.save(work, path)
    elif (yield from _exported(work, window, path)):
        return
    elif copy:
        yield from _save_a_copy(work, window, path)
    else:
        yield from save_dialog.save(work, path)


@skill(
    says="Export the document[ as {format}][ to {path}]",
    effect=Effect.CHANGES,
    proof="The file on disk, which must be new and whole",
    undo="The file stays on disk",
    examples={"Export as PDF": {}, "Export it to ~/Reports/may.pdf": {"path": "~/Reports/may.pdf"}},
)
def export(work: Work, path: str = "", format: str = "pdf") -> Doing[None]:
    """Write the document, spreadsheet or presentation as a PDF or another kind of file. It stays open as it is.

    path: If none is given, the file goes beside the document, under its name.
    format: Such as pdf, docx or csv. The path's own ending comes first.
    """
    if not (window := work.scene.window) or window.is_dialog:
        raise GiveUp("No document is in front; open one, or close the dialog over it.")
    suffix = f".{folded(format)}"
    if not path and not (document := file_of(work, window)):
        raise GiveUp("The document has no name yet; give a path for the file.")
    if not path and document:
        path = document.stem + suffix
        if path == document.name:
            raise GiveUp(f"{path} is the document itself; give another path.")
    path += "" if re.fullmatch(r"\.[A-Za-z]\w{1,4}", Path(path).suffix) else suffix
    if not (yield from _exported(work, window, path)):
        yield from _save_a_copy(work, window, path)


def _exported(work: Work, window: Window, path: str) -> Doing[bool]:
    """False if the program has no command for just that kind of file."""
    kind = folded(Path(path).suffix or path)
    beside_document(work, window, path)  # A wrong folder is refused before any input.
    if route := (yield from export_route(work, kind, may_search=kind == _NEVER_EDITED)):
        # In "save as PDF" there is a kind of file, and no name.
        yield from _by_command(work, window, route, [path] if Path(path).suffix else [])
    elif kind == _NEVER_EDITED:
        yield from navigation.close_menus(work)
        raise GiveUp("I find no command here that exports a PDF; open the file in a program that has one.")
    return route is not None


def _save_a_copy(work: Work, window: Window, path: str) -> Doing[None]:
    if not (route := (yield from copy_route(work))):
        yield from _save_and_return(work, window, path)
        return
    content, document = save_dialog.content_of(work, window), file_of(work, window)
    yield from _by_command(work, window, route, [path])
    if not document or document.suffix == Path(path).suffix:  # Another kind may rightly hold less.
        yield from work.check(content.model_copy(update={"path": str(work.saved_file)}))


def _by_command(work: Work, window: Window, route: Route, names: list[str]) -> Doing[None]:
    yield from navigation.choose_route(work, route, WindowOpens())
    yield from write_file(work, window, route, names)


def _save_and_return(work: Work, window: Window, path: str) -> Doing[None]:
    """Save As leaves the window on the copy. So the original is opened again, and given back its unsaved changes."""
    yield from navigation.close_menus(work)
    original, is_changed = file_of(work, window), is_unsaved(work, window)
    is_plain = belongs_to(work, window, "text editor") and not belongs_to(work, window, "word processor")
    text = (yield from read_again(work, is_first=True)) if is_changed and is_plain else None
    if not (original and original.is_absolute() and original.is_file()) or (is_changed and text is None):
        yield from work.ask_first(
            "This program can only save the document itself under that name, so later changes would go into the copy."
        )
        yield from save_dialog.save(work, path)
        return
    yield from save_dialog.save(work, path)
    copy, was_proved = work.saved_file, work.has_proof
    yield from open_file(work, original)
    if not (now := work.scene.window) or file_of(work, now) != original:
        raise GiveUp(f"The copy is saved, but the window is not back on {original}; open it before you go on.")
    if text is not None:
        stored = yield from read_again(work, is_first=True)
        yield from revise(work, stored, Revision(text), "Put the unsaved changes back into the original")
    work.doubts |= not was_proved
    yield from work.check(OnDisk(path=str(copy)))
