"""Giving a control a value, in the way that its kind needs."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated

from desktop_agent.domain.actions import Click, Type
from desktop_agent.domain.elements import TAKES_TYPING, Element, Role, State
from desktop_agent.domain.events import Step
from desktop_agent.domain.expectations import HasState, HasValue
from desktop_agent.domain.geometry import Box
from desktop_agent.domain.outcomes import Verdict
from desktop_agent.domain.planners import GiveUp, Move
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.targets import Target
from desktop_agent.domain.wording import listed, quoted
from desktop_agent.grounding.queries import HOLDS_A_VALUE, is_named, named, pinned, popup_entries, text_of
from desktop_agent.skills.controls.lookup import Found, first_of, missing
from desktop_agent.skills.controls.search import by_scrolling
from desktop_agent.skills.definition import Effect, Mark, skill
from desktop_agent.skills.forms import dates, sliders
from desktop_agent.skills.forms.date_fields import set_date_or_time
from desktop_agent.skills.forms.old_values import NOT_KNOWN, UNDO, keeping_old_value
from desktop_agent.skills.forms.preferences import closing_settings, open_section, seek_control
from desktop_agent.skills.menus import navigation
from desktop_agent.skills.programs.calculator import number_in
from desktop_agent.skills.work import Doing, Work, setback

_YES, _NO = ("on", "yes", "true", "ticked", "checked", "enabled"), ("off", "no", "false", "unticked", "disabled")


def _in_words(given: Mapping[str, str]) -> str:
    field = given.get("field", "…") + (f" under {given['section']}" if "section" in given else "")
    value = f"the secret {given['secret']}" if "secret" in given else given.get("value", "…")
    return f"Type {value} into {field}" if given.get("adds", "no").casefold() in _YES else f"Set {field} to {value}"


@skill(
    says=_in_words,
    effect=Effect.CHANGES,
    proof="The field is left and read back",
    undo=UNDO,
    examples={
        "Set Copies to 7": {"field": "Copies", "value": "7"},
        "Set the date to 26 July 2031": {"field": "Date", "value": "2031-07-26"},
    },
)
def set_field(
    work: Work,
    field: str,
    value: str | None = None,
    section: str = "",
    adds: bool = False,
    secret: Annotated[str, Mark.FIXED] = "",
) -> Doing[None]:
    """Give a field a value, whatever its kind: text, number, date, time, list, slider, radio buttons or tick.

    field: Its label.
    section: The tab or group that it is in.
    adds: Keep what a box of several lines holds.
    secret: The name of a stored secret, in place of a value.
    """
    if (value is None) != bool(secret):
        raise GiveUp("Give the field either a value or the name of a secret.")
    if value is None:
        yield from _set_to_secret(work, field, secret, section)
        return
    if not adds and (radios := _radios_called(value, field, work.scene)):
        yield from tick_control(work, first_of(radios), on=True)
        work.note_undo(why_final=NOT_KNOWN)
        return
    roles = HOLDS_A_VALUE if value.lower() in _YES + _NO else HOLDS_A_VALUE - {Role.CHECK_BOX}
    yield from open_section(work, section, field, roles)
    if not (found := (yield from seek_control(work, field, roles, in_settings=not adds))):
        raise missing(work, field)
    setting = closing_settings(work, found, set_control(work, found, value, replaces=not adds))
    shown = ("yes" if value.lower() in _YES else "no") if found.element.role is Role.CHECK_BOX else value
    yield from keeping_old_value(work, found, shown, setting)


def _set_to_secret(work: Work, field: str, secret: str, section: str) -> Doing[None]:
    yield from open_section(work, section, field, TAKES_TYPING)
    if not (found := (yield from seek_control(work, field, TAKES_TYPING, in_settings=False))):
        raise missing(work, field)
    found = yield from agreed(work, found, f"type the secret {quoted(secret)}")
    yield from work.prove(Type(secret=secret, target=found.target, replace=True))


def _radios_called(text: str, control: str, scene: Scene) -> list[Element]:
    """Where the program reports a field of that name, the pixels need not be searched."""
    if any(one.role in TAKES_TYPING and is_named(one, control) for one in scene.accessible):
        return [one for one in scene.accessible if one.role is Role.RADIO and is_named(one, text)]
    return [one for one in named(scene, text) if one.role is Role.RADIO]


def set_control(work: Work, found: Found, text: str, replaces: bool = True) -> Doing[None]:
    found = yield from agreed(work, found, f"set it to {quoted(text)}")
    element = found.element
    if element.role is Role.CHECK_BOX:
        if text.lower() not in _YES + _NO:
            raise GiveUp(f"{quoted(element.title)} can only be on or off, not {quoted(text)}.")
        yield from tick_control(work, found, on=text.lower() in _YES)
    elif element.role is Role.SLIDER:
        yield from sliders.slide_to(work, found, text)
    elif dates.dates_in(text) and State.READ_ONLY in element.states:
        wanted = yield from dates.date_meant(work, text)
        yield from work.must(Click(target=found.target))
        yield from dates.pick_in_calendar(work, found, wanted)
    elif element.role is not Role.TEXT_AREA and (yield from set_date_or_time(work, found, text)):
        return
    elif element.role is Role.DROP_DOWN:
        yield from pick_from_list(work, found, text)
    else:
        yield from _fill(work, found, text, replaces or element.role is not Role.TEXT_AREA)


def agreed(work: Work, found: Found, change: str) -> Doing[Found]:
    if not found.is_sure:
        name = quoted(found.element.label or found.element.title)
        alike = sum(one.role is found.element.role for one in named(work.scene, found.element.title))
        control = f"the first of {alike} that are called {name}" if alike > 1 else name
        yield from work.ask_first(f"I am not sure which control is meant. I would take {control} and {change}.")
    return replace(found, is_sure=True)


def _fill(work: Work, found: Found, text: str, replaces: bool) -> Doing[None]:
    has_one_line = found.element.source == "accessibility" and found.element.role is not Role.TEXT_AREA
    if has_one_line and re.search(r"[\t\r\n]", text.rstrip("\t\n")):
        raise GiveUp(f"{quoted(text)} has a line break or a tab, which would leave its field; remove it.")
    _refuse_a_filled_field(work, found.element)
    work.filled.append(replace(found.element, value=text))
    typing = Type(text=text, target=found.target, replace=replaces)
    step = yield from work.attempt(Move(typing, proves=True))
    if step.verdict is Verdict.REFUTED and step.changed and replaces and not dates.dates_in(text):
        step = yield from work.attempt(Move(typing.model_copy(update={"paced": True}), proves=True))  # It lost keys.
    if step.verdict is not Verdict.CONFIRMED and dates.dates_in(text) and dates.calendar_title(work.scene):
        yield from dates.pick_in_calendar(work, found, (yield from dates.date_meant(work, text)))
    elif not step.verdict.went_through:
        raise setback(step)
    elif found.element.role is Role.SPIN_BOX:
        yield from leave_spin_box(work, found, text)
    elif found.element.role is Role.TEXT_AREA:
        work.note_edit(adds=text)
    elif suggestion := _suggestion(work, found.element.box, step, text):
        yield from work.prove(Click(target=pinned(suggestion)), HasValue(target=found.target, value=text))
    yield from _close_suggestions(work, found.element)


def _close_suggestions(work: Work, field: Element) -> Doing[None]:
    """They would cover the next field, and swallow the next click. Some are drawn as a tooltip, which Escape misses."""
    scene = work.scene
    beneath = [box for box in scene.tooltips if abs(box.top - field.box.bottom) < 6 and field.role is Role.FIELD]
    for box in scene.popups[-1:] or beneath[:1]:
        if not (work.next_click and named(scene, work.next_click.strip('"'), box)):
            yield from work.tap("escape" if scene.popups else "tab")


def _refuse_a_filled_field(work: Work, field: Element) -> None:
    """From pixels, a label can be tied to the wrong field. Then two labels lead to the same one."""
    for earlier in work.filled:
        is_same_field = earlier.box.overlap(field.box) > 0.6 and field.value and field.value == earlier.value
        if is_same_field and earlier.label and field.label and not is_named(earlier, field.label):
            names = f"{quoted(earlier.label)} and {quoted(field.label)}"
            raise GiveUp(f"I took one field for both {names}, so a value is in the wrong place; check the form.")


def leave_spin_box(work: Work, found: Found, text: str) -> Doing[None]:
    """It takes the number only when it is left, and may then put back the old one or the nearest that it allows."""
    yield from work.tap("tab")
    match = work.view.find(found.target).match
    held, wanted = match and match.element.value, number_in(text)
    if not held or held == text or (wanted is not None and number_in(held) == wanted):
        return
    if wanted is None or text.isdecimal():  # Any other may only have been rounded, or put in another unit.
        step = yield from work.check(HasValue(target=found.target, value=text))
        if step.verdict is Verdict.CONFIRMED:
            return
    work.doubts = True


def _suggestion(work: Work, field: Box, typing: Step, text: str) -> Element | None:
    """Some fields take a value only when it is picked from the list that typing opens."""
    below = replace(field, top=field.bottom, bottom=field.bottom + 8 * field.height)
    if work.scene.popups or work.scene.tooltips or not work.picks_suggestions:  # A toolkit's own list only offers help.
        return None
    if typing.changed and not any(box.intersection(below).height > field.height / 2 for box in typing.changed):
        return None
    # A program can report the text before it has drawn it, or its list.
    fresh = work.view.wait_until(lambda: named(work.scene, text, below), 0 if typing.changed else 1) or []
    return next((one for one in fresh if all(one.box != old.box for old in typing.elements)), None)


def tick_control(work: Work, found: Found, on: bool) -> Doing[None]:
    found = yield from agreed(work, found, "tick it" if on else "untick it")
    wanted = HasState(target=found.target, on=on)
    if (State.CHECKED in found.element.states) == on:
        yield from work.check(wanted)
        return
    step = yield from work.attempt(Move(Click(target=found.target), wanted, proves=True))
    words = [one for one in named(work.scene, found.element.title) if one.role is Role.TEXT]
    if step.verdict is Verdict.REFUTED and not step.changed and words:  # Its label may take the click that it did not.
        step = yield from work.attempt(Move(Click(target=pinned(words[0])), wanted, proves=True))
    if not step.verdict.went_through:
        raise setback(step)


def pick_from_list(work: Work, found: Found, option: str) -> Doing[None]:
    wanted = HasValue(target=found.target, value=option)
    yield from work.must(Move(Click(target=found.target)))

    def look() -> Target | None:
        scene = work.scene
        entries = named(scene, option, scene.popups[-1] if scene.popups else None)
        entries = [one for one in entries if scene.popups or one.box.overlap(found.element.box) < 0.3]
        starting = [one for one in popup_entries(scene) if re.match(rf"{re.escape(option)}\b", text_of(one), re.I)]
        chosen = entries or (starting if len(starting) == 1 else [])
        return pinned(chosen[0]) if chosen else None

    seen = [text_of(one) for one in popup_entries(work.scene)][:8]
    if not (entry := look() or (yield from by_scrolling(work, look))):
        yield from navigation.close_menus(work)
        raise GiveUp(f"{quoted(found.element.title)} does not offer {quoted(option)}; it has {listed(seen)}.")
    yield from work.prove(Click(target=entry), wanted.model_copy(update={"value": entry.name or option}))
