"""Saving under another name: as the document itself, as a copy that it leaves behind, or as an export."""

from dataclasses import replace
from pathlib import Path

from desktop_agent.domain.expectations import OnDisk, WindowOpens
from desktop_agent.domain.planners import GiveUp
from desktop_agent.domain.windows import Window
from desktop_agent.domain.wording import folded
from desktop_agent.grounding.key_words import has_words
from desktop_agent.skills.definition import Effect, skill
from desktop_agent.skills.documents import save_dialog
from desktop_agent.skills.documents.export import write_file
from desktop_agent.skills.experience import Route
from desktop_agent.skills.menus import navigation
from desktop_agent.skills.programs.open_close import open_file
from desktop_agent.skills.text.editing import is_unsaved, known_text, rewrite_text
from desktop_agent.skills.work import Doing, Work

_COMMANDS = ("Save a Copy", "Save a Copy As", "Save Copy As", "Save Copy")
_NEVER_EDITED = "pdf"
"""Worth a search of the menus: Save As does not write it."""


@skill(
    says=lambda given: f"Save{' a copy' * ('copy' in given)}{' as ' + given['path'] if 'path' in given else ''}",
    effect=Effect.CHANGES,
    proof="The file on disk",
    undo="The file stays on disk",
    examples={
        "Save": {},
        "Save it as ~/note.txt": {"path": "~/note.txt"},
        "Save a copy as old.txt": {"path": "old.txt", "copy": True},
    },
)
def save(work: Work, path: str = "", copy: bool = False) -> Doing[None]:
    """Save the document, or save it under another name.

    copy: The work goes on in the original.
    """
    window = work.scene.window
    if not window or window.is_dialog or not path:
        yield from save_dialog.save(work, path)
    elif route := (yield from _export_route(work, path)):
        # In "save as PDF" there is a kind of file, and no name.
        yield from _by_command(work, window, route, [path] if Path(path).suffix else [])
    elif not copy:
        yield from save_dialog.save(work, path)
    elif route := (yield from _copy_route(work)):
        content = save_dialog.content_of(work, window)
        yield from _by_command(work, window, route, [path])
        yield from work.check(content.model_copy(update={"path": str(work.saved_file)}))
    else:
        yield from _save_and_return(work, window, path)


def _export_route(work: Work, written: str) -> Doing[Route | None]:
    kind = folded(Path(written).suffix or written)

    def fit(routes: navigation.Routes) -> list[float]:
        return [float(has_words(" ".join(route), "export") and has_words(route[-1], kind)) for route in routes]

    if kind == _NEVER_EDITED:
        return navigation.sure_entry((yield from navigation.search_menus(work, fit, likely=["File"])))
    return navigation.sure_entry(navigation.ranked(navigation.known_routes(work), fit))


def _copy_route(work: Work) -> Doing[Route | None]:
    """It is in the menu that has Save As, or nowhere."""
    yield from navigation.route_to(work, *_COMMANDS, "Save As", likely=["File"])
    return navigation.sure_entry(navigation.ranked(navigation.known_routes(work), navigation.fit_by_name(*_COMMANDS)))


def _by_command(work: Work, window: Window, route: Route, names: list[str]) -> Doing[None]:
    yield from navigation.choose_route(work, route, WindowOpens())
    yield from write_file(work, window, route, names)


def _save_and_return(work: Work, window: Window, path: str) -> Doing[None]:
    """Save As leaves the window on the copy. So the original is opened again, and given back its unsaved changes."""
    yield from navigation.close_menus(work)
    original, is_changed = save_dialog.file_of(work, window), is_unsaved(work, window)
    text = known_text(work) if is_changed else None
    if not (original and original.is_absolute() and original.is_file()) or (is_changed and text is None):
        yield from work.ask_first(
            "This program can only save the document itself under that name, so later changes would go into the copy."
        )
        yield from save_dialog.save(work, path)
        return
    yield from save_dialog.save(work, path)
    copy, was_proved = work.saved_file, work.has_proof
    yield from open_file(work, original)
    if not (now := work.scene.window) or save_dialog.file_of(work, now) != original:
        raise GiveUp(f"The copy is saved, but the window is not back on {original}; open it before you go on.")
    if text is not None and (stored := known_text(work)) != text:
        if stored is None:
            raise GiveUp(f"The copy is saved with your changes, but {original} is open without them; make them again.")
        yield from rewrite_text(work, stored, text)
        work.edits[-1] = replace(work.edits[-1], subgoal=None)
    work.doubts |= not was_proved
    yield from work.check(OnDisk(path=str(copy)))
