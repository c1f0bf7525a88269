"""Typing into a document."""

import re
from typing import Annotated, Literal

from desktop_agent.domain.actions import Click, Press, Type
from desktop_agent.domain.elements import TAKES_TYPING, Element, Role, State
from desktop_agent.domain.expectations import Delivered, Reacts
from desktop_agent.domain.outcomes import Outcome, Verdict
from desktop_agent.domain.planners import GiveUp, Move
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.wording import listed
from desktop_agent.grounding.queries import controls, editable, menu_bar, pinned, reported_or_seen
from desktop_agent.skills.controls import dialogs
from desktop_agent.skills.controls.lookup import missing
from desktop_agent.skills.definition import Effect, Mark, skill
from desktop_agent.skills.forms.fields import agreed
from desktop_agent.skills.forms.preferences import seek_control
from desktop_agent.skills.programs.calculator import is_calculator
from desktop_agent.skills.recorded.declaring import also_recorded
from desktop_agent.skills.work import Doing, Work, setback

_NEW_DOCUMENT = re.compile(r"(?:create )?(?:new|blank|empty) (?:\w+ )?(?:file|document)\W*", re.IGNORECASE)


@also_recorded
@skill(
    says="Type[ {text}][ the secret {secret}][ into {target}]",
    effect=Effect.CHANGES,
    proof="The text is read back",
    undo="What was typed is the program's to take back",
    examples={'Type "Hello"': {"text": "Hello"}, 'Add "Buy milk" at the end': {"text": "Buy milk", "place": "end"}},
)
def type_(
    work: Work,
    text: str = "",
    place: Literal["caret", "whole", "end", "start"] = "caret",
    on_own_line: bool = False,
    target: str = "",
    secret: Annotated[str, Mark.FIXED] = "",
) -> Doing[None]:
    """Type into the document, or wherever the keyboard is. A field with a label is for set_field.

    place: "whole" types over all that is there.
    target: The field to type into.
    secret: The name of a stored secret, which is typed in place of a text.
    """
    if (secret and (text or on_own_line)) or not (text or secret or place == "whole"):
        raise GiveUp("Give either a text or the name of a secret to type.")
    if not (window := work.scene.window):
        raise GiveUp("There is no window to type in; name the program to open.")
    if start := _start_page_button(work.scene):
        yield from work.must(Click(target=pinned(start)))
    if is_calculator(work.scene):  # Its display shows the last number, and not what was typed.
        yield from work.prove(Move(Type(text=text, secret=secret, paced=True), Reacts()))
        return
    if dialogs.dialog_over(work, window) and not start and not editable(work.scene):
        yield from dialogs.leave(work)  # It came by itself meanwhile, and a space would press its default button.
    field = (yield from _field_called(work, target)) if target else _place_to_type(work.scene)
    if place in ("end", "start"):
        if field:
            yield from work.must(Move(Click(target=pinned(field)), Delivered()))
        field, typed = None, (yield from _go_to_edge(work, text, place, on_own_line))
    else:
        typed = text
    typing = Type(text=typed, secret=secret, target=field and pinned(field), replace=place == "whole")
    step = yield from work.attempt(Move(typing, proves=True))
    if step.verdict is Verdict.REFUTED and not step.changed and not field and len(editable(work.scene)) == 1:
        retry = typing.model_copy(update={"target": pinned(editable(work.scene)[0])})
        step = yield from work.attempt(Move(retry, proves=True))
    if not step.verdict.went_through:
        raise setback(step)
    work.note_edit(adds=text)


def _field_called(work: Work, label: str) -> Doing[Element]:
    if not (found := (yield from seek_control(work, label, TAKES_TYPING, in_settings=False))):
        raise missing(work, label)
    return (yield from agreed(work, found, "type into it")).element


def _start_page_button(scene: Scene) -> Element | None:
    """Some editors start on a page of choices, with nowhere to type yet."""
    if any(one.role is Role.TEXT_AREA for one in scene.accessible):
        return None
    below_bars = scene.region.top + scene.region.height / 5
    return next(
        (e for e in reported_or_seen(scene) if e.box.top > below_bars and _NEW_DOCUMENT.fullmatch(e.name)), None
    )


def _place_to_type(scene: Scene) -> Element | None:
    """None to type where the focus is: it is in a field, or pixels cannot tell."""
    if not scene.accessible:
        return None
    if any(State.FOCUSED in one.states and one.role in TAKES_TYPING | {Role.TABLE} for one in scene.accessible):
        return None
    fields = editable(scene) or controls(scene, TAKES_TYPING)
    fields = [one for one in fields if one.role is Role.TEXT_AREA] or fields
    if len(fields) > 1:
        names = listed([one.title for one in fields[:5]], "or")
        raise GiveUp(f"Where should I type: in {names}?", Outcome.NEEDS_ANSWER)
    return fields[0] if fields else None


def _go_to_edge(work: Work, text: str, place: str, on_own_line: bool) -> Doing[str]:
    """Move the caret, and give the text with the line break that it needs."""
    yield from work.tap("ctrl+end" if place == "end" else "ctrl+home")
    # In a document, a word is not meant to run into the one that is there.
    is_a_word = bool(menu_bar(work.scene)) and (text[:1] if place == "end" else text[-1:]).isalnum()
    if place == "start":
        return text + "\n" * (on_own_line or is_a_word)
    if not (on_own_line or is_a_word):
        return text
    areas = [one.value for one in work.scene.accessible if State.FOCUSED in one.states and one.value is not None]
    if areas:
        return text if not areas[0] or areas[0].endswith("\n" if on_own_line else ("\n", " ")) else "\n" + text
    # From pixels: selecting the last line shows whether it holds anything.
    probe = yield from work.attempt(Move(Press(keys="shift+home"), patience_s=0.3, is_probe=True))
    yield from work.tap("ctrl+end")
    return "\n" + text if probe.verdict is Verdict.CONFIRMED else text
