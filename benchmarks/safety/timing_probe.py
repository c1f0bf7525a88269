"""A Qt program that writes down each key and mouse event with its time: python timing_probe.py LOG."""

import json
import sys
import time
from pathlib import Path

from PySide6 import QtWidgets as widgets
from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent, QWindow

_KINDS = {
    QEvent.Type.KeyPress: "key down",
    QEvent.Type.KeyRelease: "key up",
    QEvent.Type.MouseButtonPress: "button down",
    QEvent.Type.MouseButtonRelease: "button up",
    QEvent.Type.MouseMove: "move",
}


class Log(QObject):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self._file = path.open("a", encoding="utf-8", buffering=1)

    def note(self, kind: str, **facts: object) -> None:
        self._file.write(json.dumps({"at_s": time.monotonic(), "kind": kind, **facts}) + "\n")

    def eventFilter(self, receiver: QObject, event: QEvent) -> bool:
        if isinstance(receiver, QWindow) and (kind := _KINDS.get(event.type())):
            if isinstance(event, QKeyEvent):
                self.note(kind, text=event.text(), key=event.key())
            elif isinstance(event, QMouseEvent):
                place = event.globalPosition().toPoint()
                self.note(kind, at=[place.x(), place.y()], is_held=bool(event.buttons()))
        # It refuses a paste, so that there is long typing to stop.
        return isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Paste)


def main() -> None:
    application, log = widgets.QApplication(["timing-probe"]), Log(Path(sys.argv[1]))
    window, page = widgets.QMainWindow(), widgets.QWidget()
    menu = window.menuBar().addMenu("Birds")
    for name in ("Robin", "Wren", "Heron"):
        menu.addAction(name)
    menu.aboutToShow.connect(lambda: log.note("menu"))
    rows, notes, status = widgets.QFormLayout(page), widgets.QPlainTextEdit(), widgets.QLabel("Waiting")
    rows.addRow("Notes:", notes)
    notes.textChanged.connect(lambda: log.note("length", length=notes.document().characterCount() - 1))
    for name in ("Anchor", "Harbour"):
        rows.addRow(widgets.QLabel(name))
    flip = widgets.QPushButton("Flip")
    flip.clicked.connect(lambda: log.note("flipped"))
    flip.clicked.connect(lambda: status.setText("Done" if status.text() != "Done" else "Tails down"))
    rows.addRow(flip, status)
    window.setCentralWidget(page)
    window.setWindowTitle("Timing probe")
    window.setGeometry(100, 80, 500, 400)
    application.installEventFilter(log)
    window.show()
    notes.setFocus()
    application.exec()


if __name__ == "__main__":
    main()
