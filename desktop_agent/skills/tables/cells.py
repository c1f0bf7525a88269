"""The box that names a spreadsheet's current cell."""

import re

from desktop_agent.domain.actions import Type
from desktop_agent.domain.elements import Element
from desktop_agent.domain.expectations import HasValue
from desktop_agent.domain.planners import GiveUp, Move
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.targets import Target
from desktop_agent.grounding.queries import select
from desktop_agent.skills.work import Doing, Work

_CELL = r"[A-Z]{1,3}[1-9]\d{0,6}"
_REFERENCE = re.compile(
    rf"(?:the )?(?:(?:value|number|text|contents?) (?:of|in) )?(?:cells? |range )?({_CELL}(?::{_CELL})?)", re.I
)


def cell_in(phrase: str) -> str | None:
    found = _REFERENCE.fullmatch(re.sub(r" (?:to|through) ", ":", phrase.strip('"')))
    return found[1].upper() if found else None


def name_box(scene: Scene) -> Element | None:
    def names_a_cell(one: Element) -> bool:
        text = (one.value or one.name).replace("l", "1").replace(" ", "")
        is_top_left = one.box.left < scene.region.left + scene.region.width / 8 and one.box.top < scene.region.center.y
        return is_top_left and re.fullmatch(rf"{_CELL}(?::{_CELL})?", text) is not None

    return min(select(scene, names_a_cell), key=lambda one: one.box.top, default=None)


def go_to_cell(work: Work, reference: str, proves: bool = False) -> Doing[None]:
    if not (box := name_box(work.scene)):
        raise GiveUp(f"I see no spreadsheet in which to find {reference}.")
    place = Target(role=box.role, seen_at=box.box, name=box.name)
    if (box.value or box.name) == reference and not proves:
        return
    typing = Type(text=f"{reference}\n", target=place, replace=True)
    yield from work.must(Move(typing, HasValue(target=place, value=reference), proves=proves))
    yield from leave_name_box(work)


def leave_name_box(work: Work) -> Doing[None]:
    """A busy program can give it the focus again after Enter, and what is typed next would be taken for an address."""
    if not work.is_in_clipboard:  # In some spreadsheets Escape forgets what was copied.
        yield from work.tap("escape")
