"""The `icons` entry point."""

from collections.abc import Sequence
from functools import cached_property
from math import isqrt
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

import numpy as np

from desktop_agent.domain.frames import Image
from desktop_agent.domain.geometry import Box
from desktop_agent.domain.parts import IconModel, Setup, Vectors
from desktop_agent_models.downloads import cache_root
from desktop_agent_models.icons.crops import square_crop
from desktop_agent_models.icons.head_files import HeadFile, head_in_use, personal_head_path, why_too_new
from desktop_agent_models.icons.phrases import plain_phrase
from desktop_agent_models.meaning import WIDTH, english_model
from desktop_agent_models.vector_cache import VectorCache

if TYPE_CHECKING:
    from desktop_agent_models.icons.head import Head
    from desktop_agent_models.icons.tower import Tower

_towers: "WeakValueDictionary[Path, Tower]" = WeakValueDictionary()
"""The grounder and the policy share one."""


def icon_model(setup: Setup) -> IconModel:
    return _LazyIconModel(setup)


class _LazyIconModel:
    """Imports torch when it first has something to embed. Follows a training or a rollback while it is warm."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._meaning = english_model(setup.report)
        self._in_use: _HeadInUse | None = None

    @property
    def version(self) -> str:
        return self._current().file.version

    @property
    def notice(self) -> str | None:
        return why_too_new(personal_head_path(self._setup.folders))

    def embed_boxes(self, image: Image, boxes: Sequence[Box], scale: float) -> Vectors:
        current = self._current()

        def embed(contents: list[bytes]) -> Vectors:
            crops = [np.frombuffer(each, np.uint8).reshape(isqrt(len(each) // 3), -1, 3) for each in contents]
            features = self._tower.features(crops)
            return current.head.pictures(features).numpy()

        return current.crops.vectors([square_crop(image, box, scale).tobytes() for box in boxes], embed)

    def embed_phrases(self, phrases: Sequence[str]) -> Vectors:
        current = self._current()

        def embed(texts: list[str]) -> Vectors:
            meanings = self._meaning.embed(texts)
            import torch

            return current.head.phrases(torch.from_numpy(meanings)).numpy()

        return current.phrases.vectors([plain_phrase(phrase) for phrase in phrases], embed)

    def _current(self) -> "_HeadInUse":
        try:
            stamp = personal_head_path(self._setup.folders).stat().st_mtime_ns
        except OSError:
            stamp = 0
        if not self._in_use or self._in_use.stamp != stamp:
            self._in_use = _HeadInUse(head_in_use(self._setup.folders), stamp)
        return self._in_use

    @cached_property
    def _tower(self) -> "Tower":
        from desktop_agent_models.icons.tower import Tower

        return _towers.get(cache_root()) or _towers.setdefault(cache_root(), Tower(self._setup.report))


class _HeadInUse:
    """A head, and the vectors that it has given."""

    def __init__(self, file: HeadFile, stamp: int) -> None:
        self.file, self.stamp = file, stamp
        self.crops = VectorCache[bytes](capacity=4096, width=WIDTH)
        self.phrases = VectorCache[str](capacity=4096, width=WIDTH)

    @cached_property
    def head(self) -> "Head":
        from desktop_agent_models.icons.head import load_head

        return load_head(self.file.path).requires_grad_(False)
