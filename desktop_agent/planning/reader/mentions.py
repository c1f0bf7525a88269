"""Which of the window's names and values a sentence speaks of, allowing for slips and endings."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from rapidfuzz import fuzz, process

from desktop_agent.domain.quotes import UNSPACED
from desktop_agent.planning.reader.facts import WindowFacts

_RUN = re.compile(rf"[{UNSPACED}]+|[^\W_{UNSPACED}]+")
_ALIKE = 80
_SHORTEST_SLIP = 4
_LONGEST_ENDING = 3


@dataclass(frozen=True)
class Mention:
    group: str
    """A column's head, or "line", "file" and so on."""
    name: str
    said: frozenset[str]
    """The sentence's words that it has."""
    share: float
    """How much of it was said, from 0 to 1."""
    is_exact: bool
    """All its words stand in the sentence, letter for letter."""

    @property
    def strength(self) -> float:
        return sum(map(len, self.said)) * (0.5 + self.share) + self.is_exact


def words_of(text: str) -> list[str]:
    """Without case or accents. Pairs of characters stand in for the words of Chinese and Japanese."""
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    words = []
    for run in _RUN.findall(unicodedata.normalize("NFC", bare)):
        words += [run[at : at + 2] for at in range(max(len(run) - 1, 1))] if is_unspaced(run) else [run]
    return [word for word in words if re.match(r"\w", word)]


def is_unspaced(text: str) -> bool:
    return re.match(f"[{UNSPACED}]", text) is not None


def mentions_in(sentence: str, facts: WindowFacts) -> list[Mention]:
    """The strongest first."""
    names = {name: words_of(name[1]) for name in _names(facts)}
    holders = defaultdict(list)
    for name, words in names.items():
        for word in set(words):
            holders[word].append(name)
    said = {*words_of(sentence), *filter(is_unspaced, sentence)}
    heard = {word: word for word in said if word in holders}
    heard |= {other: word for word in sorted(said - set(heard)) for other in _other_numbers(word) if other in holders}
    capitals = set(words_of(" ".join(re.findall(r"(?<=\s)[A-Z]\w\b", sentence))))
    vocabulary = [word for word in holders if len(word) >= _SHORTEST_SLIP and word.isalpha()]
    for word in sorted(one for one in said - set(heard) if len(one) >= _SHORTEST_SLIP):
        for other, _, _ in process.extract(word, vocabulary, scorer=fuzz.ratio, score_cutoff=_ALIKE, limit=3):
            heard.setdefault(other, word)
        for other in () if sentence.isascii() else vocabulary:  # Many languages change a name's ending.
            stem = min(len(word), len(other)) - 1
            if word[:stem] == other[:stem] and abs(len(word) - len(other)) <= _LONGEST_ENDING:
                heard.setdefault(other, word)
    mentions = []
    for name in dict.fromkeys(name for word in sorted(heard) for name in holders[word]):
        words = names[name]
        found = [word for word in words if word in heard]
        share = sum(map(len, found)) / sum(map(len, words))
        is_its_stem = name[0] == "file" and found == words[:-1]
        if share == 1 or is_its_stem or any(word in capitals or _is_telling(word, name[1]) for word in found):
            mentions.append(Mention(*name, frozenset(heard[word] for word in found), share, said.issuperset(words)))
    return sorted(mentions, key=lambda one: -one.strength)


def _other_numbers(word: str) -> list[str]:
    """Its plural or its singular, where that is too unlike it to pass for a slip."""
    return [f"{word}s", word.removesuffix("s"), re.sub("ies$", "y", word)] if len(word) > 2 else []


def _is_telling(word: str, name: str) -> bool:
    """Short words such as "the" are in everything."""
    return (
        len(word) > 3 or is_unspaced(word) or (len(word) == 3 and len(name.split()) < 4 and word not in "the and for")
    )


def _names(facts: WindowFacts) -> Iterator[tuple[str, str]]:
    for head, values in facts.columns.items():
        yield from ((head, value) for value in values if re.search(r"[^\W\d]", value))
    yield from (("line", line) for line in facts.lines)
    yield from (("file", name) for name in facts.files)
    groups = {"sheet": facts.sheets, "section": facts.sections, "field": facts.fields, "tick": facts.ticks}
    for group, names in {**groups, "button": facts.buttons, "column": tuple(facts.columns)}.items():
        yield from ((group, name) for name in names)
