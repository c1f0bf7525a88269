"""Inserting, deleting and changing the lines of a text, or the paragraphs of a document."""

from collections.abc import Sequence
from typing import Any, Literal

from desktop_agent.domain.planners import GiveUp
from desktop_agent.domain.wording import quoted
from desktop_agent.expressions.expression import Expression
from desktop_agent.skills.definition import Effect, Texts, skill
from desktop_agent.skills.text.changes import PROOF, UNDO, revise
from desktop_agent.skills.text.document import Document, Kind
from desktop_agent.skills.text.passages import Which, counted, numbered, picked, scope, section_head
from desktop_agent.skills.text.reader import the_document
from desktop_agent.skills.text.revisions import NewLine, Splice, arranged, narrowed, spliced
from desktop_agent.skills.work import Doing, Work

CHANGE: dict[str, Any] = {"effect": Effect.CHANGES, "proof": PROOF, "undo": UNDO, "rehearses": True}


@skill(
    says="Insert {text}[ after the line with {after}][ before the line with {before}][ at line {at}]",
    examples={
        'Add the line "tea" after milk': {"text": "tea", "after": "milk"},
        'Insert "Draft" as the first line': {"text": "Draft", "at": "1"},
        'Add "Call Ann" to the section Today': {"text": "Call Ann", "section": "Today"},
    },
    **CHANGE,
)
def insert_lines(
    work: Work, text: Texts, after: str = "", before: str = "", at: str = "", which: Which = "only", section: str = ""
) -> Doing[None]:
    """Insert whole lines or paragraphs. With no place given, they go at the end.

    text: One line, or a list of lines.
    after: Words of the line that they go below.
    before: Words of the line that they go above.
    at: The number that the first of them gets, or "start" or "end".
    which: If several lines have those words: first, last, all, or its number.
    section: Within this heading or [section], or on this slide.
    """
    if not (rows := [row for one in text for row in one.replace("\r\n", "\n").removesuffix("\n").split("\n")]):
        raise GiveUp("There are no lines to insert.")
    document = yield from the_document(work)
    numbers = scope(document, section=section, with_title=bool(after or before))
    if section and not numbers and document.kind is Kind.SLIDES:
        raise GiveUp("That slide has no text to add to; give it some with set_slide.")
    if section and not numbers:
        places, is_above = [section_head(document, section) + 1], False
    else:
        places, is_above = places_for(document, numbers, after, before, at, which)
    order: list[int | NewLine] = list(range(len(document.lines)))
    for place in reversed(places):
        order[place:place] = [NewLine(row, is_above) for row in rows]
    where = f"as {document.noun} {places[0] + 1}" if len(places) == 1 else f"in {len(places):,} places"
    what = f"Insert {quoted(rows[0]) if len(rows) == 1 else counted(len(rows), document.noun)} {where}"
    yield from revise(work, document, arranged(document, order), what)


def places_for(
    document: Document, numbers: Sequence[int], after: str, before: str, at: str, which: Which
) -> tuple[list[int], bool]:
    """The lines before which something goes, and whether it was named by those."""
    if sum(map(bool, (after, before, at))) > 1:
        raise GiveUp("Give one place: after a line, before a line, or a line's number.")
    if after or before:
        return [number + bool(after) for number in picked(document, numbers, after or before, which)], bool(before)
    at = {"": "last", "end": "last", "bottom": "last", "start": "1", "top": "1"}.get(at.lower(), at)
    if len(found := numbered(at, len(numbers) + 1, "place for a line")) != 1:
        raise GiveUp(f'{quoted(at)} is no single place; give one number, "start" or "end".')
    if found[0] < len(numbers):
        return [numbers[found[0]]], True
    return [numbers[-1] + 1 if numbers else 0], False


@skill(
    says="Delete the [{kind} ]lines[ {lines}][ with {containing}][ where {where}]",
    examples={
        "Delete the line about eggs": {"containing": "eggs"},
        "Remove lines 2 to 4": {"lines": "2-4"},
        "Remove the duplicate lines": {"kind": "duplicate"},
    },
    **CHANGE,
)
def delete_lines(
    work: Work,
    lines: str = "",
    containing: str = "",
    which: Which = "only",
    kind: Literal["any", "blank", "duplicate"] = "any",
    where: Expression | None = None,
    section: str = "",
) -> Doing[None]:
    """Delete whole lines or paragraphs: by number, by their words, or the blank or repeated ones.

    lines: Their numbers: "3", "2-4", "1, 5" or "last".
    containing: Whole words that the line has, in any case.
    which: If several lines have those words: all, first, last, or its number.
    kind: Of duplicates, the first stays.
    where: A condition on each line's text and number.
    section: Only under this heading or [section], or on this slide.
    """
    if not (lines or containing or where or section or kind != "any"):
        raise GiveUp("Say which lines are to be deleted.")
    document = yield from the_document(work)
    numbers = scope(document, lines, section)
    if kind != "any" and not (numbers := _of_kind(document, numbers, kind)):
        yield from work.conclude(True, f"The document has no {kind} {document.noun}s there.")
        return
    gone = set(picked(document, numbers, containing, which, where))
    order = [number for number in range(len(document.lines)) if number not in gone]
    yield from revise(work, document, arranged(document, order), f"Delete {in_words(document, sorted(gone))}")


def _of_kind(document: Document, numbers: Sequence[int], kind: str) -> list[int]:
    """A table's cells are left as they are."""
    lines = document.lines
    numbers = [number for number in numbers if not lines[number].is_in_a_cell]
    if kind == "blank":
        with_text = {line.box for line in lines if not line.is_blank}
        return [n for n in numbers if lines[n].is_blank and (document.kind is Kind.PLAIN or lines[n].box in with_text)]
    first = {lines[number].text: number for number in reversed(numbers)}
    return [n for n in numbers if lines[n].text.strip() and first[lines[n].text] < n]


def in_words(document: Document, numbers: Sequence[int]) -> str:
    if len(numbers) == 1:
        return f"{document.noun} {numbers[0] + 1}, {quoted(document.lines[numbers[0]].text)}"
    return counted(len(numbers), document.noun)


@skill(
    says="Change the lines[ {lines}][ with {containing}][ to {text}]",
    examples={
        'Replace line 3 with "tea"': {"lines": "3", "text": "tea"},
        'Add " - done" to the line about milk': {"containing": "milk", "suffix": " - done"},
        'Start every line with "- "': {"prefix": "- "},
    },
    **CHANGE,
)
def change_lines(
    work: Work,
    text: str | None = None,
    prefix: str = "",
    suffix: str = "",
    lines: str = "",
    containing: str = "",
    which: Which = "only",
    where: Expression | None = None,
    section: str = "",
) -> Doing[None]:
    """Give lines or paragraphs a new text, or add to their start or end. With none named, all but the blank ones.

    text: What each is to say.
    lines: Their numbers: "3", "2-4", "1, 5" or "last".
    containing: Whole words that the line has, in any case.
    which: If several lines have those words: all, first, last, or its number.
    where: A condition on each line's text and number.
    section: Only under this heading or [section], or on this slide.
    """
    if not (prefix or suffix) and (text is None or not (lines or containing or where)):
        raise GiveUp("Name the lines and give their new text, or give a prefix or a suffix.")
    document = yield from the_document(work)
    numbers = [n for n in scope(document, lines, section) if lines or where or not document.lines[n].is_blank]
    numbers, splices = picked(document, numbers, containing, which, where), []
    for number in numbers:
        old, start = document.lines[number].text, document.starts[number]
        if text is None:
            splices += [Splice(start, start, prefix), Splice(start + len(old), start + len(old), suffix)]
        else:
            splices.append(narrowed(old, prefix + text + suffix, start))
    new = (document.lines[numbers[0]].text if text is None else text).join((prefix, suffix))
    what = f"Change {in_words(document, numbers)}, {'' if len(numbers) == 1 else 'the first '}to {quoted(new)}"
    yield from revise(
        work, document, spliced(document, [one for one in splices if one.text or one.start < one.end]), what
    )
