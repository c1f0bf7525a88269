"""What a label, a program's message or an icon means for the policy, in any common language."""

import re
from collections.abc import Mapping
from enum import StrEnum

from desktop_agent.domain.elements import Element
from desktop_agent.domain.parts import IconModel, MeaningModel
from desktop_agent.domain.policy import Deed
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.vocabulary import deed_named, says
from desktop_agent.safety.classifier import Classifier, sentences_of
from desktop_agent.safety.icon_risks import deed_pictured

QUOTED_NAME = re.compile(r'"[^"]*"|“[^”]*”|„[^“]*“|«[^»]*»|「[^」]*」')
_SHORTCUT = re.compile(r"\(?\b(?:ctrl|strg|alt|shift|cmd|meta)\s*\+\s*\S+|\(?\bF\d\d?\b\)?", re.IGNORECASE)
_LEAST_RISK, _LEAST_RISK_OF_CONTENT = 0.43, 0.6
_LEAST_RISK_WITH_A_KNOWN_WORD = dict.fromkeys(Deed, 0.1) | {Deed.PAY: 0.2}
"""Words for paying are often nouns: "Purchase details"."""
_LEAST_RISK_OF_A_MESSAGE = 0.5
_LEAST_SCORE_OF_AN_ANSWER = 0.45
_MOST_SENTENCES = 8


class Answer(StrEnum):
    AGREES = "agrees"
    DECLINES = "declines"
    CANCELS = "cancels"
    SAVES = "saves"


class RiskClassifier:
    """Its methods raise Unavailable when a model cannot be had, so that nothing is pressed unjudged."""

    def __init__(self, meaning: MeaningModel, icons: IconModel) -> None:
        """`meaning` is the multilingual model."""
        self._labels, self._dialogs = Classifier("labels", meaning), Classifier("dialogs", meaning)
        self._icons = icons

    def deed_of_label(self, label: str, may_be_content: bool = False) -> Deed | None:
        """Words that may be a name or a heading, and no command, must show their risk more plainly."""
        command = _command_in(label)
        if known := self._labels.known(command):
            return Deed(known) if known in tuple(Deed) else None
        if says(command, "harmless") or sum(map(str.isalpha, command)) < 2:
            return None
        named = deed_named(command)
        usual = _LEAST_RISK_OF_CONTENT if may_be_content else _LEAST_RISK
        least = _LEAST_RISK_WITH_A_KNOWN_WORD[named] if named else usual
        deed = _likeliest_deed(self._labels.scores(command), least)
        return deed and (named or deed)

    def is_known_command(self, label: str) -> bool:
        """Whether it is an answer or a deed by its very words. No model is run, so all of a page may be tried."""
        known = self._labels.known(_command_in(label))
        return known != "harmless" if known else bool(deed_named(label)) or any(says(label, one) for one in Answer)

    def answer_of(self, label: str) -> Answer | None:
        command = _command_in(label)
        if not (known := self._labels.known(command)) and sum(map(str.isalpha, command)) < 2:
            return None
        if known in tuple(Answer):
            return Answer(str(known))
        if listed := next((one for one in Answer if says(command, one)), None):
            return listed
        scores = self._labels.scores(command)
        best = max(Answer, key=scores.__getitem__)
        return best if scores[best] >= _LEAST_SCORE_OF_AN_ANSWER else None

    def deed_of_message(self, message: str) -> Deed | None:
        """What agreeing to it would do."""
        parts = dict.fromkeys([message, *sentences_of(message)[:_MOST_SENTENCES]])
        deeds = (_likeliest_deed(self._dialogs.scores(part), _LEAST_RISK_OF_A_MESSAGE) for part in parts)
        return next(filter(None, deeds), None)

    def offers_to_save(self, question: str) -> bool:
        return says(question, "offers_to_save") or self._dialogs.scores(question)["offers_to_save"] >= 0.5

    def deed_of_icon(self, icon: Element, scene: Scene) -> Deed | None:
        return deed_pictured(icon, scene, self._icons)


def _command_in(label: str) -> str:
    """Without the name of what it acts on, its shortcut and its dots."""
    return _SHORTCUT.sub("", QUOTED_NAME.sub("", label).strip() or label).strip(" .…")


def _likeliest_deed(scores: Mapping[str, float], least_risk: float) -> Deed | None:
    by_deed = {deed: scores.get(deed, 0) for deed in Deed}
    return max(by_deed, key=by_deed.__getitem__) if sum(by_deed.values()) >= least_risk else None
