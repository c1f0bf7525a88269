"""Records a demo: listens, films, and reads the screen in the background so that little is left at the end."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial

from desktop_agent.domain.errors import AgentError
from desktop_agent.domain.listening import InputEvent, KeyPressed, Listener, PointerMoved, Stir
from desktop_agent.routines.demos.camera import Camera
from desktop_agent.routines.demos.gestures import Gestures
from desktop_agent.routines.demos.moments import Hindsight, Moment
from desktop_agent.routines.demos.takes import Take, takes_of

MOST_GESTURES = 200
_SETTLED_S, _LONGEST_SETTLING_S = 0.3, 1.0
_POLL_S = 0.05
_log = logging.getLogger(__name__)


class Recorder:
    def __init__(self, hindsight: Hindsight, listener: Listener, stop_keys: str) -> None:
        self.cut_short = ""
        """Why the recording ended by itself, if it did."""
        self._hindsight = hindsight
        self._listener = listener
        self._stop_keys = stop_keys
        self._camera = Camera(hindsight.desktop, hindsight.is_own)
        self._gestures = Gestures(hindsight.is_own)

    @property
    def left_out(self) -> str:
        return "What you did in a private window was left out." if self._gestures.left_out else ""

    def record(self, until: threading.Event, on_listening: Callable[[], None]) -> list[Take]:
        """Until the event is set or the stop key is pressed."""
        camera, done = self._camera, threading.Event()
        self._hindsight.reader.warm()
        with ExitStack() as stack:
            threads = [self._start(job, done, until) for job in (camera.film, camera.ask_programs)]
            threading.Thread(target=self._read_ahead, args=(until,), name="reading ahead", daemon=True).start()
            for thread in threads:
                stack.callback(thread.join, _LONGEST_SETTLING_S)
            stack.callback(done.set)
            with self._listener.listening(partial(self._hear, until), self._follow):
                self._await_rest(0)
                on_listening()
                while not until.wait(_POLL_S):
                    continue
            self._await_rest(_SETTLED_S)
            last = camera.before(time.monotonic())
        return takes_of(self._gestures.all, last, self._hindsight)

    def _hear(self, until: threading.Event, event: InputEvent) -> None:
        if isinstance(event, KeyPressed) and "+".join((*event.modifiers, event.key)) == self._stop_keys:
            until.set()
            self._gestures.close()
        elif len(self._gestures.all) >= MOST_GESTURES:
            self.cut_short = f"The recording ended at the limit of {MOST_GESTURES} actions."
            until.set()
        else:
            self._gestures.add(event, self._camera.before(event.at_s))
            self._camera.note_input()

    def _follow(self, event: Stir) -> None:
        if isinstance(event, PointerMoved):
            self._gestures.add_move(event, self._camera.before(event.at_s))

    def _start(
        self, job: Callable[[threading.Event], None], done: threading.Event, until: threading.Event
    ) -> threading.Thread:
        def guarded() -> None:
            try:
                job(done)
            except Exception as error:  # What has been shown so far is still worth saving.
                self.cut_short = str(error) if isinstance(error, AgentError) else f"The recording broke off: {error}."
                until.set()

        thread = threading.Thread(target=guarded, name="camera", daemon=True)
        thread.start()
        return thread

    def _await_rest(self, quiet_s: float) -> None:
        deadline = time.monotonic() + _LONGEST_SETTLING_S
        while time.monotonic() < deadline and not (self._camera.is_up_to_date and self._camera.quiet_s >= quiet_s):
            time.sleep(_POLL_S / 2)

    def _read_ahead(self, until: threading.Event) -> None:
        count, read_s = 0, 0.0
        while not until.wait(_POLL_S):
            if count < len(self._gestures.all):
                gesture, count = self._gestures.all[count], count + 1
                self._read(gesture.before, gesture.window.id if gesture.window else None)
            elif self._camera.is_up_to_date and self._camera.changed_s != read_s:
                read_s, now = self._camera.changed_s, self._camera.before(time.monotonic())
                self._read(now, now.glimpse.focused_id)

    def _read(self, moment: Moment, window_id: int | None) -> None:
        window = moment.glimpse.window(window_id)
        if window and not self._hindsight.is_own(window):
            try:
                self._hindsight.scene(moment, window).reading  # noqa: B018
            except Exception:  # It is read again at the end, where a fault is reported.
                _log.debug("Reading ahead failed", exc_info=True)
