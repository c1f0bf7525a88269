"""Quartz events, for what pyautogui lacks or gets wrong on macOS."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import AppKit
import Quartz

from desktop_agent.desktop.macos.chords import mac_chord
from desktop_agent.desktop.macos.windows import is_editing_text
from desktop_agent.desktop.portable.input import PortableKeyboard, PortablePointer
from desktop_agent.domain.desktop import Button, Direction
from desktop_agent.domain.errors import Unavailable
from desktop_agent.domain.geometry import Point

_BUTTONS = {
    "left": (Quartz.kCGMouseButtonLeft, "Left"),
    "right": (Quartz.kCGMouseButtonRight, "Right"),
    "middle": (Quartz.kCGMouseButtonCenter, "Other"),
}
_FLAGS = {
    "command": Quartz.kCGEventFlagMaskCommand,
    "ctrl": Quartz.kCGEventFlagMaskControl,
    "option": Quartz.kCGEventFlagMaskAlternate,
    "shift": Quartz.kCGEventFlagMaskShift,
}
_CHARACTER_KEYS = range(0x33)
_SPACE_KEY = 0x31
_DOUBLE_CLICK_S = 0.4
_BETWEEN_KEYS_S = 0.004
"""The window server drops keys that come faster than a program takes them."""


class MacPointer(PortablePointer):
    """pyautogui neither counts clicks nor drags while a button is held, and macOS leaves both to the sender."""

    def __init__(self) -> None:
        self._held: Button | None = None
        self._last_click: tuple[object, float] = (None, -math.inf)
        self._clicks = 0

    def move(self, point: Point) -> None:
        if self._held:
            self._post(self._held, "Dragged", point)
        else:
            super().move(point)

    @contextmanager
    def holding(self, button: Button) -> Iterator[None]:
        point, (earlier, when) = self.position(), self._last_click
        is_repeat = earlier == (button, point) and time.monotonic() - when < _DOUBLE_CLICK_S
        self._clicks = self._clicks + 1 if is_repeat else 1
        self._post(button, "Down", point)
        self._held = button
        try:
            yield
        finally:
            self._held, self._last_click = None, ((button, point), time.monotonic())
            self._post(button, "Up", self.position())

    def scroll(self, direction: Direction) -> None:
        """pyautogui's turns go astray on a second monitor, and by nine lines to the left."""
        up, left = {"up": (1, 0), "down": (-1, 0), "left": (0, 1), "right": (0, -1)}[direction]
        event = Quartz.CGEventCreateScrollWheelEvent(None, Quartz.kCGScrollEventUnitLine, 2, 3 * up, 3 * left)
        Quartz.CGEventPost(Quartz.kCGHIDEventTap, event)

    def _post(self, button: Button, change: str, point: Point) -> None:
        number, name = _BUTTONS[button]
        kind = getattr(Quartz, f"kCGEvent{name}Mouse{change}")
        event = Quartz.CGEventCreateMouseEvent(None, kind, (point.x, point.y), number)
        Quartz.CGEventSetIntegerValueField(event, Quartz.kCGMouseEventClickState, self._clicks)
        Quartz.CGEventPost(Quartz.kCGHIDEventTap, event)


class MacKeyboard(PortableKeyboard):
    def __init__(self, let_program_catch_up: Callable[[], None]) -> None:
        super().__init__(_type_character, let_program_catch_up)
        self._flags = 0

    @contextmanager
    def holding(self, keys: Sequence[str]) -> Iterator[None]:
        chord = mac_chord(keys, is_editing_text)
        self._flags = sum(_FLAGS.get(key, 0) for key in chord)
        with super().holding(chord):
            yield

    @contextmanager
    def _down(self, key: str) -> Iterator[None]:
        if len(key) > 1:
            with super()._down(key):
                yield
            return
        code, flags = _key_for(key, self._flags)
        _post_key(code, True, flags)
        try:
            yield
        finally:
            _post_key(code, False, flags)


def _key_for(character: str, flags: int) -> tuple[int, int]:
    """pyautogui goes by the places of the US layout, where a French Cmd+A would be Cmd+Q."""
    for shift in (0, _FLAGS["shift"]):
        for code in _CHARACTER_KEYS:
            event = AppKit.NSEvent.eventWithCGEvent_(Quartz.CGEventCreateKeyboardEvent(None, code, True))
            # With Cmd, a Cyrillic or Greek layout gives Latin letters.
            if event.charactersByApplyingModifiers_(flags & _FLAGS["command"] | shift) == character:
                return code, flags | shift
    raise Unavailable(f'The keyboard layout has no key "{character}"; switch layouts or use the menus.')


def _type_character(character: str) -> None:
    for is_down in (True, False):
        _post_key(_SPACE_KEY if character == " " else 0, is_down, 0, character)


def _post_key(code: int, is_down: bool, flags: int, text: str = "") -> None:
    event = Quartz.CGEventCreateKeyboardEvent(None, code, is_down)
    Quartz.CGEventSetFlags(event, flags)
    if text:
        Quartz.CGEventKeyboardSetUnicodeString(event, len(text.encode("utf-16-le")) // 2, text)
    Quartz.CGEventPost(Quartz.kCGHIDEventTap, event)
    time.sleep(_BETWEEN_KEYS_S)
