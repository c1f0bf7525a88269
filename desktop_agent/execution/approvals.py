"""Holds each step against the policy, and asks the person where it says so. Every method raises Halt to refuse."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from desktop_agent.domain.actions import Click, Drag, Press, Type
from desktop_agent.domain.desktop import Launcher
from desktop_agent.domain.elements import Element
from desktop_agent.domain.errors import Halt
from desktop_agent.domain.file_operations import FileChanges, Operation
from desktop_agent.domain.folders import Folders
from desktop_agent.domain.outcomes import Outcome
from desktop_agent.domain.planners import Approval, CallStarted, Move
from desktop_agent.domain.policy import Decision, Deed, Mode, Policy, Risk
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.windows import Application, Window
from desktop_agent.domain.wording import folded, quoted
from desktop_agent.execution.calls import ReadyCall
from desktop_agent.execution.prompts import Person, approval_question, in_full
from desktop_agent.execution.sight import Sight
from desktop_agent.safety.aims import Aim, Concern
from desktop_agent.safety.confirmations import ApprovedDeed
from desktop_agent.safety.messages import MessageClassifier
from desktop_agent.safety.own_files import OUR_NAME, OwnFiles, first_hidden
from desktop_agent.safety.program_kinds import Kind, ProgramKinds
from desktop_agent.safety.risk_classifier import RiskClassifier
from desktop_agent.safety.risks import Risks, declared
from desktop_agent.safety.rules import Ruling, Subject, decide
from desktop_agent.safety.scope import Scope
from desktop_agent.safety.shown import Shown
from desktop_agent.safety.sites import Sites

_MOST_QUESTIONS_FOR_A_MOVE = 4
_PLAN = "Carry out this plan:"


@dataclass(frozen=True)
class Mandate:
    """All that the person gave a run, and what reads for it. Nothing that is read from the screen changes it."""

    task: str
    policy: Policy
    folders: Folders
    messages: MessageClassifier
    risks: RiskClassifier
    approve_all: bool = False
    is_replay: bool = False
    """The person showed or wrote its steps, and with them the sites that it goes to."""


@dataclass(frozen=True)
class _Cleared:
    aim: Aim
    concern: Concern | None
    deed: ApprovedDeed | None
    """What the input begins."""
    host: str


class Approvals:
    def __init__(self, mandate: Mandate, launcher: Launcher, sight: Sight, person: Person) -> None:
        self._mandate = mandate
        self._launcher = launcher
        self._sight = sight
        self._person = person
        self._kinds = ProgramKinds(launcher)
        self._scope = Scope(mandate.task, launcher, sight.windows())
        self._risks = Risks(self._kinds, mandate.risks, sight.windows, sight.home)
        self._sites = Sites(mandate.task)
        self._own_files = OwnFiles(mandate.folders, sight.home)
        self._deed: ApprovedDeed | None = None
        self._cleared: _Cleared | None = None
        self._last_touched = ""
        self._granted: list[Shown] = []
        """For the move in hand, which is aimed again after a question or a pause."""
        self._call: CallStarted | None = None
        self._plan_deeds: set[Deed] = set()
        self._file_operations: set[Operation] = set()
        self._loop_presses: set[tuple[Deed, str]] = set()

    def begin_call(self, call: CallStarted) -> None:
        self._call = call
        if not (call.is_in_a_loop or call.is_rehearsed):
            self._loop_presses.clear()

    def clear_plan(self, approval: Approval) -> bool:
        """Whether the person was asked. A yes holds for rehearsed calls, and for the controls that a loop names."""
        deeds = ((self._mandate.risks.deed_of_label(name), name) for name in approval.pressed)
        presses = [(deed, name) for deed, name in deeds if deed]
        risks = [*approval.risks, *(Risk(deed, f"This presses {quoted(name)} each time") for deed, name in presses)]
        if not risks:
            return False
        self._granted.clear()
        self._call = None
        subject = self._subject_in("plan", self._sight.look().window)
        was_asked = self._obtain(self._rulings(subject, risks), "\n".join([_PLAN, *approval.lines]))
        self._plan_deeds |= {risk.deed for risk in approval.risks} - {Deed.OTHER_RISK}  # That one is for its size.
        self._loop_presses |= {(deed, folded(name)) for deed, name in presses}
        return was_asked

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
        if isinstance(aim.action, Click | Press) or (isinstance(aim.action, Type) and "\n" in aim.action.text):
            self._mandate.messages.require_model()
        told = declared(move.risk) if move.risk else None
        concern = self._risks.concern(aim) or (Concern(told, aim.element) if told else None)
        host = self._foreign_host(aim)
        elsewhere = (
            Risk(Deed.OTHER_PROGRAM, f"This goes to {host}, a site that the task does not name") if host else None
        )
        risks = list(dict.fromkeys(filter(None, (concern.risk if concern else None, told, elsewhere))))
        subject, control = self._subject_of(aim), (concern and concern.control) or aim.element
        self._refuse_denied(decide(self._mandate.policy, subject, risks), move.action.describe())
        if concern and self._deed and self._deed.covers(concern, aim.scene):
            risks = [one for one in risks if one.deed not in (concern.risk.deed, self._deed.deed)]
        is_a_command = concern is not None and concern.risk.deed is Deed.COMMAND
        action = in_full(move.action, self._risks.focus_in(aim.scene).typed if is_a_command else "")
        self._cleared = _Cleared(aim, concern, self._deed_begun_by(aim, concern, action), host)
        return self._obtain(self._rulings(subject, risks), action, aim.scene, control)

    def note_input(self) -> bool:
        """What was cleared last has been given. Whether it was harmless."""
        assert self._cleared
        aim, concern, earlier = self._cleared.aim, self._cleared.concern, self._deed
        if earlier and concern and earlier.covers(concern, aim.scene):
            self._deed = None  # A further question is about something more.
        elif isinstance(aim.action, Click | Drag | Press | Type):
            self._deed = earlier if earlier and earlier.goes_on_in(aim.scene) and not concern else self._cleared.deed
        self._sites.admit(self._cleared.host)
        self._risks.note(aim)
        if isinstance(aim.action, Click | Type) and not aim.scene.popups:
            self._last_touched = aim.element.title if aim.element else self._risks.focus_in(aim.scene).typed
        return not concern

    def clear_reading(self, aim: Aim) -> None:
        ruling = decide(self._mandate.policy, self._subject_of(aim), is_passive=True)
        self._obtain([ruling], aim.action.describe(), aim.scene, aim.element)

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
        self._deed = None
        self._obtain(self._rulings(subject, risks, ready.function.is_check), in_full(move.action))

    def clear_files(self, move: FileChanges) -> None:
        if not move.is_only_for_leave and self._file_operations.issuperset(move.operations):
            return
        paths = [path for one in move.operations for path in one.paths]
        self._refuse_own(
            self._own_files.among(paths) or self._own_files.within(one.source for one in move.operations if one.source)
        )
        bins = [one.source for one in move.operations if one.kind == "bin"]
        replaces = any(one.target in bins for one in move.operations if one.kind == "write")
        risks = [Risk(Deed.OVERWRITE if replaces else Deed.DELETE, "This moves files to the bin")] * bool(bins)
        if hidden := first_hidden(paths, self._sight.home):
            reason = f"{hidden} is hidden, or among the settings of programs"
            risks.append(Risk(Deed.OTHER_RISK, reason))
        subject = replace(
            self._subject_in("files", self._sight.look().window), read_targets=lambda: list(map(str, paths))
        )
        self._deed = None
        self._obtain(self._rulings(subject, risks), in_full(move.action))
        self._file_operations = set(move.operations)

    def _rulings(self, subject: Subject, risks: Sequence[Risk], is_passive: bool = False) -> list[Ruling]:
        each = [[risk] for risk in risks] or [[]]
        return [decide(self._mandate.policy, subject, one, is_passive) for one in each]

    def _deed_begun_by(self, aim: Aim, concern: Concern | None, action: str) -> ApprovedDeed | None:
        if (concern and concern.question) or not (concern or self._risks.saves_own_file(aim)):
            return None
        deed, reason = (concern.risk.deed, concern.risk.reason) if concern else (Deed.OVERWRITE, "")
        control, windows = (concern and concern.control) or aim.element, self._sight.windows()
        titles = [one.title for one in self._owners(aim.scene.window)] if aim.scene.window else []
        return ApprovedDeed(
            deed,
            aim.scene,
            frozenset(window.id for window in windows),
            Shown.of(f"{reason} {action}", aim.scene, control),
            aim.tooltip or (aim.element.name if aim.element else ""),
            " ".join([self._last_touched, self._risks.typed_by(aim), *titles]),
        )

    def _foreign_host(self, aim: Aim) -> str:
        window = aim.scene.window
        if self._mandate.is_replay or not window or window.is_dialog or self._kinds.of(window) is not Kind.BROWSER:
            return ""
        return self._sites.foreign_host(aim, self._risks.focus_in(aim.scene), self._risks.typed_by(aim))

    def _clear_entering(self, move: Move, subject: Subject, program: str, is_in_scope: bool) -> None:
        self._deed = None
        elsewhere = Risk(Deed.OTHER_PROGRAM, f"This goes into {program}, a program that the task does not name")
        risks = [] if is_in_scope or move.is_named else [elsewhere]
        self._obtain([decide(self._mandate.policy, subject, risks)], move.action.describe())

    def _obtain(
        self, rulings: Sequence[Ruling], action: str, scene: Scene | None = None, target: Element | None = None
    ) -> bool:
        """One question gives every reason for asking."""
        for ruling in rulings:
            self._refuse_denied(ruling, action)
        asking = [one for one in rulings if one.decision is not Decision.ALLOW and not self._is_in_plan(one, target)]
        only_a_person = any(one.risk and one.risk.always_asks for one in asking)
        if not asking or (self._mandate.approve_all and not only_a_person):
            return False
        reason = ". ".join(dict.fromkeys(map(_reason_for, asking)))
        shown = Shown.of(f"{reason}. {action}?", scene, target)
        if self._granted and self._granted[-1].holds_for(shown):
            return False
        if len(self._granted) >= _MOST_QUESTIONS_FOR_A_MOVE:
            raise Halt(Outcome.FAILED, f"The window changed each time you approved, so this was not done: {action}.")
        lead = "The window has changed since you approved. " if self._granted else ""
        question = approval_question(lead + shown.question, scene, target.box if target else None)
        reply = self._person.ask(question.model_copy(update={"is_about_the_plan": action.startswith(_PLAN)}))
        if reply is None:
            way = "run it where you can be asked" if only_a_person else "run it again with --yes"
            raise Halt(Outcome.NEEDS_APPROVAL, f"{reason}. {_as_one_line(action)} needs your approval; {way}.")
        if reply != "yes":
            raise Halt(Outcome.STOPPED, f"You did not approve: {reason}.")
        self._granted.append(shown)
        return True

    def _is_in_plan(self, ruling: Ruling, target: Element | None) -> bool:
        """A rule of the person's own, or the mode that asks at every step, still asks."""
        call, risk = self._call, ruling.risk
        if not (call and risk) or risk.always_asks or ruling.rule or self._mandate.policy.mode is Mode.ASK_EVERY_STEP:
            return False
        if call.is_an_undo:
            return risk.deed is not Deed.OTHER_PROGRAM
        if call.is_rehearsed and risk.deed in self._plan_deeds:
            return True
        return (
            (call.is_in_a_loop or call.is_rehearsed)
            and target is not None
            and (risk.deed, folded(target.title)) in self._loop_presses
        )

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


def _as_one_line(action: str) -> str:
    head, *lines = action.split("\n")
    return f"The plan ({'; '.join(map(str.strip, lines))})" if head == _PLAN else action


def _reason_for(ruling: Ruling) -> str:
    if ruling.risk:
        return ruling.risk.reason
    return f"Line {ruling.rule.line} of the policy asks first" if ruling.rule else "The policy asks at every step"
