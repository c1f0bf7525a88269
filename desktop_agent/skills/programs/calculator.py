"""Sums on a calculator. The display is read back and compared with the sum worked out here."""

import math
import re
from contextlib import suppress
from typing import Annotated

from pydantic import Field

from desktop_agent.domain.actions import Click, Read, Type
from desktop_agent.domain.elements import Element, Role
from desktop_agent.domain.expectations import Delivered
from desktop_agent.domain.planners import GiveUp, Move
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.wording import quoted
from desktop_agent.grounding.queries import button_among, pinned, reported_or_seen
from desktop_agent.skills.definition import Effect, Mark, skill
from desktop_agent.skills.programs.sums import keys_for, result_of
from desktop_agent.skills.programs.windows import switch_to
from desktop_agent.skills.work import Doing, Work

_SIGNS = str.maketrans("×x÷−–", "**/--")
_NUMBER = re.compile(r"[-−]?\d[\d,' ]*(?:\.\d*)?(?:e[-+]?\d+)?")


@skill(
    says="Work out {sum} on the calculator",
    effect=Effect.NAVIGATES,
    gives="What the display shows",
    proof="The display agrees with the sum",
    examples={"Work out 6 times 7 on the calculator": {"sum": "6 * 7"}},
)
def calculate(work: Work, sum: Annotated[str, Field(max_length=300), Mark.CODE]) -> Doing[str]:
    """Work a sum out in the calculator program. A plan's own sums need only an expression.

    sum: Numbers with + - * / and brackets.
    """
    expression = sum
    try:
        expected = float(result_of(expression))
    except (ZeroDivisionError, OverflowError) as error:
        raise GiveUp(f"{expression} has no result that a calculator can show.") from error
    except (SyntaxError, ValueError) as error:
        raise GiveUp(f"{quoted(expression)} is no sum; write numbers with + - * / and brackets.") from error
    if not is_calculator(work.scene):
        yield from switch_to(work, "calculator")
    yield from work.tap("escape")
    keys = "".join(f"{run}=" for run in keys_for(expression) or [expression.replace(" ", "")])
    yield from work.must(Move(Type(text=keys, paced=True), Delivered()))
    return (yield from _read_result(work, expression, expected))


@skill(
    says="Take the square root of {number} on the calculator",
    effect=Effect.NAVIGATES,
    gives="What the display shows",
    proof="The display agrees with the root",
    examples={"What is the square root of 144?": {"number": "144"}},
)
def square_root(work: Work, number: Annotated[str, Field(pattern=r"^\d+(\.\d+)?$")]) -> Doing[str]:
    """Use the calculator's key for a square root."""
    if not (key := button_among(work.scene, ("sqrt", "√", "square root"))):
        raise GiveUp("I see no key for a square root on this calculator.")
    yield from work.tap("escape")
    yield from work.must(Move(Type(text=number, paced=True), Delivered()))
    yield from work.must(Move(Click(target=pinned(key)), Delivered()))
    return (yield from _read_result(work, f"the square root of {number}", math.sqrt(float(number))))


def _read_result(work: Work, expression: str, expected: float) -> Doing[str]:
    shown = work.view.wait_until(lambda: _showing(work.scene, expected), 3) or display(work.scene)
    if not shown:
        raise GiveUp("I cannot find the calculator's display.")
    step = yield from work.prove(Read(target=pinned(shown)))
    if not _agrees(step.value or "", expected):
        raise GiveUp(f"The calculator shows {quoted(step.value)}, but {expression} is {expected:.12g}.")
    return (step.value or "").strip()


def press_key(work: Work, key: Element, click: Click) -> Doing[None]:
    """A key such as + shows nothing. The result after = is the evidence for all the keys before it."""
    work.calculator_keys.append((work.subgoal, key.name))
    if key.name != "=":
        yield from work.attempt(Move(click, proves=True, patience_s=0.3, is_probe=True))
        return
    subgoals, names = zip(*work.calculator_keys, strict=True)
    work.calculator_keys.clear()
    yield from work.attempt(Move(click, proves=True, patience_s=1))
    with suppress(ZeroDivisionError, SyntaxError, ValueError):
        expression = re.sub(r"^\D+|=$|(?<![\d.])0+(?=\d)", "", "".join(names)).translate(_SIGNS)
        if re.search(r"\d[-+*/]", expression) and (shown := _showing(work.scene, float(result_of(expression)))):
            step = yield from work.prove(Move(Read(target=pinned(shown)), also_proves=subgoals))
            work.answer = (step.value or "").strip()


def is_calculator(scene: Scene) -> bool:
    keys = {one.name for one in reported_or_seen(scene) if one.role is Role.BUTTON}
    return len(keys & set("0123456789")) >= 8 or bool(scene.window and "alculator" in scene.window.program)


def display(scene: Scene) -> Element | None:
    """The number above the keys; of several, the tallest."""
    elements = reported_or_seen(scene)
    keys = [one.box.top for one in elements if one.role is Role.BUTTON and one.name in set("123456789")]
    numbers = [one for one in elements if _NUMBER.fullmatch((one.value or one.name).strip())]
    above = [one for one in numbers if one.box.bottom <= min(keys, default=scene.region.center.y)]
    return max(above, key=lambda one: (one.box.height, one.box.top), default=None)


def number_in(text: str) -> float | None:
    found = _NUMBER.search(text)
    return float(re.sub(r"[,' ]", "", found[0]).replace("−", "-")) if found else None


def _showing(scene: Scene, expected: float) -> Element | None:
    shown = display(scene)
    return shown if shown and _agrees(shown.value or shown.name, expected) else None


def _agrees(shown: str, expected: float) -> bool:
    number = number_in(shown)
    return number is not None and math.isclose(number, expected, rel_tol=1e-7, abs_tol=1e-9)
