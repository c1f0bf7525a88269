"""What a key would do. Where it is not known which control it presses, every one that it may press counts."""

from collections.abc import Sequence
from dataclasses import dataclass

from desktop_agent.domain.elements import TAKES_TYPING, Element, Role, State
from desktop_agent.domain.policy import Deed, Risk
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.vocabulary import deed_of_opening, says
from desktop_agent.domain.wording import quoted
from desktop_agent.grounding.queries import (
    controls,
    in_reading_order,
    menu_bar,
    page_part,
    popup_entries,
    reported_or_seen,
    same_row,
)
from desktop_agent.safety.aims import DOES, Concern
from desktop_agent.safety.controls import answering, concern_of_look, concern_of_pressing, deed_of_label, label_of
from desktop_agent.safety.keyboard_focus import KeyboardFocus, reported_focus
from desktop_agent.safety.program_kinds import Kind
from desktop_agent.safety.questions import asked_in_dialog
from desktop_agent.safety.risk_classifier import RiskClassifier

ENTERS_A_COMMAND = Risk(Deed.COMMAND, "This enters a command in a terminal")
PASTES_A_COMMAND = Risk(Deed.COMMAND, "Pasting into a terminal can run a command")
_ENDS_A_LINE = frozenset({"ctrl+j", "ctrl+m", "ctrl+o", "ctrl+shift+j", "ctrl+shift+m", "ctrl+x", "ctrl+d"})
"""In a shell, Ctrl+X leads to running an edited line, and Ctrl+D hands over what was typed."""
_PASTES = frozenset({"ctrl+v", "ctrl+shift+v", "ctrl+alt+v", "shift+insert", "ctrl+shift+insert", "super+v"})
_SENDS = frozenset({"ctrl+enter", "ctrl+shift+enter", "super+enter", "alt+enter"})
_SENDS_MAIL = _SENDS | {"alt+s", "shift+super+d"}
_DELETES = {
    Kind.FILE_MANAGER: frozenset({"super+backspace", "alt+super+backspace", "f8"}),
    Kind.MAIL: frozenset({"ctrl+d", "super+backspace"}),
}
_STARTS_PROGRAMS = frozenset(
    {"super", "super+r", "super+e", "super+t", "super+space", "alt+f1", "alt+f2", "ctrl+alt+t"}
)
_BARS = {Kind.BROWSER: ("ctrl+l", "ctrl+f"), Kind.FILE_MANAGER: ("ctrl+l", "ctrl+f", "f2")}
_ENDS_THE_SESSION = frozenset({"ctrl+alt+delete", "ctrl+alt+backspace"})
_MOST_ELEMENTS_OF_A_PROMPT = 14
_MOST_BUTTONS_OF_A_FORM = 4
_BUTTONS = (Role.BUTTON, Role.LINK, Role.MENU_ITEM)
_TAB_STOPS = TAKES_TYPING | {Role.BUTTON, Role.LINK, Role.CHECK_BOX, Role.DROP_DOWN, Role.SLIDER}


@dataclass(frozen=True)
class Keystroke:
    keys: str
    scene: Scene
    kind: Kind
    focus: KeyboardFocus
    classifier: RiskClassifier
    is_text: bool = False
    """It is part of a text to type."""

    def concern(self) -> Concern | None:
        if by_itself := self._by_itself():
            return by_itself
        pressed = self.controls()
        is_a_guess = len(pressed) > _MOST_BUTTONS_OF_A_FORM
        concerns = (concern_of_pressing(one, self.scene, self.classifier, is_a_guess=is_a_guess) for one in pressed)
        found = next(filter(None, concerns), None)
        if not found and len(pressed) == 1:
            found = concern_of_look(pressed[0], self.scene, self.classifier)
        if not found and self._takes_the_default() and (asked := asked_in_dialog(self.scene, self.classifier)):
            return None if asked.offers_to_save else answering(asked)
        return found

    def controls(self) -> Sequence[Element]:
        """Those that it may press. Most keys press none, and for them the screen is not read."""
        *held, key = self.keys.split("+")
        is_letter = len(key) == 1 and key.isalnum()
        if self.scene.popups and (key in ("enter", "space") or (is_letter and held in ([], ["alt"]))):
            return self._menu_entries(key)
        if not self._in_dialog and self.kind in (Kind.DOCUMENT, Kind.TERMINAL):
            return ()
        if is_letter and (held in (["alt"], ["alt", "shift"]) or (not held and self._letters_press_buttons())):
            return self._with_mnemonic(key)
        if self.keys in _SENDS and not self._in_a_bar:
            return [one for one in self._buttons() if self._deed(one) in (Deed.SEND, Deed.PAY) or self._in_dialog]
        return self._activated(key) if key in ("enter", "space") else ()

    @property
    def _in_dialog(self) -> bool:
        return self.scene.window is not None and self.scene.window.is_dialog

    @property
    def _in_a_bar(self) -> bool:
        return self.focus.bar in _BARS.get(self.kind, ("ctrl+f",))

    def _by_itself(self) -> Concern | None:
        keys, name = self.keys, self.keys.title()
        if keys in _ENDS_THE_SESSION:
            return Concern(Risk(Deed.DISCARD, f"{name} can end the session, and unsaved work with it"))
        if keys in _STARTS_PROGRAMS:
            return Concern(Risk(Deed.OTHER_PROGRAM, f"{name} can start another program"))
        is_enter = keys.endswith("enter")
        if (is_enter or keys in _ENDS_A_LINE | _PASTES) and not self.scene.popups and self._in_terminal():
            return Concern(PASTES_A_COMMAND if keys in _PASTES else ENTERS_A_COMMAND)
        if (self.kind is Kind.MAIL and keys in _SENDS_MAIL) or (self.kind is Kind.CHAT and self._sends_a_message()):
            return Concern(Risk(Deed.SEND, f"{name} sends the message"))
        if (keys.endswith("delete") or keys in _DELETES.get(self.kind, ())) and not self._is_editing():
            chosen = self._chosen()
            what = quoted(chosen.name) if chosen and chosen.name else "what is selected"
            return Concern(Risk(Deed.DELETE, f"This deletes {what}"), chosen)
        if keys == "enter" and self.kind is Kind.BROWSER and (field := self._chat_field()):
            return Concern(Risk(Deed.SEND, "Enter sends the message"), field)
        if len(keys) == 1 and self.kind in (Kind.BROWSER, Kind.MAIL) and self._may_be_a_shortcut():
            return Concern(Risk(Deed.OTHER_RISK, f"Outside a field, {quoted(keys)} can be a command, such as Delete"))
        if is_enter and self.kind is Kind.FILE_MANAGER and not self._in_dialog and not self._in_a_bar:
            return concern_of_opening(chosen) if (chosen := self._chosen()) else None
        return None

    def _chat_field(self) -> Element | None:
        field = None if self._in_a_bar else self._focused()
        is_a_chat = field and field.role in TAKES_TYPING and says(f"{field.name} {field.description}", "chats")
        return field if is_a_chat else None

    def _may_be_a_shortcut(self) -> bool:
        if self._in_dialog or self.scene.popups or self._in_a_bar or self.focus.is_in_text:
            return False
        if self.is_text and not any(State.FOCUSED in one.states for one in self.scene.known):
            return False  # Plain typing is not worth a read, and is judged by whether the text arrives.
        focused = reported_focus(self.scene)
        if focused and focused.role is Role.DROP_DOWN:
            return False
        return not self._is_editing() and not (self.focus.has_moved and not focused)

    def _in_terminal(self) -> bool:
        if self.kind is Kind.WORKBENCH and (focused := reported_focus(self.scene)):
            return says(f"{focused.name} {focused.description}", "terminal")
        return self.kind is Kind.TERMINAL and not self._in_dialog

    def _sends_a_message(self) -> bool:
        return self.keys in {"enter", *_SENDS} and not (self._in_dialog or self._in_a_bar)

    def _is_editing(self) -> bool:
        if self.kind in (Kind.DOCUMENT, Kind.TERMINAL) and not self._in_dialog:
            return True
        if focused := reported_focus(self.scene):
            return focused.role in TAKES_TYPING and State.READ_ONLY not in focused.states
        # Typing into a list of files or messages selects one of them. From pixels such a list is a large blank area.
        if self.kind in (Kind.FILE_MANAGER, Kind.MAIL) and not self._in_dialog:
            control = self.focus.control
            return self._in_a_bar or (control is not None and control.role is Role.FIELD)
        if self._in_dialog and not (self.focus.control or self.focus.has_moved or self.focus.typed):
            return _is_a_prompt(self.scene)
        return self._in_a_bar or self.focus.is_in_text or bool(self.focus.typed)

    def _chosen(self) -> Element | None:
        selected = [one for one in self.scene.known if one.role is Role.ITEM and State.SELECTED in one.states]
        if not selected:
            return self.focus.control
        return selected[0] if len(selected) == 1 else None

    def _menu_entries(self, key: str) -> Sequence[Element]:
        if self.focus.typed and not any(one.role is Role.MENU_ITEM for one in self.scene.accessible):
            return self._activated(key) if key == "enter" and self.kind is not Kind.DOCUMENT else ()  # Suggestions.
        entries = popup_entries(self.scene)
        if len(key) == 1:
            return [one for one in entries if key in one.name.lower()]
        lit = [one for one in entries if one.states & {State.SELECTED, State.FOCUSED}]
        return [one for one in lit if one.source == "accessibility"] or entries

    def _letters_press_buttons(self) -> bool:
        """As they do, without Alt, in a message box."""
        known = self.scene.known
        return self._in_dialog and bool(known) and not any(one.role in TAKES_TYPING for one in known)

    def _with_mnemonic(self, letter: str) -> Sequence[Element]:
        """Nothing says which letter is underlined. It is the first where that is free, and else any."""
        if not self._in_dialog and any(one.name.lower().startswith(letter) for one in menu_bar(self.scene)):
            return ()
        buttons = self._buttons()
        initial = [one for one in buttons if label_of(one).lower().startswith(letter)]
        return initial or [one for one in buttons if letter in label_of(one).lower()]

    def _activated(self, key: str) -> Sequence[Element]:
        if not self._in_dialog and (self._in_a_bar or self.kind is Kind.FILE_MANAGER):
            return ()
        control = self._focused()
        if control and control.role in _BUTTONS:
            return [control]
        if key == "space":
            is_unknown = not control and (self.focus.has_moved or self._in_dialog)
            return self._buttons() if is_unknown and not self._has_tabbed_to_a_field() else ()
        if control and control.role is Role.TEXT_AREA:
            return ()
        if self._in_dialog:
            return self._last_row()
        return self._submitting(control) if control else self._buttons()

    def _has_tabbed_to_a_field(self) -> bool:
        """By the controls' reading order."""
        if not self.focus.tabs:
            return False
        start, stops = self.focus.tabbed_from, controls(page_part(self.scene), _TAB_STOPS)
        first = next((at for at, one in enumerate(stops) if start and one.box.contains(start.box.center)), 0)
        return 0 <= first + self.focus.tabs < len(stops) and stops[first + self.focus.tabs].role in TAKES_TYPING

    def _focused(self) -> Element | None:
        """None when it cannot be told. A button that was clicked may have put up a question since."""
        reported = None if self.focus.is_fresh else reported_focus(self.scene)
        return reported or (self.focus.control if self.focus.is_in_text else None)

    def _takes_the_default(self) -> bool:
        if not (self._in_dialog and self.keys.endswith("enter")) or self.scene.popups:
            return False
        control = self._focused()
        return not control or control.role not in _BUTTONS

    def _last_row(self) -> Sequence[Element]:
        """One of them is the dialog's default."""
        if (
            not self.focus.has_moved
            and (asked := asked_in_dialog(self.scene, self.classifier))
            and asked.offers_to_save
        ):
            return ()
        buttons = self._buttons()
        return [one for one in buttons if same_row(one.box, buttons[-1].box)]

    def _submitting(self, field: Element) -> Sequence[Element]:
        """Enter in a field presses its form's button, which comes after it."""
        is_in_page = page_part(self.scene).region.contains(field.box.center)
        if not is_in_page or says(f"{field.name} {field.label} {field.description}", "searches"):
            return ()
        later = [one for one in self._buttons() if one.box.bottom > field.box.top and one.role is not Role.LINK]
        if later and says(label_of(later[0]), "searches"):
            return ()
        return [*later[:1], *(one for one in later[1:] if self._deed(one) in (Deed.SEND, Deed.PAY))]

    def _buttons(self) -> list[Element]:
        def is_button(one: Element) -> bool:
            if one.role in (Role.BUTTON, Role.LINK) or one.source == "accessibility":
                return one.role in (Role.BUTTON, Role.LINK)
            words = label_of(one)  # Pixels cannot tell a flat button from words.
            return one.role is Role.TEXT and len(words.split()) <= 3 and self.classifier.is_known_command(words)

        shown = reported_or_seen(self.scene)
        if self.kind is Kind.BROWSER and not reported_focus(self.scene):  # It may report its bars and not its page.
            shown = self.scene.elements
        return in_reading_order([one for one in shown if State.DISABLED not in one.states and is_button(one)])

    def _deed(self, control: Element) -> Deed | None:
        return deed_of_label(label_of(control), control, self.scene, self.classifier)


def _is_a_prompt(scene: Scene) -> bool:
    """A small dialog that asks for a text, and so has no list in which Delete could act."""
    return len(scene.elements) <= _MOST_ELEMENTS_OF_A_PROMPT and any(one.role is Role.FIELD for one in scene.elements)


def concern_of_opening(file: Element) -> Concern | None:
    deed = deed_of_opening(file.name)
    return Concern(Risk(deed, f"Opening {quoted(file.name)} {DOES[deed]}"), file) if deed else None
