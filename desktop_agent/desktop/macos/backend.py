"""Assembles the Desktop on macOS."""

from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path

import ApplicationServices as Ax
import mss.darwin
import Quartz

from desktop_agent.desktop.capture import MssScreen
from desktop_agent.desktop.clipboard.client import KeptClipboard
from desktop_agent.desktop.macos.input import MacKeyboard, MacPointer
from desktop_agent.desktop.macos.launcher import BundleLauncher
from desktop_agent.desktop.macos.permissions import Permission, require
from desktop_agent.desktop.macos.windows import MacWindows, monitors
from desktop_agent.desktop.portable.accessibility import Xa11yAccessibility
from desktop_agent.desktop.portable.listener import ChildListener
from desktop_agent.domain.backends import Backend
from desktop_agent.domain.desktop import Desktop
from desktop_agent.domain.errors import Unavailable
from desktop_agent.domain.listening import Listener

_CAPTURE = Permission(
    "Screen Recording",
    "Privacy_ScreenCapture",
    Quartz.CGPreflightScreenCaptureAccess,
    Quartz.CGRequestScreenCaptureAccess,
)
_CONTROL = Permission(
    "Accessibility",
    "Privacy_Accessibility",
    Ax.AXIsProcessTrusted,
    lambda: Ax.AXIsProcessTrustedWithOptions({Ax.kAXTrustedCheckOptionPrompt: True}),
)
_HEARING = Permission(
    "Input Monitoring", "Privacy_ListenEvent", Quartz.CGPreflightListenEventAccess, Quartz.CGRequestListenEventAccess
)


@contextmanager
def open_macos(environment: Mapping[str, str], with_accessibility: bool) -> Iterator[Desktop]:
    if not monitors():
        raise Unavailable("There is no display; start this in a session that is logged in, with the screen awake.")
    require(_CAPTURE, _CONTROL)
    # By default mss shrinks a Retina display to one pixel a point, and small text with it.
    mss.darwin.IMAGE_OPTIONS &= ~mss.darwin.kCGWindowImageNominalResolution
    windows = MacWindows()
    with mss.MSS() as grabber, closing(KeptClipboard("macos", environment)) as clipboard:
        yield Desktop(
            MssScreen(grabber, monitors),
            MacPointer(),
            MacKeyboard(windows.let_focused_catch_up),
            windows,
            BundleLauncher([Path("/Applications"), Path("/System/Applications"), Path.home() / "Applications"]),
            Xa11yAccessibility() if with_accessibility else None,
            clipboard=clipboard,
        )


def _listener(environment: Mapping[str, str]) -> Listener:
    require(_HEARING)
    return ChildListener(environment)


BACKEND = Backend(open_macos, _listener)
