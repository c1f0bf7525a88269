"""One routine: its tabs, and the edits to its file."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from desktop_agent.app.routines.book import ListedRoutine, RoutineBook
from desktop_agent.app.routines.routine_file import Edit, RoutineFile, RoutineSheet
from desktop_agent_ui.background import Background, Lane
from desktop_agent_ui.forms.tabs import Tabs
from desktop_agent_ui.look.layouts import bare_column, words_and_actions
from desktop_agent_ui.look.marks import Mark
from desktop_agent_ui.look.parts import Note, States
from desktop_agent_ui.look.widgets import Button, ElidedLabel
from desktop_agent_ui.routines.parameters_tab import ParametersTab
from desktop_agent_ui.routines.replay_tab import ReplayTab
from desktop_agent_ui.routines.schedule_tab import ScheduleTab
from desktop_agent_ui.routines.steps_tab import StepsTab
from desktop_agent_ui.routines.table_tab import TableTab
from desktop_agent_ui.shell import Shell


class RoutineDetail(QWidget):
    def __init__(self, shell: Shell, more: Button) -> None:
        super().__init__()
        self.name, self.lane = "", Lane(Background(self))
        self.sheet: RoutineSheet | None = None
        self._files: dict[str, RoutineFile] = {}
        """Kept, so that undo survives a look at another routine. For the lane's thread."""
        self._title, self.note, self._repairs = ElidedLabel(kind="title"), Note(), Note()
        self._undo, self._redo, self._forget = Button("Undo"), Button("Redo"), Button("Forget the repairs", "quiet")
        within = Qt.ShortcutContext.WidgetWithChildrenShortcut
        for button, keys, act in (
            (self._undo, QKeySequence.StandardKey.Undo, RoutineFile.undo),
            (self._redo, QKeySequence.StandardKey.Redo, RoutineFile.redo),
        ):
            button.clicked.connect(lambda _=False, act=act: self._do(act))
            QShortcut(keys, self, button.click, context=within)
        self._forget.clicked.connect(self._forget_repairs)

        self.replay, self.table, self.steps = ReplayTab(shell), TableTab(shell), StepsTab()
        self.parameters, self.schedule = ParametersTab(), ScheduleTab()
        tabs = {"Replay": self.replay, "Table": self.table, "Steps": self.steps, "Parameters": self.parameters}
        self.tabs = Tabs("Parts of the routine", {**tabs, "Schedule": self.schedule})
        for editor in (self.steps, self.parameters):
            editor.edited.connect(self._edit)
            self.table.busy.connect(editor.setDisabled)
        self.table.busy.connect(lambda _: self._show_undo())
        self.states = States(self.tabs)
        self.states.show_loading()
        self._forget.hide()

        layout = bare_column(self, spacing=4)
        layout.addLayout(words_and_actions(self._title, self._undo, self._redo, more))
        layout.addWidget(self.note)
        layout.addLayout(words_and_actions(self._repairs, self._forget))
        layout.addWidget(self.states, 1)

    def show_routine(self, listed: ListedRoutine) -> None:
        if listed.name != self.name:
            self.name, self.sheet = listed.name, None
            self.note.hide()
            self.tabs.setEnabled(False)  # They still show the other routine.
        self._title.setText(listed.name)
        self.schedule.show_schedule(listed.schedule)
        self._load()

    def _load(self, was_refused: bool = False) -> None:
        work = partial(self._on_file, self.name, RoutineFile.sheet)
        self.lane.run(work, partial(self._show, was_refused=was_refused), partial(self._fail, self.name))

    def _on_file(self, name: str, act: Callable[[RoutineFile], RoutineSheet]) -> RoutineSheet:
        files = self._files  # The Qt thread may replace it meanwhile.
        if name not in files:
            files[name] = RoutineFile(name)
        return act(files[name])

    def forget_undo(self) -> None:
        """For when names have changed hands."""
        self._files = {}

    def _edit(self, edit: Edit) -> None:
        if self.sheet:
            self._do(lambda file: file.change(edit))

    def _do(self, act: Callable[[RoutineFile], RoutineSheet]) -> None:
        self.note.hide()
        self.lane.run(partial(self._on_file, self.name, act), self._show, self._refuse)

    def _forget_repairs(self) -> None:
        self.lane.run(partial(RoutineBook().forget_repairs, self.name), lambda _: self._load(), self._refuse)

    def _refuse(self, words: str) -> None:
        self.note.problem(words)
        self._load(was_refused=True)

    def _fail(self, name: str, words: str) -> None:
        if name == self.name:
            self.sheet = None
            self._show_undo()
            self._repairs.hide()
            self._forget.hide()
            self.states.show_error(words, self._load)

    def _show(self, sheet: RoutineSheet, was_refused: bool = False) -> None:
        if sheet.name != self.name:
            return
        self.sheet = sheet
        self.tabs.setEnabled(True)
        self.steps.show_sheet(sheet, was_refused)
        for tab in (self.replay, self.table, self.parameters, self.schedule):
            tab.show_sheet(sheet)
        if sheet.repairs:
            others = f", and {len(sheet.repairs) - 1} more" if len(sheet.repairs) > 1 else ""
            self._repairs.say(f"It has repaired itself: {sheet.repairs[-1]}{others}.", Mark.UNSURE)
        for widget in (self._repairs, self._forget):
            widget.setVisible(bool(sheet.repairs))
        self._show_undo()
        self.states.show_content()

    def _show_undo(self) -> None:
        sheet = self.sheet if self.steps.isEnabled() else None
        self._undo.setEnabled(bool(sheet and sheet.can_undo))
        self._redo.setEnabled(bool(sheet and sheet.can_redo))
