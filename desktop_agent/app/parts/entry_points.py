"""Parts found by name: our own through entry points, so that the core imports neither Qt nor torch, and plugins'."""

from dataclasses import replace
from functools import cache
from importlib.metadata import EntryPoints, distribution
from typing import TYPE_CHECKING, Any, Literal

from desktop_agent.domain.errors import BadInput

if TYPE_CHECKING:
    from desktop_agent.domain.parts import Setup

DISTRIBUTION = "desktop-agent"
_NOT_FOR_TASKS = frozenset({"directed", "plan", "replay", "explore"})
"""Planners that other commands start, with arguments of their own."""


@cache
def own_parts(kind: str) -> EntryPoints:
    """The group `desktop_agent.<kind>s` is for this distribution alone. Others add parts as plugins."""
    return distribution(DISTRIBUTION).entry_points.select(group=f"desktop_agent.{kind}s")


def build_part(kind: Literal["planner", "grounder", "model"], choice: str, setup: "Setup") -> Any:
    """The part that `choice`, NAME or NAME:MODEL, names."""
    name, _, model = choice.partition(":")
    own = own_parts(kind)
    if name in own.names:
        return own[name].load()(replace(setup, model=model or None))
    from desktop_agent.app.plugins.loading import load_plugins
    from desktop_agent.app.plugins.parts import PluginGrounder, PluginPlanner
    from desktop_agent.domain.additions import Additions

    plugins = load_plugins(setup.folders, setup.settings)
    added = getattr(Additions.loaded, f"{kind}s", {})
    if name in added:
        part = PluginPlanner if kind == "planner" else PluginGrounder
        return part(name, model or None, setup.settings.model_timeout_s)
    names = sorted({*(own.names - _NOT_FOR_TASKS), *added})
    choices = f'There is no {kind} called "{name}"; choose one of {", ".join(names)}.'
    raise BadInput(" ".join([choices, *(one.complaint for one in plugins if one.complaint)]))
