"""The plans that a model once wrote, and that were proven. Following one again needs no model."""

import hashlib
import logging
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, TypeAdapter, model_validator

from desktop_agent.domain.actions import Action, AnyAction
from desktop_agent.domain.files import write_atomically
from desktop_agent.domain.plan import Block
from desktop_agent.domain.secrecy import secrecy, with_texts
from desktop_agent.domain.versioned import warn_if_newer
from desktop_agent.domain.wording import folded
from desktop_agent.expressions.templates import PLACEHOLDER, escaped, texts_in
from desktop_agent.planning.model.coverage import LITERAL, literals_of
from desktop_agent.plans.describe import lines_of

RECIPE_VERSION = 2
_MOST_RECIPES = 500
_MAY_DIFFER = frozenset({"text", "value", "new", "words", "path", "parts", "lacks"})
"""Here a task's value stands as it is, with nothing worked out from it."""
_ACTIONS: TypeAdapter[Action] = TypeAdapter(AnyAction)
_log = logging.getLogger(__name__)


class Recipe(BaseModel):
    model_config = ConfigDict(frozen=True)

    version: Literal[2] = 2
    goal: str
    program: str = ""
    """The one that was in front, if the plan begins there."""
    steps: Block
    rests_on: tuple[str, ...] = ()
    """Digests of what the window held, if the model took a value from it."""

    @model_validator(mode="before")
    @classmethod
    def _migrated(cls, data: Any) -> Any:
        return _from_version_1(data) if isinstance(data, dict) and data.get("version") == 1 else data

    @property
    def lines(self) -> tuple[str, ...]:
        return tuple(map(str, lines_of(self.steps)))

    def __str__(self) -> str:
        return f"{self.goal[:100]} was done by: {'; '.join(line.strip() for line in self.lines)}"


def wording_of(goal: str) -> str:
    """The task without its values. Signs stay: "2 + 3" is not "2 - 3"."""
    return " ".join(LITERAL.sub("…", goal).casefold().split()).rstrip(".")


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]


class Recipes:
    """One JSON file for each wording. A run never fails for the sake of these files."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def for_goal(self, goal: str) -> Recipe | None:
        recipe = self._load(self._file(goal))
        return _with_values_of(goal, recipe) if recipe and wording_of(recipe.goal) == wording_of(goal) else None

    def everything(self) -> Iterator[Recipe]:
        return filter(None, map(self._load, sorted(self._folder.glob("*.json"))))

    def keep(self, recipe: Recipe) -> None:
        secrets, data = secrecy(), recipe.model_dump(mode="json")
        if secrets.private_programs or secrets.told or with_texts(data, secrets.redact, frozenset()) != data:
            return
        path = self._file(recipe.goal)
        try:
            if path.exists() and not self._load(path):  # What cannot be read is not written over.
                return
            write_atomically(path, recipe.model_dump_json(indent=1).encode())
            for old in sorted(self._folder.glob("*.json"), key=lambda one: -one.stat().st_mtime)[_MOST_RECIPES:]:
                old.unlink()
        except OSError as error:
            _log.warning("The recipe was not stored: %s", error)

    def forget(self, recipe: Recipe) -> None:
        self._file(recipe.goal).unlink(missing_ok=True)

    def _file(self, goal: str) -> Path:
        wording = wording_of(goal)
        return self._folder / f"{folded(wording)[:40].replace(' ', '-')}-{digest(wording)}.json"

    def _load(self, path: Path) -> Recipe | None:
        with suppress(OSError, ValueError, LookupError, TypeError):
            return Recipe.model_validate_json(path.read_bytes())
        warn_if_newer(path, RECIPE_VERSION)
        return None


def _from_version_1(old: dict[str, Any]) -> dict[str, Any]:
    """Its steps were moves. Its digests fit no window of today's, so such a recipe is only shown to the model."""
    steps = [
        {
            "do": "move",
            **escaped({"words": _ACTIONS.validate_python(step["action"]).describe(), "action": step["action"]}),
            **({"expect": escaped(step["expect"])} if step.get("expect") else {}),
            "proves": step.get("completes", False),
            "may_miss": step.get("missed", False),
        }
        for step in old["steps"]
    ]
    starts = [step for step in old["steps"][:1] if step["action"]["kind"] not in ("launch", "focus")]
    rests_on = sorted({one for step in old["steps"] for one in step.get("rests_on", ())})
    return {
        "goal": old["goal"],
        "program": "".join(s.get("program", "") for s in starts),
        "steps": steps,
        "rests_on": rests_on,
    }


def _with_values_of(goal: str, recipe: Recipe) -> Recipe | None:
    """Other values are put in only where the old ones were entered as they stood, and nowhere else."""
    pairs = set(zip(literals_of(recipe.goal), literals_of(goal), strict=False))
    changes = {old: escaped(new) for old, new in pairs if old != new}
    if not changes:
        return recipe
    if len(pairs) != len(dict(pairs)) or recipe.rests_on:
        return None
    steps = recipe.model_dump(mode="json")["steps"]
    before, left = "\n".join(texts_in(steps)), "\n".join(texts_in(_replaced(steps, dict.fromkeys(changes, ""))))
    if not all(_any_of([old]).search(before) for old in changes) or _any_of(list(changes)).search(left):
        return None
    with suppress(ValueError):
        return Recipe(goal=goal, program=recipe.program, steps=_replaced(steps, changes))
    return None


def _any_of(texts: Sequence[str]) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)({'|'.join(map(re.escape, sorted(texts, key=len, reverse=True)))})(?!\w)")


def _replaced(content: Any, changes: Mapping[str, str], name: str = "") -> Any:
    if isinstance(content, dict):
        return {key: _replaced(value, changes, key) for key, value in content.items()}
    if isinstance(content, list):
        return [_replaced(value, changes, name) for value in content]
    if isinstance(content, str) and name in _MAY_DIFFER and not any(PLACEHOLDER.findall(content)):
        return _any_of(list(changes)).sub(lambda found: changes[found[0]], content)
    return content
