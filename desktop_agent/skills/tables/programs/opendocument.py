"""Reads the OpenDocument package that LibreOffice puts on the clipboard."""

import io
import re
import zipfile
from datetime import date, datetime
from decimal import Decimal
from functools import cache
from typing import Any

from desktop_agent.skills.tables.model import formulas
from desktop_agent.skills.tables.model.addresses import Area, Place
from desktop_agent.skills.tables.model.sheet import Entry, Look, NumberFormat, NumberKind, Sheet, Value, rounded

_OFFICE, _TABLE, _TEXT, _STYLE, _NUMBER, _FO = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "table", "text", "style", "datastyle", "xsl-fo-compatible")
)
_TRUE_TYPE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
_ROW, _COLUMN, _PARAGRAPH = f"{_TABLE}table-row", f"{_TABLE}table-column", f"{_TEXT}p"
_TYPE, _VALUE, _FORMULA = f"{_OFFICE}value-type", f"{_OFFICE}value", f"{_TABLE}formula"
_STYLE_NAME, _REPEATED = f"{_TABLE}style-name", f"{_TABLE}number-columns-repeated"
_SPANNED, _RULE = f"{_TABLE}number-columns-spanned", f"{_TABLE}content-validation-name"
_KINDS: dict[str, NumberKind] = {
    "number": "number", "currency": "currency", "percentage": "percent", "date": "date", "time": "time", "text": "text",
}  # fmt: skip
_BLANKS = {f"{_TEXT}s": " ", f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}
_DURATION = re.compile(r"(-?)PT(\d+)H(\d+)M([\d.]+)S")


def sheet_of_package(package: bytes, area: Area) -> Sheet:
    """`area` is what was copied. Rows are dropped once they are read, as a large sheet would fill the memory."""
    from lxml import etree

    with zipfile.ZipFile(io.BytesIO(package)) as archive:
        reader = _Reader(area, etree.fromstring(archive.read("styles.xml")))
        tags = (f"{_OFFICE}automatic-styles", _COLUMN, _ROW, f"{_TABLE}table")
        for _, element in etree.iterparse(archive.open("content.xml"), tag=tags, resolve_entities=False):
            if element.tag == _ROW:
                reader.add_row(element)
                element.clear()
            elif element.tag == _COLUMN:
                default = element.get(f"{_TABLE}default-cell-style-name", "Default")
                reader.column_styles += [default] * int(element.get(_REPEATED, 1))
            elif element.tag == tags[0]:
                reader.add_styles(element)
            else:
                break
    hidden, plain = frozenset(reader.hidden), reader.look("Default", False)
    return Sheet(reader.entries, reader.looks, plain, reader.notes, hidden, merged=tuple(reader.merged))


class _Reader:
    def __init__(self, area: Area, styles: Any) -> None:
        self.entries: dict[Place, Entry] = {}
        self.looks: dict[Place, Look] = {}
        self.notes: dict[Place, str] = {}
        self.hidden: set[int] = set()
        self.merged: list[Area] = []
        self.column_styles: list[str] = []
        self.look = cache(self._look)
        self._area, self._row = area, 1
        self._styles: dict[str, Any] = {}
        self._numbers: dict[str, NumberFormat] = {}
        self.add_styles(styles)

    def add_styles(self, parent: Any) -> None:
        for one in parent.iter(f"{_STYLE}style", *(f"{_NUMBER}{kind}-style" for kind in _KINDS)):
            if one.tag.startswith(_NUMBER):
                self._numbers[one.get(f"{_STYLE}name")] = _number_format(one, self._numbers)
            elif one.get(f"{_STYLE}family") == "table-cell":
                self._styles[one.get(f"{_STYLE}name")] = one

    def add_row(self, element: Any) -> None:
        count = int(element.get(f"{_TABLE}number-rows-repeated", 1))
        rows, self._row = range(self._row, min(self._row + count, self._area.bottom + 1)), self._row + count
        if element.get(f"{_TABLE}visibility", "visible") != "visible":
            self.hidden.update(rows)
        first = 1
        for cell in element:
            facts = dict(cell.items())
            after = first + int(facts.get(_REPEATED, 1))
            entry = _entry(cell, facts) if _TYPE in facts or _FORMULA in facts else None
            note = cell[0] if len(cell) and cell[0].tag == f"{_OFFICE}annotation" else None
            for column in range(first, min(after, self._area.right + 1)):
                style = facts.get(_STYLE_NAME) or self.column_styles[min(column, len(self.column_styles)) - 1]
                look = self.look(style, _RULE in facts) if style != "Default" or _RULE in facts else None
                for row in rows if entry or look or note is not None else ():
                    if entry:
                        self.entries[row, column] = entry
                    if look:
                        self.looks[row, column] = look
                    if note is not None:
                        self.notes[row, column] = _text_in(note)
            if _SPANNED in facts and rows:
                bottom = rows[0] + int(facts.get(f"{_TABLE}number-rows-spanned", 1)) - 1
                self.merged.append(Area(rows[0], first, bottom, first + int(facts[_SPANNED]) - 1))
            first = after

    def _look(self, name: str, has_rule: bool) -> Look:
        facts: dict[str, str] = {}
        while (style := self._styles.get(name)) is not None:
            facts = {key: value for part in (style, *style) for key, value in part.items()} | facts
            name = style.get(f"{_STYLE}parent-style-name")
        weight = facts.get(f"{_FO}font-weight", "normal")
        return Look(
            bold=weight == "bold" or (weight.isdecimal() and int(weight) >= 600),
            italic=facts.get(f"{_FO}font-style", "normal") != "normal",
            underline=facts.get(f"{_STYLE}text-underline-style", "none") != "none",
            colours=f"{facts.get(f'{_FO}color', '#000000')} {facts.get(f'{_FO}background-color', 'transparent')}",
            number=self._numbers.get(facts.get(f"{_STYLE}data-style-name", ""), NumberFormat()),
            has_rule=has_rule,
        )


def _number_format(style: Any, earlier: dict[str, NumberFormat]) -> NumberFormat:
    kind = _KINDS[style.tag.removeprefix(_NUMBER).removesuffix("-style")]
    code = "".join(
        f"{part.tag.rpartition('}')[2]}{sorted(part.values())}{part.text or ''}"
        for part in style[:8]
        if part.tag.startswith(_NUMBER)
    )
    if (first := style.find(f"{_STYLE}map")) is not None and first.get(f"{_STYLE}apply-style-name") in earlier:
        return earlier[first.get(f"{_STYLE}apply-style-name")]._replace(code=code)
    digits = style.find(f"{_NUMBER}number")
    decimals = None if digits is None else digits.get(f"{_NUMBER}decimal-places")
    if kind == "number" and decimals is None and len(style) == 1 and digits is not None:
        return NumberFormat()
    return NumberFormat(kind, None if decimals is None else int(decimals), code)


def _entry(cell: Any, facts: dict[str, str]) -> Entry | None:
    is_simple = len(cell) == 1 and not len(only := cell[0])
    shown = only.text or "" if is_simple else _text_in(cell)
    value: Value = shown
    kind = facts.get(_TYPE, "string")
    is_error = facts.get(_TRUE_TYPE) == "error"
    if _VALUE in facts and not is_error:
        value = rounded(facts[_VALUE])
    elif kind == "date":
        value = _moment(facts[f"{_OFFICE}date-value"]) or shown
    elif kind == "boolean":
        value = facts[f"{_OFFICE}boolean-value"] == "true"
    elif kind == "time" and (time := _DURATION.fullmatch(facts[f"{_OFFICE}time-value"])):
        value = rounded((int(time[2]) * 3600 + int(time[3]) * 60 + Decimal(time[4])) / (-86400 if time[1] else 86400))
    elif not is_error:
        value = facts.get(f"{_OFFICE}string-value", shown)
    formula = _formula(facts[_FORMULA]) if _FORMULA in facts else ""
    if formula in ("=TRUE()", "=FALSE()"):  # That is how it keeps a truth value.
        formula, value = "", formula == "=TRUE()"
    return Entry(value, shown, formula, is_error) if value != "" or formula else None


def _moment(text: str) -> date | None:
    try:
        return datetime.fromisoformat(text) if "T" in text else date.fromisoformat(text)
    except ValueError:
        return None


def _formula(stored: str) -> str:
    def reference(bracketed: str) -> str:
        return formulas.BROKEN if "#REF" in bracketed else re.sub(r"(?:^|(?<=:))\.", "", bracketed[1:-1])

    formula = formulas.outside_texts("=" + stored.partition("=")[2], r"\[[^\]]*\]", reference)
    return formulas.standard(formulas.outside_texts(formula, ";", ","))


def _text_in(element: Any) -> str:
    def inner(part: Any) -> str:
        if part.tag in _BLANKS:
            return _BLANKS[part.tag] * int(part.get(f"{_TEXT}c", 1))
        return (part.text or "") + "".join(inner(child) + (child.tail or "") for child in part)

    return "\n".join(inner(paragraph) for paragraph in element.iterchildren(_PARAGRAPH))
