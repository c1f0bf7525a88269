"""`desktop-agent reader`."""

from pathlib import Path
from typing import Annotated

import typer

from desktop_agent.cli.output import JsonFlag, ProgressBar, print_note, print_result
from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.folders import Folders

reader = typer.Typer(help="Look after the model that reads your tasks.", no_args_is_help=True)


@reader.command("list")
def list_readings(as_json: JsonFlag = False) -> None:
    """List the tasks whose plans it remembers."""
    from desktop_agent.app.learning.recollections import remembered

    readings = remembered(Folders.default()).readings
    data = [one.model_dump(include={"task", "calls", "source"}) for one in readings]
    lines = [f"{one.task[:200]}\n    {one.source}: {one.calls[:300]}" for one in readings]
    print_result({"readings": data}, "\n".join(lines) or "No task is remembered yet.", as_json)


@reader.command()
def forget(
    task: Annotated[str, typer.Argument(help="As `reader list` shows it.")] = "",
    everything: Annotated[bool, typer.Option("--all", help="Forget every task.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Forget a task's plan, so that it is read afresh."""
    from desktop_agent.app.learning.recollections import forget_plans_for, remembered

    tasks = [one.task for one in remembered(Folders.default()).readings if everything or one.task == task]
    if not tasks and not everything:
        raise BadInput("No such task is remembered; copy one from `desktop-agent reader list`, or give --all.")
    forget_plans_for(Folders.default(), tasks)
    print_result({"forgotten": len(tasks)}, "Forgotten.", as_json)


@reader.command()
def check(files: Annotated[list[Path], typer.Argument(exists=True, dir_okay=False)], as_json: JsonFlag = False) -> None:
    """Check files of example sentences."""
    from desktop_agent.planning.reader.corpus import read_examples

    faults: list[str] = []
    passed = sum(1 for _ in read_examples(files, faults))
    words = "\n".join([*faults, f"{passed} pass, {len(faults)} fail."])
    print_result({"passed": passed, "faults": faults}, words, as_json)
    raise typer.Exit(bool(faults))


@reader.command()
def train(
    out: Annotated[Path, typer.Argument(help="A new folder for the adapter.")],
    examples: Annotated[
        list[Path] | None, typer.Option(exists=True, dir_okay=False, help="In place of those that ship; repeat it.")
    ] = None,
    base: Annotated[str | None, typer.Option(metavar="MODEL", help="A repository or a folder.")] = None,
    with_mine: Annotated[bool, typer.Option("--with-mine", help="Add the plans that you chose or corrected.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Train a reader from example sentences. With those that ship it takes over an hour on two cores."""
    from desktop_agent.app.reader_training import train_reader
    from desktop_agent.app.settings.settings_file import load_setup

    count, faults = train_reader(load_setup(ProgressBar()), out.expanduser(), examples or (), base, with_mine)
    for fault in faults:
        print_note(f"Passed over: {fault}")
    words = f"Trained on {count:,} sentences. `desktop-agent models use {out}` makes it the reader."
    print_result({"sentences": count, "folder": str(out)}, words, as_json)
