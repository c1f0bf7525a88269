"""The one point of redaction: what a run knows to be secret or private, and text with that taken out.

A password stands in the task, in events and in prompts as a mark: `[hidden 1]` for one that the person told, and
`[secret mail]` for a named one. A card number, an IBAN or an API key gets a mark wherever it is met. Whatever stores or
sends text asks `secrecy()`; a worker has one run at a time.
"""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, TypeVar

from pydantic import BaseModel

from desktop_agent.domain.events import Step
from desktop_agent.domain.geometry import Rect
from desktop_agent.domain.sensitive import sensitive_in
from desktop_agent.domain.windows import Window
from desktop_agent.domain.wording import folded

Record = TypeVar("Record", bound=BaseModel)

PRIVATE = "[private]"
HIDDEN_MARK = re.compile(r"\[hidden \d+\]")
NAMED_MARK = re.compile(r"\[secret (\w+(?:[ .-]\w+)*)\]")
_ANY_MARK = rf"\[hidden \d+\]|\[secret [\w .-]+\]|{re.escape(PRIVATE)}"
_SHORTEST_INSIDE_A_WORD = 6
_SHORTEST_CUT = 3
_TELLING_PART = 8
_NOT_FREE_TEXT = frozenset({
    "after", "before", "button", "direction", "entry", "event", "grounder", "id", "keys", "kind", "model_version",
    "modifiers", "outcome", "picture", "planner", "program", "role", "secret", "source", "started_at", "state",
    "states", "verdict",
})  # fmt: skip
"""A password such as "click" must not break the format."""


class Secrecy:
    def __init__(self, private_windows: Sequence[str] = ()) -> None:
        self.private_windows = private_windows
        self.goal = ""
        self.named: set[str] = set()
        """The secrets that the task names. No other mark is filled in, since a screen or a table can write marks."""
        self.exposed: dict[int, list[Rect]] = {}
        """By window, where a secret was typed for all to see, from the window's corner."""
        self.private_programs: set[str] = set()
        """Those whose private windows the run has looked into."""
        self.is_in_private = False
        self.password_labels: set[str] = set()
        self._marks: dict[str, str] = {}
        self._met: dict[str, str] = {}
        """Marks for card numbers and the like. The person may see those that were not typed."""
        self._parts: set[str] = set()
        self._withheld: dict[str, str] = {}
        self._private_ids: set[int] = set()
        self._rewrites: dict[object, Callable[[], None]] = {}

    def hide(self, value: str, name: str = "") -> str:
        """Makes a value secret, and gives its mark. What the run has stored is written again without it."""
        if value not in self._marks:
            self._marks[value] = f"[secret {name}]" if name else self._met.get(value) or self._next_mark()
            for rewrite in list(self._rewrites.values()):
                rewrite()
        return self._marks[value]

    @property
    def told(self) -> dict[str, str]:
        """The values, by mark."""
        marks = (*self._met.items(), *self._marks.items())
        return {mark: value for value, mark in marks if HIDDEN_MARK.fullmatch(mark)}

    @property
    def has_passwords(self) -> bool:
        """Whether the run knows a secret other than a card number, an IBAN or a key."""
        return not self._marks.keys() <= self._met.keys()

    @property
    def may_show(self) -> bool:
        """Whether a secret can be anywhere in a window, as in a list of what was saved."""
        return bool(self._parts) or any(self.exposed.values())

    def notice(self, text: str) -> str:
        """Learns of the card numbers, IBANs and API keys in a text, and gives it back."""
        for value in (one for one in sensitive_in(text) if one not in self._met):
            self._met[value] = self._marks.get(value) or self._next_mark()
            self._parts.update(_parts_of(value))
        return text

    def has_part_of_one(self, text: str) -> bool:
        """A narrow field shows only a part of such a value, and pixels may be misread."""
        return bool(self._parts) and not self._parts.isdisjoint(_parts_of(text))

    def _next_mark(self) -> str:
        return f"[hidden {len(self.told) + 1}]"

    def when_more_is_hidden(self, key: object, rewrite: Callable[[], None]) -> None:
        self._rewrites[key] = rewrite

    def withhold(self, text: str) -> None:
        """Words of a private window. The person may see them; the disk and models may not."""
        if len(text.strip()) >= _SHORTEST_CUT and not self.is_in_goal(text):
            self._withheld[text.strip()] = PRIVATE

    def is_secret_in(self, text: str) -> bool:
        return self.without_secrets(text) != text or bool(sensitive_in(text))

    def is_in_goal(self, text: str) -> bool:
        return text.casefold() in self.without_secrets(self.goal).casefold() or bool(re.fullmatch(_ANY_MARK, text))

    def is_private(self, window: Window) -> bool:
        words = f"{window.program}\n{window.title}".casefold()
        is_listed = any(listed.strip() and listed.casefold() in words for listed in self.private_windows)
        if is_listed or window.owner in self._private_ids:
            self._private_ids.add(window.id)
            self.withhold(window.title)
            return True
        self._private_ids.discard(window.id)  # A browser has turned to another tab.
        return False

    def note_work_in(self, window: Window | None) -> None:
        self.is_in_private = bool(window and self.is_private(window))
        if window and self.is_in_private:
            self.private_programs.add(window.program)

    def redact(self, text: str) -> str:
        """For the disk, a log or a model."""
        return _replaced(self.notice(text), self._withheld | self._met | self._marks)

    def without_secrets(self, text: str) -> str:
        """For the person."""
        return _replaced(text, self._marks)

    def redacted(self, record: Record) -> Record:
        changed(record, self.notice)  # One text may have whole what another has cut short.
        return changed(record, self.redact) if self._marks or self._met or self._withheld else record

    def redacted_step(self, step: Step) -> Step:
        """Of a step in a private window, only the task's own words are left."""
        if not ((window := step.window) and window.is_private):
            return self.redacted(step)

        def own(text: str) -> str:
            return text if self.is_in_goal(text) else PRIVATE

        step = changed(step, lambda text: self.redact(text) if sensitive_in(text) else self.without_secrets(text))
        left = {
            "action": changed(step.action, own),
            "expected": step.expected and changed(step.expected, own),
            "description": self.without_private_quotes(step.description),
            "detail": self.without_private_quotes(step.detail),
            "value": step.value and PRIVATE,
            "window": window.model_copy(update={"title": PRIVATE}),
        }
        return step.model_copy(update={**left, "tooltip": "", "match": None, "elements": (), "changed": ()})

    def shown(self, record: Record) -> Record:
        """An event or a step, for the person."""
        return changed(record, self.without_secrets) if self._marks else record

    def without_private_quotes(self, text: str) -> str:
        """Messages put what a screen said in quotes. All from the first quote that is not the task's own goes."""
        for quote in re.finditer(r'"([^"]*?)…?(?:"|$)', text):
            if not self.is_in_goal(quote[1]):
                return text[: quote.start()] + PRIVATE
        return text


_current: list[Secrecy] = []


def secrecy() -> Secrecy:
    """Of the run or recording that is going on. Outside one it is empty."""
    return _current[-1] if _current else Secrecy()


@contextmanager
def keeping(secrets: Secrecy) -> Iterator[Secrecy]:
    _current.append(secrets)
    try:
        yield secrets
    finally:
        _current.remove(secrets)


def with_texts(data: Any, change: Callable[[str], str], skipped: frozenset[str] = _NOT_FREE_TEXT) -> Any:
    """JSON data, with each piece of free text changed."""
    if isinstance(data, dict):
        inner = {key: frozenset() if key == "arguments" else skipped for key in data}  # A plugin chooses those names.
        return {key: value if key in skipped else with_texts(value, change, inner[key]) for key, value in data.items()}
    if isinstance(data, list):
        return [with_texts(value, change, skipped) for value in data]
    return change(data) if isinstance(data, str) else data


def changed(record: Record, change: Callable[[str], str]) -> Record:
    data = record.model_dump(mode="json")
    return record if (new := with_texts(data, change)) == data else type(record).model_validate(new)


def _parts_of(text: str) -> Iterator[str]:
    """Only those with a digit, since a key's prefix or an address may be ordinary words."""
    letters = folded(text).replace(" ", "")
    parts = (letters[start : start + _TELLING_PART] for start in range(len(letters) - _TELLING_PART + 1))
    return (part for part in parts if not part.isalpha() and part.strip("0"))


def _replaced(text: str, marks: dict[str, str]) -> str:
    for value in sorted(marks, key=len, reverse=True) if text else ():
        mark = marks[value]
        text = _finder(value).sub(lambda found: found[1] or mark, text)  # noqa: B023
        text = _without_cut_ends(text, value, mark)
    return text


@lru_cache(maxsize=64)
def _finder(value: str) -> re.Pattern[str]:
    """It finds marks too, so that they can be left alone."""
    spellings = "|".join(map(_pattern, sorted(_spellings(value), key=len, reverse=True)))
    flags = re.NOFLAG if value.isalpha() else re.IGNORECASE  # "Password" may be a label.
    return re.compile(f"({_ANY_MARK})|{spellings}", flags)


def _spellings(value: str) -> Iterable[str]:
    """As it is, and as messages, prompts, tracebacks and lessons write it."""
    escaped = {json.dumps(value)[1:-1], json.dumps(value, ensure_ascii=False)[1:-1], repr(value)[1:-1]}
    plain = {folded(value)} if len(folded(value)) >= _SHORTEST_INSIDE_A_WORD else set()
    return {value, value.replace("\n", "⏎"), *escaped, *plain}


def _pattern(spelling: str) -> str:
    escaped = re.escape(spelling)
    return escaped if len(spelling) >= _SHORTEST_INSIDE_A_WORD else rf"(?<![^\W_]){escaped}(?![^\W_])"


def _without_cut_ends(text: str, value: str, mark: str) -> str:
    """A long text is shortened with "…", which can fall inside a secret."""
    if "…" not in text:
        return text
    pieces, sizes = text.split("…"), range(min(len(value) - 1, 300), _SHORTEST_CUT - 1, -1)
    for index in range(len(pieces) - 1):
        if size := next((size for size in sizes if pieces[index].endswith(value[:size])), 0):
            pieces[index] = pieces[index][:-size] + mark
        if size := next((size for size in sizes if pieces[index + 1].startswith(value[-size:])), 0):
            pieces[index + 1] = mark + pieces[index + 1][size:]
    return "…".join(pieces)
