"""What a check concluded, and the attempt that it looked at."""

import time
from dataclasses import dataclass, field

from desktop_agent.domain.actions import Action
from desktop_agent.domain.elements import Element
from desktop_agent.domain.expectations import Expectation
from desktop_agent.domain.geometry import Box, Pixel
from desktop_agent.domain.outcomes import Verdict
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.targets import Grounding, Target, explain_miss
from desktop_agent.domain.wording import quoted


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    detail: str
    value: str | None = None
    is_final: bool = False
    """More waiting would not turn it into a confirmation."""
    held: str | None = None
    """What a control was read to hold, if that is what was judged."""
    is_exact: bool = False
    """The program itself said so, and not its pixels."""
    control: Element | None = None
    """The one that was read."""
    changes: tuple[Box, ...] = ()
    """Set when the only evidence is that these places changed."""
    delay_s: float = 0
    """From the first look after the input until the one that it rests on."""
    rejection: str = ""
    """The message with which the program turned a commit down."""

    @property
    def is_confirmed(self) -> bool:
        return self.verdict is Verdict.CONFIRMED

    @property
    def is_unread(self) -> bool:
        return self.verdict is Verdict.UNCONFIRMED and not self.is_exact


@dataclass(frozen=True)
class Attempt:
    action: Action
    before: Scene
    open_windows: frozenset[int]
    element: Element | None = None
    pointed_at: tuple[Pixel, ...] = ()
    """Where the pointer was and went. Highlights come and go there by themselves."""
    restless: tuple[Box, ...] = ()
    """What was changing before the input, such as a clock."""
    before_menus: Scene | None = None


@dataclass
class Trace:
    """What is known of a move so far. It outlives a stop in the middle, so that the step is still recorded."""

    before: Scene
    after: Scene | None = None
    grounding: Grounding | None = None
    expected: Expectation | None = None
    tooltip: str = ""
    input_began: bool = False
    plan_s: float = 0
    marks: list[float] = field(default_factory=lambda: [time.monotonic()])
    """When the move began, and when locating and acting ended."""


def rejected(message: str) -> Finding:
    return Finding(Verdict.REFUTED, f"The program says {quoted(message, 160)}.", is_final=True, rejection=message)


def not_located(target: Target, grounding: Grounding) -> Finding:
    verdict = Verdict.AMBIGUOUS if grounding.status == "ambiguous" else Verdict.NOT_FOUND
    return Finding(verdict, explain_miss(target, grounding))
