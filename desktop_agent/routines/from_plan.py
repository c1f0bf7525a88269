"""Makes a routine of the plan that a run followed. What it typed becomes parameters."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from desktop_agent.domain.actions import Read, Type
from desktop_agent.domain.elements import State
from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.events import Step
from desktop_agent.domain.plan import Plan, SkillCall, Statement
from desktop_agent.domain.secrecy import HIDDEN_MARK, NAMED_MARK, PRIVATE
from desktop_agent.expressions.expression import Expression
from desktop_agent.expressions.templates import expressions_in, texts_in
from desktop_agent.plans.files import plan_as_data, plan_from_yaml, plan_text
from desktop_agent.routines.contents import pictures_of
from desktop_agent.routines.drafting import FIXED_NAMES, SHORTEST_ECHO
from desktop_agent.routines.names import changed, names_set, names_used, new_name, templated
from desktop_agent.skills.catalogue import catalogue
from desktop_agent.skills.definition import Mark, Parameter, call
from desktop_agent.skills.recorded.calls import is_recorded, with_values
from desktop_agent.skills.recorded.windows import description_of
from desktop_agent.skills.tables.cells import cell_in
from desktop_agent.trajectories.store import Run

_TYPED = {"type": "text", "set_field": "value"}
_LABELS = ("field", "section", "program", "name")


def routine_from_plan(run: Run, file: Path) -> tuple[Plan, dict[str, bytes]]:
    """The routine and its pictures. Raises BadInput."""
    plan = plan_from_yaml(plan_text(file), str(file))
    writer = _Parameters(run, plan)
    steps = (*_way_in(run, plan.steps[0]), *writer.block(plan.all_steps))
    task = plan.task if plan.parameters else templated(writer.with_named_secrets(plan.task), writer.values)
    routine = Plan(task=task, parameters=writer.values, steps=steps)
    for text in texts_in([plan_as_data(routine)["steps"], writer.values]):
        if PRIVATE in text or (HIDDEN_MARK.search(text) and not _is_only_compared(text, steps)):
            raise BadInput("The run used words that were not stored; record it as a demo.")
    try:
        return routine, {name: (run.folder / name).read_bytes() for name in pictures_of(routine)}
    except OSError as error:
        raise BadInput(f"The picture {Path(error.filename).name} of the run is lost; run the task again.") from error


def label_of(step: Step) -> str:
    element = step.match.element if step.match else next((e for e in step.elements if State.FOCUSED in e.states), None)
    named = element and (element.label or ("" if isinstance(step.action, Read) else element.name))
    return named or (step.window.title if step.window and step.window.is_dialog else "")


def _is_only_compared(text: str, steps: Sequence[Statement]) -> bool:
    calls = (one.given for one in steps if isinstance(one, SkillCall))
    return any(text in texts_in([given.get(key) for key in ("window", "ending")]) for given in calls)


def _way_in(run: Run, first: Statement) -> Iterator[SkillCall]:
    """A task that named no program worked in the window in front, which will be another at a replay."""
    if not run.steps or not (window := run.steps[0].window) or run.steps[0].action.kind in ("launch", "focus", "call"):
        return
    if isinstance(first, SkillCall):
        skill = catalogue().get(first.do)
        if "window" in first.given or (skill and "program" in skill.parameters):
            return
    place = description_of(window)
    title = "" if HIDDEN_MARK.search(place.title) else place.title
    yield call("go_to_window", program=place.program, title=title, **{"dialog": True} if place.dialog else {})


class _Parameters:
    def __init__(self, run: Run, plan: Plan) -> None:
        self.values = {
            name: f"[secret {name}]" if HIDDEN_MARK.fullmatch(one) else one for name, one in plan.parameters.items()
        }
        self._is_offering = not plan.parameters
        """The author of a plan with parameters has chosen them."""
        self._taken, self._skills = {*names_set(plan.all_steps), *names_used(plan.all_steps)}, catalogue()
        self._secrets: dict[str, str] = {}
        typings = [(step.action.text.strip(), step) for step in run.steps if isinstance(step.action, Type)]
        self._typed = {text: label_of(step) for text, step in reversed(typings) if text and not cell_in(text)}
        pressed = (step.match.element for step in run.steps if step.match)
        self._controls = {one.name.casefold() for one in pressed if one.role in FIXED_NAMES}

    def with_named_secrets(self, text: str) -> str:
        return HIDDEN_MARK.sub(lambda mark: f"[secret {n}]" if (n := self._secrets.get(mark[0])) else mark[0], text)

    def block(self, steps: Sequence[Statement]) -> tuple[Statement, ...]:
        return tuple(self._call(one) if isinstance(one, SkillCall) else self._around(one) for one in steps)

    def _around(self, statement: Statement) -> Statement:
        return statement.model_copy(update={key: self.block(one) for key, one in statement if isinstance(one, tuple)})

    def _call(self, written: SkillCall) -> SkillCall:
        given, skill = dict(written.given), self._skills.get(written.do)
        label = next((one for key in ("field", "target") if isinstance(one := given.get(key), str)), "")
        if (key := _TYPED.get(written.do)) and (secret := self._secret(str(given.get(key, "")), label)):
            given = {name: one for name, one in given.items() if name != key} | {"secret": secret}
        elif self._is_offering and not is_recorded(written):
            for name, one in written.given.items():
                if not (skill and name in skill.parameters) or _is_free_text(skill.parameters[name]):
                    given[name] = self._argument(written.do, name, one, label)
        return SkillCall.model_validate({**written.model_dump(include={"do", "into", "unproven"}), **given})

    def _argument(self, skill: str, name: str, written: Any, label: str) -> Any:
        if isinstance(written, Mapping):
            return {key: changed(one, partial(self._text, is_typed=True, label=key)) for key, one in written.items()}
        if name in _LABELS and self._label_when_typed(str(written)) is None:
            return written
        is_typed = name == _TYPED.get(skill)
        return changed(written, partial(self._text, is_typed=is_typed, label=label if is_typed else "", key=name))

    def _text(self, written: str, is_typed: bool, label: str, key: str = "text") -> str:
        if any(expressions_in(written)) or not (value := with_values(written, {}).rstrip("\n\t")).strip():
            return written
        typed_as = None if key in ("target", "row", "onto", "field") else self._label_when_typed(value)
        if not is_typed and (typed_as is None or value in self.values.values()):
            # A control keeps its name when somebody happens to type the same word.
            echoes = {name: one for name, one in self.values.items() if len(one) >= SHORTEST_ECHO}
            is_a_control = key == "field" or value.strip('"').casefold() in self._controls
            return written if is_a_control else templated(with_values(written, {}), echoes)
        secret = self._secret(value, label)
        name = new_name(label or typed_as or "", [*self.values, *self._taken], key)
        self.values[name] = f"[secret {secret}]" if secret else value
        return f"{{{name}}}" + written[len(written.rstrip("\n\t")) :]

    def _label_when_typed(self, value: str) -> str | None:
        """A file may have been typed with its whole path."""
        ending = f"/{value.removeprefix('~/')}"
        return next((label for text, label in self._typed.items() if text == value or text.endswith(ending)), None)

    def _secret(self, text: str, label: str) -> str:
        """A password that was told is named after its field."""
        if named := NAMED_MARK.fullmatch(text):
            return named[1]
        if not HIDDEN_MARK.fullmatch(text):
            return ""
        name = new_name(label or self._typed.get(text, ""), self._secrets.values(), "password")
        return self._secrets.setdefault(text, name)


def _is_free_text(parameter: Parameter) -> bool:
    others = (Expression, Mark.FIXED, Mark.CODE, Mark.HIDDEN, int, float)
    return not (parameter.is_a_choice or parameter.kind is bool or any(map(parameter.has, others)))
