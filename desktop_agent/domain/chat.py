"""The contract between a planner or grounder and a general model, wherever that runs."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol

import PIL.Image

from desktop_agent.domain.errors import Unavailable


@dataclass(frozen=True)
class Prompt:
    """One whole question. There is no conversation, so nothing grows and no server has old messages to drop."""

    system: str | None
    text: str
    picture: PIL.Image.Image | None = None
    needs_picture: bool = False
    """Otherwise the picture is left out for a model that cannot, or may not, see it."""
    picture_first: bool = True
    schema: Mapping[str, Any] | None = None
    """The JSON Schema of the reply. A server may ignore it, so the reply must still be checked."""
    most_reply_tokens: int = 2048


@dataclass(frozen=True)
class Completion:
    text: str
    """Without the model's reasoning."""
    cut_off: bool = False
    input_tokens: int = 0
    output_tokens: int = 0
    declined: bool = False
    """The provider would not answer. The text is then its reason, if it gave one."""


class PromptTooLong(Unavailable):
    """A shorter prompt may do."""


class ChatModel(Protocol):
    @property
    def name(self) -> str: ...

    def complete(self, prompt: Prompt) -> Completion:
        """Raises Unavailable once retries cannot help, and Halt when the run is stopped or its budget is spent."""


@dataclass(frozen=True)
class FoundModel:
    server: str
    choice: str
    """NAME:MODEL, as for the setting `model_planner`."""
    endpoint: str

    def __str__(self) -> str:
        return f"{self.choice.partition(':')[2]} ({self.server})"
