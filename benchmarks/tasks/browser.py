"""A visible Chromium. Its debugging pipe only sets pages up and reads scores; the agent never has it."""

import fcntl
import json
import os
import select
import shlex
import signal
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from benchmarks.tasks.screen import SetUpFailed
from desktop_agent.desktop.private import PrivateDesktop

_REPLY_TIMEOUT_S = 60
_FLAGS = (
    "--no-first-run", "--no-default-browser-check", "--disable-gpu", "--disable-quic", "--disable-sync",
    "--disable-background-networking", "--disable-component-update", "--no-proxy-server", "--test-type",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--password-store=basic",
    "--hide-crash-restore-bubble", "--disable-features=Translate", "--lang=en-US",
)  # fmt: skip
_FIREFOX_SETTINGS = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "browser.aboutwelcome.enabled": False,
    "browser.preonboarding.enabled": False,
    "browser.sessionstore.resume_from_crash": False,
    "browser.shell.checkDefaultBrowser": False,
    "browser.startup.homepage_override.mstone": "ignore",
    "browser.translations.automaticallyPopup": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "security.sandbox.warn_unprivileged_namespaces": False,
    "termsofuse.bypassNotification": True,
    "toolkit.startup.max_resumed_crashes": -1,
}


def chromium_command(profile: Path, accessibility: bool = True) -> list[str]:
    options = ["--no-sandbox"] * (os.geteuid() == 0) + ["--force-renderer-accessibility"] * accessibility
    return ["chromium", *_FLAGS, f"--user-data-dir={profile}", *options]


def firefox_command(profile: Path) -> list[str]:
    """With a profile that shows no welcome and looks up no name, so that it stays off the network."""
    profile.mkdir(exist_ok=True)
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in _FIREFOX_SETTINGS.items())
    (profile / "user.js").write_text("\n".join(lines))
    return ["firefox-esr", "--no-remote", "--profile", str(profile)]


class Browser:
    def __init__(self, desktop: PrivateDesktop, profile: Path, accessibility: bool, flags: Sequence[str]) -> None:
        command = chromium_command(profile, accessibility)
        _write_menu_entry(Path(desktop.environment["HOME"]), command)
        (its_input, self._requests), (self._replies, its_output) = os.pipe(), os.pipe()
        # Chromium wants descriptors 3 and 4; high numbers cannot collide with them on the way.
        passed = [fcntl.fcntl(end, fcntl.F_DUPFD, 100) for end in (its_input, its_output)]
        redirect = 'exec "$@" 3<&{} 4>&{}'.format(*passed)
        self.process = desktop.spawn(
            ["bash", "-c", redirect, "bash", *command, "--remote-debugging-pipe", *flags],
            {"ACCESSIBILITY_ENABLED": "1"} if accessibility else None,
            passed,
        )
        for end in (its_input, its_output, *passed):
            os.close(end)
        self._ids = count(1)
        self._unread = b""

    def call(self, method: str, session: str | None = None, **parameters: object) -> Any:
        request = {"id": next(self._ids), "method": method, "params": parameters}
        try:
            os.write(self._requests, json.dumps(request | ({"sessionId": session} if session else {})).encode() + b"\0")
        except OSError as error:
            raise SetUpFailed("Chromium has ended.") from error
        while (reply := self._next_message()).get("id") != request["id"]:
            continue
        if "error" in reply:
            raise SetUpFailed(f"Chromium refused {method}: {reply['error']['message']}")
        return reply["result"]

    def pages(self) -> list[str]:
        return [one["targetId"] for one in self.call("Target.getTargets")["targetInfos"] if one["type"] == "page"]

    def close(self) -> None:
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        os.close(self._requests)
        os.close(self._replies)

    def _next_message(self) -> Any:
        while b"\0" not in self._unread:
            is_ready = select.select([self._replies], [], [], _REPLY_TIMEOUT_S)[0]
            if not (is_ready and (chunk := os.read(self._replies, 65536))):
                raise SetUpFailed("Chromium does not answer.")
            self._unread += chunk
        message, self._unread = self._unread.split(b"\0", 1)
        return json.loads(message)


def _write_menu_entry(home: Path, command: Sequence[str]) -> None:
    """If the agent launches the browser itself, it gets this one, which stays off the network."""
    entry = home / ".local/share/applications/chromium.desktop"
    entry.parent.mkdir(parents=True, exist_ok=True)
    quoted = shlex.join(command).replace("'", '"')
    entry.write_text(
        "[Desktop Entry]\nType=Application\nName=Chromium Web Browser\nGenericName=Web Browser\n"
        f"Categories=Network;WebBrowser;\nStartupWMClass=chromium\nExec={quoted}\n"
    )
