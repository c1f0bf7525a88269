"""Requests to run a plan that is written already."""

from pathlib import Path

from pydantic import BaseModel

from desktop_agent.app.history import RUNNING, History
from desktop_agent.app.worker.requests import RunRequest
from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.outcomes import Verdict
from desktop_agent.domain.plan import Plan
from desktop_agent.plans.files import plan_from_yaml, plan_text, plan_to_yaml
from desktop_agent.plans.undo import CannotUndo, undo_plan

_INPUT = ("click", "drag", "type", "press", "call")
_NOT_GIVEN = (Verdict.NOT_FOUND, Verdict.AMBIGUOUS)
_MOST_STEPS_NAMED = 8


class PlanArguments(BaseModel):
    text: str
    source: str = "The plan"
    folder: Path | None = None
    is_an_undo: bool = False

    def plan(self) -> Plan:
        """Raises BadInput."""
        return plan_from_yaml(self.text, self.source).model_copy(update={"folder_": self.folder})

    def request(self, goal: str = "Run a plan") -> RunRequest:
        """Raises BadInput. The worker checks the calls, as it has the plugins."""
        return RunRequest(goal=self.plan().task or goal, planner="plan", arguments=self.model_dump(mode="json"))


def request_for_file(path: Path) -> RunRequest:
    """Raises BadInput."""
    return PlanArguments(text=plan_text(path), source=str(path), folder=path.resolve().parent).request(
        f"Run {path.name}"
    )


def request_for_plan(plan: Plan) -> RunRequest:
    return PlanArguments(text=plan_to_yaml(plan), folder=plan.folder_).request()


def plan_of_run(run_id: str) -> Plan:
    """Raises BadInput."""
    if not (path := History().run(run_id).plan_file):
        raise BadInput("This run had no plan of skills, so there is none to change.")
    return PlanArguments(text=plan_text(path), source=str(path), folder=path.parent).plan()


def request_to_undo(run_id: str) -> RunRequest:
    """Raises BadInput, or CannotUndo."""
    run = History().run(run_id)
    if run.outcome == RUNNING:
        raise BadInput(f"The run {run.start.id} is still going; stop it first.")
    inputs = [one for one in run.steps if one.action.kind in _INPUT and one.verdict not in _NOT_GIVEN]
    if inputs and not run.plan_file:
        steps = "; ".join(one.description for one in inputs[-_MOST_STEPS_NAMED:])
        raise CannotUndo(
            f"Nothing was taken back: this run kept no record of what it changed. Its last steps: {steps}."
        )
    return PlanArguments(text=plan_to_yaml(undo_plan(run.start.goal, run.changes)), is_an_undo=True).request()
