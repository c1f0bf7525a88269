"""What a routine holds. docs/routines.md describes every field."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, JsonValue

from desktop_agent.domain.descriptions import Description as Description
from desktop_agent.domain.descriptions import Ending as Ending
from desktop_agent.domain.descriptions import WindowDescription as WindowDescription
from desktop_agent.domain.desktop import Button, Direction
from desktop_agent.domain.keys import parse_chord

ROUTINE_VERSION = 2
MOST_STEPS = 1000
PICTURE_NAME = r"[\w-][\w.-]{0,80}\.png"

Effect = Literal["change", "nothing", "menu", "window_opens", "window_closes", "checked", "unchecked"]
ValueName = Annotated[str, Field(pattern=r"^\w{1,60}$")]
Finite = Annotated[float, Field(allow_inf_nan=False, ge=-1000, le=1000)]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class _Step(_Part):
    window: WindowDescription | None = None
    """None stays in the window of the step before."""
    optional: bool = False
    wait_s: float | None = Field(default=None, ge=0, le=3600)


class _Input(_Step):
    expect: Effect = "change"
    shows: str = ""
    """Words that tell that it worked."""
    ending: Ending | None = None


class ClickStep(_Input):
    do: Literal["click"] = "click"
    target: Description
    button: Button = "left"
    count: int = Field(default=1, ge=1, le=3)
    modifiers: tuple[Literal["ctrl", "alt", "shift", "super"], ...] = ()


class HoverStep(_Input):
    do: Literal["hover"] = "hover"
    target: Description
    expect: Effect = "menu"


class DragStep(_Input):
    do: Literal["drag"] = "drag"
    target: Description
    onto: Description


class ScrollStep(_Input):
    do: Literal["scroll"] = "scroll"
    direction: Direction
    notches: int = Field(default=5, ge=1, le=500)
    target: Description | None = None
    expect: Effect = "nothing"


class PressStep(_Input):
    do: Literal["press"] = "press"
    keys: Annotated[str, AfterValidator(lambda keys: "+".join(parse_chord(keys)))]
    times: int = Field(default=1, ge=1, le=500)


class TypeStep(_Step):
    do: Literal["type"] = "type"
    text: str = ""
    secret: str = ""
    target: Description | None = None
    replace: bool = False
    multiline: bool = False
    """The values may hold line breaks and tabs."""
    is_path: bool = False
    """A leading ~ stands for the home folder."""


class CellStep(_Step):
    do: Literal["go_to_cell"] = "go_to_cell"
    cell: str = Field(min_length=1)


class ReadStep(_Step):
    do: Literal["read"] = "read"
    target: Description
    into: ValueName


class WaitStep(_Step):
    do: Literal["wait_for"] = "wait_for"
    target: Description


class FileStep(_Step):
    do: Literal["check_file"] = "check_file"
    path: str = Field(min_length=1)
    holds: tuple[str, ...] = ()
    gone: bool = False


class CallStep(_Step):
    """An action or a check of a plugin."""

    do: Literal["call"] = "call"
    name: str = Field(min_length=1)
    arguments: dict[str, JsonValue] = Field(default_factory=dict)
    into: ValueName | None = None


InputStep = ClickStep | HoverStep | DragStep | ScrollStep | PressStep
RoutineStep = InputStep | TypeStep | CellStep | ReadStep | WaitStep | FileStep | CallStep
_Steps = Annotated[tuple[Annotated[RoutineStep, Field(discriminator="do")], ...], Field(max_length=MOST_STEPS)]


class Routine(_Part):
    version: int = ROUTINE_VERSION
    task: str = ""
    """What it does, as a sentence that `run` can be given."""
    parameters: dict[ValueName, str] = Field(default_factory=dict)
    setup: _Steps = ()
    """With a table, these are done before the first row only."""
    steps: _Steps = Field(min_length=1)

    @property
    def all_steps(self) -> tuple[RoutineStep, ...]:
        return (*self.setup, *self.steps)

    @property
    def results(self) -> list[str]:
        """The names of what it reads."""
        return list(dict.fromkeys(filter(None, map(result_of, self.all_steps))))

    @property
    def pictures(self) -> set[str]:
        return {one.picture for step in self.all_steps for one in descriptions_of(step) if one.picture}


def result_of(step: RoutineStep) -> str:
    """The name under which later steps find what it read; empty for most steps."""
    return (step.into or "") if isinstance(step, ReadStep | CallStep) else ""


def descriptions_of(step: RoutineStep) -> Iterator[Description]:
    return (value for _, value in step if isinstance(value, Description))
