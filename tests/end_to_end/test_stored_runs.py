import json
import subprocess
from pathlib import Path

import psutil

from desktop_agent.trajectories.frames import load_frame
from tests.desktops import COMMAND, cli, eventually


def listed():
    return {run["id"]: run["outcome"] for run in json.loads(cli("runs", "list", "--json").stdout)["runs"]}


def test_a_run_is_listed_shown_and_deleted(stage):
    stage.probe()
    run = stage.run("Click Flip", "--profile")

    shown = json.loads(cli("runs", "show", run["id"], "--json").stdout)
    (step,) = shown["steps"]
    assert listed() == {run["id"]: "verified"}
    assert (shown["goal"], shown["plan"], step["verdict"]) == ("Click Flip", ['Click "Flip"'], "confirmed")
    assert (step["match"]["element"]["name"], step["match"]["source"]) == ("Flip", "accessibility")
    assert step["before"] != step["after"] and step["timings"]["verify_s"] > 0
    assert run["profile"]["verifying_s"] == step["timings"]["verify_s"] and "All steps" in run["stderr"]
    assert load_frame(Path(shown["folder"]), step["after"]).shape == (800, 1280, 3)

    assert cli("runs", "delete", run["id"]).returncode == 0
    assert listed() == {} and not Path(shown["folder"]).exists()


def test_a_killed_run_keeps_its_finished_steps(stage):
    stage.probe()
    command = [*COMMAND, "run", "Click Flip and wait 100 seconds"]
    with subprocess.Popen(command, env=stage.environment, stderr=subprocess.PIPE, text=True) as process:
        assert process.stderr.readline().startswith("1. Click")
        assert list(listed().values()) == ["running"]
        workers = psutil.Process(process.pid).children()
        for victim in (process, *workers):
            victim.kill()

    eventually(lambda: list(listed().values()) == ["interrupted"])
    shown = json.loads(cli("runs", "show", *listed(), "--json").stdout)
    assert [step["description"] for step in shown["steps"]] == ['Click "Flip"']
