"""Which clauses plugins claim, and which they leave to the screen."""

from pathlib import Path

import pytest

from desktop_agent.domain.plan import Later
from desktop_agent.planning.plugins.claims import plugin_steps
from desktop_agent.plugin import Deed, Risk
from desktop_agent.skills.experience import Experience
from desktop_agent.skills.work import Work
from tests.planning.still_view import StillView, calculator, editor, file_manager, meaning, sheet


def greet(name: str, times: int = 1) -> None: ...


def work_in(home, *windows):
    return Work(StillView(home, *windows), meaning(), Experience(home))


def claims(task, work):
    def told(step):
        if isinstance(step, Later):
            return step.later
        return (step.given["name"], *step.given["arguments"].values()) if step.do == "call" else "specialist"

    return [told(step) for step in plugin_steps(task, work) or ()]


@pytest.mark.parametrize(
    ("task", "expected"),
    [
        ("Please GREET Ada.", [("greet", "Ada")]),
        ("Could you greet Ada 3 times?", [("greet", "Ada", "3")]),
        ("greet Ada many times", [("greet", "Ada many times")]),
        ("Add Ada to guest list", [("greet", "Ada")]),
        ("greet Ada and Bo", [("greet", "Ada and Bo")]),
        ('greet "Ada, then click OK"', [("greet", "Ada, then click OK")]),
        (
            "Click OK and greet Ada, greet Bo and click Done",
            ["Click OK", ("greet", "Ada"), ("greet", "Bo"), "Click Done"],
        ),
        ("greet Ada and delete the last line", [("greet", "Ada"), "Delete the last line"]),
        ('Type "greet Ada"', []),
        ('Move the file "~/My Notes.txt" to the ~/Old folder', [("move_file", "~/My Notes.txt", "~/Old")]),
        ("move ~/a.txt to the trash", [("trash_file", "~/a.txt")]),
        ("find all files named *.pdf in ~/Tax", [("find_files", "*.pdf", "~/Tax")]),
        ("What is in cell B2 of sheet Tax 2 of ~/a.xlsx?", [("read_cell", "B2", "Tax 2", "~/a.xlsx")]),
        ('add the row Ada, "1,5" and 007 to ~/a.csv', [("append_row", ["Ada", "1,5", "007"], "~/a.csv")]),
        ("read the clipboard and move it to ~/Old", [("read_clipboard",), ("move_file", "~/Old", "{it}")]),
    ],
)
def test_a_phrase_claims_its_clause(registry, tmp_path, task, expected):
    registry.add_action(
        greet, phrases=["greet {name}", "greet {name} {times} times", "add {name} to my guest-list"], risk=None
    )
    assert claims(task, work_in(tmp_path, editor(""))) == expected


@pytest.mark.parametrize(
    ("task", "window"),
    [
        ("rename report.txt to final.txt", editor("")),
        ("move report.txt to Archive", editor("")),
        ("delete Maria", editor("")),
        ("move ~/report.txt to ~/Archive", file_manager(Path("/docs"))),
        ("find the files named report", file_manager(Path("/docs"))),
        ("Open the file manager and copy ~/report.txt to ~/Archive", editor("")),
        ("In shelf, delete ~/report.txt", editor("")),
        ("set cell B2 of ~/stock.xlsx to 5", sheet()),
        ("copy the total to the clipboard", editor("")),
        ("Select all and copy it to the clipboard", editor("")),
        ("Find the total and copy it to ~/notes.txt", editor("")),
        ("Open ~/notes.txt", editor("")),
        ("Find the files called report in the Documents folder", editor("")),
        ('In the editor, copy "Total" to the clipboard', editor("")),
    ],
)
def test_a_sentence_for_the_screen_is_read_as_without_plugins(registry, tmp_path, task, window):
    assert claims(task, work_in(tmp_path, window)) == []


@pytest.mark.parametrize("task", ["do not greet Ada", "greet Ada unless she has left", "if it rains, greet Ada"])
def test_a_condition_is_never_dropped(registry, tmp_path, task):
    registry.add_action(greet, phrases=["greet {name}"], risk=None)
    assert claims(task, work_in(tmp_path, editor(""))) == []


def test_a_specialist_gets_what_is_like_its_description_in_its_program(registry, tmp_path):
    def convert(subgoal, view):
        yield

    registry.add_specialist(convert, program="calculator", description="Convert between units of length and weight")
    task = "Turn 5 miles into kilometres, then click Help"
    assert claims(task, work_in(tmp_path, calculator())) == ["specialist", "Click Help"]
    assert claims(f"Open the calculator. {task}", work_in(tmp_path, editor("")))[:2] == [
        "Open the calculator",
        "specialist",
    ]
    assert "specialist" not in claims(task, work_in(tmp_path, editor("")))


def untyped(name): ...


def click(name: str): ...


@pytest.mark.parametrize(
    ("function", "options", "fault"),
    [
        (untyped, {}, "needs a type"),
        (click, {}, "is taken"),
        (lambda: None, {}, "no name"),
        (greet, {"phrases": ["greet {nmae}"]}, "must be a parameter"),
        (greet, {"phrases": ["greet them"]}, "lacks {name}"),
        (greet, {"phrases": ["{name}"]}, "words of its own"),
        (greet, {"phrases": ["wave, then greet {name}"]}, "one clause"),
        (greet, {"check": lambda who: True}, "wants 'who'"),
        (greet, {"risk": "high"}, "risk must be"),
        (greet, {"risk": Risk(Deed.SEND, "This mails {who}")}, "wants 'who'"),
    ],
)
def test_an_authors_mistake_is_named_at_once(registry, function, options, fault):
    with pytest.raises(ValueError, match=fault):
        registry.add_action(function, **{"risk": None, **options})
