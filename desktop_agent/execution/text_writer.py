"""Pastes text that would take long to type, or that an editor would correct, indent or add to."""

import re
from collections.abc import Callable
from dataclasses import replace

from desktop_agent.domain.actions import Type
from desktop_agent.domain.elements import Element, Role, State
from desktop_agent.domain.expectations import Expectation, TextArrives
from desktop_agent.domain.outcomes import Verdict
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.wording import quoted
from desktop_agent.execution.field_reader import FieldReader
from desktop_agent.execution.findings import Attempt, Finding
from desktop_agent.execution.hands import selecting_all
from desktop_agent.execution.reactions import changes
from desktop_agent.execution.readback import focused_field, is_multiline, reported_arrival
from desktop_agent.execution.sight import Sight
from desktop_agent.execution.text_channel import TextChannel
from desktop_agent.safety.program_kinds import Kind
from desktop_agent.skills.tables.cells import name_box

_LONG_TEXT = 1000
_MAY_SET_OFF_AN_EDITOR = re.compile(r"[\n(\[{<\"'`]")
_SHOWING_S = 3.0


class TextWriter:
    def __init__(self, channel: TextChannel, reader: FieldReader, sight: Sight) -> None:
        self._channel = channel
        self._reader = reader
        self._sight = sight

    def paste(self, attempt: Attempt, expected: Expectation) -> bool:
        """False if the text is still to be typed: that is the better way here, or the field refused the paste."""
        action, scene = attempt.action, attempt.before
        if not (isinstance(action, Type) and self._is_for_pasting(attempt, action, expected)):
            return False
        with self._channel.clipboard(scene, action.text) as may_paste:
            if not may_paste:
                return False
            if action.replace:
                self._channel.press(scene, *_keys_for_all(attempt.element, action.text))
                attempt = replace(attempt, before=replace(scene, frame=self._sight.settled().frame))
            if not self._channel.paste(scene, action.text):
                return False
            self._channel.press(scene)
            # A page can fetch the text and then refuse it. It can also fetch it twice, so ours stays until it shows.
            has_shown = self._sight.wait_until(self._has_changed(attempt, action), _SHOWING_S)
            self._sight.settled()
            return bool(has_shown)

    def arrival(self, attempt: Attempt, action: Type) -> Finding | None:
        """Of pasted text, exactly. None when the program gives no way to read it."""
        now = self._sight.settled(0.05)
        if attempt.before.accessible and (reported := reported_arrival(attempt, now)) and reported.is_confirmed:
            return reported
        held = self._held(attempt, action, now)
        if held is not None and not _has_arrived(action, held) and _has_arrived(action, f"{held}\n"):
            with self._channel.clipboard(now) as may_paste:  # Writer drops the line break that ends a paste.
                if may_paste and self._channel.paste(now, "\n\n"):
                    held = self._held(attempt, action, self._sight.settled())
        if held is None:
            return None
        if _has_arrived(action, held):
            return Finding(Verdict.CONFIRMED, "The text was read back.", held=action.text, is_exact=True)
        return Finding(Verdict.REFUTED, _difference(action, held), held=held, is_final=True, is_exact=True)

    def _held(self, attempt: Attempt, action: Type, now: Scene) -> str | None:
        if action.replace:
            return self._reader.whole_text(now, action.text, _keys_for_all(attempt.element, action.text))
        return self._reader.text_before_caret(now, action.text)

    def _is_for_pasting(self, attempt: Attempt, action: Type, expected: Expectation) -> bool:
        if action.paced or not action.text.strip() or not isinstance(expected, TextArrives):
            return False
        scene, text = attempt.before, action.text
        field = attempt.element or focused_field(scene)
        is_long, has_keys = len(text) >= _LONG_TEXT, bool(set(text) & set("\t\n"))
        if field and not is_multiline(field):
            # Pixels can take a box of several lines for one line, and a label can wrap one.
            is_one_line = field.source == "accessibility" and field.role is not Role.TEXT
            return is_long and State.PASSWORD not in field.states and not (has_keys and is_one_line)
        if self._is_a_document(scene):
            return True
        if "\t" in text and not is_long:  # In a form, Tab moves on.
            return False
        if field:
            return is_long or bool(_MAY_SET_OFF_AN_EDITOR.search(text))
        return is_long and not name_box(scene)

    def _is_a_document(self, scene: Scene) -> bool:
        is_an_editor = self._channel.kind_of(scene) in (Kind.DOCUMENT, Kind.WORKBENCH)
        return bool(is_an_editor and scene.window and not scene.window.is_dialog and not name_box(scene))

    def _has_changed(self, attempt: Attempt, action: Type) -> Callable[[], bool | None]:
        earlier = focused_field(attempt.before) or attempt.element

        def look() -> bool | None:
            now = self._sight.look()
            if action.replace and earlier and earlier.source == "accessibility" and (field := focused_field(now)):
                return field.value != earlier.value or action.text in (field.value or "") or None
            return bool(changes(attempt, now)) or None

        return look


def _keys_for_all(field: Element | None, text: str) -> tuple[str, ...]:
    return selecting_all(field is not None, is_multiline(field) or "\n" in text)


def _has_arrived(action: Type, held: str) -> bool:
    return held == action.text if action.replace else held.endswith(action.text)


def _difference(action: Type, held: str) -> str:
    found = f"is {quoted(held)}" if action.replace else f"ends with {quoted(held[-60:])}"
    return f"{quoted(action.text)} did not arrive as it is: the text {found}."
