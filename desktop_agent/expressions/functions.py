"""The functions that an expression may call. None has a side effect."""

import re
import statistics
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_UP, Decimal
from typing import Any

from desktop_agent.domain.wording import quoted
from desktop_agent.expressions.operators import bounded, contains, is_true, number, order_key, plain
from desktop_agent.expressions.values import (
    ExpressionError,
    Row,
    Table,
    as_table,
    as_text,
    date_of,
    is_empty,
    number_of,
)


@dataclass(frozen=True)
class Function:
    usage: str
    gives: str
    body: Callable[..., object]


def items_of(value: object) -> list[Any]:
    if isinstance(value, list | tuple | Table):
        return list(value)
    if isinstance(value, Mapping):
        return list(value.cells if isinstance(value, Row) else value.values())
    raise ExpressionError(f"{quoted(as_text(value))} is no list; split(…) or lines(…) makes one of a text")


def _given(values: tuple[object, ...]) -> list[Any]:
    """`max(list)` and `max(a, b)` alike, without what is empty."""
    return [one for one in (items_of(values[0]) if len(values) == 1 else values) if not is_empty(one)]


def _some(values: list[Any]) -> list[Any]:
    if not values:
        raise ExpressionError("the list is empty; test count(…) first")
    return values


def _extreme(pick: Callable[..., Any]) -> Callable[..., object]:
    def picked(*values: object) -> object:
        given = _some(_given(values))
        if len({order_key(one)[0] for one in given}) > 1:
            number(next(one for one in given if number_of(one) is None))
        return pick(given, key=order_key)

    return picked


def _rounding(way: str) -> Callable[..., Decimal]:
    return lambda value, places=0: number(value).quantize(Decimal(1).scaleb(-int(number(places))), way) + 0


def _number(value: object) -> Decimal:
    found = number_of(value, may_have_a_unit=True)
    return number(value) if found is None else found


def _date(value: object, order: str = "") -> date:
    if day := date_of(value):
        return day
    parts = re.findall(r"\d+", as_text(value))
    if len(parts) != 3 or sorted(order) != ["d", "m", "y"] or len(parts[order.index("y")]) != 4:
        raise ExpressionError(f'{quoted(as_text(value))} is no date like 2031-07-26; give its order, as in "dmy"')
    return date(*(int(parts[order.index(part)]) for part in "ymd"))


def _sorted(values: object, by: str = "") -> object:
    if by:
        table = as_table(values)
        return Table(table.heads, sorted(table, key=lambda row: order_key(row[by])))
    return sorted(items_of(values), key=order_key)


def _unique(values: Iterable[object]) -> list[object]:
    seen: dict[str, object] = {}
    for one in items_of(values):
        seen.setdefault(plain(one), one)
    return list(seen.values())


def _row_number(row: object) -> Decimal:
    if not isinstance(row, Row) or row.number is None:
        raise ExpressionError("only a row that was read has a number")
    return Decimal(row.number)


def _range(*ends: object) -> list[Decimal]:
    span = range(*(int(number(one)) for one in ends))
    if len(span) > 100_000:
        raise ExpressionError("a range may have 100,000 numbers at most")
    return list(map(Decimal, span))


def _replace(text: object, old: object, new: object) -> str:
    whole, put = as_text(text), as_text(new)
    if not as_text(old) or whole.count(as_text(old)) * len(put) > 10_000_000:
        raise ExpressionError("replace(…) needs an old text, and gives 10,000,000 characters at most")
    return whole.replace(as_text(old), put)


def _join(values: object, between: str = ", ") -> str:
    values, joint = (between, values) if isinstance(values, str) else (values, between)  # As in ", ".join(names).
    texts = list(map(as_text, items_of(values)))
    if sum(map(len, texts)) + len(texts) * len(as_text(joint)) > 20_000_000:
        raise ExpressionError("join(…) gives 20,000,000 characters at most")
    return bounded(as_text(joint).join(texts))


def _capital(word: re.Match[str]) -> str:
    return word[0].capitalize()


_ALL = [
    Function("count(list)", "How many items or rows are not empty", lambda values: Decimal(len(_given((values,))))),
    Function("len(x)", "The length of a text or list", lambda x: Decimal(len(x))),
    Function("sum(list)", "The total", lambda *values: sum(map(number, _given(values)), Decimal(0))),
    Function("average(list)", "The mean", lambda *values: statistics.mean(map(number, _some(_given(values))))),
    Function("median(list)", "The middle", lambda *values: statistics.median(map(number, _some(_given(values))))),
    Function("min(list)", "The least number, date or text", _extreme(min)),
    Function("max(list)", "The greatest", _extreme(max)),
    Function("round(x, places)", "A half goes up", _rounding(ROUND_HALF_UP)),
    Function("floor(x, places)", "Rounded down", _rounding(ROUND_FLOOR)),
    Function("ceil(x, places)", "Rounded up", _rounding(ROUND_CEILING)),
    Function("abs(x)", "Without its sign", lambda x: abs(number(x))),
    Function("number(text)", 'The number in "12 kg"', _number),
    Function("text(x)", "As text", lambda x: str(as_text(x))),
    Function(
        'date(text, "dmy")', "A date, which has .year, .month and .day; one like 2031-07-26 needs no order", _date
    ),
    Function("today()", "Today's date", date.today),
    Function("empty(x)", "Whether it holds nothing", lambda x: is_empty(x) or (isinstance(x, list | Table) and not x)),
    Function("upper(text)", "In capitals", lambda text: as_text(text).upper()),
    Function("lower(text)", "In small letters", lambda text: as_text(text).lower()),
    Function("title(text)", "Each word with a capital", lambda text: re.sub(r"[\w'’]+", _capital, as_text(text))),
    Function("strip(text)", "Without spaces at its ends", lambda text, signs=None: as_text(text).strip(signs)),
    Function("replace(text, old, new)", "With each old made new", _replace),
    Function("contains(text, part)", "The same as `part in text`", contains),
    Function("startswith(text, part)", "Whatever the case", lambda text, part: plain(text).startswith(plain(part))),
    Function("endswith(text, part)", "Whatever the case", lambda text, part: plain(text).endswith(plain(part))),
    Function("pad(x, width)", "With zeros in front", lambda x, width: as_text(x).zfill(min(int(number(width)), 100))),
    Function("split(text, at)", "A list of its parts; by default its words", lambda t, at=None: as_text(t).split(at)),
    Function("lines(text)", "A list of its lines", lambda text: as_text(text).splitlines()),
    Function("join(list, between)", "One text", _join),
    Function("first(list)", "Its first item or row", lambda values: _some(items_of(values))[0]),
    Function("last(list)", "Its last", lambda values: _some(items_of(values))[-1]),
    Function('sorted(list, "column")', "From the least up; only a table needs a column", _sorted),
    Function("reversed(list)", "Back to front", lambda values: items_of(values)[::-1]),
    Function("unique(list)", "Without repeats", _unique),
    Function("any(list)", "Whether one is true", lambda values: any(map(is_true, items_of(values)))),
    Function("all(list)", "Whether all are", lambda values: all(map(is_true, items_of(values)))),
    Function("range(from, before)", "A list of whole numbers", _range),
    Function("row_number(row)", "Where the row was read", _row_number),
]
FUNCTIONS = {one.usage.partition("(")[0]: one for one in _ALL}
