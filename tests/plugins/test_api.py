"""The Python API, and each kind of addition, in one warm worker on one desktop."""

import json
import re
import sys
from pathlib import Path

import pytest

from desktop_agent.api import Agent, BadInput, Event, RunEnded, StepEnded, StepFailed
from desktop_agent.app.plugins.managing import switch_plugin
from desktop_agent.app.routines.book import RoutineBook
from tests.desktops import cli
from tests.model_servers import model_server, reply, step

PLUGIN = """
from contextlib import contextmanager
from pathlib import Path
from desktop_agent.desktop.x11.backend import BACKEND
from desktop_agent.plugin import *

def plan(goal, view, model):
    yield Move(Type(text=model, target=Target(phrase="the usual"), replace=True), proves=True)
    return Finish(goal)

def first_field(target, scene):
    field = next(one for one in scene.accessible if one.role is Role.FIELD)
    return Grounding("found", (Candidate(field, 1.0, "first"),))

def wrap(subgoal, view):
    if "paper" in subgoal:
        raise KeyError("paper")
    if "present" in subgoal:
        yield Move(Click(target=Target(name="Gift wrap")), HasState(target=Target(name="Gift wrap")), proves=True)

@contextmanager
def traced(environment, accessibility):
    (Path.home() / "traced").touch()
    with BACKEND.open(environment, accessibility) as desktop:
        yield desktop

def fail():
    raise KeyError("x")

@hookimpl
def register(registry):
    registry.add_planner("usual", plan)
    registry.add_grounder("first", first_field)
    registry.add_specialist(wrap, program="probe", description="Wrap a gift or a present")
    registry.add_backend("traced", Backend(traced))
    registry.add_command("fail", fail)
"""


@pytest.fixture
def questions():
    return []


@pytest.fixture
def agent(stage, questions):
    def approve(question):
        questions.append(question)
        return "keep" not in question

    with Agent(environment=stage.environment, approve=approve) as made:
        yield made


def test_a_script_and_the_kinds_of_addition(stage, agent, agent_home):
    probe = stage.probe()

    assert agent.type("Ada", into="Name").outcome == "verified"
    assert agent.read("the Name field") == probe.fields["Name"] == "Ada"
    agent.click("Flip")
    agent.wait_for("Heads up")
    assert probe.clicks == ["Flip"] and agent.locate("Dead").x > probe.window.area.left
    with pytest.raises(StepFailed, match="No window matches") as failure:
        agent.focus("Rockets", timeout_s=0)
    assert failure.value.result.outcome == "failed"
    for wrong in (lambda: agent.press("ctrl+nope"), lambda: agent.click(" "), lambda: agent.run("Go", planner="none")):
        with pytest.raises(BadInput):
            wrong()

    (agent_home / "plugins").mkdir()
    (agent_home / "plugins" / "kinds.py").write_text(PLUGIN)  # The warm worker takes it up.
    *events, end = agent.stream("Go", planner="usual:Bo", grounder="first")
    assert all(isinstance(event, Event) for event in events)
    (typed,) = [event.step for event in events if isinstance(event, StepEnded)]
    assert isinstance(end, RunEnded) and (end.outcome, end.answer) == ("verified", "Go")
    assert (probe.fields["Name"], typed.match.source) == ("Bo", "first")
    assert agent.run("Make it a present").outcome == "verified" and probe.fields["Gift wrap"] == "True"
    declined = agent.run("Untick Gift wrap")
    assert (declined.outcome, probe.fields["Gift wrap"]) == ("verified", "False")
    broken = agent.run('Type "gift wrap paper" into Name')
    assert "paper" in probe.fields["Name"] and '"kinds" raised KeyError' in broken.notices[0]

    assert stage.run("Check that ~/traced exists", env={"DESKTOP_AGENT_BACKEND": "traced"})["outcome"] == "verified"
    failed = cli("fail")
    assert (failed.returncode, failed.stderr) == (1, "The plugin \"kinds\" raised KeyError: 'x'.\n")


def test_plans_and_skills_are_run_and_taken_back(stage, agent):
    probe = stage.probe()
    agent.skills.set_field("Name", "{Ada}")
    filled = agent.run_plan([{"do": "fill_form", "values": {"Name": "Bo", "Gift wrap": "yes", "Colour": "Blue"}}])
    assert (filled.outcome, probe.fields["Name"], probe.fields["Colour"]) == ("verified", "Bo", "Blue"), filled.reason
    undone = agent.undo(filled.id)
    assert undone.outcome == "verified", undone.reason
    assert [probe.fields[one] for one in ("Name", "Gift wrap", "Colour")] == ["{Ada}", "False", "Red"]
    assert "has changed since" in agent.undo(filled.id).reason

    sent = agent.run_plan("- {do: set_field, field: Name, value: Cy}\n- {do: click, target: Flip}")
    refused = agent.undo(sent.id)
    assert refused.outcome == "failed" and "may have sent it" in refused.reason and 'Click "Flip"' in refused.reason
    assert probe.fields["Name"] == "Cy"

    with pytest.raises(BadInput, match=r"line 2.*set_field"):
        agent.run_plan("- {do: click, target: Flip}\n- {do: set_feld, field: Name}")
    with pytest.raises(StepFailed, match="There is no"):
        agent.skills.bin_files("~/absent.txt")
    assert probe.clicks.count("Flip") == 1


def test_shipped_actions_ask_are_recorded_and_replay(stage, agent, agent_home, questions):
    home, probe = stage.home, stage.probe()
    (home / "keep.txt").touch()
    (home / "stock.csv").write_text("Item;Code\nNut;007\nBolt;=1+1\n")

    run = agent.run("Read cell B2 of ~/stock.csv, put it on the clipboard and type it into Name")
    assert (run.outcome, probe.fields["Name"]) == ("verified", "007"), run.reason
    assert stage.tool("xclip", "-o", "-selection", "clipboard") == "007"
    RoutineBook().add_from_run(run.id, "code")
    agent.type("", into="Name", replace=True)
    again = agent.replay("code", {"cell": "B3"})
    assert (again.outcome, probe.fields["Name"], agent.routines()) == ("verified", "=1+1", ["code"]), again.reason

    assert agent.run("Delete ~/keep.txt").outcome == "stopped" and (home / "keep.txt").exists()
    assert agent.call("trash_file", path=home / "stock.csv").outcome == "verified"
    assert (home / ".local/share/Trash/files/stock.csv").exists() and len(questions) == 2
    assert "own settings" in agent.run(f"Copy ~/keep.txt to {agent_home}/policy.yaml").reason

    with pytest.raises(StepFailed, match="No plugin can"):
        agent.call("run_shell_command", command="touch ran")
    switch_plugin("shell", True)
    (agent_home / "policy.yaml").write_text("version: 1\nmode: trusted\n")
    shell = 'Run the shell command "touch ran; echo done"'
    assert stage.run(shell, "--yes")["outcome"] == "needs_approval" and not (home / "ran").exists()
    ran = agent.run(shell)
    assert (ran.outcome, ran.answer, (home / "ran").exists()) == ("unverified", "done", True)
    assert "touch ran; echo done" in questions[-1]

    copying = step("copy_file", source="~/keep.txt", destination="~/spare.txt")
    with model_server(reply(copying)) as server:
        (agent_home / "settings.yaml").write_text(json.dumps({"endpoint": server.url}))
        by_model = agent.run("Make a copy of keep.txt, called spare.txt", planner="ollama:m")
    assert by_model.outcome == "verified" and (home / "spare.txt").exists(), by_model.reason

    entries = home / ".local/share/applications"
    entries.mkdir()
    (entries / "pad.desktop").write_text("[Desktop Entry]\nType=Application\nName=Pad\nExec=mousepad %f\n")
    stage.tool("xdg-mime", "default", "pad.desktop", "text/plain")
    (home / "spare.txt").write_text("Dear ")
    opened = agent.run('Open ~/spare.txt with its default program, type "Bo" and save it')
    assert opened.outcome == "verified" and "Bo" in (home / "spare.txt").read_text(), opened.reason


@pytest.mark.slow
def test_what_is_not_there(stage, agent):
    probe = stage.probe()
    with pytest.raises(StepFailed):
        agent.wait_for("Waiting", gone=True, timeout_s=0)
    agent.click("Flip")
    assert agent.wait_for("Waiting", gone=True).outcome == "verified" and agent.locate('"Rockets"') is None
    with pytest.raises(StepFailed, match="cannot find"):
        agent.click('"Rockets"', timeout_s=0)
    for event in agent.stream("Wait 30 seconds, then click Dead"):
        if event.event == "step_started":
            break
    assert agent.click("Flip").succeeded and probe.clicks == ["Flip", "Flip"]


@pytest.mark.slow
def test_the_script_in_the_docs(stage):
    page = (Path(__file__).parents[2] / "docs" / "python-api.md").read_text(encoding="utf-8")
    assert stage.tool(sys.executable, "-c", re.search(r"```python\n(.*?)```", page, re.S)[1]).split() == [
        "42",
        "verified",
    ]
