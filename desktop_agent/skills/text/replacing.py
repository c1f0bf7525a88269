"""Find and replace."""

import re
from collections.abc import Mapping, Sequence

from desktop_agent.domain.actions import Click, Press, Type
from desktop_agent.domain.elements import Element, Role, State
from desktop_agent.domain.expectations import Delivered, HasState, HasValue
from desktop_agent.domain.planners import GiveUp, Move
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.windows import Window
from desktop_agent.domain.wording import listed, quoted
from desktop_agent.grounding.key_words import as_whole_words, key_words
from desktop_agent.grounding.queries import (
    button_among,
    controls,
    document_text,
    editable,
    pinned,
    reported_document,
    text_of,
)
from desktop_agent.skills.controls import dialogs
from desktop_agent.skills.definition import Effect, skill
from desktop_agent.skills.menus import navigation
from desktop_agent.skills.text.editing import whole_text
from desktop_agent.skills.text.replacements import Replacement, is_plain, literal, replaced, word_replacements
from desktop_agent.skills.work import Doing, Work

_COMMANDS = ("Find and Replace", "Search and Replace", "Find & Replace", "Replace")
_BUTTONS = ("Replace All", "Replace", *_COMMANDS, "OK")
"""The surest first. A dialog's button may also repeat the command that opened it."""
_PATTERNS = re.compile(r"\breg(?:ular expression|exp?\b)", re.IGNORECASE)
_CASE = re.compile(r"\bmatch case|\bcase.sensitive", re.IGNORECASE)
_WHOLE_WORDS = re.compile(r"\b(?:whole|entire) (?:word|cell)", re.IGNORECASE)
_SPECIAL_IN_A_REPLACEMENT = "\\$&"
"""Programs disagree on how to write these plainly."""

Options = Mapping[re.Pattern[str], bool]


@skill(
    says="Replace {old} with {new}",
    effect=Effect.CHANGES,
    proof="It is read back",
    undo="It is the editor's to undo",
    examples={},
    is_listed=False,
)
def replace_text(work: Work, old: str, new: str, exact_word: bool = False) -> Doing[None]:
    """The program's Replace All, with a regular expression unless the text is known to need none."""
    window, text, shown = work.scene.window, whole_text(work), document_text(work.scene)
    replacements = yield from _meant(work, old, new, exact_word, text)
    wanted = None if text is None else replaced(text, replacements)
    needs_patterns = text is None or wanted is None or not is_plain(text, old, new, wanted)
    if needs_patterns and (special := set(new) & set(_SPECIAL_IN_A_REPLACEMENT)):
        raise GiveUp(f"The program may take {listed(sorted(special))} for a code, so I changed nothing; do it by hand.")
    if not (route := (yield from navigation.route_to(work, *_COMMANDS, likely=["Search", "Edit"]))):
        raise GiveUp("This program has no command that I know for replacing text.")
    yield from navigation.choose_route(work, route)
    work.view.wait_until(lambda: _replacement_field(work.scene), 5)
    try:
        yield from _replace_all(work, replacements if needs_patterns else [(old, new)], needs_patterns)
    except GiveUp:
        yield from _leave(work, window)
        raise
    yield from _leave(work, window)
    if wanted is not None:
        yield from _check_whole(work, wanted)
        return
    # Only the saved file can tell. Between spaces, the old text is surely a word of its own.
    work.doubts |= any(re.search(pattern, shown) for pattern, _ in replacements) and document_text(work.scene) == shown
    work.note_edit(adds=new, removes="" if old in new else f" {old} ")


def _meant(work: Work, old: str, new: str, exact_word: bool, text: str | None) -> Doing[list[Replacement]]:
    """Where the old text is nowhere a word as it was spelled, anything else is a guess."""
    replacements = word_replacements(old, new, exact_word)
    if text is None or any(re.search(pattern, text) for pattern, _ in replacements):
        return replacements
    if found := re.search(as_whole_words(old), text, re.IGNORECASE):
        yield from work.ask_first(f"{quoted(old)} is there only as {quoted(found[0])}. I would replace that.")
        return word_replacements(found[0], new, exact_word)
    if found := re.search(rf"\w*{literal(old)}\w*", text):
        doubt = f"{quoted(old)} is there only inside longer words, such as {quoted(found[0])}."
        yield from work.ask_first(f"{doubt} I would replace it in those.")
        return [(literal(old), new)]
    raise GiveUp(f"{quoted(old)} is not in the document.")


def _check_whole(work: Work, wanted: str) -> Doing[None]:
    work.note_edit(leaves=wanted)
    if not reported_document(work.scene):
        return
    work.view.wait_until(lambda: (area := reported_document(work.scene)) and area.value == wanted, 5)
    if not (area := reported_document(work.scene)) or area.value != wanted:
        raise GiveUp("The text did not come out as it should; undo the replacement before you save.")
    yield from work.check(HasValue(target=pinned(area), value=wanted))


def _replace_all(work: Work, replacements: Sequence[Replacement], by_patterns: bool) -> Doing[None]:
    """Programs remember their options, so those are set first and put back afterwards."""
    if by_patterns and not (_option(work.scene, _PATTERNS) and _option(work.scene, _CASE)):
        raise GiveUp(
            "Replace All may change longer words too, and I see no option for regular expressions that would spare "
            "them, so I changed nothing; do it by hand."
        )
    search = _search_field(work.scene)
    options = {_WHOLE_WORDS: False, _PATTERNS: by_patterns} | ({_CASE: True} if by_patterns else {})
    earlier = yield from _set_options(work, options)
    for number, (old, new) in enumerate(replacements):
        has_focus = not earlier and not number
        if not (has_focus or search):
            raise GiveUp("I cannot find where the old text goes.")
        yield from work.must(Type(text=old, target=None if has_focus or not search else pinned(search), replace=True))
        if not (field := _replacement_field(work.scene)):
            raise GiveUp("I cannot find where the replacement goes.")
        yield from work.must(Type(text=new, target=pinned(field), replace=True))
        for box in controls(work.scene, [Role.CHECK_BOX]):
            if {"all", "replac"} <= key_words(text_of(box)):
                yield from _set_box(work, box, on=True)
        dialog = work.scene.window
        # Some programs grey the button while nothing matches, as for a capital that the text does not have.
        if button := work.view.wait_until(lambda: button_among(work.scene, _BUTTONS), 2):
            yield from work.must(Move(Click(target=pinned(button)), Delivered()))
        elif len(replacements) == 1:
            raise GiveUp("I cannot find the button that replaces.")
        if dialog and dialogs.dialog_over(work, dialog):  # It says how many it replaced.
            yield from dialogs.leave(work)
    yield from _set_options(work, earlier)


def _set_options(work: Work, options: Options) -> Doing[Options]:
    """Gives how those were set that it changed."""
    earlier = {}
    for name, on in options.items():
        if (box := _option(work.scene, name)) and (yield from _set_box(work, box, on)):
            earlier[name] = not on
    return earlier


def _set_box(work: Work, box: Element, on: bool) -> Doing[bool]:
    if is_other := (State.CHECKED in box.states) != on:
        yield from work.must(Move(Click(target=pinned(box)), HasState(target=pinned(box), on=on)))
    return is_other


def _leave(work: Work, window: Window | None) -> Doing[None]:
    if dialogs.dialog_over(work, window):
        yield from dialogs.leave_all_over(work, window)
    else:
        yield from work.attempt(Move(Press(keys="escape"), Delivered()))


def _option(scene: Scene, name: re.Pattern[str]) -> Element | None:
    return next((one for one in controls(scene, [Role.CHECK_BOX]) if name.search(text_of(one))), None)


def _search_field(scene: Scene) -> Element | None:
    """It comes just before the replacement's."""
    fields, replacement = controls(scene, [Role.FIELD]), _replacement_field(scene)
    above = [one for one in fields if replacement and one.box.center.y < replacement.box.top]
    return above[-1] if above else None


def _replacement_field(scene: Scene) -> Element | None:
    fields = [one for one in controls(scene, [Role.FIELD, Role.DROP_DOWN]) if State.READ_ONLY not in one.states]
    labelled = [one for one in fields if key_words(f"{one.label} {one.name}") & {"replac"}]
    return labelled[0] if labelled else fields[1] if len(fields) > 1 and editable(scene) else None
