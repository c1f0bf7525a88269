"""Choosing and ticking: in menus, lists, drop-downs, radio buttons and check boxes."""

import re
from typing import Annotated, Any

from pydantic import Field

from desktop_agent.domain.actions import Click
from desktop_agent.domain.elements import Role, State
from desktop_agent.domain.expectations import HasState
from desktop_agent.domain.outcomes import Verdict
from desktop_agent.domain.planners import Move
from desktop_agent.grounding.queries import (
    HOLDS_A_VALUE,
    controls,
    is_named,
    menu_bar,
    named,
    pinned,
)
from desktop_agent.skills.controls.lookup import Found, find_control, first_of, missing
from desktop_agent.skills.controls.pointer import click, labels_in
from desktop_agent.skills.definition import Effect, Texts, skill
from desktop_agent.skills.forms.fields import pick_from_list, set_control, tick_control
from desktop_agent.skills.forms.old_values import UNDO, keeping_old_value
from desktop_agent.skills.forms.preferences import closing_settings, is_known_setting, open_section, seek_control
from desktop_agent.skills.menus import commands, navigation
from desktop_agent.skills.menus.menu_button import means_main_menu, menu_buttons
from desktop_agent.skills.menus.menu_effects import Way, give_command
from desktop_agent.skills.tables import cells
from desktop_agent.skills.work import Doing, Work, setback

_TICKED = (Role.CHECK_BOX, Role.RADIO)


@skill(
    says="Choose {option}[ in {within}]",
    effect=Effect.CHANGES,
    is_open_ended=True,
    proof="The list or the radio button is read back",
    undo=UNDO,
    examples={"Choose Blue from Colour": {"option": "Blue", "within": "Colour"}},
)
def choose(work: Work, option: str, within: str = "") -> Doing[None]:
    """Choose an option of a list, of radio buttons or of the menu that is open.

    within: The label of the list or the menu.
    """
    scene, route = work.scene, (option.strip('"'),)
    menu = re.fullmatch(r'(?:the )?"?(.+?)"?(?: menu)?', within)
    in_bar = menu and any(is_named(entry, menu[1]) for entry in menu_bar(scene))
    is_in_main = menu and means_main_menu(within) and not controls(scene, [Role.DROP_DOWN]) and menu_buttons(scene)
    if menu and (in_bar or (is_in_main and not navigation.open_entry(work, route[0]))):
        yield from choose_menu(work, (menu[1] if in_bar else "Menu", *route))
    elif navigation.follows_a_right_click(work) and navigation.open_entry(work, option):
        yield from choose_menu(work, route)
    elif (reference := cells.cell_in(option)) and cells.name_box(scene):
        yield from cells.go_to_cell(work, reference, proves=True)
    else:
        yield from _choose_value(work, option, within)


@skill(
    says=lambda given: f"Choose {given['path']} in the menus".replace('", "', " > "),
    effect=Effect.CHANGES,
    is_open_ended=True,
    proof="A change in what the window says, or the entry's tick. Copy and its like have none",
    undo="A command is the program's to act on",
    examples={"Choose View > Zoom In": {"path": ["View", "Zoom In"]}},
)
def choose_menu(work: Work, path: Annotated[Texts, Field(min_length=1)]) -> Doing[None]:
    """Choose an entry of a menu bar, of the context menu that is open, or of a ☰ button, which is called Menu."""
    route = tuple(path)
    is_from_bar = any(is_named(one, route[0]) for one in menu_bar(work.scene)) and len(route) > 1
    entry = yield from navigation.reach_entry(work, route, way := Way())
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
    stays = navigation.open_entry(work, route[-1]) if work.scene.popups else None
    again = stays or ((yield from navigation.entry_at(work, route)) if is_from_bar else None)
    if again and (State.CHECKED in work.scene.with_pixels(again).states) != was_ticked:
        yield from work.check(HasState(target=pinned(again), on=not was_ticked))
    yield from navigation.close_menus(work)


def _choose_value(work: Work, option: str, within: str) -> Doing[None]:
    labels = labels_in(option)
    on_show = [one for label in labels for one in named(work.scene, label)]
    holder = find_control(work, within, HOLDS_A_VALUE - {Role.CHECK_BOX}) if within else None
    lists = controls(work.scene, [Role.DROP_DOWN])
    if ticked := [one for one in on_show if one.role in _TICKED]:
        yield from tick_control(work, first_of(ticked), on=True)
    elif holder:
        yield from keeping_old_value(work, holder, option, set_control(work, holder, option))
    elif len(lists) == 1 and not on_show and not menu_bar(work.scene):
        yield from pick_from_list(work, Found(lists[0], pinned(lists[0])), labels[-1])
    elif on_show or not within or re.search(r"\b(list|options|menu)\b", within):
        yield from click(work, option)
    elif holder := (yield from seek_control(work, within, HOLDS_A_VALUE, in_settings=False)):
        yield from set_control(work, holder, option)
    else:
        raise missing(work, within)


_TICKING: dict[str, Any] = {
    "effect": Effect.CHANGES,
    "proof": "The tick is read back",
    "undo": UNDO,
}


@skill(says="Tick {target}[ under {section}]", examples={"Tick Gift wrap": {"target": "Gift wrap"}}, **_TICKING)
def tick(work: Work, target: str, section: str = "") -> Doing[None]:
    """Switch on a check box, a radio button, a menu's entry or a setting."""
    yield from _switch(work, target, section, on=True)


@skill(says="Untick {target}[ under {section}]", examples={"Turn off word wrap": {"target": "Word wrap"}}, **_TICKING)
def untick(work: Work, target: str, section: str = "") -> Doing[None]:
    """Switch off a check box, a menu's entry or a setting."""
    yield from _switch(work, target, section, on=False)


def _switch(work: Work, phrase: str, section: str, on: bool) -> Doing[None]:
    yield from open_section(work, section, phrase, _TICKED)
    found = find_control(work, phrase, _TICKED)
    may_be_in_a_menu = not found and not is_known_setting(work, phrase, section)
    if may_be_in_a_menu and (route := (yield from commands.sure_route(work, phrase))):
        yield from commands.switch_in_menu(work, route, on)
        return
    if not (found := found or (yield from seek_control(work, phrase, _TICKED, in_settings=True))):
        raise missing(work, phrase)
    ticking = closing_settings(work, found, tick_control(work, found, on))
    yield from keeping_old_value(work, found, "yes" if on else "no", ticking)
