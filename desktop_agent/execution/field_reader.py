"""Reads typed text back by selecting it. That is exact where pixels are not, and sees what has scrolled away."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from desktop_agent.domain.actions import Type
from desktop_agent.domain.elements import TAKES_TYPING, Element, Role
from desktop_agent.domain.outcomes import Verdict
from desktop_agent.domain.scenes import Scene
from desktop_agent.execution.findings import Attempt, Finding
from desktop_agent.execution.hands import selecting_all
from desktop_agent.execution.readback import compared, focused_field, is_multiline
from desktop_agent.execution.sight import Sight
from desktop_agent.execution.text_channel import TextChannel
from desktop_agent.safety.program_kinds import Kind
from desktop_agent.skills.tables.cells import name_box

_MOST_STEPS_BACK = 200


class FieldReader:
    def __init__(self, channel: TextChannel, sight: Sight) -> None:
        self._channel = channel
        self._sight = sight

    def reviewed(self, finding: Finding, attempt: Attempt, action: Type, now: Scene) -> Finding:
        """The last word on typing, after the judge has read what it can without input."""
        if finding.is_unread and action.replace and attempt.element and not action.text and self._channel.can_read:
            held = self.whole_text(now, "", _keys_for(attempt))  # What shows may be a placeholder.
            return self._unless_a_page(finding, compared("", held or "", attempt.element), attempt.element)
        if not self._can_use_keys(attempt, action, now):
            return finding
        if not action.replace or not (attempt.element or (now.window and now.window.is_dialog)):
            return self._inserted(finding, action.text, now) if finding.is_unread else finding
        if not finding.is_exact and (held := self.whole_text(now, action.text, _keys_for(attempt))) is not None:
            finding = self._unless_a_page(finding, compared(action.text, held, attempt.element), attempt.element)
        if finding.verdict is Verdict.REFUTED and (finding.held or "").casefold().startswith(action.text.casefold()):
            return self._without_completion(attempt, action) or finding
        return finding

    def whole_text(self, scene: Scene, typed: str = "", keys: Sequence[str] = ()) -> str | None:
        """Of the field that has the focus. The caret is left at its end."""
        text = self._channel.selected(scene, lambda: self.press(scene, *(keys or selecting_all(True, False))), typed)
        self.press(scene, "end" if text is None else "right")
        return None if text is None or len(set(text) - set("•●∙·*")) == 0 else text

    def text_before_caret(self, scene: Scene, typed: str) -> str | None:
        """At least as much of it as was typed. The caret stays where it is."""

        def selected(*keys: str, times: int = 1) -> str | None:
            return self._channel.selected(scene, lambda: self.press(scene, *keys, times=times), typed)

        if len(typed) <= _MOST_STEPS_BACK and all(map(_takes_one_press, typed)):
            text = selected("shift+left", times=len(typed))
            self.press(scene, "shift+right", times=len(typed))
            return text
        if (text := selected("ctrl+shift+home")) is None:
            return None
        self.press(scene, "right")
        if selected("ctrl+shift+home") == text:
            self.press(scene, "right")
        else:  # In Writer and Tk, Right goes on from the start of the selection, and not to its end.
            rest = (selected("ctrl+home", "ctrl+shift+end") or "")[len(text) :]
            self.press(scene, "ctrl+end")
            self.press(scene, "left", times=sum(not unicodedata.combining(letter) for letter in rest))
        return text

    def press(self, scene: Scene, *chords: str, times: int = 1) -> None:
        self._channel.press(scene, *chords, times=times)

    def _can_use_keys(self, attempt: Attempt, action: Type, now: Scene) -> bool:
        window, field = attempt.before.window, attempt.element
        if not (window and now.window and now.window.id == window.id and action.text.strip()):
            return False
        is_one_line = field.role is not Role.TEXT_AREA if field else self._channel.kind_of(now) is not Kind.DOCUMENT
        moves_on = "\t" in action.text or ("\n" in action.text and is_one_line)
        if moves_on or (field and field.role not in TAKES_TYPING | {Role.DROP_DOWN}):
            return False
        return self._channel.kind_of(now) is not Kind.TERMINAL

    def _unless_a_page(self, seen: Finding, selected: Finding, field: Element | None) -> Finding:
        """Where no text has the focus, the same keys select the whole page."""
        is_a_page = "\n" in (selected.held or "") and not (field and field.role is Role.TEXT_AREA)
        return seen if is_a_page else selected

    def _inserted(self, seen: Finding, text: str, now: Scene) -> Finding:
        """In a cell an arrow key ends the typing, and in a list it chooses another entry."""
        assert now.window
        is_a_list = self._channel.kind_of(now) is Kind.FILE_MANAGER and not now.window.is_dialog
        if not self._channel.can_read or is_a_list or name_box(now):
            return seen
        if (held := self.text_before_caret(now, text)) is None:
            return seen
        return compared(text, text if held.endswith(text) else held, None)

    def _without_completion(self, attempt: Attempt, action: Type) -> Finding | None:
        """A field offers the rest of a word as selected text after the caret, and Delete declines it."""
        scene = self._sight.look()
        again = action.model_copy(update={"target": None})
        self._channel.type(scene, again)
        self._sight.settled()
        self.press(scene, "delete")
        scene = self._sight.settled()
        if (field := focused_field(scene)) and (found := compared(action.text, field.value or "", field)).is_confirmed:
            return found
        held = self.whole_text(scene, action.text, _keys_for(attempt))
        return None if held is None else replace(compared(action.text, held, attempt.element), is_final=True)


def _keys_for(attempt: Attempt) -> Sequence[str]:
    return selecting_all(True, is_multiline(attempt.element))


def _takes_one_press(letter: str) -> bool:
    is_plain = unicodedata.category(letter)[0] not in "MC" and unicodedata.bidirectional(letter) not in ("R", "AL")
    return letter in "\n\t" or (is_plain and ord(letter) <= 0xFFFF)
