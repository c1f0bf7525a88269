"""The factory of the planner that replays a named routine."""

from dataclasses import dataclass

from pydantic import BaseModel, Field

from desktop_agent.app.parts.entry_points import build_part
from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.parts import Setup
from desktop_agent.domain.planners import Moves, Planner, View
from desktop_agent.domain.wording import quoted
from desktop_agent.plans.check import PlanMistake, check_plan
from desktop_agent.routines.contents import calls_routines
from desktop_agent.routines.library import Library
from desktop_agent.routines.replaying import SetupChoice, Turn, replay_moves
from desktop_agent.routines.values import check_values
from desktop_agent.skills.experience import Experience
from desktop_agent.skills.work import Work


class ReplayArguments(BaseModel):
    routine: str = ""
    values: dict[str, str] = Field(default_factory=dict)
    setup: SetupChoice = "do"
    dry_run: bool = False
    is_followed: bool = False


@dataclass(frozen=True)
class ReplayPlanner:
    setup: Setup
    arguments: ReplayArguments

    def work(self, goal: str, view: View) -> Moves:
        # The planner outlives a run, and the file may have been edited since the last.
        library, asked = Library(self.setup.folders.routines), self.arguments
        routine = library.load(asked.routine)
        check_values(routine, {name: value for name, value in asked.values.items() if name in routine.parameters})
        try:
            if calls_routines(routine):
                check_plan(routine, library)
        except PlanMistake as mistake:
            raise BadInput(f"In the routine {quoted(asked.routine)}, {mistake}") from None
        work = Work(view, build_part("model", "meaning", self.setup), Experience(self.setup.folders.experience))
        return replay_moves(routine, Turn(asked.values, asked.setup, asked.dry_run, asked.is_followed), work, library)


def replay_planner(setup: Setup) -> Planner:
    arguments = ReplayArguments.model_validate({"routine": setup.model or "", **setup.arguments})
    if not arguments.routine:
        raise BadInput('The replay planner needs a routine; write "replay:NAME", or use `desktop-agent replay`.')
    return ReplayPlanner(setup, arguments)
