"""Carries out one move: locate, clear it with the policy, guard, act, wait, verify."""

import time
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from desktop_agent.domain.actions import Ask, Call, Click, Focus, Hover, Launch, Press, Read, Type, WaitFor
from desktop_agent.domain.coordinates import to_pixel, to_point
from desktop_agent.domain.desktop import Desktop
from desktop_agent.domain.elements import Role, State
from desktop_agent.domain.errors import Halt
from desktop_agent.domain.events import Question
from desktop_agent.domain.expectations import (
    Delivered,
    Expectation,
    OnDisk,
    Reacts,
    Shows,
    TextArrives,
    Titled,
    WindowCloses,
    WindowOpens,
)
from desktop_agent.domain.file_operations import FileChanges
from desktop_agent.domain.geometry import Pixel, Point
from desktop_agent.domain.outcomes import Outcome, Verdict
from desktop_agent.domain.planners import Move
from desktop_agent.domain.text_moves import AtSelection, CellEntry, Comparison, Copy, Paste, RangeKeys
from desktop_agent.domain.windows import Application
from desktop_agent.domain.wording import quoted
from desktop_agent.execution.address_guard import AddressGuard
from desktop_agent.execution.aiming import Aimed, Aiming
from desktop_agent.execution.answers.commit import Commit
from desktop_agent.execution.answers.watcher import AnswerWatcher
from desktop_agent.execution.approvals import Approvals, Mandate
from desktop_agent.execution.calls import prepare_call
from desktop_agent.execution.causes import Causes
from desktop_agent.execution.cell_writer import CellWriter
from desktop_agent.execution.clipboard_moves import ClipboardMoves
from desktop_agent.execution.commit_gate import CommitGate, may_commit
from desktop_agent.execution.entries import Entries
from desktop_agent.execution.field_reader import FieldReader
from desktop_agent.execution.file_changes import change_files
from desktop_agent.execution.findings import Attempt, Finding, Trace, not_located
from desktop_agent.execution.guard import Guard
from desktop_agent.execution.hands import Hands, InputAction
from desktop_agent.execution.judge import Judge
from desktop_agent.execution.open_menus import OpenMenus
from desktop_agent.execution.passwords import after_typing, before_typing, note_secrets_on_show, with_secrets
from desktop_agent.execution.programs import Programs
from desktop_agent.execution.prompts import Person
from desktop_agent.execution.range_selector import RangeSelector
from desktop_agent.execution.reactions import changed_itself
from desktop_agent.execution.readback import is_multiline, value_of
from desktop_agent.execution.sight import Sight
from desktop_agent.execution.text_channel import TextChannel
from desktop_agent.execution.text_writer import TextWriter
from desktop_agent.execution.tooltips import doubt_about_guess, is_a_guess, tooltip_agrees
from desktop_agent.execution.typing_guard import NotTaken, guarding_field
from desktop_agent.safety.aims import Aim
from desktop_agent.safety.controls import is_nameless
from desktop_agent.safety.stop import Stop


class Executor:
    def __init__(self, desktop: Desktop, sight: Sight, person: Person, stop: Stop, mandate: Mandate) -> None:
        self._desktop = desktop
        self._sight = sight
        self._person = person
        self._stop = stop
        self._hands = Hands(desktop, stop)
        self._programs = Programs(desktop, sight, stop)
        self._guard = Guard(desktop.windows, self._programs, sight)
        self._address_guard = AddressGuard(desktop.launcher, mandate.task)
        self._aiming = Aiming(sight, self._guard, stop)
        self.approvals = Approvals(mandate, desktop.launcher, sight, person)
        self._menus = OpenMenus(sight, self._guard, self._hands)
        self._answers = AnswerWatcher(sight, stop, mandate.messages)
        self._judge = Judge(sight, desktop.windows, stop, self._answers.complaint)
        self._causes = Causes(sight, desktop.windows, stop)
        self._entries = Entries()
        channel = TextChannel(desktop, sight, self._hands, self._guard, stop)
        self._fields = FieldReader(channel, sight)
        self._cells = CellWriter(channel, sight)
        self._ranges = RangeSelector(channel, sight, desktop.selection)
        self._clipboard = ClipboardMoves(channel, sight)
        self._texts = TextWriter(channel, self._fields, sight)
        self._gate = CommitGate(self._entries, self._fields, sight, self._hands, self._guard, person, mandate.risks)
        stop.on_resume = self.bring_work_forward

    def bring_work_forward(self) -> None:
        self._guard.bring_work_forward()

    def last_look(self) -> Finding | None:
        """Once the planner has finished: what has come to speak against steps that were confirmed."""
        late = self._answers.late_answer() or self._causes.last_doubt()
        return late or (self._gate.altered(self._sight.look()) if any(self._entries) else None)

    def carry_out(self, move: Move, trace: Trace) -> Finding:
        move = with_secrets(move)
        self.approvals.begin_move(trace.before)
        if isinstance(move, Comparison):
            right = Verdict.UNCONFIRMED if move.is_partial else Verdict.CONFIRMED
            return Finding(right if move.is_right else Verdict.REFUTED, move.detail, is_exact=True)
        if isinstance(move, FileChanges):
            return self._change_files(move, trace)
        match action := move.action:
            case Launch():
                return self._launch(move, action, trace)
            case Focus():
                return self._programs.switch(action, move.patience_s, partial(self.approvals.clear_switch, move))
            case Ask():
                return self._ask(action)
            case Call():
                return self._call(move, action, trace)
            case Read() | WaitFor():
                return self._observe(move, trace)
        if not isinstance(action, InputAction):
            return Finding(Verdict.NOT_FOUND, f"This version cannot carry out {quoted(action.kind)}.")
        return self._hands.despite_pauses(lambda: self._give_input(move, trace))

    def _launch(self, move: Move, action: Launch, trace: Trace) -> Finding:
        def clear(application: Application) -> None:
            self.approvals.clear_launch(move, application)
            trace.input_began = True

        return self._programs.launch(action.program, clear)

    def _call(self, move: Move, action: Call, trace: Trace) -> Finding:
        if isinstance(ready := prepare_call(action, self._stop), Finding):
            return ready
        if not ready.function.is_check:
            self._gate.require_no_doubt(trace.before, action.describe())
        self.approvals.clear_call(move, ready)
        trace.input_began = True
        finding = ready.carry_out(move.patience_s)
        self._sight.forget()
        if move.expect and finding.verdict is Verdict.UNCONFIRMED:
            return replace(self._await(move.expect, move, move.patience_s, trace), value=finding.value)
        return finding

    def _change_files(self, move: FileChanges, trace: Trace) -> Finding:
        self.approvals.clear_files(move)
        if move.is_only_for_leave:
            return Finding(Verdict.UNCONFIRMED, "The policy allows it.")
        trace.input_began = True
        return change_files(move.operations, self._stop)

    def _give_input(self, move: Move, trace: Trace) -> Finding:
        del trace.marks[1:]
        action, resting = move.action, self._desktop.pointer.position()
        if isinstance(aimed := self._cleared_aim(move, trace), Finding):
            return aimed
        attempt, points = aimed.attempt, aimed.points
        trace.marks.append(time.monotonic())
        self._guard.require_reachable(attempt.before, aimed.touched, needs_keyboard=action.kind in ("type", "press"))
        if misdirected := self._address_guard.refusal(move, attempt):
            return misdirected
        if move.answer:
            self._answers.require_no_late_refusal(Commit(attempt, self._entries.in_form(attempt.before), move.answer))
        trace.input_began = True
        if isinstance(action, Type) and points:
            attempt = self._enter_field(attempt, points[0])
        attempt = replace(attempt, pointed_at=tuple(to_pixel(p, attempt.before.frame) for p in (resting, *points)))
        if not isinstance(action, Type | Hover):
            note_secrets_on_show(attempt.before)
        before_typing(action, attempt.element, attempt.before)
        trace.expected = _expected_of(move)
        finding = self._act(move, attempt, points, trace.expected)
        self._sight.forget()
        self._menus.note(aimed, is_harmless=self.approvals.note_input())
        trace.marks.append(time.monotonic())
        if finding:
            trace.after = self._sight.settled(0.05)
            after_typing(action, attempt.element, attempt.before, trace.after)
        else:
            finding = self._judged(move, attempt, trace.expected, trace)
        assert trace.after
        self._entries.note(attempt, trace.expected, finding, trace.after)
        self._gate.note(move, attempt, finding)
        self._answers.note(attempt)
        self._causes.note(attempt, trace.after)
        return finding

    def _act(self, move: Move, attempt: Attempt, points: Sequence[Point], expected: Expectation) -> Finding | None:
        """A finding where the way of giving the input also reads it back."""
        action, scene = attempt.action, attempt.before
        if isinstance(move, AtSelection):
            self._hands.without_repeating(partial(self._clipboard.move_caret, move.selecting, scene))
        if isinstance(move, Copy):
            return self._hands.without_repeating(partial(self._clipboard.copy, move, scene))
        if isinstance(move, Paste):
            return self._hands.without_repeating(partial(self._clipboard.paste, move, scene))
        if isinstance(move, RangeKeys):
            reach = partial(self._hands.perform, action, points, self._guard.watching_focus(scene))
            return self._hands.without_repeating(partial(self._ranges.give, move, scene, reach))
        if isinstance(move, CellEntry) and isinstance(action, Type):
            return self._hands.without_repeating(partial(self._cells.write, scene, action.text, move.kind))
        if isinstance(action, Type) and self._texts.paste(attempt, expected):
            if isinstance(expected, TextArrives):
                return self._hands.without_repeating(partial(self._texts.arrival, attempt, action))
            return None
        return self._send(attempt, points)

    def _send(self, attempt: Attempt, points: Sequence[Point]) -> Finding | None:
        """A finding only if typing was broken off."""
        before_key = self._guard.watching_focus(attempt.before)
        try:
            if isinstance(attempt.action, Type) and attempt.element:
                before_key = guarding_field(attempt.element, self._sight, self._desktop.windows, before_key)
            self._hands.perform(attempt.action, points, before_key, is_multiline(attempt.element))
        except NotTaken as refusal:
            return Finding(Verdict.REFUTED, str(refusal))
        return None

    def _judged(self, move: Move, attempt: Attempt, expected: Expectation, trace: Trace) -> Finding:
        action, commit = attempt.action, self._commit_of(move, attempt, expected)
        patience_s = 0 if commit and commit.patience_s else move.patience_s
        finding, trace.after = self._judge.await_effect(attempt, expected, patience_s)
        after_typing(action, attempt.element, attempt.before, trace.after)
        if isinstance(action, Type) and isinstance(expected, TextArrives):
            exact = self._hands.despite_pauses(partial(self._fields.reviewed, finding, attempt, action, trace.after))
            trace.after = trace.after if exact is finding else self._sight.settled(0.05)
            return exact
        if commit and not finding.rejection:
            finding, trace.after = self._answers.await_answer(commit, finding, trace.after)
        if isinstance(action, Click | Press) and (commit or isinstance(expected, Reacts)):
            finding = self._causes.reviewed(finding, attempt, trace.after, move.proves and not move.is_probe)
        if isinstance(expected, Reacts):
            finding = self._reviewed(finding, attempt, trace)
        if commit and finding.is_confirmed:
            self._entries.drop(commit.form)
        return finding

    def _commit_of(self, move: Move, attempt: Attempt, expected: Expectation) -> Commit | None:
        """None unless the program's answer to the input is what would prove it."""
        if not move.answer and not (
            isinstance(expected, Reacts | WindowCloses | WindowOpens) and may_commit(move, attempt)
        ):
            return None
        is_in_a_menu = bool(attempt.before.popups) and isinstance(attempt.action, Click)
        if is_in_a_menu and not move.answer:  # What the menu covered would pass for an answer.
            return None
        form = self._entries.in_form(attempt.before)
        awaits_reaction = isinstance(expected, Reacts) and bool(form or move.answer)
        patience_s = move.patience_s if awaits_reaction else 0
        return Commit(
            attempt, form, move.answer, time.monotonic(), patience_s, isinstance(expected, WindowCloses | WindowOpens)
        )

    def _cleared_aim(self, move: Move, trace: Trace) -> Aimed | Finding:
        """Answering takes the person to another window, so after a question the target is found afresh."""
        while isinstance(aimed := self._aiming.aim(move, trace), Aimed):
            self.approvals.require_undenied(aimed.aim)
            if self._needs_tooltip(aimed.aim, trace):
                self._guard.require_reachable(aimed.aim.scene, aimed.points, needs_keyboard=False)
                self._hands.move(aimed.points[0])
                trace.tooltip = self._sight.tooltip()
            looked_again = self._gate.clear(move, aimed.attempt)
            aim = replace(aimed.aim, tooltip=trace.tooltip)
            judged = replace(move, risk=move.risk or doubt_about_guess(move, aim, trace.grounding))
            if not looked_again and not self.approvals.clear_input(judged, aim):
                break
            self._sight.forget()
            if not self._menus.restore(aimed.aim.scene):
                return Finding(Verdict.NOT_FOUND, "The menu closed while you were asked, and did not open again.")
        return aimed

    def _needs_tooltip(self, aim: Aim, trace: Trace) -> bool:
        """To confirm a guess, or because nothing else says what an icon does."""
        if not (isinstance(aim.action, Click) and aim.element and trace.grounding):
            return False
        may_press = aim.action.button == "left" and not aim.scene.popups
        return is_a_guess(trace.grounding) or (may_press and is_nameless(aim.element, aim.scene))

    def _reviewed(self, finding: Finding, attempt: Attempt, trace: Trace) -> Finding:
        """That the screen reacted is weak evidence."""
        action = attempt.action
        if finding.verdict is Verdict.NO_EFFECT and isinstance(action, Click):
            finding = self._look_without_highlight(attempt, trace) or finding
        if finding.verdict is not Verdict.CONFIRMED:
            return finding
        was_a_guess = trace.grounding is not None and is_a_guess(trace.grounding)
        if isinstance(action, Click) and was_a_guess and not tooltip_agrees(action.target, trace.tooltip):
            doubt = f"I took a likeness for {quoted(action.target)}; it reacted, but nothing confirmed its name."
            return Finding(Verdict.UNCONFIRMED, doubt)
        if self._hands.person_joined_in:
            return Finding(Verdict.UNCONFIRMED, "You used the desktop meanwhile, so the change may be yours.")
        return finding

    def _enter_field(self, attempt: Attempt, point: Point) -> Attempt:
        """Click the field, so that what the click changes is not taken for the text arriving."""
        field = attempt.element
        if field and State.FOCUSED in field.states and field.source == "accessibility":
            return attempt
        self._hands.click(point)
        if attempt.before.window:
            self._desktop.windows.wait_until_idle(attempt.before.window, 5)
        # Enter and Tab move the focus on, and must not overtake what the program does late about the click.
        moves_on = isinstance(attempt.action, Type) and any(key in attempt.action.text for key in "\n\t")
        scene = self._sight.settled(quiet_s=0.15 if moves_on else 0.05)
        self._guard.require_reachable(attempt.before, (), needs_keyboard=True)
        return replace(attempt, before=replace(scene, read_accessible=lambda: attempt.before.accessible))

    def _look_without_highlight(self, attempt: Attempt, trace: Trace) -> Finding | None:
        scene = attempt.before
        if scene.popups:
            return None
        self._hands.move(to_point(Pixel(scene.region.center.x, scene.region.top + 2), scene.frame))
        trace.after = self._sight.settled(quiet_s=0.3)
        was_under_pointer = attempt.element and attempt.element.box.grown(12).contains(attempt.pointed_at[0])
        if was_under_pointer or not changed_itself(attempt, trace.after):
            return None
        if attempt.element and attempt.element.role is Role.BUTTON:  # Some styles tint the button that has the focus.
            return Finding(Verdict.UNCONFIRMED, f"Only the look of {quoted(attempt.element.title)} itself changed.")
        return Finding(Verdict.CONFIRMED, "Its look changed.")

    def _observe(self, move: Move, trace: Trace) -> Finding:
        action = move.action
        patience_s = action.timeout_s if isinstance(action, WaitFor) else move.patience_s
        self._guard.bring_work_forward()
        for target in action.targets:
            trace.before, trace.grounding = self._sight.locate(target, patience_s, move.grounder)
            if isinstance(action, WaitFor) and trace.grounding.status != "not_found":
                return Finding(Verdict.CONFIRMED, f"{quoted(target)} shows.")
            if not trace.grounding.match:
                return not_located(target, trace.grounding)
            self.approvals.clear_reading(Aim(action, trace.before, trace.grounding.match.element))
            value = value_of(trace.grounding.match.element, trace.before)
            if is_a_guess(trace.grounding) and not value:
                return Finding(
                    Verdict.NOT_FOUND, f"Only a picture is like {quoted(target)}, and it has nothing to read."
                )
            return Finding(Verdict.CONFIRMED, f"It reads {quoted(value)}.", value)
        if not move.expect:
            self._stop.pause(patience_s)
            return Finding(Verdict.CONFIRMED, f"Waited {patience_s:g} s.")
        return self._await(move.expect, move, patience_s, trace)

    def _await(self, expected: Expectation, move: Move, patience_s: float, trace: Trace) -> Finding:
        trace.expected = expected
        attempt = Attempt(move.action, trace.before, frozenset(window.id for window in self._sight.windows()))
        finding, trace.after = self._judge.await_effect(attempt, expected, patience_s)
        self._entries.note(attempt, expected, finding, trace.after)
        if finding.is_confirmed and isinstance(expected, OnDisk | Shows | Titled):
            self._answers.note_result()
        return finding

    def _ask(self, action: Ask) -> Finding:
        reply = self._person.ask(Question(text=action.question, choices=action.choices))
        if reply is None:
            raise Halt(Outcome.NEEDS_ANSWER, action.question)
        return Finding(Verdict.UNCONFIRMED, f"You answered {quoted(reply)}.", reply)


def _expected_of(move: Move) -> Expectation:
    if isinstance(action := move.action, Type):
        # A planner cannot waive reading back a field's whole value.
        is_waived = isinstance(move.expect, Delivered) and action.replace and action.text.isprintable()
        return TextArrives() if is_waived or not move.expect else move.expect
    return move.expect or (Delivered() if isinstance(action, Hover) else Reacts())
