"""What a system's back end supplies."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, Protocol

from desktop_agent.domain.elements import Role, State
from desktop_agent.domain.geometry import Point, Rect
from desktop_agent.domain.windows import Application, Popup, Window

if TYPE_CHECKING:  # NumPy takes a tenth of a second to import.
    from desktop_agent.domain.frames import Frame

Button = Literal["left", "middle", "right"]
Direction = Literal["up", "down", "left", "right"]


class Screen(Protocol):
    def monitors(self) -> Sequence[Rect]:
        """As they are now, the primary first."""

    def capture(self, area: Rect) -> "Frame":
        """Raises Unavailable when the screen cannot be captured."""


class Pointer(Protocol):
    def position(self) -> Point: ...

    def move(self, point: Point) -> None: ...

    def holding(self, button: Button) -> AbstractContextManager[None]:
        """The button is down within the block, and up however the block ends."""

    def scroll(self, direction: Direction) -> None:
        """One notch of the wheel."""

    def let_go(self) -> None:
        """Undo what a killed agent left behind: no button stays down."""


class FocusMoved(Exception):
    """From `type_text`: the keyboard went elsewhere, so the key that `before_key` had just allowed was not sent."""


class Keyboard(Protocol):
    def type_text(self, text: str, before_key: Callable[[], None]) -> None:
        """Type exactly this, on any layout. `before_key` may raise to end the typing."""

    def holding(self, keys: Sequence[str]) -> AbstractContextManager[None]:
        """The keys (see `keys`) are down within the block, and up however the block ends."""

    def let_go(self) -> None:
        """Undo what a killed agent left behind: no key stays down, and the keymap is as it was."""


class Windows(Protocol):
    def stacked(self) -> Sequence[Window]:
        """The programs' windows, the topmost first."""

    def focused_id(self) -> int | None: ...

    def focus(self, window: Window) -> None:
        """Ask for the window to be raised and given the keyboard; it may take a moment."""

    def popups(self) -> Sequence[Popup]:
        """The oldest first."""

    def wait_until_idle(self, window: Window, timeout_s: float) -> bool:
        """Wait until the program has taken the input sent so far. False when it is busy or frozen."""


class Launcher(Protocol):
    def find(self, name: str) -> Application | None:
        """The installed program that a person means by this name."""

    def find_all(self, name: str) -> Sequence[Application]:
        """A name such as "text editor" fits several; the likeliest comes first."""

    def similar_names(self, name: str) -> Sequence[str]: ...

    def launch(self, application: Application) -> Callable[[], int | None]:
        """Start it, and return a function that gives its exit status once it has ended."""


@dataclass(frozen=True, slots=True)
class Control:
    """What a program reports about one of its controls."""

    role: Role
    area: Rect
    name: str = ""
    label: str = ""
    value: str | None = None
    description: str = ""
    states: frozenset[State] = frozenset()
    group: str = ""
    """Equal for the controls of one toolbar or panel, whose boxes are right or wrong together."""
    in_popup: bool = False


class Accessibility(Protocol):
    """Every call has a deadline. A frozen program, or one without accessibility, gives nothing."""

    def controls(self, window: Window, with_popups: bool) -> Sequence[Control]:
        """The controls on show."""

    def menu_paths(self, window: Window) -> Sequence[tuple[str, ...]]:
        """The commands in the closed menus, such as ("File", "Save As…")."""


class Selection(Protocol):
    def text_after(self, selecting: Callable[[], None]) -> str | None:
        """The text that `selecting` selects with keys; None when the program offers none."""


class Clipboard(Protocol):
    def borrowed(self) -> AbstractContextManager[bool]:
        """What it held is put back after the block, or when this process dies. The other methods are for the block.

        False, and it must be left alone, when its contents cannot be saved: their owner does not answer.
        """

    def paste(self, text: str, formats: Mapping[str, bytes], pasting: Callable[[], None]) -> bool:
        """Offers the text to the keys that `pasting` presses. False when no program fetched it.

        `formats` are the same in other forms, by their names on Linux. A system leaves out those that it lacks.
        """

    def text_after(self, copying: Callable[[], None], patience_s: float = 0) -> str | None:
        """The text that `copying` copies with keys; None when it copies none."""

    def formats(self, names: Sequence[str]) -> Mapping[str, bytes]:
        """Those of these forms that what was just copied has."""


@dataclass(frozen=True)
class Desktop:
    screen: Screen
    pointer: Pointer
    keyboard: Keyboard
    windows: Windows
    launcher: Launcher
    accessibility: Accessibility | None
    limits: tuple[str, ...] = ()
    """What cannot be done on this desktop, in sentences for the person."""
    selection: Selection | None = None
    clipboard: Clipboard | None = None
