"""Orders about whole rows, columns and ranges of a spreadsheet."""

import re

from desktop_agent.grounding.key_words import key_words
from desktop_agent.planning.goals.grid import Grid
from desktop_agent.planning.reading.intents import Intent, TableOrder
from desktop_agent.skills.tables.cells import cell_in

_SIDES = {"above": 0, "before": 0, "below": 1, "under": 1, "after": 1}
_DOWN = r"descending(?: order)?|z(?: to |-)a|(?:high|larg|bigg)\w*(?: first| to \w+)"
_UP = r"|ascending(?: order)?|alphabetical(?:ly| order)|a(?: to |-)z|(?:low|small)\w*(?: first| to \w+)"


def range_order(clause: str, grid: Grid) -> list[Intent] | None:
    def match(pattern: str) -> re.Match[str] | None:
        return re.fullmatch(pattern, clause, re.IGNORECASE)

    def order(skill: str, **arguments: object) -> list[Intent]:
        return [TableOrder(skill, arguments, words=clause)]

    if found := match(r"(?:delete|remove|drop|get rid of) (?:the )?(?:whole |entire )?(.*\bcolumn\b.*?)(?: entirely)?"):
        column = column_named(found[1], grid)
        return order("delete_column", column=column) if column else None
    if found := match(rf"(?:insert|add) an? (?:new |blank |empty )*row ({'|'.join(_SIDES)}) row ([1-9]\d*)"):
        return order("add_row", at=int(found[2]) + _SIDES[found[1].lower()])
    if found := match(
        r"(?:insert|add) an? (?:new |blank |empty )*column (?:to the )?(?:(before|left of)|after|right of) (.+)"
    ):
        column = column_named(found[2], grid)
        return order("add_column", name="", **{"before" if found[1] else "after": column}) if column else None
    if found := match(r"(copy|move) (.+?) (?:into|to) (?:row ([1-9]\d*)|(.+))"):
        source = cell_in(found[2])
        target = f"{re.split(r'[0-9]', source)[0]}{found[3]}" if source and found[3] else cell_in(found[4] or "")
        moves = {"move": True} if found[1].lower() == "move" else {}
        return order("copy_cells", cells=source, to=target, **moves) if source and target else None
    if found := match(r"(?:sort|order)(?: (?:the|this) \w+)?(?: alphabetically)? by ([^,]+?)(?:,? (.+))??"):
        down, up = (re.fullmatch(rf"(?i)(?:in |from |with the )?(?:{one})", found[2] or "") for one in (_DOWN, _UP))
        column = column_named(found[1], grid)
        return order("sort_rows", by=[column], descending=bool(down)) if column and (up or down) else None
    return None


def column_named(phrase: str, grid: Grid) -> str | None:
    """Its head, or its letter."""
    if letter := re.fullmatch(r"(?i:column) ([A-Z])", phrase):
        return letter[1]
    heads = [head for head in grid.heads.values() if key_words(head) == key_words(phrase) - {"column"}]
    return heads[0] if len(heads) == 1 else None
