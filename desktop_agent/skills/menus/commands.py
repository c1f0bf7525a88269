"""Finds the program's own command or setting for a request, and sees it through."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from desktop_agent.domain.actions import Ask, Click, Type
from desktop_agent.domain.elements import TAKES_TYPING, Element, Role, State
from desktop_agent.domain.expectations import Delivered, HasState, MenuOpens, Titled, WindowChanges, WindowCloses
from desktop_agent.domain.outcomes import Verdict
from desktop_agent.domain.planners import GiveUp, Move
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.targets import Target
from desktop_agent.domain.wording import folded, listed, quoted
from desktop_agent.grounding.key_words import has_words, key_words
from desktop_agent.grounding.phrases.sentences import parse_phrase
from desktop_agent.grounding.queries import HOLDS_A_VALUE, controls, editable, menu_bar, pinned, popup_entries, text_of
from desktop_agent.skills.controls import dialogs
from desktop_agent.skills.controls.lookup import Found
from desktop_agent.skills.controls.pointer import bring_into_view
from desktop_agent.skills.definition import Effect, Texts, skill
from desktop_agent.skills.documents.commands import writes_a_file
from desktop_agent.skills.documents.export import asks_for_a_file, write_file
from desktop_agent.skills.experience import Lesson, Route
from desktop_agent.skills.forms.fields import leave_spin_box, set_control, tick_control
from desktop_agent.skills.forms.preferences import closing_settings, find_setting
from desktop_agent.skills.menus import navigation
from desktop_agent.skills.menus.command_fit import SURE, fit_commands, likely_menus, shares_a_word, spare_words
from desktop_agent.skills.menus.results import prove_by_content, prove_by_mention, remembered
from desktop_agent.skills.tables.cells import name_box
from desktop_agent.skills.work import Doing, Work, setback

_PLAUSIBLE = 0.55
_TIE = 0.005
_MOST_TRIES = 3
_LEAVES_DATA_ALONE = frozenset({"view", "document", "window", "go", "options", "settings", "bookmarks"})
_ONLY_THE_VIEW = frozenset({"view", "window", "go"})
_SETTING_WORDS = re.compile(r"\b(?:settings?|preferences?|options?|set up|configure|by default)\b", re.IGNORECASE)
_ASKS_FOR_A_VALUE = re.compile(r"\b(?:find|search|filter|go ?to|jump)\b|(?:\.\.|…)$", re.IGNORECASE)
_SEARCHES = re.compile(r"\b(?:find|search|filter)\b", re.IGNORECASE)
_BAR_PATIENCE_S = 2
_DIALOG_PATIENCE_S = 15
_BEYOND_REACH = "say it as steps (click, type, choose, save as), show it once with `record`, or connect a model"


@dataclass(frozen=True)
class Command:
    request: str
    values: tuple[str, ...]
    switch: str
    on_all_text: bool
    only_opens: bool

    @property
    def words(self) -> str:
        return " ".join([self.request, *self.values])


@skill(
    says="Use the command {command}[ with {values}]",
    effect=Effect.CHANGES,
    is_open_ended=True,
    proof="Its file, its tick, its values in the window, or a change in what the window says",
    undo="A command is the program's to act on",
    examples={
        "Hide the status bar": {"command": "status bar", "switch": "off"},
        "Jump to line 40": {"command": "go to line", "values": ["40"]},
    },
)
def run_command(
    work: Work,
    command: str,
    values: Texts = (),
    switch: Literal["", "on", "off"] = "",
    on_all_text: bool = False,
    is_a_setting: bool = False,
    only_opens: bool = False,
) -> Doing[None]:
    """Find a command or a setting of the program by its name, wherever it is, and see it through.

    values: For the dialog or the bar that it opens.
    switch: For one that has a tick.
    on_all_text: Select the whole text first. Otherwise a command acts on what is selected.
    is_a_setting: Look in the preferences first.
    only_opens: Its dialog or panel is all that is wanted.
    """
    intent = Command(command, values, switch, on_all_text, only_opens)
    if is_a_setting and (yield from _change_setting(work, intent)):
        return
    program, request = work.program, folded(intent.request)
    if (yield from _from_context_menu(work, intent)):
        return
    found = yield from _candidates(work, request)
    # In "set the tab size to 4", the value may be an entry of the menu.
    offered = [
        route
        for _, route in found[:10]
        if intent.values == route[-1:] and len(route) > 2 and key_words(route[-2]) <= key_words(request)
    ]
    if len(offered) == 1:
        found, intent = [(1.0, offered[0])], replace(intent, values=())
        request = f"{request} {offered[0][-1]}"
    for score, route in [pair for pair in found[:_MOST_TRIES] if pair[0] >= _PLAUSIBLE]:
        yield from _require_no_other_object(work, intent, route)
        if choices := _choices_to_ask_about(intent, found, score, route):
            route = yield from _ask_which(work, intent, choices)
            yield from _require_no_other_object(work, intent, route)
        work.doubts = score < SURE and not choices
        worked = yield from _try_route(work, intent, route, is_named=score >= SURE)
        # An answer was about that screen and that selection, so it is not kept.
        if not choices and (score >= SURE or not worked):
            work.experience.learn(program, Lesson(request=request, route=route, worked=worked))
        if worked:
            return
    yield from navigation.close_menus(work)
    if not is_a_setting and intent.values and (yield from _change_setting(work, intent)):
        return
    nearest = f"; the nearest are {listed([' > '.join(route) for _, route in found[:3]])}" if found else ""
    reason = f"I find no command for {quoted(intent.words)}{nearest}. To go on, {_BEYOND_REACH}."
    raise GiveUp(reason, unseen=Target(phrase=intent.words))


def _from_context_menu(work: Work, intent: Command) -> Doing[bool]:
    """When the request names an item of a list, that item's own menu is the first place to look."""
    items = [one for one in controls(work.scene, [Role.ITEM]) if has_words(intent.words, one.name)]
    # In "copy it into Old", Old is not what is copied.
    if len(items) != 1 or any(has_words(intent.words, f"{joint} {items[0].name}") for joint in ("to", "into", "in")):
        return False
    window, name = work.scene.window, items[0].name
    yield from work.attempt(Move(Click(target=pinned(items[0]), button="right"), MenuOpens(), is_probe=True))
    entries = popup_entries(work.scene)
    request = " ".join(w for w in folded(intent.request).split() if w not in folded(name).split())
    fits = fit_commands(work.meaning, request, [(text_of(entry),) for entry in entries])
    if max(fits, default=0) < SURE:
        yield from navigation.close_menus(work)
        return False
    entry, before = entries[fits.index(max(fits))], remembered(work.scene)
    yield from work.must(Move(Click(target=pinned(entry)), WindowChanges()))
    rest = replace(intent, values=tuple(value for value in intent.values if value not in name))
    if dialogs.dialog_over(work, window):
        return (yield from _complete_dialog(work, rest, (entry.name,), before))
    yield from prove_by_content(work, before, rest.values)
    return True


def sure_route(work: Work, request: str) -> Doing[Route | None]:
    return navigation.sure_entry((yield from _candidates(work, folded(request))))


def _candidates(work: Work, request: str) -> Doing[navigation.Scored]:
    """What worked before, else the buttons on show and the menus. What failed before is left out."""
    fit = partial(fit_commands, work.meaning, request)
    lessons = [one for one in work.experience.of(work.program).lessons if key_words(one.request) == key_words(request)]
    # A lesson only spares the search. One whose words do not account for the request came from an answer.
    if worked := [one.route for one in lessons if one.worked and fit([one.route])[0] >= SURE]:
        return [(1.0, worked[-1])]
    on_show = [(one.name,) for one in controls(work.scene, [Role.BUTTON, Role.LINK]) if len(one.name) > 1]
    in_menus = [route for _, route in (yield from navigation.search_menus(work, fit, likely_menus(request)))]
    commands = [route for route in in_menus if len(route) > 1 and not any(route == other[:-1] for other in in_menus)]
    failed = {one.route for one in lessons if not one.worked}
    found = navigation.ranked([route for route in [*commands, *on_show] if route not in failed], fit)
    # Of a toolbar button and its menu entry, the entry says more: whether it is ticked, and whether it opens a dialog.
    return sorted(found, key=lambda pair: -pair[0] - 0.02 * (len(pair[1]) > 1))


def _require_no_other_object(work: Work, intent: Command, route: Route) -> Doing[None]:
    """A command falls on what is selected. That is not what is meant if the request picks a thing by place or name."""
    if folded(route[0]) in _LEAVES_DATA_ALONE or writes_a_file(route):
        return
    shown = [one.value or one.name for one in controls(work.scene, [Role.TEXT_AREA, Role.TEXT, Role.ITEM])]
    spare = spare_words(intent.request, route)
    picking = [one for one in spare if parse_phrase(f"{one} one").ordinal or any(has_words(t, one) for t in shown)]
    if picking:
        yield from navigation.close_menus(work)
        raise _not_selected(route, picking[0])


def _not_selected(route: Route, words: str) -> GiveUp:
    return GiveUp(
        f"{quoted(' > '.join(route))} acts on whatever is selected, and I cannot select by {quoted(words)}, so I "
        f"changed nothing. Select it yourself and say {quoted(route[-1].rstrip('.…'))}."
    )


def _choices_to_ask_about(intent: Command, found: navigation.Scored, score: float, route: Route) -> list[Route]:
    """Likeness alone must not set off a command that may change data, and neither may a tie."""
    if _opens_dialog(route) and (score >= SURE or intent.only_opens):
        return []
    if score < SURE:
        is_harmless = folded(route[0]) in _ONLY_THE_VIEW and shares_a_word(intent.request, route)
        return [] if is_harmless else [other for merit, other in found[:3] if merit >= _PLAUSIBLE]
    tied = [other for merit, other in found if merit > score - _TIE and key_words(other[-1]) != key_words(route[-1])]
    return [route, *tied[:2]] if tied else []


def _opens_dialog(route: Route) -> bool:
    return route[-1].endswith(("..", "…"))


def _ask_which(work: Work, intent: Command, routes: Sequence[Route]) -> Doing[Route]:
    yield from navigation.close_menus(work)
    choices = {" > ".join(route): route for route in routes}
    question = f"For {quoted(intent.words)}, do you mean {listed(choices, 'or')}? It acts on what is selected now."
    reply = folded((yield from work.attempt(Ask(question=question, choices=tuple(choices)))).value or "")
    chosen = [route for name, route in choices.items() if has_words(name, reply) and reply not in ("n", "no")]
    if reply in ("y", "yes") or chosen:
        return (chosen or routes)[0]
    raise GiveUp(f"None of the commands that I found does {quoted(intent.words)}.")


def _try_route(work: Work, intent: Command, route: Route, is_named: bool) -> Doing[bool]:
    """False, with everything as it was, when the command turns out to be the wrong one."""
    values, opens_dialog = intent.values, _opens_dialog(route)
    is_immediate = len(route) > 1 and not opens_dialog
    if is_immediate and not values and intent.switch:
        yield from switch_in_menu(work, route, on=intent.switch == "on")
        return True
    if folded(route[0]) not in _LEAVES_DATA_ALONE and not opens_dialog:
        if not writes_a_file(route):
            values = yield from _select_object(work, intent)
        if values and not (_ASKS_FOR_A_VALUE.search(route[-1]) or writes_a_file(route)):
            yield from navigation.close_menus(work)
            raise _not_selected(route, values[0])
    yield from navigation.close_menus(work)
    before = remembered(work.scene)
    if is_named and is_immediate and not values and (yield from _prove_by_tick(work, route, closes=False)):
        return True  # Choosing it again would switch it off.
    step = yield from navigation.choose_route(work, route, WindowChanges())
    if step.verdict is Verdict.REFUTED:
        raise setback(step)
    if opens_dialog and writes_a_file(route):
        work.view.wait_until(lambda: dialogs.dialog_over(work, before.window), _DIALOG_PATIENCE_S)
    if dialogs.dialog_over(work, before.window):
        return (yield from _complete_dialog(work, replace(intent, values=values), route, before))
    if values:
        yield from _complete_bar(work, route, values, before)
    elif opens_dialog:  # A bar or a panel came up, and waits.
        if intent.only_opens:
            yield from prove_by_content(work, before)
    elif is_named and not writes_a_file(route):
        yield from _prove_command(work, route, before)
    work.note_edit()
    return True


def _prove_command(work: Work, route: Route, before: Scene) -> Doing[None]:
    now = work.scene
    if now.window and before.window and now.window.id != before.window.id:  # As after "New Window".
        yield from work.check(Titled(words=now.window.title))
    elif len(route) == 1 or not (yield from _prove_by_tick(work, route)):
        yield from prove_by_content(work, before)


def _prove_by_tick(work: Work, route: Route, closes: bool = True) -> Doing[bool]:
    """Whether the menu's entry is ticked. The menu is closed if it is, or if `closes`."""
    entry = yield from navigation.entry_at(work, route)
    is_ticked = entry is not None and State.CHECKED in work.scene.with_pixels(entry).states
    if entry and is_ticked:
        yield from work.check(HasState(target=pinned(entry)))
    if is_ticked or closes:
        yield from navigation.close_menus(work)
    return is_ticked


def _complete_bar(work: Work, route: Route, values: tuple[str, ...], before: Scene) -> Doing[None]:
    """A command with no dialog may ask for its value in a bar. If it did not, typing would replace the document."""
    if not work.view.wait_until(lambda: _may_be_in_a_bar(work.scene, route, _count_fields(before)), _BAR_PATIENCE_S):
        raise GiveUp(f"I chose {quoted(' > '.join(route))}, but it asked for no value such as {quoted(values[0])}.")
    work.doubts |= len(values) > 1
    yield from work.must(Type(text=values[0], replace=True))
    yield from work.tap("enter")
    if _SEARCHES.search(route[-1]):
        yield from prove_by_mention(work, values[0])
    else:
        yield from prove_by_content(work, before, values)


def _may_be_in_a_bar(scene: Scene, route: Route, fields_before: int) -> bool:
    """Pixels do not show the focus, and may miss an empty field."""
    focused = {one.role for one in scene.accessible if State.FOCUSED in one.states and one.role in TAKES_TYPING}
    if focused == {Role.TEXT_AREA}:
        return False
    return bool(_ASKS_FOR_A_VALUE.search(route[-1])) or _count_fields(scene) > fields_before


def _count_fields(scene: Scene) -> int:
    return len(controls(scene, [Role.FIELD, Role.SPIN_BOX]))


def _select_object(work: Work, intent: Command) -> Doing[tuple[str, ...]]:
    """Select the text that the request is about, and give the values that are left."""
    if not controls(work.scene, [Role.TEXT_AREA]) or name_box(work.scene):
        return intent.values
    is_one_word = len(intent.values) == 1 and re.fullmatch(r"[^\W\d]+", intent.values[0])
    if is_one_word and not re.match("find|search", intent.request, re.IGNORECASE):
        yield from navigation.close_menus(work)
        word = yield from bring_into_view(work, f'"{intent.values[0]}"', in_menus=False)
        yield from work.must(Move(Click(target=word, count=2), Delivered()))
        return ()
    if intent.on_all_text:
        yield from navigation.close_menus(work)
        yield from work.tap("ctrl+a")
    return intent.values


def _complete_dialog(work: Work, intent: Command, route: Route, before: Scene) -> Doing[bool]:
    """An open dialog is the result only where the request was to open it."""
    window = before.window
    if not intent.values and intent.only_opens:
        if dialog := dialogs.dialog_over(work, window):
            yield from work.check(Titled(words=dialog.title))
        return True
    if window and not work.doubts and (writes_a_file(route) or asks_for_a_file(work.scene)):
        yield from write_file(work, window, route, intent.values)
        return True
    fields = editable(work.scene) if intent.values else []
    if len(fields) < len(intent.values) or work.doubts:
        yield from dialogs.leave_all_over(work, window)
        return False
    try:
        yield from _fill_dialog(work, intent, fields)
    except GiveUp:
        yield from dialogs.leave_all_over(work, window)
        raise
    step = yield from dialogs.confirm(work, [route[-1].rstrip(".…")], WindowCloses())
    if not step.verdict.went_through:
        raise setback(step)
    if dialogs.dialog_over(work, window):
        raise dialogs.question_in(work.scene)
    if intent.values:  # Without one, nothing says what the dialog was to bring about.
        yield from prove_by_content(work, before, intent.values)
    return True


def _fill_dialog(work: Work, intent: Command, fields: list[Element]) -> Doing[None]:
    """The values go, in order, into the fields whose labels are most like the request."""
    fitting = sorted(fields, key=lambda field: -len(key_words(field.title) & key_words(intent.request)))
    for field, value in zip(sorted(fitting[: len(intent.values)], key=fields.index), intent.values, strict=True):
        yield from work.must(Type(text=value, target=pinned(field), replace=True))
        if field.role is Role.SPIN_BOX:
            yield from leave_spin_box(work, Found(field, pinned(field)), value)


def _change_setting(work: Work, intent: Command) -> Doing[bool]:
    if len(intent.values) > 1 or not menu_bar(work.scene):
        return False
    roles = HOLDS_A_VALUE - {Role.CHECK_BOX} if intent.values else {Role.CHECK_BOX, Role.RADIO}
    if not (found := (yield from find_setting(work, _SETTING_WORDS.sub("", intent.request), roles))):
        return False
    if intent.values:
        change = set_control(work, found, intent.values[0])
    else:
        change = tick_control(work, found, on=intent.switch != "off")
    yield from closing_settings(work, found, change)
    return True


def switch_in_menu(work: Work, route: Route, on: bool) -> Doing[None]:
    """A menu entry with a tick: set it unless it is set, and look again."""
    entry = yield from navigation.reach_entry(work, route)
    if (State.CHECKED in work.scene.with_pixels(entry).states) != on:
        yield from navigation.choose_route(work, route)
        entry = yield from navigation.reach_entry(work, route)
    if entry.source == "accessibility" or entry.role in (Role.CHECK_BOX, Role.RADIO):
        yield from work.check(HasState(target=pinned(entry), on=on))
    yield from navigation.close_menus(work)
