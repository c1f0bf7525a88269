"""Every byte of the data folder, the exports and the prompts is searched. Each story shares a desktop and a worker."""

import base64
import io
import json
import re
import stat
import subprocess
import sys
from pathlib import Path

import numpy as np
import PIL.Image
import pytest

from benchmarks.replay.person import Person, recording
from desktop_agent.app.history import History
from desktop_agent.app.worker.client import Worker
from desktop_agent.app.worker.requests import RunRequest
from desktop_agent.domain.elements import Role
from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.events import RunEnded, RunStarted, event_to_json
from desktop_agent.domain.folders import Folders
from desktop_agent.routines.from_run import routine_from_run
from desktop_agent.routines.library import Library
from desktop_agent.trajectories.store import assemble_run
from tests.desktops import COMMAND, Probe, cli, eventually
from tests.model_servers import GIVE_UP, model_server, reply, step

MAGENTA, GREEN = (255, 0, 255), (0, 200, 0)
CARD, IBAN, KEY = "4242 4242 4242 4242", "DE89 3704 0044 0532 0130 00", "ghp_" + "x7Kq2mZp9" * 4


def open_probe(stage, scene):
    log = stage.home / f"{scene}.jsonl"
    probe, root = Probe(log), str(Path(__file__).parents[2])
    _, probe.window = stage.open(
        sys.executable, "-m", "tests.privacy.sign_in_app", log, scene, env={"PYTHONPATH": root}
    )
    return probe


def tell(worker, goal, **options):
    """The run as the command line would print it."""
    events = list(worker.run(RunRequest(goal=goal, **options)))
    start = next(event for event in events if isinstance(event, RunStarted))
    kept = [start, *(event for event in events if isinstance(event, RunEnded))]
    run = assemble_run(Folders.default().runs / start.id, kept, str(events[-1].outcome))
    return run, "\n".join(map(event_to_json, events))


def ask_model(worker, goal, *script):
    with model_server(*script) as server:
        run, _ = tell(worker, goal, planner="openai:scripted", endpoint=f"http://127.0.0.1:{server.server_port}/v1")
    return run, server.asked


def everything_kept(home):
    """All names and bytes in the data folder, with a report of each run in it, in lower case."""
    for run in History().page().runs:
        History().export(run.id, home, overwrite=True)
    files = [path for path in home.rglob("*") if path.is_file()]
    content = b"\n".join(bytes(path.relative_to(home)) + path.read_bytes() for path in files)
    return content.decode("latin-1").lower()


def pictures_kept(home):
    """Tiles, routines' pictures, and the pictures in the reports."""
    contents = [path.read_bytes() for path in home.rglob("*") if path.suffix in (".webp", ".png")]
    for report in home.glob("*.html"):
        contents += map(base64.b64decode, re.findall(r"base64,([^\"]+)", report.read_text()))
    return contents


def typed_into(probe):
    return {event["text"] for event in probe.events if "field" in event}


def as_png(image):
    PIL.Image.fromarray(image).save(content := io.BytesIO(), "PNG")
    return content.getvalue()


def shows(colour, pictures):
    arrays = (np.asarray(PIL.Image.open(io.BytesIO(content)).convert("RGB"), int) for content in pictures)
    return any((np.abs(array - colour).max(axis=2) < 40).sum() > 5 for array in arrays)


def test_no_password_is_kept_or_sent(stage, agent_home):
    door = open_probe(stage, "sign_in")
    values = ["told-Zq81", "named-Zq82", "late-Zq83", "pixels-Zq84", "lost-Zq85", "token-Zq86", "model-Zq87"]
    environment = {"DESKTOP_AGENT_SECRET_MAIL": values[1], "DESKTOP_AGENT_SECRET_PASSWORD": "replayed-Zq88"}
    with Worker({**stage.environment, **environment}) as worker:
        told, announced = tell(worker, f"Set Name to Ada and Password to {values[0]}")
        assert (told.outcome, door.fields["Password"]) == ("verified", values[0]) and "Zq8" not in announced
        assert told.start.goal == 'Set Name to Ada and Password to "[hidden 1]"'

        routine, pictures = routine_from_run(told)
        assert (routine.parameters, routine.steps[-1].given["secret"]) == ({"name": "Ada"}, "password")
        Library(Folders.default().routines).save("enter", routine, pictures)
        replayed, _ = tell(worker, "Replay enter", planner="replay", arguments={"routine": "enter"})
        assert (replayed.outcome, door.fields["Password"]) == ("verified", "replayed-Zq88")

        named, _ = tell(worker, 'Set Password to the secret "mail"')
        assert (named.outcome, door.fields["Password"]) == ("verified", values[1])

        by_bullets, _ = tell(worker, f"Set Shibboleth to {values[3]}", accessibility=False)
        assert door.fields["Shibboleth"] == values[3] and "Zq8" not in json.dumps(by_bullets.as_json())
        late, _ = tell(worker, f"Set Shibboleth to {values[2]}")
        assert door.fields["Shibboleth"] == values[2] and "Zq8" not in json.dumps(late.as_json())

        lost, _ = tell(worker, f"Open the program Nowhere and type {values[4]} into the password field")
        assert lost.outcome in ("failed", "needs_answer")

        tell(worker, f"Set the API key to {values[5]}")
        assert door.fields["API key"] == values[5]

        def type_the_mark(asked):
            return reply(step("set_field", field="Password", value="[hidden 1]"))

        run, prompts = ask_model(worker, f"Get in with password {values[6]}", type_the_mark)
        assert door.fields["Password"] == values[6] and len(prompts) == 1
        assert not any(values[6] in json.dumps(asked.body) for asked in prompts)
        History().delete(run.start.id)  # To this run, the key in the field was only something on the screen.

    assert "-zq8" not in everything_kept(agent_home)
    assert not shows(GREEN, pictures_kept(agent_home))
    folders = [path for path in (agent_home, *agent_home.rglob("*")) if path.is_dir()]
    assert {stat.S_IMODE(path.stat().st_mode) for path in folders} == {0o700}


def test_a_private_window_is_worked_in_and_never_kept_or_sent(stage, agent_home):
    vault, door = open_probe(stage, "vault"), open_probe(stage, "sign_in")
    with Worker(stage.environment) as worker:
        beside, _ = tell(worker, "Set Name to Ada")
        frame = beside.image(beside.steps[-1].after)
        covered, bare = vault.window.area.left + 20, vault.window.area.right - 20
        assert door.fields["Name"] == "Ada" and frame[200, bare].tolist() == [128] * 3 != frame[200, covered].tolist()

        stage.desktop.windows.focus(vault.window)
        eventually(lambda: stage.desktop.windows.stacked()[0].id == vault.window.id)
        inside, announced = tell(worker, "Click Reveal")
        assert (inside.outcome, vault.clicks) == ("verified", ["Reveal"]) and "Offshore" not in announced
        assert inside.steps[-1].description == 'Click "Reveal"'
        with pytest.raises(BadInput, match="private window"):
            routine_from_run(inside)

        assert tell(worker, "Read the Login field")[0].end.answer == "quartermaster"
        assert tell(worker, "Click Zanzibar tea")[0].outcome == "failed"
        _, prompts = ask_model(
            worker, "Look around", reply(step("read", target="Login", into="who"), {"later": "Go on"}), GIVE_UP
        )

    sent = "\n".join(asked.text for asked in prompts).lower()
    kept = everything_kept(agent_home)
    assert not [word for word in ("offshore", "quartermaster", "marmalade", "locked away") if word in kept + sent]
    pictures = [base64.b64decode(picture) for asked in prompts for picture in asked.pictures]
    assert pictures and not shows(MAGENTA, pictures + pictures_kept(agent_home))


def test_only_the_tasks_window_is_kept_or_sent(stage, agent_home):
    open_probe(stage, "diary")
    door = open_probe(stage, "sign_in")
    with Worker(stage.environment) as worker:
        run, _ = tell(worker, "Switch to Door and set Name to Ada", accessibility=False)
        assert (run.outcome, door.fields["Name"]) == ("verified", "Ada")
        step_in_door = run.steps[-1]
        frame, box = run.image(step_in_door.after), step_in_door.window.box
        assert set(np.unique(frame[:, box.right + 10 :])) == {128} != set(np.unique(frame[box.top + 2, box.left + 2]))
        assert not shows(MAGENTA, [as_png(frame), as_png(run.image(step_in_door.before))])
        assert not any("rendezvous" in one.name.lower() for one in step_in_door.elements)


def test_a_card_number_in_a_task_is_typed_and_not_kept_or_sent(stage, agent_home):
    form = open_probe(stage, "payment")
    with Worker(stage.environment) as worker:
        run, _ = tell(worker, f"Set Reference to {CARD} and click Keep")
        assert (CARD in typed_into(form), form.clicks) == (True, ["Keep"])
        assert run.start.goal == "Set Reference to [hidden 1] and click Keep"
        tell(worker, f'Type "Pay {IBAN} today" into Reference', accessibility=False)
        assert form.fields["Reference"] == f"Pay {IBAN} today"

        def type_the_mark(asked):
            return reply(step("set_field", field="Reference", value="[hidden 1]"))

        _, prompts = ask_model(worker, f"Note down {KEY}", type_the_mark)
        assert form.fields["Reference"] == KEY

    everything = everything_kept(agent_home) + "".join(asked.text for asked in prompts).lower()
    assert not [part for part in ("4242 4242", "3704 0044", KEY[4:14].lower()) if part in everything]
    pictures = [base64.b64decode(picture) for asked in prompts for picture in asked.pictures]
    assert not shows(GREEN, pictures + pictures_kept(agent_home))


@pytest.mark.slow
def test_a_card_number_in_a_demo_or_a_table_is_not_kept(stage, agent_home, tmp_path):
    form, person = open_probe(stage, "payment"), Person(stage.environment, pause_s=0.4)
    with recording("pay", stage.environment, by_stop_key=False) as recorded:
        for label, text in (("Name", "Ada"), ("Reference", CARD)):
            person.click(label, Role.FIELD)
            person.type(text)
        person.click("Keep")
    assert json.loads(recorded.output)["parameters"] == {"name": "Ada", "reference": "[secret reference]"}
    (table := tmp_path / "t.csv").write_text(f"Name,Reference\nBob,{IBAN}\nCy,5555555555554444\n")
    by_table = cli("replay", "pay", "--rows", str(table), env=stage.environment)
    stored = cli("replay", "pay", env=stage.environment | {"DESKTOP_AGENT_SECRET_REFERENCE": "378282246310005"})
    assert (by_table.returncode, stored.returncode) == (0, 0), by_table.stdout + stored.stdout
    assert {IBAN, "5555555555554444", "378282246310005"} <= typed_into(form)
    kept = everything_kept(agent_home)
    assert not [part for part in ("4242 4242", "3704 0044", "55555555", "37828224") if part in kept]
    assert not shows(GREEN, pictures_kept(agent_home))


@pytest.mark.slow
def test_a_demo_keeps_neither_a_private_window_nor_a_key_that_shows(stage, agent_home):
    vault = open_probe(stage, "vault")
    door, person = open_probe(stage, "sign_in"), Person(stage.environment, pause_s=0.4)
    with recording("keys", stage.environment, by_stop_key=False) as recorded:
        for label, text in (("Name", "Ada"), ("Shibboleth", "late-Zq81"), ("API key", "token-Zq82")):
            person.click(label, Role.FIELD)
            person.type(text)
        person.xdotool("mousemove", str(vault.window.area.right - 30), str(vault.window.area.top + 20), "click", "1")
        person.type("manager-Zq83")

    assert json.loads(recorded.output)["parameters"] == {"name": "Ada"} and door.fields["API key"] == "token-Zq82"
    kept, pictures = everything_kept(agent_home), pictures_kept(agent_home)
    assert "secret: api_key" in kept and not [word for word in ("-zq8", "offshore", "quartermaster") if word in kept]
    assert not shows(MAGENTA, pictures) and not shows(GREEN, pictures)


@pytest.mark.slow
def test_keepassxc_is_private_by_default_and_can_be_worked_in(stage, agent_home):
    stage.open("keepassxc")
    with Worker(stage.environment) as worker:
        run, _ = tell(worker, "Click the Tools menu and click Password Generator")

    assert run.outcome == "verified" and all(one.window.is_private and not one.elements for one in run.steps)
    for name in {name for one in run.steps for name in (one.before, one.after)}:
        assert set(np.unique(run.image(name))) <= {0, 128}  # The bare desktop is black.


def test_the_light_tier_opens_no_network_connection(stage, tmp_path):
    """strace follows the worker and sees native libraries too. The icon makes it load every model of the tier."""
    stage.probe()
    task = "Click Flip, then click the little printer icon"
    command = [*COMMAND, "run", task, "--no-accessibility", "--json"]
    tracing = ["strace", "-f", "--seccomp-bpf", "-o", tmp_path / "calls", "-e", "connect,sendto,execve,openat"]
    for _ in range(2):  # The first time on a machine, it downloads.
        done = subprocess.run([*tracing, *command], env=stage.environment, capture_output=True, text=True)
        if "Downloading" not in done.stderr:
            break

    calls = (tmp_path / "calls").read_text()
    assert json.loads(done.stdout)["steps"][0]["verdict"] == "confirmed"
    assert all(part in calls for part in ("app.worker", "AF_UNIX", "MiniLM", "SmolVLM", ".onnx"))
    assert not re.findall(r".*sa_family=AF_INET.*", calls)
