"""Replays a routine once, with the values that the person gives."""

from PySide6.QtWidgets import QWidget

from desktop_agent.app.plan_editing import Skills
from desktop_agent.app.routines.replaying import Replaying
from desktop_agent.app.routines.routine_file import RoutineSheet
from desktop_agent.domain.errors import AgentError
from desktop_agent.domain.events import Event, RunEnded, RunStarted
from desktop_agent_ui.advice import for_the_window
from desktop_agent_ui.forms.tables import Table
from desktop_agent_ui.look.layouts import bare_column, row, scrolling, words_and_actions
from desktop_agent_ui.look.parts import Card, Note
from desktop_agent_ui.look.widgets import Button
from desktop_agent_ui.routines.values import ValuesForm, approval_switch, private_switch
from desktop_agent_ui.runs.wording import OUTCOMES
from desktop_agent_ui.shell import Shell


class ReplayTab(QWidget):
    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell, self._run_id = shell, ""
        self._sheet: RoutineSheet | None = None
        self._values, self._private, self._approves = ValuesForm(), private_switch(), approval_switch()
        self.note, self._see_run = Note(), Button("See the run", "quiet")
        self._steps = Table[str]("What it does", {"What it does": 0}, lambda words: [words])
        replay, rehearse = Button("Replay now", "primary"), Button("Dry run")
        rehearse.setToolTip("Look for the targets, and click and type nothing")
        replay.clicked.connect(lambda: self._replay(dry_run=False))
        rehearse.clicked.connect(lambda: self._replay(dry_run=True))
        self._see_run.clicked.connect(lambda: shell.show_page("history", self._run_id))
        card, content = Card(), QWidget()
        card.body.addWidget(self._values)
        card.body.addLayout(row(self._private, self._approves, None, rehearse, replay))
        card.body.addLayout(words_and_actions(self.note, self._see_run))
        self._see_run.hide()
        inner = bare_column(content, spacing=10)
        inner.addWidget(card)
        inner.addWidget(self._steps, 1)
        bare_column(self).addWidget(scrolling(content))

    def show_sheet(self, sheet: RoutineSheet) -> None:
        if not self._sheet or self._sheet.name != sheet.name:
            self.note.hide()
            self._see_run.hide()
            self._values.show_parameters({})
        self._sheet = sheet
        self._values.show_parameters(sheet.routine.parameters)
        self._values.setVisible(bool(sheet.routine.parameters))
        self._steps.show_items([str(line) for line in Skills().rows(sheet.routine)])

    def _replay(self, dry_run: bool) -> None:
        assert self._sheet
        values, approves = self._values.changed_values(), self._approves.isChecked()
        request = Replaying(self._sheet.name, self._sheet.routine, values, dry_run, approves).request()
        self.note.hide()
        self._see_run.hide()
        try:
            self._shell.session.start_job(
                lambda carry_out: carry_out(request), self._private.isChecked(), self._tell, self.note.problem
            )
        except AgentError as error:
            self.note.problem(str(error))

    def _tell(self, events: list[Event]) -> None:
        start, end = events[0], events[-1]
        assert isinstance(end, RunEnded)
        mark, title = OUTCOMES[end.outcome]
        answer = f" It read: {end.answer}" if end.answer else ""
        self.note.say(f"{title}. {for_the_window(end.reason)}{answer}", mark)
        self._run_id = start.id if isinstance(start, RunStarted) else ""
        self._see_run.setVisible(bool(self._run_id))
