"""Which file a window shows, and where a new one is to go."""

import os
import re
from pathlib import Path

from desktop_agent.domain.planners import GiveUp
from desktop_agent.domain.windows import Window
from desktop_agent.skills.files.places import existing_path
from desktop_agent.skills.work import Work

_FILE_IN_TITLE = re.compile(r"(?:^|[-—–] )[*•]?\s*([~/]?[^*—–]*?\.[A-Za-z]\w{0,4})(?= [-—–*\[(]|\s*\*?$| {2})")
_FOLDER_IN_TITLE = re.compile(r"(?:[-—–] |\()([~/].*?)(?= [-—–] |\)|$)")
_UNSAVED = re.compile(r"[*•●]|modified", re.IGNORECASE)


def name_in(title: str) -> str:
    """As the title writes it, with or without its folder."""
    return found[1].strip() if (found := _FILE_IN_TITLE.search(title)) else ""


def file_of(work: Work, window: Window) -> Path | None:
    """The file that the title names. It is relative if its folder cannot be told."""
    if not (name := name_in(window.title)):
        return None
    beside = (work.path(folder) / name for folder in _FOLDER_IN_TITLE.findall(window.title))
    if path := next(filter(os.path.isfile, beside), None):
        return path
    if work.saved_file and work.saved_file.name == name and work.saved_file.is_absolute():
        return work.saved_file
    return existing_path(work, name) or work.path(name)


def is_unsaved(work: Work, window: Window) -> bool:
    return any(edit.window_id == window.id for edit in work.edits) or bool(_UNSAVED.search(window.title))


def _destination(work: Work, written: str) -> Path:
    path = work.path(written)
    if len(path.parts) > 1 and not path.is_absolute():
        path = (existing_path(work, f"{path.parent}/") or work.view.home / path.parent) / path.name
    if path.is_absolute() and not os.path.isdir(path.parent):  # noqa: PTH112  Path.is_dir raises on an overlong name.
        raise GiveUp(f"The folder {path.parent} does not exist, so nothing was saved; make it or choose another.")
    if os.path.isdir(path) and path.is_absolute():  # noqa: PTH112
        raise GiveUp(f"{path} is a folder; add a name for the file.")
    return path


def beside_document(work: Work, window: Window, written: str) -> Path:
    """A bare name stays one only if the document's folder is not known."""
    path, document = _destination(work, written), None if window.is_dialog else file_of(work, window)
    return document.parent / path if document and document.is_absolute() else path
