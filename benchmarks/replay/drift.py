"""Records each demo once, and replays it with new values under each change."""

import json
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, nullcontext
from pathlib import Path

from benchmarks.replay.changes import Change, slowed
from benchmarks.replay.demos import Demo, Place
from benchmarks.replay.person import Person, recording
from benchmarks.replay.stage import staged
from benchmarks.tasks.screen import wait_for
from desktop_agent.app.routines.replaying import Replaying, replay_result
from desktop_agent.app.worker.client import Worker
from desktop_agent.desktop.private import PrivateDesktop
from desktop_agent.domain.folders import Folders
from desktop_agent.routines.library import Library
from desktop_agent.skills.recorded.repairs import forget_repairs


def record(demo: Demo, place: Place, folder: Path, options: Sequence[str]) -> dict[str, object]:
    pictures = folder / "scripts" / demo.name
    pictures.mkdir(parents=True, exist_ok=True)
    with PrivateDesktop(Change("").screen, place.home) as desktop, staged(desktop, place, demo, Change("")):
        person = Person(desktop.environment, pictures)
        with recording(demo.name, desktop.environment, *options) as recorded:
            demo.show(person, place)
            person.pause()
    (pictures / "script.json").write_text(json.dumps(person.script))
    return {"demo": demo.name, "ready_s": round(recorded.ready_s, 2)}


def replay_all(
    demos: Sequence[Demo], changes: Sequence[Change], place: Place, folder: Path, python: str | None
) -> Iterator[dict[str, object]]:
    """With `python`, the pyautogui script is run by it in place of the agent."""
    for screen in dict.fromkeys(change.screen for change in changes):
        with ExitStack() as stack:
            desktop = stack.enter_context(PrivateDesktop(screen, place.home))
            worker = stack.enter_context(Worker(desktop.environment))
            for demo, change in ((d, c) for c in changes if c.screen == screen for d in demos):
                with staged(desktop, place, demo, change) as pid:
                    before, started = demo.state(place), time.monotonic()
                    with slowed(pid, desktop.environment) if change.slow else nullcontext():
                        said = _script(demo, folder, python, desktop) if python else _replay(demo, change, worker)
                    seconds = round(time.monotonic() - started, 1)
                    who = {"player": "pyautogui" if python else "agent", "demo": demo.name, "change": change.name}
                    yield who | _judged(demo, place, before) | {"seconds": seconds} | said


def _replay(demo: Demo, change: Change, worker: Worker) -> dict[str, object]:
    library = Library(Folders.default().routines)
    forget_repairs(library.folder(demo.name))
    routine = library.load(demo.name)
    values = {name: demo.new_values[value] for name, value in routine.parameters.items()}
    request = Replaying(demo.name, routine, values, approve_all=True, accessibility=change.accessibility).request()
    result = replay_result(list(worker.run(request)))
    return {key: result.get(key) for key in ("outcome", "reason", "id", "repairs")}


def _script(demo: Demo, folder: Path, python: str, desktop: PrivateDesktop) -> dict[str, object]:
    actions = json.loads((folder / "scripts" / demo.name / "script.json").read_text())
    actions = [{"text": demo.new_values[one["text"]]} if "text" in one else one for one in actions]
    command = [python, "-I", str(Path(__file__).with_name("image_script.py"))]
    ended = subprocess.run(command, input=json.dumps(actions), env=desktop.environment, text=True, capture_output=True)
    return {"outcome": "failed" if ended.returncode else "unverified", "reason": ended.stderr.strip()[-200:]}


def _judged(demo: Demo, place: Place, before: dict[str, object]) -> dict[str, object]:
    """`right`: the program stored exactly what it should. `wrong`: it stored or lost anything else."""

    def difference() -> dict[str, object]:
        now = demo.state(place)
        return {key: now.get(key) for key in now.keys() | before.keys() if now.get(key) != before.get(key)}

    is_right = wait_for(lambda: difference() == demo.expected, 3)
    wrong = {key: value for key, value in difference().items() if demo.expected.get(key, ...) != value}
    return {"right": is_right, "wrong": wrong}
