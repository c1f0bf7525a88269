"""The size at which a model is shown a picture."""

import math
from dataclasses import dataclass

MAX_ASPECT_RATIO = 200


@dataclass(frozen=True)
class AreaRule:
    """The rule of Qwen and its fine-tunes: sides are multiples of `factor`, and the area lies between two limits."""

    factor: int
    min_area: int
    max_area: int
    longest_side: int | None = None
    """A multiple of `factor`."""

    def size_for(self, width: int, height: int, area_limit: int | None = None) -> tuple[int, int]:
        """Width and height. `area_limit` lowers the maximum, for a slow machine or a server that would shrink more."""
        max_area = max(min(self.max_area, area_limit or self.max_area), self.min_area)
        if self.longest_side and (excess := max(width, height) / self.longest_side) > 1:
            width, height = math.ceil(width / excess), math.ceil(height / excess)
        across, down = width / self.factor, height / self.factor
        columns, rows = max(round(across), 1), max(round(down), 1)
        area = columns * rows * self.factor**2
        # In the same order of operations as transformers, whose rounding errors decide exact cases.
        if area > max_area:
            shrink = math.sqrt(width * height / max_area)
            columns, rows = (max(math.floor(side / shrink / self.factor), 1) for side in (width, height))
        elif area < self.min_area:
            grow = math.sqrt(self.min_area / (width * height))
            columns, rows = (math.ceil(side * grow / self.factor) for side in (width, height))
        return columns * self.factor, rows * self.factor


@dataclass(frozen=True)
class SquareRule:
    """One square tile, whatever the picture's shape."""

    side: int

    def size_for(self, width: int, height: int, area_limit: int | None = None) -> tuple[int, int]:
        return self.side, self.side
