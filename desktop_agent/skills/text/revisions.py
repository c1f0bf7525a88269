"""A change to a document, worked out: what it is to become, and which stretches of it are touched for that."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise, takewhile
from operator import itemgetter
from typing import NamedTuple

from desktop_agent.domain.planners import GiveUp
from desktop_agent.domain.wording import quoted
from desktop_agent.skills.text.document import Document, Kind, Line, Spot


class Splice(NamedTuple):
    """This text in place of a stretch of the document's."""

    start: int
    end: int
    text: str


class NewLine(NamedTuple):
    text: str
    goes_with_next: bool = False
    """It is to be formatted as the line below it, and not as the one above."""


class Stroke(NamedTuple):
    """One selection, and what is done with it."""

    start: Spot
    end: Spot
    text: str | None = None
    """To take its place."""
    keys: str = ""
    """Pressed last."""
    source: int | None = None
    """A line to paste after the text, with its format."""


@dataclass(frozen=True)
class Revision:
    wanted: Document
    strokes: Sequence[Stroke] = ()
    """From the top. A plain text needs none."""


LIST_KEYS = {"bullets": "shift+f12", "numbers": "f12"}
_BODY_TEXT = "ctrl+0"


def spliced(document: Document, splices: Sequence[Splice]) -> Revision:
    """The splices are in order and do not overlap."""
    if document.kind is Kind.PLAIN:
        return Revision(Document.of(with_splices(document.text, splices)))
    groups, strokes = [[line] for line in document.lines], []
    for number, own in groupby(splices, lambda one: document.line_at(one.start)):
        line, offset = document.lines[number], document.starts[number]
        within = [Splice(one.start - offset, one.end - offset, one.text) for one in own]
        for one in within:
            start, end = span_of(document, number, one.start, one.end)
            strokes.append(Stroke(start, end, one.text))
        for one in reversed(within):
            line = _with_splice(line, one)
        groups[number] = list(_split(line))
    return Revision(replace(document, lines=tuple(line for group in groups for line in group)), strokes)


def with_splices(text: str, splices: Sequence[Splice]) -> str:
    parts, at = list[str](), 0
    for start, end, new in splices:
        parts += text[at:start], new
        at = end
    return "".join(parts) + text[at:]


def narrowed(old: str, new: str, offset: int = 0) -> Splice:
    """From the one to the other, sparing the whole words that both begin and end with."""
    before, after = (re.findall(r"\w+|\W", text) for text in (old, new))
    same = len(_shared_start(before, after))
    head = sum(map(len, before[:same]))
    tail = sum(map(len, _shared_start(before[same:][::-1], after[same:][::-1])))
    return Splice(offset + head, offset + len(old) - tail, new[head : len(new) - tail])


def _shared_start(one: Sequence[str], other: Sequence[str]) -> list[str]:
    return [word for word, _ in takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))]


def is_editable(line: Line, start: int, end: int) -> bool:
    return end <= len(line.text) and not any(start < one.end and one.start < end for one in line.insets)


def span_of(document: Document, number: int, start: int, end: int) -> tuple[Spot, Spot]:
    if not is_editable(line := document.lines[number], start, end):
        raise GiveUp(
            f"{quoted(line.text[start:end])} runs over a field, a picture, a footnote or the end of a paragraph, "
            "which would be lost; name a shorter passage."
        )
    first = document.spot(number, start, is_past_insets=True)
    return first, document.spot(number, end, is_past_insets=False) if end > start else first


def _with_splice(line: Line, splice: Splice) -> Line:
    start, end, text = splice
    old_looks, grown = set(line.looks[start:end]), len(text) - (end - start)
    look = old_looks.pop() if len(old_looks) == 1 and "\n" not in text else None
    insets = tuple(
        one if one.end <= start else one._replace(start=one.start + grown, end=one.end + grown) for one in line.insets
    )
    looks = line.looks and line.looks[:start] + (look,) * len(text) + line.looks[end:]
    return line._replace(text=line.text[:start] + text + line.text[end:], looks=looks, insets=insets)


def _split(line: Line) -> Iterator[Line]:
    at = 0
    for text in line.text.split("\n"):
        own = (one for one in line.insets if at <= one.start <= at + len(text))
        insets = tuple(one._replace(start=one.start - at, end=one.end - at) for one in own)
        yield line._replace(text=text, looks=line.looks[at : at + len(text)], insets=insets)
        at += len(text) + 1


def arranged(document: Document, order: Sequence[int | NewLine]) -> Revision:
    """`order` has the numbers of the lines that stay, from 0, and the new ones."""
    lines = tuple(document.lines[one] if isinstance(one, int) else Line(one.text) for one in order)
    if document.kind is Kind.PLAIN:
        return Revision(Document.of(replace(document, lines=lines).text))
    if not (kept := _longest_rising([one for one in order if isinstance(one, int)])):
        if document.kind is Kind.SLIDES or len({line.box for line in document.lines}) > 1:
            raise GiveUp("That would leave nothing of the document; delete its tables or slides by themselves.")
        everything = Stroke(document.start_of(0), document.end_of(len(document.lines) - 1), "")
        return Revision(replace(document, lines=(Line(""),)), [everything])
    if len(document.lines) == 1 and not document.text and not document.lines[0].insets:
        new = tuple(line for line, one in zip(lines, order, strict=True) if isinstance(one, NewLine))
        top = document.start_of(0)
        return Revision(replace(document, lines=new), [Stroke(top, top, "\n".join(line.text for line in new))])
    places = {one: at for at, one in enumerate(order) if isinstance(one, int)}
    places |= {-1: -1, len(document.lines): len(order)}
    strokes, wanted = list[Stroke](), list(lines)
    for above, below in pairwise([-1, *kept, len(document.lines)]):
        strokes += _removals(document, above, below)
        if items := order[places[above] + 1 : places[below]]:
            host = _host(document, above, below, items[0])
            strokes += _insertions(document, host, host == above, items)
            for at in range(places[above] + 1, places[below]):
                beside = document.lines[host]
                is_alike = isinstance(order[at], NewLine) and not beside.level and document.kind is not Kind.FORMATTED
                wanted[at] = lines[at]._replace(box=beside.box, format=beside.format if is_alike else lines[at].format)
    return Revision(replace(document, lines=tuple(wanted)), sorted(strokes, key=itemgetter(0, 1)))


def _longest_rising(numbers: Sequence[int]) -> list[int]:
    """Those lines can stay where they are."""
    tails: list[int] = []
    earlier: dict[int, int] = {}
    for number in numbers:
        at = bisect_left(tails, number)
        earlier[number] = tails[at - 1] if at else -1
        tails[at : at + 1] = [number]
    found = tails[-1:]
    while found and earlier[found[-1]] >= 0:
        found.append(earlier[found[-1]])
    return found[::-1]


def _removals(document: Document, above: int, below: int) -> Iterator[Stroke]:
    """With the break before them where there is one: the line above then surely keeps its format."""
    lines = document.lines
    for box, numbers in groupby(range(above + 1, below), lambda number: lines[number].box):
        first, last = itemgetter(0, -1)(list(numbers))
        if first and lines[first - 1].box == box:
            yield Stroke(document.end_of(first - 1), document.end_of(last), "")
        elif last + 1 < len(lines) and lines[last + 1].box == box:
            yield Stroke(document.start_of(first), document.start_of(last + 1), "")
        else:
            raise GiveUp(
                f"{quoted(lines[first].text)} is all that a cell, a box or the place beside a table holds, "
                "so it cannot be taken out; replace its text."
            )


def _host(document: Document, above: int, below: int, first: int | NewLine) -> int:
    """The neighbour that lines are put beside. New ones take its format, so a heading is the last choice."""
    lines = document.lines
    hosts = [number for number in (above, below) if 0 <= number < len(lines)]
    if isinstance(first, NewLine):
        hosts = hosts[::-1] if first.goes_with_next else hosts
        return min((n for n in hosts if lines[n].box == lines[hosts[0]].box), key=lambda n: bool(lines[n].level))
    own = lines[first]
    return min(
        hosts,
        key=lambda n: (
            lines[n].box != own.box,
            lines[n].is_in_a_cell != own.is_in_a_cell,
            lines[n].format != own.format,
        ),
    )


def _insertions(document: Document, host: int, is_below: bool, items: Sequence[int | NewLine]) -> Iterator[Stroke]:
    lines, spot = document.lines, document.end_of(host) if is_below else document.start_of(host)

    def is_bare(item: int | NewLine) -> bool:
        return isinstance(item, NewLine) or document.kind is Kind.SLIDES or _is_like(lines[item], lines[host])

    for is_text, group in groupby(items, is_bare):
        same = list(group)
        if not is_text:
            yield from (Stroke(spot, spot, "\n" * is_below, source=one) for one in same if isinstance(one, int))
            continue
        texts = [one.text if isinstance(one, NewLine) else lines[one].text for one in same]
        keys = _BODY_TEXT if lines[host].level and isinstance(same[0], NewLine) else ""
        for text in texts if keys else ["\n".join(texts)]:
            yield Stroke(spot, spot, f"\n{text}" if is_below else f"{text}\n", keys)


def _is_like(line: Line, host: Line) -> bool:
    """Whether its bare text, pasted beside the host, comes out as it is."""
    looks = {*line.looks, *host.looks}
    is_known = line.format is not None and (bool(host.looks) or not line.text)
    return is_known and line.format == host.format and not line.insets and len(looks) <= 1
