"""Naming icons by their tooltips."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from desktop_agent.domain.coordinates import to_box
from desktop_agent.domain.elements import Element, Role
from desktop_agent.domain.frames import crop
from desktop_agent.domain.geometry import Box
from desktop_agent.domain.scenes import Scene
from desktop_agent.grounding.layout import gap_px, share_a_column, share_a_row
from desktop_agent.grounding.memory import Memory
from desktop_agent.grounding.memory_looks import may_be_a_picture, one_for_each_place
from desktop_agent.grounding.queries import in_reading_order
from desktop_agent.learning.exploring.walk import Walk
from desktop_agent.skills.work import Doing

_TOOLTIP_DELAY_S = 1.6
_SMALL_SIDE, _LARGEST_SIDE = 11, 44
"""In logical pixels. Smaller shapes are mostly the arrows beside buttons, and larger ones are content."""
_MOST_ICONS = 300
_MOST_SILENT_IN_A_ROW = 10


def unnamed_icons(scene: Scene, memory: Memory) -> list[Element]:
    """Those in bars first."""
    if not scene.window:
        return []
    inside = to_box(scene.window.area, scene.frame)
    named = {
        match.element.box
        for match in memory.recognise(scene)
        if match.example.origin == "label" and match.example.phrase
    }
    pictures = [
        one
        for one in scene.elements
        if may_be_a_picture(one, scene.scale)
        and max(one.box.width, one.box.height) / scene.scale <= _LARGEST_SIDE
        and inside.contains(one.box.center)
    ][:_MOST_ICONS]
    pictures = one_for_each_place(pictures)
    drawn = [one for one in pictures if one.role is Role.ICON]
    in_rows = [one for one in pictures if _has_neighbour(one, drawn, across=True)]
    in_columns = [one for one in drawn if _has_neighbour(one, drawn, across=False)]
    # A tooltip opens below the pointer, so going upwards keeps the next icon of a column clear.
    ordered = list(dict.fromkeys([*in_reading_order(in_rows), *reversed(in_reading_order(in_columns)), *drawn]))
    small = [one for one in ordered if max(one.box.width, one.box.height) < _SMALL_SIDE * scene.scale]
    large = [one for one in ordered if one not in small]
    ordered = large + [one for one in small if not _has_neighbour(one, large, across=True)]
    return [replace(one, role=Role.ICON, name="", label="") for one in ordered if one.box not in named]


def _has_neighbour(element: Element, icons: Sequence[Element], across: bool) -> bool:
    reach = (6 if across else 2.5) * max(element.box.width, element.box.height)
    in_line = share_a_row if across else share_a_column
    return any(in_line(one.box, element.box) and 0 < gap_px(one.box, element.box) < reach for one in icons)


def name_icons(walk: Walk, icons: list[Element], scene: Scene, share: float = 1.0) -> Doing[None]:
    """Takes icons off the list as it visits them, until that share of the time is spent."""
    if not icons or not walk.has_time(share):
        return
    yield from _uncover(walk, scene.region, scene, patience_s=0.5)
    rest = walk.scene
    yield from walk.note_at_rest(scene)
    silent, names, tried = 0, set[str](), set[Element]()
    while icons and walk.has_time(share) and silent < _MOST_SILENT_IN_A_ROW:
        icon = icons.pop(0)
        if not _is_undisturbed(icon.box, scene, rest) or not (yield from _uncover(walk, icon.box.grown(-3), scene)):
            continue
        if (name := (yield from _tooltip_of(walk, icon, scene))) is None:
            return
        # Amid icons that have tooltips, one that shows none may only have been slow.
        if not name and not silent and names and icon not in tried:
            icons.append(icon)
        tried.add(icon)
        silent = 0 if name else silent + 1
        # The same words again belong to another part of the same button.
        if sum(map(str.isalpha, name)) >= 2 and name not in names:
            names.add(name)
            yield from walk.note_name(icon, name, scene)


def _tooltip_of(walk: Walk, icon: Element, scene: Scene) -> Doing[str | None]:
    """None when the window has changed. A tooltip that runs off the screen is often placed better a second time."""
    for is_last_try in (False, True):
        earlier = walk.scene
        if not (yield from walk.point_at(icon, scene)):
            return None
        name = _new_tooltip(walk, earlier)
        if is_last_try or all(box.right < scene.frame.bounds.right for box in walk.scene.tooltips):
            break
        yield from walk.rest_pointer()
        walk.view.wait_until(lambda: not walk.scene.tooltips, 1)
    return name


def _uncover(walk: Walk, box: Box, scene: Scene, patience_s: float = 1) -> Doing[bool]:
    """Whether that part looks as it did, if need be once the pointer has moved away."""
    if _is_undisturbed(box, scene, walk.scene):
        return True
    yield from walk.rest_pointer()
    return bool(walk.view.wait_until(lambda: _is_undisturbed(box, scene, walk.scene), patience_s))


def _is_undisturbed(box: Box, then: Scene, now: Scene) -> bool:
    """Neither lit nor under a tooltip."""
    return np.array_equal(crop(then.frame.image, box), crop(now.frame.image, box))


def _new_tooltip(walk: Walk, earlier: Scene) -> str:
    """The last icon's tooltip may linger, and a new one may at first be drawn in the old one's frame."""

    def differs_from(then: Scene) -> bool:
        now = walk.scene
        if not now.tooltips or now.tooltips != then.tooltips:
            return bool(now.tooltips)
        return not _is_undisturbed(now.tooltips[-1].grown(-4), then, now)

    if not walk.view.wait_until(lambda: differs_from(earlier), _TOOLTIP_DELAY_S):
        return ""
    first, words = walk.scene, walk.view.tooltip()
    return walk.view.tooltip() if differs_from(first) else words


def name_menu_icons(walk: Walk, entries: Sequence[Element], menu: Scene, title: str) -> Doing[None]:
    """An icon at the start of an entry is named by the entry."""
    for entry in entries:
        starts = menu.region.left + 2.5 * entry.box.height
        icons = [
            one
            for one in menu.elements
            if one.role is Role.ICON and share_a_row(one.box, entry.box) and one.box.center.x < starts
        ]
        is_named = len(icons) == 1 and sum(map(str.isalpha, entry.name)) >= 3
        if is_named and min(icons[0].box.width, icons[0].box.height) >= _SMALL_SIDE * menu.scale:
            yield from walk.note_name(replace(icons[0], label=title), entry.name, menu)
