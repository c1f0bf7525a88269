"""The few edits that every change of a sheet is made of. Each foretells its result, or refuses with GiveUp."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, TypeVar

from desktop_agent.domain.planners import GiveUp
from desktop_agent.skills.tables.model import formulas
from desktop_agent.skills.tables.model.addresses import LAST_COLUMN, LAST_ROW, Area, Place, address
from desktop_agent.skills.tables.model.formulas import BROKEN, Axis
from desktop_agent.skills.tables.model.sheet import Entry, NumberFormat, Sheet

T = TypeVar("T")
Emphasis = Literal["bold", "italic", "underline"]


@dataclass(frozen=True)
class Write:
    entries: Mapping[Place, Entry | None] = field(default_factory=dict)
    """None empties the cell."""
    formats: Mapping[Place, NumberFormat] = field(default_factory=dict)

    def applied(self, sheet: Sheet) -> Sheet:
        filled = [place for place, entry in self.entries.items() if entry]
        if any(row > LAST_ROW or column > LAST_COLUMN for row, column in filled):
            raise GiveUp("That would not fit on the sheet; begin further up, or further left.")
        for area in sheet.merged:
            if covered := next((one for one in filled if area.holds(one) and one != area.corner), None):
                raise GiveUp(f"{address(covered)} is merged into {area}; write to {address(area.corner)}, or unmerge.")
        new = {place: entry and entry._replace(origin="written") for place, entry in self.entries.items()}
        looks = {place: replace(sheet.look(place), number=one, is_asked=True) for place, one in self.formats.items()}
        entries = {place: entry for place, entry in {**sheet.entries, **new}.items() if entry}
        return replace(sheet, entries=entries, looks={**sheet.looks, **looks})


@dataclass(frozen=True)
class Emphasise:
    """The cells all lack the emphasis, or all have it."""

    places: tuple[Place, ...]
    emphasis: Emphasis

    def applied(self, sheet: Sheet) -> Sheet:
        looks = dict(sheet.looks)
        for place in self.places:
            look = sheet.look(place)
            looks[place] = replace(look, is_asked=True, **{self.emphasis: not getattr(look, self.emphasis)})  # type: ignore[arg-type]
        return replace(sheet, looks=looks)


@dataclass(frozen=True)
class Hide:
    rows: frozenset[int]
    is_hidden: bool = True

    def applied(self, sheet: Sheet) -> Sheet:
        return replace(sheet, hidden=sheet.hidden | self.rows if self.is_hidden else sheet.hidden - self.rows)


@dataclass(frozen=True)
class Insert:
    axis: Axis
    at: int
    count: int = 1

    def applied(self, sheet: Sheet) -> Sheet:
        return _renumbered(
            sheet,
            self.axis,
            lambda number: number + self.count * (number >= self.at),
            lambda formula: formulas.after_inserting(formula, self.axis, self.at, self.count),
        )


@dataclass(frozen=True)
class Delete:
    axis: Axis
    numbers: tuple[int, ...]
    """In order."""

    def applied(self, sheet: Sheet) -> Sheet:
        gone, side = set(self.numbers), int(self.axis == "column")
        if self.axis == "row" and sheet.is_filtered and gone & sheet.hidden:
            raise GiveUp(f"A filter hides row {min(gone & sheet.hidden)}; take the filter off before deleting it.")

        def adjusted(formula: str) -> str:
            return formulas.after_deleting(formula, self.axis, self.numbers)

        for place, formula in sheet.formulas.items():
            if place[side] not in gone and BROKEN not in formula and BROKEN in adjusted(formula):
                raise needed_by(place)
        return _renumbered(sheet, self.axis, lambda n: 0 if n in gone else n - bisect_left(self.numbers, n), adjusted)


@dataclass(frozen=True)
class Transfer:
    """Copies or cuts cells with their looks and formulas. A copy is repeated to fill the target."""

    source: Area
    target: Area
    cuts: bool = False

    def applied(self, sheet: Sheet) -> Sheet:
        source, target = self.source, self.target
        refuse_merged(sheet, source, target)
        if sheet.is_filtered and not sheet.hidden.isdisjoint([*source.rows, *target.rows]):
            raise GiveUp("A filter hides some of these cells; take the filter off before moving them.")
        height, width = len(source.rows), len(source.columns)
        sources = {
            (row, column): (source.top + (row - target.top) % height, source.left + (column - target.left) % width)
            for row, column in target.places()
        }
        if not self.cuts:
            return _carried(sheet, sources, (), shifts=True)
        down, right = target.top - source.top, target.left - source.left
        sheet = _carried(sheet, sources, source.places(), shifts=False)
        return _with_formulas(sheet, lambda formula: formulas.after_moving(formula, source, down, right))


@dataclass(frozen=True)
class Reorder:
    """As sorting does: the rows' own formulas go with them, and references to the rows stay where they are."""

    area: Area
    order: tuple[int, ...]
    """The row that comes to each of the area's rows."""

    @property
    def sources(self) -> dict[Place, Place]:
        moves = ((new, old) for new, old in zip(self.area.rows, self.order, strict=True) if new != old)
        return {(new, column): (old, column) for new, old in moves for column in self.area.columns}

    def applied(self, sheet: Sheet) -> Sheet:
        refuse_merged(sheet, self.area)
        if hidden := sheet.hidden.intersection(self.area.rows):
            raise GiveUp(f"Row {min(hidden)} is hidden; show all rows before putting them in another order.")
        sources = self.sources
        for (row, column), old in sources.items():
            formula = sheet.formulas.get(old, "")
            ends = [end for one in formulas.references(formula) for end in one.ends] if formula else []
            is_tied = any(end.row not in (0, old[0]) and not end.is_row_fixed for end in ends)
            if is_tied and formulas.copied(formula, row - old[0], 0) != sheet.formulas.get((row, column)):
                raise GiveUp(f"The formula in {address(old)} uses another row, and would go wrong if its own moved.")
        return _carried(sheet, sources, (), shifts=True)


Edit = Write | Emphasise | Hide | Insert | Delete | Transfer | Reorder


def needed_by(place: Place) -> GiveUp:
    return GiveUp(f"The formula in {address(place)} needs what would be deleted; change or clear that formula first.")


def refuse_merged(sheet: Sheet, *areas: Area) -> None:
    if merged := next((one for one in sheet.merged for area in areas if one.meets(area)), None):
        raise GiveUp(f"The cells {merged} are merged, so they cannot be moved; unmerge them first.")


def _carried(sheet: Sheet, sources: Mapping[Place, Place], emptied: Iterable[Place], shifts: bool) -> Sheet:
    gone = {*emptied, *sources}

    def carried(things: Mapping[Place, T]) -> dict[Place, T]:
        kept = {place: one for place, one in things.items() if place not in gone}
        return kept | {new: things[old] for new, old in sources.items() if old in things}

    entries = carried(sheet.entries)
    for new, old in sources.items():
        if entry := entries.get(new):
            formula = formulas.copied(entry.formula, new[0] - old[0], new[1] - old[1]) if shifts else entry.formula
            entries[new] = entry._replace(formula=formula, origin="moved")
    return replace(sheet, entries=entries, looks=carried(sheet.looks), notes=carried(sheet.notes))


def _with_formulas(sheet: Sheet, adjusted: Callable[[str], str]) -> Sheet:
    changed = {place: sheet.entries[place]._replace(formula=adjusted(one)) for place, one in sheet.formulas.items()}
    return replace(sheet, entries={**sheet.entries, **changed})


def _renumbered(sheet: Sheet, axis: Axis, number_of: Callable[[int], int], adjusted: Callable[[str], str]) -> Sheet:
    """`number_of` gives 0 for a row or column that goes."""

    def moved(place: Place) -> Place:
        return (number_of(place[0]), place[1]) if axis == "row" else (place[0], number_of(place[1]))

    def renumbered(things: Mapping[Place, T]) -> dict[Place, T]:
        return {new: one for place, one in things.items() if all(new := moved(place))}

    rests = ([new for place in area.places() if all(new := moved(place))] for area in sheet.merged)
    sheet = replace(
        sheet,
        entries=renumbered(sheet.entries),
        looks=renumbered(sheet.looks),
        notes=renumbered(sheet.notes),
        hidden=frozenset(filter(None, map(number_of, sheet.hidden))) if axis == "row" else sheet.hidden,
        merged=tuple(Area.around(rest) for rest in rests if len(rest) > 1),
    )
    return _with_formulas(sheet, adjusted)
