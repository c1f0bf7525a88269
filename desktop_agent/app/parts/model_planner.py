"""Wires the model planner, alone or as the last resort after the built-in planner."""

from dataclasses import dataclass
from functools import partial

from desktop_agent.app.parts.entry_points import build_part
from desktop_agent.app.parts.readable_routines import readable_routines
from desktop_agent.domain.chat import ChatModel
from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.parts import Setup
from desktop_agent.domain.planners import Moves, Planner, View
from desktop_agent.planning.builtin import BuiltinPlanner
from desktop_agent.planning.model.limits import limits_for
from desktop_agent.planning.model.memory import Memory
from desktop_agent.planning.model.planner import ModelPlanner
from desktop_agent.planning.model.recipes import Recipes
from desktop_agent.routines.library import Library
from desktop_agent.skills.experience import Experience


def model_planner(model: ChatModel, setup: Setup) -> Planner:
    """The planner over any chat model. A back end's entry point returns this."""
    folder, limits = setup.folders.experience, limits_for(setup.settings.model_context_tokens)
    memory = Memory(Experience(folder), Recipes(folder / "recipes"), partial(_routines_in_words, setup))
    return ModelPlanner(model, memory, limits, build_part("model", "meaning", setup), Library(setup.folders.routines))


def escalating_planner(builtin: BuiltinPlanner, setup: Setup) -> Planner:
    """The built-in planner, and then the model of the setting `model_planner` if there is one."""
    if not (choice := setup.settings.model_planner):
        return builtin
    model = build_part("planner", choice, setup) if choice.partition(":")[0] != "auto" else None
    if not isinstance(model, ModelPlanner):
        raise BadInput(f'The setting model_planner must name a model, as in "ollama:qwen3.5:4b", and not "{choice}".')
    return _Escalation(builtin, model)


@dataclass(frozen=True)
class _Escalation:
    builtin: BuiltinPlanner
    model: ModelPlanner

    def work(self, goal: str, view: View) -> Moves:
        return self.builtin.work(goal, view, self.model.writer)


def _routines_in_words(setup: Setup) -> list[tuple[str, str]]:
    return [
        (name, f"{routine.task or name} (parameters: {', '.join(routine.parameters) or 'none'})")
        for name, routine in readable_routines(setup.folders).items()
    ]
