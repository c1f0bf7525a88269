"""The order of an exploration: icons, menus, dialogs, and what has not been seen before what has."""

from collections.abc import Callable
from dataclasses import dataclass

from desktop_agent.domain.actions import Focus, Launch, WaitFor
from desktop_agent.domain.events import Planned, SubgoalStarted
from desktop_agent.domain.expectations import Titled
from desktop_agent.domain.planners import Finish, GiveUp, Move, Moves, View
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.windows import Window
from desktop_agent.domain.wording import folded, quoted
from desktop_agent.grounding.memory import Memory
from desktop_agent.learning.exploring.dialogs import back_out, visit_what_opened
from desktop_agent.learning.exploring.icons import name_icons, unnamed_icons
from desktop_agent.learning.exploring.menus import Menus
from desktop_agent.learning.exploring.walk import Walk
from desktop_agent.learning.notebook import Notebook
from desktop_agent.skills.experience import Experience, Route
from desktop_agent.skills.work import Doing

_PLAN = ("Go to the program", "Name its icons", "Read its menus", "Look into its dialogs", "Leave it as it was")
_SHARE_FOR_ICONS = 0.85
_STARTING_S = 20.0
_FEWEST_CONTROLS = 8


@dataclass
class Explorer:
    program: str
    budget_s: float
    experience: Experience
    notebook: Notebook
    recall: Callable[[], Memory]

    def work(self, goal: str, view: View) -> Moves:
        yield Planned(subgoals=_PLAN)
        yield SubgoalStarted(index=0)
        yield from self._go_to_program(view)
        walk, memory = Walk(view, self.budget_s), self.recall()
        yield from walk.rest_pointer()
        view.wait_until(lambda: not walk.scene.tooltips, 1)
        home = walk.scene
        if not home.window:
            raise GiveUp(f"{quoted(self.program)} closed before it could be explored.")
        yield SubgoalStarted(index=1)
        icons = unnamed_icons(home, memory)
        yield from name_icons(walk, icons, home, _SHARE_FOR_ICONS)
        yield SubgoalStarted(index=2)
        menus = Menus(walk, home)
        if not home.popups:  # A menu that the person has open is theirs.
            yield from self._read_menus(menus, home.window)
            yield SubgoalStarted(index=3)
            yield from self._visit_dialogs(menus, home.window, memory)
        yield from name_icons(walk, icons, home)
        yield SubgoalStarted(index=4)
        yield from walk.rest_pointer()
        yield from _confirm_unchanged(walk, home.window)
        return Finish()

    def _go_to_program(self, view: View) -> Doing[None]:
        applications, name = view.applications(self.program), folded(self.program)
        running = [one for one in view.windows() if folded(one.program) == name]
        running += [one for application in applications for one in view.windows() if application.owns(one)]
        running += [one for one in view.windows() if not applications and f" {name} " in f" {folded(one.title)} "]
        action = Focus(title=running[0].title, program=running[0].program) if running else Launch(program=self.program)
        step = yield Move(action, proves=True)
        if not step.verdict.went_through:
            raise GiveUp(step.detail)
        if not running:
            view.wait_until(lambda: _has_drawn_itself(view.look()), _STARTING_S)

    def _read_menus(self, menus: Menus, window: Window) -> Doing[None]:
        self.experience.map_menus(window.program, list(menus.walk.view.menu_paths()))
        seen = self.notebook.explored(window.program)
        waiting = menus.bar()
        while waiting and menus.walk.has_time():
            # A menu that was read before is read again only after the others, for the sake of what lies below it.
            route = min(waiting, key=lambda route: (route in seen and len(route) > 1, len(route), route in seen))
            waiting.remove(route)
            if entries := (yield from menus.read(route, with_icons=route not in seen)):
                if not menus.walk.view.menu_paths():
                    self.experience.map_menus(window.program, entries)
                self.notebook.note_explored(window.program, route)
            waiting += menus.submenus
            menus.submenus.clear()
            if menus.dialogs and not menus.walk.has_time(0.75) and all(len(route) > 1 for route in waiting):
                break
        yield from menus.close()

    def _visit_dialogs(self, menus: Menus, window: Window, memory: Memory) -> Doing[None]:
        seen: set[Route] = self.notebook.explored(window.program)
        for route in sorted(menus.dialogs, key=lambda route: route in seen):
            if not menus.walk.has_time(0.95):
                break
            if (yield from menus.choose(route)):
                yield from visit_what_opened(menus.walk, menus.home, memory)
                self.notebook.note_explored(window.program, route)
        yield from back_out(menus.walk, menus.home)


def _has_drawn_itself(scene: Scene) -> bool:
    return scene.window is not None and len(scene.elements) > _FEWEST_CONTROLS


def _confirm_unchanged(walk: Walk, window: Window) -> Doing[None]:
    now = walk.scene.window
    if not now or now.title != window.title:
        raise GiveUp(f"The window was {quoted(window.title)} before exploring and is not now; please look at it.")
    yield Move(WaitFor(), Titled(words=window.title), proves=True, also_proves=tuple(range(len(_PLAN))))
