"""The names of values: those that a plan's statements use and set, and new ones for parameters."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from desktop_agent.domain import plan as statements
from desktop_agent.domain.plan import SkillCall, Statement, every_statement
from desktop_agent.domain.wording import folded
from desktop_agent.expressions.expression import Expression
from desktop_agent.expressions.templates import escaped, expressions_in
from desktop_agent.expressions.values import ExpressionError
from desktop_agent.skills.catalogue import catalogue

Change = Callable[[str], str]

_EXPRESSIONS = ("be", "items", "where", "condition", "until")
_LONGEST_NAME_WORDS = 4
_PROMPT = re.compile(r"(?:please )?(?:enter|type|choose) (?:(?:an?|the|your) )?(.+?)(?: (?:for|of|to|here)\b.*)?")


def templated(text: str, values: Mapping[str, str]) -> str:
    """The text with each value that stands in it as whole words replaced by its placeholder."""
    names = {value: name for name, value in reversed(list(values.items())) if value.strip()}
    if not names:
        return str(escaped(text))
    pattern = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    parts = re.split(rf"(?<!\w)({pattern})(?!\w)", text)
    return "".join(f"{{{names[part]}}}" if index % 2 else escaped(part) for index, part in enumerate(parts))


def names_in(data: object) -> list[str]:
    """Those that the placeholders of a text, or of plain data, use."""
    return list(dict.fromkeys(name for one in expressions_in(data) for name in sorted(one.names)))


def names_used(steps: Sequence[Statement]) -> list[str]:
    """A column that an expression names counts too. What cannot be read is passed over."""
    names: list[str] = []

    def in_text(text: str) -> str:
        with suppress(ExpressionError):
            names.extend(names_in(text))
        return text

    def in_expression(text: str) -> str:
        with suppress(ExpressionError):
            names.extend(sorted(Expression(text).names))
        return text

    with_changes(steps, in_text, in_expression)
    return list(dict.fromkeys(names))


def names_set(steps: Sequence[Statement]) -> set[str]:
    keys = ("into", "let", "for_each")
    return {getattr(one, key) for one in every_statement(steps) for key in keys if key in type(one).model_fields} - {""}


def with_changes(steps: Sequence[Statement], of_text: Change, of_expression: Change) -> tuple[Statement, ...]:
    """A copy in which each text that may hold placeholders, and each expression, has been changed."""
    return tuple(one.model_copy(update=_changes(one, of_text, of_expression)) for one in steps)


def _changes(statement: Statement, of_text: Change, of_expression: Change) -> dict[str, Any]:
    if isinstance(statement, SkillCall):
        parameters = skill.parameters if (skill := catalogue().get(statement.do)) else {}
        worked_out = {name for name, one in parameters.items() if one.has(Expression)}
        given = statement.given.items()
        return {key: changed(one, of_expression if key in worked_out else of_text) for key, one in given}
    if isinstance(statement, statements.Answer):
        return {"answer": of_text(statement.answer)}
    if isinstance(statement, statements.RoutineCall):
        return {"values": changed(statement.values, of_text)}
    changes: dict[str, Any] = {key: of_expression(one) for key, one in statement if key in _EXPRESSIONS and one}
    blocks = ((key, one) for key, one in statement if isinstance(one, tuple))
    return changes | {key: with_changes(block, of_text, of_expression) for key, block in blocks}


def changed(data: Any, change: Change) -> Any:
    if isinstance(data, Mapping):
        return {key: changed(one, change) for key, one in data.items()}
    if isinstance(data, list | tuple):
        return [changed(one, change) for one in data]
    return change(data) if isinstance(data, str) else data


def new_name(label: str, taken: Iterable[str], otherwise: str = "text") -> str:
    """ "First name:" gives first_name, or first_name_2 when that is taken."""
    words = folded(label.replace("-", ""))
    if asked := _PROMPT.fullmatch(words):
        words = asked[1]
    stem = "_".join(words.split()[:_LONGEST_NAME_WORDS])[:50] or otherwise
    used = set(taken)
    return next(name for n in range(1, len(used) + 2) if (name := stem if n == 1 else f"{stem}_{n}") not in used)


def name_key(name: str) -> str:
    """Equal for "First Name", "first_name" and "FIRSTNAME"."""
    return folded(name).replace(" ", "")
