"""The page on which tasks are started and watched."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QVBoxLayout, QWidget

from desktop_agent.app.history import History
from desktop_agent.app.worker.requests import RunRequest
from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.events import Event, Question, RunEnded, RunStarted
from desktop_agent.domain.outcomes import Outcome
from desktop_agent.domain.plan import Plan
from desktop_agent_ui.bar.units import point_within
from desktop_agent_ui.look.layouts import bare_column, row, scrolling
from desktop_agent_ui.look.parts import States
from desktop_agent_ui.look.widgets import Button
from desktop_agent_ui.runs.activity import Activity
from desktop_agent_ui.runs.feedback import FeedbackRow
from desktop_agent_ui.runs.live import LiveView
from desktop_agent_ui.runs.question import QuestionCard
from desktop_agent_ui.runs.status import StatusCard
from desktop_agent_ui.runs.task_box import TaskBox
from desktop_agent_ui.runs.trace import RunTrace
from desktop_agent_ui.shell import Page, Shell
from desktop_agent_ui.start.first_start import EXAMPLES, FirstStart
from desktop_agent_ui.start.recent import RecentTasks


class TaskPage(Page):
    first_start_shown = Signal()

    def __init__(self, shell: Shell, activity: Activity) -> None:
        super().__init__(shell)
        self._session = session = shell.session
        self._activity = activity
        self._request = RunRequest(goal="")
        self._started: RunStarted | None = None
        self._asked_about_plan = False
        self.task = TaskBox()
        self.task.examples = list(EXAMPLES.values())
        self.feedback = FeedbackRow(shell)
        self.run_plan, self.edit_plan = Button("Run this plan", "primary"), Button("Change the plan…")
        self._plan_choices, footer = QWidget(), QWidget()
        self._plan_choices.setLayout(row(self.run_plan, self.edit_plan, None))
        self._plan_choices.hide()
        for part in (self.feedback, self._plan_choices):
            (footer.layout() or bare_column(footer)).addWidget(part)
        self.status = StatusCard(activity, footer)
        self.question = QuestionCard(can_type=True)
        self.trace = RunTrace(LiveView(session))
        self.first_start, self.recent = FirstStart(), RecentTasks()
        self._welcome, self._again = scrolling(self.first_start), States(scrolling(self.recent))
        self._below = QStackedWidget()
        for view in (QWidget(), self._welcome, self._again, self.trace):
            self._below.addWidget(view)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(24, 20, 24, 12)
        layout.setSpacing(12)
        for widget in (self.task, self.status, self.question):
            layout.addWidget(widget)
        layout.addWidget(self._below, 1)
        self.status.hide()
        self.setFocusProxy(self.task.text)

        self.task.submitted.connect(self._start)
        self.task.suggestions.offered.connect(self.recent.setHidden)
        self.run_plan.clicked.connect(lambda: self._with_plan(self._run_plan))
        self.edit_plan.clicked.connect(lambda: self._with_plan(self._review_plan))
        self.task.stop.clicked.connect(session.stop)
        self.task.pause.clicked.connect(activity.toggle_pause)
        self.first_start.chosen.connect(self.task.fill)
        self.recent.chosen.connect(self.task.fill)
        self.recent.about.clicked.connect(self._show_first_start)
        self.question.answered.connect(session.reply)
        self.trace.live.picked.connect(self._point_in_live_view)
        activity.changed.connect(self._show_activity)
        session.began.connect(self._begin)
        session.run_began.connect(self._begin_run)
        session.reported.connect(self._show_event)
        session.finished.connect(self._finish)

    def refresh(self) -> None:
        self.background.run(History().tasks, self._show_earlier, self._show_unreadable, newest_of="history")

    def reveal(self, item: str) -> None:
        if not self._session.is_running:
            self.task.fill(item)

    def shut_down(self) -> None:
        self.first_start.shut_down()

    def take_keyboard(self) -> None:
        if self._activity.question:
            self.question.take_keyboard()
        else:
            self.task.text.setFocus()
            self.task.text.selectAll()

    def ask_to_point_in_live_view(self) -> None:
        self.trace.offer_live_view(True)
        self.trace.live.set_pointing(True)
        self.question.text.setPlainText("Click it in the live view.")

    def _point_in_live_view(self, across: float, down: float) -> None:
        self._session.reply("point", point_within(self.trace.live.area, across, down))

    def _show_earlier(self, tasks: list[str]) -> None:
        self.task.earlier = tasks
        self.recent.show_tasks(tasks)
        self._again.show_content()
        if self._is_showing_a_run:
            return
        if tasks:
            self._below.setCurrentWidget(self._again)
        elif self._below.currentWidget() is not self._welcome:
            self._show_first_start()

    def _show_unreadable(self, words: str) -> None:
        self._again.show_error(words, self.refresh)
        if not self._is_showing_a_run:
            self._below.setCurrentWidget(self._again)

    @property
    def _is_showing_a_run(self) -> bool:
        return self._session.is_running or self.trace.has_content

    def _show_first_start(self) -> None:
        self._below.setCurrentWidget(self._welcome)
        self.first_start_shown.emit()

    def _start(self) -> None:
        request = RunRequest(goal=self.task.text.toPlainText(), dry_run=self.task.dry_run.isChecked())
        try:
            self._session.start(request, self.task.private.isChecked())
        except BadInput as error:
            self.task.show_problem(str(error))

    def _with_plan(self, use: Callable[[Plan], None]) -> None:
        def load(run_id: str) -> Plan:
            from desktop_agent.app.plans import plan_of_run  # Too slow for the window's start.

            return plan_of_run(run_id)

        if self._started:
            self.background.run(partial(load, self._started.id), use, self.task.show_problem, newest_of="plan")

    def _run_plan(self, plan: Plan) -> None:
        from desktop_agent.app.plans import request_for_plan

        try:
            self._session.start(request_for_plan(plan), self.task.private.isChecked())
        except BadInput as error:
            self.task.show_problem(str(error))

    def _review_plan(self, plan: Plan) -> None:
        from desktop_agent_ui.runs.plan_review import PlanReview

        PlanReview(self.shell, plan, self.task.private.isChecked(), self).open()

    def _begin(self, private: bool) -> None:
        self.task.show_running(True)
        self.question.offers_doing = not private
        self.feedback.hide()
        self._plan_choices.hide()
        self.status.show()
        self.trace.start_over()
        self.trace.offer_live_view(private)
        self._below.setCurrentWidget(self.trace)

    def _begin_run(self, request: RunRequest) -> None:
        self._request, self._started, self._asked_about_plan = request, None, False
        self.trace.start_over()
        self.status.show_subject(request.goal if request.planner else "")

    def _show_event(self, event: Event) -> None:
        self.trace.show_event(event)
        match event:
            case RunStarted():
                self._started = event
                if not self._request.planner and event.goal != self._request.goal:
                    self.task.fill(event.goal)  # A password in it has been taken out.
            case Question():
                self._asked_about_plan = event.is_about_the_plan
            case RunEnded() if self._started:
                self.feedback.show_run(self._started.id, self._started.goal, event.outcome)

    def _show_activity(self) -> None:
        self.question.show_question(self._activity.question)
        self.task.pause.set_words(self._activity.pause_words)
        self.task.pause.setEnabled(self._activity.can_pause)
        if self.trace.live.is_pointing and not self._activity.question:
            self.trace.live.set_pointing(False)

    def _finish(self) -> None:
        self.task.show_running(False)
        self.task.text.selectAll()  # So that typing begins the next task.
        self.trace.offer_live_view(False)
        was_a_task = not self._request.dry_run and self._request.planner != "explore"
        end = self._activity.end
        was_only_shown = self._request.dry_run and end is not None and end.outcome.went_through
        # A plan that was not approved can be changed too, if nothing of it was done.
        was_refused = end is not None and end.outcome is Outcome.STOPPED and self._asked_about_plan
        self._plan_choices.setVisible(bool(self._started) and (was_only_shown or was_refused))
        self.feedback.setVisible(was_a_task and any(one.step for one in self.trace.steps.rows))
