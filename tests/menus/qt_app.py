"""Menus of every kind in Qt. Each command that it receives is a line of the log."""

import sys
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QApplication,
    QLabel,
    QListWidget,
    QMainWindow,
    QMenu,
    QPushButton,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

LOG = Path(sys.argv[1])
BAR = {"File": {"New": None}, "Edit": {"Copy": None}, "View": {"Zoom In": None, "Sort by": {"Size": None, "Age": None}}}
CONTEXT = {"Open": None, "Send to": {"Desktop": None, "Mail": None}}
MAIN = {"About": None, "Settings": {"Light": None, "Dark": None}}


def receive(command):
    with LOG.open("a") as log:
        log.write(command + "\n")
    if command != "Edit > Copy":
        status.setText(f"Commands so far: {len(LOG.read_text().splitlines())}")


def fill(menu, entries, path=()):
    for name, inner in entries.items():
        if inner:
            fill(menu.addMenu(name), inner, (*path, name))
        else:
            menu.addAction(name, lambda command=" > ".join((*path, name)): receive(command))  # noqa: B008
    return menu


def show_context(point):
    if item := files.itemAt(point):
        fill(QMenu(files), CONTEXT, (item.text(),)).popup(files.mapToGlobal(point))


app = QApplication(["menus"])
window = QMainWindow(windowTitle="Menus")
fill(window.menuBar(), BAR)
window.setCentralWidget(QWidget())
column = QVBoxLayout(window.centralWidget())
button = QToolButton(text="☰", popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
button.setMenu(fill(QMenu(button), MAIN, ("Menu",)))
column.addWidget(button, alignment=Qt.AlignmentFlag.AlignRight)
files = QListWidget(contextMenuPolicy=Qt.ContextMenuPolicy.CustomContextMenu)
files.addItems(["a.txt", "b.txt"])
files.customContextMenuRequested.connect(show_context)
column.addWidget(files)
column.addWidget(QPushButton("Desktop", clicked=lambda: receive("the wrong Desktop")))
column.addWidget(status := QLabel("Ready"))
window.resize(640, 460)
window.show()
app.exec()
