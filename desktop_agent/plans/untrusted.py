"""What a plan may not hold when a model wrote it, since words on a screen can talk a model into anything."""

import re
from collections.abc import Collection, Iterator, Sequence

from desktop_agent.domain.descriptions import Description
from desktop_agent.domain.plan import Plan, RoutineCall, Routines, SkillCall, Statement, every_statement
from desktop_agent.domain.wording import quoted
from desktop_agent.plans.check import PlanMistake
from desktop_agent.skills.catalogue import catalogue
from desktop_agent.skills.definition import Mark


def secrets_named_in(task: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(re.findall(r"\bsecret [\"“']?(\w+(?:[.-]\w+)*)", task, re.I)))


def secrets_typed_by(plan: Plan, routines: Routines, within: tuple[str, ...] = ()) -> Iterator[str]:
    """Also by the routines that it calls. Raises BadInput."""
    for statement in every_statement(plan.all_steps):
        if isinstance(statement, SkillCall) and (secret := statement.given.get("secret")):
            yield str(secret)
        elif isinstance(statement, RoutineCall) and statement.routine not in within:
            yield from secrets_typed_by(routines.load(statement.routine), routines, (*within, statement.routine))


def require_offered(steps: Sequence[Statement], secrets: Collection[str]) -> None:
    """Raises PlanMistake for a skill or an argument that models are not offered, and for any other secret."""
    skills = catalogue()
    for call in (one for one in every_statement(steps) if isinstance(one, SkillCall) and one.do in skills):
        skill = skills[call.do]
        if not skill.is_listed:
            raise PlanMistake(call, f"there is no skill {quoted(call.do)}; choose one from the list")
        if (secret := call.given.get("secret")) and secret not in secrets:
            raise PlanMistake(call, f"the secret {quoted(secret)} may not be typed, as the person has not named it")
        for name, written in call.given.items():
            if isinstance(written, dict) and name in skill.parameters and skill.parameters[name].has(Description):
                raise PlanMistake(call, f"`{name}` must be text: the words that the control shows")
            if name != "secret" and name in skill.parameters and skill.parameters[name].has(Mark.HIDDEN):
                raise PlanMistake(call, f"`{name}` means nothing to {skill.name}; leave it out")
