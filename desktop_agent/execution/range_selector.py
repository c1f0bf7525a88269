"""Selects ranges through a spreadsheet's name box, and presses keys on each."""

from collections.abc import Callable
from contextlib import nullcontext

from desktop_agent.domain.actions import Click, Type
from desktop_agent.domain.desktop import Selection
from desktop_agent.domain.outcomes import Verdict
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.text_moves import RangeKeys
from desktop_agent.execution.findings import Finding
from desktop_agent.execution.sight import Sight
from desktop_agent.execution.text_channel import TextChannel

_COPY = "ctrl+c"
_STILL_S = 0.04
_FOCUS_S = 0.25
_COPY_S = 3.0
_TRIES = 3


class RangeSelector:
    def __init__(self, channel: TextChannel, sight: Sight, selection: Selection | None) -> None:
        self._channel = channel
        self._sight = sight
        self._selection = selection

    def give(self, move: RangeKeys, scene: Scene, reach: Callable[[], None]) -> Finding:
        copies = any(_COPY in keys for _, keys in move.orders)
        with self._channel.clipboard(scene) if copies else nullcontext(True) as may_go_on:
            if not may_go_on:
                return _refuted("The clipboard cannot be used now; close any program that hangs.")
            for cells, keys in move.orders:
                tries = (self._has_reached(move, scene, reach) and self._has_typed(scene, cells) for _ in range(_TRIES))
                if not any(tries):
                    return _refuted("I cannot reach the box that names the current cell; show the formula bar.")
                self._channel.press(scene, "enter")
                for key in keys:
                    if self._has_left(scene):
                        break
                    if key != _COPY:
                        self._channel.press(scene, key)
                    elif self._channel.copied(scene, key, _COPY_S) is None and not self._has_left(scene):
                        return _refuted(f"The spreadsheet did not copy {cells}.")
                if self._has_left(scene):
                    return _refuted(f"The spreadsheet opened a dialog at {cells}.")
        return Finding(Verdict.UNCONFIRMED, f"Selected {move.orders[-1][0]}.")

    def _has_reached(self, move: RangeKeys, scene: Scene, reach: Callable[[], None]) -> bool:
        """An address that was typed too early would go into a cell."""

        def select_its_text() -> None:
            reach()
            self._channel.press(scene, *["home", "shift+end"] * isinstance(move.action, Click))

        if not self._selection:
            select_its_text()
            self._sight.settled(_FOCUS_S)
            return True
        if (held := self._selection.text_after(select_its_text)) and "\n" not in held:
            return True
        self._channel.press(scene, "escape")
        return False

    def _has_typed(self, scene: Scene, cells: str) -> bool:
        """A program that is late in showing the last address can write it over a part of the new one."""
        self._channel.type(scene, Type(text=cells))
        if not self._selection:
            return True
        if self._selection.text_after(lambda: self._channel.press(scene, "shift+home")) == cells:
            return True
        self._channel.press(scene, "escape")
        return False

    def _has_left(self, scene: Scene) -> bool:
        now = self._sight.settled(_STILL_S)
        return not (now.window and scene.window and now.window.id == scene.window.id)


def _refuted(detail: str) -> Finding:
    return Finding(Verdict.REFUTED, detail, is_final=True)
