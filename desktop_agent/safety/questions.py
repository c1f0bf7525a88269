"""What a program is asking, in a dialog or in a box on its page, and what an answer would do."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from desktop_agent.domain.elements import Element, Role
from desktop_agent.domain.geometry import Box
from desktop_agent.domain.policy import Deed
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.vocabulary import deed_named, deed_warned_of, says
from desktop_agent.grounding.queries import button_among, in_reading_order, reported_or_seen
from desktop_agent.safety.risk_classifier import QUOTED_NAME, Answer, RiskClassifier

_MOST_WORDS_OF_A_MESSAGE = 80
_LINES_ABOVE, _LINES_ASIDE = 8, 20
_QUESTION = re.compile(r"(?:[^.!?？؟。]|\.(?=\S))*[?？؟]")
_END_OF_A_SENTENCE = re.compile(r"(?<!\.)[.!?;؟।](?:\s|$)|[。！？]|[\u0e00-\u0e7f]{15}")
"""Greek asks with a semicolon, and Thai has no mark."""


@dataclass(frozen=True)
class Asked:
    deed: Deed
    words: str
    offers_to_save: bool = False
    """Agreeing saves, and it is declining that does the deed."""

    def is_done_by(self, label: str, classifier: RiskClassifier) -> bool:
        answer = classifier.answer_of(label)
        if self.offers_to_save:
            return answer in (None, Answer.DECLINES)
        if says(label, "closes"):
            return self.deed is Deed.DISCARD
        return self.deed is Deed.OVERWRITE if answer is Answer.SAVES else answer in (None, Answer.AGREES)


def asked_in_dialog(scene: Scene, classifier: RiskClassifier) -> Asked | None:
    assert scene.window
    texts = _texts(reported_or_seen(scene))
    if sum(len(text.split()) for text in texts) > _MOST_WORDS_OF_A_MESSAGE:
        # In a form or a list of files, words that only share the window make no question.
        return next(filter(None, (_asked([text], classifier) for text in texts if _QUESTION.search(text))), None)
    title = scene.window.title
    if asked := _asked(texts, classifier):
        return asked
    titled = classifier.deed_of_label(title, may_be_content=True)
    if titled is Deed.SEND and button_among(scene, ("Open", "Select", "Choose")):
        return None  # "File Upload" only chooses a file. Sending the form is asked about.
    return Asked(titled, title) if titled else None


def asked_above(button: Element, scene: Scene, classifier: RiskClassifier) -> Asked | None:
    """A page draws its questions itself, so only their place ties them to a button."""
    box, line = button.box, max(button.box.height, 24)
    near = Box(
        box.left - _LINES_ASIDE * line, box.top - _LINES_ABOVE * line, box.right + _LINES_ASIDE * line, box.bottom
    )
    shown = scene.elements if button.source != "accessibility" else scene.accessible
    return _asked(_texts([one for one in shown if one is not button and near.intersection(one.box).area]), classifier)


def _texts(elements: Sequence[Element]) -> list[str]:
    # Some toolkits report a message as a text that cannot be edited, and pixels may take one for a field.
    texts = (one.name if one.role is Role.TEXT else _message_in(one) for one in in_reading_order(elements))
    return [text for text in texts if text]


def _message_in(element: Element) -> str:
    text = element.value or element.name
    return text if len(text) < 400 and text.rstrip().endswith(("?", "？")) else ""


def _asked(texts: Sequence[str], classifier: RiskClassifier) -> Asked | None:
    words = " ".join(texts)
    unquoted = QUOTED_NAME.sub(" ", words[:4000])
    questions = " ".join(_QUESTION.findall(unquoted))
    named, warned = deed_named(questions), deed_warned_of(unquoted)
    may_offer = questions and warned is not Deed.OVERWRITE and named in (None, Deed.DISCARD)
    if may_offer and classifier.offers_to_save(questions):
        return Asked(Deed.DISCARD, words, offers_to_save=True)
    if warned is Deed.OVERWRITE and not questions and not deed_named(unquoted):
        return None  # It reports that a name is taken, and asks nothing.
    if not named and (warned is Deed.OTHER_RISK or (questions and not warned)):
        named = deed_named(unquoted)  # "This will delete 3 files. Are you sure?"
    # The captions of a form make no message.
    message = QUOTED_NAME.sub(" ", " ".join(text for text in texts if _is_prose(text))[:4000]).strip()
    deed = named or warned or (classifier.deed_of_message(message) if message else None)
    return Asked(deed, words) if deed else None


def _is_prose(text: str) -> bool:
    return bool(_END_OF_A_SENTENCE.search(text)) or (len(text.split()) > 4 and not text.endswith(":"))
