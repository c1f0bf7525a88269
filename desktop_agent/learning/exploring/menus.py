"""Reading every menu, with one click and otherwise by pointing."""

import re
from dataclasses import dataclass, field, replace

from desktop_agent.domain.elements import Element, Role, State
from desktop_agent.domain.geometry import Box
from desktop_agent.domain.scenes import Scene
from desktop_agent.grounding.queries import menu_bar, popup_entries, same_row, text_of
from desktop_agent.learning.exploring.caution import only_opens_a_dialog, surely_a_menu
from desktop_agent.learning.exploring.icons import name_menu_icons
from desktop_agent.learning.exploring.walk import Walk, last_menu
from desktop_agent.skills.experience import Route
from desktop_agent.skills.work import Doing

_OPENING_S = 1.5
_DEEPEST = 3
_SHORTCUT = re.compile(r"\s*(?:(?:Ctrl|Strg|Alt|Shift|Meta)\s?\+.*|\sF\d\d?)$")


@dataclass
class Menus:
    walk: Walk
    home: Scene
    submenus: list[Route] = field(default_factory=list)
    dialogs: list[Route] = field(default_factory=list)
    _entries: dict[Route, Element] = field(default_factory=dict)
    _open: Route = ()

    def bar(self) -> list[Route]:
        """Empty when nothing is surely a menu bar."""
        entries = menu_bar(self.home) if surely_a_menu(self.home) else []
        self._entries |= {(entry.name,): entry for entry in entries}
        return [(entry.name,) for entry in entries]

    def read(self, route: Route, with_icons: bool) -> Doing[list[Route]]:
        """The routes of the menu's entries; none if it does not open."""
        if not (yield from self._open_menu(route)):
            return []
        menu = last_menu(self.walk.scene)
        entries = {(*route, entry.name): entry for entry in _entries_of(menu)}
        self._entries |= entries
        for path, entry in entries.items():
            if not _has_arrow(entry, menu):
                if only_opens_a_dialog(entry):
                    self.dialogs.append(path)
            elif len(path) <= _DEEPEST and State.DISABLED not in entry.states:
                self.submenus.append(path)
        if with_icons:
            yield from name_menu_icons(self.walk, list(entries.values()), menu, " > ".join(route))
        return [route, *entries]

    def choose(self, route: Route) -> Doing[bool]:
        """Click an entry, once it has been read again where it was."""
        if not (yield from self._open_menu(route[:-1])):
            return False
        scene, entry = self.walk.scene, self._entries[route]
        again = [one for one in _entries_of(last_menu(scene)) if one.box.overlap(entry.box) > 0.7]
        self._open = ()
        return bool(again) and only_opens_a_dialog(again[0]) and (yield from self.walk.click(again[0], scene))

    def close(self) -> Doing[None]:
        self._open = ()
        yield from self.walk.close_menus()

    def _open_menu(self, route: Route) -> Doing[bool]:
        if not self.walk.scene.popups or not self._open:
            yield from self.close()
            first = surely_a_menu(self.home)
            if not first or not (yield from self.walk.click(first, self.home)) or not self._opens((), 1):
                return False
            self._open = (first.name,)
        for depth in range(1, len(route) + 1):
            if self._open[:depth] == route[:depth] and (depth < len(route) or self._open == route):
                continue
            if self._open[:depth] == route[:depth]:  # One of its submenus is open over it.
                yield from self.close()
                return (yield from self._open_menu(route))
            earlier = self.walk.scene.popups
            pointed = yield from self.walk.point_at(self._entries[route[:depth]], self.home)
            if not pointed or not self._opens(earlier, depth):
                self._open = self._open[: depth - 1] if len(self.walk.scene.popups) == depth - 1 else ()
                return False
            self._open = route[:depth]
        return True

    def _opens(self, earlier: tuple[Box, ...], depth: int) -> bool:
        def is_open() -> bool:
            popups = self.walk.scene.popups
            return len(popups) == depth and popups != earlier

        return bool(self.walk.view.wait_until(is_open, _OPENING_S))


def _entries_of(menu: Scene) -> list[Element]:
    named = (replace(entry, name=_SHORTCUT.sub("", text_of(entry))) for entry in popup_entries(menu))
    return [entry for entry in named if entry.name]


def _has_arrow(entry: Element, menu: Scene) -> bool:
    if entry.source == "accessibility":
        return entry.role is Role.MENU
    at_edge = [one for one in menu.elements if one.box.left > menu.region.right - 30 * menu.scale]
    return any(same_row(one.box, entry.box) and len(one.name) <= 1 and not one.name.isalnum() for one in at_edge)
