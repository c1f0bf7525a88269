"""A Qt program that writes down what it receives, a JSON line each: python probe_app.py LOG SCENE [X Y W H]."""

import json
import os
import sys

from PySide6 import QtWidgets as widgets
from PySide6.QtCore import Qt, QTimer


def note(**event):
    with open(sys.argv[1], "a", encoding="utf-8") as log:  # noqa: PTH123
        log.write(json.dumps(event) + "\n")


def button(name, then=lambda: None):
    made = widgets.QPushButton(name)
    made.clicked.connect(lambda: (note(clicked=name), then()))
    return made


def field(name, **options):
    made = widgets.QLineEdit(**options)
    made.textChanged.connect(lambda text: note(field=name, text=text))
    return made


def corners(window):
    grid, status = widgets.QGridLayout(window), widgets.QLabel("Waiting")
    grid.setContentsMargins(0, 0, 0, 0)
    places = {
        "Apple": (0, 0, Qt.AlignTop | Qt.AlignLeft),
        "Banana": (0, 2, Qt.AlignTop | Qt.AlignRight),
        "Cherry": (1, 1, Qt.AlignCenter),
        "Damson": (2, 0, Qt.AlignBottom | Qt.AlignLeft),
        "Elder": (2, 2, Qt.AlignBottom | Qt.AlignRight),
    }
    for number, (name, place) in enumerate(places.items()):
        grid.addWidget(button(name, lambda number=number: status.setText("Taken " * (number + 1))), *place)
    grid.addWidget(status, 0, 1, Qt.AlignCenter)
    window.setWindowFlag(Qt.FramelessWindowHint)


def form(window):
    rows, status = widgets.QFormLayout(window), widgets.QLabel("Waiting")
    rows.addRow("Name:", field("Name"))
    rows.addRow("Code:", field("Code", readOnly=True))
    rows.addRow("Password:", field("Password", echoMode=widgets.QLineEdit.Password))
    colour = widgets.QComboBox()
    colour.addItems(["Red", "Green", "Blue"])
    colour.currentTextChanged.connect(lambda text: note(field="Colour", text=text))
    rows.addRow("Colour:", colour)
    count = widgets.QSpinBox()
    count.valueChanged.connect(lambda value: note(field="Copies", text=str(value)))
    rows.addRow("Copies:", count)
    volume = widgets.QSlider(Qt.Horizontal, maximum=20)
    volume.valueChanged.connect(lambda value: note(field="Volume", text=str(value)))
    rows.addRow("Volume:", volume)
    tick = widgets.QCheckBox("Gift wrap")
    tick.toggled.connect(lambda on: note(field="Gift wrap", text=str(on)))
    rows.addRow(tick)
    rows.addRow(button("Dead"))
    rows.addRow(button("Later", lambda: QTimer.singleShot(3000, lambda: late_dialog(window))))
    rows.addRow(button("Break", lambda: widgets.QMessageBox.critical(window, "Probe", "The disk could not be read.")))
    rows.addRow(button("Flip", lambda: status.setText("Heads up" if status.text() != "Heads up" else "Tails down")))
    rows.addRow(status)


def late_dialog(window):
    dialog = widgets.QDialog(window, windowTitle="Late")
    widgets.QVBoxLayout(dialog).addWidget(button("Proceed", dialog.accept))
    dialog.show()


def lists(window):
    columns = widgets.QHBoxLayout(window)
    for name, entries in (("Stock", [f"Crate {number}" for number in range(1, 61)]), ("Basket", ["Basket"])):
        view = widgets.QListWidget(dragDropMode=widgets.QListWidget.DragDrop)
        view.addItems(entries)
        view.itemClicked.connect(lambda item: note(clicked=item.text()))
        view.itemChanged.connect(lambda item, name=name: note(field=name, text=item.text()))
        view.setContextMenuPolicy(Qt.ActionsContextMenu)
        view.addAction("Duplicate", lambda view=view: duplicate(view))
        columns.addWidget(view)


def duplicate(view):
    note(clicked=f"Duplicate {view.currentItem().text()}")
    view.insertItem(0, "Copy")


def tree(window):
    view = widgets.QTreeWidget(headerHidden=True)
    for branch, leaf in (("Fruit", "Plum"), ("Tools", "Rake")):
        widgets.QTreeWidgetItem(widgets.QTreeWidgetItem(view, [branch]), [leaf])
    view.itemClicked.connect(lambda item: note(clicked=item.text(0)))
    widgets.QVBoxLayout(window).addWidget(view)


def nagging(window):
    """A notice comes up by itself once a name has been typed."""
    form(window)
    notice = widgets.QMessageBox(widgets.QMessageBox.Information, "Tip", "Did you know? Tips are free.", parent=window)
    window.findChild(widgets.QLineEdit).textChanged.connect(lambda text: text == "Ada" and notice.open())


def storing(window):
    form(window)
    name, status = window.findChild(widgets.QLineEdit), window.findChildren(widgets.QLabel)[-1]
    window.layout().insertRow(1, button("Store", lambda: status.setText(f"Stored {name.text()}")))


def ticking(window):
    """Its counter runs whatever is clicked."""
    form(window)
    window.layout().addRow(counter := widgets.QLabel("0"))
    QTimer(window, interval=int(os.environ["TICK_MS"]), timeout=lambda: counter.setNum(int(counter.text()) + 7)).start()


def late_contents(window):
    """Blank for two seconds, in which it answers every ping."""
    rows, entry = widgets.QFormLayout(window), field("Name")
    QTimer.singleShot(2000, lambda: (rows.addRow("Name:", entry), entry.setFocus()))


if __name__ == "__main__":
    application = widgets.QApplication(["probe"])
    main = widgets.QWidget(windowTitle="Probe")
    globals()[sys.argv[2]](main)
    main.setGeometry(*(map(int, sys.argv[3:]) if sys.argv[3:] else (100, 80, 460, 440)))
    main.show()
    application.exec()
