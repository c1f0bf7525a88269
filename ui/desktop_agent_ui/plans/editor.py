"""A plan's steps in plain words, and a form for the one that is chosen."""

import html
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QImage, QKeySequence, QPixmap, QShortcut, QShowEvent
from PySide6.QtWidgets import QMenu, QVBoxLayout, QWidget

from desktop_agent.app import plan_changes as changes
from desktop_agent.app.plan_changes import Address
from desktop_agent.app.plan_editing import Offer, Row, Skills, picture_of
from desktop_agent.app.plan_forms import Field
from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.plan import Plan
from desktop_agent_ui.background import Background
from desktop_agent_ui.forms.fields import Switch
from desktop_agent_ui.forms.tables import Table
from desktop_agent_ui.look.layouts import bare_column, row, scrolling
from desktop_agent_ui.look.parts import Card, Note
from desktop_agent_ui.look.widgets import Button, Label
from desktop_agent_ui.plans.step_form import StepForm

_PICTURE_SIZE = (160, 56)
_NARROWEST_FORM = 310


class PlanEditor(QWidget):
    changed = Signal()
    """The person has changed the plan. It may have a mistake, which `mistake` tells and the editor shows."""

    def __init__(self, is_reusable: bool = False) -> None:
        """In a plan that `is_reusable`, a new {name} becomes a parameter, and steps can be made set-up."""
        super().__init__()
        self._is_reusable, self._background = is_reusable, Background(self)
        self._plan: Plan | None = None
        self._skills: Skills | None = None
        self._has_asked_for_plugins = self._has_plugins = False
        self._row: Row | None = None
        self._mistake = ""
        self.steps, self.note, self._form = Table[Row]("Steps", {"": 0}, self._cells), Note(), StepForm()
        self.steps.chosen.connect(self._show_row)
        self._form.entered.connect(self._enter)
        self._picture, self._is_setup = Label(), Switch("With a table, for the first row only")
        self._picture.setAccessibleName("As recorded")
        self._is_setup.committed.connect(self._set_setup)
        card, left, both = Card(), QVBoxLayout(), row()
        for widget in (self._picture, self._form, self._is_setup):
            card.body.addWidget(widget)
        card.body.addStretch(1)
        left.addWidget(self.steps)
        left.addLayout(row(*self._make_buttons(), None))
        both.addLayout(left, 1)
        both.addWidget(form := scrolling(card), 1)
        form.setMinimumWidth(_NARROWEST_FORM)
        layout = bare_column(self)
        layout.addLayout(both, 1)
        layout.addWidget(self.note)

    def set_plan(self, plan: Plan, keeps_place: bool = False) -> None:
        self._show(plan, self._row.address if keeps_place and self._row else None)

    def plan(self) -> Plan:
        assert self._plan, "It has been given no plan."
        return self._plan

    def mistake(self) -> str:
        """Empty if the plan can be run."""
        return self._mistake

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not self._has_asked_for_plugins:
            self._has_asked_for_plugins = True
            self._background.run(partial(Skills, with_plugins=True), self._take_plugins, self.note.problem)

    def _make_buttons(self) -> list[Button]:
        add, self._menu = Button("Add"), QMenu(self)
        self._menu.aboutToShow.connect(self._fill_menu)
        add.setMenu(self._menu)
        self._up, self._down, self._remove = Button("Up"), Button("Down"), Button("Remove")
        for button, name, keys, act in (
            (self._up, "Move the step up", "Alt+Up", partial(changes.with_step_moved, by=-1)),
            (self._down, "Move the step down", "Alt+Down", partial(changes.with_step_moved, by=1)),
            (self._remove, "Remove the step", "Del", lambda plan, at: (changes.without_step(plan, at), at)),
        ):
            button.setAccessibleName(name)
            button.setToolTip(f"{name} ({keys})")
            button.clicked.connect(lambda _=False, act=act: self._change(act))
            QShortcut(QKeySequence(keys), self.steps, button.click, context=Qt.ShortcutContext.WidgetShortcut)
        return [add, self._up, self._down, self._remove]

    def _known_skills(self) -> Skills:
        self._skills = self._skills or Skills()
        return self._skills

    def _take_plugins(self, skills: Skills) -> None:
        was_waiting = self._plan and not self._known_skills().know_all_of(self._plan)
        self._skills, self._has_plugins = skills, True
        if was_waiting:
            self.set_plan(self.plan(), keeps_place=True)

    def _fill_menu(self) -> None:
        self._menu.clear()
        for old in self._menu.findChildren(QMenu):
            old.setParent(None)
            old.deleteLater()
        groups: dict[str, QMenu] = {}
        for offer in self._known_skills().offers():
            if offer.group not in groups:
                groups[offer.group] = self._menu.addMenu(offer.group.replace("&", "&&"))
            action = groups[offer.group].addAction(offer.words, partial(self._add, offer))
            action.setToolTip(f"<p>{html.escape(offer.about or offer.words)}</p>")
            groups[offer.group].setToolTipsVisible(True)

    def _show(self, plan: Plan, address: Address | None) -> None:
        skills, last = self._known_skills(), max(self.steps.currentIndex().row(), 0)
        self._plan, rows = plan, skills.rows(plan)
        self.steps.show_items(
            rows, next((at for at, one in enumerate(rows) if one.address == address), last if address else 0)
        )
        # A skill that is not known yet may be a plugin's.
        self._mistake = skills.mistake(plan) if self._has_plugins or skills.know_all_of(plan) else ""
        if self._mistake:
            self.note.problem(self._mistake + " Nothing is saved until that is put right." * self._is_reusable)
        else:
            self.note.hide()

    def _cells(self, line: Row) -> list[str]:
        is_setup = len(line.address) == 1 and line.address[0][1] < len(self.plan().setup)
        return [str(replace(line, words=f"First row only: {line.words}") if is_setup else line)]

    def _show_row(self, line: Row) -> None:
        self._row, plan, top = line, self.plan(), line.address[0][1]
        self._form.show_values(self._known_skills().form(line.statement) if line.statement else {})
        self._is_setup.setVisible(self._is_reusable and len(line.address) == 1)
        self._is_setup.show_value(top < len(plan.setup))
        is_inside = len(line.address) > 1
        self._up.setEnabled(bool(line.statement) and (is_inside or top > 0))
        self._down.setEnabled(bool(line.statement) and (is_inside or top < len(plan.all_steps) - 1))
        self._remove.setEnabled(bool(line.statement))
        picture = picture_of(plan, line.statement)
        self._background.run(
            partial(QImage, str(picture)) if picture else QImage, self._show_picture, newest_of="picture"
        )

    def _show_picture(self, picture: QImage) -> None:
        self._picture.setVisible(not picture.isNull())
        # A picture that is too large is drawn smaller by giving it more pixels to the point.
        width, height = _PICTURE_SIZE
        picture.setDevicePixelRatio(max(1, picture.width() / width, picture.height() / height))
        self._picture.setPixmap(QPixmap.fromImage(picture))

    def _change(self, change: Callable[[Plan, Address], tuple[Plan, Address]]) -> None:
        if not self._row:
            return
        try:
            plan, address = change(self.plan(), self._row.address)
        except BadInput as refusal:
            self._show_row(self._row)
            self.note.problem(str(refusal))
            return
        self._show(plan, address)
        self.changed.emit()

    def _enter(self, field: Field, shown: object) -> None:
        def change(plan: Plan, address: Address) -> tuple[Plan, Address]:
            plan = changes.with_value(plan, address, field, shown)
            return changes.with_parameters_declared(plan, shown) if self._is_reusable else plan, address

        self._change(change)

    def _set_setup(self, is_setup: bool) -> None:
        self._change(lambda plan, address: (changes.with_setup(plan, address[0][1] + is_setup), address))

    def _add(self, offer: Offer) -> None:
        self._change(partial(changes.with_step, data=offer.data))
