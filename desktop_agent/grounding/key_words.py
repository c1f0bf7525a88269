"""How well a label fits the words of a request."""

import re
from collections.abc import Sequence

from desktop_agent.domain.parts import MeaningModel
from desktop_agent.domain.wording import folded
from desktop_agent.grounding.contrasts import contradict
from desktop_agent.grounding.spelling import stem, words_of

_EMPTY = frozenset({
    "a", "an", "the", "this", "that", "these", "those", "it", "its", "my", "our", "your", "of", "to", "for", "in", "on",
    "at", "into", "from", "with", "by", "as", "and", "is", "are", "be", "was", "me", "i", "some", "there", "here", "so",
    "up", "please", "current", "whole", "entire",
})  # fmt: skip
_KINDS_OF_CONTROL = frozenset({
    "field", "fields", "box", "textbox", "input", "checkbox", "check", "tick", "option", "setting", "dropdown", "drop",
    "down", "list", "menu", "slider", "button", "selector", "spinner", "combo", "control", "entry", "area", "textarea",
    "radio", "value", "below", "above",
})  # fmt: skip
_SPELLINGS = (("our$", "or"), ("ise$", "ize"), ("tre$", "ter"), ("^e-?mail$", "email"))


def key_words(text: str) -> frozenset[str]:
    """The stems that carry meaning."""
    words = [word.removesuffix("'s") for word in words_of(re.sub(r"(?i)\be-mail", "email", text))]
    return frozenset(_stem(word) for word in words if word not in _EMPTY)


def naming_words(text: str) -> frozenset[str]:
    """Without the words for kinds of control: "the Name field" names what "Name:" does."""
    return key_words(text) - {_stem(word) for word in _KINDS_OF_CONTROL}


def _stem(word: str) -> str:
    for pattern, replacement in _SPELLINGS if len(word) > 4 else ():
        word = re.sub(pattern, replacement, word)
    return stem(word)


def has_words(text: str, words: str) -> bool:
    """Whether they stand in it whole and in a row, whatever the case and the punctuation."""
    return bool(folded(words)) and f" {folded(words)} " in f" {folded(text)} "


def as_whole_words(text: str) -> str:
    """A pattern for exactly this text, where it is no part of a longer word."""
    return rf"(?<!\w){re.escape(text)}(?!\w)"


def shared_share(wanted: frozenset[str], label: frozenset[str]) -> float:
    """1 for the same words; above 0.5 when one holds all the words of the other."""
    shared = len(wanted & label)
    if not shared:
        return 0.0
    smaller, larger = sorted((len(wanted), len(label)))
    return 0.5 * (shared == smaller) + 0.5 * shared / larger


def likeness(meaning: MeaningModel, wanted: str, labels: Sequence[str]) -> list[float]:
    """By meaning, and 0 for an opposite."""
    if not labels:
        return []
    vectors = meaning.embed([wanted.lower(), *(label.lower() for label in labels)])
    scores = vectors[1:] @ vectors[0]
    return [0.0 if contradict(wanted, label) else float(score) for label, score in zip(labels, scores, strict=True)]


def same_root(one: str, other: str) -> bool:
    """For stems: "direct" and "director"."""
    shorter, longer = sorted((one, other), key=len)
    return one == other or (len(shorter) >= 4 and longer.startswith(shorter))
