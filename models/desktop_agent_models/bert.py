"""A BERT encoder in numpy. Importing torch for one label would take seconds and hundreds of megabytes."""

import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

_Numbers = NDArray[np.float32]
_WORDS = "embeddings.word_embeddings.weight"


class Bert:
    def __init__(self, folder: Path) -> None:
        config = json.loads((folder / "config.json").read_bytes())
        self._layers, self._heads = config["num_hidden_layers"], config["num_attention_heads"]
        self._file = folder / "model.safetensors"
        with safe_open(self._file, "numpy") as file:
            # The table of words is four fifths of the file, so only the rows in use are read.
            self._weights = {name: file.get_tensor(name) for name in file.keys() if name != _WORDS}  # noqa: SIM118

    def __call__(self, ids: NDArray[np.int64], mask: NDArray[np.int64]) -> _Numbers:
        """A vector for each token."""
        texts, length = ids.shape
        with safe_open(self._file, "numpy") as file:
            words = file.get_slice(_WORDS)
            state = np.stack([np.concatenate([words[one : one + 1] for one in row]) for row in ids.tolist()])
        state += self._weights["embeddings.position_embeddings.weight"][:length]
        state += self._weights["embeddings.token_type_embeddings.weight"][0]
        state = self._normal("embeddings", state.reshape(texts * length, -1))
        padding = (1 - mask[:, None, None, :]).astype(np.float32) * -1e9
        for index in range(self._layers):
            layer = f"encoder.layer.{index}"
            attended = self._attention(f"{layer}.attention.self", state, padding)
            state = self._added(f"{layer}.attention.output", attended, state)
            state = self._added(f"{layer}.output", _gelu(self._linear(f"{layer}.intermediate.dense", state)), state)
        return state.reshape(texts, length, -1)

    def _attention(self, name: str, state: _Numbers, padding: _Numbers) -> _Numbers:
        shape = (len(padding), padding.shape[-1], self._heads, -1)
        query, key, value = (
            self._linear(f"{name}.{part}", state).reshape(shape).swapaxes(1, 2) for part in ("query", "key", "value")
        )
        scores = query @ key.swapaxes(2, 3) * query.shape[-1] ** -0.5 + padding
        shares = np.exp(scores - scores.max(axis=-1, keepdims=True))
        return np.asarray(shares / shares.sum(axis=-1, keepdims=True) @ value).swapaxes(1, 2).reshape(state.shape)

    def _added(self, name: str, change: _Numbers, state: _Numbers) -> _Numbers:
        return self._normal(name, state + self._linear(f"{name}.dense", change))

    def _linear(self, name: str, state: _Numbers) -> _Numbers:
        return np.asarray(state @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"])

    def _normal(self, name: str, state: _Numbers) -> _Numbers:
        scaled = (state - state.mean(axis=-1, keepdims=True)) / np.sqrt(state.var(axis=-1, keepdims=True) + 1e-12)
        return np.asarray(scaled * self._weights[f"{name}.LayerNorm.weight"] + self._weights[f"{name}.LayerNorm.bias"])


def _gelu(values: _Numbers) -> _Numbers:
    return np.asarray(0.5 * values * (1 + np.tanh(0.7978846 * values * (1 + 0.044715 * values * values))))
