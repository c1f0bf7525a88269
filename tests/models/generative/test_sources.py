import json

import pytest

from desktop_agent.domain.errors import BadInput
from desktop_agent_models.generative.sources import known_models, resolve_model


def model_folder(folder, architecture, weights="model.safetensors"):
    folder.mkdir(parents=True)
    (folder / "config.json").write_text(json.dumps({"model_type": architecture}))
    (folder / weights).touch()
    return folder


def test_each_catalogue_name_starts_with_its_family():
    for known in known_models():
        assert known.name.startswith(resolve_model(known.name).family.name)
        assert resolve_model(known.repository.upper()) == resolve_model(known.name)


@pytest.mark.parametrize(
    ("choice", "family"),
    [
        ("Qwen/Qwen3-VL-32B-Instruct", "qwen3-vl"),
        ("someone/GUI-Owl-1.5-from-Qwen3-VL", "gui-owl-1.5"),
        ("someone/pointer@holo2", "holo2"),
    ],
)
def test_a_repository_has_the_family_in_its_name(choice, family):
    assert resolve_model(choice).family.name == family


@pytest.mark.parametrize(
    ("name", "choice", "family"),
    [
        ("tuned", "tuned", "qwen3.5"),
        ("tuned", "tuned@holo1.5", "holo1.5"),
        ("me@home", "me@home", "qwen3.5"),
        ("UI-TARS-1.5-copy", "UI-TARS-1.5-copy", "ui-tars-1.5"),
        ("models--Hcompany--Holo1.5-7B/snapshots/abc", "models--Hcompany--Holo1.5-7B/snapshots/abc", "holo1.5"),
    ],
)
def test_a_folder_has_the_family_in_its_name_or_that_of_its_architecture(name, choice, family, tmp_path, monkeypatch):
    folder = model_folder(tmp_path / name, "qwen3_5" if family == "qwen3.5" else "qwen2_5_vl")
    monkeypatch.chdir(tmp_path)
    source = resolve_model(choice)
    assert (source.family.name, source.location) == (family, str(folder))
    monkeypatch.chdir("/")
    assert resolve_model(source.choice) == source


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        ("gui-owl-2b", 'did you mean "gui-owl-1.5-2b"'),
        ("", "no model or folder"),
        pytest.param("x" * 5000, "no model or folder", id="long"),
        ("/no/such/folder", "no model or folder"),
        ("ByteDance-Seed/UI-TARS-7B-DPO", "@FAMILY"),  # Its syntax is that of 1.5, but its coordinates are not.
        ("someone/pointer@nothing", "no family"),
    ],
)
def test_a_wrong_name_is_explained(choice, message):
    with pytest.raises(BadInput, match=message):
        resolve_model(choice)


def test_a_wrong_folder_is_explained(tmp_path):
    for folder, message in [
        (tmp_path, "no readable config.json"),
        (model_folder(tmp_path / "text", "bert"), 'a "bert" model'),
        (model_folder(tmp_path / "holo2", "qwen2_5_vl"), "not of the family holo2"),
        (model_folder(tmp_path / "pickled", "qwen3_5", "pytorch_model.bin"), "no .safetensors"),
        (model_folder(tmp_path / "nameless", "qwen3_vl"), "does not say its family"),
    ]:
        with pytest.raises(BadInput, match=message):
            resolve_model(str(folder))
