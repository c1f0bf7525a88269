"""Waits until a program has answered a commit."""

import time
from dataclasses import replace

from desktop_agent.domain.actions import WaitFor
from desktop_agent.domain.errors import LateRefusal
from desktop_agent.domain.outcomes import Verdict
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.wording import quoted
from desktop_agent.execution.answers.commit import Commit
from desktop_agent.execution.answers.reply import MOST_LINES_OF_A_MESSAGE, Reply
from desktop_agent.execution.answers.rules import LATEST_ANSWER_S, LONGEST_WORK_S, Ruling, ruling_on, unclear
from desktop_agent.execution.findings import Attempt, Finding, rejected
from desktop_agent.execution.reactions import reaction
from desktop_agent.execution.sight import Sight
from desktop_agent.execution.window_text import changes_behind, new_lines, new_lines_behind
from desktop_agent.safety.messages import MessageClassifier
from desktop_agent.safety.stop import Stop

_REPORT_LAG_S = 0.5
_CLOSING_S = 0.2
_MESSAGE_LAG_S = 1.0
"""Between a button coming back and the box with the answer being drawn."""


class AnswerWatcher:
    def __init__(self, sight: Sight, stop: Stop, classifier: MessageClassifier) -> None:
        self._sight = sight
        self._stop = stop
        self._classifier = classifier
        self._unanswered: Commit | None = None
        self._is_silent = False
        self._first_seen: dict[int, Scene] = {}
        self._last_seen: dict[int, Scene] = {}

    def await_answer(self, commit: Commit, seen: Finding, now: Scene) -> tuple[Finding, Scene]:
        """`seen` is the judge's finding on the input itself."""
        commit = replace(commit, earlier=dict(self._last_seen))
        busy_s: float | None = None
        for waited_s in self._stop.polls(LONGEST_WORK_S):
            if commit.patience_s and not seen.is_confirmed:
                seen = replace(reaction(commit.attempt, now), delay_s=waited_s)
            reply, read_s = Reply(commit, now, self._classifier), time.monotonic() - commit.at_s
            ruling = self._behind(reply) or ruling_on(reply, seen, busy_s is not None)
            if ruling.finding and not ruling.finding.is_confirmed and self._has_closed(now):
                now = self._sight.settled()  # What was read lay behind it.
                continue
            reply.note_absences()
            busy_s = read_s if ruling.is_busy else busy_s
            due_s = max(ruling.wait_s, 0 if ruling.finding or seen.is_confirmed else commit.patience_s)
            if busy_s is not None and not (ruling.is_busy or reply.lines):
                due_s = max(due_s, busy_s + _REPORT_LAG_S + _MESSAGE_LAG_S)
            if read_s >= due_s:
                break
            now = self._next_look(now)
        if commit.is_a_submission:
            # A program may take back its own word. In a table the next row looks out for that.
            is_last = not (commit.usual and commit.usual.is_followed)
            is_taken = (ruling.finding or seen).is_confirmed and bool(commit.form)
            self._unanswered = commit if ruling.is_silence or (is_taken and is_last) else None
            self._is_silent = ruling.is_silence
        return ruling.finding or seen, now

    def complaint(self, scene: Scene) -> str:
        """The words of a message box that reports a fault."""
        reply = Reply(Commit(Attempt(WaitFor(), replace(scene, window=None), frozenset())), scene, self._classifier)
        return reply.refusal if reply.is_a_box and not reply.offers_a_choice else ""

    def note(self, attempt: Attempt) -> None:
        """After each input."""
        if attempt.before.window and not attempt.before.popups:
            self._last_seen[attempt.before.window.id] = attempt.before
            self._first_seen.setdefault(attempt.before.window.id, attempt.before)

    def require_no_late_refusal(self, commit: Commit) -> None:
        """Before a table's row is committed. Raises LateRefusal if the program has complained since the row began."""
        now = commit.attempt.before
        if commit.usual and commit.usual.follows and now.window and (first := self._first_seen.get(now.window.id)):
            since = replace(commit, attempt=replace(commit.attempt, before=first))
            if message := Reply(since, now, self._classifier, new_lines(first, now)).refusal:
                raise LateRefusal(message)

    def note_result(self) -> None:
        """The result itself has been read back, so no late answer need be waited for."""
        self._unanswered = None

    def late_answer(self) -> Finding | None:
        """A record that seems to have been taken may yet be turned down."""
        commit, self._unanswered, looked_at = self._unanswered, None, None
        if not commit:
            return None
        # With no demo to go by, what shows at once may be the work's own effect.
        is_recorded = commit.usual and commit.usual.is_recorded
        expected: list[str] | None = [] if is_recorded and self._is_silent else None
        for _ in self._stop.polls(commit.at_s + LATEST_ANSWER_S - time.monotonic()):
            if self._sight.look() is looked_at:
                continue
            reply = self._reply_anywhere(commit, looked_at := self._sight.settled())
            reply.note_absences()
            if reply.refusal:
                return unclear([reply.refusal]) if reply.offers_a_choice else rejected(reply.refusal)
            if reply.is_praise or reply.usual or reply.lists_the_record:
                self._is_silent = False
            if not self._is_silent and commit.usual and commit.usual.is_followed:
                return None
            expected = reply.news if expected is None and not reply.is_a_box else expected or []
            late = [line for line in reply.news if line not in expected]
            if 0 < len(late) <= MOST_LINES_OF_A_MESSAGE and not replace(reply, read_elsewhere=late).is_praise:
                return unclear(late)
        return None

    def _has_closed(self, scene: Scene) -> bool:
        """A dialog leaves the screen a moment before it leaves the list of windows."""
        if not (scene.window and scene.window.is_dialog):
            return False
        self._stop.pause(_CLOSING_S)
        return all(one.id != scene.window.id for one in self._sight.windows())

    def _next_look(self, last: Scene) -> Scene:
        """After a change, or afresh after a while, since a report can lag behind the pixels."""
        if not self._sight.wait_until(lambda: self._sight.look() is not last, _REPORT_LAG_S):
            self._sight.forget()
            return self._sight.look()
        return self._sight.settled()

    def _reply_anywhere(self, commit: Commit, now: Scene) -> Reply:
        reply = Reply(commit, now, self._classifier)
        if not now.window or reply.is_in_the_same_window or reply.is_in_a_new_window:
            return reply
        lines = new_lines_behind(reply.before, now, now.window, commit.earlier.get(now.window.id))
        return replace(reply, read_elsewhere=lines)

    def _behind(self, reply: Reply) -> Ruling | None:
        """A dialog such as Replace stays as it is, and acts on the window that it belongs to."""
        commit, now = reply.commit, reply.now
        owner = next((one for one in self._sight.windows() if now.window and one.id == now.window.owner), None)
        if not (owner and commit.form and reply.is_in_the_same_window) or (commit.usual and commit.usual.shows):
            return None
        if (
            commit.expects_a_window
            or reply.lines
            or reply.is_grey
            or not (changes := changes_behind(reply.before, now, owner))
        ):
            return None
        earlier = commit.earlier.get(owner.id)
        if earlier and earlier.window and earlier.window.area != owner.area:
            return None  # It was laid out anew, so all of it has changed.
        if refusal := replace(reply, read_elsewhere=new_lines_behind(reply.before, now, owner)).refusal:
            return Ruling(rejected(refusal))
        return Ruling(Finding(Verdict.CONFIRMED, f"{quoted(owner.title)} changed.", changes=tuple(changes)))
