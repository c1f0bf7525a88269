"""Where a task is written and started."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent, QTextCursor
from PySide6.QtWidgets import QCheckBox, QFrame, QVBoxLayout

from desktop_agent_ui.look.layouts import row
from desktop_agent_ui.look.widgets import Button, Label, TextBox
from desktop_agent_ui.runs.suggestions import SuggestionList, fitting


class TaskBox(QFrame):
    submitted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.earlier: Sequence[str] = ()
        """The latest first."""
        self.examples: Sequence[str] = ()
        self._typed = ""
        self._position = -1
        """Among the suggestions, or else among the earlier tasks; -1 is what was typed."""
        self._is_filling = False
        self.setProperty("kind", "card")
        self.text = TextBox("Task", "task", (2, 5))
        self.text.setPlaceholderText("What should I do?")
        self.text.setAccessibleDescription("Enter runs the task, Shift+Enter starts a line, and Up recalls a task.")
        self.text.installEventFilter(self)
        self.suggestions = SuggestionList(self)
        self.problem = Label(kind="problem", wraps=True)
        self.problem.setContentsMargins(4, 0, 0, 0)
        self.problem.hide()
        self.private = QCheckBox("On a &private desktop")
        self.private.setAccessibleName("On a private desktop")
        self.private.setToolTip("It uses your files and leaves you the mouse. Its programs close when the task ends.")
        self.dry_run = QCheckBox("&Dry run")
        self.dry_run.setAccessibleName("Dry run")
        self.dry_run.setToolTip("It shows its plan, which you can then change and run, and sends no input.")
        self._hint = Label(kind="muted")
        self.run, self.pause, self.stop = Button("Run", "primary"), Button("Pause"), Button("Stop", "stop")
        self.text.textChanged.connect(self._note_typing)
        self.suggestions.clicked.connect(lambda index: self.fill(self.suggestions.tasks[index.row()]))
        self.run.clicked.connect(self.submitted)

        controls = row(self.private, self.dry_run, None, self._hint, self.pause, self.stop, self.run)
        controls.insertSpacing(1, 10)
        controls.setContentsMargins(4, 0, 0, 0)
        for button in (self.pause, self.stop, self.run):
            button.setMinimumWidth(88)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(12, 10, 12, 12)
        layout.addWidget(self.text)
        layout.addWidget(self.problem)
        layout.addLayout(controls)
        self.show_running(False)

    def fill(self, task: str) -> None:
        self._put(task)
        self._typed, self._position = task, -1
        self.suggestions.offer([])
        self.text.setFocus()

    def show_problem(self, words: str) -> None:
        self.problem.setText(words)
        self.problem.show()
        self.text.setFocus()

    def show_running(self, is_running: bool) -> None:
        if self.isVisible():
            self.text.setFocus()
        self.problem.hide()
        self.suggestions.offer([])
        self.text.setReadOnly(is_running)
        for control in (self.private, self.dry_run, self.run):
            control.setEnabled(not is_running)
        self.pause.setVisible(is_running)
        self.stop.setVisible(is_running)
        self.run.setVisible(not is_running)
        self._hint.setText("Esc stops " if is_running else "Enter runs ")

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.suggestions.offer(self.suggestions.tasks)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            self.setProperty("focused", event.type() == QEvent.Type.FocusIn)
            self.style().polish(self)
            self.update()
        if event.type() == QEvent.Type.FocusOut and not self.suggestions.underMouse():
            self.suggestions.offer([])
        return isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and self._take_key(event)

    def _take_key(self, event: QKeyEvent) -> bool:
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier or self.text.isReadOnly():
            return False
        match event.key():
            case Qt.Key.Key_Return | Qt.Key.Key_Enter:
                if not event.isAutoRepeat():
                    self.submitted.emit()
                return True
            case Qt.Key.Key_Escape if self.suggestions.tasks:
                self.fill(self._typed)
                return True
            case Qt.Key.Key_Up | Qt.Key.Key_Down:
                return self._browse(event.key() == Qt.Key.Key_Down)
        return False

    def _browse(self, is_down: bool) -> bool:
        """What is chosen goes into the box, so Enter always runs what the box shows."""
        move = QTextCursor.MoveOperation
        if self._position < 0 and self.text.textCursor().movePosition(move.Down if is_down else move.Up):
            return False
        tasks = self.suggestions.tasks or [task for task in self.earlier if task != self._typed]
        goes_on = is_down == bool(self.suggestions.tasks)
        self._position = min(max(self._position + (1 if goes_on else -1), -1), len(tasks) - 1)
        self._put(tasks[self._position] if self._position >= 0 else self._typed)
        self.suggestions.setCurrentRow(self._position)
        return True

    def _put(self, task: str) -> None:
        self._is_filling = True
        self.text.setPlainText(task)
        self._is_filling = False
        self.text.moveCursor(QTextCursor.MoveOperation.End)

    def _note_typing(self) -> None:
        self.problem.hide()
        if not self._is_filling:
            self._typed, self._position = self.text.toPlainText(), -1
            self.suggestions.offer(fitting(self._typed, [*self.earlier, *self.examples]))
