"""A layer whose weights are not trained, worked out in whole numbers. On AVX2 that is twice as fast."""

import math
import platform
from functools import cache
from typing import Any

import torch
from torch import Tensor

_BLOCK = 64
_HALF_RANGE = 63
"""Inputs get 7 bits, since AVX2 adds two products in 16."""


class FrozenLinear:
    def __init__(self, weight: Tensor, needs_gradient: bool = True) -> None:
        can_round = platform.machine() in ("x86_64", "AMD64") and not any(side % _BLOCK for side in weight.shape)
        product = _RoundedProduct if can_round else _ExactProduct
        self.shape = weight.shape
        self.forward, self.backward = product(weight), product(weight.T) if needs_gradient else None

    def __call__(self, inputs: Tensor, down: Tensor | None = None, up: Tensor | None = None) -> Tensor:
        """`down` and `up` are the two factors of a LoRA."""
        outputs: Tensor = _WithLora.apply(inputs, down, up, self)  # type: ignore[no-untyped-call]
        return outputs


class _WithLora(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, inputs: Tensor, down: Tensor | None, up: Tensor | None, layer: FrozenLinear) -> Tensor:
        context.layer, outputs = layer, layer.forward(inputs)
        if down is None or up is None:
            return outputs
        narrow = inputs @ down.T
        context.save_for_backward(inputs, narrow, down, up)
        return outputs.addmm_(narrow, up.T)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        gradient = gradients[0].contiguous()
        before = context.layer.backward(gradient)
        if not context.saved_tensors:
            return before, None, None, None
        inputs, narrow, down, up = context.saved_tensors
        middle = gradient @ up
        return before.addmm_(middle, down), middle.T @ inputs, (narrow.T @ gradient).T, None


class _ExactProduct:
    def __init__(self, weight: Tensor) -> None:
        self._weight = weight

    def __call__(self, inputs: Tensor) -> Tensor:
        return inputs @ self._weight.T


class _RoundedProduct:
    def __init__(self, weight: Tensor) -> None:
        rotated = _rotated(weight.contiguous())
        self._scales = rotated.abs().amax(1).clamp_min(1e-12) / 127
        self._packed = torch.ops.onednn.qlinear_prepack((rotated / self._scales[:, None]).round().to(torch.int8), None)
        self._zeros = torch.zeros(len(weight), dtype=torch.long)

    def __call__(self, inputs: Tensor) -> Tensor:
        rotated = _rotated(inputs)
        steps = torch.maximum(rotated.amax(1, True), -rotated.amin(1, True)).clamp_min_(1e-20) / _HALF_RANGE
        rounded = torch.addcmul(torch.tensor(64.5), rotated, 1 / steps, out=rotated).to(torch.uint8)
        outputs: Tensor = torch.ops.onednn.qlinear_pointwise(
            rounded, 1.0, 64, self._packed, self._scales, self._zeros, None, 1.0, 0, torch.float32, "none", [], ""
        )
        return outputs.mul_(steps)


def _rotated(rows: Tensor) -> Tensor:
    """A few of a language model's channels are huge. This spreads them, and leaves every dot product as it was."""
    return (rows.reshape(-1, _BLOCK) @ _hadamard()).view(rows.shape)


@cache
def _hadamard() -> Tensor:
    matrix = torch.ones(1, 1)
    while len(matrix) < _BLOCK:
        matrix = torch.kron(torch.tensor([[1.0, 1.0], [1.0, -1.0]]), matrix)
    return matrix / math.sqrt(_BLOCK)
