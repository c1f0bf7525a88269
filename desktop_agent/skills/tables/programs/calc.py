"""LibreOffice Calc. It copies cells as an OpenDocument package, and a paste of SYLK sets just the cells named."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal
from typing import ClassVar

from desktop_agent.domain.actions import Action, Press
from desktop_agent.domain.cells import SYLK
from desktop_agent.domain.planners import GiveUp, Move
from desktop_agent.domain.text_moves import Copied
from desktop_agent.expressions.values import as_text
from desktop_agent.grounding.queries import menu_bar
from desktop_agent.skills.menus import navigation
from desktop_agent.skills.tables.model import formulas
from desktop_agent.skills.tables.model.addresses import Area, Place, area_of, areas_of
from desktop_agent.skills.tables.model.comparison import is_same_value
from desktop_agent.skills.tables.model.edits import Delete, Insert, Reorder, Write
from desktop_agent.skills.tables.model.sheet import Entry, Sheet, Value, day_of, rounded, serial
from desktop_agent.skills.tables.programs import commands
from desktop_agent.skills.tables.programs.general import Order
from desktop_agent.skills.tables.programs.rich import RichSpreadsheet
from desktop_agent.skills.work import Doing, Work

LINK = 'application/x-openoffice-link;windows_formatname="Link"'
PACKAGE = 'application/x-openoffice-embed-source-xml;windows_formatname="Star Embed Source (XML)"'

_WHOLE = (PACKAGE, LINK, SYLK)
_RECORD = re.compile(r'^C;X(\d+);Y(\d+);K(?:"(.*)"|(-?\d[^;\s]*))\r?$', re.MULTILINE)
_SELECT_ALL, _REPEAT = "ctrl+shift+space", "ctrl+shift+y"
_ENGLISH_KEYS = {"bold": "ctrl+b", "italic": "ctrl+i", "underline": "ctrl+u"}
"""In German, Ctrl+B justifies."""
_FEW_ROWS = 2


class Calc(RichSpreadsheet):
    undo_depth: ClassVar[int] = 100
    naming_s: ClassVar[float] = 15.0
    keys: ClassVar[Mapping[str, str]] = {
        "insert rows": "ctrl++", "insert columns": "ctrl++", "delete rows": "ctrl+-", "delete columns": "ctrl+-",
    }  # fmt: skip

    def note_place(self, work: Work, copied: Copied) -> None:
        self.sheet_name, area = _place_of(copied)
        self.selection = str(area)

    def way_to_the_name_box(self, work: Work) -> Action:
        return Press(keys="ctrl+shift+f5")

    def on_sheet(self, name: str, cells: str) -> str:
        return "$'{}'.{}".format(name.replace("'", "''"), cells)

    def move_for(self, work: Work, orders: Sequence[Order], is_probe: bool = True) -> Move:
        """The name box goes on showing a sheet's name that was typed there, until the current cell is another."""
        cells, keys = orders[0]
        sheet, dot, rest = cells.rpartition(".")
        if dot:
            orders = [(f"{sheet}.A1", ("escape", "down")), (rest, keys), *orders[1:]]
        return super().move_for(work, orders, is_probe)

    def show(self, work: Work, name: str) -> Doing[bool]:
        if not (yield from super().show(work, name)):
            return False
        self.note_place(work, (yield from self.copy(work, LINK)))
        return self.sheet_name.casefold() == name.casefold()

    def read(self, work: Work, reach: Area | None = None) -> Doing[Sheet]:
        from desktop_agent.skills.tables.programs.opendocument import sheet_of_package

        copied = yield from self.copy(work, *_WHOLE, after=_SELECT_ALL)
        name, area = _place_of(copied)
        if reach and not area.holds(reach[2:]):
            yield from self.select(work, str(Area.around([(1, 1), area[2:], reach[2:]])))
            copied = yield from self.copy(work, *_WHOLE)
            name, area = _place_of(copied)
        if PACKAGE not in copied.formats or area.corner != (1, 1):
            raise GiveUp("The spreadsheet did not hand over the whole sheet; if the sheet is protected, unprotect it.")
        sheet = _with_true_results(sheet_of_package(copied.formats[PACKAGE], area), copied.formats)
        # Only the plain text tells the rows that a filter hides from those that were hidden by hand.
        is_filtered = bool(sheet.hidden) and (copied.text or "").count("\n") < len(
            Area.around([sheet.extent[2:], *sheet.entries]).rows
        )
        return replace(sheet, name=name, is_filtered=is_filtered)

    def formulas_among(self, work: Work, sheet: Sheet, places: Sequence[Place]) -> Doing[set[Place]]:
        """Its copy has only the result of a formula that uses another sheet, or cells beyond those in use."""
        areas = areas_of(places)
        counts = yield from self.results_of(work, sheet, [f"=SUMPRODUCT(ISFORMULA({area}))" for area in areas])
        return {
            place for area, count in zip(areas, counts, strict=False) if count == area.size for place in area.places()
        }

    def encoded(self, sheet: Sheet, write: Write, area: Area) -> Mapping[str, bytes]:
        def at(place: Place) -> str:
            return f"X{place[1] - area.left + 1};Y{place[0] - area.top + 1}"

        codes = list(dict.fromkeys(one.code for one in write.formats.values()))
        records = [
            "ID;PCALCOOO32",
            *(f"P;P{code}" for code in codes),
            *(f"C;{at(place)};{_field(entry)}" for place, entry in write.entries.items()),
            *(f"F;P{codes.index(one.code)};{at(place)}" for place, one in write.formats.items()),
            "E\n",
        ]
        return {SYLK: "\n".join(records).encode()}

    def command(self, work: Work, name: str, ranges: Iterable[str]) -> Doing[None]:
        if name in self.keys:
            yield from super().command(work, name, ranges)
            return
        ranges, keys = list(ranges), _REPEAT
        if name in _ENGLISH_KEYS and {"File", "Edit"} <= {one.name for one in menu_bar(work.scene)}:
            keys = _ENGLISH_KEYS[name]
        else:
            yield from super().command(work, name, [ranges.pop(0)])
        self.steps += len(ranges)
        yield from self.give(work, [(cells, ("escape", keys)) for cells in ranges])

    def reorder(self, work: Work, sheet: Sheet, edit: Reorder) -> Doing[None]:
        """By its own sorting, on a column of ranks. A number in the first row keeps it from passing for heads."""
        area, ranks = edit.area, edit.area.right + 1
        is_few = len(edit.sources) <= _FEW_ROWS * len(area.columns)
        route = None if is_few else (yield from commands.route_of(work, "sort"))
        yield from navigation.close_menus(work)
        if not route:
            yield from super().reorder(work, sheet, edit)
            return
        is_taken = bool(sheet.filled_in(Area(area.top, ranks, area.bottom, ranks)))
        if is_taken:
            yield from self.perform(work, sheet, Insert("column", ranks))
        numbers = {(row, ranks): Entry(Decimal(rank)) for rank, row in enumerate(edit.order)}
        yield from self.paste(work, sheet, Write(numbers))
        # It sorts by the column of the current cell, and Shift+Tab goes round to the last one.
        yield from self.give(work, [(str(area._replace(right=ranks)), ("escape", "shift+tab"))])
        self.steps += 1
        yield from commands.choose(work, route)
        yield from self.refuse_a_dialog(work)
        yield from self.perform(work, sheet, Delete("column", (ranks,)) if is_taken else Write(dict.fromkeys(numbers)))

    def steps_of_a_cut(self, cuts: bool) -> int:
        return 1 + cuts


def _place_of(copied: Copied) -> tuple[str, Area]:
    """The link's third part is Sheet.A1:B2."""
    parts = copied.formats.get(LINK, b"").decode(errors="replace").split("\0")
    found = re.fullmatch(rf"\$?({formulas.SHEET_NAME})\.(.+)", parts[2]) if len(parts) > 2 else None
    if not (found and (area := area_of(found[2]))):
        raise GiveUp("The spreadsheet did not copy its cells; click a cell, and try again.")
    return (found[1][1:-1].replace("''", "'") if found[1][0] == "'" else found[1]), area


def _with_true_results(sheet: Sheet, formats: Mapping[str, bytes]) -> Sheet:
    """The package works its formulas out anew, without the other sheets. SYLK has the results, with 0 for an error."""
    if not sheet.formulas:
        return sheet
    entries = dict(sheet.entries)
    for column, row, text, number in _RECORD.findall(formats.get(SYLK, b"").decode(errors="replace")):
        if (place := (int(row), int(column))) not in sheet.formulas:
            continue
        entry = entries[place]
        value: Value = rounded(number) if number else text.replace(";;", ";").replace("\x1b :", "\n")
        if not (is_same_value(entry.value, value) or (entry.is_error and value == 0)):
            value = day_of(value) if isinstance(value, Decimal) and isinstance(entry.value, date) else value
            entries[place] = entry._replace(value=value, shown=as_text(value), is_error=False)
    return replace(sheet, entries=entries)


def _field(entry: Entry | None) -> str:
    if not entry:
        return 'K""'
    if entry.formula or isinstance(entry.value, bool):
        formula = formulas.outside_texts(entry.formula or f"={str(entry.value).upper()}()", ",", ";")
        formula = formulas.rewritten(
            formula, lambda one: f"${one.sheet}." * bool(one.sheet) + str(one._replace(sheet=""))
        )
        return "K0;E" + formula[1:].replace(";", ";;")  # Undo passes over a cell that has no K.
    if isinstance(entry.value, str):
        return 'K"' + entry.value.replace(";", ";;").replace("\n", "\x1b :") + '"'
    return f"K{serial(entry.value):f}"
