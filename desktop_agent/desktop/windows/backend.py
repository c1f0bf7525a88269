"""Assembles the Desktop on Windows."""

from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager

from mss import MSS, ScreenShotError

from desktop_agent.desktop.capture import MssScreen
from desktop_agent.desktop.clipboard.client import KeptClipboard
from desktop_agent.desktop.portable.accessibility import Xa11yAccessibility
from desktop_agent.desktop.portable.listener import ChildListener
from desktop_agent.desktop.windows.input import WindowsKeyboard, WindowsPointer, type_character
from desktop_agent.desktop.windows.launcher import StartMenuLauncher
from desktop_agent.desktop.windows.monitors import monitors, use_physical_pixels
from desktop_agent.desktop.windows.passwords import is_password_at
from desktop_agent.desktop.windows.windows import Win32Windows
from desktop_agent.domain.backends import Backend
from desktop_agent.domain.desktop import Desktop
from desktop_agent.domain.errors import Unavailable


@contextmanager
def open_windows(environment: Mapping[str, str], with_accessibility: bool) -> Iterator[Desktop]:
    use_physical_pixels()
    try:
        grabber = MSS()
    except ScreenShotError as error:
        raise Unavailable("There is no desktop to capture; start this in a session that is signed in.") from error
    windows = Win32Windows()
    accessibility = Xa11yAccessibility(is_password_at)
    with grabber, closing(KeptClipboard("windows", environment)) as clipboard:
        yield Desktop(
            MssScreen(grabber, monitors),
            WindowsPointer(),
            WindowsKeyboard(type_character, windows.let_focused_catch_up),
            windows,
            StartMenuLauncher(environment),
            accessibility if with_accessibility else None,
            clipboard=clipboard,
        )


BACKEND = Backend(open_windows, ChildListener)
