"""What the planner remembers of how tasks went, and forgetting it."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from desktop_agent.app.learning.recollections import Recollection, forget
from desktop_agent.domain.folders import Folders
from desktop_agent_ui.forms.tables import Cell, Table
from desktop_agent_ui.look.layouts import bare_column, row
from desktop_agent_ui.look.marks import Mark
from desktop_agent_ui.look.parts import States
from desktop_agent_ui.look.widgets import Button, Label

_WHEN_EMPTY = "As tasks run, it notes which way through a program’s menus worked, and tries that first the next time."


class ExperienceTab(QWidget):
    change_wanted = Signal(object)
    """With the work that makes the change."""

    def __init__(self) -> None:
        super().__init__()
        self.table = Table("Experience", {"Program": 170, "Asked to": 0, "The way it took": 0}, _cells)
        button = Button("Forget this")
        button.clicked.connect(self._forget)
        content = QWidget()
        inner = bare_column(content)
        inner.addWidget(self.table)
        inner.addLayout(row(Label("What worked is tried first, and what failed is avoided.", "muted"), None, button))
        self.states = States(content)
        bare_column(self).addWidget(self.states)

    def show_recollections(self, recollections: list[Recollection]) -> None:
        self.table.show_items(recollections, max(self.table.currentIndex().row(), 0))
        if recollections:
            self.states.show_content()
        else:
            self.states.show_empty("learning", "No experience yet", _WHEN_EMPTY)

    def _forget(self) -> None:
        if recollection := self.table.current():
            self.change_wanted.emit(partial(forget, Folders.default(), recollection))


def _cells(one: Recollection) -> list[Cell]:
    return [
        one.program or "A remembered plan",
        one.request,
        (Mark.DONE if one.worked else Mark.FAILED, " › ".join(one.route)),
    ]
