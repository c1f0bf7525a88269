"""Wires the parts for one run, inside the worker. Planners and grounders are kept, so their models stay warm."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Literal

from desktop_agent.app.doctor.browsers import BrowserAdvice
from desktop_agent.app.learning.hooks import RunLearning
from desktop_agent.app.parts.entry_points import build_part
from desktop_agent.app.parts.light_grounder import notice_about
from desktop_agent.app.plugins.loading import load_plugins
from desktop_agent.app.plugins.relay import PluginRelay
from desktop_agent.app.settings.policy_file import load_policy
from desktop_agent.app.settings.settings_file import load_setup
from desktop_agent.app.worker.model_options import with_model_options
from desktop_agent.app.worker.privacy import concealed, hide_denied_programs, keeping_secrets
from desktop_agent.app.worker.requests import RunRequest
from desktop_agent.app.worker.safety_models import multilingual_model, risk_classifier
from desktop_agent.desktop.backends import open_desktop
from desktop_agent.domain.desktop import Desktop
from desktop_agent.domain.errors import AgentError, Halt
from desktop_agent.domain.events import Event, InTheWay, Notice, Progress, Question, RunEnded, RunStarted
from desktop_agent.domain.outcomes import Outcome
from desktop_agent.domain.oversight import Oversight
from desktop_agent.domain.parts import Grounder, Setup
from desktop_agent.domain.secrecy import secrecy
from desktop_agent.domain.settings import Settings
from desktop_agent.domain.windows import Window, is_ours
from desktop_agent.execution.approvals import Mandate
from desktop_agent.execution.attention import Attention
from desktop_agent.execution.executor import Executor
from desktop_agent.execution.loop import Loop
from desktop_agent.execution.progress import ProgressWatch
from desktop_agent.execution.prompts import Person
from desktop_agent.execution.showing import Showing
from desktop_agent.execution.sight import Sight
from desktop_agent.execution.way import Way
from desktop_agent.perception.observer import Observer
from desktop_agent.perception.pixels.reader import PixelReader
from desktop_agent.safety.messages import MessageClassifier
from desktop_agent.safety.risk_classifier import RiskClassifier
from desktop_agent.safety.stop import Stop
from desktop_agent.trajectories.writer import RunWriter, new_run_id

_log = logging.getLogger(__name__)

Take = Callable[[Desktop], Desktop]
"""Claims the open desktop for the run, and gives the one to act through."""


class Runner:
    def __init__(self, announce: Callable[[Event], None], is_own: Callable[[Window], bool]) -> None:
        self._announce = PluginRelay(announce)
        self._is_own = is_own
        self._reader = PixelReader()
        self._learning = RunLearning()
        self._oversight = Oversight()
        self._parts: dict[str, tuple[object, Any]] = {}
        self._classifiers: tuple[MessageClassifier, RiskClassifier] | None = None
        self._writer: RunWriter | None = None

    @keeping_secrets()
    def run(self, request: RunRequest, person: Person, stop: Stop, take: Take = lambda desktop: desktop) -> None:
        """Announces the run's events. The last is always RunEnded, and by then the run is whole on disk."""
        started, self._writer = time.monotonic(), None
        self._oversight.begin_run(stop.check_stopped, person.ask)
        try:
            end = self._carry_out(request, person, stop, take)
        except (Exception, Halt) as error:
            end = _ending(error, round(time.monotonic() - started, 2))
        end = end.model_copy(update={"usage": self._oversight.usage})
        if self._writer:
            self._record(end, self._writer)
            self._writer.close()
        self._announce(secrecy().shown(end))  # The person may see an answer from a private window.

    def _carry_out(self, request: RunRequest, person: Person, stop: Stop, take: Take) -> RunEnded:
        setup = replace(load_setup(self._report), endpoint=request.endpoint)
        setup = with_model_options(setup, request, self._oversight)
        request = concealed(request, setup.settings)
        self._classifiers = self._classifiers or (MessageClassifier(multilingual_model(setup)), risk_classifier(setup))
        policy, is_replay = load_policy(setup.folders), request.planner == "replay"
        told = f"{request.goal}\n{request.arguments.get('text')}" if request.planner == "plan" else request.goal
        mandate = Mandate(told, policy, setup.folders, *self._classifiers, request.approve_all, is_replay)
        load_plugins(setup.folders, setup.settings)
        start = RunStarted(
            id=new_run_id(),
            goal=request.goal,
            started_at=datetime.now().astimezone(),
            planner=request.planner or setup.settings.planner,
            grounder=request.grounder or setup.settings.grounder,
        )
        planner = self._part("planner", start.planner, replace(setup, arguments=request.arguments))
        grounder = self._learning.remembering(self._part("grounder", start.grounder, setup), setup)
        with open_desktop(accessibility=request.accessibility) as opened:
            desktop = take(opened)
            hide_denied_programs(policy, desktop.launcher)
            for text in filter(None, [*opened.limits, notice_about(start.grounder, setup)]):
                self._announce(Notice(text=text))
            sight = self._sight(desktop, request, setup.settings, grounder, stop)
            quota_mb = setup.settings.storage_quota_mb
            writer = self._writer = RunWriter(setup.folders.runs / start.id, self._announce_unless_last, quota_mb)
            self._record(start, writer)
            person = _AskedInTurn(person, writer)
            executor = Executor(desktop, sight, person, stop, mandate)
            watch = ProgressWatch(request.max_steps or setup.settings.max_steps, is_strict=bool(request.max_steps))
            sight.is_dry_run = request.dry_run
            loop = Loop(sight, executor, writer.keep_frame, watch, request.dry_run)
            if request.show_me and request.can_ask and not request.dry_run:
                loop.showing, sight.can_be_shown = Showing(executor, sight, desktop.pointer, person, stop), True
            events, advice = loop.run(planner.work(request.goal, sight)), BrowserAdvice(desktop)
            while not isinstance(event := next(events), RunEnded):
                self._record(event, writer)
                for text in advice.about(sight.attention.current()):
                    self._announce(Notice(text=text))
            return event

    def _sight(
        self, desktop: Desktop, request: RunRequest, settings: Settings, grounder: Grounder, stop: Stop
    ) -> Sight:
        if not request.accessibility:
            threading.Thread(target=self._reader.warm, daemon=True).start()
        observer = Observer(desktop, self._reader, self._is_own, request.goal)
        # A monitor that has been unplugged counts as no choice.
        monitor = dict(enumerate(desktop.screen.monitors(), start=1)).get(settings.monitor or 0)
        way = Way(desktop.windows, is_ours, lambda area: self._announce(InTheWay(area=area)), stop)
        return Sight(desktop, observer, Attention(desktop.windows, self._is_own, monitor), grounder, stop, way)

    def _record(self, event: Event, writer: RunWriter) -> None:
        event = writer.append(event)
        try:
            self._learning.see(event, writer.recent_frame)
        except Exception:  # A run must not fail for the sake of learning from it.
            _log.exception("Learning from the run failed")

    def _part(self, kind: Literal["planner", "grounder"], name: str, setup: Setup) -> Any:
        if kind not in self._parts or self._parts[kind][0] != (name, setup):
            self._parts[kind] = ((name, setup), build_part(kind, name, setup))
        return self._parts[kind][1]

    def _report(self, what: str, done: int, total: int) -> None:
        self._announce(Progress(what=what, done=done, total=total))

    def _announce_unless_last(self, event: Event) -> None:
        if not isinstance(event, RunEnded):
            self._announce(event)


@dataclass(frozen=True)
class _AskedInTurn:
    """A question must not overtake the steps that are still being stored."""

    person: Person
    writer: RunWriter

    def ask(self, question: Question) -> str | None:
        self.writer.catch_up()
        return self.person.ask(question)


def _ending(error: BaseException, seconds: float) -> RunEnded:
    if isinstance(error, Halt):
        return RunEnded(outcome=error.outcome, reason=error.reason, seconds=seconds)
    if isinstance(error, AgentError):
        code: Literal[2, 3] | None = 2 if error.exit_code == 2 else 3 if error.exit_code == 3 else None
        return RunEnded(outcome=Outcome.FAILED, reason=str(error), seconds=seconds, error_code=code)
    _log.error("The run ended on a fault", exc_info=error)
    reason = f"The run ended on a fault in Desktop Agent or a plugin ({type(error).__name__}: {error}); see worker.log."
    return RunEnded(outcome=Outcome.FAILED, reason=reason, seconds=seconds)
