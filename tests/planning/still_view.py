"""A View of windows that never change, for testing how goals are read. No input is involved."""

from dataclasses import fields
from functools import cache

import numpy as np
from desktop_agent.planning.reading import intents
from desktop_agent.planning.reading.task import read_task
from desktop_agent.planning.restraints import refuse_what_is_ruled_out
from desktop_agent.planning.revising import revised
from desktop_agent.planning.task_work import TaskWork

from desktop_agent.app.parts.entry_points import build_part
from desktop_agent.domain.elements import Element, Role, State
from desktop_agent.domain.folders import Folders
from desktop_agent.domain.frames import Frame
from desktop_agent.domain.geometry import Box, Rect
from desktop_agent.domain.parts import Setup
from desktop_agent.domain.scenes import Reading, Scene
from desktop_agent.domain.settings import Settings
from desktop_agent.domain.windows import Application, Window
from desktop_agent.skills.experience import Experience
from desktop_agent.skills.tables.programs.general import Spreadsheet
from desktop_agent.skills.tables.workbook import note_changed
from tests.skills.tables.sheets import sheet_with

AREA = Rect(0, 0, 1200, 800)
NAMES = {
    "quill": {"quill", "text editor", "editor"},
    "shelf": {"shelf", "file manager"},
    "abacus": {"abacus", "calculator"},
    "ledger": {"ledger", "spreadsheet"},
    "surf": {"surf", "browser", "web browser"},
}


def element(role, x, y, name="", width=80, source="accessibility", **details):
    return Element(role, Box(x, y, x + width, y + 16), source, name, **details)


MENUS = [element(Role.MENU, 90 * at, 0, name) for at, name in enumerate(["File", "Edit", "View"])]


def editor(text, name="notes.txt"):
    return "quill", f"{name} - Quill", [*MENUS, element(Role.TEXT_AREA, 0, 40, value=text)]


def file_manager(folder):
    return "shelf", folder.name, [*MENUS, element(Role.FIELD, 0, 40, value=str(folder))]


def calculator():
    return "abacus", "Abacus", [*MENUS, *(element(Role.BUTTON, 90 * n, 200, str(n)) for n in range(10))]


def sheet(*rows):
    """Its cells are not on show. They are what reading it would give."""
    window = _Spreadsheet([*MENUS, element(Role.FIELD, 0, 60, value="A1")])
    window.sheet = sheet_with(*rows)
    return "ledger", "stock.ods - Ledger", window


class _Spreadsheet(list):
    sheet = None


def page(*controls):
    """Each control is a role and a label; a third item ticks it."""
    elements = []
    for at, (role, label, *ticked) in enumerate(controls):
        named = {"name": label} if role in (Role.BUTTON, Role.CHECK_BOX, Role.RADIO) else {"label": label, "value": ""}
        elements.append(element(role, 100, 200 + 40 * at, states=frozenset([State.CHECKED] * len(ticked)), **named))
    return "surf", "Page - Surf", elements


class StillView:
    can_be_shown = is_dry_run = False

    def __init__(self, home, *windows):
        """The first window is on top."""
        self.home = home
        self._windows = [Window(at, title, program, AREA, AREA, at) for at, (program, title, _) in enumerate(windows)]
        self._elements = [elements for *_, elements in windows]
        self.current = 0

    def look(self):
        frame, elements = Frame(np.zeros((800, 1200, 1), np.uint8), AREA), self._elements[self.current]
        reported = [one for one in elements if one.source == "accessibility"]
        return Scene(frame, frame.bounds, lambda _: Reading(elements, 1), lambda: reported, self._windows[self.current])

    def windows(self):
        return self._windows

    def menu_paths(self):
        return ()

    def applications(self, name):
        wanted = name.lower().removeprefix("the ")
        return [Application(program, (), frozenset({program})) for program, names in NAMES.items() if wanted in names]


@cache
def meaning():
    return build_part("model", "meaning", Setup(Settings(), Folders.default()))


def plan(task, view):
    """The subgoals, fully revised, each as a short tuple."""
    work, done = TaskWork(view, meaning(), Experience(view.home / "experience")), []
    remaining = read_task(task, lambda name: bool(view.applications(name)))
    while remaining:
        intent = remaining.pop(0)
        work.next_click = "".join(one.phrase for one in remaining[:1] if isinstance(one, intents.PointAt))
        if held := getattr(view._elements[view.current], "sheet", None):
            note_changed(work, Spreadsheet(view.look().window), held)
        if (steps := revised(work, intent)) != [intent]:
            remaining[:0] = steps
        elif isinstance(intent, intents.GoTo | intents.UseProgram):
            program = intent.name if isinstance(intent, intents.UseProgram) else None
            owned = (one.id for one in view.windows() if view.applications(program)[0].owns(one))
            view.current = next(owned) if program else intent.window_id
        elif isinstance(intent, intents.Aside):
            work.restraints += [intent] * bool(intent.spares)
        else:
            refuse_what_is_ruled_out(work, intent)
            if isinstance(intent, intents.FileChange) and intent.entry == "folder":
                work.made_folder = view.home / intent.name
            done.append(summary(intent, view))
    return done


def summary(intent, view):
    match intent:
        case intents.Enter():
            return ("enter", intent.value.text or intent.value.source, intent.control or intent.place)
        case intents.FileChange():
            return (intent.verb, intent.name.rsplit("/", 1)[-1], intent.to.rsplit("/", 1)[-1])
        case intents.RewriteText():
            return ("text", intent.new)
        case intents.Find():
            return ("read", view.look().window.program)
        case intents.PointAt():
            return ("click", intent.phrase.replace('the "', "").replace('" button', ""))
    values = [getattr(intent, one.name) for one in fields(intent) if not one.kw_only]
    return (type(intent).__name__, *values)
