"""The plugin API. A plugin imports this module and nothing else of Desktop Agent; docs/plugins.md is its reference.

from desktop_agent.plugin import Registry, hookimpl

@hookimpl
def register(registry: Registry) -> None:
    registry.add_action(greet, phrases=["greet {name}"], risk=None)
"""

import inspect
import re
from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal, TypeVar, get_type_hints

import pluggy
from pydantic import create_model

from desktop_agent.domain import additions
from desktop_agent.domain.actions import (
    ACTION_TYPES,
    Ask,
    Call,
    Click,
    Drag,
    Focus,
    Hover,
    Launch,
    Press,
    Read,
    Scroll,
    Type,
    WaitFor,
)
from desktop_agent.domain.additions import ActionError
from desktop_agent.domain.backends import Backend
from desktop_agent.domain.desktop import Control, Desktop
from desktop_agent.domain.elements import Element, Role, State
from desktop_agent.domain.errors import BadInput, Unavailable
from desktop_agent.domain.events import (
    Planned,
    RunEnded,
    RunStarted,
    Step,
    StepEnded,
    StepStarted,
    StoredEvent,
    SubgoalStarted,
)
from desktop_agent.domain.expectations import Delivered, HasState, HasValue, OnDisk, Shows, Titled
from desktop_agent.domain.frames import Frame
from desktop_agent.domain.geometry import Box, Point, Rect
from desktop_agent.domain.outcomes import Outcome, Verdict
from desktop_agent.domain.planners import Finish, GiveUp, Move, Moves, View
from desktop_agent.domain.policy import Deed, Risk
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.targets import Candidate, Grounding, Target
from desktop_agent.domain.windows import Application, Popup, Window
from desktop_agent.planning.plugins.phrases import read_phrase

__all__ = [  # noqa: RUF022  By subject.
    "API_VERSION", "hookimpl", "Registry",
    "ActionError", "Risk", "Deed", "Sheet", "read_sheet",
    "Move", "Moves", "Finish", "GiveUp", "View", "Step", "Verdict", "Outcome",
    "Ask", "Call", "Click", "Drag", "Focus", "Hover", "Launch", "Press", "Read", "Scroll", "Type", "WaitFor",
    "Delivered", "HasState", "HasValue", "OnDisk", "Shows", "Titled",
    "Target", "Scene", "Element", "Role", "State", "Box", "Grounding", "Candidate",
    "Backend", "Desktop", "Control", "Frame", "Point", "Rect", "Window", "Popup", "Application", "Unavailable",
    "Event", "RunStarted", "Planned", "SubgoalStarted", "StepStarted", "StepEnded", "RunEnded",
]  # fmt: skip

API_VERSION = 1
"""Goes up when the API gains something. A plugin names the version that it needs in `REQUIRES_API`."""

Event = StoredEvent

hookimpl = pluggy.HookimplMarker("desktop_agent")

_T = TypeVar("_T")
_PLAIN_TYPES = (str, int, float, bool, Path, list[str])
_RESERVED = ("finish", "give_up")


class Registry:
    """What `register` is given. A method raises ValueError when its arguments cannot work."""

    def __init__(self, plugin: str, into: additions.Additions) -> None:
        self._plugin, self._into = plugin, into

    def add_action(
        self,
        function: Callable[..., object],
        *,
        risk: Risk | Callable[..., Risk | None] | None,
        phrases: Sequence[str] = (),
        check: Callable[..., bool | None] | None = None,
        leaves_to: Sequence[str] = (),
        opens_window: bool = False,
        timeout_s: float = 60,
    ) -> None:
        """Offer a typed function as a step. What it returns is the step's value.

        `risk` and `check` may take any of its parameters by name, and `check` also `result`. Without a check that
        gives True, a run is at best `unverified`. `leaves_to` names programs that keep the phrases for themselves.
        With `opens_window`, the rest of the task goes on in the window that comes up.
        """
        form = _form(function)
        offered = set(form.model_fields) - {"kind"}
        if isinstance(risk, Risk):
            _require_known(re.findall(r"\{(\w*)", risk.reason.replace("{{", "")), offered, "the reason of the risk")
        elif callable(risk):
            _require_known(_needs(risk), offered, "the risk function")
        elif risk is not None:
            raise ValueError('risk must be None, a Risk such as Risk(Deed.DELETE, "This deletes {path}") or a function')
        if check:
            _require_known(_needs(check), offered | {"result"}, "the check")
        plain = additions.Function(self._plugin, function, form, _texts(phrases), timeout_s)
        self._add_function(
            replace(plain, risk=risk, check=check, leaves_to=_texts(leaves_to), opens_window=opens_window)
        )

    def add_check(
        self, function: Callable[..., bool | None], *, phrases: Sequence[str] = (), timeout_s: float = 60
    ) -> None:
        """Offer a typed function that changes nothing and says whether something is so; None if it cannot tell."""
        form = _form(function)
        self._add_function(additions.Function(self._plugin, function, form, _texts(phrases), timeout_s, is_check=True))

    def add_specialist(
        self, work: Callable[[str, View], Generator[Move, Step, str | None]], *, program: str, description: str
    ) -> None:
        """Take the subgoals in `program` that are like `description` in meaning. Making no move declines one."""
        _require_generator(work)
        if not (program.strip() and description.strip()):
            raise ValueError("a specialist needs a program and a description")
        specialist = additions.Specialist(self._plugin, work, program, description)
        _put(self._into.specialists, f"{self._plugin}.{work.__name__} for {program}", specialist)

    def add_planner(self, name: str, work: Callable[..., Moves]) -> None:
        """`work(goal, view)` does whole tasks under `--planner NAME[:MODEL]`. A parameter `model` gets MODEL."""
        _require_generator(work)
        self._add(self._into.planners, name, work)

    def add_grounder(self, name: str, locate: Callable[..., Grounding]) -> None:
        """`locate(target, scene)` finds targets under `--grounder NAME`. It may take `model`, as a planner may."""
        self._add(self._into.grounders, name, locate)

    def add_backend(self, name: str, backend: Backend) -> None:
        """Drive another kind of desktop when DESKTOP_AGENT_BACKEND is this name."""
        self._add(self._into.backends, name, backend)

    def add_listener(self, hear: Callable[[Event], object]) -> None:
        """Hear each event of each run, in order and on a thread of its own. Later versions may add kinds."""
        name = f"{self._plugin}.{getattr(hear, '__name__', type(hear).__name__)}"
        name += f" ({len(self._into.listeners) + 1})" if name in self._into.listeners else ""
        _put(self._into.listeners, name, additions.Added(self._plugin, hear))

    def add_command(self, name: str, function: Callable[..., object]) -> None:
        """Add `desktop-agent NAME`. Typer makes its arguments from the signature; a Typer group works too."""
        self._add(self._into.commands, name, function)

    def _add(self, table: dict[str, additions.Added[_T]], name: str, part: _T) -> None:
        if not re.fullmatch(r"[a-z][a-z0-9_-]*", name):
            raise ValueError(f"the name {name!r} must be lower-case letters, digits and hyphens")
        _put(table, name, additions.Added(self._plugin, part))

    def _add_function(self, function: additions.Function) -> None:
        for text in function.phrases:
            read_phrase(text, function.form)
        _put(self._into.functions, function.body.__name__, function)


@dataclass(frozen=True)
class Sheet:
    rows: list[list[str]]
    """From row 1 and column A, each cell as it is shown. Rows may differ in length."""
    separator: str
    """Between the cells of a text file; empty for a workbook."""


def read_sheet(path: Path, sheet: str | None = None) -> Sheet:
    """A CSV, TSV, xlsx or ods file, in whatever encoding it has; by default its first sheet. Raises ActionError."""
    from desktop_agent.routines.tables.grids import read_grid

    try:
        return Sheet(*read_grid(path, sheet))
    except BadInput as error:
        raise ActionError(str(error)) from error


def _form(function: Callable[..., object]) -> type[additions.Form]:
    name = getattr(function, "__name__", "")
    if not re.fullmatch(r"[a-zA-Z]\w*", name) or name in (*ACTION_TYPES, *_RESERVED):
        raise ValueError(f"an action or a check is named after its function, and {name!r} is taken or no name")
    if inspect.iscoroutinefunction(function) or inspect.isgeneratorfunction(function):
        raise ValueError(f"{name} must be a plain function, without async or yield")
    hints = get_type_hints(function, include_extras=True)
    fields: dict[str, Any] = {"kind": (Literal[name], name)}
    for parameter in inspect.signature(function).parameters.values():
        if parameter.kind not in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
            raise ValueError(f"{name} must take named parameters only, and not {parameter}")
        if parameter.name in ("kind", "result") or parameter.name.startswith("_"):
            raise ValueError(f"the parameter {parameter.name!r} of {name} needs another name")
        if parameter.name not in hints:
            raise ValueError(f"the parameter {parameter.name!r} of {name} needs a type, as in {parameter.name}: str")
        default = ... if parameter.default is parameter.empty else parameter.default
        fields[parameter.name] = (hints[parameter.name], default)
    form = create_model(name, __base__=additions.Form, __doc__=inspect.getdoc(function) or "", **fields)
    if any(hints[one] not in _PLAIN_TYPES for one in fields if one != "kind"):
        form.model_json_schema()  # Now, or a type that JSON lacks would break every model planner later.
    return form


def _needs(function: Callable[..., object]) -> list[str]:
    parameters = inspect.signature(function).parameters.values()
    return [one.name for one in parameters if one.default is one.empty]


def _require_known(names: Iterable[str], offered: set[str], what: str) -> None:
    if unknown := [name for name in names if name not in offered]:
        raise ValueError(f"{what} wants {unknown[0]!r}, and can have only {', '.join(sorted(offered)) or 'nothing'}")


def _require_generator(work: Callable[..., object]) -> None:
    if not inspect.isgeneratorfunction(work):
        raise ValueError(f"{getattr(work, '__name__', work)} must be a function that yields its moves")


def _texts(texts: Sequence[str]) -> tuple[str, ...]:
    return (texts,) if isinstance(texts, str) else tuple(texts)


def _put(table: dict[str, _T], name: str, value: _T) -> None:
    if name in table:
        raise ValueError(f"{name!r} is added twice")
    table[name] = value
