"""A task that begins by opening something. What follows is read in that window, once it shows."""

import re

from desktop_agent.domain.plan import Later, SkillCall, Statement
from desktop_agent.domain.planners import View
from desktop_agent.domain.quotes import Quotes
from desktop_agent.planning.exact.parser import exact_clauses
from desktop_agent.planning.sentences import CONDITION

_JOINT = re.compile(r"([.;!]\s+(?:[Tt]hen,? )?|\n|,? (?:and )?then,? |,? and (?=[a-z]+\b(?!\.\w))|, )")
_MOST_PARTS = 80


def around_openings(task: str, view: View) -> list[Statement] | None:
    """None unless its first clause opens a program, a file or an address."""
    quotes = Quotes(task)
    parts = _JOINT.split(quotes.marked.strip())
    if not 1 < len(parts) <= _MOST_PARTS or CONDITION.search(quotes.marked) or not _opening(parts[0], quotes, view):
        return None
    steps: list[Statement] = []
    waiting: list[str] = []
    for clause, joint in zip(parts[::2], [*parts[1::2], ""], strict=True):
        if opening := _opening(clause, quotes, view):
            steps += [*_later(waiting, quotes), opening]
            waiting = []
        else:
            waiting += [clause, joint]
    return [*steps, *_later(waiting, quotes)]


def _opening(clause: str, quotes: Quotes, view: View) -> SkillCall | None:
    """ "Open Settings" may be a click, so it is none."""
    clauses = exact_clauses(quotes.as_written(clause), view) or []
    if len(steps := [step for one in clauses for step in one.steps]) != 1 or clauses[0].depends_on_the_window:
        return None
    is_a_place = steps[0].do == "open" and re.search(r"[./]", str(steps[0].given["thing"]))
    return steps[0] if steps[0].do == "use_program" or is_a_place else None


def _later(parts: list[str], quotes: Quotes) -> list[Later]:
    words = quotes.as_written("".join(parts[:-1])).strip()
    return [Later(later=words)] if words else []
