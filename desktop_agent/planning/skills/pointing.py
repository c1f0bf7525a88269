"""Clicking, hovering, pressing keys, scrolling, dragging and waiting, as told."""

import re
from dataclasses import replace
from itertools import chain

from desktop_agent.domain.actions import Action, Click, Drag, Hover, Press, Scroll, WaitFor
from desktop_agent.domain.elements import TAKES_TYPING, Role, State
from desktop_agent.domain.expectations import Delivered, HasState
from desktop_agent.domain.outcomes import Verdict
from desktop_agent.domain.parts import Grounder
from desktop_agent.domain.planners import GiveUp, Move
from desktop_agent.domain.targets import Target
from desktop_agent.domain.wording import quoted
from desktop_agent.grounding.phrases.sentences import parse_phrase
from desktop_agent.planning.command_fit import SURE
from desktop_agent.planning.reading.intents import DragThing, PointAt, PressKeys, ScrollView, Wait
from desktop_agent.planning.seeing import button_among, is_named, pinned
from desktop_agent.planning.skills import menus
from desktop_agent.planning.skills.calculating import is_calculator, press_key
from desktop_agent.planning.skills.cells import name_box
from desktop_agent.planning.skills.finding import by_label, missing
from desktop_agent.planning.skills.paragraphs import FoundAgain, OnItsWords, narrowed
from desktop_agent.planning.skills.revealing import await_loading, by_scrolling, in_drawn_submenus, reveal, scroll_once
from desktop_agent.planning.skills.rows import in_row_of
from desktop_agent.planning.skills.shapes import described_by_look
from desktop_agent.planning.work import Doing, Work, setback

_SILENT_KEYS = frozenset({"ctrl+c", "ctrl+insert", "tab", "shift+tab", "left", "right", "home", "end", "ctrl+home"})
_MOST_TURNS_TO_THE_END = 30


def point_at(work: Work, intent: PointAt) -> Doing[None]:
    is_plain_click = intent.button == "left" and intent.count == 1 and not intent.scope
    if intent.scope:
        target = yield from in_row_of(work, intent.scope, intent.phrase)
    else:
        target = yield from bring_into_view(work, intent.phrase, in_menus=is_plain_click)
    work.subject = target
    if intent.button is None:
        yield from work.prove(Hover(target=target))
        return
    for _ in range(intent.times):
        click = Click(target=target, button=intent.button, count=intent.count, modifiers=intent.modifiers)
        yield from _give_told_input(work, click)


def bring_into_view(work: Work, phrase: str, in_menus: bool = True) -> Doing[Target]:
    """A target that is on the screen now. A label spelled the same, even in a closed menu, beats a likeness."""
    if phrase.lower() in ("it", "that", "there") and work.subject:
        return work.subject
    if work.shown(phrase):
        return Target(phrase=phrase)
    if element := described_by_look(work.scene, phrase):
        work.doubts = True
        return pinned(element)
    if re.search(r"\b(?:field|text ?box|input)$", phrase) and (field := by_label(work, phrase, TAKES_TYPING)):
        return field.target
    target, labels = Target(phrase=phrase), labels_in(phrase)
    in_view = chain.from_iterable(work.scene.cheapest_first())
    is_spelled_out = any(is_named(one, label) for one in in_view for label in labels)
    if in_menus and not is_spelled_out and not work.scene.popups and not re.search(r"\b(icon|toolbar)\b", phrase):
        routes = menus.ranked(menus.known_routes(work), menus.fit_by_name(*labels))
        if routes and routes[0][0] >= SURE and len(routes[0][1]) > 1:
            return pinned((yield from menus.reach_entry(work, routes[0][1])))

    def look() -> Target | None:
        return target if work.view.find(target).status != "not_found" else None

    if look() or (yield from in_drawn_submenus(work, look)) or await_loading(work, look):
        return target
    if in_menus and not work.scene.popups and (route := (yield from menus.route_to(work, *labels))):
        return pinned((yield from menus.reach_entry(work, route)))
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


def press_keys(work: Work, intent: PressKeys) -> Doing[None]:
    if intent.may_be_button and (button := button_among(work.scene, [intent.keys])) and button.role is Role.BUTTON:
        for _ in range(intent.times):
            yield from _give_told_input(work, Click(target=pinned(button)))
        return
    work.is_in_clipboard |= intent.keys in ("ctrl+c", "ctrl+x") and bool(name_box(work.scene))
    press = Press(keys=intent.keys, times=intent.times)
    patience_s = 0.3 if intent.keys in _SILENT_KEYS else 5
    step = yield from work.attempt(Move(press, proves=True, patience_s=patience_s))
    if not step.verdict.went_through and step.verdict is not Verdict.NO_EFFECT:
        raise setback(step)


def scroll_view(work: Work, intent: ScrollView) -> Doing[None]:
    over = (yield from bring_into_view(work, intent.within, in_menus=False)) if intent.within else None
    if intent.until:
        target = Target(phrase=intent.until)
        is_in_view = work.shown(intent.until) or work.view.find(target).match
        if not is_in_view and not (yield from by_scrolling(work, lambda: work.view.find(target).match)):
            raise missing(work, intent.until)
        work.subject = target
        yield from work.prove(WaitFor(target=target))
        return
    first = Move(Scroll(direction=intent.direction, notches=intent.notches or 30, target=over), proves=True)
    step = yield from work.attempt(replace(first, patience_s=1.5))
    if intent.notches is None and step.verdict is Verdict.CONFIRMED:
        for _ in range(_MOST_TURNS_TO_THE_END):
            if not (yield from scroll_once(work, intent.direction, 200, over)):
                return
        raise GiveUp("I kept scrolling and did not reach the end.")


def drag_thing(work: Work, intent: DragThing) -> Doing[None]:
    source = yield from bring_into_view(work, intent.phrase, in_menus=False)
    onto = (yield from bring_into_view(work, intent.onto, in_menus=False)) if intent.onto else None
    yield from work.prove(Drag(target=source, onto=onto, offset=intent.offset))


def wait(work: Work, intent: Wait) -> Doing[None]:
    if intent.seconds is not None:
        yield from work.prove(WaitFor(timeout_s=intent.seconds))
        return
    step = yield from work.attempt(Move(WaitFor(target=Target(phrase=intent.phrase), timeout_s=30), proves=True))
    if not step.verdict.went_through:
        raise GiveUp(f"{quoted(intent.phrase)} did not show in 30 s.")
