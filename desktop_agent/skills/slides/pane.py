"""The pane that lists the slides, where they are copied and selected."""

import re

from desktop_agent.domain.actions import Click, Press
from desktop_agent.domain.expectations import Delivered
from desktop_agent.domain.geometry import Box
from desktop_agent.domain.planners import GiveUp, Move
from desktop_agent.domain.targets import Target
from desktop_agent.domain.text_moves import AtSelection, Copy, Keys
from desktop_agent.grounding.queries import reported_or_seen
from desktop_agent.skills.text.document import Document
from desktop_agent.skills.text.odf import EMBEDDED, read_package
from desktop_agent.skills.work import Doing, Work, setback

_TO_THE_FIRST: Keys = (("end", 1), ("home", 1))
"""Home alone leaves all selected while the first slide is the current one."""
_MARGINS = (6, 8, 60)
"""Pixels from the window's left edge."""
_SLIDE_OF = re.compile(r"(\d+)[^\d.,%-]{1,12}(\d+)")
_COUNT_S = 2.0


def click_at(work: Work, across: float, down: float) -> Doing[None]:
    """At these shares of the window's width and height."""
    region = work.scene.region
    x, y = round(region.left + across * region.width), round(region.top + down * region.height)
    yield from work.must(
        Move(Click(target=Target(seen_at=Box(x - 2, y - 2, x + 2, y + 2))), Delivered(), is_probe=True)
    )


def enter_pane(work: Work, margin: int = _MARGINS[0]) -> Doing[None]:
    """No key leads there from everywhere. A click on a slide's rim would leave the pane deaf to Select All."""
    yield from click_at(work, margin / work.scene.region.width, 0.55)


def read_deck(work: Work) -> Doing[Document]:
    """The keyboard is left in the pane. The status bar tells whether those are all the slides."""
    for margin in _MARGINS:
        yield from enter_pane(work, margin)
        copy = Copy(
            Press(keys="ctrl+c"), Delivered(), selecting=(("ctrl+a", 1),), leaving=_TO_THE_FIRST, formats=(EMBEDDED,),
            patience_s=0 if margin == _MARGINS[0] else 3, is_probe=True,
        )  # fmt: skip
        if not (step := (yield from work.attempt(copy))).verdict.went_through:
            raise setback(step)
        deck = read_package(copy.copied.formats[EMBEDDED]) if EMBEDDED in copy.copied.formats else None
        if deck and _is_whole(work, deck):
            return deck
    raise GiveUp("I cannot read all the slides; show the normal view, with the slide pane and the status bar.")


def _is_whole(work: Work, deck: Document) -> bool:
    def is_counted() -> bool:
        scene = work.scene
        foot = [one for one in reported_or_seen(scene) if one.box.top > scene.region.bottom - 3 * one.box.height]
        counts = (_SLIDE_OF.search(one.name) for one in sorted(foot, key=lambda one: one.box.left))
        return next((max(map(int, found.groups())) for found in counts if found), 0) == len(deck.slides)

    return bool(work.view.wait_until(is_counted, _COUNT_S))


def select_slide(work: Work, number: int) -> Doing[None]:
    """With the keyboard in the pane. The slide is then the only one selected."""
    yield from press_at(work, _TO_THE_FIRST, "right" if number else "home", number or 1)


def press_at(work: Work, selecting: Keys, keys: str, times: int = 1) -> Doing[None]:
    yield from work.must(AtSelection(Press(keys=keys, times=times), Delivered(), selecting=selecting))


def open_shape(work: Work, slide: int, shape: int) -> Doing[None]:
    """Puts the caret into its text. Each key is a step of its own, since the slide is changed with a delay."""
    yield from enter_pane(work)
    yield from select_slide(work, slide)
    yield from work.tap("ctrl+f6")
    yield from press_at(work, (("escape", 1),), "tab", shape + 1)
    yield from work.tap("f2")
