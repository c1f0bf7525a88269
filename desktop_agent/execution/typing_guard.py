"""A space that no field takes presses a button, or submits the form. So none is sent until the text is arriving."""

import time
from collections.abc import Callable

from desktop_agent.domain.desktop import Windows
from desktop_agent.domain.elements import Element, State
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.wording import quoted
from desktop_agent.execution.sight import Sight
from desktop_agent.perception.changes import changed_boxes

_CATCH_UP_S = 5.0
_DRAWING_S = 1.0
_MOST_SPACES_CHECKED = 20


class NotTaken(Exception):
    """The field takes no typing, and the rest was not sent."""


def guarding_field(
    field: Element, sight: Sight, windows: Windows, before_key: Callable[[str], None]
) -> Callable[[str], None]:
    """`before_key`, with these checks added. Raises NotTaken."""
    if State.READ_ONLY in field.states and field.source == "accessibility":
        raise NotTaken(f"The text did not arrive: {quoted(field.title)} is read-only.")
    start: Scene | None = None
    spaces = 0

    def look() -> Scene:
        if window := sight.attention.current():
            windows.wait_until_idle(window, _CATCH_UP_S)
        return sight.observer.look(window)

    def is_arriving(since: Scene) -> bool:
        """It does not wait through `Sight`, where a pause would leave borrowed keys bound."""
        deadline = time.monotonic() + _DRAWING_S
        while not changed_boxes(since.frame, look().frame, field.box.grown(2)):
            if time.monotonic() > deadline:
                return False
        return True

    def guarded(key: str) -> None:
        nonlocal start, spaces
        if key == " " and (spaces := spaces + 1) <= _MOST_SPACES_CHECKED:
            look()  # A dialog that the last word brought up must have the focus before that is checked.
            if spaces == 1 and start and not is_arriving(start):
                raise NotTaken(f"The text did not arrive: nothing changed in {quoted(field.title)}.")
        elif len(key) == 1 and not (start or spaces) and field.source != "accessibility":
            start = look()
        before_key(key)

    return guarded
