"""Windows on a compositor that lists none, as GNOME and KDE do not.

Accessibility tells which program is active, though not where. That one is taken to fill the screen and the others to
be out of sight, so input is still refused when another program has the keyboard.
"""

import zlib
from collections.abc import Callable, Sequence
from functools import reduce

from desktop_agent.desktop.processes import program_of, wait_until_asleep
from desktop_agent.desktop.wayland.reports import Reports, Surface
from desktop_agent.domain.geometry import Rect
from desktop_agent.domain.windows import Popup, Window

_SHELL = frozenset({"gnome-shell", "plasmashell", "kwin_wayland"})


class UnlistedWindows:
    def __init__(self, reports: Reports, monitors: Callable[[], Sequence[Rect]]) -> None:
        self._reports = reports
        self._monitors = monitors

    def stacked(self) -> Sequence[Window]:
        whole, surfaces = reduce(Rect.union, self._monitors()), self._surfaces()
        windows: list[Window] = []
        for one in surfaces:
            others = (other for other in surfaces if other.pid == one.pid and not other.is_dialog)
            owner = next(map(_id, others), None) if one.is_dialog else None
            hidden = bool(windows) or not one.is_active
            facts = (one.pid, owner, one.is_dialog, hidden)
            windows.append(Window(_id(one), one.title, program_of(one.pid), whole, whole, *facts, has_place=False))
        return windows

    def focused_id(self) -> int | None:
        return next((_id(one) for one in self._surfaces() if one.is_active), None)

    def focus(self, window: Window) -> None:
        """The compositor may refuse, and only mark the window."""
        for surface in self._surfaces():
            if _id(surface) == window.id:
                self._reports.grab_focus(surface)

    def popups(self) -> Sequence[Popup]:
        return []

    def wait_until_idle(self, window: Window, timeout_s: float) -> bool:
        return wait_until_asleep(window.pid, timeout_s)

    def _surfaces(self) -> list[Surface]:
        found = [one for one in self._reports.surfaces() if not one.is_popup and program_of(one.pid) not in _SHELL]
        return sorted(found, key=lambda one: (not one.is_active, not one.is_dialog))


def _id(surface: Surface) -> int:
    return zlib.crc32("".join(surface.branch.node).encode())
