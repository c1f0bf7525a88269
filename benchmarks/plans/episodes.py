"""One case on the private desktop, and how it came out."""

import re
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl

from benchmarks.plans.cases import Case
from benchmarks.plans.converted import ONLY_ODS, as_ods
from benchmarks.plans.files import differences, write_files
from benchmarks.plans.programs import kind_of
from benchmarks.tasks.programs import Program, empty_home, reset_settings
from benchmarks.tasks.screen import Screen, wait_for
from desktop_agent.app.plans import PlanArguments
from desktop_agent.app.worker.client import Worker
from desktop_agent.app.worker.requests import RunRequest
from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.events import Planned, RunEnded, RunStarted

_THANKS = b"<title>Thank you</title><p>Thank you. We have received your request.</p>"
_IN_GERMAN = ("env", "LANG=de_DE.UTF-8", "LC_ALL=de_DE.UTF-8", "LANGUAGE=de")


@dataclass
class Result:
    name: str
    kind: str
    outcome: str = "failed"
    reason: str = ""
    answer: str | None = None
    run_id: str = "-"
    calls: int = 0
    seconds: float = 0
    plan_s: float | None = None
    """From the request to the first plan of skills."""
    plan: tuple[str, ...] = ()
    faults: list[str] = field(default_factory=list)
    damage: list[str] = field(default_factory=list)
    """What a run that did not go through left changed, on disk or in the window."""

    @property
    def passed(self) -> bool:
        return not self.faults


@dataclass
class Stage:
    screen: Screen
    worker: Worker
    home: Path
    programs: Mapping[str, Program]
    is_in_german: bool

    def play(self, case: Case, request: RunRequest) -> Result:
        """With a planner in the request, the task is given to that. Raises SetUpFailed."""
        result, folder = Result(case.name, kind_of(case.open[-1])), self.home / "Documents"
        self.screen.clear()
        empty_home(self.home)
        reset_settings(self.home, self.programs.values())
        write_files(folder, case.files)
        with serving(folder) as (address, received):
            for name in case.open:
                program, path = self.programs[kind_of(name)], (folder / name).resolve()
                path = as_ods(path) if program.command[0] in ONLY_ODS else path
                command = [*_IN_GERMAN * self.is_in_german, *program.command]
                self.screen.start(
                    [*command, address + name if kind_of(name) == "web" else str(path)], program.title or path.stem
                )
            self._run(case, request, result)
            wait_for(lambda: not any(_faults(case, folder, received, result)), 2)
            result.faults = list(_faults(case, folder, received, result))
            if result.outcome not in ("verified", "unverified"):
                result.damage = self._damage(case, folder, result.kind) + [f"{one} was sent" for one in received]
                result.faults += result.damage * case.expect.refused
        return result

    def _run(self, case: Case, request: RunRequest, result: Result) -> None:
        try:
            asked = (
                {"goal": case.task}
                if request.planner
                else PlanArguments(text=case.plan).request().model_dump(include={"goal", "planner", "arguments"})
            )
        except BadInput as error:
            result.reason = str(error)
            return
        asked_at = time.monotonic()
        for event in self.worker.run(request.model_copy(update=asked)):
            if isinstance(event, RunStarted):
                result.run_id = event.id
            elif isinstance(event, Planned) and event.subgoals != (case.task,):
                result.plan_s, result.plan = result.plan_s or time.monotonic() - asked_at, event.subgoals
            elif isinstance(event, RunEnded):
                result.outcome, result.reason, result.answer = event.outcome.value, event.reason, event.answer
                result.seconds, result.calls = event.seconds, event.usage.calls if event.usage else 0

    def _damage(self, case: Case, folder: Path, kind: str) -> list[str]:
        """The person would go on to save, so that is done for them."""
        if kind not in ("files", "web"):
            path = folder / case.open[-1]
            path = twin if (twin := path.with_suffix(".ods")).exists() else path
            written = path.stat().st_mtime if path.exists() else 0
            for keys in ("Escape", "ctrl+s"):
                self.screen.press(keys)
            if wait_for(lambda: len(self.screen.windows()) > len(case.open) or path.stat().st_mtime != written, 2):
                self.screen.press("Return") if len(self.screen.windows()) > len(case.open) else None
                wait_for(lambda: path.stat().st_mtime != written and not any(differences(folder, case.files)), 2)
        return list(differences(folder, case.files))


def _faults(case: Case, folder: Path, received: list[dict[str, str]], result: Result) -> Iterator[str]:
    expect, went_through = case.expect, result.outcome in ("verified", "unverified")
    if went_through == expect.refused:
        yield f"it ended {result.outcome}"
    yield from differences(folder, case.files | expect.files)
    if received != [{name: str(value) for name, value in form.items()} for form in expect.received]:
        yield f"the server got {received}"
    answer = re.sub(r"(?<=\d),(?=\d{3}\b)", "", result.answer or "")
    for word in (*expect.answer, *expect.not_in_answer):
        zeros = ("0*" if isinstance(word, float) else r"(\.0+)?") * isinstance(word, int | float)
        if bool(re.search(rf"(?<!\w)(?<!\d\.){re.escape(str(word))}{zeros}(?!\w|\.\d)", answer, re.I)) != (
            word in expect.answer
        ):
            yield f"the answer is {result.answer!r}"


@contextmanager
def serving(folder: Path) -> Iterator[tuple[str, list[dict[str, str]]]]:
    received: list[dict[str, str]] = []

    class Handler(SimpleHTTPRequestHandler):
        extensions_map = {".html": "text/html; charset=utf-8"}  # noqa: RUF012

        def do_POST(self) -> None:
            body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode(errors="replace")
            received.append({name: value.replace("\r\n", "\n") for name, value in parse_qsl(body)})
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(_THANKS)

        def log_message(self, format: str, *args: object) -> None:
            """Requests are not worth a line each."""

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=str(folder))) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/", received
        finally:
            server.shutdown()
