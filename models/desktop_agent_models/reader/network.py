"""A Llama-style model with a LoRA, for training on a CPU. A window's tokens are read once for all its sentences."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from desktop_agent_models.reader.adapter import PROJECTIONS
from desktop_agent_models.reader.frozen_linear import FrozenLinear

RANK = 16
_TRAINED_SHARE = 0.75
"""Of the layers, from the top. No gradient need pass through the others."""
_ROW_MULTIPLE = 16

Tokens = Sequence[int]
Weights = Mapping[str, Tensor]


@dataclass(frozen=True)
class Group:
    window: Tokens
    pairs: Sequence[tuple[Tokens, Tokens]]


class Batch:
    """All tokens in one row, and for each stretch of them those that it may attend to."""

    def __init__(self, groups: Sequence[Group]) -> None:
        tokens, positions, judged, wanted = list[int](), list[int](), list[int](), list[int]()
        stretches: list[tuple[range, range]] = []
        for group in groups:
            window = range(len(tokens), len(tokens) + len(group.window))
            stretches.append((range(0), window))
            tokens += group.window
            positions += range(len(window))
            for prompt, answer in group.pairs:
                own = range(len(tokens), len(tokens) + len(prompt) + len(answer) - 1)
                stretches.append((window, own))
                tokens += [*prompt, *answer[:-1]]
                positions += range(len(window), len(window) + len(own))
                judged += own[-len(answer) :]
                wanted += answer
        padding = [0] * (-len(tokens) % _ROW_MULTIPLE)  # Each new shape makes oneDNN build a kernel.
        self.tokens, self.positions = torch.tensor(tokens + padding), torch.tensor(positions + padding)
        self.judged, self.wanted = torch.tensor(judged), torch.tensor(wanted)
        self.lengths = [len(own) for _, own in stretches] + [len(padding)]
        starts = [own.start for _, own in stretches]
        self.windows = [starts.index(window.start) if window else None for window, _ in stretches]
        self.masks = [torch.ones(len(own), len(a) + len(own), dtype=torch.bool).tril(len(a)) for a, own in stretches]


class Network:
    def __init__(self, model: Any) -> None:
        """`model` is a LlamaForCausalLM."""
        config, body = model.config, model.model.requires_grad_(False)
        self._heads, self._shared_heads = config.num_attention_heads, config.num_key_value_heads
        self._embeddings, self._rotary, self._epsilon = body.embed_tokens, body.rotary_emb, config.rms_norm_eps
        self._first_trained = round(len(body.layers) * (1 - _TRAINED_SHARE))
        self._head, self._last_norm = FrozenLinear(model.lm_head.weight.data), body.norm.weight
        self._norms = [(one.input_layernorm.weight, one.post_attention_layernorm.weight) for one in body.layers]
        self._layers = {
            f"{number}.{name}": FrozenLinear(
                torch.cat([layer.get_submodule(part).weight for part in parts]), number >= self._first_trained
            )
            for number, layer in enumerate(body.layers)
            for name, parts in PROJECTIONS.items()
        }

    def new_lora(self) -> dict[str, Tensor]:
        weights, random = {}, torch.Generator().manual_seed(0)
        for name, layer in self._layers.items():
            if layer.backward:
                outputs, inputs = layer.shape
                weights[f"{name}.A"] = (torch.rand(RANK, inputs, generator=random) * 2 - 1) / inputs**0.5
                weights[f"{name}.B"] = torch.zeros(outputs, RANK)
        return weights

    def losses(self, batch: Batch, lora: Weights) -> Tensor:
        """One for each token of the answers."""

        def project(name: str, inputs: Tensor) -> Tensor:
            return self._layers[name](inputs, lora.get(f"{name}.A"), lora.get(f"{name}.B"))

        hidden = self._embeddings(batch.tokens)
        cosines, sines = (one[0, :, None] for one in self._rotary(hidden, batch.positions[None]))
        sines = sines * torch.tensor([-1.0, 1.0]).repeat_interleave(sines.shape[-1] // 2)
        for number, (first_norm, second_norm) in enumerate(self._norms):
            mixed = self._attended(project(f"{number}.qkv", self._normed(hidden, first_norm)), cosines, sines, batch)
            if number == len(self._norms) - 1:
                hidden, mixed = hidden[batch.judged], mixed[batch.judged]
            hidden = hidden + project(f"{number}.out", mixed)
            gate, value = project(f"{number}.gate_up", self._normed(hidden, second_norm)).chunk(2, -1)
            hidden = hidden + project(f"{number}.down", functional.silu(gate) * value)
        logits = self._head(self._normed(hidden, self._last_norm))
        return functional.cross_entropy(logits, batch.wanted, reduction="none")

    def _normed(self, hidden: Tensor, weight: Tensor) -> Tensor:
        return hidden * torch.rsqrt(hidden.square().mean(-1, True) + self._epsilon) * weight

    def _attended(self, projected: Tensor, cosines: Tensor, sines: Tensor, batch: Batch) -> Tensor:
        heads = projected.view(len(projected), self._heads + 2 * self._shared_heads, -1)
        turned, values = heads.split([self._heads + self._shared_heads, self._shared_heads], 1)
        turned = turned * cosines + turned.roll(turned.shape[-1] // 2, -1) * sines
        queries, keys, values = (
            one.split(batch.lengths) for one in (*turned.split([self._heads, self._shared_heads], 1), values)
        )
        mixed = []
        for at, (window, mask) in enumerate(zip(batch.windows, batch.masks, strict=True)):
            seen = (one[at] if window is None else torch.cat([one[window], one[at]]) for one in (keys, values))
            query, key, value = (one.transpose(0, 1)[None] for one in (queries[at], *seen))
            attended = functional.scaled_dot_product_attention(query, key, value, mask, enable_gqa=True)
            mixed.append(attended[0].transpose(0, 1))
        return torch.cat([*mixed, queries[-1]]).flatten(1)
