"""Whether a task is one that a routine does, and with which values. A wrong routine is far worse than none."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from desktop_agent.domain.parts import MeaningModel
from desktop_agent.domain.plan import Plan, RoutineCall, Statement
from desktop_agent.domain.quotes import MARK, Quotes
from desktop_agent.domain.secrecy import HIDDEN_MARK, NAMED_MARK
from desktop_agent.domain.wording import folded, quoted
from desktop_agent.expressions.templates import PLACEHOLDER
from desktop_agent.grounding.contrasts import contradict
from desktop_agent.grounding.key_words import key_words
from desktop_agent.planning.reader.front import Offered
from desktop_agent.routines.names import names_in
from desktop_agent.skills.recorded.calls import with_values

_LONGEST_TASK = 5000
_MOST_VALUES = 12
_NAME = r"(?![a-z]+(?:\s|$))[^\s,;]+"
"""A word with a capital, a digit or a sign. Others could be a further instruction."""
_ALIKE = 0.4


@dataclass(frozen=True)
class RoutineMatch:
    name: str
    values: dict[str, str]


def match_routine(task: str, routines: Mapping[str, Plan]) -> RoutineMatch | None:
    """The one routine whose sentence the task is, word for word, or that it asks for by name."""
    if len(task) > _LONGEST_TASK:
        return None
    asked = [name for name in routines if folded(task) in (f"run the {folded(name)} routine", f"replay {folded(name)}")]
    said = [(name, _by_template(task.strip().removesuffix("."), one)) for name, one in routines.items()]
    found = [RoutineMatch(name, {}) for name in asked]
    found = found or [RoutineMatch(name, values) for name, values in said if values is not None]
    marks = (mark[0] for kind in (HIDDEN_MARK, NAMED_MARK) for mark in kind.finditer(task))
    given = "\n".join([routines[found[0].name].task, *found[0].values.values()]) if found else ""
    # A routine would type its own secret in place of the password that was told.
    return found[0] if len(found) == 1 and all(mark in given for mark in marks) else None


def routine_to_offer(task: str, routines: Mapping[str, Plan], meaning: MeaningModel) -> Offered | None:
    """The nearest in meaning. The reader decides whether the task asks for it."""
    sentences = {name: sentence for name, one in routines.items() if (sentence := _sentence_of(name, one))}
    if not sentences:
        return None
    vectors = meaning.embed([task, *(PLACEHOLDER.sub(lambda slot: slot[1] or "", one) for one in sentences.values())])
    words = {name: PLACEHOLDER.sub(" ", routines[name].task) or re.sub(r"[-_]", " ", name) for name in sentences}
    # The first word is its verb, for which the reader knows others.
    nouns = [key_words(one.partition(" ")[2]) - key_words(" ".join(routines[n].parameters)) for n, one in words.items()]
    has_its_nouns = [bool(one) and one <= key_words(task) for one in nouns]
    (is_named, best, name), *others = sorted(zip(has_its_nouns, vectors[1:] @ vectors[0], sentences, strict=True))[::-1]
    if best < _ALIKE and not is_named:
        return None

    def steps(values: dict[str, Any]) -> list[Statement]:
        return [RoutineCall.model_validate({"routine": name, "with": values})]

    has_a_twin = any(sentences[other] == sentences[name] for *_, other in others)
    is_sure = is_named and not (has_a_twin or contradict(words[name], task) or contradict(task, words[name]))
    return Offered(sentences[name], steps, "" if is_sure else f"The routine {quoted(name)} says it in other words.")


def _sentence_of(name: str, routine: Plan) -> str:
    """Empty if its values cannot be told from a sentence."""
    if not routine.task:
        slots = " and ".join(f"{one} {{{one}}}" for one in routine.parameters)
        return re.sub(r"[-_]", " ", name).capitalize() + f" with {slots}" * bool(slots)
    slots_are_plain = all(one in routine.parameters for one in PLACEHOLDER.findall(routine.task) if one)
    return routine.task if slots_are_plain and len(names_in(routine.task)) <= _MOST_VALUES else ""


def _by_template(task: str, routine: Plan) -> dict[str, str] | None:
    quotes, template = Quotes(task), _sentence_of("", routine).strip().removesuffix(".")
    if not routine.task or not key_words(PLACEHOLDER.sub(" ", template)):
        return None
    slots = list(re.finditer(r'"\{(\w+)\}"|“\{(\w+)\}”|(?<!\{)\{(\w+)\}', template))
    edges = [0, *(edge for one in slots for edge in one.span()), len(template)]
    fixed = [with_values(template[start:end], {}) for start, end in zip(edges[::2], edges[1::2], strict=True)]
    value = rf"({MARK}|{_NAME}(?: {_NAME}){{0,3}}?)"
    for text, any_quotation in ((quotes.marked, value), (task, rf'("[^"]*"|{_NAME}(?: {_NAME}){{0,3}}?)')):
        words = (r"(?i:{})".format(r"\s+".join(map(re.escape, re.split(r"\s+", one)))) for one in fixed)
        if matched := re.fullmatch(any_quotation.join(words), text):
            given = [quotes.plain(one) if text is quotes.marked else one.strip('"') for one in matched.groups()]
            pairs = set(zip((one[one.lastindex or 0] for one in slots), given, strict=True))
            return dict(pairs) if len(dict(pairs)) == len(pairs) else None
    return None
