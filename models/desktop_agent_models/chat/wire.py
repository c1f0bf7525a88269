"""What the protocols have in common."""

import base64
import io
import re
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from typing import Any

import PIL.Image

from desktop_agent.domain.chat import Completion, Prompt
from desktop_agent_models.chat.addresses import Address

_ANSWER_AS_THOUGHT = re.compile(r"(?:\A[{\[(].*[)\]}]|\A```.*```|<tool_call>(?!.*<tool_call>).*</tool_call>)\Z", re.S)


@dataclass(frozen=True)
class Call:
    address: Address
    key: str | None
    model: str
    prompt: Prompt
    context_tokens: int
    refused: frozenset[str]
    """The parameters that this server has turned down."""

    @property
    def http_options(self) -> dict[str, Any]:
        """A redirect, or a proxy for a loopback address, would take a screenshot to a host that nobody agreed to."""
        options = {"follow_redirects": False, "trust_env": not self.address.is_loopback}
        is_plain = self.address.is_loopback and self.address.url.startswith("http:")
        return {**options, "verify": False} if is_plain else options  # Without TLS, loading certificates is a waste.


class Rejected(Exception):
    """The server answered with an error."""

    def __init__(self, status: int, body: object, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(status)
        self.status, self.message = status, _message(body)
        self.retry_after_s: float | None = None
        with suppress(ValueError):
            self.retry_after_s = float((headers or {}).get("retry-after", ""))


class Unreachable(Exception):
    """The connection could not be made, or broke."""


@dataclass(frozen=True)
class Dialect:
    send: Callable[[Call], Awaitable[Completion]]
    """One attempt. Raises Rejected or Unreachable."""
    default_url: Callable[[], str]
    key_variable: str
    optional: Mapping[str, str]
    """The parameters that a call can do without, each with a pattern for the error that turns it down."""


def dialect_named(name: str) -> Dialect:
    """Imports its client library, which takes seconds."""
    dialect: Dialect = import_module(f"{__package__}.{name}_dialect").DIALECT
    return dialect


def _message(body: object) -> str:
    if isinstance(body, Mapping) and (inner := body.get("error") or body.get("message") or body.get("detail")):
        return _message(inner)
    return " ".join(str(body).split())


def as_base64(picture: PIL.Image.Image) -> str:
    buffer = io.BytesIO()
    picture.save(buffer, "PNG", compress_level=3)
    return base64.b64encode(buffer.getvalue()).decode()


def answer_in(content: str | None, call_arguments: Sequence[str], thinking: str | None) -> str:
    """A server parses Qwen's tags itself, even unasked, and files what has no closing tag before it as thinking.

    Prose is never taken from there: a point in it may be one that the model went on to reject.
    """
    misfiled = _ANSWER_AS_THOUGHT.search((thinking or "").strip())
    return "\n".join(call_arguments) or (content or "").strip() or (misfiled[0] if misfiled else "")


def without_reasoning(text: str) -> str:
    """The opening tag may have been part of the prompt. One inside the answer's own JSON is not a tag."""
    if not text.lstrip().startswith("{"):
        text = re.sub(r"\A.*?</think>", "", text, count=1, flags=re.S)
    return "" if text.lstrip().startswith("<think>") else text.strip()
