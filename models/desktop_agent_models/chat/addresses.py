"""Where a server is, and the key that it wants."""

import ipaddress
import os
from dataclasses import dataclass
from urllib.parse import urlsplit

from desktop_agent.domain.errors import BadInput

KEYRING_SERVICE = "desktop-agent-models"
"""Apart from the secrets that a task may type."""


@dataclass(frozen=True)
class Address:
    url: str
    host: str

    @property
    def is_loopback(self) -> bool:
        try:
            address = ipaddress.ip_address(self.host)
        except ValueError:
            return self.host == "localhost"
        return address.is_loopback or address.is_unspecified


def parse_address(url: str) -> Address:
    """The errors do not quote the address, which may hold a key."""
    try:
        parts = urlsplit(url.strip())
        is_whole = parts.scheme in ("http", "https") and parts.port != 0 and url.isprintable()
    except ValueError:
        is_whole = False
    if not is_whole or not parts.hostname:
        raise BadInput("The endpoint is not a web address; write it like http://127.0.0.1:8080/v1.")
    if parts.username or parts.password or parts.query or parts.fragment:
        raise BadInput("The endpoint may hold no name, password or query; put the key in the environment or keyring.")
    return Address(parts.geturl().rstrip("/"), parts.hostname)


def find_key(variable: str | None, address: Address) -> str | None:
    """From the environment, or else from the system keyring under the host's name."""
    key = ((variable and os.environ.get(variable)) or _from_keyring(address) or "").strip()
    if not (key.isascii() and key.isprintable()):
        raise BadInput(f"The key for {address.host} has a character that no key has; {how_to_set(variable, address)}.")
    return key or None


def how_to_set(variable: str | None, address: Address) -> str:
    keyring = "" if address.is_loopback else f"run `keyring set {KEYRING_SERVICE} {address.host}`"
    return " or ".join(filter(None, (variable and f"set {variable}", keyring)))


def _from_keyring(address: Address) -> str | None:
    if address.is_loopback:  # Asking may open a dialog to unlock the keyring.
        return None
    import keyring
    from keyring.errors import KeyringError

    try:
        return keyring.get_password(KEYRING_SERVICE, address.host)
    except KeyringError:
        return None
