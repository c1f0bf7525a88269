"""Which field the person typed into, and what it came to hold."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from desktop_agent.domain.elements import TAKES_TYPING, Element, Role, State
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.sensitive import SECRET_LABEL, SECRET_WORD
from desktop_agent.domain.wording import squeezed
from desktop_agent.perception.bullets import shows_bullets
from desktop_agent.perception.changes import changed_boxes
from desktop_agent.routines.demos.takes import Take

_MOST_LATER_SCENES = 6


@dataclass(frozen=True)
class Entry:
    text: str
    field: Element | None = None
    """As it was before the typing."""
    is_whole: bool = False
    """The text is all that the field then held."""
    was_seen: bool = False
    is_secret: bool = False


def entry_of(text: str, takes: Sequence[Take], clicked: Element | None) -> Entry:
    """`takes` begin with the typing. A quick typist is ahead of the screen, so later screens are searched too."""
    take = takes[0]
    scenes = list(_later_scenes(takes))
    field = _showing(text, take.before, scenes) or _focused(take) or _masking(text, take.before, scenes)
    field = field or _only_changed(take) or _if_typable(clicked)
    if field and _is_for_a_password(field, scenes):
        return Entry(text, field, is_whole=True, is_secret=True)
    values = [one.value for one in _twins(field, scenes) if one.value is not None] if field else []
    was_seen = any(squeezed(text) in squeezed(value) for value in values) or _shows(text, scenes[:1])
    if field and not was_seen and any(shows_bullets(one.frame.image, field.box, text) for one in scenes):
        return Entry(text, field, is_whole=True, is_secret=True)
    if not was_seen and _asks_for_a_secret(take.before) and not (field and values and _is_sure(take, field)):
        return Entry(text, field if _is_sure(take, field) else None, is_secret=True)
    if field and not was_seen and (composed := _composed(take, field)):
        return Entry(composed, field, is_whole=True, was_seen=True)
    if not field or field.role is Role.TEXT_AREA:
        return Entry(text, field, was_seen=was_seen)
    return Entry(text, field, not field.value or any(squeezed(value) == squeezed(text) for value in values), was_seen)


def _is_for_a_password(field: Element, scenes: Sequence[Scene]) -> bool:
    is_masked = any(State.PASSWORD in one.states for one in chain([field], _twins(field, scenes)))
    return is_masked or any(map(SECRET_LABEL.search, (field.label, field.name, field.description)))


def _later_scenes(takes: Sequence[Take]) -> Iterator[Scene]:
    for take in takes[:_MOST_LATER_SCENES]:
        if (scene := take.after) and scene.window and scene.window.id == takes[0].window.id:
            yield scene


def _fields(scene: Scene) -> list[Element]:
    reported = [one for one in scene.accessible if one.role in TAKES_TYPING]
    return reported or [one for one in scene.elements if one.role in TAKES_TYPING]


def _twins(field: Element, scenes: Sequence[Scene]) -> Iterator[Element]:
    return (one for scene in scenes for one in _fields(scene) if one.box.overlap(field.box) > 0.6)


def _showing(text: str, before: Scene, scenes: Sequence[Scene]) -> Element | None:
    """The one field that gained the text."""
    wanted = squeezed(text)
    for scene in scenes if wanted else ():
        gained = [
            field
            for field in _fields(before)
            for twin in _twins(field, [scene])
            if squeezed(twin.value or "").count(wanted) > squeezed(field.value or "").count(wanted)
        ]
        if len(gained) == 1:
            return gained[0]
    return None


def _masking(text: str, before: Scene, scenes: Sequence[Scene]) -> Element | None:
    """The first empty field that came to show a dot for each character."""
    for field in (one for one in _fields(before) if not one.value):
        if any(State.PASSWORD in one.states and len(one.value or "") == len(text) for one in _twins(field, scenes)):
            return field
    return None


def _focused(take: Take) -> Element | None:
    if not take.gesture.before.is_reported_afresh(take.window):
        return None
    return next((one for one in _fields(take.before) if State.FOCUSED in one.states), None)


def _only_changed(take: Take) -> Element | None:
    if not (after := take.after) or take.opened or take.closed:
        return None
    boxes = changed_boxes(take.before.frame, after.frame, take.before.region)
    changed = [one for one in _fields(take.before) if any(box.share_inside(one.box) > 0.9 for box in boxes)]
    return changed[0] if len(changed) == 1 else None


def _if_typable(element: Element | None) -> Element | None:
    return element if element and element.role in TAKES_TYPING else None


def _is_sure(take: Take, field: Element | None) -> bool:
    return field is not None and field == _only_changed(take)


def _shows(text: str, scenes: Sequence[Scene]) -> bool:
    return any(squeezed(text) in squeezed(one.name) for scene in scenes for one in scene.elements)


def _asks_for_a_secret(scene: Scene) -> bool:
    """When in doubt, typing that never showed beside such a prompt is kept out of the files."""
    return any(State.PASSWORD in one.states or SECRET_WORD.search(f"{one.name} {one.label}") for one in scene.elements)


def _composed(take: Take, field: Element) -> str | None:
    """An input method writes other letters than the keys have."""
    if not (after := take.after) or field.value or not take.later.is_reported_afresh(take.window):
        return None
    values = (one.value for one in _twins(field, [after]) if one.source == "accessibility")
    return next((value for value in values if value and not value.isascii()), None)
