"""Requests to run a plan that is written already."""

from pathlib import Path

from pydantic import BaseModel

from desktop_agent.app.worker.requests import RunRequest
from desktop_agent.domain.plan import Plan
from desktop_agent.plans.files import plan_from_yaml, plan_text


class PlanArguments(BaseModel):
    text: str
    source: str = "The plan"
    folder: Path | None = None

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
