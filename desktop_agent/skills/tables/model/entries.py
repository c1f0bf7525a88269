"""What a value or a formula of a plan becomes in a cell."""

import re
from collections.abc import Mapping
from datetime import date, datetime
from decimal import Decimal
from functools import cache

from desktop_agent.domain.cells import cell_kind
from desktop_agent.domain.planners import GiveUp
from desktop_agent.domain.wording import quoted
from desktop_agent.expressions.values import Cell, as_text, date_of, number_of
from desktop_agent.skills.tables.model import formulas
from desktop_agent.skills.tables.model.addresses import Area, Place, address
from desktop_agent.skills.tables.model.edits import Write
from desktop_agent.skills.tables.model.layout import Layout, table_on, tables_on
from desktop_agent.skills.tables.model.number_formats import format_for, format_like
from desktop_agent.skills.tables.model.sheet import Entry, NumberFormat, Sheet, TextCell, Value, rounded

LONGEST_TEXT = 32_767
_AMOUNT = re.compile(r"[-+]?[$€£¥]? ?-?(?:0|[1-9]\d*)(?:[.,' \xa0\u202f]\d+)*[ \xa0]?[$€£¥%]?")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_HEAD = r"\[@?([^\[\]]+)\]"


def values_written(sheet: Sheet, values: Mapping[Place, object]) -> Write:
    """No value becomes a formula. Text becomes a number or a date only where it is plainly one."""

    @cache
    def habit(column: int) -> str:
        """Whether the column keeps numbers, or codes that only look like them."""
        tables = [one for one in tables_on(sheet) if column in one.columns]
        held = [entry.value for one in tables for row in one.rows[-50:] if (entry := sheet.entries.get((row, column)))]
        if held and sheet.is_exact and all(isinstance(one, str) and one.isdecimal() for one in held):
            return "codes"
        return "numbers" if any(isinstance(one, Decimal) for one in held) else ""

    entries: dict[Place, Entry | None] = {}
    formats: dict[Place, NumberFormat] = {}
    for place, given in values.items():
        kind = sheet.look(place).number.kind
        value = _value_of(given, "codes" if kind == "text" else habit(place[1]), place)
        entries[place] = None if value == "" else Entry(value, as_text(value))
        if isinstance(value, date) and kind != "date":
            formats[place] = format_for("date", has_time=isinstance(value, datetime))
        is_dressed = isinstance(value, Decimal) and kind == "general" and isinstance(given, str)
        if is_dressed and (shown := format_like(str(given), is_in_a_column=habit(place[1]) == "numbers")):
            formats[place] = shown
    return Write(entries, formats if sheet.is_exact else {})


def formula_written(sheet: Sheet, places: list[Place], written: str, layout: Layout | None = None) -> Write:
    """It is written for the first place, and filled into the others.

    [Head] is that column's cell in the same row; outside the table's rows it is the whole column.
    """
    if len(written.strip().removeprefix("=")) not in range(1, 8000) or not written.isprintable():
        raise GiveUp("Give the formula on one line, as in =SUM(B2:B6).")
    first, formula = places[0], formulas.standard(written)

    def cells_under(head: str) -> str:
        name = head.strip("[@]")
        table = layout or table_on(sheet, [name])
        column = table.column(name)
        if not table.rows or (first[0] in table.rows and first[1] != column):
            return address((first[0], column))
        return str(Area(table.rows[0], column, max(one for one in table.rows if one != first[0]), column))

    formula = formulas.outside_texts(formula, _HEAD, cells_under)
    bare = re.sub(formulas.TEXT, "", formula)
    if '"' in bare or bare.count("(") != bare.count(")"):
        raise GiveUp(f"The brackets or quotes of {quoted(written)} do not pair up; mend the formula.")
    filled = {place: formulas.copied(formula, place[0] - first[0], place[1] - first[1]) for place in places}
    for place, one in filled.items():
        if any(not used.sheet and used.area.holds(place) for used in formulas.references(one)):
            raise GiveUp(f"{quoted(one)} in {address(place)} would use its own result; put it in another cell.")
    return Write({place: Entry("", formula=one) for place, one in filled.items()})


def _value_of(given: object, habit: str, place: Place) -> Value:
    if isinstance(given, Cell) and given.exact is not None:
        given = given.exact
    if isinstance(given, bool | date):
        return given
    if isinstance(given, Mapping | list | tuple):
        raise GiveUp(f"{address(place)} takes one value, and not a list or a row; pick one, or join them.")
    text = _CONTROL.sub("", as_text(given).replace("\r\n", "\n"))
    if len(text) > LONGEST_TEXT:
        raise GiveUp(f"A cell holds {LONGEST_TEXT:,} characters at most, and {address(place)} would get more.")
    if isinstance(given, Decimal | int | float):
        number = Decimal(str(given))
        is_a_long_code = number == number.to_integral_value() and rounded(number) != number
        return text if is_a_long_code else rounded(number)
    if isinstance(given, TextCell) or habit == "codes":
        return text
    if cell_kind(text, is_own=False) == "number":
        return rounded(text)
    is_marked = bool(re.search("[$€£¥%]", text))
    is_an_amount = _AMOUNT.fullmatch(text) and not text.lstrip("+-").isdecimal() and (is_marked or habit == "numbers")
    if is_an_amount and (amount := number_of(text)) is not None:
        return rounded(amount)
    return date_of(text) or text
