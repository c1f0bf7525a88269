"""Still scenes, and the policy that judges input to them."""

from dataclasses import replace

import numpy as np

from desktop_agent.app.settings.policy_file import parse_policy
from desktop_agent.domain.actions import Click, Press
from desktop_agent.domain.elements import Element, Role, State
from desktop_agent.domain.folders import Folders
from desktop_agent.domain.frames import Frame
from desktop_agent.domain.geometry import Box, Rect
from desktop_agent.domain.planners import Move
from desktop_agent.domain.scenes import Reading, Scene
from desktop_agent.domain.targets import Target
from desktop_agent.domain.windows import Application, Window
from desktop_agent.execution.approvals import Approvals, Mandate
from desktop_agent.safety.aims import Aim
from tests.safety.models import MESSAGES, RISKS

AREA = Rect(0, 0, 600, 400)
INSTALLED = {
    "quill": {"quill", "text editor", "editor"},
    "shelf": {"shelf", "file manager"},
    "abacus": {"abacus", "calculator"},
    "surf": {"surf", "browser"},
    "pigeon": {"pigeon", "mail client"},
    "xterm": {"xterm", "terminal"},
    "desktop-agent": {"desktop agent"},
}
ROLES = {
    "[": Role.BUTTON,
    "_": Role.FIELD,
    "=": Role.TEXT_AREA,
    "-": Role.ITEM,
    ">": Role.MENU_ITEM,
    "x": Role.CHECK_BOX,
}


def elements_of(lines):
    """A row for each line, with "|" between its elements. A first sign gives the role, "!" the focus, "*" the
    selection, and what follows "~" is the value. "@" is an address bar."""
    for row, line in enumerate(lines):
        for column, text in enumerate(line.split("|")):
            text, has_value, value = text.partition("~")
            if text == "@":
                yield Element(Role.FIELD, Box(0, 10, 500, 30), "accessibility", "Address", value=value)
                continue
            role = ROLES.get(text[0], Role.TEXT)
            name = text.removeprefix(text[0] * (role is not Role.TEXT)).rstrip("!*")
            box = Box(150 * column, 100 + 30 * row, 150 * column + 140, 120 + 30 * row)
            states = frozenset([State.FOCUSED] * text.endswith("!") + [State.SELECTED] * text.endswith("*"))
            yield Element(role, box, "accessibility", name, value=value if has_value else None, states=states)


class Desk:
    """Stands in for the launcher, the sight and the person."""

    def __init__(self, home, task="Do it", policy="", approve_all=False):
        self.home, self.questions, self.reply, self.reads = home, [], "yes", 0
        self.open, self.is_read_already = [], False
        self.changes = []
        """What the window shows after each question."""
        self.folders = Folders(home / "data", home / ".config/desktop-agent")
        mandate = Mandate(task, parse_policy(f"version: 1\n{policy}"), self.folders, MESSAGES, RISKS, approve_all)
        self.approvals = Approvals(mandate, self, self, self)

    def find_all(self, name):
        return [Application(one, (), frozenset({one})) for one, names in INSTALLED.items() if name.lower() in names]

    def windows(self):
        return self.open

    def ask(self, question):
        self.questions.append(question)
        self.lines = self.changes.pop(0) if self.changes else self.lines
        return self.reply

    def show(self, program, *lines, title="Work"):
        self.open = [Window(1, title, program, AREA, AREA)]
        self.lines = lines
        return self

    def dialog(self, *lines, title="Question"):
        main = self.open[0]
        self.open = [main, replace(main, id=self.open[-1].id + 1, title=title, owner=1, is_dialog=True)]
        self.lines = lines
        return self

    def do(self, action, tooltip="", risk=""):
        """Whether the person was asked."""
        asked = len(self.questions)
        self.approvals.begin_move((aim := self._aim(action, tooltip)).scene)
        self.approvals.require_undenied(aim)
        while self.approvals.clear_input(Move(action, risk=risk), aim):
            aim = self._aim(action, tooltip)
        self.approvals.note_input()
        return len(self.questions) > asked

    def _aim(self, action, tooltip):
        elements = list(elements_of(self.lines))

        def read():
            self.reads += 1
            return elements

        frame = Frame(np.zeros((400, 600, 3), np.uint8), AREA)
        popups = (frame.bounds,) if any(one.role is Role.MENU_ITEM for one in elements) else ()
        scene = Scene(frame, frame.bounds, lambda _: Reading(read(), 1), read, self.open[-1], popups)
        found = [next(one for one in elements if one.name == target.name) for target in action.targets]
        if self.is_read_already:
            assert scene.accessible
        return Aim(action, scene, *[*found, None, None][:2], tooltip)


def click(name, phrase="", **manner):
    return Click(target=Target(name=name, phrase=phrase), **manner)


def press(keys):
    return Press(keys=keys)
