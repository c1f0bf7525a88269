"""The person's clipboard survives our use of it. X11 and sway are real; Windows and macOS are simulated."""

import ctypes
import os
import signal
import subprocess
import sys
from base64 import b64encode
from types import SimpleNamespace

import pytest

from desktop_agent.desktop.clipboard.keeper import Keeper
from desktop_agent.desktop.macos.clipboard import MacStore
from desktop_agent.desktop.windows.clipboard import WindowsStore
from desktop_agent.domain.cells import SYLK
from tests.contract import places
from tests.contract.environments import require
from tests.desktops import eventually

PICTURE = b"\x89PNG" + os.urandom(700_000)
BORROWER = """
import os, sys
from desktop_agent.desktop.backends import open_desktop
with open_desktop(os.environ, False) as desktop, desktop.clipboard.borrowed():
    desktop.clipboard.paste("ours", {}, sys.stdin.read)
"""
TWO_FORMATS = """
from PySide6 import QtCore, QtGui
app, data = QtGui.QGuiApplication([]), QtCore.QMimeData()
data.setText("mine")
data.setHtml("<b>mine</b>")
app.clipboard().setMimeData(data)
app.exec()
"""


class Person:
    """Copies and pastes with the system's own tools."""

    def __init__(self, place):
        self.place, self.clipboard = place, place.desktop.clipboard
        self.is_on_x11 = "SWAYSOCK" not in place.environment

    def copy(self, data, kind="UTF8_STRING"):
        tool = ["xclip", "-quiet", "-selection", "clipboard"] if self.is_on_x11 else ["wl-copy", "-f"]
        pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
        owner = subprocess.Popen([*tool, "-t", kind], env=self.place.environment, **pipes)
        self.place.stack.callback(owner.wait)
        self.place.stack.callback(owner.kill)
        with owner.stdin:
            owner.stdin.write(data)
        eventually(lambda: self.paste(kind) == data)
        return owner

    def paste(self, kind="UTF8_STRING"):
        tool = ["xclip", "-o", "-selection", "clipboard"] if self.is_on_x11 else ["wl-paste", "-n"]
        return subprocess.run([*tool, "-t", kind], env=self.place.environment, capture_output=True, timeout=20).stdout


@pytest.fixture(scope="module", params=[places.x11, places.sway])
def person(request, tmp_path_factory):
    require(*(["xclip"] if request.param is places.x11 else ["sway", "wl-copy"]))
    with request.param(tmp_path_factory.mktemp("place")) as place:
        yield Person(place)


def test_a_picture_is_put_back_and_ours_is_marked_as_transient(person):
    person.copy(PICTURE, "image/png")
    text, seen = "Zoë 日本\n" * 30_000, []

    with person.clipboard.borrowed() as is_ours:
        was_taken = person.clipboard.paste(
            text, {}, lambda: seen.extend([person.paste(), person.paste("x-kde-passwordManagerHint")])
        )
        copied = person.clipboard.text_after(lambda: person.copy(b"00731"))

    assert (is_ours, was_taken, seen, copied) == (True, True, [text.encode(), b"secret"], "00731")
    assert person.paste("image/png") == PICTURE


def test_an_empty_clipboard_stays_empty(person):
    owner = person.copy(b"gone")
    owner.kill()
    owner.wait()

    with person.clipboard.borrowed():
        assert person.clipboard.text_after(lambda: None) is None
        person.clipboard.paste("ours", {}, person.paste)

    assert person.paste() == b""


def test_the_clipboard_of_a_stalled_program_is_left_alone(person):
    owner = person.copy(b"mine")
    owner.send_signal(signal.SIGSTOP)

    with person.clipboard.borrowed() as is_ours:
        owner.send_signal(signal.SIGCONT)

    assert not is_ours
    assert person.paste() == b"mine"


def test_what_the_person_copies_meanwhile_is_kept(person):
    person.copy(b"old")

    with person.clipboard.borrowed():
        person.clipboard.paste("ours", {}, person.paste)
        person.copy(b"new")

    assert person.paste() == b"new"


@pytest.mark.parametrize("is_killed", [False, True])
def test_every_format_is_there_after_our_process_has_gone(person, is_killed):
    person.place.start(sys.executable, "-c", TWO_FORMATS) if person.is_on_x11 else person.copy(b"mine")
    eventually(lambda: person.paste() == b"mine")
    before = person.paste("text/html")
    assert before or not person.is_on_x11

    with subprocess.Popen(
        [sys.executable, "-c", BORROWER], stdin=subprocess.PIPE, env=person.place.environment
    ) as ours:
        eventually(lambda: person.paste() == b"ours")
        if is_killed:
            ours.kill()

    eventually(lambda: person.paste() == b"mine")
    assert person.paste("text/html") == before


def simulated_windows(held, answers=True):
    blocks, names = {}, {}

    def allocated(_, size):
        block = ctypes.create_string_buffer(size)
        blocks[ctypes.addressof(block)] = block
        return ctypes.addressof(block)

    def handle_of(number):
        if number in held:
            blocks[handle := allocated(0, len(held[number]))].raw = held[number]
            return handle
        return None

    def nothing(*_):
        return 1

    return SimpleNamespace(
        **dict.fromkeys(("CreateWindowExW", "DestroyWindow", "OpenClipboard", "CloseClipboard"), nothing),
        GetClipboardOwner=nothing,
        GlobalUnlock=nothing,
        SendMessageTimeoutW=lambda *_: answers,
        RegisterClipboardFormatW=lambda name: names.setdefault(name, 0xC100 + len(names)),
        EnumClipboardFormats=lambda last: min((one for one in held if one > last), default=0),
        EmptyClipboard=held.clear,
        GetClipboardData=handle_of,
        SetClipboardData=lambda number, handle: held.update({number: blocks[handle].raw}),
        GlobalAlloc=allocated,
        GlobalLock=lambda handle: handle,
        GlobalSize=lambda handle: len(blocks[handle]),
    )


def test_simulated_windows_gets_its_formats_back():
    mine = {8: PICTURE, 0xC001: b"<b>mine</b>"}
    api = simulated_windows(held := dict(mine))
    keeper = Keeper(WindowsStore(api))

    keeper.borrow()
    keeper.offer("é\nb", {SYLK: b64encode(b"ID;P").decode()})
    ours = dict(held)
    keeper.give_back()

    assert (ours[13], ours[4], held) == ("é\r\nb\0".encode("utf-16-le"), b"ID;P\0", mine)
    assert ours[api.RegisterClipboardFormatW("CanIncludeInClipboardHistory")] == bytes(4)
    with pytest.raises(TimeoutError):
        WindowsStore(simulated_windows(held, answers=False)).contents()


class Item(dict):
    new = classmethod(lambda cls: cls())
    types, dataForType_ = dict.keys, dict.get

    def setData_forType_(self, data, name):
        self[name] = data


def test_a_simulated_mac_gets_its_items_back():
    mine = [Item({"public.png": PICTURE, "public.html": b"<img>"}), Item({"public.file-url": b"file:///a"})]
    held = list(mine)
    board = SimpleNamespace(
        pasteboardItems=lambda: held,
        stringForType_=lambda name: next((one[name].decode() for one in held if name in one), None),
        prepareForNewContentsWithOptions_=lambda _: held.clear(),
        writeObjects_=lambda items: held.extend(items) or True,
    )
    appkit = SimpleNamespace(
        NSPasteboard=SimpleNamespace(generalPasteboard=lambda: board),
        NSPasteboardItem=Item,
        NSData=SimpleNamespace(dataWithBytes_length_=lambda data, _: data),
    )
    keeper = Keeper(MacStore(appkit))

    keeper.borrow()
    keeper.offer("é", {})
    (ours,) = held
    keeper.give_back()

    assert (ours["public.utf8-plain-text"], "org.nspasteboard.TransientType" in ours) == ("é".encode(), True)
    assert held == mine
