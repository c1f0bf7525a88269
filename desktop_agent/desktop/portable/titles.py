"""One window can have two titles: on macOS, Chrome is listed as "Inbox" and reports "Inbox - Google Chrome - Ann"."""

from rapidfuzz.distance import Prefix

UNLIKE = (0.0, 0, 0)
_LEAST_SHARE = 0.4
"""The list shortens a long title in its middle."""


def likeness(listed: str, reported: str | None) -> tuple[float, int, int]:
    """A sort key. The greatest is of the titles that are likeliest to be one window's."""
    reported = reported or ""
    shared = Prefix.similarity(listed, reported)
    share = shared / len(listed) if listed else float(not reported)
    return (share, shared, -len(reported)) if share >= _LEAST_SHARE else UNLIKE
