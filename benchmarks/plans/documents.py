"""Writes a case's text documents and slides, and reads them back in the same notation."""

import re
import zipfile
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from xml.etree import ElementTree
from xml.sax.saxutils import escape

_ODF = "urn:oasis:names:tc:opendocument:xmlns:"
_SPACES = {
    **{name: f"{_ODF}{name}:1.0" for name in ("office", "text", "style", "presentation")},
    **{"fo": f"{_ODF}xsl-fo-compatible:1.0", "draw": f"{_ODF}drawing:1.0", "svg": f"{_ODF}svg-compatible:1.0"},
}
_TEXT, _STYLE, _FO, _DRAW, _SHOW = (f"{{{_SPACES[name]}}}" for name in ("text", "style", "fo", "draw", "presentation"))
_LOOKS = {
    "**": (f"{_FO}font-weight", "bold"),
    "*": (f"{_FO}font-style", "italic"),
    "__": (f"{_STYLE}text-underline-style", "solid"),
}
_STYLES = (
    '<style:style style:name="T2" style:family="text"><style:text-properties fo:font-weight="bold"/></style:style>'
    '<style:style style:name="T1" style:family="text"><style:text-properties fo:font-style="italic"/></style:style>'
    '<style:style style:name="TU" style:family="text">'
    '<style:text-properties style:text-underline-style="solid"/></style:style>'
    '<text:list-style style:name="L-"><text:list-level-style-bullet text:level="1" text:bullet-char="•"/>'
    '</text:list-style><text:list-style style:name="L1.">'
    '<text:list-level-style-number text:level="1" style:num-format="1" style:num-suffix="."/></text:list-style>'
)
_HEADINGS = "".join(
    f'<style:style style:name="Heading_20_{level}" style:display-name="Heading {level}" style:family="paragraph" '
    f'style:default-outline-level="{level}"><style:text-properties fo:font-size="{22 - 4 * level}pt"/></style:style>'
    for level in (1, 2, 3)
)
_MASTER = (
    '<office:automatic-styles><style:page-layout style:name="P"><style:page-layout-properties fo:page-width="28cm" '
    'fo:page-height="16cm"/></style:page-layout></office:automatic-styles><office:master-styles>'
    '<style:master-page style:name="Default" style:page-layout-name="P"/></office:master-styles>'
)


def write_document(path: Path, paragraphs: Sequence[str]) -> None:
    def marker(paragraph: str) -> str:
        return next((one for one in ("-", "1.") if paragraph.startswith(f"{one} ")), "")

    body = ""
    for kind, group in groupby(map(str, paragraphs), marker):
        parts = [_paragraph(one[len(kind) + 1 :] if kind else one) for one in group]
        items = "".join(f"<text:list-item>{one}</text:list-item>" for one in parts)
        body += f'<text:list text:style-name="L{kind}">{items}</text:list>' if kind else "".join(parts)
    _pack(path, "text", body, f"<office:styles>{_HEADINGS}</office:styles>")


def write_slides(path: Path, slides: Sequence[Sequence[str]]) -> None:
    def frame(kind: str, top: int, height: int, lines: Sequence[str]) -> str:
        place = f'svg:x="1cm" svg:y="{top}cm" svg:width="26cm" svg:height="{height}cm"'
        text = "".join(_paragraph(str(one)) for one in lines)
        named = f'presentation:class="{kind}" presentation:style-name="Default-{kind.replace("outline", "outline1")}"'
        return f"<draw:frame {named} {place}><draw:text-box>{text}</draw:text-box></draw:frame>" * bool(lines)

    pages = (frame("title", 1, 3, one[:1]) + frame("outline", 5, 10, one[1:]) for one in slides)
    body = "".join(f'<draw:page draw:master-page-name="Default">{page}</draw:page>' for page in pages)
    _pack(path, "presentation", body, _MASTER)


def read_document(path: Path) -> list[str]:
    content = _Content(path)
    paragraphs = list(content.paragraphs(content.root))
    return paragraphs[:-1] if paragraphs[-1:] == [""] else paragraphs


def read_slides(path: Path) -> list[list[str]]:
    content, slides = _Content(path), []
    for page in content.root.iter(f"{_DRAW}page"):
        frames = sorted(page.findall(f"{_DRAW}frame"), key=lambda one: one.get(f"{_SHOW}class") != "title")
        slides.append([text for one in frames for p in one.iter(f"{_TEXT}p") if (text := content.marked(p))])
    return slides


def _paragraph(text: str) -> str:
    level = len(found[1]) if (found := re.match("(#+) ", text)) else 0
    inner = escape(text[level + bool(level) :])
    for pattern, style in ((r"\*\*(.+?)\*\*", "T2"), (r"\*(.+?)\*", "T1"), ("__(.+?)__", "TU")):
        inner = re.sub(pattern, rf'<text:span text:style-name="{style}">\1</text:span>', inner)
    heading = f'<text:h text:style-name="Heading_20_{level}" text:outline-level="{level}">{inner}</text:h>'
    return heading if level else f"<text:p>{inner}</text:p>"


def _pack(path: Path, kind: str, body: str, styles: str) -> None:
    mime = f"application/vnd.oasis.opendocument.{kind}"
    head = " ".join(f'xmlns:{name}="{space}"' for name, space in _SPACES.items()) + ' office:version="1.2"'
    entries = {"/": mime, "content.xml": "text/xml", "styles.xml": "text/xml"}
    entry = '<manifest:file-entry manifest:full-path="{}" manifest:media-type="{}"/>'
    listed = "".join(entry.format(*one) for one in entries.items())
    parts = {
        "content.xml": f"<office:document-content {head}><office:automatic-styles>{_STYLES}</office:automatic-styles>"
        f"<office:body><office:{kind}>{body}</office:{kind}></office:body></office:document-content>",
        "styles.xml": f"<office:document-styles {head}>{styles}</office:document-styles>",
        "META-INF/manifest.xml": f'<manifest:manifest xmlns:manifest="{_ODF}manifest:1.0" manifest:version="1.2">'
        f"{listed}</manifest:manifest>",
    }
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", mime)
        for name, markup in parts.items():
            archive.writestr(name, f'<?xml version="1.0" encoding="UTF-8"?>{markup}')


class _Content:
    def __init__(self, path: Path) -> None:
        with zipfile.ZipFile(path) as archive:
            self.root, shared = (ElementTree.fromstring(archive.read(f"{name}.xml")) for name in ("content", "styles"))
        self._styles = {one.get(f"{_STYLE}name"): one for one in self.root.iter(f"{_STYLE}style")}
        lists = (one for root in (shared, self.root) for one in root.iter(f"{_TEXT}list-style"))
        self._numbered = {one.get(f"{_STYLE}name") for one in lists if len(one) and one[0].tag.endswith("number")}

    def paragraphs(self, parent: ElementTree.Element, marker: str = "") -> Iterator[str]:
        for node in parent:
            if node.tag == f"{_TEXT}list":
                yield from self.paragraphs(node, "1. " if node.get(f"{_TEXT}style-name") in self._numbered else "- ")
            elif node.tag == f"{_TEXT}h":
                yield f"{'#' * int(node.get(f'{_TEXT}outline-level', 1))} {self.marked(node)}"
            elif node.tag == f"{_TEXT}p":
                yield marker + self.marked(node)
            else:
                yield from self.paragraphs(node, marker)

    def marked(self, paragraph: ElementTree.Element) -> str:
        runs = groupby((one for one in self._runs(paragraph, frozenset()) if one[1]), key=lambda one: one[0])
        marked = (("".join(m for m in _LOOKS if m in looks), "".join(text for _, text in run)) for looks, run in runs)
        return "".join(f"{marks}{text}{marks[::-1]}" for marks, text in marked)

    def _runs(self, node: ElementTree.Element, looks: frozenset[str]) -> Iterator[tuple[frozenset[str], str]]:
        for part in self._styles.get(node.get(f"{_TEXT}style-name"), ()):
            for mark, (name, value) in [*_LOOKS.items(), ("__", (f"{_STYLE}text-underline-type", "single"))]:
                looks = (
                    looks if name not in part.attrib else looks | {mark} if part.get(name) == value else looks - {mark}
                )
        signs = {f"{_TEXT}s": " " * int(node.get(f"{_TEXT}c", 1)), f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}
        yield looks, signs.get(node.tag, node.text or "")
        for child in node:
            yield from self._runs(child, looks)
            yield looks, child.tail or ""
