"""The parts of the Windows and macOS back ends that call no system, on data of the shapes that those document."""

import os
import plistlib
import sys
from types import SimpleNamespace

import pytest

from desktop_agent.desktop.backends import desktop_name, open_desktop
from desktop_agent.desktop.macos import permissions
from desktop_agent.desktop.macos.chords import mac_chord
from desktop_agent.desktop.macos.launcher import BundleLauncher
from desktop_agent.desktop.macos.listing import popups_in, windows_in
from desktop_agent.desktop.portable.accessibility import Xa11yAccessibility
from desktop_agent.desktop.portable.hooks import Translator
from desktop_agent.desktop.portable.listener import ChildListener
from desktop_agent.desktop.portable.titles import likeness
from desktop_agent.desktop.windows.launcher import entry_for
from desktop_agent.domain.elements import State
from desktop_agent.domain.errors import BadInput, Unavailable
from desktop_agent.domain.geometry import Point, Rect
from desktop_agent.domain.keys import parse_chord
from desktop_agent.domain.listening import KeyPressed
from desktop_agent.domain.windows import Window
from tests.desktops import eventually


def test_a_desktop_has_one_name_however_it_is_written():
    assert {desktop_name({"DISPLAY": name}) for name in (":1", ":1.0", "unix:1")} == {"x11-1"}
    assert desktop_name({"DISPLAY": ":1", "WAYLAND_DISPLAY": "/run/user/1/wayland-0"}) == "wayland-0"


def test_the_back_end_of_another_system_is_refused():
    with pytest.raises(BadInput, match="choose one of x11, wayland"):
        open_desktop({"DESKTOP_AGENT_BACKEND": "macos"})


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [("ctrl+shift+s", "command+shift+s"), ("ctrl+end", "command+down"), ("super+a", "ctrl+a"), ("f2", "f2")],
)
def test_a_mac_has_cmd_for_ctrl(ours, theirs):
    assert "+".join(mac_chord(parse_chord(ours), lambda: False)) == theirs


def test_on_a_mac_home_and_end_move_the_caret_and_never_leave_a_page():
    in_text, elsewhere = (
        [list(mac_chord([key], is_text)) for key in ("home", "end")] for is_text in (lambda: True, bool)
    )
    assert (in_text, elsewhere) == ([["command", "left"], ["command", "right"]], [["home"], ["end"]])


def test_a_missing_permission_opens_its_page_once(tmp_path, monkeypatch):
    opener = tmp_path / "open"
    opener.write_text(f'#!/bin/sh\necho "$1" >> {tmp_path}/pages\n')
    opener.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    granted = permissions.Permission("Screen Recording", "Privacy_ScreenCapture", lambda: True, lambda: None)
    missing = permissions.Permission("Accessibility", "Privacy_Accessibility", lambda: False, lambda: None)

    for _ in range(2):
        with pytest.raises(Unavailable, match="not allowed Accessibility;"):
            permissions.require(granted, missing)

    assert (tmp_path / "pages").read_text().split("?")[1:] == ["Privacy_Accessibility\n"]


def test_the_window_list_of_a_mac():
    def entry(number, layer, title, box, on_show=True):
        bounds = dict(zip(("X", "Y", "Width", "Height"), map(float, box), strict=True))
        fields = {"Number": number, "Layer": layer, "Name": title, "Bounds": bounds, "OwnerName": "TextEdit"}
        fields |= {"OwnerPID": 2**30} | ({"IsOnscreen": True} if on_show else {})
        return {f"kCGWindow{key}": value for key, value in fields.items()}

    listing = [
        entry(1, 101, "", (80, 25, 200, 300)),
        entry(2, 24, "Menubar", (0, 0, 1440, 24)),
        entry(3, 0, "", (200, 130, 400, 200)),
        entry(4, 0, "Letter", (100, 100, 600, 500)),
        entry(5, 0, "Old", (0, 0, 600, 500), on_show=False),
        entry(6, 0, "", (0, 0, 500, 500), on_show=False),
    ]

    sheet, letter, old = windows_in(listing)
    assert (sheet.owner, sheet.is_dialog, letter.is_dialog, old.minimized) == (4, True, False, True)
    assert (letter.program, letter.area, letter.menu_bar) == (
        "TextEdit",
        Rect(100, 100, 700, 600),
        Rect(0, 0, 1440, 24),
    )
    assert [popup.area for popup in popups_in(listing)] == [Rect(80, 25, 280, 325)]


def test_mac_programs_are_found_by_name_and_kind(tmp_path):
    for name, info in (
        ("Microsoft Excel", plistlib.dumps({"CFBundleIdentifier": "com.microsoft.Excel"})),
        ("X", b"<?"),
    ):
        (tmp_path / f"{name}.app/Contents").mkdir(parents=True)
        (tmp_path / f"{name}.app/Contents/Info.plist").write_bytes(info)
    launcher = BundleLauncher([tmp_path])

    assert launcher.find("excel") == launcher.find("the spreadsheet")
    assert launcher.find("excel").command == ("open", "-a", str(tmp_path / "Microsoft Excel.app"))
    assert launcher.find("X") is None


@pytest.mark.parametrize(
    ("name", "app_id", "executable"),
    [
        ("Word", "Microsoft.Office.WINWORD.EXE.15", "winword"),
        ("Calculator", "Microsoft.WindowsCalculator_8wekyb3d8bbwe!App", "calculatorapp"),
        ("Microsoft Edge", "MSEdge", "msedge"),
        ("7-Zip File Manager", "{6D809377-6AF0-444B-8957-A3773F02200E}\\7-Zip\\7zFM.exe", "7zfm"),
    ],
)
def test_a_start_menu_entry_knows_its_windows(name, app_id, executable):
    assert executable in entry_for(name, f"shell:AppsFolder\\{app_id}").application.window_classes


def reported(role, name, box, *children, **more):
    """An element as xa11y 0.15 gives it."""
    plain = dict.fromkeys(("value", "description", "checked", "expanded", "selected", "focused", "editable"))
    bounds = SimpleNamespace(**dict(zip(("x", "y", "width", "height"), box, strict=True)))
    fields = {**plain, "visible": True, "enabled": True, "raw": {}, "children": lambda: children, **more}
    return SimpleNamespace(role=role, name=name, bounds=bounds, **fields)


def controls_of(monkeypatch, title, *tops):
    program = SimpleNamespace(children=lambda: tops)
    monkeypatch.setitem(sys.modules, "xa11y", SimpleNamespace(App=SimpleNamespace(by_pid=lambda *_, **__: program)))
    area = Rect(0, 0, 1600, 1000)
    return Xa11yAccessibility().controls(Window(1, title, "chrome", area, area, pid=1), with_popups=False)


def test_a_macs_switch_has_its_state_and_its_box_as_reported(monkeypatch):
    switches = [reported("switch", str(n), (300, 60 * n, 80, 40), raw={"AXValue": float(n)}) for n in (0, 1)]

    off, on = controls_of(monkeypatch, "Settings", reported("window", "Settings", (0, 0, 1600, 1000), *switches))

    assert (off.states, on.states, on.area) == (set(), {State.CHECKED}, Rect(300, 60, 380, 100))


CHROME_TITLES = {
    "Report 2": "Report 2 - Google Chrome - Ann",
    "Report": "Report - Google Chrome - Ann",
    "Some music 🔊": "Some music - Audio playing - Google Chrome - Ann",
    "A very long title of…the middle": "A very long title of a page, cut in the middle - Google Chrome - Ann",
}


@pytest.mark.parametrize(("listed", "own"), CHROME_TITLES.items())
def test_chromes_windows_are_told_apart_by_either_title(monkeypatch, listed, own):
    whole = (0, 0, 1600, 1000)
    tops = [reported("window", one, whole, reported("button", one, (9, 9, 50, 20))) for one in CHROME_TITLES.values()]

    assert [control.name for control in controls_of(monkeypatch, listed, *tops)] == [own]
    assert max(CHROME_TITLES, key=lambda title: likeness(title, own)) == listed


def named(name):
    return SimpleNamespace(name=name)


def character(text, **more):
    return SimpleNamespace(char=text, **more)


@pytest.mark.parametrize(
    ("platform", "keys", "expected"),
    [
        ("darwin", [named("cmd"), character("s")], ("s", "", ("ctrl",))),
        ("darwin", [named("alt"), character("ß")], ("ß", "ß", ())),
        ("win32", [named("ctrl_l"), character("\x13", vk=0x53)], ("s", "", ("ctrl",))),
        ("win32", [named("ctrl_l"), named("alt_gr"), character("@", vk=0x51)], ("@", "@", ())),
        ("win32", [character("´", is_dead=True, combining="\u0301"), character("e")], ("é", "é", ())),
        ("win32", [character("\ud83d"), character("\ude42")], ("🙂", "🙂", ())),
    ],
)
def test_heard_keys_mean_the_same_on_every_system(platform, keys, expected):
    events = []
    translator = Translator(events.append, platform)

    for key in keys:
        translator.pressed(key)

    assert [(one.key, one.text, one.modifiers) for one in events if isinstance(one, KeyPressed)] == [expected]


PYNPUT_WITH_A_MOVING_MOUSE = """
from types import SimpleNamespace
from unittest.mock import Mock

keyboard = Mock()
mouse = SimpleNamespace(Listener=lambda on_move, **_: Mock(start=lambda: on_move(3, 4)))
"""


def test_the_mouse_may_move_while_the_hooks_are_being_set(tmp_path):
    (tmp_path / "pynput.py").write_text(PYNPUT_WITH_A_MOVING_MOUSE)
    listener = ChildListener({**os.environ, "PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])})
    heard, stirs = [], []

    with listener.listening(heard.append, stirs.append):
        eventually(lambda: heard or stirs)

    assert (heard, [stir.point for stir in stirs]) == ([], [Point(3, 4)])
