"""Rows of a table that are no records: units, sums, a second table, a footer."""

import re
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal

from desktop_agent.domain.errors import BadInput
from desktop_agent.routines.tables.sheets import Row, column_letters

_UNIT = re.compile(r"[$€£¥%]|\(.{1,12}\)|\[.{1,12}\]|[kmc]?[gm]|kWh|°[CF]|EUR|USD|GBP")
_TOTAL = re.compile(
    r"(?<!\w)(grand |sub-?|zwischen|sous-)?(totals?|sum|summe|summa|gesamt|somme|totale|totaal|suma|razem|celkem"
    r"|итого|合计|合計|小计)(?!\w):?",
    re.IGNORECASE,
)
_AMOUNT = re.compile(r"([-−(]?) ?(?:[A-Z]{3} |[^\w\s.,-] ?)?(-?)(\d[\d.,' ]*?)(?:[.,](\d{1,2}|\d{4,}))? ?\D{0,4}")
_FORMULA = re.compile(r"(?:SUM|SUBTOTAL|AGGREGATE|AVERAGE|COUNTA?)\(.*?\$?([A-Z]+)\$?\d+:\.?\$?\1\$?\d+")
_COMPARED_ROWS = 50
_FEWEST_FOR_A_SUM, _FEWEST_WITHOUT_A_CAPTION = 2, 3


def sums_among(rows: Sequence[Row], formulas: Mapping[tuple[int, int], str], source: str) -> list[int]:
    """The lines that are surely sums. Raises BadInput for one that may be."""
    width, sums = len(rows[0][1]), list[int]()
    whole, group = _Tally(width), _Tally(width)
    for line, cells in rows:
        texts = [cell for cell in cells if cell and _amount(cell) is None]
        is_captioned = len(texts) == 1 and _TOTAL.search(texts[0])
        is_marked = is_captioned or (not texts and whole.has_text)
        fewest = 1 if is_captioned and sums else _FEWEST_FOR_A_SUM
        adds_up = whole.is_summed_by(cells, fewest) or group.is_summed_by(cells, fewest)
        if (adds_up and is_marked) or any(_totals_own_column(formulas.get((line, n), ""), n) for n in range(width)):
            sums.append(line)
            group = _Tally(width)
            continue
        looks_so = is_captioned and _TOTAL.fullmatch(texts[0]) and whole.count and sum(map(bool, cells)) > 1
        is_last = line == rows[-1][0]
        if (looks_so and (is_last or group.is_summed_by(cells, 1))) or (
            is_last and whole.is_summed_by(cells, _FEWEST_WITHOUT_A_CAPTION)
        ):
            raise BadInput(
                f"{source}, line {line}: this looks like a total and not an entry; delete the row, "
                "or move it up if it is an entry."
            )
        whole.add(cells)
        group.add(cells)
    return sums


def refuse_other_matter(header: Sequence[str], rows: Sequence[Row], gaps: Mapping[int, int], source: str) -> None:
    """`gaps` has the number of empty rows above each line. Leaving any of these out would be a guess."""
    if len(rows) > 1 and all(_UNIT.fullmatch(cell) for cell in rows[0][1] if cell):
        raise BadInput(f"{source}, line {rows[0][0]}: this looks like units and not an entry; delete the row.")
    usual = min((gaps[line] for line, _ in rows[1:]), default=0) if len(rows) > 2 else gaps[rows[0][0]]
    for position, (line, cells) in enumerate(rows):
        if position and (gap := gaps[line] - usual) > 0:
            above = [one for _, one in rows[max(position - _COMPARED_ROWS, 0) : position]]
            below = [one for _, one in rows[position + 1 : position + 2]]
            if _is_a_heading(cells, header, above, below, gap) or _is_a_caption(cells, above):
                raise BadInput(
                    f"{source}, line {line}: this looks like a note or a second table; move it to another sheet "
                    "or file, or delete the empty rows above it if it is an entry."
                )


class _Tally:
    def __init__(self, width: int) -> None:
        self.count, self.has_text = 0, True
        self._sums: list[Decimal | None] = [Decimal()] * width
        self._addends = [0] * width

    def add(self, cells: Sequence[str]) -> None:
        amounts = [_amount(cell) if cell else Decimal() for cell in cells]
        self.count, self.has_text = self.count + 1, self.has_text and None in amounts
        pairs = zip(self._sums, amounts, strict=True)
        self._sums = [None if total is None or amount is None else total + amount for total, amount in pairs]
        self._addends = [count + bool(amount) for count, amount in zip(self._addends, amounts, strict=True)]

    def is_summed_by(self, cells: Sequence[str], fewest: int) -> bool:
        """Whether each of the row's numbers is its column's sum."""
        found = [(column, amount) for column, amount in enumerate(map(_amount, cells)) if amount is not None]
        is_telling = any(self._addends[column] >= fewest for column, _ in found)
        return is_telling and all(self._sums[column] == amount for column, amount in found)


def _amount(cell: str) -> Decimal | None:
    if not (found := len(cell) < 30 and _AMOUNT.fullmatch(cell)):
        return None
    whole = re.sub(r"\D", "", found[3])
    return Decimal(f"{'-' * bool(found[1] or found[2])}{whole}.{found[4] or 0}")


def _totals_own_column(formula: str, column: int) -> bool:
    found = "!" not in formula and _FORMULA.search(formula)
    return bool(found and found[1] == column_letters(column))


def _is_a_heading(
    cells: Sequence[str], header: Sequence[str], above: Sequence[list[str]], below: Sequence[list[str]], gap: int
) -> bool:
    if not below or any(map(_is_coded, cells)):
        return False
    names_a_column = {cell.casefold() for cell in cells if cell} & {name.casefold() for name in header}
    return gap > 1 or bool(names_a_column) or any(_changes_of_kind(cells, above, below[0]))


def _changes_of_kind(cells: Sequence[str], above: Sequence[list[str]], following: Sequence[str]) -> Iterator[bool]:
    for column, cell in enumerate(cells):
        kinds = {_is_coded(row[column]) for row in above if row[column]}
        yield bool(cell) and (kinds == {True} or (kinds == {False} and _is_coded(following[column])))


def _is_coded(cell: str) -> bool:
    """A number, a date or an address, which a heading seldom is."""
    return bool(re.search(r"[\d@]", cell))


def _is_a_caption(cells: Sequence[str], above: Sequence[list[str]]) -> bool:
    return sum(map(bool, cells)) == 1 and all(sum(map(bool, row)) > 1 for row in above)
