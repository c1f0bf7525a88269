"""How much a prompt shows and a reply may hold. These bound the cost of a call, however long the run."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    elements: int
    screen_characters: int
    value_characters: int
    rows: int
    recalled: int
    steps: int
    reply_tokens: int
    has_notes: bool
    """The catalogue comes with its notes on parameters, and with what plugins add."""


ROOMY = Limits(
    elements=150, screen_characters=9000, value_characters=2000, rows=8, recalled=4, steps=60, reply_tokens=4096,
    has_notes=True,
)  # fmt: skip
TIGHT = Limits(
    elements=40, screen_characters=1500, value_characters=300, rows=3, recalled=1, steps=8, reply_tokens=512,
    has_notes=False,
)  # fmt: skip


def limits_for(context_tokens: int) -> Limits:
    return ROOMY if context_tokens > 8192 else TIGHT
