"""A table's rows as values for a routine. Every row is checked before the first click."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.plan import Plan
from desktop_agent.domain.wording import listed, quoted
from desktop_agent.routines.tables.columns import check_columns, columns_by_name
from desktop_agent.routines.tables.reading import Table
from desktop_agent.routines.values import check_values, secret_parameters

WITHHELD = "[hidden]"
"""Stands for a secret in the results that are kept in the data folder."""
_SPREADSHEET_ERROR = re.compile(r"#(N/A|REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|SPILL!|UNCALCULATED!|#{3,})|Err:\d{3}")


@dataclass(frozen=True)
class Entry:
    line: int
    cells: tuple[str, ...]
    values: Mapping[str, str]
    key: str
    """Knows the row again after the table has been sorted, or other rows have been added."""
    secrets: tuple[str, ...] = ()


def entries_of(
    table: Table,
    routine: Plan,
    fixed: Mapping[str, str],
    ignored: Collection[str] = (),
    columns: Mapping[str, int] | None = None,
) -> list[Entry]:
    """`columns` has each parameter's column, if they are not to be matched by name."""
    columns = columns_by_name(table, routine, ignored) if columns is None else columns
    check_columns(table, routine, columns, fixed, ignored)
    seen, entries, passwords = Counter[str](), [], secret_parameters(routine) & columns.keys()
    for line, cells in table.rows:
        values, place = {name: cells[column] for name, column in columns.items()}, f"{table.source}, line {line}: "
        if error := next(filter(_SPREADSHEET_ERROR.fullmatch, values.values()), None):
            raise BadInput(f"{place}a formula gives {error}; fix it in a spreadsheet and save the file again.")
        if lost := next((name for name, value in values.items() if WITHHELD in value), None):
            raise BadInput(f"{place}the secret in {quoted(lost)} was not kept; use the original table.")
        check_values(routine, values, place)
        if any(values.values()):
            digest = hashlib.sha256(json.dumps(sorted(values.items())).encode()).hexdigest()[:20]
            seen[digest] += 1
            secrets = tuple(values[name] for name in passwords if values[name])
            entries.append(Entry(line, tuple(cells), values, f"{digest}-{seen[digest]}", secrets))
    if not entries:
        raise BadInput(f"{table.source} has no values under {listed(columns)}; fill some in.")
    return entries
