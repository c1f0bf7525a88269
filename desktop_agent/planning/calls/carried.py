"""The "it" of a task: the value that was read last."""

from desktop_agent.domain.plan import Let, SkillCall, Statement
from desktop_agent.domain.planners import GiveUp
from desktop_agent.planning.task_work import TaskWork

IT = "it"


def into_it(call: SkillCall) -> SkillCall:
    return call.model_copy(update={"into": IT})


def let_it(expression: str) -> Statement:
    return Let(let=IT, be=expression)


def placeholder_for_it(work: TaskWork) -> str:
    if work.carried is None:
        raise GiveUp('Nothing was read before, so I cannot tell what "it" is; say where to find it first.')
    return f"{{{IT}}}"
