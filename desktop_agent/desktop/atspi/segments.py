"""A browser's date or time field is a row of small spin buttons. It is reported as the one field that people see."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from desktop_agent.desktop.atspi.bus import Bus
from desktop_agent.desktop.atspi.tree import Branch
from desktop_agent.desktop.atspi.vocabulary import Flag, Kind

_MINUTES, _DAYS = 59, 31


@dataclass(frozen=True)
class SegmentedField:
    parts: Sequence[Branch]
    layout: str
    """Such as "mm/dd/yyyy" or "hh:mm am"."""
    value: str
    """Empty until every part is filled in."""

    @property
    def owner(self) -> Branch | None:
        """What carries its label."""
        outer = (one for one in reversed(self.parts[0].lineage()) if one.kind in (Kind.DATE_EDITOR, Kind.LABEL))
        return next(outer, self.parts[0].parent)


def segmented_fields(bus: Bus, branches: Sequence[Branch]) -> list[SegmentedField]:
    """The parts are told by their ranges, since their names are in the browser's language."""
    fields = []
    small = [one for one in branches if one.kind in (Kind.SPIN_BUTTON, Kind.ENTRY)]
    for _, siblings in groupby(small, lambda one: one.parent):
        parts = list(siblings)
        if sum(one.kind == Kind.SPIN_BUTTON and not one.flags & Flag.EDITABLE for one in parts) < 2:
            continue
        highest, numbers = (
            [round(number or 0) for number in bus.ask([one.node.get(f"Value.{name}") for one in parts])]
            for name in ("MaximumValue", "CurrentValue")
        )
        if _MINUTES in highest:
            texts = bus.ask([one.node.call("Text.GetText", "ii", 0, -1) for one in parts])
            fields.append(_time(parts, highest, numbers, texts[-1] or ""))
        elif len(parts) == 3:
            names = ["yyyy" if most > _DAYS else "dd" if most > 12 else "mm" for most in highest]
            value = "/".join(f"{number:0{len(name)}}" for name, number in zip(names, numbers, strict=True))
            fields.append(SegmentedField(parts, "/".join(names), value if all(numbers) else ""))
    return fields


def _time(parts: Sequence[Branch], highest: Sequence[int], numbers: Sequence[int], last_text: str) -> SegmentedField:
    clock = ":".join(f"{number:02}" for number, most in zip(numbers, highest, strict=True) if most > 2)
    if highest[0] > 12:
        return SegmentedField(parts, "hh:mm", clock)
    half = {1: "AM", 2: "PM"}.get(numbers[-1], last_text.strip("-"))
    return SegmentedField(parts, "hh:mm am", f"{clock} {half}" if numbers[0] and half else "")
