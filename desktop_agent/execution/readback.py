"""Reads values back from the screen."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from desktop_agent.domain.actions import Type
from desktop_agent.domain.elements import TAKES_TYPING, Element, Role, State
from desktop_agent.domain.geometry import Box
from desktop_agent.domain.outcomes import Verdict
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.values import is_same_value
from desktop_agent.domain.wording import quoted, squeezed
from desktop_agent.execution.findings import Attempt, Finding
from desktop_agent.execution.reactions import changes
from desktop_agent.perception.bullets import shows_bullets
from desktop_agent.perception.observer import Observer


def value_of(element: Element, scene: Scene) -> str:
    """What a control holds, or else what it says."""
    if element.value is not None:
        return element.value
    if element.role in (Role.TEXT_AREA, Role.TABLE):
        return lines_within(element.box, scene.elements)
    return element.name


def lines_within(box: Box, elements: Sequence[Element]) -> str:
    inside = [one for one in elements if one.box.share_inside(box) > 0.8 and one.box != box and (one.name or one.value)]
    rows: list[list[Element]] = []
    for element in sorted(inside, key=lambda one: one.box.center.y):
        if not rows or element.box.center.y >= rows[-1][0].box.bottom:
            rows.append([])
        rows[-1].append(element)
    in_order = [sorted(row, key=lambda one: one.box.left) for row in rows]
    return "\n".join(" ".join(one.value or one.name for one in row) for row in in_order)


def text_arrival(attempt: Attempt, action: Type, now: Scene, observer: Observer) -> Finding:
    if finding := reported_arrival(attempt, now) or _went_elsewhere(attempt, action, now):
        return finding
    if action.replace and attempt.element and not action.text:
        return _emptied(attempt.element, now, observer)
    # A window that was still being drawn at the aiming counts as restless, and the text may have gone just there.
    boxes = changes(replace(attempt, restless=()), now)
    if action.replace and attempt.element:  # Typing what was there already changes nothing.
        boxes = [attempt.element.box]
        if shows_bullets(now.frame.image, attempt.element.box, action.text):
            return Finding(Verdict.CONFIRMED, "The password field shows a dot for every character.", is_exact=True)
    if not boxes and action.text.strip():
        return Finding(Verdict.REFUTED, "The text did not arrive: nothing changed in the window.")
    if _seen_arriving(action, attempt.before, now, boxes, observer):
        return Finding(Verdict.CONFIRMED, "The text was read back from the screen.", held=action.text)
    if not changes(attempt, now) and action.text.strip():
        return Finding(Verdict.REFUTED, "The text did not arrive: nothing changed in the field.")
    return Finding(Verdict.UNCONFIRMED, f"{quoted(action.text)} was typed but could not be read back.", is_final=True)


def reported_arrival(attempt: Attempt, now: Scene) -> Finding | None:
    """What the program itself says became of typed text, if it says."""
    if not (isinstance(attempt.action, Type) and (field := focused_field(now))):
        return None
    earlier, target = _twin(field, attempt.before), attempt.element
    is_another = target and earlier and not target.box.intersection(earlier.box).area and earlier.label != target.label
    if is_another and not set(attempt.action.text) & set("\t\n"):
        return Finding(Verdict.REFUTED, f"The text went into {quoted(field.label or field.title)}.", is_exact=True)
    return _arrival_in(field, attempt.action, earlier)


def _went_elsewhere(attempt: Attempt, action: Type, now: Scene) -> Finding | None:
    """Reading back what has the focus would not notice that the click on the field was lost."""
    field, boxes = attempt.element, changes(replace(attempt, restless=()), now)
    if not (field and boxes and action.text.strip()) or squeezed(field.value or "") == squeezed(action.text):
        return None
    if any(box.intersection(field.box).area for box in boxes):
        return None
    return Finding(Verdict.REFUTED, f"The text did not arrive in {quoted(field.label or field.title)}.", is_exact=True)


def _emptied(field: Element, now: Scene, observer: Observer) -> Finding:
    if any(map(str.isalnum, shown := observer.read_line(now, field.box.grown(-3)).strip("| "))):
        return Finding(Verdict.UNCONFIRMED, f"{quoted(field.label or field.title)} still shows {quoted(shown)}.")
    return Finding(Verdict.CONFIRMED, "The field is empty.")


def compared(text: str, held: str, field: Element | None) -> Finding:
    """For a value that the program itself gave."""
    if is_same_value(text, held, field is not None and field.role is Role.SPIN_BOX):
        return Finding(Verdict.CONFIRMED, "The text was read back from the field.", held=held, is_exact=True)
    place = quoted(field.label or field.name) if field and (field.label or field.name) else "the field"
    detail = f"{quoted(text)} did not arrive as typed: {place} holds {quoted(held)}."
    return Finding(Verdict.REFUTED, detail, held=held, is_exact=True)


def focused_field(scene: Scene) -> Element | None:
    fields = [one for one in scene.accessible if one.role in TAKES_TYPING and one.value is not None]
    return next((one for one in fields if State.FOCUSED in one.states), None)


def is_multiline(field: Element | None) -> bool:
    return field is not None and field.role is Role.TEXT_AREA


def _twin(field: Element, scene: Scene) -> Element | None:
    alike = [one for one in scene.accessible if one.role is field.role and one.box.overlap(field.box) > 0.3]
    return max(alike, key=lambda one: one.box.overlap(field.box), default=None)


def _arrival_in(field: Element, action: Type, earlier: Element | None) -> Finding | None:
    """None where accessibility cannot tell: Tab and Enter move on, a display is no field, and a report can lag."""
    text, value, old = action.text, field.value or "", (earlier and earlier.value) or ""
    if State.PASSWORD in field.states:
        if text and not value:  # Some do not even report bullets.
            return None
        if len(value) == len(text) + (0 if action.replace else len(old)):
            return Finding(Verdict.CONFIRMED, "The password field took every character.", is_exact=True)
        return Finding(Verdict.REFUTED, "The password field did not take every character.", is_exact=True)
    if value == text if action.replace else _was_inserted(text, old, value):
        return compared(value, value, field)
    moves_on = "\t" in text or ("\n" in text and field.role is not Role.TEXT_AREA)
    if State.READ_ONLY in field.states and value == old:
        return Finding(Verdict.REFUTED, f"The text did not arrive: {quoted(field.title)} is read-only.", is_exact=True)
    if moves_on or State.READ_ONLY in field.states or value == old:
        return None
    if action.replace or not old:  # A completion stays however long one waits.
        return replace(compared(text, value, field), is_final=bool(text) and value.startswith(text))
    return Finding(Verdict.REFUTED, f"The text did not arrive as typed: it left {quoted(value)}.", is_exact=True)


def _was_inserted(text: str, old: str, new: str) -> bool:
    """Whether `new` is `old` with the text put in at the caret or over a selection."""
    start = new.find(text) if new != old else -1
    while start >= 0:
        head, tail = new[:start], new[start + len(text) :]
        if old.startswith(head) and old[len(head) :].endswith(tail):
            return True
        start = new.find(text, start + 1)
    return False


def _seen_arriving(action: Type, before: Scene, now: Scene, boxes: Sequence[Box], observer: Observer) -> bool:
    wanted = squeezed(action.text)
    if not wanted or not boxes:
        return False
    # The changed line alone is far quicker to read than the window.
    for box in sorted(boxes, key=lambda box: -box.area)[:3]:
        line = box if action.replace and action.target else box.grown(3)
        if line.height < 100 and squeezed(observer.read_line(now, line)).strip("|") == wanted:
            return True
    touched = [one for one in now.elements if any(one.box.intersection(box).area for box in boxes)]
    touched = [one for one in touched if one.role not in (Role.TEXT_AREA, Role.TABLE)]
    if action.replace and action.target:
        return any(squeezed(one.value or one.name) == wanted for one in touched)
    if not touched:
        return False
    area = reduce(Box.union, [one.box for one in touched]).grown(2)
    count = squeezed(lines_within(area, touched)).count(wanted)
    return count > 0 and count > squeezed(lines_within(area, before.elements)).count(wanted)
