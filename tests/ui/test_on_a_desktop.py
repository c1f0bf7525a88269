"""The real program, on a real X server."""

import json
import sys
from pathlib import Path

import psutil
import pytest
from jeepney import HeaderFields, new_method_return
from jeepney.bus_messages import message_bus
from jeepney.io.blocking import open_dbus_connection
from PIL import ImageColor

from desktop_agent.app.history import History
from desktop_agent.desktop.private import PrivateDesktop
from desktop_agent.trajectories.layout import is_live
from desktop_agent_ui.look.theme import LIGHT
from tests.desktops import Probe, cli
from tests.ui.person import BAR, MAIN, Person, stored_events, wait_for

LONG_TASK = "Open Mousepad, then wait 100 seconds"


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


@pytest.fixture
def desktop(home):
    with PrivateDesktop((1280, 720), home) as private:
        yield private


def still_running(processes):
    return [each.cmdline() for each in processes if each.is_running() and each.status() != psutil.STATUS_ZOMBIE]


def assert_we_are_in_no_frame():
    run = History().run(stored_events("run_started")[0]["id"])
    frames = {frame for step in run.steps for frame in (step.before, step.after) if frame}
    assert len(frames) > 2
    wait_for(lambda: not is_live(run.folder))  # Its frames are written behind its events.
    for frame in frames:
        pixels = History().frame(run.start.id, frame)
        for ours in (LIGHT.accent, LIGHT.bad):
            assert not (pixels == ImageColor.getrgb(ours)).all(axis=2).any(), frame


def test_a_typed_task_is_done_and_we_are_in_no_frame(desktop, home):
    person = Person(desktop)
    assert person.xdotool("search", "--onlyvisible", "--class", "^desktop-agent$") == person.main
    person.run('Open Mousepad, type "Hello from the window" and save it as ~/note.txt')
    bar = wait_for(lambda: person.shown(BAR))
    wait_for(lambda: stored_events("run_started"))
    focused = set()

    def ending():
        now = person.focused()
        if not (ended := stored_events("run_ended")):
            focused.add(now)
        return ended

    (end,) = wait_for(ending)
    assert end["outcome"] == "verified", end["reason"]
    assert (home / "note.txt").read_text() == "Hello from the window"
    assert focused - {""} and not focused & {person.main, bar}
    assert_we_are_in_no_frame()
    wait_for(lambda: person.focused() == person.main and not person.shown(BAR))


def test_stop_is_in_reach_over_a_maximised_program(desktop):
    person = Person(desktop)
    person.run(LONG_TASK)
    wait_for(lambda: len(stored_events("step_ended")) == 1)
    editor, bar = person.shown("Mousepad$"), person.shown(BAR)
    title = person.area(editor)
    person.xdotool("mousemove", "--window", editor, title.width // 2, -10, "click", "--repeat", 2, "--delay", 40, 1)
    area = wait_for(lambda: (now := person.area(bar)).top == 0 and now)
    assert not person.shown(MAIN) and person.focused() == editor
    person.click(area.right - 30, area.center.y)
    assert wait_for(lambda: stored_events("run_ended"))[0]["outcome"] == "stopped"
    wait_for(lambda: person.focused() == person.main)


@pytest.mark.parametrize("private", [False, True], ids=["shared", "private"])
def test_closing_stops_the_run_and_leaves_no_process(desktop, private):
    person = Person(desktop, "window", "--json")
    if private:
        person.xdotool("key", "alt+p", "key", "ctrl+l")
    person.run(LONG_TASK)
    wait_for(lambda: stored_events("step_ended"))
    assert bool(person.shown("Mousepad$")) != private
    if private:
        # In the live view, the private desktop's black surrounds the editor.
        wait_for(lambda: 0.05 < (person.sees(person.main) == 0).all(axis=2).mean() < 0.4)
    started = person.close_window()
    (run,) = json.loads(person.program.stdout.read())["runs"]
    assert run == {"id": stored_events("run_started")[0]["id"], "outcome": "stopped"}
    # A program that was opened on the person's desktop is theirs to keep.
    left = [command for command in still_running(started) if private or "desktop_agent" in " ".join(command)]
    assert started and not left


def open_full_screen_probe(desktop, person, gap=4, **environment):
    person.find("Ctrl+Alt+Space")
    log = Path(desktop.environment["HOME"]) / "probe.jsonl"
    root = {"PYTHONPATH": str(Path(__file__).parents[2])}
    desktop.spawn([sys.executable, "-m", "tests.ui.full_screen_probe", log, str(gap)], root | environment)
    window = wait_for(lambda: person.shown("^Probe$"))
    wait_for(lambda: person.focused() == window)
    return Probe(log), window


PIXELS_ALONE = {"DBUS_SESSION_BUS_ADDRESS": "disabled:", "AT_SPI_BUS_ADDRESS": "disabled:"}


@pytest.mark.parametrize(
    "environment", [{}, pytest.param(PIXELS_ALONE, marks=pytest.mark.slow)], ids=["named", "pixels"]
)
def test_the_bar_leaves_a_target_and_an_approval_takes_no_focus(desktop, environment):
    person = Person(desktop)
    probe, window = open_full_screen_probe(desktop, person, **environment)
    person.summon()
    person.run('Click "Refresh", then click "Delete"')
    person.find("Allow", BAR)
    assert probe.clicks == ["Refresh"] and person.focused() == window
    person.press("Allow", BAR)
    (end,) = wait_for(lambda: stored_events("run_ended"))
    assert probe.clicks == ["Refresh", "Delete"], end["reason"]
    assert_we_are_in_no_frame()


@pytest.mark.slow
def test_a_question_is_not_lost_behind_a_full_screen_program(desktop):
    person = Person(desktop)
    probe, _ = open_full_screen_probe(desktop, person, gap=0)
    person.summon()
    person.run('Click "Delete"')
    person.press("Allow")
    wait_for(lambda: probe.clicks == ["Delete"])


def test_a_second_start_brings_up_the_first_and_an_unseen_end_is_notified(desktop):
    person = Person(desktop)
    person.xdotool("windowminimize", "--sync", person.main)
    second = cli("--json", env=desktop.environment)
    assert (second.returncode, json.loads(second.stdout)) == (0, {"runs": []})
    wait_for(lambda: person.focused() == person.shown(MAIN) == person.main)
    with open_dbus_connection(desktop.environment["DBUS_SESSION_BUS_ADDRESS"]) as bus:
        bus.send_and_get_reply(message_bus.RequestName("org.freedesktop.Notifications"))
        person.run('Open "<b>Zzyzx"')
        while (call := bus.receive(timeout=120)).header.fields.get(HeaderFields.member) != "Notify":
            pass
        bus.send(new_method_return(call, "u", (1,)))
    assert call.body[3] == "It did not work" and "&lt;b&gt;Zzyzx" in call.body[4]
