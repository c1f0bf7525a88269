"""Runs the converted model, held to a grammar."""

import heapq
import json
import os
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import psutil
from llguidance import LLMatcher, LLTokenizer
from numpy.typing import NDArray
from tokenizers import Tokenizer

from desktop_agent.domain.reader import Reading
from desktop_agent_models.reader.adapter import Manifest

_MOST_TOKENS = 220
_MOST_READINGS = 4
_LEAST_CHANCE = 0.04
"""Of a fork that is worth following."""
_HOPELESS = 1e-3
"""The likelihood at which a reading is given up."""
_MOST_THREADS = 4

_Floats = NDArray[np.float32]


@dataclass(frozen=True, order=True)
class _Fork:
    doubt: float
    tokens: tuple[int, ...]


class Decoder:
    def __init__(self, folder: Path, manifest: Manifest) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = (
            "1"  # Its official builds report to Microsoft unless told before they load.
        )
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.log_severity_level, options.enable_cpu_mem_arena = 3, False
        options.intra_op_num_threads = min(psutil.cpu_count(logical=False) or 1, _MOST_THREADS)
        options.add_session_config_entry("session.force_spinning_stop", "1")
        self._session = onnxruntime.InferenceSession(folder / "model.onnx", options, ["CPUExecutionProvider"])
        shape = json.loads((folder / "genai_config.json").read_bytes())["model"]["decoder"]
        self._no_past = np.zeros((1, shape["num_key_value_heads"], 0, shape["head_size"]), np.float32)
        self._pasts = [one.name for one in self._session.get_inputs() if one.name.startswith("past")]
        self._outputs = ["logits", *(name.replace("past_key_values", "present") for name in self._pasts)]
        self._start, self._end = manifest.start_token, manifest.end_token
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.encode_special_tokens = True
        self._pieces = LLTokenizer(self._tokenizer.to_str(), eos_token=self._end)
        self._seen: list[int] = []
        self._past = [self._no_past] * len(self._pasts)

    def read(self, prompt: str, grammar: str, lead: float) -> list[Reading]:
        matcher = LLMatcher(self._pieces, grammar, log_level=0)
        if matcher.is_error():
            raise ValueError(f"The reader's grammar is faulty: {matcher.get_error()}")
        start = [self._start, *self._tokenizer.encode(prompt.encode(errors="replace").decode()).ids]
        readings: dict[str, float] = {}
        forks = [_Fork(-1, ())]
        for _ in range(_MOST_READINGS):
            if not forks or max(readings.values(), default=-1) >= -forks[0].doubt * lead:
                break
            if reading := self._finish(start, heapq.heappop(forks), matcher.deep_copy(), forks, _HOPELESS * bool(lead)):
                readings[reading.calls] = readings.get(reading.calls, 0) + reading.likelihood
        return sorted((Reading(*one) for one in readings.items()), key=lambda one: -one.likelihood)

    def _finish(
        self, start: list[int], fork: _Fork, matcher: LLMatcher, forks: list[_Fork], least: float
    ) -> Reading | None:
        """Takes the likeliest token that is allowed, each time, and notes the next likeliest as forks."""
        tokens, likelihood = list(fork.tokens), -fork.doubt
        matcher.consume_tokens([one for one in tokens if one != self._end])
        while tokens[-1:] != [self._end]:
            if len(tokens) > _MOST_TOKENS or likelihood <= least:
                return None
            allowed = np.frombuffer(matcher.compute_logit_bias(), np.uint8) > 0
            chances = self._chances([*start, *tokens]) * likelihood
            chances[: len(allowed)] *= allowed[: len(chances)]
            token = int(chances.argmax())
            for other in map(int, np.flatnonzero(chances > _LEAST_CHANCE)):
                if other != token:
                    heapq.heappush(forks, _Fork(-float(chances[other]), (*tokens, other)))
            tokens.append(token)
            likelihood = float(chances[token])
            matcher.consume_token(token)
        return Reading(self._pieces.decode_str(tokens[:-1]), likelihood)

    def _chances(self, tokens: list[int]) -> _Floats:
        """Of each next token. What these tokens share with the last ones is not read again."""
        pairs = enumerate(zip(self._seen, tokens[:-1], strict=False))
        kept = next((at for at, (old, new) in pairs if old != new), min(len(self._seen), len(tokens) - 1))
        inputs = {
            name: np.ascontiguousarray(one[:, :, :kept]) for name, one in zip(self._pasts, self._past, strict=True)
        }
        given = {
            "input_ids": np.array([tokens[kept:]], np.int64),
            "attention_mask": np.ones((1, len(tokens)), np.int64),
        }
        logits, *self._past = self._session.run(self._outputs, {**inputs, **given})
        self._seen = tokens
        chances: _Floats = np.exp(logits[0, -1] - logits[0, -1].max())
        chances /= chances.sum()
        return chances
