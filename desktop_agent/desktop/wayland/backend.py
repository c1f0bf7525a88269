"""Finds out what the compositor offers, and assembles the Desktop. XWayland is never used."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager

from desktop_agent.desktop.atspi.reader import AtspiAccessibility
from desktop_agent.desktop.bursts import CATCH_UP_TIMEOUT_S
from desktop_agent.desktop.clipboard.client import KeptClipboard
from desktop_agent.desktop.launcher import XdgLauncher
from desktop_agent.desktop.wayland.clipboard import MANAGERS
from desktop_agent.desktop.wayland.devices import Seat, WaylandKeyboard, WaylandPointer
from desktop_agent.desktop.wayland.portal import Portal
from desktop_agent.desktop.wayland.remote import RemoteDesktop
from desktop_agent.desktop.wayland.reports import PlacedAccessibility, Reports
from desktop_agent.desktop.wayland.sway import SwayWindows
from desktop_agent.desktop.wayland.unlisted import UnlistedWindows
from desktop_agent.desktop.wayland.wire import Compositor
from desktop_agent.desktop.wayland.wlroots import KEYBOARDS, POINTERS, GrimScreen, VirtualSeat
from desktop_agent.domain.backends import Backend
from desktop_agent.domain.desktop import Desktop, Screen, Windows
from desktop_agent.domain.folders import Folders

_UNLISTED = (
    "This compositor does not say where windows are: a task works in the active window from the pixels of the whole"
    " screen, cannot search menus or raise a window, and keeps no picture while a private window is open. The private"
    " desktop (--private) has none of these limits."
)
_NO_CLIPBOARD = "This desktop does not share its clipboard, so all text is typed, and less of it can be read back."
_KEYS_OF_LAYOUT_ONLY = "This desktop may type only the characters that your keyboard layout has."


@contextmanager
def open_wayland(environment: Mapping[str, str], with_accessibility: bool) -> Iterator[Desktop]:
    with ExitStack() as stack:
        screen, seat = _screen_and_seat(environment, stack)
        limits = [_KEYS_OF_LAYOUT_ONLY] if isinstance(seat, RemoteDesktop) else []
        reports = stack.enter_context(closing(Reports(environment)))
        accessibility = None
        if sway := environment.get("SWAYSOCK"):
            windows: Windows = SwayWindows(sway, reports)
            if with_accessibility:
                reader = stack.enter_context(closing(AtspiAccessibility(environment, "")))
                accessibility = PlacedAccessibility(reader, reports)
        else:
            windows = UnlistedWindows(reports, screen.monitors)
            limits.append(_UNLISTED)

        def let_focused_catch_up() -> None:
            focused_id = windows.focused_id()
            for window in windows.stacked():
                if window.id == focused_id:
                    windows.wait_until_idle(window, CATCH_UP_TIMEOUT_S)

        pointer, keyboard = WaylandPointer(seat), WaylandKeyboard(seat, let_focused_catch_up)
        clipboard = None
        if _shares_clipboard(environment):
            clipboard = stack.enter_context(closing(KeptClipboard("wayland", environment)))
        else:
            limits.append(_NO_CLIPBOARD)
        launcher = XdgLauncher(environment)
        yield Desktop(screen, pointer, keyboard, windows, launcher, accessibility, tuple(limits), clipboard=clipboard)


def _shares_clipboard(environment: Mapping[str, str]) -> bool:
    with closing(Compositor(environment)) as compositor:
        return any(map(compositor.offers, MANAGERS))


def _screen_and_seat(environment: Mapping[str, str], stack: ExitStack) -> tuple[Screen, Seat]:
    # The protocols come first: their compositors have no portal for input, and asking for one can take half a minute.
    compositor = stack.enter_context(closing(Compositor(environment)))
    if compositor.offers(POINTERS) and compositor.offers(KEYBOARDS):
        screen = GrimScreen(environment)
        return screen, VirtualSeat(compositor, screen.monitors)
    compositor.close()
    portal = stack.enter_context(closing(Portal(environment, Folders.default().data / "portal-token")))
    remote = RemoteDesktop(portal, environment, stack)
    return remote, remote


BACKEND = Backend(open_wayland)
