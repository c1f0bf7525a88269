"""Reaching commands in closed menus."""

import re
from collections.abc import Callable, Sequence
from itertools import takewhile

from desktop_agent.domain.actions import Click, Hover, Press
from desktop_agent.domain.elements import Element, Role, State
from desktop_agent.domain.events import Step
from desktop_agent.domain.expectations import Delivered, Expectation, MenuOpens
from desktop_agent.domain.planners import GiveUp, Move
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.targets import Target
from desktop_agent.domain.wording import listed, quoted
from desktop_agent.grounding.spelling import plain, sameness
from desktop_agent.planning.command_fit import SURE
from desktop_agent.planning.experience import Route
from desktop_agent.planning.seeing import is_named, menu_bar, named, pinned, popup_entries, same_row, text_of
from desktop_agent.planning.work import Doing, Work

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


def opens_submenu(entry: Element, scene: Scene) -> bool:
    if entry.source == "accessibility":
        return entry.role is Role.MENU
    popup = scene.popups[-1]
    at_edge = [one for one in scene.elements if popup.right - 3 * entry.box.height < one.box.left < popup.right]
    in_row = [one for one in at_edge if same_row(one.box, entry.box)]
    beside = (one for one in scene.elements if popup.contains(one.box.center) and same_row(one.box, entry.box))
    has_shortcut = any(re.search(r"\+|F\d", one.name) for one in beside)
    return not has_shortcut and any(one.role is Role.ICON or len(one.name) == 1 for one in in_row)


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
        # Pointing opens a submenu, and cannot run a command that was taken for one.
        step = yield from work.attempt(Move(Hover(target=pinned(entry)), MenuOpens(), patience_s=1.5, is_probe=True))
        if not step.verdict.went_through:
            return False
    work.open_route = route
    return True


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


def _entry_named(scene: Scene, name: str) -> Element | None:
    return next(iter(named(scene, name, scene.popups[-1])), None) if scene.popups else None


def close_menus(work: Work) -> Doing[None]:
    work.open_route = ()
    for _ in range(_DEEPEST):
        if not work.scene.popups:
            return
        yield from work.attempt(Move(Press(keys="escape"), Delivered()))


def entry_at(work: Work, route: Route) -> Doing[Element | None]:
    """Open the menus down to the last name."""
    is_open = yield from open_menu(work, route[:-1])
    return _entry_named(work.scene, route[-1]) if is_open else None


def reach_entry(work: Work, route: Route) -> Doing[Element]:
    """Gives up, with the menus closed, when the entry is absent or disabled."""
    entry = yield from entry_at(work, route)
    if entry and not (State.DISABLED in entry.states and entry.source == "accessibility"):
        return entry
    seen = [text_of(one) for one in popup_entries(work.scene) or menu_bar(work.scene)][:8]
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
