"""Waits until a program has answered a commit, and judges that answer."""

import re
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from desktop_agent.domain.actions import WaitFor
from desktop_agent.domain.elements import TAKES_TYPING, Role
from desktop_agent.domain.outcomes import Verdict
from desktop_agent.domain.planners import UsualAnswer
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.wording import folded, quoted, squeezed
from desktop_agent.execution.entries import Entry, twin_of
from desktop_agent.execution.findings import Attempt, Finding, rejected
from desktop_agent.execution.reactions import reaction
from desktop_agent.execution.sight import Sight
from desktop_agent.execution.window_text import (
    MOST_LINES_OF_A_MESSAGE,
    all_lines,
    changed_behind,
    is_a_message_box,
    is_greyed,
    is_same_wording,
    new_lines,
    new_lines_behind,
    without_values,
    wording,
)
from desktop_agent.perception.changes import changed_boxes
from desktop_agent.safety.messages import MessageClassifier, MessageKind
from desktop_agent.safety.stop import Stop
from desktop_agent.safety.vocabulary import says

LATEST_ANSWER_S = 6.0
"""How long silence must last to count as an answer."""
_LONGEST_WORK_S = 30.0
_REPORT_LAG_S = 0.5
_MOST_LINES_CLASSIFIED = 12
_MOST_WORDS_OF_A_MESSAGE = 60
_CLOCK = re.compile(r"[\d\W]*\d:\d\d[\d\W]*(?:[AP]M)?")
_STAND_IN = "Anna"
"""For a typed value, whose own words must not decide what a message means."""


@dataclass(frozen=True)
class Commit:
    attempt: Attempt
    form: Sequence[Entry]
    """What was entered for it. Empty for a bare click."""
    usual: UsualAnswer | None
    at_s: float
    patience_s: float = 0
    """How long any reaction may take, where the judge has not waited for one."""
    earlier: Mapping[int, Scene] = field(default_factory=dict)
    """The run's last look at each window."""

    @property
    def values(self) -> list[str]:
        return [one.value for one in self.form] + list(self.usual.values if self.usual else ())

    @property
    def is_a_submission(self) -> bool:
        return bool(self.form or self.usual)


@dataclass(frozen=True)
class _Answer:
    """What one look says."""

    finding: Finding | None
    """None leaves the step as the judge found it."""
    wait_s: float = 0
    """It stands only if it is still so this long after the commit."""
    is_silence: bool = False
    """Nothing speaks against it, but nothing says that the record was taken."""


class Answers:
    def __init__(self, sight: Sight, stop: Stop, classifier: MessageClassifier) -> None:
        self._sight = sight
        self._stop = stop
        self._classifier = classifier
        self._unanswered: Commit | None = None
        self._last_seen: dict[int, Scene] = {}

    def await_answer(self, commit: Commit, first: Finding, now: Scene) -> tuple[Finding, Scene]:
        """`first` is the judge's finding on the input itself."""
        commit = replace(commit, earlier=dict(self._last_seen))
        was_busy, read_s, read, seen = False, 0.0, None, first
        for waited_s in self._stop.polls(_LONGEST_WORK_S):
            if now is not read:
                if commit.patience_s and not seen.is_confirmed:
                    seen = replace(reaction(commit.attempt, now), delay_s=waited_s)
                answer, is_busy = self._read(commit, seen, now, was_busy)
                was_busy, read_s, read = was_busy or is_busy, time.monotonic(), now
            has_reacted = answer.finding or seen.is_confirmed
            if read_s - commit.at_s >= max(answer.wait_s, 0 if has_reacted else commit.patience_s):
                break
            if time.monotonic() - read_s > _REPORT_LAG_S:
                self._sight.forget()
            if self._sight.look() is not now:
                now = self._sight.settled()
        if commit.is_a_submission:
            self._unanswered = commit if answer.is_silence else None
        return answer.finding or seen, now

    def complaint(self, scene: Scene) -> str:
        """The words of a message box that reports a fault."""
        if not (scene.window and is_a_message_box(scene)):
            return ""
        bare = Commit(Attempt(WaitFor(), scene, frozenset()), (), None, 0)
        return self._refusal_in(all_lines(scene) or [scene.window.title], bare, scene)

    def note(self, attempt: Attempt) -> None:
        """After each input."""
        if attempt.before.window and not attempt.before.popups:
            self._last_seen[attempt.before.window.id] = attempt.before

    def note_result(self) -> None:
        """The result itself has been read back, so no late answer need be waited for."""
        self._unanswered = None

    def late_answer(self) -> Finding | None:
        """A form that was emptied or closed without a word may yet be turned down."""
        commit, self._unanswered, read, first = self._unanswered, None, None, None
        if not commit:
            return None
        for _ in self._stop.polls(commit.at_s + LATEST_ANSWER_S - time.monotonic()):
            if self._sight.look() is read:
                continue
            lines = self._lines_since(commit, read := self._sight.settled())
            news = _news([line for line in lines if not self._is_usual(line, commit)], commit)
            if message := self._refusal_in(news, commit, read):
                return rejected(message)
            if self._says(lines, commit, MessageKind.SUCCESS) or _lists_the_record(commit, lines, news):
                return None
            # With no demo, what showed at once may be the work's own effect.
            first = first if first is not None else [] if commit.usual and commit.usual.is_recorded else news
            if 0 < len(late := [line for line in news if line not in first]) <= MOST_LINES_OF_A_MESSAGE:
                return _unclear(late)
        return None

    def _lines_since(self, commit: Commit, now: Scene) -> list[str]:
        before = commit.attempt.before
        if not now.window or _is_same_window(before, now) or now.window.id not in commit.attempt.open_windows:
            return new_lines(before, now) if _is_same_window(before, now) or is_a_message_box(now) else []
        return new_lines_behind(before, now, now.window, commit.earlier.get(now.window.id))

    def _behind(self, commit: Commit, now: Scene) -> _Answer | None:
        """A dialog such as Replace stays, and acts on the window that it belongs to."""
        before = commit.attempt.before
        owner = next((one for one in self._sight.windows() if now.window and one.id == now.window.owner), None)
        if not (owner and _is_same_window(before, now) and changed_behind(before, now, owner)):
            return None
        lines = [line for line in new_lines_behind(before, now, owner) if not self._is_usual(line, commit)]
        if message := self._refusal_in(_news(lines, commit), commit, now):
            return _Answer(rejected(message))
        return _Answer(Finding(Verdict.CONFIRMED, f"{quoted(owner.title)} changed."))

    def _read(self, commit: Commit, seen: Finding, now: Scene, was_busy: bool) -> tuple[_Answer, bool]:
        """The answer, and whether the program is still at work."""
        before, button = commit.attempt.before, commit.attempt.element
        went_back = now.window and now.window.id in commit.attempt.open_windows and not _is_same_window(before, now)
        is_a_page = not _is_same_window(before, now) and not is_a_message_box(now)
        lines = [] if went_back or is_a_page else new_lines(before, now, also_drawn=commit.is_a_submission)
        lines = [line for line in lines if not _CLOCK.fullmatch(line)]
        usual = [line for line in lines if self._is_usual(line, commit)]
        news = _news([line for line in lines if line not in usual], commit)
        is_grey = bool(button and is_greyed(button, before, now))
        is_pressed = button is not None and button.role in (Role.BUTTON, Role.TEXT)
        if not (commit.is_a_submission or is_pressed or is_a_message_box(now)):
            return _Answer(None), False  # A link or a key brings up content, which may say anything.
        if message := self._refusal_in(news, commit, now):
            is_sure = commit.is_a_submission or was_busy or is_grey or is_a_message_box(now)
            return _Answer(rejected(message) if is_sure else _unclear([message])), False
        few = lines if len(lines) <= MOST_LINES_OF_A_MESSAGE else []
        if at_work := next(filter(self._tells_of_work, [*few, *_new_caption(commit, now)]), None):
            finding = Finding(Verdict.UNCONFIRMED, f"The program still says {quoted(at_work, 160)}.")
            if commit.is_a_submission or is_grey:
                return _Answer(finding, _LONGEST_WORK_S), True
            return _Answer(None, LATEST_ANSWER_S), True
        if commit.form and not lines and not is_grey and (behind := self._behind(commit, now)):
            return behind, False
        if commit.usual:
            answer = self._against_the_demo(commit, seen, now, lines, usual, news, was_busy)
        else:
            answer = self._by_itself(commit, seen, now, lines, news, was_busy)
        is_praised = bool(usual) or self._says(news, commit, MessageKind.SUCCESS)
        stays_grey = commit.usual.greyed if commit.usual and commit.usual.is_recorded else is_praised
        if not is_grey or (stays_grey and is_praised):
            return answer, False
        if stays_grey or _changed_besides(commit, now):
            return replace(answer, wait_s=max(answer.wait_s, LATEST_ANSWER_S), is_silence=False), True
        assert button
        doubt = Finding(Verdict.UNCONFIRMED, f"{quoted(button.title)} went grey, and the program gave no answer.")
        return _Answer(doubt, _LONGEST_WORK_S if commit.is_a_submission else LATEST_ANSWER_S), True

    def _by_itself(
        self, commit: Commit, seen: Finding, now: Scene, lines: list[str], news: list[str], was_busy: bool
    ) -> _Answer:
        """With no demo to go by."""
        button = commit.attempt.element
        is_a_search = button is not None and says(button.title, "searches")
        if not commit.form or is_a_search or seen.verdict is Verdict.REFUTED or now.popups:
            if was_busy and not news and not _changed_besides(commit, now):
                return _Answer(Finding(Verdict.UNCONFIRMED, "The program was busy, and then showed nothing new."), 1.5)
            return _Answer(None)
        if len(news) > MOST_LINES_OF_A_MESSAGE:
            complaints = [
                one for one in news[:_MOST_LINES_CLASSIFIED] if self._says([one], commit, MessageKind.REFUSAL)
            ]
            return _Answer(_unclear(complaints) if complaints else None)
        if self._says(news, commit, MessageKind.SUCCESS):
            return _Answer(Finding(Verdict.CONFIRMED, f"The program says {quoted(' '.join(news), 160)}."))
        if _asks_for_more(commit, now) or (is_a_message_box(now) and _is_a_question(news)):
            return _Answer(None)
        if news:
            return _Answer(_unclear(news), 0 if is_a_message_box(now) else LATEST_ANSWER_S)
        if _lists_the_record(commit, lines):
            return _Answer(Finding(Verdict.CONFIRMED, "The window now shows the record."))
        if _was_emptied(commit, now):
            emptied = Finding(Verdict.CONFIRMED, "The form was emptied, and the program raised no objection.")
            return _Answer(emptied if _is_same_window(commit.attempt.before, now) else None, is_silence=True)
        if lines or _changed_a_field(commit, now):
            return _Answer(None, is_silence=True)
        doubt = Finding(Verdict.UNCONFIRMED, "The form still holds its values, and the program gave no answer.")
        return _Answer(doubt, LATEST_ANSWER_S)

    def _against_the_demo(
        self,
        commit: Commit,
        seen: Finding,
        now: Scene,
        lines: list[str],
        usual: list[str],
        news: list[str],
        was_busy: bool,
    ) -> _Answer:
        demo = commit.usual
        assert demo
        shows = "" if self._tells_of_work(demo.shows) else demo.shows
        praise = [line for line in demo.lines if self._says([line], commit, MessageKind.SUCCESS)]
        if not demo.is_recorded and not shows:
            return self._by_itself(commit, seen, now, lines, news, was_busy)
        if not _is_same_window(commit.attempt.before, now) and demo.empties and not (shows or is_a_message_box(now)):
            return _Answer(None, is_silence=True)  # The dialog has closed, and `late_answer` reads what is behind it.
        is_emptied, is_praised = _was_emptied(commit, now), self._says(news, commit, MessageKind.SUCCESS)

        def tells_it(line: str) -> bool:
            if shows:
                return _has_words(line, shows) and (self._is_usual(line, commit) or (is_praised and line in news))
            return any(is_same_wording(wording(line, commit.values), wording(one, commit.values)) for one in praise)

        is_told = any(map(tells_it, [*lines, " ".join(lines)]))
        if shows and not is_told and not is_a_message_box(now) and not _is_same_window(commit.attempt.before, now):
            is_told = any(map(tells_it, all_lines(now))) if now.window else False
        # The words may still stand from the row before, or may have gone and come again.
        is_still_told = not is_told and (is_emptied or was_busy) and any(map(tells_it, all_lines(now)))
        is_alike = is_emptied or not demo.empties
        if is_told and is_alike:
            return _Answer(Finding(Verdict.CONFIRMED, f"As in the demo, it says {quoted(shows or usual[0])}."))
        if not news and is_alike and is_still_told:
            return _Answer(Finding(Verdict.CONFIRMED, "It ended as the demo did."))
        needs_words = bool(shows or praise)
        is_another_page = len(news) > MOST_LINES_OF_A_MESSAGE and not is_a_message_box(now)
        if is_alike and not needs_words and seen.verdict is not Verdict.REFUTED:
            has_ended = bool(usual or demo.empties or not demo.lines)
            if is_praised or is_another_page or (has_ended and not news):
                alike = Finding(Verdict.CONFIRMED, "It ended as the demo did.") if usual or demo.empties else None
                is_silence = demo.empties and not (usual or is_praised or _lists_the_record(commit, lines))
                return _Answer(alike, is_silence=is_silence and not was_busy)
        wait_s = 0 if news and is_a_message_box(now) else LATEST_ANSWER_S if news else demo.patience_s
        if is_a_message_box(now) and _is_a_question(news):
            return _Answer(None if not seen.is_confirmed else _unclear(news))
        is_a_message = 0 < len(news) <= MOST_LINES_OF_A_MESSAGE and not is_praised and not is_told
        differs = needs_words or not is_alike or seen.verdict is Verdict.REFUTED or is_a_message_box(now)
        if is_a_message and commit.form and differs:
            return _Answer(rejected(" ".join(news)), wait_s)
        if not news and not is_emptied and (old := self._refusal_in(all_lines(now), commit, now, most=30)):
            return _Answer(rejected(old), wait_s)
        if news:
            return _Answer(_unclear(news), wait_s)
        if not seen.verdict.went_through:
            return _Answer(None)
        words = shows or next(iter([*praise, *demo.lines]), "")
        lacking = f"{quoted(words)} did not show" if is_alike else "the form was not emptied as in the demo"
        return _Answer(Finding(Verdict.UNCONFIRMED, f"It was done, but {lacking}."), wait_s)

    def _is_usual(self, line: str, commit: Commit) -> bool:
        """Whether the demo ended with these words too. One letter or number can turn them round."""
        if not (demo := commit.usual):
            return False
        if any(squeezed(line) == squeezed(one) for one in demo.lines):
            return True
        own = wording(line, commit.values)
        if demo.is_recorded:
            known = [wording(one, commit.values) for one in (*demo.lines, " ".join(demo.lines))]
            # Pixels give a message line by line, where a report gives it whole.
            is_alike = any(is_same_wording(own, one) for one in known) or (len(own) > 3 and own in known[-1])
        else:
            is_alike = bool(demo.shows) and _has_words(line, demo.shows)
            if is_alike and own == wording(demo.shows, commit.values):
                return True
        return is_alike and not self._says([line], commit, MessageKind.REFUSAL)

    def _refusal_in(self, lines: list[str], commit: Commit, now: Scene, most: int = MOST_LINES_OF_A_MESSAGE) -> str:
        if is_a_message_box(now):
            message = " ".join(lines)
            is_short = len(message.split()) < _MOST_WORDS_OF_A_MESSAGE and not _is_a_question(lines)
            return message if lines and is_short and self._says(lines, commit, MessageKind.REFUSAL) else ""
        if len(lines) > most:
            return ""
        complaints = [line for line in lines if self._says([line], commit, MessageKind.REFUSAL)]
        if most == MOST_LINES_OF_A_MESSAGE and self._says(lines, commit, MessageKind.REFUSAL):
            return " ".join(lines)
        return " ".join(complaints)

    def _says(self, lines: Sequence[str], commit: Commit, kind: MessageKind) -> bool:
        """A message may be wrapped over several lines."""
        if len(lines) > _MOST_LINES_CLASSIFIED:
            return False
        texts = dict.fromkeys([*lines, " ".join(lines)] if lines else ())
        return any(self._classifier.kind_of(without_values(one, commit.values, _STAND_IN)) is kind for one in texts)

    def _tells_of_work(self, line: str) -> bool:
        return bool(line) and self._classifier.kind_of(line) is MessageKind.PROGRESS


def _unclear(lines: Sequence[str]) -> Finding:
    return Finding(Verdict.UNCONFIRMED, f"The window now says {quoted(' '.join(lines), 160)}.", is_final=True)


def _is_same_window(one: Scene, other: Scene) -> bool:
    return bool(one.window and other.window and one.window.id == other.window.id)


def _is_a_question(lines: Sequence[str]) -> bool:
    return any("?" in line or "？" in line for line in lines)


def _has_words(line: str, words: str) -> bool:
    return squeezed(folded(words)) in squeezed(folded(line))


def _news(lines: Sequence[str], commit: Commit) -> list[str]:
    """Without the record's own row in a list, and without counters and clocks."""
    if not lines:
        return []
    before = commit.attempt.before
    known = {wording(text, ()) for one in before.known for text in (one.name, one.value or "")}
    return [line for line in lines if len(own := wording(line, commit.values)) > 1 and own not in known]


def _lists_the_record(commit: Commit, lines: Sequence[str], news: Sequence[str] = ()) -> bool:
    typed = [one.value for one in commit.form]
    return any(without_values(line, typed) != line for line in lines if line not in news)


def _was_emptied(commit: Commit, now: Scene) -> bool:
    """Whether a value that was typed has left its field, or the form has gone."""
    before = commit.attempt.before
    if not _is_same_window(before, now):
        return not (now.window and now.window.id not in commit.attempt.open_windows and is_a_message_box(now))
    typed = [(one.twin(before), one.twin(now)) for one in commit.form if one.is_typed and one.value.strip()]
    return any(then and then.value and not (later and later.value == then.value) for then, later in typed)


def _changed_a_field(commit: Commit, now: Scene) -> bool:
    """As a result does that is worked out from the form."""
    before = commit.attempt.before
    later = now.accessible if before.accessible else now.elements
    fields = [one for one in before.accessible or before.elements if one.role in TAKES_TYPING]
    return any((twin := twin_of(one, later)) and twin.value != one.value for one in fields)


def _asks_for_more(commit: Commit, now: Scene) -> bool:
    """The next page of a form."""

    def labels(scene: Scene) -> set[str]:
        roles = TAKES_TYPING | {Role.DROP_DOWN, Role.CHECK_BOX, Role.RADIO}
        return {one.label or one.name for one in scene.accessible or scene.elements if one.role in roles} - {""}

    if not _is_same_window(commit.attempt.before, now):
        return now.window is not None and now.window.id not in commit.attempt.open_windows and not is_a_message_box(now)
    return bool(labels(now) - labels(commit.attempt.before)) and _was_emptied(commit, now)


def _new_caption(commit: Commit, now: Scene) -> list[str]:
    """A button may say itself that it is at work."""
    button, before = commit.attempt.element, commit.attempt.before
    if not button or not _is_same_window(before, now) or not changed_boxes(before.frame, now.frame, button.box):
        return []
    there = now.accessible if button.source == "accessibility" else now.elements if commit.is_a_submission else ()
    return [one.name for one in there if one.box.contains(button.box.center) and one.name not in ("", button.name)]


def _changed_besides(commit: Commit, now: Scene) -> bool:
    """Whether more has happened than controls turning grey."""
    before = commit.attempt.before
    if not _is_same_window(before, now) or _was_emptied(commit, now):
        return True
    controls = [one.box.grown(6) for one in before.known if one.role in TAKES_TYPING | {Role.BUTTON, Role.DROP_DOWN}]
    changes = changed_boxes(before.frame, now.frame, now.region, controls)
    return bool(changes) and (not commit.is_a_submission or bool(new_lines(before, now)))
