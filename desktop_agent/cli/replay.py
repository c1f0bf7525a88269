"""`desktop-agent replay`."""

from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from desktop_agent.cli.options import Ignored, NoAccessibility, Overwrite, Private, Rows, Values, Yes
from desktop_agent.cli.output import JsonFlag
from desktop_agent.domain.errors import BadInput


def replay(
    name: Annotated[str, typer.Argument(help="The routine.")],
    values: Values = None,
    rows: Rows = None,
    resume: Annotated[bool, typer.Option("--resume", help="Go on with the rows that were not begun.")] = False,
    restart: Annotated[bool, typer.Option("--restart", help="Enter every row, even if it was before.")] = False,
    retry: Annotated[list[int] | None, typer.Option(metavar="LINE", help="Enter this row again.")] = None,
    arrived: Annotated[list[int] | None, typer.Option(metavar="LINE", help="You saw that this row is in.")] = None,
    ignored: Ignored = None,
    sheet: Annotated[str | None, typer.Option(metavar="NAME", help="The table's sheet.")] = None,
    encoding: Annotated[str | None, typer.Option(metavar="NAME", help="The table's encoding.")] = None,
    results: Annotated[Path | None, typer.Option(metavar="FILE", help="Where the outcomes go: xlsx or CSV.")] = None,
    overwrite: Overwrite = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Check everything and send no input.")] = False,
    yes: Yes = False,
    private: Private = False,
    no_accessibility: NoAccessibility = False,
    as_json: JsonFlag = False,
) -> None:
    """Replay a routine, with new values or for every row of a table."""
    from desktop_agent.app.routines.opening import open_library
    from desktop_agent.app.routines.replaying import Replaying
    from desktop_agent.app.routines.table_job import TableOptions
    from desktop_agent.cli.replay_watching import WatchedTable, replay_once, watching
    from desktop_agent.cli.watching import exit_with
    from desktop_agent.desktop.private import PrivateDesktop
    from desktop_agent.routines.values import parse_settings

    if not rows and (resume or restart or sheet or encoding or results or ignored):
        raise BadInput("--resume, --restart, --ignore, --sheet, --encoding and --results need --rows TABLE; add it.")
    if (retry or arrived) and (dry_run or not resume):
        raise BadInput("--retry and --arrived settle rows of an earlier replay; give --resume, and no --dry-run.")
    if resume and restart:
        raise BadInput("--resume and --restart rule each other out; give one.")
    routine = open_library().load(name)
    replaying = Replaying(name, routine, parse_settings(routine, values or ()), dry_run, yes, not no_accessibility)
    job = None
    if rows:
        job = WatchedTable(
            replaying, TableOptions(rows, resume, restart, sheet, encoding, results, overwrite, ignored or ())
        )
        if retry or arrived:
            job.settle(retry or (), arrived or ())
    with ExitStack() as stack:
        environment = stack.enter_context(PrivateDesktop()).environment if private else None
        watch = stack.enter_context(watching(environment))
        result = job.run(watch) if job else replay_once(replaying, watch)
    exit_with(result, as_json, dry_run)
