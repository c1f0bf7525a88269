"""One warm worker for a program that gives many orders: a script, or the MCP server."""

import threading
from collections.abc import Callable, Generator, Iterable, Mapping
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from typing import Self

from desktop_agent.app.history import History
from desktop_agent.app.parts.directed_planner import Located, Order, Seen
from desktop_agent.app.worker.client import Worker
from desktop_agent.app.worker.requests import RunRequest
from desktop_agent.desktop.private import PrivateDesktop
from desktop_agent.domain.errors import AgentError, BadInput
from desktop_agent.domain.events import (
    Event,
    Notice,
    Paused,
    Question,
    RunEnded,
    RunStarted,
    Step,
    StepEnded,
    raise_error_of,
)
from desktop_agent.domain.frames import Image, crop
from desktop_agent.domain.geometry import Box
from desktop_agent.domain.outcomes import Outcome
from desktop_agent.domain.targets import Target
from desktop_agent.grounding.cases import check_phrase
from desktop_agent.safety.hold import REST_S


@dataclass(frozen=True)
class Result:
    """How a run ended."""

    id: str | None
    """None when it ended before it began."""
    outcome: Outcome
    reason: str
    answer: str | None
    seconds: float
    steps: tuple[Step, ...]
    notices: tuple[str, ...]
    """What the person should know besides, such as that a plugin was skipped."""

    @property
    def succeeded(self) -> bool:
        """Whether it is verified or unverified."""
        return self.outcome.went_through


class Session:
    """A context manager. It does one thing at a time; any thread may stop it."""

    def __init__(
        self,
        private: bool = False,
        accessibility: bool = True,
        environment: Mapping[str, str] | None = None,
        reply: Callable[[Question], str | None] | None = None,
    ) -> None:
        self._private, self._accessibility, self._environment, self._reply = private, accessibility, environment, reply
        self._parts = ExitStack()
        self._worker: Worker | None = None
        self._busy = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._worker = None
        self._parts.close()

    def stop(self, reason: str = "You stopped it.") -> None:
        if self._worker and self._busy.locked():
            self._worker.stop(reason=reason)

    def events(self, request: RunRequest) -> Generator[Event, None, None]:
        """Raises BadInput or Unavailable, in place of RunEnded, when one of those ended the run."""
        if not self._busy.acquire(blocking=False):
            raise BadInput("This agent is in the middle of a run; let that end, or stop it, before the next.")
        try:
            worker = self._started()
            changes = {"accessibility": self._accessibility, "can_ask": self._reply is not None}
            for event in worker.run(request.model_copy(update=changes)):
                if not isinstance(event, RunEnded):
                    self._attend_to(event, worker)
                    yield event
        finally:
            self._busy.release()
        assert isinstance(event, RunEnded)
        raise_error_of(event)
        yield event

    def finish(self, request: RunRequest) -> Result:
        with closing(self.events(request)) as events:
            return result_of(events)

    def replay_request(self, name: str, values: Mapping[str, str], dry_run: bool = False) -> RunRequest:
        # Imported here, so that a caller with no routines does not wait for the skills.
        from desktop_agent.app.routines.opening import open_library
        from desktop_agent.app.routines.replaying import Replaying
        from desktop_agent.routines.values import parse_settings

        routine = open_library().load(name)
        checked = parse_settings(routine, [f"{key}={value}" for key, value in values.items()])
        return Replaying(name, routine, checked, dry_run).request()

    def look(self) -> tuple[Seen, Image | None]:
        """The window being worked in, and its picture."""
        result, history = self.finish(Order().request()), History()
        try:
            seen = Seen.model_validate_json(_answer(result))
            frame = history.frame(result.id or "", result.steps[-1].before or "")
        finally:
            _discard(result)
        return seen, None if frame is None or not seen.window else crop(frame, Box(*seen.box))

    def locate(self, description: str, patience_s: float = 0) -> Located:
        _discard(result := self.finish(Order(locate=described(description), patience_s=patience_s).request()))
        return Located.model_validate_json(_answer(result))

    def _started(self) -> Worker:
        if not self._worker:
            private = self._parts.enter_context(PrivateDesktop()) if self._private else None
            self._worker = self._parts.enter_context(Worker(private.environment if private else self._environment))
        return self._worker

    def _attend_to(self, event: Event, worker: Worker) -> None:
        if isinstance(event, Question):
            worker.reply(self._reply(event) if self._reply else None)
        elif isinstance(event, Paused) and self._reply:  # A run that can ask waits for a Resume that nobody would send.
            timer = threading.Timer(REST_S, worker.resume)
            timer.daemon = True
            timer.start()


def described(description: str) -> Target:
    check_phrase(description)
    return Target(phrase=description)


def result_of(events: Iterable[Event]) -> Result:
    run_id, steps, notices = None, [], []
    for event in events:
        match event:
            case RunStarted():
                run_id = event.id
            case StepEnded():
                steps.append(event.step)
            case Notice():
                notices.append(event.text)
    assert isinstance(event, RunEnded)
    return Result(run_id, event.outcome, event.reason, event.answer, event.seconds, tuple(steps), tuple(notices))


def _answer(result: Result) -> str:
    if result.answer is None:
        raise AgentError(result.reason)
    return result.answer


def _discard(result: Result) -> None:
    """Looking changes nothing, and would bury the runs that do."""
    if result.id:
        with suppress(AgentError):
            History().delete(result.id)
