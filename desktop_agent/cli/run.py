"""`desktop-agent run`."""

import time
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from desktop_agent.cli.options import NoAccessibility, Private, Yes
from desktop_agent.cli.output import JsonFlag
from desktop_agent.domain.errors import BadInput


def run(
    context: typer.Context,
    task: Annotated[str | None, typer.Argument(help="What to do, in plain words and in quotes.")] = None,
    plan: Annotated[Path | None, typer.Option(metavar="FILE", help="Run this plan in place of a task.")] = None,
    yes: Yes = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show the plan and send no input.")] = False,
    private: Private = False,
    show_me: Annotated[bool, typer.Option("--show-me", help="Ask you to point at what cannot be found.")] = False,
    no_accessibility: NoAccessibility = False,
    planner: Annotated[str | None, typer.Option(metavar="NAME[:MODEL]", help="Who decides the steps.")] = None,
    grounder: Annotated[str | None, typer.Option(metavar="NAME[:MODEL]", help="Who finds the controls.")] = None,
    endpoint: Annotated[str | None, typer.Option(metavar="URL", help="The address of a model server.")] = None,
    max_steps: Annotated[int | None, typer.Option(metavar="N", help="Give up after this many steps.")] = None,
    timeout: Annotated[float | None, typer.Option(metavar="S", help="Give up after this many seconds.")] = None,
    text_only: Annotated[bool, typer.Option("--text-only", help="Show a model planner no screenshots.")] = False,
    send_screenshots: Annotated[
        bool, typer.Option("--send-screenshots", help="Agree that screenshots go to a model off this machine.")
    ] = False,
    max_model_calls: Annotated[int | None, typer.Option(metavar="N", help="The budget of model calls.")] = None,
    max_model_tokens: Annotated[int | None, typer.Option(metavar="N", help="The budget of model tokens.")] = None,
    max_model_seconds: Annotated[float | None, typer.Option(metavar="S", help="The budget of model time.")] = None,
    profile: Annotated[bool, typer.Option("--profile", help="Show where the time went.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Carry out a task and check that it worked."""
    began = time.monotonic()

    from desktop_agent.app.worker.requests import RunRequest, check_goal
    from desktop_agent.cli.asking import can_ask
    from desktop_agent.cli.watching import exit_with, watch_run
    from desktop_agent.desktop.private import PrivateDesktop

    if (task is None) == (plan is None) or (plan and planner):
        raise BadInput("Give a task in quotes, or else --plan FILE with no --planner.")
    if plan:
        from desktop_agent.app.plans import request_for_file

        asked = request_for_file(plan)
    else:
        check_goal(task or "")
        asked = RunRequest(goal=task or "", planner=planner)
    if text_only and send_screenshots:
        raise BadInput("--text-only and --send-screenshots contradict each other; give one of them.")
    if show_me and (private or not can_ask()):
        raise BadInput("--show-me needs you at a terminal, on the desktop that the task runs on; leave it out.")
    limits = {
        "--max-steps": max_steps,
        "--timeout": timeout,
        "--max-model-calls": max_model_calls,
        "--max-model-tokens": max_model_tokens,
        "--max-model-seconds": max_model_seconds,
    }
    for flag, limit in limits.items():
        if limit is not None and not 0 < limit < float("inf"):
            raise BadInput(f"{flag} must be a number above 0.")
    request = RunRequest(
        goal=asked.goal,
        planner=asked.planner,
        arguments=asked.arguments,
        grounder=grounder,
        endpoint=endpoint,
        max_steps=max_steps,
        timeout_s=timeout,
        screenshots="never" if text_only else "send" if send_screenshots else None,
        max_model_calls=max_model_calls,
        max_model_tokens=max_model_tokens,
        max_model_seconds=max_model_seconds,
        accessibility=not no_accessibility,
        dry_run=dry_run,
        approve_all=yes,
        show_me=show_me,
    )
    with ExitStack() as stack:
        environment = stack.enter_context(PrivateDesktop()).environment if private else None
        result = watch_run(request, environment, process=context.obj)  # `main` may have started the worker.
    if profile:
        from desktop_agent.cli.profile import with_profile

        result = with_profile(result, began)
    exit_with(result, as_json, dry_run)
