"""The faulty form in Qt: python qt_form.py FOLDER."""

import sys
from pathlib import Path

from behaviour import Form, clock, read_case
from PySide6 import QtWidgets as widgets
from PySide6.QtCore import QTimer


class Window(widgets.QWidget):
    def __init__(self, folder):
        case = read_case(folder)
        super().__init__(windowTitle=case["title"])
        self._fields, self._status, self._list = [], widgets.QLabel(), widgets.QListWidget()
        rows, form = widgets.QFormLayout(self), Form(folder, self)
        for index, label in enumerate(case["labels"]):
            fault = case["fault"] if index == case["field"] else ""
            field = widgets.QLineEdit(readOnly=fault == "read_only", maxLength=4 if fault == "cut" else 999)
            if fault == "completes":
                field.setCompleter(completer := widgets.QCompleter(["Newton Abbey"], field))
                completer.setCompletionMode(widgets.QCompleter.InlineCompletion)
            field.textEdited.connect(lambda _, index=index: form.typed(index))
            field.editingFinished.connect(lambda index=index: form.left(index))
            field.returnPressed.connect(lambda: QTimer.singleShot(0, form.save))
            self._fields.append(field)
            rows.addRow(f"{label}:", field)
        self._button, time = widgets.QPushButton(case["button"], clicked=lambda: form.save()), widgets.QLabel()
        for part in (self._button, self._status, *[self._list] * (case["style"] == "lists"), time):
            rows.addRow(part)
        self._status.setWordWrap(True)
        if case["clock"]:
            QTimer(self, interval=200, timeout=lambda: time.setText(clock())).start()
        self.resize(480, 300)

    def values(self):
        return [field.text() for field in self._fields]

    def put(self, index, text):
        self._fields[index].setText(text)

    def say(self, text):
        self._status.setText(text)

    def box(self, text):
        widgets.QMessageBox(widgets.QMessageBox.NoIcon, self.windowTitle(), text, parent=self).open()

    def grey(self, is_grey):
        self._button.setEnabled(not is_grey)

    def add_row(self, text):
        self._list.addItem(text)

    def later(self, seconds, then):
        QTimer.singleShot(round(1000 * seconds), then)


if __name__ == "__main__":
    application = widgets.QApplication(["records"])
    window = Window(Path(sys.argv[1]))
    window.show()
    application.exec()
