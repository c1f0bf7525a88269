"""Waits for a step's targets, and falls back from their descriptions to the grounding model."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache

from desktop_agent.domain.descriptions import Description
from desktop_agent.domain.elements import Role
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.targets import Candidate, Grounding, Target
from desktop_agent.domain.wording import folded, squeezed
from desktop_agent.grounding.contrasts import contradict
from desktop_agent.grounding.queries import select
from desktop_agent.grounding.recorded.describing import Describer
from desktop_agent.grounding.recorded.finding import ENTRIES, find, in_scope
from desktop_agent.grounding.recorded.pictures import Picture, Pictures, pictures_in
from desktop_agent.grounding.spelling import sameness
from desktop_agent.skills.controls.search import by_scrolling
from desktop_agent.skills.recorded.repairs import Repair, load_repairs, remember_repair
from desktop_agent.skills.work import Doing, Work

_SCROLL_AFTER_S = 4.0
_LEAST_CONFIDENCE = 0.6


@dataclass(frozen=True)
class StepGrounder:
    """Answers for the targets of one move."""

    targets: "Targets"
    descriptions: Sequence[tuple[Target, Description]]

    def locate(self, target: Target, scene: Scene) -> Grounding:
        # The two ends of a drag may have the same words.
        _, wanted = max(self.descriptions, key=lambda pair: (pair[0] is target, pair[0] == target))
        return self.targets.find(wanted, scene)


class WordsGrounder:
    """Finds a target's name anywhere within a line."""

    def locate(self, target: Target, scene: Scene) -> Grounding:
        words = squeezed(folded(target.name))
        lines = select(scene, lambda one: words in squeezed(folded(one.name)))
        return Grounding("found", (Candidate(lines[0], 1.0, lines[0].source),)) if lines else Grounding("not_found")


class Targets:
    def __init__(self, work: Work) -> None:
        self._work = work
        self._pictures_in, self._repairs_in = cache(pictures_in), cache(load_repairs)
        self._proposed: list[tuple[Repair, Describer]] = []

    def _pictures(self, name: str) -> Picture | None:
        return self._pictures_in(self._work.folder)(name) if self._work.folder else None

    @property
    def _repairs(self) -> list[Repair]:
        return self._repairs_in(self._work.folder) if self._work.folder else []

    def find(self, wanted: Description, scene: Scene) -> Grounding:
        first = find(wanted, scene, self._pictures(wanted.picture) if wanted.picture else None)
        if first.status != "not_found":
            return first
        others: list[tuple[Description, Pictures]] = [
            (repair.now, self._pictures) for repair in self._repairs if repair.was == wanted
        ]
        others += [(one.now, describer.pictures.get) for one, describer in self._proposed if one.was == wanted]
        for description, pictures in others:
            if (found := find(description, scene, pictures(description.picture))).status != "not_found":
                return found
        return first

    def shows(self, wanted: Description) -> bool:
        return self.find(wanted, self._work.scene).status != "not_found"

    def await_target(self, wanted: Description, patience_s: float, may_repair: bool) -> Doing[None]:
        """Ends when it shows or when every way has been tried; the move itself then reports a miss."""
        view = self._work.view

        def look() -> bool:
            return self.shows(wanted)

        if view.wait_until(look, min(patience_s, _SCROLL_AFTER_S)):
            return
        scene = self._work.scene
        if wanted.in_menu == bool(scene.popups) and (yield from by_scrolling(self._work, look)):
            return
        # The model comes last: while a program is slow, the nearest thing in meaning is the wrong thing.
        if not view.wait_until(look, max(patience_s - _SCROLL_AFTER_S, 0)) and may_repair:
            self._propose_repair(wanted)

    def settle_repairs(self, confirmed: bool) -> list[Repair]:
        """Keeps the repairs of the step that has just ended, if it was confirmed."""
        proposed, self._proposed = self._proposed if confirmed else [], []
        for repair, describer in proposed:
            if self._work.folder:
                remember_repair(self._work.folder, repair, describer.encoded_pictures())
            self._repairs.append(repair)
        return [repair for repair, _ in proposed]

    def _propose_repair(self, wanted: Description) -> None:
        if not wanted.has_words or wanted.near or wanted.nth or wanted.role is Role.ITEM:
            return
        for words in dict.fromkeys(filter(None, (wanted.name, wanted.label, wanted.tooltip, wanted.text))):
            found = self._work.view.find(Target(phrase=words, role=wanted.role, in_popup=wanted.in_menu)).match
            if found and self._may_stand_in(found, wanted, words):
                describer = Describer(f"repair-{secrets.token_hex(3)}-")
                now = describer.element(self._work.scene, found.element)
                self._proposed.append((Repair(was=wanted, now=now, when=datetime.now().astimezone()), describer))
                return

    def _may_stand_in(self, found: Candidate, wanted: Description, words: str) -> bool:
        element, picture = found.element, self._pictures(wanted.picture) if wanted.picture else None
        if found.confidence < _LEAST_CONFIDENCE or (element.role in ENTRIES) != (wanted.role in ENTRIES):
            return False
        if not in_scope([element], self._work.scene, wanted.in_menu):
            return False
        name = element.name or element.label
        if not name:  # Only a picture stands in for a picture.
            return element.role is Role.ICON and picture is not None and picture.is_icon
        was_there = picture and any(sameness(other, name, from_pixels=True) for other in picture.neighbours)
        return not was_there and not contradict(words, name)
