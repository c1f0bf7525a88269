"""Changes to a routine. Each gives a new one, or raises BadInput. Steps count from 0, the set-up first."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from pydantic import TypeAdapter, ValidationError

from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.wording import quoted
from desktop_agent.domain.yaml_lines import plain_data, read_yaml
from desktop_agent.routines.format import MOST_STEPS, Routine, RoutineStep, result_of
from desktop_agent.routines.placeholders import PLACEHOLDER, escaped, names_in, rewritten
from desktop_agent.routines.values import check_values

_SOME_BUTTON = {"name": "OK"}
NEW_STEPS: dict[str, tuple[str, dict[str, Any]]] = {
    "click": ("Click", {"target": _SOME_BUTTON}),
    "type": ("Type", {"text": "text"}),
    "press": ("Press keys", {"keys": "enter"}),
    "wait_for": ("Wait for something", {"target": _SOME_BUTTON, "wait_s": 30}),
    "read": ("Read a value", {"target": {"label": "Total"}, "into": "total"}),
    "scroll": ("Scroll", {"direction": "down"}),
    "hover": ("Point at something", {"target": _SOME_BUTTON}),
    "drag": ("Drag", {"target": {"name": "this"}, "onto": {"name": "that"}}),
    "go_to_cell": ("Go to a cell", {"cell": "A1"}),
    "check_file": ("Check a file", {"path": "~/file.txt"}),
}
"""For each kind, what it is called and what a new one holds."""
_CUES_TO_THE_OLD_CONTROL = ("text", "tooltip", "picture", "near", "nth")
_STEP: TypeAdapter[RoutineStep] = TypeAdapter(RoutineStep)


def set_task(routine: Routine, task: str) -> Routine:
    return _with_parameters_declared(routine.model_copy(update={"task": task}))


def set_field(routine: Routine, index: int, key: str, value: object) -> Routine:
    """`key` is as in "text" or "target.name". A new {name} in a text becomes a parameter."""
    steps = list(routine.all_steps)
    data, (field, _, inner) = steps[index].model_dump(), key.partition(".")
    if inner:
        part = {**(data[field] or {}), inner: value}
        if inner in ("name", "label"):
            part = {name: cue for name, cue in part.items() if name not in _CUES_TO_THE_OLD_CONTROL}
        value = part if any(part.values()) and part.get("program") != "" else None
    try:
        if key == "arguments":
            value = read_yaml(str(value), "in its arguments", lambda root: plain_data(root) if root else {})
        elif key == "into":
            value = value or None
        steps[index] = type(steps[index]).model_validate({**data, field: value})
    except BadInput as error:
        raise BadInput(f"Step {index + 1} stays as it was: {error}") from error
    except ValidationError as error:
        fault = error.errors()[0]
        plain = {"model_type": "it needs a target", "string_pattern_mismatch": "a name is one word, such as total"}
        why = plain.get(fault["type"], fault["msg"].removeprefix("Value error, "))
        raise BadInput(f"Step {index + 1} stays as it was: {why[0].lower()}{why[1:]}.") from error
    return _with_parameters_declared(_with_steps(routine, steps, len(routine.setup)))


def add_step(routine: Routine, index: int, kind: str) -> Routine:
    """The new step will have this index."""
    steps = list(routine.all_steps)
    if len(steps) >= MOST_STEPS:
        raise BadInput(f"A routine may have {MOST_STEPS} steps; split the work up.")
    steps.insert(index, _STEP.validate_python({"do": kind, **NEW_STEPS[kind][1]}))
    return _with_steps(routine, steps, len(routine.setup) + (index < len(routine.setup)))


def remove_step(routine: Routine, index: int) -> Routine:
    order = [one for one in range(len(routine.all_steps)) if one != index]
    return _reordered(routine, order, len(routine.setup) - (index < len(routine.setup)))


def move_step(routine: Routine, index: int, to: int) -> Routine:
    order = list(range(len(routine.all_steps)))
    order.insert(to, order.pop(index))
    return _reordered(routine, order, len(routine.setup))


def set_setup_length(routine: Routine, length: int) -> Routine:
    """With a table, so many steps are done before the first row only."""
    return _with_steps(routine, routine.all_steps, length)


def set_value(routine: Routine, name: str, value: str) -> Routine:
    check_values(routine, {name: value})
    return routine.model_copy(update={"parameters": {**routine.parameters, name: value}})


def rename_parameter(routine: Routine, name: str, wish: str) -> Routine:
    new = "_".join(wish.split())
    if not re.fullmatch(r"\w{1,60}", new):
        raise BadInput(f"{quoted(wish)} cannot name a parameter; use up to 60 letters and digits.")
    if new != name and new in {*routine.parameters, *routine.results}:
        raise BadInput(f"The name {quoted(new)} is taken; choose another.")
    parameters = {new if key == name else key: value for key, value in routine.parameters.items()}
    return _with_placeholder_replaced(routine, name, f"{{{new}}}").model_copy(update={"parameters": parameters})


def fix_parameter(routine: Routine, name: str) -> Routine:
    """Its value is written into the steps, and it is no parameter any more."""
    others = {key: value for key, value in routine.parameters.items() if key != name}
    fixed = _with_placeholder_replaced(routine, name, escaped(routine.parameters[name]))
    return fixed.model_copy(update={"parameters": others})


def _with_steps(routine: Routine, steps: Sequence[RoutineStep], setup_length: int) -> Routine:
    if setup_length >= len(steps):
        raise BadInput("A routine needs at least one step that is done for every row; keep one.")
    changed = routine.model_copy(update={"setup": tuple(steps[:setup_length]), "steps": tuple(steps[setup_length:])})
    unread = set(routine.results) - set(routine.parameters)
    for number, step in enumerate(steps, 1):
        if early := unread.intersection(names_in(step)):
            raise BadInput(f"Step {number} would use {quoted(early.pop())} before it is read; change that step first.")
        unread.discard(result_of(step))
    return changed


def _reordered(routine: Routine, order: Sequence[int], setup_length: int) -> Routine:
    """Each step stays in its window, which it may have had from a step that is no longer before it."""
    old = routine.all_steps
    windows = [step.window for step in old]
    for index in range(1, len(old)):
        windows[index] = windows[index] or windows[index - 1]
    steps, current = [], None
    for index in order:
        steps.append(old[index].model_copy(update={"window": windows[index]} if windows[index] != current else {}))
        current = windows[index] or current
    return _with_steps(routine, steps, setup_length)


def _with_parameters_declared(routine: Routine) -> Routine:
    read = set(routine.results)
    used = [*names_in(routine.task), *(one for step in routine.all_steps for one in names_in(step) if one not in read)]
    new = {name: "" for name in used if name not in routine.parameters}
    return routine.model_copy(update={"parameters": routine.parameters | new})


def _with_placeholder_replaced(routine: Routine, name: str, replacement: str) -> Routine:
    change: Callable[[str], str] = partial(PLACEHOLDER.sub, lambda found: replacement if found[1] == name else found[0])
    setup, steps = (tuple(rewritten(step, change) for step in part) for part in (routine.setup, routine.steps))
    return routine.model_copy(update={"task": change(routine.task), "setup": setup, "steps": steps})
