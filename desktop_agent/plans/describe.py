"""A plan in plain words."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from desktop_agent.domain import plan as statements
from desktop_agent.domain.descriptions import Description
from desktop_agent.domain.plan import SkillCall, Statement
from desktop_agent.domain.wording import quoted
from desktop_agent.expressions.expression import Expression, expression_in_words
from desktop_agent.expressions.templates import PLACEHOLDER
from desktop_agent.expressions.values import as_text
from desktop_agent.skills.catalogue import catalogue
from desktop_agent.skills.definition import Mark, Parameter, Skill

INDENT = "    "
_LONGEST_VALUE = 120


@dataclass(frozen=True)
class Line:
    statement: Statement | None
    """None for "Otherwise:"."""
    depth: int
    words: str

    def __str__(self) -> str:
        return INDENT * self.depth + self.words


def lines_of(steps: Sequence[Statement], reach: Mapping[int, str] | None = None) -> list[Line]:
    """`reach` has other words for some statements, by their `id`."""
    return list(_lines(steps, 0, catalogue(), reach or {}))


def in_words(statement: Statement, skills: Mapping[str, Skill]) -> str:
    match statement:
        case SkillCall():
            words = call_in_words(statement.do, statement.given, skills)
            words += ", if it shows" * (str(statement.given.get("optional")).lower() in ("true", "yes"))
            return words + (f", as {statement.into}" if statement.into else "")
        case statements.Let():
            return f"Let {statement.let} be {expression_in_words(statement.be)}"
        case statements.Answer():
            return f"Answer {quoted(statement.answer, _LONGEST_VALUE)}"
        case statements.ForEach():
            where = f" where {expression_in_words(statement.where)}" if statement.where else ""
            return f"For each {statement.for_each} in {expression_in_words(statement.items)}{where}:"
        case statements.If():
            return f"If {expression_in_words(statement.condition)}:"
        case statements.Repeat() if statement.until:
            return f"Repeat until {expression_in_words(statement.until)}, at most {statement.repeat} times:"
        case statements.Repeat():
            return f"Repeat {statement.repeat} times:"
        case statements.Try():
            return "Try:"
        case statements.RoutineCall():
            values = ", ".join(f"{name} {_value(one)}" for name, one in statement.values.items())
            return f"Run the routine {quoted(statement.routine)}" + (f" with {values}" if values else "")
    return statement.later


def call_in_words(name: str, given: Mapping[str, Any], skills: Mapping[str, Skill]) -> str:
    """An argument that the skill's own words leave out is added, so that nothing is approved unseen."""
    if not (skill := skills.get(name)):
        return name.replace("_", " ").capitalize()
    known = ((skill.parameters[key], one) for key, one in given.items() if key in skill.parameters)
    shown = {p.name: _argument(p, one) for p, one in known if p.is_required or one not in (p.default, None)}
    if callable(skill.says):
        return skill.says(shown)

    def optional(part: re.Match[str]) -> str:
        return part[1] if set(re.findall(r"\{(\w+)\}", part[1])) <= set(shown) else ""

    def value_of(slot: re.Match[str]) -> str:
        parameter = skill.parameters[slot[1]]
        return shown.get(slot[1]) or ("…" if parameter.is_required else _argument(parameter, parameter.default))

    pattern = re.sub(r"\[([^\]]*)\]", optional, skill.says)
    rest = [
        f"{key.replace('_', ' ')}: {one}"
        for key, one in shown.items()
        if f"{{{key}}}" not in pattern and not skill.parameters[key].has(Mark.HIDDEN)
    ]
    return re.sub(r"\{(\w+)\}", value_of, pattern) + (f" ({', '.join(rest)})" if rest else "")


def _lines(
    steps: Sequence[Statement], depth: int, skills: Mapping[str, Skill], reach: Mapping[int, str]
) -> Iterator[Line]:
    for statement in steps:
        yield Line(statement, depth, reach.get(id(statement)) or in_words(statement, skills))
        for key, block in statement.blocks.items():
            if key == "else" and block:
                yield Line(None, depth, "Otherwise:" if isinstance(statement, statements.If) else "If that fails:")
            yield from _lines(block, depth + 1, skills, reach)


def _argument(parameter: Parameter, value: object) -> str:
    if parameter.has(Expression):
        pairs = value.items() if isinstance(value, Mapping) else [("", value)]
        return ", ".join(f"{key} to " * bool(key) + expression_in_words(str(one)) for key, one in pairs)
    if parameter.has(Description) and isinstance(value, Mapping):
        with suppress(ValueError):
            value = str(Description.model_validate(value).as_target())
    is_free_text = not (parameter.is_a_choice or parameter.has(int) or parameter.has(float) or parameter.kind is bool)
    return _value(value) if is_free_text else as_text(value)


def _value(value: object) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{key} {_value(one)}" for key, one in value.items())
    if isinstance(value, list | tuple):
        return ", ".join(map(_value, value))
    text = as_text(value)
    if (whole := PLACEHOLDER.fullmatch(text)) and whole[1]:
        return text
    return quoted(PLACEHOLDER.sub(lambda found: found[0] if found[1] else found[0][0], text), _LONGEST_VALUE)
