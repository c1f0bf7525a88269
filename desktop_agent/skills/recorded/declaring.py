"""Lets a skill take what a recording gives, besides its own arguments."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Any, TypeVar

from pydantic import BeforeValidator, PlainValidator, WithJsonSchema

from desktop_agent.domain.descriptions import Description
from desktop_agent.expressions.values import as_text
from desktop_agent.skills.definition import DECLARED, Mark, Parameter
from desktop_agent.skills.recorded.calls import ARGUMENTS, RecordedCall
from desktop_agent.skills.work import Doing, Work

F = TypeVar("F", bound=Callable[..., Any])


def _as_written(value: object) -> object:
    """A placeholder may have given a number, a date or a row."""
    if isinstance(value, dict):
        return {key: _as_written(one) for key, one in value.items()}
    if isinstance(value, list):
        return [_as_written(one) for one in value]
    return value if isinstance(value, int | float | None) else as_text(value)


def _aim(value: object) -> str | Description:
    if isinstance(value, list | None):
        raise ValueError("it must be text: the words that the control shows")
    return Description.model_validate(_as_written(value)) if isinstance(value, dict) else str(as_text(value))


Aim = Annotated[str | Description, PlainValidator(_aim), WithJsonSchema({"type": "string"})]


def also_recorded(function: F) -> F:
    """Goes above `@skill`. A recorded call is replayed, and the function gets only those that are in words."""
    skill = DECLARED[function.__name__.removesuffix("_")]
    own = {key: replace(one, kind=Aim) if key in ("target", "onto") else one for key, one in skill.parameters.items()}

    def carry_out(work: Work, /, **arguments: object) -> Doing[Any]:
        from desktop_agent.skills.recorded.routing import replayed  # It is built on the skills that it extends.

        return replayed(work) or function(work, **arguments)

    hidden = {key: _hidden(key) for key in ARGUMENTS[skill.name] if key not in own}
    DECLARED[skill.name] = replace(skill, parameters=own | hidden, function=carry_out)
    return function


def _hidden(name: str) -> Parameter:
    field = RecordedCall.model_fields[name]
    marks = (*field.metadata, BeforeValidator(_as_written), WithJsonSchema(None), Mark.HIDDEN)
    return Parameter(name, Annotated[field.annotation, *marks], field.default)
