"""Rehearses readings, to drop those that do not fit the screen and to tell which come to the same."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Any

from desktop_agent.domain.plan import Routines, SkillCall, Statement
from desktop_agent.domain.planners import GiveUp
from desktop_agent.planning.reader.readings import Candidate
from desktop_agent.plans.describe import lines_of
from desktop_agent.plans.flow import Scope
from desktop_agent.plans.rehearsal import Rehearsal
from desktop_agent.skills.catalogue import catalogue
from desktop_agent.skills.definition import Effect, call
from desktop_agent.skills.files.tree import Tree
from desktop_agent.skills.tables.model.sheet import Sheet
from desktop_agent.skills.text.document import Document
from desktop_agent.skills.work import Doing, Work


def rehearsed(candidate: Candidate, work: Work, routines: Routines | None) -> Doing[Candidate]:
    if candidate.fault or not candidate.is_a_plan:
        return candidate
    candidate = replace(candidate, steps=[_as_meant(one, work) for one in candidate.steps])
    rehearsal = Rehearsal(work, Scope(), routines)
    try:
        forecast = yield from rehearsal.forecast(candidate.steps)  # type: ignore[misc]  # It yields only moves.
    except GiveUp as failure:
        return replace(candidate, fault=failure.reason, words=str(candidate.calls))
    words = "; ".join(line.words for line in lines_of(candidate.steps, forecast.words) if not line.depth)
    done = candidate.steps[: len(forecast.statements)]
    wanted = rehearsal.work.things.maps[0]
    states = frozenset((key, _state(thing)) for key, thing in wanted.items())
    is_meant_to_change = any(
        isinstance(one, SkillCall) and catalogue()[one.do].effect is Effect.CHANGES for one in done
    )
    is_as_it_was = all(
        isinstance(wanted[key], str) or state == _state(work.things.get(key, Tree())) for key, state in states
    )
    if is_meant_to_change and is_as_it_was:  # The opposite is then the likelier wish.
        return replace(candidate, words=words, doubts=[*candidate.doubts, "As I read it, that is so already."])
    if not done or not all(forecast.changes.get(id(one)) for one in done):
        return replace(candidate, words=words, outcome=tuple(one.model_dump_json() for one in candidate.steps))
    rest = tuple(one.model_dump_json() for one in candidate.steps[len(done) :])
    return replace(candidate, words=words, outcome=(states, rest))


def _as_meant(step: Statement, work: Work) -> Statement:
    """The model cannot know which names are programs."""
    name = step.given.get("thing") if isinstance(step, SkillCall) and step.do == "open" else None
    is_a_program = isinstance(name, str) and "." not in name and work.view.applications(name)
    return call("use_program", name=name, fresh=True) if is_a_program else step


def _state(thing: Any) -> Hashable:
    if isinstance(thing, Document):
        return thing
    if isinstance(thing, Tree):
        return frozenset(thing.changed.items())
    if isinstance(thing, Sheet):
        entries = frozenset((place, one.value, one.formula) for place, one in thing.entries.items())
        return entries, frozenset(thing.looks.items()), thing.hidden, thing.name
    return thing if isinstance(thing, str) else object()
