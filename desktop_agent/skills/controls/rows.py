"""Things that belong to one row or card of many: "for Maria, click Edit"."""

import re
from dataclasses import replace

from desktop_agent.domain.actions import Click, Hover
from desktop_agent.domain.elements import Element
from desktop_agent.domain.geometry import Box
from desktop_agent.domain.planners import GiveUp, Move
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.targets import Target
from desktop_agent.domain.wording import quoted
from desktop_agent.grounding.key_words import key_words
from desktop_agent.grounding.phrases.sentences import parse_phrase
from desktop_agent.grounding.queries import named, pinned, reported_or_seen, same_row, select, text_of
from desktop_agent.grounding.spelling import words_of
from desktop_agent.skills.controls.search import by_scrolling, reveal, scroll_once
from desktop_agent.skills.work import Doing, Work

_REACH_IN_LINES = 5
_MORE = re.compile(r"[.•·]{3}|[…⋯⋮]|more(?: \w+)?|actions", re.IGNORECASE)
_JOINT = re.compile(r"\b(?:by|from|of|for|named|called|titled|with)\s", re.IGNORECASE)


def anchors_of(scene: Scene, description: str) -> list[Element]:
    """The words on the screen that a description such as "the message from Maria" picks out.

    Of like words, those whose rows say most of the rest of the description.
    """
    words = description.replace('"', "").split()
    tails = [" ".join(words[start:]) for start in range(len(words))]
    if not (found := next(filter(None, (named(scene, tail) for tail in tails)), [])):
        name = words_of(_JOINT.split(description)[-1] if _JOINT.search(description) else words[-1] if words else "")
        partial = select(scene, lambda one: name and f" {' '.join(name)} " in f" {' '.join(words_of(text_of(one)))} ")
        found = [one for one in partial if len(text_of(one).split()) <= len(name) + 5]
    if len(found) < 2:
        return found
    rows = [
        " ".join(text_of(other) for other in reported_or_seen(scene) if same_row(one.box, other.box)) for one in found
    ]
    fits = [len(key_words(row) & key_words(description)) for row in rows]
    return [one for one, fit in zip(found, fits, strict=True) if fit == max(fits)]


def _topmost(elements: list[Element]) -> Element | None:
    return min(elements, key=lambda one: one.box.top, default=None)


def find_anchor(work: Work, description: str) -> Doing[Element]:
    def look() -> list[Element]:
        return anchors_of(work.scene, description)

    found = look() or (yield from by_scrolling(work, look))
    if found and (anchor := _topmost(found)):
        work.doubts |= not all(same_row(anchor.box, one.box) for one in found)
        return anchor
    raise GiveUp(f"I cannot find {quoted(description)}.")


def in_row_of(work: Work, description: str, phrase: str) -> Doing[Target]:
    """The phrase's control in the row. It may be just out of view, or behind the row's own "more" button."""
    anchor = yield from find_anchor(work, description)
    if not all(same_row(anchor.box, one.box) for one in anchors_of(work.scene, description)):
        yield from work.ask_first(f"Several rows fit {quoted(description)}. I would take the topmost.")
    for may_scroll in (True, False):
        if target := _nearest(work, phrase, anchor.box):
            return target
        if more := _more_button(work.scene, anchor.box):
            if target := (yield from _behind(work, more, phrase, description)):
                return target
            break
        if not may_scroll or not (yield from scroll_once(work, "down", 1, pinned(anchor))):
            break
        anchor = yield from find_anchor(work, description)
    raise GiveUp(f"I cannot find {quoted(phrase)} for {quoted(description)}.")


def _behind(work: Work, more: Element, phrase: str, description: str) -> Doing[Target | None]:
    # Some pages swap the button's picture under the pointer, and lose a click that comes meanwhile.
    yield from work.attempt(Hover(target=pinned(more)))
    yield from work.attempt(Move(Click(target=pinned(more)), patience_s=1, is_probe=True))

    def look() -> Target | None:
        """A row's menu may name the row: "Remove Maria"."""
        labels = [
            f"{label} {name}" for label in parse_phrase(phrase).wordings for name in ("", description.split()[-1])
        ]
        return next((pinned(entry) for label in labels for entry in named(work.scene, label)), None)

    return (yield from reveal(work, phrase, look))


def _more_button(scene: Scene, anchor: Box) -> Element | None:
    band = _band(anchor, scene, _REACH_IN_LINES)
    return _topmost(select(scene, lambda one: _MORE.fullmatch(one.name) and band.contains(one.box.center)))


def _nearest(work: Work, phrase: str, anchor: Box) -> Target | None:
    """Of the matches, the one level with the anchor, or else the first one below it."""
    for lines in (0, _REACH_IN_LINES):
        target = Target(phrase=phrase, within=_band(anchor, work.scene, lines))
        grounding = work.view.find(target)
        if grounding.match:
            return target
        if grounding.status == "ambiguous" and lines:
            first = min(
                (one.element.box for one in grounding.candidates if one.confidence >= 0.5), key=lambda box: box.top
            )
            return Target(phrase=phrase, within=replace(_band(anchor, work.scene, 0), bottom=first.bottom))
    return None


def _band(anchor: Box, scene: Scene, lines_below: int) -> Box:
    return Box(scene.region.left, anchor.top, scene.region.right, anchor.bottom + lines_below * anchor.height)
