"""Gathers the commands. Their modules import their machinery inside their functions, so that each starts quickly."""

import os
from collections.abc import Callable, Sequence
from functools import wraps
from importlib import import_module

import typer

from desktop_agent.cli.output import print_note
from desktop_agent.domain.backends import BACKEND_VARIABLE
from desktop_agent.domain.errors import AgentError
from desktop_agent.domain.folders import Folders

COMMANDS = (
    "run", "demo", "locate", "runs", "skills", "record", "replay", "routines", "explore", "train", "models",
    "reader", "experience", "secrets", "plugins", "mcp", "doctor",
)  # fmt: skip
"""Each is a function or a Typer group of that name, in the module of that name."""


def build_app(words: Sequence[str] = ()) -> typer.Typer:
    """Commands and plugins are loaded only if the words of the command line may need them."""
    app = _new_app()
    named = [name for name in words[:1] if name in COMMANDS]
    for name in named or COMMANDS:
        _add(app, name, getattr(import_module(f"desktop_agent.cli.{name}"), name))
    chooses_backend = BACKEND_VARIABLE in os.environ
    if named and not chooses_backend:
        return app
    from desktop_agent.app.parts.entry_points import own_parts
    from desktop_agent.app.plugins.finding import has_third_party_plugins

    for entry in own_parts("command"):
        _add(app, entry.name, entry.load())
    own = {*COMMANDS, *own_parts("command").names}
    if (own.isdisjoint(words[:1]) or chooses_backend) and has_third_party_plugins(Folders.default()):
        _add_plugins(app, own)
    return app


def _new_app() -> typer.Typer:
    app = typer.Typer(
        help="Does work in the programs on your own computer. With no command, it opens the window.",
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    app.callback()(lambda: None)
    return app


def _add_plugins(app: typer.Typer, taken: set[str]) -> None:
    from desktop_agent.app.plugins.loading import load_plugins
    from desktop_agent.app.settings.settings_file import load_settings
    from desktop_agent.domain.additions import Additions

    folders = Folders.default()
    for complaint in filter(None, (plugin.complaint for plugin in load_plugins(folders, load_settings(folders)))):
        print_note(complaint)
    for name, added in Additions.loaded.commands.items():
        command = added.part if isinstance(added.part, typer.Typer) else _naming_faults(added.plugin, added.part)
        try:
            if name in taken:
                raise ValueError("the name is taken")
            _add(trial := _new_app(), name, command)
            typer.main.get_command(trial)  # A signature that Typer refuses would break every command.
        except Exception as error:
            print_note(f'The command "{name}" of the plugin "{added.plugin}" was skipped: {error}.')
        else:
            _add(app, name, command)


def _naming_faults(plugin: str, command: Callable[..., object]) -> Callable[..., None]:
    from desktop_agent.domain.additions import ActionError, fault_in

    @wraps(command)
    def guarded(*arguments: object, **options: object) -> None:
        try:
            command(*arguments, **options)
        except (AgentError, typer.Exit, typer.Abort, typer.BadParameter):
            raise
        except Exception as error:
            raise AgentError(str(error) if isinstance(error, ActionError) else fault_in(plugin, error)) from error

    return guarded


def _add(app: typer.Typer, name: str, command: typer.Typer | Callable[..., None]) -> None:
    if isinstance(command, typer.Typer):
        app.add_typer(command, name=name)
    else:
        app.command(name)(command)
