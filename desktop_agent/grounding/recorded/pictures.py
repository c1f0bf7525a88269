"""A target's picture, and finding it again by its edges, which a change of theme keeps."""

import io
import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image as Pillow
from PIL.PngImagePlugin import PngInfo

from desktop_agent.domain.frames import Image, crop
from desktop_agent.domain.geometry import Box

_ZOOMS = (1.0, 2.0, 1.5, 1.25, 0.5, 2 / 3, 0.8, 0.75, 4 / 3, 1.75, 3.0, 2.5)
_CERTAIN = 0.95
_EQUALLY_GOOD = 0.04
_FAINTEST = 0.4
_MOST_PIXELS = 1_000_000
_MOST_PLACES = 30
_SMALLEST_SIDE = 10


@dataclass(frozen=True, eq=False)
class Picture:
    image: Image
    neighbours: tuple[str, ...] = ()
    """What else was on show. None of these can be the target under a new name."""
    is_icon: bool = False
    """Otherwise it shows words, and one line of words is much like another."""

    def encoded(self) -> bytes:
        buffer, notes = io.BytesIO(), PngInfo()
        notes.add_text("neighbours", json.dumps(self.neighbours))
        notes.add_text("shows", "icon" if self.is_icon else "words")
        Pillow.fromarray(self.image).save(buffer, "PNG", pnginfo=notes)
        return buffer.getvalue()


Pictures = Callable[[str], Picture | None]


def pictures_in(folder: Path) -> Pictures:
    """A picture that cannot be read is only one description fewer."""

    @cache
    def load(name: str) -> Picture | None:
        try:
            with Pillow.open(folder / name, formats=["PNG"]) as file:
                if file.width * file.height > _MOST_PIXELS:
                    return None
                neighbours = tuple(map(str, json.loads(file.info.get("neighbours", "[]"))))
                return Picture(np.asarray(file.convert("RGB")), neighbours, file.info.get("shows") == "icon")
        except (OSError, ValueError, TypeError, Pillow.DecompressionBombError):
            return None

    return load


def likenesses(picture: Image, image: Image, region: Box, least: float) -> list[tuple[float, Box]]:
    """The best place and any that is as good, each with its likeness from 0 to 1."""
    edges = _edges(crop(image, region))
    best: list[tuple[float, Box]] = []
    for zoom in _ZOOMS:
        places = _places(picture, zoom, edges, least)
        if places and (not best or places[0][0] > best[0][0]):
            best = places
        if best and best[0][0] >= _CERTAIN:
            break
    return [(score, box.moved(region.left, region.top)) for score, box in best]


def _places(picture: Image, zoom: float, edges: NDArray[np.float32], least: float) -> list[tuple[float, Box]]:
    height, width = (round(side * zoom) for side in picture.shape[:2])
    if min(height, width) < _SMALLEST_SIDE or height > edges.shape[0] or width > edges.shape[1]:
        return []
    method = cv2.INTER_AREA if zoom < 1 else cv2.INTER_CUBIC
    template = _edges(np.asarray(cv2.resize(picture, (width, height), interpolation=method), np.uint8))
    if template.std() < 1:
        return []
    scores = cv2.matchTemplate(edges, template, cv2.TM_CCOEFF_NORMED)
    # Over a blank area the correlation is 0 divided by 0, which rounding can turn into a perfect score.
    strength = cv2.blur(edges, (width, height), anchor=(0, 0))[: scores.shape[0], : scores.shape[1]]
    scores[strength < _FAINTEST * template.mean()] = -1
    places: list[tuple[float, Box]] = []
    while len(places) < _MOST_PLACES:
        _, score, _, (x, y) = cv2.minMaxLoc(scores)
        if score < (places[0][0] - _EQUALLY_GOOD if places else least):
            break
        places.append((min(score, 1.0), Box(x, y, x + width, y + height)))
        scores[max(y - height // 2, 0) : y + height // 2 + 1, max(x - width // 2, 0) : x + width // 2 + 1] = -1
    return places


def _edges(image: Image) -> NDArray[np.float32]:
    grey = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY).astype(np.float32)
    strength = cv2.magnitude(cv2.Sobel(grey, cv2.CV_32F, 1, 0), cv2.Sobel(grey, cv2.CV_32F, 0, 1))
    return np.asarray(cv2.GaussianBlur(np.sqrt(strength), (0, 0), 0.8), np.float32)
