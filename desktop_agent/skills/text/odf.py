"""Reads the OpenDocument package that a word processor or a presentation program puts on the clipboard."""

import io
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from desktop_agent.skills.text.document import Box, Document, Inset, Kind, Line, Look, Marker, Paragraph, Slide

EMBEDDED = 'application/x-openoffice-embed-source-xml;windows_formatname="Star Embed Source (XML)"'

_LARGEST_PART_BYTES = 100_000_000
_WRAPPERS = frozenset({"span", "a", "meta", "ruby", "ruby-base"})
_UNSEEN = ("bookmark", "reference-mark", "change", "soft-page-break", "annotation-end", "ruby-text", "number-label")
_SIGNS = {"s": " ", "tab": "\t", "line-break": "\v"}
_INDEXES = frozenset({"table-of-content", "alphabetical-index", "illustration-index", "table-index", "bibliography"})
_GROUPS = frozenset({"list-item", "list-header", "section", "index-body", "index-title", "text-box", *_INDEXES})
_LOOK = ("font-name", "font-size", "color", "background-color", "text-position", "text-line-through-style")
_PROPERTIES = ("text-properties", "paragraph-properties", "drawing-page-properties")
_NEUTRAL = ("none", "transparent", "0% 100%", "start", "left")
_TEXT_SHAPES = frozenset({"frame", "custom-shape", "rect", "ellipse", "circle"})
_NO_SHAPES = frozenset({"notes", "forms", "par", "seq", "animations", "annotation"})


def read_package(package: bytes) -> Document | None:
    """None for what is neither text nor slides."""
    from lxml import etree

    parser = etree.XMLParser(resolve_entities=False, huge_tree=True, remove_comments=True, remove_pis=True)
    try:
        with zipfile.ZipFile(io.BytesIO(package)) as archive:
            names = [name for name in ("styles.xml", "content.xml") if name in archive.namelist()]
            if any(archive.getinfo(name).file_size > _LARGEST_PART_BYTES for name in names):
                return None
            roots = [etree.fromstring(archive.read(name), parser) for name in names]
    except (zipfile.BadZipFile, etree.XMLSyntaxError):
        return None
    if not roots or (body := roots[-1].find("{*}body/*")) is None:
        return None
    reader = _Reader(roots)
    if _name(body) == "text":
        lines = tuple(reader.flow(body, None, False))
        return Document(lines, Kind.OUTLINED, elsewhere="\n".join(reader.elsewhere))
    return reader.slides(body) if _name(body) == "presentation" else None


def _name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def _facts(element: Any) -> dict[str, str]:
    return {name.rpartition("}")[2]: value for name, value in element.attrib.items()}


def _words(element: Any) -> str:
    return "\n".join("".join(one.itertext()) for one in element.iter("{*}p", "{*}h"))


@dataclass
class _Draft:
    looks: list[Look] = field(default_factory=list)
    parts: list[str] = field(default_factory=list)
    insets: list[Inset] = field(default_factory=list)

    def add(self, text: str | None, look: Look) -> None:
        self.parts.append(text or "")
        self.looks += [look] * len(text or "")


class _Reader:
    def __init__(self, roots: list[Any]) -> None:
        self._styles: dict[tuple[str, str], Any] = {}
        self._lists: dict[str | None, Any] = {}
        self._automatic: set[tuple[str, str]] = set()
        for root in roots:
            for style in root.iterfind("*/{*}style"):
                key = (_facts(style).get("family", ""), _facts(style).get("name", ""))
                self._styles[key] = style
                self._automatic |= {key} if _name(style.getparent()) == "automatic-styles" else set()
            self._lists |= {_facts(one).get("name"): one for one in root.iterfind("*/{*}list-style")}
        self._known: dict[tuple[str, str], dict[str, str]] = {}
        self._boxes = count(1)
        self._box: Box = (0,)
        self.elsewhere: list[str] = []

    def slides(self, body: Any) -> Document | None:
        lines, slides = list[Line](), []
        for number, page in enumerate(body.iterfind("{*}page")):
            if (notes := page.find("{*}notes")) is None:
                return None  # These are shapes of one slide, and not slides.
            kinds, others = [], []
            for place, shape in enumerate(one for one in page if _name(one) not in _NO_SHAPES):
                holds_text = _name(shape) in _TEXT_SHAPES and shape.find("{*}table") is None
                kinds.append(_facts(shape).get("class") or (_name(shape) if holds_text else "other"))
                self._box = (number, place)
                style = self._properties("presentation", _facts(shape).get("style-name", ""))
                lines += self.flow(shape, None, False, style) if holds_text else ()
                others += [] if holds_text else [_words(shape)]
            said = "\n".join(_words(one) for one in notes if _facts(one).get("class") == "notes")
            facts = _facts(page) | self._properties("drawing-page", _facts(page).get("style-name", ""))
            master, is_hidden = facts.get("master-page-name", ""), facts.get("visibility") == "hidden"
            slides.append(Slide(tuple(kinds), master, said, "\n".join(others).strip(), is_hidden))
        return Document(tuple(lines), Kind.SLIDES, slides=tuple(slides)) if slides else None

    def flow(
        self, parent: Any, listing: tuple[Any, int] | None, is_in_a_cell: bool, base: dict[str, str] | None = None
    ) -> Iterator[Line]:
        for element in parent:
            name = _name(element)
            if name in ("p", "h"):
                yield self._line(element, listing, is_in_a_cell, base or {})
            elif name == "list":
                style = self._lists.get(_facts(element).get("style-name"), listing and listing[0])
                yield from self.flow(element, (style, listing[1] + 1 if listing else 0), is_in_a_cell, base)
            elif name == "table":
                for cell in element.iter("{*}table-cell"):
                    if next(cell.iterancestors("{*}table")) is element:
                        self._box = (next(self._boxes),)
                        yield from self.flow(cell, None, True)
                self._box = (next(self._boxes),)
            elif name in _GROUPS:
                for line in self.flow(element, None if name == "list-header" else listing, is_in_a_cell, base):
                    whole = (Inset("index", 0, len(line.text), len(line.text)),)
                    yield line._replace(insets=whole) if name in _INDEXES else line
            elif name in _TEXT_SHAPES:
                self.elsewhere.append(_words(element))

    def _line(self, element: Any, listing: tuple[Any, int] | None, is_in_a_cell: bool, base: dict[str, str]) -> Line:
        facts, draft = _facts(element), _Draft()
        properties = base | self._properties("paragraph", facts.get("style-name", ""))
        self._inline(element, properties, draft)
        level = int(facts.get("outline-level", 1)) if _name(element) == "h" else 0
        style = " ".join(_shown(properties, ("named", "text-align")))
        paragraph = Paragraph(style, level, _marker(listing))
        return Line("".join(draft.parts), paragraph, tuple(draft.looks), tuple(draft.insets), self._box, is_in_a_cell)

    def _inline(self, parent: Any, properties: dict[str, str], draft: _Draft) -> None:
        look = _look(properties)
        draft.add(parent.text, look)
        for element in parent:
            name, facts, at = _name(element), _facts(element), len(draft.looks)
            if name in _WRAPPERS:
                own = self._properties("text", facts.get("style-name", "")) if name == "span" else {}
                self._inline(
                    element, properties | own | {"href": facts.get("href") or properties.get("href", "")}, draft
                )
            elif name in _SIGNS:
                draft.add(_SIGNS[name] * int(facts.get("c", 1)), look)
            elif name in ("note", "annotation") or "anchor-type" in facts:
                self.elsewhere.append(_words(element))
                draft.insets.append(Inset(name, at, at, int(facts.get("anchor-type", "as-char") == "as-char")))
            elif not name.startswith(_UNSEEN) and not name.endswith(("-start", "-end")):
                draft.add("".join(element.itertext()), look)
                draft.insets.append(Inset(name, at, len(draft.looks), 1))
            draft.add(element.tail, look)

    def _properties(self, family: str, name: str) -> dict[str, str]:
        """With those that it inherits. Automatic styles are named anew in each copy, so their names tell nothing."""
        key = (family, name)
        if key not in self._known:
            self._known[key] = {}
            if (style := self._styles.get(key)) is not None:
                found = dict(self._properties(family, _facts(style).get("parent-style-name", "")))
                for part in style:
                    found |= _facts(part) if _name(part) in _PROPERTIES else {}
                is_named = key not in self._automatic and family == "paragraph"
                self._known[key] = found | ({"named": name} if is_named else {})
        return self._known[key]


def _shown(properties: dict[str, str], names: tuple[str, ...]) -> list[str]:
    return [value for name in names if (value := properties.get(name)) and value not in _NEUTRAL]


def _look(properties: dict[str, str]) -> Look:
    weight = properties.get("font-weight", "normal")
    styles = {
        "bold": weight == "bold" or (weight.isdigit() and int(weight) >= 600),
        "italic": properties.get("font-style", "normal") != "normal",
        "underline": properties.get("text-underline-style", "none") != "none",
    }
    font = {"font-name": properties.get("font-name", "").rstrip("0123456789")}  # A copy numbers the fonts' names.
    rest = " ".join(_shown(properties | font, _LOOK))
    return Look(frozenset(name for name, is_on in styles.items() if is_on), rest, properties.get("href", ""))


def _marker(listing: tuple[Any, int] | None) -> Marker:
    if not listing:
        return ""
    style, depth = listing
    if style is None or depth >= len(style) or _name(style[depth]) != "list-level-style-number":
        return "bullets"
    return "numbers" if _facts(style[depth]).get("num-format") else ""
