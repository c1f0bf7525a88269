"""Goals for a form: make it agree with the sentence, and send it if the sentence says so."""

from dataclasses import replace

from desktop_agent.domain.elements import TAKES_TYPING, Role, State
from desktop_agent.grounding.key_words import key_words
from desktop_agent.grounding.queries import (
    HOLDS_A_VALUE,
    controls,
    page_part,
    reported_or_seen,
)
from desktop_agent.planning.goals.changes import says_no_more, take_change
from desktop_agent.planning.goals.form_buttons import row_button, sending_button
from desktop_agent.planning.goals.form_values import Given, label_of, label_spans, values_by_field
from desktop_agent.planning.goals.sentence import Sentence
from desktop_agent.planning.goals.ticks import ticks_in
from desktop_agent.planning.reading.intents import ChooseMentioned, Enter, Intent, Value
from desktop_agent.planning.task_work import TaskWork
from desktop_agent.skills.tables.relative import changed

_FILLING = r"fill|type|enter|put|set|change|choose|pick|select|tick|untick|check|uncheck|copy|paste"
_MOST_LISTS_OPENED = 3


def read_form_goal(work: TaskWork, sentence: Sentence) -> list[Intent] | None:
    scene = page_part(work.scene)
    if row := row_button(scene, sentence):
        return [row]
    fields = [one for one in controls(scene, HOLDS_A_VALUE - {Role.CHECK_BOX}) if State.READ_ONLY not in one.states]
    steps = ticks_in(scene, sentence)
    labels = {field: label_spans(sentence, field) for field in fields}
    button = sending_button(scene, sentence)
    for spans in labels.values():
        sentence.take(*spans)
    sentence.says(r"(?<=\d )out of \d+")
    placed, unplaced = values_by_field(sentence, labels)
    headings = key_words(" ".join(one.name for one in reported_or_seen(scene) if one.role is Role.TEXT))
    unplaced = [one for one in unplaced if one.shape != "name" or not key_words(one.span.text) <= headings]
    steps += [_entry(given, label_of(field) or "the field") for field, given in placed]
    if len(unplaced) == 1 and not steps:  # Its field may be out of view.
        steps.append(_entry(unplaced.pop(), sentence.rest()))
    if unplaced:
        return None
    untouched = [one for one in fields if one not in dict(placed)]
    if untouched and sentence.leaves_unknown_words(one.name for one in reported_or_seen(scene)):
        sentence.doubt()  # They may be the value of a field that is left as it was.
        lists = [label_of(one) for one in untouched if one.role is Role.DROP_DOWN and label_of(one)][
            :_MOST_LISTS_OPENED
        ]
        steps += [
            ChooseMentioned(one, sentence.rest(), words=f"Set {one} as the task says")
            for one in lists
            if steps or button
        ]
        if not steps and any(one.role in TAKES_TYPING and not one.value for one in untouched):
            return None  # An empty form is not sent on a guess.
    if button and not work.next_is_a_click:
        steps.append(button)
    elif steps and not work.next_is_a_click and work.is_last and _may_mean_more(sentence):
        # The form is left unsent, and the goal may have meant more than filling it in.
        steps[-1] = replace(steps[-1], is_unprovable=True)
    return steps or None


def _may_mean_more(sentence: Sentence) -> bool:
    return not sentence.has(_FILLING) or sentence.leaves_unknown_words(["form", "field", "box", *_FILLING.split("|")])


def read_field_change(work: TaskWork, sentence: Sentence) -> list[Intent] | None:
    """Only from a value that the program reports: one misread digit would give a wrong number that looks right."""
    if sentence.carried or not (change := take_change(sentence)):
        return None
    scene = page_part(work.scene)
    fields = [one for one in controls(scene, HOLDS_A_VALUE) if label_spans(sentence, one)]
    if len(fields) != 1 or fields[0].source != "accessibility" or fields[0].value is None:
        return None
    sentence.take(*label_spans(sentence, fields[0]))
    button = sending_button(scene, sentence)
    if not says_no_more(sentence):
        return None
    label = label_of(fields[0])
    text = changed(fields[0].value.strip(), change, label)
    entry = Enter(Value(text), label, "whole", words=f"Set {label} to {text}")
    return [entry, button] if button and not work.next_is_a_click else [entry]


def _entry(given: Given, control: str) -> Enter:
    value = Value("", "carried") if given.shape == "carried" else Value(given.span.text)
    return Enter(value, control, "whole", words=f"Set {control} to {value.shown}")
