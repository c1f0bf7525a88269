"""The screen and the seat that a portal session gives. The session begins when one of them is first used."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from functools import cached_property

import cv2
import numpy as np

from desktop_agent.desktop.wayland.portal import Portal
from desktop_agent.desktop.wayland.streams import Stream
from desktop_agent.desktop.wayland.video import Video
from desktop_agent.desktop.wayland.wire import monitors
from desktop_agent.desktop.x11.keymap import keysym_of
from desktop_agent.domain.coordinates import to_box
from desktop_agent.domain.errors import Unavailable
from desktop_agent.domain.frames import Frame, crop
from desktop_agent.domain.geometry import Point, Rect

_VOID_SYMBOL = 0xFFFFFF
"""The keysym that means nothing."""
_POINTS_OF_A_NOTCH = 15
"""Until it moved to libei, KDE's portal passed a number of notches on as a distance."""
_NOT_SHARED = "That monitor is not shared; start again and share every monitor in the system's dialog."


class RemoteDesktop:
    def __init__(self, portal: Portal, environment: Mapping[str, str], stack: ExitStack) -> None:
        """What is started ends with `stack`."""
        self._portal = portal
        self._environment = environment
        self._stack = stack

    @cached_property
    def _videos(self) -> dict[Stream, Video]:
        videos = {}
        for stream in self._portal.start(self.monitors()):
            videos[stream] = Video(self._portal.open_pipewire(), stream.node)
            self._stack.callback(videos[stream].close)
        # GNOME makes each device at its first use, and programs would miss a click or a key that came with it.
        self._portal.notify("PointerMotion", "dd", 0.0, 0.0)
        for is_down in (True, False):
            self._portal.notify("KeyboardKeysym", "iu", _VOID_SYMBOL, is_down)
        return videos

    def monitors(self) -> Sequence[Rect]:
        return monitors(self._environment)

    def capture(self, area: Rect) -> Frame:
        """At the finest scale among the monitors that it touches."""
        touched = {stream: video for stream, video in self._videos.items() if stream.area.intersection(area).area}
        parts = [Frame(video.newest(), stream.area) for stream, video in touched.items()]
        if not parts:
            raise Unavailable(_NOT_SHARED)
        scale = max(part.bounds.width / part.area.width for part in parts)
        frame = Frame(np.zeros((round(area.height * scale), round(area.width * scale), 3), np.uint8), area)
        for part in parts:
            shared = part.area.intersection(area)
            place = crop(frame.image, to_box(shared, frame))
            place[:] = cv2.resize(crop(part.image, to_box(shared, part)), place.shape[1::-1])
        return frame

    def move(self, point: Point) -> None:
        stream = next((one for one in self._videos if one.area.grown(1).contains(point)), None)
        stream = next((one for one in self._videos if one.area.contains(point)), stream)
        if not stream:
            raise Unavailable(_NOT_SHARED)
        x = min(max(point.x - stream.area.left, 0), stream.area.width - 1)
        y = min(max(point.y - stream.area.top, 0), stream.area.height - 1)
        self._notify("PointerMotionAbsolute", "udd", stream.node, float(x), float(y))

    def button(self, code: int, is_down: bool) -> None:
        self._notify("PointerButton", "iu", code, is_down)

    def wheel(self, is_sideways: bool, notches: int) -> None:
        is_kde = "KDE" in self._environment.get("XDG_CURRENT_DESKTOP", "").upper().split(":")
        counts_points = is_kde and not any(stream.has_mapping for stream in self._videos)
        self._notify("PointerAxisDiscrete", "ui", is_sideways, notches * (_POINTS_OF_A_NOTCH if counts_points else 1))

    @contextmanager
    def keys(self, keys: Sequence[str], coming: str = "") -> Iterator[None]:
        with ExitStack() as stack:
            for keysym in map(keysym_of, keys):
                self._notify("KeyboardKeysym", "iu", keysym, True)
                stack.callback(self._notify, "KeyboardKeysym", "iu", keysym, False)
            yield

    def _notify(self, what: str, signature: str, *arguments: object) -> None:
        if self._videos:  # Asking for them begins the session.
            self._portal.notify(what, signature, *arguments)
