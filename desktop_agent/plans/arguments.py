"""The arguments of a call, filled in and given their types."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from desktop_agent.domain.plan import SkillCall
from desktop_agent.domain.wording import quoted
from desktop_agent.expressions.expression import Expression
from desktop_agent.expressions.templates import filled
from desktop_agent.expressions.values import ExpressionError, as_text, number_of
from desktop_agent.plans.mistakes import explained
from desktop_agent.skills.definition import Mark, Parameter, Skill


def arguments_of(call: SkillCall, skill: Skill, values: Mapping[str, Any]) -> dict[str, Any]:
    """Those that the call gives. Raises ExpressionError, or in a rehearsal NotKnown."""
    given = {name: filled_argument(skill.parameters[name], one, values) for name, one in call.given.items()}
    try:
        form = skill.form.model_validate(given)
    except ValidationError as error:
        raise ExpressionError(explained(error.errors()[0])) from None
    return {name: _bound(getattr(form, f"p_{name}"), values) for name in given}


def filled_argument(parameter: Parameter, written: Any, values: Mapping[str, Any]) -> Any:
    if parameter.has(Expression):
        return written
    value = filled(written, values, _number_only if parameter.has(Mark.CODE) else as_text)
    wants_text = parameter.kind in (str, str | None)
    was_worked_out = isinstance(written, str) or not isinstance(value, list | dict | None)
    return str(as_text(value)) if wants_text and was_worked_out else value


def _number_only(value: object) -> str:
    if (number := number_of(value)) is None:
        raise ExpressionError(f"only a number may be put into a formula, and not {quoted(as_text(value))}")
    return as_text(number)


def _bound(argument: Any, values: Mapping[str, Any]) -> Any:
    if isinstance(argument, Expression):
        return argument.given(dict(values))
    if isinstance(argument, dict):
        return {key: _bound(one, values) for key, one in argument.items()}
    return tuple(_bound(one, values) for one in argument) if isinstance(argument, tuple) else argument
