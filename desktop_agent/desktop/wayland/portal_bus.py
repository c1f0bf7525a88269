"""Calls to the desktop's portals, on a connection of their own. Their sessions end with it."""

import secrets
from collections import deque
from collections.abc import Mapping
from typing import Any

from jeepney import DBusAddress, DBusErrorResponse, MatchRule, Message, Properties, message_bus, new_method_call
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

from desktop_agent.domain.errors import Unavailable

_SERVICE, _PATH = "org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop"
_CALL_TIMEOUT_S = 30.0
_CONSENT_TIMEOUT_S = 120.0


def portal_named(interface: str) -> DBusAddress:
    return DBusAddress(_PATH, _SERVICE, f"org.freedesktop.{interface}")


class PortalBus:
    def __init__(self, environment: Mapping[str, str], refused: str, ended: str) -> None:
        """The two messages are for a request that the person turns down, and for a call that fails."""
        self._refused, self._ended = refused, ended
        try:
            self.connection = open_dbus_connection(environment["DBUS_SESSION_BUS_ADDRESS"], enable_fds=True)
        except (KeyError, OSError, ValueError, RuntimeError) as error:
            raise Unavailable(ended) from error

    def close(self) -> None:
        self.connection.close()

    def version_of(self, portal: DBusAddress, timeout_s: float = _CALL_TIMEOUT_S) -> int:
        return int(self.call(Properties(portal).get("version"), timeout_s)[0][1])

    def create_session(self, portal: DBusAddress) -> str:
        return str(self.request(portal, "CreateSession", "", session_handle_token=("s", _token()))["session_handle"])

    def request(self, portal: DBusAddress, method: str, signature: str, *arguments: object, **options: object) -> Any:
        """The answer comes as a signal, which is listened for first so that it cannot be missed."""
        token, sender = _token(), self.connection.unique_name[1:].replace(".", "_")
        rule = MatchRule(type="signal", member="Response", path=f"{_PATH}/request/{sender}/{token}")
        self.call(message_bus.AddMatch(rule))
        body = (*arguments, {**options, "handle_token": ("s", token)})
        with self.connection.filter(rule, queue=deque()) as answers:
            self.call(new_method_call(portal, method, f"{signature}a{{sv}}", body))
            try:
                refusal, results = self.connection.recv_until_filtered(answers, timeout=_CONSENT_TIMEOUT_S).body
            except OSError as error:
                raise Unavailable(self._refused) from error
        if refusal:
            raise Unavailable(self._refused)
        return plain(results)

    def call(self, message: Message, timeout_s: float = _CALL_TIMEOUT_S) -> Any:
        try:
            return unwrap_msg(self.connection.send_and_get_reply(message, timeout=timeout_s))
        except (DBusErrorResponse, OSError) as error:
            raise Unavailable(self._ended) from error


def plain(variants: Mapping[str, tuple[str, Any]]) -> dict[str, Any]:
    return {name: value for name, (_, value) in variants.items()}


def _token() -> str:
    return f"desktop_agent_{secrets.token_hex(8)}"
