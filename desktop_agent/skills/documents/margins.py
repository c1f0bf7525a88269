"""The headers and footers of the open document. No copy holds them, so they are read from its file."""

import html
import re
import zipfile
from contextlib import suppress

from desktop_agent.skills.documents.names import file_of
from desktop_agent.skills.work import Work

_PARTS = re.compile(r"styles\.xml|word/(?:header|footer)\d*\.xml")
_LARGEST_PART_BYTES = 20_000_000


def text_in_margins(work: Work) -> str:
    path = file_of(work, window) if (window := work.scene.window) else None
    if path and path.is_absolute() and path.suffix.lower() in (".odt", ".docx"):
        with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
            parts = [one for one in archive.infolist() if _PARTS.fullmatch(one.filename)]
            markup = b"".join(archive.read(one) for one in parts if one.file_size <= _LARGEST_PART_BYTES)
            spaced = re.sub(r"</\w+:p>|<\w+:(?:s|tab)\b[^>]*>", " ", markup.decode(errors="replace"))
            return html.unescape(re.sub(r"<[^>]*>", "", spaced))
    return ""
