"""The whole loop with a scripted model, which knows the screen only from its prompt."""

import json
import shutil
import signal
import subprocess

from desktop_agent.domain.folders import Folders
from desktop_agent.learning.example_store import ExampleStore
from tests.desktops import COMMAND, cli, eventually, staged
from tests.model_servers import HANG, model_server, reply, step

GOAL = (
    "If the order in the editor has no total yet, get it from the calculator, "
    'put it at the end after "Total:" and save that as bill.txt'
)
KEY = "sk-only-for-this-test-0123456789"
WORK_IT_OUT = [
    step("read_text_area", into="order"),
    {"let": "words", "be": "split(order)"},
    step("calculate", sum="{words[0]} * {words[3]} + {words[5]}", into="total"),
    step("focus", title="order.txt"),
    step("type", text="Total: {total}", place="end", on_own_line=True),
]
SAVE = step("save", path="~/bill.txt")


def take_a_wrong_turn(asked):
    assert "12 chairs at 45" in asked.text
    return reply({"if": "true", "then": WORK_IT_OUT}, step("choose_menu", path=["Search", "Save As"]))


def reflect(asked):
    assert "That failed" in asked.text and 'total = "670"' in asked.text
    return reply(SAVE, lesson="Save As is not in the Search menu; try File.")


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
    with model_server(take_a_wrong_turn, reflect) as server:
        agent_home.mkdir()
        (agent_home / "settings.yaml").write_text(f"model_planner: openai:good\nendpoint: {server.url}\n")
        first = make_the_bill(tmp_path)
        assert first["plan"][-1] == 'Save as "~/bill.txt"'
        assert first["usage"]["calls"] == len(server.asked) == 2 and first["usage"]["input_tokens"] == 200
        assert all(one.pictures and one.headers["authorization"] == f"Bearer {KEY}" for one in server.asked)
        assert "Model: 2 calls" in cli("runs", "show", first["id"]).stdout
        assert not [path for path in agent_home.rglob("*") if path.is_file() and KEY.encode() in path.read_bytes()]
        assert any(one.phrase == "File" for one in ExampleStore(Folders.default()).all())

        server.play(reply(*WORK_IT_OUT, SAVE))
        make_the_bill(tmp_path)
        assert "a lesson: Save As is not in the Search menu" in server.asked[0].text

        server.play("unused")
        assert make_the_bill(tmp_path)["usage"] is None and not server.asked

    assert cli("runs", "delete", first["id"]).returncode == 0
    assert not list((agent_home / "experience/recipes").iterdir())


def test_the_model_goes_on_where_the_built_in_planner_cannot(stage, agent_home):
    def type_the_name(asked):
        assert 'Done:\nTick "Gift wrap"' in asked.text and '"Colour:" offers: "Red", "Green", "Blue"' in asked.text
        return reply(step("set_field", field="Name", value="Ada"))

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
        return reply(step("set_field", field="Code", value="X17"))

    probe = stage.probe()
    with model_server(type_the_code, reply(cannot="It is done.")) as server:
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
