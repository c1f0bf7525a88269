"""Writes text into cells of an xlsx file. Its XML is changed in place, so whatever else it holds is kept."""

import copy
import io
import posixpath
import zipfile
from collections.abc import Sequence

from lxml import etree
from lxml.etree import _Element as Node
from openpyxl import Workbook
from openpyxl.utils import get_column_letter, range_boundaries

from desktop_agent.plugin import ActionError

_MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
_RELATION_ID = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
_TEXT_FORMAT = "49"
_BEFORE_CALCULATION = ("sheets", "functionGroups", "externalReferences", "definedNames")


class _Package:
    def __init__(self, content: bytes) -> None:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            self._parts = {name: archive.read(name) for name in archive.namelist()}
        self._changed: dict[str, Node] = {}

    def read(self, name: str) -> Node:
        return etree.fromstring(self._parts[name], etree.XMLParser(resolve_entities=False))

    def change(self, name: str) -> Node:
        if name not in self._changed:
            self._changed[name] = self.read(name)
        return self._changed[name]

    def related(self, name: str, kind: str) -> dict[str, str]:
        """The parts of this kind that a part refers to, by the reference's id."""
        links = self.read(_links_of(name)) if _links_of(name) in self._parts else ()
        targets = {one.get("Id", ""): one.get("Target", "") for one in links if one.get("Type", "").endswith(kind)}
        folder = posixpath.dirname(name)
        return {key: posixpath.normpath(posixpath.join(folder, target)).lstrip("/") for key, target in targets.items()}

    def remove(self, owner: str, kind: str) -> None:
        for key, name in self.related(owner, kind).items():
            self._parts.pop(name, None)
            for listing, attribute, value in (
                (_links_of(owner), "Id", key),
                ("[Content_Types].xml", "PartName", f"/{name}"),
            ):
                root = self.change(listing)
                for entry in [one for one in root if one.get(attribute) == value]:
                    root.remove(entry)

    def content(self) -> bytes:
        written = {
            name: etree.tostring(root, xml_declaration=True, encoding="UTF-8", standalone=True)
            for name, root in self._changed.items()
        }
        with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in (self._parts | written).items():
                archive.writestr(name, content)
        return buffer.getvalue()


def new_workbook(sheet: str) -> bytes:
    book = Workbook()
    book.worksheets[0].title = sheet or "Sheet1"
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


def changed_workbook(content: bytes, source: str, sheet: str, row: int, column: int, values: Sequence[str]) -> bytes:
    """From this row and column, counted from 0, to the right. Raises ActionError where that would break something."""
    try:
        package = _Package(content)
        (book,) = package.related("", "/officeDocument").values()
        (styles,), pages = package.related(book, "/styles").values(), package.related(book, "/worksheet")
        entries = (one for one in package.read(book).iter(f"{_MAIN}sheet") if one.get(_RELATION_ID) in pages)
        shown = (one for one in entries if one.get("state", "visible") == "visible" and sheet in ("", one.get("name")))
        name = pages[next(shown).get(_RELATION_ID, "")]
    except (zipfile.BadZipFile, KeyError, ValueError, StopIteration, SyntaxError) as error:
        raise ActionError(f"{source} is not built like a usual xlsx file; change it in its program.") from error
    page = package.change(name)
    tables = [package.read(one) for one in package.related(name, "/table").values()]
    for number, value in enumerate(values, column + 1):
        if obstacle := _obstacle(page, tables, row + 1, number):
            raise ActionError(f"{get_column_letter(number)}{row + 1} of {source} {obstacle}.")
        _write(page, package.change(styles), row + 1, number, value)
    for size in page.findall(f"{_MAIN}dimension"):  # It is optional, and may now be too small.
        page.remove(size)
    _have_recalculated(package, book, list(pages.values()))
    return package.content()


def _links_of(name: str) -> str:
    return posixpath.join(posixpath.dirname(name), "_rels", f"{posixpath.basename(name)}.rels")


def _obstacle(page: Node, tables: Sequence[Node], row: int, column: int) -> str:
    def offset_in(node: Node) -> tuple[int, int] | None:
        left, top, right, bottom = (edge or 0 for edge in range_boundaries(node.get("ref", "A1")))
        return (row - top, column - left) if top <= row <= bottom and left <= column <= right else None

    if any(offset_in(one) not in (None, (0, 0)) for one in page.iter(f"{_MAIN}mergeCell")):
        return "is part of a merged cell; name its first cell"
    for formula in (one for one in page.iter(f"{_MAIN}f") if ":" in one.get("ref", "")):
        cell = formula.getparent()
        is_source = cell is not None and cell.get("r") == f"{get_column_letter(column)}{row}"
        if is_source or (formula.get("t") != "shared" and offset_in(formula)):
            return "holds a formula that other cells share; change it in its program"
    if any((place := offset_in(one)) and place[0] < int(one.get("headerRowCount", 1)) for one in tables):
        return "is the heading of a table, which formulas may name; change it in its program"
    return ""


def _write(page: Node, styles: Node, row: int, column: int, value: str) -> None:
    line = _child(next(page.iter(f"{_MAIN}sheetData")), "row", row, "")
    line.attrib.pop("spans", "")
    cell = _child(line, "c", column, str(row))
    reference, style = cell.get("r", ""), _as_text(styles, int(cell.get("s", 0)))
    cell.clear()
    cell.attrib.update({"r": reference, "s": str(style), "t": "inlineStr"})
    text = etree.SubElement(etree.SubElement(cell, f"{_MAIN}is"), f"{_MAIN}t")
    text.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")
    text.text = value


def _child(parent: Node, tag: str, wanted: int, row: str) -> Node:
    """A row, or a cell of `row`, which is made if it is missing. One without a reference follows the one before."""
    number, position = 0, 0
    for one in parent.iterchildren(f"{_MAIN}{tag}"):
        stated = one.get("r", "")
        number = (range_boundaries(stated)[0] or 0 if row else int(stated)) if stated else number + 1
        one.set("r", _reference(number, row))
        if number == wanted:
            return one
        position += number < wanted
    parent.insert(position, made := parent.makeelement(f"{_MAIN}{tag}", r=_reference(wanted, row)))
    return made


def _reference(number: int, row: str) -> str:
    return f"{get_column_letter(number)}{row}" if row else str(number)


def _as_text(styles: Node, style: int) -> int:
    """The style that is like this one, with the text format."""
    formats = next(styles.iter(f"{_MAIN}cellXfs"))
    wanted = copy.deepcopy(formats[style])
    wanted.attrib.update({"numFmtId": _TEXT_FORMAT, "applyNumberFormat": "1"})
    written = [etree.tostring(copy.deepcopy(one), with_tail=False) for one in formats]
    if (same := etree.tostring(wanted, with_tail=False)) in written:
        return written.index(same)
    formats.append(wanted)
    formats.set("count", str(len(formats)))
    return len(formats) - 1


def _have_recalculated(package: _Package, book: str, pages: Sequence[str]) -> None:
    """A stored result may be stale now, and LibreOffice would show it as it is."""
    with_formulas = [name for name in pages if package.read(name).find(f".//{_MAIN}c/{_MAIN}f") is not None]
    for name in with_formulas:
        for cell in package.change(name).iterfind(f".//{_MAIN}c[{_MAIN}f]"):
            cell[:] = [one for one in cell if one.tag != f"{_MAIN}v"]
            cell.attrib.pop("t", "")
    package.remove(book, "/calcChain")
    if with_formulas:
        root = package.change(book)
        if (settings := root.find(f"{_MAIN}calcPr")) is None:
            last = [one for one in root if str(one.tag).removeprefix(_MAIN) in _BEFORE_CALCULATION][-1]
            last.addnext(settings := root.makeelement(f"{_MAIN}calcPr"))
        settings.set("fullCalcOnLoad", "1")
