"""What one look shows of a program's answer: its new words, and what became of the form."""

import calendar
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from rapidfuzz import fuzz

from desktop_agent.domain.elements import TAKES_TYPING, Element, Role
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.wording import folded, squeezed
from desktop_agent.execution.answers.commit import Commit
from desktop_agent.execution.entries import twin_of
from desktop_agent.execution.window_text import (
    all_lines,
    is_a_message_box,
    is_greyed,
    is_same_wording,
    new_lines,
    without_values,
    wording,
)
from desktop_agent.perception.changes import changed_boxes
from desktop_agent.safety.messages import MessageClassifier, MessageKind

MOST_LINES_OF_A_MESSAGE = 5
"""More new lines than this are another page."""
_MOST_LINES_CLASSIFIED = 12
_MOST_WORDS_OF_A_MESSAGE = 60
_STILL_THE_VALUE = 60
_CLOCK = re.compile(r"[\d\W]*\d:\d\d[\d\W]*(?:[AP]M)?")
_WEEKDAYS = frozenset({*calendar.day_name, *calendar.day_abbr})
"""A form may name the day beside its date, which is today's once the form is emptied."""
_STAND_IN = "Anna"
"""For a typed value, whose own words must not decide what a message means."""
_ASKED_FOR = TAKES_TYPING | {Role.DROP_DOWN, Role.CHECK_BOX, Role.RADIO}


@dataclass(frozen=True)
class Reply:
    commit: Commit
    now: Scene
    classifier: MessageClassifier
    read_elsewhere: Sequence[str] | None = None
    """The new lines, if they are not those of the commit's own window or a message box."""

    @property
    def before(self) -> Scene:
        return self.commit.attempt.before

    @property
    def is_in_the_same_window(self) -> bool:
        return bool(self.before.window and self.now.window and self.before.window.id == self.now.window.id)

    @property
    def is_in_a_new_window(self) -> bool:
        return self.now.window is not None and self.now.window.id not in self.commit.attempt.open_windows

    @cached_property
    def is_a_box(self) -> bool:
        return self.is_in_a_new_window and is_a_message_box(self.now)

    @cached_property
    def lines(self) -> list[str]:
        lines = self.read_elsewhere
        if lines is None and (self.is_in_the_same_window or self.is_a_box):
            lines = new_lines(self.before, self.now, also_drawn=self.commit.is_a_submission)
            if self.commit.gone and self.is_in_the_same_window:
                lines += [line for line in all_lines(self.now) if line in self.commit.gone and line not in lines]
        return [line for line in lines or () if not _CLOCK.fullmatch(line) and line not in _WEEKDAYS]

    @cached_property
    def usual(self) -> list[str]:
        return [line for line in self.lines if self.is_usual(line)]

    @cached_property
    def news(self) -> list[str]:
        """Without what the demo showed too, the record's own row in a list, and counters."""
        others = [(line, wording(line, self.commit.values)) for line in self.lines if line not in self.usual]
        shown = () if self.is_a_box or not others else self.before.known
        known = {wording(text, ()) for one in shown for text in (one.name, one.value or "")}
        return [line for line, own in others if (len(own) > 1 and own not in known) or self._is_a_code(line)]

    @property
    def is_another_page(self) -> bool:
        return len(self.news) > MOST_LINES_OF_A_MESSAGE and not self.is_a_box

    @property
    def asks(self) -> bool:
        return self.is_a_box and any("?" in line or "？" in line for line in self.lines)

    @cached_property
    def offers_a_choice(self) -> bool:
        """A box with several buttons may warn and still wait to be told how to go on."""
        return self.is_a_box and sum(one.role is Role.BUTTON for one in self.now.accessible or self.now.elements) > 1

    @cached_property
    def refusal(self) -> str:
        """The message, if it is one."""
        message = " ".join(self.news)
        if self.is_another_page or self.asks or len(message.split()) > _MOST_WORDS_OF_A_MESSAGE:
            return ""
        if self.means(message, MessageKind.REFUSAL):  # It may be wrapped over several lines.
            return message
        complaints = self.complaints(self.news)
        return message if complaints and self.is_a_box else " ".join(complaints)

    @cached_property
    def standing_refusal(self) -> str:
        """One that was there before the commit too, and may be about either record."""
        if not self.is_in_the_same_window:
            return ""
        sentences = [line for line in all_lines(self.now) if not line.endswith(":") and not self.is_usual(line)]
        return " ".join(self.complaints(sorted(sentences, key=len, reverse=True)))

    def note_absences(self) -> None:
        if self.commit.form and self.is_in_the_same_window:
            self.commit.gone.update(set(all_lines(self.before)) - set(all_lines(self.now)))

    @cached_property
    def is_praise(self) -> bool:
        texts = () if self.is_another_page else (*self.news, " ".join(self.news))
        return any(self.means(text, MessageKind.SUCCESS) for text in texts)

    @cached_property
    def progress(self) -> str:
        """Words that say that the program is at work. The button may say so itself."""
        texts = [*(self.lines if len(self.lines) <= MOST_LINES_OF_A_MESSAGE else ()), *self._new_caption()]
        return next((text for text in texts if self.means(text, MessageKind.PROGRESS)), "")

    @cached_property
    def is_grey(self) -> bool:
        button = self.commit.attempt.element
        return button is not None and is_greyed(button, self.before, self.now)

    @cached_property
    def is_emptied(self) -> bool:
        """Whether a value that was typed has left its field, or the form has gone."""
        if not self.is_in_the_same_window:
            return not self.is_a_box
        fields = [one.twin(self.before) for one in self.commit.form if one.is_typed and one.value.strip()]
        return any(field and field.value and not self._still_holds(field) for field in fields)

    @property
    def lists_the_record(self) -> bool:
        typed = [one.value for one in self.commit.form]
        return any(without_values(line, typed) != line for line in self.lines if line not in self.news)

    @property
    def changed_a_field(self) -> bool:
        """As a result does that is worked out from the form."""
        later = self.now.accessible if self.before.accessible else self.now.elements
        fields = [one for one in self.before.accessible or self.before.elements if one.role in TAKES_TYPING]
        typed = [one.control.box for one in self.commit.form if one.control]
        fields = [one for one in fields if all(one.box.overlap(box) < 0.5 for box in typed)]
        return any((twin := twin_of(one, later)) and twin.value != one.value for one in fields)

    @property
    def asks_for_more(self) -> bool:
        """It is the next page of the form."""
        if not self.is_in_the_same_window:
            return self.is_in_a_new_window and not self.is_a_box
        return self.is_emptied and bool(_labels(self.now) - _labels(self.before))

    @property
    def changed_besides_greying(self) -> bool:
        if not self.is_in_the_same_window or self.is_emptied or self.lines:
            return True
        controls = [one.box.grown(6) for one in self.before.known if one.role in _ASKED_FOR | {Role.BUTTON}]
        controls += [self.commit.attempt.element.box.grown(24)] if self.commit.attempt.element else []
        is_bare = not self.commit.is_a_submission
        return is_bare and bool(changed_boxes(self.before.frame, self.now.frame, self.now.region, controls))

    def means(self, text: str, kind: MessageKind) -> bool:
        texts = (without_values(text, self.commit.values, stand_in).strip() for stand_in in (_STAND_IN, ""))
        kinds = (self.classifier.kind_of(one) for one in texts if one)
        return next((one for one in kinds if one is not MessageKind.OTHER), MessageKind.OTHER) is kind

    def complaints(self, lines: Sequence[str]) -> list[str]:
        return [line for line in lines[:_MOST_LINES_CLASSIFIED] if self.means(line, MessageKind.REFUSAL)]

    def is_usual(self, line: str) -> bool:
        """Whether the demo ended with these words too. One letter or number can turn them round."""
        if not (demo := self.commit.usual):
            return False
        values = self.commit.values
        own = wording(line, values)
        if any(squeezed(line) == squeezed(one) for one in demo.lines) or (own and own == wording(demo.shows, values)):
            return not _counts_nothing(line) or line in demo.lines
        if demo.is_recorded:
            known = [wording(one, values) for one in (*demo.lines, " ".join(demo.lines))]
            # Pixels give a message line by line, where a report gives it whole.
            is_alike = any(own and is_same_wording(own, one) for one in known) or (len(own) > 3 and own in known[-1])
        else:
            is_alike = has_words(line, demo.shows) and self.means(line, MessageKind.SUCCESS)
        return is_alike and not self.means(line, MessageKind.REFUSAL)

    def _is_a_code(self, line: str) -> bool:
        """Such as "E1042", which has no word and is no counter."""
        return re.fullmatch(r"[A-Za-z]+\W?\d{2,}\w*", without_values(line, self.commit.values).strip()) is not None

    def _still_holds(self, field: Element) -> bool:
        if field.source == "accessibility" and (twin := twin_of(field, self.now.accessible)):
            return bool(twin.value) and fuzz.ratio(twin.value or "", field.value or "") > _STILL_THE_VALUE
        # A field that is marked as wrong may not be made out as one any more, or may have moved.
        texts = [one.value or one.name for one in self.now.elements if one.box.left < field.box.center.x]
        there = [one.value or one.name for one in self.now.elements if one.box.intersection(field.box).area]
        is_kept = (twin := twin_of(field, self.now.elements)) is None and field.value in texts and not self.lines
        seen = [*there, twin.value or ""] if twin else there
        return is_kept or any(fuzz.ratio(text, field.value or "") > _STILL_THE_VALUE for text in seen)

    def _new_caption(self) -> list[str]:
        button, now = self.commit.attempt.element, self.now
        if not (button and self.is_in_the_same_window and changed_boxes(self.before.frame, now.frame, button.box)):
            return []
        is_reported = button.source == "accessibility"
        there = now.accessible if is_reported else now.elements if self.commit.is_a_submission else ()
        return [one.name for one in there if one.box.contains(button.box.center) and one.name not in ("", button.name)]


def has_words(line: str, words: str) -> bool:
    return bool(words) and squeezed(folded(words)) in squeezed(folded(line))


def _counts_nothing(line: str) -> bool:
    return "0" in line.split()


def _labels(scene: Scene) -> set[str]:
    return {one.label or one.name for one in scene.accessible or scene.elements if one.role in _ASKED_FOR} - {""}
