"""What the MODEL of `transformers:MODEL` means: which files, and which family's dialect."""

import difflib
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path

import yaml

from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.parts import ReportProgress
from desktop_agent_models.downloads import cached_model, fetch_model
from desktop_agent_models.generative.families import Family, families, families_of, family_in_name

MODEL_FILES = ("config.json", "*.safetensors", "*.j[si]*", "*.txt")
"""Weights, JSON, Jinja and vocabularies: neither code nor pickles."""


@dataclass(frozen=True)
class KnownModel:
    name: str
    repository: str
    weights_gb: float
    licence: str
    download_gb: float | None = None
    rank: int | None = None
    note: str = ""


@dataclass(frozen=True)
class ModelSource:
    name: str
    """What a person calls it."""
    location: str
    """A repository, or the absolute path of a folder. Adapters name their base model by it."""
    family: Family
    choice: str
    """A MODEL that means this source from any working directory."""
    known: KnownModel | None = None

    def local_folder(self) -> Path | None:
        folder = Path(self.location)
        return folder if folder.is_absolute() else cached_model(self.location, MODEL_FILES)

    def fetch(self, report: ReportProgress) -> Path:
        folder = fetch_model(self.location, MODEL_FILES, report)
        _check_architecture(folder, self.family)
        return folder

    def weights_gb(self) -> float | None:
        """None for a model from outside the catalogue that is not downloaded yet."""
        if self.known:
            return self.known.weights_gb
        folder = self.local_folder()
        if folder is None:
            return None
        config = _read_config(folder)
        bytes_per_half = 2 if config.get("dtype", config.get("torch_dtype")) == "float32" else 1
        return sum(path.stat().st_size for path in folder.glob("*.safetensors")) / bytes_per_half / 1e9


@cache
def known_models() -> Sequence[KnownModel]:
    entries = yaml.safe_load(files(__package__).joinpath("known_models.yaml").read_bytes())
    return [KnownModel(**entry) for entry in entries]


def known_model(name: str) -> KnownModel | None:
    """By its name or its repository, whatever the case."""
    return next((each for each in known_models() if name.lower() in (each.name, each.repository.lower())), None)


def resolve_model(choice: str, other_names: Sequence[str] = ()) -> ModelSource:
    """`choice` is a catalogue name, a repository or a folder, and may end in @FAMILY. Uses no network.

    `other_names` are offered beside the catalogue's when it is misspelt.
    """
    model, family = _split_family(choice)
    suffix = f"@{family.name}" if family else ""
    known = known_model(model)
    if known is None and _is_folder(model):
        folder = Path(model).expanduser().resolve()
        family = family or _family_of_folder(folder)
        _check_architecture(folder, family)
        return ModelSource(folder.name, str(folder), family, f"{folder}{suffix}")
    repository = known.repository if known else model
    if not re.fullmatch(r"\w[\w.-]{0,95}/\w[\w.-]{0,95}", repository):
        names = [*other_names, *(each.name for each in known_models())]
        close = difflib.get_close_matches(model.lower(), names, n=1)
        fix = f'did you mean "{close[0]}"?' if close else "`desktop-agent models list` shows the names."
        raise BadInput(f'There is no model or folder called "{model[:200]}"; {fix}')
    family = family or family_in_name(repository)
    if family is None:
        raise BadInput(
            f'"{model}" is not a folder, nor a repository of a known family; if it was tuned from one, '
            f'write "{model}@FAMILY" with one of {", ".join(families())}.'
        )
    name = known.name if known else repository
    return ModelSource(name, repository, family, f"{name}{suffix}", known)


def _split_family(choice: str) -> tuple[str, Family | None]:
    model, at, name = choice.rpartition("@")
    if not at or _is_folder(choice) or "/" in name:
        return choice, None
    if name.lower() not in families():
        raise BadInput(f'There is no family called "{name[:200]}"; choose one of {", ".join(families())}.')
    return model, families()[name.lower()]


def _is_folder(path: str) -> bool:
    try:
        return bool(path) and Path(path).expanduser().is_dir()
    except (OSError, RuntimeError):  # Too long a name, or the home of no user.
        return False


def _family_of_folder(folder: Path) -> Family:
    architecture = str(_read_config(folder).get("model_type"))
    # In the Hugging Face cache, the model's name is two folders up.
    named = family_in_name(folder.parents[1].name if folder.parent.name == "snapshots" else folder.name)
    fitting = [named] if named else families_of(architecture)
    if len(fitting) == 1:
        return fitting[0]
    if fitting:  # They count coordinates differently, so a wrong guess would shift every click.
        choices = ", ".join(each.name for each in fitting)
        raise BadInput(f'The name of {folder} does not say its family; write "{folder}@FAMILY" with one of {choices}.')
    raise BadInput(f'{folder} holds a "{architecture}" model; choose one of the families {", ".join(families())}.')


def _check_architecture(folder: Path, family: Family) -> None:
    architecture = _read_config(folder).get("model_type")
    if architecture not in family.architectures:
        raise BadInput(
            f'{folder} holds a "{architecture}" model, which is not of the family {family.name}; '
            "name its family by adding @FAMILY, or choose another model."
        )
    if not any(folder.glob("*.safetensors")):
        raise BadInput(f"{folder} has no .safetensors file, and no other kind of weights is loaded; convert them.")


def _read_config(folder: Path) -> dict[str, object]:
    try:
        return dict(json.loads((folder / "config.json").read_bytes()))
    except (OSError, ValueError, TypeError) as error:
        raise BadInput(f"{folder} has no readable config.json; choose the folder with the model's files.") from error
