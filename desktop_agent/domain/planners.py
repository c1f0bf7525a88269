"""The contract between a planner and the loop."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import Protocol, TypeVar

from desktop_agent.domain.actions import Action
from desktop_agent.domain.events import Changed, Planned, Step, SubgoalStarted
from desktop_agent.domain.expectations import Expectation
from desktop_agent.domain.outcomes import Outcome
from desktop_agent.domain.parts import Grounder
from desktop_agent.domain.policy import Risk
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.targets import Grounding, Target
from desktop_agent.domain.windows import Application, Window

T = TypeVar("T")


@dataclass(frozen=True)
class UsualAnswer:
    """How the program answered a commit in the demo."""

    shows: str = ""
    """Words that tell that it worked."""
    is_recorded: bool = False
    """Without this only `shows` is known."""
    lines: tuple[str, ...] = ()
    """All that it came to say, with this run's values in place of the demo's."""
    empties: bool = False
    """The typed values left the form, or the form closed."""
    greyed: bool = False
    """The button stayed grey."""
    values: tuple[str, ...] = ()
    patience_s: float = 15.0
    follows: bool = False
    """A row of the same table was entered just before."""
    is_followed: bool = False


@dataclass(frozen=True)
class Move:
    """An action, and how to judge it."""

    action: Action
    expect: Expectation | None = None
    """By default, that typed text arrives and that other input gets a reaction."""
    _: KW_ONLY
    proves: bool = False
    """If this step is confirmed, the current subgoal has been reached."""
    also_proves: tuple[int, ...] = ()
    """Earlier subgoals for which it is evidence too, as a saved file is for the typing."""
    risk: str = ""
    """A reason to ask first that only the planner knows. The policy judges every move by itself too."""
    patience_s: float = 5.0
    """How long the target may take to show, and then the effect."""
    is_probe: bool = False
    """It only looks around, so having no effect is no setback."""
    grounder: Grounder | None = None
    """Finds the action's targets in place of the run's grounder, as a routine's own descriptions do."""
    is_named: bool = False
    """The person named the program that it starts or switches to, though not in the task's words: a routine has it."""
    asks_to_be_shown: bool = False
    """The planner has looked for the target in vain, and sends no input. The step is confirmed if the person points
    at it, and unconfirmed if they do the subgoal themselves. Only where `View.can_be_shown`."""
    mends: bool = False
    """It works a field's own picker, so it commits nothing and may be given while that field is in doubt."""
    answer: UsualAnswer | None = None


@dataclass(frozen=True)
class CallStarted:
    """The interpreter begins a call. Each needs a proof of its own, also in each round of a loop."""

    unit: int
    """Counts the run's calls, from 0. `Move.also_proves` names these."""
    index: int
    """Its line in the plan that was announced."""
    words: str
    can_be_proven: bool
    is_in_a_loop: bool
    _: KW_ONLY
    is_bulk: bool
    """The plan bounds it, so its steps do not count against the default limit."""
    is_rehearsed: bool
    """Its changes were shown in the plan, and are reported as such."""
    is_an_undo: bool


@dataclass(frozen=True)
class Withdrawal:
    """These calls need no proof after all: they were skipped, or another way was taken."""

    units: range


@dataclass(frozen=True)
class Doubt:
    """The run cannot be verified."""

    words: str


@dataclass
class Approval:
    """One question for a part of the plan. The run ends unless the policy or the person allows it."""

    lines: tuple[str, ...]
    risks: tuple[Risk, ...]
    pressed: tuple[str, ...] = ()
    """The controls that a loop presses in each round."""
    was_asked: bool = False


@dataclass(frozen=True)
class Finish:
    """The planner has no more to do. The loop decides from the evidence whether that is `verified`."""

    answer: str | None = None
    _: KW_ONLY
    when_verified: Callable[[], None] | None = None


class GiveUp(Exception):
    """Raised by a planner that cannot go on."""

    def __init__(self, reason: str, outcome: Outcome = Outcome.FAILED, *, unseen: Target | None = None) -> None:
        """`unseen` is what it could not find, if that is why."""
        super().__init__(reason)
        self.unseen = unseen
        self.reason = reason
        self.outcome = outcome


class View(Protocol):
    """What a planner may see. It sends no input."""

    can_be_shown: bool
    """Somebody is there to point at what cannot be found."""
    is_dry_run: bool
    """The run ends at its first input."""

    @property
    def home(self) -> Path:
        """What ~ means on this desktop."""

    def look(self) -> Scene:
        """The window being worked in, as it is now."""

    def find(self, target: Target, patience_s: float = 0) -> Grounding:
        """Looks again whenever the screen changes, until it is found or the patience runs out."""

    def wait_until(self, look: Callable[[], T | None], timeout_s: float) -> T | None:
        """Calls `look` now and after each change of the screen, until it gives something."""

    def tooltip(self) -> str:
        """Waits for the tooltip of what the pointer rests on; empty when none comes."""

    def windows(self) -> Sequence[Window]:
        """The topmost first, without our own."""

    def menu_paths(self) -> Sequence[tuple[str, ...]]:
        """The commands in the window's closed menus, if the program reports them."""

    def applications(self, name: str) -> Sequence[Application]:
        """The installed programs that the name may mean, the likeliest first."""


Proposal = Move | Planned | SubgoalStarted | CallStarted | Withdrawal | Doubt | Approval | Changed
Running = Generator[Proposal, Step, T]
Moves = Generator[Proposal, Step, Finish]
"""Each Move is answered with its finished Step."""


class Planner(Protocol):
    def work(self, goal: str, view: View) -> Moves:
        """Yield the plan, then each subgoal and its moves. Raises GiveUp when it cannot go on."""
