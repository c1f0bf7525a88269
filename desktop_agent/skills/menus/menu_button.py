"""The button that opens a window's main menu: ☰ or ⋮."""

from dataclasses import replace

import cv2
import numpy as np

from desktop_agent.domain.elements import Element, Role, State
from desktop_agent.domain.frames import crop
from desktop_agent.domain.scenes import Scene
from desktop_agent.grounding.queries import page_part
from desktop_agent.grounding.spelling import words_of

_SIGNS = ("☰", "≡", "⋮")
_NOUNS = frozenset({"menu", "hamburger"})
_ATTRIBUTES = frozenset({"the", "main", "primary", "application", "app", "open", "button", "icon"})
_LARGEST_SIGN = 64
_INK_STEP = 60
_MOST_PARTS = 5
"""With an arrow and the button's rim. Three lines with a bullet each are a list."""


def means_main_menu(name: str) -> bool:
    words = set(words_of(name)) - _ATTRIBUTES
    return name.strip() in _SIGNS or (bool(words) and words <= _NOUNS)


def menu_buttons(scene: Scene) -> list[Element]:
    """By name, else by look. A page's own comes before its browser's."""
    for part in (page_part(scene), scene):
        reported = [one for one in part.accessible if one.role in (Role.BUTTON, Role.MENU, Role.LINK)]
        reported = [one for one in reported if State.DISABLED not in one.states]
        if found := [one for one in reported if means_main_menu(one.name) or means_main_menu(one.description)]:
            return _apart(found)
        signs = [one for one in part.elements if len(one.name) <= 1 and _shows_the_sign(one, scene)]
        if signs:
            return _apart([next((it for it in reported if it.box.contains(one.box.center)), one) for one in signs])
    return []


def _apart(buttons: list[Element]) -> list[Element]:
    """A button may be reported with another inside it."""
    return [one for n, one in enumerate(buttons) if not any(it.box.contains(one.box.center) for it in buttons[:n])]


def _shows_the_sign(element: Element, scene: Scene) -> bool:
    """Exactly three equal bars or dots, one above the other at even gaps."""
    if max(element.box.width, element.box.height) > _LARGEST_SIGN:
        return False
    box = element.box
    if box.width > 3 * box.height:  # Each bar may have been read as a dash.
        reach = round(0.6 * box.width)
        box = replace(box, top=box.center.y - reach, bottom=box.center.y + reach)
    grey = cv2.cvtColor(crop(scene.frame.image, box.grown(2)), cv2.COLOR_RGB2GRAY)
    ink = np.abs(grey.astype(int) - np.median(grey[[0, -1]])) > _INK_STEP
    parts = cv2.connectedComponentsWithStats(ink.astype(np.uint8))[2][1:, :4]
    for left, _, width, height in parts:
        column = parts[(np.abs(parts[:, [0, 2, 3]] - (left, width, height)) <= 1).all(axis=1)]
        in_line = parts[(parts[:, 0] < left + width) & (parts[:, 0] + parts[:, 2] > left)]
        if len(column) == len(in_line) == 3 and width >= max(height, 2):
            first, second, third = sorted(column[:, 1])
            return bool(abs((second - first) - (third - second)) <= 1 and len(parts) <= _MOST_PARTS)
    return False
