"""What an icon with no name and no tooltip does, by its look."""

import numpy as np

from desktop_agent.domain.elements import Element, Role
from desktop_agent.domain.frames import crop
from desktop_agent.domain.geometry import Box
from desktop_agent.domain.parts import IconModel
from desktop_agent.domain.policy import Deed
from desktop_agent.domain.scenes import Scene
from desktop_agent.grounding.commands import common_commands

_DEEDS = {"delete": Deed.DELETE, "send": Deed.SEND, "power": Deed.DISCARD}
"""By their names among the common commands."""
_LEAST_LIKENESS = 0.4
_LEAST_CONTRAST = 48
_USUAL_SIDE_PX = 18


def deed_pictured(icon: Element, scene: Scene, model: IconModel) -> Deed | None:
    if not (shape := _shape_of(icon, scene)):
        return None
    scale = max(shape.width, shape.height, _USUAL_SIDE_PX) / _USUAL_SIDE_PX
    commands, picture = common_commands(), model.embed_boxes(scene.frame.image, [shape], scale)
    likeness = commands.likeness(picture, model.embed_phrases(commands.wordings))[0]
    deeds = {commands.number_of(name): deed for name, deed in _DEEDS.items()}
    return deeds.get(int(likeness.argmax())) if likeness.max() >= _LEAST_LIKENESS else None


def _shape_of(icon: Element, scene: Scene) -> Box | None:
    """A button's box holds its border and its padding too."""
    if icon.role is Role.ICON and icon.source != "accessibility":
        return icon.box
    inner = icon.box.grown(-(min(icon.box.width, icon.box.height) // 7)).intersection(scene.frame.bounds)
    if not inner.area:
        return None
    pixels = crop(scene.frame.image, inner).astype(np.int16)
    ground = np.median(np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]]), axis=0)
    rows, columns = np.nonzero(np.abs(pixels - ground).max(axis=2) > _LEAST_CONTRAST)
    if not rows.size:
        return None
    ink = Box(int(columns.min()), int(rows.min()), int(columns.max()) + 1, int(rows.max()) + 1)
    return ink.moved(inner.left, inner.top)
