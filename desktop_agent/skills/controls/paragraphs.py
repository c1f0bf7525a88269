"""A page reports a paragraph as wide as its column, so its middle may be far from its few words."""

from dataclasses import dataclass, replace

import numpy as np

from desktop_agent.domain.elements import Role
from desktop_agent.domain.frames import crop
from desktop_agent.domain.parts import Grounder
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.targets import Candidate, Grounding, Target

_INK_STEP = 60


@dataclass(frozen=True)
class OnItsWords:
    """Narrows what another grounder finds."""

    grounder: Grounder

    def locate(self, target: Target, scene: Scene) -> Grounding:
        found = self.grounder.locate(target, scene)
        return replace(found, candidates=tuple(narrowed(one, scene) for one in found.candidates))


@dataclass(frozen=True)
class FoundAgain:
    """Finds what was just found, for as long as the screen reports it there."""

    candidate: Candidate

    def locate(self, target: Target, scene: Scene) -> Grounding:
        is_there = any(
            (one.name, one.box) == (self.candidate.element.name, self.candidate.element.box) for one in scene.accessible
        )
        return Grounding("found", (self.candidate,)) if is_there else Grounding("not_found")


def narrowed(candidate: Candidate, scene: Scene) -> Candidate:
    element, box = candidate.element, candidate.element.box
    if element.role is not Role.TEXT or element.source != "accessibility":
        return candidate
    image = crop(scene.frame.image, box).astype(int)
    inked = np.flatnonzero((np.abs(image - np.median(image, axis=(0, 1))) > _INK_STEP).any(axis=(0, 2)))
    if not inked.size or inked[0] <= box.width / 2 <= inked[-1]:
        return candidate
    words = replace(box, left=box.left + int(inked[0]), right=box.left + int(inked[-1]) + 1)
    return replace(candidate, element=replace(element, box=words))
