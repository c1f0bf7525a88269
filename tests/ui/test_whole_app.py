"""A person, played by xdotool, does everything in the real application and never opens a terminal."""

import pytest

from desktop_agent.app.history import RUNNING, History
from desktop_agent.app.learning.overview import overview
from desktop_agent.app.routines.book import RoutineBook
from desktop_agent.app.settings.settings_file import load_setup
from tests.learning.runs import MADE_UP, explored, named_examples
from tests.ui.person import BAR, COVER, Person, wait_for

PROBE = "^Probe$"
UNKNOWN = 'Click "Zanzibar"'


def ended_runs(person, count):
    """The newest first, once there are so many and the window is back."""
    wait_for(lambda: [run.outcome != RUNNING for run in History().page().runs] == [True] * count)
    wait_for(lambda: person.focused() == person.main)
    return [History().run(run.id) for run in History().page().runs]


def tell_a_task(person, probe):
    person.run('Type "Ada" into the Name field')
    (run,) = ended_runs(person, 1)
    assert (run.outcome, probe.fields) == ("verified", {"Name": "Ada"}), run.end.reason


def record_a_demo(person, probe):
    person.press("Routines")
    person.press("Record a routine")
    person.fill_in("^Record a routine$", "Greet")
    person.find("Finish", BAR)
    name = next(one for one in person.controls(person.shown(PROBE)) if one.value == "Ada").area.center
    person.click(name.x, name.y)
    person.xdotool("sleep", 0.5, "key", "ctrl+a", "type", "--delay", 60, "Grace")
    person.press("Store", PROBE)
    wait_for(lambda: probe.clicks)
    person.xdotool("sleep", 0.5)
    person.press("Finish", BAR)
    ended_runs(person, 2)
    (listed,) = RoutineBook().listing()
    assert list(listed.routine.parameters.values()) == ["Grace"]


def replay_it_over_a_table(person, probe, table):
    table.write_text("Name\nLinus\nMargaret\n")
    person.press("Table")
    person.press("Choose a table")
    person.fill_in("^Choose a table$", table)
    person.find("2 rows are ready")
    person.press("Enter the rows")
    ended_runs(person, 4)
    events = probe.events
    sent = [events[index - 1]["text"] for index, event in enumerate(events) if "clicked" in event]
    assert sent == ["Grace", "Linus", "Margaret"]


def correct_a_miss(person, probe):
    flip = person.find("Flip", PROBE).area.center
    person.summon()
    person.run(UNKNOWN)
    person.press("Point at it", BAR)
    wait_for(lambda: person.shown(COVER))
    person.click(flip.x, flip.y)
    assert ended_runs(person, 5)[0].steps[-1].match.source == "person"
    assert probe.clicks == ["Store"] * 3 + ["Flip"]
    person.run(UNKNOWN)
    assert ended_runs(person, 6)[0].steps[-1].match.source == "memory"
    assert probe.clicks == ["Store"] * 3 + ["Flip"] * 2


def train(person):
    explored(MADE_UP)  # One sitting gives too few examples, so these stand for earlier days.
    person.press("Learning")
    person.press("Train now")
    person.find("Cancel the training")
    (trainer,) = [one for one in person.program.children() if "desktop_agent.app.learning.trainer" in one.cmdline()]
    wait_for(lambda: not trainer.is_running(), timeout_s=600)
    person.find("The new model is in use")
    (version,) = overview(load_setup(print)).versions
    assert version.in_use and "Zanzibar" in {one.phrase for one in named_examples() if one.origin == "person"}


def test_a_plan_is_shown_then_run_from_its_editor_and_undone(stage):
    probe, person = stage.probe(), Person(stage.private)
    person.xdotool("key", "alt+d", "ctrl+l")
    person.run("Set Name to Ada and tick Gift wrap")
    ended_runs(person, 1)
    assert person.find('Set "Name" to "Ada"') and not probe.fields
    person.press("Change the plan")
    person.find("Run this plan", "^The plan$")
    person.press("Run this plan", "^The plan$")
    assert (ended_runs(person, 2)[0].outcome, probe.fields) == ("verified", {"Name": "Ada", "Gift wrap": "True"})
    person.press("Undo")
    assert (ended_runs(person, 3)[0].outcome, probe.fields) == ("verified", {"Name": "", "Gift wrap": "False"})
    person.close_window()


@pytest.mark.usefixtures("general_features")
def test_tell_record_replay_correct_and_train(stage):
    probe = stage.probe("storing")
    person = Person(stage.private)
    tell_a_task(person, probe)
    record_a_demo(person, probe)
    replay_it_over_a_table(person, probe, stage.home / "people.csv")
    correct_a_miss(person, probe)
    train(person)
    person.close_window()
