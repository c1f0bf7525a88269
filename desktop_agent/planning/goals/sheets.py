"""Goals for a spreadsheet. A cell is named by its reference, or by its row's first entry and its column's head."""

import re

from desktop_agent.domain.quotes import MARK
from desktop_agent.expressions.values import as_text
from desktop_agent.planning.goals.changes import says_no_more, take_change
from desktop_agent.planning.goals.grid import Grid
from desktop_agent.planning.goals.sentence import CELL, NAME, NUMBER, Sentence, Span
from desktop_agent.planning.reading.intents import ChangeCell, Choose, Command, Enter, Intent, TableOrder, Value
from desktop_agent.planning.task_work import TaskWork
from desktop_agent.skills.tables.model.addresses import area_of
from desktop_agent.skills.tables.relative import changed

_FUNCTIONS = {
    "SUM": r"sum\w*|total\w*|add(?:s|ed)? up|add .* up",
    "AVERAGE": "average|mean",
    "MAX": "largest|highest|maximum",
    "MIN": "smallest|lowest|minimum",
}
_REMOVING = r"delete\w*|remove\w*|drop|take|rid|erase"


def read_sheet_goal(work: TaskWork, sentence: Sentence) -> list[Intent] | None:
    if (
        sentence.has(r"rename\w*|call\w*|name\w*")
        and sentence.has(r"(?:work)?sheet\d*|tab")
        and not sentence.find(CELL)
    ):
        return _rename_sheet(sentence)
    cells = sentence.find(CELL)
    if len(cells) == 1 and (value := sentence.one_value(f"{MARK}|{NUMBER}|=\\S+")):
        return [_entry(sentence.take(cells[0]), value)]
    grid = Grid(work, sentence.shown)
    columns, rows = _take_names(sentence, grid)
    if function := next((name for name, words in _FUNCTIONS.items() if sentence.says(words)), None):
        return _formula(sentence, function, list(columns), grid)
    if len(cells) == 1:
        reference = sentence.take(cells[0])
        request = re.sub(r"(?i)\b(?:cell|the (?:text|value|contents?) (?:in|of))\b", "", sentence.rest())
        sentence.says(r"\w+")
        return [Choose(reference, words=f"Select {reference}"), Command(request, words=sentence.shown)]
    if not sentence.carried and sentence.says(_REMOVING):
        numbers = list(rows) or [int(sentence.take(span)) for span in sentence.find(r"\brow (?:number )?(\d+)")]
        if len(numbers) != 1 or columns:
            return None
        which: dict[str, object] = {"rows": str(numbers[0])}
        if rows and numbers[0] in grid.layout.rows:  # What stands beside the table then stays.
            which = {"where": f"row_number(row) == {numbers[0]}"}
        return [TableOrder("delete_rows", which, words=f"Delete row {numbers[0]}")]
    if len(rows) == len(columns) == 1 and (value := sentence.one_value(f"{MARK}|{NUMBER}")):
        sentence.says("update|change|set|correct|fix")
        return [_entry(f"{next(iter(columns))}{next(iter(rows))}", value)]
    if not rows and sentence.says(r"(?:last )?(?:row|line|entry|record)|bottom|end|add|append|new"):
        return _new_row(sentence, columns, grid)
    return None


def read_cell_change(work: TaskWork, sentence: Sentence) -> list[Intent] | None:
    if sentence.carried or not (change := take_change(sentence)):
        return None
    references, grid = [sentence.take(span) for span in sentence.find(CELL)], Grid(work, sentence.shown)
    if not references:
        columns, rows = _take_names(sentence, grid)
        references = [f"{column}{row}" for column in columns for row in rows]
    if len(references) != 1 or not says_no_more(sentence):
        return None
    if (area := area_of(references[0])) and (old := grid.sheet.entries.get(area.corner)):
        changed(old.formula or as_text(old.value), change, references[0])
    return [ChangeCell(references[0], change, words=sentence.shown)]


def _take_names(sentence: Sentence, grid: Grid) -> tuple[dict[str, list[Span]], dict[int, list[Span]]]:
    """The columns and the rows that the sentence names."""
    heads = {column: sentence.mentions(head) or sentence.mentions(f"{head}s") for column, head in grid.heads.items()}
    columns = {column: spans for column, spans in heads.items() if spans}
    rows = {row: spans for row, key in grid.keys.items() if (spans := sentence.mentions(key))}
    if len(rows) > 1 and len({grid.keys[row] for row in rows}) == 1:  # Namesakes, which another cell may tell apart.
        others = [
            (row, one) for (column, row), one in grid.cells.items() if row in rows and column != grid.first_column
        ]
        told = {row: rows[row] + spans for row, name in others if name.isalpha() and (spans := sentence.mentions(name))}
        rows = told if len(told) == 1 else rows
    for spans in (*columns.values(), *rows.values()):
        sentence.take(*spans)
    return columns, rows


def _entry(reference: str, value: Value) -> Enter:
    return Enter(value, reference, "whole", words=f"Put {value.shown} in {reference}")


def _rename_sheet(sentence: Sentence) -> list[Intent] | None:
    sentence.says(r"rename\w*|call\w*|name\w*|(?:work)?sheet\d*|tab(?: at the bottom)?")
    names = sentence.find(MARK) or sentence.find_free(NAME) or sentence.find(r"\b(?:to|called|named|it) (\w+)(?= ?;|$)")
    if len(names) != 1:
        return None
    return [TableOrder("rename_sheet", {"name": sentence.take(names[0])}, words=f"Rename the sheet to {names[0].text}")]


def _formula(sentence: Sentence, function: str, columns: list[str], grid: Grid) -> list[Intent] | None:
    ends = sentence.find(rf"{CELL}(?: to | through |:|-| and ){CELL}")
    if ends:
        first, last = re.findall(CELL, sentence.take(ends[0]))
    elif len(columns) == 1 and (rows := grid.layout.rows):
        first, last = f"{columns[0]}{rows[0]}", f"{columns[0]}{rows[-1]}"
    else:
        return None
    places = [sentence.take(span) for span in sentence.find(CELL)]
    if not places and sentence.says("below|under|underneath|beneath|bottom|end"):
        places = [re.sub(r"\d+", lambda row: str(int(row[0]) + 1), last)]
    return [_entry(places[0], Value(f"={function}({first}:{last})"))] if len(places) == 1 else None


def _new_row(sentence: Sentence, named: dict[str, list[Span]], grid: Grid) -> list[Intent] | None:
    """Each value goes under the head that is named just before or after it; with none named, in order."""
    values = sentence.find_free(f"{MARK}|{NUMBER}|{NAME}")
    free, entries = list(grid.heads), {}
    for value in values:
        near = [column for column in free for span in named.get(column, ()) if 0 <= value.start - span.end <= 4]
        if near:
            entries[near[0]] = value
            free.remove(near[0])
    unplaced = [value for value in values if value not in entries.values()]
    if not values or len(unplaced) > len(free) or (unplaced and len(values) != len(grid.heads)):
        return None
    entries |= dict(zip(free, unplaced, strict=False))
    row = {head: sentence.take(entries[column]) for column, head in grid.heads.items() if column in entries}
    return [TableOrder("add_row", {"values": row}, words=f"Add a row with {as_text(row)}")]
