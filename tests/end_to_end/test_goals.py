import json

import pytest

from tests.desktops import cli

PIXELS = "--no-accessibility"


def test_a_file_is_renamed_from_a_wish(stage):
    (stage.home / "report.txt").write_text("figures")
    stage.open("pcmanfm")

    run = stage.run("report.txt should be called final.txt", PIXELS)

    assert run["outcome"] == "verified", run["reason"]
    assert {path.name: path.read_text() for path in stage.home.glob("*.txt")} == {"final.txt": "figures"}


def test_a_word_is_replaced_and_saved(stage):
    (stage.home / "a.txt").write_text("colour by colour\n")
    stage.open("mousepad", "a.txt")

    run = stage.run("Replace every colour with color and save")

    assert (run["outcome"], (stage.home / "a.txt").read_text()) == ("verified", "color by color\n"), run["reason"]


def test_one_word_is_replaced_in_a_file_that_is_opened_first(stage):
    (note := stage.home / "a.txt").write_text("red and red\n")
    stage.open("mousepad")

    run = stage.run("Open ~/a.txt, then change the first red to blue and save")

    assert (run["outcome"], note.read_text()) == ("verified", "blue and red\n"), run["reason"]


def test_a_document_is_saved_under_a_new_name_after_replacing(stage):
    (stage.home / "a.txt").write_text("Dear NAME\n")
    stage.open("mousepad", "a.txt")

    run = stage.run("Replace NAME with Ada and save it as b.txt")

    assert run["outcome"] == "verified", run["reason"]
    assert {one.name: one.read_text() for one in stage.home.glob("*.txt")} == {
        "a.txt": "Dear NAME\n",
        "b.txt": "Dear Ada\n",
    }


def test_a_value_is_carried_to_another_program(stage):
    (stage.home / "bill.txt").write_text("Items: 3\nTotal: 1100\n")
    stage.open("mousepad", "bill.txt")
    stage.open("galculator")

    run = stage.run("Take the total from bill.txt and divide it by 4 in the calculator")

    assert (run["outcome"], run["answer"]) == ("verified", "275"), run["reason"]


def test_a_repeated_task_takes_fewer_steps_until_the_lesson_is_deleted(stage):
    stage.open("mousepad")

    first, again = stage.run("Turn on word wrap", PIXELS), stage.run("Turn off word wrap", PIXELS)

    assert (first["outcome"], again["outcome"]) == ("verified", "verified"), again["reason"]
    assert len(again["steps"]) < len(first["steps"])
    (known,) = json.loads(cli("experience", "list", "--json").stdout)["programs"]
    assert ["Document", "Word Wrap"] in known["menu_paths"]
    assert cli("experience", "delete", "Mousepad").returncode == 0
    assert json.loads(cli("experience", "list", "--json").stdout) == {"programs": [], "recipes": []}


def test_likeness_alone_asks_before_it_changes_anything(stage):
    (stage.home / "a.txt").write_text("Keep This\n")
    stage.open("mousepad", "a.txt")

    run = stage.run_plan("- {do: run_command, command: Flip the case}")

    assert (run["outcome"], run["steps"]) == ("needs_answer", []), run["reason"]
    assert "Case" in run["reason"]


def test_a_command_is_found_in_an_items_context_menu(stage):
    probe = stage.probe("lists")

    run = stage.run_plan("- {do: run_command, command: Duplicate Crate 3}")

    assert (run["outcome"], probe.clicks[-1]) == ("verified", "Duplicate Crate 3"), run["reason"]


def test_a_leaf_is_found_in_a_collapsed_tree(stage):
    probe = stage.probe("tree")

    run = stage.run("Click Rake")

    assert (run["outcome"], probe.clicks[-1]) == ("verified", "Rake"), run["reason"]


def test_a_notice_that_nobody_expected_is_closed_and_the_plan_says_so(stage):
    probe = stage.probe("nagging")

    run = stage.run("Type Ada into Name and tick Gift wrap")

    assert probe.fields == {"Name": "Ada", "Gift wrap": "True"}, run["reason"]
    assert run["plan"][1].startswith('Close the dialog "Tip"')


def test_a_word_and_a_line_are_changed_just_where_they_were_meant(stage):
    (stage.home / "a.txt").write_text("The cat sat\nin its category\n")
    stage.open("mousepad", "a.txt")

    stage.run("Change the word cat to dog")
    run = stage.run('Add "all day" on a new line after sat, and save')

    written = (stage.home / "a.txt").read_text()
    assert (run["outcome"], written) == ("verified", "The dog sat\nall day\nin its category\n"), run["reason"]


@pytest.mark.parametrize(("editor", "flags"), [("mousepad", ()), ("mousepad", (PIXELS,)), ("kwrite", ())])
def test_one_value_and_one_line_of_a_document_are_changed(stage, editor, flags):
    (stage.home / "a.txt").write_text("first\nretries = 3\nwait = 3\nspare\nlast\n")
    stage.open(editor, "a.txt")

    run = stage.run("Change retries from 3 to 5, delete the line with spare and save", *flags)

    assert run["outcome"] == "verified", run["reason"]
    assert (stage.home / "a.txt").read_text() == "first\nretries = 5\nwait = 3\nlast\n"


def test_a_square_root_is_taken_with_the_calculators_key(stage):
    stage.open("galculator")

    run = stage.run("What is the square root of 1849?")

    assert (run["outcome"], run["answer"]) == ("verified", "43"), run["reason"]


def test_a_file_is_duplicated_and_moved_into_a_new_folder(stage):
    (stage.home / "soup.txt").write_text("leeks")
    stage.open("pcmanfm")

    run = stage.run("Copy soup.txt as stew.txt. Make a folder called Food and put soup.txt in it")

    assert run["outcome"] == "verified", run["reason"]
    assert [(stage.home / name).read_text() for name in ("stew.txt", "Food/soup.txt")] == ["leeks", "leeks"]
    assert not (stage.home / "soup.txt").exists()
