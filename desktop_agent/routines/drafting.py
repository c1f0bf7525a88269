"""Turns steps with their values written in into a routine with parameters."""

from dataclasses import dataclass, field
from functools import partial

from desktop_agent.domain.elements import Role
from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.plan import MOST_STATEMENTS, Plan
from desktop_agent.domain.secrecy import with_texts
from desktop_agent.expressions.templates import escaped
from desktop_agent.grounding.spelling import plain
from desktop_agent.routines.names import new_name, templated
from desktop_agent.skills.recorded.calls import RecordedCall, rewritten
from desktop_agent.skills.recorded.moves import OVERWRITE_BUTTONS

FIXED_NAMES = frozenset(Role) - {Role.TEXT, Role.ITEM, Role.LINK, Role.TAB, Role.ICON}
SHORTEST_ECHO = 3
"""A later target with a value's words in it follows that value, unless the value is as short as "1"."""


@dataclass
class Draft:
    steps: list[RecordedCall] = field(default_factory=list)
    parameters: dict[str, str] = field(default_factory=dict)
    read: dict[str, str] = field(default_factory=dict)

    def add(self, step: RecordedCall, label: str = "") -> None:
        """`label` says what a typed value is."""
        known = self.read | self.parameters
        echoes = {name: value for name, value in known.items() if len(value) >= SHORTEST_ECHO}
        if step.do == "check_file":
            self.steps.append(rewritten(step, lambda text: templated(text, known)))
            return
        if step.do == "call":
            arguments = {
                name: with_texts(value, partial(self.placeholder, label=name), skipped=frozenset())
                for name, value in step.arguments.items()
            }
            self.steps.append(step.model_copy(update={"arguments": arguments}))
            return
        written = rewritten(step, lambda text: templated(text, echoes))
        if target := step.target:
            # A control keeps its name when somebody happens to type the same word.
            follows = target.role not in FIXED_NAMES
            written = written if follows else written.model_copy(update={"target": rewritten(target, escaped)})
        if step.do == "type":
            written = written.model_copy(update={"text": self.placeholder(step.text, label)})
        self.steps.append(written)

    def routine(self, task: str = "", setup_length: int = 0) -> Plan:
        if not self.steps:
            raise BadInput(
                "There is no step to keep, so no routine was saved; act in a program's window and try again."
            )
        if len(self.steps) > MOST_STATEMENTS:
            raise BadInput(f"A routine may have {MOST_STATEMENTS} steps, and this has more; split the work up.")
        calls = [step.as_call() for step in self.steps]
        setup, steps = tuple(calls[:setup_length]), tuple(calls[setup_length:])
        return Plan(task=templated(task, self.parameters), parameters=self.parameters, setup=setup, steps=steps)

    def placeholder(self, text: str, label: str) -> str:
        value = text.rstrip("\n\t")
        if not value.strip():
            return text
        name = next((name for name, read in self.read.items() if read == value), None)
        if not name:
            name = new_name(label, [*self.parameters, *self.read])
            self.parameters[name] = value
        return f"{{{name}}}{text[len(value) :]}"


def answers_overwrite(step: RecordedCall, previous: RecordedCall) -> bool:
    """Whether it presses Replace in a dialog that another dialog has just brought up."""
    was_asked = previous.is_input and previous.expect == "window_opens"
    is_yes = step.do == "click" and plain(step.target.name).title() in OVERWRITE_BUTTONS
    return was_asked and is_yes and previous.window is not None and previous.window.dialog
