"""The XML in which Gnumeric copies and pastes cells. It counts rows and columns from 0."""

import io
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any

from desktop_agent.expressions.values import as_text
from desktop_agent.skills.tables.model import formulas
from desktop_agent.skills.tables.model.addresses import Area, Place, address, area_of, areas_of
from desktop_agent.skills.tables.model.number_formats import format_of_code
from desktop_agent.skills.tables.model.sheet import Entry, Look, NumberFormat, Sheet, Value, day_of, rounded, serial

_SPACE = "http://www.gnumeric.org/v10.dtd"
_G = f"{{{_SPACE}}}"
_TRUTH, _NUMBER, _ERROR, _STRING = "20", "40", "50", "60"
_CONTENT = "content"
_KEPT = ("ValueType", "ValueFormat", "Rows", "Cols")
_MARGIN = 2
"""The looks of the cells just past those in use are those that a new row or column will have."""


def sheet_of(xml: bytes, reach: Area | None) -> tuple[Sheet, list[Place]]:
    """Also the cells whose formula came without its result."""
    from lxml import etree

    root = etree.fromstring(xml, etree.XMLParser(resolve_entities=False, huge_tree=True))
    cells = {(int(one.get("Row", 0)) + 1, int(one.get("Col", 0)) + 1): one for one in root.iter(f"{_G}Cell")}
    extent = Area.around([(1, 1), *cells, *([reach[2:]] if reach else [])])
    looks: dict[Place, Look] = {}
    plain, widest = Look(), 0
    for region in root.iter(f"{_G}StyleRegion"):
        area = Area(*(int(region.get(key, 0)) + 1 for key in ("startRow", "startCol", "endRow", "endCol")))
        look = _look(region[0], etree.tostring(region[0], encoding="unicode", with_tail=False))
        plain, widest = (look, area.size) if area.size > widest else (plain, widest)
        bottom, right = min(area.bottom, extent.bottom + _MARGIN), min(area.right, extent.right + _MARGIN)
        looks |= dict.fromkeys(area._replace(bottom=bottom, right=right).places(), look)
    entries: dict[Place, Entry] = {}
    shared: dict[str, tuple[Place, str]] = {}
    unworked = []
    for place, cell in cells.items():
        text, kind, number = cell.text or "", cell.get("ValueType", ""), looks.get(place, plain).number
        if number.kind == "general" and cell.get("ValueFormat", "@")[0] != "@":
            number = format_of_code(cell.get("ValueFormat", ""))
        formula = text if text.startswith("=") and (not kind or "Value" in cell.attrib) else ""
        if (key := cell.get("ExprID")) and formula:
            shared[key] = place, formula
        elif key:
            formula = formulas.copied(shared[key][1], place[0] - shared[key][0][0], place[1] - shared[key][0][1])
        if formula and "Value" not in cell.attrib:
            unworked.append(place)
        source = tuple((key, cell.get(key, "")) for key in _KEPT if key in cell.attrib)
        entry = _entry(cell.get("Value", "") if formula else text, kind, number)
        if formula or entry.value != "":
            entries[place] = entry._replace(formula=formula, source=(*source, (_CONTENT, text)))
    hidden = {
        int(one.get("No", 0)) + 1 + at
        for one in root.iter(f"{_G}RowInfo")
        if one.get("Hidden") == "1"
        for at in range(int(one.get("Count", 1)))
    }
    merged = tuple(filter(None, (area_of(one.text or "") for one in root.iter(f"{_G}Merge"))))
    comments = ((area_of(one.get("ObjectBound", "")), one) for one in root.iter(f"{_G}CellComment"))
    notes = {area.corner: f"{one.get('Author', '')}\n{one.get('Text', '')}" for area, one in comments if area}
    return Sheet(entries, looks, plain, notes, frozenset(hidden), merged=merged), unworked


def with_results(sheet: Sheet, places: Sequence[Place], workbook: bytes, area: Area) -> Sheet:
    import xlrd

    page = xlrd.open_workbook(file_contents=workbook, logfile=io.StringIO()).sheet_by_index(0)
    kinds = {xlrd.XL_CELL_NUMBER: _NUMBER, xlrd.XL_CELL_DATE: _NUMBER, xlrd.XL_CELL_BOOLEAN: _TRUTH}
    entries = dict(sheet.entries)
    for place in places:
        row, column = place[0] - area.top, place[1] - area.left
        if row < page.nrows and column < page.ncols:
            cell = page.cell(row, column)
            is_error = cell.ctype == xlrd.XL_CELL_ERROR
            text = xlrd.error_text_from_code[cell.value] if is_error else str(cell.value)
            result = _entry(text, _ERROR if is_error else kinds.get(cell.ctype, _STRING), sheet.look(place).number)
            entries[place] = result._replace(formula=entries[place].formula, source=entries[place].source)
    return replace(sheet, entries=entries)


def block_of(sheet: Sheet, area: Area, with_looks: bool = False) -> bytes:
    """A paste replaces all of a rectangle, so this has the cells that stay too."""
    from lxml import etree

    def add(parent: Any, tag: str, **facts: object) -> Any:
        text = facts.pop("text", None)
        child = etree.SubElement(parent, f"{_G}{tag}", {key: str(value) for key, value in facts.items()})
        child.text = None if text is None else str(text)
        return child

    size = {"Cols": len(area.columns), "Rows": len(area.rows), "BaseCol": area.left - 1, "BaseRow": area.top - 1}
    root = etree.Element(f"{_G}ClipboardRange", {key: str(n) for key, n in size.items()}, nsmap={"gnm": _SPACE})
    styled: dict[tuple[str, str], list[Place]] = {}
    for place in area.places():
        if (look := sheet.look(place)).is_asked or with_looks:
            styled.setdefault((look.source, look.number.code), []).append(place)
    styles = add(root, "Styles")
    for (source, code), places in styled.items():
        for one in areas_of(places):
            ends = {"startCol": one.left - area.left, "endCol": one.right - area.left}
            region = add(styles, "StyleRegion", startRow=one.top - area.top, endRow=one.bottom - area.top, **ends)
            region.append(etree.fromstring(source))
            region[0].set("Format", code)
    merges = add(root, "MergedRegions")
    for one in filter(area.meets, sheet.merged):
        add(merges, "Merge", text=str(one.at((one.top - area.top + 1, one.left - area.left + 1))))
    cells = add(root, "Cells")
    for place in sheet.filled_in(area):
        add(cells, "Cell", Row=place[0] - 1, Col=place[1] - 1, **_facts(sheet.entries[place]))
    objects = add(root, "Objects")
    for place in filter(area.holds, sheet.notes):
        author, _, text = sheet.notes[place].partition("\n")
        bound = address((place[0] - area.top + 1, place[1] - area.left + 1))
        add(objects, "CellComment", ObjectBound=bound, Author=author, Text=text)
    return bytes(etree.tostring(root, xml_declaration=True, encoding="UTF-8"))


def _facts(entry: Entry) -> dict[str, Any]:
    facts = dict(entry.source)
    content = facts.pop(_CONTENT, None)
    if entry.formula:
        return {"text": entry.formula, **{key: facts[key] for key in ("Rows", "Cols") if key in facts}}
    if content is not None:
        return {"text": content, **facts}
    if isinstance(entry.value, str | bool):
        is_text = isinstance(entry.value, str)
        return {
            "text": entry.value if is_text else str(entry.value).upper(),
            "ValueType": _STRING if is_text else _TRUTH,
        }
    return {"text": f"{serial(entry.value):f}", "ValueType": _NUMBER}


def _look(style: Any, source: str) -> Look:
    font = style.find(f"{_G}Font")
    bold, italic, underline = (
        font is not None and font.get(key, "0") != "0" for key in ("Bold", "Italic", "Underline")
    )
    colours, has_rule = f"{style.get('Fore')} {style.get('Back')}", style.find(f"{_G}Validation") is not None
    return Look(bold, italic, underline, colours, format_of_code(style.get("Format", "")), has_rule, source=source)


def _entry(text: str, kind: str, number: NumberFormat) -> Entry:
    if kind == _TRUTH:
        return Entry(text in ("TRUE", "1"), text)
    if kind != _NUMBER:
        return Entry(text, text, is_error=kind == _ERROR)
    amount = rounded(text)
    value: Value = day_of(amount) if number.kind == "date" else amount
    return Entry(value, _shown(value, number))


def _shown(value: Value, number: NumberFormat) -> str:
    from xlfmt import format_value

    if number.kind in ("general", "text") or "[$-" in number.code.lower():
        return as_text(value)
    return str(format_value(float(value) if isinstance(value, Decimal) else value, number.code)).strip()
