"""The edits for changes to a table that must leave its totals, its formulas and its neighbours right."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from desktop_agent.domain.planners import GiveUp
from desktop_agent.skills.tables.model import formulas
from desktop_agent.skills.tables.model.addresses import Area, Place, address
from desktop_agent.skills.tables.model.edits import Delete, Edit, Insert, Reorder, Transfer, Write, needed_by
from desktop_agent.skills.tables.model.entries import values_written
from desktop_agent.skills.tables.model.layout import Layout
from desktop_agent.skills.tables.model.sheet import Entry, Sheet

_MODEL_ROWS = 20


def after(sheet: Sheet, edits: Sequence[Edit]) -> Sheet:
    for edit in edits:
        sheet = edit.applied(sheet)
    return sheet


def model_rows(layout: Layout, at: int) -> list[int]:
    """The rows that a new one should be like, the best first: near, on show, and not marked out from the others."""
    sheet = layout.sheet
    near = sorted((row for row in layout.rows if row not in sheet.hidden), key=lambda row: abs(row - at + 0.6))
    near = [row for row in near[:_MODEL_ROWS] if not any((row, column) in sheet.notes for column in layout.columns)]
    near = [row for row in near if not any(one.meets(layout.across(row)) for one in sheet.merged)]
    looks = {row: tuple(sheet.look((row, column)) for column in layout.columns) for row in near}
    counts = Counter(looks.values())
    return sorted(near, key=lambda row: -counts[looks[row]])[:2] if sheet.is_exact else []


def rows_added(
    layout: Layout, at: int, rows: Sequence[Mapping[int, object]], computed: Collection[int], is_apart: bool = False
) -> list[Edit]:
    """`rows` have values by column. The `computed` columns get the formula that the other rows have.

    Rows that are `is_apart` are not data, and get nothing from the others.
    """
    sheet, count = layout.sheet, len(rows)
    new = layout.across(at, at + count - 1)
    is_in_the_way = bool(sheet.filled_in(new._replace(bottom=new.bottom + 1))) or at <= layout.area.bottom
    edits = _beside_kept(layout, Insert("row", at, count), at) if is_in_the_way else []
    values = {(at + n, column): value for n, row in enumerate(rows) for column, value in row.items()}
    state = after(sheet, edits)
    for model in [] if is_apart else model_rows(layout, at)[:1]:
        model += count * (is_in_the_way and model >= at)
        looks = [(state.look((model, column)), state.look((new.bottom, column))) for column in layout.columns]
        is_plain = not is_in_the_way and all(one == other and one.has_rule == other.has_rule for one, other in looks)
        if not is_plain or any(column not in row for row in rows for column in computed):
            edits.append(Transfer(layout.across(model), new))
            values = {place: "" for place in new.places() if place[1] not in computed} | values
    state = after(sheet, edits)
    write = values_written(state, {place: one for place, one in values.items() if one != "" or place in state.entries})
    totals = _totals_widened(layout, state, new) if is_in_the_way else {}
    usual = {} if is_apart else _usual_formulas(layout, new, is_in_the_way)
    lacking = {
        place: Entry("", formula=formula)
        for place, formula in usual.items()
        if state.formulas.get(place) != formula and not (new.holds(place) and place[1] in rows[place[0] - at])
    }
    return [*edits, Write({**write.entries, **totals, **lacking}, write.formats)]


def _usual_formulas(layout: Layout, new: Area, is_inserted: bool) -> dict[Place, str]:
    """What most rows have, for the new ones, and for their two neighbours, which may build on the row next to them."""
    at, count, known = new.top, len(new.rows), layout.sheet.formulas
    near, found = sorted(layout.rows, key=lambda row: abs(row - at))[:_MODEL_ROWS], {}

    def following(reference: formulas.Reference) -> formulas.Reference:
        moves = is_inserted and not reference.sheet
        ends = (
            end._replace(row=end.row + count * (moves and end.is_row_fixed and end.row >= at)) for end in reference.ends
        )
        return reference._replace(ends=tuple(ends))

    for column in layout.columns:
        forms = Counter(formulas.copied(known[row, column], at - row, 0) for row in near if (row, column) in known)
        for form, _ in (one for one in forms.most_common(1) if 2 * one[1] > len(near)):
            ends = [one.ends[-1] for one in formulas.references(form) if not one.sheet]
            if at <= layout.rows[0] and any(0 < end.row < at and not end.is_row_fixed for end in ends):
                raise GiveUp(f"Each row's formula builds on the row above, so no new row can come before row {at}.")
            alike = [row for row in (at - 1, at) if known.get((row, column)) == formulas.copied(form, row - at, 0)]
            for row in (*new.rows, *(one + count * (one == at) for one in alike if one in near)):
                found[row, column] = formulas.copied(formulas.rewritten(form, following), row - at, 0)
    return found


def rows_deleted(layout: Layout, rows: Sequence[int]) -> list[Edit]:
    gone = set(rows)
    is_beside = any(row in gone and column not in layout.columns for row, column in layout.sheet.entries)
    deletion = Delete("row", tuple(sorted(gone)))
    return _beside_kept(layout, deletion, min(gone)) if is_beside else [deletion]


def rows_gathered(layout: Layout, rows: Sequence[int]) -> list[Edit] | None:
    """Sorts the rows to the end, to delete them at once. None if a formula would come out another way."""
    gone, span = set(rows), range(min(rows), layout.last_row + 1)
    order = (*(row for row in span if row not in gone), *sorted(gone))
    edits: list[Edit] = [Reorder(layout.across(span[0], span[-1]), order), Delete("row", tuple(span[-len(gone) :]))]
    try:
        gathered, direct = after(layout.sheet, edits), after(layout.sheet, rows_deleted(layout, rows))
    except GiveUp:
        return None
    is_same = gathered.formulas == direct.formulas and gathered.entries.keys() == direct.entries.keys()
    return edits if is_same else None


def reordered(layout: Layout, order: Sequence[int]) -> list[Edit]:
    """`order` has each row of the table once. Empty rows stay where they are."""
    source = dict(zip(layout.rows, order, strict=True))
    if not (moved := [row for row in layout.rows if source[row] != row]):
        return []
    area = layout.across(moved[0], moved[-1])
    if subtotal := next((row for row in layout.totals if row in area.rows), None):
        raise GiveUp(f"Row {subtotal} totals the rows above it, and would go wrong; take such rows out first.")
    return [Reorder(area, tuple(source.get(row, row) for row in area.rows))]


def column_deleted(layout: Layout, column: int) -> list[Edit]:
    """If a title or another table uses the column too, only the table closes up."""
    sheet, area = layout.sheet, layout.area
    is_shared = any(place[1] == column and not area.holds(place) for place in sheet.entries)
    if not is_shared and not any(column in one.columns for one in sheet.merged):
        return [Delete("column", (column,))]
    gone = area._replace(left=column, right=column)
    for place, formula in sheet.formulas.items():
        if not gone.holds(place) and any(
            not one.sheet and one.area.meets(gone) for one in formulas.references(formula)
        ):
            raise needed_by(place)
    rest = area._replace(left=column + 1)
    if column == area.right:
        return [Write(dict.fromkeys(sheet.filled_in(gone)))]
    return [Transfer(rest, rest.at(gone.corner), cuts=True)]


def column_added(layout: Layout, at: int) -> list[Edit]:
    """Makes room. A merged title cannot be cut through in every program, so there only the table moves."""
    sheet, area = layout.sheet, layout.area
    is_free = not sheet.filled_in(area._replace(left=area.right + 1, right=area.right + 2))
    if at > area.right and is_free:
        return []
    if at <= area.right and any(at in one.columns for one in sheet.merged):
        rest = area._replace(left=at)
        room: list[Edit] = [] if is_free else [Insert("column", area.right + 1)]
        return [*room, Transfer(rest, rest.at((area.top, at + 1)), cuts=True)]
    return [Insert("column", at)]


def column_moved(layout: Layout, old: int, new: int, swaps: bool = False) -> list[Edit]:
    """By cutting, so that formulas follow their cells. The column waits beyond the cells in use."""
    if old == new:
        return []
    area, spare = layout.area, layout.sheet.extent.right + 2
    column = area._replace(left=old, right=old)
    step = 1 if new > old else -1
    first, last = (new, new) if swaps else sorted((old + step, new))
    between = area._replace(left=first, right=last)
    return [
        Transfer(column, waiting := column.at((area.top, spare)), cuts=True),
        Transfer(between, between.at((area.top, old if swaps else first - step)), cuts=True),
        Transfer(waiting, column.at((area.top, new)), cuts=True),
    ]


def _beside_kept(layout: Layout, edit: Insert | Delete, first_row: int) -> list[Edit]:
    """Rows come and go across the whole sheet. What stands beside the table waits below meanwhile."""
    sheet, area = layout.sheet, layout.area
    edits: list[Edit] = [edit]
    shift = edit.count if isinstance(edit, Insert) else -len(edit.numbers)
    spare = sheet.extent.bottom + 2 + abs(shift)
    for is_left in (True, False):
        side = [one for one in sheet.entries if (one[1] < area.left if is_left else one[1] > area.right)]
        if not (beside := [one for one in side if first_row <= one[0] <= area.bottom]):
            continue
        if any(row > area.bottom for row, _ in side):
            block = Area.around(one for one in side if one[0] >= first_row)
        else:
            block = Area.around(beside)
        if (
            isinstance(edit, Delete)
            and block.bottom > area.bottom
            and sheet.filled_in(layout.across(area.bottom + 1, block.bottom))
        ):
            raise GiveUp(f"{address(min(beside))} lies beside the table and would be lost; move it to another sheet.")
        waiting = block.at((spare, block.left))
        back = Transfer(waiting.at((spare + shift, block.left)), block, cuts=True)
        edits = [Transfer(block, waiting, cuts=True), *edits, back]
    return edits


def _totals_widened(layout: Layout, state: Sheet, new: Area) -> dict[Place, Entry]:
    """A range grows by itself only for rows that are put between its ends."""
    count, first = len(new.rows), layout.rows[0] if layout.rows else 0

    def widened(reference: formulas.Reference) -> formulas.Reference:
        ends = reference.ends
        if reference.sheet or len(ends) < 2 or ends[0].column not in layout.columns:
            return reference
        if ends[1].row == new.top - 1 == layout.last_row:
            return reference._replace(ends=(ends[0], ends[1]._replace(row=new.bottom)))
        is_above = new.top == first and ends[0].row == new.bottom + 1
        return reference._replace(ends=(ends[0]._replace(row=new.top), ends[1])) if is_above else reference

    def added(place: Place, formula: str) -> str:
        """To a sum that names each row."""
        cells = sorted(address((row + count * (row >= new.top), place[1])) for row in layout.rows)
        is_of_each = len(cells) > 1 and sorted(formula[1:].split("+")) == cells
        return "".join(f"+{address((row, place[1]))}" for row in new.rows) * is_of_each

    places = ((row + count, column) for row in layout.totals if row >= new.top for column in layout.columns)
    old = {place: state.formulas[place] for place in places if place in state.formulas}
    return {
        place: Entry("", formula=wide)
        for place, one in old.items()
        if (wide := formulas.rewritten(one, widened) + added(place, one)) != one
    }
