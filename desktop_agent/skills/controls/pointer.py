"""Clicking, hovering, pressing keys, scrolling, dragging and waiting, as told."""

import re
from itertools import chain
from typing import Annotated

from pydantic import AfterValidator, Field

from desktop_agent.domain.actions import Action, Click, Drag, Hover, Press, Scroll, WaitFor
from desktop_agent.domain.desktop import Button, Direction
from desktop_agent.domain.elements import TAKES_TYPING, Role, State
from desktop_agent.domain.expectations import Delivered, HasState, Shows
from desktop_agent.domain.keys import Modifier, parse_chord
from desktop_agent.domain.outcomes import Verdict
from desktop_agent.domain.parts import Grounder
from desktop_agent.domain.planners import GiveUp, Move
from desktop_agent.domain.targets import Target
from desktop_agent.domain.wording import quoted
from desktop_agent.grounding.phrases.sentences import parse_phrase
from desktop_agent.grounding.queries import button_among, is_named, pinned
from desktop_agent.skills.controls.lookup import by_label, missing
from desktop_agent.skills.controls.paragraphs import FoundAgain, OnItsWords, narrowed
from desktop_agent.skills.controls.rows import in_row_of
from desktop_agent.skills.controls.search import await_loading, by_scrolling, in_drawn_submenus, reveal, scroll_once
from desktop_agent.skills.definition import Effect, Mark, skill
from desktop_agent.skills.menus import navigation
from desktop_agent.skills.menus.command_fit import SURE
from desktop_agent.skills.programs.calculator import is_calculator, press_key
from desktop_agent.skills.recorded.declaring import also_recorded
from desktop_agent.skills.tables.cells import name_box
from desktop_agent.skills.work import Doing, Work, setback

_SILENT_KEYS = frozenset({"ctrl+c", "ctrl+insert", "tab", "shift+tab", "left", "right", "home", "end", "ctrl+home"})
_MOST_TURNS_TO_THE_END = 30


@also_recorded
@skill(
    says="Click {target}[ in the row of {row}]",
    effect=Effect.CHANGES,
    is_open_ended=True,
    proof="The program's reaction; after a form, its answer",
    undo="A click is the program's to act on",
    examples={
        "Click OK": {"target": "OK"},
        "Double-click a.txt": {"target": "a.txt", "count": 2},
        "For Maria, click Edit": {"target": "Edit", "row": "Maria"},
    },
)
def click(
    work: Work,
    target: str,
    row: str = "",
    button: Button = "left",
    count: Annotated[int, Field(ge=1, le=3)] = 1,
    modifiers: tuple[Modifier, ...] = (),
    times: Annotated[int, Field(ge=1, le=500)] = 1,
) -> Doing[None]:
    """Click a control. It is looked for in menus, other tabs and by scrolling.

    target: Its label, or a description such as "the bin icon".
    row: Words of the row or card that it is in, where many rows have such a control.
    count: 2 for a double click.
    """
    if row:
        found = yield from in_row_of(work, row, target)
    else:
        found = yield from bring_into_view(work, target, in_menus=button == "left" and count == 1)
    for _ in range(times):
        yield from _give_told_input(work, Click(target=found, button=button, count=count, modifiers=modifiers))


@also_recorded
@skill(
    says="Point at {target}[ in the row of {row}]",
    effect=Effect.NAVIGATES,
    is_open_ended=True,
    proof="None",
    examples={"Hover over Help": {"target": "Help"}},
)
def hover(work: Work, target: str, row: str = "") -> Doing[None]:
    """Rest the pointer on a control."""
    found = yield from in_row_of(work, row, target) if row else bring_into_view(work, target, in_menus=False)
    yield from work.prove(Hover(target=found))


def bring_into_view(work: Work, phrase: str, in_menus: bool = True) -> Doing[Target]:
    """A target that is on the screen now. A label spelled the same, even in a closed menu, beats a likeness."""
    if work.shown(phrase):
        return Target(phrase=phrase)
    if re.search(r"\b(?:field|text ?box|input)$", phrase) and (field := by_label(work, phrase, TAKES_TYPING)):
        return field.target
    target, labels = Target(phrase=phrase), labels_in(phrase)
    in_view = chain.from_iterable(work.scene.cheapest_first())
    is_spelled_out = any(is_named(one, label) for one in in_view for label in labels)
    if in_menus and not is_spelled_out and not work.scene.popups and not re.search(r"\b(icon|toolbar)\b", phrase):
        routes = navigation.ranked(navigation.known_routes(work), navigation.fit_by_name(*labels))
        if routes and routes[0][0] >= SURE and len(routes[0][1]) > 1:
            return pinned((yield from navigation.reach_entry(work, routes[0][1])))

    def look() -> Target | None:
        return target if work.view.find(target).status != "not_found" else None

    if look() or (yield from in_drawn_submenus(work, look)) or await_loading(work, look):
        return target
    if in_menus and not work.scene.popups and (route := (yield from navigation.route_to(work, *labels))):
        return pinned((yield from navigation.reach_entry(work, route)))
    if (yield from reveal(work, phrase, look)):
        return target
    raise missing(work, phrase)


def labels_in(phrase: str) -> list[str]:
    """The labels that a phrase may be spelling out."""
    query = parse_phrase(phrase)
    return list(dict.fromkeys([phrase, *([] if query.relation or query.ordinal else query.wordings)]))


def _give_told_input(work: Work, action: Action) -> Doing[None]:
    """Input that may have been taken is never repeated. With no effect, the task goes on only to another click."""
    expect = None
    if isinstance(action, Click) and action.button == "left" and (match := work.view.find(action.target).match):
        element = match.element
        if element.role is Role.BUTTON and is_calculator(work.scene):
            yield from press_key(work, element, action)
            return
        if element.role in TAKES_TYPING and action.count == 1:
            is_reported = element.source == "accessibility"
            expect = HasState(target=pinned(element), state=State.FOCUSED) if is_reported else Delivered()
        elif State.SELECTED in element.states and element.role in (Role.TAB, Role.ITEM) and action.count == 1:
            expect = HasState(target=pinned(element), state=State.SELECTED)
    step = yield from work.attempt(Move(action, expect, proves=True, grounder=_for_a_context_menu(work, action)))
    if not step.verdict.went_through and not (step.verdict is Verdict.NO_EFFECT and work.next_is_a_click):
        raise setback(step)


def _for_a_context_menu(work: Work, action: Action) -> Grounder | None:
    """Beside a paragraph's words, a right click brings up the menu of the page."""
    match = work.view.find(action.target).match if isinstance(action, Click) and action.button == "right" else None
    return OnItsWords(FoundAgain(match)) if match and narrowed(match, work.scene) is not match else None


@also_recorded
@skill(
    says="Press {keys}",
    effect=Effect.CHANGES,
    is_open_ended=True,
    proof="The program's reaction",
    undo="A key is the program's to act on",
    examples={"Press Ctrl+Shift+S": {"keys": "ctrl+shift+s"}, "Press Tab twice": {"keys": "tab", "times": 2}},
)
def press(
    work: Work,
    keys: Annotated[str, AfterValidator(lambda keys: "+".join(parse_chord(keys))), Mark.FIXED],
    times: Annotated[int, Field(ge=1, le=500)] = 1,
    or_button: Annotated[bool, Mark.HIDDEN] = False,
) -> Doing[None]:
    """Press a key or a shortcut.

    or_button: A button of that name, such as Delete, comes first.
    """
    if or_button and (button := button_among(work.scene, [keys])) and button.role is Role.BUTTON:
        for _ in range(times):
            yield from _give_told_input(work, Click(target=pinned(button)))
        return
    work.is_in_clipboard |= keys in ("ctrl+c", "ctrl+x") and bool(name_box(work.scene))
    patience_s = 0.3 if keys in _SILENT_KEYS else 5
    step = yield from work.attempt(Move(Press(keys=keys, times=times), proves=True, patience_s=patience_s))
    if not step.verdict.went_through and step.verdict is not Verdict.NO_EFFECT:
        raise setback(step)


@also_recorded
@skill(
    says="Scroll {direction}[ in {target}]",
    effect=Effect.NAVIGATES,
    proof="The window moves",
    examples={"Scroll down": {"direction": "down"}, "Scroll to the top": {"direction": "up", "to_end": True}},
)
def scroll(
    work: Work,
    direction: Direction,
    notches: Annotated[int, Field(ge=1, le=500)] = 5,
    target: str = "",
    to_end: bool = False,
) -> Doing[None]:
    """Turn the wheel, over a control or the window."""
    over = (yield from bring_into_view(work, target, in_menus=False)) if target else None
    turn = Scroll(direction=direction, notches=30 if to_end else notches, target=over)
    step = yield from work.attempt(Move(turn, proves=True, patience_s=1.5))
    if to_end and step.verdict is Verdict.CONFIRMED:
        for _ in range(_MOST_TURNS_TO_THE_END):
            if not (yield from scroll_once(work, direction, 200, over)):
                return
        raise GiveUp("I kept scrolling and did not reach the end.")


@skill(
    says="Scroll to {target}",
    effect=Effect.NAVIGATES,
    proof="It shows",
    examples={"Scroll to Crate 55": {"target": "Crate 55"}},
)
def scroll_to(work: Work, target: str) -> Doing[None]:
    """Scroll until something shows."""
    wanted = Target(phrase=target)
    is_in_view = work.shown(target) or work.view.find(wanted).match
    if not is_in_view and not (yield from by_scrolling(work, lambda: work.view.find(wanted).match)):
        raise missing(work, target)
    yield from work.prove(WaitFor(target=wanted))


@also_recorded
@skill(
    says="Drag {target}[ onto {onto}]",
    effect=Effect.CHANGES,
    is_open_ended=True,
    proof="The program's reaction",
    undo="A drop is the program's to act on",
    examples={"Drag a.txt onto Old": {"target": "a.txt", "onto": "Old"}},
)
def drag(work: Work, target: str, onto: str = "", offset: tuple[int, int] = (0, 0)) -> Doing[None]:
    """Drag a thing onto another, or by a distance.

    offset: Pixels right and down.
    """
    source = yield from bring_into_view(work, target, in_menus=False)
    end = (yield from bring_into_view(work, onto, in_menus=False)) if onto else None
    yield from work.prove(Drag(target=source, onto=end, offset=offset))


@skill(says="Wait {seconds} s", effect=Effect.NAVIGATES, is_open_ended=True, proof="The time has passed",
       examples={"Wait 2 seconds": {"seconds": 2}})  # fmt: skip
def wait(work: Work, seconds: Annotated[float, Field(ge=0, le=3600)]) -> Doing[None]:
    """Wait for a time."""
    yield from work.prove(WaitFor(timeout_s=seconds))


@also_recorded
@skill(
    says="Wait for {target}",
    effect=Effect.NAVIGATES,
    is_open_ended=True,
    proof="It shows, or is gone",
    examples={"Wait for Done": {"target": "Done"}},
)
def wait_for(
    work: Work, target: str, gone: bool = False, wait_s: Annotated[float, Field(ge=0, le=3600)] = 30
) -> Doing[None]:
    """Wait until something shows, or is gone."""
    wanted = Target(phrase=target)
    waiting = WaitFor(target=None if gone else wanted, timeout_s=wait_s)
    step = yield from work.attempt(Move(waiting, Shows(target=wanted, present=False) if gone else None, proves=True))
    if not step.verdict.went_through:
        raise GiveUp(f"{quoted(target)} did not {'go' if gone else 'show'} in {wait_s:g} s.")
