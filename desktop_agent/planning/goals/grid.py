"""The table on show, by column letters and row numbers, for the patterns that look for its names in a sentence."""

from functools import cached_property

from desktop_agent.domain.wording import folded
from desktop_agent.planning.task_work import TaskWork
from desktop_agent.skills.tables.model.addresses import letters
from desktop_agent.skills.tables.model.layout import Layout, table_on, tables_on
from desktop_agent.skills.tables.model.sheet import Sheet
from desktop_agent.skills.tables.workbook import known_sheet

_STEM = 3


class SheetNeeded(Exception):
    """Patterns send no input. Whoever runs them reads the sheet, and runs them again."""


class Grid:
    """The sheet is needed only once something is asked of it."""

    def __init__(self, work: TaskWork, words: str) -> None:
        self._work, self._words = work, folded(words)

    @cached_property
    def sheet(self) -> Sheet:
        if not (sheet := known_sheet(self._work)):
            raise SheetNeeded
        return sheet

    @cached_property
    def layout(self) -> Layout:
        named = [name for table in tables_on(self.sheet) for name in table.heads.names if self._may_be_said(name)]
        return table_on(self.sheet, named) if self.sheet.entries else Layout(self.sheet, 1, range(1, 1), ())

    @cached_property
    def heads(self) -> dict[str, str]:
        names = {letters(column): self.sheet.cell((self.layout.head_row, column)) for column in self.layout.columns}
        return {letter: str(name) for letter, name in names.items() if name}

    @cached_property
    def cells(self) -> dict[tuple[str, int], str]:
        """Those under the heads that the sentence may be naming."""
        places = ((row, column) for row in (*self.layout.rows, *self.layout.totals) for column in self.layout.columns)
        texts = ((place, self.sheet.cell(place)) for place in places)
        return {(letters(column), row): str(text) for (row, column), text in texts if self._may_be_said(text)}

    @property
    def first_column(self) -> str:
        return letters(self.layout.columns.start)

    @cached_property
    def keys(self) -> dict[int, str]:
        return {row: text for (column, row), text in self.cells.items() if column == self.first_column}

    def _may_be_said(self, text: str) -> bool:
        words = folded(text).split()
        return bool(words) and all(word[:_STEM] in self._words for word in words)
