"""Places in a document that a goal names: a line by its number or its words, and what lies beside them."""

import re

from desktop_agent.domain.elements import Role
from desktop_agent.domain.quotes import MARK
from desktop_agent.domain.scenes import Scene
from desktop_agent.grounding.key_words import as_whole_words, key_words
from desktop_agent.grounding.queries import document_text
from desktop_agent.planning.goals.sentence import Sentence, Span
from desktop_agent.planning.reading.intents import InsertLine, Intent, ReplaceText

_AFTER, _BEFORE = "after|below|under(?:neath)?|beneath", "before|above"
_BESIDE = f"{_AFTER}|{_BEFORE}"
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5, "last": 0, "final": 0}
_NUMBERED_LINE = rf"\b(?:(?:{'|'.join(_ORDINALS)}) line|line (?:number )?[1-9]\d*)\b"
_ANCHOR = (
    rf"\b(?:{_BESIDE}) (?:the )?(?:(?:line|word|entry|item) (?:(?:with|that says|saying|containing) )?)?"
    rf"({MARK}|[\w-]+)"
)
_THE_WHOLE = key_words(
    "all everything anything what else rest other others existing current previous text list document file note content"
    " contents lines line entries items first last final end top"
)


def numbered_line(sentence: Sentence, scene: Scene) -> tuple[Span, str] | None:
    """ "The last line" or "line 3", and its text. Pixels do not tell which lines are out of view."""
    spans = sentence.find(_NUMBERED_LINE)
    if len(spans) != 1 or not any(one.role is Role.TEXT_AREA and one.value for one in scene.accessible):
        return None
    words, lines = spans[0].text.lower().split(), document_text(scene).rstrip().splitlines()
    number = _ORDINALS[words[0]] if words[0] in _ORDINALS else int(words[-1])
    text = lines[number - 1].strip() if lines and number <= len(lines) else ""
    return (spans[0], text) if text and document_text(scene).count(text) == 1 else None


def insertion(sentence: Sentence, scene: Scene) -> Intent | None:
    """Quoted text that is to go beside something in the document. A place that is not found there is a doubt."""
    if not (anchor := _anchor(sentence, scene)):
        return None
    span, old = anchor
    added = [one for one in sentence.find(MARK) if one != span]
    if len(added) != 1:
        return None
    is_below = not sentence.has(_BEFORE)
    is_a_line = sentence.has("line|below|under(?:neath)?|beneath|above") or old in document_lines(scene)
    sentence.says(f"add|write|put|type|insert|enter|{_BESIDE}")
    sentence.take(span)
    new = sentence.take(added[0])
    putting = f'Put "{new}" {"after" if is_below else "before"}'
    if is_a_line:
        return InsertLine(new, old, is_below, words=f'{putting} the line with "{old}"')
    if not old.isalnum() and document_text(scene).count(old) > 1:
        return None
    return ReplaceText(old, f"{old} {new}" if is_below else f"{new} {old}", words=f'{putting} the word "{old}"')


def _anchor(sentence: Sentence, scene: Scene) -> tuple[Span, str] | None:
    names_an_edge = sentence.has(f"(?:{_AFTER}) the (?:last|final)|(?:{_BEFORE}) the first")
    if sentence.has(rf"(?:{_BESIDE}) (?:the )?{_NUMBERED_LINE}") and not names_an_edge:
        found = numbered_line(sentence, scene)
    else:
        spans = [one for one in sentence.find(_ANCHOR) if key_words(one.text) - _THE_WHOLE]
        if not spans:
            return None
        hits = re.findall(as_whole_words(spans[0].text), document_text(scene), re.IGNORECASE)
        found = (spans[0], hits[0]) if len(hits) == 1 else None
    if not found:
        sentence.doubt()
    return found


def document_lines(scene: Scene) -> list[str]:
    return [line.strip() for line in document_text(scene).splitlines()]
