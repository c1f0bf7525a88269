"""Writes SmolLM2 as a 32-bit GGUF file for llama.cpp: python -m benchmarks.model_planner.to_gguf FILE."""

import json
import sys
from pathlib import Path

import gguf
from safetensors.torch import load_file

from desktop_agent_models.downloads import fetch_model
from desktop_agent_models.generative.sources import MODEL_FILES

MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct"


def _add_shape(writer: gguf.GGUFWriter, config: dict) -> None:
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])


def _add_vocabulary(writer: gguf.GGUFWriter, folder: Path) -> None:
    tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
    numbers, special = tokenizer["model"]["vocab"], {one["content"] for one in tokenizer["added_tokens"]}
    tokens = sorted(numbers, key=numbers.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if one in special else gguf.TokenType.NORMAL for one in tokens])
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer)


def _add_weights(writer: gguf.GGUFWriter, folder: Path, config: dict) -> None:
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    for name, tensor in load_file(folder / "model.safetensors").items():
        weights, new_name = tensor.float().numpy(), names.get_name(name, try_suffixes=(".weight",))
        if count := heads.get(name.split(".")[-2]):  # llama.cpp rotates neighbouring pairs, and transformers halves.
            weights = weights.reshape(count, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)
        writer.add_tensor(new_name, weights)


def main() -> None:
    folder = fetch_model(MODEL, MODEL_FILES, lambda *_: None)
    config, writer = json.loads((folder / "config.json").read_bytes()), gguf.GGUFWriter(sys.argv[1], "llama")
    _add_shape(writer, config)
    _add_vocabulary(writer, folder)
    _add_weights(writer, folder, config)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    main()
