import json
import os
import signal
import socket
import subprocess
import sys

import pytest

from desktop_agent.app.parts.entry_points import build_part
from desktop_agent.app.settings.settings_file import load_setup
from desktop_agent.domain.elements import Element, Role
from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.geometry import Box
from desktop_agent.domain.targets import Target
from desktop_agent_models.generative import train
from desktop_agent_models.generative.adapters import checked_layers, read_adapter
from desktop_agent_models.generative.image_folder import read_image_folder
from desktop_agent_models.generative.lora import TrainingCancelled, train_adapter
from desktop_agent_models.generative.pointing import UnreadableReply
from desktop_agent_models.generative.scoring import Score, score_adapters
from desktop_agent_models.generative.sources import resolve_model
from desktop_agent_models.generative.training_plan import TrainingPlan
from tests.models.generative.examples import picture_with, scene_of, write_image_folder

BUTTON = Element(Role.BUTTON, Box(220, 40, 260, 60), "shape")
IMAGE = picture_with(BUTTON.box, (320, 200))
SCENE = scene_of(IMAGE, [BUTTON])
TARGET = Target(phrase="the red button")


def quiet(*progress):
    pass


@pytest.fixture
def examples(tmp_path):
    return write_image_folder(tmp_path / "examples", IMAGE, [(TARGET.phrase, BUTTON.box, run) for run in "abcde"])


@pytest.mark.slow
def test_smolvlm_learns_and_its_adapter_saves_reloads_and_changes_the_answer(examples, tmp_path):
    source, rows, progress = resolve_model("smolvlm-256m"), read_image_folder(examples)[:1], []
    plan = TrainingPlan(epochs=16, rows_per_step=1, learning_rate=3e-3, rank=8, last_layers=4)
    training = train_adapter(source, rows, tmp_path / "adapter", plan, lambda *report: progress.append(report))
    assert training.losses[-1] < training.losses[0] / 5
    assert progress[-1] == ("Training the adapter", 1000, 1000)

    setup = load_setup(quiet)
    catalogue, grounder = (
        build_part("model", "catalogue", setup),
        build_part("grounder", "transformers:smolvlm-256m", setup),
    )
    adapter = catalogue.import_adapter(tmp_path / "adapter")
    grounding = grounder.locate(TARGET, SCENE)
    assert (grounding.match.element, grounding.model_version) == (BUTTON, f"smolvlm-256m+{adapter.id}")

    catalogue.remove_adapter("smolvlm-256m")
    with pytest.raises(UnreadableReply):
        grounder.locate(TARGET, SCENE)


@pytest.mark.parametrize(
    "family", ["qwen3-vl", *(pytest.param(one, marks=pytest.mark.slow) for one in ("qwen3.5", "ui-tars-1.5"))]
)
def test_each_architecture_learns_to_answer_in_its_dialect(tiny_model, family, examples, tmp_path):
    source, rows = resolve_model(str(tiny_model(family))), read_image_folder(examples)[:1]
    plan = TrainingPlan(epochs=60, rows_per_step=1, learning_rate=1e-2)
    adapter = train_adapter(source, rows, tmp_path / "adapter", plan, quiet).adapter
    assert score_adapters(source, [adapter, None], rows, quiet) == [Score(right=1), Score(unreadable=1)]
    assert all(".language_model." in layer for layer in checked_layers(adapter))
    assert any(layer.endswith("in_proj_qkv") for layer in checked_layers(adapter)) == (family == "qwen3.5")


def test_the_time_budget_ends_training_and_keeps_what_was_learned(tiny_model, examples, tmp_path):
    source, plan = resolve_model(str(tiny_model("holo2"))), TrainingPlan(minutes=1e-6, epochs=1e6)
    train_adapter(source, read_image_folder(examples), tmp_path / "adapter", plan, quiet)
    assert read_adapter(tmp_path / "adapter").manifest.steps == 1


def test_ctrl_c_keeps_what_was_learned_and_a_worse_adapter_is_not_imported(tiny_model, examples, tmp_path, monkeypatch):
    reports = []

    def interrupt(_, what, *progress):
        reports.append(what)
        if reports.count("Training the adapter") == 1 and what == "Training the adapter":
            signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(train._ProgressLines, "__call__", interrupt)
    monkeypatch.setattr(train, "score_adapters", lambda *_: [Score(right=1), Score(wrong=1)])
    assert train.main([str(tiny_model("holo2")), str(examples), str(tmp_path / "adapter"), "--epochs=1000"]) == 0
    assert read_adapter(tmp_path / "adapter").manifest.steps == 2
    with pytest.raises(BadInput, match="did worse"):
        build_part("model", "catalogue", load_setup(quiet)).import_adapter(tmp_path / "adapter")


def test_cancelling_writes_nothing(tiny_model, examples, tmp_path):
    source, rows = resolve_model(str(tiny_model("mai-ui"))), read_image_folder(examples)
    with pytest.raises(TrainingCancelled):
        train_adapter(source, rows, tmp_path / "out" / "adapter", TrainingPlan(), quiet, cancelled=lambda: True)
    assert not any((tmp_path / "out").iterdir())


def test_an_existing_folder_is_not_overwritten(examples):
    with pytest.raises(BadInput, match="already exists"):
        train_adapter(resolve_model("smolvlm-256m"), read_image_folder(examples), examples, TrainingPlan(), quiet)


@pytest.mark.parametrize("option", ["--minutes=0", "--rank=many", "--held-out=1"])
def test_the_command_explains_a_bad_option(option, examples, tmp_path, capsys):
    assert train.main(["smolvlm-256m", str(examples), str(tmp_path / "adapter"), option]) == 2
    assert option.partition("=")[0] in capsys.readouterr().err


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="Names Linux's loopback interface.")
def test_two_processes_train_one_adapter_under_accelerate_launch(tiny_model, examples, tmp_path):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    launch = [sys.executable, "-m", "accelerate.commands.launch", "--multi_gpu", "--num_processes=2"]
    launch += ["--main_process_ip=127.0.0.1", f"--main_process_port={port}", "-m", train.__name__]
    arguments = [tiny_model("holo2"), examples, tmp_path / "adapter", "--rows-per-step=2", "--learning-rate=0.01"]
    environment = os.environ | {"ACCELERATE_USE_CPU": "true", "GLOO_SOCKET_IFNAME": "lo", "OMP_NUM_THREADS": "1"}
    done = subprocess.run([*launch, *arguments, "--epochs=30"], env=environment, capture_output=True, timeout=300)
    assert done.returncode == 0, done.stderr.decode()
    result = json.loads(done.stdout.splitlines()[-1])
    assert (result["processes"], result["steps"]) == (2, -(-30 * result["examples"] // 4))
    assert result["last_loss"] < result["first_loss"]
    assert (result["before"]["accuracy"], result["after"]["accuracy"]) == (0, 1)
    assert checked_layers(read_adapter(tmp_path / "adapter"))
