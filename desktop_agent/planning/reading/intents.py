"""What a clause asks for, apart from how it was worded."""

from dataclasses import dataclass, field
from typing import Literal

from desktop_agent.domain.desktop import Button, Direction


@dataclass(frozen=True)
class Value:
    """Text that is given, or a description of text that must be read first."""

    text: str
    source: Literal["given", "screen", "carried"] = "given"
    case: Literal["upper", "lower"] | None = None

    @property
    def shown(self) -> str:
        return "it" if self.source == "carried" else f'"{self.text}"'


@dataclass(frozen=True)
class Intent:
    words: str = field(default="", kw_only=True)
    """The clause as it was written, for the plan and for messages."""
    scope: str = field(default="", kw_only=True)
    """The row, section or item that it is about: "for Maria, click Edit"."""
    is_a_guess: bool = field(default=False, kw_only=True)
    """The words may mean something else, so it changes nothing unless the person agrees."""
    is_unprovable: bool = field(default=False, kw_only=True)
    """It is what the words mean, but reaching it does not show that the task is done."""


@dataclass(frozen=True)
class UseProgram(Intent):
    name: str
    fresh: bool = False
    """Start it even when it is running, so that an open document is left alone."""


@dataclass(frozen=True)
class Open(Intent):
    """A file, a folder, an address or something on the screen."""

    thing: str
    program: str = ""


@dataclass(frozen=True)
class Close(Intent):
    thing: str
    unasked: str = ""
    """The title of a dialog that came by itself."""


@dataclass(frozen=True)
class PointAt(Intent):
    phrase: str
    button: Button | None = "left"
    """None to hover."""
    count: int = 1
    modifiers: tuple[Literal["ctrl", "shift"], ...] = ()
    times: int = 1


@dataclass(frozen=True)
class PressKeys(Intent):
    keys: str
    times: int = 1
    may_be_button: bool = False
    """ "Press Delete" may mean the key or a button of that name."""


@dataclass(frozen=True)
class Enter(Intent):
    """Give a control a value, whatever kind of control it is."""

    value: Value
    control: str = ""
    place: Literal["caret", "whole", "end", "start"] = "caret"
    on_own_line: bool = False


@dataclass(frozen=True)
class Choose(Intent):
    option: str
    within: str = ""


@dataclass(frozen=True)
class ChooseMentioned(Intent):
    """A closed list does not show its options, so the words that may name one are kept until it is open."""

    control: str
    among: str


@dataclass(frozen=True)
class Tick(Intent):
    phrase: str
    on: bool = True


@dataclass(frozen=True)
class ScrollView(Intent):
    direction: Direction = "down"
    notches: int | None = 5
    """None for all the way."""
    within: str = ""
    until: str = ""


@dataclass(frozen=True)
class DragThing(Intent):
    phrase: str
    onto: str = ""
    offset: tuple[int, int] = (0, 0)


@dataclass(frozen=True)
class Save(Intent):
    path: str = ""
    is_copy: bool = field(default=False, kw_only=True)
    """The work goes on in the original."""


@dataclass(frozen=True)
class Find(Intent):
    """Bring something into view and read it. Later clauses may call it "it"."""

    phrase: str
    is_question: bool = True


@dataclass(frozen=True)
class Wait(Intent):
    seconds: float | None = None
    phrase: str = ""


@dataclass(frozen=True)
class Calculate(Intent):
    expression: str
    """In signs, with `x` for the value that was read last."""


@dataclass(frozen=True)
class TakeRoot(Intent):
    number: str


@dataclass(frozen=True)
class ChangeCell(Intent):
    reference: str
    change: str
    """What follows the old number in a sum, such as "+ 2"."""


@dataclass(frozen=True)
class TableOrder(Intent):
    skill: str
    arguments: dict[str, object]


@dataclass(frozen=True)
class ShowSheet(Intent):
    name: str


@dataclass(frozen=True)
class ReplaceText(Intent):
    old: str
    new: str


@dataclass(frozen=True)
class RewriteText(Intent):
    """Turn the document from the one text into the other."""

    old: str
    new: str


@dataclass(frozen=True)
class FileChange(Intent):
    verb: Literal["create", "rename", "delete", "copy", "move", "duplicate"]
    name: str
    to: str = ""
    """The new name, or the folder. A name that is left empty is the value that was read last."""
    entry: Literal["file", "folder", "either"] = "either"
    others: tuple[str, ...] = field(default=(), kw_only=True)
    """More names, which go the same way."""


@dataclass(frozen=True)
class Command(Intent):
    """Something that the program itself must offer."""

    request: str
    values: tuple[str, ...] = ()


@dataclass(frozen=True)
class RemoveLine(Intent):
    text: str


@dataclass(frozen=True)
class InsertLine(Intent):
    text: str
    beside: str
    """Words of the line that it goes next to."""
    is_below: bool


@dataclass(frozen=True)
class Aside(Intent):
    """A clause that asks for nothing."""

    spares: str = ""
    """What it says must stay as it is, or must not be done."""


@dataclass(frozen=True)
class GoTo(Intent):
    window_id: int


@dataclass(frozen=True)
class Goal(Intent):
    """Clauses whose meaning depends on what the screen shows. They are read when their turn comes."""

    clauses: tuple[str, ...]
    fallback: tuple[Intent, ...] | None = None
    """What the rules of grammar alone made of them."""
    carries: bool = False
    """Its value has been read in another window."""
    taken: tuple[tuple[int, int], ...] = ()
    """The parts of its text that earlier subgoals have accounted for."""
