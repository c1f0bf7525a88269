"""`desktop-agent reader`."""

from pathlib import Path
from typing import Annotated

import typer

from desktop_agent.cli.output import JsonFlag, print_result

reader = typer.Typer(help="Look after the model that reads your tasks.", no_args_is_help=True)


@reader.command()
def check(files: Annotated[list[Path], typer.Argument(exists=True, dir_okay=False)], as_json: JsonFlag = False) -> None:
    """Check files of example sentences."""
    from desktop_agent.planning.reader.corpus import read_examples

    faults: list[str] = []
    passed = sum(1 for _ in read_examples(files, faults))
    print_result(
        {"passed": passed, "faults": faults}, "\n".join([*faults, f"{passed} pass, {len(faults)} fail."]), as_json
    )
    raise typer.Exit(bool(faults))
