"""Tells a row that was edited after it was entered from a new one, such as a fresh export has."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Sequence

from desktop_agent.domain.sensitive import sensitive_in
from desktop_agent.domain.wording import folded
from desktop_agent.routines.tables.entries import Entry
from desktop_agent.routines.tables.notes import RowNote


def digests_of(entry: Entry) -> dict[str, str]:
    """Equal for 007 and 7, and for a date in another order, as a spreadsheet may save them. A secret has none."""
    plain = {name: text for name, text in entry.values.items() if text not in entry.secrets and not sensitive_in(text)}
    return {name: hashlib.sha256(_essence(text).encode()).hexdigest()[:10] for name, text in plain.items()}


def edited_rows(earlier: Sequence[RowNote], now: Sequence[RowNote], new: Sequence[RowNote]) -> dict[str, RowNote]:
    """For the key of each new row that may be an entered one in another form, that row's note."""
    keys = {note.key for note in now}
    gone = [note for note in earlier if note.key not in keys and note.may_be_in]
    is_same_table = any(note.key in keys for note in earlier)
    whole = {_all_of(note): note for note in gone if note.digests}
    by_line, by_value = {note.line: note for note in gone}, {pair: n for n in gone for pair in n.digests.items()}
    telling = _single(earlier) & _single(now)
    found = {}
    for note in new:
        others = [by_value[pair] for pair in note.digests.items() if pair in telling and pair in by_value]
        same_place = [by_line[note.line]] if note.line in by_line else []
        alike = [whole[_all_of(note)]] if _all_of(note) in whole else []
        alike += [other for other in (*others, *same_place) if _shared(note, other) and not _differing(note, other)]
        if is_same_table:
            alike += [other for other in others if 2 * _differing(note, other) <= _shared(note, other)]
            alike += [other for other in same_place if _differing(note, other) <= 1]
        if alike:
            found[note.key] = alike[0]
    return found


def _essence(text: str) -> str:
    words = re.findall(r"\d+|[^\W\d]+", folded(re.sub(r"(?<=\d)([.,]\d*?)0+$", r"\1", text)))
    return " ".join(sorted(word.lstrip("0") or "0" for word in words))


def _all_of(note: RowNote) -> frozenset[tuple[str, str]]:
    return frozenset(note.digests.items())


def _single(notes: Iterable[RowNote]) -> set[tuple[str, str]]:
    return {
        pair for pair, count in Counter(pair for note in notes for pair in note.digests.items()).items() if count == 1
    }


def _shared(note: RowNote, other: RowNote) -> int:
    return len(note.digests.keys() & other.digests.keys())


def _differing(note: RowNote, other: RowNote) -> int:
    return sum(other.digests.get(name, digest) != digest for name, digest in note.digests.items())
