"""The form for one step of a plan, made from its skill's parameters."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

import yaml

from desktop_agent.domain.elements import Role
from desktop_agent.domain.plan import KINDS, SkillCall, Statement
from desktop_agent.domain.yaml_lines import plain_data, read_yaml
from desktop_agent.expressions.expression import Expression
from desktop_agent.expressions.templates import PLACEHOLDER
from desktop_agent.skills.definition import Parameter, Skill
from desktop_agent.skills.recorded.calls import ARGUMENTS, as_recorded, is_recorded

Shape = Literal["line", "text", "list", "record", "switch", "choice"]


@dataclass(frozen=True)
class Field:
    key: str
    """As in "text" or "target.name"."""
    label: str
    shape: Shape = "line"
    hint: str = ""
    choices: tuple[tuple[str, str], ...] = ()
    """Each value with its words."""
    usual: object = ""
    """The value that is left out of the plan."""


def _choices(*values: object) -> tuple[tuple[str, str], ...]:
    return tuple((str(one), str(one).replace("_", " ").capitalize()) for one in values)


_INTO = Field("into", "Remember as", hint="A name for later steps")
_CONDITION = "As in: total > 100"
_OF_STATEMENTS = {
    "let": (Field("let", "Name"), Field("be", "Value", hint="As in: price * 2")),
    "answer": (Field("answer", "Answer", "text", "{name} stands for a value"),),
    "for_each": (Field("for_each", "Name of each"), Field("in", "In"), Field("where", "Only where", hint=_CONDITION)),
    "if": (Field("if", "Condition", hint=_CONDITION),),
    "repeat": (Field("repeat", "Times, at most"), Field("until", "Until", hint=_CONDITION)),
    "routine": (Field("routine", "Routine"), Field("with", "With", "record", "name: value"), _INTO),
    "later": (Field("later", "What to do", "text"),),
}
_REACTIONS = {
    "change": "Something changes", "nothing": "Nothing visible", "menu": "A menu opens",
    "window_opens": "A window opens", "window_closes": "The window closes",
    "checked": "It is ticked", "unchecked": "It is not ticked",
}  # fmt: skip
_OPTIONAL = Field("optional", "Skip it if the target is missing", "switch", usual=False)
_RECORDED = (
    Field("expect", "Then", "choice", choices=tuple(_REACTIONS.items())),
    Field("shows", "And it shows", hint="Words that tell that it worked"),
    Field("window.program", "Program", hint="As in the step before"),
    Field("window.title", "Window title"),
    Field("wait_s", "Seconds to wait", hint="As usual"),
    Field("replace", "Replace what the field holds", "switch", usual=False),
    _OPTIONAL,
)
_LONG_TEXTS = ("text", "value")
_CUES_TO_THE_OLD_CONTROL = ("text", "tooltip", "picture", "near", "nth")


def form_of(statement: Statement, skills: Mapping[str, Skill]) -> dict[Field, object]:
    """Each field with what it shows."""
    data = statement.model_dump(mode="json")
    if isinstance(statement, SkillCall):
        fields = _of_a_call(statement, skills[statement.do]) if statement.do in skills else []
        data = data | {"expect": step.expect} if (step := as_recorded(statement)) else data
    else:
        fields = list(_OF_STATEMENTS.get(next(key for key in KINDS if key in data), ()))
    values = {one: _held(data, one.key) for one in fields}
    fitted = ((replace(one, shape="record") if _is_nested(one, value) else one, value) for one, value in values.items())
    return {one: _shown(one, value) for one, value in fitted}


def enter(data: dict[str, Any], field: Field, shown: object) -> None:
    """Puts what a field shows into its statement's data. Raises BadInput."""
    value, (key, _, inner) = _written(field, shown), field.key.partition(".")
    if inner:
        is_renamed = inner in ("name", "label")
        part = {**(data.get(key) or {}), inner: value}
        value = {
            name: cue for name, cue in part.items() if cue and not (is_renamed and name in _CUES_TO_THE_OLD_CONTROL)
        }
        value = "" if key == "window" and "program" not in value else value or ""
    if value == field.usual and key not in KINDS:
        data.pop(key, None)
    else:
        data[key] = value


def _of_a_call(call: SkillCall, skill: Skill) -> list[Field]:
    schema, fields = skill.schema(), []
    recorded = ARGUMENTS[call.do] if is_recorded(call) else None
    for name, facts in schema["properties"].items():
        if isinstance(call.given.get(name), dict) and recorded and name in ("target", "onto"):
            fields += _of_a_description(name)
        elif not recorded or name in recorded or name in call.given:
            fields.append(_of_a_parameter(skill.parameters[name], _resolved(facts, schema)))
    more = [one for one in _RECORDED if one.key.partition(".")[0] in (recorded or ())]
    more = more or [_OPTIONAL] * (call.do in ARGUMENTS and "target" in call.given)
    return [*fields, *[_INTO] * bool(skill.gives), *(one for one in more if one.key not in schema["properties"])]


def _of_a_description(key: str) -> list[Field]:
    called = "Target" if key == "target" else "Goal"
    return [
        Field(f"{key}.name", f"{called} says", hint="Its own words"),
        Field(f"{key}.label", f"{called}’s label", hint="The words beside it"),
        Field(f"{key}.role", f"{called}’s kind", "choice", choices=(("", "Any"), *_choices(*Role))),
    ]


def _resolved(facts: dict[str, Any], schema: dict[str, Any]) -> dict[str, Any]:
    """Of several types, the first."""
    if "$ref" in facts:
        return _resolved(schema["$defs"][facts["$ref"].rpartition("/")[2]], schema)
    return _resolved(facts["anyOf"][0], schema) if "anyOf" in facts else facts


def _of_a_parameter(parameter: Parameter, facts: dict[str, Any]) -> Field:
    name, default = parameter.name, "" if parameter.is_required else parameter.default
    field = Field(name, name.replace("_", " ").capitalize(), hint=parameter.description)
    if choices := facts.get("enum"):
        unset = (("", ""),) * (default in ("", None))
        return replace(field, shape="choice", choices=(*unset, *_choices(*choices)), usual=default or "")
    if facts.get("type") == "boolean":
        return replace(field, shape="switch", usual=None if parameter.is_required else bool(default))
    if facts.get("type") in ("array", "object"):
        shape: Shape = "list" if facts["type"] == "array" else "record"
        return replace(
            field, shape=shape, hint=field.hint or ("One on each line" if shape == "list" else "name: value")
        )
    hint = field.hint or (_CONDITION if parameter.has(Expression) else str(default or ""))
    # An empty text is a value where none is the default, as for a field that is to be emptied.
    usual = None if parameter.kind == str | None else ""
    return replace(field, shape="text" if name in _LONG_TEXTS else "line", hint=hint, usual=usual)


def _held(data: Any, key: str) -> Any:
    for name in key.split("."):
        data = data.get(name) if isinstance(data, dict) else None
    return data


def _is_nested(field: Field, value: object) -> bool:
    """Whether only YAML can show it."""
    if isinstance(value, list):
        return field.shape != "list" or any(isinstance(one, dict | list) or "\n" in str(one) for one in value)
    return isinstance(value, dict)


def _shown(field: Field, value: Any) -> object:
    if field.shape == "switch":
        return bool(field.usual) if value is None else str(value).lower() in ("true", "yes", "on", "1")
    if isinstance(value, list) and field.shape == "list":
        return "\n".join(map(str, value))
    if isinstance(value, dict | list):
        return yaml.safe_dump(value, allow_unicode=True, sort_keys=False).strip() if value else ""
    if value is None:
        return str(field.usual) if field.shape == "choice" else ""
    return f"{value:g}" if isinstance(value, float) else str(value)


def _written(field: Field, shown: Any) -> object:
    if field.shape not in ("list", "record") or PLACEHOLDER.fullmatch(shown.strip()):
        return shown
    if field.shape == "list":
        return list(filter(None, shown.split("\n"))) or ""
    return read_yaml(shown, f"In {field.label}", lambda root: plain_data(root) if root else "")
