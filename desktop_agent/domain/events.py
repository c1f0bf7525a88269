"""What a run reports as it goes. The run on disk, the window and the command line all consume these."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from desktop_agent.domain.actions import AnyAction
from desktop_agent.domain.elements import Element
from desktop_agent.domain.errors import BadInput, Unavailable
from desktop_agent.domain.expectations import Expectation
from desktop_agent.domain.geometry import Box, Rect
from desktop_agent.domain.outcomes import Outcome, Verdict
from desktop_agent.domain.plan import Change, Plan

RUN_FORMAT_VERSION = 1


class _Record(BaseModel):
    model_config = ConfigDict(frozen=True)


class Match(_Record):
    """Where a step's target was found, in the pixels of the frame before it, and by whom."""

    element: Element
    confidence: float
    source: str
    model_version: str = ""


class WindowNote(_Record):
    title: str
    program: str
    box: Box
    is_dialog: bool = False
    is_private: bool = False
    """Its pixels and its text are left out of what is stored."""


class Timings(_Record):
    plan_s: float = 0
    """What the planner took to choose the move."""
    locate_s: float = 0
    act_s: float = 0
    verify_s: float = 0


class Step(_Record):
    number: int
    """From 1."""
    subgoal: int
    """An index into the plan."""
    action: AnyAction
    description: str
    expected: Expectation | None = None
    verdict: Verdict
    detail: str = ""
    """What was seen, in words."""
    value: str | None = None
    """What a `read` step read, or the answer to an `ask`."""
    tooltip: str = ""
    """What the program called the target, if its tooltip was read before the input."""
    window: WindowNote | None = None
    match: Match | None = None
    before: str | None = None
    """The name of a stored frame, like `after`."""
    after: str | None = None
    changed: tuple[Box, ...] = ()
    elements: tuple[Element, ...] = ()
    """What had been read of the frame before."""
    scale: float | None = None
    """None when the pixels were not read."""
    timings: Timings = Timings()


class RunStarted(_Record):
    event: Literal["run_started"] = "run_started"
    version: int = RUN_FORMAT_VERSION
    id: str
    goal: str
    started_at: datetime
    planner: str
    grounder: str


class Planned(_Record):
    """The whole plan; a later one replaces it."""

    event: Literal["planned"] = "planned"
    subgoals: tuple[str, ...]
    plan: Plan | None = Field(default=None, exclude=True)
    """It goes to the run's plan file, and not to the log or the client."""


class SubgoalStarted(_Record):
    event: Literal["subgoal_started"] = "subgoal_started"
    index: int


class StepStarted(_Record):
    event: Literal["step_started"] = "step_started"
    number: int
    description: str


class StepEnded(_Record):
    event: Literal["step_ended"] = "step_ended"
    step: Step


class Changed(_Record):
    """A later one with the same number replaces it. Without a change, that one has been taken back."""

    event: Literal["changed"] = "changed"
    number: int
    change: Change | None = None


class ModelUsage(_Record):
    """What a run asked of general models. Tokens are as the models reported them."""

    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    seconds: float = 0

    def __str__(self) -> str:
        calls = f"{self.calls} call{'' if self.calls == 1 else 's'}"
        return f"{calls}, {self.input_tokens:,} tokens in and {self.output_tokens:,} out, {self.seconds:.1f} s"


class RunEnded(_Record):
    event: Literal["run_ended"] = "run_ended"
    outcome: Outcome
    reason: str
    answer: str | None = None
    seconds: float
    error_code: Literal[2, 3] | None = None
    """Set when a bad argument (2) or a missing display or model (3) ended the run."""
    usage: ModelUsage | None = None
    rejection: str | None = None
    """Set when the program turned a commit down: its own message."""
    late_refusal: str | None = None
    """Set when it complained before the run's commit, perhaps about an earlier row."""


class Progress(_Record):
    """A download, say. Not stored."""

    event: Literal["progress"] = "progress"
    what: str
    done: int
    total: int


class Waiting(_Record):
    """A heartbeat while nothing else is reported. Not stored."""

    event: Literal["waiting"] = "waiting"
    elapsed_s: float


class Question(_Record):
    """The run waits until the person replies. Not stored."""

    event: Literal["question"] = "question"
    text: str
    is_approval: bool = False
    choices: tuple[str, ...] = ()
    area: Rect | None = None
    """Where on the desktop the target in question is."""
    picture: str = ""
    """The target and its surroundings, as a PNG in base 64."""
    is_about_the_plan: bool = False
    """It is asked before the plan has changed anything."""
    is_show_me: bool = False
    """A target was not found. The reply is "point", with a place, or "do", which pauses the run; any other gives up."""


class Paused(_Record):
    """No input is sent until the run is resumed. Not stored."""

    event: Literal["paused"] = "paused"
    reason: str


class Resumed(_Record):
    """Not stored."""

    event: Literal["resumed"] = "resumed"


class InTheWay(_Record):
    """A window of the client's covers something that the run needs, and should leave this area. Not stored."""

    event: Literal["in_the_way"] = "in_the_way"
    area: Rect


class Notice(_Record):
    """Something that the person should know; the run goes on. Not stored."""

    event: Literal["notice"] = "notice"
    text: str


StoredEvent = RunStarted | Planned | SubgoalStarted | StepStarted | StepEnded | Changed | RunEnded
"""What makes up a run on disk. Plugins and scripts get these alone, and so the other kinds are free to change."""
Event = StoredEvent | Progress | Waiting | Question | Paused | Resumed | InTheWay | Notice
_EVENTS: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="event")])


def raise_error_of(end: RunEnded) -> None:
    """Raises BadInput or Unavailable, if one of those ended the run in the worker."""
    if end.error_code:
        raise (BadInput if end.error_code == BadInput.exit_code else Unavailable)(end.reason)


def event_to_json(event: Event) -> str:
    return event.model_dump_json(exclude_none=True)


def event_from_json(line: str | bytes) -> Event:
    """Raises ValueError when the line is no event."""
    return _EVENTS.validate_json(line)
