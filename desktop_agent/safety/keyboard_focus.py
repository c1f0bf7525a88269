"""Where keys will go. Pixels do not show it, so it is followed through the run's own input."""

import re
from dataclasses import dataclass, replace

from desktop_agent.domain.actions import Click, Drag, Press, Type
from desktop_agent.domain.elements import TAKES_TYPING, Element, Role, State
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.vocabulary import says
from desktop_agent.safety.aims import Aim

_OPENS_A_BAR = frozenset({"ctrl+l", "ctrl+f", "f2"})
"""The address, a search, or a new name."""
_MOVES = frozenset({"tab", "shift+tab"})
_MOVES_AMONG_BUTTONS = frozenset({"left", "right", "up", "down"})
_COMMAND = re.compile(r"ctrl\+|alt\+|f\d")
_KEEPS_A_SELECTION = frozenset({"ctrl+c", "ctrl+s", "ctrl+b", "ctrl+i", "ctrl+u"})
_STAYS_IN_THE_TEXT = _KEEPS_A_SELECTION | {"ctrl+a", "ctrl+v", "ctrl+x", "ctrl+z", "ctrl+home", "ctrl+end"}


@dataclass(frozen=True)
class KeyboardFocus:
    window_id: int | None = None
    control: Element | None = None
    """What was clicked last, while no key has moved on from it."""
    bar: str = ""
    """The shortcut that has just taken it to a bar, if the program has one."""
    has_moved: bool = False
    """Keys have taken it from where the window or a click put it."""
    typed: str = ""
    """Since it last moved."""
    is_fresh: bool = False
    """The very input in question moves it, so the focus that the scene reports will no longer be true."""
    is_untouched: bool = True
    """Nothing but a field has been clicked here, and nothing entered: a file dialog shows its first folder."""
    has_all_selected: bool = False
    may_be_in_a_bar: bool = False
    """A shortcut or a command may have taken it out of the document."""
    tabbed_from: Element | None = None
    tabs: int = 0
    """How often Tab has moved it on from there, or from the window's first control."""

    def within(self, scene: Scene) -> "KeyboardFocus":
        window_id = scene.window.id if scene.window else None
        return self if window_id == self.window_id else KeyboardFocus(window_id)

    @property
    def is_in_text(self) -> bool:
        return self.control is not None and self.control.role in TAKES_TYPING

    def after(self, aim: Aim) -> "KeyboardFocus":
        focus = self.within(aim.scene)
        match action := aim.action:
            case Click() | Drag():
                focus = focus.at(None if aim.scene.popups else aim.element)
                selects_all = aim.element is not None and says(aim.element.name, "selects_all")
                is_a_command = not aim.element or aim.element.role not in (Role.TEXT_AREA, Role.TEXT, Role.ITEM)
                focus = replace(
                    focus, has_all_selected=selects_all, may_be_in_a_bar=bool(aim.scene.popups) or is_a_command
                )
            case Type():
                focus = focus.at(aim.element) if aim.element else focus
                focus = (replace(focus, typed="") if action.replace else focus).after_typing(action.text)
                focus = replace(focus, has_all_selected=False)
            case Press():
                focus = focus._after_press(action)
        return replace(focus, is_fresh=False)

    def at(self, control: Element | None) -> "KeyboardFocus":
        is_untouched = self.is_untouched and control is not None and control.role is Role.FIELD
        return KeyboardFocus(self.window_id, control, is_fresh=True, is_untouched=is_untouched)

    def after_typing(self, text: str) -> "KeyboardFocus":
        focus = self
        for _ in range(text.count("\t")):
            focus = focus.after_key("tab")
        focus = focus.after_key("enter") if "\n" in text else focus
        return replace(focus, typed=(focus.typed + text.rpartition("\t")[2]).rpartition("\n")[2])

    def after_key(self, keys: str) -> "KeyboardFocus":
        if keys in _OPENS_A_BAR:
            return replace(self.at(None), bar=keys)
        is_writing = self.is_in_text or self.typed or (self.bar and keys in ("left", "right"))
        if keys in _MOVES:
            tabs = self.tabs + (1 if keys == "tab" else -1)
            return replace(self.at(None), has_moved=True, tabbed_from=self.control or self.tabbed_from, tabs=tabs)
        if keys in _MOVES_AMONG_BUTTONS and not is_writing:
            return replace(self.at(None), has_moved=True)
        if keys in ("enter", "escape"):
            stays = self.control is not None and self.control.role is Role.TEXT_AREA
            return replace(self.at(self.control if stays else None), has_moved=self.has_moved)
        if keys.startswith("alt+") or keys.endswith(("f10", "menu")):
            return replace(self.at(self.control), is_untouched=False)
        return replace(self, typed="") if keys == "ctrl+a" else self

    def _after_press(self, press: Press) -> "KeyboardFocus":
        focus, keys = self, press.keys
        for _ in range(press.times if keys in _MOVES else 1):
            focus = focus.after_key(keys)
        is_a_command = bool(_COMMAND.match(keys)) and keys not in _STAYS_IN_THE_TEXT
        return replace(
            focus,
            has_all_selected=keys == "ctrl+a" or (self.has_all_selected and keys in _KEEPS_A_SELECTION),
            may_be_in_a_bar=is_a_command or (self.may_be_in_a_bar and keys != "escape"),
        )


def reported_focus(scene: Scene) -> Element | None:
    """The innermost control that the program says has the keyboard. Qt says so too of buttons that pass it on."""
    focused = [one for one in scene.accessible if State.FOCUSED in one.states]
    return min(focused, key=lambda one: (one.role not in TAKES_TYPING, one.box.area), default=None)
