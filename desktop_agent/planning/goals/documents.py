"""Orders about a document whose whole text is known. They come before any looser reading."""

import re
from dataclasses import replace
from difflib import SequenceMatcher

from desktop_agent.domain.elements import Role
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.wording import squeezed
from desktop_agent.grounding.queries import document_text, menu_bar, reported_document
from desktop_agent.planning.goals.sentence import FILE_NAME
from desktop_agent.planning.reading import intents
from desktop_agent.planning.reading.edits import edited
from desktop_agent.planning.reading.intents import Intent, RewriteText
from desktop_agent.planning.reading.pronouns import with_lines_spelled_out
from desktop_agent.planning.task_work import TaskWork
from desktop_agent.skills.documents.names import file_of, is_unsaved
from desktop_agent.skills.tables.cells import name_box
from desktop_agent.skills.text.reader import file_text

LONGEST_TEXT = 100_000
"""Of a document whose lines an order may name in words."""
_LEAST_AGREEMENT = 0.9
_MARKUP = ("<", "{\\rtf")

_MAY_BE_AN_EDIT = (
    intents.Goal, intents.Enter, intents.ReplaceText, intents.Command, intents.FileChange, intents.InsertLine,
    intents.RemoveLine,
)  # fmt: skip


def exact_edit(work: TaskWork, intent: Intent) -> list[Intent] | None:
    if not isinstance(intent, _MAY_BE_AN_EDIT) or _is_plain_typing(intent) or (text := _known_text(work)) is None:
        return None
    new = _edited_by_all(with_lines_spelled_out(_clauses(intent), text), text, _name(work))
    if isinstance(intent, intents.ReplaceText) and _is_everywhere(intent, text, new):
        return None
    return None if new is None else [replace(RewriteText(text, new), words=intent.words, is_a_guess=intent.is_a_guess)]


def _known_text(work: TaskWork) -> str | None:
    """Without input: as the program reports it, or else from its file while the two agree."""
    scene = work.scene
    if not (window := scene.window) or window.is_dialog or not menu_bar(scene) or name_box(scene):
        return None
    if any(one.role is Role.TEXT_AREA for one in scene.accessible):
        text = area.value if (area := reported_document(scene)) else None
        return text if text and len(text) <= LONGEST_TEXT else None
    edits = [edit for edit in work.edits if edit.window_id == window.id]
    text = edits[-1].leaves if edits and not edits[-1].may_be_undone else None
    if not is_unsaved(work, window) and (path := file_of(work, window)):
        text = (file_text(path) or "").replace("\r\n", "\n")
    return text if text and len(text) <= LONGEST_TEXT and _is_on_show(text, scene) else None


def _is_on_show(text: str, scene: Scene) -> bool:
    whole, rows = squeezed(text), [squeezed(row) for row in document_text(scene).splitlines()]
    if whole.startswith(_MARKUP) and not any(mark in row for row in rows for mark in _MARKUP):
        return False  # A word processor shows the words of such a file, and not its text.
    misread = (SequenceMatcher(None, row, whole, autojunk=False) for row in rows if row not in whole)
    found = sum(block.size for row in misread for block in row.get_matching_blocks() if block.size > 1)
    return found + sum(len(row) for row in rows if row in whole) >= _LEAST_AGREEMENT * sum(map(len, rows)) > 0


def _is_everywhere(intent: intents.ReplaceText, text: str, narrower: str | None) -> bool:
    """The grammar takes "on line 2" for a part of the new words, and "the first" for a part of the old."""
    return intent.old.casefold() in text.casefold() and (
        narrower is None or intent.new.casefold() in narrower.casefold()
    )


def _is_plain_typing(intent: Intent) -> bool:
    if isinstance(intent, intents.Enter):
        return intent.value.source != "given" or (not intent.control and bool(re.match(r"(?i)type ", intent.words)))
    return isinstance(intent, intents.Goal) and intent.carries


def _clauses(intent: Intent) -> tuple[str, ...]:
    if isinstance(intent, intents.Goal):
        return intent.clauses
    if isinstance(intent, intents.Enter) and re.search(r" \(\d+\)$", intent.words):  # One of several in a clause.
        return (f'{intent.words.split()[0]} {intent.control} to "{intent.value.text}"',)
    return (re.sub(r" \(([^()]+)\)$", r" \1", intent.words) if intent.scope else intent.words,)


def _edited_by_all(clauses: tuple[str, ...], text: str, name: str) -> str | None:
    for clause in clauses:
        if (result := edited(clause, text, name)) is None:
            return None
        text = result
    return text


def _name(work: TaskWork) -> str:
    found = re.search(FILE_NAME, work.scene.window.title) if work.scene.window else None
    return found[0].rsplit("/", 1)[-1] if found else ""
