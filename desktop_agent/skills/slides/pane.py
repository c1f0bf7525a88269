"""The pane that lists the slides, where they are copied and selected."""

from desktop_agent.domain.actions import Click, Press
from desktop_agent.domain.expectations import Delivered
from desktop_agent.domain.geometry import Box
from desktop_agent.domain.planners import GiveUp, Move
from desktop_agent.domain.targets import Target
from desktop_agent.domain.text_moves import AtSelection, Copy, Keys
from desktop_agent.skills.text.document import Document
from desktop_agent.skills.text.odf import EMBEDDED, read_package
from desktop_agent.skills.work import Doing, Work, setback

_TO_THE_FIRST: Keys = (("end", 1), ("home", 1))
"""Home alone leaves all selected while the first slide is the current one."""


def click_at(work: Work, across: float, down: float) -> Doing[None]:
    """At these shares of the window's width and height."""
    region = work.scene.region
    x, y = round(region.left + across * region.width), round(region.top + down * region.height)
    yield from work.must(
        Move(Click(target=Target(seen_at=Box(x - 2, y - 2, x + 2, y + 2))), Delivered(), is_probe=True)
    )


def enter_pane(work: Work) -> Doing[None]:
    """No key leads there from everywhere."""
    yield from click_at(work, 0.03, 0.55)


def read_deck(work: Work) -> Doing[Document]:
    """The keyboard is left in the pane."""
    for patience_s in (0, 3):
        yield from enter_pane(work)
        copy = Copy(
            Press(keys="ctrl+c"), Delivered(), selecting=(("ctrl+a", 1),), leaving=_TO_THE_FIRST, formats=(EMBEDDED,),
            patience_s=patience_s, is_probe=True,
        )  # fmt: skip
        if not (step := (yield from work.attempt(copy))).verdict.went_through:
            raise setback(step)
        if EMBEDDED in copy.copied.formats and (deck := read_package(copy.copied.formats[EMBEDDED])):
            return deck
    raise GiveUp("I cannot read the slides; show the normal view, with the slide pane on the left.")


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
