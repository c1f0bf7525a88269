"""The form of one step. Its controls are made anew only when the fields are others."""

import html
from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from desktop_agent.app.plan_forms import Field
from desktop_agent_ui.forms.fields import Choice, Control, Entry, Form, Lines, Switch, join_tab_order


class StepForm(QWidget):
    entered = Signal(object, object)
    """With the Field, and what it now shows."""

    def __init__(self) -> None:
        super().__init__()
        self._controls: dict[Field, Control] = {}
        self._form = Form()
        self.setLayout(self._form)

    def show_values(self, values: Mapping[Field, object]) -> None:
        if list(values) != list(self._controls):
            self._clear()
            self._controls = {field: _control_for(field) for field in values}
            for field, control in self._controls.items():
                control.setToolTip(html.escape(field.hint) and f"<p>{html.escape(field.hint)}</p>")
                control.committed.connect(partial(self.entered.emit, field))
                self._form.add(control)
            join_tab_order(self, self._controls.values())
        for field, value in values.items():
            self._controls[field].show_value(value)

    def _clear(self) -> None:
        """A control may be in the middle of the signal that led here, so it is deleted later."""
        for control in self._controls.values():
            control.blockSignals(True)
        while item := self._form.count() and self._form.takeAt(0):
            if widget := item.widget():
                widget.hide()
                widget.deleteLater()
        self._form.clear()


def _control_for(field: Field) -> Control:
    if field.shape == "choice":
        return Choice(field.label, dict(field.choices))
    if field.shape == "switch":
        return Switch(field.label)
    return (Entry if field.shape == "line" else Lines)(field.label, field.hint)
