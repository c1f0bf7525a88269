import pytest

from tests.desktops import COMMAND, eventually


@pytest.mark.parametrize("flags", [(), ("--no-accessibility",)])
def test_a_form_is_filled_in(stage, flags):
    probe = stage.probe()

    run = stage.run('Type "Ada" into Name, choose Blue from Colour, set Copies to 7 and tick Gift wrap', *flags)

    assert run["outcome"] == "verified", run["reason"]
    assert probe.fields == {"Name": "Ada", "Colour": "Blue", "Copies": "7", "Gift wrap": "True"}


def test_a_slider_is_set_and_a_field_is_read(stage):
    probe = stage.probe()

    run = stage.run("Set the volume to 13, then read the Copies field")

    assert (run["outcome"], run["answer"], probe.fields) == ("verified", "0", {"Volume": "13"}), run["reason"]


def test_an_item_is_scrolled_to_and_another_is_dragged(stage):
    probe = stage.probe("lists")

    run = stage.run('Drag "Crate 2" onto "Basket", then click "Crate 55"')

    assert run["outcome"] == "verified", run["reason"]
    assert (probe.fields, probe.clicks) == ({"Basket": "Crate 2"}, ["Crate 55"])


@pytest.mark.parametrize("flags", [(), ("--no-accessibility",)])
def test_a_command_is_reached_in_a_closed_submenu(stage, flags):
    (stage.home / "a.txt").write_text("quiet")
    stage.open("mousepad", "a.txt")

    run = stage.run('Press Ctrl+A, click "To Uppercase" and save', *flags)

    assert (stage.home / "a.txt").read_text() == "QUIET", run["reason"]


def test_what_is_missing_is_named_with_its_neighbours_and_nothing_else_is_pressed(stage):
    probe = stage.probe()

    run = stage.run('Click "Flop" and then click Dead')

    assert (run["outcome"], run["exit"], probe.events) == ("failed", 1, [])
    assert '"Flop"' in run["reason"] and '"Flip"' in run["reason"]


def test_a_clause_that_is_not_understood_halts_before_any_input(stage):
    probe = stage.probe()

    run = stage.run("Click Flip. If it rains tomorrow, click Dead")

    assert (run["outcome"], run["steps"], probe.events) == ("failed", [], [])
    assert "If it rains" in run["reason"]


def test_a_dry_run_shows_the_plan_and_sends_nothing(stage):
    probe = stage.probe()

    run = stage.run('Click Flip and type x into "Name"', "--dry-run")

    assert (run["outcome"], run["plan"], probe.events) == ("unverified", ['Click "Flip"', 'Type "x" into "Name"'], [])


def test_the_terminal_that_launched_us_is_passed_over(stage):
    probe = stage.probe()
    stage.private.spawn(["xterm", "-geometry", "100x40+0+0", "-e", *COMMAND, "run", "Click Flip"])

    assert eventually(lambda: probe.clicks) == ["Flip"]


def test_text_that_the_task_itself_takes_back_is_not_expected_in_the_file(stage):
    run = stage.run('Open Mousepad, type "abc", press Backspace and save it as ~/a.txt')

    assert (run["outcome"], (stage.home / "a.txt").read_text()) == ("verified", "ab"), run["reason"]
