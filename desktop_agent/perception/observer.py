"""Looks at a window and gives a Scene."""

import time
from collections.abc import Callable, Sequence
from functools import partial, reduce

from desktop_agent.domain.coordinates import to_box
from desktop_agent.domain.desktop import Desktop
from desktop_agent.domain.elements import Element, Role
from desktop_agent.domain.errors import Unavailable
from desktop_agent.domain.frames import BLANK, Frame, Image, crop
from desktop_agent.domain.geometry import Box, Rect
from desktop_agent.domain.scenes import Reading, Scene
from desktop_agent.domain.secrecy import secrecy
from desktop_agent.domain.windows import Window
from desktop_agent.perception.alignment import aligned
from desktop_agent.perception.echo import without_echo
from desktop_agent.perception.labels import tie_labels
from desktop_agent.perception.merging import merge
from desktop_agent.perception.pixels.reader import PixelReader
from desktop_agent.perception.privacy import marked_private

_NOT_IN_MENUS = (Role.TEXT_AREA, Role.FIELD, Role.DROP_DOWN, Role.SPIN_BOX, Role.SLIDER)
_LONGEST_BLACK_S = 1.0
_RECAPTURE_S = 0.05


def scene_of_image(image: Image, reader: PixelReader) -> Scene:
    frame = Frame.of_image(image)
    return Scene(frame, frame.bounds, partial(_read_all, reader, ""))


class Observer:
    def __init__(
        self,
        desktop: Desktop,
        reader: PixelReader,
        is_hidden: Callable[[Window], bool] = lambda window: False,
        task: str = "",
    ) -> None:
        """Windows for which `is_hidden` holds are blanked in every frame."""
        self._desktop = desktop
        self._reader = reader
        self._is_hidden = is_hidden
        self._task = task

    def look(self, window: Window | None) -> Scene:
        """The window with its open menus; with no window, the primary monitor. Nothing is read until asked for."""
        frame = self.capture(window)
        secrecy().note_work_in(window)
        listed = (popup for popup in self._desktop.windows.popups() if not popup.is_notification)
        shown = [(to_box(popup.area, frame), popup.is_tooltip) for popup in listed]
        shown = [(box.intersection(frame.bounds), tip) for box, tip in shown if box.share_inside(frame.bounds) > 0.3]
        popups = tuple(box for box, is_tooltip in shown if not is_tooltip)
        own = to_box(window.outer, frame).intersection(frame.bounds) if window else frame.bounds
        return Scene(
            frame,
            reduce(Box.union, popups, own if own.area else frame.bounds),
            partial(_read_all, self._reader, self._task),
            partial(self._read_accessible, window, frame, popups),
            window,
            popups,
            tuple(box for box, is_tooltip in shown if is_tooltip),
        )

    def read_line(self, scene: Scene, box: Box) -> str:
        return self._reader.read_line(scene.frame.image, box)

    def read_part(self, scene: Scene, box: Box) -> Sequence[Element]:
        """The elements in a part of the frame, from its pixels."""
        return self._reader.read(scene.frame.image, box.intersection(scene.frame.bounds)).elements

    def capture(self, window: Window | None) -> Frame:
        """The monitors that the window lies on."""
        monitors = self._desktop.screen.monitors()
        touched = [monitor for monitor in monitors if window and monitor.intersection(window.area).area]
        earlier = self._desktop.windows.stacked()
        frame = self._capture_showing(window, reduce(Rect.union, touched or monitors[:1]))
        # Before and after, in case a hidden window moved during the capture.
        stacks = dict.fromkeys(map(tuple, (earlier, self._desktop.windows.stacked())))
        for windows in stacks:
            self._blank_hidden(frame, [window for window in windows if not window.minimized])
        return marked_private(frame, window, stacks, self._desktop.windows)

    def _capture_showing(self, window: Window | None, area: Rect) -> Frame:
        """Black is no fault where the window has just gone from a black desktop, or is about to be drawn on one."""
        deadline = time.monotonic() + _LONGEST_BLACK_S
        while True:
            frame = self._desktop.screen.capture(area)
            if not window or frame.image[::8, ::8].any() or frame.image.any():
                return frame
            shown = (one for one in self._desktop.windows.stacked() if one.id == window.id and not one.minimized)
            if not any(one.outer.intersection(area).area for one in shown):
                return frame
            if time.monotonic() > deadline:
                raise Unavailable(
                    "Screen capture gives only black; unlock the screen, allow capture, or use --private."
                )
            time.sleep(_RECAPTURE_S)

    def _blank_hidden(self, frame: Frame, windows: Sequence[Window]) -> None:
        if not any(map(self._is_hidden, windows)):
            return
        original = frame.image.copy()
        popups = [(popup.area, False) for popup in self._desktop.windows.popups()]
        for area, hidden in [*((window.outer, self._is_hidden(window)) for window in reversed(windows)), *popups]:
            box = to_box(area, frame)
            crop(frame.image, box)[:] = BLANK if hidden else crop(original, box)

    def _read_accessible(self, window: Window | None, frame: Frame, popups: Sequence[Box]) -> Sequence[Element]:
        if not (window and self._desktop.accessibility):
            return ()
        own = [to_box(area, frame) for area in (window.area, window.menu_bar) if area]
        elements, groups = [], []
        for control in self._desktop.accessibility.controls(window, bool(popups)):
            box = to_box(control.area, frame)
            surface = max(popups if control.in_popup and popups else own, key=box.share_inside)
            visible = box.intersection(surface).intersection(frame.bounds)
            covered = not control.in_popup and any(_lies_under(box, popup) for popup in popups)
            if visible.height >= min(box.height / 2, 20) and visible.area and not covered:
                details = (control.name, control.label, control.value, control.description, control.states)
                elements.append(Element(control.role, visible, "accessibility", *details))
                groups.append(control.group)
        in_order = sorted(aligned(elements, groups, frame.image), key=lambda one: (one.box.top, one.box.left))
        return tie_labels(without_echo(list(dict.fromkeys(in_order)), self._task))


def _lies_under(box: Box, popup: Box) -> bool:
    return box.share_inside(popup) > 0.6 or (popup.contains(box.center) and box.height <= popup.height)


def _read_all(reader: PixelReader, task: str, scene: Scene) -> Reading:
    seen = reader.read(scene.frame.image, scene.region)
    elements = list(without_echo(seen.elements, task))
    # A menu is read by itself: its words would run into those beside it, and its sections look like fields.
    for popup in scene.popups:
        entries = reader.read(scene.frame.image, popup).elements
        elements = [one for one in elements if one.box.share_inside(popup) < 0.5]
        elements += [one for one in entries if one.role not in _NOT_IN_MENUS]
    return Reading(merge(scene.accessible, elements), seen.scale)
