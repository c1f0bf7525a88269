"""A routine's typing in a spreadsheet's grid, done as whole values for one cell after another."""

import re
from collections.abc import Mapping, Sequence

from desktop_agent.domain.actions import Type
from desktop_agent.domain.cells import cell_kind, may_run
from desktop_agent.domain.elements import TAKES_TYPING, State
from desktop_agent.domain.outcomes import Verdict
from desktop_agent.domain.planners import GiveUp
from desktop_agent.domain.text_moves import CellEntry
from desktop_agent.domain.wording import quoted
from desktop_agent.routines import format as steps
from desktop_agent.routines.format import RoutineStep
from desktop_agent.routines.placeholders import filled, names_in
from desktop_agent.skills.tables.cells import name_box
from desktop_agent.skills.work import Doing, Work

_KEYS = {"\t": "tab", "\n": "enter"}
_LEAVE_THE_GRID = frozenset({"f2", "f5", "f6", "shift+f6", "ctrl+f", "ctrl+g", "ctrl+shift+f5", "ctrl+shift+f2"})
_END_AN_EDIT = frozenset({"enter", "shift+enter", "tab", "shift+tab", "escape"})
_GO_ON_IN_THE_CELL = frozenset({"backspace", "escape", "f2", "f4", "alt+enter", "ctrl+enter", "ctrl+shift+enter"})
_HARMLESS_IN_A_FORMULA = re.compile(r"-?[\w.]*")


class Sheet:
    def __init__(self, work: Work, values: Mapping[str, str], defaults: Mapping[str, str]) -> None:
        self._work = work
        self._values = values
        self._defaults = defaults
        self._is_editing = False
        """The keyboard is in a bar, or within a cell's text."""
        self._is_in_a_bar = False
        self._steps_ahead = 0
        """The steps that the last entry stood for too."""
        self._verdict = Verdict.UNCONFIRMED

    def carry_out(
        self, step: RoutineStep, later: Sequence[RoutineStep], vouched: tuple[int, ...]
    ) -> Doing[Verdict | None]:
        """To be given every step, as it is written. None for one that is to be replayed as it is."""
        if self._steps_ahead:
            self._steps_ahead -= 1
            return self._verdict
        if not (isinstance(step, steps.TypeStep) and not step.target and self._is_in_a_spreadsheet()):
            self._follow_keyboard(step)
            return None
        rest = _rest_of_the_cell(step, later)
        text = "".join(one.text for one in (step, *rest) if isinstance(one, steps.TypeStep))
        following = later[len(rest)] if len(later) > len(rest) else None
        if step.secret or not text.strip() or self._is_editing or self._is_in_a_bar or not self._ends(text, following):
            self._refuse_formulas(step.text)
            self._is_editing = bool(text or step.secret) and not text.endswith(tuple(_KEYS))
            return None
        self._steps_ahead = len(rest)
        own = range(self._work.subgoal + 1, self._work.subgoal + 1 + len(rest))
        self._verdict = yield from self._enter(text, (*vouched, *own))
        return self._verdict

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
        text, data = filled(written, self._values), self._data_in(written)
        kind = cell_kind(text, is_own=not data or written.startswith("="))
        if kind == "formula":
            self._refuse_formulas(written)
        return CellEntry(Type(text=text), kind=kind, proves=True, also_proves=vouched)

    def _data_in(self, written: str) -> list[str]:
        """The values that are not the routine's own."""
        return [
            self._values.get(one, "") for one in names_in(written) if self._values.get(one) != self._defaults.get(one)
        ]

    def _refuse_formulas(self, written: str) -> None:
        for value in self._data_in(written) if not self._is_in_a_bar else ():
            if may_run(value) or (written.startswith("=") and not _HARMLESS_IN_A_FORMULA.fullmatch(value)):
                raise GiveUp(f"{quoted(value)} could be run as a formula there; give it a cell of its own.")

    def _ends(self, text: str, following: RoutineStep | None) -> bool:
        """Whether the cell is complete with this text. A formula can go on with clicks on other cells."""
        if text.endswith(tuple(_KEYS)) or not following:
            return True
        if isinstance(following, steps.PressStep) and following.keys in _GO_ON_IN_THE_CELL:
            return False
        is_open = text.startswith("=") and (text.count("(") > text.count(")") or text[-1] in "=+-*/&^,;:<>")
        return not is_open and not isinstance(following, steps.TypeStep)

    def _is_in_a_spreadsheet(self) -> bool:
        scene = self._work.scene
        return bool(scene.window and not scene.window.is_dialog and not scene.popups and name_box(scene))

    def _follow_keyboard(self, step: RoutineStep) -> None:
        if isinstance(step, steps.CellStep) or (step.window and step.window.dialog):
            self._is_editing = self._is_in_a_bar = False
        elif isinstance(step, steps.ClickStep | steps.TypeStep):
            self._is_in_a_bar = step.target is not None and step.target.role in TAKES_TYPING
            self._is_editing = isinstance(step, steps.ClickStep) and step.count == 2
        elif isinstance(step, steps.PressStep) and step.keys in _LEAVE_THE_GRID:
            self._is_editing, self._is_in_a_bar = step.keys == "f2", step.keys != "f2"
        elif isinstance(step, steps.PressStep) and step.keys in _END_AN_EDIT:
            self._is_editing = False
            self._is_in_a_bar &= step.keys != "escape" and self._has_a_focused_field()

    def _has_a_focused_field(self) -> bool:
        return any(State.FOCUSED in one.states and one.role in TAKES_TYPING for one in self._work.scene.accessible)


def _rest_of_the_cell(step: steps.TypeStep, later: Sequence[RoutineStep]) -> Sequence[RoutineStep]:
    """More typing, and the Delete with which a demo declines a completion: after a paste it would empty the cell."""
    count, text = 0, step.text
    for one in later:
        if text.endswith(tuple(_KEYS)) or one.optional or (one.window and one.window.dialog):
            break
        if isinstance(one, steps.TypeStep) and not (one.target or one.secret):
            text += one.text
        elif not (isinstance(one, steps.PressStep) and one.keys == "delete"):
            break
        count += 1
    return later[:count]
