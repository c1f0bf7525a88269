"""The whole loop with a scripted model, which knows the screen only from its prompt."""

import json
import re
import shutil
import signal
import subprocess

import pytest

from desktop_agent.domain.folders import Folders
from desktop_agent.learning.example_store import ExampleStore
from tests.desktops import COMMAND, cli, eventually, staged
from tests.model_servers import HANG, model_server, reply, step

GOAL = (
    "If the order in the editor has no total yet, get it from the calculator, "
    'put it at the end after "Total:" and save that as bill.txt'
)
PLAN = ["Work out the total", "Write the total under the order", "Save it as bill.txt"]
MENU_OPENS, WINDOW_OPENS, DELIVERED = ({"kind": kind} for kind in ("menu_opens", "window_opens", "delivered"))
KEY = "sk-only-for-this-test-0123456789"


def read_the_order(asked):
    amounts = re.search(r"(\d+) chairs at (\d+).*Delivery (\d+)", asked.text).groups()
    return reply(step("launch", program="galculator"), plan=PLAN, note="Sum: {}*{}+{}=".format(*amounts))


def press_the_keys(first, last):
    def press(asked):
        keys = re.search(r"Sum: (\S+)", asked.text)[1][first:last]
        steps = [step("click", DELIVERED, target=asked.id_of(rf'\w+ "{re.escape(key)}"')) for key in keys]
        return reply(*steps)

    return press


def read_the_total(asked):
    return reply(step("read", completes=True, target=asked.id_of(r'text_area .*= "\s*\d')))


def write_the_total(asked):
    total = re.search(r'Value: "\D*(\d+)', asked.text)[1]
    return reply(
        step("focus", title="order.txt"),
        step("press", DELIVERED, keys="ctrl+end"),
        step("type", completes=True, text=f"Total: {total}"),
        note=f"The total is {total}.",
    )


def take_a_wrong_turn(asked):
    expect = {"kind": "shows", "target": "the Save As menu item"}
    return reply(step("click", expect, target=asked.id_of('menu "Search"')), step("press", keys="enter"))


def reflect(asked):
    assert "FAILED" in asked.text and "were dropped" in asked.text and "Give the lesson" in asked.text
    return reply(step("press", keys="escape"), lesson="Save As is not in the Search menu; try File.")


def open_the_file_menu(asked):
    return reply(step("click", MENU_OPENS, target=asked.id_of('menu "File"')))


def choose_save_as(asked):
    return reply(step("click", WINDOW_OPENS, target=asked.id_of('menu_item "Save As')))


def name_the_file(asked):
    home, total = re.search(r"Home folder: (.*)", asked.text)[1], re.search(r"total is (\d+)", asked.text)[1]
    saved = {"kind": "on_disk", "path": "~/bill.txt", "parts": [f"Total: {total}"]}
    return reply(
        step("type", text=f"{home}/bill.txt", replace=True, target=asked.id_of("field .*order.txt")),
        step("click", saved, completes=True, target=asked.id_of('button "Save"')),
    )


GOOD_PLANNER = (
    read_the_order, press_the_keys(0, 6), press_the_keys(6, None), read_the_total, write_the_total,
    take_a_wrong_turn, reflect, open_the_file_menu, choose_save_as, name_the_file,
)  # fmt: skip
ORDER = "12 chairs at 45\nDelivery 130\n"


def make_the_bill(folder):
    """On a fresh desktop, in a fresh home folder."""
    shutil.rmtree(folder / "home", ignore_errors=True)
    with staged(folder) as stage:
        (stage.home / "order.txt").write_text(ORDER)
        stage.open("mousepad", stage.home / "order.txt")
        run = stage.run(GOAL, "--planner", "auto", env={"OPENAI_API_KEY": KEY})
        assert run["outcome"] == "verified", run["reason"] + run["stderr"]
        assert (stage.home / "bill.txt").read_text().strip() == ORDER + "Total: 670"
        return run


def test_a_long_task_needs_the_model_once_and_then_no_more(tmp_path, agent_home):
    with model_server(*GOOD_PLANNER) as server:
        agent_home.mkdir()
        (agent_home / "settings.yaml").write_text(f"model_planner: openai:good\nendpoint: {server.url}\n")
        first = make_the_bill(tmp_path)
        assert first["plan"] == PLAN and len(first["steps"]) == 21
        assert [one["verdict"] for one in first["steps"]].count("refuted") == 1
        assert first["usage"]["calls"] == len(server.asked) == 10 and first["usage"]["input_tokens"] == 1000
        assert all(one.pictures and one.headers["authorization"] == f"Bearer {KEY}" for one in server.asked)
        assert "a lesson: Save As is not in the Search menu" in server.asked[-1].text
        assert "Model: 10 calls" in cli("runs", "show", first["id"]).stdout
        assert not [path for path in agent_home.rglob("*") if path.is_file() and KEY.encode() in path.read_bytes()]
        assert any(one.phrase == "Save" for one in ExampleStore(Folders.default()).all())

        server.play("unused")
        second = make_the_bill(tmp_path)
        assert not server.asked and second["usage"] is None and len(second["steps"]) == 19

    assert cli("runs", "delete", first["id"]).returncode == 0
    assert not list((agent_home / "experience/recipes").iterdir())


@pytest.mark.slow
def test_the_model_does_only_the_subgoal_that_the_built_in_planner_cannot(stage, agent_home):
    def type_the_name(asked):
        assert "Do only this part" in asked.text
        return reply(step("type", completes=True, text="Ada", target=asked.id_of('field .*"Name')))

    probe = stage.probe()
    with model_server(type_the_name) as server:
        agent_home.mkdir(exist_ok=True)
        (agent_home / "settings.yaml").write_text("model_planner: ollama:good\n")
        task = 'Tick Gift wrap, then type "Ada" into the zzyzx field'
        alone = stage.run('Type "Ada" into the zzyzx field', "--planner", "builtin", "--endpoint", server.url)
        assert alone["outcome"] == "failed" and not server.asked
        run = stage.run(task, "--planner", "auto", "--endpoint", server.url, "--text-only")
    assert probe.fields == {"Name": "Ada", "Gift wrap": "True"}, run
    assert run["outcome"] == "verified" and len(server.asked) == 1 and not server.asked[0].pictures


def test_a_models_done_is_not_believed(stage):
    def type_the_code(asked):
        return reply(step("type", completes=True, text="X17", target=asked.id_of('field .*"Code')))

    probe = stage.probe()
    with model_server(type_the_code, reply(step("finish"))) as server:
        run = stage.run('Enter "X17" as the code', "--planner", "anthropic:sure", "--endpoint", server.url)
    assert (run["outcome"], run["exit"], probe.fields) == ("failed", 1, {}) and "read-only" in run["reason"]


def test_stop_interrupts_a_call_in_flight(stage):
    probe = stage.probe()
    with model_server(HANG) as server:
        words = [*COMMAND, "run", "Flip it", "--planner", "openai:slow", "--endpoint", server.url, "--json"]
        process = subprocess.Popen(words, env=stage.environment, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)
        eventually(lambda: server.asked)
        process.send_signal(signal.SIGINT)
        run = json.loads(process.communicate(timeout=30)[0])
        assert server.hung_up.wait(10)
    assert (run["outcome"], process.returncode, run["usage"]["calls"], probe.events) == ("stopped", 130, 1, [])
