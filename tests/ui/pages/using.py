"""Uses a page as a person would, finding each control by its accessible name."""

from datetime import datetime

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLineEdit, QMenu, QTabBar, QWidget

from desktop_agent.domain.events import RunEnded, RunStarted
from desktop_agent.domain.outcomes import Outcome

PATIENCE_MS = 60_000


class Person:
    def __init__(self, qtbot, window):
        self._qtbot, self.window = qtbot, window

    def until(self, condition, patience_ms=PATIENCE_MS):
        self._qtbot.waitUntil(lambda: bool(condition()), timeout=patience_ms)
        return condition()

    def open(self, name, item=""):
        page = self.window.pages.page(name)
        self.window.show_page(name, item)
        self.until(lambda: page.states.state != "loading")
        return page

    def dialog(self):
        return next((one for one in self.window.findChildren(QDialog) if one.isVisible()), None)

    def controls(self):
        return [one for one in (self.dialog() or self.window).findChildren(QWidget) if one.isVisible()]

    def find(self, name):
        def fitting():
            return [one for one in self.controls() if one.accessibleName() == name and one.isEnabled()]

        [control] = self.until(fitting)
        return control

    def press(self, name):
        QTest.mouseClick(self.find(name), Qt.MouseButton.LeftButton, pos=self.find(name).rect().center() / 4)

    def keys(self, name, *keys):
        control = self._focus(name)
        for key in keys:
            QTest.keySequence(control, key)

    def fill(self, name, text):
        control = self._focus(name)
        control.selectAll()
        (control.insert if isinstance(control, QLineEdit) else control.insertPlainText)(text)
        QTest.keyClick(control, Qt.Key.Key_Tab)

    def set_number(self, name, number):
        control = self._focus(name)
        control.selectAll()
        QTest.keyClicks(control, str(number))
        QTest.keyClick(control, Qt.Key.Key_Tab)

    def pick(self, name, words):
        box = self.find(name)
        box.setCurrentIndex(index := box.findText(words, Qt.MatchFlag.MatchStartsWith))
        assert index >= 0
        box.activated.emit(index)

    def menu(self, name, *path):
        menu = self.find(name).menu()
        menu.aboutToShow.emit()
        for words in path[:-1]:
            menu = next(one for one in menu.findChildren(QMenu) if one.title() == words)
        next(action for action in menu.actions() if action.text() == path[-1]).trigger()

    def tab(self, title):
        [bar] = self.until(lambda: [one for one in self.controls() if isinstance(one, QTabBar)])
        bar.setCurrentIndex([bar.tabText(index) for index in range(bar.count())].index(title))

    def choose_file(self, path):
        dialog = self.until(self.dialog)
        assert isinstance(dialog, QFileDialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    def reads(self, words):
        """Waits until a label on show has these words."""
        self.until(lambda: any(words in one.text() for one in self.controls() if one.inherits("QLabel")))

    def rows(self, name):
        model = self.find(name).model()
        return [[model.index(r, c).data() for c in range(model.columnCount())] for r in range(model.rowCount())]

    def _focus(self, name):
        control = self.find(name)
        control.window().activateWindow()
        control.setFocus()
        self.until(lambda: QApplication.focusWidget() is control)
        return control


def a_run(outcome=Outcome.VERIFIED, reason="It was seen.", rejection=None):
    start = RunStarted(id="run-1", goal="Replay", started_at=datetime(2026, 1, 1), planner="replay", grounder="light")
    return start, RunEnded(outcome=outcome, reason=reason, seconds=1, rejection=rejection)
