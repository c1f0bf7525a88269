"""Opens the faulty form in Qt, GTK or Chromium, and tells what it has stored."""

import json
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from benchmarks.faults.behaviour import read_case
from benchmarks.faults.cases import Case
from benchmarks.replay.person import Person, recording
from benchmarks.replay.stage import running
from benchmarks.tasks.browser import Browser
from benchmarks.tasks.screen import Screen, wait_for
from desktop_agent.desktop.private import PrivateDesktop
from desktop_agent.domain.elements import Role

_HERE = Path(__file__).parent
_COMMANDS = {"qt": [sys.executable, str(_HERE / "qt_form.py")], "gtk": ["/usr/bin/python3", str(_HERE / "gtk_form.py")]}
TOOLKITS = (*_COMMANDS, "chromium")


class Forms:
    def __init__(self, desktop: PrivateDesktop, folder: Path, toolkit: str, stack: ExitStack) -> None:
        self.person = Person(desktop.environment, pause_s=0.3)
        self._desktop, self._folder, self._toolkit, self._stack = desktop, folder, toolkit, stack
        self._program = stack.enter_context(ExitStack())
        self._page: tuple[Browser, str, str] | None = None

    def open(self, case: Case) -> None:
        self._program.close()
        (self._folder / "case.json").write_text(json.dumps(asdict(case)))
        (self._folder / "received.jsonl").write_text("")
        if self._toolkit in _COMMANDS:
            wait_for(lambda: not Screen(self._desktop).windows(), 10)  # The next window may get the same number.
            command = [*_COMMANDS[self._toolkit], str(self._folder)]
            self._program.enter_context(running(self._desktop, command, case.title, {}))
            return
        browser, session, address = self._page = self._page or self._start_browser()
        browser.call("Page.navigate", session, url=address)
        self.person.find(case.labels[0], Role.FIELD)

    def received(self) -> list[tuple[str, ...]]:
        return [tuple(json.loads(line)) for line in (self._folder / "received.jsonl").read_text().splitlines()]

    def show(self, name: str, case: Case, *options: str) -> None:
        """Records a demo of one record."""
        self.open(case)
        with recording(name, self._desktop.environment, *options):
            for label, value in zip(case.labels, ("Ada Lovelace", "London"), strict=True):
                self.person.click(label, Role.FIELD)
                self.person.type(value)
            self.person.click(case.button, Role.BUTTON)
            wait_for(self.received, 20)
            self.person.pause()
            if case.style == "box":
                self.person.click("OK", Role.BUTTON)

    def _start_browser(self) -> tuple[Browser, str, str]:
        def page() -> str:
            return (_HERE / "form.html").read_text().replace("CASE", json.dumps(read_case(self._folder)))

        def file() -> Path:
            is_full = read_case(self._folder)["fault"] == "full_disk"
            return Path("/dev/full") if is_full else self._folder / "received.jsonl"

        address = self._stack.enter_context(serving(page, file))
        browser = Browser(self._desktop, self._folder / "profile", True, ["--window-size=800,560", "about:blank"])
        self._stack.callback(browser.close)
        wait_for(browser.pages, 30)
        session = browser.call("Target.attachToTarget", targetId=browser.pages()[0], flatten=True)["sessionId"]
        return browser, session, address


@contextmanager
def serving(page: Callable[[], str], file: Callable[[], Path]) -> Iterator[str]:
    """Yields the address of a page whose posts are added to the file."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self._reply(200, page())

        def do_POST(self) -> None:
            record = self.rfile.read(int(self.headers["Content-Length"]))
            try:
                with file().open("ab") as records:
                    records.write(record + b"\n")
            except OSError as error:
                return self._reply(507, os.strerror(error.errno or 0))
            return self._reply(200, "")

        def log_message(self, format: str, *args: object) -> None:
            """Requests are not worth a line each."""

        def _reply(self, status: int, text: str) -> None:
            self.send_response(status)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.send_header("Cache-Control", "no-store")
            self.end_headers()
            self.wfile.write(text.encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
