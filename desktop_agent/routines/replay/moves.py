"""The move that carries out a step."""

from collections.abc import Iterable
from pathlib import Path

from desktop_agent.domain.actions import Action, Call, Click, Drag, Hover, Press, Read, Scroll, Type, WaitFor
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
from desktop_agent.routines import format as steps
from desktop_agent.routines.format import Description, Effect, RoutineStep

_EXPECTATIONS: dict[Effect, Expectation] = {
    "change": Reacts(),
    "checked": Reacts(),
    "unchecked": Reacts(),
    "nothing": Delivered(),
    "menu": MenuOpens(),
    "window_opens": WindowOpens(),
    "window_closes": WindowCloses(),
}


def action_of(step: RoutineStep, home: Path) -> tuple[Action, list[tuple[Target, Description]]]:
    """The action, and the description behind each of its targets."""
    descriptions: list[tuple[Target, Description]] = []

    def aim(description: Description) -> Target:
        target = description.as_target()
        descriptions.append((target, description))
        return target

    action: Action
    match step:
        case steps.ClickStep():
            action = Click(target=aim(step.target), button=step.button, count=step.count, modifiers=step.modifiers)
        case steps.HoverStep():
            action = Hover(target=aim(step.target))
        case steps.DragStep():
            action = Drag(target=aim(step.target), onto=aim(step.onto))
        case steps.ScrollStep():
            action = Scroll(direction=step.direction, notches=step.notches, target=step.target and aim(step.target))
        case steps.PressStep():
            action = Press(keys=step.keys, times=step.times)
        case steps.TypeStep():
            text = _expanded(step.text, home) if step.is_path else step.text
            action = Type(text=text, secret=step.secret, target=step.target and aim(step.target), replace=step.replace)
        case steps.ReadStep():
            action = Read(target=aim(step.target))
        case steps.WaitStep():
            action = WaitFor(target=aim(step.target), timeout_s=0)
        case steps.CallStep():
            action = Call(name=step.name, arguments=step.arguments)
        case _:
            action = WaitFor()
    return action, descriptions


def expectation_of(step: RoutineStep, home: Path) -> Expectation | None:
    if isinstance(step, steps.FileStep):
        return file_expectation(step, home)
    return _EXPECTATIONS[step.expect] if isinstance(step, steps.InputStep) else None


def usual_answer(step: RoutineStep, values: Iterable[str], patience_s: float) -> UsualAnswer | None:
    if not isinstance(step, steps.ClickStep | steps.PressStep) or not (step.ending or step.shows):
        return None
    ending = step.ending or steps.Ending()
    known = step.ending is not None
    return UsualAnswer(step.shows, known, ending.says, ending.empties, ending.greyed, tuple(values), patience_s)


def file_expectation(step: steps.FileStep, home: Path) -> OnDisk:
    return OnDisk(path=_expanded(step.path, home), entry="gone" if step.gone else "either", parts=step.holds)


def summary_of(step: RoutineStep) -> str:
    if isinstance(step, steps.CellStep):
        return f"Go to the cell {step.cell}"
    if isinstance(step, steps.FileStep):
        return f"Check that {expectation_of(step, Path('~'))}"
    return action_of(step, Path("~"))[0].describe() + (", if it shows" if step.optional else "")


def _expanded(path: str, home: Path) -> str:
    return str(home / path[2:]) if path.startswith("~/") else path
