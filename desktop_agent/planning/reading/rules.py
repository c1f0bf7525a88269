"""The machinery of the grammar: a rule is a pattern and a function that builds intents from its groups."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from desktop_agent.domain.quotes import MARK, Quotes
from desktop_agent.planning.reading.intents import Intent

Built = Intent | Sequence[Intent] | None
"""None lets the later rules try."""

THE = r"(?:(?:the|a|an|this|that|my|our|its) )?"
IN_SETTINGS = r"(?: (?:in|under) (?:the |its )?(?:preferences|settings|options))?"
CALLED = r"(?:(?:called|named|titled|labell?ed|with the name) )?"
PATH = rf"(?:{MARK}|[~/]\S*|\S+\.[A-Za-z]\w{{0,4}})"
CELL = r"[A-Z]{1,2}[1-9]\d{0,5}"
_COUNTS = {
    "once": 1, "twice": 2, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8,
    "nine": 9, "ten": 10,
}  # fmt: skip
COUNT = rf"(?:\d{{1,3}}|{'|'.join(_COUNTS)})"
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_FROM_THE_START = rf"(?:{'|'.join(_ORDINALS)}|[1-9]\d{{0,3}}(?:st|nd|rd|th))"
_FROM_THE_END = rf"(?:{_FROM_THE_START}|next)[- ](?:to[- ]|from[- ])?(?:the )?last|penultimate"
ORDINAL = rf"(?:{_FROM_THE_END}|{_FROM_THE_START}|last|final|top|bottom)"


@dataclass(frozen=True)
class Context:
    quotes: Quotes
    is_program: Callable[[str], bool]


Builder = Callable[..., Built]


class Rules:
    def __init__(self) -> None:
        self._rules: list[tuple[str, Builder]] = []

    def on(self, *patterns: str) -> Callable[[Builder], Builder]:
        """The function gets the context, then the pattern's named groups that matched."""

        def register(build: Builder) -> Builder:
            self._rules += [(pattern, build) for pattern in patterns]
            return build

        return register

    def read(self, clause: str, context: Context) -> list[Intent] | None:
        for pattern, build in self._rules:
            if found := re.fullmatch(pattern, clause, re.IGNORECASE):
                built = build(context, **{name: text for name, text in found.groupdict().items() if text is not None})
                if built is not None:
                    return [built] if isinstance(built, Intent) else list(built)
        return None


def count_of(word: str) -> int:
    """Of a word that COUNT matches, or of "a"."""
    return int(word) if word.isdecimal() else _COUNTS.get(word.casefold(), 1)


def index_of(ordinal: str) -> int:
    """Of words that ORDINAL matches; below 0 when they count from the end."""
    first, *more = re.split(r"[- ]", ordinal.lower())
    if named := {"last": -1, "final": -1, "bottom": -1, "penultimate": -2, "next": -2}.get(first):
        return named
    number = 1 if first == "top" else _ORDINALS.index(first) + 1 if first in _ORDINALS else int(first[:-2])
    return -number if more else number - 1
