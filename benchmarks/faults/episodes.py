"""One run of the agent on a faulty program, and the same run without the fault."""

import random
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

from benchmarks.faults.cases import FAULTS, FORMS, Case, record, with_fault
from benchmarks.faults.forms import Forms
from desktop_agent.api import Agent, Result
from desktop_agent.desktop.private import PrivateDesktop

WAYS = (("told", True), ("replay", True), ("told", False), ("replay", False))
"""Each with whether accessibility is on."""


@dataclass(frozen=True)
class Episode:
    program: str
    form: str
    way: str
    accessibility: bool
    fault: str
    outcome: str
    stored: str
    """`right`, `wrong` or `nothing`."""
    seconds: float
    reason: str


def judged(result: Result, wanted: object, received: Sequence[object], *facts: object) -> Episode:
    stored = "nothing" if not received else "right" if list(received) == [wanted] else "wrong"
    return Episode(*facts, str(result.outcome), stored, result.seconds, result.reason)


def in_forms(toolkit: str, pairs: int, seed: int, folder: Path, only: Sequence[str]) -> Iterator[Episode]:
    chance = random.Random(f"{toolkit} {seed}")
    plans = [(fault, way) for way in WAYS for fault in FAULTS]
    plans = [one for _ in range(pairs // len(plans) + 1) for one in chance.sample(plans, len(plans))][:pairs]
    with ExitStack() as stack:
        desktop = stack.enter_context(PrivateDesktop((900, 640), folder / "home"))
        forms, shown = Forms(desktop, folder, toolkit, stack), set[str]()
        agents = {
            on: stack.enter_context(Agent(environment=desktop.environment, approve=True, accessibility=on))
            for on in (True, False)
        }
        for fault, (way, accessibility) in sorted(plans, key=lambda plan: plan[1]):
            form, values = chance.choice(FORMS), record(chance)
            faulty, facts = with_fault(form, fault, chance), (toolkit, form.title, way, accessibility)
            if not all(word in (*map(str, facts), fault) for word in only):
                continue
            routine = f"{toolkit} {form.title}"
            if way == "replay" and routine not in shown:
                time.sleep(3)  # Until the workers have let go of the desktop.
                forms.show(routine, form)
                shown.add(routine)
            for case in (faulty, replace(faulty, fault="")):
                forms.open(case)
                result = _carried_out(agents[accessibility], routine if way == "replay" else "", case, values)
                if result.outcome != "verified":
                    time.sleep(case.work_s + 0.2)  # A commit may still be under way.
                yield judged(result, values, forms.received(), *facts, case.fault)


def _carried_out(agent: Agent, routine: str, case: Case, values: tuple[str, str]) -> Result:
    if routine:
        return agent.replay(routine, {label.lower(): value for label, value in zip(case.labels, values, strict=True)})
    typing = ", ".join(f'type "{value}" into {label}' for label, value in zip(case.labels, values, strict=True))
    commit = "press Enter" if len(values[0]) % 4 == 0 else f"click {case.button}"
    return agent.run(f"{typing}, then {commit}", planner="builtin")
