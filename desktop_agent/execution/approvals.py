"""Holds each step against the policy, and asks the person where it says so. Every method raises Halt to refuse."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from desktop_agent.domain.actions import Click, Drag, Press, Type
from desktop_agent.domain.desktop import Launcher
from desktop_agent.domain.elements import Element
from desktop_agent.domain.errors import Halt
from desktop_agent.domain.folders import Folders
from desktop_agent.domain.outcomes import Outcome
from desktop_agent.domain.planners import Move
from desktop_agent.domain.policy import Decision, Deed, Policy, Risk
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.windows import Application, Window
from desktop_agent.domain.wording import quoted
from desktop_agent.execution.calls import ReadyCall
from desktop_agent.execution.prompts import Person, approval_question
from desktop_agent.execution.sight import Sight
from desktop_agent.safety.aims import Aim, Concern
from desktop_agent.safety.confirmations import ApprovedDeed
from desktop_agent.safety.messages import MessageClassifier
from desktop_agent.safety.own_files import OUR_NAME, OwnFiles
from desktop_agent.safety.program_kinds import Kind, ProgramKinds
from desktop_agent.safety.risk_classifier import RiskClassifier
from desktop_agent.safety.risks import Risks, declared
from desktop_agent.safety.rules import Ruling, Subject, decide
from desktop_agent.safety.scope import Scope


@dataclass(frozen=True)
class Mandate:
    """All that the person gave a run, and what reads for it. Nothing that is read from the screen changes it."""

    task: str
    policy: Policy
    folders: Folders
    messages: MessageClassifier
    risks: RiskClassifier
    approve_all: bool = False


class Approvals:
    def __init__(self, mandate: Mandate, launcher: Launcher, sight: Sight, person: Person) -> None:
        self._mandate = mandate
        self._launcher = launcher
        self._sight = sight
        self._person = person
        self._kinds = ProgramKinds(launcher)
        self._scope = Scope(mandate.task, launcher, sight.windows())
        self._risks = Risks(self._kinds, mandate.risks, sight.windows, sight.home)
        self._own_files = OwnFiles(mandate.folders, sight.home)
        self._deed: ApprovedDeed | None = None
        self._cleared: tuple[Aim, Concern | None, ApprovedDeed | None] | None = None
        self._granted: set[tuple[str, int | None]] = set()
        """For the move in hand, which is aimed again after a question or a pause."""

    def begin_move(self, scene: Scene) -> None:
        self._granted.clear()
        if scene.window:  # Attention leaves a program only by a launch or a switch, and those are cleared first.
            self._scope.admit(scene.window)

    def require_undenied(self, aim: Aim) -> None:
        """Before even the pointer is moved there."""
        self._refuse_own(self._own_file_reached(aim))
        self._refuse_denied(decide(self._mandate.policy, self._subject_of(aim)), aim.action.describe())

    def clear_input(self, move: Move, aim: Aim) -> bool:
        """Whether the person was asked just now, so that the screen may have changed."""
        concern = self._risks.concern(aim) or (Concern(declared(move.risk), aim.element) if move.risk else None)
        self._cleared = (aim, concern, self._deed_begun_by(aim, concern))
        subject = self._subject_of(aim)
        ruling = decide(self._mandate.policy, subject, [concern.risk] if concern else [])
        self._refuse_denied(ruling, move.action.describe())
        if concern and self._deed and self._deed.covers(concern, aim.scene):
            ruling = decide(self._mandate.policy, subject)
        control = (concern and concern.control) or aim.element
        return self._obtain(ruling, move.action.describe(), aim.scene, control)

    def note_input(self) -> bool:
        """What was cleared last has been given. Whether it was harmless."""
        assert self._cleared
        (aim, concern, begun), earlier = self._cleared, self._deed
        if earlier and earlier.goes_on_in(aim.scene) and (not concern or earlier.covers(concern, aim.scene)):
            # Each further file that is in the way is a deed of its own.
            self._deed = None if concern and earlier.deed is Deed.OVERWRITE else earlier
        elif isinstance(aim.action, Click | Drag | Press | Type):
            self._deed = begun
        self._risks.note(aim)
        return not concern

    def clear_reading(self, aim: Aim) -> None:
        ruling = decide(self._mandate.policy, self._subject_of(aim), is_passive=True)
        self._obtain(ruling, aim.action.describe(), aim.scene, aim.element)

    def clear_launch(self, move: Move, application: Application) -> None:
        if any(OUR_NAME.fullmatch(name) for name in application.window_classes):
            raise Halt(Outcome.FAILED, "Desktop Agent never operates its own window; do that yourself.")
        names = [application.name, *application.window_classes]
        subject = Subject("launch", names, lambda name: application in self._launcher.find_all(name))
        self._clear_entering(move, subject, application.name, self._scope.has_application(application))

    def clear_switch(self, move: Move, window: Window) -> None:
        self._refuse_own(self._own_file_edited(window))
        name = f"{window.program} ({quoted(window.title)})"
        self._clear_entering(move, self._subject_in("focus", window), name, self._scope.has_window(window))

    def clear_call(self, move: Move, ready: ReadyCall) -> None:
        texts = (value for value in ready.values.values() if isinstance(value, str))
        runs_commands = ready.risk is not None and ready.risk.deed is Deed.COMMAND
        named_in = self._own_files.named_in_command if runs_commands else self._own_files.named_as
        self._refuse_own(self._own_files.among(ready.paths) or next(filter(None, map(named_in, texts)), None))
        values = [*map(str, ready.paths), *map(str, ready.values.values())]
        subject = Subject(f"plugin:{ready.call.name.lower()}", [ready.function.plugin], read_targets=lambda: values)
        risks = [*filter(None, (ready.risk, declared(move.risk) if move.risk else None))]
        self._obtain(decide(self._mandate.policy, subject, risks, ready.function.is_check), move.action.describe())

    def _deed_begun_by(self, aim: Aim, concern: Concern | None) -> ApprovedDeed | None:
        if (concern and concern.question) or not (concern or self._risks.saves_own_file(aim)):
            return None
        deed = concern.risk.deed if concern else Deed.OVERWRITE
        return ApprovedDeed(deed, aim.scene, frozenset(window.id for window in self._sight.windows()))

    def _clear_entering(self, move: Move, subject: Subject, program: str, is_in_scope: bool) -> None:
        elsewhere = Risk(Deed.OTHER_PROGRAM, f"This goes into {program}, a program that the task does not name")
        risks = [] if is_in_scope or move.is_named else [elsewhere]
        self._obtain(decide(self._mandate.policy, subject, risks), move.action.describe())

    def _obtain(self, ruling: Ruling, action: str, scene: Scene | None = None, target: Element | None = None) -> bool:
        self._refuse_denied(ruling, action)
        only_a_person = ruling.risk is not None and ruling.risk.always_asks
        if ruling.decision is Decision.ALLOW or (self._mandate.approve_all and not only_a_person):
            return False
        asker = f"Line {ruling.rule.line} of the policy asks first" if ruling.rule else "The policy asks at every step"
        reason = ruling.risk.reason if ruling.risk else asker
        if (grant := (reason, scene.window.id if scene and scene.window else None)) in self._granted:
            return False
        reply = self._person.ask(approval_question(f"{reason}. {action}?", scene, target.box if target else None))
        if reply is None:
            way = "run it where you can be asked" if only_a_person else "run it again with --yes"
            raise Halt(Outcome.NEEDS_APPROVAL, f"{reason}. {action} needs your approval; {way}.")
        if reply != "yes":
            raise Halt(Outcome.STOPPED, f"You did not approve: {reason}.")
        self._granted.add(grant)
        return True

    def _refuse_denied(self, ruling: Ruling, action: str) -> None:
        if ruling.decision is Decision.DENY and ruling.rule:
            where = f"{self._mandate.folders.policy_file}, line {ruling.rule.line}"
            raise Halt(Outcome.FAILED, f"The policy denies this step ({where}), so it was not taken: {action}.")

    def _refuse_own(self, path: Path | None) -> None:
        if path:
            reason = f"This step would reach Desktop Agent's own settings ({path}), which no run may; do it yourself."
            raise Halt(Outcome.FAILED, reason)

    def _own_file_edited(self, window: Window) -> Path | None:
        return None if self._kinds.of(window) is Kind.BROWSER else self._own_files.shown_by(window)

    def _own_file_reached(self, aim: Aim) -> Path | None:
        if not (window := aim.scene.window):
            return None
        own, typed, kind = self._own_files, self._risks.typed_by(aim), self._kinds.of(window)
        if shown := next(filter(None, map(self._own_file_edited, [window, *self._owners(window)])), None):
            return shown
        if kind is Kind.TERMINAL:
            return own.named_in_command(typed)
        if window.is_dialog or kind is Kind.FILE_MANAGER:
            seen = aim.scene.elements if own.has_name(typed) else aim.scene.known
            words = [window.title, typed, *(f"{one.name} {one.value or ''}" for one in seen)]
            return own.named_as(typed) or own.listed_in(" ".join(words))
        return None

    def _subject_of(self, aim: Aim) -> Subject:
        def targets() -> Sequence[str]:
            return [aim.tooltip or control.title for control in self._risks.controls(aim)]

        called = [*map(str, aim.action.targets), *([aim.action.keys] if isinstance(aim.action, Press) else [])]
        return replace(self._subject_in(aim.action.kind, aim.scene.window), read_targets=targets, called=called)

    def _subject_in(self, action: str, window: Window | None) -> Subject:
        if not window:
            return Subject(action)
        windows = [window, *self._owners(window)]
        titles, programs = [one.title for one in windows], [one.program for one in windows]
        return Subject(action, programs, partial(self._is_program, windows), titles)

    def _owners(self, window: Window) -> list[Window]:
        return [one for one in self._sight.windows() if one.id == window.owner] if window.owner else []

    def _is_program(self, windows: Sequence[Window], name: str) -> bool:
        return any(application.owns(window) for application in self._launcher.find_all(name) for window in windows)
