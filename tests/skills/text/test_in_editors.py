"""The text skills in real editors. What counts is the saved file."""

import shutil
import sys

import pytest

from benchmarks.tasks.programs import EDITOR, reset_settings
from desktop_agent.api import Agent

PIXELS = "--no-accessibility"
IBAN = "DE89 3704 0044 0532 0130 00"


def open_text(stage, text, program="mousepad"):
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")
    reset_settings(stage.home, [EDITOR])
    (file := stage.home / "notes.txt").write_bytes(text.encode())
    stage.open(program, file.name, env={"GSETTINGS_BACKEND": "keyfile"})
    return file


@pytest.mark.parametrize(
    ("program", "ending", "flags"),
    [
        ("mousepad", "\r\n", (PIXELS,)),
        *(
            pytest.param(*case, marks=pytest.mark.slow)
            for case in (("geany", "\r\n", (PIXELS,)), ("featherpad", "\n", (PIXELS,)), ("kwrite", "\r\n", ()))
        ),
    ],
)
def test_a_text_is_mended(stage, program, ending, flags):
    old = "[main]|port = 80|Cat,\xa0cats, category|[spare]|port = 80|b|a|a|"
    file = open_text(stage, old.replace("|", ending), program)
    space = " " if program == "featherpad" else "\xa0"  # It saves no other.
    plan = """
    steps:
    - {do: replace_text, old: cat, new: dog}
    - {do: set_key, key: port, value: 81, section: spare}
    - {do: delete_lines, lines: 6-last, kind: duplicate}
    - {do: sort_lines, lines: 6-last}
    - {do: insert_lines, text: ["  one (", two], after: category}
    - {do: save}
    - {do: count_text, text: port}
    """

    run = stage.run_plan(plan, *flags)

    assert (run["outcome"], run["answer"]) == ("verified", "2"), run["reason"]
    new = f"[main]|port = 80|Dog,{space}dogs, category|  one (|two|[spare]|port = 81|a|b|"
    assert file.read_bytes().decode() == new.replace("|", ending)


def test_a_text_with_an_iban_is_edited_around_it_and_undone(stage):
    filler = "".join(f"Line {n} is about nothing much.\n" for n in range(900))
    old = f"Ann pays to {IBAN}\n{filler}Ann signs\n{IBAN} is Ann's\n"
    file = open_text(stage, old)

    with Agent(environment=stage.environment) as agent:
        agent.press("ctrl+f")  # The keyboard is now in the search bar.
        result = agent.run_plan([{"do": "replace_text", "old": "Ann", "new": "Ruth"}, {"do": "save"}])
        saved = file.read_text()
        undone = agent.undo(result.id)

    assert (result.outcome, saved) == ("verified", old.replace("Ann", "Ruth")), result.reason
    assert not any(step.action.kind == "type" for step in result.steps)
    assert (undone.outcome, file.read_text()) == ("verified", old), undone.reason


@pytest.mark.slow
def test_an_empty_text_a_failing_plan_and_a_late_undo(stage):
    file = open_text(stage, "")
    missing = {"do": "delete_lines", "containing": "ham"}

    with Agent(environment=stage.environment, accessibility=False) as agent:
        filled = agent.run_plan([{"do": "insert_lines", "text": ["milk", IBAN]}, {"do": "save"}])
        refused = agent.run_plan([{"do": "change_case", "to": "upper"}, missing])
        emptied = agent.run_plan([{"do": "delete_lines", "lines": "1-last"}])
        agent.run_plan([{"do": "insert_lines", "text": "tea", "at": "start"}])
        late, pdf = agent.undo(filled.id), agent.run_plan([{"do": "export"}])
        saves = [agent.run_plan([{"do": "save"}]) for _ in range(2)]

    assert [one.outcome for one in (filled, *saves)] == ["verified"] * 3, (filled.reason, saves[1].reason)
    assert [one.outcome for one in (refused, emptied, late, pdf)] == ["failed", "needs_approval", "failed", "failed"]
    assert file.read_text() == f"tea\nmilk\n{IBAN}"


PROCESSOR = """
from pathlib import Path
from PySide6.QtGui import QFont, QShortcut
from PySide6.QtWidgets import QApplication, QTextEdit
app, view = QApplication(), QTextEdit(windowTitle="Letter")
filler = "".join(f"<p>Paragraph {n} {'goes on and on, ' * 9}</p>" for n in range(20))
view.setHtml(f"<p>Dear <b>Acme</b> team</p>{filler}<p>Draft</p><p>Due <i>today</i> at Acme</p><p>Ann</p>")
QShortcut("Ctrl+B", view, lambda: view.setFontWeight(QFont.Bold))
view.textChanged.connect(lambda: Path("letter.md").write_text(view.toMarkdown()))
view.resize(600, 500)
view.show()
app.exec()
"""


@pytest.mark.slow
def test_a_word_processor_that_gives_no_structure_keeps_its_formats(stage):
    stage.open(sys.executable, "-c", PROCESSOR)
    plan = """
    steps:
    - {do: replace_text, old: Acme, new: Beta}
    - {do: delete_lines, containing: Draft}
    - {do: format_text, style: bold, text: Ann}
    - {do: move_lines, containing: Due, to: start}
    - {do: insert_lines, text: Hello, after: Dear}
    """

    run = stage.run_plan(plan, PIXELS)

    assert run["outcome"] == "verified", run["reason"]
    paragraphs = (stage.home / "letter.md").read_text().strip().split("\n\n")
    assert [*paragraphs[:3], paragraphs[-1]] == ["Due *today* at Beta", "Dear **Beta** team", "Hello", "**Ann**"]
