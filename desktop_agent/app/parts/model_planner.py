"""Wires the model planner, alone or as the last resort after the built-in planner."""

from collections.abc import Iterator
from functools import partial

from desktop_agent.app.parts.entry_points import build_part
from desktop_agent.app.parts.readable_routines import readable_routines
from desktop_agent.domain.chat import ChatModel
from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.parts import Setup
from desktop_agent.domain.planners import Planner
from desktop_agent.planning.model.limits import limits_for
from desktop_agent.planning.model.memory import Memory
from desktop_agent.planning.model.planner import ModelPlanner
from desktop_agent.planning.model.recipes import Recipes
from desktop_agent.skills.experience import Experience


def model_planner(model: ChatModel, setup: Setup) -> Planner:
    """The planner over any chat model. A back end's entry point returns this."""
    folder = setup.folders.experience
    memory = Memory(Experience(folder), Recipes(folder / "recipes"), partial(_routines_in_words, setup))
    return ModelPlanner(model, memory, limits_for(setup.settings.model_context_tokens))


def escalating_planner(setup: Setup) -> Planner:
    """The built-in planner, and then the model of the setting `model_planner` if there is one."""
    if not (choice := setup.settings.model_planner):
        alone: Planner = build_part("planner", "builtin", setup)
        return alone
    model = build_part("planner", choice, setup) if choice.partition(":")[0] != "auto" else None
    if not isinstance(model, ModelPlanner):
        raise BadInput(f'The setting model_planner must name a model, as in "ollama:qwen3.5:4b", and not "{choice}".')
    return model


def _routines_in_words(setup: Setup) -> Iterator[tuple[str, str]]:
    for name, routine in readable_routines(setup.folders).items():
        steps = [step.model_dump(mode="json", exclude_defaults=True) for step in routine.all_steps]
        yield routine.task or name, "; ".join(map(_in_words, steps))


def _in_words(content: object) -> str:
    if not isinstance(content, dict):
        return str(content)
    told = {key: value for key, value in content.items() if key not in ("window", "picture", "anchor", "expect")}
    return " ".join(f"{key} {_in_words(value)}" for key, value in told.items())
