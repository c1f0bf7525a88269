"""A repair is shown in the plan, so that every front end and the stored run have it."""

from collections.abc import Iterable

_MARK = " (repaired: "


def with_repairs(subgoal: str, repairs: Iterable[object]) -> str:
    return f"{subgoal}{_MARK}{'; '.join(map(str, repairs))})"


def repairs_in(plan: Iterable[str]) -> list[str]:
    return [subgoal.rpartition(_MARK)[2][:-1] for subgoal in plan if _MARK in subgoal and subgoal.endswith(")")]
