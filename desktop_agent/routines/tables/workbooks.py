"""The visible sheets of xlsx, xls and ods files, each cell as it is shown."""

import io
import struct
import warnings
import zipfile
import zlib
from collections.abc import Mapping
from typing import Any
from xml.etree import ElementTree

from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.wording import listed
from desktop_agent.routines.tables.sheets import MOST_COLUMNS, MOST_LINES, Merge, Sheet

UNCALCULATED = "#UNCALCULATED!"
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_LARGEST_UNPACKED_BYTES = 200_000_000
_MOST_EMPTY_ROWS = 3
_DAMAGE = (
    zipfile.BadZipFile, zlib.error, struct.error, SyntaxError, LookupError, ValueError, TypeError, OSError,
    RuntimeError, AssertionError, ArithmeticError,
)  # fmt: skip


def is_a_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLD_OFFICE))


def sheet_named(name: str, found: Mapping[str, Sheet], source: str) -> Sheet:
    if name not in found:
        raise BadInput(f'{source} has no sheet "{name}"; it has {listed(found)}.')
    return found[name]


def whole(sheet: Sheet, source: str) -> Sheet:
    if sheet.is_cut_off:
        raise BadInput(f"{source} has values below row {MOST_LINES:,}; split it up.")
    return sheet


def sheets(content: bytes, source: str) -> dict[str, Sheet]:
    try:
        if content.startswith(_OLD_OFFICE):
            return _xls_sheets(content, source)
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > _LARGEST_UNPACKED_BYTES:
                raise BadInput(f"{source} unpacks to over 200 MB; copy the rows into a smaller file.")
            is_ods = "content.xml" in archive.namelist()
        return _ods_sheets(content) if is_ods else _xlsx_sheets(content)
    except _DAMAGE as error:
        raise BadInput(f"{source} is damaged or no spreadsheet; save it again as xlsx, ods or CSV.") from error


def _xlsx_sheets(content: bytes) -> dict[str, Sheet]:
    from openpyxl import load_workbook

    with warnings.catch_warnings(action="ignore"):  # About styles and extensions that do not matter here.
        values, formulas = (load_workbook(io.BytesIO(content), read_only=True, data_only=one) for one in (True, False))
        pairs = zip(values.worksheets, formulas.worksheets, strict=True)
        return {page.title: _xlsx_sheet(page, written) for page, written in pairs if page.sheet_state == "visible"}


def _xlsx_sheet(page: Any, written: Any) -> Sheet:
    from openpyxl.worksheet.cell_range import CellRange

    from desktop_agent.routines.tables.number_formats import shown

    sheet = Sheet()
    for one in (page, written):  # Some programs state the size wrongly.
        one.reset_dimensions()
    for line, (cells, sources) in enumerate(zip(page.rows, written.rows, strict=True), 1):
        texts = [shown(cell.value, cell.number_format or "") for cell in cells[:MOST_COLUMNS]]
        for column, (cell, origin) in enumerate(zip(cells[:MOST_COLUMNS], sources, strict=False)):
            if origin.data_type == "f":
                sheet.formulas[line, column] = str(origin.value)
                texts[column] = UNCALCULATED if cell.value is None and cell.data_type == "n" else texts[column]
        if line <= MOST_LINES:
            sheet.rows.append((line, texts))
        elif any(texts):
            sheet.is_cut_off = True
            break
    # openpyxl tells these only of a sheet that it holds whole in memory.
    with page._get_source() as source:
        line = 0
        for _, node in ElementTree.iterparse(source):
            if node.tag.endswith("}row"):
                line = int(node.get("r", line + 1))
                sheet.hidden |= {line} if node.get("hidden") in ("1", "true") else set()
                node.clear()
            elif node.tag.endswith("}mergeCell"):
                area = CellRange(node.attrib["ref"])
                sheet.merges.append(Merge(range(area.min_row, area.max_row + 1), range(area.min_col - 1, area.max_col)))
    return sheet


def _xls_sheets(content: bytes, source: str) -> dict[str, Sheet]:
    import xlrd
    from openpyxl.styles.numbers import is_timedelta_format

    from desktop_agent.routines.tables.number_formats import shown

    try:
        book = xlrd.open_workbook(file_contents=content, formatting_info=True, ragged_rows=True, logfile=io.StringIO())
    except (xlrd.XLRDError, xlrd.compdoc.CompDocError) as error:
        raise BadInput(f"{source} is damaged or has a password; save it as xlsx without one.") from error

    def text_of(cell: Any) -> str:
        code = book.format_map[book.xf_list[cell.xf_index].format_key].format_str or ""
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return str(xlrd.error_text_from_code[cell.value])
        if cell.ctype == xlrd.XL_CELL_DATE and not is_timedelta_format(code):
            return shown(xlrd.xldate_as_datetime(cell.value, book.datemode), code)
        return shown(bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value, code)

    return {
        page.name: Sheet(
            [(n + 1, list(map(text_of, page.row(n)))) for n in range(min(page.nrows, MOST_LINES))],
            {n + 1 for n, row in page.rowinfo_map.items() if row.hidden},
            [Merge(range(top + 1, bottom + 1), range(left, right)) for top, bottom, left, right in page.merged_cells],
            is_cut_off=page.nrows > MOST_LINES,
        )
        for page in book.sheets()
        if not page.visibility
    }


def _ods_sheets(content: bytes) -> dict[str, Sheet]:
    from odfdo import Document

    document = Document(io.BytesIO(content))
    hidden = document.content.xpath('//style:style[style:table-properties/@table:display="false"]/@style:name')
    tables = (one for one in document.body.tables if one.style not in list(map(str, hidden)))
    return {str(table.name): _ods_sheet(table) for table in tables}


def _ods_sheet(table: Any) -> Sheet:
    """Rows and cells are taken as they are stored, since one may stand for a million empty ones."""
    sheet, line = Sheet(), 1
    for row in table.get_elements("descendant::table:table-row"):
        cells: list[str] = []
        for cell in row.children:
            down, across = (int(cell.get_attribute(f"table:number-{way}-spanned") or 1) for way in ("rows", "columns"))
            if down * across > 1:
                sheet.merges.append(Merge(range(line, line + down), range(len(cells), len(cells) + across)))
            if formula := cell.get_attribute("table:formula"):
                sheet.formulas[line, len(cells)] = formula
            text = "\n".join(paragraph.inner_text for paragraph in cell.get_elements("text:p"))
            repeats = int(cell.get_attribute("table:number-columns-repeated") or 1)
            cells += [text] * min(repeats, MOST_COLUMNS - len(cells))
        repeats = row.repeated or 1
        sheet.is_cut_off |= any(cells) and line + repeats - 1 > MOST_LINES
        lines = range(line, min(line + (repeats if any(cells) else min(repeats, _MOST_EMPTY_ROWS)), MOST_LINES + 1))
        sheet.rows += [(one, cells) for one in lines]
        sheet.hidden.update(lines if row.get_attribute("table:visibility") in ("filter", "collapse") else ())
        line += repeats
    return sheet
