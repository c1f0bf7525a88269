"""The factory of the built-in planner."""

from desktop_agent.app.parts.entry_points import build_part
from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.parts import Setup
from desktop_agent.domain.planners import Planner
from desktop_agent.planning.builtin import BuiltinPlanner
from desktop_agent.routines.library import Library
from desktop_agent.skills.experience import Experience


def builtin_planner(setup: Setup) -> Planner:
    if setup.model:
        raise BadInput(f'The built-in planner takes no model name; write "builtin" without ":{setup.model}".')
    return pattern_planner(setup)


def pattern_planner(setup: Setup) -> BuiltinPlanner:
    meaning = build_part("model", "meaning", setup)
    return BuiltinPlanner(meaning, Experience(setup.folders.experience), Library(setup.folders.routines))
