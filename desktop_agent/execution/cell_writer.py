"""Puts a value in a spreadsheet's current cell and reads it back.

Only typing is held to the sheet's own rules for a cell, so it comes first. What the sheet then completes, corrects or
takes for a date is undone and pasted, as is what it would run.
"""

import re
from collections.abc import Callable

from desktop_agent.domain.actions import Type
from desktop_agent.domain.cells import SYLK, CellKind, as_sylk, may_run
from desktop_agent.domain.outcomes import Verdict
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.values import is_same_value
from desktop_agent.domain.wording import quoted
from desktop_agent.execution.findings import Finding
from desktop_agent.execution.sight import Sight
from desktop_agent.execution.text_channel import TextChannel
from desktop_agent.perception.changes import changed_boxes

_Read = Callable[[Scene], str | None]

_STILL_S = 0.08
_LIKE_A_NUMBER = re.compile(r"[-+]?[0-9]+(?:\.[0-9]+)?")
"""Calc keeps an apostrophe that is typed before anything else."""
_NOT_TAKEN = "The spreadsheet did not take {}, and opened a dialog."
_NEEDS_THE_CLIPBOARD = "It needs the clipboard, which cannot be used now; close any program that hangs."


class CellWriter:
    def __init__(self, channel: TextChannel, sight: Sight) -> None:
        self._channel = channel
        self._sight = sight

    def write(self, scene: Scene, text: str, kind: CellKind) -> Finding:
        with self._channel.clipboard(scene, text) as may_paste:
            if not may_paste:
                return self._by_keys(scene, text, kind)
            if (old := self._shown(scene)) is None:
                return _refuted(f"No cell has the keyboard, so {quoted(text)} was not entered.")
            read = self._shown if kind == "text" else self._source
            if not text:
                self._channel.press(scene, "delete")
                return self._judged(text, kind, self._shown(scene))
            if kind in ("formula", "quantity"):
                return self._typed(scene, text, kind, text, read)
            old = old and read(scene)
            if not (kind == "text" and (may_run(text) or not text.isprintable())):
                finding = self._typed(scene, text, kind, text, read)
                if self._has_left(scene) or (finding.is_confirmed and (kind == "number" or _is_plainly_text(text))):
                    return finding
                if finding.is_confirmed and old != text:  # A date may show just as it was typed.
                    self._channel.press(scene, "ctrl+z")
            return self._pasted(scene, text, kind, read, old)

    def _pasted(self, scene: Scene, text: str, kind: CellKind, read: _Read, old: str | None) -> Finding:
        for plain in _plain_texts(text, kind):
            self._channel.paste(scene, plain, {SYLK: as_sylk(text, kind).encode()})
            if self._has_left(scene):
                return _refuted(_NOT_TAKEN.format(quoted(text)))
            finding = self._judged(text, kind, held := read(scene))
            if finding.verdict is not Verdict.REFUTED:
                break
            if held != old:  # Otherwise Undo would take back an earlier cell.
                self._channel.press(scene, "ctrl+z")
        return finding

    def _by_keys(self, scene: Scene, text: str, kind: CellKind) -> Finding:
        if not text:
            self._channel.press(scene, "delete")
            return Finding(Verdict.UNCONFIRMED, "The cell was emptied but could not be read back.")
        is_marked = kind == "text" and bool(_LIKE_A_NUMBER.fullmatch(text))
        if kind == "text" and not is_marked and (set(text) & set("\t\n") or may_run(text)):
            return _refuted(f"{quoted(text)} cannot be typed into a cell as text. {_NEEDS_THE_CLIPBOARD}")

        def read(scene: Scene) -> str | None:
            if not self._open_cell(scene):
                return None
            held = self._channel.selected(scene, lambda: self._channel.press(scene, "ctrl+shift+home"), text)
            self._channel.press(scene, "escape")
            return held and held.removeprefix("'" * is_marked)

        return self._typed(scene, text, kind, "'" * is_marked + text, read)

    def _typed(self, scene: Scene, text: str, kind: CellKind, keys: str, read: _Read) -> Finding:
        self._channel.type(scene, Type(text=keys))
        # Delete declines a completion. Enter would forget the column in which the row began.
        for key in ("delete", "tab", "shift+tab"):
            if self._has_left(scene):
                return _refuted(_NOT_TAKEN.format(quoted(text)))
            self._channel.press(scene, key)
        finding = self._judged(text, kind, read(scene) or read(scene) or None)
        if finding.verdict is Verdict.REFUTED:
            self._channel.press(scene, "ctrl+z")
        return finding

    def _judged(self, text: str, kind: CellKind, held: str | None) -> Finding:
        if held is None:
            return Finding(Verdict.UNCONFIRMED, f"{quoted(text)} was entered but could not be read back.")
        if _is_as_meant(text, kind, held):
            return Finding(Verdict.CONFIRMED, "The value was read back from the cell.", held=held, is_exact=True)
        return _refuted(f"The cell took {quoted(text)} as {quoted(held)}, so it was left as it was.")

    def _open_cell(self, scene: Scene) -> bool:
        """Keys that overtook F2 would select cells, and not the text of this one."""
        closed = self._sight.settled(_STILL_S)
        self._channel.press(scene, "f2")
        if self._sight.wait_until(lambda: changed_boxes(closed.frame, self._sight.look().frame, scene.region), 3):
            self._sight.settled(_STILL_S)
            return True
        self._channel.press(scene, "escape")
        return False

    def _has_left(self, scene: Scene) -> bool:
        now = self._sight.settled(_STILL_S)
        return not (now.window and scene.window and now.window.id == scene.window.id)

    def _shown(self, scene: Scene) -> str | None:
        """None where the keyboard is not in the grid: even an empty cell can be copied."""
        text = self._channel.copied(scene)
        if text is not None:
            self._channel.press(scene, "escape")  # Enter would paste the copy.
        return text and text.removesuffix("\n")

    def _source(self, scene: Scene) -> str | None:
        """A cell may show a number rounded, and shows a formula's result."""
        if not self._open_cell(scene):
            return None
        self._channel.press(scene, "ctrl+a")
        text = self._channel.copied(scene)
        self._channel.press(scene, "escape")
        return text or ("" if self._shown(scene) == "" else None)


def _is_plainly_text(text: str) -> bool:
    """As opposed to a date, a truth value, or an address that becomes a link."""
    return not re.search(r"[\d@/]|\w\.\w", text) and not text.isupper()


def _plain_texts(text: str, kind: CellKind) -> tuple[str, str]:
    """For a spreadsheet that knows no SYLK. There are two tries anyway, as a busy one can paste its own last copy."""
    if kind == "number":
        return text, text
    if set(text) & set("\t\n"):  # It would spill into other cells.
        return "", ""
    return f"'{text}", f"'{text}" if may_run(text) else text


def _is_as_meant(text: str, kind: CellKind, held: str) -> bool:
    if kind == "text":
        return held == text
    if kind == "formula":  # The program sets capitals, spaces and separators in its own way.
        return _bare(held) == _bare(text)
    return held.endswith("%") == text.endswith("%") and is_same_value(_digits(text), _digits(held))


def _digits(quantity: str) -> str:
    return quantity.rstrip("% ")


def _bare(formula: str) -> str:
    return "".join(formula.casefold().replace(";", ",").split())


def _refuted(detail: str) -> Finding:
    return Finding(Verdict.REFUTED, detail, is_final=True, is_exact=True)
