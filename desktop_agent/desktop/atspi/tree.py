"""Walks a program's accessible tree a level at a time."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from desktop_agent.desktop.atspi.bus import Bus, Call, Node
from desktop_agent.desktop.atspi.vocabulary import Flag, Kind

MOST_CHILDREN = 400
"""Asking a spreadsheet for its millions of cells wedges it, so larger parents are left to the pixels."""
_MOST_NODES = 4000
_WALK_TIMEOUT_S = 6.0
_LEAVES = frozenset({
    Kind.PUSH_BUTTON, Kind.CHECK_BOX, Kind.RADIO_BUTTON, Kind.LABEL, Kind.SLIDER, Kind.SPIN_BUTTON, Kind.STATIC,
})  # fmt: skip


@dataclass(eq=False)
class Branch:
    node: Node
    kind: int
    flags: int
    parent: "Branch | None" = field(default=None, repr=False)
    is_gtk4: bool = False
    """It gives places within the window only, and early versions never say that anything shows."""

    @property
    def is_in_a_page(self) -> bool:
        return any(one.kind == Kind.DOCUMENT_WEB for one in self.lineage())

    def extents_call(self) -> Call:
        return self.node.call("Component.GetExtents", "u", int(self.is_gtk4))

    def lineage(self) -> list["Branch"]:
        """From the top down to this one."""
        return [*(self.parent.lineage() if self.parent else []), self]


def inspect(bus: Bus, nodes: Sequence[tuple[Node, Branch | None]], hidden_too: bool = False) -> list[Branch]:
    states = bus.ask([node.call("Accessible.GetState") for node, _ in nodes])
    flagged = [(*one, state[0] | state[1] << 32) for one, state in zip(nodes, states, strict=True) if state]
    flagged = [
        (node, parent, flags | Flag.SHOWING.value if parent and parent.is_gtk4 and flags & Flag.VISIBLE else flags)
        for node, parent, flags in flagged
    ]
    flagged = [one for one in flagged if hidden_too or one[2] & Flag.SHOWING.value]
    kinds = bus.ask([node.call("Accessible.GetRole") for node, _, _ in flagged])
    return [
        Branch(node, kind, flags, parent, bool(parent and parent.is_gtk4))
        for (node, parent, flags), kind in zip(flagged, kinds, strict=True)
        if kind is not None
    ]


def walk(
    bus: Bus, roots: Sequence[Branch], to_open: Callable[[list[Branch]], list[Branch]], hidden_too: bool = False
) -> list[Branch]:
    """The roots and their descendants, as far as the limits of size and time allow.

    `to_open` chooses, of each level, the branches whose children matter.
    """
    deadline = time.monotonic() + _WALK_TIMEOUT_S
    found = {root.node: root for root in roots}
    level = list(roots)
    while level and len(found) < _MOST_NODES and time.monotonic() < deadline:
        parents = [branch for branch in to_open(level) if not _is_a_leaf(branch)]
        counts = bus.ask([parent.node.get("Accessible.ChildCount") for parent in parents])
        parents = [parent for parent, count in zip(parents, counts, strict=True) if 0 < (count or 0) <= MOST_CHILDREN]
        families = zip(parents, bus.children([parent.node for parent in parents]), strict=True)
        unseen = {child: parent for parent, children in families for child in children if child not in found}
        level = inspect(bus, list(unseen.items())[:_MOST_NODES], hidden_too)
        level = [branch for branch in level if branch.kind != Kind.TOOL_TIP]
        found |= {branch.node: branch for branch in level}
    return list(found.values())


def _is_a_leaf(branch: Branch) -> bool:
    """In a page, a label may hold its field."""
    return branch.kind in _LEAVES and not (branch.kind == Kind.LABEL and branch.is_in_a_page)
