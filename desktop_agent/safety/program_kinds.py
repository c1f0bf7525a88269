"""What kind of program a window belongs to. A key means different things in each."""

from contextlib import suppress
from enum import StrEnum
from fnmatch import fnmatchcase

import psutil

from desktop_agent.domain.desktop import Launcher
from desktop_agent.domain.vocabulary import entries
from desktop_agent.domain.windows import Window


class Kind(StrEnum):
    """The first that fits counts."""

    TERMINAL = "terminal"
    FILE_MANAGER = "file_manager"
    MAIL = "mail"
    CHAT = "chat"
    BROWSER = "browser"
    WORKBENCH = "workbench"
    DOCUMENT = "document"
    OTHER = "other"


class ProgramKinds:
    def __init__(self, launcher: Launcher) -> None:
        self._launcher = launcher
        self._known: dict[tuple[str, int | None], Kind] = {}

    def of(self, window: Window) -> Kind:
        if (key := (window.program, window.pid)) not in self._known:
            fitting = (kind for kind in Kind if kind is not Kind.OTHER and self._is(window, kind))
            self._known[key] = next(fitting, Kind.OTHER)
        return self._known[key]

    def _is(self, window: Window, kind: Kind) -> bool:
        names = [window.program.lower()]
        if kind is Kind.TERMINAL and window.pid:  # A terminal can be started under any class.
            with suppress(psutil.Error, OSError):
                names.append(psutil.Process(window.pid).name().lower().removesuffix(".exe"))
        if any(fnmatchcase(name, pattern) for name in names for pattern in entries("programs", kind, "classes")):
            return True
        kinds = entries("programs", kind, "installed")
        return any(application.owns(window) for name in kinds for application in self._launcher.find_all(name))
