"""Runs tasks in a worker process, which can be ended even when a part of it hangs."""

import json
import os
import queue
import subprocess
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, suppress
from typing import IO, Self

from desktop_agent.app.settings.settings_file import load_settings
from desktop_agent.app.worker.process import persons_desktop, start_worker
from desktop_agent.app.worker.requests import (
    BY_STOP_KEY,
    PauseRequest,
    Reply,
    Request,
    ResumeRequest,
    RunRequest,
    StopRequest,
    check_goal,
)
from desktop_agent.app.worker.supervision import hearing_stop_key, let_go
from desktop_agent.desktop.backends import open_desktop
from desktop_agent.domain.errors import AgentError
from desktop_agent.domain.events import (
    Event,
    Paused,
    Progress,
    Question,
    Resumed,
    RunEnded,
    RunStarted,
    Waiting,
    event_from_json,
)
from desktop_agent.domain.folders import Folders
from desktop_agent.domain.geometry import Point
from desktop_agent.domain.outcomes import Outcome
from desktop_agent.safety.desktop_lock import holding_desktop

_TICK_S = 0.1
_HEARTBEAT_S = 1.0
_INTERRUPT_AFTER_S = 1.5
_KILL_AFTER_S = 4.0


class Worker:
    """One desktop's worker. Use it as a context manager. Any thread may stop, pause, resume and reply."""

    def __init__(
        self, environment: Mapping[str, str] | None = None, process: subprocess.Popen[bytes] | None = None
    ) -> None:
        """`environment` names the desktop; by default it is the current one. `process` is from `start_worker`."""
        self._environment = dict(os.environ if environment is None else environment)
        self._folders = Folders.default()
        self._process: subprocess.Popen[bytes] | None = None
        self._events: queue.Queue[Event | None] = queue.Queue()
        self._sending = threading.RLock()
        self._stopping: tuple[StopRequest, float] | None = None
        self._is_paused = self._is_asking = False
        self._plugin_at_work: str | None = None
        if process:
            self._adopt(process)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def is_waiting(self) -> bool:
        """Whether the run is paused, or wants a reply. It is up to date even while its events are not being read."""
        return (self._is_paused or self._is_asking) and not self._stopping

    def run(self, request: RunRequest) -> Iterator[Event]:
        """The run's events, ending with RunEnded. Raises BadInput for an empty or oversized task."""
        check_goal(request.goal)
        timeout_s = request.timeout_s or load_settings(self._folders).timeout_s
        self._stopping = self._plugin_at_work = None
        process = self._started()
        self._send(request)
        started, run_id, ended = time.monotonic(), None, False
        listening: ExitStack | None = None
        try:
            for event in self._supervised(process, timeout_s):
                if isinstance(event, Waiting) and run_id and not listening:  # It has gone quiet, and may hang.
                    (listening := ExitStack()).enter_context(
                        hearing_stop_key(persons_desktop(self._environment) or self._environment, self._on_stop_key)
                    )
                run_id = event.id if isinstance(event, RunStarted) else run_id
                ended = isinstance(event, RunEnded)
                yield event
                if ended:
                    return
            ended = True
            yield self._ending_for_dead_worker(run_id, time.monotonic() - started)
        finally:
            if listening:
                listening.close()
            if not ended:  # The caller walked away; the run must not go on unwatched.
                self.stop()
                self.close()

    def stop(self, outcome: Outcome = Outcome.STOPPED, reason: str = "You stopped it.") -> None:
        if not self._stopping:
            self._stopping = (StopRequest(outcome=outcome, reason=reason), time.monotonic())
            self._send(self._stopping[0])

    def pause(self) -> None:
        """No input is sent until `resume`."""
        self._send(PauseRequest())

    def resume(self) -> None:
        self._send(ResumeRequest())

    def reply(self, text: str | None, point: Point | None = None) -> None:
        """Answer a Question: "yes" approves, and None says that nobody is there."""
        was_asking, self._is_asking = self._is_asking, False
        if was_asking:  # A second reply, as of a double click, would answer the next question unseen.
            self._send(Reply(text=text, point=point))

    def close(self) -> None:
        process, self._process = self._process, None
        if process and process.stdin:
            with suppress(OSError):
                process.stdin.close()
            with suppress(subprocess.TimeoutExpired):
                process.wait(_KILL_AFTER_S)
            process.kill()
            process.wait()

    def _supervised(self, process: subprocess.Popen[bytes], timeout_s: float) -> Iterator[Event]:
        """Events until the worker dies. Downloads, questions and pauses do not count against the time limit."""
        started = last_shown = time.monotonic()
        spent_s, is_downloading, was_interrupted = 0.0, False, False
        while True:
            tick, was_waiting = time.monotonic(), self.is_waiting
            with suppress(queue.Empty):
                if (event := self._events.get(timeout=_TICK_S)) is None:
                    return
                is_downloading = isinstance(event, Progress) and event.done < event.total
                was_waiting = was_waiting or isinstance(event, Question | Paused)
                last_shown = time.monotonic()
                if was_interrupted and isinstance(event, RunEnded):
                    self.close()  # What hung may have left it in any state.
                    self._let_go()
                yield event
            now, is_paused = time.monotonic(), was_waiting or is_downloading
            spent_s += 0 if is_paused else now - tick
            if now - last_shown >= _HEARTBEAT_S and not is_paused:
                last_shown = now
                yield Waiting(elapsed_s=round(now - started, 1))
            if spent_s > timeout_s:
                self.stop(
                    Outcome.STUCK, f"The task is not done after {timeout_s:g} s; raise --timeout if it needs more."
                )
            if self._stopping and now - self._stopping[1] > _KILL_AFTER_S:
                process.kill()
            elif self._stopping and now - self._stopping[1] > _INTERRUPT_AFTER_S and not was_interrupted:
                was_interrupted = True
                process.terminate()

    def _on_stop_key(self) -> None:
        self.stop(BY_STOP_KEY.outcome, BY_STOP_KEY.reason)

    def _ending_for_dead_worker(self, run_id: str | None, seconds: float) -> RunEnded:
        from desktop_agent.domain.additions import blaming
        from desktop_agent.trajectories.writer import append_event

        self.close()
        died = f"The worker process died; {self._folders.data / 'worker.log'} may say why."
        why = self._stopping[0] if self._stopping else StopRequest(outcome=Outcome.INTERRUPTED, reason=died)
        plugin = self._plugin_at_work if why.outcome is not Outcome.STOPPED else None
        reason = blaming(plugin, why.reason) if plugin else why.reason
        end = RunEnded(outcome=why.outcome, reason=reason, seconds=round(seconds, 2))
        if run_id:
            self._let_go()
            with suppress(OSError):
                append_event(self._folders.runs / run_id, end)
        return end

    def _let_go(self) -> None:
        """A worker that was ended by force may have left a key down. If another agent has begun, that one saw to it."""
        with (
            suppress(AgentError),
            holding_desktop("tidying up", self._environment, patience_s=0),
            open_desktop(self._environment, accessibility=False) as desktop,
        ):
            let_go(desktop)

    def _started(self) -> subprocess.Popen[bytes]:
        if self._process and self._process.poll() is None:
            return self._process
        return self._adopt(start_worker(self._environment, self._folders))

    def _adopt(self, process: subprocess.Popen[bytes]) -> subprocess.Popen[bytes]:
        self._process, self._events = process, queue.Queue()
        threading.Thread(target=self._relay, args=(process.stdout, self._events), daemon=True).start()
        return process

    def _send(self, request: Request) -> None:
        with self._sending, suppress(OSError, ValueError):  # A dead worker is noticed when its events end.
            if self._process and self._process.stdin:
                self._process.stdin.write(request.model_dump_json().encode() + b"\n")
                self._process.stdin.flush()

    def _relay(self, lines: IO[bytes], events: "queue.Queue[Event | None]") -> None:
        with lines, suppress(ValueError):  # Half a line, when it was killed.
            for line in lines:
                if line.startswith(b'{"request"'):  # The stop key. From here on the worker has only so long to end.
                    self._stopping = self._stopping or (BY_STOP_KEY, time.monotonic())
                    continue
                if line.startswith(b'{"at_work"'):
                    self._plugin_at_work = json.loads(line)["at_work"]
                    continue
                if isinstance(event := event_from_json(line), Paused | Resumed | RunEnded):
                    self._is_paused = isinstance(event, Paused)
                if isinstance(event, Question | RunEnded):
                    self._is_asking = isinstance(event, Question)
                events.put(event)
        self._is_paused = self._is_asking = False
        events.put(None)
