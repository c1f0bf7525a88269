"""Types that the skills for tables share."""

from collections.abc import Mapping
from datetime import date
from decimal import Decimal
from typing import Annotated

from pydantic import Field, PlainValidator, WithJsonSchema

from desktop_agent.expressions.expression import Expression
from desktop_agent.skills.definition import Mark


def _row_name(given: object) -> object:
    if isinstance(given, list | tuple | None):
        raise ValueError('it must be one row, as in "Ada" or "{person}"; pick one with first(…)')
    return Decimal(str(given)) if isinstance(given, int | float) else given


Where = Expression | None
Formula = Annotated[str, Mark.CODE]
RowNumber = Annotated[int, Field(ge=0, le=1_000_000)]
RowName = Annotated[
    Mapping[str, object] | str | Decimal | date, PlainValidator(_row_name), WithJsonSchema({"type": "string"})
]
