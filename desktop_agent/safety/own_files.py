"""The policy, the settings and the plugins. Whoever can change them can allow anything, so no run may."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import psutil

from desktop_agent.domain.folders import Folders
from desktop_agent.domain.windows import Window
from desktop_agent.safety.saving import shows_file

OUR_NAME = re.compile(r"desktop[-_]agent", re.IGNORECASE)
_RUNS_US = re.compile(rf"(?:^|[;&|(`]|\s-m|sudo|bin/)\s*{OUR_NAME.pattern}(?:\s|$)", re.MULTILINE)
_PATH_IN_TITLE = re.compile(r"[~/][^\s()]*/[^\s()]*")
_LONGEST_PATH = 4096
_SETTINGS_FOLDERS = ("AppData", "Library")


def first_hidden(paths: Iterable[Path], home: Path) -> Path | None:
    """Hidden folders hold keys, and files that are run at each login."""
    for path in paths:
        real = Path(os.path.realpath(path.parent), path.name)
        parts = real.relative_to(base).parts if real.is_relative_to(base := home.resolve()) else real.parts
        if any(part[0] == "." for part in parts) or (parts[:1] and parts[0] in _SETTINGS_FOLDERS):
            return path
    return None


class OwnFiles:
    def __init__(self, folders: Folders, home: Path) -> None:
        self._folders = folders
        self._home = home
        self._files = (folders.policy_file, folders.settings_file)

    def among(self, paths: Iterable[Path]) -> Path | None:
        """The first that is one of them, lies among the plugins, or is the folder that holds them."""
        exact = {os.path.realpath(one) for one in (*self._files, self._folders.config)} - {os.path.realpath(self._home)}
        plugins = os.path.realpath(self._folders.plugins)
        real = {path: os.path.realpath(path) for path in paths if "\0" not in str(path)}
        return next((path for path, one in real.items() if one in exact or Path(one).is_relative_to(plugins)), None)

    def within(self, folders: Iterable[Path]) -> Path | None:
        """The first of these folders that would take one of them along."""
        holders = {Path(os.path.realpath(one)) for one in (*self._files, self._folders.plugins)}
        holders = {parent for one in holders for parent in one.parents}
        return next((one for one in folders if Path(os.path.realpath(one)) in holders), None)

    def named_as(self, text: str) -> Path | None:
        """The text is a path, as in a file dialog's field."""
        written = re.sub(r"^(?:file://|~/?|\$HOME/?|\$\{HOME\}/?)", "", text.strip().strip('"'))
        return self.among([self._home / written]) if set(text) & {"/", os.sep} and len(text) < _LONGEST_PATH else None

    def named_in_command(self, command: str) -> Path | None:
        """Our own command counts too: it changes settings and plugins, and it can start a run with --yes."""
        by_path = next(filter(None, map(self.named_as, re.split(r"""[\s"'<>|;&()=]+""", command))), None)
        spelled_out = (one for one in (*self._files, self._folders.plugins) if str(one) in command)
        return by_path or next(spelled_out, None) or (self._folders.config if _RUNS_US.search(command) else None)

    def has_name(self, text: str) -> bool:
        return text.strip() in (one.name for one in self._files)

    def shown_by(self, window: Window) -> Path | None:
        """The one that an editor has open. A title with only the name counts, unless it is known to be another."""
        title = window.title
        if found := self.among(self._home / one.removeprefix("~/") for one in _PATH_IN_TITLE.findall(title)):
            return found
        plugins = [one for one in self._folders.plugins.rglob("*.py") if one.name in title] if ".py" in title else []
        for path in (*self._files, *plugins):
            is_shown = path.name in title and shows_file(title, path, self._home)
            if is_shown or (is_shown is None and path.exists() and not self._was_given_another(window, path)):
                return path
        return None

    def listed_in(self, shown: str) -> Path | None:
        """The folder that a file manager or a file dialog is in, by the words that it shows."""
        config, words = self._folders.config, set(re.split(r"[\s/]+", shown))
        is_inside = config != self._home and config.name in words
        if is_inside and words & {one.name for one in self._files}:
            return config
        return None

    def _was_given_another(self, window: Window, path: Path) -> bool:
        with suppress(psutil.Error, OSError):
            if window.pid:
                process = psutil.Process(window.pid)
                given = [Path(process.cwd(), one) for one in process.cmdline() if Path(one).name == path.name]
                return bool(given) and not self.among(given)
        return False
