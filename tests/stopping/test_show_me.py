import sys
import time
from pathlib import Path

import pytest

from benchmarks.safety.busy_agent import Running
from desktop_agent.app.routines.replaying import Replaying
from desktop_agent.domain.descriptions import Description
from desktop_agent.domain.events import Paused, Question, RunEnded, RunStarted, StepEnded
from desktop_agent.domain.folders import Folders
from desktop_agent.domain.geometry import Point
from desktop_agent.domain.plan import Plan
from desktop_agent.learning.example_store import ExampleStore
from desktop_agent.routines.library import Library
from desktop_agent.skills.recorded.calls import RecordedCall
from desktop_agent.trajectories.store import RunStore
from tests.desktops import Probe, eventually


@pytest.fixture
def puzzle(bench, tmp_path):
    probe = Probe(log := tmp_path / "puzzle.jsonl")
    process, _ = bench.stage.open(sys.executable, Path(__file__).with_name("puzzle_probe.py"), log)
    places = eventually(lambda: probe.events)[0]["places"]
    probe.places = {name: Point(*place) for name, place in places.items()}
    yield probe
    process.kill()
    process.wait()


def asked(bench, task):
    run = bench.start(task, can_ask=True, show_me=True)
    return run, run.meanwhile(lambda: run.of(Question))[0]


def taught_by(run):
    store, run_id = ExampleStore(Folders.default()), run.of(RunStarted)[0].id
    taught = [one for one in store.of(run_id) if one.origin == "person"]
    store.harvest(RunStore(Folders.default().runs).load(run_id))
    assert {one.key for one in taught} == {one.key for one in store.of(run_id) if one.origin == "person"}
    return taught


def test_what_is_pointed_at_is_clicked_once_and_found_by_itself_the_next_time(bench, puzzle):
    run, question = asked(bench, "Click the zorblat")
    assert question.is_show_me and "zorblat" in question.text

    bench.worker.reply("point", Point(5, 5))
    assert "outside the window" in run.meanwhile(lambda: run.of(Question)[1:])[0].text
    bench.worker.reply("point", puzzle.places["folder"])

    assert (run.ending().outcome, puzzle.clicks, run.of(Paused)) == ("verified", ["folder"], [])
    assert [(one.phrase, bool(one.picture)) for one in taught_by(run)] == [("the zorblat", True)]
    again = bench.start("Click the zorblat")
    assert (again.ending().outcome, puzzle.clicks) == ("verified", ["folder", "folder"])
    assert again.of(StepEnded)[-1].step.match.source == "memory"


def test_of_two_alike_the_person_may_choose_if_the_request_allows_it(bench, puzzle):
    unasked = bench.start("Click Apply", can_ask=True)
    assert (unasked.ending().outcome, unasked.of(Question)) == ("failed", [])
    declined, _ = asked(bench, "Click Apply")
    bench.worker.reply("skip")
    assert (declined.ending().outcome, declined.ending().reason) == ("failed", unasked.ending().reason)

    run, question = asked(bench, "Click Apply")
    assert "several" in question.text

    bench.person("mousemove", puzzle.places["lower"].x, puzzle.places["lower"].y)
    bench.worker.reply("point")

    assert (run.ending().outcome, puzzle.clicks, run.of(Paused)) == ("verified", ["lower"], [])


@pytest.mark.slow
def test_a_step_that_the_person_does_is_not_repeated_and_is_learned(bench, puzzle):
    run, _ = asked(bench, "Click the quibbit, then press Tab")

    bench.worker.reply("do")
    run.meanwhile(lambda: run.of(Paused))
    bench.person("mousemove", puzzle.places["drive"].x, puzzle.places["drive"].y, "click", 1)
    eventually(lambda: puzzle.clicks)
    bench.worker.resume()

    assert (run.ending().outcome, puzzle.clicks) == ("unverified", ["drive"])
    assert run.of(StepEnded)[-1].step.description == "Press Tab"
    assert [one.phrase for one in taught_by(run)] == ["the quibbit"]


@pytest.mark.slow
def test_a_field_that_is_pointed_at_is_filled(bench, puzzle):
    run, _ = asked(bench, 'Type "Ada" into the wumpus field')

    bench.worker.reply("point", puzzle.places["second"])

    assert (run.ending().outcome, puzzle.fields) == ("verified", {"second": "Ada"})


@pytest.mark.slow
def test_a_command_that_is_in_no_menu_is_shown_once(bench, puzzle):
    run, _ = asked(bench, "Defragment everything")

    bench.worker.reply("point", puzzle.places["drive"])

    assert (run.ending().outcome, puzzle.clicks) == ("verified", ["drive"])
    assert (bench.start("Defragment everything").ending().outcome, puzzle.clicks) == ("verified", ["drive", "drive"])


@pytest.mark.slow
def test_a_replay_goes_on_from_what_is_shown(bench, puzzle):
    steps = [
        RecordedCall(do="click", target=Description(name=name), wait_s=0).as_call() for name in ("Commit", "Commit")
    ]
    Library(Folders.default().routines).save("commit", routine := Plan(steps=tuple(steps)), {})
    request = Replaying("commit", routine, {}).request().model_copy(update={"can_ask": True, "show_me": True})
    run = Running(bench.worker, request)

    while not run.of(RunEnded):
        if bench.worker.is_waiting:
            bench.worker.reply("point", puzzle.places["upper"])
        time.sleep(0.05)

    assert (run.ending().outcome, puzzle.clicks) == ("verified", ["upper", "upper"])
