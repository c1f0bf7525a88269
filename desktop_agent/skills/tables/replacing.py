"""Replacing words in a sheet's cells."""

from desktop_agent.domain.planners import GiveUp
from desktop_agent.domain.wording import quoted
from desktop_agent.expressions.values import as_text
from desktop_agent.skills.definition import Effect, skill
from desktop_agent.skills.tables.changes import PROOF, UNDO, change
from desktop_agent.skills.tables.model.entries import values_written
from desktop_agent.skills.tables.model.lookup import places_named
from desktop_agent.skills.tables.model.sheet import TextCell
from desktop_agent.skills.tables.workbook import sheet_of
from desktop_agent.skills.text.passages import counted, pattern_for
from desktop_agent.skills.work import Doing, Work


@skill(
    says="Replace {old} with {new} in the cells[ of {column}][ on the sheet {sheet}]",
    effect=Effect.CHANGES,
    proof=PROOF,
    undo=UNDO,
    examples={"Dispatch is now called Logistics": {"old": "Dispatch", "new": "Logistics"}},
    rehearses=True,
)
def replace_in_cells(work: Work, old: str, new: str, column: str = "", sheet: str = "") -> Doing[None]:
    """Replace whole words or numbers, in any case, in all cells of a sheet or of one column, but not in formulas."""
    if not old.strip():
        raise GiveUp("Say which text is to be replaced.")
    read, pattern = (yield from sheet_of(work, sheet)), pattern_for([old], "exact_word", ignores_case=True)
    places = places_named(read, "", column)[0] if column else read.entries
    values: dict[tuple[int, int], object] = {}
    for place in (one for one in places if one in read.entries and not read.entries[one].formula):
        held = read.entries[place].value
        if pattern.fullmatch(as_text(held)):
            values[place] = new
        elif isinstance(held, str) and pattern.search(held):
            values[place] = TextCell(pattern.sub(lambda _: new, held))
    if not values:
        raise GiveUp(f"No cell{f' of {quoted(column)}' * bool(column)} has {quoted(old)}; check the spelling.")
    what = f"Replace {quoted(old)} with {quoted(new)} in {counted(len(values), 'cell')}"
    yield from change(work, read, what, len({row for row, _ in values}), [values_written(read, values)])
