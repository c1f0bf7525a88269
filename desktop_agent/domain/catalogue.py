"""The models that a person can choose, as the command line and the window list them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Protocol

Fit = Literal["gpu", "cpu", "cpu_slow", "too_large"]
"""Where a model would run on this machine, judged from its size alone."""


@dataclass(frozen=True, slots=True)
class Hardware:
    memory_gb: float
    gpu: str | None = None
    """The name of a GPU that the installed torch can use."""
    gpu_memory_gb: float = 0.0
    note: str = ""
    """What keeps a GPU that is present from being used."""


@dataclass(frozen=True, slots=True)
class InstalledAdapter:
    """Weights tuned on the person's examples, which are added to one base model."""

    id: str
    model: str
    examples: int
    created: str


@dataclass(frozen=True, slots=True)
class ListedModel:
    name: str
    kind: Literal["grounder", "text", "reader"]
    download_gb: float | None
    """None for a model from outside the catalogue that is not on this machine."""
    licence: str
    fit: Fit | None
    downloaded: bool
    in_use: bool
    recommended: bool = False
    """The grounder that suits this hardware best."""
    repository: str = ""
    note: str = ""
    adapter: InstalledAdapter | None = None


class Catalogue(Protocol):
    @property
    def hardware(self) -> Hardware: ...

    def models(self) -> Sequence[ListedModel]:
        """Every catalogue entry, and the grounder in use if it is not one. Loads and downloads nothing."""

    def settings_for(self, name: str) -> Mapping[str, str]:
        """The changes of settings that put a model to use. Raises BadInput for a name that means no model."""

    def import_adapter(self, folder: Path, model: str | None = None) -> InstalledAdapter:
        """Check an adapter and copy it into the data folder, for `model` or else the base model that it names."""

    def remove_adapter(self, model: str) -> InstalledAdapter | None:
        """Delete the model's newest adapter. Returns the one before it, which is now used again."""

    def download(self, name: str) -> None:
        """Fetch a model's files if they are missing, and load nothing. Raises Unavailable."""

    def save_models(self, folder: Path, names: Sequence[str] = ()) -> Sequence[str]:
        """Copy the default models, those in use and those named into a folder. Returns the repositories in it."""

    def load_models(self, folder: Path) -> Sequence[str]:
        """Check a folder that `save_models` filled, and copy it to where downloads go. Returns its repositories."""
