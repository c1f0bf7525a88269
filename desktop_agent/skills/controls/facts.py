"""Finds the value that some words name: after its label, beside it, or where a row and a column meet."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from desktop_agent.domain.elements import Element, Role
from desktop_agent.domain.scenes import Scene
from desktop_agent.grounding.key_words import key_words
from desktop_agent.grounding.queries import menu_bar, page_part, same_row
from desktop_agent.skills.tables.cells import name_box

ASKING_WORDS = key_words(
    "what which who when where how much many does do did has have value shown listed given written displayed say says"
    " page table document file screen window text according tell read"
)
_PAIR = re.compile(r"\s*(.{1,60}?)\s*(?::\s*|\s=\s|\s[-–—]\s|\t|\sis\s)\s*(.+?)\s*")


@dataclass(frozen=True)
class Fact:
    element: Element
    answer: str
    merit: float
    """About the number of the phrase's words that its labels account for."""
    is_sure: bool = True


def fact_about(scene: Scene, phrase: str, scrolled_from: Scene | None = None) -> Fact | None:
    """Only a label with all its words in the phrase is sure, and only if no other fits as well.

    `scrolled_from` may still have the heads of a table that has been scrolled.
    """
    wanted = key_words(phrase) - ASKING_WORDS
    if name_box(scene):
        return None  # What shows of a sheet is no guide to its rows and columns.
    best = None
    for elements_of in (lambda one: one.accessible, lambda one: one.elements):
        texts = _texts(scene, elements_of)
        if scrolled_from and scrolled_from is not scene:
            earlier = _texts(scrolled_from, elements_of)
            heads = [
                one for one in earlier if any(same_row(one.box, o.box) and _is_named(_text(o), wanted) for o in earlier)
            ]
            texts += [replace(one, box=one.box.moved(0, -scene.frame.bounds.height)) for one in heads]
        cells = [one for one in texts if one.role is not Role.TEXT_AREA]
        facts = [*_after_labels(texts, wanted), *_in_tables(cells, wanted)]
        found = _best([fact for fact in facts if fact.element.box.top >= 0])
        if found and found.is_sure:
            return found
        best = best or found
    return best


def _texts(scene: Scene, elements_of: Callable[[Scene], Sequence[Element]]) -> list[Element]:
    elements = elements_of(page_part(scene))
    bar = menu_bar(scene) if elements else []
    return [one for one in elements if _text(one) and one not in bar and one.role is not Role.TABLE]


def _best(facts: Sequence[Fact]) -> Fact | None:
    if not (best := max(facts, key=lambda fact: fact.merit, default=None)):
        return None
    is_alone = all(fact.answer == best.answer for fact in facts if fact.merit == best.merit)
    return replace(best, is_sure=best.is_sure and is_alone)


def _text(element: Element) -> str:
    return element.value or element.name


def _merit(label: str, wanted: frozenset[str]) -> float:
    words = key_words(label) - ASKING_WORDS
    return len(words & wanted) - 0.6 * len(words - wanted)


def _is_named(label: str, wanted: frozenset[str]) -> bool:
    words = key_words(label) - ASKING_WORDS
    return bool(words) and words <= wanted


def _after_labels(texts: Sequence[Element], wanted: frozenset[str]) -> Iterator[Fact]:
    """In lines such as "Order number: 1234"."""
    for element in texts:
        for line in re.split(r"\n|(?<=[a-z0-9])\. (?=[A-Z])", _text(element)):
            if (pair := _PAIR.fullmatch(line)) and _merit(pair[1], wanted) > 0:
                yield Fact(element, pair[2].removesuffix("."), _merit(pair[1], wanted), _is_named(pair[1], wanted))


def _in_tables(texts: Sequence[Element], wanted: frozenset[str]) -> Iterator[Fact]:
    keys = [one for one in texts if _merit(_text(one), wanted) > 0 and len(_text(one).split()) <= 5]
    for key in keys:
        row = [one for one in texts if same_row(one.box, key.box) and not _overlaps(one, key)]
        merit, is_named = _merit(_text(key), wanted), _is_named(_text(key), wanted)
        for head in (one for one in keys if one.box.center.y < key.box.top and _heads_same_table(one, key, texts)):
            heads = [one for one in texts if same_row(one.box, head.box)]
            for cell in (one for one in row if _column_head(one, heads) is head):
                yield Fact(cell, _text(cell), merit + _merit(_text(head), wanted), is_named)
        after = sorted((one for one in row if one.box.center.x > key.box.right), key=lambda one: one.box.left)
        if (len(after) == 1 and len(row) == 1) or (after and _text(key).endswith(":")):
            yield Fact(after[0], _text(after[0]), merit - 0.1, is_named)


def _overlaps(one: Element, other: Element) -> bool:
    return one.box.contains(other.box.center) or other.box.contains(one.box.center)


def _heads_same_table(head: Element, key: Element, texts: Sequence[Element]) -> bool:
    heads = [one for one in texts if same_row(one.box, head.box)]
    return len(heads) > 1 and _column_head(key, heads) is not head


def _column_head(cell: Element, heads: Sequence[Element]) -> Element:
    """Heads may be centred over cells that are set to the left, and numbers are set to the right of their heads."""

    def apart(head: Element) -> float:
        gap = max(head.box.left - cell.box.right, cell.box.left - head.box.right)
        return gap * (3 if head.box.left > cell.box.right and re.fullmatch(r"[\d.,\W]+", _text(cell)) else 1)

    return min(heads, key=apart)
