"""Finds the cell that some words name, by its row and its column."""

from collections.abc import Iterator
from functools import cache

from desktop_agent.grounding.key_words import key_words
from desktop_agent.skills.tables.model.addresses import Place
from desktop_agent.skills.tables.model.layout import Layout, tables_on
from desktop_agent.skills.tables.model.sheet import Sheet


def cell_about(sheet: Sheet, wanted: frozenset[str], ignored: frozenset[str]) -> tuple[Place, bool] | None:
    """The cell that accounts for most of the words, and whether no other with another value does so too."""
    merits = {place: merit for table in tables_on(sheet) for place, merit in _fitting(table, wanted, ignored)}
    if not merits:
        return None
    most = max(merits.values())
    best = [place for place, merit in merits.items() if merit == most]
    return best[0], len(set(map(sheet.cell, best))) == 1


def _fitting(table: Layout, wanted: frozenset[str], ignored: frozenset[str]) -> Iterator[tuple[Place, int]]:
    @cache
    def said(text: str) -> frozenset[str]:
        words = key_words(text) - ignored
        return words if words <= wanted else frozenset()

    sheet, is_a_list = table.sheet, len(table.columns) == 2
    heads = {column: said(sheet.cell((table.head_row, column))) for column in table.columns}
    # In a list of labels and values the first row may only look like heads.
    for row in (*[table.head_row] * is_a_list, *table.rows, *table.totals):
        cells = {column: said(sheet.cell((row, column))) for column in table.columns}
        for column, head in heads.items():
            names = frozenset().union(*(words for other, words in cells.items() if other != column))
            is_meant = head - names or (is_a_list and column == table.columns[1])
            if names and is_meant and not cells[column] and (row, column) in sheet.entries:
                yield (row, column), len(names | head)
