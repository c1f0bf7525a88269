"""What a recording keeps of a target, a window and a program's answer. docs/routines.md describes every field."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, model_validator

from desktop_agent.domain.elements import Role
from desktop_agent.domain.targets import Target

PICTURE_NAME = r"[\w-][\w.-]{0,80}\.png"
Reaction = Literal["change", "nothing", "menu", "window_opens", "window_closes", "checked", "unchecked"]
Finite = Annotated[float, Field(allow_inf_nan=False, ge=-1000, le=1000)]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)


class Anchor(_Part):
    words: str = Field(min_length=1)
    offset: tuple[Finite, Finite] = (0, 0)
    """From the middle of the words to the thing, right and down, in widths of the words."""


class Description(_Part):
    """Several ways to know one thing on the screen."""

    role: Role | None = None
    name: str = ""
    text: str = ""
    """What its pixels say, where that is not its name."""
    label: str = ""
    tooltip: str = ""
    picture: Annotated[str, Field(pattern=f"^({PICTURE_NAME})?$")] = ""
    in_menu: bool = False
    near: Anchor | None = None
    nth: tuple[Annotated[int, Field(ge=1)], int] | None = None
    """Which of how many alike, in reading order."""
    at: tuple[Finite, Finite] | None = None
    """Where in it, from 0 to 1, right and down. With nothing else said, an empty place in the window."""

    @model_validator(mode="after")
    def _says_something(self) -> "Description":
        if not self:
            raise ValueError("a target needs a name, a label, a role or a picture")
        return self

    def __bool__(self) -> bool:
        return bool(self.has_words or self.role or self.picture or self.near or self.at)

    @property
    def has_words(self) -> bool:
        return bool(self.name or self.text or self.label or self.tooltip)

    def as_target(self) -> Target:
        name = self.name or self.text or ("" if self.label else self.tooltip)
        if name or self.label:
            return Target(name=name, label=self.label, role=self.role, in_popup=self.in_menu)
        kind = (self.role or "place").replace("_", " ")
        return Target(phrase=f"the {kind} near {self.near.words}" if self.near else f"the {kind}", role=self.role)


class WindowDescription(_Part):
    program: str = Field(min_length=1)
    title: str = ""
    dialog: bool = False


class Ending(_Part):
    """How the program answered the demo's commit."""

    says: tuple[str, ...] = ()
    empties: bool = False
    """The typed values left the form, or the form closed."""
    greyed: bool = False
    """The button stayed grey."""


NO_TARGET = Description.model_construct()
"""The only description that is false."""
