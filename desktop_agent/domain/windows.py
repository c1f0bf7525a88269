"""Programs and their windows."""

from dataclasses import dataclass

from desktop_agent.domain.geometry import Rect

OWN_WINDOW_CLASS = "desktop-agent"
"""The program of our own windows."""


@dataclass(frozen=True, slots=True)
class Window:
    id: int
    title: str
    program: str
    area: Rect
    """Without the window manager's border and title bar."""
    outer: Rect
    pid: int | None = None
    owner: int | None = None
    """The window that this one is a dialog of."""
    is_dialog: bool = False
    minimized: bool = False
    menu_bar: Rect | None = None
    """Where its menus are, when that is outside it, as on macOS."""
    has_place: bool = True
    """False where the desktop does not tell it. Its area is then the whole screen."""


@dataclass(frozen=True, slots=True)
class Popup:
    """An open menu, drop-down list or tooltip."""

    area: Rect
    is_tooltip: bool = False
    is_notification: bool = False
    """Any program's. Like a tooltip, it takes no input."""


@dataclass(frozen=True, slots=True)
class Application:
    """An installed program."""

    name: str
    command: tuple[str, ...]
    window_classes: frozenset[str]
    """What its windows may give as their program, in lower case."""

    def owns(self, window: Window) -> bool:
        return window.program.lower() in self.window_classes


def is_ours(window: Window) -> bool:
    return window.program.lower() == OWN_WINDOW_CLASS
