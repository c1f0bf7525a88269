"""Makes a case's files, and tells how those on disk differ from what a case says."""

import csv
import math
import os
import subprocess
import time
from collections.abc import Iterator, Mapping
from datetime import date, datetime
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.styles import Font

from benchmarks.plans.converted import convert_back
from benchmarks.plans.documents import read_document, read_slides, write_document, write_slides


def write_files(folder: Path, files: Mapping[str, Any]) -> None:
    for name, content in files.items():
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        if name.endswith("/"):
            path.mkdir(exist_ok=True)
        elif _is_plain(content):
            path.write_bytes(_bytes_of(content))
            age_s = 86400 * content.get("days_old", 0) if isinstance(content, dict) else 0
            os.utime(path, (time.time() - age_s,) * 2)
        elif path.suffix == ".xlsx":
            _write_workbook(path, content)
        elif path.suffix == ".csv":
            with path.open("w", newline="", encoding="utf-8") as file:
                csv.writer(file).writerows(content)
        else:
            (write_slides if path.suffix == ".odp" else write_document)(path, content)


def differences(folder: Path, files: Mapping[str, Any]) -> Iterator[str]:
    """`files` is all that should be there. Programs keep locks and backups beside what they have open."""
    found = {f"{one.relative_to(folder)}{'/' * one.is_dir()}" for one in folder.rglob("[!.]*") if one.name[-1] != "~"}
    convert_back(folder)
    found = {name for name in found if not name.endswith(".ods")}
    wanted = {name for name, content in files.items() if content is not None}
    wanted |= {f"{parent}/" for name in wanted for parent in Path(name).parents if parent != Path()}
    yield from (f"{name} is {'missing' if name in wanted else 'there'}" for name in sorted(found ^ wanted))
    for name in sorted(name for name in found & wanted if not name.endswith("/")):
        try:
            yield from (f"{name}: {one}" for one in _differences(folder / name, files[name]))
        except Exception as error:  # A file that is being written, or is damaged.
            yield f"{name} cannot be read: {error!r}"


def _is_plain(content: Any) -> bool:
    return not isinstance(content, list | dict) or (
        isinstance(content, dict) and bool({"text", "bytes"} & set(content))
    )


def _bytes_of(content: Any) -> bytes:
    if isinstance(content, dict):
        return str(content.get("text", "")).encode().ljust(content.get("bytes", 0), b"x")
    return str(content).encode()


def _differences(path: Path, content: Any) -> Iterator[str]:
    held: Any
    if _is_plain(content):  # Some editors add a final line break.
        held, content = (one.removesuffix(b"\n") for one in (path.read_bytes(), _bytes_of(content)))
    elif path.suffix == ".xlsx":
        yield from _workbook_differences(path, content)
        return
    elif path.suffix == ".pdf":
        text = " ".join(subprocess.run(["pdftotext", path, "-"], capture_output=True, text=True).stdout.split())
        held, content = [one for one in content["words"] if str(one) in text], content["words"]
    elif path.suffix == ".csv":
        lines = path.read_text(encoding="utf-8-sig").splitlines()
        held = list(csv.reader(lines, delimiter=";" if ";" in lines[0] else ","))
        content = [list(map(str, row)) for row in content]
    else:
        held = read_slides(path) if path.suffix == ".odp" else read_document(path)
    if held != content:
        yield f"it holds {str(held)[:600]}"


def _write_workbook(path: Path, content: Mapping[str, Any]) -> None:
    book = openpyxl.Workbook()
    book.remove(book.worksheets[0])
    for name, rows in _sheets(content).items():
        sheet = book.create_sheet(name)
        for (row, column), value in _cells(rows).items():
            sheet.cell(row, column, value)
        for letter in "ABCDEFGHIJ":
            sheet.column_dimensions[letter].width = 16
    for address in content.get("_bold", ()):
        book.worksheets[0][address].font = Font(bold=True)
    for address, pattern in content.get("_formats", {}).items():
        book.worksheets[0][address].number_format = pattern if "0" in pattern or "y" in pattern else f"0.00{pattern}"
    book.save(path)


def _workbook_differences(path: Path, content: Mapping[str, Any]) -> Iterator[str]:
    book, results = (openpyxl.load_workbook(path, data_only=only) for only in (False, True))
    if sorted(book.sheetnames) != sorted(_sheets(content)):
        yield f"its sheets are {book.sheetnames}"
        return
    for name, rows in _sheets(content).items():
        wanted = _cells(rows)
        held = {(one.row, one.column): one for row in book[name] for one in row if one.value not in (None, "")}
        for place in sorted({*wanted, *held}):
            cell = book[name].cell(*place)
            if not _is_same(wanted.get(place), cell.value, results[name].cell(*place).value):
                yield f"{name}!{cell.coordinate} is {cell.value!r}, and not {wanted.get(place)!r}"
    first = book[next(iter(_sheets(content)))]
    bold = {one.coordinate for row in first for one in row if one.font.b and one.value is not None}
    if "_bold" in content and bold != set(content["_bold"]):
        yield f"the bold cells are {sorted(bold)}"
    for address, pattern in content.get("_formats", {}).items():
        if pattern.casefold() not in first[address].number_format.casefold():
            yield f"{address} has the format {first[address].number_format}"


def _is_same(wanted: Any, written: Any, result: Any) -> bool:
    if isinstance(wanted, str) and wanted.startswith("="):
        return str(written).replace(" ", "").casefold() == wanted.replace(" ", "").casefold()
    if isinstance(wanted, int | float) and isinstance(result, int | float):
        return math.isclose(wanted, result, abs_tol=1e-9)
    return bool(wanted == (result.date() if isinstance(result, datetime) and type(wanted) is date else result))


def _sheets(content: Mapping[str, Any]) -> dict[str, Any]:
    return {str(name): rows for name, rows in content.items() if not str(name).startswith("_")}


def _cells(rows: Any) -> dict[tuple[int, int], Any]:
    places = ((y, x, value) for y, row in enumerate(rows, 1) for x, value in enumerate(row, 1))
    return {(y, x): value for y, x, value in places if value not in (None, "")}
