"""Choosing and ticking: in menus, lists, drop-downs, radio buttons and check boxes."""

import re

from desktop_agent.domain.actions import Click, Press, Type
from desktop_agent.domain.elements import TAKES_TYPING, Element, Role, State
from desktop_agent.domain.expectations import HasState, HasValue
from desktop_agent.domain.outcomes import Outcome, Verdict
from desktop_agent.domain.planners import GiveUp, Move
from desktop_agent.domain.wording import listed, quoted
from desktop_agent.planning.experience import Route
from desktop_agent.planning.matching import has_words, likeness
from desktop_agent.planning.reading.intents import Choose, ChooseMentioned, Complete, PointAt, Tick
from desktop_agent.planning.seeing import (
    HOLDS_A_VALUE,
    controls,
    in_reading_order,
    is_named,
    menu_bar,
    named,
    pinned,
    popup_entries,
    text_of,
)
from desktop_agent.planning.skills import cells, commands, menus, sliders
from desktop_agent.planning.skills.finding import Found, find_control, first_of, missing
from desktop_agent.planning.skills.menu_button import means_main_menu, menu_buttons
from desktop_agent.planning.skills.menu_effects import Way, give_command
from desktop_agent.planning.skills.pointing import labels_in, point_at
from desktop_agent.planning.skills.preferences import closing_settings, is_known_setting, open_section, seek_control
from desktop_agent.planning.skills.setting import pick_from_list, set_control, tick_control
from desktop_agent.planning.work import Doing, Work, setback

_TICKED = (Role.CHECK_BOX, Role.RADIO)
_PATH_SEPARATOR = re.compile(r"\s*(?:->|>|→|▸|»)\s*")
_EVERYTHING = re.compile(
    r"all|everything|(?:all (?:of )?)?the (?:whole |entire )?(?:text|document|contents?)|all text", re.I
)


def choose(work: Work, intent: Choose) -> Doing[None]:
    option, scene = intent.option, work.scene
    route = tuple(part.strip('"') for part in _PATH_SEPARATOR.split(option))
    menu = re.fullmatch(r'(?:the )?"?(.+?)"?(?: menu)?', intent.within)
    in_bar = menu and any(is_named(entry, menu[1]) for entry in menu_bar(scene))
    is_in_main = (
        menu and means_main_menu(intent.within) and not controls(scene, [Role.DROP_DOWN]) and menu_buttons(scene)
    )
    if menu and (in_bar or (is_in_main and not menus.open_entry(work, route[0]))):
        yield from _choose_route(work, (menu[1] if in_bar else "Menu", *route))
    elif len(route) > 1 or (menus.follows_a_right_click(work) and menus.open_entry(work, option)):
        yield from _choose_route(work, route)
    elif intent.by_meaning:
        yield from tick_control(work, _most_alike(work, option), on=True)
    elif _EVERYTHING.fullmatch(option) and not named(scene, option):
        yield from work.prove(Press(keys="ctrl+a"))
    elif (reference := cells.cell_in(option)) and cells.name_box(scene):
        yield from cells.go_to_cell(work, reference, proves=True)
    else:
        yield from _choose_value(work, intent)


def _choose_route(work: Work, route: Route) -> Doing[None]:
    """A command with nothing to see, such as Copy, is left unproven, and the task goes on."""
    is_from_bar = any(is_named(one, route[0]) for one in menu_bar(work.scene)) and len(route) > 1
    entry = yield from menus.reach_entry(work, route, way := Way())
    opened, work.open_route = work.scene, ()
    step, has_effect = yield from give_command(work, Move(Click(target=pinned(entry)), proves=True), way)
    if not step.verdict.went_through and step.verdict is not Verdict.NO_EFFECT:
        raise setback(step)
    if has_effect or work.scene.popups[-1:] not in ((), opened.popups[-1:]):  # The route may end at a submenu.
        return
    yield from work.withdraw_proof()
    if step.verdict is Verdict.UNCONFIRMED:
        return
    was_ticked = State.CHECKED in opened.with_pixels(entry).states
    stays = menus.open_entry(work, route[-1]) if work.scene.popups else None
    again = stays or ((yield from menus.entry_at(work, route)) if is_from_bar else None)
    if again and (State.CHECKED in work.scene.with_pixels(again).states) != was_ticked:
        yield from work.check(HasState(target=pinned(again), on=not was_ticked))
    yield from menus.close_menus(work)


def _choose_value(work: Work, intent: Choose) -> Doing[None]:
    labels = labels_in(intent.option)
    on_show = [one for label in labels for one in named(work.scene, label)]
    holder = find_control(work, intent.within, HOLDS_A_VALUE - {Role.CHECK_BOX}) if intent.within else None
    lists = controls(work.scene, [Role.DROP_DOWN])
    if ticked := [one for one in on_show if one.role in _TICKED]:
        yield from tick_control(work, first_of(ticked), on=True)
    elif not holder and "slider" in intent.within.lower() and (knob := sliders.unreported_slider(work.scene)):
        yield from sliders.slide_to(work, knob, intent.option)
    elif holder:
        yield from set_control(work, holder, intent.option)
    elif len(lists) == 1 and not on_show and not menu_bar(work.scene):
        yield from pick_from_list(work, Found(lists[0], pinned(lists[0])), labels[-1])
    elif on_show or not intent.within or re.search(r"\b(list|options|menu)\b", intent.within):
        yield from point_at(work, PointAt(intent.option))
    elif holder := (yield from seek_control(work, intent.within, HOLDS_A_VALUE, in_settings=False)):
        yield from set_control(work, holder, intent.option)
    else:
        raise missing(work, intent.within)


def choose_mentioned(work: Work, intent: ChooseMentioned) -> Doing[None]:
    """Where the words name no option, the list is left as it was, and nothing is proved."""
    if not (found := find_control(work, intent.control, [Role.DROP_DOWN])):
        return
    yield from work.must(Click(target=found.target))
    work.view.wait_until(lambda: popup_entries(work.scene), 2)
    options = [one for one in popup_entries(work.scene) if has_words(intent.among, text_of(one))]
    if option := max(options, key=lambda one: len(text_of(one)), default=None):
        if not all(has_words(text_of(option), text_of(one)) for one in options):
            yield from menus.close_menus(work)
            question = f"Should {intent.control} be {listed(map(text_of, options), 'or')}? Say which."
            raise GiveUp(question, Outcome.NEEDS_ANSWER)
        yield from work.prove(Click(target=pinned(option)), HasValue(target=found.target, value=text_of(option)))
    else:
        yield from menus.close_menus(work)


def _most_alike(work: Work, words: str) -> Found:
    options = [one for one in controls(work.scene, _TICKED) if State.CHECKED not in one.states]
    scores = likeness(work.meaning, words, [text_of(one) for one in options])
    if not scores:
        raise GiveUp(f"I see nothing to tick for {quoted(words)}.")
    best = options[scores.index(max(scores))]
    work.doubts = True  # The task itself asks for a likeness, and nothing can confirm one.
    return Found(best, pinned(best))


def tick(work: Work, intent: Tick) -> Doing[None]:
    yield from open_section(work, intent.scope, intent.phrase, _TICKED)
    found = find_control(work, intent.phrase, _TICKED)
    if (
        not found
        and not is_known_setting(work, intent.phrase, intent.scope)
        and (route := (yield from commands.sure_route(work, intent.phrase)))
    ):
        yield from commands.switch_in_menu(work, route, intent.on)
        return
    if not (found := found or (yield from seek_control(work, intent.phrase, _TICKED, in_settings=True))):
        raise missing(work, intent.phrase)
    yield from closing_settings(work, found, tick_control(work, found, intent.on))


def complete(work: Work, intent: Complete) -> Doing[None]:
    if not (field := find_control(work, intent.control or "field", TAKES_TYPING)):
        raise missing(work, intent.control or "the field")
    yield from work.must(Type(text=intent.start, target=field.target, replace=True))

    def suggestion() -> Element | None:
        below = [one for one in work.scene.elements if one.box.top >= field.element.box.bottom - 4]
        fitting = [one for one in below if one.name.startswith(intent.start) and one.name.endswith(intent.end)]
        return next(iter(in_reading_order(fitting)), None)

    if not (chosen := work.view.wait_until(suggestion, 3)):
        raise GiveUp(f"No suggestion starts with {quoted(intent.start)} and ends with {quoted(intent.end)}.")
    yield from work.prove(Click(target=pinned(chosen)), HasValue(target=field.target, value=chosen.name))
