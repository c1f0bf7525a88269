"""What is told, shown and replayed, and what the form must then have received."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.fields.forms import opened, received
from benchmarks.replay.person import Person, recording
from benchmarks.tasks.screen import wait_for
from desktop_agent.api import Agent
from desktop_agent.desktop.private import PrivateDesktop
from desktop_agent.domain.elements import Role
from desktop_agent.domain.folders import Folders
from desktop_agent.domain.geometry import Pixel
from desktop_agent.routines.library import Library

WAYS = ("told", "told-pixels", "replay", "replay-pixels")
GIVEN = {
    "Name": "Zoë O'Neill", "Town": "Newton", "Payee": "Acme", "Phone": "5551234567", "Amount": "1250.5",
    "Due": "2031-08-04", "Start": "14:30", "Copies": "7", "Notes": "One new line",
}  # fmt: skip
WANTED = GIVEN | {
    "Phone": "(555) 123-4567", "Amount": "1,250.50", "Category": "Rent [-]", "Receipt": "receipt.txt", "Paid": True,
}  # fmt: skip
_FILE_BUTTONS = {"chromium": "Choose File", "firefox": "Browse"}
_SHOWN = {"Name": "Ada", "Town": "York", "Payee": "Bakery", "Phone": "5550001111", "Amount": "3"}
_SHOWN_DATES = {"qt": "26072030", "gtk3": "07/26/2030", "gtk4": "07/26/2030"}


def fill_in_every_way(toolkit: str, folder: Path, ways: Sequence[str]) -> Iterator[dict[str, object]]:
    with PrivateDesktop((1100, 800), folder / "home") as desktop:
        for name in ("receipt.txt", "shown.txt"):
            (folder / "home" / name).write_text(name)
        if any(way.startswith("replay") for way in ways):
            with opened(desktop, toolkit, folder), recording(toolkit, desktop.environment):
                _show(Person(desktop.environment, pause_s=0.4), toolkit, folder)
        for way in ways:
            agent = Agent(environment=desktop.environment, accessibility="pixels" not in way)
            with opened(desktop, toolkit, folder), agent:
                if way.startswith("told"):
                    run = agent.run(_task(toolkit), planner="builtin")
                else:
                    run = agent.replay(toolkit, _values(toolkit, folder))
            records = received(folder)
            wrong = {key: one.get(key) for one in records for key in WANTED if one.get(key) != WANTED[key]}
            yield {
                "toolkit": toolkit, "way": way, "exact": records == [WANTED], "outcome": run.outcome,
                "seconds": run.seconds, "wrong": wrong, "reason": run.reason,
            }  # fmt: skip


def _task(toolkit: str) -> str:
    setting = ", ".join(f'set {label} to "{value}"' for label, value in GIVEN.items())
    attaching = f"click {_FILE_BUTTONS.get(toolkit, 'Attach')}, then open ~/receipt.txt"
    return f"{setting}, choose Rent from Category, {attaching}, tick Paid, then click Save"


def _values(toolkit: str, folder: Path) -> dict[str, str]:
    """The recorder names each parameter after its field, and the file's after the dialog."""
    parameters = Library(Folders.default().routines).load(toolkit).parameters
    path = {name: str(folder / "home/receipt.txt") for name, value in parameters.items() if "shown.txt" in value}
    return {label.lower(): value for label, value in GIVEN.items()} | path


def _show(person: Person, toolkit: str, folder: Path) -> None:
    def enter(label: str, text: str, in_segments: bool = False) -> None:
        with person.looking() as scene:
            fields = [one for one in scene.accessible if one.value is not None]
            box = next(one.box for one in fields if re.match(rf"{label}\b", one.label or one.name))
        person.click_at(Pixel(box.left + 14, box.top + min(box.height // 2, 16)), box)
        if not in_segments:
            person.xdotool("key", "ctrl+a")
        elif toolkit == "qt":
            person.xdotool("key", "Home", "Tab", "shift+Tab")
        person.type(text)
        with person.looking() as scene:
            if scene.popups:
                person.press("Escape")

    person.find("Name", Role.FIELD)
    is_a_page = toolkit in _FILE_BUTTONS
    for label, text in _SHOWN.items():
        enter(label, text)
    enter("Due", _SHOWN_DATES.get(toolkit, "07262030"), not toolkit.startswith("gtk"))
    enter("Start", {"qt": "0915", "gtk3": "09:15", "gtk4": "09:15"}.get(toolkit, "0915A"), "gtk" not in toolkit)
    enter("Copies", "2")
    enter("Notes", "Shown")
    person.click("Category", Role.DROP_DOWN)
    person.click("Rent [-]")
    if is_a_page:
        with person.looking() as scene:
            box = next(one.box for one in scene.accessible if one.role is Role.BUTTON and "Receipt" in one.name)
        person.click_at(Pixel(box.left + 30, box.center.y), box)
    else:
        person.click("Attach", Role.BUTTON)
    person.find("Cancel")
    person.pause()
    if toolkit != "qt":
        person.press("ctrl+l")
    person.type(str(folder / "home/shown.txt"))
    if is_a_page:
        person.click("Open", Role.BUTTON)
    else:
        person.press("Return")
    person.await_title("Expenses")
    person.click("Paid", Role.CHECK_BOX)
    person.click("Save", Role.BUTTON)
    wait_for(lambda: received(folder), 20)
    person.pause()
