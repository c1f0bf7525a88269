"""The Scale, Monitors, Edges and Capture cases."""

from contextlib import contextmanager
from types import SimpleNamespace

import cv2
import pytest

from desktop_agent.app.worker import runner
from desktop_agent.app.worker.requests import RunRequest
from desktop_agent.domain.frames import Frame
from desktop_agent.perception.observer import Observer
from desktop_agent.perception.pixels.reader import PixelReader
from desktop_agent.safety.stop import Stop
from tests.desktops import cli, eventually, staged

FRUIT = ["Apple", "Banana", "Cherry", "Damson", "Elder"]
CLICK_ALL = "Click Apple, Banana, Cherry, Damson and Elder"


def run_with_altered_capture(stage, monkeypatch, task, alter):
    """In this process, because X11 itself never gives a frame that is scaled or black."""
    real = runner.open_desktop

    @contextmanager
    def altered(accessibility):
        with real(stage.environment, accessibility) as desktop:
            capture = desktop.screen.capture
            monkeypatch.setattr(desktop.screen, "capture", lambda area: Frame(alter(capture(area).image), area))
            yield desktop

    monkeypatch.setattr(runner, "open_desktop", altered)
    events = []
    request = RunRequest(goal=task, accessibility=False)
    runner.Runner(events.append, lambda window: False).run(request, SimpleNamespace(ask=lambda question: None), Stop())
    return events[-1]


@pytest.mark.parametrize("factor", [1.25, 1.5, 2])
def test_frames_larger_than_the_pointers_units(tmp_path, monkeypatch, factor):
    with staged(tmp_path, (1366, 768)) as stage:
        probe = stage.probe("corners", (0, 0, 1366, 768))

        end = run_with_altered_capture(
            stage, monkeypatch, CLICK_ALL, lambda image: cv2.resize(image, None, fx=factor, fy=factor)
        )

        assert probe.clicks == FRUIT, end.reason


@pytest.mark.parametrize(
    ("size", "scale", "flags"), [((3840, 2160), 2, ()), ((1920, 1080), 1.5, ("--no-accessibility",))]
)
def test_the_centre_and_the_very_corners_of_a_scaled_program(tmp_path, size, scale, flags):
    with staged(tmp_path, size) as stage:
        geometry = (0, 0, round(size[0] / scale), round(size[1] / scale))
        probe = stage.probe("corners", geometry, env={"QT_SCALE_FACTOR": str(scale)})

        run = stage.run(CLICK_ALL, *flags)

        assert (probe.clicks, run["outcome"]) == (FRUIT, "verified"), run["reason"]


def test_the_targets_monitor_is_captured_and_clicked(tmp_path):
    monitors = {"left": (0, 200, 800, 600), "*middle": (800, 0, 1280, 1000), "right": (2080, 100, 1024, 768)}
    with staged(tmp_path, (3104, 1000)) as stage:
        for name, (x, y, width, height) in monitors.items():
            stage.tool(
                "xrandr", "--setmonitor", name, f"{width}/300x{height}/200+{x}+{y}", "screen" if x == 800 else "none"
            )
        assert stage.desktop.screen.monitors()[0].left == 800
        for x, y, width, height in monitors.values():
            probe = stage.probe("corners", (x, y, width, height))

            run = stage.run("Click Apple and Elder", "--no-accessibility")

            assert probe.clicks == ["Apple", "Elder"], run["reason"]
            assert run["steps"][0]["window"]["box"] == {"left": 0, "top": 0, "right": width, "bottom": height}


def test_black_frames_end_the_run_before_any_input(stage, monkeypatch):
    probe = stage.probe()

    end = run_with_altered_capture(stage, monkeypatch, "Click Flip", lambda image: image * 0)

    assert (end.error_code, probe.events) == (3, [])
    assert "capture" in end.reason and "--private" in end.reason


def test_a_capture_that_raises_is_named(stage, monkeypatch):
    def dying_server(*_):
        raise AssertionError

    stage.probe()
    monkeypatch.setattr("mss.MSS.grab", dying_server)

    end = run_with_altered_capture(stage, monkeypatch, "Click Flip", lambda image: image)

    assert end.error_code == 3
    assert end.reason == "Screen capture failed; check that the display is running and not locked."


def test_a_wayland_session_is_never_driven_through_xwayland(stage):
    done = cli("run", "Click Flip", env={**stage.environment, "WAYLAND_DISPLAY": "wayland-0"})

    assert (done.returncode, done.stdout) == (3, "")
    assert done.stderr == "The Wayland display wayland-0 cannot be opened; check WAYLAND_DISPLAY, or use --private.\n"


def test_a_window_that_has_just_left_a_black_desktop_is_no_broken_capture(stage):
    probe = stage.probe()
    probe.process.kill()
    eventually(lambda: not stage.desktop.windows.stacked())
    observer = Observer(stage.desktop, PixelReader())

    assert eventually(lambda: not observer.capture(probe.window).image.any())
