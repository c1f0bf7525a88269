"""Orders about a document whose whole text is known. They come before any looser reading."""

import re
from dataclasses import replace

from desktop_agent.planning.goals.sentence import FILE_NAME
from desktop_agent.planning.reading import intents
from desktop_agent.planning.reading.edits import edited
from desktop_agent.planning.reading.intents import Intent, RewriteText
from desktop_agent.planning.reading.pronouns import with_lines_spelled_out
from desktop_agent.planning.task_work import TaskWork
from desktop_agent.skills.text.editing import MOST_CHANGES, changes_between, known_text
from desktop_agent.skills.text.replacements import is_plain, replaced, word_replacements

_MAY_BE_AN_EDIT = (
    intents.Goal, intents.Enter, intents.ReplaceText, intents.Command, intents.FileChange, intents.InsertLine,
    intents.RemoveLine,
)  # fmt: skip


def exact_edit(work: TaskWork, intent: Intent) -> list[Intent] | None:
    if not isinstance(intent, _MAY_BE_AN_EDIT) or _is_plain_typing(intent) or (text := known_text(work)) is None:
        return None
    new = _edited_by_all(with_lines_spelled_out(_clauses(intent), text), text, _name(work))
    if isinstance(intent, intents.ReplaceText) and _is_everywhere(intent, text, new):
        # The program's own Replace All does it, unless that needs options and a few keys will do.
        new = replaced(
            text, word_replacements(intent.old, intent.new, bool(re.search(r"(?i)\bthe word\b", intent.words)))
        )
        if new == text or is_plain(text, intent.old, intent.new, new) or len(changes_between(text, new)) > MOST_CHANGES:
            return None
    return None if new is None else [replace(RewriteText(text, new), words=intent.words, is_a_guess=intent.is_a_guess)]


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
