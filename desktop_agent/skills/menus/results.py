"""Reads back what a program's command has brought about. That the window changed does not show that it was done."""

from collections import Counter
from collections.abc import Sequence

from desktop_agent.domain.elements import Element, Role
from desktop_agent.domain.expectations import HasValue
from desktop_agent.domain.scenes import Scene
from desktop_agent.grounding.key_words import has_words
from desktop_agent.grounding.queries import button_among, pinned, reported_or_seen
from desktop_agent.skills.work import Doing, Work

_CONTENT = (Role.TEXT, Role.TEXT_AREA, Role.ITEM, Role.TAB)
_PATIENCE_S = 2


def remembered(scene: Scene) -> Scene:
    """What a program reports is read on first use, and would then describe a later screen."""
    scene.accessible  # noqa: B018
    return scene


def prove_by_content(work: Work, before: Scene, values: Sequence[str] = ()) -> Doing[None]:
    """The window must say something that it did not, with the values in it. Otherwise nothing is proved."""
    if element := work.view.wait_until(lambda: _news(before, work.scene, values), _PATIENCE_S):
        yield from work.check(HasValue(target=pinned(element), value=_text(element)))


def prove_by_mention(work: Work, value: str) -> Doing[None]:
    """A search has found something only if the window says it outside the field that it was typed into."""
    scene = work.scene
    fields = [one.box for one in reported_or_seen(scene) if one.role in (Role.FIELD, Role.DROP_DOWN, Role.SPIN_BOX)]
    beside = [one for one in _content(reported_or_seen(scene)) if not any(b.contains(one.box.center) for b in fields)]
    if found := next((one for one in beside if value.casefold() in _text(one).casefold()), None):
        yield from work.check(HasValue(target=pinned(found), value=_text(found)))


def _news(before: Scene, now: Scene, values: Sequence[str]) -> Element | None:
    if now.popups or (now.window and now.window.is_dialog and now.window != before.window):
        return None
    if button_among(now, ["Cancel"]) and not button_among(before, ["Cancel"]):  # A form in the window itself waits.
        return None
    for pair in zip(before.cheapest_first(), now.cheapest_first(), strict=True):
        old, new = ([one for one in seen if not _was_covered(one, before)] for seen in pair)
        earlier, later = (Counter(map(_text, _content(elements))) for elements in (old, new))
        fresh = [one for one in _content(new) if later[_text(one)] > earlier[_text(one)]]
        if not values and not fresh and earlier != later:  # Something was taken away.
            fresh = _content(new)
        if fresh and all(any(has_words(_text(one), value) for one in fresh) for value in values):
            return next(one for one in fresh if not values or has_words(_text(one), values[0]))
    return None


def _was_covered(element: Element, before: Scene) -> bool:
    return element.source != "accessibility" and any(element.box.intersection(menu).area for menu in before.popups)


def _content(elements: Sequence[Element]) -> list[Element]:
    return [one for one in elements if one.role in _CONTENT and _text(one)]


def _text(element: Element) -> str:
    return element.value or element.name
