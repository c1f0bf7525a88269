"""Looking into a dialog and its tabs, and backing out."""

import numpy as np

from desktop_agent.domain.elements import Element, State
from desktop_agent.domain.frames import crop
from desktop_agent.domain.geometry import Box
from desktop_agent.domain.outcomes import Outcome
from desktop_agent.domain.planners import GiveUp
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.wording import quoted
from desktop_agent.grounding.memory import Memory
from desktop_agent.grounding.queries import button_among
from desktop_agent.learning.exploring.caution import tabs_of
from desktop_agent.learning.exploring.icons import name_icons, unnamed_icons
from desktop_agent.learning.exploring.walk import Walk
from desktop_agent.skills.work import Doing

_OPENING_S = 5.0
_CLOSING_S = 2.0
_MOST_ICONS_ON_A_PAGE = 8
_CHANGED_PIXELS = 150


def visit_what_opened(walk: Walk, home: Scene, memory: Memory) -> Doing[None]:
    """After a click on a menu entry, which opens a dialog or a bar in the window itself."""
    walk.view.wait_until(lambda: not _is_in(walk.scene, home), _OPENING_S)
    yield from walk.rest_pointer()
    scene = walk.scene
    if _is_in(scene, home):
        if _difference(home, scene, home.region) > _CHANGED_PIXELS:
            known = {one.box for one in home.elements}
            yield from name_icons(walk, [one for one in _icons(scene, memory) if one.box not in known], scene)
            yield from walk.escape()
    else:
        yield from name_icons(walk, _icons(scene, memory), scene)
        yield from _turn_tabs(walk, scene, memory)
    yield from back_out(walk, home)


def back_out(walk: Walk, home: Scene) -> Doing[None]:
    """Gives up, naming what is left open, when neither Escape nor a Cancel or Close button ends it."""
    yield from walk.close_menus()
    for attempt in range(3):
        scene = walk.scene
        if _is_in(scene, home) or not scene.window:
            return
        if attempt == 1 and (button := button_among(scene, ["Cancel", "Close"])):
            yield from walk.click(button, scene)
        else:
            yield from walk.escape()
        walk.view.wait_until(lambda: _is_in(walk.scene, home), _CLOSING_S)
    if (window := walk.scene.window) and not _is_in(walk.scene, home):
        raise GiveUp(f"I opened {quoted(window.title)} and cannot close it; please close it.", Outcome.STUCK)


def _turn_tabs(walk: Walk, first: Scene, memory: Memory) -> Doing[None]:
    """Dialogs remember their tab, so the one that was showing is chosen again."""
    tabs = tabs_of(first)
    original: Element | None = next((tab for tab in tabs if State.SELECTED in tab.states), None)
    for tab in tabs:
        if tab is original or (original and not walk.has_time()) or not (yield from walk.click(tab, first)):
            continue
        scene = walk.scene
        page = Box(first.region.left, tab.box.bottom + tab.box.height, first.region.right, first.region.bottom)
        if not original and _difference(first, scene, page) <= _CHANGED_PIXELS * first.scale**2:
            original = tab
        elif walk.has_time():
            yield from name_icons(walk, _icons(scene, memory), scene)
    if tabs:
        yield from walk.click(original or tabs[0], first)


def _icons(scene: Scene, memory: Memory) -> list[Element]:
    return unnamed_icons(scene, memory)[: _MOST_ICONS_ON_A_PAGE if scene.window and scene.window.is_dialog else None]


def _is_in(scene: Scene, home: Scene) -> bool:
    return bool(scene.window and home.window and scene.window.id == home.window.id)


def _difference(one: Scene, other: Scene, box: Box) -> int:
    """How many pixels differ."""
    ours, theirs = crop(one.frame.image, box), crop(other.frame.image, box)
    return int(np.count_nonzero((ours != theirs).any(axis=2))) if ours.shape == theirs.shape else box.area
