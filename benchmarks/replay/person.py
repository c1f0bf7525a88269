"""The person who gives a demo. xdotool is their hands; each action is also noted for the pyautogui script."""

import signal
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from PIL import Image

from benchmarks.tasks.screen import SetUpFailed, wait_for
from desktop_agent.desktop.backends import open_desktop
from desktop_agent.domain.elements import Element, Role
from desktop_agent.domain.frames import crop
from desktop_agent.domain.geometry import Box, Pixel
from desktop_agent.domain.scenes import Scene
from desktop_agent.grounding.spelling import plain
from desktop_agent.perception.changes import changed_boxes
from desktop_agent.perception.observer import Observer
from desktop_agent.perception.pixels.reader import PixelReader

_reader = cache(PixelReader)
COMMAND = (sys.executable, "-m", "desktop_agent")


class Person:
    def __init__(self, environment: Mapping[str, str], pictures: Path | None = None, pause_s: float = 0.8) -> None:
        self.script: list[dict[str, object]] = []
        self._environment = environment
        self._pictures = pictures
        self._pause_s = pause_s

    def click(self, words: str, role: Role | None = None, button: int = 1, count: int = 1) -> None:
        element = self.find(words, role)
        box = element.box
        # A script's author cuts out enough to be unique: a field with its label, bare words with the room around them.
        shown = Box(box.left - 110, box.top, box.left + 40, box.bottom) if role is Role.FIELD else box.grown(2)
        if element.source == "text":
            shown = Box(box.left - 26, box.top - 3, box.right + 26, box.bottom + 3)
        self.click_at(box.center, shown, button, count)

    def click_at(self, pixel: Pixel, landmark: Box, button: int = 1, count: int = 1) -> None:
        self._note_picture(pixel, landmark, button, count)
        self.xdotool("mousemove", pixel.x - 3, pixel.y, "sleep", 0.05)  # Menus ignore a pointer that only jumps.
        press = ["mousedown", button, "sleep", 0.3 if button == 3 else 0.03, "mouseup", button, "sleep", 0.03]
        self.xdotool("mousemove", pixel.x, pixel.y, "sleep", 0.3, *press * count)
        self.pause()

    def point_at(self, words: str) -> None:
        box = self.find(words).box
        self._note_picture(box.center, box.grown(2), 0, 0)
        self.xdotool("mousemove", box.center.x - 2, box.center.y, "mousemove", box.center.x, box.center.y)
        self.pause()

    def type(self, text: str) -> None:
        self.script.append({"text": text})
        self.xdotool("type", "--delay", 40, "--", text)
        self.pause()

    def press(self, keys: str) -> None:
        self.script.append({"keys": keys.lower().replace("return", "enter").split("+")})
        self.xdotool("key", keys)
        self.pause()

    def find(self, words: str, role: Role | None = None) -> Element:
        found: list[Element] = []

        def look() -> list[Element]:
            with self.looking() as scene:
                for elements in (lambda: scene.accessible, lambda: scene.elements):
                    fitting = [one for one in elements() if plain(words) in (plain(one.name), plain(one.label))]
                    fitting = [one for one in fitting if not scene.popups or scene.popups[-1].contains(one.box.center)]
                    found.extend(one for one in fitting if role in (None, one.role))
                    if found:
                        break
            return found

        if not wait_for(look, 40):
            with self.looking() as scene:
                raise SetUpFailed(f"The person sees no {words!r} among {[one.title for one in scene.elements]}.")
        return found[-1]

    def await_title(self, words: str) -> None:
        """Until the front window has them in its title."""
        with open_desktop(self._environment, accessibility=False) as desktop:
            if not wait_for(lambda: any(words in one.title for one in desktop.windows.stacked()[:1]), 40):
                raise SetUpFailed(f"No window called {words!r} came to the front.")
        self.pause()

    @contextmanager
    def looking(self) -> Iterator[Scene]:
        with open_desktop(self._environment) as desktop:
            yield Observer(desktop, _reader()).look(desktop.windows.stacked()[0])

    def pause(self) -> None:
        """As a person does: until the program has taken the input, and the screen has stood still for a moment."""
        with open_desktop(self._environment, accessibility=False) as desktop:
            for window in desktop.windows.stacked()[:1]:
                desktop.windows.wait_until_idle(window, 10)
            area = desktop.screen.monitors()[0]
            last, still_since, deadline = desktop.screen.capture(area), time.monotonic(), time.monotonic() + 10
            while time.monotonic() < min(still_since + self._pause_s, deadline):
                time.sleep(0.15)
                if changed_boxes(last, last := desktop.screen.capture(area)):
                    still_since = time.monotonic()

    def xdotool(self, *words: object) -> None:
        subprocess.run(["xdotool", *map(str, words)], env=self._environment, check=True, timeout=60)

    def _note_picture(self, pixel: Pixel, landmark: Box, button: int, count: int) -> None:
        if self._pictures:
            path = self._pictures / f"{len(self.script)}.png"
            with self.looking() as scene:
                landmark = landmark.intersection(scene.region)
                Image.fromarray(crop(scene.frame.image, landmark)).save(path)
            offset = [pixel.x - landmark.center.x, pixel.y - landmark.center.y]
            self.script.append({"picture": str(path), "offset": offset, "button": button, "count": count})


@dataclass
class Recorded:
    ready_s: float = 0
    """From the stop until the routine was saved."""
    output: str = ""


@contextmanager
def recording(name: str, environment: Mapping[str, str], *options: str, by_stop_key: bool = True) -> Iterator[Recorded]:
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "stdin": subprocess.DEVNULL}
    result = Recorded()
    with subprocess.Popen(
        [*COMMAND, "record", name, "--overwrite", *options, "--json"], env=environment, text=True, **pipes
    ) as it:
        try:
            if "Recording" not in (line := it.stderr.readline()):
                raise SetUpFailed(line + it.stderr.read())
            yield result
            stopped = time.monotonic()
            if by_stop_key:
                Person(environment).xdotool("key", "ctrl+shift+F12")
            else:
                it.send_signal(signal.SIGINT)
            line = it.stderr.readline()
            result.ready_s = time.monotonic() - stopped
            result.output, rest = it.communicate(timeout=120)
            if it.returncode:
                raise SetUpFailed(f"`record` ended with status {it.returncode}: {line}{rest}")
        finally:
            it.kill()
