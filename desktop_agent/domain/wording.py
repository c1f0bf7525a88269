"""Small things that messages and comparisons share."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable

FILE_NAME = r"(?<![\w@.-])(?:[~/][\w./-]*\w|[\w-]+(?:\.[\w-]+)*\.[A-Za-z]\w{0,4})(?![\w@])"


def quoted(text: object, longest: int = 60) -> str:
    line = str(text).replace("\n", "⏎")
    return f'"{line if len(line) <= longest else line[: longest - 1] + "…"}"'


def listed(texts: Iterable[object], last: str = "and") -> str:
    *others, final = [quoted(text) for text in texts] or ["nothing"]
    return f"{', '.join(others)} {last} {final}" if others else final


def folded(text: str) -> str:
    """For comparing labels: lower-case words, without punctuation."""
    return " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).casefold()))


def squeezed(text: str) -> str:
    """For comparing with what OCR read, which cannot be trusted on spaces or on the width of punctuation."""
    return "".join(unicodedata.normalize("NFKC", text).split())


def digest_of(text: str) -> str:
    """Tells whether a text is the same, where the text itself should not be kept."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
