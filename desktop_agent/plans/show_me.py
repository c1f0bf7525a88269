"""The last resort when a call cannot find something: asking the person to show it."""

from collections.abc import Sequence

from desktop_agent.domain.actions import Read, WaitFor
from desktop_agent.domain.elements import Element
from desktop_agent.domain.outcomes import Verdict
from desktop_agent.domain.plan import SkillCall, Statement
from desktop_agent.domain.planners import GiveUp, Move
from desktop_agent.domain.targets import Target
from desktop_agent.grounding.memory import SOURCE as MEMORY
from desktop_agent.plans.interpreter import Progress
from desktop_agent.skills.definition import call
from desktop_agent.skills.work import Doing, Work

_TAUGHT_WORD_FOR_WORD = 0.9


def ask_to_be_shown(progress: Progress, failure: GiveUp) -> Doing[Sequence[Statement]]:
    """The rest of the plan, with another try in place of the failed call. Raises the failure when there is no help."""
    work, (failed, *rest), target = progress.work, progress.rest, failure.unseen
    if not target or not isinstance(failed, SkillCall) or work.shown(target.phrase):
        raise failure
    is_a_command = failed.do == "run_command"
    if not (element := is_a_command and _shown_before(work, target)):
        if not work.view.can_be_shown:
            raise failure
        look = Read(target=target) if failed.do == "read" else WaitFor(target=target, timeout_s=0)
        step = yield from work.attempt(Move(look, asks_to_be_shown=True))
        if not step.verdict.went_through:
            raise failure
        if step.verdict is Verdict.UNCONFIRMED or not step.match:
            return [call("remark", text=f"You did this yourself: {target}"), *rest]
        element = step.match.element
    work.pointed_at[target.phrase] = element
    # A command that was pointed at is in no menu, and a control does it.
    return [call("click", target=target.phrase) if is_a_command else failed, *rest]


def _shown_before(work: Work, target: Target) -> Element | None:
    match = work.view.find(target).match
    return match.element if match and match.source == MEMORY and match.confidence >= _TAUGHT_WORD_FOR_WORD else None
