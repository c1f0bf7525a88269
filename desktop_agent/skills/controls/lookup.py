"""Finds the control that a phrase names."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import chain, pairwise

from desktop_agent.domain.elements import Element, Role
from desktop_agent.domain.planners import GiveUp
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.targets import Target, explain_miss
from desktop_agent.domain.windows import Window
from desktop_agent.grounding.key_words import key_words, likeness, naming_words, shared_share
from desktop_agent.grounding.queries import controls, is_named, menu_bar, page_part, pinned, reported_or_seen
from desktop_agent.grounding.spelling import stem, words_of
from desktop_agent.perception.panels import panel_right_of
from desktop_agent.skills.work import Work

_NOUNS = {
    "slider": Role.SLIDER, "drop": Role.DROP_DOWN, "list": Role.DROP_DOWN, "combo": Role.DROP_DOWN,
    "area": Role.TEXT_AREA, "field": Role.FIELD, "box": Role.FIELD, "input": Role.FIELD, "spin": Role.SPIN_BOX,
}  # fmt: skip
_POSITIONAL = re.compile(r"\b(first|second|third|fourth|fifth|last|\d(st|nd|rd|th)|right of|left of|next to|row)\b")
_LIKE_ENOUGH, _CLEAR_LEAD, _SURE = 0.5, 0.08, 0.8


@dataclass(frozen=True)
class Found:
    element: Element
    target: Target
    is_sure: bool = True
    """False when only a likeness of meaning chose it, so that acting on it proves nothing."""
    settings_of: Window | None = None
    """The window whose settings were opened to find it. They must be closed again."""


def first_of(elements: Sequence[Element]) -> Found:
    """Of several with the same name, such as the "Yes" of two questions, the first is a guess."""
    return _found(elements[0], is_sure=len(set(elements)) == 1)


def by_label(work: Work, phrase: str, roles: Collection[Role]) -> Found | None:
    """The control whose label has the phrase's words; with no words, the only control of its kind."""
    candidates = controls(page_part(work.scene), roles)
    if shown := work.shown(phrase):
        return _shown_control(shown, phrase, candidates)
    wanted = naming_words(phrase)
    # "Time out" may be labelled "Timeout".
    joined = {stem(one + other) for one, other in pairwise(words_of(phrase))}
    wanted |= {word for one in candidates for word in naming_words(one.title) if word in joined}
    scores = [max(shared_share(wanted, naming_words(text)) for text in _names(one, work.scene)) for one in candidates]
    best = max(scores, default=0)
    if best > 0.5 and scores.count(best) == 1 and (best == 1 or not _POSITIONAL.search(phrase.lower())):
        return _found(candidates[scores.index(best)])
    alike = [one for one, score in zip(candidates, scores, strict=True) if score == best > 0.5]
    if len(under := [one for one in alike if _is_under_a_heading(one, alike, wanted, work.scene)]) == 1:
        return _found(under[0])
    if not best and Role.FIELD in roles and (unseen := _panel_beside(phrase, work.scene, candidates)):
        return unseen
    if wanted <= {"text"} and (key_words(phrase) or not phrase):
        kinds = [role for noun, role in _NOUNS.items() if noun in phrase.lower()]
        of_kind = [one for one in candidates if kinds and one.role is kinds[0]] or candidates
        return _found(of_kind[0]) if len(of_kind) == 1 else None
    return None


def find_control(work: Work, phrase: str, roles: Collection[Role]) -> Found | None:
    """Quick: the grounder, which may load models, is asked only about places and purposes."""
    found = by_label(work, phrase, roles)
    is_for_grounder = _POSITIONAL.search(phrase.lower()) or re.search(r"\b(?:search|address|url)\b", phrase.lower())
    return found or (by_grounder(work, phrase, roles) if is_for_grounder else None)


def by_grounder(work: Work, phrase: str, roles: Collection[Role]) -> Found | None:
    target = Target(phrase=phrase)
    match = work.view.find(target).match
    return Found(match.element, target, match.confidence >= _SURE) if match and match.element.role in roles else None


def by_meaning(work: Work, phrase: str, roles: Collection[Role]) -> Found | None:
    candidates = [one for one in controls(page_part(work.scene), roles) if one.label or one.name or one.description]
    scores = likeness(work.meaning, phrase, [one.label or one.name or one.description for one in candidates])
    order = sorted(scores, reverse=True)
    if order and order[0] >= _LIKE_ENOUGH and (len(order) == 1 or order[0] - order[1] >= _CLEAR_LEAD):
        return _found(candidates[scores.index(order[0])], is_sure=order[0] >= _SURE)
    return None


def missing(work: Work, phrase: str) -> GiveUp:
    target = Target(phrase=phrase)
    return GiveUp(explain_miss(target, work.view.find(target)), unseen=target)


def _panel_beside(phrase: str, scene: Scene, known: Sequence[Element]) -> Found | None:
    """A field that was not made out by its looks, right beside words that are its label and nothing else."""
    labels = [one for one in scene.known if one.source == "text" and phrase and is_named(one, phrase)]
    box = panel_right_of(labels[0].box, scene.frame.image, scene.region.right) if len(labels) == 1 else None
    if not box or box.left - labels[0].box.right > 2 * box.height:
        return None
    inside = [one for one in scene.known if box.contains(one.box.center)]
    if any(one in known or one.role is Role.BUTTON or re.search(r"[^\W\d]{3}", one.name) for one in inside):
        return None
    return Found(Element(Role.FIELD, box, "shape", label=labels[0].name), Target(role=Role.FIELD, seen_at=box))


def _is_under_a_heading(field: Element, alike: Sequence[Element], wanted: frozenset[str], scene: Scene) -> bool:
    """Of two fields called "City", "the delivery city" has "Delivery" between it and the one above."""
    more = wanted - naming_words(field.title)
    top = max((one.box.bottom for one in alike if one.box.bottom <= field.box.top), default=scene.region.top)
    above = [one for one in reported_or_seen(scene) if top <= one.box.top < field.box.top and len(one.name) < 40]
    return len(alike) > 1 and bool(more) and any(more <= naming_words(one.name) for one in above)


def _shown_control(shown: Element, phrase: str, candidates: Sequence[Element]) -> Found:
    """The person may have pointed at the words in a control or beside it."""
    under = (one for one in candidates if one.box.contains(shown.box.center))
    labelled = (one for one in candidates if shown.name and naming_words(one.label) == naming_words(shown.name))
    if control := next(chain(under, labelled), None):
        return _found(control)
    return Found(replace(shown, value=shown.value or shown.name or None), Target(phrase=phrase))


def _names(element: Element, scene: Scene) -> list[str]:
    """What pixels show in a field may be its placeholder. What they show in a document is never its name."""
    is_document = element.role is Role.TEXT_AREA and ("\n" in (element.value or "") or bool(menu_bar(scene)))
    placeholder = element.value if element.source != "accessibility" and not is_document else None
    return [element.label, element.name, element.description, placeholder or ""]


def _found(element: Element, is_sure: bool = True) -> Found:
    return Found(element, pinned(element), is_sure)
