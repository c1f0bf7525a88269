"""A browser's date or time field is a row of small spin buttons. It is reported as the one field that people see."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from desktop_agent.desktop.atspi.bus import Bus
from desktop_agent.desktop.atspi.tree import Branch
from desktop_agent.desktop.atspi.vocabulary import Flag, Kind

_MINUTES, _DAYS = 59, 31
_TEXT = ("Text.GetText", "ii", 0, -1)


@dataclass(frozen=True)
class SegmentedField:
    parts: Sequence[Branch]
    layout: str
    """Such as "mm/dd/yyyy" or "hh:mm am"; empty where it is not known."""
    value: str
    """Empty until every part is filled in."""

    @property
    def owner(self) -> Branch | None:
        """What carries its label."""
        outer = (one for one in reversed(self.parts[0].lineage()) if one.kind in (Kind.DATE_EDITOR, Kind.LABEL))
        return next(outer, self.parts[0].parent)


def segmented_fields(bus: Bus, branches: Sequence[Branch]) -> list[SegmentedField]:
    fields = []
    small = [one for one in branches if one.kind in (Kind.SPIN_BUTTON, Kind.ENTRY)]
    for parent, siblings in groupby(small, lambda one: one.parent):
        parts = list(siblings)
        if parent and sum(one.kind == Kind.SPIN_BUTTON and not one.flags & Flag.EDITABLE for one in parts) > 1:
            fields.append(_field(bus, parent, parts))
    return [field for field in fields if field]


def _field(bus: Bus, parent: Branch, parts: Sequence[Branch]) -> SegmentedField | None:
    """Firefox gives each part's text, and Chromium its number and range. Their names are in the browser's language."""
    signs, *texts = (text or "" for text in bus.ask([one.node.call(*_TEXT) for one in (parent, *parts)]))
    highest, numbers = (
        [round(number or 0) for number in bus.ask([one.node.get(f"Value.{name}") for one in parts])]
        for name in ("MaximumValue", "CurrentValue")
    )
    if ":" in signs or _MINUTES in highest:
        has_halves = highest[0] == 12 or parts[-1].kind == Kind.ENTRY or highest[-1] == 2
        shown = [text or f"{number:02}" for text, number in zip(texts, numbers, strict=True)]
        half = {"01": "AM", "02": "PM"}.get(shown[-1], shown[-1] if shown[-1].isalpha() else "--") * has_halves
        value = f"{':'.join(shown[: len(shown) - has_halves])} {half}".strip()
        return SegmentedField(parts, "hh:mm am" if has_halves else "hh:mm", "" if "-" in value else value)
    if len(parts) != 3:
        return None
    if not all(texts):
        pattern = ["yyyy" if most > _DAYS else "dd" if most > 12 else "mm" for most in highest]
        value = "/".join(f"{number:0{len(name)}}" for name, number in zip(pattern, numbers, strict=True))
        return SegmentedField(parts, "/".join(pattern), value if all(numbers) else "")
    is_filled = all(map(str.isdecimal, texts))
    return SegmentedField(parts, "/".join(texts) * (not is_filled), "/".join(texts) * is_filled)
