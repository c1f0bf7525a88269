"""The Python API for scripts; docs/python-api.md is its reference.

from desktop_agent.api import Agent

with Agent() as agent:
    agent.launch("text editor")
    agent.type("Hello")
"""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from pathlib import Path, PurePath
from typing import Any, Literal, Self, TypeVar

from pydantic import BaseModel, ValidationError

from desktop_agent.app.parts.directed_planner import Order
from desktop_agent.app.plans import PlanArguments, request_for_file, request_to_undo
from desktop_agent.app.worker.requests import RunRequest, check_goal
from desktop_agent.app.worker.session import Result, Session, described
from desktop_agent.domain import actions
from desktop_agent.domain.errors import AgentError, BadInput, Unavailable
from desktop_agent.domain.events import (
    Planned,
    Question,
    RunEnded,
    RunStarted,
    Step,
    StepEnded,
    StepStarted,
    StoredEvent,
    SubgoalStarted,
)
from desktop_agent.domain.expectations import Expectation, Shows
from desktop_agent.domain.folders import Folders
from desktop_agent.domain.outcomes import Outcome, Verdict
from desktop_agent.plans.files import data_to_yaml
from desktop_agent.plans.undo import CannotUndo

__all__ = [  # noqa: RUF022  By subject.
    "Agent", "Result", "Place", "Step", "Outcome", "Verdict",
    "AgentError", "BadInput", "Unavailable", "StepFailed",
    "Event", "RunStarted", "Planned", "SubgoalStarted", "StepStarted", "StepEnded", "RunEnded",
]  # fmt: skip

Event = StoredEvent

_Model = TypeVar("_Model", bound=BaseModel)
_LONGEST_WAIT_S = 3600


class StepFailed(AgentError):
    """A click, say, did not go through: no such target, evidence against it, no approval, or a stop."""

    result: Result

    def __init__(self, result: Result) -> None:
        super().__init__(result.reason)
        self.result = result


@dataclass(frozen=True)
class Place:
    """Where something is, in the pixels of the screen."""

    x: int
    y: int
    box: tuple[int, int, int, int]
    """Left, top, right and bottom."""
    confidence: float


class Agent:
    """Works on one desktop, and keeps its models warm until it is closed. Use it as a context manager.

    Every method may raise BadInput for a wrong argument, and Unavailable for a missing display or model.
    """

    def __init__(
        self,
        *,
        private: bool = False,
        approve: bool | Callable[[str], bool] = False,
        accessibility: bool = True,
        environment: Mapping[str, str] | None = None,
    ) -> None:
        """`approve` is True for `--yes`, or a function that is given each question. `environment` names a desktop."""
        if private and environment is not None:
            raise BadInput("`private` and `environment` each choose the desktop; give one of them.")
        self._approve = approve
        self._session = Session(private, accessibility, environment, self._reply if callable(approve) else None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Ends the worker, and the private desktop with everything on it."""
        self._session.close()

    def stop(self) -> None:
        """Ends the run in progress as `stopped`. Any thread may call this."""
        self._session.stop()

    def run(
        self,
        task: str,
        *,
        planner: str | None = None,
        grounder: str | None = None,
        max_steps: int | None = None,
        timeout_s: float | None = None,
        dry_run: bool = False,
    ) -> Result:
        """Carry out a task, as `desktop-agent run` does. A task that fails is a Result, and raises nothing."""
        return self._session.finish(self._approved(_task(task, planner, grounder, max_steps, timeout_s, dry_run)))

    def stream(
        self,
        task: str,
        *,
        planner: str | None = None,
        grounder: str | None = None,
        max_steps: int | None = None,
        timeout_s: float | None = None,
        dry_run: bool = False,
    ) -> Iterator[Event]:
        """The same, as events that end with RunEnded. Leaving the loop early stops the run."""
        return self._events(self._approved(_task(task, planner, grounder, max_steps, timeout_s, dry_run)))

    def run_plan(self, plan: "str | PurePath | Sequence[Mapping[str, Any]]", *, dry_run: bool = False) -> Result:
        """Run a plan: a file's path, YAML text, or a list of steps. A mistake in it raises BadInput."""
        if isinstance(plan, PurePath):
            request = request_for_file(Path(plan))
        else:
            request = PlanArguments(text=plan if isinstance(plan, str) else _steps_as_yaml(plan)).request()
        return self._session.finish(self._approved(request.model_copy(update={"dry_run": dry_run})))

    @property
    def skills(self) -> "_Skills":
        """A method for each skill of the catalogue, as in `agent.skills.delete_rows(where="Amount > 100")`."""
        return _Skills(self)

    def undo(self, run_id: str) -> Result:
        """Take back what a run changed. If nothing can be taken back, the Result is `failed` and says why."""
        try:
            return self._session.finish(self._approved(request_to_undo(run_id)))
        except CannotUndo as refusal:
            return Result(None, Outcome.FAILED, str(refusal), None, 0, (), ())

    def routines(self) -> list[str]:
        """The names of the saved routines."""
        from desktop_agent.routines.library import Library  # It brings the skills in, which takes a while.

        return Library(Folders.default().routines).names()

    def replay(self, name: str, values: Mapping[str, str] | None = None, *, dry_run: bool = False) -> Result:
        """Replay a routine. A parameter that `values` leaves out keeps its recorded value."""
        return self._session.finish(self._approved(self._session.replay_request(name, values or {}, dry_run)))

    def launch(self, program: str) -> Result:
        """Start an installed program, and wait for its window."""
        return self._do(_made(actions.Launch, program=program))

    def focus(self, title: str = "", *, program: str = "", timeout_s: float = 5) -> Result:
        """Bring a window to the front. The other calls work in the front window."""
        if not (title or program):
            raise BadInput("Name the window by its title or its program.")
        return self._do(_made(actions.Focus, title=title, program=program), timeout_s)

    def click(
        self, target: str, *, button: Literal["left", "middle", "right"] = "left", count: int = 1, timeout_s: float = 5
    ) -> Result:
        """Waits until exactly one thing fits the description, clicks it once, and waits for a reaction."""
        return self._do(_made(actions.Click, target=described(target), button=button, count=count), timeout_s)

    def hover(self, target: str, *, timeout_s: float = 5) -> Result:
        """Rests the pointer on the target."""
        return self._do(actions.Hover(target=described(target)), timeout_s)

    def drag(self, target: str, onto: str, *, timeout_s: float = 5) -> Result:
        """Drags the target, and drops it on another."""
        return self._do(actions.Drag(target=described(target), onto=described(onto)), timeout_s)

    def scroll(
        self, direction: Literal["up", "down", "left", "right"], notches: int = 5, *, over: str | None = None
    ) -> Result:
        """Turns the wheel over a target, or over the middle of the window."""
        target = None if over is None else described(over)
        return self._do(_made(actions.Scroll, direction=direction, notches=notches, target=target))

    def type(
        self, text: str = "", *, into: str | None = None, replace: bool = False, secret: str = "", timeout_s: float = 5
    ) -> Result:
        """Types text, or the named secret, into a field or at the focus, and reads it back."""
        if text and secret:
            raise BadInput("Give the text or the name of a secret, and not both.")
        target = None if into is None else described(into)
        return self._do(_made(actions.Type, text=text, target=target, replace=replace, secret=secret), timeout_s)

    def press(self, keys: str, *, times: int = 1, timeout_s: float = 1) -> Result:
        """Presses a key or a shortcut, such as "ctrl+s", and waits for a reaction."""
        return self._do(_made(actions.Press, keys=keys, times=times), timeout_s)

    def read(self, target: str, *, timeout_s: float = 5) -> str:
        """What a control holds or says."""
        return self._do(actions.Read(target=described(target)), timeout_s).answer or ""

    def wait_for(self, target: str, *, gone: bool = False, timeout_s: float = 30) -> Result:
        """Until something fits the description, or with `gone` until nothing does."""
        if gone:
            return self._do(actions.WaitFor(), timeout_s, Shows(target=described(target), present=False))
        return self._do(_made(actions.WaitFor, target=described(target), timeout_s=timeout_s), timeout_s)

    def locate(self, target: str, *, timeout_s: float = 0) -> Place | None:
        """None unless exactly one thing fits. It sends no input and stores no run."""
        located = self._session.locate(target, _checked(timeout_s))
        if not located.element:
            return None
        left, top, right, bottom = box = located.element.box
        return Place((left + right) // 2, (top + bottom) // 2, box, located.confidence)

    def call(self, action: str, /, **arguments: Any) -> Result:
        """Call a plugin's action or check by name. What it gives is the result's `answer`."""
        written = {name: _as_json(value) for name, value in arguments.items()}
        return self._do(_made(actions.Call, name=action, arguments=written))

    def _do(self, action: actions.Action, timeout_s: float = 5, expect: Expectation | None = None) -> Result:
        order = Order(action=action, expect=expect, patience_s=_checked(timeout_s))
        if not (result := self._session.finish(self._approved(order.request()))).outcome.went_through:
            raise StepFailed(result)
        return result

    def _events(self, request: RunRequest) -> Iterator[Event]:
        with closing(self._session.events(request)) as events:
            yield from (event for event in events if isinstance(event, Event))

    def _approved(self, request: RunRequest) -> RunRequest:
        return request.model_copy(update={"approve_all": self._approve is True})

    def _reply(self, question: Question) -> str | None:
        if not (question.is_approval and callable(self._approve)):
            return None
        return "yes" if self._approve(question.text) else "no"


class _Skills:
    def __init__(self, agent: Agent) -> None:
        from desktop_agent.app.skills import listed_skills  # It imports every skill.

        self._agent, self._skills = agent, listed_skills()

    def __dir__(self) -> list[str]:
        return list(self._skills)

    def __getattr__(self, name: str) -> Callable[..., Result]:
        from desktop_agent.skills.definition import call_data

        if not (skill := self._skills.get(name)):
            raise AttributeError(f'There is no skill "{name}"; `desktop-agent skills list` shows them.')
        signature = inspect.Signature(
            sorted(
                (_parameter(one.name, one.default) for one in skill.offered),
                key=lambda one: one.default is not one.empty,
            )
        )

        def carry_out(*values: object, **named: object) -> Result:
            given = signature.bind(*values, **named).arguments
            if not (result := self._agent.run_plan([call_data(skill, _as_json(given))])).outcome.went_through:
                raise StepFailed(result)
            return result

        carry_out.__name__, carry_out.__doc__ = name, skill.description
        vars(carry_out)["__signature__"] = signature
        return carry_out


def _parameter(name: str, default: object) -> inspect.Parameter:
    given = inspect.Parameter.empty if default is ... else default
    return inspect.Parameter(name, inspect.Parameter.POSITIONAL_OR_KEYWORD, default=given)


def _steps_as_yaml(steps: Sequence[Mapping[str, Any]]) -> str:
    return data_to_yaml({"steps": _as_json(list(steps))})


def _task(
    goal: str, planner: str | None, grounder: str | None, max_steps: int | None, timeout_s: float | None, dry_run: bool
) -> RunRequest:
    check_goal(goal)
    if any(limit is not None and not 0 < limit < float("inf") for limit in (max_steps, timeout_s)):
        raise BadInput("max_steps and timeout_s must be numbers above 0.")
    choices = {"planner": planner, "grounder": grounder, "max_steps": max_steps, "timeout_s": timeout_s}
    return _made(RunRequest, goal=goal, dry_run=dry_run, **choices)


def _made(kind: type[_Model], **fields: object) -> _Model:
    try:
        return kind.model_validate(fields)
    except ValidationError as error:
        fault = error.errors()[0]
        raise BadInput(f"{fault['loc'][0]}: {fault['msg'].removeprefix('Value error, ')}") from None


def _checked(timeout_s: float) -> float:
    if not 0 <= timeout_s <= _LONGEST_WAIT_S:
        raise BadInput(f"timeout_s must be from 0 to {_LONGEST_WAIT_S}.")
    return timeout_s


def _as_json(value: object) -> Any:
    if isinstance(value, Mapping):
        return {key: _as_json(one) for key, one in value.items()}
    if isinstance(value, list | tuple):
        return [_as_json(one) for one in value]
    return str(value) if isinstance(value, PurePath | Decimal | date) else value
