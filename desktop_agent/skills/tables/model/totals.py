"""The rows that total a table, and whether a change has left one behind."""

import re
from collections.abc import Sequence
from decimal import Decimal

from desktop_agent.domain.wording import folded
from desktop_agent.skills.tables.model.addresses import Area
from desktop_agent.skills.tables.model.formulas import references
from desktop_agent.skills.tables.model.sheet import Sheet

SUMMARY = re.compile(r"=(?:\w+\()?(?:SUM|AVERAGE|SUBTOTAL|COUNTA?|MIN|MAX|MEDIAN)\(", re.IGNORECASE)
_TOTAL = re.compile(
    r"(?:grand |sub ?)?(?:totals?|totale?|totaal|sum|summe|somme|suma|somma|gesamt(?:summe|betrag)?|insgesamt"
    r"|zwischensumme|average|mean|durchschnitt|mittelwert|moyenne|promedio)"
)
_ADDITION = re.compile(r"=[A-Z]+\d+(?:\+[A-Z]+\d+)+")
_MOST_CLOSING_ROWS = 8


def is_a_total(label: object) -> bool:
    return isinstance(label, str) and bool(_TOTAL.fullmatch(folded(label)))


def total_rows(sheet: Sheet, columns: range, body: Sequence[int]) -> set[int]:
    within, totals = set(body), dict[int, list[Area]]()
    for (row, column), formula in sheet.formulas.items():
        is_an_addition = bool(_ADDITION.fullmatch(formula))
        if row in within and column in columns and (is_an_addition or SUMMARY.match(formula)):
            areas = [one.area for one in references(formula) if not one.sheet]
            above = [area for area in areas if area.left == area.right == column and area.bottom < row]
            if above and (not is_an_addition or len(above) == len(areas) > 2):
                totals.setdefault(row, []).extend(above)
    if len(totals) > max(3, len(body) / 2):  # Each row builds on those above it.
        totals.clear()
    rows = set(totals) | _closing_rows(sheet, columns, within, totals)
    for row in reversed(body[1:]):
        label = next((cell for column in columns if (cell := sheet.cell((row, column)))), "")
        if row not in rows and not is_a_total(label):
            break
        rows.add(row)
    return rows - set(body[:1])


def _closing_rows(sheet: Sheet, columns: range, body: set[int], totals: dict[int, list[Area]]) -> set[int]:
    """Tax, postage and the amount due: up to the last row that works on a subtotal. What a total sums is data."""
    of_data = (areas for areas in totals.values() if not any(row in area.rows for area in areas for row in totals))
    summed = [area for areas in of_data for area in areas]
    closing: set[int] = set()
    for total in totals:
        last = total
        for row in range(total + 1, total + _MOST_CLOSING_ROWS):
            if any(row in area.rows for area in summed):
                break
            used = (one for column in columns for one in references(sheet.formulas.get((row, column), "")))
            if any(not one.sheet and total <= one.area.top <= last for one in used):
                last = row
        closing |= body.intersection(range(total, last + 1))
    return closing


def sums_on(sheet: Sheet, columns: range, rows: Sequence[int], totals: Sequence[int]) -> dict[tuple[int, int], bool]:
    """For each number in a row of totals, by that row's place among them and its column: whether it is the sum."""

    def number(row: int, column: int) -> Decimal | None:
        entry = sheet.entries.get((row, column))
        return entry.value if entry and isinstance(entry.value, Decimal) else None

    sums = {column: sum(number(row, column) or 0 for row in rows) for column in columns} if totals else {}
    shown = ((at, column, number(row, column)) for at, row in enumerate(totals) for column in columns)
    return {(at, column): abs(one - sums[column]) < Decimal("0.005") for at, column, one in shown if one is not None}
