"""Turns actions into input events, checking for a stop and a pause before each."""

import math
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

from desktop_agent.domain.actions import Action, Click, Drag, Hover, Press, Scroll, Type
from desktop_agent.domain.desktop import Desktop, FocusMoved
from desktop_agent.domain.errors import Halt, Unavailable
from desktop_agent.domain.geometry import Point
from desktop_agent.domain.keys import parse_chord
from desktop_agent.domain.listening import ButtonChanged, KeyPressed
from desktop_agent.domain.outcomes import Outcome
from desktop_agent.safety.hold import Act
from desktop_agent.safety.stop import Stop

T = TypeVar("T")
InputAction = Click | Drag | Hover | Press | Scroll | Type

_DOUBLE_CLICK_S = 0.5
_DOUBLE_CLICK_REACH = 8
_ARRIVAL_S = 0.02
"""Between arriving and pressing: menus and web pages arm a control only once they have seen the pointer on it."""
_KEY_FLASH_S = 0.3
_POINTER_PATIENCE_S = 5.0
_BETWEEN_CLICKS_S = 0.04
"""Two presses with the same time stamp can pass for one."""
_HEARING_S = 0.2
_DRAG_STEPS = 12
_DRAG_STEP_S = 0.02


class _Interrupted(BaseException):
    """A pause has come. Keys, buttons and the keymap are put back on the way out, before the person needs them."""


def selecting_all(is_a_field: bool, is_multiline: bool) -> tuple[str, ...]:
    """In Tk, Ctrl+A only goes to the start of the line. In GTK, Shift+End after it would spare the first line."""
    if not is_a_field:
        return ("ctrl+a",)
    return ("ctrl+home", "ctrl+shift+end") if is_multiline else ("ctrl+a", "shift+end")


class Hands:
    def __init__(self, desktop: Desktop, stop: Stop) -> None:
        self._desktop = desktop
        self._pointer = desktop.pointer
        self._keyboard = desktop.keyboard
        self._stop = stop
        self._last_click = (Point(0, 0), -math.inf)
        self._pauses_when_aimed: int | None = None
        self._repeats: tuple[Action, int] | None = None
        """How far an interrupted Press or Scroll had come."""
        self._began_s = math.inf

    @property
    def person_joined_in(self) -> bool:
        """Whether the person has clicked or typed since the latest action began."""
        return bool(self._stop.hold.acts_since(self._began_s))

    def despite_pauses(self, attempt: Callable[[], T]) -> T:
        """Calls `attempt`, which aims and acts, and calls it again if a pause came before its input was delivered."""
        outer = self._pauses_when_aimed
        try:
            while True:
                self._stop.check()
                self._pauses_when_aimed = self._stop.pauses
                with suppress(_Interrupted):
                    return attempt()
        finally:
            self._pauses_when_aimed, self._repeats = outer, None

    def without_repeating(self, keys: Callable[[], T]) -> T:
        """For input that must not begin again: after a pause it goes on with the key that was due."""
        outer, self._pauses_when_aimed = self._pauses_when_aimed, None
        try:
            return keys()
        finally:
            self._pauses_when_aimed = outer

    def perform(
        self,
        action: Action,
        points: Sequence[Point],
        before_key: Callable[[str], None] = lambda key: None,
        is_multiline: bool = False,
    ) -> None:
        """`points` are where the action's targets are. A Type's target has been clicked already.

        `before_key` is called with each character or shortcut just before it goes down, and may raise.
        """
        if self._pauses_when_aimed is None:
            return self.despite_pauses(lambda: self.perform(action, points, before_key, is_multiline))
        self._began_s = time.monotonic()
        match action:
            case Click():
                self.click(points[0], action)
            case Hover():
                self._arrive(points[0])
            case Drag():
                end = points[-1]
                self._drag(points[0], self._on_a_monitor(Point(end.x + action.offset[0], end.y + action.offset[1])))
            case Scroll():
                self._arrive(points[0])
                self._repeat(action, action.notches, lambda: self._turn_wheel(action))
            case Type():
                if action.replace:
                    for keys in [*selecting_all(bool(points), is_multiline), *["backspace"] * (not action.text)]:
                        self.press(keys, before_key)
                self._type(action, action.replace and bool(points), before_key)
            case Press():
                self._repeat(action, action.times, lambda: self.press(action.keys, before_key))
        return None

    def move(self, point: Point) -> None:
        for _ in self._stop.polls(_POINTER_PATIENCE_S):
            # Arriving from beside it gives the motion that toolkits need, even when the pointer was there already.
            self._pointer.move(Point(point.x + 1, point.y))
            self._pointer.move(point)
            if self._is_at(point):
                return
        raise Unavailable("Input is not reaching the desktop (the pointer did not move); allow programs to control it.")

    def click(self, point: Point, manner: Click | None = None) -> None:
        if self._pauses_when_aimed is None:
            return self.despite_pauses(lambda: self.click(point, manner))
        place, when = self._last_click
        if _distance(place, point) < _DOUBLE_CLICK_REACH:
            self._pace(max(when + _DOUBLE_CLICK_S - time.monotonic(), 0))
        self._arrive(point)
        self._pace(_ARRIVAL_S)
        with self._keyboard.holding(manner.modifiers if manner else ()):
            for press in range(manner.count if manner else 1):
                self._stop.check_stopped(_BETWEEN_CLICKS_S if press else 0)
                if not self._is_at(point):  # The person has just moved it.
                    self._pointer.move(point)
                with self._pointer.holding(manner.button if manner else "left"):
                    pass
        self._last_click = (point, time.monotonic())
        return None

    def press(self, keys: str, before_key: Callable[[str], None] = lambda key: None) -> None:
        if self._pauses_when_aimed is None:
            return self.despite_pauses(lambda: self.press(keys, before_key))
        self._clear(keys, before_key)
        with self._keyboard.holding(parse_chord(keys)):
            return None

    def _pace(self, seconds: float = 0) -> None:
        self._stop.check_stopped(seconds)
        if self._stop.hold.is_wanted or self._stop.pauses != self._pauses_when_aimed:
            raise _Interrupted

    def _clear(self, key: str, before_key: Callable[[str], None]) -> None:
        self._pace()
        try:
            before_key(key)
        except Halt:
            self._pace(_HEARING_S)  # If the person's click took the focus, that is a pause and no failure.
            raise

    def _arrive(self, point: Point) -> None:
        self._pace()
        self.move(point)
        self._pace()

    def _is_at(self, point: Point) -> bool:
        return _distance(self._pointer.position(), point) <= 2

    def _repeat(self, action: Action, times: int, once: Callable[[], None]) -> None:
        for done in range(self._repeats[1] if self._repeats and self._repeats[0] == action else 0, times):
            self._repeats = (action, done)
            once()
        self._repeats = None

    def _turn_wheel(self, action: Scroll) -> None:
        self._pace(0.005)
        self._pointer.scroll(action.direction)

    def _type(self, action: Type, replaces_a_field: bool, before_key: Callable[[str], None]) -> None:
        """After a pause it goes on at the caret, unless the person may have moved that."""
        text, typed, recent = action.text, 0, set[str]()
        window_id = self._desktop.windows.focused_id()

        def next_key() -> None:
            nonlocal typed
            if action.paced and text[typed] in recent:
                self._pace(_KEY_FLASH_S)
                recent.clear()
            recent.add(text[typed])
            self._clear(text[typed], before_key)
            typed += 1

        while True:
            try:
                return self._keyboard.type_text(text[typed:], next_key)
            except FocusMoved:  # `before_key` decides whether it is still the right window.
                typed -= 1
            except _Interrupted:
                if not typed:
                    raise
                self._stop.check()
                here = [act for act in self._stop.hold.acts_since(self._began_s) if act.window_id == window_id]
                if here and replaces_a_field and not set(text[:typed]) & set("\n\t"):
                    raise
                if any(map(_may_move_the_caret, here)):
                    reason = "You worked in the window while I was typing, so I did not type the rest; run it again."
                    raise Halt(Outcome.FAILED, reason) from None
                self._pauses_when_aimed = self._stop.pauses

    def _drag(self, start: Point, end: Point) -> None:
        self._arrive(start)
        self._pace(_ARRIVAL_S)
        with self._pointer.holding("left"):
            try:
                self._carry(start, end)
            except (Halt, _Interrupted):
                self._pointer.move(start)  # Letting go half way would drop it on whatever lies there.
                raise

    def _carry(self, start: Point, end: Point) -> None:
        for step in range(1, _DRAG_STEPS + 1):
            self._pace(_DRAG_STEP_S)
            share = step / _DRAG_STEPS
            self._pointer.move(
                Point(round(start.x + (end.x - start.x) * share), round(start.y + (end.y - start.y) * share))
            )
        # Drag and drop needs a reply from the receiver before the drop.
        self._pace(5 * _DRAG_STEP_S)
        self._pointer.move(end)
        self._pace(5 * _DRAG_STEP_S)

    def _on_a_monitor(self, point: Point) -> Point:
        nearest = (
            Point(min(max(point.x, one.left), one.right - 1), min(max(point.y, one.top), one.bottom - 1))
            for one in self._desktop.screen.monitors()
        )
        return min(nearest, key=lambda near: _distance(near, point))


def _may_move_the_caret(act: Act) -> bool:
    if isinstance(act.event, KeyPressed):  # With Alt or Super it is more likely to switch windows.
        return not act.event.text and not {"alt", "super"} & set(act.event.modifiers)
    return isinstance(act.event, ButtonChanged) and act.window is not None and act.window.area.contains(act.event.point)


def _distance(one: Point, other: Point) -> float:
    return math.hypot(one.x - other.x, one.y - other.y)
