"""What a job is doing and for how long, for the window and the bar alike."""

import time

from PySide6.QtCore import QObject, QTimer, Signal

from desktop_agent.app.worker.requests import RunRequest
from desktop_agent.domain.events import (
    Event,
    Notice,
    Paused,
    Progress,
    Question,
    Resumed,
    RunEnded,
    RunStarted,
    StepEnded,
    StepStarted,
)
from desktop_agent_ui.look.marks import Mark
from desktop_agent_ui.look.widgets import percent
from desktop_agent_ui.runs.session import Session
from desktop_agent_ui.runs.wording import OUTCOMES, clock

_TICK_MS = 250


class Activity(QObject):
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self.is_stopping = False
        self.question: Question | None = None
        self.download: Progress | None = None
        self.paused: Paused | None = None
        self.notice = ""
        self.end: RunEnded | None = None
        """Of the job's last run, once the job is over."""
        self.elapsed = clock(0)
        self._latest_end: RunEnded | None = None
        self._is_dry_run = False
        self._step = ""
        self._started = 0.0
        self._ticker = QTimer(self, interval=_TICK_MS)
        self._ticker.timeout.connect(self._tick)
        session.began.connect(self._begin)
        session.run_began.connect(self._begin_run)
        session.reported.connect(self._note)
        session.replied.connect(self._drop_question)
        session.stopping.connect(self._note_stopping)
        session.finished.connect(self._finish)

    @property
    def doing(self) -> str:
        """Or how it ended."""
        if self.end:
            is_rehearsed = self._is_dry_run and self.end.outcome.went_through
            return "Dry run: nothing was changed" if is_rehearsed else OUTCOMES[self.end.outcome][1]
        if self.is_stopping:
            return "Stopping…"
        if self.question:
            return "Waiting for you"
        if self.paused:
            return "Paused"
        if download := self.download:
            return f"{download.what}: {percent(download.done, download.total)}%"
        return self._step

    @property
    def mark(self) -> Mark:
        if self.end:
            return OUTCOMES[self.end.outcome][0]
        return Mark.PAUSED if self.paused or self.question else Mark.WORKING

    @property
    def can_pause(self) -> bool:
        return not (self.is_stopping or self.question)

    @property
    def pause_words(self) -> str:
        return "Resume" if self.paused else "Pause"

    def toggle_pause(self) -> None:
        if self.paused:
            self._session.resume()
        else:
            self._session.pause()

    def _begin(self, private: bool) -> None:
        self.is_stopping, self.notice, self.end = False, "", None
        self._step = "Starting a private desktop…" if private else "Getting ready…"
        self._started, self.elapsed = time.monotonic(), clock(0)
        self._ticker.start()
        self.changed.emit()

    def _begin_run(self, request: RunRequest) -> None:
        self._is_dry_run = request.dry_run

    def _note(self, event: Event) -> None:
        match event:
            case Progress():
                self.download = event if event.done < event.total or not event.total else None
            case RunStarted():
                self._step = "Making a plan…"
            case StepStarted():
                self._step, self.download = event.description, None
            case StepEnded():
                self.download = None
            case Question() if not self.is_stopping:
                self.question = event
            case Paused():
                self.paused = event
            case Resumed():
                self.paused = None
            case Notice():
                self.notice = event.text
            case RunEnded():
                self.question, self.download, self.paused, self._latest_end = None, None, None, event
                self._step = "Finishing…"
            case _:
                return
        self.changed.emit()

    def _finish(self) -> None:
        self.end = self._latest_end
        self._ticker.stop()
        self.changed.emit()

    def _drop_question(self) -> None:
        self.question = None
        self.changed.emit()

    def _note_stopping(self) -> None:
        self.is_stopping = True
        self._drop_question()

    def _tick(self) -> None:
        if (elapsed := clock(time.monotonic() - self._started)) != self.elapsed:
            self.elapsed = elapsed
            self.changed.emit()
