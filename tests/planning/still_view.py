"""A View of windows that never change, for testing how tasks are read. No input is involved."""

from functools import cache

import numpy as np

from desktop_agent.app.parts.builtin_planner import task_planner
from desktop_agent.app.parts.entry_points import build_part
from desktop_agent.domain.elements import Element, Role, State
from desktop_agent.domain.events import Step
from desktop_agent.domain.folders import Folders
from desktop_agent.domain.frames import Frame
from desktop_agent.domain.geometry import Box, Rect
from desktop_agent.domain.outcomes import Outcome, Verdict
from desktop_agent.domain.parts import Setup
from desktop_agent.domain.plan import Later, SkillCall
from desktop_agent.domain.planners import GiveUp
from desktop_agent.domain.scenes import Reading, Scene
from desktop_agent.domain.settings import Settings
from desktop_agent.domain.windows import Application, Window
from desktop_agent.grounding.queries import reported_document
from desktop_agent.planning.builtin import TaskWriter
from desktop_agent.plans.interpreter import Progress
from desktop_agent.skills.experience import Experience
from desktop_agent.skills.tables.programs.general import Spreadsheet
from desktop_agent.skills.tables.workbook import note_changed
from desktop_agent.skills.text.document import Document
from desktop_agent.skills.text.reader import key_of
from desktop_agent.skills.work import Work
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


def planner(**settings):
    return task_planner(Setup(Settings(**settings), Folders.default()))


def plan(task, view, reply=None, reader=None):
    """The steps that the task becomes in the first window, each as its skill and its arguments. Raises GiveUp."""
    work = Work(view, meaning(), Experience(view.home / "experience"))
    if held := getattr(view._elements[view.current], "sheet", None):
        note_changed(work, Spreadsheet(view.look().window), held)
    if view.look().window.program == "quill" and (area := reported_document(view.look())):
        work.note_read(key_of(work), Document.of(area.value))
    writer, steps = TaskWriter(work, reader or planner().reader, None), [Later(later=task)]
    turns, step = writer.revise(Progress(work, [], steps, {})), None
    try:
        while True:
            action = turns.send(step).action
            if action.kind != "ask" or reply is None:
                raise GiveUp(action.describe(), Outcome.NEEDS_ANSWER if action.kind == "ask" else Outcome.STUCK)
            step = Step(number=1, subgoal=0, action=action, description="", verdict=Verdict.UNCONFIRMED, value=reply)
    except StopIteration as end:
        writer.note_verified(None)
        return [summary(one) for one in end.value]


def summary(step):
    if isinstance(step, SkillCall):
        return (step.do, *step.given.values())
    return ("later", step.later) if isinstance(step, Later) else ("routine", step.routine, step.values)
