"""LoRA adapters on disk: their manifest, checking them, and the versions kept in the data folder."""

import hashlib
import json
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock
from pydantic import AwareDatetime, BaseModel, ConfigDict, Field
from safetensors import SafetensorError, safe_open

from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.files import make_private_folder, write_atomically
from desktop_agent.domain.folders import Folders
from desktop_agent_models.downloads import sha256_of
from desktop_agent_models.generative.sources import ModelSource

MANIFEST_VERSION = 1
MANIFEST_FILE = "desktop_agent_adapter.json"
WEIGHTS_FILE = "adapter_model.safetensors"
WORSE_FILE = "scored_worse.txt"
MAX_MANIFEST_BYTES = 100_000
MAX_WEIGHTS_BYTES = 4_000_000_000
_TENSOR_NAME = re.compile(r"base_model\.model\.([\w.]+)\.lora_[AB]\.weight")


class Manifest(BaseModel):
    """With the tensors' names, all that loading needs. peft's own config can name code to import, and is not read."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    version: int = Field(ge=1)
    base_model: str
    family: str
    rank: int = Field(ge=1)
    alpha: int = Field(ge=1)
    weights_sha256: str
    created: AwareDatetime
    examples: int
    steps: int


@dataclass(frozen=True)
class Adapter:
    folder: Path
    manifest: Manifest

    @property
    def id(self) -> str:
        return self.manifest.weights_sha256[:8]


def read_adapter(folder: Path) -> Adapter:
    """Reads the manifest alone; `checked_layers` reads the weights."""
    path = folder / MANIFEST_FILE
    if not path.is_file():
        raise BadInput(f"{folder} has no {MANIFEST_FILE}; choose a folder that Desktop Agent's LoRA trainer wrote.")
    try:
        with path.open("rb") as file:
            content = json.loads(file.read(MAX_MANIFEST_BYTES))
        version = content.get("version") if isinstance(content, dict) else None
        if isinstance(version, int) and version > MANIFEST_VERSION:
            raise BadInput(f"{path} was written by a newer Desktop Agent; upgrade to use it.")
        return Adapter(folder, Manifest.model_validate(content))
    except (OSError, ValueError, RecursionError) as error:
        raise _damaged(path, "is not a readable manifest") from error


def mark_as_worse(adapter: Adapter) -> None:
    write_atomically(adapter.folder / WORSE_FILE, b"On the held-out examples, this adapter did worse than its model.\n")


def require_no_worse(adapter: Adapter) -> None:
    if (adapter.folder / WORSE_FILE).exists():
        raise BadInput(
            f"{adapter.folder} did worse than its model on the held-out examples; train it with more examples."
        )


def checked_layers(adapter: Adapter) -> list[str]:
    """The layers that the adapter changes. Raises BadInput unless its file is whole and holds LoRA pairs alone."""
    path, rank = adapter.folder / WEIGHTS_FILE, adapter.manifest.rank
    if not path.is_file():
        raise _damaged(path, "is missing, and no other kind of weights is loaded")
    if path.stat().st_size > MAX_WEIGHTS_BYTES:
        raise BadInput(f"{path} is over {MAX_WEIGHTS_BYTES // 10**9} GB; train an adapter of a lower rank.")
    try:
        if sha256_of(path) != adapter.manifest.weights_sha256:
            raise _damaged(path, "is not the file that its manifest describes")
        with safe_open(path, "numpy") as file:
            shapes = {name: file.get_slice(name).get_shape() for name in file.keys()}  # noqa: SIM118
    except (OSError, SafetensorError) as error:
        raise _damaged(path, "is not a readable safetensors file") from error
    layers = sorted({match[1] for name in shapes if (match := _TENSOR_NAME.fullmatch(name))})
    pairs = [[shapes.get(f"base_model.model.{layer}.lora_{half}.weight", []) for half in "AB"] for layer in layers]
    if not pairs or len(shapes) != 2 * len(pairs) or any(down[:1] != [rank] or up[1:] != [rank] for down, up in pairs):
        raise _damaged(path, f"does not hold LoRA weights of rank {rank}")
    return layers


def check_family(adapter: Adapter, source: ModelSource) -> None:
    if adapter.manifest.family != source.family.name:
        raise BadInput(
            f"{adapter.folder} was trained on {adapter.manifest.base_model}, of the family {adapter.manifest.family}, "
            f"and does not fit {source.name}; use it with the model that it was trained on."
        )


def write_manifest(folder: Path, manifest: Manifest) -> None:
    write_atomically(folder / MANIFEST_FILE, manifest.model_dump_json(indent=2).encode())


@contextmanager
def new_folder(destination: Path) -> Iterator[Path]:
    """A folder to fill. It takes the name `destination` only once it is whole."""
    try:
        make_private_folder(destination.parent)
        with tempfile.TemporaryDirectory(dir=destination.parent, prefix=".partial-") as holder:
            partial = Path(holder, "adapter")
            make_private_folder(partial)
            yield partial
            if destination.is_dir():
                destination.rmdir()
            partial.rename(destination)
    except (OSError, SafetensorError) as error:
        raise _unwritable(destination, error) from error


def check_writable(folder: Path) -> None:
    try:
        make_private_folder(folder)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise _unwritable(folder, error) from error


class AdapterStore:
    """The adapters of one base model, in numbered folders. The highest number is in use."""

    def __init__(self, folders: Folders, source: ModelSource) -> None:
        self._source = source
        readable = re.sub(r"[^\w.-]", "-", Path(source.location).name)[:60]
        key = hashlib.sha256(source.location.encode(errors="replace")).hexdigest()[:8]
        self._folder = folders.data / "adapters" / f"{readable}-{key}"

    def current(self) -> Adapter | None:
        versions = self._versions()
        return read_adapter(versions[-1]) if versions else None

    def add(self, adapter: Adapter) -> Adapter:
        """Check the adapter, copy it, and put it to use."""
        check_family(adapter, self._source)
        checked_layers(adapter)
        with self._locked():
            versions = self._versions()
            if versions and _holds(versions[-1], adapter):
                return Adapter(versions[-1], adapter.manifest)
            destination = self._folder / str(int(versions[-1].name) + 1 if versions else 1)
            with new_folder(destination) as partial:
                shutil.copyfile(adapter.folder / WEIGHTS_FILE, partial / WEIGHTS_FILE)
                write_manifest(partial, adapter.manifest)
        return Adapter(destination, adapter.manifest)

    def remove_current(self) -> None:
        """Works on a damaged adapter too."""
        with self._locked():
            versions = self._versions()
            if not versions:
                raise BadInput(f"{self._source.name} has no adapter; `desktop-agent models list` shows which do.")
            with tempfile.TemporaryDirectory(dir=self._folder, prefix=".removed-") as holder:
                versions[-1].rename(Path(holder, "adapter"))

    def _versions(self) -> list[Path]:
        return sorted((path for path in self._folder.glob("*") if path.name.isdecimal()), key=lambda p: int(p.name))

    @contextmanager
    def _locked(self) -> Iterator[None]:
        try:
            make_private_folder(self._folder)
            with FileLock(self._folder / ".lock"):
                yield
        except OSError as error:
            raise _unwritable(self._folder, error) from error


def _holds(folder: Path, adapter: Adapter) -> bool:
    try:
        stored = read_adapter(folder)
        checked_layers(stored)
    except BadInput:
        return False
    return stored.manifest == adapter.manifest


def _damaged(path: Path, fault: str) -> BadInput:
    return BadInput(
        f"{path} {fault}; copy or train the adapter again, or drop an imported one with "
        "`desktop-agent models remove-adapter`."
    )


def _unwritable(folder: Path, error: Exception) -> BadInput:
    cause = getattr(error, "strerror", None) or error
    return BadInput(f"{folder} cannot be written ({cause}); check its disk and permissions.")
