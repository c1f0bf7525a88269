"""Goals for a document. Which of the words are in it says what is to go and what is to come."""

import re
from collections import Counter
from typing import Literal

from desktop_agent.domain.quotes import MARK
from desktop_agent.domain.scenes import Scene
from desktop_agent.grounding.key_words import as_whole_words, key_words
from desktop_agent.grounding.queries import document_text
from desktop_agent.planning.goals.lines import document_lines, insertion, numbered_line
from desktop_agent.planning.goals.sentence import FILE_NAME, PLACEHOLDER, Sentence, Span
from desktop_agent.planning.reading.intents import Enter, Intent, Open, RemoveLine, ReplaceText, Save
from desktop_agent.planning.task_work import TaskWork
from desktop_agent.skills.files.places import existing_path

Place = Literal["whole", "start", "end"]

_PLACES: dict[Place, str] = {
    "whole": r"instead|in (?:its|their) place|overwrite|wipe|clear|nothing (?:but|else)|only "
    "(?:say|contain|read)|(?:say|contain|read) (?:only|just)"
    r"|(?:all|whole|entire|everything)(?: \w+){0,3} (?:with|for|by|should|to be)|start (?:over|afresh)",
    "start": r"(?<!on )top|on top(?! of)|beginning|first line|prepend|(?:at|to) the start"
    r"|(?:start|begin) with|heading|above",
    "end": r"end|ends|finish|bottom|(?:last|final|extra|another|more|new) line|append|below|underneath|after",
}
_SENSES: dict[Place | None, list[str]] = {
    "end": ["add this to the list", "the text should finish with this", "this goes last", "include this in the file"],
    "start": ["the text should open with this", "this goes before the rest", "give it the title this"],
    None: [
        "find this in the text", "make this bold", "select this", "go to this", "set the font to this",
        "run this command",
    ],
}  # fmt: skip
_REPLACING = (
    r"replace\w*|change\w*|swap\w*|substitute|switch|should|becomes?|instead|rename\w*|turn|correct|fix|meant?"
    r"|now|call\w*"
)
_REMOVING = r"delete\w*|remove\w*|take|drop|cross|strike|strip|erase|rid|off|no longer|scratch"
_COPYING = r"cop(?:y|ies)|duplicate|version|back ?up"
_KEEPING = rf"{_COPYING}|save\w*|store\w*|keep|write"
_NEW_WORD = (
    r"\b(?:with|to|by|into|for|say|be|read|called|becomes?|now|meant?) (?:the word )?([^\W\d][\w-]*)"
    r"(?= ?[;,]|$| (?:everywhere|throughout|instead|in)\b)"
)


def read_text_goal(work: TaskWork, sentence: Sentence) -> list[Intent] | None:
    names = sentence.find(FILE_NAME)
    paths = [existing_path(work, span.text) for span in names]
    if len(names) == 1 and not paths[0] and sentence.says(_KEEPING):
        name, is_copy = sentence.take(names[0]), sentence.has(_COPYING)
        return [Save(name, is_copy=is_copy, words=f"Save {'a copy' if is_copy else 'it'} as {name}")]
    opening: list[Intent] = []
    if len(names) == 1 and paths[0]:
        opening = [Open(str(paths[0]), words=f"Open {sentence.take(names[0])}")]
        sentence.says("open|load")
    if opening:
        return [*opening, change] if (change := _addition(work, sentence)) else None
    change = (
        _replacement_by_carried(work, sentence)
        or insertion(sentence, work.scene)
        or _addition(work, sentence)
        or _replacement(sentence, document_text(work.scene))
        or _removal(sentence, work.scene)
    )
    return [change] if change else None


def _addition(work: TaskWork, sentence: Sentence) -> Intent | None:
    quoted = sentence.find(MARK)
    is_about_old_text = sentence.has(f"{_REMOVING}|find|search") and not sentence.has(_PLACES["whole"])
    if not sentence.carried and (len(quoted) != 1 or is_about_old_text):
        return None
    said = [place for place, words in _PLACES.items() if sentence.has(words)]
    # Replacing all the text loses something, so it is never guessed at.
    is_there = any(span.text in document_text(work.scene) for span in quoted)
    guessed: Place | None = None if said or is_there else sentence.sense(work.meaning, _SENSES)
    if not (place := said[0] if said else guessed) or not (value := sentence.one_value()):
        return None
    sentence.says(f"(?:{_PLACES[place]})(?: (?:all )?the others| the last)?")
    sentence.says("add|write|put|type|insert|enter" + f"|throw|empty|{_REMOVING}" * (place == "whole"))
    where = "in place of the text" if place == "whole" else f"at the {place}"
    return Enter(value, place=place, on_own_line=True, words=f"Type it {where}")


def _replacement_by_carried(work: TaskWork, sentence: Sentence) -> Intent | None:
    spans = sentence.find(PLACEHOLDER) if sentence.carried and work.carried else []
    if len(spans) != 1 or not _is_in(spans[0], document_text(work.scene)):
        return None
    sentence.says("replace")
    old = sentence.take(spans[0])
    return ReplaceText(old, work.carried or "", words=f'Replace "{old}" with "{work.carried}"')


def _replacement(sentence: Sentence, document: str) -> Intent | None:
    counts, quoted = Counter(re.findall(r"[\w-]+", document)), sentence.find(MARK)
    repeated = [span for span in _words_in(sentence, document) if counts[span.text] > 1]
    olds = [span for span in quoted if _is_in(span, document)] or repeated
    unquoted = sentence.find(_NEW_WORD) or sentence.find(r"([^\W\d][\w-]*) (?:instead of|in place of|rather than|not) ")
    news = [span for span in quoted or unquoted if not _is_in(span, document)]
    if not (len({span.text for span in olds}) == len(news) == 1 and sentence.says(_REPLACING)):
        return None
    old, new = sentence.take(*olds), sentence.take(*news)
    return ReplaceText(old, new, words=f'Replace {"the word " * sentence.has("the word")}"{old}" with "{new}"')


def _removal(sentence: Sentence, scene: Scene) -> Intent | None:
    if not sentence.has(_REMOVING):
        return None
    document = document_text(scene)
    lines = document_lines(scene)
    whole = [spans for line in lines if lines.count(line) == 1 and (spans := sentence.mentions(line))]
    partial = [[span] for span in sentence.find(MARK) or _words_in(sentence, document) if _is_in(span, document)]
    if not whole and (numbered := numbered_line(sentence, scene)):
        sentence.take(numbered[0])
        text = numbered[1]
    elif len(found := whole or partial) == 1 and (sentence.says("lines?|entry|row") or whole):
        text = sentence.take(*found[0])
    else:
        return _word_removal(sentence, document)
    sentence.says(_REMOVING)
    return RemoveLine(text, words=f'Remove the line with "{text}"')


def _word_removal(sentence: Sentence, document: str) -> Intent | None:
    """With one of the spaces beside it."""
    spans = [span for span in sentence.find(rf"\bthe words? ({MARK}|[\w-]+)") if _is_in(span, document)]
    if len(spans) != 1 or document.count(spans[0].text) != 1:
        return None
    sentence.says(_REMOVING)
    word = sentence.take(spans[0])
    old = next(one for one in (f" {word}", f"{word} ", word) if one in document)
    return ReplaceText(old, "", words=f'Remove "{word}"')


def _words_in(sentence: Sentence, document: str) -> list[Span]:
    written = set(re.findall(r"[\w-]+", document))
    return [span for span in sentence.find(r"[\w-]+") if key_words(span.text) and span.text in written]


def _is_in(span: Span, document: str) -> bool:
    return re.search(as_whole_words(span.text), document) is not None
