"""The day that a sentence's words name, in any of its languages."""

import re
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta

from desktop_agent.domain.wording import quoted
from desktop_agent.planning.reader.calls import BadCalls
from desktop_agent.planning.reader.facts import WindowFacts
from desktop_agent.skills.forms.dates import dates_in, local_order

_LANGUAGES = "en de fr es it pt nl pl ru uk sv da nb fi cs ro hu el tr zh ja".split()  # noqa: SIM905
_SHIFT = timedelta(days=400)
_BY_NUMBERS = re.compile(r"(\d\d?)[/-](\d\d?)(?:[/-]\d{2,4})?")


@dataclass
class DateReader:
    facts: WindowFacts
    doubts: list[str] = field(default_factory=list)

    def __call__(self, words: str, is_for_a_field: bool) -> str:
        """As 2031-07-26. Raises BadCalls."""
        if (days := dates_in(words)) and is_for_a_field:  # The field's own order and the person's spelling count.
            return words
        if len(days) == 1:
            return days[0].isoformat()
        now = datetime.combine(date.today(), datetime.min.time())
        day, shifted = (_parsed(words, start) for start in (now, now + _SHIFT))
        if not day or not shifted:
            raise BadCalls(f"{quoted(words)} is no day that I know; write it as in 26 July 2031")
        is_sure = shifted - day in (timedelta(), _SHIFT)
        if not is_sure and (day.month, day.day) == (shifted.month, shifted.day):
            years = {one[:4] for values in self.facts.columns.values() for one in values if dates_in(one)}
            is_sure = len(years) == 1 or not self.facts.columns
            day = (len(years) == 1 and _parsed(words, datetime(int(min(years)), 1, 1) - timedelta(1))) or day
        numbers = _BY_NUMBERS.fullmatch(words)
        if not is_sure or (numbers and not local_order() and max(map(int, numbers.groups())) <= 12):
            self.doubts.append(f"I would take {quoted(words)} for {day.day} {day:%B %Y}.")
        return day.isoformat()


def _parsed(words: str, now: datetime) -> date | None:
    import dateparser  # It takes a second.

    settings = {"RELATIVE_BASE": now, "PREFER_DATES_FROM": "future"}
    if re.fullmatch(r"\d\d?[./-]\d\d?[./-]?(?:\d{2,4})?", words):
        settings["DATE_ORDER"] = "MDY" if local_order() == "mdy" and "." not in words else "DMY"
    found = dateparser.parse(words, languages=_LANGUAGES, settings=settings)
    return found.date() if found else None
