"""Which lines or words of a known text a phrase names: "the last two lines", "the second Monday"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from desktop_agent.domain.outcomes import Outcome
from desktop_agent.domain.planners import GiveUp
from desktop_agent.domain.quotes import MARK, Quotes, is_quoted
from desktop_agent.domain.wording import quoted
from desktop_agent.grounding.key_words import as_whole_words
from desktop_agent.planning.reading.clauses import split_list
from desktop_agent.planning.reading.rules import COUNT, ORDINAL, count_of, index_of
from desktop_agent.skills.text.passages import capitalised

AFTER, BEFORE = "after|below|under(?:neath)?|beneath|following", "before|above|in front of|ahead of"
LINE = r"(?:line|row|entry|item|task|bullet(?: point)?)"
_LINES = r"(?:lines?|rows?|entry|entries|items?|tasks?|bullets?|bullet points?|ones?)"
_EVERY = r"(?:every|each|all|any|both)(?: of)?(?: the)? "
_TESTS = {
    r"(?:start|begin)(?:s|n?ing)? with": r"^\s*{}",
    r"end(?:s|ing)? (?:with|in)": r"{}\W*$",
    r"(?:(?:just|only) (?:says?|reads?)|(?:says?|reads?|is) (?:just|only|exactly))": r"^\s*{}\s*$",
    r"(?:contain|mention|say|read|includ|hav|has)\w*|with|about|for|marked(?: as| with)?|tagged": "{}",
}
_SEPARATE = r"(?:(?:occurrence|instance|mention|use|appearance)s? of )?(?:the (?:words?|name|phrase|text) |word )?"
_NO_WORDS_OF_THE_TEXT = r"it|this|that|them|these|all|everything|(?:the|this) \w+"
_BULLET = r"\s*(?:[-*•]|\d+[.)])?\s*(?:\[[ xX]\]\s*)?"


@dataclass(frozen=True, order=True)
class Passage:
    start: int
    end: int


class Text:
    """Phrases come with their quoted parts marked. One that names nothing gives an empty list."""

    def __init__(self, text: str, quotes: Quotes, within: Sequence[Passage] | None = None) -> None:
        self.text, self.quotes = text, quotes
        rows = text.removesuffix("\n").split("\n")
        starts = accumulate((len(row) + 1 for row in rows), initial=0)
        every = [Passage(start, start + len(row)) for start, row in zip(starts, rows, strict=False)]
        self.lines = every if within is None else list(within)

    def of(self, passage: Passage) -> str:
        return self.text[passage.start : passage.end]

    def line_of(self, passage: Passage) -> Passage:
        return next(line for line in self.lines if line.start <= passage.start <= line.end)

    def lines_named(self, phrase: str) -> list[Passage]:
        """Raises GiveUp when one line is asked for and several fit."""
        phrase = re.sub(r"^(?:only |just )?(?:the |that |my )?(?:whole |entire |very )?| only$", "", phrase, flags=re.I)
        if lines := self._by_place(phrase) or self._saying(phrase) or self._by_words(phrase):
            return lines
        parts = [self.lines_named(part) for part in split_list(phrase)] if len(split_list(phrase)) > 1 else []
        return sorted({line for part in parts for line in part}) if all(parts) else []

    def words_named(self, phrase: str) -> list[Passage]:
        """Every place where the words stand, unless the phrase picks one."""
        phrase = re.sub(r"^(?:only|just) | only$", "", phrase, flags=re.I)
        if found := _match(rf"(?:the )?(?:very )?({ORDINAL}) {_SEPARATE}(.+)", phrase):
            words = [Passage(*one.span()) for line in self.lines for one in self._search(r"\w+(?:['’-]\w+)*", line)]
            return _pick(words if found[2].lower() == "word" else self.places_of(found[2]), found[1])
        bare = re.sub(rf"^(?:{_EVERY})?{_SEPARATE}", "", phrase, flags=re.I)
        # In "change the font to Serif", the words are about the program, whatever the text says.
        specific = _match(rf"the (?:typo |misspelling |(?:\w+ )?(?=(?-i:[A-Z\d])|{MARK}))(.+)", bare)
        return self.places_of(bare) or (self.places_of(specific[1]) if specific else [])

    def places_of(self, words: str) -> list[Passage]:
        """Whole words in the same case or at the start of a sentence, if there are any."""
        if not (plain := self.quotes.plain(words)) or (re.search(MARK, words) and not is_quoted(words)):
            return []
        if _match(_NO_WORDS_OF_THE_TEXT, words):
            return []
        whole = _whole(plain)
        for pattern in (
            f"{whole}|{_whole(capitalised(plain))}",
            f"(?i:{whole})",
            *[re.escape(plain)] * is_quoted(words),
        ):
            if found := [Passage(*one.span()) for line in self.lines for one in self._search(pattern, line)]:
                return found
        return []

    def section(self, phrase: str) -> list[Passage]:
        """The lines under a heading, up to the next one that looks like it."""
        name = _match(r"(?:the )?(?:(?:section|heading) )?(.+?)(?: (?:section|heading|block|list|part))?", phrase)
        wanted = re.escape(self.quotes.plain(name[1]).strip("[]#: ")) if name else "$^"
        heads = [line for line in self.lines if wanted and _match(rf"[\[# ]*{wanted}[\]: ]*", self.of(line))]
        if len(heads) != 1:
            return []
        head, body = self.of(heads[0]), list[Passage]()
        for line in self.lines[self.lines.index(heads[0]) + 1 :]:
            text = self.of(line)
            is_like_head = (head[0] in "[#" and text.startswith(head[0])) or head[-1] == text[-1:] == ":"
            if is_like_head or (body and not text.strip() and head[0] not in "[#"):
                break
            body += [line] * bool(text.strip())
        return body

    def only(self, found: list[Passage], phrase: str) -> list[Passage]:
        if len(found) > 1:
            words = quoted(self.quotes.plain(phrase))
            raise GiveUp(f'{words} fits {len(found)} places; say which, as in "the second".', Outcome.NEEDS_ANSWER)
        return found

    def _by_place(self, phrase: str) -> list[Passage]:
        written = self.lines[: max((at + 1 for at, one in enumerate(self.lines) if self.of(one).strip()), default=0)]
        if found := _match(rf"lines? ({COUNT}) ?(?:to|through|-|–) ?(?:line )?({COUNT})", phrase):
            first, last = count_of(found[1]), count_of(found[2])
            return self.lines[first - 1 : last] if 0 < first <= last <= len(self.lines) else []
        if found := _match(rf"{_LINES} (?:numbers? |#)?({COUNT}(?:(?:,|,? and) {COUNT})*)", phrase):
            numbers = sorted({count_of(one) for one in split_list(found[1])})
            return [self.lines[one - 1] for one in numbers] if 0 < numbers[0] <= numbers[-1] <= len(self.lines) else []
        if found := _match(rf"(first|top|last|final|bottom) ({COUNT}) {_LINES}", phrase):
            count = count_of(found[2]) if count_of(found[2]) <= len(written) else 0
            return written[:count] if index_of(found[1]) == 0 else written[len(written) - count :]
        if found := _match(rf"({ORDINAL}(?:(?:,|,? and) (?:the )?{ORDINAL})*) {_LINES}", phrase):
            picked = [_pick(written, one.removeprefix("the ")) for one in split_list(found[1])]
            return sorted(line for one in picked for line in one) if all(picked) else []
        if found := _match(rf"({ORDINAL}) {_LINES} from the (?:end|bottom)", phrase):
            return _pick(written[::-1], found[1])
        if _match(rf"(?:{_EVERY})(?:the )?{_LINES}", phrase):
            return [line for line in self.lines if self.of(line).strip()]
        return self._beside(phrase)

    def _beside(self, phrase: str) -> list[Passage]:
        many = rf"everything|all(?: the)? (?:text|{_LINES})"
        found = _match(rf"(?:({many})|{LINE}) (?:right |just |directly )?(?:({AFTER})|{BEFORE}) (.+)", phrase)
        if not found or not (anchor := self.lines_named(found[3]) or self._holding(found[3], "{}")):
            return []
        at = self.lines.index(self.only(anchor, found[3])[0])
        side = self.lines[at + 1 :] if found[2] else self.lines[:at]
        return side if found[1] else side[:1] if found[2] else side[-1:]

    def _saying(self, words: str) -> list[Passage]:
        """The line that is just these words."""
        return self.only(self._holding(words, rf"^{_BULLET}{{}}[.\s]*$"), words)

    def _by_words(self, phrase: str) -> list[Passage]:
        found = _match(rf"({_EVERY})?(?:({ORDINAL}) )?(?:(.+?) )??({_LINES})(?::? (.+))?", phrase)
        if not found:
            picked = _match(rf"({ORDINAL}) (.+)", phrase)
            return _pick(self._holding(picked[2], rf"^{_BULLET}{{}}\s*$"), picked[1]) if picked else []
        every, ordinal, kind, noun, test = found.groups()
        lines = self._of_kind(kind) if kind and not test else self._passing(test) if test and not kind else []
        if ordinal:
            return _pick(lines, ordinal)
        if every or noun.lower().endswith("s"):
            return lines
        named = kind or test or ""
        return (len(lines) > 1 and self._saying(named.split()[-1])) or self.only(lines, phrase)

    def _of_kind(self, kind: str) -> list[Passage]:
        texts = [self.of(line) for line in self.lines]
        if _match("blank|empty", kind):
            return [line for line, text in zip(self.lines, texts, strict=True) if not text.strip()]
        if _match("duplicated?|repeated", kind):
            first = {text: at for at, text in reversed(list(enumerate(texts)))}
            return [self.lines[at] for at, text in enumerate(texts) if text.strip() and first[text] < at]
        return self._holding(kind, "{}")

    def _passing(self, test: str) -> list[Passage]:
        for verbs, form in _TESTS.items():
            if found := _match(rf"(?:(?:that|which) (?:is |are )??)?(?:{verbs}) (.+?)(?: in (?:it|them))?", test):
                return self._holding(found[1], form) or self._holding(
                    re.sub(r"(?i)^(?:the word|the|an?) ", "", found[1]), form
                )
        return self._holding(test, "{}")

    def _holding(self, words: str, form: str) -> list[Passage]:
        if not (plain := self.quotes.plain(words)) or _match(_NO_WORDS_OF_THE_TEXT, words):
            return []
        pattern = form.replace("{}", _whole(plain))
        alike = [line for line in self.lines if re.search(pattern, self.of(line), re.IGNORECASE)]
        return (
            [line for line in alike if re.search(pattern, self.of(line))] if plain != plain.lower() else []
        ) or alike

    def _search(self, pattern: str, line: Passage) -> list[re.Match[str]]:
        return list(re.compile(pattern).finditer(self.text, line.start, line.end))


def _whole(words: str) -> str:
    """Only an edge that is a letter or a digit can be the middle of a word."""
    pattern = as_whole_words(words)
    pattern = pattern if re.match(r"\w", words) else pattern.removeprefix(r"(?<!\w)")
    pattern = pattern if re.search(r"\w$", words) else pattern.removesuffix(r"(?!\w)")
    return rf"(?<!\d[.,]){pattern}(?![.,]\d)" if words.isdecimal() else pattern


def _match(pattern: str, phrase: str) -> re.Match[str] | None:
    return re.fullmatch(pattern, phrase, re.IGNORECASE)


def _pick(passages: list[Passage], ordinal: str) -> list[Passage]:
    index = index_of(ordinal)
    return [passages[index]] if -len(passages) <= index < len(passages) else []
