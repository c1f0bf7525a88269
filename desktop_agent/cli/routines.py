"""`desktop-agent routines`."""

from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from desktop_agent.cli.options import Ignored, Overwrite, Rows, Values, Yes
from desktop_agent.cli.output import JsonFlag, print_note, print_result

if TYPE_CHECKING:
    from desktop_agent.app.routines.book import RoutineBook
    from desktop_agent.domain.plan import Plan

routines = typer.Typer(help="List, show, share and schedule routines.", no_args_is_help=True)
Name = Annotated[str, typer.Argument(metavar="NAME", help="The routine.")]


def _book() -> "RoutineBook":
    from desktop_agent.app.routines.book import RoutineBook

    return RoutineBook()


def routine_as_json(name: str, routine: "Plan", folder: Path) -> dict[str, Any]:
    from desktop_agent.routines.library import ROUTINE_FILE
    from desktop_agent.skills.recorded.repairs import load_repairs

    return {
        "name": name,
        "task": routine.task,
        "parameters": routine.parameters,
        "setup": [one.model_dump(mode="json", exclude_defaults=True) for one in routine.setup],
        "steps": [one.model_dump(mode="json", exclude_defaults=True) for one in routine.steps],
        "repairs": list(map(str, load_repairs(folder))),
        "file": str(folder / ROUTINE_FILE),
    }


def routine_in_words(name: str, routine: "Plan", folder: Path) -> str:
    from desktop_agent.plans.describe import INDENT, lines_of

    data = routine_as_json(name, routine, folder)
    lines = [f"{name}: {routine.task}" if routine.task else name]
    lines += [f"  {parameter} = {value!r}" for parameter, value in routine.parameters.items()]
    numbers = count(1)
    for steps, note in ((routine.setup, " (set-up)"), (routine.steps, "")):
        for line in lines_of(steps):
            lines.append(f"{INDENT * line.depth}{f'{next(numbers)}. ' if line.statement else ''}{line.words}{note}")
    return "\n".join([*lines, *(f"Repair: {repair}" for repair in data["repairs"]), f"Edit it in {data['file']}"])


def _print_routine(name: str, as_json: bool) -> None:
    routine, folder = _book().library.load(name), _book().library.folder(name)
    print_result(routine_as_json(name, routine, folder), routine_in_words(name, routine, folder), as_json)


@routines.command("list")
def list_routines(as_json: JsonFlag = False) -> None:
    """List the routines, with their parameters and schedules."""
    listed, lines = list[dict[str, Any]](), []
    for one in _book().listing():
        if not (routine := one.routine):
            print_note(one.problem)
            listed.append({"name": one.name, "error": one.problem})
            lines.append(f"{one.name}  (has a mistake)")
            continue
        listed.append({"name": one.name, "task": routine.task, "parameters": routine.parameters, "error": None})
        listed[-1] |= {"steps": len(routine.all_steps), "schedule": one.schedule}
        lines.append(f"{one.name}  ({', '.join(routine.parameters) or 'no parameters'})  {one.schedule or ''}".rstrip())
    print_result({"routines": listed}, "\n".join(lines) or "There are no routines yet; `record` makes one.", as_json)


@routines.command()
def show(name: Name, as_json: JsonFlag = False) -> None:
    """Show a routine's parameters, steps and repairs."""
    _print_routine(name, as_json)


@routines.command("from-run")
def from_run(
    run_id: Annotated[str, typer.Argument(metavar="ID", help="A run that succeeded.")],
    name: Name,
    overwrite: Overwrite = False,
    as_json: JsonFlag = False,
) -> None:
    """Make a routine of the steps that mattered in a run."""
    _book().add_from_run(run_id, name, overwrite)
    _print_routine(name, as_json)


@routines.command()
def export(
    name: Name,
    file: Annotated[Path | None, typer.Argument(help="By default NAME.routine, here.")] = None,
    overwrite: Overwrite = False,
    as_json: JsonFlag = False,
) -> None:
    """Write a routine and its pictures as one file."""
    path = _book().export(name, file, overwrite)
    print_result({"name": name, "file": str(path)}, f"Wrote {path}", as_json)


@routines.command("import")
def import_routine(
    file: Annotated[Path, typer.Argument(help="A file from `routines export`.")],
    name: Annotated[str | None, typer.Argument(help="By default the file's name.")] = None,
    overwrite: Overwrite = False,
    as_json: JsonFlag = False,
) -> None:
    """Add an exported routine. Read its steps before you replay it."""
    _book().add_from_bundle(file, name or file.stem, overwrite)
    _print_routine(name or file.stem, as_json)


@routines.command()
def delete(name: Name, as_json: JsonFlag = False) -> None:
    """Delete a routine, its pictures and its schedule."""
    _book().delete(name)
    print_result({"deleted": name}, f"Deleted {name}.", as_json)


@routines.command("forget-repairs")
def forget(name: Name, as_json: JsonFlag = False) -> None:
    """Go back to the routine's own descriptions."""
    _book().forget_repairs(name)
    _print_routine(name, as_json)


@routines.command()
def schedule(
    name: Name,
    when: Annotated[str, typer.Argument(help='"09:30", "weekdays 09:30", "monday 8:00", "hourly", or cron fields.')],
    values: Values = None,
    rows: Rows = None,
    ignored: Ignored = None,
    yes: Yes = False,
    as_json: JsonFlag = False,
) -> None:
    """Replay a routine at set times, through cron, on the private desktop where there is one."""
    from desktop_agent.routines.values import parse_settings

    settings = parse_settings(_book().library.load(name), values or ())
    job = _book().schedule(name, when, settings, rows, yes, ignored or ())
    data = {"name": name, "schedule": job.times, "log": str(job.log)}
    print_result(data, f"{name} is scheduled ({job.times}); its output goes to {job.log}", as_json)


@routines.command()
def unschedule(name: Name, as_json: JsonFlag = False) -> None:
    """Take a routine off its schedule."""
    _book().unschedule(name)
    print_result({"name": name, "schedule": None}, f"{name} is no longer scheduled.", as_json)
