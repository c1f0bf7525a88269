"""Reads typed text back by selecting it. That is exact where pixels are not, and sees what has scrolled away."""

from collections.abc import Callable
from dataclasses import replace

from desktop_agent.domain.actions import Press, Type
from desktop_agent.domain.desktop import Desktop
from desktop_agent.domain.elements import TAKES_TYPING, Element, Role
from desktop_agent.domain.outcomes import Verdict
from desktop_agent.domain.scenes import Scene
from desktop_agent.execution.findings import Attempt, Finding
from desktop_agent.execution.guard import Guard
from desktop_agent.execution.hands import Hands
from desktop_agent.execution.readback import compared, focused_field
from desktop_agent.execution.sight import Sight
from desktop_agent.planning.skills.cells import name_box
from desktop_agent.safety.program_kinds import Kind, ProgramKinds

_CATCH_UP_S = 5.0
_MOST_PRESSES = 500


class FieldReader:
    def __init__(self, desktop: Desktop, sight: Sight, hands: Hands, guard: Guard) -> None:
        self._desktop = desktop
        self._sight = sight
        self._hands = hands
        self._guard = guard
        self._kinds = ProgramKinds(desktop.launcher)

    def reviewed(self, finding: Finding, attempt: Attempt, action: Type, now: Scene) -> Finding:
        """The last word on typing, after the judge has read what it can without input."""
        if not self._can_use_keys(attempt, action, now):
            return finding
        if not action.replace or not (attempt.element or (now.window and now.window.is_dialog)):
            return self._inserted(finding, action.text, now) if finding.is_unread else finding
        if not finding.is_exact and (held := self.whole_text(now)) is not None:
            finding = self._unless_a_page(finding, compared(action.text, held, attempt.element), attempt.element)
        if finding.verdict is Verdict.REFUTED and (finding.held or "").casefold().startswith(action.text.casefold()):
            return self._without_completion(attempt, action) or finding
        return finding

    def whole_text(self, scene: Scene) -> str | None:
        """Of the field that has the focus. The caret is left at its end."""
        # In Tk, Ctrl+A only goes to the start.
        text = self._selected(scene, lambda: self.press(scene, "ctrl+a", "shift+end"))
        self.press(scene, "end" if text is None else "right")
        return None if text is None or len(set(text) - set("•●∙·*")) == 0 else text

    def press(self, scene: Scene, *chords: str, times: int = 1) -> None:
        for keys in chords:
            for done in range(0, times, _MOST_PRESSES):
                press = Press(keys=keys, times=min(times - done, _MOST_PRESSES))
                self._hands.perform(press, (), self._guard.watching_focus(scene))
        if scene.window:
            self._desktop.windows.wait_until_idle(scene.window, _CATCH_UP_S)
        self._sight.forget()

    def _can_use_keys(self, attempt: Attempt, action: Type, now: Scene) -> bool:
        window, field = attempt.before.window, attempt.element
        if not (window and now.window and now.window.id == window.id and action.text.strip()):
            return False
        is_one_line = field.role is not Role.TEXT_AREA if field else self._kinds.of(window) is not Kind.DOCUMENT
        moves_on = "\t" in action.text or ("\n" in action.text and is_one_line)
        if moves_on or (field and field.role not in TAKES_TYPING | {Role.DROP_DOWN}):
            return False
        return self._kinds.of(window) is not Kind.TERMINAL

    def _selected(self, scene: Scene, selecting: Callable[[], None]) -> str | None:
        return self._desktop.selection.text_after(selecting) if self._desktop.selection and scene.window else None

    def _unless_a_page(self, seen: Finding, selected: Finding, field: Element | None) -> Finding:
        """Where no text has the focus, the same keys select the whole page."""
        is_a_page = "\n" in (selected.held or "") and not (field and field.role is Role.TEXT_AREA)
        return seen if is_a_page else selected

    def _inserted(self, seen: Finding, text: str, now: Scene) -> Finding:
        """In a cell an arrow key ends the typing, and in a list it chooses another entry."""
        assert now.window
        is_a_list = self._kinds.of(now.window) is Kind.FILE_MANAGER and not now.window.is_dialog
        if not self._desktop.selection or is_a_list or name_box(now):
            return seen
        held = self._selected(now, lambda: self.press(now, "shift+left", times=len(text)))
        if held is None:
            self.press(now, "shift+right", times=len(text))
            return seen
        self.press(now, "right")
        # One press can pass several code points, so the selection may begin earlier than the text.
        return compared(text, text if held.endswith(text) else held, None)

    def _without_completion(self, attempt: Attempt, action: Type) -> Finding | None:
        """A field offers the rest of a word as selected text after the caret, and Delete declines it."""
        scene = self._sight.look()
        again = action.model_copy(update={"target": None})
        self._hands.perform(again, (), self._guard.watching_focus(scene))
        self.press(scene)
        self._sight.settled()
        self.press(scene, "delete")
        scene = self._sight.settled()
        if (field := focused_field(scene)) and (found := compared(action.text, field.value or "", field)).is_confirmed:
            return found
        held = self.whole_text(scene)
        return None if held is None else replace(compared(action.text, held, attempt.element), is_final=True)
