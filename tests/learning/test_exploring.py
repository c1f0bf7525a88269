import json
from dataclasses import replace

import pytest

from desktop_agent.domain.elements import Element, Role
from desktop_agent.domain.folders import Folders
from desktop_agent.domain.geometry import Box
from desktop_agent.learning.exploring.caution import only_opens_a_dialog, surely_a_menu, tabs_of
from desktop_agent.skills.experience import Experience
from desktop_agent.trajectories.store import RunStore
from tests.desktops import cli, eventually
from tests.learning.runs import Toolbar, named_examples

ON_DISK, UNSAVED = "Bring two baskets.\n", "Not saved yet. "


def row_of(*words, top=4):
    boxes = (Box(6 + 60 * number, top, 50 + 60 * number, top + 14) for number in range(len(words)))
    return Toolbar((), words=[Element(Role.TEXT, box, "text", word) for word, box in zip(words, boxes, strict=True)])


def documents(home):
    return {path: path.read_bytes() for path in home.glob("[!.]*/**/*") if path.is_file()} | {
        "top": [*home.glob("[!.]*")]
    }


def test_exploring_learns_and_leaves_the_documents_as_they_were(stage):
    settings = stage.home / ".config/glib-2.0/settings/keyfile"
    settings.parent.mkdir(parents=True)
    settings.write_text("[org/xfce/mousepad/preferences/window]\ntoolbar-visible=true\n")
    (note := stage.home / "Documents" / "note.txt").parent.mkdir()
    note.write_text(ON_DISK)
    stage.open("mousepad", str(note), env={"GSETTINGS_BACKEND": "keyfile"})
    stage.tool("xdotool", "type", UNSAVED)
    eventually(lambda: stage.desktop.windows.stacked()[0].title.startswith("*"))
    before = documents(stage.home)

    done = cli("explore", "mousepad", "--minutes", "8", "--no-accessibility", "--json", env=stage.environment)
    result = json.loads(done.stdout)
    assert (done.returncode, result["outcome"]) == (0, "verified"), result["reason"]
    assert result["examples"] == len(named_examples()) > 10
    assert "Open a file" in {one.phrase for one in named_examples()}
    [knowledge], _ = Experience(Folders.default().experience).everything()
    assert ("File", "Quit") in knowledge.menu_paths
    actions = [step.action for step in RunStore(Folders.default().runs).load(result["id"]).steps]
    assert {action.keys for action in actions if action.kind == "press"} == {"escape"}
    assert {"Editor", "Plugins"} < {action.target.name for action in actions if action.kind == "click"}
    assert "preferences/view" not in settings.read_text()

    assert documents(stage.home) == before
    assert (len(stage.desktop.windows.stacked()), stage.desktop.windows.popups()) == (1, ())
    stage.tool("xdotool", "key", "ctrl+s")
    eventually(lambda: note.read_text() == UNSAVED + ON_DISK)


def test_bad_arguments_and_no_display():
    assert [cli("explore", *words).returncode for words in ([" "], ["x", "--minutes", "nan"], ["x"])] == [2, 2, 3]


@pytest.mark.parametrize(
    ("words", "is_pressed"),
    [("Find…", True), ("Preferences", True), ("About Mousepad", True), ("Find Next", False), ("Replace", False)]
    + [(words, False) for words in ("Revert…", "Save As…", "Print…", "Quit…", "Delete Entry…", "Einstellungen…")],
)
def test_only_entries_that_are_known_to_be_harmless_are_pressed(words, is_pressed):
    assert only_opens_a_dialog(Element(Role.TEXT, Box(0, 0, 9, 9), "text", words)) == is_pressed


def test_words_in_a_page_are_not_taken_for_a_menu_bar():
    assert surely_a_menu(row_of("File", "Edit", "View").scene()).name == "File"
    assert not surely_a_menu(row_of("File", "Edit", "View", top=60).scene())
    assert not surely_a_menu(row_of("Edit", "View", "Delete").scene())


def test_a_row_of_buttons_or_check_boxes_is_not_taken_for_tabs():
    tabs = row_of("View", "Editor", "Window")
    assert len(tabs_of(tabs.scene())) == 3
    assert not tabs_of(row_of("Reset", "Editor", "Window").scene())
    tick = Element(Role.CHECK_BOX, Box(54, 4, 64, 16), "shape")
    assert not tabs_of(replace(tabs, words=[*tabs.words, tick]).scene())
