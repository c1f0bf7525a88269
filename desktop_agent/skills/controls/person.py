"""Steps that speak to the person, and not to a program."""

from typing import Annotated

from desktop_agent.domain.actions import Ask
from desktop_agent.domain.outcomes import Outcome
from desktop_agent.domain.planners import GiveUp
from desktop_agent.skills.definition import Effect, Mark, Texts, skill
from desktop_agent.skills.work import Doing, Work


@skill(
    says="Ask {question}",
    effect=Effect.READS,
    gives="The reply",
    proof="The reply",
    examples={"Ask me which month to use": {"question": "Which month?"}},
)
def ask(work: Work, question: str, choices: Texts = ()) -> Doing[str]:
    """Ask the person a question. With nobody to ask, the run ends."""
    reply = (yield from work.attempt(Ask(question=question, choices=choices))).value or ""
    yield from work.conclude(True, "You answered.")
    return reply


@skill(
    says="Give up: {reason}",
    effect=Effect.READS,
    proof="None: the run fails",
    examples={"Stop, and say that the list is empty": {"reason": "The list is empty."}},
)
def halt(work: Work, reason: str, is_a_remark: Annotated[bool, Mark.HIDDEN] = False) -> Doing[None]:
    """End the run as failed, with a reason."""
    yield from ()
    raise GiveUp(reason, Outcome.UNVERIFIED if is_a_remark else Outcome.FAILED)


@skill(says="Bear in mind {text}", effect=Effect.READS, proof="None", examples={}, is_listed=False)
def remark(work: Work, text: str) -> Doing[None]:
    """Words that no step can show to have been understood, so the run is at best unverified."""
    yield from ()
