"""In LibreOffice Writer, Ctrl+Shift+F12 turns a list off."""

import shutil
import subprocess

import pytest

from desktop_agent.domain.errors import Unavailable
from desktop_agent.safety.desktop_lock import holding_desktop
from tests.desktops import COMMAND, eventually

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("libreoffice"), reason="Needs LibreOffice.")]

DOCUMENT = """<?xml version="1.0"?>
<office:document xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0" office:version="1.2"
 xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0" office:mimetype="application/vnd.oasis.opendocument.text">
<office:body><office:text><text:list><text:list-item><text:p>Milk</text:p></text:list-item></text:list></office:text>
</office:body></office:document>"""


def test_writer_never_takes_the_stop_key_for_its_command(stage):
    (file := stage.home / "list.fodt").write_text(DOCUMENT)
    stage.private.spawn(["libreoffice", "--writer", "--norestore", "--nologo", str(file)])
    windows = stage.desktop.windows
    window = eventually(lambda: next((one for one in windows.stacked() if "list.fodt" in one.title), None), 90)

    def person(*words):
        stage.tool("xdotool", *words)
        windows.wait_until_idle(window, 20)

    def is_still_a_list(mark):
        person("sleep", "1", "key", "Escape", "Escape", "sleep", "1", "key", mark, "ctrl+s")
        return "<text:list-item>" in eventually(
            lambda: mark in file.read_text().partition("<office:body")[2] and file.read_text()
        )

    def stopped(*command, in_a_menu=False):
        agent = subprocess.Popen([*COMMAND, *command], env=stage.environment, stdin=subprocess.DEVNULL)
        try:
            eventually(lambda: is_held(stage))
            person("sleep", "4", *(["key", "alt+e", "sleep", "1"] * in_a_menu))
            person("keydown", "ctrl+shift+F12", "sleep", "2", "keyup", "ctrl+shift+F12")  # Long enough to repeat.
            agent.wait(40)
        finally:
            agent.kill()

    person("sleep", "4", "key", "Escape")
    stopped("run", "Wait 100 seconds")
    assert is_still_a_list("Q")
    stopped("run", "Wait 100 seconds", in_a_menu=True)
    assert is_still_a_list("W")
    stopped("record", "nothing")
    assert is_still_a_list("X")
    person("key", "ctrl+shift+F12")
    assert not is_still_a_list("Z")


def is_held(stage):
    try:
        with holding_desktop("a test", stage.environment, patience_s=0):
            return False
    except Unavailable:
        return True
