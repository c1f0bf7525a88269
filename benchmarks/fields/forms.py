"""Opens the form in one of the toolkits, and tells what it has received."""

import json
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from benchmarks.faults.forms import serving
from benchmarks.replay.person import Person
from benchmarks.replay.stage import running
from benchmarks.tasks.browser import chromium_command, firefox_command
from benchmarks.tasks.screen import Screen, wait_for
from desktop_agent.desktop.private import PrivateDesktop

TOOLKITS = ("qt", "gtk3", "gtk4", "chromium", "firefox")
_HERE = Path(__file__).parent
_ACCESSIBLE = {"ACCESSIBILITY_ENABLED": "1", "GNOME_ACCESSIBILITY": "1", "GSK_RENDERER": "cairo"}


@contextmanager
def opened(desktop: PrivateDesktop, toolkit: str, folder: Path) -> Iterator[None]:
    file = folder / "received.jsonl"
    file.write_text("")
    wait_for(lambda: not Screen(desktop).windows(), 10)
    with ExitStack() as stack:
        if toolkit == "qt":
            command = [sys.executable, str(_HERE / "qt_form.py"), str(file)]
        elif toolkit.startswith("gtk"):
            command = ["/usr/bin/python3", str(_HERE / "gtk_form.py"), str(file), toolkit[-1]]
        else:
            address = stack.enter_context(serving(lambda: (_HERE / "form.html").read_text(), lambda: file))
            browser = chromium_command if toolkit == "chromium" else firefox_command
            command = [*browser(folder / "profile"), address]
        stack.enter_context(running(desktop, command, "Expenses", _ACCESSIBLE))
        Person(desktop.environment).pause()
        yield


def received(folder: Path) -> list[dict[str, object]]:
    return [json.loads(line) for line in (folder / "received.jsonl").read_text().splitlines()]
