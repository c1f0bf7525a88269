"""Which of a form's buttons a goal asks for."""

import re

from desktop_agent.domain.elements import Element, Role, State
from desktop_agent.domain.scenes import Scene
from desktop_agent.grounding.key_words import has_words, key_words
from desktop_agent.grounding.queries import (
    HOLDS_A_VALUE,
    controls,
    reported_or_seen,
    same_row,
)
from desktop_agent.planning.goals.sentence import Sentence
from desktop_agent.planning.reading.asides import is_a_statement
from desktop_agent.planning.reading.intents import Intent, PointAt, PressKeys
from desktop_agent.skills.controls.dialogs import CONFIRMING

SENDING = (
    r"send|write to|contact|submit|book|reserve|search|look (?:up|for)|find|apply|continue|go on|carry on|next|proceed"
    r"|save|confirm|log ?in"
    r"|sign (?:in|up|me up)|register|order|subscribe|finish|post|put in an?|raise an?|enrol|buy|schedule"
)
_NOT_YET = rf"(?:\bnot|n['’]t) (?:\w+ ){{0,3}}(?:{SENDING})\b"


def row_button(scene: Scene, sentence: Sentence) -> Intent | None:
    """One of several buttons with one name, picked by what else its row says."""
    buttons = controls(scene, [Role.BUTTON, Role.LINK])
    repeated = [one for one in buttons if sum(other.name == one.name for other in buttons) > 1]
    if not (name := next((one.name for one in repeated if sentence.mentions(one.name)), None)):
        return None
    texts = [one for one in reported_or_seen(scene) if one.name != name and _is_in_an_order(one.name, sentence)]
    rows = [[one.name for one in texts if same_row(one.box, b.box)] for b in repeated if b.name == name]
    if not any(rows):
        texts = [one for one in reported_or_seen(scene) if one.name != name and sentence.mentions(one.name)]
        rows = [[one.name for one in texts if same_row(one.box, b.box)] for b in repeated if b.name == name]
    if not (best := list(dict.fromkeys(max(rows, key=lambda row: len(set(row)))))):
        return None
    sentence.take(*(span for text in (name, *best) for span in sentence.mentions(text)))
    return PointAt(f'"{name}"', scope=", ".join(best), words=f"Click {name} for {', '.join(best)}")


def _is_in_an_order(text: str, sentence: Sentence) -> bool:
    return any(has_words(clause, text) and not is_a_statement(clause) for clause in sentence.text.split(" ; "))


def sending_button(scene: Scene, sentence: Sentence) -> Intent | None:
    buttons = [one for one in controls(scene, [Role.BUTTON]) if re.search(r"\w\w", one.name)]
    orders = " ; ".join(one for one in sentence.text.split(" ; ") if not re.search(_NOT_YET, one, re.IGNORECASE))
    said = key_words(orders)
    named = [one for one in buttons if _is_asked_for(one, said, buttons) and not _undoes(one, sentence)]
    named = sorted(named, key=lambda one: len(key_words(one.name) & said))
    is_sending = sentence.says(SENDING) and re.search(rf"\b(?:{SENDING})\b", orders, re.IGNORECASE)
    if not is_sending and not (named and sentence.says("|".join(map(re.escape, _naming(named[-1], buttons))))):
        return None
    usual = [one for one in buttons if one.name in CONFIRMING or re.match(SENDING, one.name, re.IGNORECASE)]
    if chosen := named or usual or _drawn_buttons(scene) or (buttons if len(buttons) == 1 else []):
        return PointAt(f'the "{chosen[-1].name}" button', words=f"Click {chosen[-1].name}")
    return PressKeys("enter", words="Press Enter")


def _is_asked_for(button: Element, said: frozenset[str], buttons: list[Element]) -> bool:
    return bool(key_words(" ".join(_naming(button, buttons))) & said)


def _naming(button: Element, buttons: list[Element]) -> list[str]:
    """Its verb. Beside another way of sending, what sets it apart names it too: the "draft" of "Save draft"."""
    words = button.name.split()
    is_an_alternative = len(buttons) > 1 and len(words) == 2 and re.fullmatch(SENDING, words[0], re.IGNORECASE)
    return words if is_an_alternative else words[:1]


def _drawn_buttons(scene: Scene) -> list[Element]:
    """A page may draw a button that it reports as plain words. It comes after the fields."""
    last_field = max((one.box.bottom for one in controls(scene, HOLDS_A_VALUE)), default=scene.region.bottom)
    words = [one for one in reported_or_seen(scene) if one.role is Role.TEXT and one.box.top >= last_field]
    return [one for one in words if re.fullmatch(rf"(?:{SENDING}|ok|go|done)\W?", one.name, re.IGNORECASE)]


def _undoes(button: Element, sentence: Sentence) -> bool:
    return State.COLLAPSED in button.states or (button.name in ("Cancel", "Reset", "Clear") and sentence.has(SENDING))
