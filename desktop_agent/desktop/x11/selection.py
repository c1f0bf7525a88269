"""The selected text. X11 programs offer it apart from the clipboard, so reading it leaves the clipboard alone."""

import select
import time
from array import array
from collections.abc import Callable
from typing import Any, NamedTuple

from Xlib import X, Xatom
from Xlib.display import Display
from Xlib.protocol import request

_OFFER_S = 0.5
"""How long a program that has taken the keys may take to offer what they selected."""
_ANSWER_S = 2.0
_POLL_S = 0.005


class Data(NamedTuple):
    type: int
    bits: int
    value: bytes


class X11Selection:
    """It needs a connection of its own, since it takes that connection's events."""

    def __init__(self, display: Display) -> None:
        self._display = display
        self._receiver = Receiver(display, Xatom.PRIMARY)

    def text_after(self, selecting: Callable[[], None]) -> str | None:
        display = self._display
        disown(display, Xatom.PRIMARY)
        selecting()
        deadline = time.monotonic() + _OFFER_S
        while display.get_selection_owner(Xatom.PRIMARY) == X.NONE:
            if time.monotonic() > deadline:
                return None
            time.sleep(_POLL_S)
        return self._receiver.text() or None


def disown(display: Display, selection: int) -> None:
    request.SetSelectionOwner(display=display.display, window=X.NONE, selection=selection, time=X.CurrentTime)
    display.sync()


class Receiver:
    """Asks the owner of a selection for its data."""

    def __init__(self, display: Display, selection: int) -> None:
        self._display = display
        self._selection = selection
        self._window = self._new_window()
        self._text, self._in_parts, self._property = map(display.get_atom, ("UTF8_STRING", "INCR", "DESKTOP_AGENT"))

    def text(self) -> str | None:
        try:
            data = self.data(self._text)
        except TimeoutError:
            return None
        return data.value.decode(errors="replace") if data else None

    def data(self, target: int, answer_s: float = _ANSWER_S) -> Data | None:
        """None when the owner has none of this kind. Raises TimeoutError when it does not answer."""
        self._window.convert_selection(self._selection, target, self._property, X.CurrentTime)
        self._await(lambda event: event.type == X.SelectionNotify and event.requestor == self._window, answer_s)
        if not (whole := self._take()) or whole.type != self._in_parts:
            return whole
        parts: list[bytes] = []
        while True:
            self._await(lambda event: event.type == X.PropertyNotify and event.state == X.PropertyNewValue)
            if (part := self._take()) and not part.value:
                return part._replace(value=b"".join(parts))
            parts += [part.value] if part else []

    def _new_window(self) -> Any:
        return self._display.screen().root.create_window(0, 0, 1, 1, 0, 0, event_mask=X.PropertyChangeMask)

    def _take(self) -> Data | None:
        if not (held := self._window.get_full_property(self._property, X.AnyPropertyType)):
            return None
        self._window.delete_property(self._property)
        value = held.value.tobytes() if isinstance(held.value, array) else bytes(held.value)
        return Data(held.property_type, held.format, value)

    def _await(self, is_wanted: Callable[[Any], bool], answer_s: float = _ANSWER_S) -> None:
        deadline = time.monotonic() + answer_s
        self._display.flush()
        while (left_s := deadline - time.monotonic()) > 0:
            if not self._display.pending_events():
                select.select([self._display], [], [], left_s)
            elif is_wanted(self._display.next_event()):
                return
        self._window = self._new_window()  # A late answer must not pass for the next one.
        raise TimeoutError
