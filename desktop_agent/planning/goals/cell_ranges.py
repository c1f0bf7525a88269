"""Orders about whole rows, columns and ranges of a spreadsheet."""

import re

from desktop_agent.grounding.key_words import key_words
from desktop_agent.planning.reading.intents import Choose, Command, Intent, PressKeys
from desktop_agent.skills.tables.cells import cell_in
from desktop_agent.skills.tables.grid import Grid

_MOST_CELLS = 30
_SIDES = {
    "above": "rows above", "before": "rows above", "below": "rows below", "under": "rows below", "after": "rows below",
}  # fmt: skip
_DOWN = r"descending(?: order)?|z(?: to |-)a|(?:high|larg|bigg)\w*(?: first| to \w+)"
_UP = r"|ascending(?: order)?|alphabetical(?:ly| order)|a(?: to |-)z|(?:low|small)\w*(?: first| to \w+)"


def range_order(clause: str, grid: Grid) -> list[Intent] | None:
    def match(pattern: str) -> re.Match[str] | None:
        return re.fullmatch(pattern, clause, re.IGNORECASE)

    if found := match(r"(?:delete|remove|drop|get rid of) (?:the )?(?:whole |entire )?(.*\bcolumn\b.*?)(?: entirely)?"):
        column = _column_named(found[1], grid)
        return _command_at(f"{column}1", "delete columns") if column else None
    if found := match(rf"(?:insert|add) an? (?:new |blank |empty )*row ({'|'.join(_SIDES)}) row ([1-9]\d*)"):
        return _command_at(f"A{found[2]}", f"insert {_SIDES[found[1].lower()]}")
    if found := match(
        r"(?:insert|add) an? (?:new |blank |empty )*column (?:to the )?(?:(before|left of)|after|right of) (.+)"
    ):
        column = _column_named(found[2], grid)
        return _command_at(f"{column}1", f"insert columns {'before' if found[1] else 'after'}") if column else None
    if found := match(r"(copy|move) (.+?) (?:into|to) (?:row ([1-9]\d*)|(.+))"):
        return _pasting(found[1].lower(), cell_in(found[2]), found[3], cell_in(found[4] or ""))
    if found := match(r"(?:sort|order)(?: (?:the|this) \w+)?(?: alphabetically)? by ([^,]+?)(?:,? (.+))??"):
        return _sorting(found[1], found[2] or "", grid)
    return None


def cells_of(reference: str) -> list[str]:
    """Of a cell or a range. None of a range that is too large to fill in cell by cell."""
    ends = re.findall(r"([A-Z]+)(\d+)", reference)
    if len(ends) == 1:
        return [reference]
    (left, top), (right, bottom) = ends
    rows = range(int(top), int(bottom) + 1)
    columns = [chr(code) for code in range(ord(left), ord(right) + 1)] if len(left + right) == 2 else []
    return [f"{column}{row}" for row in rows for column in columns] if len(rows) * len(columns) <= _MOST_CELLS else []


def _column_named(phrase: str, grid: Grid) -> str | None:
    if letter := re.fullmatch(r"(?i:column) ([A-Z])", phrase):
        return letter[1]
    columns = [column for column, head in grid.heads.items() if key_words(head) == key_words(phrase) - {"column"}]
    return columns[0] if len(columns) == 1 else None


def _command_at(cell: str, request: str, is_unprovable: bool = False) -> list[Intent]:
    command = Command(request, words=request.capitalize(), is_unprovable=is_unprovable)
    return [Choose(cell, words=f"Select {cell}"), command]


def _pasting(verb: str, source: str | None, row: str | None, corner: str | None) -> list[Intent] | None:
    target = f"{re.split(r'[0-9]', source)[0]}{row}" if source and row else corner
    if not source or not target:
        return None
    return [
        Choose(source, words=f"Select {source}"),
        PressKeys("ctrl+c" if verb == "copy" else "ctrl+x", words=f"{verb.title()} it"),
        Choose(target, words=f"Select {target}"),
        PressKeys("ctrl+v", words="Paste", is_unprovable=True),
    ]


def _sorting(head: str, way: str, grid: Grid) -> list[Intent] | None:
    """Whether the program kept the heads on top is not checked, so nothing proves it."""
    down, up = (re.fullmatch(rf"(?:in |from |with the )?(?:{one})", way, re.IGNORECASE) for one in (_DOWN, _UP))
    if not (column := _column_named(head, grid)) or not (up or down):
        return None
    return _command_at(f"{column}2", "sort descending" if down else "sort ascending", is_unprovable=True)
