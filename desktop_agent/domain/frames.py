"""Pictures of the screen."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from desktop_agent.domain.geometry import Box, Rect

Image = NDArray[np.uint8]
"""Height x width x 3, in RGB order."""
BLANK = 128


def bounds_of(image: Image) -> Box:
    return Box(0, 0, image.shape[1], image.shape[0])


def crop(image: Image, box: Box) -> Image:
    """A view of the part of `box` that lies within the image."""
    inside = box.intersection(bounds_of(image))
    return image[inside.top : inside.bottom, inside.left : inside.right]


def blanked(image: Image, boxes: Sequence[Box]) -> Image:
    image = image.copy() if boxes else image
    for box in boxes:
        crop(image, box)[:] = BLANK
    return image


@dataclass(frozen=True, eq=False)
class Frame:
    """A picture, and the part of the desktop that it shows."""

    image: Image
    area: Rect
    private: tuple[Box, ...] = ()
    """All but the task's windows, private ones, and secrets that show. Nothing stores or sends them."""

    @classmethod
    def of_image(cls, image: Image) -> Self:
        """A picture that came from a file."""
        return cls(image, Rect(0, 0, image.shape[1], image.shape[0]))

    @property
    def bounds(self) -> Box:
        return bounds_of(self.image)

    @property
    def shareable(self) -> Image:
        """The picture for the disk or a model."""
        return blanked(self.image, self.private)
