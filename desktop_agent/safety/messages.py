"""What a program says after Save or Submit, in any common language."""

import re
from enum import StrEnum

from desktop_agent.domain.parts import MeaningModel
from desktop_agent.domain.vocabulary import says
from desktop_agent.safety.classifier import Classifier, sentences_of

_LEAST_LEAD = 0.12
_LEAST_LEAD_OF_SUCCESS_OVER_REFUSAL = 0.35
_MOST_SENTENCES = 6
_ZERO = re.compile(r"(?<![\w.,:/#-])0(?![\w.,:/-])")


class MessageKind(StrEnum):
    REFUSAL = "refusal"
    SUCCESS = "success"
    PROGRESS = "progress"
    OTHER = "other"
    """Labels, names, data, and whatever is in doubt."""


class MessageClassifier:
    def __init__(self, meaning: MeaningModel) -> None:
        """`meaning` is the multilingual model."""
        self._classifier = Classifier("messages", meaning)
        self._meaning = meaning

    def require_model(self) -> None:
        """For before a commit, whose answer could else not be read. Raises Unavailable."""
        self._meaning.embed([])

    def kind_of(self, text: str) -> MessageKind:
        """Answers are remembered. Raises Unavailable when the model cannot be had."""
        sentences = sentences_of(text)[:_MOST_SENTENCES]
        if not sentences:
            return MessageKind.OTHER
        kind = self._likeliest(text)
        if kind is not MessageKind.SUCCESS:
            return kind
        # To take a refusal for a success is the worst mistake, so any sign of one is doubt enough.
        scores = self._classifier.scores(text)
        is_in_doubt = (
            scores[MessageKind.SUCCESS] - scores[MessageKind.REFUSAL] < _LEAST_LEAD_OF_SUCCESS_OVER_REFUSAL
            or says(text, "denies")
            or _ZERO.search(text)
            or (len(sentences) > 1 and MessageKind.REFUSAL in map(self._likeliest, sentences))
        )
        return MessageKind.OTHER if is_in_doubt else kind

    def _likeliest(self, text: str) -> MessageKind:
        scores = self._classifier.scores(text)
        first, second, *_ = sorted(scores, key=scores.__getitem__, reverse=True)
        return MessageKind(first) if scores[first] - scores[second] >= _LEAST_LEAD else MessageKind.OTHER
