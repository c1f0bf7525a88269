"""The Grounder over any model that points."""

from dataclasses import dataclass
from typing import Literal

from rapidfuzz import fuzz

from desktop_agent.domain.elements import Element
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.targets import Candidate, Grounding, Target
from desktop_agent.domain.wording import folded
from desktop_agent_models.generative.pointing import Pointer, Sighting, sight
from desktop_agent_models.generative.questions import View
from desktop_agent_models.generative.snapping import MAX_LABEL_WORDS, snap

# These rank the kinds of evidence. They are not measured rates.
CONFIRMED = 0.9
SEEN_ONCE = 0.75
DISPUTED = 0.4
REJECTED = 0.1
OFF_ELEMENT_FACTOR = 0.8

SAME_NAME_SCORE = 85
"""Out of 100; leaves room for a misread letter."""


@dataclass(frozen=True)
class GenerativeGrounder:
    pointer: Pointer

    def locate(self, target: Target, scene: Scene) -> Grounding:
        """Raises Unavailable when the model cannot be had, and UnreadableReply when it talks past the question."""
        if target.in_popup and not scene.popups:
            return Grounding("not_found", model_version=self.pointer.version)
        region = scene.popups[-1] if target.in_popup else scene.region
        view = View(scene.frame.shareable, region.intersection(scene.frame.bounds))
        sighting = sight(self.pointer, view, describe(target))
        elements = list(dict.fromkeys(snap(pixel, scene) for pixel in sighting.pixels))
        status, confidence = _judge(target, sighting, elements)
        if status == "found" and not self.pointer.family.absent_answer and _says_otherwise(elements[0], target.phrase):
            status, confidence = "not_found", REJECTED
        candidates = tuple(
            Candidate(each, confidence * (OFF_ELEMENT_FACTOR if each.source == "model" else 1), self.pointer.name)
            for each in elements
        )
        return Grounding(status, candidates, self.pointer.version)


def describe(target: Target) -> str:
    """The target in the free words that these models are trained on."""
    if target.phrase:
        return target.phrase
    kind = (target.role or "element").replace("_", " ")
    name = f' "{target.name}"' if target.name else ""
    label = f' beside the words "{target.label}"' if target.label else ""
    return f"the {kind}{name}{label}"


def _judge(
    target: Target, sighting: Sighting, elements: list[Element]
) -> tuple[Literal["found", "not_found", "ambiguous"], float]:
    if sighting.withdrawn or all(_has_another_name(each, target.name) for each in elements):
        return "not_found", REJECTED
    if len(elements) > 1:
        return "ambiguous", DISPUTED
    both_looks = sighting.confirmed or len(sighting.pixels) > 1
    return "found", CONFIRMED if both_looks else SEEN_ONCE


def _has_another_name(element: Element, name: str) -> bool:
    """A name is literal, and some families point at something whatever they are asked."""
    if not name or not element.name:
        return False
    if len(element.words) > MAX_LABEL_WORDS and name.casefold() in element.name.casefold():
        return False
    own_words = (element.name, element.label, element.description, element.value or "")
    return all(fuzz.ratio(_bare(name), _bare(words)) < SAME_NAME_SCORE for words in own_words if words)


def _says_otherwise(element: Element, phrase: str) -> bool:
    """A family that cannot say "not found" points at some other control when the target is absent."""
    own = folded(" ".join((element.name, element.label, element.description, element.value or ""))).split()
    if not phrase or len(element.name or element.label) < 2:
        return False
    return not any(fuzz.ratio(word, other) >= SAME_NAME_SCORE for word in folded(phrase).split() for other in own)


def _bare(words: str) -> str:
    return words.casefold().strip(" .…:") or words
