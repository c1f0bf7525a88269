"""Windows and monitors, through Quartz and the accessibility API."""

import time
from collections.abc import Sequence
from typing import Any

import ApplicationServices as Ax
import Quartz

from desktop_agent.desktop.bursts import CATCH_UP_TIMEOUT_S
from desktop_agent.desktop.macos.listing import Listing, popups_in, windows_in
from desktop_agent.desktop.portable.titles import UNLIKE, likeness
from desktop_agent.domain.geometry import Rect
from desktop_agent.domain.windows import Popup, Window

_MOST_MONITORS = 16
_ANSWER_TIMEOUT_S = 1.0
_DELIVERY_S = 0.05
_TEXT_ROLES = ("AXTextField", "AXTextArea", "AXComboBox")


def monitors() -> Sequence[Rect]:
    """In points. The main display comes first."""
    _, displays, count = Quartz.CGGetActiveDisplayList(_MOST_MONITORS, None, None)
    bounds = [Quartz.CGDisplayBounds(display) for display in (displays or ())[:count]]
    areas = [
        Rect(0, 0, round(one.size.width), round(one.size.height)).moved(round(one.origin.x), round(one.origin.y))
        for one in bounds
    ]
    return list(dict.fromkeys(areas))  # Mirrored displays are one.


class MacWindows:
    def stacked(self) -> Sequence[Window]:
        # Only the list of what is on the screen is in order.
        hidden = [one for one in _listing(Quartz.kCGWindowListOptionAll) if not one.get("kCGWindowIsOnscreen")]
        return windows_in([*_listing(Quartz.kCGWindowListOptionOnScreenOnly), *hidden])

    def focused_id(self) -> int | None:
        return window.id if (window := self._focused()) else None

    def focus(self, window: Window) -> None:
        program = _program(window)
        elements = _attribute(program, Ax.kAXWindowsAttribute) or ()
        fits = [(likeness(window.title, _attribute(one, Ax.kAXTitleAttribute)), one) for one in elements]
        fit, element = max(fits, key=lambda pair: pair[0], default=(UNLIKE, None))
        if fit != UNLIKE:
            Ax.AXUIElementSetAttributeValue(element, Ax.kAXMinimizedAttribute, False)
            Ax.AXUIElementSetAttributeValue(element, Ax.kAXMainAttribute, True)
            Ax.AXUIElementPerformAction(element, Ax.kAXRaiseAction)
        Ax.AXUIElementSetAttributeValue(program, Ax.kAXFrontmostAttribute, True)

    def popups(self) -> Sequence[Popup]:
        return popups_in(_listing(Quartz.kCGWindowListOptionOnScreenOnly))

    def wait_until_idle(self, window: Window, timeout_s: float) -> bool:
        """A program answers on the thread that takes its input. One with no accessibility refuses at once."""
        time.sleep(_DELIVERY_S)
        asked_at = time.monotonic()
        error, _ = Ax.AXUIElementCopyAttributeValue(_program(window, timeout_s), Ax.kAXRoleAttribute, None)
        return bool(error != Ax.kAXErrorCannotComplete) or time.monotonic() - asked_at < timeout_s / 2

    def let_focused_catch_up(self) -> None:
        if window := self._focused():
            self.wait_until_idle(window, CATCH_UP_TIMEOUT_S)

    def _focused(self) -> Window | None:
        """NSWorkspace would be stale here, since this process runs no event loop."""
        shown = windows_in(_listing(Quartz.kCGWindowListOptionOnScreenOnly))
        front = _attribute(Ax.AXUIElementCreateSystemWide(), Ax.kAXFocusedApplicationAttribute)
        if front is None:
            return next((window for window in shown if _attribute(_program(window), Ax.kAXFrontmostAttribute)), None)
        own = [window for window in shown if window.pid == Ax.AXUIElementGetPid(front, None)[1]]
        element = _attribute(front, Ax.kAXFocusedWindowAttribute)
        title = _attribute(element, Ax.kAXTitleAttribute) if element is not None else None
        # A palette lies in front of the window that has the keyboard.
        titled = max(own, key=lambda one: likeness(one.title, title), default=None)
        return next((one for one in own if one.is_dialog or one is titled), None)


def is_editing_text() -> bool:
    """A terminal is a text area too, but its text cannot be set."""
    element = _attribute(Ax.AXUIElementCreateSystemWide(), Ax.kAXFocusedUIElementAttribute)
    if element is None or _attribute(element, Ax.kAXRoleAttribute) not in _TEXT_ROLES:
        return False
    error, is_settable = Ax.AXUIElementIsAttributeSettable(element, Ax.kAXValueAttribute, None)
    return bool(is_settable and not error)


def _listing(option: int) -> Listing:
    found = Quartz.CGWindowListCopyWindowInfo(option | Quartz.kCGWindowListExcludeDesktopElements, 0)
    return list(found or ())


def _program(window: Window, timeout_s: float = _ANSWER_TIMEOUT_S) -> Any:
    program = Ax.AXUIElementCreateApplication(window.pid or 0)
    Ax.AXUIElementSetMessagingTimeout(program, timeout_s)
    return program


def _attribute(element: Any, name: str) -> Any:
    error, value = Ax.AXUIElementCopyAttributeValue(element, name, None)
    return None if error else value
