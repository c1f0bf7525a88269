"""Routines of versions 1 and 2, as plans."""

import re

from desktop_agent.domain.plan import PLAN_VERSION, Plan, SkillCall, Statement
from desktop_agent.plans.check import PlanMistake
from desktop_agent.routines.names import changed
from desktop_agent.skills.recorded.calls import ARGUMENTS, is_recorded

_OLD_PART = re.compile(r"\{\{|\}\}|\{(\w+)\}|([{}])")
_NO_TEMPLATES = ("keys", "secret")


def migrated(routine: Plan) -> Plan:
    """Their steps had the form of calls already. Raises PlanMistake for one that they could not have."""
    parts = {"task": _as_template(routine.task), "setup": _block(routine.setup), "steps": _block(routine.steps)}
    return routine.model_copy(update={"version": PLAN_VERSION, **parts})


def _block(steps: tuple[Statement, ...]) -> tuple[Statement, ...]:
    return tuple(_call(one, not at) for at, one in enumerate(steps))


def _call(call: Statement, is_first: bool) -> SkillCall:
    if not isinstance(call, SkillCall) or call.do not in ARGUMENTS:
        kinds = ", ".join(ARGUMENTS)
        raise PlanMistake(call, f"`do` must be one of {kinds}; for any other step, write `version: {PLAN_VERSION}`")
    given = {key: changed(one, _as_template) for key, one in call.given.items() if key not in _NO_TEMPLATES}
    if is_first and not is_recorded(call):  # Bare keys and texts are replayed only after a recorded call.
        given["optional"] = "false"
    return call.model_copy(update=given)


def _as_template(text: str) -> str:
    """Only {name} stood for a value; {a b} was plain text."""

    def part(found: re.Match[str]) -> str:
        return found[2] * 2 if found[2] else f"{{`{found[1]}`}}" if found[1] in ("true", "false") else found[0]

    return _OLD_PART.sub(part, text)
