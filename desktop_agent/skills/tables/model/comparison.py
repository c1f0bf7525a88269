"""Holds a sheet that was read again against the one that was wanted."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from desktop_agent.domain.wording import quoted
from desktop_agent.expressions.values import as_text
from desktop_agent.skills.tables.model.addresses import Place, address
from desktop_agent.skills.tables.model.edits import Delete, Edit, Insert, Reorder, Transfer
from desktop_agent.skills.tables.model.formulas import comparable
from desktop_agent.skills.tables.model.sheet import Entry, Look, Sheet, Value, serial

_PRECISION = Decimal("1e-13")


class Difference(NamedTuple):
    words: str
    unless_a_formula: Place | None = None
    """A program may give only the result of a formula. If this cell holds one, it is no difference."""


def differences(wanted: Sheet, found: Sheet, edits: Sequence[Edit]) -> Iterator[Difference]:
    is_renumbered = any(isinstance(edit, Insert | Delete | Transfer) for edit in edits)
    is_sorted = all(isinstance(edit, Reorder) for edit in edits)
    for place in sorted(wanted.entries.keys() | found.entries.keys()):
        want, got = wanted.entries.get(place), found.entries.get(place)
        if not (want and got and _is_same(want, got, found.is_exact, is_renumbered)):
            words = f"{address(place)} holds {_in_words(got)}, and should hold {_in_words(want)}"
            yield Difference(words, place if _may_be_a_result(want, got, is_sorted) else None)
        elif want.origin != "written" and found.is_exact and not wanted.look(place).is_asked:
            old, new = wanted.look(place), found.look(place)
            # A formula with no format of its own takes that of the cells that it uses.
            if old != new and (replace(old, number=new.number) != new or not want.formula):
                yield Difference(f"the format of {address(place)} has changed", place if old.bold == new.bold else None)
    if not found.is_exact:
        return
    for place, look in wanted.looks.items():
        if look.is_asked and not _has_look(look, found.look(place), place in found.formulas):
            yield Difference(f"{address(place)} did not take the format")
    if wanted.notes != found.notes:
        yield Difference("the comments are not as they were")
    if len(wanted.merged) != len(found.merged):
        yield Difference("the merged cells are not as they were")
    if rows := [row for row in wanted.hidden ^ found.hidden if row <= found.extent.bottom and not found.is_filtered]:
        yield Difference(f"row {min(rows)} is {'hidden' if min(rows) in found.hidden else 'not hidden'}")
    written = [place for place, entry in wanted.entries.items() if entry.formula and entry.origin == "written"]
    if written and all(place in found.entries and found.entries[place].is_error for place in written):
        result = found.entries[written[0]].shown
        yield Difference(
            f"the formula in {address(written[0])} gives {result}; check it, and name functions in English"
        )


def is_same_value(one: Value, other: Value) -> bool:
    if isinstance(one, str) or isinstance(other, str):
        return one == other
    return one == other or abs(serial(one) - serial(other)) <= abs(serial(one)) * _PRECISION


def _is_same(want: Entry, got: Entry, is_exact: bool, is_renumbered: bool) -> bool:
    if not is_exact and want.origin == "written":  # It was read back from the cell itself.
        return bool(want.formula) or not isinstance(want.value, str) or want.value == got.value
    if want.formula and got.formula:
        # The program keeps the references, and knows more of them than a forecast does.
        is_whole = want.origin == "written" or not is_renumbered
        return want.formula == got.formula or comparable(want.formula, is_whole) == comparable(got.formula, is_whole)
    if got.formula:
        return want.origin != "written" and not got.is_error
    return not want.formula and is_same_value(want.value, got.value)


def _may_be_a_result(want: Entry | None, got: Entry | None, is_sorted: bool) -> bool:
    if got and (got.formula or "#REF" in got.shown):
        return False
    if want and want.origin == "written":
        return bool(want.formula)
    return not (is_sorted and want and want.origin == "moved" and not want.formula)


def _has_look(want: Look, got: Look, is_a_formula: bool) -> bool:
    is_inherited = is_a_formula and want.number.kind == "general"
    is_number_right = want.number.kind == got.number.kind and want.number.decimals in (None, got.number.decimals)
    return replace(want, number=got.number) == got and (is_number_right or is_inherited)


def _in_words(entry: Entry | None) -> str:
    return quoted(entry.formula or as_text(entry.value)) if entry else "nothing"
