"""What the exact grammar and plugins' phrases share. Both work on a sentence whose quotations are marked."""

import re
from collections.abc import Sequence

from desktop_agent.domain.plan import Later, SkillCall, Statement
from desktop_agent.expressions.templates import texts_in
from desktop_agent.skills.catalogue import catalogue

IT = "it"
"""The name of the value that was read last."""
CONDITION = re.compile(r"\b(?:if|unless|except|do not|don['’]t|never)\b", re.I)
"""A sentence with one is not cut into clauses."""
_LIST_MARK = re.compile(r"(?m)^\s*(?:\d+[.)]|[-*•])\s+")
_STOP = re.compile(r"(?<![.\s])[.!](?=\s|$)|\n")
_PLEASE = re.compile(r"(?i)^(?:please|(?:can|could|would) you(?: please)?),? |,? please(?=[\s;?]*$)")


def with_plain_stops(marked: str) -> str:
    """With a semicolon for each full stop and line break, and without "please"."""
    text = " ".join(_STOP.sub(";", _LIST_MARK.sub("", marked.strip())).split())
    bare = _PLEASE.sub("", text)
    return bare.rstrip("?") if bare != text else text


def keeping_values(steps: Sequence[Statement], following: Sequence[Statement] = ()) -> list[Statement]:
    """What a call gives becomes `it`, if a step after it may speak of that."""
    kept, is_wanted = [], any(map(_may_use_it, following))
    for step in reversed(steps):
        gives = isinstance(step, SkillCall) and catalogue()[step.do].gives and step.do != "submit"
        is_plugins = isinstance(step, SkillCall) and step.do == "call"  # The last one's result is the answer.
        kept.append(step.model_copy(update={"into": IT}) if gives and (is_wanted or is_plugins) else step)
        is_wanted |= _may_use_it(step)
    return kept[::-1]


def _may_use_it(step: Statement) -> bool:
    if isinstance(step, Later):
        return re.search(r"\b(?:it|that|the result)\b", step.later) is not None
    return isinstance(step, SkillCall) and f"{{{IT}}}" in texts_in(step.given)
