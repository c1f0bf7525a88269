"""Bytes to text, for every file that another program or a person wrote."""

# What office programs write. With rarer ones allowed, a short file is more often taken for one of those.
_ENCODINGS = (
    "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be", "ascii",
    *(f"cp{page}" for page in range(1250, 1259)), "cp874", "cp437", "cp850", "cp852", "mac-roman",
    "iso8859-2", "iso8859-15", "koi8-r", "cp932", "euc-jp", "gb18030", "big5", "cp949",
)  # fmt: skip


def decode_text(data: bytes) -> str:
    """Without its byte order mark. Raises UnicodeError for bytes that are no text."""
    import chardet

    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, compat_names=False)
    return data.decode(found["encoding"] or "utf-8")
