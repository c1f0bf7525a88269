"""Windows, through the window manager's EWMH properties."""

import select
import time
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from typing import Any

from Xlib import X
from Xlib.display import Display
from Xlib.error import XError
from Xlib.ext.res import LocalClientPIDMask
from Xlib.protocol.event import ClientMessage
from Xlib.xobject.drawable import Window as XWindow

from desktop_agent.desktop.bursts import CATCH_UP_TIMEOUT_S
from desktop_agent.desktop.processes import wait_until_asleep
from desktop_agent.domain.errors import Unavailable
from desktop_agent.domain.geometry import Rect
from desktop_agent.domain.windows import Popup, Window

_SMALLEST_POPUP = 12
_FROM_PAGER = 2
"""Window managers obey a pager, where they would treat a program's request as focus stealing."""
_ALL_WORKSPACES = 0xFFFFFFFF
_ROOT_EVENTS = X.SubstructureNotifyMask | X.StructureNotifyMask | X.PropertyChangeMask
"""GTK answers a ping with the first mask, and Qt with the second."""
_DESCRIBING_PROPERTIES = (
    "_NET_SUPPORTING_WM_CHECK", "_NET_CLIENT_LIST_STACKING", "_NET_FRAME_EXTENTS", "_NET_WM_NAME", "_NET_WM_PID",
    "_NET_WM_WINDOW_TYPE", "WM_CLASS", "WM_NAME", "WM_TRANSIENT_FOR",
)  # fmt: skip


class X11Windows:
    def __init__(self, display: Display) -> None:
        self._display = display
        self._root = display.screen().root
        self._ping_serials = count(1)
        self._stacked: Sequence[Window] | None = None
        self._popups: Sequence[Popup] | None = None
        self._described_by = {self._atom(name) for name in _DESCRIBING_PROPERTIES}

    def stacked(self) -> Sequence[Window]:
        self._take_events()
        if self._stacked is None:
            self._stacked = self._list_windows()
        return self._stacked

    def focused_id(self) -> int | None:
        return next(iter(self._numbers(self._root, "_NET_ACTIVE_WINDOW")), None) or None

    def focus(self, window: Window) -> None:
        handle = self._handle(window.id)
        with suppress(XError):
            for workspace in set(self._numbers(handle, "_NET_WM_DESKTOP")) - {_ALL_WORKSPACES}:
                self._tell_manager(self._root, "_NET_CURRENT_DESKTOP", workspace)
        self._tell_manager(handle, "_NET_ACTIVE_WINDOW", _FROM_PAGER)
        self._display.sync()

    def popups(self) -> Sequence[Popup]:
        self._take_events()
        if self._popups is None:
            self._popups = self._list_popups()
        return self._popups

    def wait_until_idle(self, window: Window, timeout_s: float) -> bool:
        return self._ping(window.id, timeout_s)

    def let_focused_catch_up(self) -> None:
        self._ping(self.focused_id() or self._root.id, CATCH_UP_TIMEOUT_S)

    def let_manager_catch_up(self) -> None:
        """Clicks pass through the window manager, and wait while it is busy."""
        with suppress(XError):
            for window_id in self._numbers(self._root, "_NET_SUPPORTING_WM_CHECK"):
                wait_until_asleep(self._client_pid(self._handle(window_id)), CATCH_UP_TIMEOUT_S)

    def root_text(self, name: str) -> str:
        return self._text(self._root, name)

    def _take_events(self) -> list[Any]:
        """The server reports each change to a window, so the lists are asked for again only after one."""
        self._display.sync()
        events = []
        while self._display.pending_events():
            events.append(event := self._display.next_event())
            if event.type != X.ClientMessage and (event.type != X.PropertyNotify or event.atom in self._described_by):
                self._stacked = self._popups = None
        return events

    def _list_windows(self) -> Sequence[Window]:
        self._root.change_attributes(event_mask=_ROOT_EVENTS)
        if not self._numbers(self._root, "_NET_SUPPORTING_WM_CHECK"):
            raise Unavailable("The display has no window manager; start one (openbox, say), or use --private.")
        windows = []
        for handle in map(self._handle, reversed(self._numbers(self._root, "_NET_CLIENT_LIST_STACKING"))):
            handle.change_attributes(event_mask=X.StructureNotifyMask | X.PropertyChangeMask)
            with suppress(XError):  # It closed meanwhile.
                if window := self._describe(handle):
                    windows.append(window)
        return tuple(windows)

    def _list_popups(self) -> Sequence[Popup]:
        self._root.change_attributes(event_mask=_ROOT_EVENTS)
        popups = []
        for handle in self._root.query_tree().children:
            with suppress(XError):
                attributes = handle.get_attributes()
                on_show = attributes.map_state == X.IsViewable and attributes.win_class == X.InputOutput
                if not (on_show and attributes.override_redirect):
                    continue
                area = self._area(handle)
                if min(area.width, area.height) < _SMALLEST_POPUP or self._is(handle, "DND", "DOCK"):
                    continue
                is_notification = self._is(handle, "NOTIFICATION")
                # Chromium gives its lists of suggestions that type too.
                is_foreign = is_notification and not self._is_of_focused_program(handle)
                popups.append(Popup(area, is_notification or self._is(handle, "TOOLTIP"), is_foreign))
        return tuple(popups)

    def _is_of_focused_program(self, handle: XWindow) -> bool:
        focused = next((one for one in self.stacked() if one.id == self.focused_id()), None)
        return bool(focused and focused.pid in (*self._numbers(handle, "_NET_WM_PID"), self._client_pid(handle)))

    def _ping(self, window_id: int, timeout_s: float) -> bool:
        """A program answers a ping only after the events that came before it."""
        handle, ping = self._handle(window_id), self._atom("_NET_WM_PING")
        try:
            if ping not in self._numbers(handle, "WM_PROTOCOLS"):
                wait_until_asleep(self._client_pid(handle), timeout_s)
                return True
        except XError:
            return True
        question = [ping, X.CurrentTime, window_id, next(self._ping_serials)]
        self._root.change_attributes(event_mask=_ROOT_EVENTS)
        handle.send_event(self._message(handle, "WM_PROTOCOLS", *question))
        return self._await_answer(question, time.monotonic() + timeout_s)

    def _await_answer(self, expected: list[int], deadline: float) -> bool:
        while time.monotonic() < deadline:
            has_closed = expected[2] not in self._numbers(self._root, "_NET_CLIENT_LIST")
            messages = [event for event in self._take_events() if event.type == X.ClientMessage]
            if has_closed or any(list(message.data[1][:4]) == expected for message in messages):
                return True
            select.select([self._display], [], [], 0.02)
        return False

    def _describe(self, handle: XWindow) -> Window | None:
        if self._is(handle, "DESKTOP", "DOCK", "SPLASH", "NOTIFICATION"):
            return None
        area = self._area(handle)
        left, right, top, bottom = self._numbers(handle, "_NET_FRAME_EXTENTS") or (0, 0, 0, 0)
        owner = next(iter(self._numbers(handle, "WM_TRANSIENT_FOR")), None)
        return Window(
            id=handle.id,
            title=self._text(handle, "_NET_WM_NAME") or self._text(handle, "WM_NAME"),
            program=self._text(handle, "WM_CLASS").rstrip("\0").split("\0")[-1],
            area=area,
            outer=Rect(area.left - left, area.top - top, area.right + right, area.bottom + bottom),
            pid=next(iter(self._numbers(handle, "_NET_WM_PID")), None) or self._client_pid(handle),
            owner=owner,
            is_dialog=owner is not None or self._is(handle, "DIALOG"),
            minimized=handle.get_attributes().map_state != X.IsViewable,
        )

    def _client_pid(self, handle: XWindow) -> int | None:
        """The server knows it for a local program that does not say."""
        if not self._display.has_extension("X-Resource"):
            return None
        found = self._display.res_query_client_ids([{"client": handle.id, "mask": LocalClientPIDMask}]).ids
        return int(found[0].value[0]) if found and found[0].value else None

    def _area(self, handle: XWindow) -> Rect:
        size, origin = handle.get_geometry(), self._root.translate_coords(handle, 0, 0)
        return Rect(origin.x, origin.y, origin.x + size.width, origin.y + size.height)

    def _is(self, handle: XWindow, *kinds: str) -> bool:
        actual = self._numbers(handle, "_NET_WM_WINDOW_TYPE")
        return any(self._atom(f"_NET_WM_WINDOW_TYPE_{kind}") in actual for kind in kinds)

    def _tell_manager(self, about: XWindow, request: str, value: int) -> None:
        mask = X.SubstructureRedirectMask | X.SubstructureNotifyMask
        self._root.send_event(self._message(about, request, value), event_mask=mask)

    def _message(self, about: XWindow, kind: str, *values: int) -> ClientMessage:
        return ClientMessage(window=about, client_type=self._atom(kind), data=(32, [*values, 0, 0, 0, 0][:5]))

    def _handle(self, window_id: int) -> XWindow:
        return self._display.create_resource_object("window", window_id)

    def _atom(self, name: str) -> int:
        return int(self._display.get_atom(name))

    def _property(self, handle: XWindow, name: str) -> Any:
        found = handle.get_full_property(self._atom(name), X.AnyPropertyType, sizehint=256)
        return found.value if found else b""

    def _numbers(self, handle: XWindow, name: str) -> list[int]:
        return list(self._property(handle, name))

    def _text(self, handle: XWindow, name: str) -> str:
        return bytes(self._property(handle, name)).decode(errors="replace")
