"""The planner of the Python API and MCP. The caller decides the step, and the loop does the rest as for any planner."""

from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel

from desktop_agent.app.worker.requests import RunRequest
from desktop_agent.domain.actions import AnyAction, Call, Type, WaitFor
from desktop_agent.domain.elements import Element, State
from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.events import Planned, SubgoalStarted
from desktop_agent.domain.expectations import Expectation, Shows
from desktop_agent.domain.geometry import Box
from desktop_agent.domain.parts import Setup
from desktop_agent.domain.planners import Finish, GiveUp, Move, Moves, Planner, View
from desktop_agent.domain.secrecy import PRIVATE, secrecy
from desktop_agent.domain.targets import Target, explain_miss
from desktop_agent.domain.windows import Window
from desktop_agent.domain.wording import quoted
from desktop_agent.grounding.queries import in_reading_order
from desktop_agent.planning.model.listing import visible_elements

MOST_ELEMENTS = 400
_LONGEST_VALUE = 4000
_SLACK_S = 120

Corners = tuple[int, int, int, int]
"""Left, top, right and bottom, in the pixels of the screen."""


class SeenWindow(BaseModel):
    title: str
    program: str


class SeenElement(BaseModel):
    role: str
    box: Corners
    name: str = ""
    label: str = ""
    value: str | None = None
    states: tuple[str, ...] = ()


class Seen(BaseModel):
    """What a look gives. It holds nothing of a private window, and no password."""

    window: SeenWindow | None
    box: Corners
    elements: tuple[SeenElement, ...]
    left_out: int
    other_windows: tuple[SeenWindow, ...]


class Located(BaseModel):
    status: Literal["found", "not_found", "ambiguous"]
    reason: str = ""
    element: SeenElement | None = None
    confidence: float = 0
    source: str = ""


class Order(BaseModel):
    """An action to carry out; or else a target to locate; or else a look."""

    action: AnyAction | None = None
    expect: Expectation | None = None
    locate: Target | None = None
    patience_s: float = 5

    def request(self) -> RunRequest:
        arguments = self.model_dump(mode="json", exclude_none=True)
        timeout_s = None if isinstance(self.action, Call) else 3 * self.patience_s + _SLACK_S + self._typing_s
        return RunRequest(goal=self._goal, planner="directed", arguments=arguments, timeout_s=timeout_s)

    @property
    def _typing_s(self) -> float:
        return len(self.action.text) / 20 if isinstance(self.action, Type) else 0

    @property
    def _goal(self) -> str:
        """Without the values, which may be passwords."""
        match action := self.action:
            case None:
                return f"Locate {quoted(self.locate)}" if self.locate else "Look"
            case Type():
                return f"Type into {quoted(action.target)}" if action.target else "Type"
            case Call():
                return f"Call {action.name}"
            case WaitFor() if self.expect:
                return f"Wait until {self.expect}"
        return action.describe()


@dataclass(frozen=True)
class DirectedPlanner:
    order: Order

    def work(self, goal: str, view: View) -> Moves:
        order = self.order
        yield Planned(subgoals=(goal,))
        yield SubgoalStarted(index=0)
        if order.action:
            expect = order.expect
            if isinstance(expect, Shows) and expect.present and view.find(expect.target).status != "not_found":
                expect = None  # What shows already would confirm any click, and the grounder would learn from that.
            step = yield Move(order.action, expect, proves=True, patience_s=order.patience_s, is_named=True)
            return Finish(step.value)
        if order.locate:
            return Finish(secrecy().redacted(_located(order.locate, order.patience_s, view)).model_dump_json())
        seen = secrecy().redacted(_seen(view))
        yield Move(WaitFor(timeout_s=0))  # Its stored frame is the picture, with what is private blanked.
        return Finish(seen.model_dump_json())


def directed_planner(setup: Setup) -> Planner:
    if not setup.arguments:
        raise BadInput('The planner "directed" is for the Python API and MCP; choose another.')
    return DirectedPlanner(Order.model_validate(setup.arguments))


def _seen(view: View) -> Seen:
    scene = view.look()
    is_open = scene.window and not secrecy().is_private(scene.window)
    elements = in_reading_order(visible_elements(scene)) if is_open else []
    return Seen(
        window=scene.window and _window(scene.window),
        box=_corners(scene.region),
        elements=tuple(map(_element, elements[:MOST_ELEMENTS])),
        left_out=len(elements[MOST_ELEMENTS:]),
        other_windows=tuple(_window(one) for one in view.windows() if not scene.window or one.id != scene.window.id),
    )


def _located(target: Target, patience_s: float, view: View) -> Located:
    def require_open_window() -> None:
        if not (window := view.look().window):
            raise GiveUp("No window is open; start a program first.")
        if secrecy().is_private(window):
            raise GiveUp("The window in front is a private one, so nothing in it is located.")

    require_open_window()
    grounding = view.find(target, patience_s)
    require_open_window()
    if not (match := grounding.match):
        return Located(status=grounding.status, reason=explain_miss(target, grounding))
    return Located(status="found", element=_element(match.element), confidence=match.confidence, source=match.source)


def _window(window: Window) -> SeenWindow:
    return SeenWindow(title=PRIVATE if secrecy().is_private(window) else window.title, program=window.program)


def _element(element: Element) -> SeenElement:
    return SeenElement(
        role=element.role,
        box=_corners(element.box),
        name=(element.name or element.description)[:_LONGEST_VALUE],
        label=element.label,
        value=None if State.PASSWORD in element.states else element.value and element.value[:_LONGEST_VALUE],
        states=tuple(sorted(element.states)),
    )


def _corners(box: Box) -> Corners:
    return box.left, box.top, box.right, box.bottom
