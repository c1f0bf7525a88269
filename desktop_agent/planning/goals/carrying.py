"""Goals that read a value in one program and put it into another."""

import re
from dataclasses import replace

from desktop_agent.domain.windows import Window
from desktop_agent.planning.goals.mentions import Kind, Mention, kind_of, mentions_in
from desktop_agent.planning.goals.sentence import CELL, Sentence
from desktop_agent.planning.goals.sums import take_sum
from desktop_agent.planning.reading.intents import Calculate, Find, Goal, GoTo, Intent
from desktop_agent.planning.task_work import TaskWork

_RECEIVES: dict[Kind, str] = {
    "browser": r"submit|send|fields?|box|form",
    "spreadsheet": rf"(?:in|into|to|fill) (?:cell )?{CELL}|{CELL} (?:\w+ ){{0,4}}(?:needs|should|must|gets)",
    "calculator": r"multiply|times|divided?|plus|minus|subtract|double|half|halve",
    "file manager": r"folder|directory|rename|named after",
    "text editor": r"line|end of|append|bottom|(?<!on )top|replace",
    "other": r"line|end of|append|fields?",
}
_BEFORE_SOURCE = re.compile(
    r"(?:from|shown (?:on|in)|(?:open|listed|given|wrote|written|is) (?:in|on)|(?:look up|find|read|get|take)"
    r" [^;]* (?:in|on))"
    r"(?: the| my| their)?(?: \w+['’]s| web)? $",
    re.IGNORECASE,
)
_BEFORE_DESTINATION = re.compile(
    r"(?:into|to|(?:end|bottom|top|line) of|(?:update|enter|record) (?:(?!from )[^;])* (?:in|on))(?: the| my)? $",
    re.IGNORECASE,
)
_WHOLE_TEXT = (
    r"all (?:of )?the text|(?:whole|entire|full) (?:text|file|document)|contents?|what I wrote|everything|the"
    r" text (?:in|of|from)"
)


def carry(work: TaskWork, goal: Goal) -> list[Intent] | None:
    """Go to the source and read; go to the destination, where the rest of the goal is read again."""
    sentence = Sentence(goal)
    mentions = mentions_in(work, sentence)
    windows = [mention.window for mention in mentions]
    others = [one for one in work.view.windows() if not one.is_dialog and one not in windows]
    if len(mentions) == 1 and others:  # The other window may go without saying.
        if _merit(work, sentence, mentions[0]) < 0:
            mentions.append(max((Mention(one, ()) for one in others), key=lambda one: _merit(work, sentence, one)))
        elif sentence.has("folder|directory") and kind_of(work, others[0]) == "file manager":
            mentions.append(Mention(others[0], ()))
    if len(mentions) != 2:
        return None
    source, destination = sorted(mentions, key=lambda mention: _merit(work, sentence, mention))
    if _merit(work, sentence, source) == _merit(work, sentence, destination):
        return None
    for mention in mentions:
        sentence.take(*mention.spans)
    reading = _reading(work, sentence, source.window, destination.window)
    if not reading:
        return None
    is_clear = _merit(work, sentence, destination) - _merit(work, sentence, source) > 2 or not all(
        one.spans for one in mentions
    )
    reading = replace(reading, is_a_guess=not is_clear and isinstance(reading, Find))
    rest = replace(goal, carries=True, taken=sentence.taken, fallback=None)
    return [_go_to(source.window), reading, _go_to(destination.window), rest]


def _merit(work: TaskWork, sentence: Sentence, mention: Mention) -> int:
    """Above 0 for a destination, below it for a source."""
    kind = kind_of(work, mention.window)
    if kind == "calculator" and take_sum(Sentence(Goal((sentence.shown,))), with_carried=False):
        return -9
    before = [sentence.text[: span.start] for span in mention.spans]
    return (
        (2 + 3 * (kind in ("file manager", "calculator"))) * sentence.has(_RECEIVES[kind])
        + 2 * any(_BEFORE_DESTINATION.search(words) for words in before)
        - 3 * any(_BEFORE_SOURCE.search(words) for words in before)
    )


def _reading(work: TaskWork, sentence: Sentence, source: Window, destination: Window) -> Intent | None:
    kind = kind_of(work, source)
    if kind == "calculator":
        expression = take_sum(sentence, with_carried=False)
        return Calculate(expression, words=f"Work out {expression}") if expression else None
    sentence.says("look up|find|read|get|take|copy|use")
    cells = sentence.find(CELL) if kind == "spreadsheet" and kind_of(work, destination) != kind else []
    phrase = sentence.take(cells[0]) if cells else "the text" if sentence.says(_WHOLE_TEXT) else sentence.rest()
    return Find(phrase, is_question=False, words=f"Read the value in {source.title}")


def _go_to(window: Window) -> GoTo:
    return GoTo(window.id, words=f"Go to {window.title}")
