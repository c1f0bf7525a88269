"""Whether a program reacted to input, as opposed to highlighting what the pointer is on."""

from desktop_agent.domain.actions import Click
from desktop_agent.domain.elements import Element, Role, State
from desktop_agent.domain.geometry import Box
from desktop_agent.domain.outcomes import Verdict
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.wording import quoted
from desktop_agent.execution.findings import Attempt, Finding
from desktop_agent.perception.changes import changed_boxes

_LARGEST_HIGHLIGHT_HEIGHT = 170
_CHANGES_IN_PLACE = frozenset(
    {Role.CHECK_BOX, Role.RADIO, Role.ITEM, Role.TAB, Role.FIELD, Role.TEXT_AREA, Role.SLIDER, Role.SPIN_BOX}
)


def changes(attempt: Attempt, now: Scene) -> list[Box]:
    before = attempt.before
    ignored = [*attempt.restless, *(box.grown(12) for box in (*before.tooltips, *now.tooltips))]
    return changed_boxes(before.frame, now.frame, before.region.union(now.region), ignored)


def reaction(attempt: Attempt, now: Scene) -> Finding:
    before = attempt.before
    if now.window and (not before.window or now.window.id != before.window.id):
        return Finding(Verdict.CONFIRMED, f"{quoted(now.window.title)} came to the front.")
    if before.window and not now.window:
        return Finding(Verdict.CONFIRMED, "The window closed.")
    if now.popups != before.popups:
        return Finding(Verdict.CONFIRMED, f"A menu {'opened' if now.popups else 'closed'}.")
    boxes = changes(attempt, now)
    if isinstance(attempt.action, Click):
        own = attempt.element if attempt.element and attempt.element.role in _CHANGES_IN_PLACE else None
        boxes = [box for box in boxes if not _is_highlight(box, attempt) or (own and box.intersection(own.box).area)]
    if now.window != before.window or _reports_differ(attempt, now):
        return Finding(Verdict.CONFIRMED, "The window changed.")
    if boxes:
        return Finding(Verdict.CONFIRMED, "The window changed.", changes=tuple(boxes))
    return Finding(Verdict.NO_EFFECT, f"{attempt.action.describe()} had no visible effect.")


def changed_itself(attempt: Attempt, now: Scene) -> bool:
    """With the pointer moved off it: whether the control looks different, as a toggle or a selected item does."""
    return any(box.contains(attempt.pointed_at[-1]) or _touches(box, attempt.element) for box in changes(attempt, now))


def _touches(box: Box, element: Element | None) -> bool:
    return element is not None and box.intersection(element.box).area > 0


def _is_highlight(box: Box, attempt: Attempt) -> bool:
    if box.height > max(_LARGEST_HIGHLIGHT_HEIGHT, attempt.before.region.height / 4):
        return False
    return _touches(box, attempt.element) or any(box.grown(4).contains(pixel) for pixel in attempt.pointed_at)


def _reports_differ(attempt: Attempt, now: Scene) -> bool:
    """Only about the control that got the input. The rest of a report can be late, or cut short as a program ends."""
    before = attempt.before
    if not (before.accessible and now.accessible):
        return False
    given = [attempt.element] if attempt.element else [one for one in before.accessible if State.FOCUSED in one.states]
    return any(
        (one.value, one.states - {State.FOCUSED}) != (then.value, then.states - {State.FOCUSED})
        for then in given
        for one in now.accessible
        if then.source == "accessibility" and (one.role, one.box, one.name) == (then.role, then.box, then.name)
    )
