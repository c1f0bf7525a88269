"""The move that carries out a recorded call."""

from collections.abc import Iterable
from pathlib import Path

from desktop_agent.domain.actions import Action, Call, Click, Drag, Hover, Press, Read, Scroll, Type, WaitFor
from desktop_agent.domain.descriptions import Description, Ending, Reaction
from desktop_agent.domain.expectations import (
    Delivered,
    Expectation,
    MenuOpens,
    OnDisk,
    Reacts,
    WindowCloses,
    WindowOpens,
)
from desktop_agent.domain.planners import UsualAnswer
from desktop_agent.domain.targets import Target
from desktop_agent.skills.recorded.calls import RecordedCall

PATIENCE_S = 15.0
OVERWRITE_BUTTONS = ("Replace", "Overwrite")
_OPTIONAL_PATIENCE_S = 4.0
_EXPECTATIONS: dict[Reaction, Expectation] = {
    "change": Reacts(),
    "checked": Reacts(),
    "unchecked": Reacts(),
    "nothing": Delivered(),
    "menu": MenuOpens(),
    "window_opens": WindowOpens(),
    "window_closes": WindowCloses(),
}


def action_of(step: RecordedCall, home: Path) -> tuple[Action, list[tuple[Target, Description]]]:
    """The action, and the description behind each of its targets."""
    descriptions: list[tuple[Target, Description]] = []

    def aim(description: Description) -> Target:
        target = description.as_target()
        descriptions.append((target, description))
        return target

    action: Action
    match step.do:
        case "click":
            action = Click(target=aim(step.target), button=step.button, count=step.count, modifiers=step.modifiers)
        case "hover":
            action = Hover(target=aim(step.target))
        case "drag":
            action = Drag(target=aim(step.target), onto=aim(step.onto))
        case "scroll":
            action = Scroll(
                direction=step.direction or "down",
                notches=step.notches,
                target=aim(step.target) if step.target else None,
            )
        case "press":
            action = Press(keys=step.keys, times=step.times)
        case "type":
            text = _expanded(step.text, home) if step.is_path else step.text
            action = Type(
                text=text, secret=step.secret, target=aim(step.target) if step.target else None, replace=step.replace
            )
        case "read":
            action = Read(target=aim(step.target))
        case "wait_for":
            action = WaitFor(target=aim(step.target), timeout_s=0)
        case "call":
            action = Call(name=step.name, arguments=step.arguments)
        case _:
            action = WaitFor()
    return action, descriptions


def expectation_of(step: RecordedCall, home: Path) -> Expectation | None:
    if step.do == "check_file":
        return file_expectation(step, home)
    return _EXPECTATIONS[step.expect] if step.is_input else None


def usual_answer(step: RecordedCall, values: Iterable[str], patience_s: float) -> UsualAnswer | None:
    if step.do not in ("click", "press") or not (step.ending or step.shows):
        return None
    ending = step.ending or Ending()
    known = step.ending is not None
    return UsualAnswer(step.shows, known, ending.says, ending.empties, ending.greyed, tuple(values), patience_s)


def file_expectation(step: RecordedCall, home: Path) -> OnDisk:
    return OnDisk(path=_expanded(step.path, home), entry="gone" if step.gone else "either", parts=step.holds)


def summary_of(step: RecordedCall) -> str:
    if step.do == "go_to_cell":
        return f"Go to the cell {step.cell}"
    if step.do == "check_file":
        return f"Check that {expectation_of(step, Path('~'))}"
    return action_of(step, Path("~"))[0].describe() + (", if it shows" if step.optional else "")


def patience_s_of(step: RecordedCall) -> float:
    if step.wait_s is not None:
        return step.wait_s
    return _OPTIONAL_PATIENCE_S if step.optional else PATIENCE_S


def _expanded(path: str, home: Path) -> str:
    return str(home / path[2:]) if path.startswith("~/") else path
