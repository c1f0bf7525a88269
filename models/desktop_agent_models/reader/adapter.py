"""An adapter's folder: a LoRA's weights, and the name of the model that they go with."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.reader import DEFAULT_READER

DEFAULT_BASE = "HuggingFaceTB/SmolLM2-360M-Instruct"
BASE_FILES = ("config.json", "generation_config.json", "tokenizer.json", "tokenizer_config.json", "model*.safetensors")
MANIFEST, WEIGHTS = "reader.json", "lora.safetensors"
PROJECTIONS = {
    "qkv": ("self_attn.q_proj", "self_attn.k_proj", "self_attn.v_proj"),
    "out": ("self_attn.o_proj",),
    "gate_up": ("mlp.gate_proj", "mlp.up_proj"),
    "down": ("mlp.down_proj",),
}
"""Layers with one input share a LoRA. Its weights are called `NUMBER.NAME.A` and `NUMBER.NAME.B`, and add B·A."""


class Manifest(BaseModel):
    version: Literal[1] = 1
    base_model: str
    sentences: int
    start_token: int
    end_token: int


def adapter_folder(name: str) -> Path:
    return Path(__file__).with_name("default_adapter") if name == DEFAULT_READER else Path(name).expanduser()


def read_manifest(folder: Path) -> Manifest:
    try:
        (folder / WEIGHTS).stat()
        return Manifest.model_validate_json((folder / MANIFEST).read_bytes())
    except (OSError, ValueError):
        raise BadInput(
            f'{folder} holds no reader that this version can use; set `reader` to "{DEFAULT_READER}", '
            "or to a folder that `desktop-agent reader train` wrote."
        ) from None
