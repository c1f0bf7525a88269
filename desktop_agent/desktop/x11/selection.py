"""The selected text. X11 programs offer it apart from the clipboard, so reading it leaves the clipboard alone."""

import select
import time
from collections.abc import Callable
from typing import Any

from Xlib import X, Xatom
from Xlib.display import Display
from Xlib.protocol import request

_OFFER_S = 0.5
"""How long a program that has taken the keys may take to offer what they selected."""
_ANSWER_S = 2.0
_POLL_S = 0.005


class X11Selection:
    """It needs a connection of its own, since it takes that connection's events."""

    def __init__(self, display: Display) -> None:
        self._display = display
        self._window = display.screen().root.create_window(0, 0, 1, 1, 0, 0, event_mask=X.PropertyChangeMask)
        self._text, self._in_parts, self._property = map(display.get_atom, ("UTF8_STRING", "INCR", "DESKTOP_AGENT"))

    def text_after(self, selecting: Callable[[], None]) -> str | None:
        display = self._display
        request.SetSelectionOwner(display=display.display, window=X.NONE, selection=Xatom.PRIMARY, time=X.CurrentTime)
        display.sync()
        selecting()
        deadline = time.monotonic() + _OFFER_S
        while display.get_selection_owner(Xatom.PRIMARY) == X.NONE:
            if time.monotonic() > deadline:
                return None
            time.sleep(_POLL_S)
        data = self._transfer()
        return data.decode(errors="replace") if data else None

    def _transfer(self) -> bytes | None:
        while self._display.pending_events():  # A late answer to an earlier request.
            self._display.next_event()
        self._window.convert_selection(Xatom.PRIMARY, self._text, self._property, X.CurrentTime)
        if not self._await(lambda event: event.type == X.SelectionNotify) or not (held := self._take()):
            return None
        if held.property_type != self._in_parts:
            return bytes(held.value)
        data = b""
        while self._await(lambda event: event.type == X.PropertyNotify and event.state == X.PropertyNewValue):
            if not (part := self._take()) or not part.value:
                return data
            data += bytes(part.value)
        return None

    def _take(self) -> Any:
        held = self._window.get_full_property(self._property, X.AnyPropertyType)
        self._window.delete_property(self._property)
        return held

    def _await(self, is_wanted: Callable[[Any], bool]) -> bool:
        deadline = time.monotonic() + _ANSWER_S
        self._display.flush()
        while (left_s := deadline - time.monotonic()) > 0:
            if not self._display.pending_events():
                select.select([self._display], [], [], left_s)
            elif is_wanted(self._display.next_event()):
                return True
        return False
