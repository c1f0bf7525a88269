"""Arithmetic and comparisons, as a person at a spreadsheet expects them."""

import ast
import operator
from collections.abc import Callable, Mapping
from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import Any

from desktop_agent.domain.wording import quoted
from desktop_agent.expressions.values import Cell, ExpressionError, as_text, date_of, is_empty, number_of

LONGEST_TEXT = 20_000_000
_NO = ("", "no", "false", "0", "off")


def number(value: object) -> Decimal:
    if (found := number_of(value)) is None:
        what = "an empty value" if is_empty(value) else quoted(as_text(value))
        raise ExpressionError(f"{what} is no number; leave such rows out with a condition")
    return found


def is_true(value: object) -> bool:
    return value.strip().casefold() not in _NO if isinstance(value, str) else bool(value)


def plain(value: object) -> str:
    """Texts are compared without regard to case, or to spaces around them."""
    return as_text(value).strip().casefold()


def equal(one: object, other: object) -> bool:
    if isinstance(one, bool) or isinstance(other, bool):
        return is_true(one) == is_true(other)
    if isinstance(one, list | tuple) and isinstance(other, list | tuple):
        return len(one) == len(other) and all(map(equal, one, other))
    if _is_typed(one) or _is_typed(other):
        if (day := date_of(one)) and (other_day := date_of(other)):
            return _moment(day) == _moment(other_day)
        if (amount := number_of(one)) is not None and (other_amount := number_of(other)) is not None:
            return amount == other_amount
    return plain(one) == plain(other)


def order_key(value: object) -> tuple[int, Any]:
    """Numbers, then dates, then texts, then what is empty."""
    if day := date_of(value):
        return 1, _moment(day)
    if (amount := number_of(value)) is not None:
        return 0, amount
    return (3, "") if is_empty(value) else (2, plain(value))


def contains(whole: object, part: object) -> bool:
    if isinstance(whole, Mapping):
        return as_text(part) in whole
    if isinstance(whole, list | tuple):
        return any(equal(one, part) for one in whole)
    wanted = as_text(part).casefold()
    return bool(wanted) and wanted in as_text(whole).casefold()


def bounded(text: str) -> str:
    if len(text) > LONGEST_TEXT:
        raise ExpressionError(f"a text may have {LONGEST_TEXT:,} characters at most")
    return text


def _is_typed(value: object) -> bool:
    return isinstance(value, Decimal | int | date) or (isinstance(value, Cell) and value.exact is not None)


def _moment(day: date) -> datetime:
    return day if isinstance(day, datetime) else datetime(day.year, day.month, day.day)


def _ordered(compare: Callable[[Any, Any], bool]) -> Callable[[object, object], bool]:
    """What is empty, or a word such as n/a, is neither more nor less than a number."""

    def compared(one: object, other: object) -> bool:
        (kind, key), (other_kind, other_key) = order_key(one), order_key(other)
        if 3 in (kind, other_kind):
            return False
        if kind == other_kind and (kind != 2 or not (key[0].isdigit() or other_key[0].isdigit())):
            return compare(key, other_key)
        if kind != other_kind and any(k == 2 and not any(map(str.isdigit, t)) for k, t in map(order_key, (one, other))):
            return False
        pair = f"{quoted(as_text(one))} with {quoted(as_text(other))}"
        raise ExpressionError(f"I cannot compare {pair}; say what each is, with number(…) or date(…)")

    return compared


def _add(one: object, other: object) -> object:
    if isinstance(one, list) and isinstance(other, list):
        if len(one) + len(other) > LONGEST_TEXT // 10:
            raise ExpressionError("this list is too long")
        return one + other
    if (day := date_of(one)) and not isinstance(other, str):
        return day + timedelta(days=int(number(other)))
    if isinstance(one, str) and isinstance(other, str):
        are_cells = isinstance(one, Cell) and isinstance(other, Cell)
        amounts = [number_of(one), number_of(other)]
        if None in amounts and not (are_cells and amounts != [None, None]):
            return bounded(one + other)
    return number(one) + number(other)


def _subtract(one: object, other: object) -> object:
    if not (day := date_of(one)):
        return number(one) - number(other)
    if earlier := date_of(other):
        return Decimal((_moment(day) - _moment(earlier)).days)
    return day - timedelta(days=int(number(other)))


def _on_numbers(work_out: Callable[[Decimal, Decimal], Decimal]) -> Callable[[object, object], Decimal]:
    return lambda one, other: work_out(number(one), number(other))


OPERATORS: dict[type, Callable[..., object]] = {
    ast.Add: _add,
    ast.Sub: _subtract,
    ast.Mult: _on_numbers(operator.mul),
    ast.Div: _on_numbers(operator.truediv),
    ast.FloorDiv: _on_numbers(operator.floordiv),
    ast.Mod: _on_numbers(operator.mod),
    ast.Pow: _on_numbers(operator.pow),
    ast.USub: lambda one: -number(one),
    ast.UAdd: number,
    ast.Not: lambda one: not is_true(one),
    ast.Eq: equal,
    ast.Is: equal,
    ast.NotEq: lambda one, other: not equal(one, other),
    ast.IsNot: lambda one, other: not equal(one, other),
    ast.Lt: _ordered(operator.lt),
    ast.LtE: _ordered(operator.le),
    ast.Gt: _ordered(operator.gt),
    ast.GtE: _ordered(operator.ge),
    ast.In: lambda part, whole: contains(whole, part),
    ast.NotIn: lambda part, whole: not contains(whole, part),
}
