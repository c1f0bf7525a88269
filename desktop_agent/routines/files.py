"""A routine's text as a checked plan."""

import re
from collections.abc import Callable, Collection, Mapping
from functools import lru_cache

from pydantic import BaseModel

from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.plan import PLAN_VERSION, Plan, Routines, SkillCall, Statement, every_statement
from desktop_agent.expressions.values import ExpressionError
from desktop_agent.plans.check import PlanMistake, check_plan
from desktop_agent.plans.files import plan_from_yaml
from desktop_agent.routines.contents import calls_in, calls_routines
from desktop_agent.routines.migration import migrated
from desktop_agent.routines.names import names_in
from desktop_agent.skills.catalogue import catalogue
from desktop_agent.skills.definition import Skill
from desktop_agent.skills.recorded.calls import RecordedCall, as_recorded, fault_in_words, is_recorded

MoreSkills = Callable[[], Mapping[str, Skill]]
"""Those of plugins that this process has not loaded. It is asked only for a name that is not in the catalogue."""


def routine_from_yaml(text: str, source: str, pictures: Collection[str], more_skills: MoreSkills = dict) -> Plan:
    """Raises BadInput, naming `source` and the line. `pictures` are the names of those beside it."""
    routine = _parsed(text, source)
    try:
        check_routine(routine, pictures, more_skills)
        unknown = next((name for name in names_in(routine.task) if name not in routine.parameters), None)
    except PlanMistake as mistake:
        raise BadInput(f"{source}, line {_line_of(mistake, routine, text)}: {mistake.words}") from None
    except ExpressionError as error:
        raise BadInput(f"{source}, line {_line_of_task(text)}: {error}, or double the braces.") from None
    if unknown:
        fix = "add it under `parameters`, or double the braces"
        raise BadInput(f"{source}, line {_line_of_task(text)}: {{{unknown}}} is no parameter; {fix}.")
    return routine


def check_routine(
    routine: Plan, pictures: Collection[str] | None, more_skills: MoreSkills = dict, routines: Routines | None = None
) -> None:
    """Raises PlanMistake. Pictures and other routines are checked only if they are given."""
    skills, calls = catalogue(), list(calls_in(routine.all_steps))
    if (routines and calls_routines(routine)) or any(call.do not in skills for call in calls):
        skills = {**more_skills(), **skills}
    for call in calls:
        if is_recorded(call) and set(call.given) <= set(skills[call.do].parameters):
            try:
                step = RecordedCall.of(call)
            except ValueError as error:
                raise PlanMistake(call, fault_in_words(error)) from None
            for name in (one.picture for one in step.descriptions if one.picture):
                if pictures is not None and name not in pictures:
                    raise PlanMistake(call, f"there is no picture {name}; remove the mention")
    check_plan(routine, routines, skills)


@lru_cache(maxsize=64)
def _parsed(text: str, source: str) -> Plan:
    """Each row of a table loads its routine again."""
    plan = plan_from_yaml(text, source)
    try:
        plan = migrated(plan) if plan.version < PLAN_VERSION else plan
    except PlanMistake as mistake:
        raise BadInput(f"{source}, {mistake}") from None
    return plan.model_copy(update={"setup": _with_types(plan.setup), "steps": _with_types(plan.steps)})


def _with_types(steps: tuple[Statement, ...]) -> tuple[Statement, ...]:
    """The reader gives only texts. What is shown as JSON or written again keeps its numbers and switches."""

    def typed(one: Statement) -> dict[str, object]:
        if isinstance(one, SkillCall) and (step := as_recorded(one)):
            parts = {
                key: value.model_dump(mode="json", exclude_defaults=True)
                for key, value in step
                if isinstance(value, BaseModel)
            }
            data = step.model_dump(mode="json") | parts
            return {key: data[key] for key, value in one.given.items() if key not in parts or isinstance(value, dict)}
        return {key: _with_types(block) for key, block in one if isinstance(block, tuple)}

    return tuple(one.model_copy(update=typed(one)) for one in steps)


def _line_of(mistake: PlanMistake, routine: Plan, text: str) -> int:
    """Within the statement, the line that has what the mistake names."""
    first, lines = mistake.statement.line_, text.splitlines()
    end = min((one.line_ for one in every_statement(routine.all_steps) if one.line_ > first), default=len(lines) + 1)
    if not (named := re.search(r'`(\w+)`|"([^"]+)"|picture (\S+);', mistake.words)):
        return first
    wanted = re.compile(rf"\b{named[1]}:" if named[1] else rf"(?<!\w){re.escape(named[2] or named[3])}(?!\w)")
    return next((number for number in range(max(first, 1), end) if wanted.search(lines[number - 1])), first)


def _line_of_task(text: str) -> int:
    return next((number for number, line in enumerate(text.splitlines(), 1) if line.startswith("task")), 1)
