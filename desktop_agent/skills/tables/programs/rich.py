"""What the spreadsheets share that copy and paste cells in an exact format."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar

from desktop_agent.domain.planners import GiveUp
from desktop_agent.skills.controls import dialogs
from desktop_agent.skills.tables.model.addresses import Area, Place, address
from desktop_agent.skills.tables.model.edits import Write
from desktop_agent.skills.tables.model.sheet import Entry, Sheet, Value
from desktop_agent.skills.tables.programs.general import MOST_TYPED, Spreadsheet
from desktop_agent.skills.work import Doing, Work, setback


class RichSpreadsheet(Spreadsheet, ABC):
    goes_to_sheets: ClassVar[bool] = True

    @abstractmethod
    def encoded(self, sheet: Sheet, write: Write, area: Area) -> Mapping[str, bytes]:
        """Clipboard contents that make the change when they are pasted at the area's corner."""

    def show(self, work: Work, name: str) -> Doing[bool]:
        step = yield from work.attempt(self.move_for(work, [(self.on_sheet(name, "A1"), ("escape",))]))
        if dialogs.dialog_over(work, self.window):
            yield from dialogs.leave_all_over(work, self.window)
            yield from work.tap("escape")
            return False
        if not step.verdict.went_through:
            raise setback(step)
        self.sheet_name, self.selection = name, "A1"
        return True

    def write(self, work: Work, sheet: Sheet, write: Write) -> Doing[None]:
        """A paste passes by the sheet's rules for a cell, so cells that have one are typed."""
        ruled = {place: entry for place, entry in write.entries.items() if entry and sheet.look(place).has_rule}
        if len(ruled) > MOST_TYPED:
            raise GiveUp(f"The sheet checks what goes into these cells, so I type them, and {MOST_TYPED} at most.")
        rest = Write({place: entry for place, entry in write.entries.items() if place not in ruled}, write.formats)
        if rest.entries or rest.formats:
            yield from self.paste(work, sheet, rest)
        yield from super().write(work, sheet, Write(ruled))

    def paste(self, work: Work, sheet: Sheet, write: Write) -> Doing[None]:
        area = Area.around([*write.entries, *write.formats])
        while cut := [one for one in sheet.merged if one.meets(area) and _with(area, one) != area]:
            area = _with(area, cut[0])
        # The plain text lets a secret be noticed. It is one line, and no formula.
        text = " ".join(["'", *(word for one in write.entries.values() if one for word in one.shown.splitlines())])
        yield from self.paste_at(work, area.corner, text, self.encoded(sheet, write, area))

    def paste_at(self, work: Work, corner: Place, text: str, formats: Mapping[str, bytes]) -> Doing[None]:
        yield from self.select(work, address(corner))
        self.steps += 1
        was_taken = yield from work.paste(text, formats)
        step = work.last_step
        yield from self.refuse_a_dialog(work)
        if not was_taken and step:
            raise setback(step)

    def results_of(self, work: Work, sheet: Sheet, formulas: Sequence[str]) -> Doing[list[Value | None]]:
        """The program works them out beside the cells in use, and takes them back. Empty if it does not allow that."""
        places: list[Place] = [(row, sheet.extent.right + 2) for row in range(1, len(formulas) + 1)]
        steps, entries = self.steps, (Entry("", formula=one) for one in formulas)
        try:
            yield from self.paste(work, sheet, Write(dict(zip(places, entries, strict=True))))
        except GiveUp:
            return []
        finally:
            self.steps = steps
        found = (yield from self.read(work)).entries
        if places[0] in found:
            yield from work.tap("ctrl+z")
        return [found[place].value if place in found else None for place in places]

    def is_alone(self, work: Work, sheet: Sheet) -> Doing[bool]:
        return (yield from self.results_of(work, sheet, ["=SHEETS()"])) == [1]


def _with(area: Area, other: Area) -> Area:
    return Area.around([area.corner, area[2:], other.corner, other[2:]])
