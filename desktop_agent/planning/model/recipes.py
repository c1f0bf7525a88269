"""Tasks that a model once did, with proof. Following one again needs no model."""

import hashlib
import logging
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from desktop_agent.domain.actions import AnyAction
from desktop_agent.domain.expectations import Expectation
from desktop_agent.domain.files import write_atomically
from desktop_agent.domain.secrecy import secrecy
from desktop_agent.domain.versioned import warn_if_newer
from desktop_agent.domain.wording import folded
from desktop_agent.planning.model.evidence import LITERAL, literals_of, strength_of

_MOST_RECIPES = 500
_FIELDS_WITH_VALUES = frozenset({"text", "value", "words", "path", "parts", "lacks", "subgoals"})
_log = logging.getLogger(__name__)


class RecipeStep(BaseModel):
    model_config = ConfigDict(frozen=True)

    action: AnyAction
    expect: Expectation | None = None
    completes: bool = False
    program: str = ""
    """Whose window it was done in."""
    missed: bool = False
    """Its check failed, but later steps built on what it did."""
    rests_on: tuple[str, ...] = ()
    """Digests of what the screens had said, if the model took this step's text or target from them."""


class Recipe(BaseModel):
    model_config = ConfigDict(frozen=True)

    version: Literal[1] = 1
    goal: str
    subgoals: tuple[str, ...]
    steps: tuple[RecipeStep, ...]

    @property
    def strength(self) -> int:
        """Of the check that proved the task."""
        return strength_of(self.steps[-1].expect if self.steps else None)

    def __str__(self) -> str:
        return f"{self.goal[:100]} was done by: {'; '.join(step.action.describe() for step in self.steps)}"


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
        secrets = secrecy()
        if any(step.program in secrets.private_programs for step in recipe.steps) or secrets.redacted(recipe) != recipe:
            return
        path = self._file(recipe.goal)
        try:
            # What cannot be read is not written over, and neither is what was better proved.
            if path.exists() and (not (kept := self._load(path)) or kept.strength > recipe.strength):
                return
            write_atomically(path, recipe.model_dump_json(indent=1, exclude_none=True).encode())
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
        with suppress(OSError, ValueError):
            return Recipe.model_validate_json(path.read_bytes())
        warn_if_newer(path, Recipe.model_fields["version"].default)
        return None


def _with_values_of(goal: str, recipe: Recipe) -> Recipe | None:
    """Other values are put in only where the old ones were typed as they stood and nothing was worked out."""
    pairs = set(zip(literals_of(recipe.goal), literals_of(goal), strict=False))
    changes = {old: new for old, new in pairs if old != new}
    if not changes:
        return recipe
    typed = "\n".join(getattr(step.action, "text", "") for step in recipe.steps)
    is_one_to_one = len(pairs) == len(dict(pairs))
    if not is_one_to_one or any(step.rests_on for step in recipe.steps):
        return None
    if not all(_any_of([old]).search(typed) for old in changes):
        return None
    with suppress(ValueError):
        return Recipe.model_validate({**_replaced(recipe.model_dump(mode="json"), changes), "goal": goal})
    return None


def _any_of(texts: Sequence[str]) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)({'|'.join(map(re.escape, sorted(texts, key=len, reverse=True)))})(?!\w)")


def _replaced(content: Any, changes: Mapping[str, str], name: str = "") -> Any:
    if isinstance(content, dict):
        return {key: _replaced(value, changes, key) for key, value in content.items()}
    if isinstance(content, list):
        return [_replaced(value, changes, name) for value in content]
    if isinstance(content, str) and name in _FIELDS_WITH_VALUES:
        return _any_of(list(changes)).sub(lambda found: changes[found[0]], content)
    return content
