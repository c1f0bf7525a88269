"""A routine's typing in a spreadsheet's grid, done as whole values for one cell after another."""

import re
from collections.abc import Sequence

from desktop_agent.domain.actions import Type
from desktop_agent.domain.cells import cell_kind, may_run
from desktop_agent.domain.elements import TAKES_TYPING, State
from desktop_agent.domain.expectations import HasValue
from desktop_agent.domain.outcomes import Verdict
from desktop_agent.domain.planners import GiveUp, Move
from desktop_agent.domain.targets import Target
from desktop_agent.domain.text_moves import CellEntry
from desktop_agent.domain.wording import quoted
from desktop_agent.expressions.templates import PLACEHOLDER
from desktop_agent.skills.recorded.calls import RecordedCall, with_values
from desktop_agent.skills.tables.cells import name_box
from desktop_agent.skills.work import Doing, Work

_KEYS = {"\t": "tab", "\n": "enter"}
_LEAVE_THE_GRID = frozenset({"f2", "f5", "f6", "shift+f6", "ctrl+f", "ctrl+g", "ctrl+shift+f5", "ctrl+shift+f2"})
_END_AN_EDIT = frozenset({"enter", "shift+enter", "tab", "shift+tab", "escape"})
_GO_ON_IN_THE_CELL = frozenset({"backspace", "escape", "f2", "f4", "alt+enter", "ctrl+enter", "ctrl+shift+enter"})
_HARMLESS_IN_A_FORMULA = re.compile(r"-?[\w.]*")


def is_in_a_spreadsheet(work: Work) -> bool:
    scene = work.scene
    return bool(scene.window and not scene.window.is_dialog and not scene.popups and name_box(scene))


def cell_move(work: Work, cell: str, patience_s: float, vouched: tuple[int, ...] = ()) -> Move:
    if not (box := work.view.wait_until(lambda: name_box(work.scene), patience_s)):
        raise GiveUp("I see no spreadsheet with a box that names the current cell.")
    place = Target(role=box.role, seen_at=box.box, name=box.name)
    typing = Type(text=f"{cell}\n", target=place, replace=True)
    return Move(typing, HasValue(target=place, value=cell), proves=True, also_proves=vouched)


class Sheet:
    def __init__(self, work: Work) -> None:
        self._work = work
        self._is_editing = False
        """The keyboard is in a bar, or within a cell's text."""
        self._is_in_a_bar = False
        self._steps_ahead = 0
        """The steps that the last entry stood for too."""
        self._verdict = Verdict.UNCONFIRMED

    def carry_out(
        self, step: RecordedCall, later: Sequence[RecordedCall], vouched: tuple[int, ...]
    ) -> Doing[Verdict | None]:
        """To be given every step, as it is written. None for one that is to be replayed as it is."""
        if self._steps_ahead:
            self._steps_ahead -= 1
            return self._verdict
        if not (step.do == "type" and not step.target and is_in_a_spreadsheet(self._work)):
            self._follow_keyboard(step)
            return None
        rest = _rest_of_the_cell(step, later)
        text = "".join(one.text for one in (step, *rest) if one.do == "type")
        following = later[len(rest)] if len(later) > len(rest) else None
        if step.secret or not text.strip() or self._is_editing or self._is_in_a_bar or not self._ends(text, following):
            self.refuse_formulas(step.text)
            self._is_editing = bool(text or step.secret) and not text.endswith(tuple(_KEYS))
            return None
        self._steps_ahead = len(rest)
        own = range(self._work.subgoal + 1, self._work.subgoal + 1 + len(rest))
        self._verdict = yield from self._enter(text, (*vouched, *own))
        return self._verdict

    def note_other_input(self) -> None:
        """It is no longer known that the keyboard is outside the grid."""
        self._is_in_a_bar, self._steps_ahead = False, 0

    def _enter(self, written: str, vouched: tuple[int, ...]) -> Doing[Verdict]:
        parts = [part for part in re.split(r"([\t\n])", written) if part]
        entries = {part: self._entry(part, vouched) for part in parts if part not in _KEYS}
        verdicts = []
        for part in parts:
            if part in _KEYS:
                yield from self._work.tap(_KEYS[part])
            else:
                verdicts.append((yield from self._work.must(entries[part])).verdict)
        return next((one for one in verdicts if one is not Verdict.CONFIRMED), Verdict.CONFIRMED)

    def _entry(self, written: str, vouched: tuple[int, ...]) -> CellEntry:
        text, data = with_values(written, self._work.values), self._data_in(written)
        kind = cell_kind(text, is_own=not data or written.startswith("="))
        if kind == "formula":
            self.refuse_formulas(written)
        return CellEntry(Type(text=text), kind=kind, proves=True, also_proves=vouched)

    def _data_in(self, written: str) -> list[str]:
        """The values that are not the routine's own."""
        work = self._work
        found = ((one[1], with_values(one[0], work.values)) for one in PLACEHOLDER.finditer(written) if one[1])
        return [value for name, value in found if value != work.usual.get(name)]

    def refuse_formulas(self, written: str) -> None:
        for value in self._data_in(written) if not self._is_in_a_bar else ():
            if may_run(value) or (written.startswith("=") and not _HARMLESS_IN_A_FORMULA.fullmatch(value)):
                raise GiveUp(f"{quoted(value)} could be run as a formula there; give it a cell of its own.")

    def _ends(self, text: str, following: RecordedCall | None) -> bool:
        """Whether the cell is complete with this text. A formula can go on with clicks on other cells."""
        if text.endswith(tuple(_KEYS)) or not following:
            return True
        if following.do == "press" and following.keys in _GO_ON_IN_THE_CELL:
            return False
        is_open = text.startswith("=") and (text.count("(") > text.count(")") or text[-1] in "=+-*/&^,;:<>")
        return not is_open and following.do != "type"

    def _follow_keyboard(self, step: RecordedCall) -> None:
        if step.do == "go_to_cell" or (step.window and step.window.dialog):
            self._is_editing = self._is_in_a_bar = False
        elif step.do in ("click", "type"):
            self._is_in_a_bar = step.target.role in TAKES_TYPING
            self._is_editing = step.do == "click" and step.count == 2
        elif step.do == "press" and step.keys in _LEAVE_THE_GRID:
            self._is_editing, self._is_in_a_bar = step.keys == "f2", step.keys != "f2"
        elif step.do == "press" and step.keys in _END_AN_EDIT:
            self._is_editing = False
            self._is_in_a_bar &= step.keys != "escape" and self._has_a_focused_field()

    def _has_a_focused_field(self) -> bool:
        return any(State.FOCUSED in one.states and one.role in TAKES_TYPING for one in self._work.scene.accessible)


def _rest_of_the_cell(step: RecordedCall, later: Sequence[RecordedCall]) -> Sequence[RecordedCall]:
    """More typing, and the Delete with which a demo declines a completion: after a paste it would empty the cell."""
    count, text = 0, step.text
    for one in later:
        if text.endswith(tuple(_KEYS)) or one.optional or (one.window and one.window.dialog):
            break
        if one.do == "type" and not (one.target or one.secret):
            text += one.text
        elif not (one.do == "press" and one.keys == "delete"):
            break
        count += 1
    return later[:count]
