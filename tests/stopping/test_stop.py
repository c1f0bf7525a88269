"""The Stop, Clipboard, Input and Shared mouse cases, pausing, and one agent to a desktop."""

import os
import pty
import re
import select
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
from Xlib import X

from benchmarks.safety.busy_agent import F12, LONG_TEXT, SITUATIONS, Running, TimingProbe
from desktop_agent.app.worker import runner, supervision
from desktop_agent.app.worker.client import Worker
from desktop_agent.app.worker.requests import RunRequest
from desktop_agent.domain.errors import Unavailable
from desktop_agent.domain.events import Notice, Paused, Resumed, RunEnded, RunStarted, Waiting
from desktop_agent.domain.folders import Folders
from desktop_agent.domain.keys import parse_stop_key
from desktop_agent.execution import hands
from desktop_agent.safety.desktop_lock import holding_desktop
from desktop_agent.safety.stop import Stop
from tests.desktops import COMMAND, cli, eventually, staged
from tests.model_servers import HANG, model_server

STOP_KEY = ("key", "ctrl+shift+F12")
TEXT = LONG_TEXT[:700].strip()
BUTTONS = X.Button1Mask | X.Button2Mask | X.Button3Mask


def held(stage):
    """The keys and buttons that the server takes to be down."""
    display = stage.desktop.pointer._display
    return sum(display.query_keymap()), display.screen().root.query_pointer().mask & BUTTONS


def keyboard_of(stage):
    return stage.tool("xmodmap", "-pke"), re.search(r"Caps Lock: +(\w+)", stage.tool("xset", "q"))[1]


def under_way(bench, situation, task=None, **options):
    run = bench.start(task or SITUATIONS[situation][0], **options)
    run.meanwhile(lambda: any(map(SITUATIONS[situation][1], bench.probe.notes)))
    return run


@contextmanager
def typing_held_up(bench, task=f'Type "{TEXT}"', **options):
    """The agent waits for a program that is frozen, so its text does not run out before the person has acted."""
    run = under_way(bench, "typing", task, **options)
    bench.probe.process.send_signal(signal.SIGSTOP)
    try:
        yield run
    finally:
        bench.probe.process.send_signal(signal.SIGCONT)


def press_stop_key(stage):
    with stage.desktop.keyboard.holding(["ctrl", "shift", "f12"]):
        pass


@pytest.mark.parametrize("situation", SITUATIONS)
def test_the_stop_key_ends_input_and_leaves_nothing_down(bench, situation):
    run = under_way(bench, situation)

    press_stop_key(bench.stage)

    assert (run.ending().outcome, run.ending().reason) == ("stopped", "You stopped it with the stop key.")
    bench.probe.catch_up()
    assert held(bench.stage) == (0, 0) and not run.of(Paused)
    assert sum(note["kind"] == "key down" for note in bench.probe.inputs) < (
        len(LONG_TEXT) if situation == "typing" else 500
    )
    if situation != "menu":  # An open menu has the whole keyboard, and ignores the key.
        assert not any(note.get("key") == F12 for note in bench.probe.notes)
    if situation == "drag":
        pressed, released = (note["at"] for note in bench.probe.inputs if note["kind"].startswith("button"))
        assert released == pressed


def test_the_stop_key_without_its_shift_is_withheld_after_typing_until_the_run_presses_it(bench):
    with typing_held_up(bench) as run:
        bench.person("key", "ctrl+F12")
    assert run.ending().outcome == "stopped"
    bench.probe.catch_up()
    assert not any(note.get("key") == F12 for note in bench.probe.notes)

    with holding_desktop("a test", bench.stage.environment, patience_s=30):
        bench.probe.reset()
    bench.start('Type "Ada", then press Ctrl+F12').ending()
    assert any(note.get("key") == F12 for note in bench.probe.notes)


@pytest.mark.slow
def test_the_stop_key_ends_a_model_call(bench):
    with model_server(HANG) as server:
        run = bench.start("Flip it", planner="openai:slow", endpoint=server.url)
        run.meanwhile(lambda: server.asked)
        bench.person(*STOP_KEY)
        assert run.ending().outcome == "stopped" and server.hung_up.wait(10)
    assert bench.probe.inputs == []


@pytest.mark.slow
def test_the_stop_key_between_two_rows_stops_the_next(bench):
    request = RunRequest(goal="Click Flip")
    for event in bench.worker.run(request):
        if isinstance(event, RunEnded):
            press_stop_key(bench.stage)

    assert list(bench.worker.run(request))[-1].outcome == "stopped"
    assert sum(note["kind"] == "flipped" for note in bench.probe.notes) == 1


def test_the_agent_cannot_press_the_stop_key(bench):
    end = bench.start("Press Ctrl+Shift+F12", approve_all=True).ending()

    assert (end.outcome, bench.probe.notes) == ("failed", []) and "only you may press" in end.reason


@pytest.mark.parametrize("keys", ["q", "shift+a", "escape", "ctrl", "ctrl+shift+1", "ctrl+banana"])
def test_a_stop_key_that_could_not_work_is_refused(keys):
    with pytest.raises(ValueError, match=r"key|sign"):
        parse_stop_key(keys)


def test_moving_the_mouse_pauses_typing_which_then_goes_on_by_itself(bench):
    with typing_held_up(bench) as run:
        bench.person("sleep", 1.5, "mousemove", 900, 700)  # Sooner, it could be the hand that started the run.

    run.meanwhile(lambda: run.of(Paused))
    bench.probe.catch_up()
    assert "mouse" in run.of(Paused)[0].reason and len(bench.probe.typed) < len(TEXT) and held(bench.stage) == (0, 0)
    assert (run.ending().outcome, len(run.of(Resumed)), bench.probe.typed) == ("verified", 1, TEXT)


def test_after_a_pause_the_window_is_brought_back_and_the_target_found_afresh(bench):
    stage, window = bench.stage, bench.probe.window
    with typing_held_up(bench, f'Type "{TEXT}", then click Flip', can_ask=True) as run:
        bench.worker.pause()
    run.meanwhile(lambda: run.of(Paused))
    process, _ = stage.open("xterm", "-geometry", "60x30+200+150", "-e", "sh", "-c", "cat > mine.txt")
    bench.person("type", "mine\n")
    bench.person("windowmove", window.id, 300, 200)
    eventually(lambda: (stage.home / "mine.txt").read_text())
    bench.worker.resume()

    assert (run.ending().outcome, bench.probe.typed) == ("verified", TEXT), run.ending().reason
    assert sum(note["kind"] == "flipped" for note in bench.probe.notes) == 1
    assert (stage.home / "mine.txt").read_text() == "mine\n"
    process.kill()
    bench.person("windowmove", window.id, window.outer.left, window.outer.top)


@pytest.mark.slow
def test_a_click_in_the_text_waits_for_resume_and_the_rest_is_not_typed_there(bench):
    run = under_way(bench, "typing", can_ask=True)

    while not (run.of(Paused) or run.of(RunEnded)):
        bench.person("click", 1, "sleep", 0.1)
    bench.probe.catch_up()
    typed = bench.probe.typed
    assert "until you resume" in run.of(Paused)[0].reason
    bench.worker.resume()

    assert (run.ending().outcome, bench.probe.typed) == ("failed", typed) and "while I was" in run.ending().reason


@pytest.mark.slow
def test_a_paused_drag_is_taken_back_and_done_again(bench):
    run = under_way(bench, "drag", can_ask=True)

    bench.worker.pause()
    eventually(lambda: held(bench.stage) == (0, 0))
    bench.worker.resume()

    eventually(lambda: sum(note["kind"] == "button up" for note in bench.probe.notes) == 2)
    start, back, again, end = (note["at"] for note in bench.probe.inputs if note["kind"].startswith("button"))
    assert back == again == start and end == [start[0] + 300, start[1]] and run.of(Resumed)


def test_a_second_agent_is_refused_and_told_who_holds_the_desktop(bench, tmp_path, monkeypatch):
    run = bench.start("Wait 60 seconds")
    run.meanwhile(lambda: run.of(RunStarted))
    monkeypatch.setenv("DESKTOP_AGENT_HOME", str(tmp_path / "other"))
    holder = rf"a task \(process {bench.worker._process.pid},"

    with pytest.raises(Unavailable, match=holder), holding_desktop("a test", bench.stage.environment, patience_s=0):
        pass


@pytest.mark.slow
def test_a_run_on_a_desktop_that_is_held_sends_nothing(bench):
    with holding_desktop("a recording", bench.stage.environment):
        second = cli("run", "Click Flip", env=bench.stage.environment)

    assert (second.returncode, bench.probe.notes) == (3, []) and "a recording" in second.stderr


@contextmanager
def clipboard_with_an_image(stage):
    source = """
from PySide6 import QtGui, QtWidgets
application = QtWidgets.QApplication([])
image = QtGui.QImage(8, 8, QtGui.QImage.Format_RGB32); image.fill(7)
application.clipboard().setImage(image)
application.exec()
"""
    owner = stage.private.spawn([sys.executable, "-c", source])
    eventually(lambda: clipboard_owner(stage))
    try:
        yield owner
    finally:
        owner.kill()


def clipboard_owner(stage):
    display = stage.desktop.pointer._display
    return getattr(display.get_selection_owner(display.get_atom("CLIPBOARD")), "id", None)


def test_text_arrives_and_an_image_stays_in_the_clipboard_of_a_stalled_program(bench):
    """In the other tests the clipboard is empty."""
    with clipboard_with_an_image(bench.stage) as program:
        owner = clipboard_owner(bench.stage)
        program.send_signal(signal.SIGSTOP)

        assert bench.start('Type "Grüße 你好"').ending().outcome == "verified"
        assert (bench.probe.typed, clipboard_owner(bench.stage)) == ("Grüße 你好", owner)


@pytest.mark.parametrize(
    ("task", "named"),
    [("Click Flip", "Input is not reaching"), pytest.param('Type "hello"', "did not arrive", marks=pytest.mark.slow)],
)
def test_input_that_is_silently_dropped_is_noticed_and_named(bench, monkeypatch, task, named):
    """In this process, because XTEST drops nothing."""
    real, events = runner.open_desktop, []

    @contextmanager
    def deaf(accessibility):
        with real(bench.stage.environment, accessibility) as desktop:
            monkeypatch.setattr(desktop.pointer._display, "xtest_fake_input", lambda *_, **__: None, False)
            yield desktop

    monkeypatch.setattr(runner, "open_desktop", deaf)
    monkeypatch.setattr(hands, "_POINTER_PATIENCE_S", 0.2)
    nobody = SimpleNamespace(ask=lambda question: None)
    runner.Runner(events.append, lambda window: False).run(RunRequest(goal=task), nobody, Stop())

    assert (events[-1].outcome, bench.probe.notes) == ("failed", []) and named in events[-1].reason


def test_a_desktop_that_cannot_be_heard_is_said_so_once(bench):
    events = []
    watch = supervision.Supervision(events.append, lambda window: False, lambda: None)
    for _ in range(2):
        watch.begin(RunRequest(goal="Click Flip", dry_run=True))
        watch.take(bench.stage.desktop)
        watch.rest()

    assert [type(event) for event in events] == [Notice] and "stop key" in events[0].text


def test_on_a_private_desktop_no_event_crosses_but_the_stop_key(bench, tmp_path, monkeypatch):
    with staged(tmp_path) as private:
        probe = TimingProbe(private.private, private.desktop, tmp_path / "private.jsonl")
        for name in ("DISPLAY", "XAUTHORITY"):
            monkeypatch.setenv(name, bench.stage.environment[name])
        with Worker(private.environment) as worker:
            run = Running(worker, RunRequest(goal=f'Type "{TEXT}", then wait 60 seconds'))
            run.meanwhile(lambda: probe.typed)
            bench.person("mousemove", 900, 700, "type", "mine")
            run.meanwhile(lambda: len(probe.typed) >= len(TEXT))
            bench.person(*STOP_KEY)

            assert (run.ending().outcome, run.of(Paused)) == ("stopped", [])
        assert (probe.typed, bench.probe.typed) == (TEXT, "mine")
        assert bench.stage.tool("xdotool", "getmouselocation").startswith("x:900 y:700")


def test_the_terminal_shows_what_is_to_be_approved_and_the_stop_key_ends_the_prompt(bench):
    Folders.default().policy_file.write_text("version: 1\nmode: ask_every_step\n")
    ours, theirs = pty.openpty()
    os.write(ours, b"y\n")  # Typed ahead, which approves nothing.
    words, seen = [*COMMAND, "run", "Click Flip"], []
    process = subprocess.Popen(words, env=bench.stage.environment, stdin=theirs, stdout=theirs, stderr=theirs)

    def printed():
        seen.append(os.read(ours, 4096).decode() if select.select([ours], [], [], 0)[0] else "")
        return "".join(seen)

    try:
        eventually(lambda: "[y/N]" in printed() or process.poll() is not None)
        assert "[y/N]" in printed()
        picture = Path(re.search(r"file://(\S+)", printed())[1])
        assert 'Click "Flip"' in printed() and picture.read_bytes().startswith(b"\x89PNG")
        bench.person(*STOP_KEY)
        assert (process.wait(30), picture.exists(), bench.probe.inputs) == (130, False, [])
    finally:
        Folders.default().policy_file.unlink()
        process.kill()
        os.close(ours)
        os.close(theirs)


@pytest.mark.parametrize(
    ("situation", "task"), [("drag", None), ("typing", f'Type "{"ЖЯ你好" * 3000}"')], ids=["drag", "typing"]
)
def test_a_killed_worker_leaves_the_keyboard_and_the_desktop_free(bench, situation, task):
    stage = bench.stage
    bench.person("key", "Caps_Lock")
    before = keyboard_of(stage)
    run = under_way(bench, situation, task)
    worker = psutil.Process(bench.worker._process.pid)
    # While typing, the worker may hold the X server, so there it is made to wait for a frozen program instead.
    frozen = worker if situation == "drag" else psutil.Process(bench.probe.process.pid)
    frozen.suspend()
    run.meanwhile(lambda: held(stage)[1] or keyboard_of(stage)[0] != before[0])

    worker.kill()
    bench.probe.process.send_signal(signal.SIGCONT)

    assert (run.ending().outcome, held(stage), keyboard_of(stage)) == ("interrupted", (0, 0), before)
    bench.person("key", "Caps_Lock")
    with holding_desktop("a test", stage.environment, patience_s=0) as was_abandoned:
        assert not was_abandoned


@pytest.mark.slow
def test_paused_time_does_not_count_against_the_limit(bench):
    with typing_held_up(bench, timeout_s=15, can_ask=True) as run:
        bench.worker.pause()
    bench.person("sleep", 16)
    bench.worker.resume()

    assert (run.ending().outcome, bench.probe.typed) == ("verified", TEXT)


HANGER = """
import re
from pathlib import Path
from desktop_agent.plugin import hookimpl

def locate(target, scene):
    (Path.home() / "hanging").touch()
    re.match("(a*)*b", "a" * 99)

@hookimpl
def register(registry):
    registry.add_grounder("hanger", locate)
"""


@pytest.mark.slow
def test_the_stop_key_ends_a_part_that_hangs_the_whole_interpreter(bench):
    plugins = Folders.default().plugins
    plugins.mkdir(parents=True, exist_ok=True)
    (plugins / "hanger.py").write_text(HANGER)
    bench.worker.close()
    run = bench.start("Click Flip", grounder="hanger")
    run.meanwhile((bench.stage.home / "hanging").exists)
    heartbeats = len(run.of(Waiting))
    run.meanwhile(lambda: len(run.of(Waiting)) > heartbeats)

    press_stop_key(bench.stage)

    assert run.ending().outcome == "stopped"


DIES_HOLDING_KEYS = """
import os
from desktop_agent.desktop.backends import open_desktop
from desktop_agent.safety.desktop_lock import holding_desktop

with holding_desktop("a test"), open_desktop() as desktop:
    with desktop.keyboard.holding(["ctrl", "ж"]), desktop.pointer.holding("left"):
        os._exit(0)
"""


@pytest.mark.slow
def test_the_next_run_tidies_up_after_an_agent_that_died(bench):
    before = keyboard_of(bench.stage)
    bench.stage.tool(sys.executable, "-c", DIES_HOLDING_KEYS)
    assert all(held(bench.stage)) and keyboard_of(bench.stage) != before

    assert bench.start("Wait 0.1 seconds").ending().outcome == "verified"

    assert (held(bench.stage), keyboard_of(bench.stage)) == ((0, 0), before)


@pytest.mark.slow
def test_the_stop_key_is_the_one_in_the_settings(bench):
    file = Folders.default().settings_file
    try:
        file.write_text("version: 1\nstop_key: q\n")
        refused = bench.start("Click Flip").ending()
        assert (refused.error_code, bench.probe.notes) == (2, []) and "stop_key" in refused.reason

        file.write_text("version: 1\nstop_key: Alt-Control-X\npause_on_input: false\n")
        run = under_way(bench, "typing")
        bench.person("sleep", 1.5, "mousemove", 900, 700, "sleep", 0.3, "key", "ctrl+alt+x")
        assert (run.ending().outcome, run.of(Paused)) == ("stopped", [])
    finally:
        file.unlink()
