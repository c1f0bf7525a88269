"""A subgoal that rests on a guess at the task's words is shown to the person before it changes anything."""

from dataclasses import replace
from itertools import takewhile

from desktop_agent.domain.actions import Click
from desktop_agent.domain.elements import Role
from desktop_agent.domain.outcomes import Outcome
from desktop_agent.domain.planners import GiveUp, Move
from desktop_agent.domain.wording import listed, quoted
from desktop_agent.grounding.key_words import has_words
from desktop_agent.grounding.queries import popup_entries, text_of
from desktop_agent.planning.reading import intents
from desktop_agent.planning.task_work import TaskWork
from desktop_agent.skills.controls.lookup import find_control
from desktop_agent.skills.menus.navigation import close_menus
from desktop_agent.skills.text.revisions import narrowed
from desktop_agent.skills.work import Doing

_CHANGES_NOTHING = (
    intents.Find, intents.Aside, intents.UseProgram, intents.GoTo, intents.Open, intents.ScrollView, intents.Wait,
    intents.ShowSheet, intents.Calculate, intents.TakeRoot,
)  # fmt: skip
_LONGEST_VALUE = 200


def settle_guess(work: TaskWork, rest: list[intents.Intent]) -> Doing[list[intents.Intent]]:
    """Those at the start that were guesses, and are none now. One question covers the steps of one reading."""
    guessed = list(takewhile(lambda one: one.is_a_guess and not isinstance(one, _CHANGES_NOTHING), rest))
    readings = [_reading(one) for one in guessed]
    if not work.agreed.issuperset(readings):
        yield from work.ask_first(f"I am not sure what the task means. I would do this: {'; '.join(readings)}.")
        work.agreed.update(readings)
    return [replace(one, is_a_guess=False) for one in guessed]


def mentioned_option(work: TaskWork, intent: intents.ChooseMentioned) -> Doing[intents.Intent]:
    """Opens the list to see which option the task names. Where it names none, nothing can be proved."""
    options: list[str] = []
    if found := find_control(work, intent.control, [Role.DROP_DOWN]):
        yield from work.must(Move(Click(target=found.target), is_probe=True))
        work.view.wait_until(lambda: popup_entries(work.scene), 2)
        options = [text for text in map(text_of, popup_entries(work.scene)) if has_words(intent.among, text)]
        yield from close_menus(work)
    if not (option := max(options, key=len, default="")):
        return intents.Aside(words=intent.words)
    if not all(has_words(option, one) for one in options):
        raise GiveUp(f"Should {intent.control} be {listed(options, 'or')}? Say which.", Outcome.NEEDS_ANSWER)
    return intents.Enter(intents.Value(option), intent.control, "whole", words=intent.words)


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
            start, end, new = narrowed(intent.old, intent.new)
            return f"put {shown(new)} for {shown(intent.old[start:end])}"
        case intents.Save() if intent.path:
            return f"save as {shown(intent.path)}"
        case intents.FileChange():
            return f"{intent.verb} {', '.join(map(shown, (intent.name, *intent.others)))}" + (
                f" to {shown(intent.to)}" if intent.to else ""
            )
    return intent.words[:1].lower() + intent.words[1:]
