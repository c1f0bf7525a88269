"""The real loading and generation code, on SmolVLM and on tiny models of the other architectures."""

import shutil

import pytest
import safetensors.torch
import torch

from desktop_agent.app.parts.entry_points import build_part
from desktop_agent.app.settings.settings_file import load_setup
from desktop_agent.domain.errors import BadInput, Halt, Unavailable
from desktop_agent.domain.frames import bounds_of
from desktop_agent.domain.geometry import Box
from desktop_agent.domain.outcomes import Outcome
from desktop_agent.domain.targets import Target
from desktop_agent_models.generative import loading, runner
from desktop_agent_models.generative.adapters import read_adapter
from desktop_agent_models.generative.pointing import UnreadableReply
from desktop_agent_models.generative.questions import View, build_question
from desktop_agent_models.generative.sources import resolve_model
from tests.models.generative.examples import picture_with, scene_of, write_adapter

IMAGE = picture_with(Box(10, 10, 40, 40), (500, 300))


def quiet(*progress):
    pass


def ask(family, phrase="Save"):
    return build_question(family, View(IMAGE, bounds_of(IMAGE)), phrase)


@pytest.mark.parametrize(
    ("family", "tokens", "ending"),
    [
        ("qwen3-vl", 16 * 9, "<|vision_end|>a < |image_pad|><|im_end|>\n<|im_start|>assistant\n"),
        ("qwen2.5-vl", 18 * 11, "<|vision_end|>a < |image_pad|><|im_end|>\n<|im_start|>assistant\n"),
        ("qwen3.5", 16 * 9, "assistant\n<think>\n\n</think>\n\n"),
        ("holo2", 16 * 9, "assistant\n<think>\n\n</think>\n\n"),
        ("mai-ui", 16 * 9, "<|vision_end|><|im_end|>\n<|im_start|>assistant\n"),
    ],
)
def test_the_network_gets_the_picture_at_our_size_in_the_familys_turn(tiny_model, family, tokens, ending):
    source = resolve_model(str(tiny_model(family)))
    model = loading.load_model(source, quiet)
    prompt = model.processor.tokenizer.decode(model.encode(ask(source.family, "a <|image_pad|>"))["input_ids"][0])
    assert prompt.count("<|image_pad|>") == tokens
    assert prompt.endswith(ending)


def test_a_model_that_babbles_causes_an_error_and_no_point(tiny_model):
    grounder = build_part("grounder", f"transformers:{tiny_model('qwen3-vl')}", load_setup(quiet))
    with pytest.raises(UnreadableReply, match="qwen3-vl-tiny was asked twice"):
        grounder.locate(Target(phrase="Save"), scene_of(IMAGE))


def test_a_slow_reply_can_be_stopped_through_its_progress(tiny_model, monkeypatch):
    def stop_after_two_tokens(what, done, total):
        if what.startswith("Asking") and done == 2:
            raise Halt(Outcome.STOPPED, "Stopped.")

    monkeypatch.setattr(runner, "QUIET_S", 0)
    pointer = runner.Runner(resolve_model(str(tiny_model("qwen3-vl"))), stop_after_two_tokens)
    with pytest.raises(Halt):
        pointer.reply_to(ask(pointer.family))


def test_damaged_weights_are_explained(tiny_model, tmp_path):
    weights = shutil.copytree(tiny_model("qwen3-vl"), tmp_path / "qwen3-vl-copy") / "model.safetensors"
    tensors = {name: tensor.clone() for name, tensor in safetensors.torch.load_file(weights).items()}
    tensors.popitem()
    safetensors.torch.save_file(tensors, weights)
    with pytest.raises(Unavailable, match="1 of its weights are missing"):
        loading.load_model(resolve_model(str(weights.parent)), quiet)
    weights.write_bytes(b"cut")
    with pytest.raises(Unavailable, match="copy cannot be loaded"):
        loading.load_model(resolve_model(str(weights.parent)), quiet)


def test_an_adapter_for_other_weights_is_refused(tiny_model, tmp_path):
    pointer = runner.Runner(resolve_model(str(tiny_model("qwen3-vl"))), quiet)
    with pytest.raises(BadInput, match="does not fit this model"):
        pointer.use_adapter(read_adapter(write_adapter(tmp_path / "new", family="qwen3-vl")))


def test_the_device_is_the_best_one_with_room(monkeypatch):
    """The GPUs are simulated."""
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "mem_get_info", lambda: (8e9, 8e9))
    assert loading.choose_device("small", 4.3).type == "cuda"
    monkeypatch.setattr(torch.cuda, "mem_get_info", lambda: (1e9, 8e9))
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: False)
    assert loading.choose_device("smaller", 0.5).type == "cpu"
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: True)
    monkeypatch.setattr(torch.mps, "recommended_max_memory", lambda: 12e9)
    assert loading.choose_device("small", 4.3).type == "mps"
    with pytest.raises(Unavailable, match="choose a smaller one"):
        loading.choose_device("huge", 50_000)


def test_the_grounder_needs_a_model():
    with pytest.raises(BadInput, match="needs a model"):
        build_part("grounder", "transformers", load_setup(quiet))
