"""What a gesture brought about, which a replay will then wait for."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from desktop_agent.domain.actions import Action
from desktop_agent.domain.descriptions import Ending, Reaction
from desktop_agent.domain.elements import Element, Role, State
from desktop_agent.domain.geometry import Pixel
from desktop_agent.domain.outcomes import Verdict
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.secrecy import secrecy
from desktop_agent.domain.wording import folded, squeezed
from desktop_agent.execution.entries import twin_of
from desktop_agent.execution.findings import Attempt
from desktop_agent.execution.reactions import changes, reaction
from desktop_agent.execution.window_text import (
    all_lines,
    changes_behind,
    is_a_message_box,
    is_greyed,
    new_lines,
    new_lines_behind,
)
from desktop_agent.grounding.recorded.finding import ENTRIES, TICKS, in_scope
from desktop_agent.routines.demos.takes import Take

_MESSAGE_WORDS = range(1, 13)
_MOST_LINES_KEPT = 8


def effect_of(take: Take, action: Action, element: Element | None, pointed_at: tuple[Pixel, ...]) -> Reaction:
    before, after = take.before, take.after
    if take.closed:
        return "window_closes"
    if take.opened:
        return "window_opens"
    if not after:
        return "nothing"
    if len(after.popups) > len(before.popups) or (after.popups and not set(after.popups) <= set(before.popups)):
        return "menu"
    if element and element.role in TICKS and not before.popups:
        is_fresh = take.later.is_reported_afresh(take.window)
        twin = next((one for one in after.accessible if is_fresh and one.box == element.box), None)
        is_checked = State.CHECKED in twin.states if twin else State.CHECKED not in element.states
        return "checked" if is_checked or element.role is Role.RADIO else "unchecked"
    if take.window.is_dialog and _changed_behind(take, after):
        return "nothing"
    attempt = Attempt(action, before, frozenset(), element, pointed_at)
    return "change" if reaction(attempt, after).verdict is Verdict.CONFIRMED else "nothing"


def _changed_behind(take: Take, after: Scene) -> bool:
    """A dialog such as Replace acts on its document, and need not change itself."""
    owner = take.later.glimpse.window(take.window.owner)
    return owner is not None and bool(changes_behind(take.before, after, owner))


def ending_of(take: Take, button: Element | None, fields: Sequence[Element], earlier: Sequence[Take]) -> Ending:
    """How the program answered a commit of what was typed into these fields."""
    before, after = take.before, take.after
    if not (after and after.window):
        return Ending(empties=True)
    if take.closed and not take.opened:
        there = [one.before for one in earlier if one.window.id == after.window.id and not one.before.popups]
        lines = new_lines_behind(before, after, after.window, there[-1] if there else None)
        return Ending(says=_shareable(lines), empties=True)
    if take.opened:
        return Ending(says=_shareable(all_lines(after)) if is_a_message_box(after) else (), empties=take.closed)

    def value_in(scene: Scene, field: Element) -> str | None:
        twin = twin_of(field, scene.accessible or scene.elements)
        return twin.value if twin else None

    is_fresh = take.later.is_reported_afresh(take.window)
    after = after if is_fresh else replace(after, read_accessible=tuple)
    return Ending(
        says=_shareable(new_lines(before, after, also_drawn=True)),
        empties=any((then := value_in(before, one)) and value_in(after, one) != then for one in fields),
        greyed=button is not None and is_greyed(button, before, after),
    )


def _shareable(lines: Sequence[str]) -> tuple[str, ...]:
    """Of a whole new page only the start is kept."""
    return tuple(line for line in lines[:_MOST_LINES_KEPT] if not secrecy().is_secret_in(line))


def message_after(take: Take, action: Action, values: Mapping[str, str], first: Scene) -> str:
    """Words that the gesture brought up, such as "Thank you", without the parts that will differ next time.

    What the demo's `first` screen had too has only been uncovered.
    """
    before, after = take.before, take.after
    if not after or take.closed:
        return ""
    boxes = changes(Attempt(action, before, frozenset()), after)
    earlier = squeezed(folded(" ".join(one.name for one in (*before.elements, *first.elements))))
    lines = [one for one in in_scope(after.elements, after, False) if one.role is Role.TEXT]
    lines = [one for one in lines if any(box.intersection(one.box).area for box in boxes)]
    entries = [one.box for one in after.elements if one.role in ENTRIES]
    lines = [one for one in lines if not any(entry.contains(one.box.center) for entry in entries)]
    typed = re.findall(r"\w+", " ".join(values.values()))
    as_read = (word[0] + re.sub(r"[^\x00-\x7f]", r"\\w?", word[1:]) for word in typed)  # OCR may drop an ë.
    varying = "|".join([*as_read, r"\S*[\d/@]\S*"])
    for line in sorted(lines, key=lambda one: -one.box.height):
        words = max(re.split(rf"(?<!\w)(?:{varying})(?!\w)", line.name, flags=re.I), key=len).strip(" .,:;!\"'()<>")
        is_plain = len(words) > 3 and len(words.split()) in _MESSAGE_WORDS and re.fullmatch(r"[\w ,.'!]+", words)
        if is_plain and squeezed(folded(words)) not in earlier:
            return words
    return ""
