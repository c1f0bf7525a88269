"""A session of the RemoteDesktop and ScreenCast portals, which GNOME and KDE have."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from jeepney import new_method_call

from desktop_agent.desktop.wayland.portal_bus import PortalBus, plain, portal_named
from desktop_agent.desktop.wayland.streams import Stream, placed
from desktop_agent.domain.errors import Unavailable
from desktop_agent.domain.files import write_atomically
from desktop_agent.domain.geometry import Rect

_REMOTE, _CAST = portal_named("portal.RemoteDesktop"), portal_named("portal.ScreenCast")
_KEYBOARD_AND_POINTER, _MONITORS, _UNTIL_REVOKED = 3, 1, 2
_NO_PORTAL = (
    "This Wayland compositor lets no program send input (it has neither the RemoteDesktop portal nor the wlroots"
    " protocols); use the private desktop (--private), or log in with X11."
)
_ENDED = "The desktop ended remote control; start again and allow it, or use --private."
_REFUSED = (
    "Remote control was not allowed; start again, allow interaction and share every monitor in the system's dialog,"
    " or use --private."
)


class Portal:
    def __init__(self, environment: Mapping[str, str], token_file: Path) -> None:
        """Asks the person nothing yet. `token_file` keeps their consent, on portals that can."""
        self._token_file = token_file
        self._session = ""
        try:
            self._bus = PortalBus(environment, _REFUSED, _ENDED)
        except Unavailable as error:
            raise Unavailable(_NO_PORTAL) from error
        try:
            self._can_remember = self._bus.version_of(_REMOTE) >= 2
        except Unavailable as error:
            self.close()
            raise Unavailable(_NO_PORTAL) from error

    def close(self) -> None:
        """The session ends with the connection."""
        self._bus.close()

    def start(self, monitors: Sequence[Rect]) -> list[Stream]:
        """Shows the system's dialog, unless the person has agreed before."""
        self._session = self._bus.create_session(_REMOTE)
        remembering = self._remembering() if self._can_remember else {}
        self._bus.request(
            _REMOTE, "SelectDevices", "o", self._session, types=("u", _KEYBOARD_AND_POINTER), **remembering
        )
        self._bus.request(_CAST, "SelectSources", "o", self._session, types=("u", _MONITORS), multiple=("b", True))
        granted = self._bus.request(_REMOTE, "Start", "os", self._session, "")
        if ~granted.get("devices", 0) & _KEYBOARD_AND_POINTER or not granted.get("streams"):
            raise Unavailable(_REFUSED)
        if token := granted.get("restore_token"):
            with suppress(OSError):
                write_atomically(self._token_file, token.encode())
        return placed({node: plain(details) for node, details in granted["streams"]}, monitors)

    def open_pipewire(self) -> int:
        """A descriptor, which the caller closes."""
        (remote,) = self._bus.call(new_method_call(_CAST, "OpenPipeWireRemote", "oa{sv}", (self._session, {})))
        return int(remote.to_raw_fd())

    def notify(self, what: str, signature: str, *arguments: object) -> None:
        self._bus.call(
            new_method_call(_REMOTE, f"Notify{what}", f"oa{{sv}}{signature}", (self._session, {}, *arguments))
        )

    def _remembering(self) -> dict[str, tuple[str, object]]:
        options: dict[str, tuple[str, object]] = {"persist_mode": ("u", _UNTIL_REVOKED)}
        with suppress(OSError, ValueError):
            options["restore_token"] = ("s", self._token_file.read_text("ascii"))
            self._token_file.unlink()  # It is good for one use, and a damaged one must not fail every session.
        return options
