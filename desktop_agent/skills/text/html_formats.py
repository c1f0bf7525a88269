"""The formats of a word processor's plain copy, from its copy as HTML, whose spaces may differ."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from desktop_agent.skills.text.document import Document, Line, Look, Marker, Paragraph

_BLOCKS = ("p", "li", "td", "th", "pre", "h1", "h2", "h3", "h4", "h5", "h6")
_TAGS = {"b": "bold", "strong": "bold", "i": "italic", "em": "italic", "u": "underline"}
_PROPERTIES = {
    "bold": ("font-weight", "bold|[6-9]00"), "italic": ("font-style", "italic"),
    "underline": ("text-decoration", "underline"),
}  # fmt: skip
_MARKERS: dict[str, Marker] = {"ul": "bullets", "ol": "numbers"}
_LOOK_AHEAD = 50


def with_formats(plain: Document, html: bytes) -> Document:
    """A plain copy may have a list's sign before a line, and a row of cells on one."""
    from lxml import html as parser

    root = parser.document_fromstring(html, parser.HTMLParser(encoding="utf-8"))
    rich = [_line(one) for one in root.iter(*_BLOCKS) if next(one.iterdescendants(*_BLOCKS), None) is None]
    lines, at = [], 0
    for line in plain.lines:
        letters, near = "".join(line.text.split()), enumerate(rich[at : at + _LOOK_AHEAD], at)
        if twin := next(((n, one) for n, one in near if one.text and letters.endswith(one.text)), None):
            at, looks = twin[0] + 1, (None,) * (len(letters) - len(twin[1].text)) + twin[1].looks
            line = line._replace(format=twin[1].format, looks=tuple(_with_spaces(line.text, looks)))
        lines.append(line)
    return replace(plain, lines=tuple(lines))


def _line(block: Any) -> Line:
    letters = [(letter, look) for text, look in _runs(block, Look()) for letter in text if not letter.isspace()]
    level = int(block.tag[1]) if block.tag[0] == "h" else 0
    marker: Marker = next((_MARKERS[one.tag] for one in block.iterancestors(*_MARKERS)), "")
    return Line("".join(one for one, _ in letters), Paragraph("", level, marker), tuple(look for _, look in letters))


def _runs(element: Any, around: Look) -> Iterator[tuple[str, Look]]:
    styles = set(around.styles) | {_TAGS[tag] for tag in _TAGS if tag == element.tag}
    for style, (name, on) in _PROPERTIES.items():
        if given := re.search(rf"{name}\s*:([^;]*)", element.get("style", "")):
            styles = styles | {style} if re.search(on, given[1]) else styles - {style}
    look = Look(frozenset(styles), link=element.get("href", around.link))
    yield element.text or "", look
    for child in element:
        yield from _runs(child, look) if isinstance(child.tag, str) else ()
        yield child.tail or "", look


def _with_spaces(text: str, looks: tuple[Look | None, ...]) -> Iterator[Look | None]:
    """A space looks like its two neighbours, if they agree."""
    at = 0
    for letter in text:
        if letter.isspace():
            yield looks[at] if 0 < at < len(looks) and looks[at - 1] == looks[at] else None
        else:
            yield looks[at]
            at += 1
