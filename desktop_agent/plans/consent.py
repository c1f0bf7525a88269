"""What a plan puts to the person once, in place of a question at each of its steps."""

from collections.abc import Mapping

from desktop_agent.domain.plan import ForEach, Repeat, SkillCall, every_statement
from desktop_agent.domain.planners import Approval
from desktop_agent.domain.policy import Deed, Risk
from desktop_agent.expressions.templates import expressions_in
from desktop_agent.plans.describe import lines_of
from desktop_agent.plans.rehearsal import Forecast
from desktop_agent.skills.definition import Effect, Skill
from desktop_agent.skills.work import MANY

_REASONS = {
    Deed.DELETE: "This deletes something",
    Deed.SEND: "This sends something",
    Deed.OVERWRITE: "This overwrites something",
}


def approval_of_changes(forecast: Forecast) -> Approval | None:
    changes = forecast.all_changes
    count = sum(one.count for one in changes)
    risks = [_risk(deed) for deed in dict.fromkeys(one.deed for one in changes) if deed]
    risks += [Risk(Deed.OTHER_RISK, f"This changes {count:,} things")] * (count > MANY)
    calls = (
        one
        for one in every_statement(forecast.statements)
        if isinstance(one, SkillCall) and forecast.changes.get(id(one))
    )
    pressed = tuple(filter(None, map(_pressed, calls)))
    if not (risks or pressed):
        return None
    return Approval(tuple(map(str, lines_of(forecast.statements, forecast.words))), tuple(risks), pressed)


def approval_of_loop(loop: ForEach | Repeat, rounds: int, skills: Mapping[str, Skill]) -> Approval | None:
    """For one that could not be rehearsed, as it clicks."""
    calls = [one for one in every_statement(loop.steps) if isinstance(one, SkillCall)]
    if not (changing := [one for one in calls if skills[one.do].effect is Effect.CHANGES]):
        return None
    risks = [_risk(deed) for deed in dict.fromkeys(skills[one.do].risk for one in changing) if deed]
    is_exact = isinstance(loop, ForEach) or not loop.until
    risks += [Risk(Deed.OTHER_RISK, f"This makes changes in {rounds:,} rounds")] * (rounds > MANY and is_exact)
    head, *body = map(str, lines_of([loop]))
    head = f"{head.rstrip(':')} ({rounds:,} of them):" if isinstance(loop, ForEach) else head
    return Approval((head, *body), tuple(risks), tuple(filter(None, map(_pressed, changing))))


def _risk(deed: Deed) -> Risk:
    return Risk(deed, _REASONS.get(deed, f"This is a step of the kind {deed}"))


def _pressed(call: SkillCall) -> str:
    """The name of the control that the call presses, where the plan spells it out."""
    target = call.given.get("target") or call.given.get("button")
    name = target.get("name") if isinstance(target, dict) else target
    return name.strip('"') if isinstance(name, str) and not any(expressions_in(name)) else ""
