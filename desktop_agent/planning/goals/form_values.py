"""The values in a goal, and the fields that they belong in."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from desktop_agent.domain.elements import TAKES_TYPING, Element, Role
from desktop_agent.domain.quotes import MARK
from desktop_agent.grounding.key_words import key_words, naming_words, same_root
from desktop_agent.planning.goals.form_buttons import SENDING
from desktop_agent.planning.goals.sentence import EMAIL, NAME, NUMBER, TIME, Sentence, Span
from desktop_agent.planning.reading.rules import COUNT, count_of
from desktop_agent.skills.forms.dates import DATE

Shape = Literal["quoted", "email", "date", "time", "number", "name", "forename", "surname", "word", "carried"]
_SHAPES: dict[Shape, str] = {
    "quoted": MARK,
    "email": EMAIL,
    "date": DATE,
    "time": TIME,
    "number": NUMBER,
    "name": NAME,
}
_SUITS: dict[Shape, str] = {
    "email": r"mail",
    "date": r"date|day|when|birth|arriv|depart",
    "time": r"time|hour|slot",
    "name": r"name|city|town|country|destination|company|who",
    "forename": r"(?:first|given|fore) ?name",
    "surname": r"(?:last|family|sur) ?name",
    "quoted": r"message|comment|note|subject|text|search|query",
    "number": r"amount|number|quantity|year|count|age",
}
_LEADS_TO_VALUE = r"(?:\s*[:=]\s*| (?:is |to |of |as |by )?)"
_BEFORE_LABEL = rf"(?:^|; )(?:put|enter|type|write|use) ([^,;{MARK[1:-1]}]+) as (?:the |my )?$"
_AFTER_LABEL = r"(?::| is| to| should be)? ((?:[A-Z\d][\w'-]*)(?: [A-Z\d][\w'-]*)+)(?=, (?!\d)| ;| and |$)"
_WAYS = {"from": "from|out of", "to": "to|into|until"}
_LEAST_FIT = 1.0


@dataclass(frozen=True)
class Given:
    shape: Shape
    span: Span


def label_of(field: Element) -> str:
    return (field.label or field.name or field.description).rstrip(":* ")


def label_spans(sentence: Sentence, field: Element) -> list[Span]:
    if not (wanted := naming_words(label_of(field))) and label_of(field).lower() in _WAYS:
        return sentence.find(rf"\b({_WAYS[label_of(field).lower()]}) (?=(?-i:[A-Z\d])|{MARK})")
    words = sentence.find(r"[^\W\d]+(?:-[^\W\d]+)?(?![\w.]*@)")
    return [
        span for span in words if any(same_root(ours, theirs) for ours in key_words(span.text) for theirs in wanted)
    ]


def _values(sentence: Sentence, labels: dict[Element, list[Span]]) -> list[Given]:
    if sentence.carried:
        return [Given("carried", Span(0, 0, ""))]
    values = list(_values_beside_labels(sentence, labels))
    for shape, pattern in _SHAPES.items():
        spans = sentence.find_free(pattern)
        sentence.take(*spans)
        values += [Given(shape, span) for span in spans]
    for span in sentence.find_free(rf"\b(?!one\b|once|twice){COUNT}\b"):
        if any(label.start == span.end + 1 for spans in labels.values() for label in spans):  # "Two adults".
            values.append(Given("number", replace(span, text=str(count_of(sentence.take(span))))))
    # A plain word is a value only straight after a field's name, or as the thing that is searched for.
    leads = [re.escape(span.text) + _LEADS_TO_VALUE for spans in labels.values() for span in spans]
    searched = r"(?:search|look)(?: the \w+)? for (?:an? |the |some )?"
    if (
        len(labels) == 1
        and not values
        and (spans := sentence.find(rf"\b{searched}((?:(?!(?:in|on|and)\b)[\w'-]+ ?)+)(?=$|;)"))
    ):
        sentence.take(spans[0])
        return [Given("word", spans[0])]
    for lead in [*leads, searched]:
        spans = [span for span in sentence.find(rf"\b{lead}([^\s,;]+)") if key_words(span.text)]
        spans = [
            span
            for span in spans
            if naming_words(span.text) and not re.fullmatch(f"{SENDING}|should|must|address", span.text)
        ]
        if len(values) < len(labels) and spans:
            sentence.take(spans[0])
            values.append(Given("word", spans[0]))
    return values


def _values_beside_labels(sentence: Sentence, labels: dict[Element, list[Span]]) -> Iterator[Given]:
    """Several words make one value in "put Spring fair as the title" and in "street is 85 Mill Lane"."""
    for field, spans in labels.items():
        for label in spans if field.role in TAKES_TYPING else ():
            before = re.search(_BEFORE_LABEL, sentence.text[: label.start], re.IGNORECASE)
            found = before or re.compile(_AFTER_LABEL).match(sentence.text, label.end)
            if found and sentence.find_free(re.escape(found[1])) and not re.fullmatch(DATE, found[1], re.IGNORECASE):
                sentence.take(span := Span(*found.span(1), found[1]))
                yield Given("word", span)


def _with_names_split(values: list[Given], labels: dict[Element, list[Span]]) -> list[Given]:
    """One whole name, for a form that asks for its two parts."""
    names = [one for one in values if one.shape == "name"]
    whole = [one for one in names if one.span.text.count(" ") == 1]
    asked = [
        [one for one in labels if re.search(_SUITS[part], label_of(one), re.I)] for part in ("forename", "surname")
    ]
    if (
        len(whole) != 1
        or not all(len(fields) == 1 for fields in asked)
        or any(len(labels[one[0]]) > 1 for one in asked)
    ):
        return values
    span, (first, last) = whole[0].span, whole[0].span.text.split()
    parts = [Given("forename", replace(span, text=first)), Given("surname", replace(span, text=last))]
    return [*parts, *(one for one in values if one != whole[0])]


def _assign(
    sentence: Sentence, values: list[Given], labels: dict[Element, list[Span]]
) -> tuple[list[tuple[Element, Given]], list[Given]]:
    """The best-fitting pairs first; then a last value goes to a last field."""
    fits = [(_fit(sentence, given, field, spans), given, field) for given in values for field, spans in labels.items()]
    placed: dict[Element, Given] = {}
    for fit, given, field in sorted(fits, key=lambda triple: -triple[0]):
        if fit >= _LEAST_FIT and field not in placed and given not in placed.values():
            placed[field] = given
    free = [field for field in labels if field not in placed]
    unplaced = [given for given in values if given not in placed.values()]
    if len(free) == len(unplaced) == 1 and (not free[0].value or free[0].role is Role.DROP_DOWN):
        placed[free[0]] = unplaced.pop()
    return [(field, placed[field]) for field in labels if field in placed], unplaced


def _fit(sentence: Sentence, given: Given, field: Element, spans: list[Span]) -> float:
    takes_numbers = field.role in (Role.SPIN_BOX, Role.SLIDER)
    if takes_numbers and given.shape not in ("number", "date", "carried", "quoted"):
        return 0
    if given.shape == "carried":
        return 2.0 * len(spans)
    fit = 1.0 * bool(re.search(_SUITS.get(given.shape, "$^"), label_of(field), re.IGNORECASE))
    if given.shape in ("forename", "surname"):
        return 9 * fit
    fit = max(fit, takes_numbers and given.shape == "number") * (6 if given.shape in ("email", "date") else 1)
    for span in spans:
        is_before = span.end <= given.span.start
        between = (
            sentence.text[span.end : given.span.start] if is_before else sentence.text[given.span.end : span.start]
        )
        apart = len(between.split()) + 3 * len(re.findall(r",|;|\band\b", between)) + (0 if is_before else 0.5)
        fit = max(fit, fit / 2 + 5 - 0.6 * apart)
    return fit


def values_by_field(
    sentence: Sentence, labels: dict[Element, list[Span]]
) -> tuple[list[tuple[Element, Given]], list[Given]]:
    """The values that have found a field, and those that have not."""
    return _assign(sentence, _with_names_split(_values(sentence, labels), labels), labels)
