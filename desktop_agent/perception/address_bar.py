"""A browser's address bar, and whether it looks as if it had the keyboard."""

import re
from collections.abc import Sequence

import numpy as np

from desktop_agent.domain.coordinates import to_box
from desktop_agent.domain.elements import Element, Role
from desktop_agent.domain.frames import crop
from desktop_agent.domain.geometry import Box
from desktop_agent.domain.scenes import Scene

_ADDRESS = re.compile(
    r"[a-z][a-z+-]*://\S*|about:\w+|(?:[\w-]+\.)+[a-z]{2,}(?::\d+)?(?:[/?#]\S*)?"
    r"|(?:localhost|(?:\d+\.){3}\d+)(?::\d+)?(?:[/?#]\S*)?|~?/\w\S*",
    re.I,
)
_SAYS_ADDRESS = re.compile(r"add?res|direcci|endere|indirizz|адрес|\burl\b", re.I)
_LOWEST_IN_HEIGHTS = 7
"""Above it are at most a title, a menu bar and the tabs."""
_LEAST_CHROMA = 60


def is_an_address(text: str) -> bool:
    return bool(_ADDRESS.fullmatch(text.strip()))


def address_bar(scene: Scene, elements: Sequence[Element]) -> Box | None:
    """It is in the first row that has Back and Reload before an address. A kiosk or a web app has none."""
    if not scene.window:
        return None
    window = to_box(scene.window.area, scene.frame)
    buttons = [one.box for one in elements if one.role in (Role.BUTTON, Role.ICON)]

    def is_in_the_toolbar(box: Box) -> bool:
        before = [one for one in buttons if one.right <= box.left and box.top <= one.center.y <= box.bottom]
        return len(before) >= 2 and 0 <= box.top - window.top < min(_LOWEST_IN_HEIGHTS * box.height, window.height / 3)

    found = [one for one in elements if _tells_an_address(one) and is_in_the_toolbar(one.box)]
    first = min(found, key=lambda one: one.box.top, default=None)
    # Under its list of suggestions it has no frame, and only its words are seen.
    row = [one.box for one in found if first and one.box.top < first.box.bottom]
    return max(row, key=lambda box: box.area, default=None)


def looks_focused(scene: Scene, bar: Box) -> bool:
    """A browser draws a coloured ring around it, or shows the address as selected."""
    reach = max(bar.height // 6, 4)
    pixels = crop(scene.frame.image, bar.grown(2 * reach).intersection(scene.frame.bounds)).astype(np.int16)
    coloured = np.ptp(pixels, axis=2) > _LEAST_CHROMA
    lines = coloured.mean(axis=1) > 0.7
    is_plain_around = not (lines[0] or lines[-1])  # Else it is the theme that is coloured.
    inside = coloured[2 * reach : -2 * reach, 2 * reach : -2 * reach]
    selected_columns = int((inside.mean(axis=0) > 0.3).sum())
    return is_plain_around and bool(lines.any() or selected_columns > 2 * bar.height)


def _tells_an_address(element: Element) -> bool:
    if element.role is Role.TEXT:
        return is_an_address(element.name)
    words = " ".join([element.name, element.description, element.value or ""])
    return element.role is Role.FIELD and bool(_SAYS_ADDRESS.search(words) or _ADDRESS.search(words))
