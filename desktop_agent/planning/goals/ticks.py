"""Which check boxes and radio buttons a goal wants on, and which off."""

import re

from desktop_agent.domain.elements import Element, Role, State
from desktop_agent.domain.scenes import Scene
from desktop_agent.grounding.queries import controls, text_of
from desktop_agent.planning.goals.sentence import Sentence
from desktop_agent.planning.reading.intents import Intent, Tick

_NOT_WANTED = re.compile(
    r"\b(?:no|not|untick|uncheck|deselect|disable|stop|drop|remove|without|off|unsubscribe|tired of|cancel|rather than"
    r"|instead of)\b",
    re.IGNORECASE,
)
_WANTED = re.compile(
    r"\b(?:tick|check|want|add|on|with|enable|keep|subscribe|sign me up|select|get|choose)\b", re.IGNORECASE
)
_EVERY = r"all|every\w*"
_BUT = r"except(?: for)?|but|apart from|other than"
_NOTHING_ELSE = r"only|nothing (?:else|but)"
_MOST_IN_A_GROUP = 30


def ticks_in(scene: Scene, sentence: Sentence) -> list[Intent]:
    options = controls(scene, [Role.CHECK_BOX, Role.RADIO])
    boxes = [one for one in options if one.role is Role.CHECK_BOX]
    named: dict[Element, bool] = {}
    for option in sorted(options, key=lambda one: -len(text_of(one))):
        if spans := sentence.mentions(text_of(option)) or sentence.mentions(
            re.sub(r"^I |(?<=[a-z]{4})s$", "", text_of(option))
        ):
            named[option] = _is_wanted(sentence.text[: spans[0].start])
            sentence.take(*spans)
    states = named | _of_the_group(sentence, boxes, named)
    return [
        Tick(text_of(one), states[one], words=f"{'Tick' if states[one] else 'Untick'} {text_of(one)}")
        for one in options
        if (one in named and (states[one] or one in boxes))
        or (one in states and one not in named and states[one] != (State.CHECKED in one.states))
    ]


def _is_wanted(before: str) -> bool:
    against, towards = ([found.end() for found in cue.finditer(before)] for cue in (_NOT_WANTED, _WANTED))
    negated = re.search(r"(?:n['’]t|not|no longer) \w+ (?:\S+ ){0,3}$", before)
    return not negated and max(against, default=-1) <= max(towards, default=-1)


def _of_the_group(sentence: Sentence, boxes: list[Element], named: dict[Element, bool]) -> dict[Element, bool]:
    """What "all", "all but" and "only" say of the boxes beside the ones that are named."""
    ours = [one for one in boxes if one in named]
    group = _group_around(ours[0], boxes) if ours else boxes
    if not group or not set(ours) <= set(group) or len(group) > _MOST_IN_A_GROUP:
        return {}
    if ours and all(named[one] for one in ours) and sentence.find(rf"\b(?:{_NOTHING_ELSE})\b"):
        sentence.says(_NOTHING_ELSE)
        return {one: one in ours for one in group}
    every = sentence.find(rf"\b(?:{_EVERY})\b")
    before = sentence.text[: every[0].start] if every else ""
    if not (_WANTED.search(before) or _NOT_WANTED.search(before)):
        return {}
    on = _is_wanted(before)
    if ours and sentence.says("(?:all )?(?:the )?others?|everything else"):
        return {one: on for one in group if one not in ours}
    if sentence.says(_BUT) if ours else _group_around(boxes[0], boxes) == boxes:
        sentence.take(every[0])
        return {one: on != (one in ours) for one in group}
    return {}


def _group_around(box: Element, boxes: list[Element]) -> list[Element]:
    """The run of boxes with no room for a heading between them."""
    groups = [[boxes[0]]]
    for one in boxes[1:]:
        if one.box.top - groups[-1][-1].box.bottom > 2 * one.box.height:
            groups.append([])
        groups[-1].append(one)
    return next(group for group in groups if box in group)
