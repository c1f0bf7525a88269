"""Moving and sorting the lines of a text, or the paragraphs of a document."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any, Literal

from desktop_agent.domain.planners import GiveUp
from desktop_agent.domain.wording import quoted
from desktop_agent.expressions.values import number_of
from desktop_agent.skills.definition import skill
from desktop_agent.skills.text.changes import revise
from desktop_agent.skills.text.document import Document
from desktop_agent.skills.text.lines import CHANGE, in_words, places_for
from desktop_agent.skills.text.passages import Which, counted, picked, scope
from desktop_agent.skills.text.reader import the_document
from desktop_agent.skills.text.revisions import arranged
from desktop_agent.skills.work import Doing, Work


@skill(
    says="Move the lines[ {lines}][ with {containing}][ to {to}][ after the line with {after}][ before {before}]",
    examples={
        "Move the last line to the top": {"lines": "last", "to": "start"},
        "Move the line about milk below the one about eggs": {"containing": "milk", "after": "eggs"},
    },
    **CHANGE,
)
def move_lines(
    work: Work,
    lines: str = "",
    containing: str = "",
    which: Which = "only",
    to: str = "",
    after: str = "",
    before: str = "",
    section: str = "",
) -> Doing[None]:
    """Move whole lines or paragraphs, with their formatting.

    lines: Their numbers: "3", "2-4", "1, 5" or "last".
    containing: Whole words that the line has, in any case.
    which: If several lines have those words: all, first, last, or its number.
    to: The number that the first of them has afterwards, or "start" or "end".
    after: Words of the line that they go below.
    before: Words of the line that they go above.
    section: Within this heading or [section], or on this slide.
    """
    if not ((lines or containing) and (to or after or before)):
        raise GiveUp("Say which lines are to be moved, and where to.")
    document = yield from the_document(work)
    moved = picked(document, scope(document, lines, section), containing, which)
    others = sorted(set(scope(document, section=section)) - set(moved))
    [place], _ = places_for(document, others, after, before, to, "only") if others else (moved[:1], False)
    rest = sorted(set(range(len(document.lines))) - set(moved))
    order = [*(n for n in rest if n < place), *moved, *(n for n in rest if n >= place)]
    _require_no_cells(document, moved)
    what = f"Move {in_words(document, moved)} to be {document.noun} {order.index(moved[0]) + 1}"
    yield from revise(work, document, arranged(document, order), what)


def _require_no_cells(document: Document, numbers: Sequence[int]) -> None:
    lines = [document.lines[number] for number in numbers]
    if len({line.box for line in lines}) > 1 and (document.slides or any(line.is_in_a_cell for line in lines)):
        raise GiveUp("Those paragraphs lie in several cells or boxes; name the lines of one list.")


@skill(
    says="Sort the lines[ {lines}][ under {section}]",
    examples={
        "Sort the list alphabetically": {},
        "Sort lines 2 to 9 from Z to A": {"lines": "2-9", "descending": True},
    },
    **CHANGE,
)
def sort_lines(
    work: Work,
    by: Literal["text", "number", "length"] = "text",
    descending: bool = False,
    lines: str = "",
    section: str = "",
) -> Doing[None]:
    """Sort lines or paragraphs. Blank ones stay where they are.

    by: "text" minds neither case nor accents. "number" goes by the first number in each line.
    lines: Only these: "2-9" or "2-last".
    section: Only under this heading or [section], or on this slide.
    """
    document = yield from the_document(work)
    numbers = [n for n in scope(document, lines, section) if not document.lines[n].is_blank]
    _require_no_cells(document, picked(document, numbers, "", "all"))
    order, key = list(range(len(document.lines))), SORT_KEYS[by]
    ranked = sorted(numbers, key=lambda number: key(document.lines[number].text), reverse=descending)
    for place, number in zip(numbers, ranked, strict=True):
        order[place] = number
    what = f"Sort {counted(len(numbers), document.noun)} by {by}{', descending' * descending}"
    yield from revise(work, document, arranged(document, order), what)


def _letters(text: str) -> tuple[str, str]:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold())), text.casefold()


def _first_number(text: str) -> Decimal:
    found = re.search(r"(?:(?<!\w)-)?\d+(?:[.,]\d+)*", text)
    if not found or (number := number_of(found[0])) is None:
        raise GiveUp(f"{quoted(text)} has no number to sort by; name the lines that have one.")
    return number


SORT_KEYS: dict[str, Callable[[str], Any]] = {"text": _letters, "number": _first_number, "length": len}
