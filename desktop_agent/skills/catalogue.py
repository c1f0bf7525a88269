"""Every skill: those declared in this package, and those that plugins add."""

import pkgutil
from collections.abc import Mapping
from functools import cache
from importlib import import_module

from desktop_agent import skills
from desktop_agent.skills.definition import DECLARED, Skill
from desktop_agent.skills.plugins.calls import plugin_skills


def catalogue() -> Mapping[str, Skill]:
    return {**_own(), **plugin_skills(_own())}


@cache
def _own() -> Mapping[str, Skill]:
    for module in pkgutil.walk_packages(skills.__path__, f"{skills.__name__}."):
        import_module(module.name)
    return dict(sorted(DECLARED.items(), key=lambda one: (one[1].topic, one[0])))
