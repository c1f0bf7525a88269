"""What a routine holds, wherever in its loops and choices that stands."""

from collections.abc import Iterator, Sequence

from desktop_agent.domain import plan as statements
from desktop_agent.domain.plan import Plan, SkillCall, Statement, every_statement
from desktop_agent.skills.recorded.calls import RecordedCall, as_recorded

ANSWER = "answer"


def calls_in(steps: Sequence[Statement]) -> Iterator[SkillCall]:
    return (one for one in every_statement(steps) if isinstance(one, SkillCall))


def recorded_in(steps: Sequence[Statement]) -> Iterator[RecordedCall]:
    return filter(None, map(as_recorded, every_statement(steps)))


def numbered(routine: Plan) -> Iterator[tuple[int, Statement]]:
    """As messages and `routines show` count them."""
    return enumerate(every_statement(routine.all_steps), 1)


def pictures_of(routine: Plan) -> set[str]:
    return {one.picture for step in recorded_in(routine.all_steps) for one in step.descriptions if one.picture}


def programs_of(routine: Plan) -> list[str]:
    named = (one.given.get("program") for one in calls_in(routine.all_steps))
    windows = (step.window.program for step in recorded_in(routine.all_steps) if step.window)
    return [*windows, *(one for one in named if isinstance(one, str) and "{" not in one)]


def results_of(routine: Plan) -> list[str]:
    """The names of what it gives: its own answer if it states one, and else what it reads outside loops."""
    if any(isinstance(one, statements.Answer) for one in every_statement(routine.all_steps)):
        return [ANSWER]
    return list(dict.fromkeys(_read_once(routine.all_steps)))


def calls_routines(routine: Plan) -> bool:
    return any(isinstance(one, statements.RoutineCall) for one in every_statement(routine.all_steps))


def _read_once(steps: Sequence[Statement]) -> Iterator[str]:
    for one in steps:
        if isinstance(one, SkillCall | statements.RoutineCall) and one.into:
            yield one.into
        elif isinstance(one, statements.If | statements.Try):
            for block in one.blocks.values():
                yield from _read_once(block)
