"""Describes what is at a place on the screen, so that it can be found again when the screen has changed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce

from desktop_agent.domain.descriptions import Anchor, Description
from desktop_agent.domain.elements import Element, Role
from desktop_agent.domain.frames import crop
from desktop_agent.domain.geometry import Box, Pixel
from desktop_agent.domain.scenes import Scene
from desktop_agent.grounding.queries import same_row
from desktop_agent.grounding.recorded.finding import (
    ENTRIES,
    TICKS,
    client_box,
    find,
    in_scope,
    is_blank,
    places_of,
    spot,
)
from desktop_agent.grounding.recorded.pictures import Picture
from desktop_agent.perception.privacy import shareable_picture

_ROOMY = frozenset({Role.TEXT_AREA, Role.TABLE})
_PLACE_MATTERS = _ROOMY | {Role.SLIDER}
_MOST_NEIGHBOURS = 300
_MOST_ANCHORS_TRIED = 6
_LARGEST_PICTURE = (480, 120)
_PATCH_REACH = 18


class Describer:
    def __init__(self, prefix: str = "") -> None:
        self._prefix = prefix
        self.pictures: dict[str, Picture] = {}

    def place(self, scene: Scene, pixel: Pixel, exact: bool = False) -> Description:
        """With `exact`, the place within the control matters too, as at the ends of a drag."""
        if element := element_at(scene, pixel):
            if element.role in _ROOMY and element.box.area > client_box(scene).area / 3:
                # Pixels can give the window's main pane any words nearby for a label.
                element = element if element.source == "accessibility" else replace(element, label="")
            keeps_place = exact and element.role in ENTRIES
            return self.element(scene, element, pixel if keeps_place or element.role in _PLACE_MATTERS else None)
        if not is_blank(scene, pixel, 4):
            return self.element(scene, replace(spot(pixel), box=spot(pixel).box.grown(_PATCH_REACH)))
        anchor = next(_anchors(scene, spot(pixel).box), None)
        if anchor and anchor.offset[1] == 0 and abs(anchor.offset[0]) < 4:
            return Description(near=anchor)
        return Description(at=_share(client_box(scene), pixel))

    def element(self, scene: Scene, element: Element, pixel: Pixel | None = None, by_words: bool = True) -> Description:
        """Without `by_words` its own words are left out, because they are a value that will differ."""
        words = "" if element.role in ENTRIES or not by_words else _shown_words(scene, element)
        name = element.name if by_words or element.role in ENTRIES else ""
        if element.role is Role.DROP_DOWN and element.label:  # Its name is what happens to be chosen.
            name = ""
        is_picture = element.role is Role.ICON and element.source != "accessibility"
        image = crop(shareable_picture(scene), _picture_box(scene, element)).copy()
        picture = Picture(image, _neighbours(scene, element), is_icon=len(words) < 2)
        file_name = f"{self._prefix}{len(self.pictures) + 1:02}.png"
        self.pictures[file_name] = picture
        described = Description(
            role=element.role,
            name="" if is_picture else name,
            text=words if words != name else "",
            label=element.label if element.label != name else "",
            tooltip=element.description if element.description != name and len(element.description) < 80 else "",
            picture=file_name if by_words else "",
            in_menu=any(popup.contains(element.box.center) for popup in scene.popups),
            at=_share(element.box, pixel) if pixel else None,
        )
        return _told_apart(described, scene, element.box, picture if by_words else None)

    def encoded_pictures(self) -> dict[str, bytes]:
        return {name: picture.encoded() for name, picture in self.pictures.items()}


def element_at(scene: Scene, pixel: Pixel) -> Element | None:
    """The control that a click at the pixel goes to."""
    popup = next((one for one in reversed(scene.popups) if one.contains(pixel)), None)

    def under(elements: Sequence[Element], margin: int) -> list[Element]:
        hit = [one for one in in_scope(elements, scene, popup is not None) if one.box.grown(margin).contains(pixel)]
        return sorted(hit, key=lambda one: (_is_part_of_entry(one, hit), one.role is Role.ICON, one.box.area))

    if (reported := under(scene.accessible, 0)) and reported[0].role is not Role.TABLE:
        return reported[0]
    seen = under(scene.elements, 4)
    if popup:  # The whole row of a menu is its entry.
        row = [one for one in scene.elements if popup.contains(one.box.center) and len(one.name) > 1]
        row = [one for one in row if one.box.top - one.box.height / 2 <= pixel.y <= one.box.bottom + one.box.height / 2]
        seen = sorted(row, key=lambda one: one.box.left) or seen
    if not seen:
        return None
    if len(seen[0].name) == 1 and not seen[0].name.isalnum():  # A sign is read differently each time.
        return replace(seen[0], role=Role.ICON, name="")
    ticks = (one for one in scene.elements if one.role in TICKS and same_row(one.box, seen[0].box))
    if seen[0].name and (tick := next((one for one in ticks if one.label == seen[0].name), None)):
        return tick  # Its words are a part of it.
    return (seen[0].role is Role.ICON and _caption_below(seen[0], scene)) or seen[0]


def _is_part_of_entry(element: Element, hit: Sequence[Element]) -> bool:
    """The words in a field are its value, and the words of a list are its items."""
    fields = [one for one in hit if one.role in ENTRIES - _ROOMY]
    return element.role is Role.TEXT and any(element.box.share_inside(one.box) > 0.8 for one in fields)


def _caption_below(icon: Element, scene: Scene) -> Element | None:
    """A file is known by its name, and not by an icon that every other file has too."""
    box = icon.box
    for one in scene.elements:
        is_centred = abs(one.box.center.x - box.center.x) < box.width / 3
        is_just_below = 0 <= one.box.top - box.bottom < box.height / 2
        if one.role is Role.TEXT and len(one.name) > 1 and is_centred and is_just_below:
            return one
    return None


def _shown_words(scene: Scene, element: Element) -> str:
    drawn = (one for one in scene.elements if one.role is Role.BUTTON and one.source != "accessibility")
    if inner := next((one for one in drawn if one.name and one.box.share_inside(element.box) > 0.9), None):
        return inner.name  # As in a file input, whose other words are the file's name.
    if element.source != "accessibility":
        return "" if element.role is Role.ICON else element.name
    if element.role in _ROOMY:
        return ""
    words = [word for one in scene.elements if one.box == element.box for word in one.words]
    shown = " ".join(word.text for word in words)
    # A menu entry's line goes on with its shortcut, and an icon can come out as a letter.
    if element.name and element.name.rstrip(".…") in shown:
        return element.name
    return shown if len(shown) > 2 else ""


def _picture_box(scene: Scene, element: Element) -> Box:
    """Its words or its icon: the room around them is what differs between themes."""
    box = element.box
    if element.role not in ENTRIES | _ROOMY | TICKS:
        inner = [word.box for one in scene.elements if one.box == box for word in one.words]
        inner = inner or [one.box for one in scene.elements if one.role is Role.ICON and box.contains(one.box.center)]
        if inner:
            box = reduce(Box.union, inner)
    width, height = _LARGEST_PICTURE
    return Box(box.left, box.top, min(box.right, box.left + width), min(box.bottom, box.top + height)).grown(2)


def _neighbours(scene: Scene, element: Element) -> tuple[str, ...]:
    others = (one for one in scene.elements if one.box.share_inside(element.box) < 0.5)
    names = (text for one in others for text in (one.name, one.label) if 1 < len(text) < 40)
    own = (element.name, element.label)
    return tuple(name for name in dict.fromkeys(names) if name.rstrip(": ") not in own)[:_MOST_NEIGHBOURS]


def _told_apart(described: Description, scene: Scene, box: Box, picture: Picture | None) -> Description:
    """Adds a neighbour or a number only where the screen has several alike."""

    def is_meant(element: Element) -> bool:
        return element.box.intersection(box).area > 0

    first = find(described, scene, picture)
    if first.match and is_meant(first.match.element) and (described.has_words or described.role is not Role.TEXT):
        return described
    for anchor in _anchors(scene, box):
        anchored = described.model_copy(update={"near": anchor})
        if (found := find(anchored, scene, picture).match) and is_meant(found.element):
            return anchored
    for number in range(1, len(first.candidates) + 1):
        counted = described.model_copy(update={"nth": (number, len(first.candidates))})
        if (found := find(counted, scene, picture).match) and is_meant(found.element):
            return counted
    return described


def _anchors(scene: Scene, box: Box) -> Iterator[Anchor]:
    """Words that show only once: those in the same row first, then the nearest."""
    captions = [one for one in in_scope(scene.elements, scene, False) if one.role not in ENTRIES | _ROOMY]
    captions = [one for one in captions if 2 < len(one.name) < 60 and not one.box.intersection(box).area]

    def remoteness(one: Element) -> tuple[bool, bool, float]:
        away = abs(one.box.center.x - box.center.x) + 3 * abs(one.box.center.y - box.center.y)
        return not same_row(one.box, box), one.box.left > box.right, away

    for caption in sorted(captions, key=remoteness)[:_MOST_ANCHORS_TRIED]:
        if len(places := places_of(caption.name, scene)) == 1:
            place = places[0]
            across = (box.center.x - place.center.x) / place.width
            down = 0 if same_row(place, box) else (box.center.y - place.center.y) / place.width
            yield Anchor(words=caption.name, offset=(round(across, 2), round(down, 2)))


def _share(box: Box, pixel: Pixel) -> tuple[float, float]:
    return round((pixel.x - box.left) / max(box.width, 1), 2), round((pixel.y - box.top) / max(box.height, 1), 2)
