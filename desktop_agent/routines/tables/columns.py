"""Ties a table's columns to a routine's parameters. A column that would go unused stops the job."""

import shlex
from collections.abc import Collection, Iterator, Mapping

from desktop_agent.domain.descriptions import Description
from desktop_agent.domain.elements import Role
from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.plan import Plan
from desktop_agent.domain.wording import folded, listed, quoted
from desktop_agent.routines.contents import numbered, results_of
from desktop_agent.routines.names import name_key, names_in, names_set, names_used, new_name
from desktop_agent.routines.tables.reading import Table
from desktop_agent.routines.tables.sheets import column_letters
from desktop_agent.skills.recorded.calls import as_recorded


def heading_of(table: Table, column: int) -> str:
    return table.header[column] or f"column {column_letters(column)}"


def columns_by_name(table: Table, routine: Plan, ignored: Collection[str]) -> dict[str, int]:
    left_out = set(map(name_key, ignored))
    keys = ["" if (key := name_key(cell)) in left_out else key for cell in table.header]
    columns = {name: keys.index(key) for name in routine.parameters if (key := name_key(name)) and key in keys}
    for name, column in columns.items():
        if keys.count(keys[column]) > 1:
            raise BadInput(f"{table.source} has two columns called {quoted(name)}; rename one.")
    return columns


def spare_columns(table: Table, routine: Plan, columns: Mapping[str, int]) -> list[int]:
    """Those with values that no step takes. What the routine itself reads, as in its results, is expected."""
    used = set(names_used(routine.all_steps))
    taken, read = {column for name, column in columns.items() if name in used}, set(map(name_key, results_of(routine)))
    spare = (n for n, heading in enumerate(table.header) if n not in taken and name_key(heading) not in read)
    return [column for column in spare if any(cells[column] for _, cells in table.rows)]


def check_columns(
    table: Table, routine: Plan, columns: Mapping[str, int], fixed: Collection[str], ignored: Collection[str]
) -> None:
    """Raises BadInput unless every column is used, or is one of the `ignored`."""
    per_row, left_out = set(names_used(routine.steps)), set(map(name_key, ignored))
    if once := per_row & names_set(routine.setup) - names_set(routine.steps):
        raise BadInput(f"{quoted(min(once))} is set in `setup`, which later rows leave out; move that step to `steps`.")
    missing = [name for name in routine.parameters if name in per_row and name not in columns and name not in fixed]
    spare = [n for n in spare_columns(table, routine, columns) if name_key(heading_of(table, n)) not in left_out]
    if spare:
        raise BadInput(_about_spare(table, routine, spare, missing))
    if not columns:
        raise BadInput(f"No column of {table.source} fills a parameter; match one with {listed(missing, 'or')}.")
    for name, column in columns.items():
        if name in fixed:
            raise BadInput(f"{quoted(name)} is both a column of {table.source} and given with --set; drop one.")
        if name not in per_row and len({cells[column] for _, cells in table.rows}) > 1:
            raise BadInput(f"{quoted(name)} differs between rows, but no step for each row uses it; edit the routine.")
        _refuse_recorded_choice(table, routine, name, column)


def _about_spare(table: Table, routine: Plan, spare: list[int], missing: list[str]) -> str:
    headings = [heading_of(table, column) for column in spare]
    unused = f"Nothing in the routine takes the column{'s' * (len(spare) > 1)} {listed(headings)} of {table.source}"
    ignoring = f"add {' '.join(f'--ignore {shlex.quote(one)}' for one in headings)} to leave"
    ignoring += " them out." if len(spare) > 1 else " it out."
    for column, heading in zip(spare, headings, strict=True):
        for number, target in _steps_meant_by(table, routine, column):
            name = new_name(heading, routine.parameters)
            if target.role is Role.CHECK_BOX:
                fix = f"make it a set_field with the value {{{name}}} and add the parameter {name}"
                return f"{unused}, and step {number} would set {_words(target)} as in the demo; {fix}, or {ignoring}"
            fix = f"write {{{name}}} for that name and add the parameter {name}"
            return f"{unused}, so step {number} would choose {_words(target)} for every row; {fix}, or {ignoring}"
    if missing:
        lacking = f"it has no column for {listed(missing)}, so every row would get the demo's value"
        return f"{unused}, and {lacking}; rename a column to match, or {ignoring}"
    return f"{unused}; add a step that enters {{{new_name(headings[0], ())}}}, or {ignoring}"


def _words(target: Description) -> str:
    return quoted(target.name or target.label or target.text)


def _clicks(routine: Plan) -> list[tuple[int, Description]]:
    steps = ((number, as_recorded(statement)) for number, statement in numbered(routine))
    return [(number, step.target) for number, step in steps if step and step.do == "click"]


def _steps_meant_by(table: Table, routine: Plan, column: int) -> Iterator[tuple[int, Description]]:
    """The clicks on one of the column's values, or on what is named like it."""
    values, heading = {folded(cells[column]) for _, cells in table.rows} - {""}, name_key(table.header[column])
    is_list_open = False
    for number, target in _clicks(routine):
        is_named_so = bool(heading) and heading in name_key(f"{target.label} {target.name}")
        is_choice = (is_list_open and target.in_menu) or (is_named_so and target.role in (Role.CHECK_BOX, Role.RADIO))
        if not names_in(target.model_dump()) and (
            is_choice or folded(target.name or target.label or target.text) in values
        ):
            yield number, target
        is_list_open = is_named_so


def _refuse_recorded_choice(table: Table, routine: Plan, name: str, column: int) -> None:
    """A column may be typed somewhere, while the choice that it stands for is still the demo's."""
    usual, clicks = folded(routine.parameters[name]), _clicks(routine)
    if not usual or all(folded(cells[column]) == usual for _, cells in table.rows):
        return
    for number, target in clicks:
        is_choice = target.in_menu or target.role in (Role.RADIO, Role.ITEM)
        follows = name in names_in(target.name)
        if is_choice and (target.text and not names_in(target.text) if follows else folded(target.name) == usual):
            raise BadInput(
                f"Step {number} would choose {quoted(routine.parameters[name])} whatever the column "
                f"{quoted(heading_of(table, column))} says; make its target's name {{{name}}}, with no `text`."
            )
