"""Calls for changes to a document's text."""

import re

from desktop_agent.domain.plan import Statement
from desktop_agent.planning.reading import intents
from desktop_agent.planning.task_work import TaskWork
from desktop_agent.skills.definition import call


def text_calls(work: TaskWork, intent: intents.Intent) -> list[Statement] | None:
    match intent:
        case intents.ReplaceText():
            is_exact = bool(re.search(r"\bthe word\b", intent.words, re.IGNORECASE))
            return [call("replace_text", old=intent.old, new=intent.new, exact_word=is_exact)]
        case intents.RewriteText():
            return [call("rewrite_text", old=intent.old, new=intent.new)]
        case intents.InsertLine():
            return [call("insert_line", text=intent.text, beside=intent.beside, is_below=intent.is_below)]
        case intents.RemoveLine():
            return [call("remove_line", text=intent.text)]
    return None
