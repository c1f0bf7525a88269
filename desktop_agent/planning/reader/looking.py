"""Gathers the facts of the window in front. It changes no data."""

import re
from collections import Counter
from contextlib import suppress
from typing import Any

from desktop_agent.domain.elements import Element, Role
from desktop_agent.domain.planners import GiveUp
from desktop_agent.domain.scenes import Scene
from desktop_agent.domain.secrecy import secrecy
from desktop_agent.domain.told_passwords import notice_password_fields
from desktop_agent.expressions.values import ExpressionError, NotKnown, Table, as_text, date_of
from desktop_agent.grounding.queries import HOLDS_A_VALUE, controls, in_reading_order, page_part, reported_or_seen
from desktop_agent.planning.reader.facts import WindowFacts
from desktop_agent.planning.window_kinds import FORMS, front_kind, kind_of
from desktop_agent.plans.rehearsal import only_looking
from desktop_agent.skills.files.places import shown_folder
from desktop_agent.skills.files.tree import Tree
from desktop_agent.skills.lists.rows import read_list
from desktop_agent.skills.tables.queries import read_table
from desktop_agent.skills.text.document import Document, Kind
from desktop_agent.skills.text.passages import heading_rank, title_of
from desktop_agent.skills.text.reader import text_without_input, the_document
from desktop_agent.skills.work import Doing, Work

TEXTS = ("text", "document", "slides")
_MOST_VALUES = 5000
_LONGEST_VALUE = 200
_FEWEST_ROWS = 3


def glance(work: Work) -> Doing[tuple[WindowFacts, bool]]:
    """And whether that is all. A text is not selected and copied for this, since that would move the caret."""
    kind, scene = front_kind(work), work.scene
    if not (window := scene.window):
        return WindowFacts(), True
    shared = [one for one in work.view.windows() if not secrecy().is_private(one)]
    others = {_short(one.title): kind_of(one, work) for one in shared if one.id != window.id and one.title}
    facts = WindowFacts(kind=kind, title=_short(window.title), others=others)
    if kind in FORMS or scene.popups:
        facts = _with_controls(facts, page_part(scene))
    if window not in shared or scene.popups:
        return facts, True
    if kind == "sheet":
        return (yield from _with_table(work, facts)), True
    if kind == "files":
        return _with_files(work, facts), True
    if kind in TEXTS:
        text = text_without_input(work, window)
        return (facts, False) if text is None else (_with_document(facts, Document.of(text)), True)
    if kind == "page" and _may_show_a_list(page_part(scene)):
        table = yield from _read(work, read_list, pages="this")
        facts = _with_columns(facts, table) if table and len(table) > 1 and len(table.heads.names) > 1 else facts
    return facts, True


def with_whole_text(work: Work, facts: WindowFacts) -> Doing[WindowFacts]:
    document = yield from _read(work, the_document)
    return _with_document(facts, document) if document else facts


def _read(work: Work, reading: Any, **arguments: object) -> Doing[Any]:
    """None where the window has no such thing. The skill that needs it will say why."""
    with suppress(GiveUp, NotKnown, ExpressionError):
        return (yield from only_looking(reading(work.for_a_rehearsal(), **arguments), work.view.is_dry_run))
    return None


def _short(title: str) -> str:
    """Without the program's name, the folder, and the mark of unsaved work."""
    own = re.split(r" [-—–] (?!.* [-—–] )", title)[0].strip("*• ")
    return own.rstrip("/").rpartition("/")[2] or own if own.startswith(("/", "~")) else own


def _with_table(work: Work, facts: WindowFacts) -> Doing[WindowFacts]:
    scene = work.scene
    tabs = [one.name for one in scene.accessible if one.role is Role.TAB and one.box.top > scene.region.center.y]
    facts = facts.model_copy(update={"sheets": tuple(tabs) * (len(tabs) > 1)})
    table = yield from _read(work, read_table)
    return facts if table is None else _with_columns(facts, table)


def _with_columns(facts: WindowFacts, table: Table) -> WindowFacts:
    def words(cell: object) -> str:
        with suppress(ExpressionError):
            cell = date_of(cell) or cell
        return as_text(cell).strip()

    columns = {}
    for at, head in enumerate(table.heads.names):
        distinct = dict.fromkeys(row.cells[at] for row in table if at < len(row.cells))
        columns[head] = tuple(one for one in map(words, list(distinct)[:_MOST_VALUES]) if 0 < len(one) < _LONGEST_VALUE)
    return facts.model_copy(update={"columns": columns})


def _with_files(work: Work, facts: WindowFacts) -> WindowFacts:
    with suppress(GiveUp):
        if folder := shown_folder(work):
            entries = [one for one in Tree().inside(folder) if not one.path.name.startswith(".")][:_MOST_VALUES]
            files = tuple(one.path.name + "/" * one.is_folder for one in entries)
            return facts.model_copy(update={"title": folder.name, "files": files})
    return facts


def _with_document(facts: WindowFacts, document: Document) -> WindowFacts:
    lines = {at: line.text.strip() for at, line in enumerate(document.lines[:_MOST_VALUES]) if line.text.strip()}
    if document.kind is Kind.SLIDES:
        sections = [title_of(document, number) for number in range(len(document.slides))]
        rest = [text for text in lines.values() if text not in sections]
    else:
        heads = {at for at in lines if heading_rank(document, at)}
        sections = [lines[at].strip("[]#: ") for at in sorted(heads)]
        rest = [text for at, text in lines.items() if at not in heads]
    return facts.model_copy(update={"sections": tuple(filter(None, sections)), "lines": tuple(rest)})


def _with_controls(facts: WindowFacts, scene: Scene) -> WindowFacts:
    def names(elements: list[Element], is_labelled: bool = False) -> tuple[str, ...]:
        texts = ((one.label if is_labelled else "") or one.name or one.label or one.description for one in elements)
        return tuple(dict.fromkeys(name for text in texts if (name := text.strip(" :*"))))

    notice_password_fields(reported_or_seen(scene))
    ticks, others = (Role.CHECK_BOX, Role.RADIO), (Role.TAB, Role.LINK, Role.MENU_ITEM)
    found = {
        "fields": names(controls(scene, HOLDS_A_VALUE - set(ticks)), is_labelled=True),
        "ticks": names(controls(scene, ticks)),
        "buttons": names([*controls(scene, [Role.BUTTON]), *controls(scene, others)]),
    }
    return facts.model_copy(update=found)


def _may_show_a_list(scene: Scene) -> bool:
    elements = in_reading_order(reported_or_seen(scene))
    pressed = Counter(one.name for one in elements if one.role in (Role.BUTTON, Role.LINK) and one.name)
    has_table = any(one.role in (Role.TABLE, Role.ITEM) for one in elements)
    return has_table or max(pressed.values(), default=0) >= _FEWEST_ROWS or not controls(scene, HOLDS_A_VALUE)
