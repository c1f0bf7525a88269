"""A skill: one typed function, with what people, models and the policy need to know of it."""

import inspect
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from enum import Enum, StrEnum
from functools import cached_property
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PlainValidator, WithJsonSchema, create_model

from desktop_agent.domain.plan import SkillCall
from desktop_agent.domain.policy import Deed
from desktop_agent.expressions.expression import Expression
from desktop_agent.expressions.templates import escaped
from desktop_agent.expressions.values import Row, Table, as_table, as_text

F = TypeVar("F", bound=Callable[..., Any])

RESERVED = frozenset(SkillCall.model_fields)
_PARAMETER = re.compile(r"^(\w+): (.+(?:\n +.+)*)", re.MULTILINE)


class Effect(StrEnum):
    READS = "reads"
    NAVIGATES = "navigates"  # It changes what shows, and no data.
    CHANGES = "changes"


class Mark(Enum):
    """For a parameter, in `Annotated`."""

    FIXED = "fixed"  # It picks what is run, so it takes no placeholder.
    CODE = "code"  # A program will work it out, so only numbers may be put into it.
    HIDDEN = "hidden"  # The product's own writers give it; models and forms are not offered it.


def _scalar(value: object) -> object:
    if not isinstance(value, str | Decimal | date | bool | int | float):
        raise ValueError("it must be one value, and not a list or a table")
    return Decimal(str(value)) if isinstance(value, int | float) and not isinstance(value, bool) else value


def _record(value: object) -> Row:
    if not isinstance(value, Mapping):
        raise ValueError('it must be names with their values, as in {Name: Ada}, or a row, as in "{person}"')
    return value if isinstance(value, Row) else Row.of({str(name): _scalar(one) for name, one in value.items()})


_TEXT = {"type": "string"}
Scalar = Annotated[str | Decimal | date | bool, PlainValidator(_scalar), WithJsonSchema(_TEXT)]
"""One value as it was written or worked out. A `str` parameter gets its text instead."""
Record = Annotated[
    Row, PlainValidator(_record), WithJsonSchema({"anyOf": [{"type": "object", "additionalProperties": _TEXT}, _TEXT]})
]
Rows = Annotated[Table, PlainValidator(as_table), WithJsonSchema(_TEXT)]
Texts = Annotated[
    tuple[str, ...],
    BeforeValidator(lambda given: [as_text(one) for one in (given if isinstance(given, list | tuple) else [given])]),
]
"""A list, or one text for a list of one."""


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: Any
    default: Any = ...
    description: str = ""

    @property
    def is_required(self) -> bool:
        return self.default is ...

    def has(self, part: object) -> bool:
        """Whether its type has this type or Mark anywhere in it."""
        return any(one is part for one in self._parts)

    @cached_property
    def _parts(self) -> list[Any]:
        parts = [self.kind]
        for kind in parts:
            parts += get_args(kind)
        return parts

    @cached_property
    def is_a_choice(self) -> bool:
        return any(get_origin(one) is Literal for one in (self.kind, *get_args(self.kind)))


@dataclass(frozen=True, eq=False)
class Skill:
    name: str
    description: str
    parameters: Mapping[str, Parameter]
    function: Callable[..., Any]
    """A generator of moves, given the Work and the arguments. What it returns is the call's result."""
    topic: str
    says: str | Callable[[Mapping[str, str]], str]
    effect: Effect
    proof: str
    undo: str = ""
    risk: Deed | None = None
    gives: str = ""
    examples: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    rehearses: bool = False
    is_open_ended: bool = False
    is_listed: bool = True
    is_an_undo: bool = False

    @property
    def is_from_a_plugin(self) -> bool:
        return self.topic.startswith("plugin ")

    @property
    def offered(self) -> list[Parameter]:
        """The parameters that people and models give."""
        return [one for one in self.parameters.values() if not one.has(Mark.HIDDEN)]

    @cached_property
    def form(self) -> type[BaseModel]:
        """Validates a call's arguments."""
        fields: dict[str, Any] = {
            f"p_{one.name}": (one.kind, Field(one.default, alias=one.name, description=one.description or None))
            for one in self.parameters.values()
        }
        config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, arbitrary_types_allowed=True)
        return create_model(self.name, __config__=config, **fields)

    def schema(self) -> dict[str, Any]:
        """The JSON Schema of the arguments that people and models give."""
        schema = self.form.model_json_schema()
        offered = {one.name for one in self.offered}
        properties = {
            name: {key: value for key, value in facts.items() if key != "title"}
            for name, facts in schema["properties"].items()
            if name in offered
        }
        return {**schema, "properties": properties}


DECLARED: dict[str, Skill] = {}


def skill(
    *,
    says: str | Callable[[Mapping[str, str]], str],
    effect: Effect,
    proof: str,
    examples: Mapping[str, Mapping[str, Any]],
    undo: str = "",
    risk: Deed | None = None,
    gives: str = "",
    rehearses: bool = False,
    is_open_ended: bool = False,
    is_listed: bool = True,
    is_an_undo: bool = False,
) -> Callable[[F], F]:
    """Puts a function in the catalogue, under its name without a closing underscore.

    The docstring's first paragraph describes it, and a line `name: words` describes a parameter.

    says: The call in plain words. A part in [brackets] is left out unless its {parameters} are given. A function gets
        the given arguments in words.
    examples: Sentences, each with the arguments that it means.
    undo: How it is taken back, or why it cannot be.
    gives: What it returns, if anything.
    rehearses: It can be run ahead on a copy of the thing; see `Work.intend`.
    is_open_ended: The program decides what comes of it, as of a click.
    is_listed: False for one that only the product's own writers call, as undo does.
    is_an_undo: It takes back a change, and so makes none of its own.
    """

    def declare(function: F) -> F:
        name, notes = function.__name__.removesuffix("_"), inspect.getdoc(function) or ""
        hints, described = get_type_hints(function, include_extras=True), dict(_PARAMETER.findall(notes))
        parameters = {
            one.name: Parameter(
                one.name,
                hints[one.name],
                ... if one.default is one.empty else one.default,
                " ".join(described.get(one.name, "").split()),
            )
            for one in list(inspect.signature(function).parameters.values())[1:]
        }
        if name in DECLARED or RESERVED & set(parameters):
            raise ValueError(f"The skill {name} is declared twice, or has a parameter called one of {set(RESERVED)}.")
        description, topic = " ".join(notes.split("\n\n")[0].split()), function.__module__.split(".")[2]
        facts = (says, effect, proof, undo, risk, gives, examples, rehearses, is_open_ended, is_listed, is_an_undo)
        DECLARED[name] = Skill(name, description, parameters, function, topic, *facts)
        return function

    return declare


def call(do: str, /, **arguments: object) -> SkillCall:
    """A call whose arguments are plain values, with no placeholders."""
    return SkillCall.model_validate(
        call_data(DECLARED[do], arguments) if do in DECLARED else {"do": do, **escaped(arguments)}
    )


def call_data(skill: Skill, arguments: Mapping[str, object]) -> dict[str, Any]:
    def written(name: str, value: object) -> object:
        is_an_expression = name in skill.parameters and skill.parameters[name].has(Expression)
        return value if is_an_expression else escaped(value)

    return {"do": skill.name, **{name: written(name, one) for name, one in arguments.items() if name != "do"}}
