"""Keeps text that is meant for a page out of the address bar, from where it would go to a search engine."""

import re
from enum import Enum, auto

from desktop_agent.domain.actions import Click, Press, Type
from desktop_agent.domain.desktop import Launcher
from desktop_agent.domain.elements import Element
from desktop_agent.domain.outcomes import Verdict
from desktop_agent.domain.planners import Move
from desktop_agent.domain.scenes import Scene
from desktop_agent.execution.findings import Attempt, Finding
from desktop_agent.perception.address_bar import address_bar, is_an_address, looks_focused
from desktop_agent.safety.keyboard_focus import reported_focus
from desktop_agent.safety.program_kinds import Kind, ProgramKinds

_TO_THE_BAR = frozenset({"ctrl+l", "alt+d", "f6", "ctrl+k", "ctrl+e", "ctrl+t"})
_EDITS = frozenset({"ctrl+a", "ctrl+v", "backspace", "delete", "home", "end", "left", "right", "shift+end"})
_PASTES = frozenset({"ctrl+v", "ctrl+shift+v", "shift+insert"})
_NAMES_THE_BAR = re.compile(r"\b(?:address|url|location)(?: and search)? ?bar\b|omnibox", re.I)
_REFUSAL = (
    "The text would have gone into the browser's address bar, so it was not typed; name a field of the page, or press"
    " Ctrl+L first if the address bar is meant."
)


class _Arrival(Enum):
    """How the run's own input has placed the keyboard."""

    UNKNOWN = auto()
    IN_THE_PAGE = auto()
    BY_TAB = auto()
    BAR_CLICKED = auto()
    BAR_NAMED = auto()


class AddressGuard:
    def __init__(self, launcher: Launcher, task: str) -> None:
        self._kinds = ProgramKinds(launcher)
        self._task = task
        self._window_id: int | None = None
        self._arrival = _Arrival.UNKNOWN

    def refusal(self, move: Move, attempt: Attempt) -> Finding | None:
        """To be asked just before each input. The bar takes an address, and other text only where it was asked for."""
        action, scene, element = attempt.action, attempt.before, attempt.element
        window = scene.window
        if not window or window.is_dialog or self._kinds.of(window) is not Kind.BROWSER:
            return None
        arrival = self._arrival if window.id == self._window_id else _Arrival.UNKNOWN
        if element and isinstance(action, Click | Type):
            arrival = self._arrival_at(element, move, scene, arrival)
        text = action.text if isinstance(action, Type) else ""
        keys = action.keys if isinstance(action, Press) else ""
        may_be_there = arrival is _Arrival.BAR_NAMED or (arrival is not _Arrival.BY_TAB and is_an_address(text))
        if (text or keys in _PASTES) and not may_be_there and _is_in_the_bar(scene, arrival):
            return Finding(Verdict.NOT_FOUND, _REFUSAL)
        self._window_id, self._arrival = window.id, _after(arrival, text, keys)
        return None

    def _arrival_at(self, element: Element, move: Move, scene: Scene, earlier: _Arrival) -> _Arrival:
        if not _lies_in_the_bar(element, scene):
            return _Arrival.IN_THE_PAGE
        target = move.action.targets[0]
        # A name that the planner has only copied from the screen says nothing of what was meant. A routine's does.
        is_recorded = move.grounder is not None and bool(element.name) and element.name in (target.name, target.label)
        is_named = is_recorded or _NAMES_THE_BAR.search(f"{target.phrase} {self._task}")
        return _Arrival.BAR_NAMED if is_named or earlier is _Arrival.BAR_NAMED else _Arrival.BAR_CLICKED


def _after(arrival: _Arrival, text: str, keys: str) -> _Arrival:
    if keys in _TO_THE_BAR:
        return _Arrival.BAR_NAMED
    if "\t" in text or keys in ("tab", "shift+tab"):
        return _Arrival.BY_TAB
    return _Arrival.UNKNOWN if "\n" in text or (keys and keys not in _EDITS) else arrival


def _is_in_the_bar(scene: Scene, arrival: _Arrival) -> bool:
    if arrival in (_Arrival.IN_THE_PAGE, _Arrival.BAR_CLICKED):
        return arrival is _Arrival.BAR_CLICKED
    if focus := reported_focus(scene):
        return _lies_in_the_bar(focus, scene)
    bar = address_bar(scene, scene.accessible) or address_bar(scene, scene.elements)
    return bar is not None and looks_focused(scene, bar)


def _lies_in_the_bar(element: Element, scene: Scene) -> bool:
    if element.box.top > scene.region.top + scene.region.height / 3:
        return False
    bar = address_bar(scene, scene.accessible if element.source == "accessibility" else scene.elements)
    return bar is not None and bar.contains(element.box.center)
