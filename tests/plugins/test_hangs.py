"""A specialist, planner or grounder that hangs. In this process the clock moves only as a test says."""

import threading
import time
from contextlib import suppress
from queue import SimpleQueue
from types import SimpleNamespace

import pytest

from desktop_agent.api import Agent
from desktop_agent.app.plugins.parts import PluginGrounder, PluginPlanner
from desktop_agent.domain import plugin_thread
from desktop_agent.domain.additions import UNTOLD_FAULTS
from desktop_agent.domain.errors import AgentError, Halt, Stopped
from desktop_agent.domain.plugin_thread import Overseer, PluginThread
from desktop_agent.plugin import GiveUp, Grounding, Move, Press, Target, Verdict
from tests.desktops import eventually
from tests.planning.model.scripted import play
from tests.planning.still_view import StillView, editor, planner

HOUR_S = 3600
TASK = 'Type "gift wrap" into the document'
MOVE = Move(Press(keys="f5"), proves=True)


class Clock:
    def __init__(self):
        self.now_s, self.is_running = 0, False
        self.released = SimpleQueue()

    def __call__(self):
        self.now_s += 10 * self.is_running
        return self.now_s

    def hang(self):
        """In a call that no exception interrupts."""
        self.is_running = True
        self.released.get()


class SlowView(StillView):
    """Each wait takes an hour."""

    def __init__(self, home, clock):
        super().__init__(home, editor(""))
        self._clock = clock
        self.uses = []

    def look(self):
        scene = super().look()
        self.uses.append(threading.current_thread())
        return type(scene)(scene.frame, scene.region, self._slow(scene.read_all), scene.read_accessible, scene.window)

    def find(self, target, patience_s=0):
        return self._slow(Grounding)("not_found")

    def wait_until(self, look, timeout_s):
        return self._slow(look)()

    def _slow(self, work):
        def slowly(*arguments):
            self.uses.append(threading.current_thread())
            self._clock.now_s += HOUR_S
            return work(*arguments)

        return slowly


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(plugin_thread, "monotonic", made := Clock())
    UNTOLD_FAULTS.clear()
    yield made
    made.released.put(None)
    UNTOLD_FAULTS.clear()
    eventually(lambda: not any(one.name == "plugin-trial" for one in threading.enumerate()))


@pytest.fixture
def view(tmp_path, clock):
    return SlowView(tmp_path, clock)


@pytest.fixture
def as_specialist(registry, view):
    def start(work, task=TASK, fallback=None):
        registry.add_specialist(work, program="quill", description="Type gift wrap into a document")
        return planner().work(task, view, fallback)

    return start


@pytest.fixture
def as_planner(registry, view):
    def start(work):
        registry.add_planner("own", work)
        return PluginPlanner("own", None, 180).work("Go", view)

    return start


def test_a_specialist_that_hangs_at_once_is_named_and_skipped_for_the_run(as_specialist, clock):
    asked = []

    def wrap(subgoal, view):
        asked.append(subgoal)
        clock.hang()
        yield MOVE

    played = play(as_specialist(wrap, f"{TASK}, then {TASK}"))

    assert [move.action.text for move in played.moves if move.action.kind == "type"] == ["gift wrap"] * 2
    assert UNTOLD_FAULTS == ['The plugin "trial" did not answer in 30 s. Its specialist was skipped.']
    assert len(asked) == 1


@pytest.mark.parametrize(("hangs", "words"), [(True, "did not answer in 30 s"), (False, "raised KeyError")])
def test_a_specialist_that_breaks_after_a_move_fails_the_run_and_no_model_takes_over(
    as_specialist, clock, hangs, words
):
    def wrap(subgoal, view):
        yield MOVE
        clock.hang() if hangs else {}["paper"]

    with pytest.raises(Halt, match=f'"trial" {words}') as ending:
        play(as_specialist(wrap, fallback=lambda goal: SimpleNamespace(mend=lambda *_: pytest.fail("rescued"))))
    assert ending.value.outcome == "failed"


def test_looking_waiting_and_moving_do_not_count_and_stay_on_the_runs_thread(as_planner, view, clock):
    threads = set()

    def plan(goal, view):
        for _ in range(2):
            threads.add(threading.current_thread())
            view.find(Target(name="Rockets"))
            scene = view.wait_until(lambda: threads.add(threading.current_thread()) or view.look(), HOUR_S)
            yield MOVE
        assert scene.part(scene.region).elements[0].name == "File"

    def judge(move):
        clock.now_s += HOUR_S
        return Verdict.CONFIRMED

    played = play(as_planner(plan), judge)

    assert played.outcome == "verified", played.reason
    assert set(view.uses) == {threading.current_thread()} and len(threads - set(view.uses)) == 1


def test_a_planner_cannot_catch_the_hang_of_what_it_waits_for(as_planner, clock):
    def plan(goal, view):
        with suppress(Exception):
            view.wait_until(clock.hang, 1)
        yield MOVE

    with pytest.raises(GiveUp, match='"trial" did not answer in 180 s; raise model_timeout_s'):
        next(as_planner(plan))


def test_looking_now_and_then_does_not_renew_the_limit(as_planner, clock):
    def plan(goal, view):
        clock.is_running = True
        while view.windows():
            time.sleep(0.001)
        yield MOVE

    with pytest.raises(GiveUp, match="did not answer"):
        next(as_planner(plan))


def test_a_plugin_that_was_left_behind_reaches_nothing(as_planner, view, clock):
    refused = []

    def plan(goal, view):
        scene = view.look()
        for attempt in (clock.hang, view.look, view.windows, lambda: scene.elements, lambda: scene.accessible):
            try:
                attempt()
            except BaseException:
                refused.append(attempt)
        yield MOVE

    with pytest.raises(GiveUp, match="did not answer"):
        next(as_planner(plan))
    clock.released.put(None)

    eventually(lambda: len(refused) == 5)
    assert len(view.uses) == 1


def test_a_stop_ends_the_wait(as_planner, clock, monkeypatch):
    is_waiting = threading.Event()

    def plan(goal, view):
        is_waiting.set()
        clock.released.get()
        yield MOVE

    def check_stop():
        if is_waiting.is_set():
            raise Stopped

    monkeypatch.setattr(PluginThread, "overseer", Overseer(check_stop))
    with pytest.raises(Stopped):
        next(as_planner(plan))


def test_a_planner_cleans_up_on_its_own_thread_when_the_run_ends_early(as_planner, monkeypatch):
    monkeypatch.setattr(plugin_thread, "_TIDYING_S", 60)
    threads = []

    def plan(goal, view):
        try:
            threads.append(threading.current_thread())
            yield MOVE
        finally:
            threads.append(threading.current_thread())

    next(moves := as_planner(plan))
    moves.close()

    assert len(threads) == 2 and threads[0] is threads[1]


def test_a_grounder_that_hangs_or_reads_an_old_scene_is_named(registry, view, clock):
    scenes = []

    def locate(target, scene):
        scenes.append(scene)
        return Grounding("not_found") if len(scenes) == 1 else scenes[0].elements if len(scenes) == 2 else clock.hang()

    registry.add_grounder("own", locate)
    grounder, target = PluginGrounder("own", None, 180), Target(name="File")

    assert grounder.locate(target, view.look()).status == "not_found"
    for words in ("raised RuntimeError: it kept a View or a Scene", "did not answer in 180 s"):
        with pytest.raises(AgentError, match=f'"trial" {words}'):
            grounder.locate(target, view.look())


SLEEPER = """
import time
from desktop_agent.skills.plugins import calls
from desktop_agent.plugin import hookimpl

calls.SPECIALIST_S = 0.1

def work(goal, view):
    time.sleep(999)
    yield

@hookimpl
def register(registry):
    registry.add_specialist(work, program="probe", description="Wrap a gift or a present")
    registry.add_planner("asleep", work)
    registry.add_grounder("asleep", lambda target, scene: time.sleep(999))
"""


def test_real_runs_in_one_worker_go_on_past_each_kind(stage, agent_home):
    probe = stage.probe()
    (agent_home / "plugins").mkdir(parents=True)
    (agent_home / "plugins" / "sleeper.py").write_text(SLEEPER)
    (agent_home / "settings.yaml").write_text("version: 1\nmodel_timeout_s: 0.1\n")
    named = 'The plugin "sleeper" did not answer in 0.1 s'

    with Agent(environment=stage.environment) as agent:
        for choice in ({"planner": "asleep"}, {"grounder": "asleep"}):
            run = agent.run("Click Flip", **choice)
            assert run.outcome == "failed" and named in run.reason, run.reason
        run = agent.run("Tick Gift wrap")

    assert (run.outcome, probe.fields["Gift wrap"], probe.clicks.count("Flip")) == ("verified", "True", 0), run.reason
    assert run.notices == (f"{named}. Its specialist was skipped.",)
