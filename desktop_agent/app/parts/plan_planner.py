"""The factory of the planner that runs a plan which is written already."""

from dataclasses import dataclass

from desktop_agent.app.parts.builtin_planner import task_planner
from desktop_agent.app.plans import PlanArguments
from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.parts import Setup
from desktop_agent.domain.planners import Moves, Planner, View
from desktop_agent.plans.check import PlanMistake, check_plan
from desktop_agent.plans.passwords import hide_passwords


@dataclass(frozen=True)
class PlanPlanner:
    setup: Setup
    arguments: PlanArguments

    def work(self, goal: str, view: View) -> Moves:
        plan, planner = self.arguments.plan(), task_planner(self.setup)
        try:
            check_plan(plan, planner.reader.routines)
        except PlanMistake as mistake:
            raise BadInput(f"{self.arguments.source}, {mistake}") from None
        hide_passwords(plan)
        return planner.follow(plan, view, self.arguments.is_an_undo)


def plan_planner(setup: Setup) -> Planner:
    if not setup.arguments:
        raise BadInput('The planner "plan" needs a plan; use `desktop-agent run --plan FILE`.')
    return PlanPlanner(setup, PlanArguments.model_validate(setup.arguments))
