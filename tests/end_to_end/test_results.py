"""A task's result is what the person meant, and `verified` says that it was read back."""

import sys
import zipfile
from pathlib import Path

import pytest

from benchmarks.tasks.programs import SPREADSHEET, reset_settings
from tests.desktops import Probe, eventually

PIXELS = "--no-accessibility"
LONG_FORM = Path(__file__).parents[1] / "long_form_app.py"
FLAT_DOCUMENT = (
    '<?xml version="1.0"?><office:document xmlns:office="{0}office:1.0" xmlns:text="{0}text:1.0" '
    'xmlns:draw="{0}drawing:1.0" office:version="1.2" office:mimetype="application/vnd.oasis.opendocument.{1}">'
    "<office:body><office:{1}>{2}</office:{1}></office:body></office:document>"
)


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


def open_in_office(stage, name, kind, body=""):
    (stage.home / name).write_text(FLAT_DOCUMENT.format("urn:oasis:names:tc:opendocument:xmlns:", kind, body))
    reset_settings(stage.home, [SPREADSHEET])
    stage.open("soffice", "--norestore", "--nologo", name)
    eventually(lambda: any(name in one.title for one in stage.desktop.windows.stacked()))


def test_an_export_is_seen_through_to_its_file(stage):
    open_in_office(stage, "stock.fods", "spreadsheet")

    run = stage.run("Export as PDF")

    assert run["outcome"] == "verified", run["reason"]
    assert (stage.home / "stock.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.slow
@pytest.mark.parametrize("flags", [(), (PIXELS,)])
def test_writer_replaces_whole_words_and_leaves_a_copy_behind(stage, flags):
    open_in_office(stage, "a.fodt", "text", "<text:p>The cat sat in its category. Cats do.</text:p>")

    run = stage.run("Save a copy as b.odt, then replace cat with dog and save", *flags)

    assert run["outcome"] == "verified", run["reason"]
    assert "The dog sat in its category. Dogs do." in (stage.home / "a.fodt").read_text()
    assert b"The cat sat" in zipfile.ZipFile(stage.home / "b.odt").read("content.xml")


@pytest.mark.slow
def test_impress_deletes_no_slide_but_the_one_that_is_meant(stage):
    open_in_office(stage, "a.fodp", "presentation", "".join(f'<draw:page draw:name="{one}"/>' for one in "ABC"))

    refused = stage.run("Delete the last slide", "--yes")
    run = stage.run("Choose Slide > Navigate > To Last Slide, delete the slide and save", "--yes")

    assert (refused["outcome"], refused["steps"], run["outcome"]) == ("failed", [], "verified"), run["reason"]
    assert [f'draw:name="{one}"' in (stage.home / "a.fodp").read_text() for one in "ABC"] == [True, True, False]


@pytest.mark.parametrize(("lines", "flags"), [(600, ()), slow(600, (PIXELS,)), slow(40, ()), slow(1, (PIXELS,))])
def test_the_size_of_a_file_does_not_change_what_is_replaced(stage, lines, flags):
    (note := stage.home / "a.txt").write_text("The cat sat in its category. Cats do so.\n" * lines)
    stage.open("mousepad", "a.txt")

    run = stage.run("Replace cat with dog and save", *flags)

    assert note.read_text() == "The dog sat in its category. Dogs do so.\n" * lines, run["reason"]
    assert run["outcome"] == "verified", run["reason"]


@pytest.mark.parametrize("flags", [(), slow((PIXELS,))])
def test_changes_after_a_copy_go_into_the_original(stage, flags):
    (stage.home / "a.txt").write_text("one\n")
    stage.open("mousepad", "a.txt")

    copying = "{do: replace_text, old: one, new: two}, {do: save, path: b.txt, copy: true}"
    run = stage.run_plan(f"[{copying}, {{do: type, text: three, place: end}}, {{do: save}}]", *flags)

    written = {one.name: one.read_text().split() for one in stage.home.glob("*.txt")}
    assert (run["outcome"], written) == ("verified", {"a.txt": ["two", "three"], "b.txt": ["two"]}), run["reason"]


@pytest.mark.parametrize(
    ("task", "frame", "flags"),
    [
        ("Click Finish", "framed", (PIXELS,)),
        ("Scroll to the bottom, then click Finish", "bare", ()),
        slow("Click Finish", "bare", (PIXELS,)),
        slow("Scroll to Finish, then click it", "framed", ()),
        slow("Scroll to the bottom, then click Finish", "framed", (PIXELS,)),
    ],
)
def test_scrolling_changes_no_control_that_passes_under_the_pointer(stage, task, frame, flags):
    probe = Probe(log := stage.home / "probe.jsonl")
    stage.open(sys.executable, LONG_FORM, log, frame)

    run = stage.run(task, *flags)

    assert (probe.fields, probe.clicks) == ({}, ["Finish"]), run["reason"]


@pytest.mark.slow
def test_tabs_that_were_searched_in_vain_are_turned_back(stage):
    probe = Probe(log := stage.home / "probe.jsonl")
    stage.open(sys.executable, LONG_FORM, log, "framed")

    run = stage.run("Click Finish")

    assert (set(probe.fields.values()), probe.clicks) == ({"1"}, ["Finish"]), run["reason"]
