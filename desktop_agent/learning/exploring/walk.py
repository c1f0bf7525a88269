"""The moves of an exploration. They go to things that were just seen, so that no screen is read twice."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

from desktop_agent.domain.actions import Click, Hover, Press, Read
from desktop_agent.domain.elements import TAKES_TYPING, Element, Role
from desktop_agent.domain.expectations import Delivered
from desktop_agent.domain.geometry import Box
from desktop_agent.domain.planners import Move, View
from desktop_agent.domain.scenes import Reading, Scene
from desktop_agent.domain.targets import Candidate, Grounding, Target
from desktop_agent.skills.work import Doing

_MOST_OPEN_MENUS = 6


@dataclass(frozen=True)
class _Unmoved:
    """Finds one element where it was, for as long as its window and menus are as they were."""

    element: Element
    seen_in: Scene
    with_same_menus: bool
    reads_pixels: bool = False
    """So that the step is stored with the screen's scale."""

    def locate(self, target: Target, scene: Scene) -> Grounding:
        same_menus = scene.popups == self.seen_in.popups or not self.with_same_menus
        if scene.window != self.seen_in.window or not same_menus:
            return Grounding("not_found")
        if self.reads_pixels:
            scene.reading  # noqa: B018
        return Grounding("found", (Candidate(self.element, 1.0, self.element.source),))


class Walk:
    def __init__(self, view: View, budget_s: float) -> None:
        self.view = view
        self._budget_s = budget_s
        self._began = time.monotonic()

    @property
    def scene(self) -> Scene:
        return self.view.look()

    def has_time(self, share: float = 1.0) -> bool:
        return time.monotonic() - self._began < share * self._budget_s

    def point_at(self, element: Element, seen_in: Scene) -> Doing[bool]:
        return (yield from self._make(Hover(target=_target(element)), _Unmoved(element, seen_in, False)))

    def click(self, element: Element, seen_in: Scene) -> Doing[bool]:
        return (yield from self._make(Click(target=_target(element)), _Unmoved(element, seen_in, True)))

    def note_name(self, icon: Element, name: str, seen_in: Scene) -> Doing[bool]:
        """Puts an icon's name on record, from where it becomes an example."""
        named = replace(icon, role=Role.ICON, name="", value=name)
        return (yield from self._make(Read(target=_target(named)), _Unmoved(named, seen_in, False)))

    def note_at_rest(self, scene: Scene) -> Doing[bool]:
        """Puts the screen on record while nothing is lit or covered. The icons' pictures are cut from it."""
        whole = Element(Role.TEXT, scene.region, "shape", "the window at rest")
        return (yield from self._make(Read(target=_target(whole)), _Unmoved(whole, scene, True, reads_pixels=True)))

    def rest_pointer(self) -> Doing[bool]:
        """On the window's top edge, where it lights nothing up."""
        scene = self.scene
        x, y = scene.region.center.x, scene.region.top
        return (yield from self.point_at(Element(Role.TEXT, Box(x - 2, y, x + 2, y + 4), "shape", "title bar"), scene))

    def escape(self) -> Doing[None]:
        yield Move(Press(keys="escape"), Delivered(), is_probe=True)

    def close_menus(self) -> Doing[None]:
        for _ in range(_MOST_OPEN_MENUS):
            if not (popups := self.scene.popups):
                return
            yield from self.escape()
            self.view.wait_until(lambda: self.scene.popups != popups, 1)

    def _make(self, action: Hover | Click | Read, grounder: _Unmoved) -> Doing[bool]:
        step = yield Move(action, Delivered(), patience_s=0, is_probe=True, grounder=grounder)
        return step.verdict.went_through


def last_menu(scene: Scene) -> Scene:
    """The same look, of which nothing but the menu that opened last is ever read."""
    box = scene.popups[-1]

    def reported() -> Sequence[Element]:
        return [one for one in scene.accessible if box.contains(one.box.center)]

    def read(menu: Scene) -> Reading:
        # The entries between two separators look like a framed field.
        reading = scene.read_all(menu)
        return Reading([one for one in reading.elements if one.role not in TAKES_TYPING], reading.scale)

    return replace(scene, region=box, read_all=read, read_accessible=reported)


def _target(element: Element) -> Target:
    middle = element.box.center
    return Target(name=element.name or element.value or f"the icon at {middle.x}, {middle.y}", seen_at=element.box)
