"""One list from what a program reports and what the pixels show."""

from collections.abc import Sequence
from dataclasses import replace

from desktop_agent.domain.elements import Element, Role, State
from desktop_agent.perception.labels import tie_labels
from desktop_agent.perception.pixels.arrays import BoxIndex

_HOLDS_OTHERS = frozenset({Role.TEXT_AREA, Role.TABLE})


def merge(reported: Sequence[Element], seen: Sequence[Element]) -> list[Element]:
    """Where both describe one thing the report wins, and gains the words that were read there."""
    if not reported:
        return list(seen)
    merged, places = list(reported), BoxIndex(one.box for one in reported)
    for element in seen:
        twins = [index for index in places.touching(element.box) if _describes(reported[index], element)]
        if not twins:
            merged.append(element)
            continue
        index = min(twins, key=lambda index: reported[index].box.area)
        twin = merged[index]
        name = twin.name or (element.name if twin.role in (Role.BUTTON, Role.TAB, Role.LINK) else "")
        # Some menus draw a tick that they do not report.
        ticks = element.states & {State.CHECKED} if twin.role is Role.MENU_ITEM else frozenset()
        merged[index] = replace(twin, name=name, words=twin.words + element.words, states=twin.states | ticks)
    return tie_labels(merged)


def _describes(reported: Element, seen: Element) -> bool:
    if seen.role is Role.ICON:  # The vision model needs the shape's own tight box.
        return False
    if reported.role in _HOLDS_OTHERS:
        return seen.role not in (Role.TEXT, Role.ITEM) and seen.box.overlap(reported.box) > 0.6
    if reported.role is seen.role is Role.BUTTON and 2 * seen.box.width < reported.box.width and seen.name:
        return False  # A file input is reported as one button, with the file's name in it.
    if reported.role is Role.TEXT and seen.role is not Role.TEXT:
        return False
    return seen.box.share_inside(reported.box) > 0.7 or seen.box.overlap(reported.box) > 0.5
