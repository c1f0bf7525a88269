"""Makes a skill of each action, check and specialist that a plugin adds."""

import re
from collections.abc import Collection
from contextlib import closing
from dataclasses import replace
from decimal import Decimal
from enum import Enum
from functools import partial
from pathlib import PurePath
from typing import Annotated, Any

from pydantic import BaseModel, JsonValue

from desktop_agent.domain.actions import Call, Focus
from desktop_agent.domain.additions import (
    UNTOLD_FAULTS,
    Additions,
    Function,
    PluginFault,
    PluginHung,
    Specialist,
    naming_faults,
)
from desktop_agent.domain.errors import Halt
from desktop_agent.domain.outcomes import Outcome
from desktop_agent.domain.planners import GiveUp, Move
from desktop_agent.domain.plugin_thread import PluginThread
from desktop_agent.domain.policy import Deed, Risk
from desktop_agent.domain.windows import Window
from desktop_agent.domain.wording import quoted
from desktop_agent.expressions.values import Row, Table, as_text
from desktop_agent.grounding.key_words import has_words
from desktop_agent.skills.definition import RESERVED, Effect, Mark, Parameter, Skill, skill
from desktop_agent.skills.plugins.lent_view import LentView
from desktop_agent.skills.programs.windows import belongs_to, switch_to
from desktop_agent.skills.recorded.declaring import also_recorded
from desktop_agent.skills.work import Declined, Doing, Work

SPECIALIST_S = 30.0
"""Of its own time, for each move."""
_OPENING_S = 20
_GLANCE_S = 0.25


def plugin_skills(taken: Collection[str]) -> dict[str, Skill]:
    """An action whose name a skill has already gets its plugin's name in front."""
    functions, specialists = Additions.loaded.functions, Additions.loaded.specialists.values()
    names = {name: _identifier(f"{one.plugin}_{name}") if name in taken else name for name, one in functions.items()}
    skills = [
        *(
            _function_skill(names[name], one)
            for name, one in functions.items()
            if RESERVED.isdisjoint(one.form.model_fields)
        ),
        *map(_specialist_skill, specialists),
    ]
    return {one.name: one for one in skills}


def skill_name_of(specialist: Specialist) -> str:
    return _identifier(f"{specialist.plugin}_{specialist.work.__name__}_in_{specialist.program}")


def is_of(program: str, window: Window | None, work: Work) -> bool:
    return window is not None and (window.program.lower() == program.lower() or belongs_to(work, window, program))


@also_recorded
@skill(
    says=lambda given: (
        given["name"].strip('"').replace("_", " ").capitalize() + f": {given.get('arguments', '')}".rstrip(": ")
    ),
    effect=Effect.CHANGES,
    is_open_ended=True,
    gives="What the action returns",
    proof="The plugin's own check",
    undo="A plugin's action has no undo",
    examples={},
    is_listed=False,
)
def call_(work: Work, name: Annotated[str, Mark.FIXED], arguments: dict[str, Any] | None = None) -> Doing[str | None]:
    """Call a plugin's action or check by the name of its function."""
    request = Call(name=name, arguments={key: _as_json(one) for key, one in (arguments or {}).items()})
    earlier = {(window.id, window.title) for window in work.view.windows()}
    value = (yield from work.prove(request)).value
    if (function := Additions.loaded.functions.get(name)) and function.is_check:
        work.note_unchanged()
    if function and function.opens_window:
        yield from _follow_to_its_window(work, request, earlier)
    return value


def _function_skill(name: str, function: Function) -> Skill:
    def carry_out(work: Work, /, **arguments: object) -> Doing[str | None]:
        return call_(work, function.body.__name__, arguments)

    parameters = {
        key: Parameter(key, field.annotation, ... if field.is_required() else field.default, field.description or "")
        for key, field in function.form.model_fields.items()
        if key != "kind"
    }
    is_a_command = isinstance(function.risk, Risk) and function.risk.deed is Deed.COMMAND
    if is_a_command:
        parameters = {key: replace(one, kind=Annotated[one.kind, Mark.CODE]) for key, one in parameters.items()}
    return Skill(
        name,
        " ".join((function.form.__doc__ or name.replace("_", " ").capitalize()).split("\n\n")[0].split()),
        parameters,
        carry_out,
        topic=f"plugin {function.plugin}",
        says=name.replace("_", " ").capitalize(),
        effect=Effect.READS if function.is_check else Effect.CHANGES,
        proof="The plugin's own check" if function.is_check or function.check else "None",
        undo="A plugin's action has no undo",
        risk=function.risk.deed if isinstance(function.risk, Risk) else None,
        gives="What the action returns",
        examples={phrase: {} for phrase in function.phrases},
        is_open_ended=True,
    )


def _specialist_skill(specialist: Specialist) -> Skill:
    return Skill(
        skill_name_of(specialist),
        f"In {specialist.program}: {specialist.description}",
        {"request": Parameter("request", Annotated[str, Mark.CODE], description="What it is to do, in words.")},
        lambda work, request: ask_specialist(work, specialist, request),
        topic=f"plugin {specialist.plugin}",
        says=lambda given: given["request"][1:-1],
        effect=Effect.CHANGES,
        proof="The steps that the plugin names",
        undo="A plugin's steps have no undo",
        gives="What it read",
        is_open_ended=True,
    )


def _identifier(words: str) -> str:
    return re.sub(r"\W+", "_", words).lower()


def _as_json(value: object) -> JsonValue:
    if isinstance(value, list | tuple):
        return [_as_json(one) for one in value]
    if isinstance(value, dict):
        return {str(key): _as_json(one) for key, one in value.items()}
    if isinstance(value, bool | int | float | None):
        return value
    if isinstance(value, Enum | BaseModel):
        return _as_json(value.value if isinstance(value, Enum) else value.model_dump(mode="json"))
    return str(as_text(value) if isinstance(value, Decimal | Table | Row) else value)


def _follow_to_its_window(work: Work, call: Call, earlier: set[tuple[int, str]]) -> Doing[None]:
    """A new tab shows as a new title. The window is evidence only if it is named after what was opened."""

    def new_window() -> Window | None:
        return next((one for one in work.view.windows() if one.title and (one.id, one.title) not in earlier), None)

    # In short waits, since a wait looks again only when the window being worked in changes.
    waits = (work.view.wait_until(new_window, _GLANCE_S) for _ in range(round(_OPENING_S / _GLANCE_S)))
    if window := next(filter(None, waits), None):
        is_named = any(has_words(window.title, PurePath(str(value)).stem) for value in call.arguments.values())
        yield from work.must(Move(Focus(title=window.title, program=window.program), proves=is_named))
    elif not work.is_last:
        raise GiveUp(f"No window came up in {_OPENING_S} s after {quoted(call.describe())}, so I cannot go on in it.")


def ask_specialist(work: Work, specialist: Specialist, request: str) -> Doing[str | None]:
    """Raises Declined when the specialist returns, gives up, breaks or hangs before its first move."""
    declined = Declined(f"The plugin {quoted(specialist.plugin)} did not take {quoted(request)}.")
    if specialist in work.hung:
        raise declined
    if not is_of(specialist.program, work.scene.window, work):
        yield from _go_to(work, specialist.program)
    step = None
    try:
        with PluginThread(specialist.plugin, SPECIALIST_S) as thread:
            with naming_faults(specialist.plugin):
                moves = specialist.work(request, LentView(work.view, thread))
                thread.tidying.enter_context(closing(moves))
            while True:
                with naming_faults(specialist.plugin):
                    move = thread.call(partial(moves.send, step) if step else partial(next, moves))
                    if not isinstance(move, Move):
                        raise TypeError(f"a specialist yields Move, and not {type(move).__name__}")
                step = yield from work.attempt(move)
    except StopIteration as end:
        if not step:
            raise declined from None
        return None if end.value is None else str(end.value)
    except PluginFault as fault:
        if step:  # It may have done half of its work, so no model is to try another way, as after a GiveUp.
            raise Halt(Outcome.FAILED, fault.reason) from fault
        if isinstance(fault, PluginHung):
            work.hung.append(specialist)
        UNTOLD_FAULTS.append(f"{fault.reason} Its specialist was skipped.")
        raise declined from fault
    except GiveUp as reason:
        if step:
            raise
        raise declined from reason


def _go_to(work: Work, program: str) -> Doing[None]:
    if window := next((one for one in work.view.windows() if is_of(program, one, work)), None):
        yield from work.must(Focus(title=window.title, program=window.program))
    else:
        yield from switch_to(work, program)
