"""The planner `explore`, and the request that starts it."""

import math

from desktop_agent.app.worker.requests import RunRequest
from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.parts import Setup
from desktop_agent.domain.planners import Planner

LONGEST_MINUTES = 120
_LONGEST_NAME = 200
_STARTING_AND_LEAVING_S = 180
_MOST_STEPS_A_MINUTE = 1000


def exploration(program: str, minutes: float, accessibility: bool = True) -> RunRequest:
    if not program.strip() or len(program) > _LONGEST_NAME:
        raise BadInput('Name the program to explore, such as "LibreOffice Calc".')
    if not 0 < minutes <= LONGEST_MINUTES:
        raise BadInput(f"--minutes must be above 0 and at most {LONGEST_MINUTES}.")
    return RunRequest(
        goal=f"Explore {program}",
        planner="explore",
        grounder="light",
        arguments={"program": program, "minutes": minutes},
        max_steps=math.ceil(minutes) * _MOST_STEPS_A_MINUTE,
        timeout_s=minutes * 60 + _STARTING_AND_LEAVING_S,
        accessibility=accessibility,
    )


def exploring_planner(setup: Setup) -> Planner:
    from desktop_agent.grounding.memory import Memory
    from desktop_agent.learning.example_store import ExampleStore
    from desktop_agent.learning.exploring.explorer import Explorer
    from desktop_agent.learning.notebook import Notebook
    from desktop_agent.skills.experience import Experience

    if "program" not in setup.arguments:
        raise BadInput("The explore planner takes no task; use `desktop-agent explore APP`.")
    notebook, store = Notebook(setup.folders), ExampleStore(setup.folders)

    def recall() -> Memory:
        """Of earlier explorations alone: a name from accessibility does not make the tooltip known."""
        examples = notebook.remembered(store.all())
        explored = {one.run for one in examples if one.is_lit}
        return Memory(one for one in examples if one.run in explored)

    budget_s = 60 * float(setup.arguments["minutes"])
    return Explorer(setup.arguments["program"], budget_s, Experience(setup.folders.experience), notebook, recall)
