import string

import pytest
from desktop_agent.planning.reading.arithmetic import expression_in
from desktop_agent.planning.reading.clauses import split_clauses
from desktop_agent.planning.reading.intents import (
    Calculate,
    Choose,
    DragThing,
    Enter,
    Find,
    Goal,
    Open,
    PointAt,
    PressKeys,
    ReplaceText,
    Save,
    ScrollView,
    Tick,
    UseProgram,
    Value,
    Wait,
)
from desktop_agent.planning.reading.task import read_task
from hypothesis import given
from hypothesis import strategies as st

from desktop_agent.domain.planners import GiveUp
from desktop_agent.skills.programs.sums import keys_for, result_of


def read(task):
    plan = read_task(task, lambda name: name.lower() in ("quill", "the calculator"))
    steps = [step for one in plan for step in ((one.fallback or [one]) if isinstance(one, Goal) else [one])]
    return [type(step)(**{**vars(step), "words": ""}) for step in steps]


@pytest.mark.parametrize(
    "task",
    [
        'Open Quill, type "Grüße, 你好" and save it as ~/note.txt',
        "launch quill. Write 'Grüße, 你好'. Save the file to ~/note.txt.",
        'Please start Quill; enter the text “Grüße, 你好”; then save as "~/note.txt"',
        '1. Open Quill\n2. Type "Grüße, 你好" into the editor\n3. Save it as note.txt in my home folder',
        'Could you open Quill and type in "Grüße, 你好", and then save the document under the name ~/note.txt?',
    ],
)
def test_the_main_job_in_several_wordings(task):
    assert read(task) == [
        UseProgram("Quill" if "Quill" in task else "quill", True),
        Enter(Value("Grüße, 你好")),
        Save("~/note.txt"),
    ]


@pytest.mark.parametrize(
    ("task", "intents"),
    [
        ("Double-click report.txt", [PointAt("report.txt", count=2)]),
        ("right click on the logo", [PointAt("the logo", "right")]),
        ("Press Ctrl+Shift+S, then press Tab twice", [PressKeys("ctrl+shift+s"), PressKeys("tab", 2)]),
        ("Press Submit", [PointAt("Submit")]),
        ("Type Ada into Name", [Enter(Value("Ada"), "Name")]),
        ('In the Name field, type "Ada"', [Enter(Value("Ada"), "the Name field")]),
        ('Click the Name field and type "Ada"', [PointAt("the Name field"), Enter(Value("Ada"))]),
        ("type well done", [Enter(Value("well done"))]),
        ('Type "open it, and save"', [Enter(Value("open it, and save"))]),
        ('type "a" into First and "b" into Last', [Enter(Value("a"), "First"), Enter(Value("b"), "Last")]),
        ("Choose Blue from Colour and untick Gift wrap", [Choose("Blue", "Colour"), Tick("Gift wrap", False)]),
        ("Choose View > Zoom In", [Choose("View > Zoom In")]),
        ("Click Find and Replace", [PointAt("Find and Replace")]),
        ("Scroll down 3 times", [ScrollView("down", 3)]),
        ("Scroll down A Page", [ScrollView("down", 10)]),
        ("Press Tab seven times", [PressKeys("tab", 7)]),
        ("Scroll to the bottom of the list", [ScrollView("down", None, "the list")]),
        ("Drag a.txt onto Old", [DragThing("a.txt", "Old")]),
        ("Wait 2 seconds, read the Total field", [Wait(2), Find("the Total field")]),
        ("What is 6 times 7 in the calculator?", [UseProgram("the calculator"), Calculate("6 * 7")]),
        ("For Maria, click Edit", [PointAt("Edit", scope="Maria")]),
    ],
)
def test_instructions(task, intents):
    assert read(task) == intents


@pytest.mark.parametrize(
    ("task", "opened"),
    [
        ("Replace red with blue in ~/a.txt", Open("~/a.txt")),
        ("Replace red in a.txt with blue", Open("a.txt")),
        ("Change red to blue throughout the file a.txt", Open("a.txt")),
        ('Using Quill, swap "red" for "blue" everywhere in "my notes.txt"', Open("my notes.txt", "Quill")),
    ],
)
def test_the_file_to_replace_in_is_no_part_of_the_words(task, opened):
    assert read(task) == [opened, ReplaceText("red", "blue")]


def test_a_file_name_can_be_the_new_words():
    assert read('Replace a.txt with "see in b.txt"') == [ReplaceText("a.txt", "see in b.txt")]


@pytest.mark.parametrize(
    "text",
    [
        '<a> "é" 你好',
        " " + string.punctuation + " x",
        "it's fine",
        'say "no", and go',
        "two\nlines",
        "ends with a space ",
    ],
)
def test_quoted_text_is_kept_exactly(text):
    assert read(f'Type "{text}" and save it as ~/a.txt') == [Enter(Value(text)), Save("~/a.txt")]


def test_words_after_a_quotation_are_not_dropped():
    plan = read_task('Type "x", frobnicate the flux and save it as a.txt', lambda name: False)

    assert [intent.words for intent in plan] == ['Type "x"', "Frobnicate the flux", "Save it as a.txt"]


def test_a_very_long_text_is_read_whole():
    assert read(f'Type "{"word, and " * 4900}"') == [Enter(Value("word, and " * 4900))]


VOCABULARY = "open type click press save as into and then in to scroll add set wait Quill"
WORDS = st.sampled_from([*VOCABULARY.split(), *"\"',.(+70xß\n"])


@given(st.lists(WORDS, max_size=12).map(" ".join) | st.text(max_size=40))
def test_any_text_gives_a_plan_or_a_reason(task):
    try:
        assert all(intent.words for intent in read_task(task, lambda name: name == "Quill"))
    except GiveUp as refusal:
        assert refusal.reason.endswith(".")


@pytest.mark.parametrize(
    ("words", "result", "keys"),
    [
        ("2 + 3 * 4", 14, ["3*4", "+2"]),
        ("subtract 3 from 10", 7, ["10-3"]),
        ("the sum of 1, 2 and 3", 6, ["1+2", "+3"]),
        ("15% of 1,200", 180, ["1200*15", "/100"]),
        ("20% off 80", 64, ["100-20", "*80", "/100"]),
    ],
)
def test_sums(words, result, keys):
    assert (result_of(expression_in(words)), keys_for(expression_in(words))) == (result, keys)


@pytest.mark.parametrize("words", ["__import__('os')", "9 ** 9 ** 9", "the weather"])
def test_only_plain_sums_are_sums(words):
    assert expression_in(words) is None


def test_an_unknown_verb_after_an_opening_starts_a_clause():
    assert split_clauses("Open a.png in Easel and flip the image") == ["Open a.png in Easel", "flip the image"]
