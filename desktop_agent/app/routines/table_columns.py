"""Opens a table for a person to match its columns with a routine's parameters, and remembers how they did."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from desktop_agent.domain.files import write_atomically
from desktop_agent.domain.folders import Folders
from desktop_agent.domain.plan import Plan
from desktop_agent.domain.versioned import warn_if_newer
from desktop_agent.routines.names import name_key
from desktop_agent.routines.tables.columns import heading_of, spare_columns
from desktop_agent.routines.tables.reading import Table, read_table, sheet_names
from desktop_agent.routines.tables.results import as_first_given

__all__ = ["OpenTable", "open_table", "remember_columns", "sheet_names"]
_SHORTEST_TELLING_NAME = 3


class _Matches(BaseModel):
    version: Literal[1] = 1
    headers: dict[str, str] = {}
    """By parameter."""
    ignored: list[str] = []


@dataclass(frozen=True)
class OpenTable:
    path: Path
    table: Table
    columns: Mapping[str, int]
    """The likeliest for each parameter that has one."""
    saved_at: int | None
    ignored: Sequence[str]
    """The headings that were left out last time."""

    def spare_headings(self, routine: Plan, columns: Mapping[str, int]) -> list[str]:
        return list(dict.fromkeys(heading_of(self.table, one) for one in spare_columns(self.table, routine, columns)))

    def is_stale(self) -> bool:
        """Whether the file has been saved again since it was read."""
        return _saved_at(self.path) != self.saved_at


def open_table(
    routine: str, parameters: Sequence[str], path: Path, sheet: str | None = None, encoding: str | None = None
) -> OpenTable:
    """Raises BadInput."""
    earlier, saved_at = _Matches(), _saved_at(path)
    with suppress(OSError, ValidationError):
        earlier = _Matches.model_validate_json(_matches_file(routine).read_bytes())
    table = read_table(path, [*parameters, *filter(None, earlier.headers.values())], sheet, encoding, any_header=True)
    table = as_first_given(table)
    columns = _likeliest_columns(parameters, table.header, earlier.headers)
    return OpenTable(path, table, columns, saved_at, earlier.ignored)


def remember_columns(routine: str, table: Table, columns: Mapping[str, int], ignored: Sequence[str]) -> None:
    matches = _Matches(headers={name: table.header[column] for name, column in columns.items()}, ignored=list(ignored))
    if warn_if_newer(_matches_file(routine), matches.version):
        return
    with suppress(OSError):  # All that is lost is a guess.
        write_atomically(_matches_file(routine), matches.model_dump_json().encode())


def _likeliest_columns(parameters: Sequence[str], header: Sequence[str], earlier: Mapping[str, str]) -> dict[str, int]:
    keys, columns = [name_key(cell) for cell in header], {}
    for name in parameters:
        wanted = (name_key(one) for one in (earlier.get(name, ""), name) if one)
        if (key := next((one for one in wanted if one in keys), None)) is not None:
            columns[name] = keys.index(key)
    free = [name for name in parameters if name not in columns]
    spare = [column for column in range(len(keys)) if column not in columns.values()]
    near = [(name, column) for name in free for column in spare if _one_holds_the_other(name_key(name), keys[column])]
    only = (pair for pair in near if sum(pair[0] == name or pair[1] == column for name, column in near) == 1)
    return columns | dict(only)


def _one_holds_the_other(first: str, second: str) -> bool:
    shorter, longer = sorted((first, second), key=len)
    return len(shorter) >= _SHORTEST_TELLING_NAME and shorter in longer


def _saved_at(path: Path) -> int | None:
    with suppress(OSError):
        return path.stat().st_mtime_ns
    return None


def _matches_file(routine: str) -> Path:
    return Folders.default().data / "tables" / routine / "columns.json"
