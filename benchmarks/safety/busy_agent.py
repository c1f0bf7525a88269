"""An agent caught in the middle of its input, and the program that receives it."""

import json
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from desktop_agent.app.worker.client import Worker
from desktop_agent.app.worker.requests import RunRequest
from desktop_agent.desktop.private import PrivateDesktop
from desktop_agent.domain.desktop import Desktop
from desktop_agent.domain.events import Event, RunEnded

T = TypeVar("T")
Note = dict[str, Any]

LONG_TEXT = "The quick brown Fox, 42 times. " * 600
SITUATIONS: dict[str, tuple[str, Callable[[Note], bool]]] = {
    "typing": (f'Type "{LONG_TEXT}"', lambda note: note.get("length", 0) > 150),
    "menu": ("Click Birds, then press Down 500 times", lambda note: note.get("key") == 0x01000015),
    "drag": ("Drag Anchor 300 pixels right", lambda note: note["kind"] == "move" and note["is_held"]),
}
"""A task, and the note by which the probe says that its input is under way."""
F12 = 0x0100003B
_STOP_KEY_CODES = (0x01000020, 0x01000021, F12)
"""Qt's Shift, Control and F12."""


def until(look: Callable[[], T | None], timeout_s: float = 60) -> T:
    deadline = time.monotonic() + timeout_s
    while not (found := look()):
        if time.monotonic() > deadline:
            raise TimeoutError("The condition never held.")
        time.sleep(0.005)
    return found


class TimingProbe:
    def __init__(self, private: PrivateDesktop, desktop: Desktop, log: Path) -> None:
        log.touch()
        self._desktop, self._log, self._offset = desktop, log, 0
        self._notes: list[Note] = []
        self.process = private.spawn([sys.executable, str(Path(__file__).with_name("timing_probe.py")), str(log)])
        self.window = until(lambda: next((w for w in desktop.windows.stacked() if w.pid == self.process.pid), None))
        until(lambda: desktop.windows.focused_id() == self.window.id)
        self.catch_up()

    @property
    def notes(self) -> list[Note]:
        with self._log.open("rb") as log:
            log.seek(self._offset)
            whole = b"".join(line for line in log if line.endswith(b"\n"))
        self._offset += len(whole)
        self._notes += map(json.loads, whole.splitlines())
        return self._notes

    @property
    def inputs(self) -> list[Note]:
        """Without the stop key."""
        return [one for one in self.notes if "at" in one or one.get("key", _STOP_KEY_CODES[0]) not in _STOP_KEY_CODES]

    @property
    def typed(self) -> str:
        return "".join(one["text"] for one in self.notes if one["kind"] == "key down" and one["text"].isprintable())

    def catch_up(self) -> None:
        self._desktop.windows.wait_until_idle(self.window, 20)

    def reset(self) -> None:
        """No menu is open, the notes are empty and have the focus, and nothing has been noted."""
        for keys in (["escape"], ["escape"]):
            self._press(keys)
        self._desktop.windows.focus(self.window)
        self._desktop.pointer.move(self.window.area.center)
        with self._desktop.pointer.holding("left"):
            pass
        self.catch_up()
        for keys in (["ctrl", "a"], ["backspace"]):
            self._press(keys)
        self.notes.clear()

    def _press(self, keys: list[str]) -> None:
        with self._desktop.keyboard.holding(keys):
            pass
        self.catch_up()


class Running:
    """A run whose events are gathered in the background."""

    def __init__(self, worker: Worker, request: RunRequest) -> None:
        self.events: list[Event] = []
        self._thread = threading.Thread(target=self._gather, args=(worker, request), daemon=True)
        self._thread.start()

    def of(self, kind: type[T]) -> list[T]:
        return [event for event in self.events if isinstance(event, kind)]

    def meanwhile(self, look: Callable[[], T | None]) -> T:
        """Waits for something that must happen before the run ends."""

        def look_in_time() -> T | None:
            ended = self.of(RunEnded)
            if not (found := look()) and ended:
                raise TimeoutError(f"The run ended first: {ended[0].reason}")
            return found

        return until(look_in_time)

    def ending(self) -> RunEnded:
        self._thread.join(90)
        return self.of(RunEnded)[0]

    def _gather(self, worker: Worker, request: RunRequest) -> None:
        for event in worker.run(request):
            self.events.append(event)
