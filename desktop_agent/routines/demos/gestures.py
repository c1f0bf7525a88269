"""Gathers input events into what a person would call one action."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from desktop_agent.domain.coordinates import to_pixel
from desktop_agent.domain.desktop import Button, Direction
from desktop_agent.domain.geometry import Point
from desktop_agent.domain.keys import Modifier
from desktop_agent.domain.listening import ButtonChanged, InputEvent, KeyPressed, PointerMoved, WheelTurned
from desktop_agent.domain.secrecy import secrecy
from desktop_agent.domain.windows import Window
from desktop_agent.perception.changes import changed_boxes
from desktop_agent.routines.demos.moments import Moment

_DOUBLE_CLICK_S = 0.4
_CLICK_REACH = 6
_DRAG_REACH = 10
_MOST_REPEATS = 500
_MOST_RESTS = 12
_WINDOW_SWITCHES = ("alt+tab", "alt+shift+tab", "super+tab")


@dataclass(eq=False)
class Gesture:
    before: Moment
    window: Window | None
    """None for input that no routine can use: on our own window, on a panel or on the bare desktop."""
    at_s: float


@dataclass(frozen=True, eq=False)
class Rest:
    """The screen changed while the pointer was here."""

    point: Point
    before: Moment
    after: Moment


@dataclass(eq=False)
class Clicking(Gesture):
    point: Point
    button: Button
    modifiers: tuple[Modifier, ...]
    count: int = 1
    dropped_at: Point | None = None
    rests: tuple[Rest, ...] = ()
    """Those on the way here that may have brought up what is clicked."""


@dataclass(eq=False)
class Scrolling(Gesture):
    point: Point
    direction: Direction
    notches: int = 1


@dataclass(eq=False)
class Pressing(Gesture):
    keys: str
    times: int = 1


@dataclass(eq=False)
class Typing(Gesture):
    text: str = ""
    caret: int = 0

    def take(self, key: KeyPressed) -> bool:
        """Whether the key writes or corrects within this text."""
        head, tail = self.text[: self.caret], self.text[self.caret :]
        match "" if key.text else "+".join((*key.modifiers, key.key)):
            case "":
                head += key.text
            case "backspace" | "shift+backspace" if head:
                head = head[:-1]
            case "ctrl+backspace" if " " in head.rstrip():
                head = head.rstrip().rpartition(" ")[0] + " "
            case "delete" if tail:
                tail = tail[1:]
            case "left" if head:
                head, tail = head[:-1], head[-1] + tail
            case "right" if tail:
                head, tail = head + tail[0], tail[1:]
            case "end" if tail:
                head, tail = head + tail, ""
            case _:
                return False
        self.text, self.caret = head + tail, len(head)
        return True


class Gestures:
    def __init__(self, is_own: Callable[[Window], bool]) -> None:
        self.all: list[Gesture] = []
        self.left_out = False
        """Whether the person did something in a private window."""
        self._is_own = is_own
        self._is_closed = False
        self._rests: list[Rest] = []
        self._pointer: tuple[Point, Moment] | None = None

    def close(self) -> None:
        """Later events are no part of the demo."""
        self._is_closed = True

    def add(self, event: InputEvent, before: Moment) -> None:
        if self._is_closed:
            return
        last = self.all[-1] if self.all else None
        match event:
            case ButtonChanged():
                self._add_button(event, before, last)
            case WheelTurned():
                self._add_wheel(event, before, last)
            case KeyPressed():
                self._add_key(event, before, last)
        self._rests, self._pointer = [], None

    def add_move(self, event: PointerMoved, before: Moment) -> None:
        if self._pointer and self._pointer[1].glimpse is not before.glimpse:
            self._rests = [*self._rests[1 - _MOST_RESTS :], Rest(*self._pointer, before)]
        self._pointer = event.point, before

    def _add_button(self, event: ButtonChanged, before: Moment, last: Gesture | None) -> None:
        same = last if isinstance(last, Clicking) and last.button == event.button else None
        away = math.hypot(event.point.x - same.point.x, event.point.y - same.point.y) if same else math.inf
        if not event.is_down:
            if same and away > _DRAG_REACH:
                self._end_drag(same, event, before)
        elif same and away <= _CLICK_REACH and event.at_s - same.at_s <= _DOUBLE_CLICK_S and same.count < 3:
            same.count, same.at_s = same.count + 1, event.at_s
        else:
            window = self._usable(before.glimpse.window_at(event.point))
            rests = _leading_to(event.point, self._rests)
            self.all.append(
                Clicking(before, window, event.at_s, event.point, event.button, event.modifiers, rests=rests)
            )

    def _end_drag(self, press: Clicking, release: ButtonChanged, before: Moment) -> None:
        """Pressing on a menu and letting go on an entry is two clicks."""
        opened = set(before.glimpse.menus) - set(press.before.glimpse.menus)
        if any(menu.contains(release.point) and not menu.grown(-2).contains(press.point) for menu in opened):
            self.all.append(Clicking(before, press.window, release.at_s, release.point, "left", ()))
        else:
            press.dropped_at = release.point

    def _add_wheel(self, event: WheelTurned, before: Moment, last: Gesture | None) -> None:
        window = self._usable(before.glimpse.window_at(event.point))
        same = last if isinstance(last, Scrolling) and _was_in(last, window) else None
        if same and same.direction == event.direction and same.notches < _MOST_REPEATS:
            same.notches += 1
        else:
            self.all.append(Scrolling(before, window, event.at_s, event.point, event.direction))

    def _add_key(self, event: KeyPressed, before: Moment, last: Gesture | None) -> None:
        keys, window = "+".join((*event.modifiers, event.key)), self._usable(before.glimpse.focused)
        same_window = last is not None and _was_in(last, window)
        if isinstance(last, Typing) and same_window and last.take(event):
            return
        if event.text and not before.glimpse.menus:
            self.all.append(Typing(before, window, event.at_s, event.text, len(event.text)))
        elif isinstance(last, Pressing) and same_window and last.keys == keys and last.times < _MOST_REPEATS:
            last.times += 1
        elif event.key:
            self.all.append(Pressing(before, None if keys in _WINDOW_SWITCHES else window, event.at_s, keys))

    def _usable(self, window: Window | None) -> Window | None:
        self.left_out |= bool(window and secrecy().is_private(window))
        return None if window is None or self._is_own(window) else window


def _leading_to(point: Point, rests: list[Rest]) -> tuple[Rest, ...]:
    """Those that changed the screen where the pointer went later. Each holds two pictures, so no others are kept."""
    kept: list[Rest] = []
    for rest in reversed(rests):
        frame = rest.after.glimpse.frame
        later = [
            one for one in (point, *(it.point for it in kept)) if math.dist(_pair(one), _pair(rest.point)) > _DRAG_REACH
        ]
        boxes = changed_boxes(rest.before.glimpse.frame, frame) if later and not rest.after.glimpse.menus else []
        if any(box.grown(_DRAG_REACH).contains(to_pixel(one, frame)) for box in boxes for one in later):
            kept.insert(0, rest)
    return tuple(kept)


def _pair(point: Point) -> tuple[int, int]:
    return point.x, point.y


def _was_in(gesture: Gesture, window: Window | None) -> bool:
    return (gesture.window and gesture.window.id) == (window and window.id)
