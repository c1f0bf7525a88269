"""The spreadsheet in front: which program it is, and its sheets as they were last read or foretold."""

import re
from dataclasses import dataclass, field, replace

from desktop_agent.domain.outcomes import Verdict
from desktop_agent.domain.planners import GiveUp
from desktop_agent.domain.wording import quoted
from desktop_agent.expressions.values import NotKnown
from desktop_agent.skills.controls import dialogs
from desktop_agent.skills.tables.cells import name_box
from desktop_agent.skills.tables.model.addresses import Area
from desktop_agent.skills.tables.model.sheet import Sheet
from desktop_agent.skills.tables.programs.calc import LINK, Calc
from desktop_agent.skills.tables.programs.general import Spreadsheet
from desktop_agent.skills.tables.programs.gnumeric import XML, Gnumeric
from desktop_agent.skills.work import Doing, Work

_ALWAYS_RICH = re.compile("office|gnumeric", re.IGNORECASE)
_SHEET_NAME = re.compile(r"(?!')[^\[\]*?:/\\]{1,100}(?<!')")


class NoClipboard(GiveUp):
    """So the sheet cannot be read."""


@dataclass
class _Known:
    programs: dict[int, Spreadsheet] = field(default_factory=dict)


def program_of(work: Work) -> Doing[Spreadsheet]:
    """Gives up unless a spreadsheet's cells have the keyboard."""
    if not (window := work.scene.window):
        raise GiveUp("No spreadsheet is open; open the file first.")
    if window.is_dialog:
        raise GiveUp(f"The dialog {quoted(window.title)} is in the way; answer or close it first.")
    if program := work.things.get(_key(work, "program")):
        return program  # type: ignore[no-any-return]
    copied = yield from work.copy(LINK, XML)
    if work.last_step and work.last_step.verdict is Verdict.NOT_FOUND:
        raise NoClipboard(work.last_step.detail)
    if dialogs.dialog_over(work, window):  # Several ranges at once cannot be copied.
        yield from dialogs.leave_all_over(work, window)
        yield from work.tap("right")
        copied = yield from work.copy(LINK, XML)
    is_calc = b"calc:extref" in copied.formats.get(LINK, b"")
    kind = Calc if is_calc else Gnumeric if XML in copied.formats else Spreadsheet
    if kind is Spreadsheet and not name_box(work.scene):
        raise GiveUp(f"I see no spreadsheet's cells in {quoted(window.title)}; open the table, and click a cell.")
    if kind is Spreadsheet and _ALWAYS_RICH.search(window.program):
        raise GiveUp("A cell is being edited, or no cell has the keyboard; press Enter or Escape there, and try again.")
    known = work.kept.setdefault(_Known, _Known()).programs
    if type(program := known.get(window.id)) is not kind:
        program = known[window.id] = kind(window)
    program.note_place(work, copied)
    work.is_in_clipboard = False
    return work.note_read(_key(work, "program"), program)


def sheet_of(work: Work, name: str = "", reach: Area | None = None) -> Doing[Sheet]:
    """The sheet on show, or the named one, which then stays on show. A rehearsal leaves the window as it was."""
    program = yield from program_of(work)
    name = checked_name(name) if name else work.things.get(_key(work, "foretold"), program.sheet_name)
    if work.is_rehearsal:
        work.things[_key(work, "foretold")] = name
    elif name.casefold() != program.sheet_name.casefold():
        yield from show(work, program, name)
    sheet: Sheet | None = work.things.get(key := _sheet_key(work, name))
    if sheet and sheet.is_stale:
        raise NotKnown
    if sheet and (not reach or not sheet.is_exact or (sheet.reach or sheet.extent).holds(reach[2:])):
        return sheet
    if sheet and work.is_rehearsal and key in work.things.maps[0]:
        return sheet
    home, selection = program.sheet_name, program.selection
    is_away = name.casefold() != home.casefold()
    if is_away and not (home and program.goes_to_sheets):
        raise NotKnown
    if is_away:
        yield from show(work, program, name)
    sheet = yield from read_afresh(work, program, reach)
    if is_away:
        yield from show(work, program, home)
        yield from program.select(work, selection)
        program.selection = selection
    return work.note_read(key, sheet)


def known_sheet(work: Work) -> Sheet | None:
    """The sheet on show, if it has been read since the last input."""
    program = work.things.get(_key(work, "program"))
    return work.things.get(_sheet_key(work, program.sheet_name)) if program else None


def read_afresh(work: Work, program: Spreadsheet, reach: Area | None = None) -> Doing[Sheet]:
    """What the person had selected is selected again afterwards."""
    try:
        sheet = yield from program.read(work, reach)
    except GiveUp:
        yield from program.select(work, program.selection)
        raise
    yield from program.select(work, program.selection)
    if sheet.name and program.sheet_name and sheet.name.casefold() != program.sheet_name.casefold():
        raise GiveUp(f"The sheet {quoted(sheet.name)} is on show, and not {quoted(program.sheet_name)}; try again.")
    return replace(sheet, reach=Area.around([(1, 1), sheet.extent[2:], reach[2:]])) if reach else sheet


def show(work: Work, program: Spreadsheet, name: str) -> Doing[None]:
    if not (yield from program.show(work, name)):
        raise GiveUp(f"There is no sheet called {quoted(name)}; check its tab, or make it with add_sheet.")
    work.things.maps[-1].pop(_sheet_key(work, ""), None)


def note_changed(work: Work, program: Spreadsheet, sheet: Sheet) -> None:
    """The other sheets are read again, as their formulas may use this one."""
    if work.is_rehearsal:
        work.things[_sheet_key(work, sheet.name)] = sheet
        work.things[_key(work, "foretold")] = sheet.name
        return
    work.forget_things()
    work.note_read(_key(work, "program"), program)
    work.note_read(_sheet_key(work, program.sheet_name), sheet)


def checked_name(name: str) -> str:
    if not (_SHEET_NAME.fullmatch(name := name.strip()) and name.isprintable()):
        raise GiveUp(f"{quoted(name)} cannot be a sheet's name; leave out [ ] * ? : / \\ and quotes at its ends.")
    return name


def _sheet_key(work: Work, name: str) -> str:
    return _key(work, f"sheet {name.casefold()}")


def _key(work: Work, what: str) -> str:
    window = work.scene.window
    return f"spreadsheet {window.id if window else 0} {what}"
