"""The tables and repeated lists in a page's HTML."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

_INLINE = frozenset({"b", "i", "em", "strong", "u", "mark", "sub", "sup", "font", "abbr", "wbr", "code"})
_UNSEEN = frozenset({"script", "style", "template", "noscript", "head", "meta", "title", "option"})
_NOT_CONTENT = frozenset({"nav", "footer", "select", "tr", "thead", "tbody", "table"})
_FEWEST_ITEMS = 2
_MOST_SPANNED = 50
_ONE_OF_MANY = re.compile(r"(?<![\d/.])\d+ ?(?:/|of|von|de|sur|di|van|av|из) ?\d+(?![\d/])")
_LABELLED = re.compile(r"([^\W\d][\w ]{0,24}): (.+)", re.DOTALL)


@dataclass(frozen=True)
class Found:
    heads: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    caption: str = ""

    @property
    def size(self) -> int:
        return sum(bool(cell) for row in self.rows for cell in row)


@dataclass(frozen=True)
class Link:
    words: str
    hint: str
    """Its `rel`, or its label for screen readers."""
    only_leads: bool
    """It has an address. A button may do anything."""


@dataclass(frozen=True)
class Page:
    lists: Sequence[Found]
    """The largest first."""
    links: Sequence[Link]
    counts_pages: bool
    """It has page numbers to press, or says something like "2 of 7"."""


def read_page(html: str) -> Page:
    from lxml import html as parser

    root: Any = parser.document_fromstring(f"<html><body>{html}</body></html>")
    for unseen in [one for one in root.iter() if not isinstance(one.tag, str) or one.tag in _UNSEEN or _is_hidden(one)]:
        unseen.drop_tree()
    tables = [_table(one) for one in root.iter("table") if not one.findall(".//table")]
    lists = [*(one for one in tables if one.rows or one.heads), *_repeated(root)]
    pressable = (one for one in root.iter("a", "button") if one.get("href") or one.tag == "button")
    enabled = (one for one in pressable if one.get("disabled") is None and one.get("aria-disabled") != "true")
    links = [
        Link(_text(one), one.get("rel") or one.get("aria-label", ""), one.get("href", "#")[-1] != "#")
        for one in enabled
    ]
    counts_pages = any(one.words.isdecimal() for one in links) or bool(_ONE_OF_MANY.search(_text(root)))
    return Page(sorted(lists, key=lambda one: -one.size), links, counts_pages)


def _is_hidden(element: Any) -> bool:
    return element.get("hidden") is not None or bool(re.search(r"display: *none", element.get("style", "")))


def _text(element: Any) -> str:
    if element.tag == "input":
        is_a_tick = element.get("type") in ("checkbox", "radio")
        shown = element.get("value", "") if element.get("type") not in ("hidden", "password") else ""
        return ("yes" if element.get("checked") is not None else "no") if is_a_tick else str(shown)
    gap = "" if element.tag in (*_INLINE, "span", "a") else " "
    inner = "".join(f"{_spaced(child)}{child.tail or ''}" for child in element)
    return " ".join(f"{gap}{element.text or ''}{inner}".split())


def _spaced(element: Any) -> str:
    if element.tag not in (*_INLINE, "span", "a"):
        return f" {_text(element)} "
    whole: str = element.text_content()
    return " " * whole[:1].isspace() + _text(element) + " " * whole[-1:].isspace()


def _table(table: Any) -> Found:
    rows: list[list[str]] = []
    heads: list[str] = []
    carried: dict[tuple[int, int], str] = {}
    for y, row in enumerate(one for one in table.iter("tr") if one.getparent().tag != "tfoot"):
        cells: list[str] = []
        given = [one for one in row if one.tag in ("td", "th")]
        for cell in [*given, None]:
            while (y, len(cells)) in carried:
                cells.append(carried[y, len(cells)])
            for _ in range(_span(cell, "colspan")) if cell is not None else ():
                carried |= {(y + down, len(cells)): _text(cell) for down in range(1, _span(cell, "rowspan"))}
                cells.append(_text(cell))
        is_a_head = (
            not rows
            and given
            and (row.getparent().tag == "thead" or all(one.tag == "th" or not _text(one) for one in given))
        )
        if is_a_head:
            heads = cells
        elif any(cells):
            rows.append(cells)
    width = max(map(len, [heads, *rows]))
    names = [head or f"Column {at}" for at, head in enumerate([*heads, *[""] * (width - len(heads))], 1)]
    return Found(tuple(names), tuple((*row, *[""] * (width - len(row))) for row in rows), _caption(table))


def _span(cell: Any, name: str) -> int:
    return min(int(span), _MOST_SPANNED) or 1 if (span := cell.get(name, "")).isdecimal() else 1


def _caption(element: Any) -> str:
    before = element.xpath("caption | preceding::*[self::h1 or self::h2 or self::h3 or self::h4][1]")
    return _text(before[-1]) if before else ""


def _repeated(root: Any) -> Iterator[Found]:
    """Siblings of one kind. Each run of text in them is a column, named by its label, its class or its place."""
    for parent in root.iter():
        if any(one.tag in _NOT_CONTENT for one in (parent, *parent.iterancestors())):
            continue
        for kind, count in Counter(map(_kind, parent)).items():
            items = [one for one in parent if _kind(one) == kind and _text(one) and not one.findall(".//table")]
            is_a_list = kind[0] in ("li", "article") or (
                kind[0] in ("div", "section", "a", "form") and all(map(len, items))
            )
            if is_a_list and count >= _FEWEST_ITEMS - (kind[0] == "li") and items:
                records = [_record(one) for one in items]
                heads = tuple(dict.fromkeys(name for one in records for name in one))
                if len(heads) <= 2 * max(map(len, records)):  # Else they only share a tag.
                    rows = tuple(tuple(one.get(name, "") for name in heads) for one in records)
                    yield Found(heads, rows, _caption(parent))


def _kind(element: Any) -> tuple[str, str]:
    return element.tag, "" if element.tag == "li" else next(iter(element.get("class", "").split()), "")


def _record(item: Any) -> dict[str, str]:
    record: dict[str, str] = {}
    label = ""
    for name, text in _runs(item, ""):
        if name == "dt" or (text.endswith(":") and len(text) < 30):
            label = text.rstrip(":")
            continue
        if not label and (pair := _LABELLED.fullmatch(text)) and not name:
            label, text = pair[1], pair[2]
        head = label or name.replace("-", " ").replace("_", " ").capitalize()
        record[head if head and head not in record else f"Column {len(record) + 1}"], label = text, ""
    return record


def _runs(element: Any, name: str) -> Iterator[tuple[str, str]]:
    if all(child.tag in _INLINE and not child.get("class") for child in element):
        if (text := _text(element)) and element.tag not in ("button", "input"):
            yield name, text
        return
    yield from (("", text) for text in [" ".join((element.text or "").split())] if _has_words(text))
    for child in element:
        own = "dt" if child.tag == "dt" else "title" if re.fullmatch(r"h\d", child.tag) else ""
        yield from _runs(child, next(iter(child.get("class", "").split()), own or name))
        yield from (("", text) for text in [" ".join((child.tail or "").split())] if _has_words(text))


def _has_words(text: str) -> bool:
    return any(map(str.isalnum, text))
