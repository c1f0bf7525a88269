"""What becomes of a reading that is wrong or unsure. The model's readings are set here, so that they can be wrong."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from desktop_agent.domain.elements import Role
from desktop_agent.domain.folders import Folders
from desktop_agent.domain.outcomes import Outcome
from desktop_agent.domain.planners import GiveUp
from desktop_agent.domain.reader import Reading
from desktop_agent.planning.reader.corpus import kept_examples
from desktop_agent.planning.reader.memory import Memory
from tests.desktops import cli
from tests.planning.still_view import StillView, editor, page, plan, planner, sheet

NAMES = ["Maria Lopez", "Maria Chen", "Tom Reed", "Ann Bell", "Joe Hill", "Eve Ray"]
STAFF = sheet(("Name", "Hours"), *((name, 30 + at) for at, name in enumerate(NAMES)))
TODO = editor("Renew the home insurance\nport = 8080\nBuy milk\n")
FORM = page((Role.CHECK_BOX, "Vegetarian meal"), (Role.CHECK_BOX, "Parking space"), (Role.BUTTON, "Submit"))


class SetModel:
    def __init__(self, readings):
        self._readings, self.asked = readings, 0

    def read(self, prompt, grammar, lead):
        self.asked += 1
        return [Reading(*one) for one in self._readings.items()]

    def warm(self):
        pass


def read(task, window, tmp_path, readings, reply=None):
    model = readings if isinstance(readings, SetModel) else SetModel(readings)
    return plan(task, StillView(tmp_path, window), reply, replace(planner().reader, model=model))


@pytest.mark.parametrize(
    ("task", "window", "calls", "doubt"),
    [
        ("Tick both Vegetarian meal and Parking space", FORM, 'tick("Vegetarian meal")', '"Parking space"'),
        ("Tom did 12 hours and Ann 14", STAFF, 'set_cell(12, row="Tom Reed", column="Hours")', '"14"'),
        ("Tom did 112 hours", STAFF, 'set_cell(12, row="Tom Reed", column="Hours")', '"112"'),
        ("Remove Tom Reed and Ann Bell", STAFF, 'delete_rows(row="Tom Reed")', '"Ann Bell"'),
        ("Remove Maria", STAFF, 'delete_rows(row="Maria Chen")', "fit"),
        ("Remove Ro", sheet(("Name", "Hours"), ("Ro Ash", 1), ("Ro Bell", 2)), 'delete_rows(row="Ro Ash")', "fit"),
        ("Remove Tom Okonkwo", STAFF, 'delete_rows(row="Tom Reed")', "nearest"),
        ("Remove Xavier", STAFF, 'delete_rows(row="Maria Lopez")', "did not name"),
        ("Take out the line about the car insurance", TODO, 'delete_lines(containing="insurance")', "car insurance"),
        ("Tom is away", STAFF, 'set_cell("away", row="Tom Reed", column="Hours")', "unlike the rest"),
        ("port must be 8080", TODO, 'set_key(key="port", value=8080)', "so already"),
        ("Delete slide 3", TODO, "delete_lines(lines=3)", '"slide"'),
        ('Add "tea" and "jam"', TODO, 'insert_lines("tea")', '"jam"'),
        ("Add tea and save it as b.txt", TODO, 'insert_lines("tea"); save()', '"b.txt"'),
    ],
)
def test_a_reading_that_does_not_account_for_the_sentence_is_only_offered(tmp_path, task, window, calls, doubt):
    with pytest.raises(GiveUp, match=doubt) as halt:
        read(task, window, tmp_path, {calls: 0.99})

    assert halt.value.outcome is Outcome.NEEDS_ANSWER


def test_a_likely_reading_with_a_near_rival_is_only_offered(tmp_path):
    with pytest.raises(GiveUp, match="Or this"):
        read("sort by hours", STAFF, tmp_path, {'sort_rows("Hours", descending=True)': 0.7, 'sort_rows("Name")': 0.2})


def test_an_old_value_may_be_said_and_not_used(tmp_path):
    steps = read("port should be 9090 instead of 8080", TODO, tmp_path, {'set_key(key="port", value=9090)': 0.9})
    assert steps == [("set_key", "port", "9090")]


def test_unsure_readings_that_come_to_the_same_text_are_one(tmp_path):
    readings = {'set_key(key="port", value=9090)': 0.45, "replace_text(old=8080, new=9090)": 0.45}
    assert read("port 9090, not 8080", TODO, tmp_path, readings) == [("set_key", "port", "9090")]


UNSURE = {'delete_rows(row="Tom Reed")': 0.4, 'clear_cells(row="Tom Reed")': 0.3, 'delete_column("Tom")': 0.2}


def test_the_readings_that_fit_the_screen_are_the_choices_and_the_answer_is_remembered(tmp_path):
    with pytest.raises(GiveUp, match=r'I did not do "Delete row 4.* or "Clear row 4". Say'):
        read("wipe Tom", STAFF, tmp_path, UNSURE, reply="None of these")
    assert read("wipe Tom", STAFF, tmp_path, UNSURE, reply="2") == [("clear_cells", "Tom Reed")]

    model = SetModel(UNSURE)
    assert (read("wipe Tom", STAFF, tmp_path, model), model.asked) == ([("clear_cells", "Tom Reed")], 0)
    (example,) = kept_examples(Memory(Folders.default().readings))
    assert example.question.own_part == "seen Name: Tom Reed\n> wipe Tom\n"

    assert json.loads(cli("reader", "list", "--json").stdout)["readings"][0]["source"] == "approved"
    assert cli("reader", "forget", "wipe Tom").returncode == 0
    assert read("wipe Tom", STAFF, tmp_path, UNSURE, reply="1") == [("delete_rows", "Tom Reed")]


def test_a_remembered_reading_is_doubted_again_when_the_window_gives_cause(tmp_path):
    readings = {'delete_rows(row="Tom Reed")': 0.9}
    read("Remove Tom", STAFF, tmp_path, readings)
    two_toms = sheet(("Name", "Hours"), *((name, 30) for name in [*NAMES, "Tom Ash"]))

    with pytest.raises(GiveUp, match="Your words fit"):
        read("Remove Tom", two_toms, tmp_path, readings)


def test_a_reading_of_version_1_is_found(tmp_path):
    shutil.copytree(Path(__file__).parents[2] / "samples/readings_v1", Folders.default().readings)
    assert read("wipe Tom", STAFF, tmp_path, {}) == [("clear_cells", "Tom Reed")]


def test_a_long_task_is_refused_before_the_model_is_asked(tmp_path):
    with pytest.raises(GiveUp, match="up to 600 characters"):
        read("do this " * 100, TODO, tmp_path, model := SetModel({}))
    assert model.asked == 0
