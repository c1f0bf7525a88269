"""Changing words within the lines of a document."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import Literal

from desktop_agent.domain.planners import GiveUp
from desktop_agent.domain.wording import quoted
from desktop_agent.skills.definition import Effect, skill
from desktop_agent.skills.documents.margins import text_in_margins
from desktop_agent.skills.text.changes import PROOF, UNDO, revise
from desktop_agent.skills.text.document import Document, Kind
from desktop_agent.skills.text.passages import (
    Match,
    Which,
    capitalised,
    chosen,
    counted,
    matches,
    pattern_for,
    picked,
    scope,
)
from desktop_agent.skills.text.reader import the_document
from desktop_agent.skills.text.revisions import Splice, is_editable, spliced
from desktop_agent.skills.work import Doing, Work

Case = Literal["usual", "exact", "any"]
Letters = Literal["upper", "lower", "title", "sentence"]

_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")
CASES: dict[Letters, Callable[[str], str]] = {
    "upper": str.upper,
    "lower": str.lower,
    "title": lambda text: _WORD.sub(lambda word: word[0].capitalize(), text),
    "sentence": lambda text: re.sub(r"(?:^|[.!?]\s)\W*\w", lambda start: start[0].upper(), text.lower()),
}


@skill(
    says="Replace {old} with {new}",
    effect=Effect.CHANGES,
    proof=PROOF,
    undo=UNDO,
    examples={
        "Replace every colour with color": {"old": "colour", "new": "color"},
        "Change the last Monday to Friday": {"old": "Monday", "new": "Friday", "which": "last"},
        "Under Costs, replace 2030 with 2031": {"old": "2030", "new": "2031", "section": "Costs"},
    },
    rehearses=True,
)
def replace_text(
    work: Work,
    old: str,
    new: str,
    which: Which = "all",
    match: Match = "word",
    case: Case = "usual",
    lines: str = "",
    containing: str = "",
    section: str = "",
) -> Doing[None]:
    """Replace words in a text, a document or slides. The formatting stays.

    new: Empty to delete them.
    which: all, first, last, or the number of the occurrence.
    match: "word" takes cat and cats, and never category; "exact_word" only cat; "anywhere" also parts of words.
    case: "usual": cat also takes Cat, and keeps its capital, but Cat takes only Cat. "exact": only as written.
        "any": every spelling gets the new text as it is written.
    lines: Only in these lines or paragraphs: "3", "2-4", "1, 5" or "last".
    containing: Only in the lines that have these words.
    section: Only under this heading or [section], or on this slide.
    """
    if not old:
        raise GiveUp("Say which text is to be replaced.")
    document = yield from the_document(work)
    numbers = scope(document, lines, section, with_title=True)
    numbers = picked(document, numbers, containing, "all") if containing else numbers
    pattern = _pattern(old, match, case)
    if not (found := matches(document, pattern, numbers)):
        found = yield from _guessed(work, document, numbers, old, match, case)
    splices = chosen([_splice(one, old, new, case) for one in found], which, quoted(old))
    left_out = ""
    if document.kind is not Kind.PLAIN and which == "all":
        free = [one for one in splices if not _is_in_a_field(document, one)]
        others = [document.elsewhere, *(f"{one.other_text}\n{one.notes}" for one in document.slides)]
        is_whole = not (lines or containing or section)
        if len(free) < len(splices) or (is_whole and pattern.search("\n".join([*others, text_in_margins(work)]))):
            left_out = (
                f"{quoted(old)} was replaced in the text, but is also in a header, a footer, a note, a field or a "
                "frame, or in a slide's table or group; change it there by hand."
            )
        splices = free or splices
    what = f"Replace {quoted(old)} with {quoted(new)} in {counted(len(splices), 'place')}"
    changes = [one for one in splices if document.text[one.start : one.end] != one.text]
    yield from revise(work, document, spliced(document, changes), what, left_out)


def _pattern(old: str, match: Match, case: Case) -> re.Pattern[str]:
    return pattern_for([old, capitalised(old)] if case == "usual" and old.islower() else [old], match, case == "any")


def _splice(found: re.Match[str], old: str, new: str, case: Case) -> Splice:
    keeps_capital = case == "usual" and old.islower() and found[0] == capitalised(old) != old
    return Splice(found.start(), found.end(), capitalised(new) if keeps_capital else new)


def _is_in_a_field(document: Document, splice: Splice) -> bool:
    number = document.line_at(splice.start)
    start, end = splice.start - document.starts[number], splice.end - document.starts[number]
    return any(one.start <= start and end <= one.end for one in document.lines[number].insets)


def _guessed(
    work: Work, document: Document, numbers: Sequence[int], old: str, match: Match, case: Case
) -> Doing[list[re.Match[str]]]:
    """Where the old text is nowhere a word as it was spelled, anything else is a guess."""
    doubt, found = "", []
    if case == "usual" and (found := matches(document, _pattern(old, match, "any"), numbers)):
        doubt = f"{quoted(old)} is there only as {quoted(found[0][0])}. I would replace that."
    elif match == "word" and (found := matches(document, _pattern(old, "anywhere", "exact"), numbers)):
        word = matches(document, re.compile(rf"\b\w*{re.escape(old)}\w*|{re.escape(old)}"), numbers)[0][0]
        doubt = f"{quoted(old)} is there only inside longer words, such as {quoted(word)}. I would replace it in those."
    if not doubt:
        raise GiveUp(
            f"{quoted(old)} is not in {'the document' if len(numbers) == len(document.lines) else 'that part'}."
        )
    if not work.is_rehearsal:
        yield from work.ask_first(doubt)
    return found


@skill(
    says="Put [{text} ][lines {lines} ]in {to} case",
    effect=Effect.CHANGES,
    proof=PROOF,
    undo=UNDO,
    examples={
        "Make all the text uppercase": {"to": "upper"},
        "Put the first line in title case": {"to": "title", "lines": "1"},
        "Write acme in capitals": {"to": "upper", "text": "acme"},
    },
    rehearses=True,
)
def change_case(
    work: Work,
    to: Letters,
    text: str = "",
    lines: str = "",
    containing: str = "",
    which: Which = "all",
    section: str = "",
) -> Doing[None]:
    """Change the case of some words, of some lines, or of the whole document.

    to: "title" gives each word a capital, and "sentence" each sentence.
    text: Only these words, however they are spelled now.
    lines: Their numbers: "3", "2-4", "1, 5" or "last".
    containing: The lines that have these words.
    which: Of several that fit: all, first, last, or its number.
    section: Only under this heading or [section], or on this slide.
    """
    document = yield from the_document(work)
    spans = spans_named(document, text, lines, containing, which, section)
    splices = [one for start, end in spans for one in _recased(document, start, end, CASES[to])]
    what = f"Put {quoted(text) if text else counted(len(spans), document.noun)} in {to} case"
    yield from revise(work, document, spliced(document, splices), what)


def spans_named(
    document: Document, text: str, lines: str, containing: str, which: Which, section: str
) -> list[tuple[int, int]]:
    """The words, or else the whole lines."""
    numbers = scope(document, lines, section, with_title=True)
    numbers = picked(document, numbers, containing, "all" if text else which)
    if not text:
        return [(document.starts[number], document.starts[number + 1] - 1) for number in numbers]
    if not (found := matches(document, pattern_for([text], "exact_word", ignores_case=True), numbers)):
        raise GiveUp(
            f"{quoted(text)} is not in {'the document' if len(numbers) == len(document.lines) else 'that part'}."
        )
    return [one.span() for one in chosen(found, which, quoted(text))]


def _recased(document: Document, start: int, end: int, recase: Callable[[str], str]) -> Iterator[Splice]:
    """Piece by piece, so that each keeps its look."""
    number, old = document.line_at(start), document.text[start:end]
    line, offset, new = document.lines[number], document.starts[number], recase(old)
    cuts = {0, len(old), *(offset + edge - start for one in line.insets for edge in (one.start, one.end))}
    at = 0
    for _, alike in groupby(line.looks[start - offset : end - offset]):
        cuts.add(at := at + len(list(alike)))
    edges = sorted(one for one in cuts if 0 <= one <= len(old))
    for first, last in pairwise(edges):
        piece = new[len(recase(old[:first])) : len(recase(old[:last]))]  # "ß" becomes two letters.
        is_free = document.kind is Kind.PLAIN or is_editable(line, start + first - offset, start + last - offset)
        if piece != old[first:last] and is_free:
            yield Splice(start + first, start + last, piece)
