import json
import shutil
from pathlib import Path

import pytest
import torch
from transformers import LlamaConfig, LlamaForCausalLM

from desktop_agent.app.settings.model_choice import use_model
from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.folders import Folders
from desktop_agent.domain.parts import Setup
from desktop_agent.domain.settings import Settings
from desktop_agent_models.downloads import fetch_model
from desktop_agent_models.reader import entry
from desktop_agent_models.reader.adapter import BASE_FILES, DEFAULT_BASE, read_manifest
from desktop_agent_models.reader.network import Batch, Group, Network
from tests.desktops import cli, eventually


def reader(name="default"):
    return entry.reader_model(Setup(Settings(reader=name), Folders.default()))


def tiny_model(vocabulary):
    torch.manual_seed(0)
    sizes = {"hidden_size": 128, "intermediate_size": 128, "num_attention_heads": 2, "num_key_value_heads": 1}
    return LlamaForCausalLM(LlamaConfig(vocab_size=vocabulary, num_hidden_layers=4, tie_word_embeddings=True, **sizes))


def test_the_model_writes_only_what_the_grammar_allows_and_is_let_go_when_idle(monkeypatch):
    monkeypatch.setattr(entry, "IDLE_S", 0.01)
    prompt = "text a.txt\n> save it\n"

    (wanted,), (forced,) = (reader().read(prompt, f'start: "{name}()"', 0) for name in ("save", "close"))

    assert (wanted.calls, forced.calls) == ("save()", "close()") and wanted.likelihood > 0.9 > 100 * forced.likelihood
    eventually(lambda: entry.LOADED.held is None)


def test_sentences_that_share_a_window_get_the_losses_that_each_would_get_alone():
    model, window, pairs = tiny_model(64), [1, 5, 9], [([7, 8], [11, 12, 2]), ([20], [21, 2])]

    def alone(prompt, answer):
        logits = model(torch.tensor([window + prompt + answer])).logits[0, -len(answer) - 1 : -1]
        return torch.nn.functional.cross_entropy(logits, torch.tensor(answer), reduction="none")

    together = Network(model).losses(Batch([Group(window, pairs)]), {})
    assert torch.allclose(together, torch.cat([alone(*pair) for pair in pairs]), atol=0.03)


def test_a_reader_of_version_1_can_be_chosen(tmp_path):
    (tmp_path / "lora.safetensors").touch()
    with pytest.raises(BadInput, match="holds no reader"):
        reader(str(tmp_path)).prepare()

    shutil.copy(Path(__file__).parents[2] / "samples/reader_v1.json", tmp_path / "reader.json")
    assert (use_model(str(tmp_path)).kind, read_manifest(tmp_path).base_model) == ("reader", DEFAULT_BASE)


@pytest.mark.slow
def test_a_trained_reader_has_learned_its_examples(tmp_path, monkeypatch):
    tiny_model(49152).save_pretrained(base := tmp_path / "base")
    for path in fetch_model(DEFAULT_BASE, BASE_FILES, lambda *_: None).glob("tokenizer*.json"):
        shutil.copyfile(path, base / path.name)
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "cache"))
    (examples := tmp_path / "a.txt").write_text('{"kind":"text"}\n' + "keep it => save()\nshut it => close()\n" * 600)

    done = cli("reader", "train", str(tmp_path / "out"), "--examples", str(examples), "--base", str(base), "--json")

    assert json.loads(done.stdout)["sentences"] == 1200, done.stderr
    grammar = 'start: "save()" | "close()"'
    readings = [reader(str(tmp_path / "out")).read(f"text\n> {said} it\n", grammar, 0) for said in ("keep", "shut")]
    assert [one[0].calls for one in readings] == ["save()", "close()"]
