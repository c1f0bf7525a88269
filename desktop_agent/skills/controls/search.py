"""Brings a hidden thing into view: by waiting, by scrolling, in another tab, or in a collapsed section."""

from collections.abc import Callable
from statistics import median
from typing import TypeVar

from desktop_agent.domain.actions import Click, Hover, Press, Scroll
from desktop_agent.domain.desktop import Direction
from desktop_agent.domain.elements import Element, Role, State
from desktop_agent.domain.expectations import Reacts
from desktop_agent.domain.geometry import Box
from desktop_agent.domain.outcomes import Verdict
from desktop_agent.domain.planners import Move
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.targets import Target
from desktop_agent.domain.wording import folded
from desktop_agent.grounding.queries import controls, in_reading_order, named, pinned, reported_or_seen, same_row
from desktop_agent.skills.controls.dialogs import CONFIRMING, LEAVING
from desktop_agent.skills.experience import Lesson
from desktop_agent.skills.work import Doing, Work

T = TypeVar("T")
Look = Callable[[], T | None]

_MOST_SCROLLS = 25
_MOST_PAGES = 10
_SCROLL_PATIENCE_S = 0.4
_LOADING_PATIENCE_S = 5.0


def reveal(work: Work, what: str, look: Look[T]) -> Doing[T | None]:
    """What `look` gives once it gives anything. Only input that changes no data is used."""
    if found := look():
        return found
    return (yield from _in_other_pages(work, what, look)) or (yield from by_scrolling(work, look))


def in_drawn_submenus(work: Work, look: Look[T]) -> Doing[T | None]:
    """A menu that the last click drew inside the window opens its submenus under the pointer."""
    scene, step = work.scene, work.last_step
    if scene.popups or not (step and isinstance(step.action, Click)):
        return None
    fresh = [one for one in scene.elements if any(box.grown(4).contains(one.box.center) for box in step.changed)]
    arrows = [one for one in fresh if one.role is Role.ICON and one.box.width < one.box.height]
    for entry in [one for one in fresh if len(one.name) > 1 and one.role in (Role.MENU, Role.MENU_ITEM, Role.TEXT)]:
        has_arrow = any(same_row(one.box, entry.box) and one.box.left > entry.box.center.x for one in arrows)
        if has_arrow or entry.role is Role.MENU:
            yield from work.attempt(Move(Hover(target=pinned(entry)), Reacts(), patience_s=1, is_probe=True))
            if found := work.view.wait_until(look, 1):
                return found
    return None


def await_loading(work: Work, look: Look[T]) -> T | None:
    """After an earlier step, what is missing may still be on its way."""
    return work.view.wait_until(look, _LOADING_PATIENCE_S) if work.last_step else None


def by_scrolling(work: Work, look: Look[T]) -> Doing[T | None]:
    directions: tuple[Direction, ...] = ("down", "up")
    for direction in directions:
        for _ in range(_MOST_SCROLLS):
            scene = work.scene
            area = scene.popups[-1] if scene.popups else scene.region
            place = _what_scrolls(scene, area)
            if not (yield from scroll_once(work, direction, _notches_for(scene, area), place)):
                break
            if found := look():
                return found
    return None


def _notches_for(scene: Scene, area: Box) -> int:
    """A notch is about three lines, and a turn must leave some of what showed in view."""
    heights = [one.box.height for one in reported_or_seen(scene) if one.name and area.contains(one.box.center)]
    return min(max(round(area.height / median(heights or [20]) / 12), 1), 3)


def scroll_once(work: Work, direction: Direction, notches: int, over: Target | None) -> Doing[bool]:
    """Whether anything moved."""
    scroll = Scroll(direction=direction, notches=notches, target=over)
    step = yield from work.attempt(Move(scroll, patience_s=_SCROLL_PATIENCE_S, is_probe=True))
    return step.verdict is Verdict.CONFIRMED


def _what_scrolls(scene: Scene, area: Box) -> Target | None:
    """The largest list, or else the words nearest the middle. The executor keeps the wheel off controls."""
    inside = [one for one in reported_or_seen(scene) if area.contains(one.box.center)]
    lists = [one for one in inside if one.role is Role.TABLE and one.box.area > area.area / 5]
    words = [one for one in inside if one.role in (Role.TEXT, Role.ITEM, Role.LINK, Role.MENU_ITEM)]
    if lists:
        return pinned(max(lists, key=lambda one: one.box.area))
    middle = area.center
    nearest = min(
        words, key=lambda one: abs(one.box.center.y - middle.y) + abs(one.box.center.x - middle.x) / 4, default=None
    )
    return pinned(nearest) if nearest else None


def _in_other_pages(work: Work, what: str, look: Look[T]) -> Doing[T | None]:
    program, request = work.program, f"show {folded(what)}"
    recalled = [one.route[0] for one in work.experience.of(program).lessons if one.request == request and one.worked]
    on_top = [one for one in controls(work.scene, [Role.TAB]) if State.SELECTED in one.states]
    for name in sorted((page.name for page in _pages(work.scene)), key=lambda name: name not in recalled)[:_MOST_PAGES]:
        page = next((one for one in _pages(work.scene) if one.name == name), None)
        page = page or next(iter(named(work.scene, name)), None)
        if page:
            yield from work.attempt(Move(Click(target=pinned(page)), patience_s=1, is_probe=True))
            if page.role is Role.ITEM:  # A branch of a tree.
                yield from work.attempt(Move(Press(keys="+"), patience_s=1, is_probe=True))
            if found := look():
                work.experience.learn(program, Lesson(request=request, route=(name,), worked=True))
                return found
    for tab in controls(work.scene, [Role.TAB]):
        if State.SELECTED not in tab.states and any(one.box.overlap(tab.box) > 0.7 for one in on_top):
            yield from work.attempt(Move(Click(target=pinned(tab)), patience_s=1, is_probe=True))
    return None


def _pages(scene: Scene) -> list[Element]:
    """Tabs that are not on top, and sections that are shut. A document's tabs are left alone."""
    is_dialog = bool(scene.window and scene.window.is_dialog)
    shut = [one for one in scene.accessible if State.COLLAPSED in one.states and one.role is not Role.DROP_DOWN]
    shut = [one for one in shut if one.role in (Role.BUTTON, Role.TAB, Role.ITEM) and one.name]
    tabs = [one for one in controls(scene, [Role.TAB]) if State.SELECTED not in one.states and one.name]
    tabs = [tab for tab in tabs if is_dialog or tab.box.top > scene.region.top + 5 * tab.box.height]
    if is_dialog and not scene.accessible:
        tabs = _row_of_words_on_top(scene)
    return list(dict.fromkeys([*tabs, *shut]))


def _row_of_words_on_top(scene: Scene) -> list[Element]:
    below_title = [one for one in scene.elements if one.name and one.box.top > scene.region.top + 1.3 * one.box.height]
    words = in_reading_order([one for one in below_title if len(one.name) > 2])
    row = [one for one in words if same_row(one.box, words[0].box)]
    if any(one.name.endswith(":") or one.name in (*CONFIRMING, *LEAVING) for one in row):
        return []
    # The tab on top has a border, and so may the one beside it; a row of buttons has nothing else.
    return row[1:] if len(row) > 1 and any(one.role is Role.TEXT for one in row) else []
