"""Waits for what a step expects, and says whether it came about."""

import time
from collections.abc import Callable
from dataclasses import replace

from desktop_agent.domain.actions import Action, Press, Scroll, Type
from desktop_agent.domain.desktop import Windows
from desktop_agent.domain.elements import Element, Role
from desktop_agent.domain.expectations import (
    Delivered,
    Expectation,
    HasState,
    HasValue,
    MenuOpens,
    OnDisk,
    Reacts,
    Shows,
    TextArrives,
    Titled,
    WindowChanges,
    WindowCloses,
    WindowOpens,
)
from desktop_agent.domain.outcomes import Verdict
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.wording import folded, quoted, squeezed
from desktop_agent.execution.disk import on_disk
from desktop_agent.execution.findings import Attempt, Finding, not_located, rejected
from desktop_agent.execution.reactions import reaction
from desktop_agent.execution.readback import reported_arrival, text_arrival, value_of
from desktop_agent.execution.sight import Sight
from desktop_agent.safety.stop import Stop

_LONGEST_BUSY_S = 20.0
_LONGEST_REPORT_LAG_S = 3.0
_BRIEFLY_S = 0.02
_PLACES_LAG_S = 0.45
"""A browser reports where things have scrolled to in batches, up to half a second after they moved."""


class Judge:
    def __init__(self, sight: Sight, windows: Windows, stop: Stop, complaint: Callable[[Scene], str]) -> None:
        """`complaint` gives the words of a message box that reports a fault."""
        self._complaint = complaint
        self._sight = sight
        self._windows = windows
        self._stop = stop
        self._run_began = time.time()

    def await_effect(self, attempt: Attempt, expected: Expectation, patience_s: float) -> tuple[Finding, Scene]:
        """The finding, and the scene that it rests on."""
        if attempt.before.window and not self._catches_up(attempt):
            frozen = f"{quoted(attempt.before.window.title)} has not responded for {_LONGEST_BUSY_S:.0f} s."
            return Finding(Verdict.NO_EFFECT, frozen), self._sight.look()
        finding, scene = self._first_finding(attempt, expected)
        for waited_s in self._stop.polls(patience_s):
            if finding.is_confirmed or finding.is_final or (finding.is_exact and waited_s > _LONGEST_REPORT_LAG_S):
                break
            if self._sight.look() is not scene or isinstance(expected, OnDisk):
                scene = self._sight.settled()
                finding = replace(self._examine(attempt, expected, scene), delay_s=waited_s)
        may_have_scrolled = _may_scroll(attempt.action, expected) and finding.verdict is not Verdict.NO_EFFECT
        if may_have_scrolled and attempt.before.accessible:
            self._stop.pause(_PLACES_LAG_S)
            self._sight.forget()
            scene = self._sight.look()
        return finding, scene

    def _first_finding(self, attempt: Attempt, expected: Expectation) -> tuple[Finding, Scene]:
        """Typing is read back while the screen proves to be still. Any other report may lag behind the pixels."""
        began = time.monotonic()
        if isinstance(expected, TextArrives) and attempt.before.accessible:
            early = self._sight.settled(_BRIEFLY_S)
            finding = reported_arrival(attempt, early)
            if not finding or finding.verdict is not Verdict.CONFIRMED:
                self._sight.forget()
            elif self._sight.settled(since=began) is early and not self._opened_a_window(attempt, early):
                return finding, early
        scene = self._sight.settled(since=began)
        return self._examine(attempt, expected, scene), scene

    def _catches_up(self, attempt: Attempt) -> bool:
        window = attempt.before.window
        for _ in self._stop.polls(_LONGEST_BUSY_S):
            current = self._sight.attention.current()
            if not window or not current or current.id != window.id or self._windows.wait_until_idle(window, 0.3):
                return True
        return False

    def _examine(self, attempt: Attempt, expected: Expectation, now: Scene) -> Finding:
        opened = self._opened_a_window(attempt, now)
        if opened and (complaint := self._complaint(now)):
            return rejected(complaint)
        match expected:
            case Reacts():
                return reaction(attempt, now)
            case WindowChanges():
                return reaction(replace(attempt, before=attempt.before_menus or attempt.before), now)
            case Delivered() if attempt.action.kind == "wait_for":
                doubt = "The steps went through, but nothing confirmed the result."
                return Finding(Verdict.UNCONFIRMED, doubt, is_final=True)
            case Delivered():
                return Finding(Verdict.UNCONFIRMED, f"{attempt.action.describe()} has no effect to see.", is_final=True)
            case TextArrives() if isinstance(attempt.action, Type):
                # A dialog that came up meanwhile must not pass for the place where the text went.
                place = self._sight.observer.look(attempt.before.window) if opened else now
                return text_arrival(attempt, attempt.action, place, self._sight.observer)
            case OnDisk():
                return on_disk(expected, self._sight.home, self._run_began)
            case HasState() | HasValue():
                return self._read_control(expected, now)
        if self._holds(expected, attempt, now):
            return Finding(Verdict.CONFIRMED, f"Seen: {expected}.")
        if reaction(attempt, now).verdict is Verdict.NO_EFFECT and attempt.action.kind != "wait_for":
            return Finding(Verdict.NO_EFFECT, f"{attempt.action.describe()} had no visible effect.")
        instead = f"; {quoted(now.window.title)} opened instead" if opened and now.window else ""
        return Finding(Verdict.REFUTED, f"Not seen: {expected}{instead}.", is_final=opened)

    def _holds(self, expected: Expectation, attempt: Attempt, now: Scene) -> bool:
        before = attempt.before
        match expected:
            case MenuOpens():
                return bool(set(now.popups) - set(before.popups))
            case WindowOpens():
                return self._opened_a_window(attempt, now)
            case WindowCloses():
                return before.window is not None and all(one.id != before.window.id for one in self._sight.windows())
            case Titled():
                return now.window is not None and f" {folded(expected.words)} " in f" {folded(now.window.title)} "
            case Shows():
                return (self._sight.ground(expected.target, now).status != "not_found") == expected.present
        return False

    def _opened_a_window(self, attempt: Attempt, now: Scene) -> bool:
        return now.window is not None and now.window.id not in attempt.open_windows

    def _read_control(self, expected: HasState | HasValue, now: Scene) -> Finding:
        grounding = self._sight.ground(expected.target, now)
        if not grounding.match:
            return Finding(Verdict.UNCONFIRMED, not_located(expected.target, grounding).detail)
        return replace(self._held_by(grounding.match.element, expected, now), control=grounding.match.element)

    def _held_by(self, element: Element, expected: HasState | HasValue, now: Scene) -> Finding:
        is_reported = element.source == "accessibility"
        if isinstance(expected, HasValue):
            value = value_of(element, now)
            if element.role is Role.DROP_DOWN and element.value is None and value != expected.value:
                value, is_reported = self._sight.observer.read_line(now, element.box.grown(-2)), False
            is_a_drawn_choice = element.role is Role.DROP_DOWN and not is_reported and folded(value)[:1].isalpha()
            held, wanted = map(
                folded if is_a_drawn_choice else str.casefold, (value, expected.value)
            )  # OCR drops signs.
            if squeezed(held) == squeezed(wanted):
                return Finding(Verdict.CONFIRMED, f"Seen: {expected}.")
            verdict = Verdict.REFUTED if is_reported else Verdict.UNCONFIRMED
            return Finding(verdict, f"{quoted(expected.target)} shows {quoted(value)}, not {quoted(expected.value)}.")
        if not is_reported and element.role not in (Role.CHECK_BOX, Role.RADIO):
            return Finding(Verdict.UNCONFIRMED, f"I cannot tell whether {expected}.", is_final=True)
        element = now.with_pixels(element) if element.role is Role.MENU_ITEM else element
        if (expected.state in element.states) == expected.on:
            return Finding(Verdict.CONFIRMED, f"Seen: {expected}.")
        return Finding(Verdict.REFUTED, f"Not seen: {expected}.")


def _may_scroll(action: Action, expected: Expectation) -> bool:
    """Keys that are only to move a caret are not waited for."""
    is_a_jump = isinstance(action, Press) and action.keys in ("ctrl+end", "ctrl+home", "pagedown", "pageup", "alt+left")
    return isinstance(action, Scroll) or (is_a_jump and isinstance(expected, Reacts))
