"""Orders with qualifiers, remarks and restraints, in file managers, spreadsheets and forms."""

import pytest
from desktop_agent.planning.reading.intents import Aside, Save
from desktop_agent.planning.reading.task import read_task

from desktop_agent.domain.elements import Role, State
from desktop_agent.domain.planners import GiveUp
from tests.planning.still_view import StillView, calculator, element, file_manager, page, plan, sheet

STAFF = sheet(("Name", "Team", "Hours"), ("Nadia", "Sales", 32), ("Oscar", "Design", 40), ("Nadia", "Support", 20))


@pytest.fixture
def folder(tmp_path):
    home = tmp_path / "home"
    (home / "Old").mkdir(parents=True)
    for name in ("notes.txt", "recipe.txt", "a.pdf", "b.pdf", "Old/notes.txt", "Old/bill.txt"):
        (home / name).touch()
    return StillView(home, file_manager(home))


@pytest.mark.parametrize(
    ("task", "expected"),
    [
        ("Can you make me a new folder called Taxes 2026?", [("create", "Taxes 2026", "home")]),
        (
            "Create a folder named Food and put recipe.txt in it",
            [("create", "Food", ""), ("move", "recipe.txt", "Food")],
        ),
        ("Move a.pdf into a new folder called Scans", [("create", "Scans", ""), ("move", "a.pdf", "Scans")]),
        ("Move all the PDFs to Old", [("move", "a.pdf", "Old"), ("move", "b.pdf", "Old")]),
        ("Both a.pdf and b.pdf need moving into Old", [("move", "a.pdf", "Old"), ("move", "b.pdf", "Old")]),
        ("Delete every pdf file except a.pdf", [("delete", "b.pdf", "")]),
        ("Put a.pdf in Old, keeping the original", [("copy", "a.pdf", "Old")]),
        ("Put a.pdf in Old and leave the original where it is", [("copy", "a.pdf", "Old")]),
        ("Rename a.pdf to c.pdf and b.pdf to d.pdf", [("rename", "a.pdf", "c.pdf"), ("rename", "b.pdf", "d.pdf")]),
        ("Create an empty file named c.txt in this folder", [("create", "c.txt", "")]),
        ("Of a.pdf and b.pdf, keep a.pdf and delete the other", [("delete", "b.pdf", "")]),
        ("Rename the recipe file to soup", [("rename", "recipe.txt", "soup.txt")]),
        ("Duplicate a.pdf and call it c.pdf", [("duplicate", "a.pdf", "c.pdf")]),
        ("Move bill.txt from Old to here", [("move", "bill.txt", "home")]),
        ("Rename a.pdf to b.pdf, but first delete b.pdf", [("delete", "b.pdf", ""), ("rename", "a.pdf", "b.pdf")]),
    ],
)
def test_files(folder, task, expected):
    assert plan(task, folder) == expected


@pytest.mark.parametrize(
    "task",
    [
        "Delete a.pdf, but don't touch a.pdf",
        "Rename a.pdf to c.pdf in Old",
        "Get rid of the older one of a.pdf and b.pdf",
    ],
)
def test_files_are_left_alone_when_a_part_of_the_order_is_not_met(folder, task):
    with pytest.raises(GiveUp):
        plan(task, folder)


@pytest.mark.parametrize(
    ("task", "expected"),
    [
        ("Change Oscar's team to Finance", [("enter", "Finance", "B3")]),
        ("Set the hours to 12 for the Nadia in Support", [("enter", "12", "C4")]),
        ("The Team heading ought to say Group. Please change it.", [("enter", "Group", "B1")]),
        ("Clear Oscar's hours", [("enter", "given", "C3")]),
        ("Mark Oscar as Sales", [("enter", "Sales", "B3")]),
        ("Put C2 times C3 in D2", [("enter", "=C2*C3", "D2")]),
        ("Set B2 to 99 on the Annex sheet", [("ShowSheet", "Annex"), ("enter", "99", "B2")]),
        ("Make the header row bold", [("TableOrder", "format_cells", {"cells": "A1:C1", "bold": True})]),
        ('Fill D2 to D3 with "Yes"', [("enter", "Yes", "D2 to D3")]),
        ("Delete the Team column", [("TableOrder", "delete_column", {"column": "Team"})]),
        ("Insert a blank row above row 3", [("TableOrder", "add_row", {"at": 3})]),
        ("Sort by hours, highest first", [("TableOrder", "sort_rows", {"by": ["Hours"], "descending": True})]),
        ("Oscar did 5 more hours than it says. Correct that.", [("ChangeCell", "C3", "+ 5")]),
    ],
)
def test_cells(tmp_path, task, expected):
    assert plan(task, StillView(tmp_path, STAFF)) == expected


def test_a_name_is_found_far_down_a_table_that_lies_under_a_title(tmp_path):
    rows = [("", f"Person{n}", n) for n in range(500)]
    staff = StillView(tmp_path, sheet(("Staff",), (), ("", "Name", "Hours"), *rows, ("", "Priya", 32)))

    assert plan("Set Priya's hours to 5", staff) == [("enter", "5", "C504")]
    assert plan("Total the Hours column just below it", staff) == [("enter", "=SUM(C4:C504)", "C505")]


def test_a_formula_is_not_replaced_by_a_changed_number(tmp_path):
    with pytest.raises(GiveUp, match="no plain number"):
        plan("Increase A1 by 2", StillView(tmp_path, sheet(("=B1", 3))))


@pytest.mark.parametrize(
    ("task", "reason"), [("Set Nadia's hours to 12", "fits rows"), ("Set D2 to whichever of C2 and C3", "quotation")]
)
def test_a_cell_is_not_guessed(tmp_path, task, reason):
    with pytest.raises(GiveUp, match=reason):
        plan(task, StillView(tmp_path, STAFF))


@pytest.mark.parametrize(
    ("task", "ticks"),
    [
        ("Tick only Music", {"Music": True, "Sport": False, "Films": False}),
        ("Turn off everything except Sport", {"Sport": True, "Films": False}),
        ("Tick all the boxes", {"Music": True}),
    ],
)
def test_a_group_of_boxes(tmp_path, task, ticks):
    boxes = [
        element(Role.CHECK_BOX, 100, 200 + 20 * at, name, states=frozenset([State.CHECKED] * (at > 0)))
        for at, name in enumerate(["Music", "Sport", "Films"])
    ]

    assert plan(task, StillView(tmp_path, ("surf", "Page - Surf", boxes))) == [("Tick", *one) for one in ticks.items()]


def test_a_whole_name_fills_its_two_fields(tmp_path):
    form = page((Role.FIELD, "First name"), (Role.FIELD, "Surname"), (Role.BUTTON, "Register"))

    assert plan("Register Ada Byron", StillView(tmp_path, form)) == [
        ("enter", "Ada", "First name"),
        ("enter", "Byron", "Surname"),
        ("click", "Register"),
    ]


def test_a_time_is_not_taken_for_two_numbers(tmp_path):
    form = page((Role.SPIN_BOX, "Hours"), (Role.SPIN_BOX, "Minutes"), (Role.BUTTON, "Book"))

    steps = plan("Book it for 2:30 pm", StillView(tmp_path, form))

    assert [step[1] for step in steps if step[0] == "enter"] == ["2:30 pm"]


def test_what_is_not_ready_is_not_sent(tmp_path):
    form = page((Role.FIELD, "Subject"), (Role.BUTTON, "Send"), (Role.BUTTON, "Save draft"))

    steps = plan(
        "Put Spring fair as the subject. It isn't ready to send, so keep it as a draft.", StillView(tmp_path, form)
    )

    assert steps == [("enter", "Spring fair", "Subject"), ("click", "Save draft")]


@pytest.mark.parametrize(
    ("task", "sums"),
    [
        ("Work out 240 with 25% off", ["240 * (100 - 25) / 100"]),
        ("Tot these up: 1, 2 and 3", ["1 + 2 + 3"]),
        ("What's the average of 4, 5 and 9?", ["(4 + 5 + 9) / 3"]),
        ("Take 5 from 20, then double what's left", ["20 - 5", "x * 2"]),
    ],
)
def test_sums(tmp_path, task, sums):
    assert plan(task, StillView(tmp_path, calculator())) == [("Calculate", one) for one in sums]


@pytest.mark.parametrize(
    "ending",
    [" & save", ". Don't forget to save!", ", and the file saved", ". Save once that's done.", " and save, would you?"],
)
def test_ways_to_ask_for_saving(ending):
    assert read_task(f"Put 4 in B2{ending}", lambda name: False)[1:] == [Save(words="Save")]


@pytest.mark.parametrize(
    ("task", "asides"),
    [
        ("Hi! Put 4 in B2 and leave the rest alone. Thanks!", []),
        ("The shop is shut, so put 4 in B2", []),
        ("The shop is shut. Put 4 in B2", [""]),
        ("Put 4 in B2 but don't touch the totals", ["the totals"]),
    ],
)
def test_only_an_aside_that_may_matter_stays_in_the_plan(task, asides):
    *noted, entry = read_task(task, lambda name: False)

    assert [one.spares for one in noted if isinstance(one, Aside)] == asides
    assert (len(noted), entry.control) == (len(asides), "B2")
