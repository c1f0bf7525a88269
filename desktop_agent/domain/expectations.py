"""What a step should bring about. The executor judges these; a planner's own word counts for nothing."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from desktop_agent.domain.elements import State
from desktop_agent.domain.targets import Target
from desktop_agent.domain.wording import quoted


class _Expectation(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Reacts(_Expectation):
    """The program shows any reaction beyond a highlight under the pointer."""

    kind: Literal["reacts"] = "reacts"

    def __str__(self) -> str:
        return "the program reacts"


class WindowChanges(_Expectation):
    """The window differs from how it was before the menus were opened; their closing alone is not enough."""

    kind: Literal["window_changes"] = "window_changes"

    def __str__(self) -> str:
        return "the window changes"


class Delivered(_Expectation):
    """Nothing need show, as after Ctrl+C. This is never evidence."""

    kind: Literal["delivered"] = "delivered"

    def __str__(self) -> str:
        return "the input is sent"


class TextArrives(_Expectation):
    """What the step typed can be read back where it was typed."""

    kind: Literal["text_arrives"] = "text_arrives"

    def __str__(self) -> str:
        return "the text arrives"


class MenuOpens(_Expectation):
    kind: Literal["menu_opens"] = "menu_opens"

    def __str__(self) -> str:
        return "a menu opens"


class WindowOpens(_Expectation):
    """Another window comes up to be worked in."""

    kind: Literal["window_opens"] = "window_opens"

    def __str__(self) -> str:
        return "a window opens"


class WindowCloses(_Expectation):
    """The window that the step acted in goes away."""

    kind: Literal["window_closes"] = "window_closes"

    def __str__(self) -> str:
        return "the window closes"


class Titled(_Expectation):
    """The title of the window being worked in has these words."""

    kind: Literal["titled"] = "titled"
    words: str

    def __str__(self) -> str:
        return f"the title has {quoted(self.words)}"


class Shows(_Expectation):
    kind: Literal["shows"] = "shows"
    target: Target
    present: bool = True

    def __str__(self) -> str:
        return f"{quoted(self.target)} {'shows' if self.present else 'is gone'}"


class HasValue(_Expectation):
    kind: Literal["has_value"] = "has_value"
    target: Target
    value: str

    def __str__(self) -> str:
        return f"{quoted(self.target)} holds {quoted(self.value)}"


class HasState(_Expectation):
    kind: Literal["has_state"] = "has_state"
    target: Target
    state: State = State.CHECKED
    on: bool = True

    def __str__(self) -> str:
        return f"{quoted(self.target)} is {'' if self.on else 'not '}{self.state}"


class OnDisk(_Expectation):
    """A file or folder is there and this run wrote it, or it is gone."""

    kind: Literal["on_disk"] = "on_disk"
    path: str
    """A bare name is looked for in the home folder, where the program chose the place."""
    entry: Literal["file", "folder", "either", "gone"] = "file"
    text: str | None = None
    """All that the file holds, give or take the final line break that editors add."""
    digest: str = ""
    """Of a long text, in place of the text."""
    parts: tuple[str, ...] = ()
    """Text that the file holds somewhere."""
    lacks: tuple[str, ...] = ()

    def __str__(self) -> str:
        if self.entry == "gone":
            return f"{self.path} is gone"
        return f"{self.path} {'holds the text' if self.text is not None or self.digest or self.parts else 'is on disk'}"


Expectation = Annotated[
    Reacts
    | WindowChanges
    | Delivered
    | TextArrives
    | MenuOpens
    | WindowOpens
    | WindowCloses
    | Titled
    | Shows
    | HasValue
    | HasState
    | OnDisk,
    Field(discriminator="kind"),
]
