"""A private desktop on which a demo's program is started under a change."""

import os
import signal
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from benchmarks.replay.changes import Change
from benchmarks.replay.demos import Demo, Place, clean
from benchmarks.replay.person import Person
from benchmarks.tasks.screen import Screen, wait_for, wait_until_quiet
from desktop_agent.desktop.private import PrivateDesktop


@contextmanager
def running(desktop: PrivateDesktop, command: Sequence[str], title: str, env: dict[str, str]) -> Iterator[int]:
    """Yields the process id once its window is in front."""
    screen = Screen(desktop)
    before, process = screen.windows(), desktop.spawn(command, env)
    try:
        screen.await_window(title, before, process.pid)
        yield process.pid
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        # The next program may get the same window id, and would not be taken for new while that is still listed.
        wait_for(lambda: set(screen.windows()) <= set(before), 3)


@contextmanager
def staged(desktop: PrivateDesktop, place: Place, demo: Demo, change: Change) -> Iterator[int]:
    clean(place)
    environment, person = desktop.environment, Person(desktop.environment)
    subprocess.run(
        ["xrdb", "-nocpp"], input=f"Xft.dpi: {96 * change.scale:.0f}\n".encode(), env=environment, check=True
    )
    person.xdotool("key", "shift", "mousemove", change.screen[0] - 5, change.screen[1] - 5)
    subprocess.run(["setxkbmap", change.layout], env=environment, check=True)
    with running(desktop, demo.prepare(place, change), demo.title, change.environment(place.home)) as pid:
        with person.looking() as scene:
            frame = scene.window.outer
        if frame.width >= change.screen[0]:  # A maximised window can be neither moved nor resized.
            person.xdotool("mousemove", frame.center.x, frame.top + 8, "click", "--repeat", 2, "--delay", 60, 1)
            person.pause()
        stretch = (1.15, 0.9) if change.moved else (change.scale, change.scale)
        size = [round(side * factor) for side, factor in zip(demo.size, stretch, strict=True)]
        corner = (150, 170) if change.moved else (30, 30)
        person.xdotool("getactivewindow", "windowsize", *size, "windowmove", *corner)
        wait_until_quiet(pid)
        person.pause()
        yield pid
