"""Tells what an input would do."""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from desktop_agent.domain.actions import Click, Drag, Press, Type
from desktop_agent.domain.elements import Element, Role, State
from desktop_agent.domain.policy import Deed, Risk
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.vocabulary import deed_named, says
from desktop_agent.domain.windows import Window
from desktop_agent.domain.wording import quoted
from desktop_agent.safety.aims import Aim, Concern
from desktop_agent.safety.controls import concern_of_look, concern_of_pressing
from desktop_agent.safety.keyboard_focus import KeyboardFocus
from desktop_agent.safety.keys import PASTES_A_COMMAND, Keystroke, concern_of_opening
from desktop_agent.safety.losses import concern_of_leaving, concern_of_replacing
from desktop_agent.safety.program_kinds import Kind, ProgramKinds
from desktop_agent.safety.risk_classifier import Answer, RiskClassifier
from desktop_agent.safety.saving import (
    existing_file,
    is_for_saving,
    is_listed,
    is_the_document,
    name_offered,
    shows_file,
)


def declared(reason: str) -> Risk:
    """A planner's own reason. Its verb gives the deed, so that rules about deeds fit it."""
    verbs = re.sub(r"s\b", "", " ".join(reason.split()[:3]))
    return Risk(deed_named(verbs) or Deed.OTHER_RISK, reason)


class Risks:
    """For one run, whose input it follows."""

    def __init__(
        self, kinds: ProgramKinds, classifier: RiskClassifier, windows: Callable[[], Sequence[Window]], home: Path
    ) -> None:
        self._kinds = kinds
        self._classifier = classifier
        self._windows = windows
        self._home = home
        self._focus = KeyboardFocus()
        self._own_text: dict[int, str] = {}
        self._committed: set[int] = set()
        """Windows whose fields were saved or sent, and not typed in since."""

    def note(self, aim: Aim) -> None:
        """The input is being given."""
        self._focus = self._focus.after(aim)
        if not (window := aim.scene.window):
            return
        if isinstance(aim.action, Type):
            self._own_text[window.id] = self._own_text.get(window.id, "") + aim.action.text
            self._committed.discard(window.id)
        elif aim.element and (says(aim.element.name, "saves") or deed_named(aim.element.name) in (Deed.SEND, Deed.PAY)):
            self._committed.add(window.id)

    def focus_in(self, scene: Scene) -> KeyboardFocus:
        return self._focus.within(scene)

    def concern(self, aim: Aim) -> Concern | None:
        if (path := self._saved_over(aim)) and not self.saves_own_file(aim):
            return Concern(Risk(Deed.OVERWRITE, f"This overwrites {path}"), aim.element)
        by_keys = (stroke.concern() for stroke in self._keystrokes(aim))
        return self._of_pointer(aim) or next(filter(None, by_keys), None) or self._of_loss(aim)

    def controls(self, aim: Aim) -> list[Element]:
        """All that the input touches or may press."""
        by_keys = [control for stroke in self._keystrokes(aim) for control in stroke.controls()]
        return [*filter(None, (aim.element, aim.onto)), *by_keys]

    def saves_own_file(self, aim: Aim) -> bool:
        """Save As under the document's own name is plain saving, though the program will ask."""
        if not (name := self._name_saved_under(aim)) or not (title := self._document_title(aim)):
            return False
        if path := existing_file(name, self._home):
            return is_the_document(path, title, self._home)
        return "/" not in name and self._focus.within(aim.scene).is_untouched and self._is_named(name, title)

    def typed_by(self, aim: Aim) -> str:
        """What the field will hold, as far as this run has typed it."""
        if isinstance(action := aim.action, Type):
            earlier = "" if action.replace or aim.element else self._focus.within(aim.scene).typed
            return earlier + action.text
        return self._focus.within(aim.scene).typed

    def _is_named(self, name: str, title: str) -> bool:
        return shows_file(title, Path(name), self._home) is not False or f"/{name} " in title

    def _of_pointer(self, aim: Aim) -> Concern | None:
        action, scene, element = aim.action, aim.scene, aim.element
        if not element:
            return None
        match action:
            case Drag():
                names = [aim.onto.title if aim.onto else "", str(action.onto or "")]
                if any(says(name, "trash") for name in names):
                    return Concern(Risk(Deed.DELETE, f"This puts {quoted(element.title)} in the trash"), element)
                is_a_click = not action.onto and max(map(abs, action.offset)) < max(element.box.width, 8)
                return (
                    concern_of_pressing(element, scene, self._classifier) if is_a_click or aim.onto == element else None
                )
            case Type():  # Its target is clicked first.
                return (
                    concern_of_pressing(element, scene, self._classifier)
                    if element.role in (Role.BUTTON, Role.MENU_ITEM)
                    else None
                )
            case Click():
                return self._of_click(aim, action, element)
        return None

    def _of_click(self, aim: Aim, click: Click, element: Element) -> Concern | None:
        scene = aim.scene
        kind = self._kinds.of(scene.window) if scene.window else Kind.OTHER
        if kind is Kind.TERMINAL and (click.button == "middle" or says(f"{element.name} {aim.tooltip}", "pastes")):
            return Concern(PASTES_A_COMMAND, element)
        if click.button != "left" and not scene.popups:
            return None
        if click.count > 1 and kind in (Kind.FILE_MANAGER, Kind.OTHER) and (opening := concern_of_opening(element)):
            return opening
        opener = self._focus.within(scene).control
        is_a_choice = scene.popups and opener and opener.role is Role.DROP_DOWN and opener.label
        if is_a_choice and not deed_named(element.name):  # "Rent" under "Category" is a value, and pays nothing.
            return None
        by_words = concern_of_pressing(element, scene, self._classifier, aim.tooltip, str(click.target))
        return by_words or (None if aim.tooltip else concern_of_look(element, scene, self._classifier))

    def _keystrokes(self, aim: Aim) -> Iterator[Keystroke]:
        """Of typed text, only the keys that can press something."""
        action, scene = aim.action, aim.scene
        if not scene.window or not isinstance(action, Press | Type):
            return
        kind, focus = self._kinds.of(scene.window), self._focus.within(scene)
        if isinstance(action, Press):
            yield Keystroke(action.keys, scene, kind, focus, self._classifier)
            return
        if aim.element:
            focus = focus.at(aim.element)
        elif (first := action.text[:1].lower()).strip() and not focus.typed:
            yield Keystroke(first, scene, kind, focus, self._classifier, is_text=True)
        before_tab, *after_tabs = action.text.split("\t")
        is_unsure = before_tab.startswith(" ") or focus.has_moved or _reports_a_focus(scene)
        if " " in before_tab and is_unsure and not aim.element and not focus.typed:
            yield Keystroke("space", scene, kind, focus, self._classifier)
        for tabs, part in enumerate(after_tabs if kind is not Kind.DOCUMENT or scene.window.is_dialog else (), 1):
            if " " in part:
                yield Keystroke("space", scene, kind, focus.after_typing("\t" * tabs), self._classifier)
        if "\n" in action.text:
            for before in dict.fromkeys((action.text[: action.text.index("\n")], action.text.rpartition("\n")[0])):
                yield Keystroke("enter", scene, kind, focus.after_typing(before.replace("\n", " ")), self._classifier)

    def _name_saved_under(self, aim: Aim) -> str:
        """Empty unless the input confirms a dialog for saving."""
        action, window = aim.action, aim.scene.window
        if not window or not is_for_saving(window):
            return ""
        if isinstance(action, Click):
            is_a_button = aim.element is not None and aim.element.role in (Role.BUTTON, Role.TEXT)
            answer = self._classifier.answer_of(aim.element.title) if aim.element and is_a_button else None
            confirms = answer in (Answer.SAVES, Answer.AGREES)
        elif isinstance(action, Press):
            confirms = action.keys.endswith("enter") or action.keys.startswith("alt+")
        else:
            confirms = isinstance(action, Type) and "\n" in action.text
        return (self.typed_by(aim).partition("\n")[0].strip() or name_offered(aim.scene)) if confirms else ""

    def _saved_over(self, aim: Aim) -> Path | None:
        if not (name := self._name_saved_under(aim)):
            return None
        return existing_file(name, self._home) or (
            Path(name) if "/" not in name and is_listed(name, aim.scene) else None
        )

    def _of_loss(self, aim: Aim) -> Concern | None:
        if not (window := aim.scene.window) or window.is_dialog:
            return None
        kind = self._kinds.of(window)
        if kind in (Kind.DOCUMENT, Kind.WORKBENCH):
            return concern_of_replacing(aim, self.focus_in(aim.scene), self._own_text.get(window.id, ""))
        return concern_of_leaving(aim) if kind is Kind.BROWSER and window.id not in self._committed else None

    def _document_title(self, aim: Aim) -> str:
        dialog = aim.scene.window
        others = [one for one in self._windows() if dialog and not one.is_dialog and one.pid == dialog.pid]
        owners = [one for one in others if dialog and one.id == dialog.owner] or others
        return owners[0].title if len(owners) == 1 else ""


def _reports_a_focus(scene: Scene) -> bool:
    """As far as the scene has been read: plain typing is not worth a read."""
    return any(State.FOCUSED in one.states for one in scene.known)
