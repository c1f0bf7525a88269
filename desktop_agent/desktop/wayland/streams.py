"""Which part of the desktop each shared stream shows."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any

from desktop_agent.domain.errors import Unavailable
from desktop_agent.domain.geometry import Rect

_UNPLACED = (
    "The desktop does not say which monitor it shares, so clicks could land on another; use one monitor, a newer"
    " desktop, or --private."
)


@dataclass(frozen=True)
class Stream:
    node: int
    area: Rect
    has_mapping: bool = False
    """The portal gives its input to the compositor through libei, and names the stream for that."""


def placed(streams: Mapping[int, Mapping[str, Any]], monitors: Sequence[Rect]) -> list[Stream]:
    """Older KDE gives no position, and the size in pixels. The monitor is then known by its size or shape alone."""
    found = [Stream(node, _area(one, monitors), "mapping-id" in one) for node, one in streams.items()]
    unplaced = [one.area for one in found if "position" not in streams[one.node]]
    if len(set(unplaced)) < len(unplaced):
        raise Unavailable(_UNPLACED)
    return found


def _area(details: Mapping[str, Any], monitors: Sequence[Rect]) -> Rect:
    if "size" not in details:
        raise Unavailable("The desktop does not say how large the shared monitor is; use --private.")
    size = Rect(0, 0, *details["size"])
    if "position" in details:
        return size.moved(*details["position"])
    places = {*monitors, reduce(Rect.union, monitors)}
    alike = [one for one in places if math.isclose(one.width * size.height, one.height * size.width, rel_tol=0.005)]
    fitting = [one for one in alike if one.width == size.width] or alike
    if len(fitting) != 1:
        raise Unavailable(_UNPLACED)
    return fitting[0]
