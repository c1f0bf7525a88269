"""Monitors, in physical pixels."""

from collections.abc import Sequence
from ctypes import POINTER
from ctypes.wintypes import BOOL, HANDLE, LPARAM, RECT
from typing import Any

from desktop_agent.desktop.windows.api import prototype, rect_of, win32
from desktop_agent.domain.geometry import Point, Rect

_PER_MONITOR_AWARE_V2 = -4


def use_physical_pixels() -> None:
    """Only a process's first choice counts, so this comes before pyautogui, which would choose one scale for all."""
    win32().SetProcessDpiAwarenessContext(_PER_MONITOR_AWARE_V2)


def monitors() -> Sequence[Rect]:
    """The primary monitor, which is at the origin, comes first."""
    areas = []

    def note(_monitor: int, _context: int, area: Any, _data: int) -> bool:
        areas.append(rect_of(area.contents))
        return True

    win32().EnumDisplayMonitors(None, None, prototype(BOOL, HANDLE, HANDLE, POINTER(RECT), LPARAM)(note), 0)
    return sorted(dict.fromkeys(areas), key=lambda area: not area.contains(Point(0, 0)))
