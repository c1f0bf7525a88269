"""A goal's words, with a record of which of them a reader has accounted for."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from desktop_agent.domain.parts import MeaningModel
from desktop_agent.domain.quotes import MARK, Quotes
from desktop_agent.planning.goals.leftovers import are_unknown, changes_the_meaning
from desktop_agent.planning.reading.asides import is_a_remark, only_urges
from desktop_agent.planning.reading.intents import Goal, Value

T = TypeVar("T")

FILE_NAME = r"(?<![\w@.-])(?:[~/][\w./-]*\w|[\w-]+(?:\.[\w-]+)*\.[A-Za-z]\w{0,4})(?![\w@])"
NUMBER = r"(?<![\w./-])(?<!\d:)-?\d+(?:\.\d+)?(?![\w/-]|[.:]\d)"
TIME = r"\b\d\d?:\d\d(?: ?[ap]m)?\b"
CELL = r"(?<![\w.])(?-i:[A-Z]{1,2}[1-9]\d{0,4})(?!\w)"
NAME = r"(?<!^)(?<!; )(?-i:\b(?!I\b)[A-Z][\w'-]*[a-z](?: [A-Z][\w'-]*[a-z])*)\b"
EMAIL = r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+"
PLACEHOLDER = r"\breplace (?:the )?([^\s;]+)(?= (?:in \S+ )?with )"
_NEAR_ENOUGH, _CLEAR_LEAD = 0.3, 0.04
_POINTS_BACK = re.compile(
    r"^(?:\W*\w+){0,4}?\W*\b(?:it|them|that|this|those|there|so)\b(?:\W+\w+){0,3}\W*$", re.IGNORECASE
)
_CLAUSE_BREAK = " ; "
_COMMITTING = r"\b(?i:save|send|submit|print|close|quit|delete|e-?mail it|export|upload)\b"
_VALUES = re.compile("|".join((MARK, EMAIL, FILE_NAME, CELL, TIME, NUMBER, _COMMITTING)))


@dataclass(frozen=True)
class Span:
    start: int
    end: int
    text: str


class Sentence:
    def __init__(self, goal: Goal) -> None:
        self.quotes = Quotes(_CLAUSE_BREAK.join(goal.clauses))
        self.text = self.quotes.marked
        self.carried = Value("", "carried") if goal.carries else None
        self._taken = list(goal.taken)
        self._is_guessed = False

    @property
    def shown(self) -> str:
        return self.quotes.shown(self.text).replace(_CLAUSE_BREAK, ", ")

    @property
    def taken(self) -> tuple[tuple[int, int], ...]:
        return tuple(self._taken)

    def find(self, pattern: str) -> list[Span]:
        """The matches that are not accounted for yet. A span is the pattern's first group, if it has one."""
        spans = [
            Span(*found.span(found.lastindex or 0), self.quotes.plain(found[found.lastindex or 0]))
            for found in re.finditer(pattern, self.text, re.IGNORECASE)
        ]
        return [span for span in spans if not self._is_taken(span.start, span.end)]

    def find_free(self, pattern: str) -> list[Span]:
        """Like `find`, for a pattern that might otherwise run on into words that are accounted for."""
        found = re.finditer(pattern, self._free_text(), re.IGNORECASE)
        return [Span(*one.span(), self.quotes.plain(one[0])) for one in found]

    def take(self, *spans: Span) -> str:
        self._taken += [(span.start, span.end) for span in spans]
        return spans[0].text if spans else ""

    def says(self, words: str) -> bool:
        """Whether one of these words or phrases (a pattern) is there; it is then accounted for."""
        spans = [Span(*found.span(), "") for found in re.finditer(rf"\b(?:{words})\b", self.text, re.IGNORECASE)]
        self.take(*spans)
        return bool(spans)

    def has(self, words: str) -> bool:
        return re.search(rf"\b(?:{words})\b", self.text, re.IGNORECASE) is not None

    def mentions(self, name: str) -> list[Span]:
        """Where the name stands as whole words, quoted or not."""
        if not re.search(r"\w", name):
            return []
        quoted = [span for span in self.find(MARK) if span.text.casefold() == name.casefold()]
        return quoted or self.find(rf"(?<![\w.-]){re.escape(name)}(?![\w-]|\.\w)")

    def one_value(self, pattern: str = MARK) -> Value | None:
        """The value that was read elsewhere, or else the only one that is given."""
        spans = self.find(pattern)
        return self.carried or (Value(self.take(spans[0])) if len(spans) == 1 else None)

    def rest(self) -> str:
        """The words that are not accounted for."""
        words = [found[0] for found in re.finditer(r"[^\s;]+", self.text) if not self._is_taken(*found.span())]
        return self.quotes.shown(" ".join(words))

    def sense(self, meaning: MeaningModel, examples: Mapping[T | None, Sequence[str]]) -> T | None:
        """Where no word settles it: the key whose examples are clearly nearest in meaning. That is a guess."""
        bare = re.sub(f"{MARK}|{FILE_NAME}|{NUMBER}", "this", self.text.replace(_CLAUSE_BREAK, ", "))
        vector = meaning.embed([bare])[0]
        scores = {key: float((meaning.embed(texts) @ vector).max()) for key, texts in examples.items()}
        best, second, *_ = sorted(scores, key=lambda key: -scores[key])
        if scores[best] < _NEAR_ENOUGH or scores[best] - scores[second] < _CLEAR_LEAD:
            return None
        self.doubt()
        return best

    def doubt(self) -> None:
        self._is_guessed = True

    def is_accounted_for(self) -> bool:
        clauses = [span for span in self.find(r"[^;]+") if not _adds_nothing(span.text)]
        has_values = not all(self._is_taken(*found.span()) for found in _VALUES.finditer(self.text))
        # With a carried value, the words that are left may have been the ones that found it.
        return not (clauses or has_values or (self._leaves_a_difference() and not self.carried))

    def is_a_guess(self) -> bool:
        has_names = not self.carried and self.find_free(NAME)
        return self._is_guessed or bool(self.find(r"[^;]+") or has_names) or self._leaves_a_difference()

    def leaves_unknown_words(self, known: Iterable[str]) -> bool:
        return not self.carried and are_unknown(self._free_text(), known)

    def _leaves_a_difference(self) -> bool:
        free = self._free_text()
        return any(
            changes_the_meaning(one[0], free[one.start() : one.end()]) for one in re.finditer("[^;]+", self.text)
        )

    def _free_text(self) -> str:
        return "".join("\0" if self._is_taken(at, at + 1) else letter for at, letter in enumerate(self.text))

    def _is_taken(self, start: int, end: int) -> bool:
        return any(start < taken_end and taken_start < end for taken_start, taken_end in self._taken)


def _adds_nothing(clause: str) -> bool:
    """A remark, or a clause that only points back, as "fix them all" does."""
    return (
        bool(_POINTS_BACK.search(clause) or re.match(r"which (?:is|are) \w+$", clause))
        or is_a_remark(clause)
        or only_urges(clause)
    )
