"""Gnumeric. It copies and pastes cells in its own XML."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import ClassVar

from desktop_agent.domain.planners import GiveUp
from desktop_agent.domain.text_moves import Copied
from desktop_agent.skills.tables.model.addresses import Area, Place
from desktop_agent.skills.tables.model.edits import Reorder, Write
from desktop_agent.skills.tables.model.sheet import Sheet
from desktop_agent.skills.tables.programs import gnumeric_xml
from desktop_agent.skills.tables.programs.rich import RichSpreadsheet
from desktop_agent.skills.work import Doing, Work

XML = "application/x-gnumeric"
_EXCEL = "Biff8"
_EXCEL_AREA = Area(1, 1, 65_536, 256)


class Gnumeric(RichSpreadsheet):
    keys: ClassVar[Mapping[str, str]] = {
        "insert rows": "ctrl++", "insert columns": "ctrl++", "delete rows": "ctrl+-", "delete columns": "ctrl+-",
        "hide rows": "ctrl+9", "bold": "ctrl+b", "italic": "ctrl+i", "underline": "ctrl+u",
    }  # fmt: skip

    def note_place(self, work: Work, copied: Copied) -> None:
        size = {name.decode(): int(n) for name, n in re.findall(rb'(\w+)="(\d+)"', copied.formats[XML][:400])}
        area = Area(1, 1, size["Rows"], size["Cols"]).at((size["BaseRow"] + 1, size["BaseCol"] + 1))
        self.sheet_name, self.selection = "", str(area)

    def on_sheet(self, name: str, cells: str) -> str:
        return "'{}'!{}".format(name.replace("'", "\\'"), cells)

    def read(self, work: Work, reach: Area | None = None) -> Doing[Sheet]:
        if XML not in (copied := (yield from self.copy(work, XML, after="ctrl+a"))).formats:
            raise GiveUp("The spreadsheet did not hand over the whole sheet; click a cell, and try again.")
        sheet, unworked = gnumeric_xml.sheet_of(copied.formats[XML], reach)
        if unworked:  # A formula that was filled in comes without its result, which the format of Excel has.
            area = Area.around(unworked)
            if not _EXCEL_AREA.holds(area.at((1, 1))[2:]):
                raise GiveUp(
                    f"Gnumeric hands over the results of {_EXCEL_AREA.bottom:,} rows at most; use LibreOffice."
                )
            yield from self.select(work, str(area))
            workbook = (yield from self.copy(work, _EXCEL)).formats.get(_EXCEL)
            if not workbook:
                raise GiveUp("The spreadsheet did not hand over the results of its formulas; try again.")
            sheet = gnumeric_xml.with_results(sheet, unworked, workbook, area)
        return replace(sheet, name=self.sheet_name)

    def formulas_among(self, work: Work, sheet: Sheet, places: Sequence[Place]) -> Doing[set[Place]]:
        yield from ()
        return set()

    def encoded(self, sheet: Sheet, write: Write, area: Area) -> Mapping[str, bytes]:
        return {XML: gnumeric_xml.block_of(write.applied(sheet), area)}

    def reorder(self, work: Work, sheet: Sheet, edit: Reorder) -> Doing[None]:
        """Its XML holds all there is to a cell, so the rows are pasted as they should be."""
        block = gnumeric_xml.block_of(edit.applied(sheet), edit.area, with_looks=True)
        yield from self.paste_at(work, edit.area.corner, "'", {XML: block})
