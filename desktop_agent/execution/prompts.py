"""Putting a question to the person."""

import base64
import io
from typing import Protocol

import PIL.Image
import PIL.ImageDraw

from desktop_agent.domain.actions import Action, Call, Type
from desktop_agent.domain.coordinates import to_point
from desktop_agent.domain.events import Question
from desktop_agent.domain.frames import crop
from desktop_agent.domain.geometry import Box, Pixel, Rect
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.secrecy import secrecy
from desktop_agent.domain.wording import quoted
from desktop_agent.safety.shown import pictured_part

_LARGEST_PICTURE = (720, 480)
_MARK_COLOUR = (230, 60, 40)


class Person(Protocol):
    def ask(self, question: Question) -> str | None:
        """The reply, "yes" for an approval; None when there is nobody to ask."""


def in_full(action: Action, command_line: str = "") -> str:
    """A description cuts long texts short, and the part that is cut may be the one that matters."""
    described = action.describe()
    texts = (
        [action.text] if isinstance(action, Type) else _texts_in(action.arguments) if isinstance(action, Call) else []
    )
    for text in texts:
        described = described.replace(quoted(text), quoted(text, len(text)))
    return f"{described} after {quoted(command_line, len(command_line))}" if command_line else described


def _texts_in(value: object) -> list[str]:
    if isinstance(value, dict | list):
        return [text for one in (value.values() if isinstance(value, dict) else value) for text in _texts_in(one)]
    return [str(value)]


def approval_question(text: str, scene: Scene | None = None, target: Box | None = None) -> Question:
    """With a picture of the target, or of the window where a key has none. A private window is not pictured."""
    text = secrecy().without_secrets(text)
    if not scene:
        return Question(text=text, is_approval=True)
    box = target or scene.region
    start, end = (to_point(Pixel(*corner), scene.frame) for corner in ((box.left, box.top), (box.right, box.bottom)))
    is_private = scene.window is not None and secrecy().is_private(scene.window)
    picture = "" if is_private else _picture(scene, target)
    return Question(text=text, is_approval=True, area=Rect(start.x, start.y, end.x, end.y), picture=picture)


def _picture(scene: Scene, target: Box | None) -> str:
    shown = pictured_part(scene, target).intersection(scene.frame.bounds)
    if not shown.area:
        return ""
    picture = PIL.Image.fromarray(crop(scene.frame.shareable, shown).copy())
    if target:
        mark = target.grown(3).moved(-shown.left, -shown.top)
        PIL.ImageDraw.Draw(picture).rectangle(mark.as_list(), outline=_MARK_COLOUR, width=3)
    picture.thumbnail(_LARGEST_PICTURE)
    picture.save(content := io.BytesIO(), "PNG")
    return base64.b64encode(content.getvalue()).decode()
