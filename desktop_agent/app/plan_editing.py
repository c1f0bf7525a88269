"""What an editor needs of a plan: its lines in words, the steps that can be added, their forms, and checking."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from desktop_agent.app.plan_changes import TOP, Address, Data
from desktop_agent.app.plan_forms import Field, form_of
from desktop_agent.app.plugins.skill_survey import added_skills
from desktop_agent.domain.folders import Folders
from desktop_agent.domain.plan import If, Plan, Statement
from desktop_agent.plans.check import PlanMistake
from desktop_agent.plans.describe import in_words
from desktop_agent.routines.contents import calls_in, numbered
from desktop_agent.routines.files import check_routine
from desktop_agent.routines.library import Library
from desktop_agent.skills.catalogue import catalogue
from desktop_agent.skills.definition import Skill
from desktop_agent.skills.recorded.calls import as_recorded

_INDENT = "\u2800" * 2
"""A blank that is no white space, which a table's cell would drop."""
_STRUCTURES: dict[str, Data] = {
    "For each": {"for_each": "item", "in": "items", "steps": []},
    "If": {"if": "true", "then": []},
    "Repeat": {"repeat": 2, "steps": []},
    "Try": {"try": []},
    "Work out a value": {"let": "value", "be": "0"},
    "Answer": {"answer": ""},
    "Run a routine": {"routine": "its name"},
}


@dataclass(frozen=True)
class Row:
    address: Address
    words: str
    number: int | None = None
    """None for "Otherwise:"."""
    statement: Statement | None = None

    def __str__(self) -> str:
        indent = _INDENT * (len(self.address) - 1 - (not self.number))
        return f"{indent}{self.number}. {self.words}" if self.number else indent + self.words


@dataclass(frozen=True)
class Offer:
    """A step that can be added."""

    group: str
    words: str
    about: str
    data: Data


class Skills:
    def __init__(self, with_plugins: bool = False) -> None:
        """With plugins it takes a second or two."""
        self._skills: Mapping[str, Skill] = {**(added_skills() if with_plugins else {}), **catalogue()}

    def offers(self) -> list[Offer]:
        offered = (one for one in self._skills.values() if one.is_listed or one.topic == "recorded")
        calls = (
            Offer(one.topic.capitalize(), one.name.replace("_", " ").capitalize(), one.description, {"do": one.name})
            for one in offered
        )
        structures = (Offer("Loops and values", words, "", data) for words, data in _STRUCTURES.items())
        return [*sorted(calls, key=lambda one: (one.group.startswith("Plugin"), one.group)), *structures]

    def know_all_of(self, plan: Plan) -> bool:
        return all(call.do in self._skills for call in calls_in(plan.all_steps))

    def rows(self, plan: Plan) -> list[Row]:
        numbers = {id(statement): number for number, statement in numbered(plan)}

        def within(block: Sequence[Statement], above: Address, key: str) -> Iterator[Row]:
            for at, statement in enumerate(block):
                address = (*above, (key, at))
                yield Row(address, in_words(statement, self._skills), numbers[id(statement)], statement)
                for name, inner in statement.blocks.items():
                    if name == "else":
                        words = "Otherwise:" if isinstance(statement, If) else "If that fails:"
                        yield Row((*address, (name, -1)), words)
                    yield from within(inner, address, name)

        return list(within(plan.all_steps, (), TOP))

    def form(self, statement: Statement) -> dict[Field, object]:
        return form_of(statement, self._skills)

    def mistake(self, plan: Plan) -> str:
        """The first one, with its step and its fix; empty if there is none."""
        try:
            check_routine(plan, None, lambda: self._skills, Library(Folders.default().routines, lambda: self._skills))
        except PlanMistake as mistake:
            number = next((number for number, one in numbered(plan) if one is mistake.statement), 1)
            return f"Step {number}: {mistake.words}"
        return ""


def picture_of(plan: Plan, statement: Statement | None) -> Path | None:
    step = as_recorded(statement) if statement else None
    names = [one.picture for one in step.descriptions if one.picture] if step else []
    return plan.folder_ / names[0] if plan.folder_ and names else None
