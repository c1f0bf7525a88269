"""Which lines and words of a document a call names."""

import re
from collections.abc import Sequence
from typing import Literal, TypeVar

from desktop_agent.domain.outcomes import Outcome
from desktop_agent.domain.planners import GiveUp
from desktop_agent.domain.wording import folded, listed, quoted
from desktop_agent.expressions.expression import Expression
from desktop_agent.expressions.values import Table
from desktop_agent.skills.text.document import Document, Kind

T = TypeVar("T")
Which = Literal["only", "all", "first", "last"] | int
Match = Literal["word", "exact_word", "anywhere"]

_ENDINGS = r"(?:e?s|e?d|ing|ful|less|ly)"
_FIRST_UNSPACED_LETTER = "\u1100"
"""Korean, Chinese and Japanese come after it. Their words are not set off by spaces."""
_NUMBER = r"(-?\d+|first|last)"
_RANGE = re.compile(rf"{_NUMBER}(?:(?:-|–|\.\.){_NUMBER})?")
_BULLET = re.compile(r"^\s*(?:[-*•]|\d+[.)])?\s*(?:\[[ xX]\]\s*)?")
_MOST_NAMED = 6


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def pattern_for(spellings: Sequence[str], match: Match, ignores_case: bool) -> re.Pattern[str]:
    """ "Colours" goes with "colour", but "category" not with "cat", nor 3.5 with 5."""
    words, before, after = spellings[0], "", ""
    body = "|".join(re.escape(one).replace(r"\ ", "[ \xa0]") for one in spellings)
    if match != "anywhere":
        ending = f"{_ENDINGS}?" if match == "word" and words.islower() and words[-1].isalpha() else ""
        before = r"(?<!\w)(?<!\d[.,])" if words[0].isdigit() else r"(?<!\w)" * _is_in_a_word(words[0])
        number = r"|[.,]\d" * words[-1].isdigit()
        after = rf"(?={ending}(?!\w{number}))" if _is_in_a_word(words[-1]) else ""
    return re.compile(f"{before}(?:{body}){after}", re.IGNORECASE if ignores_case else 0)


def _is_in_a_word(letter: str) -> bool:
    return (letter.isalnum() or letter == "_") and letter < _FIRST_UNSPACED_LETTER


def matches(document: Document, pattern: re.Pattern[str], numbers: Sequence[int]) -> list[re.Match[str]]:
    """Those that begin in these lines."""
    found = list(pattern.finditer(document.text))
    wanted = None if len(numbers) == len(document.lines) else set(numbers)
    return found if wanted is None else [one for one in found if document.line_at(one.start()) in wanted]


def chosen(found: Sequence[T], which: Which, words: str) -> list[T]:
    if which == "all" or (which == "only" and len(found) == 1):
        return list(found)
    if which == "only":
        reason = f"{words} fits {len(found)} places; say which, as in the first, the last or all."
        raise GiveUp(reason, Outcome.NEEDS_ANSWER)
    number = which if isinstance(which, int) else 1 if which == "first" else -1
    if not 0 < abs(number) <= len(found):
        raise GiveUp(f"{words} fits {counted(len(found), 'place')}, so there is no number {number} among them.")
    return [found[number - (number > 0)]]


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def numbered(written: str, count: int, noun: str) -> list[int]:
    """From 0, for "3", "2-4", "1, 5", "last" or "-2"."""
    numbers: set[int] = set()
    for part in written.lower().replace(" ", "").split(","):
        if not (found := _RANGE.fullmatch(part)):
            raise GiveUp(f'{quoted(written)} names no {noun}; give numbers, as in "3", "2-4", "1, 5" or "last".')
        ends = [int({"first": "1", "last": "-1"}.get(one, one)) for one in found.groups() if one]
        if wrong := [one for one in ends if not 0 < abs(one) <= count]:
            raise GiveUp(f"There is no {noun} {wrong[0]}, as there {'is' if count == 1 else 'are'} {count:,}.")
        places = [one - 1 if one > 0 else count + one for one in ends]
        numbers.update(range(min(places), max(places) + 1))
    return sorted(numbers)


def scope(document: Document, lines: str = "", section: str = "", with_title: bool = False) -> list[int]:
    """Within a section, the numbers count from its first line."""
    numbers = _section(document, section, with_title) if section else list(range(len(document.lines)))
    return [numbers[at] for at in numbered(lines, len(numbers), document.noun)] if lines else numbers


def picked(
    document: Document, numbers: Sequence[int], containing: str, which: Which, where: Expression | None = None
) -> list[int]:
    """Those of the lines that fit; there is at least one."""
    if where:
        numbers = [row.number - 1 for row in where.select(as_rows(document, numbers)) if row.number]
    if not containing:
        if not numbers:
            raise GiveUp(f"No {document.noun} fits{f' {where.in_words}' if where else ''}.")
        return chosen(numbers, "all" if which == "only" else which, "That")
    found = holding(document, numbers, containing)
    if not found:
        raise GiveUp(f"No {document.noun} has the words {quoted(containing)}.")
    if which == "only":
        texts = {number: document.lines[number].text for number in found}
        whole = [n for n, text in texts.items() if folded(_BULLET.sub("", text)) == folded(containing) != ""]
        found = whole or found
    return chosen(found, which, quoted(containing))


def holding(document: Document, numbers: Sequence[int], words: str) -> list[int]:
    pattern = pattern_for([words], "word", ignores_case=True)
    return [number for number in numbers if pattern.search(document.lines[number].text)]


def as_rows(document: Document, numbers: Sequence[int]) -> Table:
    whole = Table.of(("number", "text"), ((number, line.text) for number, line in enumerate(document.lines, 1)))
    return Table(whole.heads, (whole.rows[number] for number in numbers))


def title_of(deck: Document, slide: int) -> str:
    shapes = deck.slides[slide].shapes
    box = (slide, shapes.index("title")) if "title" in shapes else None
    return " ".join(line.text for line in deck.lines if line.box == box).replace("\v", " ")


def slides_named(deck: Document, name: str) -> list[int]:
    """By their numbers, or one by its title."""
    titles = [title_of(deck, number) for number in range(len(deck.slides))]
    if all(_RANGE.fullmatch(part) for part in name.lower().replace(" ", "").split(",")):
        is_a_title = name.isdigit() and int(name) > len(titles) and name in titles
        if not is_a_title:
            return numbered(name, len(titles), "slide")
    found = [number for number, title in enumerate(titles) if folded(title) == folded(name)]
    found = found or [
        n for n, title in enumerate(titles) if folded(name) and f" {folded(name)} " in f" {folded(title)} "
    ]
    if not found:
        raise GiveUp(f"No slide is called {quoted(name)}; there are {listed(titles[:_MOST_NAMED])}.")
    return chosen(found, "only", quoted(name))


def section_head(document: Document, name: str) -> int:
    def bare(text: str) -> str:
        return text.strip().strip("[]#:= \t").casefold()

    heads = [number for number, line in enumerate(document.lines) if bare(line.text) == bare(name)]
    heads = [number for number in heads if heading_rank(document, number)] or heads
    if not heads:
        known = [line.text for number, line in enumerate(document.lines) if heading_rank(document, number)][
            :_MOST_NAMED
        ]
        raise GiveUp(f"There is no section {quoted(name)}{f'; there are {listed(known)}' if known else ''}.")
    return chosen(heads, "only", f"The section {quoted(name)}")[0]


def _section(document: Document, name: str, with_title: bool) -> list[int]:
    """The lines under a heading, up to the next of its rank, without the blank ones before that."""
    lines = document.lines
    if document.kind is Kind.SLIDES:
        slides = slides_named(document, name)
        own = [(number, line.box) for number, line in enumerate(lines) if line.box[0] in slides]
        return [n for n, (slide, shape) in own if with_title or document.slides[slide].shapes[shape] != "title"]
    head = section_head(document, name)
    sign, rank = heading_rank(document, head) or ("", 0)
    body: list[int] = []
    for number in range(head + 1, len(lines)):
        other = heading_rank(document, number)
        is_over = sign in ("", ":") and lines[number].is_blank and any(not lines[one].is_blank for one in body)
        if is_over or (other and (not sign or (other[0] == sign and other[1] <= rank))):
            break
        body.append(number)
    while body and lines[body[-1]].is_blank:
        body.pop()
    while body and lines[body[0]].is_blank:
        del body[0]
    return body


def heading_rank(document: Document, number: int) -> tuple[str, int] | None:
    """The kind of heading that the line is, and its level."""
    line = document.lines[number]
    text = line.text.strip()
    if line.level:
        return "heading", line.level
    if found := re.match(r"(#+) +\S", text):
        return "#", len(found[1])
    if re.fullmatch(r"\[[^\]]+\]+", text):
        return "[", 1
    return (":", 1 + len(line.text) - len(line.text.lstrip())) if text.endswith(":") and len(text) < 60 else None
