"""Buttons with a drawn picture, no name and no tooltip. A click makes a file in the folder that is named."""

import sys
from pathlib import Path

from PySide6.QtCore import QByteArray, QSize
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QApplication, QHBoxLayout, QLabel, QPushButton, QWidget

STROKES = {
    "bin": "M3 6h18M9 6V3h6v3M5.500 6l1 15h11l1-15M10 10v7M14 10v7",
    "lens": "M4 10a6 6 0 1 0 12 0a6 6 0 1 0-12 0M14.500 14.500L21 21",
    "cross": "M5 5l14 14M19 5L5 19",
}

app, window = QApplication([]), QWidget()
row = QHBoxLayout(window)
row.addWidget(QLabel("Quarterly figures"))
for name, stroke in STROKES.items():
    svg = f'<svg width="24" height="24"><path d="{stroke}" fill="none" stroke="#333" stroke-width="2"/></svg>'
    (picture := QPixmap()).loadFromData(QByteArray(svg.encode()))
    row.addWidget(button := QPushButton(QIcon(picture), "", iconSize=QSize(24, 24)))
    button.setFixedSize(40, 36)
    button.clicked.connect(lambda _=False, name=name: Path(sys.argv[1], name).touch())
window.setGeometry(100, 100, 400, 80)
window.show()
app.exec()
