"""CSV and TSV files as programs and people save them."""

import csv
import io
import re

from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.text_files import decode_text
from desktop_agent.routines.tables.sheets import Row

_SEPARATORS = (",", ";", "\t", "|")
_END_OF_FILE = b"\x1a"


def readings_by_separator(content: bytes, source: str, encoding: str | None) -> dict[str, list[Row] | BadInput]:
    """The rows by each separator that the file may use, or what is wrong with reading it so."""
    content = content.removesuffix(_END_OF_FILE)
    try:
        text = (content.decode(encoding) if encoding else decode_text(content)).lstrip("\ufeff")
    except LookupError as error:
        raise BadInput(f'"{encoding}" is not an encoding; try utf-8 or cp1252.') from error
    except UnicodeError as error:
        raise BadInput(f"{source} is not in a known encoding; save it as UTF-8, or give --encoding.") from error
    if "\0" in text:
        raise BadInput(f"{source} is not a table; save it as CSV, TSV, xlsx or ods.")
    text = io.StringIO(text, newline=None).read()
    declared = re.match(r'"?sep=(.)"?\n', text)
    return {separator: _split(text, separator, source) for separator in (declared[1] if declared else _SEPARATORS)}


def _split(text: str, separator: str, source: str) -> list[Row] | BadInput:
    rows, line = [], 1
    lines = io.StringIO(_with_own_quotes_kept(text, separator))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for cells in reader:
            rows.append((line, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        if "limit" in str(error):
            return BadInput(f"{source}, line {line}: {error}; check its quotes.")
        return BadInput(f"{source}, line {line}: a quote is never closed; close it or remove it.")
    return rows


def _with_own_quotes_kept(text: str, separator: str) -> str:
    """In `"Big" Joe` the quotes are part of the value, and the csv module would drop them."""
    end = f"{re.escape(separator)}\n"
    cell = rf'(?<![^{end}]) *+(?:(?P<whole>"(?:[^"]++|"")*+") *+(?![^{end}])|(?P<part>"[^"{end}]*+"[^{end}]*+))'
    return re.sub(cell, lambda found: found["whole"] or '"{}"'.format(found["part"].replace('"', '""')), text)
