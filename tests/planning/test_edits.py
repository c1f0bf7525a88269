"""What a document becomes, where its whole text is known."""

import pytest
from desktop_agent.planning.calls.text import calls_between, text_calls
from desktop_agent.planning.reading.edits import edited
from desktop_agent.planning.reading.intents import ReplaceText
from hypothesis import given
from hypothesis import strategies as st

from desktop_agent.domain.outcomes import Outcome
from desktop_agent.domain.planners import GiveUp
from tests.planning.still_view import StillView, editor, plan
from tests.skills.text.rehearsing import rehearsed

LIST = "milk|rye bread|eggs|butter"
SETTINGS = "[main]|retries = 3|port = 80||[spare]|port = 80|max_size: 3"
DAYS = "Gym on Monday|Dentist on Monday|Call Ann and Anna"


def after(task, lines, tmp_path):
    old = lines.replace("|", "\n") + "\n"
    [(kind, *values)] = plan(task, StillView(tmp_path, editor(old)))
    assert kind in ("text", "ReplaceText")
    calls = calls_between(old, *values) if kind == "text" else text_calls(None, ReplaceText(*values))
    text, _ = rehearsed(old, calls)
    return text.removesuffix("\n").replace("\n", "|")


@pytest.mark.parametrize(
    ("task", "expected"),
    [
        ("Delete the second to last line", "milk|rye bread|butter"),
        ("Remove lines 2 to 3", "milk|butter"),
        ("Delete the first two lines", "eggs|butter"),
        ("Delete the first and last lines", "rye bread|eggs"),
        ("Take milk and eggs off the list", "rye bread|butter"),
        ("Remove the line after milk", "milk|eggs|butter"),
        ("Delete everything below the eggs line", "milk|rye bread|eggs"),
        ("Delete the line that starts with rye", "milk|eggs|butter"),
        ("Delete the word rye", "milk|bread|eggs|butter"),
        ("We have eggs already, so that line can go", "milk|rye bread|butter"),
        ("Empty this file", ""),
        ('Add " - done" at the end of the second line', "milk|rye bread - done|eggs|butter"),
        ('Put "- " at the start of every line', "- milk|- rye bread|- eggs|- butter"),
        ("Add a full stop to the end of line 1", "milk.|rye bread|eggs|butter"),
        ("Add tea after rye bread", "milk|rye bread|tea|eggs|butter"),
        ('Put "dark" before rye', "milk|dark rye bread|eggs|butter"),
        ('Insert "tea" between eggs and butter', "milk|rye bread|eggs|tea|butter"),
        ('Insert "tea" as line 2', "milk|tea|rye bread|eggs|butter"),
        ("Insert a blank line above eggs", "milk|rye bread||eggs|butter"),
        ('Replace the third line with "tea"', "milk|rye bread|tea|butter"),
        ("Move butter to the top of the list", "butter|milk|rye bread|eggs"),
        ("Move the first line down two places", "rye bread|eggs|milk|butter"),
        ("Swap the first and second lines", "rye bread|milk|eggs|butter"),
        ("Duplicate the last line", "milk|rye bread|eggs|butter|butter"),
        ("Sort the list alphabetically", "butter|eggs|milk|rye bread"),
        ("Make the first line uppercase", "MILK|rye bread|eggs|butter"),
    ],
)
def test_lines(tmp_path, task, expected):
    assert after(task, LIST, tmp_path) == expected


@pytest.mark.parametrize(
    ("task", "old", "new"),
    [
        ("Change retries from 3 to 5", "retries = 3", "retries = 5"),
        ("Set retries to 5", "retries = 3", "retries = 5"),
        ("Change the max size to 9", "max_size: 3", "max_size: 9"),
        ("Set the port under [spare] to 81", "[spare]|port = 80", "[spare]|port = 81"),
        ("In the main section, set port to 81", "3|port = 80", "3|port = 81"),
        ("Change retries to attempts", "retries", "attempts"),
    ],
)
def test_settings(tmp_path, task, old, new):
    assert after(task, SETTINGS, tmp_path) == SETTINGS.replace(old, new)


@pytest.mark.parametrize(
    ("task", "old", "new"),
    [
        ("Replace only the first Monday with Friday", "Gym on Monday", "Gym on Friday"),
        ("Replace Monday with Friday on line 2", "Dentist on Monday", "Dentist on Friday"),
        ("Change Monday to Friday in the Dentist line and leave the rest alone", "t on Monday", "t on Friday"),
        ("Move the dentist from Monday to Friday", "Dentist on Monday", "Dentist on Friday"),
        ("Replace Ann with Ruth", "Ann and", "Ruth and"),
        ("Use Friday in place of Monday throughout", "Monday", "Friday"),
        ("I typed Gym instead of Swim. Fix that.", "Gym", "Swim"),
    ],
)
def test_words(tmp_path, task, old, new):
    assert after(task, DAYS, tmp_path) == DAYS.replace(old, new)


def test_a_capital_and_an_ending_are_kept(tmp_path):
    assert after("Replace cat with dog", "Cat, cats, category", tmp_path) == "Dog, dogs, category"


def test_of_two_like_lines_the_named_one_goes(tmp_path):
    assert after("Rice is here twice. Keep the first, drop the other line.", "rice|tea|rice", tmp_path) == "rice|tea"


@pytest.mark.parametrize("task", ["Set port to 81", "Delete the line with port", 'Add "x" after the port line'])
def test_a_place_that_fits_twice_is_asked_about(tmp_path, task):
    with pytest.raises(GiveUp, match="fits 2 places") as refusal:
        after(task, SETTINGS, tmp_path)

    assert refusal.value.outcome is Outcome.NEEDS_ANSWER


@pytest.mark.parametrize(
    "clause",
    ["Change the font to Serif", "Change it to Serif", "Delete line 9", "Replace font with Serif in the title"],
)
def test_what_is_not_wholly_about_the_text_is_left_to_others(clause):
    assert edited(clause, "the font of it\n") is None


@pytest.mark.parametrize(
    "task",
    [
        "Replace Monday with Friday in the second paragraph",
        'Add "x" at the end of the ninth line, then tidy it',
        "Replace Monday with Friday, but leave Monday alone",
    ],
)
def test_an_order_is_not_widened(tmp_path, task):
    with pytest.raises(GiveUp):
        after(task, DAYS, tmp_path)


@given(*[st.lists(st.text("aAb ", max_size=3), min_size=1, max_size=6)] * 2)
def test_the_calls_lead_from_one_text_to_the_other(before, after):
    old, new = ("\n".join(lines) + "\n" for lines in (before, after))

    assert rehearsed(old, calls_between(old, new))[0] == new


@pytest.mark.parametrize(
    "task", ["Sort the list alphabetically", "Move butter to the top", "Make every line uppercase"]
)
def test_a_plan_holds_no_copy_of_the_text(tmp_path, task):
    old = LIST.replace("|", "\n")
    [(_, new)] = plan(task, StillView(tmp_path, editor(old)))

    [only] = calls_between(old, new)

    assert "rye" not in only.model_dump_json().lower()
