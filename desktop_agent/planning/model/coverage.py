"""Holds a model's plan against the task's own words. Skills prove that the plan was done, and not that it was meant."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from pathlib import PurePath

from desktop_agent.domain.plan import Answer, RoutineCall, SkillCall, Statement, every_statement
from desktop_agent.domain.wording import folded, quoted
from desktop_agent.expressions.expression import Expression
from desktop_agent.expressions.templates import PLACEHOLDER, texts_in
from desktop_agent.grounding.key_words import has_words, key_words
from desktop_agent.plans.describe import in_words
from desktop_agent.skills.catalogue import catalogue
from desktop_agent.skills.definition import Effect

LITERAL = re.compile(
    r"\"([^\"\n]+)\"|“([^”\n]+)”|(?<!\w)'([^'\n]+)'(?!\w)|(?<![\w/~.-])([\w/~-]+\.[a-zA-Z]\w{1,3})\b|\b(\d+(?:\.\d+)?)\b"
)
"""What a task spells out: quoted text, file names and numbers."""
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_GROUPING = re.compile(r"(?<=\d),(?=\d{3}\b)")
_ISO_DATE = re.compile(r"(\d{4})-\d\d-0?(\d+)")
_WRITES_A_FILE = re.compile(r"(?<!n't )(?<!not )\b(save|export)\b", re.I)
_FILE_WRITERS = re.compile("save|export|write|submit")
_ASKS = re.compile(
    r"[?？]|\b(tell|what|which|who|when|where|how|count|find|list|read|look up|give me|report|check)\b", re.I
)
_WRITTEN = ("value", "values", "text", "new", "title", "record", "fields", "rows")
"""The parameters whose text ends up in the person's data."""
_SWITCHES = frozenset({"yes", "no", "true", "false", "on", "off"})


def literals_of(goal: str) -> list[str]:
    return [match[match.lastindex or 0] for match in LITERAL.finditer(goal)]


def doubts_about(steps: Sequence[Statement], goal: str, seen: str, titles: str) -> Iterator[str]:
    """`seen` is what the model was shown of the windows."""
    skills, statements = catalogue(), list(every_statement(steps))
    calls = [one for one in statements if isinstance(one, SkillCall)]
    changing = [one for one in calls if skills[one.do].effect is Effect.CHANGES]
    runs_a_routine = any(isinstance(one, RoutineCall) for one in statements)
    written = "\n".join(text for one in steps for text in _all_texts(one.model_dump(mode="json")))
    if unused := next(
        (one for one in literals_of(_GROUPING.sub("", goal)) if not _is_used(one, written, titles)), None
    ):
        yield f"The task says {quoted(unused)}, and the model's plan does not use it."
    saves = any(_FILE_WRITERS.search(" ".join([one.do, *texts_in(one.given)]).lower()) for one in changing)
    if (asked := _WRITES_A_FILE.search(goal)) and not saves and not runs_a_routine:
        yield f"The task says {quoted(asked[0])}, and the model's plan does not do that."
    is_named = any(key_words(text) & key_words(goal) for one in calls for text in texts_in(list(one.given.values())))
    only_goes = is_named and all(skills[one.do].effect is Effect.NAVIGATES for one in calls)
    if not (changing or runs_a_routine or only_goes or _ASKS.search(goal)):
        yield "The model's plan changes nothing, and the task asks no question."
    for call in changing:
        if made_up := next(_made_up(call, f"{goal}\n{seen}"), None):
            yield f"{quoted(made_up)} is the model's own, and nothing can check it."
    if changing and _only_reacts(changing, goal):
        yield f"Only the program's reaction speaks for this: {in_words(changing[-1], skills)}."
    for answer in (one.answer for one in statements if isinstance(one, Answer)):
        if not _numbers(PLACEHOLDER.sub("", answer)) <= _numbers(goal):
            yield f"A number in the answer {quoted(answer)} is the model's own."


def plain_words(steps: Sequence[Statement]) -> set[str]:
    """The words and numbers that a plan spells out as values."""
    texts = []
    for statement in every_statement(steps):
        if isinstance(statement, SkillCall):
            parameters = catalogue()[statement.do].parameters
            for name, value in statement.given.items():
                if parameters[name].has(Expression):
                    texts += [constant for text in _all_texts(value) for constant in _constants(text)]
                elif not parameters[name].is_a_choice:
                    texts += _all_texts(value)
        elif not isinstance(statement, Answer):
            own = statement.model_dump(mode="json", exclude={"steps", "then", "otherwise", "attempt"})
            texts += [constant for text in _all_texts(own) for constant in _constants(text)]
    plain = (PLACEHOLDER.sub(lambda found: f" {' '.join(_constants(found[1] or ''))} ", text) for text in texts)
    return set(folded(" ".join(plain)).split()) - _SWITCHES


def _constants(expression: str) -> list[str]:
    return ["".join(found) for found in re.findall(r"\"([^\"]*)\"|'([^']*)'|\b(\d{2,})\b", expression)]


def _all_texts(data: object) -> list[str]:
    if isinstance(data, dict):
        return [text for key, value in data.items() for text in (key, *_all_texts(value))]
    return [text for one in data for text in _all_texts(one)] if isinstance(data, list) else [str(data)]


def _numbers(text: str) -> set[Decimal]:
    return set(map(Decimal, _NUMBER.findall(_GROUPING.sub("", text))))


def _is_used(literal: str, written: str, titles: str) -> bool:
    """A number may be there as a share, a place counted from 0, or an hour of the afternoon."""
    if not _NUMBER.fullmatch(literal):
        name = PurePath(literal).name
        return not folded(literal) or any(has_words(text, one) for text in (written, titles) for one in (literal, name))
    if not (number := Decimal(literal)) and re.search(r"\b(sum|count)", written, re.I):  # That of nothing is 0.
        return True
    readings = {number, number / 100, 1 + number / 100, 1 - number / 100, number - 1, number + 1, number + 12}
    return not readings.isdisjoint(_numbers(f"{written} {titles}"))


def _made_up(call: SkillCall, given: str) -> Iterator[str]:
    words, numbers = set(folded(given).split()) | _SWITCHES, _numbers(given)
    numbers |= {one + 12 for one in numbers if one < 12} | {Decimal(0)}
    for name in (one for one in _WRITTEN if one in call.given):
        if catalogue()[call.do].parameters[name].has(Expression):
            continue
        for text in _all_texts(call.given[name]):
            plain = _ISO_DATE.sub(r"\2", PLACEHOLDER.sub(" ", text))
            is_known = words.issuperset(one for one in folded(plain).split() if not one.isdecimal())
            if not (is_known and _numbers(plain) <= numbers):
                yield text


def _only_reacts(changing: Sequence[SkillCall], goal: str) -> bool:
    """A last click or key proves the task if the task names it, or if it sends a form that was filled in."""
    skills, last = catalogue(), changing[-1]
    if not skills[last.do].is_open_ended or skills[last.do].is_from_a_plugin or skills[last.do].topic == "forms":
        return False
    named = [value for name, value in last.given.items() if name in ("target", "keys", "command", "button")]
    is_named = any(key_words(text) & key_words(goal) for text in texts_in(named))
    return not is_named and not any(skills[one.do].topic == "forms" for one in changing)
