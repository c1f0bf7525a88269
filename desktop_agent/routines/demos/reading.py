"""Reads the takes of a demo as steps."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from desktop_agent.domain.actions import Type
from desktop_agent.domain.descriptions import NO_TARGET
from desktop_agent.domain.elements import TAKES_TYPING, Element, Role, State
from desktop_agent.domain.geometry import Pixel
from desktop_agent.domain.secrecy import NAMED_MARK, secrecy
from desktop_agent.domain.sensitive import sensitive_in
from desktop_agent.domain.wording import folded
from desktop_agent.execution.entries import twin_of
from desktop_agent.execution.passwords import after_typing, before_typing
from desktop_agent.grounding.recorded.describing import Describer, element_at
from desktop_agent.grounding.recorded.finding import client_box, spot
from desktop_agent.routines.demos.cells import cell_caption, cell_clicked, row_caption
from desktop_agent.routines.demos.drawn_menus import Hovered, hovers_before, way_to
from desktop_agent.routines.demos.effects import effect_of
from desktop_agent.routines.demos.fields import Entry, entry_of
from desktop_agent.routines.demos.gestures import Clicking, Pressing, Scrolling, Typing
from desktop_agent.routines.demos.takes import Take
from desktop_agent.routines.names import new_name
from desktop_agent.skills.menus.menu_effects import has_effect
from desktop_agent.skills.menus.menu_levels import opens_submenu
from desktop_agent.skills.recorded.calls import RecordedCall, rewritten
from desktop_agent.skills.recorded.moves import action_of
from desktop_agent.skills.recorded.windows import description_of
from desktop_agent.skills.tables.cells import name_box

_QUIET_KEYS = frozenset(
    {"tab", "home", "end", "up", "down", "left", "right", "pageup", "pagedown", "escape", "backspace"}
    | {"ctrl+a", "ctrl+c", "ctrl+l", "ctrl+home", "ctrl+end", "ctrl+left", "ctrl+right"}
)
"""Whether these change anything depends on where the caret happens to be."""


@dataclass(frozen=True)
class Shown:
    """A step with its values still written in, and the evidence for it."""

    step: RecordedCall
    take: Take
    element: Element | None = None
    label: str = ""
    was_seen: bool = True


def read_takes(takes: Sequence[Take], describer: Describer) -> list[Shown]:
    shown: list[Shown] = []
    hovers = [hovers_before(take) for take in takes]
    # What the pointer opened on its way to the next click is no effect of this one.
    takes = [
        replace(one, later=then[0].moment) if then else one for one, then in zip(takes, [*hovers[1:], []], strict=False)
    ]
    for index, take in enumerate(takes):
        match gesture := take.gesture:
            case Clicking() if shown and (picked := _suggestion_taken(shown[-1], take)):
                shown[-1] = picked
            case Clicking():
                shown += [
                    Shown(RecordedCall(do="hover", target=describer.element(it.scene, it.entry)), take, it.entry)
                    for it in hovers[index]
                ]
                shown += _clicks(takes[index:], gesture, describer, shown[-1] if shown else None)
                _mark_menu(shown, takes[: index + 1], hovers)
            case Scrolling():
                over = describer.place(take.before, take.pixel(gesture.point))
                # What lay under the pointer scrolls away, so only a list as a whole is worth aiming at.
                target = over if over.role in (Role.TABLE, Role.TEXT_AREA) else NO_TARGET
                shown.append(
                    Shown(
                        RecordedCall(do="scroll", direction=gesture.direction, notches=gesture.notches, target=target),
                        take,
                    )
                )
            case Pressing():
                shown.append(_with_effect(RecordedCall(do="press", keys=gesture.keys, times=gesture.times), take))
            case Typing():
                _add_typing(shown, gesture.text, takes[index:], describer)
    _hide_sensitive(shown)
    return list(map(_without_secrets, shown))


def _suggestion_taken(typed: Shown, take: Take) -> Shown | None:
    """Typing and a click in the list that it opened give the field one value. The next value may not be in the list."""
    step, field, click, after = typed.step, typed.element, take.gesture, take.after
    if not (step.do == "type" and step.target and step.replace and step.text and field and after):
        return None
    if not isinstance(click, Clicking) or typed.take.before.popups or after.popups or take.opened or take.closed:
        return None
    in_list = any(popup.contains(take.pixel(click.point)) for popup in take.before.popups)
    entry = element_at(take.before, take.pixel(click.point)) if in_list else None
    is_fresh = take.later.is_reported_afresh(take.window)
    twin = twin_of(
        field, after.accessible if is_fresh and after.accessible else replace(after, read_accessible=tuple).elements
    )
    if not (entry and twin and twin.value and folded(twin.value) in folded(entry.name)):
        return None
    return replace(typed, step=step.model_copy(update={"text": twin.value}))


def _mark_menu(shown: list[Shown], takes: Sequence[Take], hovers: Sequence[Sequence[Hovered]]) -> None:
    """If the last take gave a menu's command: the clicks before it opened levels, whose closing is no effect."""
    take = takes[-1]
    if not (shown and shown[-1].take is take and (command := shown[-1].step).do == "click"):
        return
    is_in_a_form = any(one.step.do == "type" and one.take.window.id == take.window.id for one in shown)
    if is_in_a_form and not take.before.popups and not hovers[-1]:
        return  # What a click draws after typing may be the answer to a commit, which must be judged as one.
    way, openers = way_to(takes, hovers)
    if not way.start or command.expect == "menu":
        return
    for index, one in enumerate(shown[:-1]):
        if one.step.do == "click" and one.take in takes[-1 - openers : -1]:
            shown[index] = replace(one, step=one.step.model_copy(update={"expect": "menu"}))
    if command.expect in ("change", "nothing") and take.after:
        effect = "change" if has_effect(way, take.before, take.after) else "nothing"
        shown[-1] = replace(shown[-1], step=command.model_copy(update={"expect": effect}))


def _with_effect(step: RecordedCall, take: Take, element: Element | None = None, *pointed_at: Pixel) -> Shown:
    effect = effect_of(take, action_of(step, Path())[0], element, pointed_at)
    is_quiet = step.do == "press" and step.keys.replace("shift+", "") in _QUIET_KEYS
    is_placing = step.do == "click" and step.button == "left" and step.count == 1 and _only_places(step)
    if effect == "change" and (is_quiet or is_placing):
        effect = "nothing"
    return Shown(step.model_copy(update={"expect": effect}), take, element)


def _only_places(step: RecordedCall) -> bool:
    """A click that sets the caret or the selection does nothing when they are there already."""
    return step.target.role in (*TAKES_TYPING, Role.TABLE, Role.TAB, Role.ITEM, None) and not step.target.in_menu


def _clicks(takes: Sequence[Take], click: Clicking, describer: Describer, previous: Shown | None) -> Iterator[Shown]:
    take = takes[0]
    scene, pixel = take.before, take.pixel(click.point)
    if not client_box(scene).contains(pixel) and not any(popup.contains(pixel) for popup in scene.popups):
        if take.closed:  # Anything else on the window's frame only arranges the desktop.
            yield Shown(RecordedCall(do="press", keys="alt+f4", expect="window_closes"), take)
        return
    element = element_at(scene, pixel)
    if cell := cell_clicked(takes, click, element):
        yield Shown(RecordedCall(do="go_to_cell", cell=cell), take, label=row_caption(scene, pixel) or cell)
        return
    yield from _submenus(take, pixel, describer, previous)
    if click.dropped_at:
        end = take.pixel(click.dropped_at)
        step = RecordedCall(
            do="drag", target=describer.place(scene, pixel, exact=True), onto=describer.place(scene, end, exact=True)
        )
        yield _with_effect(step, take, element, pixel, end)
    else:
        target = describer.place(scene, pixel)
        clicked = RecordedCall(
            do="click", target=target, button=click.button, count=click.count, modifiers=click.modifiers
        )
        yield _with_effect(clicked, take, element or spot(pixel), pixel)


def _submenus(take: Take, pixel: Pixel, describer: Describer, previous: Shown | None) -> Iterator[Shown]:
    """Submenus open under a resting pointer, with no click to record."""
    scene = take.before
    depth = max((level for level, popup in enumerate(scene.popups) if popup.contains(pixel)), default=0)
    was_in_menu = previous is not None and previous.step.do == "click" and previous.step.target.in_menu
    opened = len(previous.take.before.popups) if previous and was_in_menu else 0
    for level in range(opened, depth):
        parent, child = scene.popups[level], scene.popups[level + 1]
        entries = [one for one in scene.elements if parent.contains(one.box.center) and len(one.name) > 1]
        with_arrows = [one for one in entries if opens_submenu(one, replace(scene, popups=(parent,)))]
        if entry := min(with_arrows or entries, key=lambda one: abs(one.box.top - child.top), default=None):
            target = describer.element(scene, element_at(scene, entry.box.center) or entry)
            # After a quick right click, GTK 2 drops clicks in a submenu that was only pointed at.
            yield Shown(
                RecordedCall(do="click", target=target, expect="menu")
                if with_arrows
                else RecordedCall(do="hover", target=target),
                take,
                entry,
            )


def _add_typing(shown: list[Shown], text: str, takes: Sequence[Take], describer: Describer) -> None:
    take, previous = takes[0], shown[-1] if shown and shown[-1].take.window.id == takes[0].window.id else None
    if name_box(take.before) and _is_in_grid(shown):
        clicked = previous.label if previous and previous.step.do == "go_to_cell" else ""
        shown.append(Shown(RecordedCall(do="type", text=text), take, label=clicked or cell_caption(take)))
        # A spreadsheet offers to complete what is typed, and Enter would accept that.
        shown.append(Shown(RecordedCall(do="press", keys="delete", expect="nothing"), take, was_seen=False))
        return
    entry = entry_of(text, takes, previous.element if previous and previous.step.do == "click" else None)
    field = entry.field
    is_all_selected = previous and previous.step.do == "press" and previous.step.keys == "ctrl+a"
    if field and (State.SEGMENTED in field.states or field.role is Role.SPIN_BOX or (is_all_selected and field.label)):
        entry = replace(entry, is_whole=True)  # Whatever it then shows, the keys were its whole value.
    # A key that brings up a field leaves the focus in it, and the words beside such a field are seldom its label.
    is_called_up = bool(field and previous and previous.step.do == "press" and _lacks(previous.take, field))
    label = (field.label or field.name or field.description) if field and not is_called_up else ""
    label = label or (take.window.title if take.window.is_dialog else "")
    target = describer.element(take.before, field) if field and entry.is_whole and not is_called_up else NO_TARGET
    if field and target and target.has_words:
        _drop_approach(shown, field, take)
    else:
        target = NO_TARGET
    if not target and not entry.is_secret and _continues_a_text(shown, entry):
        _join_lines(shown, entry.text, take)
        return
    multiline = field is not None and field.role is Role.TEXT_AREA
    step = RecordedCall(
        do="type", text=entry.text, target=target, replace=entry.is_whole and field is not None, multiline=multiline
    )
    if entry.is_secret:
        step = _as_secret(step, label, [one.step.secret for one in shown if one.step.do == "type"])
        before_typing(Type(text=entry.text), field, take.before)
        after_typing(Type(text=entry.text), field, take.before, take.after or take.before)
    shown.append(Shown(step, take, field, label, entry.was_seen))


def _lacks(take: Take, field: Element) -> bool:
    """Whether the window had no such field before the gesture."""
    return not any(one.role in TAKES_TYPING and one.box.overlap(field.box) > 0.5 for one in take.before.elements)


def _as_secret(step: RecordedCall, label: str, taken: Sequence[str]) -> RecordedCall:
    """A password that is typed twice has one name."""
    name = new_name(label, taken, "password")
    mark = NAMED_MARK.fullmatch(secrecy().hide(step.text, name))
    return step.model_copy(update={"text": "", "secret": mark[1] if mark else name})


def _hide_sensitive(shown: Sequence[Shown]) -> None:
    """A card number or the like is named after its field."""
    taken = [one.step.secret for one in shown if one.step.do == "type"]
    for one in shown:
        if one.step.do == "type" and (values := sensitive_in(one.step.text)):
            for value in values:
                taken.append(new_name(one.label, taken, "secret"))
                secrecy().hide(value, taken[-1])
            before_typing(typing := Type(text=one.step.text), one.element, one.take.before)
            after_typing(typing, one.element, one.take.before, one.take.after or one.take.before)


def _without_secrets(one: Shown) -> Shown:
    """A password may also have been typed where it shows, or be repeated in a window's title."""
    step, window = one.step, description_of(one.take.window)
    if step.do == "type" and sensitive_in(step.text):  # It stays a parameter, which a table can fill.
        step = step.model_copy(update={"text": secrecy().without_secrets(step.text)})
    elif step.do == "type" and (mark := NAMED_MARK.fullmatch(secrecy().without_secrets(step.text))):
        before_typing(Type(text=step.text), one.element, one.take.before)
        step = step.model_copy(update={"text": "", "secret": mark[1]})
    step = rewritten(step, lambda text: secrecy().without_secrets(text) if sensitive_in(text) else text)
    window = window.model_copy(update={"title": secrecy().redact(window.title)})
    return replace(one, step=step.model_copy(update={"window": window}))


def _is_in_grid(shown: Sequence[Shown]) -> bool:
    """Whether nothing but keys has been used since a cell was clicked."""
    for one in reversed(shown):
        if one.step.do not in ("press", "type") or one.take.opened:
            return one.step.do == "go_to_cell"
    return False


def _drop_approach(shown: list[Shown], field: Element, take: Take) -> None:
    """The clicks and keys that only reached or emptied the field: typing into it does both."""
    while shown and shown[-1].take.window.id == take.window.id:
        step, element = shown[-1].step, shown[-1].element
        is_key = step.do == "press" and step.keys in ("tab", "shift+tab", "ctrl+a", "home")
        is_click = step.do == "click" and step.expect in ("nothing", "change") and step.button == "left"
        if not is_key and not (is_click and element and element.box.overlap(field.box) > 0.6):
            return
        shown.pop()


def _continues_a_text(shown: Sequence[Shown], entry: Entry) -> bool:
    """Lines of one document are one value."""
    if len(shown) < 2 or not (entry.field and entry.field.role is Role.TEXT_AREA):
        return False
    first, between = shown[-2], shown[-1].step
    is_same_area = first.element is not None and first.element.box.overlap(entry.field.box) > 0.8
    is_text = first.step.do == "type" and not first.step.secret
    return is_text and is_same_area and between.do == "press" and between.keys == "enter"


def _join_lines(shown: list[Shown], text: str, take: Take) -> None:
    """Puts one step in place of the earlier typing and the Enter after it."""
    lines, first = shown.pop().step, shown.pop()
    step = RecordedCall(do="type", text=first.step.text + "\n" * lines.times + text, multiline=True)
    shown.append(replace(first, step=step, take=replace(first.take, later=take.later)))
