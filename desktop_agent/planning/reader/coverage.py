"""Holds a reading against its sentence. Skills prove that a plan was done, and not that it was meant."""

import ast
import json
import re
from collections.abc import Iterator
from decimal import Decimal
from functools import cache, cached_property
from itertools import pairwise
from pathlib import Path

from desktop_agent.domain.quotes import UNSPACED
from desktop_agent.domain.values import numbers_in
from desktop_agent.domain.vocabulary import says
from desktop_agent.domain.wording import listed, quoted
from desktop_agent.planning.reader.calls import Call, Calls
from desktop_agent.planning.reader.mentions import Mention, is_unspaced, words_of
from desktop_agent.planning.reader.question import Question

COMMON_WORDS = Path(__file__).with_name("common_words.txt")
CUE_WORDS = Path(__file__).with_name("cue_words.json")
_LETTER = rf"[^\W{UNSPACED}]"
_SPELLED_OUT = re.compile(
    rf'"(?P<text>[^"]+)"|(?P<name>(?:{_LETTER}|[.+~/:-])*{_LETTER}[@.][A-Za-z](?:{_LETTER}|[./-]{_LETTER})+)'
    r"|(?P<cell>(?<![A-Za-z\d])[A-Za-z]{1,2}\d+(?![A-Za-z\d]))|(?P<number>\d+(?:[.,'\xa0\u202f]\d+| \d{3}(?!\d))*)"
)
_NUMERAL = re.compile(r"\d+(?:\.\d+)?")
_PUNCTUATION = re.compile(r'[,;:!?"()—–，。、；！？]|\.(?=\s|$)')
_MOST_IN_WORDS = 31
_CHANGES_WINDOW = {"focus", "open", "use_program", "later", "use"}
_PICKS_A_LINE = ("containing", "after", "before")


class Coverage:
    def __init__(self, calls: Calls, question: Question) -> None:
        self._calls, self._question, self._facts = calls, question, question.facts
        self._atoms = [atom for call in calls for node in call.arguments.values() for atom in calls.atoms_in(node)]
        self._values = {atom.value for atom in self._atoms}
        self.used_words = {word for value in self._values for word in words_of(value)}

    @cached_property
    def sentence(self) -> str:
        """Without the part that is left for later."""
        last = self._calls.calls[-1]
        rest = self._calls.atom(last.arguments.get("words")) if last.name == "later" else None
        return self._question.sentence.partition(rest.value)[0] if rest and rest.value else self._question.sentence

    def doubts(self) -> Iterator[str]:
        for left in self._left_out():
            yield f"You said {quoted(self._question.quotations.get(left, left))}, and my plan does not use it."
        for number in self._made_up_numbers():
            yield f"My plan has the number {number}, and you did not say it."
        yield from (doubt for call in self._calls for doubt in self._odd_values(call))
        yield from self._odd_calls()
        if not self._question.before:
            yield from self._unheeded_cues()
            yield from self._loose_names()
            yield from (doubt for call in self._calls for doubt in self._loose_lines(call))

    def _left_out(self) -> Iterator[str]:
        # An old value may be said only to tell what is meant: "9090 instead of 8080".
        shown = [self._facts.title, self._facts.can, *self._facts.others, *self._facts.columns, self._question.before]
        shown += [one.name for one in self._question.mentions if self._is_touched(one)]
        written = "\n".join([*self._values, *shown]).casefold()
        shares = {one * 100 for text in self._values for one in _numbers(text) if one < 1}
        numbers = _numbers(written) | shares | self._held_numbers
        for found in _SPELLED_OUT.finditer(self.sentence):
            said = found[found.lastgroup or 0]
            if found["number"]:
                is_used = not _numbers(said).isdisjoint(numbers) or (said in written and not said.isdecimal())
            else:
                is_used = said.casefold().strip() in written or self._is_a_name_in_use(said)
            if not is_used:
                yield said
        for one in self._question.mentions:
            is_listed = one.group == "tick" or (self._is_a_name(one) and self._has_a_sibling_in_use(one))
            is_said = one.is_exact and one.said <= set(words_of(self.sentence))
            if (
                is_listed
                and is_said
                and not one.said <= {*self.used_words, *_common_words(), *words_of(self._question.before)}
            ):
                yield one.name.removesuffix("/")

    @cached_property
    def _held_numbers(self) -> set[Decimal]:
        """Only where a new number takes the place of one."""
        sets = [call for call in self._calls if call.name == "set_cell" and "value" in call.arguments]
        is_numeric = any((atom := self._calls.atom(one.arguments["value"])) and atom.kind == "number" for one in sets)
        heads = [head for head in self._facts.columns if head in self._values] or list(self._facts.columns)
        return {one for head in heads for value in self._facts.columns[head] for one in _numbers(value) if is_numeric}

    def _is_touched(self, mention: Mention) -> bool:
        return mention.name in self._values or (mention.group == "line" and bool(mention.said & self.used_words))

    def _is_a_name_in_use(self, said: str) -> bool:
        """With a slip, or without its ending."""
        words = set(words_of(said))
        return any(words <= one.said and self._is_in_use(one) for one in self._question.mentions)

    def _is_in_use(self, mention: Mention) -> bool:
        return mention.name.removesuffix("/") in self._values

    def _is_a_name(self, mention: Mention) -> bool:
        """As against one of a few categories."""
        values = self._facts.columns.get(mention.group, ())
        return mention.group == "file" or len(values) > len(self._facts.shown_values(mention.group) if values else ())

    def _has_a_sibling_in_use(self, mention: Mention) -> bool:
        return any(one.group == mention.group and self._is_in_use(one) for one in self._question.mentions)

    def _made_up_numbers(self) -> Iterator[Decimal]:
        """Small and round ones may have been said in words."""
        said = _numbers("\n".join([*self._question.sources, self._question.before, *self._question.names]))
        for atom in self._atoms:
            is_worked_out = atom.kind == "number" or atom.value.startswith("=")
            cells = re.findall(r"\b[A-Z]{1,2}\d+\b", atom.value) if atom.kind == "text" else []
            for number in map(Decimal, _NUMERAL.findall(atom.value if is_worked_out else " ".join(cells))):
                is_round = number % 1 == 0 and (number <= _MOST_IN_WORDS or number % 5 == 0) and not cells
                if number not in said and not is_round and number * 100 not in said and number != Decimal("0.5"):
                    yield number

    def _unheeded_cues(self) -> Iterator[str]:
        """A word that nearly always went with one skill or one kind of window in the examples, as "slide" does."""
        names, facts = {one.name for one in self._calls}, self._facts
        kinds = [facts.kind, *["document"] * bool(facts.lines)]
        shown = set(words_of(" ".join([*facts.prompt_lines(), *(one.name for one in self._question.hints)])))
        for word in [] if names & _CHANGES_WINDOW else words_of(self.sentence):
            cue = _cue_words().get(word)
            if cue and cue not in (*names, *kinds) and word not in self.used_words | shown:
                yield f"You said {quoted(word)}, and my plan has nothing for that."

    def _odd_calls(self) -> Iterator[str]:
        def first_values(name: str, key: str) -> list[str]:
            atoms = (self._calls.atom(one.arguments.get(key)) for one in self._calls if one.name == name)
            return [one.value for one in atoms if one]

        names = {one.name for one in self._calls}
        if self._facts.kind == "files" and "save" in names and not names & _CHANGES_WINDOW:
            yield "A folder has nothing to save."
        fields, cells = first_values("set_field", "field"), {v for one in self._facts.columns.values() for v in one}
        for field in {one for one in fields if fields.count(one) > 1}:
            yield f"My plan sets {quoted(field)} twice."
        for target in (set(first_values("click", "target")) & cells) - set(self._facts.buttons):
            yield f"{quoted(target)} is an entry of the list, and no button."

    def _odd_values(self, call: Call) -> Iterator[str]:
        """Words in a column of numbers, or a number among words, were more likely meant for another."""
        given = call.arguments.get("values") or call.arguments.get("set")
        pairs = list(zip(given.keys, given.values, strict=True)) if isinstance(given, ast.Dict) else []
        pairs += [(call.arguments.get("column"), call.arguments["value"])] if call.name == "set_cell" else []
        for head, value in ((self._calls.atom(key), self._calls.atom(node)) for key, node in pairs):
            held = self._facts.columns.get(head.value, ()) if head else ()
            if head and value and value.kind != "column" and value.value and len(held) > 1:
                has_digits = {re.search(r"\d", one) is not None for one in held}
                if has_digits == {re.search(r"\d", self._question.quotations.get(value.value, value.value)) is None}:
                    yield f"{quoted(value.value)} is unlike the rest of {quoted(head.value)}."

    def _loose_names(self) -> Iterator[str]:
        """A row or a file that the plan picks must be the one thing that the sentence's words fit."""
        facts, mentions = self._facts, self._question.mentions
        samples = {values[0] for head, values in facts.columns.items() if len(values) > len(facts.shown_values(head))}
        for name in (samples | set(facts.files)) & self._values - {one.name for one in mentions}:
            if name.casefold() not in self.sentence.casefold() and re.search(r"[^\W\d]", name):
                yield f"My plan takes {quoted(name)}, and you did not name it."
        picked = (one for one in mentions if self._is_in_use(one) and one.group in (*facts.columns, "file"))
        for one in (one for one in picked if not one.is_exact):
            rivals = [other.name for other in mentions if other.group == one.group and other.said >= one.said]
            if rivals := [name for name in rivals if name.removesuffix("/") not in self._values]:
                yield f"Your words fit {listed([one.name, *rivals[:3]])}."
            elif one.share < 1 and (other := self._other_word_beside(one.said, one.name)):
                yield f"You said {quoted(other)}, and the nearest is {quoted(one.name)}."

    def _loose_lines(self, call: Call) -> Iterator[str]:
        """The line about the car insurance is not the one about the home insurance."""
        for atom in (self._calls.atom(call.arguments.get(key)) for key in _PICKS_A_LINE):
            words = frozenset(words_of(atom.value)) if atom and self._facts.lines else frozenset()
            lines = [line for line in self._facts.lines if words and words <= set(words_of(line))]
            if lines and (other := self._other_word_beside(words, " ".join(lines[:50]))):
                yield f"You said {quoted(other)}, and the nearest is {quoted(lines[0])}."

    def _other_word_beside(self, said: frozenset[str], name: str) -> str:
        known = set(words_of(name)) | self.used_words | _common_words()
        known |= {
            word for one in self._question.mentions if one.name in name or one.group == "column" for word in one.said
        }
        is_all_said = said.issuperset(words_of(name))  # Then only a word before it could make it another thing.
        for part in _PUNCTUATION.split(self.sentence):
            words = words_of(part)
            for pair in pairwise(words):
                strangers = [
                    word for word in pair[: 1 if is_all_said else 2] if word not in known and not is_unspaced(word)
                ]
                if strangers and (said - _common_words() or said) & set(pair):
                    return " ".join(pair)
        return ""

    def may_be_ruled_out(self) -> bool:
        """Every clause that the plan draws on has a negation, as "I don't need it" has too."""
        parts = [part for part in _PUNCTUATION.split(self.sentence) if self.used_words & set(words_of(part))]
        return all(says(part, "negates") for part in parts or [self.sentence])

    def spare_clauses(self) -> list[str]:
        """Those of several words that gave the plan nothing."""
        parts = [part.strip() for part in _PUNCTUATION.split(self.sentence) if part.strip()]
        said = self.used_words | {word for one in self._question.mentions if self._is_in_use(one) for word in one.said}
        return [part for part in parts if len(parts) > 1 and words_of(part) and said.isdisjoint(words_of(part))]


def _numbers(text: str) -> set[Decimal]:
    """Each numeral's readings, with a decimal point or comma, and its runs of digits."""
    numerals = re.findall(r"\d+(?:[.,'\xa0\u202f]\d+| \d{3}(?!\d))*", text)
    found = {one for numeral in numerals for one in numbers_in(numeral, may_have_a_unit=False)}
    return found | {
        Decimal(digits)
        for numeral in numerals
        if not numbers_in(numeral, may_have_a_unit=False)
        for digits in re.findall(r"\d+", numeral)
    }


@cache
def _common_words() -> frozenset[str]:
    return frozenset(COMMON_WORDS.read_text(encoding="utf-8").split())


@cache
def _cue_words() -> dict[str, str]:
    return dict(json.loads(CUE_WORDS.read_bytes()))
