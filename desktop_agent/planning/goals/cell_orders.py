"""Orders in a spreadsheet in which every word is accounted for. They come before any looser reading."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NoReturn

from desktop_agent.domain.outcomes import Outcome
from desktop_agent.domain.planners import GiveUp
from desktop_agent.domain.quotes import MARK, Quotes, is_quoted
from desktop_agent.domain.wording import folded, listed, quoted
from desktop_agent.grounding.key_words import key_words
from desktop_agent.grounding.queries import menu_bar
from desktop_agent.planning.goals.cell_ranges import range_order
from desktop_agent.planning.goals.grid import Grid
from desktop_agent.planning.reading.arithmetic import expression_in
from desktop_agent.planning.reading.intents import (
    Choose,
    Command,
    Enter,
    FileChange,
    Find,
    Goal,
    Intent,
    ReplaceText,
    ShowSheet,
    TableOrder,
    Value,
)
from desktop_agent.planning.reading.rules import CELL
from desktop_agent.planning.reading.task import read_task
from desktop_agent.planning.task_work import TaskWork
from desktop_agent.skills.tables.cells import cell_in, name_box

_NAMES_NOTHING = key_words("cell column row entry value field one where whose figure")
_HEADING = key_words("header heading head title label")
_ON_A_SHEET = re.compile(
    rf"(?:^|,? )(?:on|in|of) (?:the )?(?:(?:work)?(?:sheet|tab) (?:called |named )?(?P<after>{MARK}|(?-i:[A-Z])\w*)"
    rf"|(?P<before>{MARK}|(?-i:[A-Z\d])\w*) (?:(?:work)?sheet|tab)|(?P<usual>sheet\d+))\b,?"
    rf"|^(?:go|switch) to (?:the )?(?P<visited>{MARK}|\w+) (?:sheet|tab)$",
    re.IGNORECASE,
)
_STYLE = r"(?P<style>bold|italic|underlined?)s?"
_DESCRIBES = re.compile(
    r"^(?:it|that|the|an?)\b|\b(?:for|in|on|of|at|where|as|than|but|not)\b|, |['’]s\b", re.IGNORECASE
)


def exact_cell_order(work: TaskWork, intent: Intent) -> list[Intent] | None:
    is_open = isinstance(intent, Goal) and not intent.carries
    is_given = isinstance(intent, Enter) and intent.value.source == "given"
    if not (is_open or is_given or isinstance(intent, Command | ReplaceText | FileChange)):
        return None
    if not menu_bar(work.scene) or not name_box(work.scene):
        return None
    quotes = Quotes("; ".join(intent.clauses) if isinstance(intent, Goal) else re.sub(r" \(\d+\)$", "", intent.words))
    is_one_of_several = bool(re.search(r" \(\d+\)$", intent.words))
    if isinstance(intent, Enter) and is_one_of_several and not _ON_A_SHEET.search(quotes.marked):
        quotes = Quotes(f'set {intent.control} to "{intent.value.text}"')
    elif (found := _ON_A_SHEET.search(quotes.marked)) and ";" not in quotes.marked[: found.start()]:
        return _refusal(quotes) if is_one_of_several else _on_a_sheet(work, quotes, found)
    reference = cell_in(intent.control) if isinstance(intent, Enter) else None
    is_plain = isinstance(intent, Enter) and reference and not re.search(CELL, intent.value.text)
    if is_plain or (isinstance(intent, Enter) and intent.value.text.startswith("=")):
        return None
    steps = next(filter(None, _readings(quotes.marked, quotes, Grid(work, intent.words))), None)
    return steps and [replace(step, is_a_guess=step.is_a_guess or intent.is_a_guess) for step in steps]


def _refusal(quotes: Quotes) -> NoReturn:
    raise GiveUp(f'Say the sheet first, as in "go to the April sheet", and then {quoted(quotes.shown(quotes.marked))}.')


def _on_a_sheet(work: TaskWork, quotes: Quotes, found: re.Match[str]) -> list[Intent]:
    name = quotes.plain(found[found.lastindex or 0])
    rest = quotes.shown(f"{quotes.marked[: found.start()]} {quotes.marked[found.end() :]}")
    steps = read_task(rest, lambda program: bool(work.view.applications(program))) if rest else []
    return [ShowSheet(name, words=f"Go to the sheet {name}"), *steps]


def _readings(clause: str, quotes: Quotes, grid: Grid) -> Iterator[list[Intent] | None]:
    def match(pattern: str) -> re.Match[str] | None:
        return re.fullmatch(pattern, clause, re.IGNORECASE)

    for pattern in (
        r"(?:set|change|update|correct|make|rename) (?P<place>.+?)(?: from \S+)? to(?: be| say| read)? (?P<value>.+)",
        r"(?:put|type|enter|write|record) (?P<value>.+?) (?:in|into|as|under|for) (?P<place>.+)",
        r"(?:in|into|for) (?P<place>.+?),? (?:put|type|enter|write|calculate|work out) (?P<value>.+)",
        r"in (?P<place>.+?),? (?P<value>(?:multiply|divide|add|subtract) .+)",
        r"(?P<value>(?:multiply|divide|subtract) .+) (?:in|into) (?P<place>.+)",
        r"fill(?: in)? (?P<place>.+?) with (?P<value>.+)",
        r"(?P<place>.+?) (?:should|must|ought to|needs to|has to) (?:be|say|read) (?P<value>.+?)(?: instead)?",
        r"(?:set|change|update) (?P<place>.+?) to (?P<value>.+?) (?P<row>(?:for|in the row) .+)",
    ):
        if found := match(pattern):
            value = _value(found["value"], quotes, grid)
            more = "heading" if match("rename .*") else found.groupdict().get("row", "")
            cell = value and _cell_named(quotes.plain(f"{found['place']} {more}"), grid)
            yield [_entry(cell, value)] if cell and value else None
    if found := match(r"(?:mark|flag) (?P<row>.+?) as (?P<value>.+)"):
        yield _marking(quotes.plain(found["row"]), quotes.plain(found["value"]), grid)
    if found := match(r"give (?P<row>.+) the same (?P<head>.+) as (?P<model>.+)"):
        cell, model = (_cell_named(quotes.plain(f"{found[one]} {found['head']}"), grid) for one in ("row", "model"))
        reading = Find(model or "", is_question=False, words=f"Read {model}")
        yield (
            [reading, Enter(Value("", "carried"), cell, "whole", words=f"Put it in {cell}")] if cell and model else None
        )
    if found := match(r"(?:clear|empty|blank|erase|delete|remove)(?: out)? (?:the contents? of )?(.+)"):
        cell = _cell_named(quotes.plain(found[1]), grid)
        yield [_entry(cell, "")] if cell else None
    if found := match(rf"(?:make|put|set|format) (?P<place>.+?) (?:in |to |as )?{_STYLE}") or match(
        rf"{_STYLE} (?P<place>.+)"
    ):
        place, style = _range_named(quotes.plain(found["place"]), grid), found["style"].lower().replace("lined", "line")
        if place and not grid.sheet.is_exact:
            yield [Choose(place, words=f"Select {place}"), Command(style, words=f"Make it {style}")]
        yield [TableOrder("format_cells", {"cells": place, style: True}, words=clause)] if place else None
    yield range_order(quotes.plain(clause), grid)


def _entry(cell: str, text: str) -> Intent:
    return Enter(Value(text), cell, "whole", words=f'Put "{text}" in {cell}' if text else f"Clear {cell}")


def _marking(row: str, value: str, grid: Grid) -> list[Intent] | None:
    """The column is the one that holds such a value already, or else the one for a status."""
    alike = {column: text for (column, _), text in grid.cells.items() if folded(text) == folded(value)}
    alike = alike or {column: value for column, head in grid.heads.items() if folded(head) in ("status", "state")}
    rows = _rows_holding(key_words(row) - _NAMES_NOTHING, grid)
    if len(alike) != 1 or len(rows) != 1 or not value[:1].isalpha():
        return None
    return [_entry(f"{column}{rows[0]}", text) for column, text in alike.items()]


def _value(words: str, quotes: Quotes, grid: Grid) -> str | None:
    """None where unquoted words may describe the value, and not be it."""
    if is_quoted(words):
        return quotes.plain(words)
    if re.search(rf"\b{CELL}\b", words):
        return _formula(words)
    return None if re.search(MARK, words) or _DESCRIBES.search(words) else words


def _formula(words: str) -> str | None:
    """Sums are read with numbers in them, so each reference stands in as a number that nobody writes."""
    references = re.findall(rf"\b{CELL}\b", words)
    words = re.sub(r"(?i)^a formula (?:for|that (?:calculates|gives)|to calculate|with|of|that|to) ", "", words)
    words = re.sub(r"(?i),? (?:with|using|as) a formula$", "", words)
    words = re.sub(r"^(divide|add|subtract)s", r"\1", re.sub("^multiplies", "multiply", words))
    numbered = re.sub(rf"\b{CELL}\b", lambda one: f"9{references.index(one[0]):03}99999", words)
    if re.search(r"\b(?:sum|total|average|mean)\b", words) or not (expression := expression_in(numbered)):
        return None
    return "=" + re.sub(r"9(\d{3})99999", lambda one: references[int(one[1])], expression).replace(" ", "")


def _cell_named(phrase: str, grid: Grid) -> str | None:
    """Raises GiveUp if several rows fit."""
    if reference := cell_in(phrase.strip()):
        return reference
    wanted = key_words(phrase)
    columns = [column for column, head in grid.heads.items() if key_words(head) and key_words(head) <= wanted]
    columns = sorted(columns, key=lambda column: -len(key_words(grid.heads[column])))[:1] if len(columns) < 3 else []
    rest = wanted - _NAMES_NOTHING - (key_words(grid.heads[columns[0]]) if columns else set())
    if columns and rest and rest <= _HEADING:
        return f"{columns[0]}{grid.layout.head_row}"
    rows = _rows_holding(rest, grid) if rest else []
    if len(rows) > 1 and columns:
        raise GiveUp(
            f"{quoted(phrase.strip())} fits rows {listed(map(str, rows[:6]))}; say which cell.", Outcome.NEEDS_ANSWER
        )
    return f"{columns[0]}{rows[0]}" if columns and rows else None


def _rows_holding(words: frozenset[str], grid: Grid) -> list[int]:
    """Those whose cells, each taken whole, make up the words."""
    said: dict[int, set[str]] = {}
    for (_, row), cell in grid.cells.items():
        if key_words(cell) <= words:
            said.setdefault(row, set()).update(key_words(cell))
    return sorted(row for row, found in said.items() if found == words)


def _range_named(phrase: str, grid: Grid) -> str | None:
    columns, wanted = list(grid.heads), key_words(phrase) - key_words("cell text all")
    if reference := cell_in(phrase):
        return reference
    if not columns:
        return None
    number = re.fullmatch(r"(?:the |all of )?row (\d+)", phrase, re.IGNORECASE)
    is_heads = (
        wanted
        and wanted - key_words("row column") <= _HEADING | key_words("first top")
        and wanted != key_words("first column")
    )
    rows = (
        [int(number[1])] if number else [grid.layout.head_row] if is_heads and wanted - key_words("row column") else []
    )
    rows = rows or (_rows_holding(wanted - {"row"}, grid) if "row" in wanted else [])
    if len(rows) == 1:
        return f"{columns[0]}{rows[0]}:{columns[-1]}{rows[0]}"
    return _cell_named(phrase, grid)
