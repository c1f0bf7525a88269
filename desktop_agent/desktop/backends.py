"""Picks the back end for a desktop. An environment names the desktop; by default it is the current one."""

import os
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from importlib import import_module
from typing import TYPE_CHECKING

from desktop_agent.domain.backends import BACKEND_VARIABLE, Backend
from desktop_agent.domain.errors import BadInput, Unavailable

if TYPE_CHECKING:
    from desktop_agent.domain.desktop import Desktop
    from desktop_agent.domain.listening import Listener

_BUILT_IN = {"x11": "linux", "wayland": "linux", "windows": "win32", "macos": "darwin"}
"""Each is a folder here, imported only when chosen: its libraries exist on its own system alone."""
_added: dict[str, Backend] = {}


def register_backend(name: str, backend: Backend) -> None:
    """Make a plugin's back end known to this process. DESKTOP_AGENT_BACKEND=NAME chooses it."""
    if name in _BUILT_IN:
        raise BadInput(f'The back end "{name}" is built in; give yours another name.')
    _added[name] = backend


def open_desktop(
    environment: Mapping[str, str] | None = None, accessibility: bool = True
) -> AbstractContextManager["Desktop"]:
    """Raises Unavailable when there is no desktop, or it cannot be driven."""
    environment = os.environ if environment is None else environment
    return _backend(backend_name(environment)).open(environment, accessibility)


def open_listener(environment: Mapping[str, str] | None = None) -> "Listener":
    """Raises Unavailable, with the reason, where the person's input cannot be heard. So may `listening`."""
    environment = os.environ if environment is None else environment
    name = backend_name(environment)
    if listener := _backend(name).listener:
        return listener(environment)
    raise Unavailable(
        f"This desktop ({name}) lets no program hear the mouse and keyboard, so there is no stop key and no recording;"
        " use the private desktop (--private), or log in with X11."
    )


def hearing_shortcut(
    chord: Sequence[str], pressed: Callable[[], None], environment: Mapping[str, str] | None = None
) -> AbstractContextManager[str]:
    """For a desktop that has no listener. It gives the key that the desktop has bound, or raises Unavailable."""
    environment = os.environ if environment is None else environment
    if backend_name(environment) != "wayland":
        raise Unavailable("Only a Wayland desktop binds shortcuts for other programs.")
    from desktop_agent.desktop.wayland import stop_key

    return stop_key.hearing_shortcut(chord, environment, pressed)


def desktop_name(environment: Mapping[str, str] | None = None) -> str:
    """Equal in all of a person's processes on one desktop, and fit for a file name. It opens nothing."""
    environment = os.environ if environment is None else environment
    if sys.platform != "linux":
        place = sys.platform
    elif _is_wayland(environment):
        place = "wayland-" + environment.get("WAYLAND_DISPLAY", "wayland-0").rpartition("/")[2].removeprefix("wayland-")
    else:
        host, _, number = environment.get("DISPLAY", "").rpartition(":")
        place = "-".join(filter(None, ["x11", host.removeprefix("unix"), number.partition(".")[0]]))
    return re.sub(r"[^\w.-]", "_", place)


def backend_name(environment: Mapping[str, str]) -> str:
    if chosen := environment.get(BACKEND_VARIABLE):
        return chosen
    if sys.platform != "linux":
        if own := _built_in_here():
            return own[0]
        raise Unavailable("Desktop Agent cannot drive this system's desktop; it needs Linux, Windows or macOS.")
    if _is_wayland(environment):  # Its DISPLAY is XWayland's, which shows the other programs as black.
        return "wayland"
    if not environment.get("DISPLAY"):
        raise Unavailable("There is no display (DISPLAY is not set); start this on a desktop, or use --private.")
    return "x11"


def _built_in_here() -> list[str]:
    return [name for name, platform in _BUILT_IN.items() if platform == sys.platform]


def _is_wayland(environment: Mapping[str, str]) -> bool:
    return bool(environment.get("WAYLAND_DISPLAY")) or environment.get("XDG_SESSION_TYPE") == "wayland"


def _backend(name: str) -> Backend:
    if name in _added:
        return _added[name]
    if name not in _built_in_here():
        known = ", ".join([*_built_in_here(), *_added])
        raise BadInput(f'There is no back end "{name}" here; unset {BACKEND_VARIABLE} or choose one of {known}.')
    try:
        backend: Backend = import_module(f"desktop_agent.desktop.{name}.backend").BACKEND
    except ImportError as error:
        raise Unavailable(f"The package {error.name} cannot be loaded; install Desktop Agent again.") from error
    return backend
