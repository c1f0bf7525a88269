import json
import shutil
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from desktop_agent.app.settings.settings_file import load_settings
from desktop_agent.cli.models import models
from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.folders import Folders
from desktop_agent_models.generative.adapters import MANIFEST_FILE
from tests.models.generative.examples import write_adapter


def command(*arguments):
    return CliRunner().invoke(models, list(map(str, arguments)), catch_exceptions=False).stdout


def listed():
    return {model["name"]: model for model in json.loads(command("list", "--json"))["models"]}


def in_use():
    return [name for name, model in listed().items() if model["in_use"]]


def test_listing_needs_no_display_and_imports_no_torch():
    run = [sys.executable, "-X", "importtime", "-m", "desktop_agent", "models", "list"]
    done = subprocess.run(run, capture_output=True, text=True, check=True)
    assert not {"torch", "transformers"} & {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert ["gui-owl-1.5-2b", "4.3", "GB", "MIT"] in [line.split()[:4] for line in done.stdout.splitlines()]


def test_use_changes_one_setting_and_keeps_the_other():
    assert in_use() == ["light", "reader", "english"]
    assert "forbids commercial use" in command("use", "Hcompany/Holo1.5-3B")
    assert json.loads(command("use", "multilingual", "--json"))["grounder"] == "transformers:holo1.5-3b"
    assert in_use() == ["holo1.5-3b", "reader", "multilingual"]
    command("use", "light")
    settings = load_settings(Folders.default())
    assert (settings.grounder, settings.text_model) == ("light", "multilingual")


def test_a_misspelt_name_changes_nothing():
    with pytest.raises(BadInput, match='did you mean "multilingual"'):
        command("use", "multilingal")
    assert not Folders.default().settings_file.exists()


def test_a_folder_in_use_is_listed_and_can_be_left_after_it_has_gone(tmp_path, monkeypatch):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "config.json").write_text('{"model_type": "qwen3_vl"}')
    (tmp_path / "mine" / "model.safetensors").touch()
    monkeypatch.chdir(tmp_path)
    command("use", "mine@holo2")
    assert load_settings(Folders.default()).grounder == f"transformers:{tmp_path / 'mine'}@holo2"
    assert in_use() == ["mine", "reader", "english"]
    shutil.rmtree(tmp_path / "mine")
    assert "mine@holo2" in command("list")
    command("use", "light")
    assert in_use() == ["light", "reader", "english"]


def test_adapters_are_imported_listed_and_removed(tmp_path):
    first = json.loads(command("import", write_adapter(tmp_path / "first"), "--json"))["adapter"]
    assert "smolvlm-256m now uses" in command("import", write_adapter(tmp_path / "second", fill=2))
    assert listed()["smolvlm-256m"]["adapter"]["id"] != first["id"]
    assert first["id"] in command("remove-adapter", "smolvlm-256m")
    assert listed()["smolvlm-256m"]["adapter"] == first
    assert "no adapter" in command("remove-adapter", "smolvlm-256m")


def test_a_damaged_adapter_is_shown_and_can_be_removed(tmp_path, agent_home):
    command("import", write_adapter(tmp_path / "new"))
    next(agent_home.rglob(MANIFEST_FILE)).write_text("")
    assert "cannot be read" in listed()["smolvlm-256m"]["note"]
    assert "no adapter" in command("remove-adapter", "smolvlm-256m")


def test_an_adapter_from_another_machines_folder_needs_its_model_named(tmp_path):
    folder = write_adapter(tmp_path / "new", base_model=str(tmp_path / "elsewhere"))
    with pytest.raises(BadInput, match="--for"):
        command("import", folder)
    assert "smolvlm-256m now uses" in command("import", folder, "--for", "smolvlm-256m")


def test_an_adapter_is_not_imported_for_another_size_of_its_model(tmp_path):
    folder = write_adapter(tmp_path / "new", base_model="Hcompany/Holo2-4B", family="holo2")
    with pytest.raises(BadInput, match="import it for that model"):
        command("import", folder, "--for", "holo2-8b")
