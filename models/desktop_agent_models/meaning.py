"""Sentence vectors: how alike two texts are in meaning. Neither model needs torch, so each loads within a second."""

import os
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

import numpy as np
import psutil
from numpy.typing import NDArray

from desktop_agent.domain.parts import MeaningModel, ReportProgress, Setup, Vectors
from desktop_agent_models.downloads import damaged_model, fetch_model
from desktop_agent_models.vector_cache import VectorCache

ENGLISH = "Xenova/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
ENGLISH_FILES = ("tokenizer.json", "onnx/model.onnx")
MULTILINGUAL_FILES = ("sentencepiece.bpe.model", "config.json", "model.safetensors")
WIDTH = 384
MAX_TOKENS = 128
_MAX_CHARACTERS = 2000
_BATCH = 32
_START, _END, _UNKNOWN = 0, 2, 3

_Tokens = NDArray[np.int64]
_Network = Callable[[_Tokens, _Tokens], Vectors]
"""Token ids and their mask -> a vector per token."""
_Parts = tuple[Callable[[str], list[int]], _Network]
"""What cuts a text into token ids, and the network."""


def meaning_model(setup: Setup) -> MeaningModel:
    if setup.settings.text_model == "multilingual":
        return _SentenceModel(MULTILINGUAL, MULTILINGUAL_FILES, _multilingual_parts, setup.report)
    return english_model(setup.report)


def english_model(report: ReportProgress) -> MeaningModel:
    return _SentenceModel(ENGLISH, ENGLISH_FILES, _english_parts, report)


class _SentenceModel:
    def __init__(
        self, repo_id: str, files: Sequence[str], load: Callable[[Path], _Parts], report: ReportProgress
    ) -> None:
        self._repo_id, self._files, self._load, self._report = repo_id, files, load, report
        self._folder: Path | None = None
        self._loaded: _Parts | None = None
        self._cache = VectorCache[str](capacity=8192, width=WIDTH)

    def embed(self, texts: Sequence[str]) -> Vectors:
        """Reads the first MAX_TOKENS tokens of each text. Raises Unavailable when the model cannot be had.

        With no texts it is fetched, and not loaded.
        """
        if not texts:
            self._fetch()
        # The tokenizer refuses lone surrogates, which file names and command lines can hold.
        readable = [text[:_MAX_CHARACTERS].encode(errors="replace").decode() for text in texts]
        return self._cache.vectors(readable, self._compute)

    def _compute(self, texts: list[str]) -> Vectors:
        tokenize, network = self._loaded = self._loaded or self._open()
        tokens = [tokenize(text) for text in texts]
        by_length = sorted(range(len(texts)), key=lambda index: len(tokens[index]))
        vectors = np.empty((len(texts), WIDTH), np.float32)
        for start in range(0, len(texts), _BATCH):
            batch = by_length[start : start + _BATCH]
            vectors[batch] = _mean_vectors(network, [tokens[index] for index in batch])
        return vectors

    def _fetch(self) -> Path:
        self._folder = self._folder or fetch_model(self._repo_id, self._files, self._report)
        return self._folder

    def _open(self) -> _Parts:
        folder = self._fetch()
        try:
            return self._load(folder)
        except Exception as error:  # Each of these libraries raises its own bare Exception.
            self._folder = None  # It may be deleted, to be downloaded again.
            raise damaged_model(self._repo_id, folder) from error


def _mean_vectors(network: _Network, tokens: list[list[int]]) -> Vectors:
    ids = np.zeros((len(tokens), max(map(len, tokens))), np.int64)
    mask = np.zeros_like(ids)
    for index, row in enumerate(tokens):
        ids[index, : len(row)] = row
        mask[index, : len(row)] = 1
    sums = (network(ids, mask) * mask[..., None].astype(np.float32)).sum(axis=1)
    return np.asarray(sums / np.linalg.norm(sums, axis=1, keepdims=True), np.float32)


@cache
def _english_parts(folder: Path) -> _Parts:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # Its official builds report to Microsoft unless told before they load.
    import onnxruntime
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(MAX_TOKENS)
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 3
    options.intra_op_num_threads = min(psutil.cpu_count(logical=False) or 1, 2)
    # Idle threads that spin take the processor from the program being driven.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    session = onnxruntime.InferenceSession(folder / "onnx" / "model.onnx", options, ["CPUExecutionProvider"])

    def run(ids: _Tokens, mask: _Tokens) -> Vectors:
        inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        return np.asarray(session.run(None, inputs)[0])

    return lambda text: tokenizer.encode(text).ids, run


@cache
def _multilingual_parts(folder: Path) -> _Parts:
    from sentencepiece import SentencePieceProcessor  # With this vocabulary it takes a fifth of `tokenizers`' memory.
    from threadpoolctl import ThreadpoolController

    from desktop_agent_models.bert import Bert

    pieces = SentencePieceProcessor(model_file=str(folder / "sentencepiece.bpe.model"))
    bert, threads = Bert(folder), ThreadpoolController()

    def tokenize(text: str) -> list[int]:
        """XLM-RoBERTa numbers its pieces from 1, after marks of its own."""
        return [_START, *(one + 1 if one else _UNKNOWN for one in pieces.encode(text)[: MAX_TOKENS - 2]), _END]

    def run(ids: _Tokens, mask: _Tokens) -> Vectors:
        with threads.limit(limits=1, user_api="blas"):  # On a busy machine, several threads wait for each other.
            return bert(ids, mask)

    return tokenize, run
