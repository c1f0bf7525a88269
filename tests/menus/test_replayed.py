"""Demos through menus, and their replays."""

import json

import pytest

from benchmarks.replay.person import Person, recording
from desktop_agent.domain.folders import Folders
from desktop_agent.grounding.queries import is_named
from desktop_agent.routines.library import ROUTINE_FILE, Library
from desktop_agent.skills.menus.menu_button import menu_buttons
from tests.desktops import cli, eventually

COMMANDS = ["View > Sort by > Age", "Edit > Copy", "a.txt > Send to > Desktop", "Menu > Settings > Dark"]
OLD_ROUTINE = """version: 1
steps:
- {do: click, target: {name: Edit}, expect: menu}
- {do: click, target: {name: Copy, in_menu: true}, expect: change}
"""
ZOOM = """- {do: click, target: {name: View}, expect: menu}
- {do: click, target: {name: Zoom In, in_menu: true}, expect: change}
"""


def replay(stage, name, *flags):
    done = cli("replay", name, *flags, "--json", env=stage.environment)
    assert done.stdout, done.stderr
    return json.loads(done.stdout)


def topmost(person, name):
    """The entry, and not the button of the same name that lies below it."""

    def look():
        with person.looking() as scene:
            return [one.words[0].box if one.words else one.box for one in scene.elements if is_named(one, name)]

    return min(eventually(look), key=lambda box: (box.top // 40, box.area))


def show(person, in_a_page):
    def click(name, button=1):
        box = topmost(person, name)
        person.click_at(box.center, box, button)

    def point_at(name):
        spot = topmost(person, name).center
        person.xdotool("mousemove", spot.x - 2, spot.y, "sleep", 0.05, "mousemove", spot.x, spot.y)
        person.pause()

    open_bar = point_at if in_a_page else click
    open_bar("View"), point_at("Sort by"), click("Age")
    open_bar("Edit"), click("Copy")
    click("a.txt", button=3), point_at("Send to"), click("Desktop")
    with person.looking() as scene:
        (button,) = menu_buttons(scene)
    person.click_at(button.box.center, button.box)
    click("Settings"), click("Dark")


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["qt", "gtk3", "gtk4", "chromium", "firefox"])
def test_a_demo_through_menus_is_replayed(stage, program, kind):
    with recording("menus", stage.environment):
        show(Person(stage.environment, pause_s=0.6), in_a_page=kind in ("chromium", "firefox"))
    assert program.received == COMMANDS

    results = [replay(stage, "menus"), replay(stage, "menus", "--no-accessibility")]

    assert program.received == COMMANDS * 3, [one["reason"] for one in results]
    assert [one["outcome"] for one in results] == ["verified"] * 2, [one["reason"] for one in results]


@pytest.mark.parametrize("kind", ["qt"])
def test_a_command_with_nothing_to_see_needs_a_later_step_to_vouch_for_it(stage, program):
    library = Library(Folders.default().routines)
    for name, text in (("copy", OLD_ROUTINE), ("copy and zoom", OLD_ROUTINE + ZOOM)):
        library.install(name, {ROUTINE_FILE: text.replace("change}", "change, wait_s: 2}").encode()}, overwrite=False)

    outcomes = [replay(stage, name)["outcome"] for name in ("copy", "copy and zoom")]

    assert (outcomes, program.received) == (["unverified", "verified"], ["Edit > Copy"] * 2 + ["View > Zoom In"])
