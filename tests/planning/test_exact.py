"""The calls that the manual spells out. No model may be asked."""

import string
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from desktop_agent.domain.elements import Role
from desktop_agent.planning.exact.parser import exact_clauses
from desktop_agent.planning.exact.steps import exact_steps
from desktop_agent.skills.work import Work
from tests.planning.still_view import StillView, editor, page, plan, planner, sheet

FORM = page((Role.FIELD, "Name"), (Role.FIELD, "Date"), (Role.CHECK_BOX, "Gift wrap"))


def exact(task, tmp_path, window=FORM):
    return plan(task, StillView(tmp_path, window), reader=replace(planner().reader, model=None))


@pytest.mark.parametrize(
    "task",
    [
        'Open Quill, type "Grüße, 你好" and save it as ~/note.txt',
        "Launch Quill. Type 'Grüße, 你好'. Save as ~/note.txt.",
        'Please start Quill; type “Grüße, 你好”; then save as "~/note.txt"',
        '1. Open Quill\n2. Type "Grüße, 你好"\n3. Save it as ~/note.txt',
    ],
)
def test_steps_may_be_joined_in_several_ways(tmp_path, task):
    assert exact(task, tmp_path) == [("use_program", "Quill", True), ("type", "Grüße, 你好"), ("save", "~/note.txt")]


@pytest.mark.parametrize(
    ("task", "steps"),
    [
        ("Switch to the calculator", [("use_program", "the calculator")]),
        ("Open ~/notes.txt in Quill", [("open", "~/notes.txt", "Quill")]),
        ("Go to example.org", [("open", "example.org")]),
        ("Close the dialog", [("close", "dialog")]),
        ('Click "Save"', [("click", "Save")]),
        ("Double-click a.txt", [("click", "a.txt", 2)]),
        ("For Maria, click Edit", [("click", "Edit", "Maria")]),
        ("Click the Save icon twice", [("click", "the Save icon", 2)]),
        ('Type "x" into Name', [("set_field", "Name", "x", True)]),
        ("Set the date to 2031-07-26", [("set_field", "the date", "2031-07-26")]),
        (
            "Set Name to Ada King and Date to 1,250.50",
            [("set_field", "Name", "Ada King"), ("set_field", "Date", "1,250.50")],
        ),
        ("set Name to Bo, and set Date to 7", [("set_field", "Name", "Bo"), ("set_field", "Date", "7")]),
        ("Scroll to the top and type x into Name", [("scroll", "up", True), ("later", "type x into Name")]),
        ("Tick Gift wrap", [("tick", "Gift wrap")]),
        ("Choose Blue from Colour", [("choose", "Blue", "Colour")]),
        (
            "Right-click a.txt and choose Send to > Desktop",
            [("click", "a.txt", "right"), ("choose_menu", ["Send to", "Desktop"])],
        ),
        ("Press Ctrl+Shift+S, then press Tab twice", [("press", "ctrl+shift+s"), ("press", "tab", 2)]),
        ("Press Submit", [("click", "Submit")]),
        (
            "Scroll down, scroll to Crate 55 and wait for Done",
            [("scroll", "down"), ("scroll_to", "Crate 55"), ("wait_for", "Done")],
        ),
        ("Drag a.txt onto Old", [("drag", "a.txt", "Old")]),
        ("Save a copy as old.txt", [("save", "old.txt", True)]),
        ("Export as PDF to ~/a.pdf", [("export", "~/a.pdf")]),
        (
            "Read the Total field and type it into Name",
            [("read", "the Total field"), ("set_field", "Name", "{it}", True)],
        ),
        ('Run "ls > a.txt" in the terminal', [("use_program", "terminal"), ("type", "ls > a.txt\n")]),
        ("Click Next and set Town to Oslo", [("click", "Next"), ("later", "set Town to Oslo")]),
    ],
)
def test_calls(tmp_path, task, steps):
    assert exact(task, tmp_path) == steps


def test_what_follows_an_opening_is_read_in_its_window(tmp_path):
    task = "Open the calculator and work out 6 and 7, doubled. Open ~/a.txt, type the result and save"
    assert exact(task, tmp_path) == [
        ("use_program", "the calculator", True),
        ("later", "work out 6 and 7, doubled"),
        ("open", "~/a.txt"),
        ("later", "type the result and save"),
    ]


def test_an_address_is_a_cell_only_in_a_sheet(tmp_path):
    assert exact("Put 42 in B3", tmp_path, sheet(("Item",))) == [("set_cell", "42", "B3")]
    assert exact("Put 42 in B3", tmp_path) == [("set_field", "B3", "42", True)]


@pytest.mark.parametrize(
    ("task", "window"),
    [
        ("Click OK unless it rains", FORM),
        ("Click OK. If It Rains Click Cancel", FORM),
        ("Click Apply and Save", FORM),
        ('Type "x", frobnicate the flux and save it as a.txt', FORM),
        ("Tick Music only", FORM),
        ("Set Name to the usual one", FORM),
        ("Put the average price in D8", sheet(("Price",))),
        ("Set Nails to 4", sheet(("Item",))),
        ("Set Port to 81", editor("Port = 80")),
    ],
)
def test_a_sentence_is_taken_whole_or_not_at_all(tmp_path, task, window):
    assert exact_steps(task, Work(StillView(tmp_path, window), None, None)) is None


@pytest.mark.parametrize(
    "text",
    ['<a> "é" 你好', f" {string.punctuation} x", "it's fine", 'say "no", and go', "two\nlines", "word, and " * 4900],
    ids=range(6),
)
def test_quoted_text_is_kept_exactly(tmp_path, text):
    typed = text.replace("{", "{{").replace("}", "}}")
    assert exact(f'Type "{text}" and save it as ~/a.txt', tmp_path) == [("type", typed), ("save", "~/a.txt")]


VOCABULARY = "open type click press save as into and then in to scroll set wait Quill 7 twice"
WORDS = st.sampled_from([*VOCABULARY.split(), *"\"',.(+>70xß\n"])


@given(st.lists(WORDS, max_size=8).map(" ".join) | st.text(max_size=40))
def test_any_text_gives_calls_or_nothing(task):
    clauses = exact_clauses(task, StillView(None, editor("")))
    assert clauses is None or all(one.steps and one.words for one in clauses)
