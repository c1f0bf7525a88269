"""The View and the Scenes that a plugin gets. All that they do is done on the run's thread."""

from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from functools import cache
from pathlib import Path
from typing import TypeVar

from desktop_agent.domain.elements import Element
from desktop_agent.domain.planners import View
from desktop_agent.domain.plugin_thread import PluginThread
from desktop_agent.domain.scenes import Reading, Scene
from desktop_agent.domain.targets import Grounding, Target
from desktop_agent.domain.windows import Application, Window

T = TypeVar("T")


class LentView:
    def __init__(self, view: View, thread: PluginThread) -> None:
        self.can_be_shown, self.is_dry_run = view.can_be_shown, view.is_dry_run
        self._view, self._thread = view, thread
        self._last: tuple[Scene, Scene] | None = None

    @property
    def home(self) -> Path:
        return self._thread.ask(lambda: self._view.home)

    def look(self) -> Scene:
        scene = self._thread.ask(self._view.look)
        if not self._last or self._last[0] is not scene:
            self._last = (scene, lent_scene(scene, self._thread))
        return self._last[1]

    def find(self, target: Target, patience_s: float = 0) -> Grounding:
        return self._thread.ask(lambda: self._view.find(target, patience_s))

    def wait_until(self, look: Callable[[], T | None], timeout_s: float) -> T | None:
        """`look` is the plugin's code, and may hang too."""
        return self._thread.ask(lambda: self._view.wait_until(lambda: self._thread.call(look), timeout_s))

    def tooltip(self) -> str:
        return self._thread.ask(self._view.tooltip)

    def windows(self) -> Sequence[Window]:
        return self._thread.ask(self._view.windows)

    def menu_paths(self) -> Sequence[tuple[str, ...]]:
        return self._thread.ask(self._view.menu_paths)

    def applications(self, name: str) -> Sequence[Application]:
        return self._thread.ask(lambda: self._view.applications(name))


def lent_scene(scene: Scene, thread: PluginThread) -> Scene:
    """A scene reads its elements on first use, which asks the program and the shared reader of pixels."""
    copy = _LentScene(**{field.name: getattr(scene, field.name) for field in fields(scene)})
    reading = cache(lambda: thread.ask(lambda: scene.reading))
    accessible = cache(lambda: thread.ask(lambda: scene.accessible))
    return replace(copy, read_all=lambda _: reading(), read_accessible=accessible)


class _LentScene(Scene):
    """Python 3.11 has one lock for a cached_property of all instances, and the run's thread needs it to answer."""

    @property
    def accessible(self) -> Sequence[Element]:
        return self.read_accessible()

    @property
    def reading(self) -> Reading:
        return self.read_all(self)
