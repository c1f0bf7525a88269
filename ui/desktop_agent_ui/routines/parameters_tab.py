"""The sentence that starts a routine, and the names and usual values of its parameters."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Signal, SignalInstance
from PySide6.QtWidgets import QWidget

from desktop_agent.app.routines import edits
from desktop_agent.app.routines.routine_file import RoutineSheet
from desktop_agent_ui.forms.fields import Entry, join_tab_order
from desktop_agent_ui.look.layouts import bare_column, card_column, row
from desktop_agent_ui.look.parts import Card
from desktop_agent_ui.look.widgets import Button
from desktop_agent_ui.routines.values import text_control


class _Parameter(QWidget):
    def __init__(self, position: int, value: str, edited: SignalInstance) -> None:
        super().__init__()
        self._called, self._value, self._fix = Entry(""), text_control("", value), Button("Make it fixed")
        self.controls = (self._called, self._value, self._fix)
        self._called.setMaximumWidth(180)
        self._fix.setToolTip("Write its usual value into the steps")

        def edit(change: Callable[..., Any], *texts: str) -> None:
            # By position, because the click that ends a renaming may be on this row's own button.
            edited.emit(lambda routine: change(routine, list(routine.parameters)[position], *texts))

        self._called.committed.connect(partial(edit, edits.rename_parameter))
        self._value.committed.connect(partial(edit, edits.set_value))
        self._fix.clicked.connect(lambda: edit(edits.fix_parameter))
        self.setLayout(row(*self.controls))

    def show_parameter(self, name: str, value: str) -> None:
        self._called.show_value(name)
        self._value.show_value(value)
        for control, words in zip(self.controls, ("Name of {}", "Usual value of {}", "Make {} fixed"), strict=True):
            control.setAccessibleName(words.format(name))


class ParametersTab(QWidget):
    edited = Signal(object)
    """With an Edit."""

    def __init__(self) -> None:
        super().__init__()
        self._name = ""
        self._rows: list[_Parameter] = []
        self._task = Entry("The task that starts it", "Add the contact {name}")
        self._task.committed.connect(lambda task: self.edited.emit(partial(edits.set_task, task=task)))
        sentence = Card("The task that starts it", "Type a sentence like this one under Tasks, and this routine runs.")
        sentence.body.addWidget(self._task)
        self._card = Card(
            "Parameters",
            "What may differ from one replay to the next. To add one, write {a_name} in a step’s text or target.",
        )
        bare_column(self).addWidget(card_column(sentence, self._card))

    def show_sheet(self, sheet: RoutineSheet) -> None:
        parameters = sheet.routine.parameters
        self._task.show_value(sheet.routine.task)
        if (sheet.name, len(parameters)) != (self._name, len(self._rows)):
            for old in self._rows:
                old.hide()
                old.deleteLater()
            self._name = sheet.name
            self._rows = [_Parameter(*one, self.edited) for one in enumerate(parameters.values())]
            for new in self._rows:
                self._card.body.addWidget(new)
            join_tab_order(self._card, [control for one in self._rows for control in one.controls])
        for one, (name, value) in zip(self._rows, parameters.items(), strict=True):
            one.show_parameter(name, value)
