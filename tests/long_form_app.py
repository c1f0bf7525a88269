"""A Qt form that scrolls, full of controls that take the wheel: python long_form_app.py LOG framed|bare."""

import sys

from probe_app import button, note
from PySide6 import QtWidgets as widgets
from PySide6.QtCore import Qt


def control(number):
    """Each kind in turn, with the signal of its change."""
    if number % 4 == 0:
        return (made := widgets.QSpinBox(value=50)), made.valueChanged
    if number % 4 == 1:
        (made := widgets.QComboBox()).addItems(["Red", "Green", "Blue"])
        made.setCurrentIndex(1)
        return made, made.currentIndexChanged
    if number % 4 == 2:
        return (made := widgets.QSlider(Qt.Horizontal, value=50)), made.valueChanged
    made = widgets.QTabBar()
    for name in ("North", "Middle", "South"):
        made.addTab(name)
    made.setCurrentIndex(1)
    return made, made.currentChanged


if __name__ == "__main__":
    application = widgets.QApplication(["long form"])
    rows = widgets.QFormLayout(page := widgets.QWidget())
    for number in range(28):
        made, changed = control(number)
        changed.connect(lambda value, number=number: note(field=f"Part {number}", text=str(value)))
        # Further down they take the whole width, and so pass under the labels too.
        rows.addRow(made) if number > 14 else rows.addRow(f"Part {number}:", made)
    rows.addRow(finish := button("Finish", lambda: finish.setText("Finished at last")))
    area = widgets.QScrollArea(widgetResizable=True)
    area.setWidget(page)
    if sys.argv[2] == "bare":
        area.setFrameShape(widgets.QFrame.NoFrame)
    widgets.QVBoxLayout(main := widgets.QWidget(windowTitle="Long form")).addWidget(area)
    main.setGeometry(100, 80, 460, 360)
    main.show()
    application.exec()
