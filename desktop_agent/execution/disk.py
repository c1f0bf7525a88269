"""Checks what a run left on disk. Files are only ever read here."""

import html
import os
import re
import zipfile
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from desktop_agent.domain.expectations import OnDisk
from desktop_agent.domain.outcomes import Verdict
from desktop_agent.domain.text_files import decode_text
from desktop_agent.domain.wording import digest_of, quoted, squeezed
from desktop_agent.execution.findings import Finding

_LARGEST_FILE_BYTES = 50_000_000
_MOST_FOLDERS_SEARCHED = 2000
_CLOCK_SLACK_S = 0.05
_DOCUMENT_PARTS = ("content.xml", "word/document.xml", "xl/sharedStrings.xml")


def on_disk(expected: OnDisk, home: Path, since: float) -> Finding:
    """`since` is the time before which a file cannot be this run's work."""
    if expected.entry == "gone":
        if os.path.lexists(home / expected.path):
            return Finding(Verdict.REFUTED, f"{expected.path} is still there.")
        return Finding(Verdict.CONFIRMED, f"{expected.path} is gone.")
    is_bare = not Path(expected.path).is_absolute()
    places = _places(expected.path, home) if is_bare else [Path(expected.path)]
    path = next((place for place in places if _is_new(place, expected.entry, since)), None)
    if not path and is_bare:
        return Finding(Verdict.UNCONFIRMED, f"I found no new {quoted(expected.path)} in the home folder.")
    if not path:
        return Finding(Verdict.REFUTED, f"{expected.path} was not written.")
    if expected.text is None and not (expected.digest or expected.parts or expected.lacks):
        return Finding(Verdict.CONFIRMED, f"{path} is on disk.")
    return _content(expected, path)


def _is_new(path: Path, entry: str, since: float) -> bool:
    try:
        status = path.stat()
    except OSError:
        return False
    right_kind = entry == "either" or path.is_dir() == (entry == "folder")
    return right_kind and max(status.st_mtime, status.st_ctime) >= since - _CLOCK_SLACK_S


def _places(name: str, home: Path) -> Iterator[Path]:
    folders = deque([home])
    for _ in range(_MOST_FOLDERS_SEARCHED):
        if not folders:
            return
        folder = folders.popleft()
        yield folder / name
        with suppress(OSError), os.scandir(folder) as entries:
            folders += [Path(one) for one in entries if one.name[0] != "." and one.is_dir(follow_symlinks=False)]


def _content(expected: OnDisk, path: Path) -> Finding:
    content, is_plain = _text_of(path)
    if content is None:
        return Finding(Verdict.UNCONFIRMED, f"{path} was written, but I cannot read its kind of file.", is_final=True)
    # Laid-out documents keep the words and not the white space.
    comparable = str if is_plain else squeezed
    parts = [*expected.parts, *([] if expected.text is None else [expected.text])]
    whole = not is_plain or expected.text is None or content in (expected.text, expected.text + "\n")
    if is_plain and expected.digest:
        whole = expected.digest in map(digest_of, (content, content.removesuffix("\n")))
    held = comparable(content)
    if whole and all(comparable(part) in held for part in parts) and not any(w in content for w in expected.lacks):
        return Finding(Verdict.CONFIRMED, f"{path} holds the text.")
    return Finding(Verdict.REFUTED, f"{path} holds {quoted(content)}, which is not what it should.")


def _text_of(path: Path) -> tuple[str | None, bool]:
    """The text, and whether the file is plain text."""
    try:
        if path.stat().st_size > _LARGEST_FILE_BYTES:
            return None, False
        if zipfile.is_zipfile(path):
            return _document_text(path), False
        data = path.read_bytes()
    except (OSError, zipfile.BadZipFile):
        return None, False
    if data.startswith((b"%PDF", b"{\\rtf")):
        return None, False
    try:
        return decode_text(data).replace("\r\n", "\n"), True
    except UnicodeError:
        return None, True


def _document_text(path: Path) -> str | None:
    with zipfile.ZipFile(path) as archive:
        parts = [p for p in archive.infolist() if p.filename in _DOCUMENT_PARTS or "worksheets/sheet" in p.filename]
        if not parts or sum(part.file_size for part in parts) > _LARGEST_FILE_BYTES:
            return None
        markup = "".join(archive.read(part).decode(errors="replace") for part in parts)
    return html.unescape(re.sub(r"<[^>]*>", "", markup))
