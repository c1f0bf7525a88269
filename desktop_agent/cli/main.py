"""The `desktop-agent` command. Importing Typer is most of a start, so what can be done without it comes first."""

import gc
import io
import os
import sys
from typing import TYPE_CHECKING

from desktop_agent.domain.errors import AgentError
from desktop_agent.domain.folders import Folders

if TYPE_CHECKING:
    from subprocess import Popen

OVERVIEW = """\
Usage: desktop-agent [OPTIONS] COMMAND [ARGS]...

  Does work in the programs on your own computer. With no command, it opens
  the window.

Options:
  --help  Show this message and exit.

Commands:
  run         Carry out a task and check that it worked.
  demo        Run a short task on an unseen desktop.
  locate      Find a control on the screen or in a picture.
  record      Watch you do something once, and save it as a routine.
  replay      Replay a routine, with new values or for every row of a table.
  explore     Learn a program's icons and menus, and change nothing in it.
  train       Tune the grounder on what it has learned.
  mcp         Serve this desktop to an MCP client.
  doctor      Check that tasks can run here.
  window      Open the window.
  runs        List, show, undo, keep and delete stored runs.
  skills      See what a plan can call.
  routines    List, show, share and schedule routines.
  models      See and choose the models.
  reader      Look after the model that reads your tasks.
  experience  See and delete what the planner remembers about programs.
  secrets     Keep passwords for tasks and routines in the system keyring.
  plugins     List, install, switch and write plugins.
"""
"""What Typer prints for --help when no plugin adds a command. A test holds the two equal."""


def main() -> None:
    gc.set_threshold(50_000)  # At the usual 700, a tenth of the start is spent searching what imports make.
    for stream in (sys.stdout, sys.stderr):  # A pipe on Windows may not have every character.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    words = sys.argv[1:]
    try:
        _carry_out(["window", *words] if words in ([], ["--json"]) else words)
    except AgentError as error:
        from desktop_agent.cli.output import print_note

        print_note(str(error))
        sys.exit(error.exit_code)


def _carry_out(words: list[str]) -> None:
    if words == ["--help"]:
        from desktop_agent.app.plugins.finding import has_third_party_plugins

        if not has_third_party_plugins(Folders.default()):
            sys.stdout.write(OVERVIEW)
            return
    worker = _early_worker(words)

    from desktop_agent.cli.commands import build_app

    build_app(words)(words, prog_name="desktop-agent", obj=worker)


def _early_worker(words: list[str]) -> "Popen[bytes] | None":
    """For `run` on this desktop. The worker's imports and ours each take half a second, and so go on side by side."""
    if words[0] != "run" or not words[1:] or "--private" in words or "--help" in words:
        return None
    from desktop_agent.app.worker.process import start_worker

    return start_worker(os.environ, Folders.default())
