"""UI Automation and the macOS accessibility API, through xa11y."""

import logging
import queue
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import replace
from typing import Any, TypeVar

from desktop_agent.desktop.portable.titles import likeness
from desktop_agent.desktop.portable.vocabulary import role_of, states_of
from desktop_agent.domain.desktop import Control
from desktop_agent.domain.elements import TAKES_TYPING, Role, State
from desktop_agent.domain.geometry import Point, Rect
from desktop_agent.domain.windows import Window

T = TypeVar("T")

_WALK_TIMEOUT_S = 4.0
_GIVE_UP_AFTER_S = 6.0
_MOST_NODES = 4000
_MOST_CHILDREN = 400
_LEAST_OVERLAP = 0.5
_LEAVES = frozenset({"button", "check_box", "radio_button", "static_text", "slider", "link", "scroll_bar", "table"})
"""Listing a spreadsheet's cells can wedge it, and xa11y cannot count them first; tables are left to the pixels."""
_NEEDS_NAME = (Role.TEXT, Role.ITEM, Role.ICON, Role.MENU, Role.MENU_ITEM)
_LABELLED = TAKES_TYPING | {Role.DROP_DOWN, Role.SLIDER}
_log = logging.getLogger(__name__)


class Xa11yAccessibility:
    def __init__(self, is_password_at: Callable[[Point], bool] = lambda point: False) -> None:
        """`is_password_at` makes up for a system where xa11y cannot tell a password field."""
        self._is_password_at = is_password_at
        self._stuck: dict[int, Future[Any]] = {}

    def controls(self, window: Window, with_popups: bool) -> Sequence[Control]:
        return self._read(window, lambda tops: list(self._controls(window, tops, with_popups)))

    def menu_paths(self, window: Window) -> Sequence[tuple[str, ...]]:
        return self._read(window, lambda tops: list(_menu_paths(self._own(window, tops))))

    def _read(self, window: Window, read: Callable[[list[Any]], list[T]]) -> list[T]:
        """xa11y's calls have no deadline, so they are made on a thread that can be left behind."""
        if (pid := window.pid) is None or (pid in self._stuck and not self._stuck[pid].done()):
            return []
        reading = _in_background(lambda: read(_top_levels(pid, window.menu_bar is not None)))
        try:
            return reading.result(_GIVE_UP_AFTER_S)
        except TimeoutError:
            self._stuck[pid] = reading
        except Exception as error:  # Pixels still work, whatever went wrong here.
            _log.info("No accessibility in %s: %s", window.program, error)
        return []

    def _own(self, window: Window, tops: list[Any]) -> list[Any]:
        """The window's element, and the program's menu bar where that is outside it."""
        frames = [top for top in tops if top.role != "menu_bar"]
        frames += [child for top in frames if window.is_dialog for child in _children(top)]  # A dialog may be nested.
        fits = [(area.overlap(window.outer), one) for one in frames if (area := self._area(one))]
        fitting = [(likeness(window.title, one.name), fit, one) for fit, one in fits if fit > _LEAST_OVERLAP]
        best = [max(fitting, key=lambda found: found[:2])[-1]] if fitting else []
        return best + [top for top in tops if top.role == "menu_bar"]

    def _controls(self, window: Window, tops: list[Any], with_popups: bool) -> Iterator[Control]:
        def is_showing(element: Any) -> bool:
            return bool(element.visible and (element.role != "menu" or (with_popups and self._area(element))))

        menus = [top for top in tops if with_popups and top.role in ("menu", "list")]
        for *above, element in _walk([*self._own(window, tops), *menus], is_showing):
            parent = above[-1] if above else element
            role, area = role_of(element, parent), self._area(element)
            if not role or not area:
                continue
            name = (element.name or (element.value if role in (Role.TEXT, Role.ITEM) else "") or "").strip()
            if not name and role in _NEEDS_NAME:
                continue
            control = Control(
                role,
                area,
                name,
                description=(element.description or "").strip(),
                states=states_of(element, role),
                group=repr(parent.bounds),
                in_popup=any(one.role in ("menu", "combo_box") or one in menus for one in above),
            )
            yield self._with_value(control, element) if role in _LABELLED else control

    def _with_value(self, control: Control, element: Any) -> Control:
        value = element.value
        if control.role is Role.SLIDER and element.numeric_value is not None:
            value = f"{element.numeric_value:g}"
        elif control.role in TAKES_TYPING and not set(value or "") - set("•●*"):
            value = value or ""
            if control.role is Role.FIELD and self._is_password_at(control.area.center):
                control = replace(control, states=control.states | {State.PASSWORD})
        # Both systems name a field by its label. Windows ends lines with CR LF, or with CR alone.
        lines = value and value.replace("\r\n", "\n").replace("\r", "\n")
        return replace(control, name="", label=control.name, value=lines)

    def _area(self, element: Any) -> Rect | None:
        """xa11y's units are the desktop's: points on macOS and, since 0.15, physical pixels on Windows."""
        box = element.bounds
        if not box or min(box.width, box.height) < 2:
            return None
        return Rect(box.x, box.y, box.x + box.width, box.y + box.height)


def _top_levels(pid: int, with_menu_bar: bool) -> list[Any]:
    import xa11y

    tops = list(xa11y.App.by_pid(pid, timeout=0).children())
    if with_menu_bar:
        tops += [bar.as_element() for bar in xa11y.ShellSurface.list() if bar.kind == "menu_bar" and bar.pid == pid]
    return tops


def _children(element: Any) -> list[Any]:
    import xa11y

    try:
        return list(element.children())
    except xa11y.XA11yError:  # It closed meanwhile.
        return []


def _walk(roots: Sequence[Any], wanted: Callable[[Any], bool]) -> list[tuple[Any, ...]]:
    """Each wanted element after its ancestors, a level at a time, as far as the limits of size and time allow."""
    deadline = time.monotonic() + _WALK_TIMEOUT_S
    lineages: list[tuple[Any, ...]] = [(root,) for root in roots]
    for lineage in lineages:
        if len(lineages) > _MOST_NODES or time.monotonic() > deadline:
            break
        if lineage[-1].role not in _LEAVES and len(children := _children(lineage[-1])) <= _MOST_CHILDREN:
            lineages += [(*lineage, child) for child in children if wanted(child)]
    return lineages


def _menu_paths(roots: Sequence[Any]) -> Iterator[tuple[str, ...]]:
    """Windows reports the entries of a menu only while it is open, so there this gives the bar alone."""
    for lineage in _walk(roots, lambda element: element.role in ("menu_bar", "menu", "menu_item", "group")):
        if lineage[-1].role == "menu_item" and lineage[-1].name and any(one.role == "menu_bar" for one in lineage):
            yield tuple(one.name.strip() for one in lineage if one.role == "menu_item" and one.name)


_jobs: queue.SimpleQueue[tuple[Future[Any], Callable[[], Any]]] = queue.SimpleQueue()
_idle_threads = threading.Semaphore(0)


def _in_background(job: Callable[[], T]) -> Future[T]:
    """The threads never end, since COM objects die with theirs. An executor's would hold up the exit when stuck."""
    if not _idle_threads.acquire(blocking=False):
        threading.Thread(target=_serve, name="accessibility", daemon=True).start()
    future: Future[T] = Future()
    _jobs.put((future, job))
    return future


def _serve() -> None:
    while True:
        future, job = _jobs.get()
        try:
            future.set_result(job())
        except Exception as error:
            future.set_exception(error)
        _idle_threads.release()
