"""How a table stands, in words."""

from collections.abc import Sequence

from desktop_agent.domain.wording import quoted
from desktop_agent.routines.tables.notes import RowNote

_MOST_LINES, _MOST_MESSAGES = 10, 3


def lines_in_words(lines: Sequence[int]) -> str:
    return f"line {', '.join(map(str, lines[:_MOST_LINES]))}{' and more' * (len(lines) > _MOST_LINES)}"


def rows_in_words(notes: Sequence[RowNote]) -> str:
    words = [f"{sum(note.outcome == 'verified' for note in notes)} of {len(notes)} rows are entered."]
    rejected = [note for note in notes if note.outcome == "rejected"]
    words += [f"Rejected: line {note.line}, {quoted(note.reason, 200)}." for note in rejected[:_MOST_MESSAGES]]
    if others := rejected[_MOST_MESSAGES:]:
        words.append(f"Also rejected: {lines_in_words([note.line for note in others])}.")
    for outcome, what in (("unverified", "Not confirmed"), ("check", "Check by hand")):
        if lines := [note.line for note in notes if note.outcome == outcome]:
            words.append(f"{what}: {lines_in_words(lines)}.")
    return " ".join(words)


def lost_in_words(notes: Sequence[RowNote]) -> str:
    lines = lines_in_words([note.line for note in notes])
    return f"No longer in the table, and never confirmed: its earlier {lines}." if notes else ""
