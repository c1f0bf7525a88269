"""Menus that a page or a popover draws inside its window. Only what comes and goes tells them from the rest."""

from collections.abc import Sequence
from dataclasses import dataclass

from desktop_agent.domain.elements import Element, Role
from desktop_agent.domain.scenes import Scene
from desktop_agent.grounding.recorded.describing import element_at
from desktop_agent.grounding.recorded.finding import spot
from desktop_agent.routines.demos.gestures import Clicking
from desktop_agent.routines.demos.moments import Moment
from desktop_agent.routines.demos.takes import Take
from desktop_agent.skills.menus.menu_effects import Way
from desktop_agent.skills.menus.menu_levels import is_fresh, opened_entries


@dataclass(frozen=True)
class Hovered:
    """An entry under which the resting pointer opened a level."""

    entry: Element
    scene: Scene
    moment: Moment


def hovers_before(take: Take) -> list[Hovered]:
    """Those without which the click's target would not have shown, the first one first."""
    click = take.gesture
    hovers: list[Hovered] = []
    if not isinstance(click, Clicking) or not click.rests or take.before.popups:
        return []
    entry, later = element_at(take.before, take.pixel(click.point)), take.before
    for rest in reversed(click.rests):
        if not (entry and (window := rest.before.glimpse.window(take.window.id))):
            break
        scene = take.hindsight.scene(rest.before, window)
        if entry.name and is_fresh(entry, scene, later):
            opener = element_at(scene, take.pixel(rest.point))
            if not (opener and _opened(opener, scene, entry, later) and _still_shows(opener, take.before)):
                break
            hovers.insert(0, Hovered(opener, scene, rest.before))
            entry, later = opener, scene
    return hovers


def way_to(takes: Sequence[Take], hovers: Sequence[Sequence[Hovered]]) -> tuple[Way, int]:
    """How the last take's entry was reached, and how many of the takes before it only opened drawn levels."""
    last = takes[-1]
    path = [(len(takes) - 1, _clicked(last), last.before)]
    for index in reversed(range(len(takes))):
        path[:0] = [(index, one.entry, one.scene) for one in hovers[index]]
        (_, entry, scene), earlier = path[0], takes[index - 1]
        opener = _clicked(earlier) if index and earlier.window.id == last.window.id else None
        if not (entry and opener and (scene.popups or _opened(opener, earlier.before, entry, scene))):
            break
        path.insert(0, (index - 1, opener, earlier.before))
        if scene.popups and not earlier.before.popups:
            break
    # A menu leaves its first opener in place and then goes away, which the pages of a wizard and a form do not.
    entry, after = path[-1][1], last.after
    goes_away = not after or after.window != last.before.window or not (entry and _still_shows(entry, after))
    while len(path) > 1 and not last.before.popups:
        opener = path[0][1]
        is_hover = path[0][0] == path[1][0] or any(opener is one.entry for one in hovers[path[0][0]])
        if opener and _still_shows(opener, last.before) and (goes_away or is_hover):
            break
        del path[0]
    is_a_list = (first := path[0][1]) is not None and first.role is Role.DROP_DOWN
    if is_a_list or (len(path) == 1 and not last.before.popups):
        return Way(), 0
    way = Way(touched=[one.box for _, one, _ in path if one])
    way.begin(path[0][2])
    return way, len(takes) - 1 - path[0][0]


def _clicked(take: Take) -> Element | None:
    if not isinstance(click := take.gesture, Clicking) or click.dropped_at or click.count > 1:
        return None
    return element_at(take.before, take.pixel(click.point)) or spot(take.pixel(click.point))


def _opened(opener: Element, before: Scene, entry: Element, now: Scene) -> bool:
    return any(one.box.intersection(entry.box).area for one in opened_entries(before, now, opener.box))


def _still_shows(element: Element, scene: Scene) -> bool:
    """A browser may add the words of an open level to the name of its opener."""
    there = [one for one in scene.elements if one.box.intersection(element.box).area]
    return len(element.name) < 2 or any(one.name.startswith(element.name) for one in there)
