"""The factory of the built-in planner."""

from contextlib import suppress
from functools import partial

from desktop_agent.app.history import RUNNING, History
from desktop_agent.app.parts.entry_points import build_part
from desktop_agent.domain.errors import AgentError, BadInput
from desktop_agent.domain.folders import Folders
from desktop_agent.domain.parts import Setup
from desktop_agent.domain.plan import Later
from desktop_agent.planning.builtin import BuiltinPlanner
from desktop_agent.planning.reader.corrections import EarlierRun
from desktop_agent.planning.reader.front import Reader
from desktop_agent.planning.reader.memory import Memory
from desktop_agent.plans.files import plan_from_yaml, plan_text
from desktop_agent.routines.library import Library
from desktop_agent.skills.experience import Experience

_MOST_REFUSALS = 4
"""That may lie between a run and its correction."""


def builtin_planner(setup: Setup) -> BuiltinPlanner:
    if setup.model:
        raise BadInput(f'The built-in planner takes no model name; write "builtin" without ":{setup.model}".')
    return task_planner(setup)


def task_planner(setup: Setup) -> BuiltinPlanner:
    folders, (meaning, model) = setup.folders, (build_part("model", name, setup) for name in ("meaning", "reader"))
    reader = Reader(model, Memory(folders.readings), partial(_last_run, folders), Library(folders.routines))
    return BuiltinPlanner(meaning, Experience(folders.experience), reader)


def _last_run(folders: Folders) -> EarlierRun | None:
    """The latest that came to a plan or to a change."""
    history = History(folders)
    with suppress(AgentError):
        for summary in [one for one in history.page(limit=20).runs if one.outcome != RUNNING][: _MOST_REFUSALS + 1]:
            run = history.run(summary.id)
            steps = plan_from_yaml(plan_text(run.plan_file), summary.id).steps if run.plan_file else ()
            if run.changes or not all(isinstance(one, Later) for one in steps) or not run.plan_file:
                return EarlierRun(run.start.goal, steps, run.changes, run.start.started_at)
    return None
