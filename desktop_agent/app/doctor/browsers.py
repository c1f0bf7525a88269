"""Finds the running browsers that report no pages to accessibility, and says how to turn that on."""

import sys
from collections.abc import Iterator
from contextlib import suppress

import psutil

from desktop_agent.desktop.launcher import PAGES_FLAG, is_chromium
from desktop_agent.domain.desktop import Desktop
from desktop_agent.domain.windows import Window

_BARS_SHARE = 0.2


class BrowserAdvice:
    def __init__(self, desktop: Desktop) -> None:
        self._accessibility = desktop.accessibility
        self._asked: set[int] = set()

    def about(self, *windows: Window | None) -> Iterator[str]:
        """Once for each browser. On Windows and macOS it is the reader that turns a browser's reports on."""
        for window in windows:
            if sys.platform == "linux" and window and window.pid and window.pid not in self._asked:
                self._asked.add(window.pid)
                if (start := _missing_start(window)) and self._is_mute(window):
                    yield (
                        f"{window.program} was started without accessibility, so its pages are read from pixels, which"
                        " is slower and less exact. Close all its windows, and let a task open it or start it with"
                        f" `{start}`."
                    )

    def _is_mute(self, window: Window) -> bool:
        """A screen reader, or a setting of the desktop, may have turned it on."""
        if not self._accessibility or window.minimized:
            return False
        controls = self._accessibility.controls(window, False)
        page_top = window.area.top + _BARS_SHARE * window.area.height
        # Chromium may report its bars alone. Firefox reports all or nothing, and its page a moment after the bars.
        return all(one.area.top < page_top for one in controls) if is_chromium(window.program) else not controls


def _missing_start(window: Window) -> str:
    """The command that turns it on; empty for another program, and for a browser that was started so."""
    program = window.program.lower()
    with suppress(psutil.Error, OSError):
        process = psutil.Process(window.pid)
        if is_chromium(program) and PAGES_FLAG not in " ".join(process.cmdline()):
            return f"ACCESSIBILITY_ENABLED=1 {program} {PAGES_FLAG}"
        if program.startswith("firefox") and process.environ().get("GNOME_ACCESSIBILITY") != "1":
            return f"GNOME_ACCESSIBILITY=1 {program}"
    return ""
