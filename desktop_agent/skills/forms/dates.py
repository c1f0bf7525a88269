"""What a written date means, and picking one in a calendar."""

import calendar
import os
import re
from contextlib import suppress
from datetime import date, datetime

from desktop_agent.domain.actions import Ask, Click
from desktop_agent.domain.elements import Element
from desktop_agent.domain.expectations import HasValue
from desktop_agent.domain.outcomes import Outcome
from desktop_agent.domain.planners import GiveUp, Move
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.targets import Target
from desktop_agent.domain.wording import listed, quoted
from desktop_agent.grounding.key_words import has_words
from desktop_agent.grounding.queries import in_reading_order, pinned, same_row
from desktop_agent.skills.controls.lookup import Found
from desktop_agent.skills.work import Doing, Work

_FORMATS = ("%Y-%m-%d", "%d %B %Y", "%B %d %Y", "%d %b %Y", "%b %d %Y", "%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y")
_MONTH = "(?:" + "|".join(f"{name[:3]}(?:{name[3:]})?" for name in calendar.month_name[1:]) + ")"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
DATE = rf"\d{{4}}-\d\d-\d\d|\d\d?[/.]\d\d?[/.]\d{{4}}|(?:{_DAY} (?:of )?{_MONTH}|{_MONTH} {_DAY}),? \d{{4}}"
_MONTH_TITLE = re.compile(rf"({'|'.join(calendar.month_name[1:])}),? ?(\d{{4}})")
_MOST_MONTHS = 60


def dates_in(text: str) -> list[date]:
    """What the text may mean. With slashes that can be two days, and the one with the day first comes first."""
    bare = re.sub(r"(?<=\d)(?:st|nd|rd|th)\b|,|^the |(?<= )of ", "", text.strip())
    found = []
    for layout in _FORMATS:
        with suppress(ValueError):
            found.append(datetime.strptime(bare, layout).date())
    return list(dict.fromkeys(found))


def date_meant(work: Work, text: str) -> Doing[date]:
    """Of a text that is a date. The person's locale settles the order, or else the person."""
    first, *others = dates_in(text)
    if not others or (order := local_order()) == "dmy":
        return first
    if order == "mdy":
        return others[0]
    days = {f"{one.day} {calendar.month_name[one.month]} {one.year}": one for one in (first, *others)}
    question = f"Is {quoted(text)} {listed(days, 'or')}?"
    reply = (yield from work.attempt(Ask(question=question, choices=tuple(days)))).value or ""
    chosen = [one for name, one in days.items() if has_words(name, reply) and not reply.strip().isdecimal()]
    if len(chosen) != 1:
        raise GiveUp(f"{question} Write the month's name.", Outcome.NEEDS_ANSWER)
    return chosen[0]


def local_order() -> str:
    """Such as "dmy". Empty where no country is set, since a language alone does not tell."""
    from babel import Locale, UnknownLocaleError

    name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_TIME", "LANG"))), "")
    try:
        locale = Locale.parse(re.split("[.@]", name)[0])
    except (ValueError, UnknownLocaleError):
        return ""
    parts = re.findall("[dmy]", locale.date_formats["short"].pattern.lower())
    return "".join(dict.fromkeys(parts)) if locale.territory and locale.variant != "POSIX" else ""


def calendar_title(scene: Scene) -> tuple[Element, date] | None:
    for element in scene.elements:
        beside = [one for one in scene.elements if same_row(one.box, element.box) and one.box.left >= element.box.left]
        found = _MONTH_TITLE.match(" ".join(one.name for one in in_reading_order(beside) if one.name))
        if found and found[1] in element.name:
            return element, date(int(found[2]), list(calendar.month_name).index(found[1]), 1)
    return None


def pick_in_calendar(work: Work, found: Found, wanted: date) -> Doing[None]:
    for _ in range(_MOST_MONTHS):
        if not (shown := work.view.wait_until(lambda: calendar_title(work.scene), 2)):
            raise GiveUp("The date field takes no typing, and I see no calendar.")
        title, month = shown
        if month == wanted.replace(day=1):
            yield from work.must(Move(Click(target=_day(work.scene, title, wanted.day)), mends=True))
            yield from _check_field(work, found, wanted)
            return
        arrow = _arrow(work.scene, title, forward=month < wanted)
        yield from work.must(Move(Click(target=pinned(arrow)), mends=True))
    raise GiveUp(f"{wanted} is more than {_MOST_MONTHS} months from where the calendar opens.")


def _arrow(scene: Scene, title: Element, forward: bool) -> Element:
    row = [one for one in scene.elements if same_row(one.box, title.box) and one.box.height < 3 * title.box.height]
    row = [one for one in row if one.box.width < 2 * one.box.height and not one.name[-1:].isdigit()]
    middle = title.box.center.x  # From pixels, the title may be a bar that holds both arrows.
    side = [one for one in row if (one.box.left > middle if forward else one.box.right < middle)]
    if not side:
        raise GiveUp("I cannot find the calendar's arrows.")
    return min(side, key=lambda one: abs(one.box.center.x - middle))


def _day(scene: Scene, title: Element, day: int) -> Target:
    """The grid may begin and end with days of the months beside it. Pixels may read a week as one line."""
    boxes = [one.box for one in scene.accessible if one.name == str(day)]
    boxes = boxes or [word.box for one in scene.elements for word in one.words if word.text == str(day)]
    boxes = sorted((box for box in boxes if box.top > title.box.bottom), key=lambda box: box.top)
    if not boxes:
        raise GiveUp(f"I cannot find day {day} in the calendar.")
    return Target(seen_at=boxes[0] if day < 15 else boxes[-1])


def _check_field(work: Work, found: Found, wanted: date) -> Doing[None]:
    match = work.view.find(found.target).match
    value = (match and match.element.value) or ""
    if wanted in dates_in(value):
        yield from work.check(HasValue(target=found.target, value=value))
