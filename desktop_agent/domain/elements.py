"""The things on a screen."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Literal

from desktop_agent.domain.geometry import Box


class Role(StrEnum):
    TEXT = "text"  # Words that may or may not be pressable; pixels cannot always tell.
    ICON = "icon"  # A shape without words.
    BUTTON = "button"
    LINK = "link"
    FIELD = "field"  # One line that takes typing.
    TEXT_AREA = "text_area"
    CHECK_BOX = "check_box"
    RADIO = "radio"
    SLIDER = "slider"
    SPIN_BOX = "spin_box"
    DROP_DOWN = "drop_down"
    MENU = "menu"  # Opens a menu: an entry of the menu bar, or of a menu.
    MENU_ITEM = "menu_item"
    TAB = "tab"
    ITEM = "item"  # An entry of a list, tree or table.
    TABLE = "table"


class State(StrEnum):
    CHECKED = "checked"
    SELECTED = "selected"
    FOCUSED = "focused"
    DISABLED = "disabled"
    READ_ONLY = "read_only"
    PASSWORD = "password"
    COLLAPSED = "collapsed"
    SEGMENTED = "segmented"  # A date or time field whose parts are typed one by one.


TAKES_TYPING = frozenset({Role.FIELD, Role.TEXT_AREA, Role.SPIN_BOX})


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    box: Box


@dataclass(frozen=True, slots=True)
class Element:
    """One control or one run of words, in the pixels of the frame that it was seen in."""

    role: Role
    box: Box
    source: Literal["accessibility", "text", "shape", "model"]
    name: str = ""
    """Its own words, or its accessible name."""
    label: str = ""
    """The words beside it that say what it is for."""
    value: str | None = None
    """What a field, drop-down or slider holds; None when that is unknown."""
    description: str = ""
    """Its tooltip or placeholder."""
    states: frozenset[State] = frozenset()
    words: tuple[Word, ...] = field(default=(), compare=False)
    """Where each word that was read from pixels lies."""

    @property
    def title(self) -> str:
        """What a person would call it."""
        return self.name or self.label or self.description or self.value or self.role.replace("_", " ")

    def moved(self, dx: int, dy: int) -> "Element":
        if not dx and not dy:
            return self
        words = tuple(Word(word.text, word.box.moved(dx, dy)) for word in self.words)
        return replace(self, box=self.box.moved(dx, dy), words=words)
