"""The contract between the reader's front and its model."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

DEFAULT_READER = "default"


@dataclass(frozen=True)
class Reading:
    calls: str
    likelihood: float
    """That the model would have written just this with no grammar to hold it; from 0 to 1."""


class ReaderModel(Protocol):
    def read(self, prompt: str, grammar: str, lead: float) -> Sequence[Reading]:
        """The likeliest first. Another is sought only if the first may be less than `lead` times as likely.

        Raises Unavailable when the model cannot be had.
        """

    def prepare(self) -> None:
        """Fetches and converts it, once for each machine. Raises Unavailable."""

    def warm(self) -> None:
        """Starts to load it, if it is prepared, and does not wait."""


@dataclass(frozen=True)
class Lesson:
    """Sentences that were said to one window."""

    window: str
    """The start of each prompt."""
    pairs: tuple[tuple[str, str], ...]
    """The rest of a prompt, and its calls."""


class ReaderTrainer(Protocol):
    def train(self, lessons: Sequence[Lesson], out: Path, base: str | None = None) -> None:
        """One pass, in the order given. It writes an adapter's folder."""
