"""The catalogue in words: briefly for a model, and in full as the manual's reference page."""

import json
from collections.abc import Iterable
from itertools import groupby
from typing import Any

from desktop_agent.expressions.expression import Expression
from desktop_agent.expressions.functions import FUNCTIONS
from desktop_agent.plans.schema import Schema, arguments_schema
from desktop_agent.skills.definition import Effect, Skill

_INTRODUCTION = """\
# Skills

What a [plan](plans.md) can call. `desktop-agent skills list` shows these and those of your plugins, and
`desktop-agent skills reference` prints this page. A parameter with a `?` may be left out.
"""


def signature(skill: Skill) -> str:
    schema = arguments_schema(skill)
    parameters = [
        f"{name}{'' if name in schema['required'] else '?'}{f': {kind}' if (kind := kind_of(skill, name, one)) else ''}"
        for name, one in schema["properties"].items()
    ]
    return f"{skill.name}({', '.join(parameters)})"


def kind_of(skill: Skill, name: str, field: Schema) -> str:
    """Empty for plain text."""
    is_an_expression = skill.parameters[name].has(Expression)
    if "anyOf" in field:
        return kind_of(skill, name, field["anyOf"][0])
    if "enum" in field:
        return "|".join(filter(None, map(str, field["enum"])))
    if field["type"] == "array":
        return f"[{kind_of(skill, name, field['items']) or 'text'}]"
    if field["type"] == "object":
        return "{name: expression}" if is_an_expression else "{name: value}"
    plain = {"boolean": "bool", "integer": "int", "number": "number"}.get(field["type"], "")
    return "expression" if is_an_expression else plain


def briefly(skills: Iterable[Skill], with_notes: bool) -> str:
    lines = []
    for topic, group in groupby(skills, key=lambda one: one.topic):
        lines.append(f"# {topic}")
        for skill in group:
            notes = [f"{name}: {words}" for name, words in _notes(skill).items()] if with_notes else []
            gives = f" Gives {skill.gives[:1].lower()}{skill.gives[1:]}." if skill.gives else ""
            lines.append(" ".join([signature(skill), skill.description + gives, *notes]))
    return "\n".join(lines)


def skill_as_data(skill: Skill) -> dict[str, Any]:
    schema = arguments_schema(skill)
    parameters = [
        {
            "name": name,
            "type": kind_of(skill, name, field) or "text",
            "required": name in schema["required"],
            "description": field.get("description", ""),
        }
        for name, field in schema["properties"].items()
    ]
    facts = {name: getattr(skill, name) for name in ("name", "description", "topic", "gives", "proof", "undo", "risk")}
    return {**facts, "parameters": parameters, "examples": list(skill.examples), "schema": schema}


def reference_page(skills: Iterable[Skill]) -> str:
    parts = [_INTRODUCTION]
    for topic, group in groupby(skills, key=lambda one: one.topic):
        parts += [f"## {topic.capitalize()}\n", *map(_entry, group)]
    functions = "\n".join(f"| `{one.usage}` | {one.gives} |" for one in FUNCTIONS.values())
    return "\n".join([*parts, f"## Functions for expressions\n\n| Function | Gives |\n|---|---|\n{functions}\n"])


def _entry(skill: Skill) -> str:
    facts = {
        **{f"`{name}`": words for name, words in _notes(skill).items()},
        "Gives": skill.gives,
        "Proof": skill.proof,
        "Undo": skill.undo if skill.effect is Effect.CHANGES else "",
        "Asks first": skill.risk and f"It may {skill.risk}",
    }
    lines = [f"- {name}: {words.rstrip('.')}." for name, words in facts.items() if words]
    examples = [
        f"- {said}: `{_call(skill, given)}`" for said, given in skill.examples.items() if given or not skill.parameters
    ]
    return "\n".join([f"### {skill.name}\n\n`{signature(skill)}`\n\n{skill.description}\n", *lines, *examples, ""])


def _call(skill: Skill, given: Any) -> str:
    pairs = [f"{name}: {json.dumps(value, ensure_ascii=False)}" for name, value in given.items()]
    return f"{{{', '.join([f'do: {skill.name}', *pairs])}}}"


def _notes(skill: Skill) -> dict[str, str]:
    fields = arguments_schema(skill)["properties"]
    return {name: field["description"] for name, field in fields.items() if field.get("description")}
