"""The worker process: requests come in on standard input and events go out on standard output, a JSON line each."""

import gc
import json
import os
import queue
import signal
import sys
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, TextIO

from desktop_agent.app.own_windows import own_window_test
from desktop_agent.app.worker.requests import (
    BY_STOP_KEY,
    REQUESTS,
    PauseRequest,
    Reply,
    ResumeRequest,
    RunRequest,
    StopRequest,
)
from desktop_agent.app.worker.supervision import LINGER_S, Supervision
from desktop_agent.domain.errors import Halt
from desktop_agent.domain.events import Event, Question, RunEnded, event_to_json
from desktop_agent.domain.outcomes import Outcome
from desktop_agent.domain.plugin_thread import Overseer, PluginThread
from desktop_agent.domain.secrecy import secrecy
from desktop_agent.safety.stop import Stop

if TYPE_CHECKING:
    from desktop_agent.app.worker.runner import Runner

_ORPHAN_GRACE_S = 1.5


class _Conversation:
    def __init__(self, requests: TextIO, events: TextIO, persons_desktop: Mapping[str, str]) -> None:
        self._requests = requests
        self._events = events
        self._sending = threading.RLock()
        self._is_own = own_window_test(os.getppid())
        self._supervision = Supervision(self._announce, self._is_own, self._on_stop_key, persons_desktop)
        self._hold = self._supervision.hold
        self._runs: queue.Queue[tuple[RunRequest, Stop] | None] = queue.Queue()
        self._replies: queue.Queue[Reply] = queue.Queue()
        self._request = RunRequest(goal="")
        self._stop = Stop()
        self._is_running = self._was_stopped = self._key_is_unheeded = False
        self._module_count = 0
        self._plugin_at_work: str | None = None

    def serve(self) -> None:
        threading.Thread(target=self._listen, name="requests", daemon=True).start()
        # The client signals when a stop goes unheeded. Raising here unwinds a hung call and lets go of held keys.
        signal.signal(signal.SIGTERM, lambda *_: self._interrupt())
        try:
            while job := self._next_job():
                self._request, stop = job
                self._is_running, self._was_stopped = True, False
                if self._key_is_unheeded:  # It was pressed between two rows of a table.
                    self._on_stop_key()
                PluginThread.overseer = Overseer(stop.check_stopped, self._note_at_work)
                self._supervision.begin(self._request)
                self._runner.run(self._request, self, stop, self._supervision.take)
                self._free_frames()
        finally:
            self._supervision.rest()

    def ask(self, question: Question) -> str | None:
        if not self._request.can_ask:
            return None
        self._replies = queue.Queue()
        self._announce(question)
        while self._replies.empty():
            self._hold.excuse()
            self._hold.weigh()  # Now, while the window that takes the answer is still there.
            self._stop.check_stopped(0.03)
        self._stop.check_stopped()
        reply = self._replies.get()
        return f"{reply.text} {reply.point.x} {reply.point.y}" if reply.point and question.is_show_me else reply.text

    @cached_property
    def _runner(self) -> "Runner":
        """Imported late, so that the stop key is heard meanwhile."""
        from desktop_agent.app.worker.runner import Runner

        return Runner(self._announce, self._is_own)

    def _free_frames(self) -> None:
        """A run's parts refer to each other and hold frames, but the collector counts objects and not bytes."""
        gc.collect()
        if self._module_count != len(sys.modules):  # What was imported stays, and need not be searched each time.
            self._module_count = len(sys.modules)
            gc.freeze()

    def _next_job(self) -> tuple[RunRequest, Stop] | None:
        if self._supervision.is_active:
            with suppress(queue.Empty):
                return self._runs.get(timeout=LINGER_S)
            self._supervision.rest()
            self._key_is_unheeded = False
        return self._runs.get()

    def _on_stop_key(self) -> None:
        self._stop.request(BY_STOP_KEY.outcome, BY_STOP_KEY.reason)
        with self._sending:
            self._key_is_unheeded = not self._was_stopped
            if self._is_running:
                self._write(BY_STOP_KEY.model_dump_json())

    def _note_at_work(self, plugin: str | None) -> None:
        """Said beforehand, since a plugin that hangs the interpreter leaves the client to end the run."""
        if plugin != self._plugin_at_work:
            self._plugin_at_work = plugin
            with self._sending:
                self._write(json.dumps({"at_work": plugin}))

    def _interrupt(self) -> None:
        self._stop.request()
        self._stop.check_stopped()

    def _announce(self, event: Event) -> None:
        if isinstance(event, RunEnded):
            self._supervision.end(event)
        with self._sending:
            if isinstance(event, RunEnded):
                self._is_running, self._was_stopped = False, not event.outcome.went_through
                self._key_is_unheeded &= not self._was_stopped
            self._write(event_to_json(secrecy().shown(event) if isinstance(event, Question) else event))

    def _write(self, line: str) -> None:
        with suppress(OSError):
            self._events.write(line + "\n")
            self._events.flush()

    def _listen(self) -> None:
        for line in self._requests:
            match request := REQUESTS.validate_json(line):
                case RunRequest():
                    self._stop = Stop(self._hold)
                    self._runs.put((request, self._stop))
                case StopRequest():
                    self._stop.request(request.outcome, request.reason)
                case PauseRequest():
                    self._hold.request("You paused it.")
                case ResumeRequest():
                    self._hold.resume()
                case Reply():
                    self._replies.put(request)
        self._stop.request(Outcome.INTERRUPTED, "The program that started the run ended.")
        self._runs.put(None)
        # With the client gone, we must do what it does to a worker that does not end.
        time.sleep(_ORPHAN_GRACE_S)
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(_ORPHAN_GRACE_S)
        os._exit(1)


def main() -> None:
    gc.set_threshold(50_000)  # It collects after each run, and the imports go faster.
    # Libraries and plugins may print or read; that must not get into the conversation.
    requests = os.fdopen(os.dup(sys.stdin.fileno()), encoding="utf-8")
    events = os.fdopen(os.dup(sys.stdout.fileno()), "w", encoding="utf-8")
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    with suppress(Halt):
        _Conversation(requests, events, json.loads(sys.argv[1]) if sys.argv[1:] else {}).serve()
    # Unloading the model libraries takes a second and gains nothing.
    os._exit(0)


if __name__ == "__main__":
    main()
