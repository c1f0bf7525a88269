"""`desktop-agent explore`."""

from contextlib import ExitStack
from typing import Annotated

import typer

from desktop_agent.cli.options import NoAccessibility
from desktop_agent.cli.output import JsonFlag, print_result
from desktop_agent.domain.outcomes import Outcome


def explore(
    program: Annotated[str, typer.Argument(metavar="APP", help="A running program, or else one to start.")],
    minutes: Annotated[float, typer.Option(metavar="N", help="Stop looking after this long.")] = 2,
    private: Annotated[bool, typer.Option("--private", help="Start it on an unseen desktop.")] = False,
    no_accessibility: NoAccessibility = False,
    as_json: JsonFlag = False,
) -> None:
    """Learn a program's icons and menus, and change nothing in it."""
    from desktop_agent.app.parts.exploring_planner import exploration
    from desktop_agent.cli.watching import watch_run
    from desktop_agent.desktop.private import PrivateDesktop
    from desktop_agent.domain.folders import Folders
    from desktop_agent.learning.example_store import ExampleStore
    from desktop_agent.skills.experience import Experience

    request, folders = exploration(program, minutes, not no_accessibility), Folders.default()
    with ExitStack() as stack:
        run = watch_run(request, stack.enter_context(PrivateDesktop()).environment if private else None)
    examples = [one for one in ExampleStore(folders).of(run["id"] or "") if one.phrase]
    programs = {step["window"]["program"] for step in run["steps"][1:2] if step["window"]}
    counts = {
        "examples": len(examples),
        "icons": len({(one.dialog, one.box) for one in examples}),
        "commands": sum(len(Experience(folders.experience).of(name).menu_paths) for name in programs),
    }
    words = "Learned {examples} examples of {icons} icons, and {commands} commands are on the map.".format(**counts)
    outcome = Outcome(run["outcome"])
    if outcome is not Outcome.VERIFIED:
        words = f"{outcome}: {run['reason']}" + f"\n{words}" * bool(programs)
    print_result({**{name: run[name] for name in ("id", "outcome", "reason", "seconds")}, **counts}, words, as_json)
    raise typer.Exit(outcome.exit_code)
