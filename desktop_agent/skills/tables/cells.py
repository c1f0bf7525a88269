"""Spreadsheet cells, reached through the box that names the current cell and read from the formula bar."""

import re

from desktop_agent.domain.actions import Read, Type
from desktop_agent.domain.cells import cell_kind
from desktop_agent.domain.elements import Element, Role
from desktop_agent.domain.expectations import HasValue
from desktop_agent.domain.geometry import Box
from desktop_agent.domain.outcomes import Verdict
from desktop_agent.domain.planners import GiveUp, Move
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.targets import Target
from desktop_agent.domain.text_moves import CellEntry
from desktop_agent.grounding.queries import pinned, same_row, select
from desktop_agent.skills.definition import Effect, skill
from desktop_agent.skills.tables.grid import read_grid
from desktop_agent.skills.tables.relative import SAY_THE_VALUE, changed
from desktop_agent.skills.work import Doing, Work

_CELL = r"[A-Z]{1,3}[1-9]\d{0,6}"
_REFERENCE = re.compile(
    rf"(?:the )?(?:(?:value|number|text|contents?) (?:of|in) )?(?:cells? |range )?({_CELL}(?::{_CELL})?)", re.I
)


def cell_in(phrase: str) -> str | None:
    found = _REFERENCE.fullmatch(re.sub(r" (?:to|through) ", ":", phrase.strip('"')))
    return found[1].upper() if found else None


def name_box(scene: Scene) -> Element | None:
    def names_a_cell(one: Element) -> bool:
        text = (one.value or one.name).replace("l", "1").replace(" ", "")
        is_top_left = one.box.left < scene.region.left + scene.region.width / 8 and one.box.top < scene.region.center.y
        return is_top_left and re.fullmatch(rf"{_CELL}(?::{_CELL})?", text) is not None

    return min(select(scene, names_a_cell), key=lambda one: one.box.top, default=None)


def go_to_cell(work: Work, reference: str, proves: bool = False) -> Doing[None]:
    if not (box := name_box(work.scene)):
        raise GiveUp(f"I see no spreadsheet in which to find {reference}.")
    place = Target(role=box.role, seen_at=box.box, name=box.name)
    if (box.value or box.name) == reference and not proves:
        return
    typing = Type(text=f"{reference}\n", target=place, replace=True)
    yield from work.must(Move(typing, HasValue(target=place, value=reference), proves=proves))
    yield from leave_name_box(work)


def leave_name_box(work: Work) -> Doing[None]:
    """A busy program can give it the focus again after Enter, and what is typed next would be taken for an address."""
    if not work.is_in_clipboard:  # In some spreadsheets Escape forgets what was copied.
        yield from work.tap("escape")


@skill(
    says="Put {text} in {reference}",
    effect=Effect.CHANGES,
    proof="It is read back",
    undo="It is the spreadsheet's to undo",
    examples={},
    is_listed=False,
)
def put_in_cell(work: Work, reference: str, text: str, is_own: bool = True) -> Doing[None]:
    """`is_own` is false for text that was read from a screen or a file, which is never run as a formula."""
    yield from go_to_cell(work, reference)
    kind = cell_kind(text, is_own)
    step = yield from work.prove(CellEntry(Type(text=text), kind=kind)) if text else work.tap("delete")
    work.note_edit(adds=text if kind == "text" or text.isdigit() else "", is_proved_by_file=False)
    if step.verdict is not Verdict.CONFIRMED:
        yield from work.check(HasValue(target=_formula_bar(work), value=text))


@skill(
    says="Change {reference} by {change}",
    effect=Effect.CHANGES,
    proof="It is read back",
    undo="It is the spreadsheet's to undo",
    examples={},
    is_listed=False,
)
def change_cell(work: Work, reference: str, change: str) -> Doing[None]:
    """The old number comes from the formula bar, since the cell may show it rounded, or show a formula's result."""
    yield from go_to_cell(work, reference)
    step = yield from work.must(Read(target=_formula_bar(work)))
    held = (step.value or "").strip()
    if not held and _shown_in(work, reference):
        raise GiveUp(f"I cannot read the number in {reference}; {SAY_THE_VALUE}.")
    yield from put_in_cell(work, reference, changed(held, change, reference))


def read_cell(work: Work, reference: str, proves: bool) -> Doing[str]:
    yield from go_to_cell(work, reference)
    step = yield from work.must(Move(Read(target=_formula_bar(work)), proves=proves))
    if not (step.value or "").startswith("="):
        return step.value or ""
    if not (shown := _shown_in(work, reference)):
        raise GiveUp(f"{reference} holds a formula, and I cannot read its result.")
    return (yield from work.must(Move(Read(target=pinned(shown)), proves=proves))).value or ""


def _shown_in(work: Work, reference: str) -> Element | None:
    column = reference.rstrip("0123456789")
    return read_grid(work.scene).cells.get((column, int(reference[len(column) :])))


def _formula_bar(work: Work) -> Target:
    scene = work.scene
    if not (box := name_box(scene)):
        raise GiveUp("I cannot find the formula bar.")
    row = [one for one in scene.elements if same_row(one.box, box.box) and one.box.left > box.box.right]
    bars = [one for one in row if one.role in (Role.FIELD, Role.TEXT_AREA) and one.box.width > scene.region.width / 3]
    if bars:
        return pinned(bars[0]).model_copy(update={"name": "", "label": ""})
    buttons = [one.box.right for one in row if len(one.name) < 3 or one.role is Role.BUTTON]
    left = max(
        (right for right in buttons if right < scene.region.left + scene.region.width / 3), default=box.box.right
    )
    return Target(role=Role.FIELD, seen_at=Box(left + 4, box.box.top, scene.region.right - 100, box.box.bottom))
