"""A subgoal that rests on a guess at the task's words is shown to the person before it changes anything."""

from dataclasses import replace
from itertools import takewhile

from desktop_agent.domain.wording import quoted
from desktop_agent.planning.reading import intents
from desktop_agent.planning.skills.answering import ask_about_reading
from desktop_agent.planning.skills.editing import changes_between
from desktop_agent.planning.work import Doing, Work

_CHANGES_NOTHING = (
    intents.Find, intents.Aside, intents.UseProgram, intents.GoTo, intents.Open, intents.ScrollView, intents.Wait,
    intents.ShowSheet, intents.Calculate, intents.TakeRoot,
)  # fmt: skip
_LONGEST_VALUE = 200


def settle_guess(work: Work, plan: list[intents.Intent]) -> Doing[None]:
    """One question covers the steps of one reading. With a yes they are the person's own, and no longer a guess."""
    start = work.subgoal
    if isinstance(plan[start], _CHANGES_NOTHING):
        return
    if work.is_carried_a_guess:
        yield from ask_about_reading(work, work.carried or "")
        work.is_carried_a_guess = False
    guessed = list(takewhile(lambda one: one.is_a_guess and not isinstance(one, _CHANGES_NOTHING), plan[start:]))
    readings = [_reading(one) for one in guessed]
    if not work.agreed.issuperset(readings):
        yield from work.ask_first(f"I am not sure what the task means. I would do this: {'; '.join(readings)}.")
        work.agreed.update(readings)
    plan[start : start + len(guessed)] = [replace(one, is_a_guess=False) for one in guessed]


def _reading(intent: intents.Intent) -> str:
    """With the values as they were understood, which the clause's own words do not show."""

    def shown(text: str) -> str:
        return quoted(text, _LONGEST_VALUE)

    match intent:
        case intents.Enter() if intent.value.source == "given":
            places = {"caret": "at the caret", "whole": "in place of the text"}
            place = f"into {intent.control}" if intent.control else places.get(intent.place, f"at the {intent.place}")
            return f"type {shown(intent.value.text)} {place}"
        case intents.ReplaceText():
            return f"replace {shown(intent.old)} with {shown(intent.new)}"
        case intents.RewriteText():
            changes = changes_between(intent.old, intent.new)
            return ", ".join(f"put {shown(new)} for {shown(intent.old[start:end])}" for start, end, new in changes)
        case intents.Save() if intent.path:
            return f"save as {shown(intent.path)}"
        case intents.FileChange():
            return f"{intent.verb} {shown(intent.name)}" + (f" to {shown(intent.to)}" if intent.to else "")
    return intent.words[:1].lower() + intent.words[1:]
