"""Changes to a routine's sentence and parameters. Each gives a new routine, or raises BadInput."""

import json
import re

import yaml

from desktop_agent.app.plan_changes import with_parameters_declared
from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.plan import Plan
from desktop_agent.domain.wording import quoted
from desktop_agent.expressions.templates import PLACEHOLDER, escaped
from desktop_agent.plans.files import plan_to_yaml
from desktop_agent.routines.names import names_set, with_changes
from desktop_agent.routines.values import check_values

_NAME_IN_AN_EXPRESSION = re.compile(
    r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\.(?:`[^`]+`|\w+)|`([^`]+)`|(\w+)\b(?!\()"""
)


def set_task(routine: Plan, task: str) -> Plan:
    return with_parameters_declared(routine.model_copy(update={"task": task}))


def set_steps(routine: Plan, edited: Plan) -> Plan:
    """With the parameters that the edit has added."""
    parameters = routine.parameters | {name: "" for name in edited.parameters if name not in routine.parameters}
    return routine.model_copy(update={"setup": edited.setup, "steps": edited.steps, "parameters": parameters})


def is_same_text(one: Plan, other: Plan) -> bool:
    """Whether they would read the same from their files."""
    first, second = (yaml.load(plan_to_yaml(plan), yaml.BaseLoader) for plan in (one, other))
    return bool(first == second)


def set_value(routine: Plan, name: str, value: str) -> Plan:
    check_values(routine, {name: value})
    return routine.model_copy(update={"parameters": {**routine.parameters, name: value}})


def rename_parameter(routine: Plan, name: str, wish: str) -> Plan:
    new = "_".join(wish.split())
    if not re.fullmatch(r"\w{1,60}", new):
        raise BadInput(f"{quoted(wish)} cannot name a parameter; use up to 60 letters and digits.")
    if new != name and new in {*routine.parameters, *names_set(routine.all_steps)}:
        raise BadInput(f"The name {quoted(new)} is taken; choose another.")
    parameters = {new if key == name else key: value for key, value in routine.parameters.items()}
    return _with_name_replaced(routine, name, f"{{{new}}}", f"`{new}`").model_copy(update={"parameters": parameters})


def fix_parameter(routine: Plan, name: str) -> Plan:
    """Its value is written into the steps, and it is no parameter any more."""
    value = routine.parameters[name]
    others = {key: one for key, one in routine.parameters.items() if key != name}
    fixed = _with_name_replaced(routine, name, escaped(value), json.dumps(value, ensure_ascii=False))
    return fixed.model_copy(update={"parameters": others})


def _with_name_replaced(routine: Plan, name: str, in_a_text: str, in_an_expression: str) -> Plan:
    def of_expression(text: str) -> str:
        return _NAME_IN_AN_EXPRESSION.sub(lambda one: in_an_expression if name in one.groups() else one[0], text)

    def of_placeholder(found: re.Match[str]) -> str:
        return in_a_text if found[1] == name else f"{{{of_expression(found[1])}}}" if found[1] else found[0]

    def of_text(text: str) -> str:
        return PLACEHOLDER.sub(of_placeholder, text)

    setup, steps = (with_changes(part, of_text, of_expression) for part in (routine.setup, routine.steps))
    return routine.model_copy(update={"task": of_text(routine.task), "setup": setup, "steps": steps})
