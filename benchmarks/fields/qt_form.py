"""The form in Qt: python qt_form.py FILE."""

import json
import sys
from contextlib import suppress
from pathlib import Path

from PySide6 import QtWidgets as widgets


def main():
    application = widgets.QApplication(["expenses"])
    window, status = widgets.QWidget(windowTitle="Expenses"), widgets.QLabel()
    name, town, payee, phone, amount = (widgets.QLineEdit(text) for text in ("Nobody", "", "", "", ""))
    town.setCompleter(inline := widgets.QCompleter(["Newton Abbey", "Londonderry"], town))
    inline.setCompletionMode(widgets.QCompleter.InlineCompletion)
    payee.setCompleter(widgets.QCompleter(["Acme Ltd", "Acme Tools", "Bakery North", "Bakery South"], payee))
    due, start, copies, category = widgets.QDateEdit(), widgets.QTimeEdit(), widgets.QSpinBox(), widgets.QComboBox()
    category.addItems(["Food [-]", "Rent [-]", "Salary [+]"])
    attach, receipt = widgets.QPushButton("Attach"), widgets.QLabel("No file")
    notes, paid = widgets.QPlainTextEdit("First old line\nSecond old line"), widgets.QCheckBox("Paid")

    def tidy_phone():
        if len(digits := "".join(filter(str.isdigit, phone.text()))) == 10:
            phone.setText(f"({digits[:3]}) {digits[3:6]}-{digits[6:]}")

    def tidy_amount():
        with suppress(ValueError):
            amount.setText(f"{float(amount.text().replace(',', '')):,.2f}")

    def save():
        texts = {"Name": name, "Town": town, "Payee": payee, "Phone": phone, "Amount": amount, "Receipt": receipt}
        record = {label: field.text() for label, field in texts.items()} | {
            "Due": due.date().toString("yyyy-MM-dd"),
            "Start": start.time().toString("HH:mm"),
            "Copies": str(copies.value()),
            "Category": category.currentText(),
            "Notes": notes.toPlainText(),
            "Paid": paid.isChecked(),
        }
        with Path(sys.argv[1]).open("a") as file:
            print(json.dumps(record), file=file)
        status.setText("The expense was saved.")

    phone.textEdited.connect(tidy_phone)
    amount.editingFinished.connect(tidy_amount)
    attach.clicked.connect(lambda: receipt.setText(Path(widgets.QFileDialog.getOpenFileName(window)[0]).name))
    rows, files = widgets.QFormLayout(window), widgets.QHBoxLayout()
    files.addWidget(attach)
    files.addWidget(receipt)
    for row in (
        ("Name:", name), ("Town:", town), ("Payee:", payee), ("Phone:", phone), ("Amount:", amount), ("Due:", due),
        ("Start:", start), ("Copies:", copies), ("Category:", category), ("Receipt:", files), ("Notes:", notes),
        (paid,), (widgets.QPushButton("Save", clicked=save),), (status,),
    ):  # fmt: skip
        rows.addRow(*row)
    window.resize(460, 560)
    window.show()
    application.exec()


if __name__ == "__main__":
    main()
