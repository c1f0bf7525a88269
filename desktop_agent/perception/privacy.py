"""Which parts of a frame must not be stored or sent."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from desktop_agent.domain.coordinates import to_box
from desktop_agent.domain.desktop import Windows
from desktop_agent.domain.elements import Element
from desktop_agent.domain.frames import Frame, Image, blanked
from desktop_agent.domain.geometry import Box
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.secrecy import secrecy
from desktop_agent.domain.windows import Window

_POPUP_REACH = 24
"""How far a menu or a tooltip may lie from what opened it."""


def marked_private(frame: Frame, window: Window | None, stacks: Iterable[Sequence[Window]], windows: Windows) -> Frame:
    """Only `window`, its dialogs and its menus may be shared.

    `stacks` are the windows, the topmost first, from before and after the capture.
    """
    boxes: list[Box] = []
    for stack in stacks:
        own = [one for one in _family(window, stack) if not secrecy().is_private(one)]
        boxes += _with_popups(_unshared_parts(frame, stack, own), frame, stack, own, windows)
    inside = (box.intersection(frame.bounds) for box in boxes)
    return replace(frame, private=tuple(dict.fromkeys(box for box in inside if box.area)))


def shareable_picture(scene: Scene) -> Image:
    """Also without the elements that are known to show a secret."""
    return blanked(scene.frame.image, [*_unshared(scene), *places_of_secrets(scene)])


def places_of_secrets(scene: Scene) -> list[Box]:
    return [one.box for one in scene.known if _shows_a_secret(one)]


def shareable_elements(elements: Iterable[Element], scene: Scene) -> list[Element]:
    """What a window reports is its own; what its pixels show may be another window's, or a secret misread."""
    if scene.window and secrecy().is_private(scene.window):
        return []
    boxes, secrets = _unshared(scene), secrecy()

    def is_withheld(element: Element) -> bool:
        is_covered = any(element.box.share_inside(box) > 0.1 for box in boxes)
        return is_covered or secrets.has_part_of_one(secrets.redact(_words(element)))

    return [one for one in elements if one.source == "accessibility" or not is_withheld(one)]


def _words(element: Element) -> str:
    return f"{element.name}\n{element.value or ''}"


def _shows_a_secret(element: Element) -> bool:
    return secrecy().is_secret_in(_words(element)) or secrecy().has_part_of_one(_words(element))


def _unshared(scene: Scene) -> list[Box]:
    """A recording learns where a secret shows only after its frames were taken."""
    return [*scene.frame.private, *(_exposed(scene.window, scene.frame) if scene.window else ())]


def _exposed(window: Window, frame: Frame) -> list[Box]:
    areas = secrecy().exposed.get(window.id, ())
    return [to_box(area.moved(window.area.left, window.area.top), frame) for area in areas]


def _family(window: Window | None, stack: Sequence[Window]) -> list[Window]:
    """The window, what it is a dialog of, and their dialogs. Another document of the same program is not among them."""
    owners = {one.id: one.owner for one in stack}

    def root(window_id: int) -> int:
        for _ in stack:  # Owners may form a ring.
            window_id = owner if (owner := owners.get(window_id)) and owner in owners else window_id
        return window_id

    return [one for one in stack if window and (one.id == window.id or root(one.id) == root(window.id))]


def _unshared_parts(frame: Frame, stack: Sequence[Window], own: Sequence[Window]) -> list[Box]:
    boxes = [frame.bounds]
    for window in reversed(stack):
        is_private = secrecy().is_private(window)  # Asked of all, since that withholds their titles.
        if is_private and not window.has_place:
            return [frame.bounds]
        if window.minimized:
            continue
        boxes = _without(boxes, outer := to_box(window.outer, frame))
        if window in own and window.menu_bar:
            boxes = _without(boxes, to_box(window.menu_bar, frame))
        boxes += _exposed(window, frame) if window in own else [outer]
    return boxes


def _with_popups(
    boxes: list[Box], frame: Frame, stack: Sequence[Window], own: Sequence[Window], windows: Windows
) -> list[Box]:
    """A pop-up names no owner. It is the task's if it adjoins the task's window while no other has the focus."""
    if not (popups := windows.popups()):
        return boxes
    focused_id, shown = windows.focused_id(), [one for one in stack if not one.minimized]
    in_front = next((one for one in shown if one.id == focused_id), shown[0] if shown else None)
    areas = (area for one in own if in_front in own for area in (one.outer, one.menu_bar) if area)
    reached = [to_box(area, frame) for area in areas]
    for popup in popups:
        box = to_box(popup.area, frame)
        if not popup.is_notification and any(box.grown(_POPUP_REACH).intersection(one).area for one in reached):
            boxes = _without(boxes, box)
            reached.append(box)
        else:
            boxes = [*boxes, box]
    return boxes


def _without(boxes: Sequence[Box], cover: Box) -> list[Box]:
    return [part for box in boxes for part in _left_over(box, cover)]


def _left_over(box: Box, cover: Box) -> list[Box]:
    if not (hole := box.intersection(cover)).area:
        return [box]
    parts = [
        replace(box, bottom=hole.top),
        replace(box, top=hole.bottom),
        replace(hole, left=box.left, right=hole.left),
        replace(hole, left=hole.right, right=box.right),
    ]
    return [part for part in parts if part.area]
