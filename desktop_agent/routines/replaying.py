"""Runs a routine in the one interpreter, once or as a row of a table."""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import count
from typing import Any, Literal

from desktop_agent.domain.events import Planned
from desktop_agent.domain.outcomes import Outcome, Verdict
from desktop_agent.domain.plan import Plan, Routines, SkillCall, Statement
from desktop_agent.domain.planners import CallStarted, Finish, GiveUp, Moves, Running
from desktop_agent.expressions.values import Table, as_text
from desktop_agent.plans.describe import lines_of
from desktop_agent.plans.interpreter import Interpreter, Progress
from desktop_agent.plans.passwords import hide_passwords
from desktop_agent.plans.show_me import ask_to_be_shown
from desktop_agent.routines.contents import ANSWER, recorded_in, results_of
from desktop_agent.routines.repair_notes import with_repairs
from desktop_agent.skills.recorded.calls import as_recorded
from desktop_agent.skills.recorded.replay import Replay
from desktop_agent.skills.work import Doing, Work

SetupChoice = Literal["do", "skip", "if_needed"]


@dataclass(frozen=True)
class Turn:
    """One use of a routine."""

    values: Mapping[str, str]
    setup: SetupChoice = "do"
    dry_run: bool = False
    is_followed: bool = False
    """By another row of the table."""


def replay_moves(routine: Plan, turn: Turn, work: Work, routines: Routines | None = None) -> Moves:
    work.values, work.folder = {**routine.parameters, **turn.values}, routine.folder_
    replay = Replay.of(work)
    replay.follows, replay.is_followed = turn.setup == "skip", turn.is_followed
    first = as_recorded(routine.steps[0])
    skips = turn.setup == "skip" or (turn.setup == "if_needed" and first and replay.can_do(first))
    numbered_routine = _with_step_numbers(routine)
    plan = numbered_routine.model_copy(update={"setup": ()}) if skips else numbered_routine
    hide_passwords(plan, turn.values)
    if turn.dry_run and any(step.target for step in recorded_in(plan.all_steps)):
        yield from _look_at_targets(plan, replay)
    interpreter = Interpreter(work, routines, _Shown())
    try:
        end = yield from _with_repairs_shown(interpreter.run(plan, turn.values), replay)
    except GiveUp as failure:
        failure.reason = re.sub(r"^Line (?=\d)", "Step ", failure.reason)
        raise
    return Finish(_answer(routine, interpreter.scope.values, end.answer))


class _Shown:
    """A routine stays as it is written, but the person may point at what it cannot find."""

    def revise(self, progress: Progress) -> Doing[None]:
        yield from ()

    def mend(self, progress: Progress, failure: GiveUp) -> Doing[Sequence[Statement]]:
        return ask_to_be_shown(progress, failure)

    def doubts(self, progress: Progress) -> Sequence[str]:
        return ()

    def note_verified(self, progress: Progress) -> None:
        pass


def _with_step_numbers(routine: Plan) -> Plan:
    """In place of the lines of its file, which a message would mix up with those of the table."""
    numbers = count(1)

    def renumbered(block: Sequence[Statement]) -> tuple[Statement, ...]:
        return tuple(one.model_copy(update={"line_": next(numbers), **blocks_of(one)}) for one in block)

    def blocks_of(part: Plan | Statement) -> dict[str, tuple[Statement, ...]]:
        return {key: renumbered(one) for key, one in part if isinstance(one, tuple) and not isinstance(part, SkillCall)}

    return routine.model_copy(update=blocks_of(routine))


def _with_repairs_shown(moves: Moves, replay: Replay) -> Moves:
    lines: tuple[str, ...] = ()
    step, notes, index = None, dict[int, list[object]](), 0
    with closing(moves):
        while True:
            try:
                proposal, end = moves.send(step) if step else next(moves), None
            except StopIteration as stop:
                proposal, end = None, stop.value
            if replay.repairs:
                notes.setdefault(index, []).extend(replay.repairs)
            if isinstance(proposal, Planned):
                lines = proposal.subgoals
                yield proposal
            if replay.repairs or (notes and isinstance(proposal, Planned)):
                replay.repairs = []
                noted = (with_repairs(line, notes[at]) if at in notes else line for at, line in enumerate(lines))
                yield Planned(subgoals=tuple(noted))
            if proposal is None:
                return Finish(end.answer if end else None)
            index = proposal.index if isinstance(proposal, CallStarted) else index
            step = None if isinstance(proposal, Planned) else (yield proposal)


def _look_at_targets(plan: Plan, replay: Replay) -> Running[None]:
    lines = lines_of(plan.all_steps)
    yield Planned(subgoals=tuple(map(str, lines)))
    aimed, in_view = [step for step in recorded_in(plan.all_steps) if step.target], 0
    for step in filter(replay.can_do, aimed):
        if (seen := (yield from replay.look_at(step))).verdict is Verdict.AMBIGUOUS:
            raise GiveUp(seen.detail)
        in_view += 1
    steps = sum(line.statement is not None for line in lines)
    counts = f"{in_view} of the {len(aimed)} targets are in the front window now"
    raise GiveUp(f"A dry run sends no input. There are {steps} steps, and {counts}.", Outcome.UNVERIFIED)


def _answer(routine: Plan, values: Mapping[str, Any], stated: str | None) -> str | None:
    """Several values that were read are one JSON object. A whole table is no answer."""
    if (names := results_of(routine)) in ([], [ANSWER]) and stated is not None:
        return stated
    read = {name: as_text(values[name]) for name in names if name in values and not isinstance(values[name], Table)}
    return json.dumps(read, ensure_ascii=False) if len(names) > 1 else next(iter(read.values()), None)
