"""The models that can be chosen, and their state on this machine. Imports no torch; only saving uses the network."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal

from desktop_agent.domain.catalogue import Catalogue, Hardware, InstalledAdapter, ListedModel
from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.parts import Setup
from desktop_agent.domain.reader import DEFAULT_READER
from desktop_agent_models.downloads import cached_model, fetch_model
from desktop_agent_models.generative.adapters import Adapter, AdapterStore, read_adapter, require_no_worse
from desktop_agent_models.generative.hardware import detect_hardware, fit_of
from desktop_agent_models.generative.sources import MODEL_FILES, ModelSource, known_models, resolve_model
from desktop_agent_models.icons.head_files import TOWER, TOWER_FILES
from desktop_agent_models.meaning import ENGLISH, ENGLISH_FILES, MULTILINGUAL, MULTILINGUAL_FILES
from desktop_agent_models.model_folder import load_models, save_models
from desktop_agent_models.reader.adapter import BASE_FILES, DEFAULT_BASE, MANIFEST, read_manifest

_PREFIX = "transformers:"


@dataclass(frozen=True)
class _LightModel:
    name: str
    setting: str
    repository: str
    files: tuple[str, ...]
    download_gb: float
    note: str
    needs: "tuple[_LightModel, ...]" = ()

    @property
    def choice(self) -> str:
        """What its setting is when it is in use."""
        return DEFAULT_READER if self is _READER else self.name

    @property
    def parts(self) -> "tuple[_LightModel, ...]":
        return (self, *self.needs)


_MULTILINGUAL = _LightModel(
    "multilingual", "text_model", MULTILINGUAL, MULTILINGUAL_FILES, 0.5, "matches across languages"
)
# The multilingual model reads risks and messages, whichever model matches text.
_ENGLISH = _LightModel("english", "text_model", ENGLISH, ENGLISH_FILES, 0.6, "matches English words", (_MULTILINGUAL,))
_READER = _LightModel("reader", "reader", DEFAULT_BASE, BASE_FILES, 0.7, "reads tasks")
_LIGHT_MODELS = (
    # The icon head was trained on the English model's vectors, whichever model matches text.
    _LightModel("light", "grounder", TOWER, TOWER_FILES, 0.5, "the default", needs=(_ENGLISH,)),
    _ENGLISH,
    _MULTILINGUAL,
    _READER,
)
_ALWAYS_NEEDED = ("light", "english", "multilingual", "reader")
_KINDS: dict[str, Literal["grounder", "text", "reader"]] = {
    "grounder": "grounder", "text_model": "text", "reader": "reader",
}  # fmt: skip


def model_catalogue(setup: Setup) -> Catalogue:
    return _Catalogue(setup)


class _Catalogue:
    def __init__(self, setup: Setup) -> None:
        self._settings, self._folders, self._report = setup.settings, setup.folders, setup.report

    @cached_property
    def hardware(self) -> Hardware:
        return detect_hardware()

    def models(self) -> Sequence[ListedModel]:
        sources = {each.repository: resolve_model(each.name) for each in known_models()}
        if self._source_in_use:
            sources[self._source_in_use.location] = self._source_in_use
        listed = [
            *map(self._list_light, (*_LIGHT_MODELS, *self._own_reader)),
            *map(self._list_generative, sources.values()),
        ]
        return sorted(listed, key=lambda model: model.kind)

    def settings_for(self, name: str) -> Mapping[str, str]:
        model = _named(name)
        return {model.setting: model.choice} if isinstance(model, _LightModel) else {"grounder": _PREFIX + model.choice}

    def download(self, name: str) -> None:
        model = _named(name)
        if isinstance(model, _LightModel):
            for part in model.parts:
                fetch_model(part.repository, part.files, self._report)
        else:
            model.fetch(self._report)

    def save_models(self, folder: Path, names: Sequence[str] = ()) -> Sequence[str]:
        models = [*(_named(name) for name in (*_ALWAYS_NEEDED, *names)), *self._own_reader]
        if self._source_in_use and not Path(self._source_in_use.location).is_absolute():
            models.append(self._source_in_use)
        wanted: dict[str, list[str]] = {}
        for model in models:
            if isinstance(model, _LightModel):
                wanted.setdefault(model.repository, []).extend(model.files)
            elif Path(model.location).is_absolute():
                raise BadInput(f"{model.location} is a folder already; copy it, and name the copy in `models use`.")
            else:
                wanted.setdefault(model.location, []).extend(MODEL_FILES)
        return save_models(folder, wanted, self._report)

    def load_models(self, folder: Path) -> Sequence[str]:
        return load_models(folder, self._report)

    def import_adapter(self, folder: Path, model: str | None = None) -> InstalledAdapter:
        adapter = read_adapter(folder)
        require_no_worse(adapter)
        source = resolve_model(model.removeprefix(_PREFIX)) if model else _base_of(adapter)
        if source.known and _is_another_known_model(adapter.manifest.base_model, source):
            raise BadInput(f"{folder} was trained on {adapter.manifest.base_model}; import it for that model.")
        return _installed(AdapterStore(self._folders, source).add(adapter), source)

    def remove_adapter(self, model: str) -> InstalledAdapter | None:
        source = resolve_model(model.removeprefix(_PREFIX))
        store = AdapterStore(self._folders, source)
        store.remove_current()
        previous = store.current()
        return _installed(previous, source) if previous else None

    @cached_property
    def _source_in_use(self) -> ModelSource | None:
        # A folder that has gone must not break the list from which another model is chosen.
        with suppress(BadInput):
            if self._settings.grounder.startswith(_PREFIX):
                return resolve_model(self._settings.grounder.removeprefix(_PREFIX))
        return None

    @cached_property
    def _own_reader(self) -> list[_LightModel]:
        with suppress(BadInput):
            return [] if self._settings.reader == DEFAULT_READER else [_reader_in(Path(self._settings.reader))]
        return []

    @cached_property
    def _recommended(self) -> str:
        ranked = sorted((each for each in known_models() if each.rank), key=lambda each: each.rank or 0)
        return next((each.name for each in ranked if fit_of(each.weights_gb, self.hardware) == "gpu"), "light")

    def _list_light(self, light: _LightModel) -> ListedModel:
        return ListedModel(
            name=light.name,
            kind=_KINDS[light.setting],
            download_gb=light.download_gb,
            licence="Apache-2.0",
            fit="cpu",
            downloaded=all(cached_model(part.repository, part.files) for part in light.parts),
            in_use=getattr(self._settings, light.setting) == light.choice,
            recommended=light.name == self._recommended,
            repository=light.repository,
            note=light.note,
        )

    def _list_generative(self, source: ModelSource) -> ListedModel:
        known, weights_gb = source.known, source.weights_gb()
        note, adapter = known.note if known else "", None
        try:
            adapter = AdapterStore(self._folders, source).current()
        except BadInput:
            note = "its adapter cannot be read"
        return ListedModel(
            name=source.name,
            kind="grounder",
            download_gb=(known and known.download_gb) or weights_gb,
            licence=known.licence if known else "unknown",
            fit=None if weights_gb is None else fit_of(weights_gb, self.hardware),
            downloaded=source.local_folder() is not None,
            in_use=source is self._source_in_use,
            recommended=source.name == self._recommended,
            repository=source.location,
            note=note,
            adapter=_installed(adapter, source) if adapter else None,
        )


def _named(name: str) -> _LightModel | ModelSource:
    light = {each.name: each for each in _LIGHT_MODELS}
    if (folder := Path(name).expanduser().absolute()).joinpath(MANIFEST).is_file():
        return _reader_in(folder)
    return light.get(name.lower()) or resolve_model(name.removeprefix(_PREFIX), list(light))


def _reader_in(folder: Path) -> _LightModel:
    return _LightModel(str(folder), "reader", read_manifest(folder).base_model, BASE_FILES, 0.7, "your own reader")


def _base_of(adapter: Adapter) -> ModelSource:
    manifest = adapter.manifest
    try:
        return resolve_model(f"{manifest.base_model}@{manifest.family}")
    except BadInput as error:
        raise BadInput(
            f"{adapter.folder} was trained on {manifest.base_model}, which is not on this machine; "
            "name your copy of that model with --for."
        ) from error


def _is_another_known_model(base_model: str, source: ModelSource) -> bool:
    return base_model != source.location and any(base_model == each.repository for each in known_models())


def _installed(adapter: Adapter, source: ModelSource) -> InstalledAdapter:
    return InstalledAdapter(adapter.id, source.name, adapter.manifest.examples, adapter.manifest.created.isoformat())
