import numpy as np
import pytest

from desktop_agent.domain.actions import Scroll
from desktop_agent.domain.elements import Element, Role
from desktop_agent.domain.expectations import Delivered, Reacts
from desktop_agent.domain.frames import Frame
from desktop_agent.domain.geometry import Box
from desktop_agent.domain.outcomes import Verdict
from desktop_agent.domain.scenes import Scene
from desktop_agent.execution.findings import Attempt
from desktop_agent.execution.judge import Judge


def page(drawn_at, reported_at):
    image = np.full((300, 300, 3), 255, np.uint8)
    image[drawn_at : drawn_at + 20, 10:200] = 0
    row = Element(Role.TEXT, Box(10, reported_at, 200, reported_at + 20), "accessibility", "Maria")
    frame = Frame.of_image(image)
    return Scene(frame, frame.bounds, None, lambda: [row])


class LateBrowser:
    """Stands in for both the sight and the clock: the page has scrolled, and says so 0.4 s later."""

    waited_s, scene = 0, None

    def look(self):
        self.scene = self.scene or page(40, 40 if self.waited_s >= 0.4 else 200)
        return self.scene

    def settled(self, since=None):
        return self.look()

    def forget(self):
        self.scene = None

    def pause(self, seconds):
        self.waited_s += seconds

    def polls(self, seconds):
        return [None]


@pytest.mark.parametrize(
    ("expected", "verdict"), [(Reacts(), Verdict.CONFIRMED), (Delivered(), Verdict.UNCONFIRMED)], ids=["told", "replay"]
)
def test_after_a_scroll_things_are_reported_where_they_are_drawn(expected, verdict):
    browser = LateBrowser()
    attempt = Attempt(Scroll(direction="down"), page(200, 200), frozenset())

    finding, scene = Judge(browser, None, browser, lambda scene: "").await_effect(attempt, expected, 1)

    assert (finding.verdict, scene.accessible[0].box.top) == (verdict, 40)
    assert browser.look() is scene
