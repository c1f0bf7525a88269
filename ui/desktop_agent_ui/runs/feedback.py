"""The person's word on a run that has ended, keeping it as a routine, and undoing it."""

import re
from collections.abc import Callable
from functools import partial
from typing import Literal

from PySide6.QtWidgets import QLineEdit, QVBoxLayout, QWidget

from desktop_agent.app.errands import judge
from desktop_agent.app.worker.requests import RunRequest
from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.outcomes import Outcome
from desktop_agent_ui.background import Background
from desktop_agent_ui.look.layouts import row
from desktop_agent_ui.look.parts import Note
from desktop_agent_ui.look.widgets import Button, Label
from desktop_agent_ui.shell import Shell

_LONGEST_NAME = 40
_THANKS = {
    "approved": "Thank you. It will learn from the steps of this run.",
    "wrong": "It will not learn from this run. To teach it, open the wrong step and point at the right control.",
}


class FeedbackRow(QWidget):
    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell = shell
        self._background = Background(self)
        self._run_id = ""
        self.worked, self.wrong = Button("That worked"), Button("That was wrong")
        self.save = Button("Save as routine…")
        self.undo = Button("Undo")
        self.undo.setToolTip("It takes back what this run changed, unless that has changed since")
        self.undo.clicked.connect(self._undo)
        self.name, self.confirm, cancel = QLineEdit(), Button("Save", "primary"), Button("Cancel")
        self.name.setAccessibleName("Name of the routine")
        self.note = Note()
        self._choices, self._naming = QWidget(), QWidget()
        self._choices.setLayout(row(self.worked, self.wrong, self.save, self.undo, None))
        self._naming.setLayout(row(Label("Name", "muted"), self.name, self.confirm, cancel))
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for widget in (self._choices, self._naming, self.note):
            layout.addWidget(widget)
        for button in (self.worked, self.wrong):
            button.setCheckable(True)
        self.worked.clicked.connect(lambda: self._judge("approved"))
        self.wrong.clicked.connect(lambda: self._judge("wrong"))
        self.save.clicked.connect(lambda: self._ask_name(True))
        cancel.clicked.connect(lambda: self._ask_name(False))
        self.name.returnPressed.connect(self.confirm.click)
        self.confirm.clicked.connect(self._save)
        self._naming.hide()

    def show_run(self, run_id: str, goal: str, outcome: str) -> None:
        self._run_id = run_id
        self._show_judgement(None)
        self.name.setText(_name_for(goal))
        self.save.setVisible(outcome in (Outcome.VERIFIED, Outcome.UNVERIFIED))
        self.note.hide()
        self._naming.hide()
        self._choices.show()
        self.setEnabled(True)

    def _show_judgement(self, judgement: str | None) -> None:
        self.worked.setChecked(judgement == "approved")
        self.wrong.setChecked(judgement == "wrong")

    def _judge(self, judgement: Literal["approved", "wrong"]) -> None:
        self._show_judgement(judgement)
        self._attempt(lambda run_id: judge(run_id, judgement), lambda: self.note.say(_THANKS[judgement]))

    def _undo(self) -> None:
        def request(run_id: str) -> RunRequest:
            from desktop_agent.app.plans import request_to_undo  # Too slow for the window's start.

            return request_to_undo(run_id)

        def start(asked: RunRequest) -> None:
            try:
                self._shell.session.start(asked)
            except BadInput as error:
                self.note.problem(str(error))
            else:
                self.note.hide()
                self._shell.show_page("tasks")

        self.note.working()
        self._background.run(partial(request, self._run_id), start, self.note.problem, newest_of="undo")

    def _ask_name(self, is_asking: bool) -> None:
        self._choices.setVisible(not is_asking)
        self._naming.setVisible(is_asking)
        self.note.hide()
        self.name.selectAll()
        (self.name if is_asking else self.save).setFocus()

    def _save(self) -> None:
        name = self.name.text().strip()

        def add(run_id: str) -> None:
            from desktop_agent.app.routines.book import RoutineBook  # Too slow for the window's start.

            RoutineBook().add_from_run(run_id, name)

        def show() -> None:
            self._ask_name(False)
            self.note.say(f"It is saved as the routine “{name}”.")
            self._shell.show_page("routines", name)

        self._attempt(add, show)

    def _attempt(self, work: Callable[[str], None], done: Callable[[], None]) -> None:
        """One thing at a time, so that the last word given is the one that is stored."""
        run_id, focused = self._run_id, self.focusWidget()

        def end(problem: str | None) -> None:
            if run_id != self._run_id:
                return
            self.setEnabled(True)
            if focused and self.isVisible():
                focused.setFocus()
            if problem:
                self._show_judgement(None)
                self.note.problem(problem)
            else:
                done()

        self.setEnabled(False)
        self.note.working()
        self._background.run(lambda: work(run_id), end, end)


def _name_for(goal: str) -> str:
    words = " ".join(re.findall(r"\w+", goal))
    return words if len(words) <= _LONGEST_NAME else words[: _LONGEST_NAME + 1].rsplit(" ", 1)[0]
