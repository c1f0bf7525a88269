"""Tries a model server before any task depends on it, and keeps its key."""

import time
from contextlib import suppress
from dataclasses import dataclass, replace

import keyring
from keyring.errors import KeyringError, PasswordDeleteError

from desktop_agent.domain.chat import FoundModel, Prompt
from desktop_agent.domain.errors import BadInput, Unavailable
from desktop_agent.domain.parts import Setup
from desktop_agent_models.chat.addresses import KEYRING_SERVICE, parse_address
from desktop_agent_models.chat.local_servers import find_models
from desktop_agent_models.chat.served import ServedModel
from desktop_agent_models.chat.wire import Dialect, dialect_named

_SERVED = ("ollama", "openai", "anthropic")
_LONGEST_WAIT_S = 60.0
_QUESTION = Prompt(None, "Reply with the word ready.", most_reply_tokens=32)


@dataclass(frozen=True)
class ServerCheck:
    setup: Setup

    def find(self, endpoint: str) -> list[FoundModel]:
        return find_models(endpoint)

    def try_out(self, choice: str, endpoint: str) -> str:
        dialect, model = _dialect(choice), choice.partition(":")[2].strip()
        if not model:
            raise BadInput("The model has no name; give the one that the server knows it by.")
        wait_s = min(self.setup.settings.model_timeout_s, _LONGEST_WAIT_S)
        settings = self.setup.settings.model_copy(update={"endpoint": endpoint or None, "model_timeout_s": wait_s})
        server, began = ServedModel(dialect, model, replace(self.setup, settings=settings)), time.monotonic()
        server.complete(_QUESTION)
        return f"{model} answered in {time.monotonic() - began:.1f} s."

    def store_key(self, choice: str, endpoint: str, key: str) -> str:
        dialect, key = _dialect(choice), key.strip()
        address, variable = parse_address(endpoint or dialect.default_url()), dialect.key_variable
        if address.is_loopback:
            raise BadInput(f"A server on this machine gets no key from the keyring; if it needs one, set {variable}.")
        if not (key.isascii() and key.isprintable()):
            raise BadInput("This has a character that no key has; copy the key again.")
        try:
            if key:
                keyring.set_password(KEYRING_SERVICE, address.host, key)
            else:
                with suppress(PasswordDeleteError):
                    keyring.delete_password(KEYRING_SERVICE, address.host)
        except KeyringError as error:
            raise Unavailable(f"The system keyring is locked or missing; unlock it, or set {variable}.") from error
        return address.host


def _dialect(choice: str) -> Dialect:
    if (name := choice.partition(":")[0]) not in _SERVED:
        raise BadInput(f'"{name}" is no kind of server; choose one of {", ".join(_SERVED)}.')
    return dialect_named(name)
