"""The default planner: a routine where one matches the task, and otherwise the built-in planner."""

from contextlib import suppress
from functools import cached_property

from desktop_agent.app.parts.builtin_planner import task_planner
from desktop_agent.app.parts.entry_points import build_part
from desktop_agent.app.parts.model_planner import escalating_planner
from desktop_agent.app.parts.readable_routines import readable_routines
from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.parts import MeaningModel, Setup
from desktop_agent.domain.planners import Moves, Planner, View
from desktop_agent.planning.reader.front import Offered


class DefaultPlanner:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        builtin = task_planner(setup)
        builtin.reader.offer_for = self._offer_for
        self._builtin: Planner = escalating_planner(builtin, setup)

    def work(self, goal: str, view: View) -> Moves:
        return (self._replay_for(goal) or self._builtin).work(goal, view)

    @cached_property
    def _meaning(self) -> MeaningModel:
        model: MeaningModel = build_part("model", "meaning", self._setup)
        return model

    def _offer_for(self, task: str) -> Offered | None:
        if not (routines := readable_routines(self._setup.folders)):
            return None
        from desktop_agent.routines.matching import routine_to_offer

        return routine_to_offer(task, routines, self._meaning)

    def _replay_for(self, goal: str) -> Planner | None:
        if not (routines := readable_routines(self._setup.folders)):
            return None
        # Imported here, so that a person with no routines does not wait for it.
        from desktop_agent.app.parts.replay_planner import ReplayArguments, ReplayPlanner
        from desktop_agent.routines.matching import match_routine
        from desktop_agent.routines.values import check_values

        if found := match_routine(goal, routines):
            with suppress(BadInput):
                check_values(routines[found.name], found.values)
                return ReplayPlanner(self._setup, ReplayArguments(routine=found.name, values=found.values))
        return None


def default_planner(setup: Setup) -> Planner:
    if setup.model:
        raise BadInput(f'The planner "auto" takes no model name; write it without ":{setup.model}".')
    return DefaultPlanner(setup)
