"""The task before this one, which the person may take back or correct."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from desktop_agent.domain.plan import Change, SkillCall, Statement
from desktop_agent.domain.planners import GiveUp
from desktop_agent.expressions.templates import PLACEHOLDER
from desktop_agent.planning.reader.calls import BadCalls, Calls, is_an_expression
from desktop_agent.plans.undo import CannotUndo, undo_plan
from desktop_agent.skills.catalogue import catalogue

_RECENT = timedelta(minutes=30)
"""An older run is taken back only after a question."""


@dataclass(frozen=True)
class EarlierRun:
    task: str
    steps: Sequence[Statement]
    changes: Sequence[Change]
    started_at: datetime

    @property
    def is_recent(self) -> bool:
        return datetime.now().astimezone() - self.started_at < _RECENT


LastRun = Callable[[], EarlierRun | None]


def undo_steps(run: EarlierRun, must_be_whole: bool) -> list[Statement]:
    """Raises GiveUp."""
    try:
        steps = undo_plan(run.task, run.changes).steps
    except CannotUndo as reason:
        if run.changes or not must_be_whole:
            raise GiveUp(str(reason)) from None
        return []
    if must_be_whole and isinstance(last := steps[-1], SkillCall) and last.do == "halt":
        stays = str(last.given["reason"]).partition(". ")[2]
        raise GiveUp(f"I changed nothing, as I could not put the last task back whole. {stays} Say the task anew.")
    return list(steps)


def calls_of(run: EarlierRun) -> str:
    """Its own steps in the reader's notation. Raises GiveUp."""
    steps = [one for one in run.steps if isinstance(one, SkillCall)]
    undos = [at for at, one in enumerate(steps) if catalogue()[one.do].is_an_undo] if _are_known(steps) else None
    try:
        if undos is None or len(steps) < len(run.steps):
            raise BadCalls
        own = steps[undos[-1] + 1 :] if undos else steps
        return str(Calls("; ".join(map(_written, own[1:] if undos and own[0].do == "save" else own))))
    except (BadCalls, IndexError):
        raise GiveUp("I cannot mend the last task's plan. Take it back with `runs undo`, and say it anew.") from None


def _are_known(steps: Sequence[SkillCall]) -> bool:
    return all(one.do in catalogue() for one in steps)


def _written(call: SkillCall) -> str:
    offered = {one.name for one in catalogue()[call.do].offered}
    given = (
        f"{key}={_value(one, is_an_expression(call.do, key))}" for key, one in call.given.items() if key in offered
    )
    return f"{'it=' * bool(call.into)}{call.do}({', '.join(given)})"


def _value(value: object, is_an_expression: bool) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_value(k, False)}: {_value(v, is_an_expression)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(_value(one, False) for one in value)}]"
    if not isinstance(value, str) or is_an_expression:
        return str(value)
    if value in ("true", "false"):
        return value.title()
    whole = PLACEHOLDER.fullmatch(value)
    return (whole and whole[1]) or json.dumps(value.replace("{{", "{").replace("}}", "}"), ensure_ascii=False)
