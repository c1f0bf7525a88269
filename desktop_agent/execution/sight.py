"""The run's view of the desktop: the planner's View, and what the executor waits on."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from desktop_agent.domain.coordinates import to_box
from desktop_agent.domain.desktop import Desktop
from desktop_agent.domain.elements import TAKES_TYPING, Element, Role
from desktop_agent.domain.frames import crop
from desktop_agent.domain.parts import Grounder
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.targets import Candidate, Grounding, Target
from desktop_agent.domain.windows import Application, Window
from desktop_agent.execution.attention import Attention
from desktop_agent.execution.way import Way
from desktop_agent.perception.changes import changed_boxes
from desktop_agent.perception.observer import Observer
from desktop_agent.safety.stop import Stop

T = TypeVar("T")

_QUIET_S = 0.1
_GLANCE_S = 0.025
_LONGEST_SETTLING_S = 1.5
_JUST_SEEN_S = 0.015
"""About a frame of the display. The planner and each stage of a step ask for a look in quick succession."""
_FRESH_S = 2.0
_TOOLTIP_DELAY_S = 1.5
_HOLDS_A_VALUE = TAKES_TYPING | {Role.DROP_DOWN, Role.SLIDER}


class Sight:
    def __init__(
        self,
        desktop: Desktop,
        observer: Observer,
        attention: Attention,
        grounder: Grounder,
        stop: Stop,
        way: Way | None = None,
    ) -> None:
        self._way = way
        self.can_be_shown = False
        self.is_dry_run = False
        self.observer = observer
        self.attention = attention
        self._desktop = desktop
        self._grounder = grounder
        self._stop = stop
        self._last: tuple[Scene, float] | None = None
        self._still_since = self._looked_at = 0.0

    @property
    def home(self) -> Path:
        return Path.home()

    def look(self) -> Scene:
        """While nothing has changed this is the same Scene, so what was read of it is not read again."""
        self._stop.check()
        is_just_seen = time.monotonic() - self._looked_at < _JUST_SEEN_S
        if self._last and is_just_seen and self._last[0].window == self.attention.current():
            return self._last[0]
        return self._look_again()

    def _look_again(self) -> Scene:
        scene = self.observer.look(self.attention.current())
        is_the_same = self._last and _looks_the_same(self._last[0], scene)
        self._looked_at = time.monotonic()
        if not (self._last and is_the_same):
            self._still_since = time.monotonic()
        elif time.monotonic() - self._last[1] < _FRESH_S:
            scene = self._last[0]
            if not scene.pixels_were_read:
                return scene
        self._last = (scene, time.monotonic())
        return scene

    def forget(self) -> None:
        """Input can change what a program reports without changing a pixel."""
        self._last = None

    def settled(
        self, quiet_s: float = _QUIET_S, timeout_s: float = _LONGEST_SETTLING_S, since: float | None = None
    ) -> Scene:
        """The scene once it has stopped changing. An animation that never ends costs the timeout.

        Stillness counts from now, or from the earlier moment `since`, so that work done meanwhile is not waited again.
        """
        started = time.monotonic()
        while True:
            scene, now = self._look_again(), time.monotonic()
            left_s = max(self._still_since, since or started) + quiet_s - now
            if now - started > timeout_s or (left_s <= 0 and not _is_unpainted(scene)):
                return scene
            self._stop.pause(left_s if 0 < left_s < _GLANCE_S else _GLANCE_S)

    def find(self, target: Target, patience_s: float = 0) -> Grounding:
        return self.locate(target, patience_s)[1]

    def locate(
        self, target: Target, patience_s: float = 0, grounder: Grounder | None = None
    ) -> tuple[Scene, Grounding]:
        tries: list[tuple[Scene, Grounding]] = []

        def try_in(scene: Scene) -> None:
            tries[:] = [(scene, grounder.locate(target, scene) if grounder else self.ground(target, scene))]

        def is_there() -> bool:
            try_in(self.look())
            if self._way and self._way.clear(*tries[0]):
                self.forget()
                try_in(self.settled())
            return tries[0][1].status != "not_found"

        self.wait_until(is_there, patience_s)
        return tries[0]

    def wait_until(self, look: Callable[[], T | None], timeout_s: float) -> T | None:
        scene = self.look()
        if (found := look()) or not timeout_s:
            return found
        for _ in self._stop.polls(timeout_s):
            if self.look() is not scene:
                scene = self.settled()
                if found := look():
                    break
        return found

    def tooltip(self) -> str:
        if (
            not self.wait_until(lambda: self.look().tooltips, _TOOLTIP_DELAY_S)
            or not (scene := self.settled()).tooltips
        ):
            return ""
        return " ".join(element.name for element in self.observer.read_part(scene, scene.tooltips[-1]) if element.name)

    def ground(self, target: Target, scene: Scene) -> Grounding:
        if element := _still_there(target, scene, self.observer):
            return Grounding("found", (Candidate(element, 1.0, element.source),))
        grounding = self._grounder.locate(target, scene.part(target.within) if target.within else scene)
        if grounding.status == "ambiguous" and (place := target.seen_at):
            there = [one for one in grounding.candidates if one.element.box.contains(place.center)]
            return replace(grounding, status="found", candidates=tuple(there)) if there else grounding
        return grounding

    def windows(self) -> Sequence[Window]:
        return self.attention.open_windows()

    def menu_paths(self) -> Sequence[tuple[str, ...]]:
        window, accessibility = self.attention.current(), self._desktop.accessibility
        return accessibility.menu_paths(window) if window and accessibility else ()

    def applications(self, name: str) -> Sequence[Application]:
        return self._desktop.launcher.find_all(name)


def _looks_the_same(one: Scene, other: Scene) -> bool:
    if (one.window, one.popups, one.tooltips) != (other.window, other.popups, other.tooltips):
        return False
    return not changed_boxes(one.frame, other.frame, other.region)


def _is_unpainted(scene: Scene) -> bool:
    """A new window is one flat colour until its program has drawn it, which on a busy machine can take seconds."""
    if not scene.window or scene.window.minimized:
        return False
    inside = crop(scene.frame.image, to_box(scene.window.area, scene.frame).intersection(scene.frame.bounds))
    return inside.size > 0 and all((part == inside[0, 0]).all() for part in (inside[::8, ::8], inside))


def _still_there(target: Target, scene: Scene, observer: Observer) -> Element | None:
    """The very element that the planner picked from an earlier look. What it holds may have changed."""
    if not (place := target.seen_at):
        return None
    if not target.role:
        is_only_a_place = not (target.phrase or target.name or target.label)
        return Element(Role.TEXT, place, "text", observer.read_line(scene, place.grown(2))) if is_only_a_place else None
    holds_a_value = target.role in _HOLDS_A_VALUE
    for elements in scene.cheapest_first():
        alike = [one for one in elements if one.role is target.role and (holds_a_value or one.name == target.name)]
        best = max(alike, key=lambda one: one.box.overlap(place), default=None)
        if best and best.box.overlap(place) > 0.7:
            return best
    if holds_a_value and not target.name and not target.label:  # Nothing but its place is known of it.
        return Element(target.role, place, "text", value=observer.read_line(scene, place))
    return None
