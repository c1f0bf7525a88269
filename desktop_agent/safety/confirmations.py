"""One approval covers a deed, and one "Are you sure?" of the program's own that says nothing new."""

import re
from dataclasses import dataclass

from desktop_agent.domain.policy import Deed
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.vocabulary import deed_named, deed_warned_of, says
from desktop_agent.domain.wording import folded, squeezed
from desktop_agent.grounding.queries import all_words
from desktop_agent.safety.aims import Concern
from desktop_agent.safety.risk_classifier import QUOTED_NAME
from desktop_agent.safety.shown import Shown

_FILE_OR_ADDRESS = re.compile(r"[\w@-]+(?:\.[\w-]+)*\.[a-z]\w{1,4}\b")
_NAME_WITHIN_A_SENTENCE = re.compile(r"(?<=[a-z] )[A-Z][a-z]+")
_STEM = 5


@dataclass(frozen=True)
class ApprovedDeed:
    deed: Deed
    scene: Scene
    """In which it was begun."""
    open_windows: frozenset[int]
    shown: Shown
    label: str = ""
    """Of the control that began it."""
    subject: str = ""
    """What the run last clicked or typed there, which pixels do not show as selected."""

    def goes_on_in(self, scene: Scene) -> bool:
        """Whether this is a dialog that the deed brought up."""
        window, first = scene.window, self.scene.window
        if not (window and first and window.is_dialog and window.id not in self.open_windows):
            return False
        return window.pid == first.pid or window.owner == first.id

    def covers(self, concern: Concern, scene: Scene) -> bool:
        answer = concern.control.name if concern.control else ""
        if not (concern.question or self._repeats_the_label(answer, scene)):
            return False
        if not self._is_the_same_deed(concern) or self._is_more(f"{concern.question} {answer}"):
            return False
        if self.goes_on_in(scene):
            return True
        # A page asks within its window. A question that was there before is about something else.
        questions = [squeezed(part)[-20:] for part in concern.question.replace("？", "?").split("?")[:-1]]
        in_same_window = scene.window and self.scene.window and scene.window.id == self.scene.window.id
        return bool(in_same_window) and any(f"{one}?" not in squeezed(all_words(self.scene)) for one in questions)

    def _repeats_the_label(self, answer: str, scene: Scene) -> bool:
        """The button of the dialog that "Delete Sheet…" or "Send…" brings up."""
        return (
            self.goes_on_in(scene) and bool(answer) and set(folded(answer).split()) <= set(folded(self.label).split())
        )

    def _is_the_same_deed(self, concern: Concern) -> bool:
        if concern.risk.deed is not Deed.OTHER_RISK:
            return concern.risk.deed is self.deed
        # That deed is of many kinds, so the question must repeat the label, or only warn.
        stems = [word[:_STEM] for word in folded(self.label).split() if len(word) > 2]
        question = concern.question or self.label
        repeats = bool(stems) and all(stem in folded(question) for stem in stems)
        only_warns = deed_warned_of(question) is Deed.OTHER_RISK and not deed_named(question)
        return repeats or (only_warns and len(question.split()) <= 10)

    def _is_more(self, words: str) -> bool:
        """Whether it names a thing, a number or an extent that the person was not shown."""
        if says(words, "widens") and not says(self.label, "widens"):
            return True
        if says(self.label, "trash") and says(words, "for_good") and not says(self.label, "empties"):
            return True
        shown, title = self.shown, self.scene.window.title if self.scene.window else ""
        own = set(folded(" ".join([shown.question, title, self.subject, *shown.selected])).split()) | shown.row
        # Among several things in the picture, the one that is selected or in the control's row was meant.
        is_one_of_several = shown.selected or shown.row - set(folded(self.label).split())
        names = " ".join([*QUOTED_NAME.findall(words), *_FILE_OR_ADDRESS.findall(words)])
        nouns = " ".join(_NAME_WITHIN_A_SENTENCE.findall(words))
        numbers = [word for word in folded(words).split() if word.isdigit() and int(word) not in (0, 1)]
        around = own | shown.pictured
        return (
            not shown.has(own if is_one_of_several else around, set(folded(names).split()))
            or any(word in shown.pictured and is_one_of_several for word in set(folded(nouns).split()) - own)
            or not set(numbers) <= around | {str(len(shown.selected))}
        )
