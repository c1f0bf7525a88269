import os
import sys

import pytest

from desktop_agent.app.settings.settings_file import change_settings, load_setup
from desktop_agent.domain.catalogue import Hardware
from desktop_agent.domain.folders import Folders
from desktop_agent_models import catalogue
from desktop_agent_models.generative import hardware


def listed():
    return {model.name: model for model in catalogue.model_catalogue(load_setup(lambda *progress: None)).models()}


@pytest.mark.parametrize(
    ("machine", "recommended", "fit_of_4b"),
    [
        (Hardware(8), "light", "too_large"),
        (Hardware(32), "light", "cpu_slow"),
        (Hardware(32, "card", 8), "gui-owl-1.5-2b", "cpu_slow"),
        (Hardware(32, "card", 12), "gui-owl-1.5-4b", "gpu"),
        (Hardware(16, "card", 24), "gui-owl-1.5-8b", "gpu"),
    ],
)
def test_the_recommendation_follows_the_hardware(machine, recommended, fit_of_4b, monkeypatch):
    monkeypatch.setattr(catalogue, "detect_hardware", lambda: machine)
    models = listed()
    assert [name for name, model in models.items() if model.recommended] == [recommended]
    assert models["gui-owl-1.5-4b"].fit == fit_of_4b


@pytest.mark.skipif(sys.platform != "linux", reason="The simulated nvidia-smi is a shell script.")
def test_a_card_counts_only_if_torch_can_use_it(tmp_path, monkeypatch):
    (tmp_path / "nvidia-smi").write_text("#!/bin/sh\necho 'NVIDIA GeForce RTX 4060, 8188'\n")
    (tmp_path / "nvidia-smi").chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    monkeypatch.setattr(hardware, "_torch_has_cuda", lambda: True)
    assert hardware.detect_hardware().gpu_memory_gb == pytest.approx(8.6, abs=0.05)
    monkeypatch.setattr(hardware, "_torch_has_cuda", lambda: False)
    assert hardware.detect_hardware().gpu is None
    assert "torch with CUDA" in hardware.detect_hardware().note


def test_half_a_download_is_not_downloaded(tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path))
    home = tmp_path / "models--Qwen--Qwen3.5-4B"
    snapshot = home / "snapshots" / "abc"
    snapshot.mkdir(parents=True)
    (home / "refs").mkdir()
    (home / "refs" / "main").write_text("abc")
    for name in ("config.json", "merges.txt", "model-00001-of-00002.safetensors"):
        (snapshot / name).touch()
    assert not any(model.downloaded for model in listed().values())
    (snapshot / "model-00002-of-00002.safetensors").touch()
    assert [name for name, model in listed().items() if model.downloaded] == ["qwen3.5-4b"]


def test_saving_takes_the_defaults_what_is_in_use_and_what_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(catalogue, "save_models", lambda folder, wanted, report: wanted)
    change_settings(Folders.default(), grounder="transformers:holo2-4b")
    wanted = catalogue.model_catalogue(load_setup(lambda *progress: None)).save_models(tmp_path, ["holo2-8b"])
    names = ("light", "english", "multilingual", "reader", "holo2-4b", "holo2-8b")
    assert set(wanted) == {listed()[name].repository for name in names}


def test_the_light_grounder_needs_the_english_model_whichever_matches_text(monkeypatch):
    change_settings(Folders.default(), text_model="multilingual")
    cached = {catalogue.TOWER, catalogue.MULTILINGUAL}
    monkeypatch.setattr(
        catalogue, "cached_model", lambda repository, files: repository if repository in cached else None
    )
    monkeypatch.setattr(catalogue, "fetch_model", lambda repository, *_: cached.add(repository))
    assert not listed()["light"].downloaded
    catalogue.model_catalogue(load_setup(lambda *progress: None)).download("light")
    assert listed()["light"].downloaded
