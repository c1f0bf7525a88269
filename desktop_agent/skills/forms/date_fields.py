"""Date and time fields, whole or in segments. The field's own order is found out, and never assumed."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime, time

from desktop_agent.domain.actions import Ask, Click, Read, Type
from desktop_agent.domain.elements import Element, Role, State
from desktop_agent.domain.expectations import Delivered, HasValue
from desktop_agent.domain.frames import crop
from desktop_agent.domain.outcomes import Outcome
from desktop_agent.domain.planners import GiveUp, Move
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.targets import Target
from desktop_agent.domain.wording import quoted
from desktop_agent.skills.controls.lookup import Found
from desktop_agent.skills.forms.dates import date_meant, dates_in, local_order
from desktop_agent.skills.work import Doing, Work

_PART = r"(\d{1,4}|(?<![^\W\d])(?:[^\W\d]{4}|[^\W\d]{2})(?![^\W\d]))"
_LAYOUT = re.compile(rf"{_PART}( ?[-/.] ?| ){_PART}(?: ?[-/.] ?| ){_PART}")
_MISREAD_YEAR = re.compile(r"(?<=mm[-/. ])\s?[jil]{2,5}\b")
"""OCR cannot count the thin strokes of "jjjj"."""
_TIME = re.compile(r"(\d\d?) ?: ?(\d\d)(?: ?: ?00)?\s*(?:([ap])\.?(?:m\.?)?)?", re.IGNORECASE)
_MONTH_LETTERS = "mм月"
_NO_MONTH = 28
"""A day that every month has, and that cannot be taken for a month."""
_INK = 60


@dataclass(frozen=True)
class _Layout:
    orders: Sequence[str]
    """Those that the field may have, such as "dmy"."""
    separator: str
    year_digits: int
    is_segmented: bool

    def parts(self, day: date, order: str) -> list[str]:
        by_letter = {"d": f"{day.day:02}", "m": f"{day.month:02}", "y": f"{day.year:04}"[-self.year_digits :]}
        return [by_letter[letter] for letter in order]


def set_date_or_time(work: Work, found: Found, text: str) -> Doing[bool]:
    """False, with nothing done, unless the text is one and the field shows how it wants it."""
    field = found.element
    if (layout := _layout_of(field)) and (dates_in(text) or (layout.is_segmented and re.fullmatch(r"\d{8}", text))):
        wanted = (yield from date_meant(work, text)) if dates_in(text) else _as_keyed(text, layout.orders[0])
        yield from _set_date(work, found, layout, wanted)
        return True
    is_segmented = _is_known_in_segments(field) or _shows_dashes(field, work.scene)
    keyed = re.sub(r"^(\d\d)(\d\d)", r"\1:\2", text) if is_segmented else text
    is_a_number = field.role is Role.SPIN_BOX and not time_in(field.value or "")
    if (moment := time_in(keyed)) and not is_a_number and (is_segmented or time_in(field.value or "")):
        yield from _set_time(work, found, moment, is_segmented)
        return True
    return False


def time_in(text: str, within: bool = False) -> time | None:
    found = _TIME.search(text) if within else _TIME.fullmatch(text.strip())
    if found and not (found[3] and int(found[1]) > 12):
        hour = int(found[1]) % 12 + 12 * (found[3].lower() == "p") if found[3] else int(found[1])
        with suppress(ValueError):
            return time(hour, int(found[2]))
    return None


def _layout_of(field: Element) -> _Layout | None:
    """By a pattern such as "tt.mm.jjjj" in or beside it, or by the date that it holds."""
    for text in (field.description, field.label, field.name, field.value or ""):
        if not (found := _LAYOUT.search(_MISREAD_YEAR.sub("jjjj", text.lower()))):
            continue
        parts, separator = [found[1], found[3], found[4]], found[2].strip() or " "
        if all(len(set(part)) == 1 and part.isalpha() for part in parts) and len(set(parts)) == 3:
            order = _order_of_pattern(parts)
            is_drawn = field.source != "accessibility" and text in (field.value, field.name)
            digits = len(parts[order.index("y")])
            return _Layout([order], separator, digits, is_drawn or _is_known_in_segments(field))
        if text is field.value and found[0] == text.strip() and all(map(str.isdecimal, parts)):
            digits = max(len(parts[0]), len(parts[2]), 2)
            orders = [order for order in ("dmy", "mdy", "ymd") if _may_be(parts, order)]
            return _Layout(orders, separator, digits, _is_known_in_segments(field)) if orders else None
    return None


def _order_of_pattern(parts: Sequence[str]) -> str:
    year = next((part for part in parts if len(part) == 4 or part[0] == "y"), parts[2])
    rest = [part for part in parts if part != year]
    month = next((part for part in rest if part[0] in _MONTH_LETTERS), parts[1])
    return "".join("y" if part == year else "m" if part == month else "d" for part in parts)


def _may_be(parts: Sequence[str], order: str) -> bool:
    by_letter = dict(zip(order, parts, strict=True))
    is_short = all(len(part) <= 2 for part in parts)
    if order == "ymd" and is_short and local_order() != "ymd":
        return False
    return 1 <= int(by_letter["d"]) <= 31 and 1 <= int(by_letter["m"]) <= 12 and len(by_letter["y"]) in (2, 4)


def _as_keyed(digits: str, order: str) -> date:
    """As a demo typed it into the segments."""
    try:
        return datetime.strptime(digits, "".join({"d": "%d", "m": "%m", "y": "%Y"}[one] for one in order)).date()
    except ValueError:
        raise GiveUp(f"{quoted(digits)} is no date in this field's order; write it as 2031-07-26.") from None


def _set_date(work: Work, found: Found, layout: _Layout, wanted: date) -> Doing[None]:
    order = layout.orders[0]
    if len(layout.orders) > 1 and (wanted.day != wanted.month or "ymd" in layout.orders):
        order = yield from _order_taken(work, found, layout, wanted)
    held = yield from _enter_date(work, found, layout, wanted, order)
    if not _holds(held, layout.parts(wanted, order)):
        raise GiveUp(f"{quoted(_name(found))} holds {quoted(held)}, and not {wanted.isoformat()}.")
    yield from work.check(HasValue(target=_line(found), value=held))


def _order_taken(work: Work, found: Found, layout: _Layout, wanted: date) -> Doing[str]:
    """A date such as 01/02 reads back right in either order, so the field is tried with one that does not."""
    trial, local, taken = wanted.replace(day=_NO_MONTH), local_order(), []
    for order in sorted(layout.orders, key=lambda order: order != local):
        if _holds((yield from _enter_date(work, found, layout, trial, order)), layout.parts(trial, order)):
            taken.append(order)
            if order == local:
                break
    if not taken:
        raise GiveUp(f"{quoted(_name(found))} took a trial date in no order that I know, and may now hold another.")
    if len(taken) == 1:
        return taken[0]
    choices = {layout.separator.join(layout.parts(wanted, order)): order for order in taken}
    question = f"{quoted(_name(found))} takes any order. How is {wanted.isoformat()} written there?"
    reply = (yield from work.attempt(Ask(question=question, choices=tuple(choices)))).value or ""
    if reply not in choices:
        raise GiveUp(question, Outcome.NEEDS_ANSWER)
    return choices[reply]


def _enter_date(work: Work, found: Found, layout: _Layout, day: date, order: str) -> Doing[str]:
    """Gives what the field then holds."""
    parts = layout.parts(day, order)
    is_open_ended = order[0] == "y" and found.element.role is not Role.SPIN_BOX  # A page's year may have six digits.
    groups = [parts[0], "".join(parts[1:])] if is_open_ended else ["".join(parts)]
    if layout.is_segmented:
        held = yield from _type_segments(work, found, groups)
        if not _holds(held, parts) and day.day > _NO_MONTH:  # The month that it held then had no such day.
            held = yield from _type_segments(work, found, groups)
        if _holds(held, parts) or _is_known_in_segments(found.element):
            return held
    held = yield from _type_whole(work, found, layout.separator.join(parts))
    if not _holds(held, parts) and not layout.is_segmented and _may_be_segmented(found.element):
        return (yield from _type_segments(work, found, groups))
    return held


def _set_time(work: Work, found: Found, wanted: time, is_segmented: bool) -> Doing[None]:
    shown = f"{found.element.description} {found.element.value or ''}"
    halves = [bool(re.search(r"\d\W*[ap]\.?m|mm am", shown, re.IGNORECASE))] if ":" in shown else [True, False]
    ways = [is_segmented, *[not is_segmented] * _may_be_segmented(found.element)]
    for in_segments, has_halves in ((way, half) for way in ways for half in halves):
        text = f"{wanted:%I:%M} {'PM' if wanted.hour >= 12 else 'AM'}" if has_halves else f"{wanted:%H:%M}"
        if in_segments:
            held = yield from _type_segments(work, found, [re.sub("[: M]", "", text)])
        else:
            held = yield from _type_whole(work, found, text)
        if time_in(held, within=True) == wanted and "--" not in held:
            yield from work.check(HasValue(target=_line(found), value=held))
            return
    raise GiveUp(f"{quoted(_name(found))} holds {quoted(held)}, and not {wanted:%H:%M}.")


def _type_whole(work: Work, found: Found, text: str) -> Doing[str]:
    typing = Type(text=text, target=_place(found), replace=True)
    yield from work.attempt(Move(typing, is_probe=True, patience_s=0.3))
    return (yield from _left_holding(work, found))


def _type_segments(work: Work, found: Found, groups: Sequence[str]) -> Doing[str]:
    """A segment that is full passes the focus on."""
    yield from work.must(Move(Click(target=_place(found)), Delivered(), mends=True))
    if work.scene.popups:  # Its picker.
        yield from work.tap("escape")
    for index, keys in enumerate(groups):
        if found.element.role is Role.SPIN_BOX:  # Only Tab selects a segment there.
            for key in ("home", "tab", "shift+tab"):
                yield from work.tap(key)
        else:
            yield from work.tap("right") if index else work.tap("left", 3)
        yield from work.must(Move(Type(text=keys), Delivered()))
    return (yield from _left_holding(work, found))


def _left_holding(work: Work, found: Found) -> Doing[str]:
    yield from work.tap("tab")
    return ((yield from work.must(Move(Read(target=_line(found)), is_probe=True))).value or "").strip()


def _holds(held: str, parts: Sequence[str]) -> bool:
    numbers = re.findall(r"\d+", held)[:3]
    return list(map(int, numbers)) == list(map(int, parts)) or "".join(numbers) == "".join(parts)


def _is_known_in_segments(field: Element) -> bool:
    return State.SEGMENTED in field.states or field.role is Role.SPIN_BOX


def _may_be_segmented(field: Element) -> bool:
    """From pixels, segments that are filled in look like a plain text."""
    return field.source != "accessibility" and field.role is not Role.SPIN_BOX


def _shows_dashes(field: Element, scene: Scene) -> bool:
    """Empty segments, which OCR passes over."""
    if field.source == "accessibility" or re.search(r"\w\w", field.value or ""):
        return False
    inside = field.box.grown(-4)
    start = crop(scene.frame.image, inside)[:, 4 : 2 * inside.height]
    return bool(start.size) and int(start.max()) - int(start.min()) > _INK


def _place(found: Found) -> Target:
    """From pixels by its place, since its looks change with what it holds."""
    field = found.element
    return found.target if field.source == "accessibility" else Target(role=field.role, seen_at=field.box)


def _line(found: Found) -> Target:
    """For reading. Pixels may take the gap between two segments for the end of the value."""
    field = found.element
    is_whole = field.source == "accessibility" or field.role is Role.SPIN_BOX
    inside = field.box.grown(-4)  # It may also grow as it is filled.
    return _place(found) if is_whole else Target(seen_at=replace(inside, right=field.box.right + field.box.height))


def _name(found: Found) -> str:
    return found.element.label or found.element.title
