"""python -m desktop_agent.planning.reader.word_lists: makes the lists that `coverage` uses from the examples."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import pairwise

from desktop_agent.planning.reader.calls import ALONE, Calls
from desktop_agent.planning.reader.corpus import EXAMPLES, Example, read_examples
from desktop_agent.planning.reader.coverage import COMMON_WORDS, CUE_WORDS
from desktop_agent.planning.reader.mentions import is_unspaced, words_of

_COMMON = 3
_FEWEST_CUES = 20
_NEARLY_ALWAYS = 0.97


def common_words(examples: Iterable[Example]) -> list[str]:
    """Those that carry sentences, as "the" and "delete" do: they stand beside names, and are seldom names."""
    naming, carrying, beside = Counter[str](), Counter[str](), set[str]()
    for one in (one for one in examples if one.calls.removesuffix("()") not in ALONE):
        words, texts = words_of(one.question.sentence), " ".join(re.findall(r'"([^"]*)"', one.calls))
        named = set(words_of(texts)).union(*(each.said for each in one.question.mentions if each.name in one.calls))
        naming.update(named.intersection(words))
        carrying.update(set(words) - named)
        beside.update(word for pair in pairwise(words) if named.intersection(pair) for word in set(pair) - named)
    is_common = {word: count >= _COMMON or word in beside for word, count in carrying.items() if count > naming[word]}
    return sorted(word for word, holds in is_common.items() if holds and word.isalpha() and not is_unspaced(word))


def cue_words(examples: Iterable[Example]) -> dict[str, str]:
    """Those that nearly always go with one skill, or else with one kind of window."""
    counts, together = Counter[str](), defaultdict[str, Counter[str]](Counter)
    for one in (one for one in examples if one.calls.removesuffix("()") not in ALONE and "later(" not in one.calls):
        names = sorted({call.name for call in Calls(one.calls)} - {"save"})
        for word in set(words_of(one.question.sentence)) - set(words_of(" ".join(re.findall(r'"[^"]*"', one.calls)))):
            counts[word] += 1
            together[word].update([*names, one.question.facts.kind])
    often = sorted(word for word, count in counts.items() if count >= _FEWEST_CUES and word.isalpha())
    cues = {word: [name for name, n in together[word].items() if n >= _NEARLY_ALWAYS * counts[word]] for word in often}
    return {word: names[0] for word, names in cues.items() if names}


def write_lists(examples: list[Example]) -> None:
    COMMON_WORDS.write_text("\n".join(common_words(examples)) + "\n", encoding="utf-8")
    CUE_WORDS.write_text(json.dumps(cue_words(examples), ensure_ascii=False, indent=0) + "\n", encoding="utf-8")


if __name__ == "__main__":
    write_lists(list(read_examples(sorted(EXAMPLES.glob("*.txt")), [])))
