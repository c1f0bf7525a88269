"""Reads the details of walked branches into Controls."""

import re
from collections.abc import Sequence
from typing import Any

from desktop_agent.desktop.atspi.bus import Bus, Call, Node
from desktop_agent.desktop.atspi.calibration import Calibration, Extents
from desktop_agent.desktop.atspi.segments import segmented_fields
from desktop_agent.desktop.atspi.tree import Branch
from desktop_agent.desktop.atspi.vocabulary import Flag, Kind, role_of, states_of
from desktop_agent.domain.desktop import Control
from desktop_agent.domain.elements import TAKES_TYPING, Role, State

_MOST_CHARACTERS = 200_000
_LABELLED_BY = 2
_LABELLED = TAKES_TYPING | {Role.DROP_DOWN, Role.SLIDER}
_MENUS = (Kind.MENU, Kind.POPUP_MENU)
_CLASS_NAME = re.compile(r"(?:Gtk|Adw)[A-Z]\w+")
"""What GTK 4 calls a control that has no name."""
_EMBEDDED_OBJECT = "\ufffc"


def read_controls(bus: Bus, branches: Sequence[Branch], calibration: Calibration) -> list[Control]:
    """The first branch is the window; any other root is a popup."""
    roles = {branch: role for branch in branches if (role := role_of(branch.kind, branch.flags))}
    # GTK 4 reports a popover's entries about a row off, so they are left to the pixels.
    roles = {
        one: role for one, role in roles.items() if not (one.is_gtk4 and any(it.kind in _MENUS for it in one.lineage()))
    }
    extents = _ask_each(bus, {branch: branch.extents_call() for branch in roles})
    roles = {branch: role for branch, role in roles.items() if _has_place(extents[branch])}
    # A label that holds its field has the field's value in its name, and the field in its box.
    holders = {outer for branch, role in roles.items() if role is not Role.TEXT for outer in branch.lineage()[:-1]}
    roles = {branch: role for branch, role in roles.items() if not (role is Role.TEXT and branch in holders)}
    segmented = {one.parts[0]: one for one in segmented_fields(bus, list(roles))}
    for first, field in segmented.items():
        extents[first] = _around([extents[part] for part in field.parts])
        signs = [branch for branch in roles if branch.parent is first.parent and branch.kind == Kind.STATIC]
        roles = {one: role for one, role in roles.items() if one not in (*field.parts, *signs)} | {first: Role.FIELD}
    pages = _page_calibrations(bus, branches, calibration)
    names = _ask_each(bus, {branch: branch.node.get("Accessible.Name") for branch in roles})
    tips = _ask_each(bus, {b: b.node.get("Accessible.Description") for b in roles if roles[b] is not Role.TEXT})
    labels = _labels(bus, [branch for branch, role in roles.items() if role in _LABELLED])
    nameless = [b for b, role in roles.items() if role in (Role.TEXT, Role.ITEM) and not names[b]]
    texts = _texts(bus, [branch for branch, role in roles.items() if role in TAKES_TYPING] + nameless)
    numbers = _ask_each(bus, {b: b.node.get("Value.CurrentValue") for b in roles if roles[b] is Role.SLIDER})
    texts |= _chosen(bus, [b for b, role in roles.items() if role is Role.DROP_DOWN and b.is_in_a_page])
    controls = []
    for branch, role in roles.items():
        name, value, tip = (names[branch] or "").strip(), texts.get(branch), (tips.get(branch) or "").strip()
        states = states_of(branch.kind, branch.flags)
        if branch.is_gtk4 and _CLASS_NAME.fullmatch(name):
            if role is Role.BUTTON and any(outer.kind == Kind.COMBO_BOX for outer in branch.lineage()):
                continue
            name = ""
        if whole := segmented.get(branch):
            name, value, tip = _caption(bus, whole.owner), whole.value, whole.layout
            has_focus = any(part.flags & Flag.FOCUSED for part in whole.parts)
            states = states & {State.DISABLED} | {State.SEGMENTED, *[State.FOCUSED] * has_focus}
        if role in (Role.TEXT, Role.ITEM):
            name, value = name or (value or "").strip(), None
        elif numbers.get(branch) is not None:
            value = f"{numbers[branch]:g}"
        if not name and role in (Role.TEXT, Role.ITEM, Role.ICON, Role.MENU, Role.MENU_ITEM):
            continue
        top, *between = branch.lineage()[:-1] or [branch]
        if role is Role.TEXT and any(name == (names.get(outer) or "").strip() for outer in between):
            continue  # The words of a link or a button, once more.
        units = next((pages[outer] for outer in between if outer in pages), calibration)
        controls.append(
            Control(
                role,
                units.rect(extents[branch]),
                name,
                labels.get(branch, ""),
                value,
                tip,
                states,
                group=(branch.parent or branch).node.path,
                in_popup=top is not branches[0] or any(_opens_popup(ancestor, branch) for ancestor in between),
            )
        )
    return controls


def _around(extents: Sequence[Extents]) -> Extents:
    left, top = min(one[0] for one in extents), min(one[1] for one in extents)
    return left, top, max(x + w for x, _, w, _ in extents) - left, max(y + h for _, y, _, h in extents) - top


def _caption(bus: Bus, owner: Branch | None) -> str:
    if not owner:
        return ""
    if owner.kind == Kind.LABEL:
        return _texts(bus, [owner]).get(owner, "").strip()
    return str(bus.ask([owner.node.get("Accessible.Name")])[0] or "").strip()


def _page_calibrations(bus: Bus, branches: Sequence[Branch], window: Calibration) -> dict[Branch, Calibration]:
    """A browser may report its page in other units than its window; the page fills the panel that holds it."""
    found = {}
    for page in branches:
        if page.kind == Kind.DOCUMENT_WEB and page.parent:
            own, panel = bus.ask([one.node.call("Component.GetExtents", "u", 0) for one in (page, page.parent)])
            if _has_place(own) and _has_place(panel) and own[2] > 1.1 * panel[2]:
                area = window.rect(panel)
                found[page] = Calibration(own, area, area.width / own[2], misfit=0)
    return found


def _opens_popup(ancestor: Branch, branch: Branch) -> bool:
    return ancestor.kind in _MENUS or (ancestor.kind == Kind.COMBO_BOX and branch.kind == Kind.LIST_ITEM)


def _has_place(extents: Sequence[int] | None) -> bool:
    # GTK puts what is not on screen at x = -2147483648.
    return extents is not None and extents[2] > 1 and extents[3] > 1 and min(extents[:2]) > -100_000


def _ask_each(bus: Bus, calls: dict[Branch, Call]) -> dict[Branch, Any]:
    return dict(zip(calls, bus.ask(list(calls.values())), strict=True))


def _texts(bus: Bus, branches: Sequence[Branch]) -> dict[Branch, str]:
    lengths = _ask_each(bus, {branch: branch.node.get("Text.CharacterCount") for branch in branches})
    readable = [branch for branch, length in lengths.items() if length is not None and length <= _MOST_CHARACTERS]
    ends = {branch: lengths[branch] if branch.is_gtk4 else -1 for branch in readable}
    texts = _ask_each(bus, {branch: branch.node.call("Text.GetText", "ii", 0, ends[branch]) for branch in readable})
    return {branch: text.replace(_EMBEDDED_OBJECT, "") for branch, text in texts.items() if text is not None}


def _chosen(bus: Bus, lists: Sequence[Branch]) -> dict[Branch, str]:
    """In a page, a list's name is its label. Its choice is selected in it, or in the menu within it."""
    holders = _ask_each(bus, {branch: branch.node.call("Accessible.GetChildAtIndex", "i", 0) for branch in lists})
    found: dict[Branch, str] = {}
    for nodes in ({one: one.node for one in lists}, {one: Node(*inner) for one, inner in holders.items() if inner}):
        calls = {
            one: node.call("Selection.GetSelectedChild", "i", 0) for one, node in nodes.items() if one not in found
        }
        options = {one: Node(*option).get("Accessible.Name") for one, option in _ask_each(bus, calls).items() if option}
        found |= {one: name for one, name in _ask_each(bus, options).items() if name}
    return found


def _labels(bus: Bus, branches: Sequence[Branch]) -> dict[Branch, str]:
    relations = _ask_each(bus, {branch: branch.node.call("Accessible.GetRelationSet") for branch in branches})
    captions = {
        branch: Node(*others[0])
        for branch, found in relations.items()
        for kind, others in found or ()
        if kind == _LABELLED_BY and others
    }
    # In a page the text is the label's own words, and the name has those of the field in it too.
    calls = {
        branch: node.call("Text.GetText", "ii", 0, -1) if branch.is_in_a_page else node.get("Accessible.Name")
        for branch, node in captions.items()
    }
    names = {branch: (name or "").replace(_EMBEDDED_OBJECT, "") for branch, name in _ask_each(bus, calls).items()}
    return {branch: name.strip() for branch, name in names.items() if name.strip()}
