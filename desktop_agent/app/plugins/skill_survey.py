"""The skills that plugins add, for a process that must not load plugins itself."""

import time
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from desktop_agent.app.plugins.finding import find_plugins
from desktop_agent.app.settings.settings_file import load_settings
from desktop_agent.app.side_process import SideProcess, serve
from desktop_agent.domain.errors import Unavailable
from desktop_agent.domain.folders import Folders
from desktop_agent.skills.catalogue import catalogue
from desktop_agent.skills.definition import Effect, Parameter, Skill

_KINDS = {"string": str, "boolean": bool, "integer": int, "number": float, "array": list[Any]}
_PATIENCE_S = 60
_FACTS = ("name", "description", "topic", "proof", "gives")


def added_skills() -> Mapping[str, Skill]:
    """They can be listed and checked, and not run. It takes a second or two, unless the plugins are as they were."""
    folders = Folders.default()
    return _surveyed(folders.data / "plugin-skills.log", repr((find_plugins(folders), load_settings(folders).plugins)))


@lru_cache(maxsize=1)
def _surveyed(log: Path, _plugins: str) -> dict[str, Skill]:
    ends_at = time.monotonic() + _PATIENCE_S
    with SideProcess(__name__, [], log) as survey:
        found = survey.result(lambda *_: None, lambda: time.monotonic() > ends_at) or {}
    return {name: _stand_in(facts) for name, facts in found.items()}


def _stand_in(facts: dict[str, Any]) -> Skill:
    schema = facts.pop("schema")
    parameters = {
        name: Parameter(
            name,
            _KINDS.get(one.get("type"), Any),
            ... if name in schema.get("required", ()) else one.get("default"),
            one.get("description", ""),
        )
        for name, one in schema["properties"].items()
    }
    says = facts["name"].replace("_", " ").capitalize()
    return Skill(**facts, parameters=parameters, function=_refuse, says=says, effect=Effect.CHANGES)


def _refuse(*_: object, **__: object) -> None:
    raise Unavailable("A plugin's skill runs in the worker only.")


def _survey(*_: object) -> dict[str, object]:
    from desktop_agent.app.plugins.loading import load_plugins

    own, folders = set(catalogue()), Folders.default()
    load_plugins(folders, load_settings(folders))
    added = (one for name, one in catalogue().items() if name not in own)
    return {one.name: {"schema": one.schema(), **{fact: getattr(one, fact) for fact in _FACTS}} for one in added}


if __name__ == "__main__":
    serve(_survey)
