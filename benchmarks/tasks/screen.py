"""The benchmark's own hands on its private desktop, which share no code with the agent's."""

import os
import re
import signal
import subprocess
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

import psutil

from desktop_agent.desktop import reaper
from desktop_agent.desktop.private import PrivateDesktop


class SetUpFailed(Exception):
    """The episode could not be prepared, which says nothing about the agent."""


def wait_for(condition: Callable[[], object], timeout_s: float) -> bool:
    deadline = time.monotonic() + timeout_s
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.1)
    return True


def wait_until_quiet(pid: int, timeout_s: float = 10) -> None:
    """Until the process and its children have wanted no processor for a few looks in a row."""
    busy: list[bool] = []

    def is_quiet() -> bool:
        try:
            root = psutil.Process(pid)
            busy.append(any(one.status() == psutil.STATUS_RUNNING for one in [root, *root.children(recursive=True)]))
        except psutil.Error:
            busy.append(psutil.pid_exists(pid))
        return busy[-3:] == [False] * 3

    wait_for(is_quiet, timeout_s)


class Screen:
    def __init__(self, desktop: PrivateDesktop) -> None:
        self.desktop = desktop
        self._started: list[subprocess.Popen[bytes]] = []

    def windows(self) -> list[str]:
        return re.findall(r"0x[0-9a-f]+", self._output("xprop", "-root", "_NET_CLIENT_LIST"))

    def titles(self) -> dict[str, str]:
        return {window: self._output("xdotool", "getwindowname", window).strip() for window in self.windows()}

    def start(self, command: Sequence[str], title: str) -> None:
        before = self.windows()
        self._started.append(self.desktop.spawn(command))
        self.await_window(title, before, self._started[-1].pid)

    def await_window(self, title: str, before: Sequence[str], pid: int) -> None:
        if not wait_for(lambda: self._find(title, before), 45):
            raise SetUpFailed(f"No window with {title!r} in its title appeared.")
        wait_until_quiet(pid)
        if window := self._find(title, before):
            self._output("xdotool", "windowactivate", "--sync", window)

    def press(self, keys: str, title: str | None = None) -> None:
        if title is None:
            self._output("xdotool", "key", keys)
        elif window := self._find(title):
            self._output("xdotool", "windowactivate", "--sync", window, "key", keys)

    def copied_from(self, title: str) -> str:
        """What Ctrl+C copies in the window with this title."""
        self.empty_clipboard()
        self.press("ctrl+c", title)
        wait_for(self._clipboard, 2)
        return self._clipboard()

    def empty_clipboard(self) -> None:
        self.desktop.spawn(["xclip", "-selection", "clipboard", os.devnull]).wait()
        wait_for(lambda: not self._clipboard(), 2)

    def clear(self, keep_pid: int | None = None) -> None:
        """End every program that has a window here, the ones that the agent opened included."""
        owners = {self._output("xdotool", "getwindowpid", window).strip() for window in self.windows()}
        for pid in {int(owner) for owner in owners if owner.isdigit()} - {keep_pid}:
            with suppress(psutil.Error):
                process = psutil.Process(pid)
                if process.environ().get(reaper.MARK) == self.desktop.environment[reaper.MARK]:
                    process.kill()
        while self._started:
            child = self._started.pop()
            with suppress(ProcessLookupError):
                os.killpg(child.pid, signal.SIGKILL)
            child.wait()
        if keep_pid is None:  # The next program may get the same window id.
            wait_for(lambda: not self.windows(), 3)
        self.empty_clipboard()
        self._output("xdotool", "mousemove", "1270", "790")

    def _clipboard(self) -> str:
        return self._output("xclip", "-selection", "clipboard", "-out")

    def _find(self, title: str, excluded: Sequence[str] = ()) -> str | None:
        return next((one for one, name in self.titles().items() if title in name and one not in excluded), None)

    def _output(self, *command: str) -> str:
        try:
            return subprocess.run(
                command, env=self.desktop.environment, capture_output=True, text=True, errors="replace", timeout=5
            ).stdout
        except subprocess.TimeoutExpired:
            return ""
