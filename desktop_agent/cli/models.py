"""`models`: see and choose the models, roll back a training, and add adapters."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from desktop_agent.cli.output import JsonFlag, ProgressBar, print_note, print_result
from desktop_agent.domain.catalogue import Catalogue, Fit, ListedModel

models = typer.Typer(help="See and choose the models.", no_args_is_help=True, rich_markup_mode=None)

_FITS: dict[Fit | None, str] = {
    "gpu": "GPU",
    "cpu": "CPU",
    "cpu_slow": "CPU, slow",
    "too_large": "too large",
    None: "?",
}
_HEADINGS = {"grounder": "Grounder", "text": "Text model", "reader": "Reader"}


@models.command("list")
def list_models(as_json: JsonFlag = False) -> None:
    """Show each model's size and licence, and how it would run on this machine."""
    from desktop_agent.app.settings.model_choice import hardware_in_words
    from desktop_agent.app.settings.settings_file import load_setup

    settings, catalogue = load_setup(ProgressBar()).settings, _catalogue()
    listed = catalogue.models()
    in_use = f"In use (*): the grounder {settings.grounder} and the text model {settings.text_model}."
    data = {
        "models": [asdict(model) for model in listed],
        "hardware": asdict(catalogue.hardware),
        "grounder": settings.grounder,
        "text_model": settings.text_model,
        "versions": (versions := _tuned_versions()),
    }
    tuned = ["   Tuned versions", *map(_describe_version, versions), ""] if versions else []
    print_result(data, "\n".join([_table(listed), *tuned, in_use, hardware_in_words(catalogue.hardware)]), as_json)


@models.command()
def use(
    name: Annotated[str, typer.Argument(help="A name from the list, a Hugging Face repository or a folder.")],
    as_json: JsonFlag = False,
) -> None:
    """Choose the grounder, the text model or the reader. It is downloaded when it is first needed."""
    from desktop_agent.app.settings.model_choice import cautions_about, use_model
    from desktop_agent.app.settings.settings_file import load_setup

    chosen, settings = use_model(name), load_setup(ProgressBar()).settings
    data = {"model": asdict(chosen), "grounder": settings.grounder, "text_model": settings.text_model}
    words = [f"The {_HEADINGS[chosen.kind].lower()} is now {chosen.name}.", *cautions_about(chosen)]
    print_result(data, " ".join(words), as_json)


@models.command()
def connect(
    name: Annotated[str, typer.Argument(help="Words of the model's name; by default the first is taken.")] = "",
    endpoint: Annotated[str, typer.Option(metavar="URL", help="Look here, and not on the usual local ports.")] = "",
    as_json: JsonFlag = False,
) -> None:
    """Find Ollama, LM Studio or llama.cpp, test one of its models, and use that for hard tasks."""
    from desktop_agent.app.settings.model_choice import connect_model

    chosen, found, report = connect_model(name, endpoint)
    lines = [f"{' *'[one == chosen]} {one}" for one in found]
    data = {"model_planner": chosen.choice, "endpoint": chosen.endpoint, "models": list(map(asdict, found))}
    print_result(data, "\n".join([*lines, f"{report} It now plans what the built-in planner cannot."]), as_json)


@models.command()
def rollback(as_json: JsonFlag = False) -> None:
    """Go back to the version before the last training, and to instant memory as it was then."""
    from desktop_agent.app.learning.versions import roll_back
    from desktop_agent.app.settings.settings_file import load_setup

    done = roll_back(load_setup(ProgressBar()))
    print_result(asdict(done), str(done), as_json)


@models.command("import")
def import_adapter(
    folder: Annotated[Path, typer.Argument(help="The folder that the LoRA trainer wrote.")],
    model: Annotated[
        str | None, typer.Option("--for", metavar="MODEL", help="Its base model, where that has another name here.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Copy a trained adapter into the data folder. Its base model uses it from then on."""
    adapter = _catalogue().import_adapter(folder.expanduser(), model)
    words = f"{adapter.model} now uses the adapter {adapter.id}, trained on {adapter.examples} examples."
    print_result({"adapter": asdict(adapter)}, words, as_json)


@models.command("remove-adapter")
def remove_adapter(
    model: Annotated[str, typer.Argument(help="The base model.")],
    as_json: JsonFlag = False,
) -> None:
    """Delete a model's newest adapter. The one before it, if any, is used again."""
    previous = _catalogue().remove_adapter(model)
    now = f"the adapter {previous.id} again" if previous else "no adapter"
    print_result({"adapter": previous and asdict(previous)}, f"Removed; {model} now uses {now}.", as_json)


@models.command()
def save(
    folder: Annotated[Path, typer.Argument(help="The folder to fill, such as one on a USB stick.")],
    names: Annotated[list[str] | None, typer.Argument(help="More models, by their names in the list.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Copy the default models and those in use into a folder, for a machine with no network."""
    saved = _catalogue().save_models(folder.expanduser(), names or ())
    words = f"{folder} holds {', '.join(saved)}. On the other machine, run `desktop-agent models load FOLDER`."
    print_result({"folder": str(folder), "repositories": saved}, words, as_json)


@models.command()
def load(
    folder: Annotated[Path, typer.Argument(help="A folder that `models save` filled.")],
    as_json: JsonFlag = False,
) -> None:
    """Take models from a folder instead of downloading them."""
    loaded = _catalogue().load_models(folder.expanduser())
    print_result({"repositories": loaded}, f"Loaded {', '.join(loaded)}; no download is needed now.", as_json)


def _tuned_versions() -> list[dict[str, Any]]:
    from desktop_agent.app.learning.versions import tuned_versions
    from desktop_agent.app.parts.light_grounder import notice_about
    from desktop_agent.app.settings.settings_file import load_setup

    versions = tuned_versions(setup := load_setup(ProgressBar()))
    if notice := notice_about(setup.settings.grounder, setup):
        print_note(notice)
    return [asdict(one) | {"promoted": f"{one.promoted:%Y-%m-%d %H:%M}"} for one in versions]


def _describe_version(version: dict[str, Any]) -> str:
    scores = (
        "yours {before[personal]:.0%} -> {after[personal]:.0%}, general {before[general]:.1%} -> {after[general]:.1%}"
    )
    line = "{id}  {grounder}, tuned {promoted} on {examples} examples: " + scores
    return f"{'*' if version['in_use'] else ' '}  {line.format(**version)}"


def _catalogue() -> Catalogue:
    from desktop_agent.app.settings.model_choice import catalogue

    return catalogue(ProgressBar())


def _table(listed: Sequence[ListedModel]) -> str:
    rows = []
    for kind, heading in _HEADINGS.items():
        rows.append([" ", heading, "Size", "Licence", "Runs on", "Downloaded", ""])
        rows += [_cells(model) for model in listed if model.kind == kind]
        rows.append([""] * len(rows[0]))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def _cells(model: ListedModel) -> list[str]:
    notes = [
        "recommended" if model.recommended else "",
        model.note,
        f"adapter {model.adapter.id}" if model.adapter else "",
    ]
    return [
        "*" if model.in_use else "",
        model.name,
        "?" if model.download_gb is None else f"{model.download_gb:4.1f} GB",
        model.licence,
        _FITS[model.fit],
        "yes" if model.downloaded else "no",
        "; ".join(filter(None, notes)),
    ]
