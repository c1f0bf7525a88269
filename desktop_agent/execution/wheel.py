"""Where the wheel can turn without changing a value.

It changes a number field, a drop-down, a slider or a row of tabs that it is over, and scrolling slides them under a
pointer that stays still. So it turns in the margin of the panel, where none of them passes.
"""

import cv2
import numpy as np
from numpy.typing import NDArray

from desktop_agent.domain.actions import Scroll
from desktop_agent.domain.coordinates import to_box
from desktop_agent.domain.elements import Element, Role
from desktop_agent.domain.frames import crop
from desktop_agent.domain.geometry import Box, Pixel
from desktop_agent.domain.scenes import Scene

_TAKES_THE_WHEEL = (Role.SPIN_BOX, Role.DROP_DOWN, Role.SLIDER, Role.TAB, Role.FIELD)
"""A drop-down that can be typed in is a field, and so is a number field whose arrows were not made out."""
_SCROLLS_ITSELF = (Role.TABLE, Role.TEXT_AREA)
_FAINTEST_EDGE = 3
_SMALLEST_PANEL = 0.15
"""Of the window's height and width. No single control is as large both ways."""
_REACH = 0.08
_SMALLEST_PANEL_PIXELS, _LEAST_REACH_PIXELS = 70, 30
_INSET = 3


def wheel_place(scroll: Scroll, scene: Scene, target: Element | None) -> Pixel | None:
    """None where there is no safe place. A control that the step itself names is meant to take the wheel."""
    place = (target.box if target else scene.popups[-1] if scene.popups else scene.region).center
    if (target and target.role in _TAKES_THE_WHEEL) or any(popup.contains(place) for popup in scene.popups):
        return place
    if _is_in_plain_content(place, scene):
        return place
    area = to_box(scene.window.area, scene.frame).intersection(scene.region) if scene.window else scene.region
    if not area.contains(place):
        return place
    picture, x, y = crop(scene.frame.image, area), place.x - area.left, place.y - area.top
    if scroll.direction in ("up", "down"):
        margin = _margin(picture, x, y)
    else:
        margin = (across := _margin(picture.swapaxes(0, 1), y, x)) and (across[1], across[0])
    if margin:
        place = Pixel(area.left + margin[0], area.top + margin[1])
    elements = scene.accessible or (scene.known if margin else scene.elements)
    return None if any(one.role in _TAKES_THE_WHEEL and one.box.contains(place) for one in elements) else place


def _is_in_plain_content(place: Pixel, scene: Scene) -> bool:
    """In a list or a document that the program reports, with no such control in it."""
    holders = [one.box for one in scene.accessible if one.role in _SCROLLS_ITSELF and one.box.contains(place)]
    controls = [one.box for one in scene.accessible if one.role in _TAKES_THE_WHEEL]
    is_large = any(box.area > scene.region.area / 5 for box in holders)
    return is_large and not any(box.contains(one.center) for box in holders for one in controls)


def _margin(picture: NDArray[np.uint8], x: int, y: int) -> tuple[int, int] | None:
    """A spot left of everything in the panel around (x, y). None in a grid, which has no background."""
    if not (found := _panel_near(picture, x, y)):
        return None
    background, box = found
    quarter = picture.shape[0] // 4
    top, bottom = max(box.top + _INSET, y - quarter), min(box.bottom - _INSET, y + quarter)
    clear = background[top:bottom].sum(axis=0)
    is_clear = clear >= clear.max()
    first = int(is_clear.argmax())
    last = first + int(np.append(is_clear[first:], False).argmin()) - 1
    # A panel with no border of its own runs on into the window's margin, where the wheel does nothing.
    column = min(first + 1, last) if first > _INSET else max(last - 1, first)
    rows = top + np.flatnonzero(background[top:bottom, column])
    return column, int(rows[np.abs(rows - y).argmin()])


def _panel_near(picture: NDArray[np.uint8], x: int, y: int) -> tuple[NDArray[np.bool_], Box] | None:
    """The large stretch of plain background that shows most around (x, y), and its bounds."""
    steps = cv2.morphologyEx(np.ascontiguousarray(picture), cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    is_plain = np.atleast_3d(steps).max(axis=2) < _FAINTEST_EDGE
    _, labels, sizes, _ = cv2.connectedComponentsWithStats(is_plain.astype(np.uint8), connectivity=4)
    shorter = min(picture.shape[:2])
    reach = max(round(_REACH * shorter), _LEAST_REACH_PIXELS)
    smallest = max(_SMALLEST_PANEL * shorter, _SMALLEST_PANEL_PIXELS)
    near = labels[max(y - reach, 0) : y + reach, max(x - reach, 0) : x + reach]
    counts = np.bincount(near.ravel(), minlength=len(sizes)) * (sizes[:, 2:4].min(axis=1) >= smallest)
    counts[0] = 0  # The edges themselves.
    if not counts.any():
        return None
    left, top, width, height = map(int, sizes[(label := int(counts.argmax())), :4])
    return labels == label, Box(left, top, left + width, top + height)
