"""What a model is told of the window: a table's heads and size, a document's start, a form's fields and choices."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from desktop_agent.domain.actions import Click
from desktop_agent.domain.elements import Role, State
from desktop_agent.domain.planners import GiveUp, Move
from desktop_agent.domain.secrecy import secrecy
from desktop_agent.expressions.values import ExpressionError, NotKnown, Table, as_text
from desktop_agent.grounding.queries import controls, menu_bar, page_part, pinned, popup_entries, text_of
from desktop_agent.planning.model.limits import Limits
from desktop_agent.planning.model.listing import as_data, list_screen
from desktop_agent.plans.rehearsal import only_looking
from desktop_agent.skills.catalogue import catalogue
from desktop_agent.skills.files.places import shown_folder
from desktop_agent.skills.menus.navigation import close_menus
from desktop_agent.skills.programs.windows import belongs_to
from desktop_agent.skills.tables.cells import name_box
from desktop_agent.skills.work import Doing, Work

_MOST_LISTS_OPENED = 6
_MOST_CHOICES = 25
_MOST_SHEETS = 4
_MOST_DISTINCT_VALUES = 8
_LONGEST_CELL = 60


@dataclass(frozen=True)
class Digest:
    text: str
    names: tuple[str, ...] = ()
    """Heads, labels and menus: what stays the same when the data is other."""


def digest_of(work: Work, limits: Limits) -> Doing[Digest]:
    """It may select, copy and open lists, and changes no data."""
    scene = work.scene
    if not (window := scene.window):
        return Digest("No window is open.")
    if secrecy().is_private(window):
        return Digest(f"A private window of {window.program}. Nothing in it may be shown to you.")
    heading = f"{'Dialog' if window.is_dialog else 'Window'} {as_data(window.title)} of {window.program}."
    if not window.is_dialog and not scene.popups and (thing := (yield from _thing(work, limits))):
        menus = [text_of(one) for one in menu_bar(work.scene)]
        lines = [heading, f"Its menus: {', '.join(map(as_data, menus))}." * bool(menus), thing.text]
        return Digest("\n".join(filter(None, lines)), (*thing.names, *menus))
    listing, choices = list_screen(page_part(scene), limits), (yield from _choices(work))
    rows = (yield from _read(work, "read_list", pages="this")) if belongs_to(work, window, "browser") else None
    if isinstance(rows, Table) and len(rows) > 1 and len(rows.heads.names) > 1:
        choices.append(_table_digest("What read_list gives for this page alone", rows, replace(limits, rows=3)).text)
    names = [
        text for one in listing.elements if one.role not in (Role.TEXT, Role.ITEM) for text in (one.name, one.label)
    ]
    return Digest("\n".join([heading, "On show, from the top:", str(listing), *choices]), tuple(names))


def _thing(work: Work, limits: Limits) -> Doing[Digest | None]:
    if belongs_to(work, work.scene.window, "spreadsheet") or name_box(work.scene):
        return (yield from _workbook(work, limits))
    if folder := shown_folder(work):
        files = yield from _read(work, "list_files")
        many = replace(limits, rows=5 * limits.rows)
        return _table_digest(f"The folder {as_data(str(folder))}", files, many) if isinstance(files, Table) else None
    if not menu_bar(work.scene):
        return None
    if isinstance(slides := (yield from _read(work, "read_slides")), Table):
        return _table_digest("A presentation's slides", slides, replace(limits, rows=5 * limits.rows))
    if controls(work.scene, [Role.TEXT_AREA]) and isinstance(text := (yield from _read(work, "read_text")), str):
        start = secrecy().redact(text[: 2 * limits.value_characters])[: limits.value_characters]
        size = f"A document of {len(text.splitlines()):,} lines and {len(text):,} characters."
        return Digest(f"{size} {'It starts' if len(text) > len(start) else 'All of it'}: {as_data(start, len(start))}")
    return None


def _workbook(work: Work, limits: Limits) -> Doing[Digest | None]:
    scene = work.scene
    tabs = [one for one in scene.accessible if one.role is Role.TAB and one.box.top > scene.region.center.y]
    others = [one.name for one in tabs if State.SELECTED not in one.states and len(tabs) > 1][:_MOST_SHEETS]
    parts = [Digest(f"Its sheets: {', '.join(as_data(one.name) for one in tabs)}.")] * (len(tabs) > 1)
    for name in ("", *others):
        if isinstance(table := (yield from _read(work, "read_table", sheet=name)), Table):
            what = f"The table on the sheet {as_data(name)}" if name else "The table of the sheet on show"
            parts.append(_table_digest(what, table, replace(limits, rows=3) if name else limits))
    names = tuple(name for one in parts for name in one.names)
    return Digest("\n".join(one.text for one in parts), (*names, *(one.name for one in tabs))) if parts else None


def _read(work: Work, name: str, **arguments: object) -> Doing[Any]:
    """None where the window has no such thing."""
    looking = work.for_a_rehearsal()
    with suppress(GiveUp, NotKnown, ExpressionError):
        if skill := catalogue().get(name):
            return (yield from only_looking(skill.function(looking, **arguments), work.view.is_dry_run))
    return None


def _table_digest(what: str, table: Table, limits: Limits) -> Digest:
    def line(cells: Iterable[object]) -> str:
        return ", ".join(as_data(secrecy().redact(as_text(one)), _LONGEST_CELL) for one in cells)

    is_cut = len(table) > limits.rows + 2
    rows = [f"{row.number}: {line(row.cells)}" for row in ([*table[: limits.rows], *table[-2:]] if is_cut else table)]
    rows[limits.rows : limits.rows] = [f"({len(table) - limits.rows - 2:,} rows are left out here)"] * is_cut
    kinds = []
    for place, head in enumerate(table.heads.names if is_cut else ()):
        values = dict.fromkeys(as_text(row.cells[place]) for row in table if place < len(row.cells))
        kinds += [f"{as_data(head)} has only: {line(values)}"] * (len(values) <= _MOST_DISTINCT_VALUES)
    lines = [f"{what}, {len(table):,} rows. Columns: {line(table.heads.names)}", *rows, *kinds]
    return Digest("\n".join(lines)[: limits.screen_characters], table.heads.names)


def _choices(work: Work) -> Doing[list[str]]:
    """A closed list does not tell its options."""
    lines = []
    is_a_form = not (work.view.is_dry_run or work.scene.popups or menu_bar(work.scene))
    for control in controls(page_part(work.scene), [Role.DROP_DOWN])[: _MOST_LISTS_OPENED * is_a_form]:
        if control.source == "accessibility":  # Pixels can take a button for a list.
            yield from work.attempt(Move(Click(target=pinned(control)), is_probe=True, patience_s=1, mends=True))
            options = [text_of(one) for one in work.view.wait_until(lambda: popup_entries(work.scene) or None, 1) or ()]
            yield from close_menus(work)
            shown = ", ".join(map(as_data, options[:_MOST_CHOICES])) + ", …" * (len(options) > _MOST_CHOICES)
            lines += [f"{as_data(control.label or control.title)} offers: {shown}"] * bool(options)
    return lines
