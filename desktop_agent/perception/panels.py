"""The field beside a label, for themes in which it is not recognised by its looks alone."""

import cv2
import numpy as np

from desktop_agent.domain.frames import Image, crop
from desktop_agent.domain.geometry import Box

_FLATNESS = (3, 3, 3)
_MOST_PANELS_CROSSED = 6


def panel_right_of(label: Box, image: Image, right_edge: int) -> Box | None:
    """The first flat, closed rectangle in the label's row that is one line high."""
    unit = label.height
    row = Box(label.right + 2, max(label.top - 2 * unit, 0), right_edge, label.bottom + 2 * unit)
    pixels = crop(image, row).copy()
    x, y = 0, label.top - row.top  # Along the top of the words, which passes over most of a field's own.
    for _ in range(_MOST_PANELS_CROSSED):
        if x >= pixels.shape[1]:
            break
        mask = np.zeros((pixels.shape[0] + 2, pixels.shape[1] + 2), np.uint8)
        flags = 4 | cv2.FLOODFILL_MASK_ONLY | cv2.FLOODFILL_FIXED_RANGE | 1 << 8
        area, _, _, (left, top, width, height) = cv2.floodFill(pixels, mask, (x, y), (0,), _FLATNESS, _FLATNESS, flags)
        is_closed = top > 0 and top + height < pixels.shape[0]
        if is_closed and height > 1.2 * unit and width > 2 * height and area > 0.7 * width * height:
            return Box(left, top, left + width, top + height).moved(row.left, row.top)
        x += max(int(np.argmin(np.append(mask[y + 1, x + 1 : -1], 0))), 1)
    return None
