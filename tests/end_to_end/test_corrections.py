import json

from tests.desktops import cli


def test_a_correction_undoes_mends_and_is_remembered(stage):
    (note := stage.home / "a.txt").write_text(before := "red sky\nred sea\nred sand\n")
    stage.open("mousepad", "a.txt")
    task = "Change the first red to blue and save"

    stage.run(task)
    assert note.read_text() == "blue sky\nred sea\nred sand\n"
    run = stage.run("No, I meant the second one")
    assert (run["outcome"], note.read_text()) == ("verified", "red sky\nblue sea\nred sand\n"), run["reason"]

    (kept,) = json.loads(cli("reader", "list", "--json").stdout)["readings"]
    assert (kept["task"], kept["source"]) == (task, "corrected")
    run = stage.run("Undo that")
    assert (run["outcome"], note.read_text()) == ("verified", before), run["reason"]
