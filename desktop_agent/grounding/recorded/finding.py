"""Finds a described thing again: by what the program reports, by its words, by its picture, by its neighbour."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rapidfuzz import fuzz

from desktop_agent.domain.coordinates import to_box
from desktop_agent.domain.descriptions import Anchor, Description
from desktop_agent.domain.elements import TAKES_TYPING, Element, Role
from desktop_agent.domain.frames import crop
from desktop_agent.domain.geometry import Box, Pixel
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.targets import Candidate, Grounding
from desktop_agent.grounding.queries import in_reading_order, same_row
from desktop_agent.grounding.recorded.lines import fields_with_split_label, runs_of, wrapped_runs_of
from desktop_agent.grounding.recorded.pictures import Picture, likenesses
from desktop_agent.grounding.spelling import LOOK_ALIKE, plain, sameness
from desktop_agent.perception.panels import panel_right_of

ENTRIES = TAKES_TYPING | {Role.DROP_DOWN, Role.SLIDER}
TICKS = frozenset({Role.CHECK_BOX, Role.RADIO})
_ICON_LIKENESS, _WORDS_LIKENESS = 0.82, 0.92
_LARGEST_BLANK_SPREAD = 24


def find(wanted: Description, scene: Scene, picture: Picture | None = None) -> Grounding:
    if wanted.in_menu and not scene.popups:
        return Grounding("not_found")
    for candidates in _searches(wanted, scene, picture):
        if candidates and (chosen := _chosen(wanted, candidates, scene)):
            return Grounding("ambiguous" if chosen[1:] else "found", tuple(_aimed(one, wanted) for one in chosen))
        if candidates:
            break
    return Grounding("not_found", _nearest(wanted, scene))


def in_scope(elements: Sequence[Element], scene: Scene, in_menu: bool) -> list[Element]:
    """Those in the open menus, or else those of the window below its title."""
    if in_menu:
        return [one for one in elements if any(popup.contains(one.box.center) for popup in scene.popups)]
    inside = client_box(scene)
    return [one for one in elements if inside.contains(one.box.center)]


def client_box(scene: Scene) -> Box:
    return to_box(scene.window.area, scene.frame).intersection(scene.frame.bounds) if scene.window else scene.region


def places_of(words: str, scene: Scene) -> list[Box]:
    """Where the pixels show these words, alone or within a line."""
    return [one.box for one in runs_of(words, in_scope(scene.elements, scene, False))]


def spot(pixel: Pixel, role: Role | None = None) -> Element:
    return Element(role or Role.ICON, Box(pixel.x - 2, pixel.y - 2, pixel.x + 3, pixel.y + 3), "shape")


def is_blank(scene: Scene, pixel: Pixel, reach: int = 8) -> bool:
    part = crop(scene.frame.image, spot(pixel).box.grown(reach))
    return bool(part.size) and int((part.max(axis=(0, 1)) - part.min(axis=(0, 1))).max()) <= _LARGEST_BLANK_SPREAD


def _searches(wanted: Description, scene: Scene, picture: Picture | None) -> Iterator[list[Candidate]]:
    """The cheapest and surest first. The first that finds anything decides."""
    if wanted.has_words or wanted.role not in (None, Role.ICON, Role.BUTTON):
        reported = _matches(wanted, scene.accessible, scene)
        yield [Candidate(one, 1.0, "accessibility") for one in reported if _is_same_kind(wanted.role, one.role)]
        yield [Candidate(one, 0.95, "text") for one in _matches(wanted, scene.elements, scene)]
    words = wanted.text or wanted.name or (wanted.label if wanted.role in TICKS else "")
    if words and wanted.role not in ENTRIES:
        # What a program says that a control is called outweighs a likeness in its pixels.
        unnamed = [one for one in scene.elements if wanted.text or one.source != "accessibility"]
        unnamed = in_scope(unnamed, scene, wanted.in_menu)
        runs = runs_of(words, unnamed, apart=wanted.role is not Role.LINK) or wrapped_runs_of(words, unnamed)
        yield [Candidate(one, 0.85, "text") for one in runs]
    if wanted.role in (Role.FIELD, Role.SPIN_BOX) and (label := wanted.label or wanted.name):
        yield [Candidate(one, 0.8, "shape") for one in _fields_beside(label, scene)]
        yield [Candidate(one, 0.8, "text") for one in fields_with_split_label(label, scene.elements)]
    if picture and wanted.role not in ENTRIES:
        yield _by_picture(wanted, picture, scene)
    if wanted.near and not wanted.has_words and not wanted.picture and wanted.role is None:
        yield [Candidate(spot(_beside(box, wanted.near)), 0.7, "text") for box in places_of(wanted.near.words, scene)]
    elif wanted.at and not wanted.has_words and wanted.role in (None, Role.TEXT_AREA, Role.TABLE):
        pixel = _pixel_in(client_box(scene), wanted.at)
        yield [Candidate(spot(pixel, wanted.role), 0.6, "shape")] if is_blank(scene, pixel) else []


def _matches(wanted: Description, elements: Sequence[Element], scene: Scene) -> list[Element]:
    """The elements that fit the words and the role best; several when they are equally good."""
    rated = [(_fit(wanted, one), one) for one in in_scope(elements, scene, wanted.in_menu)]
    best = max((fit for fit, _ in rated), default=0)
    kept: list[Element] = []
    for element in sorted((one for fit, one in rated if fit and fit == best), key=lambda one: one.box.area):
        if not any(other.box.share_inside(element.box) > 0.7 for other in kept):
            kept.append(element)
    return in_reading_order(kept)


def _fit(wanted: Description, element: Element) -> float:
    """0 for no match. The right kind of control counts for more than an exact spelling."""
    role, from_pixels = wanted.role, element.source != "accessibility"
    if role in ENTRIES and not _is_same_kind(role, element.role) and not _passes_for(role, element):
        return 0
    if role not in ENTRIES and role and element.role in ENTRIES and not from_pixels:
        return 0
    if not wanted.has_words:
        return float(element.role is role)

    def same(ours: Sequence[str], theirs: Sequence[str]) -> float:
        return max((sameness(a, b, from_pixels=from_pixels) for a in ours for b in theirs if a and b), default=0)

    if role in ENTRIES or role in TICKS or role is None:
        ours = [wanted.label, wanted.name, wanted.text]
        fit = same(ours, [element.label, element.name]) or 0.8 * same([*ours, wanted.tooltip], [element.description])
    else:
        fit = same([wanted.name, wanted.text], [element.name])
        fit = fit or 0.8 * same([wanted.tooltip], [element.description]) or 0.7 * same([wanted.label], [element.label])
    if not fit:
        return 0
    is_control = element.role not in (Role.TEXT, Role.ICON)
    is_exact = element.name.strip() == (wanted.name or wanted.text)
    return fit + 4 * (element.role is role) + 2 * (is_control and role is not Role.TEXT) + 0.01 * is_exact


def _is_same_kind(wanted: Role | None, seen: Role) -> bool:
    if wanted in (None, Role.TEXT, Role.ICON):
        return True
    kinds = (TAKES_TYPING, {Role.MENU, Role.MENU_ITEM}, {Role.BUTTON, Role.LINK})
    return wanted is seen or any(wanted in kind and seen in kind for kind in kinds)


def _passes_for(role: Role | None, element: Element) -> bool:
    """Pixels cannot always tell a field from a drop-down."""
    return element.source != "accessibility" and Role.SLIDER not in (role, element.role) and element.role in ENTRIES


def _fields_beside(label: str, scene: Scene) -> Iterator[Element]:
    elements = in_scope(scene.elements, scene, False)
    for caption in runs_of(label, elements, apart=True):
        box = panel_right_of(caption.box, scene.frame.image, client_box(scene).right)
        reach = box and Box(caption.box.right, box.top, box.right, box.bottom)
        # The dashes of an empty time field are no other control.
        others = (one for one in elements if one.role is not Role.TEXT or any(map(str.isalnum, one.name)))
        others = (one for one in others if not (one.role is Role.ICON and box and box.contains(one.box.center)))
        if box and reach and not any(reach.contains(one.box.center) for one in others):
            yield Element(Role.FIELD, box, "shape", label=label)


def _by_picture(wanted: Description, picture: Picture, scene: Scene) -> list[Candidate]:
    region = scene.popups[-1] if wanted.in_menu else client_box(scene)
    places = likenesses(
        picture.image, scene.frame.image, region, _ICON_LIKENESS if picture.is_icon else _WORDS_LIKENESS
    )
    found = []
    for score, box in places:
        there = [one for one in scene.elements if one.box.overlap(box) > 0.15 and len(one.name) > 2]
        if not any(_is_something_else(wanted, one, picture) for one in there):
            found.append(Candidate(Element(wanted.role or Role.ICON, box, "shape", wanted.name), score, "memory"))
    return found


def _is_something_else(wanted: Description, element: Element, picture: Picture) -> bool:
    """ "Report 1" and "Report 2" look alike, and their words tell them apart."""
    ours = wanted.text or wanted.name
    if not ours or any(sameness(one, element.name, from_pixels=True) >= LOOK_ALIKE for one in (ours, wanted.name)):
        return False
    if element.source == "accessibility" or element.name in picture.neighbours:
        return True
    return re.findall(r"\d+", ours) != re.findall(r"\d+", element.name) or fuzz.ratio(ours, element.name) < 90


def _chosen(wanted: Description, candidates: list[Candidate], scene: Scene) -> list[Candidate]:
    """One, several that are equally good, or none when what tells them apart is missing."""
    if wanted.near and (wanted.has_words or wanted.picture or wanted.role):
        return _by_anchor(wanted.near, candidates, scene)
    if wanted.nth and len(candidates) == wanted.nth[1] >= wanted.nth[0]:
        element = in_reading_order([one.element for one in candidates])[wanted.nth[0] - 1]
        return [one for one in candidates if one.element is element]
    if wanted.nth and len(candidates) == 1:
        return []
    if wanted.in_menu:  # A submenu may repeat a name; the last one opened is meant.
        return [one for one in candidates if scene.popups[-1].contains(one.element.box.center)] or candidates
    if not wanted.has_words and wanted.role in (Role.TEXT_AREA, Role.TABLE):
        largest = max(one.element.box.area for one in candidates)
        return [one for one in candidates if one.element.box.area > largest / 2]
    return candidates


def _by_anchor(anchor: Anchor, candidates: list[Candidate], scene: Scene) -> list[Candidate]:
    chosen = []
    for box in places_of(anchor.words, scene):
        expected = _beside(box, anchor)
        level = [one for one in candidates if same_row(one.element.box, box) or anchor.offset[1]]
        level = [one for one in level if (one.element.box.center.x - box.center.x) * anchor.offset[0] >= 0]
        if anchor.offset[1]:
            reach = 0.5 * abs(expected.y - box.center.y) + box.height
            level = [one for one in level if abs(one.element.box.center.y - expected.y) <= reach]
        if level:
            chosen.append(min(level, key=lambda one: _distance(one.element.box.center, expected)))
    return list(dict.fromkeys(chosen))


def _aimed(candidate: Candidate, wanted: Description) -> Candidate:
    """The executor acts on the middle of a box, so a place within a large control becomes a small box."""
    element = candidate.element
    if not wanted.at or element.box.width <= 5:
        return candidate
    return replace(candidate, element=replace(element, box=spot(_pixel_in(element.box, wanted.at)).box))


def _nearest(wanted: Description, scene: Scene) -> tuple[Candidate, ...]:
    words = plain(str(wanted.as_target()))
    named = [one for one in in_scope(scene.known, scene, wanted.in_menu) if one.name or one.label]
    alike = sorted(named, key=lambda one: -fuzz.WRatio(words, plain(one.title)))
    return tuple(Candidate(one, 0.0, one.source) for one in alike[:3])


def _beside(box: Box, anchor: Anchor) -> Pixel:
    return Pixel(round(box.center.x + anchor.offset[0] * box.width), round(box.center.y + anchor.offset[1] * box.width))


def _pixel_in(box: Box, at: tuple[float, float]) -> Pixel:
    across, down = (min(max(share, 0), 1) for share in at)
    return Pixel(box.left + round(across * (box.width - 1)), box.top + round(down * (box.height - 1)))


def _distance(one: Pixel, other: Pixel) -> float:
    return math.hypot(one.x - other.x, one.y - other.y)
