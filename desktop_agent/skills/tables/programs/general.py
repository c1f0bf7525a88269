"""Any spreadsheet: it has a box that names the current cell, copies cells as text, and has the usual menus."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import ClassVar

from desktop_agent.domain.actions import Action, Click, Press, Type
from desktop_agent.domain.expectations import Delivered
from desktop_agent.domain.geometry import Box
from desktop_agent.domain.outcomes import Verdict
from desktop_agent.domain.planners import GiveUp, Move
from desktop_agent.domain.targets import Target
from desktop_agent.domain.text_moves import CellEntry, Copied, Copy, RangeKeys
from desktop_agent.domain.windows import Window
from desktop_agent.domain.wording import quoted
from desktop_agent.grounding.queries import all_words, is_named, pinned
from desktop_agent.skills.controls import dialogs
from desktop_agent.skills.menus import navigation
from desktop_agent.skills.tables.cells import cell_in, name_box
from desktop_agent.skills.tables.model import edits
from desktop_agent.skills.tables.model.addresses import Area, Place, address, areas_of, runs_of
from desktop_agent.skills.tables.model.sheet import MOST_CELLS, Sheet
from desktop_agent.skills.tables.programs import commands
from desktop_agent.skills.tables.programs.plain_text import first_cells, kind_of, lines_of, sheet_of_text
from desktop_agent.skills.work import Doing, Work, setback

Order = tuple[str, tuple[str, ...]]
"""A range, and the keys for it."""

MOST_TYPED = 500
MOST_PLACES = 5000
_COPY_S = 10.0
_MOST_OPENED = 6
_FIRST_LINES = range(1, 27)
_NEARBY = Area(1, 1, 5000, 100)


class Spreadsheet:
    undo_depth: ClassVar[int] = 20
    goes_to_sheets: ClassVar[bool] = False
    """Its name box does."""
    naming_s: ClassVar[float] = 2.0
    """How long it may take to ask for a new sheet's name, if it asks."""
    keys: ClassVar[Mapping[str, str]] = {}
    """The commands that have a shortcut."""

    def __init__(self, window: Window) -> None:
        self.window = window
        self.sheet_name = ""
        """Of the sheet on show, if that is known."""
        self.selection = "A1"
        """What the person had selected."""
        self.steps = 0
        """How many entries the change in hand has added to the program's list for Undo, at most."""
        self._left_out = 0, 0
        self._box: Box | None = None

    def note_place(self, work: Work, copied: Copied) -> None:
        """From a copy of what is selected."""
        if box := name_box(work.scene):  # With all selected, it may show what does not look like an address.
            self._box, self.window = box.box, work.scene.window or self.window
        self.sheet_name, self.selection = "", (box and cell_in(box.value or box.name)) or "A1"

    def read(self, work: Work, reach: Area | None = None) -> Doing[Sheet]:
        """The whole sheet, with the looks of the empty cells as far as `reach`. It leaves cells selected."""
        text = (yield from self.copy(work, after="ctrl+a")).text or ""
        if (yield from self._is_in_place(work, sheet := sheet_of_text(text, self.sheet_name, self._left_out))):
            return sheet
        # A program may leave out the empty rows and columns at the start.
        used = Area.around(sheet_of_text(text, "").entries)
        top = yield from self._first_filled(work, (_NEARBY._replace(top=n, bottom=n) for n in _FIRST_LINES))
        left = yield from self._first_filled(work, (_NEARBY._replace(left=n, right=n) for n in _FIRST_LINES))
        self._left_out = max(top - used.top, 0), max(left - used.left, 0)
        if (yield from self._is_in_place(work, sheet := sheet_of_text(text, self.sheet_name, self._left_out))):
            return sheet
        raise GiveUp("This program's copy does not tell where each cell lies; show hidden rows, or use another one.")

    def formulas_among(self, work: Work, sheet: Sheet, places: Sequence[Place]) -> Doing[set[Place]]:
        """Those that hold a formula, though the sheet was read without it. A column's two ends speak for it."""
        columns = {column: sorted(one for one in places if one[1] == column) for _, column in places}
        found: set[Place] = set()
        for cells in columns.values():
            sources = []
            for place in cells if len(cells) <= _MOST_OPENED else (cells[0], cells[-1]):
                yield from self.give(work, [(address(place), ("escape", "f2", "end", "shift+home"))])
                sources.append((yield from self.copy(work, patience_s=0)).text or "")
                yield from work.tap("escape")
            if all(one.startswith("=") for one in sources):
                found.update(cells)
        return found

    def is_alone(self, work: Work, sheet: Sheet) -> Doing[bool]:
        """Whether it is sure that no formula on another sheet uses this one."""
        yield from ()
        return False

    def show(self, work: Work, name: str) -> Doing[bool]:
        """False if there is no such sheet. Its tab is below the cells."""
        scene = work.scene
        foot = scene.region.bottom - scene.region.height / 6
        if not (tabs := [one for one in scene.elements if is_named(one, name) and one.box.top > foot]):
            return False
        tab = max(tabs, key=lambda one: one.box.top)
        yield from work.must(Move(Click(target=pinned(tab)), Delivered(), is_probe=True))
        self.sheet_name, self.selection = name, "A1"
        return True

    def on_sheet(self, name: str, cells: str) -> str:
        """What takes the name box there."""
        return cells

    def refuse_early(self, sheet: Sheet, edit: edits.Edit) -> None:
        if isinstance(edit, edits.Write) and not sheet.is_exact and len(edit.entries) > MOST_TYPED:
            raise GiveUp(f"In this program I fill {MOST_TYPED} cells at most, one by one; use LibreOffice or Gnumeric.")
        if not sheet.is_exact and (isinstance(edit, edits.Emphasise | edits.Hide) or getattr(edit, "formats", None)):
            raise GiveUp("This program does not tell how its cells look; select them and choose its menu command.")
        numbers = edit.numbers if isinstance(edit, edits.Delete) else edit.rows if isinstance(edit, edits.Hide) else ()
        if len(runs_of(numbers)) > MOST_PLACES:
            raise GiveUp(f"The rows lie in more than {MOST_PLACES:,} places; sort the table so that they are together.")

    def perform(self, work: Work, sheet: Sheet, edit: edits.Edit) -> Doing[None]:
        match edit:
            case edits.Write():
                yield from self.write(work, sheet, edit)
            case edits.Emphasise():
                yield from self.command(work, edit.emphasis, map(str, areas_of(edit.places)))
            case edits.Hide():
                # A hidden row cannot be selected by itself everywhere.
                runs = runs_of(edit.rows) if edit.is_hidden else [range(max(min(edit.rows) - 1, 1), max(edit.rows) + 2)]
                yield from self.command(work, "hide rows" if edit.is_hidden else "show rows", lines_of("row", runs))
            case edits.Insert():
                lines = lines_of(edit.axis, [range(edit.at, edit.at + edit.count)])
                yield from self.command(work, f"insert {edit.axis}s", lines)
            case edits.Delete():
                yield from self.command(work, f"delete {edit.axis}s", lines_of(edit.axis, runs_of(edit.numbers)[::-1]))
            case edits.Transfer():
                yield from self.give(work, self._transfer(sheet, edit))
            case edits.Reorder():
                yield from self.reorder(work, sheet, edit)

    def write(self, work: Work, sheet: Sheet, write: edits.Write) -> Doing[None]:
        """By typing, which the sheet's own rules for a cell can refuse."""
        emptied = areas_of(place for place, entry in write.entries.items() if not entry and place in sheet.entries)
        self.steps += len(emptied)
        yield from self.give(work, [(str(area), ("escape", "delete")) for area in emptied])
        for place, entry in write.entries.items():
            if entry:
                yield from self.select(work, address(place))
                self.steps += 1
                step = yield from work.attempt(CellEntry(Type(text=entry.formula or entry.shown), kind=kind_of(entry)))
                yield from self.refuse_a_dialog(work)
                if step.verdict is not Verdict.CONFIRMED:
                    raise setback(step)

    def reorder(self, work: Work, sheet: Sheet, edit: edits.Reorder) -> Doing[None]:
        """The rows are copied below all else, and back from there in their new order."""
        area, down = edit.area, sheet.extent.bottom + 2 - edit.area.top
        moves = [(new, old) for new, old in zip(area.rows, edit.order, strict=True) if new != old]
        if len(moves) > MOST_TYPED:
            raise GiveUp(f"I find no command to sort in this program, and move {MOST_TYPED} rows at most by hand.")
        orders = self._transfer(sheet, edits.Transfer(area, area.at((area.top + down, area.left))))
        for shift in {old - new for new, old in moves}:
            for rows in runs_of(new for new, old in moves if old - new == shift):
                target = area._replace(top=rows[0], bottom=rows[-1])
                orders += self._transfer(sheet, edits.Transfer(target.at((rows[0] + shift + down, area.left)), target))
        yield from self.give(work, orders)
        yield from self.perform(work, sheet, edits.Delete("row", tuple(row + down for row in area.rows)))

    def command(self, work: Work, name: str, ranges: Iterable[str]) -> Doing[None]:
        if keys := self.keys.get(name):
            orders = [(cells, ("escape", keys)) for cells in ranges]
            self.steps += len(orders)
            yield from self.give(work, orders)
            return
        for cells in ranges:
            yield from self.select(work, cells if self.goes_to_sheets else first_cells(cells))
            self.steps += 1
            yield from commands.choose(work, (yield from self.route(work, name)))
            yield from self.refuse_a_dialog(work)

    def route(self, work: Work, name: str) -> Doing[tuple[str, ...]]:
        if not (route := (yield from commands.route_of(work, name))):
            yield from navigation.close_menus(work)
            raise GiveUp(f"I find no command for {quoted(name)} in the menus; I know its English and German names.")
        return route

    def select(self, work: Work, cells: str) -> Doing[None]:
        """Escape makes sure that the keyboard has left the name box."""
        yield from self.give(work, [(cells, ("escape",))], is_probe=True)

    def give(self, work: Work, orders: Sequence[Order], is_probe: bool = False) -> Doing[None]:
        if orders:
            step = yield from work.attempt(self.move_for(work, orders, is_probe))
            yield from self.refuse_a_dialog(work)
            if not step.verdict.went_through:
                raise setback(step)

    def copy(self, work: Work, *formats: str, patience_s: float = _COPY_S, after: str = "") -> Doing[Copied]:
        """`after` is a key that selects first."""
        move = Copy(Press(keys="ctrl+c"), Delivered(), formats=formats, patience_s=patience_s, is_probe=True)
        move = replace(move, most_cells=MOST_CELLS, selecting=((after, 1),) if after else ())
        if not (step := (yield from work.attempt(move))).verdict.went_through:
            raise setback(step)
        if sum(map((move.copied.text or "").count, "\t\n")) > MOST_CELLS:
            raise GiveUp(
                f"The sheet has more than {MOST_CELLS:,} cells; put the part that matters on a sheet by itself."
            )
        return move.copied

    def refuse_a_dialog(self, work: Work) -> Doing[None]:
        if dialogs.dialog_over(work, self.window):
            words = all_words(work.scene)
            yield from dialogs.leave_all_over(work, self.window)
            yield from work.tap("escape")
            raise GiveUp(f"The spreadsheet did not allow it, and said {quoted(words, 160)}.")

    def way_to_the_name_box(self, work: Work) -> Action:
        if not self._box or work.scene.window is None or work.scene.window.area != self.window.area:
            if not (box := name_box(work.scene)):
                raise GiveUp("I cannot see the box that names the current cell; show the formula bar.")
            self._box, self.window = box.box, work.scene.window or self.window
        return Click(target=Target(seen_at=self._box))

    def move_for(self, work: Work, orders: Sequence[Order], is_probe: bool = True) -> Move:
        """Selecting commits nothing, and is needed to take back a value that the sheet has refused."""
        way = self.way_to_the_name_box(work)
        return RangeKeys(way, Delivered(), orders=tuple(orders), is_probe=is_probe, mends=is_probe)

    def _transfer(self, sheet: Sheet, edit: edits.Transfer) -> list[Order]:
        """The target is emptied first, or the program may ask. Escape would forget the copy.

        A cut follows a copy, as only a copy can be awaited: Gnumeric empties cut cells once they are fetched.
        """
        source, target = edit.source, edit.target
        taken = [place for place in sheet.filled_in(target) if not (edit.cuts and source.holds(place))]
        clearing: list[Order] = [(str(Area.around(taken)), ("escape", "delete"))] if taken else []
        self.steps += len(clearing) + self.steps_of_a_cut(edit.cuts)
        where = address(target.corner) if target.size == source.size else str(target)
        return [*clearing, (str(source), ("escape", "ctrl+c", *["ctrl+x"] * edit.cuts)), (where, ("ctrl+v",))]

    def steps_of_a_cut(self, cuts: bool) -> int:
        return 1

    def _first_filled(self, work: Work, lines: Iterable[Area]) -> Doing[int]:
        for number, line in enumerate(lines, 1):
            yield from self.select(work, str(line))
            if ((yield from self.copy(work, patience_s=0)).text or "").strip():
                return number
        return 0

    def _is_in_place(self, work: Work, sheet: Sheet) -> Doing[bool]:
        for place in {min(sheet.entries), max(sheet.entries)} if sheet.entries else ():
            yield from self.select(work, address(place))
            alone = sheet_of_text((yield from self.copy(work, patience_s=0)).text or "", "")
            if alone.cell((1, 1)) != sheet.cell(place):
                return False
        return True
