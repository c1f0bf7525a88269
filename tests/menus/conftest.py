import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from benchmarks.replay.person import Person
from benchmarks.tasks.browser import chromium_command, firefox_command
from benchmarks.tasks.site import Site, serving

HERE = Path(__file__).parent
SYSTEM_PYTHON = "/usr/bin/python3"


class Program:
    def __init__(self, stage, site):
        self._stage, self._site, self._log = stage, site, stage.home / "commands.log"
        self.process = None

    def open(self, kind, address):
        if kind == "qt":
            command = [sys.executable, HERE / "qt_app.py", self._log]
        elif kind.startswith("gtk"):
            check = f"import gi; gi.require_version('Gtk', '{kind[-1]}.0')"
            if not shutil.which(SYSTEM_PYTHON) or subprocess.run([SYSTEM_PYTHON, "-c", check]).returncode:
                pytest.skip(f"needs python3-gi with {kind}")
            command = [SYSTEM_PYTHON, HERE / "gtk_app.py", self._log, kind[-1]]
        else:
            profile = self._stage.home / "profile"
            command = [*(chromium_command(profile, True) if kind == "chromium" else firefox_command(profile)), address]
            if not shutil.which(command[0]):
                pytest.skip(f"needs {command[0]}")
        self.process, _ = self._stage.open(*command, env={"ACCESSIBILITY_ENABLED": "1", "GNOME_ACCESSIBILITY": "1"})
        Person(self._stage.environment).find("b.txt")

    @property
    def received(self):
        logged = self._log.read_text().splitlines() if self._log.exists() else []
        return logged + [one["command"] for one in self._site.received]


@pytest.fixture
def program(stage, kind):
    """The same menus, in the toolkit or browser that `kind` names."""
    site = Site((HERE / "page.html").read_text())
    with serving(site) as address:
        opened = Program(stage, site)
        try:
            opened.open(kind, address)
            yield opened
        finally:
            if opened.process:
                with suppress(ProcessLookupError):
                    os.killpg(opened.process.pid, signal.SIGKILL)
