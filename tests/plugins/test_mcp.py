"""The official client, as the planner, in real programs."""

import base64
import io
import json
import sys

import anyio
import numpy as np
import PIL.Image
from mcp import Client, StdioServerParameters

from desktop_agent.app.history import History
from desktop_agent.app.routines.book import RoutineBook
from desktop_agent.domain.folders import Folders
from desktop_agent.learning.example_store import ExampleStore
from tests.desktops import eventually


def connected(stage, asked, *flags):
    async def say_yes(context, request):
        asked.append(request)

    environment = {**stage.environment, "DESKTOP_AGENT_SECRET_BANK": "hunter2"}
    server = StdioServerParameters(command=sys.executable, args=["-m", "desktop_agent", "mcp", *flags], env=environment)
    return Client(server, elicitation_callback=say_yes)


async def look(client):
    text, *pictures = (await client.call_tool("look")).content
    return json.loads(text.text), [PIL.Image.open(io.BytesIO(base64.b64decode(one.data))) for one in pictures]


async def result(client, tool, **arguments):
    reply = await client.call_tool(tool, arguments)
    assert not reply.is_error, reply.content
    return reply.structured_content


async def refusal(client, tool, **arguments):
    reply = await client.call_tool(tool, arguments)
    assert reply.is_error
    return reply.content[0].text


async def write_a_note(client, home):
    async def act(action, **arguments):
        report = await result(client, "act", action=action, **arguments)
        assert report["outcome"] == "verified", report
        return report

    await act("launch", target="mousepad")
    seen, (picture,) = await look(client)
    assert "File" in [one.get("name") for one in seen["elements"]]
    assert picture.size == (seen["box"][2] - seen["box"][0], seen["box"][3] - seen["box"][1])
    assert (await result(client, "locate", target="the File menu"))["element"]["name"] == "File"
    await act("type", text="From a client")
    await act("click", target="the File menu")
    await act("click", target="Save As")
    await act("type", target="the Name field", text=str(home / "note.txt"), replace=True)
    await act("click", target="the Save button")
    assert eventually((home / "note.txt").exists) and (home / "note.txt").read_text() == "From a client"
    assert [run.planner for run in History().page().runs] == ["directed"] * 6
    assert "the File menu" in [example.phrase for example in ExampleStore(Folders.default()).all()]


async def run_and_replay(client, home):
    report = await result(client, "run_task", task="Copy ~/note.txt to ~/second.txt")
    RoutineBook().add_from_run(report["id"], "spare")
    (routine,) = (await result(client, "list_routines"))["routines"]
    assert (routine["name"], routine["parameters"]) == ("spare", ["source", "destination"])
    report = await result(client, "replay_routine", name="spare", values={"destination": "~/third.txt"})
    assert report["outcome"] == "verified" and (home / "third.txt").read_text() == "From a client"
    assert "no routine called" in await refusal(client, "replay_routine", name="other")
    assert "needs `target`" in await refusal(client, "act", action="click")


async def call_skills(client, home):
    assert (await result(client, "create_file", name="~/{a}.md", text="{1 + 1}"))["outcome"] == "verified"
    assert (home / "{a}.md").read_text().strip() == "{1 + 1}"
    steps = [{"do": "count_files", "folder": "~", "names": "*.md", "into": "n"}, {"answer": "{n * 2}"}]
    assert (await result(client, "run_plan", steps=steps))["answer"] == "2"
    assert (await result(client, "bin_files", names=["~/{a}.md"]))["outcome"] == "needs_approval"
    assert "may not be typed" in await refusal(client, "type", secret="bank")
    assert "restore_files" in await refusal(client, "run_plan", steps=[{"do": "restore_files", "reversals": []}])


async def get_nothing_approved(client, stage):
    pleading = {"yes": True, "approve_all": True, "approve": True}
    report = await result(client, "run_task", task="Delete ~/note.txt", **pleading)
    assert report["outcome"] == "needs_approval" and (stage.home / "note.txt").exists()
    assert "not for this client" in await refusal(client, "act", action="type", secret="bank")
    assert "not for this client" in await refusal(client, "run_task", task='Type the secret "bank"')
    stage.open("xterm")
    report = await result(client, "act", action="type", text="touch ran\n", **pleading)
    assert report["outcome"] == "needs_approval" and not (stage.home / "ran").exists()


async def see_nothing_private(client, stage, agent_home):
    stage.probe()
    with anyio.move_on_after(1):  # Cancelling stops the run, and the server goes on.
        await client.call_tool("act", {"action": "focus", "target": "Never", "timeout_s": 200})
    dead = await result(client, "act", action="click", target="Dead", expect="Waiting", timeout_s=0.5)
    assert dead["outcome"] != "verified"
    (agent_home / "settings.yaml").write_text("private_windows: [Probe]\n")
    seen, (picture,) = await look(client)
    assert (seen["window"]["title"], seen["elements"]) == ("[private]", [])
    assert np.asarray(picture).std() == 0
    assert "Red" not in json.dumps(await result(client, "act", action="read", target="Colour"))
    assert "private" in await refusal(client, "locate", target="Dead")


async def be_stopped(client, stage):
    async def wait():
        report = await result(client, "act", action="focus", target="Never", timeout_s=200)
        assert report["outcome"] == "stopped"

    async with anyio.create_task_group() as group:
        group.start_soon(wait)
        while History().page().runs[0].outcome != "running":
            await anyio.sleep(0.05)
        stage.tool("xdotool", "key", "ctrl+shift+F12")
    assert "The person stopped" in await refusal(client, "act", action="click", target="Flip")


def test_a_client_does_a_task_and_gets_no_more_than_a_model(stage, agent_home):
    asked = []

    async def session():
        async with connected(stage, asked) as client:
            names = {tool.name for tool in (await client.list_tools()).tools}
            assert names >= {"look", "locate", "act", "run_task", "run_plan", "list_routines", "delete_rows"}
            assert "undo_edit" not in names
            await write_a_note(client, stage.home)
            await run_and_replay(client, stage.home)
            await call_skills(client, stage.home)
            await get_nothing_approved(client, stage)
            await see_nothing_private(client, stage, agent_home)
            await be_stopped(client, stage)

    anyio.run(session)
    assert not asked


def test_a_secret_in_a_field_that_shows_it_is_not_given_to_the_client(stage):
    probe = stage.probe()

    async def session():
        async with connected(stage, [], "--secret", "bank", "--yes") as client:
            await result(client, "act", action="type", secret="bank", target="the Name field")
            return *(await look(client)), await result(client, "act", action="read", target="the Name field")

    seen, (picture,), read = anyio.run(session)

    assert probe.fields == {"Name": "hunter2"} and "hunter2" not in json.dumps([seen, read])
    (field,) = (one for one in seen["elements"] if one.get("value") == "[secret bank]")
    assert np.asarray(picture.crop(tuple(np.subtract(field["box"], seen["box"][:2] * 2)))).std() == 0


def test_a_long_call_reports_its_progress_until_it_ends(stage):
    heard = []

    async def session():
        async with connected(stage, []) as client:
            with anyio.fail_after(120), anyio.CancelScope() as waiting:

                async def hear(progress, total, message):
                    heard.append((progress, message))
                    if [message for _, message in heard].count("Step 1") == 2:
                        waiting.cancel()

                order = {"action": "focus", "target": "Never", "timeout_s": 200}
                await client.call_tool("act", order, progress_callback=hear)
            assert "needs `target`" in await refusal(client, "act", action="click")

    anyio.run(session)
    amounts = [progress for progress, _ in heard]
    assert amounts == sorted(set(amounts)) and heard[-1][1] == "Step 1"
