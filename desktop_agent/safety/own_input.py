"""Tells the person's input from ours by a ledger of what we send, since X11 does not mark injected events."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from typing import Literal

from desktop_agent.domain.desktop import Button, Desktop, Direction, Keyboard, Pointer
from desktop_agent.domain.errors import Halt
from desktop_agent.domain.geometry import Point
from desktop_agent.domain.keys import MODIFIERS
from desktop_agent.domain.listening import (
    ButtonChanged,
    InputEvent,
    KeyPressed,
    ModifierPressed,
    PointerMoved,
    Stir,
    WheelTurned,
)
from desktop_agent.domain.outcomes import Outcome

_HEARD_WITHIN_S = 3.0
"""An entry that was never heard lapses after this, so that it does not hide the person's input."""
_TREMOR = 4

_Kind = Literal["motion", "button", "wheel", "modifier", "key", "character"]


@dataclass(frozen=True)
class _Entry:
    sent_s: float
    kind: _Kind
    name: str = ""
    point: Point | None = None


class OwnInput:
    """Each event that we send pays for one that is heard. Whatever is left over is the person's."""

    def __init__(self) -> None:
        self.stop_chord: tuple[str, ...] = ()
        self.before_typing: Callable[[], None] = lambda: None
        self.before_keys: Callable[[Sequence[str]], None] = lambda keys: None
        self._lock = threading.Lock()
        self._sent: deque[_Entry] = deque()
        self._typed_s = -math.inf
        self._resting: Point | None = None

    def through(self, desktop: Desktop) -> Desktop:
        """The same desktop, with its input entered in the ledger and the stop key refused."""
        self._resting = desktop.pointer.position()
        return replace(desktop, pointer=_Pointer(desktop.pointer, self), keyboard=_Keyboard(desktop.keyboard, self))

    def note(self, kind: _Kind, name: str = "", point: Point | None = None) -> None:
        with self._lock:
            now = time.monotonic()
            self._lapse(now - 10 * _HEARD_WITHIN_S)  # Where nobody listens, nothing else takes entries out.
            self._sent.append(_Entry(now, kind, name, point))
            self._typed_s = now if kind == "character" else self._typed_s

    def is_stop_key(self, event: InputEvent) -> bool:
        if not (isinstance(event, KeyPressed) and self.stop_chord and event.key == self.stop_chord[-1]):
            return False
        with self._lock:
            is_ours = any(entry.name == event.key for entry in self._sent)
        # Typing a capital lets go of Shift, the person's too.
        lost_shift = event.at_s - self._typed_s < _HEARD_WITHIN_S and not is_ours
        return {*event.modifiers, *["shift"] * lost_shift} >= set(self.stop_chord[:-1])

    def is_persons(self, event: InputEvent | Stir) -> bool:
        """To be asked once of each event, in order. Letting go of a button and a trembling mouse do not count."""
        match event:
            case PointerMoved():
                return self._has_moved_it(event)
            case ButtonChanged():
                return event.is_down and not self._settle(event, "button")
            case WheelTurned():
                return not self._settle(event, "wheel")
            case ModifierPressed():
                return event.key != "shift" and not self._settle(event, "modifier")
        # Keys are counted and not compared: the layout decides what they are heard as.
        may_be_text = event.text or set(event.modifiers) <= {"shift"}
        return not (self._settle(event, "key") or (may_be_text and self._settle(event, "character")))

    def _has_moved_it(self, event: PointerMoved) -> bool:
        point, resting = event.point, self._resting or event.point

        def was_aimed_there(entry: _Entry) -> bool:
            """On one axis, since the edge of a monitor may have held back the other."""
            return bool(entry.point and min(abs(entry.point.x - point.x), abs(entry.point.y - point.y)) <= 1)

        is_ours = self._settle(event, "motion", was_aimed_there)
        has_left = math.hypot(point.x - resting.x, point.y - resting.y) > _TREMOR
        self._resting = point if is_ours or has_left else resting
        return has_left and not is_ours

    def _settle(self, event: InputEvent | Stir, kind: _Kind, fits: Callable[[_Entry], bool] = bool) -> bool:
        with self._lock:
            self._lapse(event.at_s - _HEARD_WITHIN_S)
            if entry := next((one for one in self._sent if one.kind == kind and fits(one)), None):
                self._sent.remove(entry)
            return entry is not None

    def _lapse(self, before_s: float) -> None:
        while self._sent and self._sent[0].sent_s < before_s:
            self._sent.popleft()


@dataclass(frozen=True)
class _Pointer:
    real: Pointer
    ledger: OwnInput

    def position(self) -> Point:
        return self.real.position()

    def move(self, point: Point) -> None:
        self.ledger.note("motion", point=point)
        self.real.move(point)

    def holding(self, button: Button) -> AbstractContextManager[None]:
        self.ledger.note("button")
        return self.real.holding(button)

    def scroll(self, direction: Direction) -> None:
        self.ledger.note("wheel")
        self.real.scroll(direction)

    def let_go(self) -> None:
        self.real.let_go()


@dataclass(frozen=True)
class _Keyboard:
    real: Keyboard
    ledger: OwnInput

    def type_text(self, text: str, before_key: Callable[[], None]) -> None:
        def noted() -> None:
            before_key()
            self.ledger.note("character")

        self.ledger.before_typing()
        self.real.type_text(text, noted)

    def holding(self, keys: Sequence[str]) -> AbstractContextManager[None]:
        if (chord := self.ledger.stop_chord) and set(keys) >= set(chord):
            raise Halt(Outcome.FAILED, f"{'+'.join(chord).title()} is the stop key, which only you may press.")
        self.ledger.before_keys(keys)
        for key in keys:
            if key != "shift":
                self.ledger.note("modifier" if key in MODIFIERS else "key", key)
        return self.real.holding(keys)

    def let_go(self) -> None:
        self.real.let_go()
