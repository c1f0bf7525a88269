"""One level of a menu: a window of its own, drawn into the program's window, or in the place of the level before."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from desktop_agent.domain.actions import Click, Hover
from desktop_agent.domain.elements import Element, Role, State
from desktop_agent.domain.expectations import Delivered, Reacts
from desktop_agent.domain.geometry import Box
from desktop_agent.domain.planners import Move
from desktop_agent.domain.scenes import Scene
from desktop_agent.grounding.queries import in_reading_order, is_named, named, pinned, popup_entries, same_row
from desktop_agent.grounding.spelling import plain
from desktop_agent.perception.changes import changed_boxes
from desktop_agent.skills.menus.menu_button import means_main_menu
from desktop_agent.skills.work import Doing, Work, setback

T = TypeVar("T")

_HOVER_S, _CLICK_S = 1.2, 5.0
_SAME_EDGE = 4
_REACH_LINES, _LINE = 4, 12
_NO_ENTRIES = (Role.TABLE, Role.TEXT_AREA, Role.FIELD)


def open_level(work: Work, entry: Element, look: Callable[[], T | None], may_click: bool = True) -> Doing[T | None]:
    """What `look` gives once the level behind the entry is open.

    Pointing comes first, as it cannot run a command that was taken for a submenu, or follow a link that heads a menu.
    """
    before = work.scene
    is_a_sign = len(entry.name) < 2 or means_main_menu(entry.name)
    if before.popups or not (is_a_sign and entry.role in (Role.BUTTON, Role.ICON)):
        if found := (yield from give_opener(work, Move(Hover(target=pinned(entry))), look)):
            return found
        if not may_click or len(opened_entries(before, work.scene, entry.box)) > 1:
            return None
    if not may_lead_on(entry, before):
        return None
    return (yield from give_opener(work, Move(Click(target=pinned(entry))), look))


def give_opener(work: Work, move: Move, look: Callable[[], T | None]) -> Doing[T | None]:
    """Input that opens a level proves nothing, and what it brings up is not the program's answer to a commit."""
    is_hover = isinstance(move.action, Hover)
    expect = Reacts() if work.scene.popups else Delivered()
    opener = replace(move, expect=expect, proves=False, also_proves=(), is_probe=True, patience_s=_HOVER_S)
    step = yield from work.attempt(opener)
    if not step.match:
        raise setback(step)
    return work.view.wait_until(look, _HOVER_S if is_hover else _CLICK_S)


def may_lead_on(entry: Element, scene: Scene) -> bool:
    """A page's menus need not show which entries have more behind them. A program's own menus always do."""
    is_in_popup = any(popup.contains(entry.box.center) for popup in scene.popups)
    is_a_command = entry.source == "accessibility" and entry.role is Role.MENU_ITEM
    if entry.role is Role.MENU or State.COLLAPSED in entry.states or not (is_in_popup or is_a_command):
        return True
    return _has_arrow(entry, scene, scene.popups[-1] if is_in_popup else entry.box)


def opens_submenu(entry: Element, scene: Scene) -> bool:
    return entry.role is Role.MENU if entry.source == "accessibility" else _has_arrow(entry, scene, scene.popups[-1])


def _has_arrow(entry: Element, scene: Scene, menu: Box) -> bool:
    row = [one for one in scene.elements if menu.contains(one.box.center) and same_row(one.box, entry.box)]
    if any(re.search(r"\+|F\d", one.name) for one in row):  # A shortcut.
        return False
    at_edge = [one for one in row if one.box.left > menu.right - 4 * entry.box.height]
    return any(one.role is Role.ICON or len(one.name) == 1 for one in at_edge)


def opened_entry(before: Scene, now: Scene, name: str) -> Element | None:
    """The entry of that name which has come up. A button or an outer entry of the same name is not it."""
    if now.popups and now.popups[-1] not in before.popups:
        if found := named(now, name, now.popups[-1]):
            return found[0]
        if before.popups:
            return None
    for elements in now.cheapest_first():
        alike = [one for one in elements if is_named(one, name) and one.role not in _NO_ENTRIES]
        if fresh := [one for one in alike if is_fresh(one, before, now)]:
            return min(fresh, key=lambda one: (plain(one.name) != plain(name), one.role is Role.TEXT, one.box.area))
    return None


def opened_entries(before: Scene, now: Scene, opener: Box) -> list[Element]:
    """All that has come up next to the opener."""
    if now.popups and now.popups[-1] not in before.popups:
        return popup_entries(now)
    near = opener.grown(_REACH_LINES * max(opener.height, _LINE))
    places = changed_boxes(before.frame, now.frame, now.region)
    if not any(box.intersection(near).area and box.share_inside(opener.grown(6)) < 0.9 for box in places):
        return []
    there = [one for one in now.elements if any(box.grown(4).contains(one.box.center) for box in places)]
    fresh = [one for one in there if len(one.name) > 1 and one.role not in _NO_ENTRIES and is_fresh(one, before, now)]
    return list({one.name: one for one in in_reading_order(fresh)}.values())


def is_fresh(entry: Element, before: Scene, now: Scene) -> bool:
    """Whether it did not show before: neither in its place, nor higher up, from where a level has pushed it down."""
    if not changed_boxes(before.frame, now.frame, entry.box):
        return False
    is_reported = entry.source == "accessibility"
    earlier = (before.accessible if is_reported else ()) or before.elements
    twins = [one for one in earlier if is_named(one, entry.name)]
    if any(one.box.intersection(entry.box).area for one in twins):
        return False
    later = [one for one in (now.accessible if is_reported else now.elements) if is_named(one, entry.name)]
    return not any(abs(one.box.left - entry.box.left) <= _SAME_EDGE and not _is_among(one, later) for one in twins)


def _is_among(element: Element, others: Sequence[Element]) -> bool:
    return any(one.box.intersection(element.box).area for one in others)
