"""Whether saving under a name would overwrite a file other than the document's own."""

import os
import re
from pathlib import Path

from desktop_agent.domain.elements import Role
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.vocabulary import says
from desktop_agent.domain.windows import Window
from desktop_agent.domain.wording import squeezed
from desktop_agent.grounding.queries import editable, reported_or_seen
from desktop_agent.skills.files.places import folders_under


def is_for_saving(window: Window) -> bool:
    return window.is_dialog and says(window.title, "saves")


def existing_file(name: str, home: Path) -> Path | None:
    """None too for a name without its folder."""
    path = home / name[2:] if name.startswith("~/") else Path(name)
    return path if path.is_absolute() and os.path.isfile(path) else None  # noqa: PTH113  It never raises.


def shows_file(title: str, path: Path, home: Path) -> bool | None:
    """Whether the title is that of this file's window. None when it gives the name and no folder."""
    name = re.escape(path.name)
    found = re.search(rf"(?:^|[-—–:] )[*•]? ?(?P<before>[~/].*/)?{name}(?![\w.-])(?: \((?P<after>[~/].*?)\))?", title)
    if not found:
        return False
    if not (folder := found["before"] or found["after"]):
        return None
    return os.path.realpath(home / folder[2:] if folder[0] == "~" else folder) == os.path.realpath(path.parent)


def is_the_document(path: Path, title: str, home: Path) -> bool:
    if (is_shown := shows_file(title, path, home)) is not None:
        return is_shown
    return [folder for folder in folders_under(home) if os.path.exists(folder / path.name)] == [path.parent]  # noqa: PTH110


def name_offered(scene: Scene) -> str:
    """What the dialog's first field holds."""
    return next(((one.value or "").strip() for one in editable(scene) if one.role is Role.FIELD), "")


def is_listed(name: str, scene: Scene) -> bool:
    """Whether the dialog shows a file of that name in its folder."""
    shown = reported_or_seen(scene)
    if not (fields := [one.box for one in shown if one.role in (Role.FIELD, Role.DROP_DOWN) and one.value]):
        return False  # The name in its field could be taken for an entry of the list.
    entries = (one for one in shown if one.role in (Role.ITEM, Role.TEXT) and squeezed(one.name) == squeezed(name))
    return any(not any(field.intersection(one.box).area for field in fields) for one in entries)
