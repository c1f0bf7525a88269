"""Which folder a window shows, and where on disk a name points. The disk is only looked at, never changed."""

import os
import re
from contextlib import suppress
from pathlib import Path

from desktop_agent.domain.actions import Type, WaitFor
from desktop_agent.domain.elements import Role
from desktop_agent.domain.expectations import Delivered, Titled
from desktop_agent.domain.planners import Move
from desktop_agent.domain.wording import squeezed
from desktop_agent.grounding.queries import reported_or_seen
from desktop_agent.skills.programs.windows import belongs_to, switch_to
from desktop_agent.skills.work import Doing, Work

FILE_MANAGER = "file manager"
_SEARCH_DEPTH = 3
_MOST_FOLDERS = 500


def bare_name(phrase: str) -> str:
    """ "the folder called Taxes" gives "Taxes"."""
    noun = r"(?:file|document|(?:sub)?folder|directory|spreadsheet|page|address)"
    name = re.sub(rf"^(?:(?:the|my) )?(?:{noun} (?:(?:called|named|at) )?)?| {noun}$", "", phrase, flags=re.IGNORECASE)
    if inside := re.fullmatch(r"(\S+\.\w+) (?:from|in) (?:the |my )?(\S+)(?: folder)?", name):
        return "/".join(part.strip('"') for part in (inside[2], inside[1]))
    return name.strip('"')


def spelled_folder(work: Work) -> Path | None:
    """The folder of the file manager being worked in, if its title or its location bar spells the path out."""
    scene = work.scene
    if not scene.window or not belongs_to(work, scene.window, FILE_MANAGER):
        return None
    title = scene.window.title
    texts = [one.value or one.name for one in reported_or_seen(scene) if one.role in (Role.FIELD, Role.TEXT)]
    for text in [title, *texts]:
        path = work.path(text.strip())
        if path.is_absolute() and len(text) > 1 and os.path.isdir(path) and (text == title or path.name in title):  # noqa: PTH112
            return path
    return None


def shown_folder(work: Work) -> Path | None:
    """The folder that the file manager being worked in shows, as far as a look can tell."""
    scene = work.scene
    if (spelled := spelled_folder(work)) or not scene.window or not belongs_to(work, scene.window, FILE_MANAGER):
        return spelled
    title = scene.window.title
    # The bar was misread or shows buttons. Of the folders with the title's name, the one whose entries are on show.
    seen = {squeezed(one.name) for one in scene.elements}
    fitting = [folder for folder in folders_under(work.view.home) if folder.name == re.split(" [-—–] ", title)[0]]
    return max(fitting, key=lambda folder: len(seen & set(map(squeezed, entries_of(folder)))), default=None)


def existing_path(work: Work, name: str) -> Path | None:
    path = work.path(name)
    if name.lower() == "home" and belongs_to(work, work.scene.window, FILE_MANAGER):
        return work.view.home
    if path.is_absolute():
        return path if os.path.exists(path) else None  # noqa: PTH110  Path.exists raises on an overlong name.
    here = shown_folder(work)
    if here and name in (".", *entries_of(here)):
        return here / name
    if not here and not re.search(r"\.[A-Za-z]\w{0,4}$|/", name):
        return None
    found = [folder / path for folder in folders_under(work.view.home) if os.path.exists(folder / path)]  # noqa: PTH110
    return found[0] if len(found) == 1 or (found and found[0] == work.view.home / path) else None


def enter_folder(work: Work, folder: Path, proves: bool = False, is_elsewhere: bool = False) -> Doing[None]:
    yield from switch_to(work, FILE_MANAGER)
    if is_elsewhere or shown_folder(work) != folder:
        yield from work.tap("ctrl+l")
        # The closing slash keeps completion from turning the name into a longer one.
        yield from work.must(Move(Type(text=f"{str(folder).rstrip(os.sep)}{os.sep}\n", replace=True), Delivered()))
    elif not proves:
        return
    if folder != work.view.home or proves:  # Its title may be a word for home.
        yield from work.must(Move(WaitFor(), Titled(words=folder.name), proves=proves))


def entries_of(folder: Path) -> list[str]:
    with suppress(OSError):
        return [entry.name for entry in folder.iterdir()]
    return []


def folders_under(home: Path) -> list[Path]:
    found, level = [home], [home]
    for _ in range(_SEARCH_DEPTH):
        inside = [folder / name for folder in level for name in entries_of(folder)[:_MOST_FOLDERS] if name[0] != "."]
        level = [path for path in inside if os.path.isdir(path)][:_MOST_FOLDERS]  # noqa: PTH112
        found += level
    return found
