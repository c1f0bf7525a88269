"""Reaching commands in closed menus."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import takewhile

from desktop_agent.domain.actions import Click, Hover, Press
from desktop_agent.domain.elements import Element, Role, State
from desktop_agent.domain.events import Step
from desktop_agent.domain.expectations import Delivered, Expectation, MenuOpens
from desktop_agent.domain.geometry import Box
from desktop_agent.domain.planners import GiveUp, Move
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.targets import Target
from desktop_agent.domain.wording import listed, quoted
from desktop_agent.grounding.queries import is_named, menu_bar, named, page_part, pinned, popup_entries, text_of
from desktop_agent.grounding.spelling import plain, sameness
from desktop_agent.skills.experience import Route
from desktop_agent.skills.menus.command_fit import SURE
from desktop_agent.skills.menus.menu_button import means_main_menu, menu_buttons
from desktop_agent.skills.menus.menu_effects import Way
from desktop_agent.skills.menus.menu_levels import (
    give_opener,
    open_level,
    opened_entries,
    opened_entry,
    opens_submenu,
)
from desktop_agent.skills.menus.results import remembered
from desktop_agent.skills.work import Doing, Work

Routes = Sequence[Route]
Scored = list[tuple[float, Route]]
Fit = Callable[[Routes], Sequence[float]]
"""Scores routes; SURE and above ends a search."""
_MOST_SUBMENUS = 12
_DEEPEST = 4
_SHORTCUT = re.compile(r"\s+(?:(?:Ctrl|Alt|Shift|Meta)\s?\+.*|F\d\d?)$")


def fit_by_name(*names: str) -> Fit:
    """The earlier names are better."""

    def fit(routes: Routes) -> list[float]:
        return [
            max((1 - n / 100 for n, name in enumerate(names) if sameness(name, r[-1], from_pixels=True)), default=0)
            for r in routes
        ]

    return fit


def known_routes(work: Work) -> Routes:
    """Without any input: what the program reports, or else what was seen in its menus before."""
    if reported := work.view.menu_paths():
        return reported
    window = work.scene.window
    return work.experience.of(work.program).menu_paths if window and not window.is_dialog else ()


def ranked(routes: Routes, fit: Fit) -> Scored:
    return sorted(zip(fit(routes), routes, strict=True), key=lambda pair: (-pair[0], len(pair[1])))


def search_menus(work: Work, fit: Fit, likely: Sequence[str] = ()) -> Doing[Scored]:
    """The routes, the best first. Unreported menus are opened one by one, the `likely` ones first, until one fits."""
    routes = list(known_routes(work))
    if work.view.menu_paths() or _has_sure(routes, fit):
        return ranked(routes, fit)
    bar = [entry.name for entry in menu_bar(work.scene)]
    first = [name for name in bar if plain(name) in map(plain, likely)]
    for names in (first, [name for name in bar if name not in first]):
        submenus: list[Route] = []
        for name in names:
            if (yield from _look_into(work, (name,), routes, submenus)) and _has_sure(routes, fit):
                return ranked(routes, fit)
        # Programs put what is used most at the top.
        for route in list(dict.fromkeys([*submenus[:1], *(r for _, r in ranked(submenus, fit))]))[:_MOST_SUBMENUS]:
            if (yield from _look_into(work, route, routes, [])) and _has_sure(routes, fit):
                return ranked(routes, fit)
    yield from close_menus(work)
    return ranked(routes, fit)


def _has_sure(routes: Routes, fit: Fit) -> bool:
    return max(fit(routes), default=0) >= SURE


def _look_into(work: Work, route: Route, routes: list[Route], submenus: list[Route]) -> Doing[bool]:
    if not (yield from open_menu(work, route)):
        return False
    scene = work.scene
    entries = popup_entries(scene)
    seen = [(*route, _SHORTCUT.sub("", text_of(entry))) for entry in entries]
    routes += [path for path in [route, *seen] if path not in routes]
    submenus += [path for path, entry in zip(seen, entries, strict=True) if opens_submenu(entry, scene)]
    work.experience.map_menus(work.program, [route, *seen])
    return True


def open_menu(work: Work, route: Route) -> Doing[bool]:
    """Whether the menu at the end of the route is now the last one open."""
    depth = _open_depth(work, route)
    if depth == 0 and not (yield from _open_from_bar(work, route[0])):
        return False
    for level in range(max(depth, 1), len(route)):
        popups = work.scene.popups[level - 1 : level]
        entry = next(iter(named(work.scene, route[level], popups[0])), None) if popups else None
        if not entry or State.DISABLED in entry.states:
            return False
        # Nobody has named this entry, so it is not clicked.
        has_opened = partial(_new_popups, work, work.scene)
        if not (yield from open_level(work, entry, has_opened, may_click=False)):
            return False
    work.open_route = route
    return True


def _new_popups(work: Work, before: Scene) -> set[Box]:
    return set(work.scene.popups) - set(before.popups)


def _open_from_bar(work: Work, name: str) -> Doing[bool]:
    is_beside_open_one = bool(work.scene.popups and work.open_route) and work.open_route[0] != name
    if not is_beside_open_one:
        yield from close_menus(work)
    entry = next((one for one in menu_bar(work.scene) if is_named(one, name)), None)
    if not entry or State.DISABLED in entry.states:
        return False
    work.open_route = ()
    if is_beside_open_one:
        step = yield from work.attempt(Move(Hover(target=pinned(entry)), MenuOpens(), patience_s=1, is_probe=True))
        return step.verdict.went_through or (yield from _open_from_bar(work, name))
    step = yield from work.attempt(Move(Click(target=pinned(entry)), MenuOpens(), is_probe=True))
    if step.verdict.went_through:
        work.open_route = (name,)
    return step.verdict.went_through


def _open_depth(work: Work, route: Route) -> int:
    """How much of the route is open already, and can stay so."""
    shared = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(route, work.open_route, strict=False))))
    leaves_a_submenu_over_it = shared == len(route) < len(work.open_route)
    return shared if len(work.scene.popups) == len(work.open_route) and not leaves_a_submenu_over_it else 0


def close_menus(work: Work) -> Doing[None]:
    work.open_route = ()
    for _ in range(_DEEPEST):
        if not work.scene.popups:
            return
        yield from work.attempt(Move(Press(keys="escape"), Delivered()))


def entry_at(work: Work, route: Route, way: Way | None = None) -> Doing[Element | None]:
    """Open the menus down to the last name: from the bar, a menu that is open, the ☰ button or a page."""
    way = way or Way()
    entry, names = yield from _first_entry(work, route, way)
    for name in names:
        if not entry or _is_disabled(entry):
            return None
        entry = yield from _entry_behind(work, entry, name, way)
    if entry:
        way.touched.append(entry.box)
        work.open_route = route[:-1] if work.open_route else ()
    return entry


def _first_entry(work: Work, route: Route, way: Way) -> Doing[tuple[Element | None, Route]]:
    """The first entry on the route that is still to be opened, and the names that follow it."""
    scene = remembered(work.scene)
    if depth := _open_depth(work, route[:-1]):
        way.begin(scene)
        return next(iter(named(scene, route[depth], scene.popups[depth - 1])), None), route[depth + 1 :]
    in_bar = [one for one in menu_bar(scene) if is_named(one, route[0])]
    if not work.open_route and (scene.popups or not in_bar) and (entry := open_entry(work, route[0])):
        way.begin(scene)
        if work.last_step and follows_a_right_click(work):
            way.note_right_click(work.last_step)
        elif work.last_step and not scene.popups:
            way.touched += work.last_step.changed
        return entry, route[1:]
    if in_bar:
        way.begin(scene)
        way.touched.append(in_bar[0].box)
        is_open = yield from _open_from_bar(work, route[0])
        now = work.scene
        found = named(now, route[1], now.popups[-1]) if is_open else [opened_entry(scene, now, route[1])]
        return next(iter(found), None), route[2:]
    if follows_a_right_click(work):
        return None, ()
    yield from close_menus(work)
    if any(named(work.scene, name) for name in route[1:]):
        yield from point_away(work)
    way.begin(scene := remembered(work.scene))
    shown = named(page_part(scene), route[0]) or ([] if means_main_menu(route[0]) else named(scene, route[0]))
    if shown:
        return _only_one(shown, route[0]), route[1:]
    if means_main_menu(route[0]):
        return _only_one(menu_buttons(scene), route[0]), route[1:]
    return (None if menu_bar(scene) else _only_one(menu_buttons(scene), "☰")), route


def open_entry(work: Work, name: str) -> Element | None:
    """In a menu that an earlier step has opened."""
    scene, step = work.scene, work.last_step
    if scene.popups:
        return next((one for popup in reversed(scene.popups) for one in named(scene, name, popup)), None)
    if not (step and isinstance(step.action, Click | Hover)):
        return None
    drawn = [box.grown(4) for box in step.changed if box.area < scene.region.area / 2]
    earlier = [one.box for one in step.elements if is_named(one, name)]
    there = (one for box in drawn for one in named(scene, name, box))
    return next((one for one in there if not any(box.intersection(one.box).area for box in earlier)), None)


def follows_a_right_click(work: Work) -> bool:
    action = work.last_step.action if work.last_step else None
    return isinstance(action, Click) and action.button == "right"


def _only_one(elements: Sequence[Element], name: str) -> Element | None:
    """Words and the control around them are one."""
    if not (inner := min(elements, key=lambda one: (one.role is Role.TEXT, one.box.area), default=None)):
        return None
    if any(not one.box.intersection(inner.box).area for one in elements):
        raise GiveUp(f"I see more than one {quoted(name)}; click the one that you mean, then choose from its menu.")
    return inner


def point_away(work: Work) -> Doing[None]:
    """A page's menu stays open for as long as the pointer rests on it."""
    region = work.scene.region
    edge = Box(region.center.x - 20, region.top + 1, region.center.x + 20, region.top + 5)
    yield from work.attempt(Move(Hover(target=Target(seen_at=edge)), is_probe=True))


def _entry_behind(work: Work, entry: Element, name: str, way: Way) -> Doing[Element | None]:
    before = remembered(work.scene)
    way.touched.append(entry.box)
    found = yield from open_level(work, entry, lambda: opened_entry(before, work.scene, name))
    if not found and len(named(shut := remembered(work.scene), name)) < len(named(before, name)):
        # The level was open already, and the click has shut it.
        click = Move(Click(target=pinned(entry)))
        found = yield from give_opener(work, click, lambda: opened_entry(shut, work.scene, name))
    return found


def _is_disabled(entry: Element) -> bool:
    return State.DISABLED in entry.states and entry.source == "accessibility"


def reach_entry(work: Work, route: Route, way: Way | None = None) -> Doing[Element]:
    """Gives up, with the menus closed, when the entry is absent or disabled."""
    way = way or Way()
    entry = yield from entry_at(work, route, way)
    if entry and not _is_disabled(entry):
        return entry
    scene = work.scene
    drawn = opened_entries(way.start, scene, way.touched[-1]) if way.start and way.touched else []
    seen = [text_of(one) for one in popup_entries(scene) or drawn or menu_bar(scene)][:8]
    if drawn and not scene.popups:
        yield from work.attempt(Move(Press(keys="escape"), Delivered()))
    yield from close_menus(work)
    shown = quoted(" > ".join(route))
    raise GiveUp(f"{shown} is disabled just now." if entry else f"I cannot find {shown}; I see {listed(seen)}.")


def choose_route(work: Work, route: Route, expect: Expectation | None = None, proves: bool = False) -> Doing[Step]:
    target = Target(name=route[0]) if len(route) == 1 else pinned((yield from reach_entry(work, route)))
    work.open_route = ()
    return (yield from work.attempt(Move(Click(target=target), expect, proves=proves)))


def route_to(work: Work, *names: str, likely: Sequence[str] = ()) -> Doing[Route | None]:
    """The route to the command with one of these names; its menu may be left open."""
    return sure_entry((yield from search_menus(work, fit_by_name(*names), likely)))


def sure_entry(found: Scored) -> Route | None:
    """The best route that leads into a menu, if it fits for sure."""
    in_menus = [(score, route) for score, route in found if len(route) > 1]
    return in_menus[0][1] if in_menus and in_menus[0][0] >= SURE else None
