"""Connects to an X server and assembles the Desktop."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress

from mss import MSS, ScreenShotError
from Xlib.error import ConnectionClosedError

from desktop_agent.desktop.atspi.reader import AtspiAccessibility
from desktop_agent.desktop.capture import MssScreen
from desktop_agent.desktop.clipboard.client import KeptClipboard
from desktop_agent.desktop.launcher import XdgLauncher
from desktop_agent.desktop.x11.connection import authority, cannot_open, connection
from desktop_agent.desktop.x11.keyboard import X11Keyboard
from desktop_agent.desktop.x11.listener import X11Listener
from desktop_agent.desktop.x11.pointer import X11Pointer
from desktop_agent.desktop.x11.screen import monitors_of
from desktop_agent.desktop.x11.selection import X11Selection
from desktop_agent.desktop.x11.windows import X11Windows
from desktop_agent.domain.backends import Backend
from desktop_agent.domain.desktop import Desktop
from desktop_agent.domain.errors import Unavailable


@contextmanager
def open_x11(environment: Mapping[str, str], with_accessibility: bool) -> Iterator[Desktop]:
    name = environment.get("DISPLAY", "")
    with ExitStack() as stack:
        display, grabber = stack.enter_context(connection(environment)), stack.enter_context(_grabber(environment))
        if not display.has_extension("XTEST"):
            raise Unavailable(f"The display {name} takes no input from programs; enable its XTEST extension.")
        # Requests about a window that has just closed fail harmlessly.
        display.set_error_handler(lambda *_: None)
        windows = X11Windows(display)
        accessibility = None
        if with_accessibility:
            accessibility = AtspiAccessibility(environment, windows.root_text("AT_SPI_BUS"))
            stack.callback(accessibility.close)
        try:
            yield Desktop(
                MssScreen(grabber, lambda: monitors_of(display)),
                X11Pointer(display),
                X11Keyboard(display, windows),
                windows,
                XdgLauncher(environment),
                accessibility,
                selection=X11Selection(stack.enter_context(connection(environment))),
                clipboard=stack.enter_context(closing(KeptClipboard("x11", environment))),
            )
        except ConnectionClosedError as error:
            raise Unavailable(f"Screen capture ended because the display {name} closed; start it again.") from error


@contextmanager
def _grabber(environment: Mapping[str, str]) -> Iterator[MSS]:
    try:
        with authority(environment):
            grabber = MSS(display=environment.get("DISPLAY", ""))
    except (ScreenShotError, OSError) as error:
        raise cannot_open(environment) from error
    try:
        yield grabber
    finally:
        with suppress(ScreenShotError, AssertionError, OSError):  # mss asserts when an X server has died.
            grabber.close()


BACKEND = Backend(open_x11, X11Listener)
