"""Showing, adding and renaming sheets."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from desktop_agent.domain.actions import Press, Type
from desktop_agent.domain.expectations import WindowCloses
from desktop_agent.domain.planners import GiveUp, Move
from desktop_agent.domain.wording import quoted
from desktop_agent.expressions.values import NotKnown
from desktop_agent.skills.controls import dialogs
from desktop_agent.skills.definition import Effect, call, skill
from desktop_agent.skills.tables import workbook
from desktop_agent.skills.tables.changes import UNDO, document_of, go_to_document
from desktop_agent.skills.tables.model.sheet import Sheet
from desktop_agent.skills.tables.programs import commands
from desktop_agent.skills.tables.programs.general import Spreadsheet
from desktop_agent.skills.work import Doing, Work

_LONGEST_NAME = 31
"""Excel's files allow no more."""
_DIALOG_S = 10
_MOST_SHEETS = 100


@skill(
    says="Show the sheet {name}",
    effect=Effect.NAVIGATES,
    proof="The spreadsheet goes to it by its name",
    examples={"Go to the April tab": {"name": "April"}},
    rehearses=True,
)
def show_sheet(work: Work, name: str) -> Doing[None]:
    """Bring a sheet of the open spreadsheet to the front. Later steps work in it."""
    yield from workbook.sheet_of(work, name)
    yield from work.conclude(True, f"The sheet {quoted(name)} is on show.")


@skill(
    says="Add the sheet {name}",
    effect=Effect.CHANGES,
    proof="An empty sheet has that name",
    undo=UNDO,
    examples={"Add a sheet called Summary": {"name": "Summary"}},
    rehearses=True,
)
def add_sheet(work: Work, name: str) -> Doing[None]:
    """Add an empty sheet to the open spreadsheet, and show it."""
    program = yield from workbook.program_of(work)
    name = yield from _free_name(work, program, name)
    if not work.intend(f"Add the sheet {quoted(name)}"):
        workbook.note_changed(work, program, Sheet({}, name=name))
        return
    yield from commands.choose(work, (yield from program.route(work, "add a sheet")))
    steps = 1
    if not work.view.wait_until(lambda: dialogs.dialog_over(work, program.window), program.naming_s):
        yield from work.tap("ctrl+pagedown", _MOST_SHEETS)
        if (yield from workbook.read_afresh(work, program)).entries:
            raise GiveUp("The spreadsheet did not show a new sheet; if its structure is protected, unprotect it.")
        yield from commands.choose(work, (yield from program.route(work, "rename a sheet")))
        steps = 2
    yield from _give_name(work, program, name, Sheet({}), steps)


@skill(
    says="Rename the sheet[ {sheet}] to {name}",
    effect=Effect.CHANGES,
    proof="The sheet is found under the new name, and holds what it did",
    undo=UNDO,
    examples={"Call this sheet Budget": {"name": "Budget"}, "Rename Sheet2 to May": {"sheet": "Sheet2", "name": "May"}},
    rehearses=True,
)
def rename_sheet(work: Work, name: str, sheet: str = "") -> Doing[None]:
    """Rename a sheet of the open spreadsheet; by default the one on show."""
    read = yield from workbook.sheet_of(work, sheet)
    program = yield from workbook.program_of(work)
    if read.name == name:
        yield from work.conclude(True, f"The sheet is called {quoted(name)} already.")
        return
    if read.name.casefold() != name.casefold():
        name = yield from _free_name(work, program, name)
    if not work.intend(f"Rename the sheet{f' {quoted(read.name)}' * bool(read.name)} to {quoted(name)}"):
        workbook.note_changed(work, program, replace(read, name=name, is_stale=True))
        return
    yield from commands.choose(work, (yield from program.route(work, "rename a sheet")))
    yield from _give_name(work, program, name, read, 1)


@skill(
    says="Take back the sheet name {name} in {document}",
    effect=Effect.CHANGES,
    proof="No sheet has the name",
    examples={},
    rehearses=True,
    is_listed=False,
    is_an_undo=True,
)
def undo_sheet_name(
    work: Work, document: str, name: str, steps: Annotated[int, Field(ge=1, le=2)], digest: str
) -> Doing[None]:
    """Press Undo in a spreadsheet, if the sheet that was added or renamed is still as it was then."""
    yield from go_to_document(work, document)
    if work.is_rehearsal:
        raise NotKnown
    if (yield from workbook.sheet_of(work, name)).digest != digest:
        raise GiveUp(f"The sheet {quoted(name)} has changed since, so nothing was taken back.")
    program = yield from workbook.program_of(work)
    work.intend(f"Take back the sheet name {quoted(name)}")
    work.forget_things()
    yield from work.tap("ctrl+z", steps)
    if (yield from program.show(work, name)) and program.sheet_name == name:
        yield from work.tap("ctrl+y", steps)
        work.note_unchanged()
        raise GiveUp(f"Undo in {quoted(document)} no longer leads back there: it was closed, or worked in, since.")
    yield from work.conclude(True, f"No sheet is called {quoted(name)} any more.")


def _free_name(work: Work, program: Spreadsheet, name: str) -> Doing[str]:
    if len(name := workbook.checked_name(name)) > _LONGEST_NAME:
        raise GiveUp(f"A sheet's name has {_LONGEST_NAME} characters at most; shorten {quoted(name)}.")
    key = f"spreadsheet {program.window.id} lacks {name}"
    if key not in work.things and (yield from program.show(work, name)):
        work.forget_things()
        raise GiveUp(f"There is a sheet called {quoted(name)} already; choose another name, or use show_sheet.")
    return work.note_read(key, name)


def _give_name(work: Work, program: Spreadsheet, name: str, like: Sheet, steps: int) -> Doing[None]:
    if not work.view.wait_until(lambda: dialogs.dialog_over(work, program.window), _DIALOG_S):
        work.note_unchanged()
        raise GiveUp("The spreadsheet did not ask for the sheet's name; if its structure is protected, unprotect it.")
    try:
        yield from work.must(Type(text=name, replace=True))
        yield from work.attempt(Move(Press(keys="enter"), WindowCloses()))
    except GiveUp:
        yield from dialogs.leave_all_over(work, program.window)
        raise
    yield from program.refuse_a_dialog(work)
    yield from workbook.show(work, program, name)
    found = yield from workbook.read_afresh(work, program)
    workbook.note_changed(work, program, found)
    document = document_of(program.window.title)
    work.note_undo(call("undo_sheet_name", document=document, name=name, steps=steps, digest=found.digest))
    is_right = found.name == name and found.entries.keys() == like.entries.keys()
    yield from work.conclude(is_right, f"The sheet {quoted(found.name)} has {len(found.entries):,} filled cells.")
