"""Changes to a plan. Each gives a new one, or raises BadInput if what is left would be no plan."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from desktop_agent.app.plan_forms import Field, enter
from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.plan import Plan, SkillCall
from desktop_agent.expressions.values import ExpressionError
from desktop_agent.plans.mistakes import explained
from desktop_agent.routines.names import names_in, names_set
from desktop_agent.skills.recorded.calls import as_recorded

Data = dict[str, Any]
Address = tuple[tuple[str, int], ...]
"""For each level, the block's key and the place in it. At the top, set-up and steps count as one block."""

TOP = "all"
_BLOCKS = {"for_each": ("steps",), "repeat": ("steps",), "if": ("then", "else"), "try": ("try", "else")}


def with_parameters_declared(plan: Plan, texts: object = None) -> Plan:
    """A new {name} in these texts, or else in the task, becomes a parameter."""
    known, new = {*plan.parameters, *names_set(plan.all_steps)}, {}
    with suppress(ExpressionError):  # The check tells of it.
        used = names_in(plan.task if texts is None else texts)
        new = {name: "" for name in used if name not in known and name.replace("_", "a").isalnum()}
    return plan.model_copy(update={"parameters": plan.parameters | new})


def with_setup(plan: Plan, length: int) -> Plan:
    if length >= len(plan.all_steps):
        raise BadInput("At least one step must be done for every row; keep one.")
    return plan.model_copy(update={"setup": plan.all_steps[:length], "steps": plan.all_steps[length:]})


def with_value(plan: Plan, address: Address, field: Field, shown: object) -> Plan:
    tree = _Tree(plan)
    enter(tree.block(address)[address[-1][1]], field, shown)
    return tree.plan()


def with_step(plan: Plan, after: Address, data: Data) -> tuple[Plan, Address]:
    """After a loop's or a choice's own line, it comes first within that. Gives the new step's address too."""
    tree, (key, at) = _Tree(plan), after[-1]
    inner = _keys_of(tree.block(after)[at]) if at >= 0 else ()
    address = (*after, (inner[0], 0)) if inner else (*after[:-1], (key, at + 1))
    tree.insert(address, dict(data))
    return tree.plan(), address


def without_step(plan: Plan, address: Address) -> Plan:
    tree = _Tree(plan)
    tree.keeping_windows(lambda: tree.take(address))
    return tree.plan()


def with_step_moved(plan: Plan, address: Address, by: int) -> tuple[Plan, Address]:
    """One line up or down, also into and out of loops and choices."""
    tree = _Tree(plan)
    if not (goal := tree.next_place(address, by)):
        return plan, address
    setup_length = tree.setup_length
    tree.keeping_windows(lambda: tree.insert(goal, tree.take(address)))
    if len(goal) == len(address) == 1:
        tree.setup_length = setup_length
    return tree.plan(), goal


def _keys_of(data: Data) -> tuple[str, ...]:
    return () if "do" in data else next((keys for kind, keys in _BLOCKS.items() if kind in data), ())


class _Tree:
    """A plan as plain data that can be changed in place."""

    def __init__(self, plan: Plan) -> None:
        self._plan, self.setup_length = plan, len(plan.setup)
        self._root: Data = {TOP: [one.model_dump(mode="json", exclude_defaults=True) for one in plan.all_steps]}

    def plan(self) -> Plan:
        if not self._root[TOP]:
            raise BadInput("A plan needs at least one step; keep one.")
        try:
            steps = Plan.model_validate({"steps": self._root[TOP]}).steps
        except ValidationError as error:
            fault = error.errors()[0]
            is_a_name = fault["type"] == "string_pattern_mismatch"
            why = "a name is one word, such as total" if is_a_name else explained({**fault, "loc": fault["loc"][-1:]})
            raise BadInput(f"The step stays as it was: {why}.") from error
        return with_setup(self._plan.model_copy(update={"setup": (), "steps": steps}), self.setup_length)

    def block(self, address: Address) -> list[Data]:
        """The one that the address is in."""
        holder = self._root
        for key, at in address[:-1]:
            holder = holder[key][at]
        block: list[Data] = holder.setdefault(address[-1][0], [])
        return block

    def insert(self, address: Address, data: Data) -> None:
        self.setup_length += len(address) == 1 and address[0][1] < self.setup_length
        self.block(address).insert(address[-1][1], data)

    def take(self, address: Address) -> Data:
        self.setup_length -= len(address) == 1 and address[0][1] < self.setup_length
        return self.block(address).pop(address[-1][1])

    def next_place(self, address: Address, by: int) -> Address:
        """As it is once the step has been taken out; empty at the plan's ends."""
        above, (key, at), block = address[:-1], address[-1], self.block(address)
        if 0 <= at + by < len(block):
            if not (keys := _keys_of(block[at + by])):
                return (*above, (key, at + by))
            inner = (keys[0], 0) if by > 0 else (keys[-1], len(block[at + by].get(keys[-1], ())))
            return (*above, (key, min(at, at + by)), inner)
        if not above:
            return ()
        keys = _keys_of(holder := self.block(above)[above[-1][1]])
        if 0 <= (beside := keys.index(key) + by) < len(keys):
            return (*above, (keys[beside], 0 if by > 0 else len(holder.get(keys[beside], ()))))
        return (*above[:-1], (above[-1][0], above[-1][1] + (by > 0)))

    def keeping_windows(self, change: Callable[[], object]) -> None:
        """A recorded call stays in its window, which it may have had from a call that is no longer before it."""
        windows = {id(call): window for call, window in self._windows()}
        change()
        current = None
        for call, _ in list(self._windows()):
            if (window := windows.get(id(call))) and window != current:
                current = call["window"] = window

    def _windows(self) -> Iterator[tuple[Data, Data | None]]:
        window, waiting = None, list(self._root[TOP])
        while waiting:
            data = waiting.pop(0)
            waiting[:0] = [one for key in _keys_of(data) for one in data.get(key, ())]
            if "do" in data and as_recorded(SkillCall.model_validate(data)):
                window = data.get("window") or window
                yield data, window
