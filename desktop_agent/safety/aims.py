"""An input that is about to be given, and what the policy makes of it."""

from dataclasses import dataclass

from desktop_agent.domain.actions import Action
from desktop_agent.domain.elements import Element
from desktop_agent.domain.policy import Deed, Risk
from desktop_agent.domain.scenes import Scene

DOES = {
    Deed.DELETE: "deletes something",
    Deed.SEND: "sends something",
    Deed.PAY: "pays for something",
    Deed.OVERWRITE: "overwrites a file",
    Deed.DISCARD: "discards unsaved work",
    Deed.INSTALL: "installs something",
    Deed.COMMAND: "runs a command",
    Deed.OTHER_PROGRAM: "leaves the program",
    Deed.OTHER_RISK: "may be hard to undo",
}


@dataclass(frozen=True)
class Aim:
    action: Action
    scene: Scene
    element: Element | None = None
    """What was found for the first target."""
    onto: Element | None = None
    """What a drag ends on."""
    tooltip: str = ""


@dataclass(frozen=True)
class Concern:
    risk: Risk
    control: Element | None = None
    """What would be pressed or removed."""
    question: str = ""
    """The program's own question, which the input answers."""
