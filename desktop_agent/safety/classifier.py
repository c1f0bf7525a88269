"""Sorts short texts into the kinds of a file in examples/, by kernel ridge regression.

Two texts are alike by their meaning, which carries across languages, and by their spelling, which keeps the
"not" and the "-ed" that a sentence vector blurs.
"""

import hashlib
import re
import unicodedata
import zlib
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from desktop_agent.domain.errors import Unavailable
from desktop_agent.domain.parts import MeaningModel, Vectors

FOLDER = Path(__file__).with_name("examples")
_FIRST_UNSPACED_LETTER = "\u0e00"
"""Thai, Korean, Chinese and Japanese come after it."""
_SHARPNESS, _SPELLING_WEIGHT, _RIDGE = 2.0, 0.8, 0.2
_STORED_SCALE = 400
"""Vectors are stored as bytes. No part of one is above a third."""
_MOST_CHARACTERS = 600
_SENTENCE_END = re.compile(r"(?<=[.!?؟।])\s+|(?<=[。！？])|\n")

_Numbers = NDArray[np.float32]


class Classifier:
    """Loads nothing until it is asked."""

    def __init__(self, name: str, meaning: MeaningModel) -> None:
        self._name, self._meaning = name, meaning
        self.scores = lru_cache(maxsize=4096)(self._scores)
        """For each kind, about 1 if the text is of it and about 0 if not. Raises Unavailable without the model."""

    def known(self, text: str) -> str | None:
        """The kind of the example with these very words. It needs no model."""
        return _examples(self._name).kind_by_letters.get(plain(text))

    def fit(self) -> None:
        """Writes the weights that go with the examples."""
        examples = _examples(self._name)
        stored = np.clip(np.round(self._meaning.embed(examples.texts) * _STORED_SCALE), -127, 127).astype(np.int8)
        vectors = _unpacked(stored)
        alike = np.stack([examples.likeness(*one, vectors) for one in zip(examples.texts, vectors, strict=True)])
        wanted = np.array([[kind == one for one in examples.kinds] for kind in examples.kind_of.values()], np.float32)
        weights = np.linalg.solve(alike + _RIDGE * np.eye(len(alike), dtype=np.float32), wanted).astype(np.float16)
        np.savez_compressed(FOLDER / f"{self._name}.npz", vectors=stored, weights=weights, digest=examples.digest)
        _fitted.cache_clear()

    def _scores(self, text: str) -> dict[str, float]:
        examples, text = _examples(self._name), plain(text[:_MOST_CHARACTERS])
        if known := self.known(text):
            return {kind: float(kind == known) for kind in examples.kinds}
        vectors, weights = _fitted(self._name)
        scores = np.einsum("e,ek->k", examples.likeness(text, self._meaning.embed([text])[0], vectors), weights)
        return dict(zip(examples.kinds, scores.tolist(), strict=True))


def sentences_of(text: str) -> list[str]:
    return [one for one in _SENTENCE_END.split(text) if any(map(str.isalpha, one))]


def plain(text: str) -> str:
    """Without what only decorates a label: case, and the mnemonic of "是(Y)"."""
    return " ".join(re.sub(r"\(_?[A-Z]\)", "", unicodedata.normalize("NFKC", text)).replace("’", "'").lower().split())


class _Examples:
    def __init__(self, lines: Sequence[str]) -> None:
        self.kind_of: dict[str, str] = {}
        kind = ""
        for line in lines:
            if line.startswith("["):
                kind = line.strip("[]")
            elif line and not line.startswith("#"):
                for text in line.partition(": ")[2].split(" | "):
                    self.kind_of.setdefault(plain(text), kind)
        self.texts = list(self.kind_of)
        self.kind_by_letters = {_unaccented(text): kind for text, kind in self.kind_of.items()} | self.kind_of
        self.kinds = list(dict.fromkeys(self.kind_of.values()))
        self.digest = hashlib.sha256(repr(self.kind_of).encode()).hexdigest()

    def likeness(self, text: str, vector: _Numbers, vectors: Vectors) -> _Numbers:
        """To each example."""
        pieces, owners, sizes = self._spelling
        own = _pieces(text)
        spans = zip(np.searchsorted(pieces, own), np.searchsorted(pieces, own, "right"), strict=True)
        shared = np.bincount(np.concatenate([owners[start:end] for start, end in spans]), minlength=len(sizes))
        by_meaning = np.exp(_SHARPNESS * (np.einsum("ew,w->e", vectors, vector) - 1))
        return np.asarray(by_meaning + _SPELLING_WEIGHT * shared / np.sqrt(sizes * len(own)), np.float32)

    @cached_property
    def _spelling(self) -> tuple[NDArray[np.uint32], NDArray[np.intp], NDArray[np.intp]]:
        """Every example's pieces in order, the example that each is from, and how many each example has."""
        each = [_pieces(text) for text in self.texts]
        pieces, sizes = np.concatenate(each), np.array([len(one) for one in each])
        order = np.argsort(pieces)
        return pieces[order], np.repeat(np.arange(len(each)), sizes)[order], sizes


def _pieces(text: str) -> NDArray[np.uint32]:
    """Checksums of its words and runs of letters. Of numbers, only 0 is told from the rest."""
    words = re.findall(r"\.\.\.|[^\s!-/:-@]+|\S", re.sub(r"\d\d+|[1-9]", "1", _unaccented(text))) or [""]
    pieces = {f"first {words[0]}", f"last {words[-1]}", *(f"word {word}" for word in words)}
    for word in words:
        lengths, padded = (1, 2, 3) if word >= _FIRST_UNSPACED_LETTER else (3, 4, 5), f" {word} "
        pieces.update(padded[at : at + length] for length in lengths for at in range(len(padded) - length + 1))
    return np.array(list({zlib.crc32(piece.encode(errors="replace")) for piece in pieces}), np.uint32)


def _unaccented(text: str) -> str:
    """As OCR often reads it."""
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text)))


def _unpacked(stored: NDArray[np.int8]) -> Vectors:
    vectors = stored.astype(np.float32)
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))


@cache
def _examples(name: str) -> _Examples:
    return _Examples((FOLDER / f"{name}.txt").read_text("utf-8").splitlines())


@cache
def _fitted(name: str) -> tuple[Vectors, _Numbers]:
    with np.load(FOLDER / f"{name}.npz") as file:
        if str(file["digest"]) != _examples(name).digest:
            raise Unavailable(f"{FOLDER / name}.txt was changed; run `python -m benchmarks.safety.fit`, or reinstall.")
        return _unpacked(file["vectors"]), file["weights"].astype(np.float32)
