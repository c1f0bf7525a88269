"""A plan's JSON Schema, from the catalogue. It keeps to what the grammars of model servers can enforce."""

from collections.abc import Iterable
from typing import Any

from desktop_agent.domain.plan import MOST_REPEATS
from desktop_agent.skills.definition import Skill

Schema = dict[str, Any]
_TEXT: Schema = {"type": "string"}
_NAME: Schema = {"type": "string", "pattern": "^[A-Za-z_][A-Za-z0-9_]{0,40}$"}
_STEPS: Schema = {"$ref": "#/$defs/steps"}
_KEPT = ("type", "enum", "description", "minItems", "maxItems")


def plan_schema(skills: Iterable[Skill], routines: Iterable[str] = (), most_steps: int | None = None) -> Schema:
    """`routines` are the names that may be called; without any, every name may."""
    names = list(routines)
    routine = {
        "routine": {"enum": names} if names else _TEXT,
        "with": {"type": "object", "additionalProperties": _TEXT},
    }
    kinds = [
        *map(call_schema, skills),
        _object({"let": _NAME, "be": _TEXT}, 2),
        _object({"answer": _TEXT}, 1),
        _object({"for_each": _NAME, "in": _TEXT, "steps": _STEPS, "where": _TEXT}, 3),
        _object({"if": _TEXT, "then": _STEPS, "else": _STEPS}, 2),
        _object(
            {"repeat": {"type": "integer", "minimum": 1, "maximum": MOST_REPEATS}, "steps": _STEPS, "until": _TEXT}, 2
        ),
        _object({"try": _STEPS, "else": _STEPS}, 1),
        _object({**routine, "into": _NAME}, 1),
        _object({"later": _TEXT}, 1),
    ]
    steps = {"type": "array", "items": {"anyOf": kinds}, **({"maxItems": most_steps} if most_steps else {})}
    parameters = {"type": "object", "additionalProperties": _TEXT}
    plan = {"steps": _STEPS, "version": {"type": "integer"}, "task": _TEXT, "parameters": parameters, "setup": _STEPS}
    return {**_object(plan, 1), "$defs": {"steps": steps}}


def call_schema(skill: Skill) -> Schema:
    """Where a number or a choice belongs, a placeholder may stand too."""
    arguments = arguments_schema(skill)
    fields = {name: _or_a_placeholder(one) for name, one in arguments["properties"].items()}
    named = {"into": _NAME} if skill.gives else {}
    return {
        **arguments,
        "properties": {"do": {"enum": [skill.name]}, **fields, **named},
        "required": ["do", *arguments["required"]],
    }


def arguments_schema(skill: Skill) -> Schema:
    source = skill.schema()
    fields = {name: _simplified(one, source.get("$defs", {})) for name, one in source["properties"].items()}
    required = [name for name in source.get("required", ()) if name in fields]
    return {"type": "object", "properties": fields, "required": required, "additionalProperties": False}


def _object(properties: Schema, required: int) -> Schema:
    names = list(properties)[:required]
    return {"type": "object", "properties": properties, "required": names, "additionalProperties": False}


def _or_a_placeholder(field: Schema) -> Schema:
    if field.get("type") in ("integer", "number", "array"):
        return {"anyOf": [field, {"type": "string", "pattern": r"^\{.+\}$"}]}
    return field


def _simplified(field: Schema, definitions: Schema) -> Schema:
    """Without references, nulls, tuples and constants."""
    described = {key: field[key] for key in ("description",) if key in field}
    if name := field.get("$ref", "").rpartition("/")[2]:
        inner = {key: value for key, value in definitions.items() if key != name}
        return {**_simplified(definitions.get(name, {}), inner), **described}
    if "anyOf" in field:
        options = [_simplified(one, definitions) for one in field["anyOf"] if one.get("type") != "null"]
        return {**(options[0] if len(options) == 1 else {"anyOf": options}), **described}
    simple: Schema = {"type": "string", **{key: field[key] for key in _KEPT if key in field}}
    if "const" in field:
        simple["enum"] = [field["const"]]
    if simple["type"] == "object" and "properties" in field:
        inside = {key: _simplified(value, definitions) for key, value in field["properties"].items()}
        return {**simple, "properties": inside, "required": field.get("required", []), "additionalProperties": False}
    if simple["type"] == "object":
        values = field.get("additionalProperties")
        return {**simple, "additionalProperties": _simplified(values if isinstance(values, dict) else {}, definitions)}
    if simple["type"] == "array":
        return {**simple, "items": _simplified(field.get("items") or field.get("prefixItems", [{}])[0], definitions)}
    return simple
