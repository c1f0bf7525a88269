"""A whole form: filled from a record, read into one, and sent."""

from desktop_agent.domain.actions import Click
from desktop_agent.domain.elements import TAKES_TYPING, Element, Role, State
from desktop_agent.domain.planners import GiveUp
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.wording import listed
from desktop_agent.expressions.operators import is_true
from desktop_agent.expressions.values import Row, as_text
from desktop_agent.grounding.queries import (
    HOLDS_A_VALUE,
    button_among,
    controls,
    in_reading_order,
    page_part,
    pinned,
    reported_or_seen,
)
from desktop_agent.skills.controls.dialogs import CONFIRMING
from desktop_agent.skills.controls.lookup import by_label
from desktop_agent.skills.controls.pointer import bring_into_view
from desktop_agent.skills.controls.search import by_scrolling, scroll_once
from desktop_agent.skills.definition import Effect, Record, skill
from desktop_agent.skills.forms.fields import set_field
from desktop_agent.skills.forms.old_values import UNDO
from desktop_agent.skills.work import Doing, Work

_TICKED = frozenset({"yes", "y", "true", "on", "x", "1", "✓", "ticked", "checked"})
_MOST_SCROLLS = 40


@skill(
    says="Fill in the form with {values}",
    effect=Effect.CHANGES,
    proof="Each field is left and read back",
    undo=UNDO,
    examples={"Enter Ada, with gift wrap": {"values": {"Name": "Ada", "Gift wrap": "yes"}}},
)
def fill_form(work: Work, values: Record) -> Doing[None]:
    """Set several fields, as set_field does. An empty value empties its field.

    values: By their labels; or a row whose columns are called so, as in "{person}".
    """
    is_proven = True
    for label, value in ((label, str(as_text(values[label]))) for label in values):
        found = by_label(work, label, HOLDS_A_VALUE)
        if found and found.element.role is Role.CHECK_BOX and (value.casefold() in _TICKED or not is_true(value)):
            value = "yes" if value.casefold() in _TICKED else "no"
        if value or (found and found.element.role in TAKES_TYPING and found.element.value != ""):
            work.has_proof = False
            yield from set_field(work, label, value)
            is_proven &= work.has_proof
    work.doubts |= not is_proven


@skill(
    says="Read the form",
    effect=Effect.READS,
    gives="A row, with a column for each label. A tick is yes or no",
    proof="The program reports the values; from pixels it is unproven",
    examples={"What does this form say?": {}},
)
def read_form(work: Work) -> Doing[Row]:
    """Read all the fields of a form, also those that must be scrolled to. A password is left out."""
    record: dict[str, str] = {}
    while (yield from scroll_once(work, "up", 30, None)):
        pass
    for turns in range(_MOST_SCROLLS):
        fields = _fields(scene := page_part(work.scene))
        is_unread = (one.role is Role.DROP_DOWN and not _entry(one, scene)[1] for one in fields)
        work.doubts |= any(one.source != "accessibility" for one in fields) or any(is_unread)
        seen = [_entry(one, scene) for one in fields]
        labels = [label for label, _ in seen]
        record |= {
            label + f" {labels[: at + 1].count(label)}" * (label in labels[:at]): value
            for at, (label, value) in enumerate(seen)
        }
        if not (yield from scroll_once(work, "down", 3, None)):
            if turns:
                yield from scroll_once(work, "up", 3 * turns, None)
            break
    yield from work.conclude(bool(record), f"{len(record)} fields were read." if record else "I see no form here.")
    return Row.of(record)


@skill(
    says="Send the form[ with {button}]",
    effect=Effect.CHANGES,
    is_open_ended=True,
    gives="What the program said in answer",
    proof="The program's answer. A refusal fails the run, with its message",
    undo="What was sent is the program's",
    examples={"Submit it": {}, "Place the order": {"button": "Place order"}},
)
def submit(work: Work, button: str = "") -> Doing[str]:
    """Send the form, wait for the program's answer, and read it.

    button: By default the form's only button, or its usual one.
    """

    def usual() -> Element | None:
        buttons = _buttons(page_part(work.scene))
        return buttons[0] if len(buttons) == 1 else button_among(page_part(work.scene), ("Send", *CONFIRMING))

    if button:
        target = yield from bring_into_view(work, button, in_menus=False)
    elif found := usual() or (yield from by_scrolling(work, usual)):
        target = pinned(found)
    else:
        names = listed(one.name for one in _buttons(page_part(work.scene))[:6])
        raise GiveUp(f"I cannot tell which button sends the form; name one of {names}.")
    before = set(_words(work.scene))
    step = yield from work.prove(Click(target=target))
    return " ".join(line for line in _words(work.scene) if line not in before) or step.detail


def _buttons(scene: Scene) -> list[Element]:
    """A table's heads are reported as buttons too."""
    tables = [one.box for one in scene.accessible if one.role is Role.TABLE]
    named = [one for one in controls(scene, [Role.BUTTON]) if one.name]
    return [one for one in named if not any(box.contains(one.box.center) for box in tables)] or named


def _fields(scene: Scene) -> list[Element]:
    def is_wanted(one: Element) -> bool:
        return one.role in HOLDS_A_VALUE or (one.role is Role.RADIO and State.CHECKED in one.states)

    fields = [one for one in reported_or_seen(scene) if is_wanted(one) and State.PASSWORD not in one.states]
    return in_reading_order([one for one in fields if one.label or one.name])


def _entry(field: Element, scene: Scene) -> tuple[str, str]:
    label = (field.label or field.name).rstrip(" :*")
    if field.role is Role.CHECK_BOX:
        return (field.name or label).rstrip(" :*"), "yes" if State.CHECKED in field.states else "no"
    if field.role is Role.RADIO:  # Its group is called by the last words before it that are no option.
        options = {one.name for one in controls(scene, [Role.RADIO])}
        order = in_reading_order(
            [field, *(one for one in reported_or_seen(scene) if one.role is Role.TEXT and one.name not in options)]
        )
        earlier = order[: order.index(field)]
        return earlier[-1].name.rstrip(" :*") if earlier else field.name, field.name
    return (
        label,
        field.value if field.value is not None else field.name if field.label and field.name != field.label else "",
    )


def _words(scene: Scene) -> list[str]:
    texts = [one for one in reported_or_seen(page_part(scene)) if one.role in (Role.TEXT, Role.ITEM) and one.name]
    return list(dict.fromkeys(one.name for one in in_reading_order(texts)))
