"""`desktop-agent runs`."""

from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from desktop_agent.app.history import History
from desktop_agent.cli.feedback import approve, correct, reject
from desktop_agent.cli.options import NoAccessibility, Overwrite, Private, RunId, Yes
from desktop_agent.cli.output import JsonFlag, print_note, print_result

runs = typer.Typer(help="List, show, undo, keep and delete stored runs.", no_args_is_help=True)


@runs.command("list")
def list_runs(
    search: Annotated[str, typer.Option(help="Only runs whose task or id has these words.")] = "",
    as_json: JsonFlag = False,
) -> None:
    """List the runs, the newest first."""
    page = History().page(search)
    for problem in page.problems:
        print_note(problem)
    if as_json:
        print_result({"runs": [run._asdict() for run in page.runs]}, "", as_json)
        return
    lines = [f"{run.id}{' *'[run.kept]} {run.outcome:<14}  {' '.join(run.goal[:70].split())}" for run in page.runs]
    print_result({}, "\n".join(lines) or ("No run fits." if search else "There are no runs yet."), as_json)


@runs.command()
def show(run_id: RunId, as_json: JsonFlag = False) -> None:
    """Show a run step by step."""
    run = History().run(run_id)
    data = run.as_json()
    lines = [run.start.goal, f"{run.outcome}: {data['reason']}", "", *(f"- {line}" for line in run.plan), ""]
    for step in run.steps:
        found = f" [{step.match.source}, {step.match.confidence:.0%}]" if step.match else ""
        lines.append(f"{step.number}. {step.description}{found}: {step.verdict.replace('_', ' ')}. {step.detail}")
    lines += [f"Answer: {data['answer']}"] if data["answer"] is not None else []
    lines += [f"Model: {run.end.usage}"] if run.end and run.end.usage else []
    print_result(data, "\n".join([*lines, f"Frames and events: {run.folder}"]), as_json)


@runs.command()
def undo(
    run_id: RunId,
    yes: Yes = False,
    private: Private = False,
    no_accessibility: NoAccessibility = False,
    as_json: JsonFlag = False,
) -> None:
    """Take back what a run changed, unless that has changed since."""
    from desktop_agent.app.plans import request_to_undo
    from desktop_agent.cli.watching import exit_with, watch_run
    from desktop_agent.desktop.private import PrivateDesktop
    from desktop_agent.plans.undo import CannotUndo

    try:
        request = request_to_undo(run_id).model_copy(update={"approve_all": yes, "accessibility": not no_accessibility})
    except CannotUndo as refusal:
        ending = {"outcome": "failed", "reason": str(refusal), "answer": None, "seconds": 0}
        exit_with({"id": None, **ending, "steps": [], "plan_file": None}, as_json)
    with ExitStack() as stack:
        result = watch_run(request, stack.enter_context(PrivateDesktop()).environment if private else None)
    exit_with(result, as_json)


@runs.command()
def delete(run_id: RunId, as_json: JsonFlag = False) -> None:
    """Delete a run and its frames."""
    deleted = History().delete(run_id)
    print_result({"deleted": deleted}, f"Deleted {deleted}.", as_json)


@runs.command()
def keep(
    run_id: RunId,
    undo: Annotated[bool, typer.Option("--undo", help="Let the quota evict its frames again.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Keep a run's frames, whatever the storage quota."""
    name = History().keep(run_id, not undo)
    print_result({"id": name, "kept": not undo}, f"{name} is {'no longer ' if undo else ''}kept.", as_json)


@runs.command()
def export(
    run_id: RunId,
    file: Annotated[Path | None, typer.Argument(help="A name that ends in .html or .gif; by default ID.html.")] = None,
    gif: Annotated[bool, typer.Option("--gif", help="An animated picture in place of the report.")] = False,
    overwrite: Overwrite = False,
    as_json: JsonFlag = False,
) -> None:
    """Write a run or a demo as a self-contained HTML report, or as an animated picture."""
    run_id, path = History().export(run_id, file, gif, overwrite)
    print_result({"id": run_id, "file": str(path)}, f"Wrote {path}", as_json)


for command in (approve, reject, correct):
    runs.command()(command)
