"""The real model, on the manual's sentences and on the faults that word patterns had."""

import pytest

from desktop_agent.domain.elements import Role
from desktop_agent.domain.planners import GiveUp
from desktop_agent.skills.definition import call
from tests.planning.still_view import StillView, calculator, editor, file_manager, page, plan, sheet
from tests.skills.text.rehearsing import rehearsed

TEXT = "[main]\nport = 8080\n[spare]\nport = 80\nmilk\nRenew home insurance\nthe colour\n"
STOCK = sheet(("Item", "Count", "Price"), *((name, 4, 3) for name in ("Nails", "Glue", "Saw", "Oil", "Tape", "Rope")))
TABLE = page(
    (Role.FIELD, "Guests"),
    (Role.FIELD, "Date"),
    (Role.CHECK_BOX, "Vegetarian meal"),
    (Role.CHECK_BOX, "Parking space"),
    (Role.BUTTON, "Book"),
)
TOPICS = page((Role.CHECK_BOX, "Music"), (Role.CHECK_BOX, "Sport", True))
CONTACT = page((Role.FIELD, "Name"), (Role.FIELD, "E-mail"), (Role.TEXT_AREA, "Message"), (Role.BUTTON, "Send"))


@pytest.mark.parametrize(
    ("task", "window", "steps"),
    [
        ("Replace every colour with color and save", editor(TEXT), [("replace_text", "colour", "color"), ("save",)]),
        ('Add "Buy milk" at the end', editor(TEXT), [("insert_lines", "Buy milk")]),
        ('Add "tea" after milk', editor(TEXT), [("insert_lines", "tea", "milk")]),
        ("Move the last line to the top", editor(TEXT), [("move_lines", "last", "start")]),
        ("Set the port under [spare] to 81", editor(TEXT), [("set_key", "port", "81", "spare")]),
        ("Make all the text uppercase", editor(TEXT), [("change_case", "upper")]),
        ("Turn on word wrap", editor(TEXT), [("run_command", "word wrap", "on")]),
        ("Go to page 4", editor(TEXT), [("run_command", "Go to page", "4")]),
        ("What is Maria's extension?", editor("Maria: 4410\nTom: 4417"), [("read", "extension", "Maria")]),
        ("Ersetze colour durch Farbe und speichere", editor(TEXT), [("replace_text", "colour", "Farbe"), ("save",)]),
        ("把milk改成牛奶，然后保存", editor(TEXT), [("replace_text", "milk", "牛奶"), ("save",)]),
        ("Nails now cost 4", STOCK, [("set_cell", "4", "Nails", "Price")]),
        ("Increase B2 by 10%", STOCK, [("look_up", "B2"), ("set_cell", "{it*(1+10/100)}", "B2")]),
        ("Total the Count column just below it", STOCK, [("add_total", "Count")]),
        ("Make the header row bold", STOCK, [("format_cells", "heads", True)]),
        ("Put the average price in D8", STOCK, [("write_formula", "=AVERAGE([Price])", "D8")]),
        ("Delete the rows where the count is under 5", STOCK, [("delete_rows", "Count<5")]),
        ("What is 15% of 1,200?", calculator(), [("calculate", "1200*15/100")]),
        ("What's the average of 4, 5 and 9?", calculator(), [("calculate", "(4+5+9)/3")]),
        ("I want the scientific view", calculator(), [("run_command", "scientific view")]),
        (
            "Book a table for 4 guests on 14 August 2031",
            TABLE,
            [("set_field", "Guests", "4"), ("set_field", "Date", "14 August 2031"), ("submit", "Book")],
        ),
        (
            "Tick both Vegetarian meal and Parking space, then submit",
            TABLE,
            [("tick", "Vegetarian meal"), ("tick", "Parking space"), ("submit", "Book")],
        ),
        ("Tick only Music", TOPICS, [("tick", "Music"), ("untick", "Sport")]),
        ("Click the bin in the row of Maria", CONTACT, [("click", "the bin", "Maria")]),
    ],
)
def test_what_a_sentence_becomes(tmp_path, task, window, steps):
    assert plan(task, StillView(tmp_path, window)) == steps


@pytest.mark.parametrize(
    ("task", "step"),
    [
        ("report.txt should be called final.txt", ("rename_file", "report.txt", "final.txt")),
        ("Move all the PDFs to Old", ("move_files", "Old", 'Extension=="pdf"')),
        ("Delete every pdf file except a.pdf", ("bin_files", 'Extension=="pdf" and Name!="a.pdf"')),
    ],
)
def test_what_a_sentence_about_files_becomes(tmp_path, task, step):
    (tmp_path / "home/Old").mkdir(parents=True)
    for name in ("report.txt", "a.pdf", "b.pdf"):
        (tmp_path / "home" / name).touch()
    assert plan(task, StillView(tmp_path / "home", file_manager(tmp_path / "home"))) == [step]


@pytest.mark.parametrize(
    ("task", "window"),
    [
        ("Book me a table for two on Friday", CONTACT),
        ("Add a new slide at the end", STOCK),
        ("Don't delete the Nails row", STOCK),
        ("Glue is getting expensive", STOCK),
        ("Email this to my accountant", STOCK),
        ("Change the price", STOCK),
        ("Bitte lösche die Zeile mit milk nicht", editor(TEXT)),
    ],
)
def test_what_gets_no_plan(tmp_path, task, window):
    with pytest.raises(GiveUp):
        plan(task, StillView(tmp_path, window))


def test_a_line_that_is_not_there_is_not_taken_for_a_like_one(tmp_path):
    with pytest.raises(GiveUp, match="car insurance"):
        ((name, words),) = plan("Take out the line about the car insurance", StillView(tmp_path, editor(TEXT)))
        rehearsed(TEXT, [call(name, containing=words)])
