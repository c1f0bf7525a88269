"""Which open windows a sentence speaks of."""

import re
from dataclasses import dataclass
from typing import Literal

from desktop_agent.domain.windows import Window
from desktop_agent.planning.goals.sentence import FILE_NAME, Sentence, Span
from desktop_agent.planning.task_work import TaskWork
from desktop_agent.skills.programs.windows import belongs_to

Kind = Literal["browser", "spreadsheet", "calculator", "file manager", "text editor", "other"]

_NOUNS: dict[Kind, str] = {
    "browser": r"(?:web )?browser|(?:web ?)?(?:page|form|site)|online",
    "spreadsheet": r"spreadsheet|workbook|(?:work)?sheet",
    "calculator": "calculator",
    "file manager": r"file (?:manager|browser)",
    "text editor": r"(?:text )?editor|text file",
}


@dataclass(frozen=True)
class Mention:
    window: Window
    spans: tuple[Span, ...]


def kind_of(work: TaskWork, window: Window | None) -> Kind:
    owners = (kind for kind in _NOUNS if belongs_to(work, window, kind))
    return next(owners, "other")


def mentions_in(work: TaskWork, sentence: Sentence) -> list[Mention]:
    """By a document's name, the program's name, or the kind of program; of like windows, the topmost."""
    mentions: list[Mention] = []
    claimed: set[Span] = set()
    windows = [window for window in work.view.windows() if not window.is_dialog]
    by_document = {window.id: _document_spans(sentence, window) for window in windows}
    for window in sorted(windows, key=lambda window: not by_document[window.id]):
        noun = _NOUNS.get(kind_of(work, window))
        spans = [*by_document[window.id], *(sentence.find(rf"\b(?:{noun})\b") if noun else [])]
        names = sentence.find(r"(?-i:\b[A-Z][\w]{2,})")
        spans += [span for span in names if belongs_to(work, window, span.text)]
        if spans := [span for span in spans if span not in claimed]:
            claimed.update(spans)
            mentions.append(Mention(window, tuple(spans)))
    return mentions


def _document_spans(sentence: Sentence, window: Window) -> list[Span]:
    if not (found := re.search(FILE_NAME, re.split(r"[\\/]", window.title.split(" - ")[0])[-1])):
        return []
    stem = re.escape(found[0].rsplit(".", 1)[0])
    return sentence.mentions(found[0]) or sentence.find(rf"\b(?:my|the) ({stem})\b(?!\.\w| number)")
