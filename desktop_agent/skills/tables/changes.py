"""Makes a change to a sheet, proves it, and takes it back through the program's own Undo."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from desktop_agent.domain.actions import Focus, WaitFor
from desktop_agent.domain.planners import GiveUp, Move
from desktop_agent.domain.policy import Deed
from desktop_agent.domain.text_moves import Comparison
from desktop_agent.domain.wording import listed, quoted
from desktop_agent.skills.definition import Effect, call, skill
from desktop_agent.skills.tables import workbook
from desktop_agent.skills.tables.model.addresses import Area, Place
from desktop_agent.skills.tables.model.comparison import differences
from desktop_agent.skills.tables.model.edits import Delete, Edit, Emphasise, Hide, Insert, Reorder, Transfer, Write
from desktop_agent.skills.tables.model.layout import totals_left_behind
from desktop_agent.skills.tables.model.sheet import MOST_CELLS, Look, Sheet
from desktop_agent.skills.tables.programs.general import Spreadsheet
from desktop_agent.skills.work import Doing, Work

PROOF = "The whole sheet is read again: the change is there, and all else is as it was"
UNDO = "By the spreadsheet's own Undo, while the document is open and has not changed since"
_MOST_UNDOS_FOR_A_STEP = 3
"""In a program whose ways are not known."""


def change(work: Work, sheet: Sheet, what: str, count: int, edits: Sequence[Edit]) -> Doing[None]:
    """`what` is an order, with its reach. `count` is in rows, or in columns where whole ones are changed."""
    program = yield from workbook.program_of(work)
    edits = [one for one in edits if not isinstance(one, Write) or one.entries or one.formats]
    states = [sheet]
    for edit in edits:
        program.refuse_early(states[-1], edit)
        states.append(edit.applied(states[-1]))
    wanted = states[-1]
    if wanted.extent.size > MOST_CELLS:
        raise GiveUp(f"The sheet would then span more than {MOST_CELLS:,} cells; put this nearer to the others.")
    if not edits:
        yield from work.conclude(True, f"It was so already: {what}.")
        return
    # The policy asks before a menu's Delete, so that is asked now, and not half-way.
    by_menu = "delete rows" not in program.keys and any(isinstance(one, Delete | Reorder) for one in edits)
    if not work.intend(what, count, Deed.DELETE if by_menu else None):
        is_only_a_look = all(isinstance(one, Emphasise | Hide) for one in edits)
        is_stale = not sheet.is_exact or (bool(wanted.formulas) and not is_only_a_look)
        workbook.note_changed(work, program, replace(wanted, is_stale=is_stale))
        return
    program.steps = 0
    # The digest leaves out the formats of formulas and of empty cells.
    is_moved = any(isinstance(one, Insert | Transfer) for one in edits)
    asked = {place: sheet.look(place) for place, look in wanted.looks.items() if look.is_asked and not is_moved}
    try:
        for edit, state in zip(edits, states, strict=False):
            yield from program.perform(work, state, edit)
        found = yield from _proven(work, program, wanted, edits)
    except GiveUp as failure:
        steps = program.steps * (1 if sheet.is_exact else _MOST_UNDOS_FOR_A_STEP)
        if (yield from _undo_until(work, program, steps, sheet.digest, asked)):
            work.note_unchanged()
            failure.reason += " The sheet is as it was."
        else:
            work.note_undo(why_final="The spreadsheet's Undo did not bring the sheet back; close it without saving")
        raise
    workbook.note_changed(work, program, found)
    if program.steps > program.undo_depth:
        work.note_undo(why_final="It took more steps than the spreadsheet can undo")
    else:
        place = {"document": document_of(program.window.title), "sheet": sheet.name}
        work.note_undo(call("undo_sheet_change", **place, steps=program.steps, old=sheet.digest, new=found.digest))
    if stale := totals_left_behind(sheet, found):
        detail = f"Done: {what}. But {listed(stale)} held the column's sum, and no longer does; correct it."
        yield from work.prove(Comparison(WaitFor(timeout_s=0), is_right=True, detail=detail, is_partial=True))
    else:
        yield from work.conclude(True, f"Done, and the rest of the sheet is as it was: {what}.")


@skill(
    says="Take back a change in {document}",
    effect=Effect.CHANGES,
    proof="The sheet is read again",
    examples={},
    rehearses=True,
    is_listed=False,
    is_an_undo=True,
)
def undo_sheet_change(
    work: Work, document: str, steps: Annotated[int, Field(ge=0, le=500)], old: str, new: str, sheet: str = ""
) -> Doing[None]:
    """Press Undo in a spreadsheet, if its sheet is still as a change left it."""
    yield from go_to_document(work, document)
    now = yield from workbook.sheet_of(work, sheet)
    if now.digest != new:
        raise GiveUp(f"The sheet on show in {quoted(document)} has changed since, so nothing was taken back.")
    program = yield from workbook.program_of(work)
    if not work.intend(f"Take back a change in {quoted(document)}"):
        workbook.note_changed(work, program, replace(now, is_stale=True))
        return
    work.forget_things()
    pressed, shown = min(steps, 1), program.sheet_name
    if pressed:
        yield from work.tap("ctrl+z")
    # Undo goes to the sheet of the step that it takes back. On another sheet, that step was not this run's.
    is_ours = (yield from workbook.program_of(work)).sheet_name == shown
    if is_ours and steps > pressed:
        yield from work.tap("ctrl+z", steps - pressed)
        pressed = steps
    if not (is_ours and (yield from _has_become(work, program, old, {}))):
        if pressed:
            yield from work.tap("ctrl+y", pressed)
        program.sheet_name = shown
        if (yield from _has_become(work, program, new, {})):
            work.note_unchanged()
        work.forget_things()
        raise GiveUp(f"Undo in {quoted(document)} no longer leads back there: it was closed, or worked in, since.")
    yield from work.conclude(True, "The sheet is as it was before.")


def document_of(title: str) -> str:
    """A mark of unsaved changes comes and goes."""
    return title.replace("[modified]", "").strip("*• ")


def go_to_document(work: Work, document: str) -> Doing[None]:
    """After Save As the title is another, and the window in front is tried."""
    window = work.scene.window
    other = next((one for one in work.view.windows() if document_of(one.title) == document), None)
    if other and not (window and document_of(window.title) == document):
        yield from work.must(Move(Focus(title=other.title, program=other.program), is_named=True))


def _proven(work: Work, program: Spreadsheet, wanted: Sheet, edits: Sequence[Edit]) -> Doing[Sheet]:
    asked = [place for place, look in wanted.looks.items() if look.is_asked]
    found = yield from workbook.read_afresh(work, program, Area.around(asked) if asked else None)
    faults = list(differences(wanted, found, edits))
    if not (sure := [one for one in faults if not one.unless_a_formula]) and faults:
        doubtful = [one.unless_a_formula for one in faults if one.unless_a_formula]
        results = yield from program.formulas_among(work, found, doubtful)
        yield from program.select(work, program.selection)
        sure = [one for one in faults if one.unless_a_formula not in results]
    if sure:
        raise GiveUp(f"It did not come out right: {sure[0].words}.")
    return found


def _undo_until(work: Work, program: Spreadsheet, most: int, digest: str, looks: Mapping[Place, Look]) -> Doing[bool]:
    """One step too many would take back the person's own work. If none leads there, all are reversed."""
    work.forget_things()
    done = 0
    try:
        while not (yield from _has_become(work, program, digest, looks)):
            if done >= min(most, program.undo_depth):
                if done:
                    yield from work.tap("ctrl+y", done)
                return False
            yield from work.tap("ctrl+z")
            done += 1
    except GiveUp:
        return False
    return True


def _has_become(work: Work, program: Spreadsheet, digest: str, looks: Mapping[Place, Look]) -> Doing[bool]:
    if program.sheet_name:  # Undo goes to the sheet of the step that it takes back.
        yield from program.select(work, program.on_sheet(program.sheet_name, program.selection))
    found = yield from workbook.read_afresh(work, program, Area.around(looks) if looks else None)
    return found.digest == digest and all(found.look(place) == look for place, look in looks.items())
