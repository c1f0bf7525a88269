"""Finds the tables on a sheet: their heads, their rows, and the totals under them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property, lru_cache

from desktop_agent.domain.planners import GiveUp
from desktop_agent.domain.wording import folded
from desktop_agent.expressions.values import Heads, Row, Table, number_of
from desktop_agent.skills.tables.model.addresses import Area, address, column_number, letters, runs_of
from desktop_agent.skills.tables.model.formulas import references
from desktop_agent.skills.tables.model.sheet import Sheet
from desktop_agent.skills.tables.model.totals import SUMMARY, sums_on, total_rows

Lines = dict[int, list[int]]
"""The filled columns of each row."""

_IS_NO_SUM = re.compile(r"AVERAGE|SUBTOTAL|COUNT|MIN|MAX|MEDIAN|IF|[-*/]", re.IGNORECASE)
_MOST_FOOTER_ROWS = 3
_MOST_TITLE_ROWS = 12


@dataclass(frozen=True, eq=False)
class Layout:
    sheet: Sheet
    head_row: int
    """0 where the table has no heads; its columns then go by their letters."""
    columns: range
    rows: tuple[int, ...]
    """Those with data."""
    totals: tuple[int, ...] = ()

    @cached_property
    def heads(self) -> Heads:
        return Heads(self.sheet.cell((self.head_row, column)).strip() or letters(column) for column in self.columns)

    @cached_property
    def table(self) -> Table:
        return Table(self.heads, map(self.row, self.rows))

    @property
    def area(self) -> Area:
        top = self.head_row or self.rows[0]
        return Area(top, self.columns[0], max((top, *self.rows[-1:], *self.totals)), self.columns[-1])

    @property
    def last_row(self) -> int:
        return self.rows[-1] if self.rows else self.head_row

    def row(self, number: int) -> Row:
        return Row(self.heads, [self.sheet.cell((number, column)) for column in self.columns], number)

    def across(self, top: int, bottom: int = 0) -> Area:
        return Area(top, self.columns[0], bottom or top, self.columns[-1])

    def column(self, name: str) -> int:
        """By its head, or else by its letter. Raises ExpressionError."""
        letter = re.fullmatch(r"(?:[Cc]olumn )?([A-Z]{1,2})", name.strip())
        if letter and name not in self.row(0) and column_number(letter[1]) in self.columns:
            return column_number(letter[1])
        return self.columns[self.heads.place(name)]


def table_on(sheet: Sheet, names: Iterable[str] = ()) -> Layout:
    """The table that has most of these heads, and of such the largest."""
    if not (tables := tables_on(sheet)):
        raise GiveUp("The sheet is empty; show the one that holds the table, or write one with write_table.")
    wanted = list(names)
    return max(tables, key=lambda one: (sum(bool(one.heads.places(name)) for name in wanted), one.area.size))


def totals_left_behind(before: Sheet, after: Sheet) -> list[str]:
    """The cells that held their column's sum and no longer do: typed ones, and formulas that miss a row."""
    old, new = ([one for one in tables_on(sheet) if one.totals] for sheet in (before, after))
    stale = []
    for one, other in zip(old, new, strict=False):
        if one.heads.names == other.heads.names and len(one.totals) == len(other.totals):
            was, now = (sums_on(table.sheet, table.columns, table.rows, table.totals) for table in (one, other))
            places = [(other.totals[at], column) for (at, column), is_the_sum in now.items() if not is_the_sum]
            formulas = {place: after.formulas.get(place, "") for place in places}
            stale += [
                address(place)
                for place, formula in formulas.items()
                if was.get((other.totals.index(place[0]), place[1])) and not _IS_NO_SUM.search(formula)
            ]
    return stale


@lru_cache(maxsize=2)
def tables_on(sheet: Sheet) -> list[Layout]:
    places = sorted(sheet.entries)
    tables: list[Layout] = []
    for band in runs_of(column for _, column in places):
        lines: Lines = defaultdict(list)
        for row, column in places:
            if column in band:
                lines[row].append(column)
        for rows in _stacked(sheet, lines):
            tables += _parted(sheet, lines, rows)
    return list(_joined(tables))


def _stacked(sheet: Sheet, lines: Lines) -> list[list[int]]:
    """The rows of each table, from its heads on. After an empty row a table goes on, unless new heads come."""
    tables: list[list[int]] = []
    for block in runs_of(lines):
        rows = _without_titles(sheet, lines, block)
        if tables and not _begins_a_table(sheet, lines, rows, tables[-1]):
            tables[-1] += block
        else:
            tables.append(list(rows))
    return tables


def _without_titles(sheet: Sheet, lines: Lines, block: range) -> range:
    top = block[:_MOST_TITLE_ROWS]
    for row in top[1:]:
        above = max(len(lines[one]) for one in range(block[0], row))
        if len(lines[row]) <= above or not _could_be_heads(sheet, lines, row):
            continue
        is_merged = any(area.top == row - 1 and area.left in lines[row - 1] for area in sheet.merged)
        stands_out = _is_over_numbers(sheet, lines, row, row + 1) or _is_bolder(sheet, lines, row, row + 1)
        if is_merged or stands_out or 2 * above <= len(lines[row]):
            return range(row, block.stop)
    return block


def _begins_a_table(sheet: Sheet, lines: Lines, rows: range, earlier: Sequence[int]) -> bool:
    first, heads = rows[0], lines[earlier[0]]
    if len(earlier) == 1 and len(heads) == 1:  # A title.
        return len(rows) > 1 or len(lines[first]) > 1
    if not _could_be_heads(sheet, lines, first) or len(rows) == 1:
        return False
    if len(lines[first]) > max(len(lines[row]) for row in earlier[:_MOST_TITLE_ROWS]):
        return True
    is_repeated = all(sheet.cell((first, column)) == sheet.cell((earlier[0], column)) for column in heads)
    is_unlike = len(lines[first]) > 1 and _is_bolder(sheet, lines, first, first + 1)
    below = rows[1:_MOST_TITLE_ROWS]
    is_over_numbers = all(_is_over_numbers(sheet, lines, first, row) for row in below)
    has_words_for_numbers = all(map(_is_word, [sheet] * len(lines[first]), ((first, one) for one in lines[first])))
    is_filler = any(folded(sheet.cell((first, one))) in ("", "n a", "na", "tbd") for one in lines[first])
    return is_repeated or is_unlike or (is_over_numbers and has_words_for_numbers and not is_filler)


def _parted(sheet: Sheet, lines: Lines, rows: list[int]) -> Iterator[Layout]:
    """A title may bridge the empty column between two tables."""
    for columns in runs_of({column for row in rows for column in lines[row]}):
        own = [row for row in rows if any(column in columns for column in lines[row])]
        while (
            len(columns) > 1
            and len(blocks := runs_of(own)) > 1
            and (_is_an_aside(sheet, lines, blocks[-1], len(columns)) or _is_a_footer(sheet, lines, blocks))
        ):
            del own[-len(blocks[-1]) :]
        has_heads = _could_be_heads(sheet, {own[0]: [one for one in lines[own[0]] if one in columns]}, own[0])
        body = own[1:] if has_heads else own
        totals = total_rows(sheet, columns, body)
        data = tuple(row for row in body if row not in totals)
        yield Layout(sheet, own[0] * has_heads, columns, data, tuple(sorted(totals)))


def _is_an_aside(sheet: Sheet, lines: Lines, block: range, width: int) -> bool:
    """Under a table and apart from it: a remark, a lone figure, or a figure that is worked out from many rows."""

    def is_one(row: int) -> bool:
        areas = [one.area for column in lines[row] for one in references(sheet.formulas.get((row, column), ""))]
        if any(area.left == area.right and area.left in lines[row] and area.bottom < row for area in areas):
            return width > 2 and len(lines[row]) == 1 and not SUMMARY.match(sheet.formulas[row, lines[row][0]])
        is_alone = len(lines[row]) == 1 and (width > 2 or _is_word(sheet, (row, lines[row][0])))
        return is_alone or (len(lines[row]) <= 2 and any(area.bottom < row for area in areas))

    return all(map(is_one, block))


def _is_a_footer(sheet: Sheet, lines: Lines, blocks: Sequence[range]) -> bool:
    """A few short rows of words, such as "Approved by", under a table that has no other gap."""
    *above, last = blocks
    is_short = max(len(lines[row]) for row in last) < min(len(lines[row]) for row in above[0][:_MOST_TITLE_ROWS])
    has_only_words = all(_is_word(sheet, (row, column)) for row in last for column in lines[row])
    return len(above) == 1 and len(above[0]) > 2 and len(last) <= _MOST_FOOTER_ROWS and is_short and has_only_words


def _joined(tables: Sequence[Layout]) -> Iterator[Layout]:
    """An empty column does not part a table whose two sides have the same rows."""
    waiting = sorted(tables, key=lambda one: (one.area.top, one.columns[0]))
    while waiting:
        one = waiting.pop(0)
        while waiting and one.rows and (waiting[0].head_row, waiting[0].last_row) == (one.head_row, one.last_row):
            if any(one.heads.places(name) for name in waiting[0].heads.names):
                break
            other = waiting.pop(0)
            rows, totals = tuple(sorted({*one.rows, *other.rows})), tuple(sorted({*one.totals, *other.totals}))
            one = Layout(one.sheet, one.head_row, range(one.columns[0], other.columns.stop), rows, totals)
        yield one


def _could_be_heads(sheet: Sheet, lines: Lines, row: int) -> bool:
    """Heads may be years, dates or 1, 2, 3."""
    others = [column for column in lines[row] if not _is_word(sheet, (row, column))]
    if not others or all(sheet.look((row, one)).bold and not sheet.look((row + 1, one)).bold for one in others):
        return True
    numbers = [number_of(sheet.cell((row, column))) for column in others]
    if all(one is None for one in numbers):
        return len(others) > 1 and all(number_of(sheet.cell((row + 1, one))) is not None for one in others)
    if not (first := numbers[0]) or numbers != [first + step for step in range(len(numbers))]:
        return False
    is_a_year = 1900 < first < 2100 and not 1900 < (number_of(sheet.cell((row + 1, others[0]))) or 0) < 2100
    return is_a_year or (first == 1 and len(numbers) > 2)


def _is_word(sheet: Sheet, place: tuple[int, int]) -> bool:
    entry = sheet.entries.get(place)
    return entry is not None and isinstance(entry.value, str) and (sheet.is_exact or number_of(entry.value) is None)


def _is_over_numbers(sheet: Sheet, lines: Lines, row: int, below: int) -> bool:
    cells = (sheet.cell((below, column)) for column in lines[row])
    return any(
        cell.exact is not None or (not sheet.is_exact and isinstance(number_of(cell), Decimal)) for cell in cells
    )


def _is_bolder(sheet: Sheet, lines: Lines, row: int, below: int) -> bool:
    return all(sheet.look((row, one)).bold for one in lines[row]) and not sheet.look((below, lines[row][-1])).bold
