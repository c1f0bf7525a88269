"""Probes with secrets in them: python -m tests.privacy.sign_in_app LOG SCENE."""

import sys

from PySide6 import QtWidgets as widgets
from PySide6.QtCore import Qt

from tests.probe_app import button, field


def sign_in(window):
    rows = widgets.QFormLayout(window)
    rows.addRow("Name:", field("Name"))
    rows.addRow("Password:", field("Password", echoMode=widgets.QLineEdit.Password))
    rows.addRow("Shibboleth:", field("Shibboleth", echoMode=widgets.QLineEdit.Password))
    rows.addRow("API key:", field("API key", styleSheet="color: #00c800"))
    window.setWindowTitle("Door")
    window.setGeometry(60, 60, 420, 220)


def payment(window):
    rows, status = widgets.QFormLayout(window), widgets.QLabel("Ready")
    reference = field("Reference", styleSheet="color: #00c800")

    def keep():
        is_secret = len(reference.text()) > 12
        status.setText(f'Stored <font color="{"#00c800" if is_secret else "black"}">{reference.text()}</font>')
        reference.clear()

    rows.addRow("Name:", field("Name"))
    rows.addRow("Reference:", reference)
    rows.addRow(button("Keep", keep))
    rows.addRow(status)
    window.setWindowTitle("Ledger")
    window.setGeometry(60, 60, 520, 260)


def diary(window):
    """It stays over a corner of the other windows, as its notification does."""
    notice = widgets.QLabel("Rendezvous at noon", window)
    notice.setWindowFlags(Qt.Window | Qt.X11BypassWindowManagerHint)
    notice.setAttribute(Qt.WA_X11NetWmWindowTypeNotification)
    notice.setGeometry(70, 270, 200, 40)
    notice.show()
    widgets.QFormLayout(window).addRow(widgets.QLabel("Rendezvous"))
    window.setStyleSheet("background: #ff00ff")
    window.setWindowFlag(Qt.WindowStaysOnTopHint)
    window.setGeometry(400, 280, 420, 220)


def vault(window):
    rows, status = widgets.QFormLayout(window), widgets.QLabel("Locked away")
    rows.addRow("Login:", field("Login", text="quartermaster", readOnly=True))
    rows.addRow(button("Reveal", lambda: status.setText("Zanzibar marmalade")))
    rows.addRow(status)
    window.setStyleSheet("background: #ff00ff")
    window.setWindowTitle("Offshore accounts - Bitwarden")
    window.setGeometry(400, 160, 420, 220)


if __name__ == "__main__":
    application = widgets.QApplication(["probe"])
    main = widgets.QWidget()
    globals()[sys.argv[2]](main)
    main.show()
    application.exec()
