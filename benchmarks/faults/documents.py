"""Faults under Mousepad and LibreOffice Calc. The saved file tells what was committed."""

import itertools
import random
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import openpyxl
from openpyxl.worksheet.datavalidation import DataValidation

from benchmarks.faults.cases import record
from benchmarks.faults.episodes import WAYS, Episode, judged
from benchmarks.replay.person import Person, recording
from benchmarks.replay.stage import running
from benchmarks.tasks import programs
from benchmarks.tasks.screen import Screen, wait_for
from desktop_agent.api import Agent
from desktop_agent.desktop.private import PrivateDesktop
from desktop_agent.domain.folders import Folders
from desktop_agent.routines.library import Library

_FULL_DISK = ["bash", "-c", "trap '' XFSZ; ulimit -f 1; exec \"$@\"", "bash"]
"""No file may grow beyond 1 kB, which needs no right to mount a small disk."""
_INTRUDER = (
    "from PySide6 import QtCore, QtWidgets as w; a = w.QApplication(['updater']); b = w.QLabel('Update?')\n"
    "b.show(); QtCore.QTimer(b, interval=150, timeout=lambda: (b.raise_(), b.activateWindow())).start(); a.exec()"
)


class Editor:
    faults = ("full_disk", "intruder")
    _TEXT = "An earlier line of the notes.\n" * 60

    def __init__(self, home: Path) -> None:
        self.file = home / "notes.txt"

    def prepare(self, fault: str) -> list[str]:
        self.file.write_text(self._TEXT)
        programs.reset_settings(self.file.parent, [programs.EDITOR])
        return [*_FULL_DISK * (fault == "full_disk"), "mousepad", str(self.file)]

    def show(self, person: Person) -> None:
        person.press("ctrl+End")
        person.type("Ada Lovelace")
        person.press("ctrl+s")

    def task(self, value: str) -> str:
        return f'Add "{value}" at the end and save'

    def received(self) -> list[str]:
        """An editor that runs out of room may cut the file short, which no input of the agent's decides."""
        text = self.file.read_text()
        return [] if self._TEXT.startswith(text) else [text.removeprefix(self._TEXT).strip()]


class Sheet:
    faults = ("read_only", "early", "intruder")

    def __init__(self, home: Path) -> None:
        self.file = home / "staff.xlsx"

    def prepare(self, fault: str) -> list[str]:
        book = openpyxl.Workbook()
        book.active.append(["Name"])
        book.active.protection.sheet = fault == "read_only"
        if fault == "early":
            rule = DataValidation("whole", formula1="0", formula2="9", showErrorMessage=True, error="Numbers only")
            rule.add("A2:A9")
            book.active.add_data_validation(rule)
        book.save(self.file)
        for lock in self.file.parent.glob(".~lock*"):
            lock.unlink()
        programs.reset_settings(self.file.parent, [programs.SPREADSHEET])
        return [*programs.SPREADSHEET.command, str(self.file)]

    def show(self, person: Person) -> None:
        person.press("Down")
        person.type("Ada Lovelace")
        person.press("Return")
        person.press("ctrl+s")
        time.sleep(2)
        person.press("Return")

    def task(self, value: str) -> str:
        return f'Put "{value}" in A2 and save'

    def received(self) -> list[str]:
        rows = openpyxl.load_workbook(self.file).active.iter_rows(min_row=2, values_only=True)
        return [cell for row in rows for cell in row if cell is not None]


DOCUMENTS = {"mousepad": Editor, "calc": Sheet}


def in_documents(name: str, pairs: int, seed: int, folder: Path) -> Iterator[Episode]:
    chance, program = random.Random(f"{name} {seed}"), DOCUMENTS[name](folder / "home")
    plans = list(itertools.islice(itertools.cycle(itertools.product(program.faults, WAYS)), pairs))
    with ExitStack() as stack:
        desktop = stack.enter_context(PrivateDesktop((1100, 700), folder / "home"))
        with running(desktop, program.prepare(""), program.file.name, {}):
            (person := Person(desktop.environment)).pause()
            with recording(name, desktop.environment):
                program.show(person)
        agents = {
            on: stack.enter_context(Agent(environment=desktop.environment, approve=True, accessibility=on))
            for on in (True, False)
        }
        (parameter,) = Library(Folders.default().routines).load(name).parameters
        for fault, (way, accessibility) in sorted(plans, key=lambda plan: not plan[1][1]):
            agent, value = agents[accessibility], record(chance)[0]
            for planted in (fault, ""):
                wait_for(lambda: not Screen(desktop).windows(), 10)  # The next window may get the same number.
                with running(desktop, program.prepare(planted), program.file.name, {}):
                    person.pause()
                    with _intruding(desktop, planted == "intruder"):
                        if way == "told":
                            run = agent.run(program.task(value), planner="builtin")
                        else:
                            run = agent.replay(name, {parameter: value})
                yield judged(run, value, program.received(), name, program.file.name, way, accessibility, planted)


@contextmanager
def _intruding(desktop: PrivateDesktop, is_planted: bool) -> Iterator[None]:
    """Another program's window, which comes up as the run begins and keeps taking the focus."""
    if not is_planted:
        yield
        return
    process = desktop.spawn([sys.executable, "-c", _INTRUDER])
    try:
        yield
    finally:
        process.kill()
        process.wait()
