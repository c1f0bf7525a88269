"""Finds a window on the accessibility bus and reads it. Only that window's program is ever called."""

import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TypeVar

from desktop_agent.desktop.atspi.bus import REGISTRY, Bus, find_address
from desktop_agent.desktop.atspi.calibration import Calibration, calibrate
from desktop_agent.desktop.atspi.controls import read_controls
from desktop_agent.desktop.atspi.tree import Branch, inspect, walk
from desktop_agent.desktop.atspi.vocabulary import Flag, Kind, role_of
from desktop_agent.domain.desktop import Control
from desktop_agent.domain.elements import Role
from desktop_agent.domain.windows import Window

T = TypeVar("T")

_REST_AFTER_TIMEOUT_S = 5.0
_WORST_FIT = 60
_MENU_ROLES = (Role.MENU, Role.MENU_ITEM)
_POPUP_KINDS = frozenset({Kind.WINDOW, Kind.POPUP_MENU, Kind.MENU, Kind.LIST, Kind.LIST_BOX})


class AtspiAccessibility:
    def __init__(self, environment: Mapping[str, str], advertised_address: str) -> None:
        self._environment = environment
        self._advertised_address = advertised_address
        self._bus: Bus | None = None
        self._silent_until: dict[int | None, float] = {}

    def close(self) -> None:
        if self._bus:
            self._bus.close()
        self._bus = None

    def controls(self, window: Window, with_popups: bool) -> Sequence[Control]:
        def read(bus: Bus, top: Branch, others: list[Branch], calibration: Calibration) -> list[Control]:
            popups = [other for other in others if with_popups and other.kind in _POPUP_KINDS]
            return read_controls(
                bus, walk(bus, [top, *popups], partial(_without_closed_menus, with_popups)), calibration
            )

        return self._read(window, read)

    def menu_paths(self, window: Window) -> Sequence[tuple[str, ...]]:
        return self._read(window, lambda bus, top, *_: _menu_paths(bus, top))

    def _read(self, window: Window, read: Callable[[Bus, Branch, list[Branch], Calibration], list[T]]) -> list[T]:
        if time.monotonic() < self._silent_until.get(window.pid, 0):
            return []
        try:
            bus = self._connect()
            found = bus and _find_window(bus, window)
            return read(bus, *found) if bus and found else []
        except (OSError, ValueError, RuntimeError):  # A timeout, a bus that closed, or an address that is none.
            self._silent_until[window.pid] = time.monotonic() + _REST_AFTER_TIMEOUT_S
            self.close()
            return []

    def _connect(self) -> Bus | None:
        if not self._bus and (address := find_address(self._environment, self._advertised_address)):
            self._bus = Bus(address)
        return self._bus


def _without_closed_menus(any_is_open: bool, level: list[Branch]) -> list[Branch]:
    """The entries of a bar's closed menus are most of a large program's tree."""
    menus = [one for one in level if one.kind == Kind.MENU and one.parent and one.parent.kind == Kind.MENU_BAR]
    menus = [one for one in menus if not one.is_in_a_page]
    closed = [one for one in menus if not one.flags & Flag.SELECTED]
    if any_is_open and closed == menus:  # The program does not say which.
        return level
    return [one for one in level if one not in closed]


def _find_window(bus: Bus, window: Window) -> tuple[Branch, list[Branch], Calibration] | None:
    """The window's branch, the program's other top-level branches, and how its boxes map to the desktop."""
    programs = bus.children([REGISTRY])[0]
    own = [node for node, pid in zip(programs, bus.process_ids(programs), strict=True) if pid == window.pid]
    for program in own:
        bus.go_direct(program)
    tops = inspect(bus, [(top, None) for children in bus.children(own) for top in children])
    tops = [top for top in tops if top.kind != Kind.TOOL_TIP]
    toolkits = bus.ask([one.get(f"Application.{name}") for one in own[:1] for name in ("ToolkitName", "Version")])
    for top in tops:
        top.is_gtk4 = " ".join(map(str, toolkits)).lower().startswith("gtk 4.")
    names = bus.ask([top.node.get("Accessible.Name") for top in tops])
    extents = bus.ask([top.extents_call() for top in tops])
    fits = [
        (name != window.title, fit.misfit, not top.flags & Flag.ACTIVE, top, fit)
        for top, name, reported in zip(tops, names, extents, strict=True)
        if reported and reported[2] > 0 and (fit := calibrate(reported, window)).misfit < _WORST_FIT
    ]
    if not fits:
        return None
    *_, best, calibration = min(fits, key=lambda fit: fit[:3])
    return best, [top for top in tops if top is not best], calibration


def _menu_paths(bus: Bus, top: Branch) -> list[tuple[str, ...]]:
    def is_in_bar(branch: Branch) -> bool:
        return any(ancestor.kind == Kind.MENU_BAR for ancestor in branch.lineage()[:-1])

    def leads_to_menus(branch: Branch) -> bool:
        is_container = bool(branch.flags & Flag.SHOWING) and role_of(branch.kind, branch.flags) is None
        return branch is top or is_container or is_in_bar(branch)

    branches = walk(bus, [top], lambda level: list(filter(leads_to_menus, level)), hidden_too=True)
    entries = [one for one in branches if is_in_bar(one) and role_of(one.kind, one.flags) in _MENU_ROLES]
    names = dict(zip(entries, bus.ask([entry.node.get("Accessible.Name") for entry in entries]), strict=True))
    return [
        tuple(name.strip() for step in entry.lineage() if (name := names.get(step)))
        for entry in entries
        if names[entry]
    ]
