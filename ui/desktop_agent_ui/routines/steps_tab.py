"""A routine's steps. Each change that leaves no mistake is stored at once."""

from functools import partial

from PySide6.QtCore import Signal

from desktop_agent.app.routines import edits
from desktop_agent.app.routines.routine_file import RoutineSheet
from desktop_agent.domain.plan import Plan
from desktop_agent_ui.plans.editor import PlanEditor


class StepsTab(PlanEditor):
    edited = Signal(object)
    """With an Edit."""

    def __init__(self) -> None:
        super().__init__(is_reusable=True)
        self._name = ""
        self._stored: Plan | None = None
        self.changed.connect(self._store)

    def show_sheet(self, sheet: RoutineSheet, was_refused: bool = False) -> None:
        is_same = sheet.name == self._name
        # A step that is half filled in stays.
        is_a_draft = (
            is_same
            and not was_refused
            and self.mistake()
            and self._stored
            and edits.is_same_text(self._stored, sheet.routine)
        )
        self._name, self._stored = sheet.name, sheet.routine
        if not is_a_draft:
            self.set_plan(sheet.routine, keeps_place=is_same)

    def _store(self) -> None:
        if not self.mistake():
            self._stored = self.plan()
            self.edited.emit(partial(edits.set_steps, edited=self._stored))
