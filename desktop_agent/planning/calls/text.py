"""Calls for changes to a document's text."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import groupby

from desktop_agent.domain.plan import Statement
from desktop_agent.planning.reading import intents
from desktop_agent.planning.task_work import TaskWork
from desktop_agent.skills.definition import call
from desktop_agent.skills.text.document import Document
from desktop_agent.skills.text.order import SORT_KEYS
from desktop_agent.skills.text.revisions import narrowed
from desktop_agent.skills.text.words import CASES


def text_calls(work: TaskWork, intent: intents.Intent) -> list[Statement] | None:
    match intent:
        case intents.ReplaceText():
            is_exact = bool(re.search(r"\bthe word\b", intent.words, re.IGNORECASE))
            return [
                call("replace_text", old=intent.old, new=intent.new, **({"match": "exact_word"} if is_exact else {}))
            ]
        case intents.RewriteText():
            return calls_between(intent.old, intent.new)
        case intents.InsertLine():
            return [call("insert_lines", text=intent.text, **{"after" if intent.is_below else "before": intent.beside})]
        case intents.RemoveLine():
            return [call("delete_lines", containing=intent.text)]
    return None


def calls_between(old: str, new: str) -> list[Statement]:
    """Those that turn the one text into the other. They hold only what changes."""
    before, after = ([line.text for line in Document.of(text).lines] for text in (old, new))
    if before == after:  # A step that changes nothing, and proves it.
        return [call("change_lines", lines="1", text=before[0])]
    if len(before) == len(after) and (one := next(_for_all_changes(before, after), None)):
        return [one]
    calls: list[Statement] = []
    gone: list[int] = []
    # New and changed lines go in from the bottom up, and so leave the numbers above them as they are.
    for kind, first, last, new_first, new_last in reversed(SequenceMatcher(None, before, after).get_opcodes()):
        rows = after[new_first:new_last] if kind != "equal" else before[first:last]
        shared = min(len(rows), last - first)
        if added := rows[shared:]:
            calls.append(call("insert_lines", text=added[0] if len(added) == 1 else added, at=str(last + 1)))
        gone = [*range(first + shared, last), *(number + len(added) for number in gone)]
        pairs = zip(range(first, last), rows, strict=False)
        calls += [call("change_lines", lines=str(at + 1), text=row) for at, row in pairs if row != before[at]]
    return [*calls, *([call("delete_lines", lines=_ranges(gone))] if gone else [])]


def _for_all_changes(before: list[str], after: list[str]) -> Iterator[Statement]:
    """Single calls that do it."""
    changed = [at for at, pair in enumerate(zip(before, after, strict=True)) if pair[0] != pair[1]]
    lines, first, last = _ranges(changed), changed[0], changed[-1] + 1
    for name, recase in CASES.items():
        if all(recase(before[at]) == after[at] for at in changed):
            yield call("change_case", to=name, lines=lines)
    prefix, found, suffix = after[first].partition(before[first]) if before[first] else ("", "", "")
    if found and all(after[at] == prefix + before[at] + suffix for at in changed):
        yield call(
            "change_lines", lines=lines, **{name: one for name, one in (("prefix", prefix), ("suffix", suffix)) if one}
        )
    old, new = before[first:last], after[first:last]
    for count in range(1, len(old) if sorted(old) == sorted(new) else 0):
        if old[count] == new[0] and old[count:] + old[:count] == new:
            moved, to = (
                (range(first, first + count), last - count)
                if 2 * count <= len(old)
                else (range(first + count, last), first)
            )
            yield call("move_lines", lines=_ranges(list(moved)), to=str(to + 1))
    for descending in (False, True) if all(map(str.strip, before)) else ():
        if sorted(before, key=SORT_KEYS["text"], reverse=descending) == after:
            yield call("sort_lines", descending=descending)
    start, end, put = narrowed(before[first], after[first])
    if (words := before[first][start:end]) and all(before[at].replace(words, put) == after[at] for at in changed):
        yield call("replace_text", old=words, new=put, match="anywhere", case="exact", lines=lines)


def _ranges(numbers: list[int]) -> str:
    runs = ([number + 1 for _, number in run] for _, run in groupby(enumerate(numbers), lambda one: one[1] - one[0]))
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
