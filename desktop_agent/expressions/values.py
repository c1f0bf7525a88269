"""Texts, numbers, dates, rows and tables. What a screen shows is text, and becomes a number where one is wanted."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from decimal import Decimal
from typing import Any, Self, overload

from desktop_agent.domain.values import numbers_in
from desktop_agent.domain.wording import folded, listed, quoted

_PLAIN_NUMBER = re.compile(r"[-+]?\d+(?:\.\d+)?")
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_MOST_DIGITS = 15
"""As in spreadsheets."""
_MOST_HEADS_NAMED = 12


class ExpressionError(ValueError):
    """Says what is wrong and how to mend it, with no full stop."""


class NotKnown(Exception):
    """In a rehearsal: this can be known only once earlier steps have really been done."""


UNKNOWN = object()
"""The result of a step that a rehearsal passed over."""


class Cell(str):
    """Text as a program shows it, with the number or the date behind it where the program told that."""

    exact: Decimal | date | None

    def __new__(cls, shown: str, exact: Decimal | date | None = None) -> Self:
        cell = super().__new__(cls, shown)
        cell.exact = exact
        return cell


class Heads:
    """The names of a table's columns. A name is found whatever its case, spaces and punctuation."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = tuple(names)
        self._places: dict[str, list[int]] = {}

    def places(self, name: str) -> list[int]:
        if name not in self._places:
            exact = [at for at, one in enumerate(self.names) if one.strip() == name.strip()]
            alike = [at for at, one in enumerate(self.names) if _key(name) and _key(one) == _key(name)]
            self._places[name] = exact or alike
        return self._places[name]

    def place(self, name: str) -> int:
        """From 0. Raises ExpressionError unless exactly one column has the name."""
        if len(places := self.places(name)) == 1:
            return places[0]
        if places:
            raise ExpressionError(f"{len(places)} columns are called {quoted(name)}; rename one of them")
        named = [one for one in self.names if one][:_MOST_HEADS_NAMED]
        raise ExpressionError(f"there is no column {quoted(name)}; choose among {listed(named)}")


class Row(Mapping[str, Any]):
    """One row of a table, or a form's fields, by name."""

    __slots__ = ("cells", "heads", "number")

    def __init__(self, heads: Heads, cells: Sequence[Any], number: int | None = None) -> None:
        """`number` is its place where it was read, such as a spreadsheet's row number."""
        self.heads, self.cells, self.number = heads, cells, number

    @classmethod
    def of(cls, record: Mapping[str, Any]) -> "Row":
        return record if isinstance(record, Row) else cls(Heads(record), list(record.values()))

    def __getitem__(self, name: str) -> Any:
        place = self.heads.place(name)
        return self.cells[place] if place < len(self.cells) else ""

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and bool(self.heads.places(name))

    def __iter__(self) -> Iterator[str]:
        return (name for name in self.heads.names if name)

    def __len__(self) -> int:
        return sum(1 for _ in self)


class Table(Sequence[Row]):
    def __init__(self, heads: Heads, rows: Iterable[Row]) -> None:
        self.heads, self.rows = heads, tuple(rows)

    @classmethod
    def of(cls, names: Iterable[str], rows: Iterable[Sequence[Any]], first_number: int = 1) -> "Table":
        heads = Heads(names)
        return cls(heads, (Row(heads, cells, number) for number, cells in enumerate(rows, first_number)))

    def column(self, name: str) -> list[Any]:
        self.heads.place(name)
        return [row[name] for row in self.rows]

    @overload
    def __getitem__(self, at: int) -> Row: ...
    @overload
    def __getitem__(self, at: slice) -> "Table": ...
    def __getitem__(self, at: int | slice) -> "Row | Table":
        return Table(self.heads, self.rows[at]) if isinstance(at, slice) else self.rows[at]

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)


def as_table(value: object) -> Table:
    """Of a table, a record, or a list of records."""
    if isinstance(value, Table):
        return value
    records = [value] if isinstance(value, Mapping) else value
    if not isinstance(records, list | tuple) or not all(isinstance(one, Mapping) for one in records):
        raise ExpressionError(f'{quoted(as_text(value))} is no table; give one that was read, as in "{{name}}"')
    if records and all(isinstance(one, Row) and one.heads is records[0].heads for one in records):
        return Table(records[0].heads, records)
    names = list(dict.fromkeys(name for one in records for name in one))
    return Table.of(names, ([dict(one).get(name, "") for name in names] for one in records))


def as_text(value: object) -> str:
    match value:
        case str():
            return value
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case Decimal() | int() | float():
            number = Decimal(str(value))
            is_long = len(number.as_tuple().digits) > _MOST_DIGITS and number != number.to_integral_value()
            return f"{Decimal(f'{number:.{_MOST_DIGITS}g}').normalize() if is_long else number + 0:f}"
        case date():
            return value.isoformat()
        case Table():
            return "\n".join("\t".join(map(as_text, cells)) for cells in (value.heads.names, *(r.cells for r in value)))
        case Row():
            return ", ".join(f"{n}: {as_text(cell)}" for n, cell in zip(value.heads.names, value.cells, strict=False))
        case Mapping():
            return as_text(Row.of(value))
        case list() | tuple():
            return ("\n" if any(isinstance(one, Mapping) for one in value) else ", ").join(map(as_text, value))
    raise ExpressionError("this is no value; a function needs brackets after its name")


def number_of(value: object, may_have_a_unit: bool = False) -> Decimal | None:
    """None for what is no number. The locale decides whether 1,234 is more than a thousand."""
    if isinstance(value, Cell) and value.exact is not None:
        return value.exact if isinstance(value.exact, Decimal) else None
    if isinstance(value, Decimal):
        return value
    if isinstance(value, int | float):
        return Decimal(str(+value))
    if not isinstance(value, str):
        return None
    text = value.strip()
    if _PLAIN_NUMBER.fullmatch(text) and text[-4:-3] != ".":
        return Decimal(text)
    if text.endswith("%"):
        share = number_of(text[:-1])
        return None if share is None else share / 100
    readings = numbers_in(text, may_have_a_unit)
    if len(readings) < 2:
        return next(iter(readings), None)
    return (min if _decimal_sign() in text else max)(readings, key=abs)


def date_of(value: object) -> date | None:
    if isinstance(value, Cell) and value.exact is not None:
        value = value.exact
    if isinstance(value, date):
        return value
    if isinstance(value, str) and _ISO_DATE.fullmatch(value.strip()):
        try:
            return date.fromisoformat(value.strip())
        except ValueError:
            raise ExpressionError(f"there is no such day as {value.strip()}") from None
    return None


def is_empty(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def _decimal_sign() -> str:
    from babel.core import default_locale  # Slow to import, and seldom needed.
    from babel.numbers import get_decimal_symbol

    return get_decimal_symbol(default_locale("LC_NUMERIC") or "en")


def _key(name: str) -> str:
    return folded(name).replace(" ", "")
