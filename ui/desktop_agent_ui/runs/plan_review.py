"""A run's plan, to be changed before it runs."""

from PySide6.QtWidgets import QDialog, QVBoxLayout, QWidget

from desktop_agent.app.plans import request_for_plan
from desktop_agent.domain.errors import AgentError
from desktop_agent.domain.plan import Plan
from desktop_agent_ui.look.layouts import row
from desktop_agent_ui.look.parts import Note
from desktop_agent_ui.look.widgets import Button, ElidedLabel
from desktop_agent_ui.plans.editor import PlanEditor
from desktop_agent_ui.shell import Shell


class PlanReview(QDialog):
    def __init__(self, shell: Shell, plan: Plan, is_private: bool, parent: QWidget) -> None:
        super().__init__(parent)
        self._shell, self._is_private = shell, is_private
        self.setWindowTitle("The plan")
        self.editor, self.note = PlanEditor(), Note()
        self.editor.set_plan(plan)
        self.run, cancel = Button("Run this plan", "primary"), Button("Cancel")
        self.run.setAutoDefault(False)
        self.run.clicked.connect(self._run)
        cancel.clicked.connect(self.reject)
        self.finished.connect(self.deleteLater)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(20, 16, 20, 16)
        layout.addWidget(ElidedLabel(plan.task, "title"))
        layout.addWidget(self.editor, 1)
        layout.addWidget(self.note)
        layout.addLayout(row(None, cancel, self.run))
        self.resize(820, 560)

    def _run(self) -> None:
        try:
            self._shell.session.start(request_for_plan(self.editor.plan()), self._is_private)
        except AgentError as error:
            self.note.problem(str(error))
        else:
            self.accept()
