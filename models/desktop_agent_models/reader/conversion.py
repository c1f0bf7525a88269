"""python -m desktop_agent_models.reader.conversion BASE ADAPTER OUT [PRECISION]

Merges an adapter into its model, and writes that as a quantised ONNX model. It is a process of its own, so that the
2 GB that this takes are given back.
"""

import runpy
import shutil
import sys
from pathlib import Path

import torch
from safetensors.torch import load_file
from transformers import AutoModelForCausalLM

from desktop_agent_models.reader.adapter import PROJECTIONS, WEIGHTS


def merge(base: Path, adapter: Path, out: Path) -> None:
    model, lora = AutoModelForCausalLM.from_pretrained(base, dtype=torch.float32), load_file(adapter / WEIGHTS)
    for name in (key.removesuffix(".A") for key in lora if key.endswith(".A")):
        number, kind = name.split(".")
        weights = [model.model.layers[int(number)].get_submodule(part).weight.data for part in PROJECTIONS[kind]]
        change = lora[f"{name}.B"].float() @ lora[f"{name}.A"].float()
        for weight, part in zip(weights, change.split([len(one) for one in weights]), strict=True):
            weight += part
    model.save_pretrained(out)
    for path in base.glob("tokenizer*.json"):
        shutil.copyfile(path, out / path.name)


def convert(base: Path, adapter: Path, out: Path, precision: str = "int8") -> None:
    merge(base, adapter, merged := out / "merged")
    options = ["hf_token=false", "hf_remote=false", "shared_embeddings=true", "prune_lm_head=true", "accuracy_level=4"]
    sys.argv[1:] = ["-i", str(merged), "-o", str(out), "-c", str(merged / "cache"), "-p", precision, "-e", "cpu"]
    sys.argv += ["--extra_options", *options]
    runpy.run_module("onnxruntime_genai.models.builder", run_name="__main__")
    shutil.rmtree(merged)


if __name__ == "__main__":
    convert(Path(sys.argv[1]), Path(sys.argv[2]), Path(sys.argv[3]), *sys.argv[4:])
