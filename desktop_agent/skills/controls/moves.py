"""One move, written out. Recipes of version 1 are made of these."""

from desktop_agent.domain.actions import AnyAction
from desktop_agent.domain.expectations import Expectation
from desktop_agent.domain.planners import Move
from desktop_agent.skills.definition import Effect, skill
from desktop_agent.skills.work import Doing, Skipped, Work, setback


@skill(
    says=lambda given: given["words"][1:-1],
    effect=Effect.CHANGES,
    is_open_ended=True,
    gives="What it read",
    proof="Its expectation",
    undo="It is the program's to act on",
    examples={},
    is_listed=False,
)
def move(
    work: Work,
    words: str,
    action: AnyAction,
    expect: Expectation | None = None,
    proves: bool = False,
    may_miss: bool = False,
) -> Doing[str | None]:
    """Carry out one action as it is written. One that `proves` nothing only leads to a later one."""
    step = yield from work.attempt(Move(action, expect, proves=proves))
    if not step.verdict.went_through and not may_miss:
        raise setback(step)
    if not proves:
        raise Skipped
    return step.value
