"""Nothing is committed on doubt: input that may save, submit, send or delete waits until every value is confirmed."""

import re

from desktop_agent.domain.actions import Click, Press, Type
from desktop_agent.domain.coordinates import to_point
from desktop_agent.domain.elements import Element, Role, State
from desktop_agent.domain.errors import Halt
from desktop_agent.domain.events import Question
from desktop_agent.domain.expectations import Delivered, HasState, HasValue, MenuOpens
from desktop_agent.domain.keys import only_moves
from desktop_agent.domain.outcomes import Outcome, Verdict
from desktop_agent.domain.planners import Move
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.values import is_same_value
from desktop_agent.domain.vocabulary import says
from desktop_agent.domain.windows import Window
from desktop_agent.domain.wording import folded, quoted, squeezed
from desktop_agent.execution.entries import Entries, Entry
from desktop_agent.execution.field_reader import FieldReader
from desktop_agent.execution.findings import Attempt, Finding
from desktop_agent.execution.guard import Guard
from desktop_agent.execution.hands import Hands
from desktop_agent.execution.prompts import Person
from desktop_agent.execution.readback import compared, focused_field
from desktop_agent.execution.sight import Sight
from desktop_agent.perception.changes import changed_boxes
from desktop_agent.safety.risk_classifier import Answer, RiskClassifier

_PRESSED = frozenset({Role.BUTTON, Role.LINK, Role.MENU_ITEM, Role.ICON, Role.TEXT})
_EDITING_KEYS = frozenset(
    {"backspace", "delete", "insert", "ctrl+v", "ctrl+x", "ctrl+z", "ctrl+y", "ctrl+backspace", "alt+down", "f2"}
)
_IN_DOUBT = (Verdict.NO_EFFECT, Verdict.UNCONFIRMED)
_LEAVING_S = 0.06


def may_commit(move: Move, attempt: Attempt) -> bool:
    """No word list knows every name for Save, so all counts that is not plainly something else."""
    action, element, scene = attempt.action, attempt.element, attempt.before
    if move.mends or isinstance(move.expect, HasValue | HasState | MenuOpens):
        return False
    if isinstance(action, Click):
        if not element or action.button != "left" or says(element.title, "cancels"):
            return False
        is_misread = element.source != "accessibility" and element.role is Role.FIELD and not element.label
        return element.role in _PRESSED or is_misread
    if isinstance(action, Press):
        keys = action.keys.replace("shift+", "")
        if keys in ("enter", "space"):
            return not _is_in_a_document(scene, None) and not (keys == "space" and focused_field(scene))
        return keys not in _EDITING_KEYS and not only_moves(keys) and len(keys) > 1
    return isinstance(action, Type) and "\n" in action.text and not _is_in_a_document(scene, element)


def _is_in_a_document(scene: Scene, clicked: Element | None) -> bool:
    field = clicked or focused_field(scene)
    return field is not None and field.role is Role.TEXT_AREA


class CommitGate:
    """Every method raises Halt to refuse."""

    def __init__(
        self,
        entries: Entries,
        reader: FieldReader,
        sight: Sight,
        hands: Hands,
        guard: Guard,
        person: Person,
        risks: RiskClassifier,
    ) -> None:
        self._risks = risks
        self._entries = entries
        self._reader = reader
        self._sight = sight
        self._hands = hands
        self._guard = guard
        self._person = person
        self._unconfirmed_click = ""
        self._clicked_in: Window | None = None
        self._before_typing: Scene | None = None
        """Set while the focus is still in the field that was typed into last."""

    def note(self, move: Move, attempt: Attempt, finding: Finding) -> None:
        action, element = attempt.action, attempt.element
        is_one_line = element is not None and element.role in (Role.FIELD, Role.SPIN_BOX)
        stays = isinstance(action, Type) and is_one_line and not set(action.text) & set("\t\n")
        self._before_typing = attempt.before if stays else None
        is_meant_to_show = move.proves and not move.is_probe and not isinstance(move.expect, Delivered)
        if isinstance(action, Click) and is_meant_to_show and finding.verdict in _IN_DOUBT:
            self._unconfirmed_click, self._clicked_in = finding.detail, attempt.before.window

    def clear(self, move: Move, attempt: Attempt) -> bool:
        """Whether the screen may have changed meanwhile, so that the target must be found afresh."""
        if self._uncover(attempt):
            return True
        if not may_commit(move, attempt):
            return False
        scene, step = attempt.before, move.action.describe()
        if self._leave_field(attempt) or any(self._read_again(one, scene) for one in self._entries.in_form(scene)):
            return True
        is_there = self._clicked_in and scene.window and self._clicked_in.id == scene.window.id
        if self._unconfirmed_click and is_there and self._is_surely_a_commit(attempt):
            doubt, self._unconfirmed_click = self._unconfirmed_click, ""
            self._ask(doubt, step)
            return True
        return self.require_no_doubt(scene, step)

    def require_no_doubt(self, scene: Scene, step: str) -> bool:
        """Whether the person was asked."""
        doubts = self._entries.doubts(scene)
        if wrong := next((one for one in doubts if one.finding.verdict is not Verdict.UNCONFIRMED), None):
            raise Halt(Outcome.FAILED, f"{wrong.finding.detail} So this step was not taken: {step}.")
        if doubts:
            self._ask(" ".join(dict.fromkeys(one.finding.detail for one in doubts)), step)
            self._entries.drop(doubts)
        return bool(doubts)

    def altered(self, scene: Scene) -> Finding | None:
        """A value of the open form that is no longer as it was confirmed."""
        for entry in self._entries.in_form(scene):
            self._read_again(entry, scene)
        return next((one.finding for one in self._entries.in_form(scene) if one.finding.held is not None
                     and one.finding.verdict is Verdict.REFUTED), None)  # fmt: skip

    def _is_surely_a_commit(self, attempt: Attempt) -> bool:
        if isinstance(attempt.action, Press):
            return attempt.action.keys == "ctrl+s"
        name = attempt.element.title if attempt.element else ""
        return self._risks.answer_of(name) is Answer.SAVES or bool(self._risks.deed_of_label(name))

    def _ask(self, doubt: str, step: str) -> None:
        reply = self._person.ask(Question(text=f"{doubt} Is all as it should be? Next: {step}.", choices=("yes", "no")))
        if reply is None:
            raise Halt(Outcome.NEEDS_ANSWER, f"{doubt} Look whether it is right; this step was not taken: {step}.")
        if reply != "yes":
            raise Halt(Outcome.STOPPED, f"You did not confirm it: {doubt}")

    def _uncover(self, attempt: Attempt) -> bool:
        """Some programs draw suggestions as a tooltip, which takes the click. Escape might close the window."""
        scene, target = attempt.before, attempt.element
        if not (self._before_typing and target and any(box.contains(target.box.center) for box in scene.tooltips)):
            return False
        self._before_typing = None
        self._reader.press(scene, "tab")
        self._sight.settled()
        return True

    def _leave_field(self, attempt: Attempt) -> bool:
        """Many fields alter a value only as they lose the focus, which the commit itself would bring about."""
        scene, earlier, self._before_typing = attempt.before, self._before_typing, None
        form = self._entries.in_form(scene)
        if not earlier or scene.popups or not form or not form[-1].finding.is_confirmed:
            return False
        is_a_click = isinstance(attempt.action, Click)
        clicked = attempt.element if is_a_click else None
        if clicked and clicked.role is not Role.BUTTON and changed_boxes(earlier.frame, scene.frame, clicked.box):
            return False  # It may be a suggestion, which leaving would close.
        if not is_a_click and len(form) == 1:
            return False  # A bar or a prompt, where Tab completes the text.
        self._reader.press(scene, "tab", *(() if is_a_click else ("shift+tab", "end")))
        self._sight.settled(_LEAVING_S)
        return True

    def _has_changed(self, entry: Entry, scene: Scene) -> bool:
        """For a tick, a choice or a date, which is compared with how it was when it was confirmed."""
        then, now = entry.twin(entry.scene), entry.twin(scene)
        if then and now and now.source == "accessibility" and _state(then) != _state(now):
            return True
        if then and now and now.role in (Role.CHECK_BOX, Role.RADIO):
            return (State.CHECKED in then.states) != (State.CHECKED in now.states)
        if not (then and now) or (now.source == "accessibility" and now.value is not None):
            return False
        if then.box == now.box and not changed_boxes(entry.scene.frame, scene.frame, now.box.grown(-3)):
            return False
        earlier, later = (
            squeezed(folded(self._sight.observer.read_line(look, one.box.grown(-2))))
            for look, one in ((entry.scene, then), (scene, now))
        )
        if then.role is Role.TEXT:  # A date or a time, beside which an icon may be read as a letter.
            return re.findall(r"\d|[ap]m", earlier) != re.findall(r"\d|[ap]m", later)
        return earlier != later and squeezed(folded(entry.value)) not in later

    def _read_again(self, entry: Entry, scene: Scene) -> bool:
        """Whether that took input."""
        if not entry.finding.is_confirmed or not entry.control or scene.popups or entry.scene is scene:
            return False
        if entry.is_typed and entry.control.source != "accessibility" and _looks_the_same(entry, scene):
            return False
        if not entry.is_typed:
            if self._has_changed(entry, scene):
                changed = f"{quoted(entry.control.label or entry.control.title)} has changed since it was set."
                self._entries.revise(entry, Finding(Verdict.REFUTED, changed, held=""), scene)
            return False
        if not (now := entry.twin(scene)) or State.PASSWORD in now.states:
            return False
        if not entry.is_whole or entry.finding.held is None or now.value is None:
            return False
        if is_same_value(entry.value, now.value, now.role is Role.SPIN_BOX) or now.source == "accessibility":
            self._entries.revise(entry, compared(entry.value, now.value, now), scene)
            return False
        point = to_point(now.box.center, scene.frame)
        self._guard.require_reachable(scene, [point], needs_keyboard=True)
        self._hands.click(point)
        self._reader.press(scene)  # Keys must not overtake the click.
        self._sight.settled()
        if (held := self._reader.whole_text(scene) or self._reader.whole_text(scene)) is None:
            finding = Finding(Verdict.UNCONFIRMED, f"{quoted(now.title)} no longer shows {quoted(entry.value)}.")
        else:
            finding = compared(entry.value, held, now)
        self._entries.revise(entry, finding, self._sight.settled())
        return True


def _looks_the_same(entry: Entry, scene: Scene) -> bool:
    assert entry.control
    return not changed_boxes(entry.scene.frame, scene.frame, entry.control.box.grown(-3))


def _state(control: Element) -> tuple[object, ...]:
    return control.name, control.value, State.CHECKED in control.states
