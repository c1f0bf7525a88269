"""When a routine is replayed by itself."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTime, Signal
from PySide6.QtWidgets import QTimeEdit, QWidget

from desktop_agent.app.routines.book import SCHEDULE_DAYS, RoutineBook, schedule_in_words
from desktop_agent.app.routines.routine_file import RoutineSheet
from desktop_agent_ui.background import Background
from desktop_agent_ui.forms.dialogs import choose_file
from desktop_agent_ui.forms.fields import Choice, Entry, Form
from desktop_agent_ui.look.layouts import bare_column, card_column, row
from desktop_agent_ui.look.parts import Card, Note
from desktop_agent_ui.look.widgets import Button, Label
from desktop_agent_ui.routines.table_tab import TABLE_KINDS
from desktop_agent_ui.routines.values import LABEL_WIDTH, ValuesForm, approval_switch

_DAYS = {days: days.capitalize() for days in (*SCHEDULE_DAYS, "hourly")}


class ScheduleTab(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._name, self._background = "", Background(self)
        self._state, self.note = Label(kind="title"), Note()
        self._days, self._time = Choice("When", _DAYS), QTimeEdit(QTime(9, 0))
        self._time.setAccessibleName("Time of day")
        self._time.setDisplayFormat("HH:mm")
        self._days.currentIndexChanged.connect(lambda: self._time.setEnabled(self._days.value() != "hourly"))
        self._table, browse = Entry("Table", "Optional: its new rows are entered each time"), Button("Choose…")
        browse.setAccessibleName("Choose a table for the schedule")
        browse.clicked.connect(lambda: choose_file(self, "Choose a table", TABLE_KINDS, self._table.show_value))
        self._ignored = Entry("Leave out", "Optional: columns that are not needed, with ; between them")
        self._values, self._approves = ValuesForm(), approval_switch()
        save, self._remove = Button("Set the schedule", "primary"), Button("Remove the schedule")
        save.clicked.connect(self._save)
        self._remove.clicked.connect(lambda: self._change(partial(RoutineBook().unschedule, self._name)))
        form = Form(label_width=LABEL_WIDTH)
        form.add(self._days, row(self._days, self._time, None))
        form.add(self._table, row(self._table, browse))
        form.add(self._ignored)
        card = Card(about="It runs while the computer is on, even with this window closed, and asks nothing.")
        card.body.insertWidget(0, self._state)
        card.body.addLayout(form)
        card.body.addWidget(self._values)
        card.body.addLayout(row(self._approves, None, self._remove, save))
        card.body.addWidget(self.note)
        bare_column(self).addWidget(card_column(card))

    def show_sheet(self, sheet: RoutineSheet) -> None:
        if sheet.name != self._name:
            self.note.hide()
            self._table.show_value("")
            self._ignored.show_value("")
            self._approves.show_value(False)
            self._values.show_parameters({})
        self._name = sheet.name
        self._values.show_parameters(sheet.routine.parameters)

    def show_schedule(self, times: str | None) -> None:
        words = schedule_in_words(times) if times else ""
        self._state.setText(f"Scheduled: {words}" if times else "Not scheduled")
        self._remove.setVisible(bool(times))
        days, _, clock = words.partition(" ")
        if days in _DAYS:
            self._days.show_value(days)
            self._time.setTime(QTime.fromString(clock, "HH:mm"))

    def _save(self) -> None:
        days, table = self._days.value(), self._table.value().strip()
        when = days if days == "hourly" else f"{days} {self._time.time().toString('HH:mm')}"
        rows, values = Path(table).expanduser() if table else None, self._values.changed_values()
        ignored = list(filter(None, map(str.strip, self._ignored.value().split(";"))))
        approves = self._approves.isChecked()
        self._change(partial(RoutineBook().schedule, self._name, when, values, rows, approves, ignored))

    def _change(self, work: Callable[[], object]) -> None:
        self.note.hide()
        self._background.run(work, lambda _: self.changed.emit(), self.note.problem)
