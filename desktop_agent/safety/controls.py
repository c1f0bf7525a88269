"""What pressing a control would do: by its name, tooltip or look, the planner's words and the question above it."""

import re

from desktop_agent.domain.elements import Element, Role
from desktop_agent.domain.policy import Deed, Risk
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.vocabulary import says
from desktop_agent.domain.wording import quoted
from desktop_agent.safety.aims import DOES, Concern
from desktop_agent.safety.questions import Asked, asked_above, asked_in_dialog
from desktop_agent.safety.risk_classifier import Answer, RiskClassifier
from desktop_agent.skills.programs.calculator import is_calculator

PRESSED = frozenset({Role.BUTTON, Role.LINK, Role.MENU_ITEM, Role.ICON, Role.TEXT})
_MOST_WORDS = {Role.TEXT: 6, Role.LINK: 6}
"""Anything longer is prose."""
_FILE_OR_CAPTION = re.compile(r"^[\w ()-]+\.[A-Za-z]\w{0,4}$|:$")
_LANDMARK = re.compile(r"\b(?:(?:left|right) of|next to|beside|above|below|under|near|after|before)\b.*", re.IGNORECASE)


def concern_of_pressing(
    control: Element,
    scene: Scene,
    classifier: RiskClassifier,
    tooltip: str = "",
    called: str = "",
    is_a_guess: bool = False,
) -> Concern | None:
    """`called` is the planner's name for it, which can add a risk and never hide one.

    `is_a_guess` says that it is one of many controls that a key may press, where each doubt would add up.
    """
    if not is_pressed(control, scene):
        return None
    label = label_of(control)
    hints = [label, tooltip, control.description, _LANDMARK.sub("", called)]
    name = tooltip if tooltip and is_nameless(control, scene) else label or control.description
    by_hints = (deed_of_label(one, control, scene, classifier, is_a_hint=True) for one in hints if one != name)
    deed = deed_of_label(name, control, scene, classifier, is_a_guess) or next(filter(None, by_hints), None)
    answer = label or tooltip or called
    is_an_answer = bool(deed) or classifier.answer_of(answer) is Answer.AGREES
    asked = _question_answered(control, scene, classifier, is_an_answer)
    if asked and (deed or asked.is_done_by(answer, classifier)):
        return answering(asked, control, deed)
    if not deed:
        return None
    return Concern(Risk(deed, f"{quoted(name or called or control.title)} {DOES[deed]}"), control)


def concern_of_look(control: Element, scene: Scene, classifier: RiskClassifier) -> Concern | None:
    """For a control without a tooltip. An icon font's signs are reported as characters that cannot be printed."""
    has_a_sign = control.source == "accessibility" and control.name and control.name.isprintable()
    deed = classifier.deed_of_icon(control, scene) if is_nameless(control, scene) and not has_a_sign else None
    return Concern(Risk(deed, f"By its look, this icon {DOES[deed]}"), control) if deed else None


def answering(asked: Asked, control: Element | None = None, deed: Deed | None = None) -> Concern:
    deed = deed or asked.deed
    return Concern(Risk(deed, f"This {DOES[deed]}: the program asks {quoted(asked.words, 200)}"), control, asked.words)


def is_pressed(control: Element, scene: Scene) -> bool:
    """Whether a click gives a command. On a field, a tab, a tick or an entry of a list it only chooses."""
    if control.role in PRESSED:
        return True
    if control.source == "accessibility":
        return control.role is Role.ITEM and _in_a_menu(control, scene)
    # Pixels can take a flat button for a field or a drop-down.
    return _in_a_menu(control, scene) or (control.role is not Role.TEXT_AREA and not control.label)


def is_nameless(control: Element, scene: Scene) -> bool:
    """An icon, or a button with one sign on it: OCR reads a cross as X. A calculator's signs are its keys' names."""
    if control.role not in (Role.ICON, Role.BUTTON) or control.description or control.name.isdigit():
        return False
    return not control.name or (len(control.name) == 1 and not is_calculator(scene))


def label_of(control: Element) -> str:
    is_misread = control.source != "accessibility" and control.role not in PRESSED
    return (control.name or (is_misread and control.value) or "").strip()


def deed_of_label(
    label: str, control: Element, scene: Scene, classifier: RiskClassifier, is_a_hint: bool = False
) -> Deed | None:
    """A hint describes the control in words that need not be a command."""
    may_be_content = control.role not in (Role.BUTTON, Role.MENU_ITEM, Role.ICON) and not _in_a_menu(control, scene)
    if may_be_content and (_FILE_OR_CAPTION.search(label) or len(label.split()) > _MOST_WORDS.get(control.role, 3)):
        return None
    if control.role in (Role.BUTTON, Role.ICON) and _is_a_bin(label, is_a_hint):
        return Deed.DELETE
    return classifier.deed_of_label(label, may_be_content or is_a_hint)


def _is_a_bin(label: str, is_a_hint: bool) -> bool:
    """Mail programs call their button for deleting "Trash"."""
    return says(label, "trash") and (len(label.split()) == 1 or (is_a_hint and says(label, "pictures")))


def _question_answered(control: Element, scene: Scene, classifier: RiskClassifier, is_an_answer: bool) -> Asked | None:
    if scene.popups and _in_a_menu(control, scene) and not is_an_answer:
        return None
    if scene.window and scene.window.is_dialog and not scene.popups:
        return asked_in_dialog(scene, classifier)
    return asked_above(control, scene, classifier) if is_an_answer and control.role is not Role.MENU_ITEM else None


def _in_a_menu(control: Element, scene: Scene) -> bool:
    return any(popup.contains(control.box.center) for popup in scene.popups)
