"""Rehearses readings, to drop those that do not fit the screen and to tell which come to the same."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Any

from desktop_agent.domain.plan import Routines
from desktop_agent.domain.planners import GiveUp
from desktop_agent.planning.reader.readings import Candidate
from desktop_agent.plans.describe import lines_of
from desktop_agent.plans.flow import Scope
from desktop_agent.plans.rehearsal import Rehearsal
from desktop_agent.skills.files.tree import Tree
from desktop_agent.skills.tables.model.sheet import Sheet
from desktop_agent.skills.text.document import Document
from desktop_agent.skills.work import Doing, Work


def rehearsed(candidate: Candidate, work: Work, routines: Routines | None) -> Doing[Candidate]:
    if candidate.fault or not candidate.is_a_plan:
        return candidate
    rehearsal = Rehearsal(work, Scope(), routines)
    try:
        forecast = yield from rehearsal.forecast(candidate.steps)  # type: ignore[misc]  # It yields only moves.
    except GiveUp as failure:
        return replace(candidate, fault=failure.reason)
    words = "; ".join(line.words for line in lines_of(candidate.steps, forecast.words) if not line.depth)
    done = candidate.steps[: len(forecast.statements)]
    if not done or not all(forecast.changes.get(id(one)) for one in done):
        return replace(candidate, words=words)
    states = frozenset((key, _state(thing)) for key, thing in rehearsal.work.things.maps[0].items())
    rest = tuple(one.model_dump_json() for one in candidate.steps[len(done) :])
    return replace(candidate, words=words, outcome=(states, rest))


def _state(thing: Any) -> Hashable:
    if isinstance(thing, Document):
        return thing
    if isinstance(thing, Tree):
        return frozenset(thing.changed.items())
    if isinstance(thing, Sheet):
        entries = frozenset((place, one.value, one.formula) for place, one in thing.entries.items())
        return entries, frozenset(thing.looks.items()), thing.hidden, thing.name
    return thing if isinstance(thing, str) else object()
