"""The two views of an open table: which column fills which parameter, and how each row stands."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from desktop_agent.app.routines.table_job import RowNote
from desktop_agent.domain.wording import quoted
from desktop_agent_ui.advice import for_the_window
from desktop_agent_ui.forms.fields import Choice, Switch, join_tab_order
from desktop_agent_ui.forms.tables import Cell, Table
from desktop_agent_ui.look.layouts import bare_column, scrolling
from desktop_agent_ui.look.marks import Mark
from desktop_agent_ui.look.widgets import ElidedLabel
from desktop_agent_ui.routines.values import parameter_in_words

_ACROSS = 3
_TALLEST_MATCHES = 130
_STANDINGS = {
    "verified": (Mark.DONE, "Entered"),
    "unverified": (Mark.UNSURE, "Not confirmed"),
    "rejected": (Mark.FAILED, "Rejected"),
    "check": (Mark.FAILED, "Check by hand"),
    "not_started": (Mark.WAITING, "Waiting"),
}


class ColumnMatches(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._choices: dict[str, Choice] = {}
        self._area = scrolling(QWidget())
        layout = bare_column(self)
        layout.addWidget(self._area)

    def show_choices(self, parameters: Mapping[str, str], header: Sequence[str], columns: Mapping[str, int]) -> None:
        content, self._choices = QWidget(), {}
        grid = QGridLayout(content)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(4)
        headings = {column: heading or f"Column {column + 1}" for column, heading in enumerate(header)}
        for position, (name, usual) in enumerate(parameters.items()):
            words, (line, across) = parameter_in_words(name), divmod(position, _ACROSS)
            choice = self._choices[name] = Choice(f"Column for {words}", {None: f"Always {quoted(usual)}", **headings})
            choice.show_value(columns.get(name))
            choice.committed.connect(self.changed)
            grid.addWidget(ElidedLabel(f"{words} comes from", "muted"), 2 * line, across)
            grid.addWidget(choice, 2 * line + 1, across)
        for across in range(_ACROSS):
            grid.setColumnStretch(across, 1)
        self._area.setWidget(content)
        self.setFixedHeight(min(content.sizeHint().height(), _TALLEST_MATCHES))
        self.show()
        join_tab_order(self, self._choices.values())

    def columns(self) -> dict[str, int]:
        return {name: choice.value() for name, choice in self._choices.items() if choice.value() is not None}


class SpareColumns(QWidget):
    """A switch for each column that nothing takes."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._switches: dict[str, Switch] = {}
        self._area = scrolling(QWidget())
        bare_column(self).addWidget(self._area)
        self.hide()

    def show_headings(self, headings: Sequence[str], ignored: Sequence[str]) -> None:
        content = QWidget()
        grid = QGridLayout(content)
        grid.setContentsMargins(0, 0, 0, 0)
        self._switches = {heading: Switch(f"Leave out {quoted(heading, 24)}") for heading in headings}
        for position, (heading, switch) in enumerate(self._switches.items()):
            switch.show_value(heading in ignored)
            switch.committed.connect(self.changed)
            grid.addWidget(switch, *divmod(position, _ACROSS))
        self._area.setWidget(content)
        self.setFixedHeight(min(content.sizeHint().height(), _TALLEST_MATCHES // 2))
        self.setVisible(bool(headings))
        join_tab_order(self, self._switches.values())

    def ignored(self) -> list[str]:
        return [heading for heading, switch in self._switches.items() if switch.value()]


class RowsView(Table[int]):
    def __init__(self) -> None:
        self.notes: list[RowNote] = []
        self._values: Sequence[Mapping[str, str]] = ()
        self._working: int | None = None
        super().__init__("Rows", {"Line": 56}, self._cells)

    def show_rows(self, names: Sequence[str], values: Sequence[Mapping[str, str]], notes: list[RowNote]) -> None:
        shared = 0 if len(names) <= _ACROSS else 140
        own = [(parameter_in_words(name), shared) for name in names]
        self.set_columns([("Line", 56), ("State", 140), *own, ("Remark", shared)])
        self.notes, self._values, self._working = notes, values, None
        self.show_items(range(len(notes)))

    def update_notes(self, notes: Sequence[RowNote], is_entering: bool) -> None:
        newer = {note.key: note for note in notes}
        self.notes = [newer.get(note.key, note) for note in self.notes]
        waiting = (position for position, note in enumerate(self.notes) if note.outcome == "not_started")
        self._working = next(waiting, None) if is_entering else None
        if self._working is not None:
            self.scrollTo(self.model().index(self._working, 0))
        self.viewport().update()

    def _cells(self, position: int) -> list[Cell]:
        note = self.notes[position]
        standing = (Mark.WORKING, "Entering…") if position == self._working else _STANDINGS[note.outcome]
        read = ", ".join(f"{name}: {value}" for name, value in note.read.items())
        remark = read if note.outcome == "verified" else for_the_window(note.reason)
        return [str(note.line), standing, *self._values[position].values(), remark]
