"""One demo, a replay for every row, and what the saved file then holds."""

import json
import subprocess
import time
from collections import Counter
from datetime import date
from decimal import Decimal
from pathlib import Path

from benchmarks.homebank.books import Transaction, read_books, transactions, write_books, write_table
from benchmarks.replay.person import COMMAND, Person, recording
from benchmarks.replay.stage import running
from benchmarks.tasks.screen import wait_for
from desktop_agent.desktop.private import PrivateDesktop
from desktop_agent.domain.elements import Role

_SHOWN = Transaction(date(2024, 12, 20), Decimal("-640.50"), "Harbour Lettings", "Rent", "December")


def enter_table(count: int, folder: Path) -> dict[str, object]:
    books, table, rows = folder / "books.xhb", folder / "transactions.csv", transactions(count)
    write_books(books)
    write_table(table, rows)
    with (
        PrivateDesktop((1280, 800), folder / "home") as desktop,
        running(desktop, ["homebank", str(books)], "HomeBank", {}),
    ):
        person = Person(desktop.environment, pause_s=0.5)
        with recording("transaction", desktop.environment):
            _show(person)
        person.click("Close", Role.BUTTON)
        command, started = [*COMMAND, "replay", "transaction", "--rows", str(table), "--json"], time.monotonic()
        ended = subprocess.run(command, env=desktop.environment, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)
        seconds, result = time.monotonic() - started, json.loads(ended.stdout)
        person.click("Close", Role.BUTTON)
        person.press("ctrl+s")
        wait_for(lambda: "<ope " in books.read_text(encoding="utf-8"), 20)
    saved, wanted = Counter(read_books(books)), Counter([_SHOWN, *rows])
    return {
        "rows": count,
        "outcomes": Counter(row["outcome"] for row in result.get("rows", ())),
        "missing": [str(one) for one in (wanted - saved).elements()],
        "not_in_the_table": [str(one) for one in (saved - wanted).elements()],
        "seconds": round(seconds),
        "reason": result.get("reason") or result.get("error"),
    }


def _show(person: Person) -> None:
    """As people do it: the payee and the category are begun, and then picked from the suggestions."""
    person.click("Add", Role.BUTTON)
    person.await_title("Add transaction")
    for label, role, value in (
        ("Date", Role.FIELD, f"{_SHOWN.day:%m/%d/%y}"),
        ("Amount", Role.SPIN_BOX, _SHOWN.amount),
    ):
        person.click(label, role)
        person.press("ctrl+a")
        person.type(str(value))
    for label, start in (("Payee", "Harb"), ("Category", "Rent")):
        person.click(label, Role.FIELD)
        person.type(start)
        with person.looking() as scene:
            first = min(
                (one for one in scene.elements if scene.popups[-1].contains(one.box.center) and start in one.name),
                key=lambda one: one.box.top,
            )
        person.click_at(first.box.center, first.box)
    person.click("Memo", Role.FIELD)
    person.type(_SHOWN.memo)
    person.click("Add", Role.BUTTON)
