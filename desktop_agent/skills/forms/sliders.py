"""Sliders are moved with the arrow keys, and their value is read back."""

from desktop_agent.domain.actions import Click, Read
from desktop_agent.domain.elements import Element, Role
from desktop_agent.domain.expectations import Delivered
from desktop_agent.domain.geometry import Box
from desktop_agent.domain.planners import GiveUp, Move
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.wording import quoted
from desktop_agent.grounding.queries import page_part, pinned
from desktop_agent.skills.controls.lookup import Found
from desktop_agent.skills.programs.calculator import number_in
from desktop_agent.skills.work import Doing, Work

_MOST_ROUNDS = 5
_MOST_PRESSES = 500
_LONGEST_READOUT = 24


def slide_to(work: Work, found: Found, text: str) -> Doing[None]:
    if (wanted := number_in(text)) is None:
        raise GiveUp(f"A slider takes a number, not {quoted(text)}.")
    track = found.element.box
    yield from work.must(Move(Click(target=found.target), Delivered()))
    step_size = 0.0
    for _ in range(_MOST_ROUNDS):
        readout, value = _readout(work.scene, track)
        if abs(value - wanted) < 1e-9:
            yield from work.prove(Read(target=pinned(readout)))
            return
        presses = min(round(abs(wanted - value) / step_size), _MOST_PRESSES) if step_size else 1
        if not presses:
            break
        yield from work.tap("right" if wanted > value else "left", presses)
        moved = abs(_readout(work.scene, track)[1] - value)
        if not moved:
            break
        step_size = step_size or moved
    raise GiveUp(f"The slider stays at {_readout(work.scene, track)[1]:g} and does not reach {wanted:g}.")


def _readout(scene: Scene, track: Box) -> tuple[Element, float]:
    """The slider itself if it reports its value, or else the number nearest to it."""
    for element in scene.accessible:
        is_it = element.role is Role.SLIDER and element.box.overlap(track) > 0.5
        if is_it and (value := number_in(element.value or "")) is not None:
            return element, value
    near = track.grown(max(3 * track.height, 80))
    numbers = [
        (element, value)
        for element in page_part(scene).elements
        if element.role is not Role.SLIDER and element.box.intersection(near).area
        if len(text := element.value or element.name) <= _LONGEST_READOUT and (value := number_in(text)) is not None
    ]
    if not numbers:
        raise GiveUp("The slider shows no number, so I cannot tell where to put it.")
    return min(
        numbers, key=lambda pair: (pair[0].source != "accessibility", abs(pair[0].box.center.y - track.center.y))
    )
