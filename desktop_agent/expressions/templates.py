"""In a plan's texts, {…} stands for the value of an expression, and {{ and }} are plain braces."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from desktop_agent.expressions.expression import Expression
from desktop_agent.expressions.operators import bounded
from desktop_agent.expressions.values import as_text

PLACEHOLDER = re.compile(r"\{\{|\}\}|\{([^{}]+)\}")


def filled(data: Any, values: Mapping[str, Any], as_part: Callable[[object], str] = as_text) -> Any:
    """Data with each of its texts filled in. A text that is one placeholder gives the value itself, such as a table."""
    if isinstance(data, Mapping):
        return {as_text(filled(key, values)): filled(value, values, as_part) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [filled(one, values, as_part) for one in data]
    if not isinstance(data, str):
        return data
    if as_part is as_text and (whole := PLACEHOLDER.fullmatch(data)) and whole[1]:
        return _expression(whole[1]).given(values).value()

    def put_in(found: re.Match[str]) -> str:
        return as_part(_expression(found[1]).given(values).value()) if found[1] else found[0][0]

    return bounded(PLACEHOLDER.sub(put_in, data))


def escaped(data: Any) -> Any:
    """Data that is to stand in a plan just as it is."""
    if isinstance(data, Mapping):
        return {escaped(key): escaped(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [escaped(one) for one in data]
    return data.replace("{", "{{").replace("}", "}}") if isinstance(data, str) else data


def expressions_in(data: Any) -> Iterator[Expression]:
    """Raises ExpressionError for one that cannot be read."""
    for text in texts_in(data):
        yield from map(_expression, filter(None, PLACEHOLDER.findall(text)))


def texts_in(data: Any) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, Mapping | list | tuple):
        for one in (*data, *data.values()) if isinstance(data, Mapping) else data:
            yield from texts_in(one)


def _expression(text: str) -> Expression:
    """A parameter may be called `class` or `2nd`, which Python's grammar would not take for a name."""
    is_a_name = re.fullmatch(r"\w+", text) and text not in ("true", "false")
    return Expression(f"`{text}`" if is_a_name else text)
