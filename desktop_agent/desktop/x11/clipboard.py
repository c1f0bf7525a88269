"""X11's clipboard. It has no contents of its own: its owner hands them to each program that asks."""

import os
import select
import threading
import time
from array import array
from collections.abc import Mapping
from contextlib import suppress
from queue import SimpleQueue
from typing import Any

from Xlib import X, Xatom
from Xlib.display import Display
from Xlib.error import ConnectionClosedError
from Xlib.protocol.event import SelectionNotify

from desktop_agent.desktop.clipboard.store import SAVING_S, TRANSIENT_ON_LINUX
from desktop_agent.desktop.x11.selection import Data, Receiver, disown

Formats = Mapping[int, Data]

_REQUESTS = (
    "TARGETS", "MULTIPLE", "TIMESTAMP", "SAVE_TARGETS", "DELETE", "INSERT_SELECTION", "INSERT_PROPERTY",
    'application/x-openoffice-link;windows_formatname="Link"',
)  # fmt: skip
"""Targets that are no formats. Asking for some of them would change the owner's document."""
_TEXT_FORMATS = ("UTF8_STRING", "text/plain;charset=utf-8")
_PART_BYTES = 200_000
"""A request holds at most 256 KiB."""


class X11Store:
    def __init__(self) -> None:
        self._display = Display()
        self._selection = self._display.get_atom("CLIPBOARD")
        self._receiver = Receiver(self._display, self._selection)
        self._owner = _Owner(Display())
        self._asked_owner: Any = None
        """It has not answered yet."""

    @property
    def is_taken(self) -> bool:
        return self._owner.is_taken

    def contents(self) -> Formats:
        if (owner := self._display.get_selection_owner(self._selection)) == X.NONE:
            return {}
        self._asked_owner = owner
        deadline, requests = time.monotonic() + SAVING_S, [*map(self._display.get_atom, _REQUESTS)]
        listed = self._receiver.data(requests[0])
        self._asked_owner = None
        formats = {}
        for target in dict.fromkeys(array("I", listed.value) if listed else [Xatom.STRING]):
            if time.monotonic() > deadline:
                raise TimeoutError
            if target and target not in requests and (data := self._receiver.data(target)):
                formats[target] = data
        return formats

    def text(self) -> str | None:
        return self._receiver.text()

    def data(self, name: str) -> bytes | None:
        data = self._receiver.data(self._display.get_atom(name), SAVING_S * 5)
        return data.value if data else None

    def transient(self, text: str, formats: Mapping[str, bytes]) -> Formats:
        named = {**dict.fromkeys(_TEXT_FORMATS, text.encode()), **formats, **TRANSIENT_ON_LINUX}
        return {(atom := self._display.get_atom(name)): Data(atom, 8, value) for name, value in named.items() if value}

    def put(self, contents: Formats) -> None:
        self._owner.put(contents)

    def wait_until_replaced(self) -> None:
        self._owner.is_replaced.wait()
        # Some programs end, and their contents with them, if the window that asked is gone when they wake.
        while self._asked_owner and self._display.get_selection_owner(self._selection) == self._asked_owner:
            has_answered = self._display.pending_events()
            time.sleep(1)
            if has_answered:
                return


class _Owner:
    """Answers on a thread of its own, which alone uses the connection."""

    def __init__(self, display: Display) -> None:
        self.is_taken = False
        self.is_replaced = threading.Event()
        self.is_replaced.set()
        self._display = display
        display.set_error_handler(lambda *_: None)  # A program that asked may be gone.
        self._window = display.screen().root.create_window(0, 0, 1, 1, 0, 0)
        self._selection, self._targets, self._in_parts = map(display.get_atom, ("CLIPBOARD", "TARGETS", "INCR"))
        self._hints = [*map(display.get_atom, TRANSIENT_ON_LINUX)]
        self._formats: Formats = {}
        self._transfers: dict[tuple[int, int], tuple[Data, int]] = {}
        self._orders: SimpleQueue[tuple[Formats, threading.Event]] = SimpleQueue()
        self._woken, self._wake = os.pipe()
        threading.Thread(target=self._serve, daemon=True).start()

    def put(self, formats: Formats) -> None:
        self._orders.put((formats, done := threading.Event()))
        os.write(self._wake, b".")
        if not done.wait(SAVING_S):
            raise TimeoutError

    def _serve(self) -> None:
        try:
            with suppress(ConnectionClosedError):
                while True:
                    self._display.flush()
                    if self._display.pending_events():
                        self._handle(self._display.next_event())
                    elif self._woken in select.select([self._display, self._woken], [], [])[0]:
                        os.read(self._woken, 1)
                        self._own(*self._orders.get())
        finally:
            self.is_replaced.set()

    def _own(self, formats: Formats, done: threading.Event) -> None:
        self._formats, self.is_taken = formats, False
        if formats:
            self.is_replaced.clear()
            self._window.set_selection_owner(self._selection, X.CurrentTime)
            self._display.sync()
        else:
            disown(self._display, self._selection)
            self.is_replaced.set()
        done.set()

    def _handle(self, event: Any) -> None:
        if event.type == X.SelectionRequest:
            self._answer(event)
        elif event.type == X.PropertyNotify and event.state == X.PropertyDelete:
            self._send_next_part(event.window, event.atom)
        elif event.type == X.SelectionClear and self._display.get_selection_owner(self._selection) != self._window:
            self.is_replaced.set()

    def _answer(self, request: Any) -> None:
        window, place, data = request.requestor, request.property or request.target, self._formats.get(request.target)
        if request.target == self._targets:
            window.change_property(place, Xatom.ATOM, 32, [self._targets, *self._formats])
        elif not data:
            place = X.NONE
        elif len(data.value) > _PART_BYTES:
            window.change_attributes(event_mask=X.PropertyChangeMask)
            window.change_property(place, self._in_parts, 32, [len(data.value)])
            self._transfers[window.id, place] = data, 0
        else:
            _write(window, place, data)
            self.is_taken |= request.target not in self._hints
        asked = {name: getattr(request, name) for name in ("time", "requestor", "selection", "target")}
        window.send_event(SelectionNotify(property=place, **asked))

    def _send_next_part(self, window: Any, place: int) -> None:
        if transfer := self._transfers.pop((window.id, place), None):
            data, sent = transfer
            _write(window, place, data._replace(value=data.value[sent : sent + _PART_BYTES]))
            if sent < len(data.value):
                self._transfers[window.id, place] = data, sent + _PART_BYTES
            else:
                self.is_taken = True


def _write(window: Any, place: int, data: Data) -> None:
    value = data.value if data.bits == 8 else array("H" if data.bits == 16 else "I", data.value)
    window.change_property(place, data.type, data.bits, value)


def open_store() -> X11Store:
    return X11Store()
