"""Real Chromium and Firefox, which look up no name. The page tells its own server what it receives."""

import json
import shlex
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

import pytest

from benchmarks.tasks.browser import chromium_command, firefox_command
from desktop_agent.app.doctor.browsers import BrowserAdvice
from desktop_agent.domain.elements import Role
from desktop_agent.domain.folders import Folders
from tests.desktops import cli, eventually
from tests.model_servers import GIVE_UP, model_server, reply, step

PAGE = """<title>{title}</title><body style="font: 18px sans-serif" oninput="fetch('/got/' + event.target.value)">
<input placeholder="Find a recipe" style="width: 90%; font: inherit"><p style="margin-top: 200px">
<label for=n>Name</label> <input id=n style="font: inherit">"""
REFUSED = "would have gone into the browser's address bar"
slow = pytest.mark.slow
each_way = pytest.mark.parametrize(
    ("browser", "accessibility"),
    [
        ("chromium", True),
        *(pytest.param(*one, marks=slow) for one in [("chromium", False), ("firefox", True), ("firefox", False)]),
    ],
)


class Site(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.paths.append(unquote(self.path))
        self.send_response(200)
        self.send_header("content-type", "text/html")
        self.end_headers()
        self.wfile.write(PAGE.format(title=self.path.strip("/").title()).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def site():
    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as server:
        server.paths, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def plain_command(stage, browser, site):
    profile = stage.home / "profile"
    command = chromium_command(profile, accessibility=False) if browser == "chromium" else firefox_command(profile)
    return [*command, f"{site.url}/order"]


def page_window(stage):
    return eventually(lambda: next((one for one in stage.desktop.windows.stacked() if "Order" in one.title), None), 90)


def open_browser(stage, browser, site, accessibility):
    """With accessibility it is started as a task starts it, from a menu entry that has none of the switches."""
    command = plain_command(stage, browser, site)
    if not accessibility:
        stage.private.spawn(command, {"GNOME_ACCESSIBILITY": "0"})
        return page_window(stage)
    entry = stage.home / f".local/share/applications/{command[0]}.desktop"
    entry.parent.mkdir(parents=True, exist_ok=True)
    entry.write_text(f"[Desktop Entry]\nName=Trial\nCategories=WebBrowser;\nExec={shlex.join(command)}\n")
    stage.desktop.launcher.launch(stage.desktop.launcher.find("Trial"))
    window = page_window(stage)
    controls = stage.desktop.accessibility.controls
    eventually(
        lambda: any(one.role is Role.FIELD and "Name" in (one.name, one.label) for one in controls(window, False))
    )
    return window


@each_way
def test_text_for_a_page_stays_out_of_the_address_bar(stage, site, browser, accessibility):
    window = open_browser(stage, browser, site, accessibility)
    assert bool(list(BrowserAdvice(stage.desktop).about(window))) is not accessibility

    stage.tool("xdotool", "key", "ctrl+l")
    at_the_caret = stage.run('Type "my diagnosis"')
    stage.tool("xdotool", "key", "Escape", "Escape")
    mistaken = stage.run('Type "12 Main Street" into the Address field')
    into_the_page = stage.run('Type "Ada" into the Name field, then type "soup" into the Find a recipe field')
    going = stage.run(f"Go to {site.url}/second")

    assert REFUSED in at_the_caret["reason"] and at_the_caret["outcome"] != "verified"
    assert REFUSED in mistaken["reason"] or "cannot find" in mistaken["reason"]
    assert ("started without accessibility" in at_the_caret["stderr"]) is not accessibility
    assert {"/got/Ada", "/got/soup"} <= set(site.paths), into_the_page["reason"]
    assert "/second" in site.paths, going["reason"]


@slow
@pytest.mark.parametrize("accessibility", [True, False])
@pytest.mark.parametrize("browser", ["chromium", "firefox"])
def test_a_model_and_a_routine_are_held_to_it_too(stage, site, browser, accessibility):
    open_browser(stage, browser, site, accessibility)
    (folder := Folders.default().routines / "note").mkdir(parents=True)
    (folder / "routine.yaml").write_text("version: 2\ntask: Note\nsteps:\n- {do: type, text: my diagnosis}\n")

    def typing(text):
        def into_the_bar(asked):
            return reply(step("press", keys="ctrl+l"), step("type", text=text))

        with model_server(into_the_bar, GIVE_UP) as server:
            return stage.run("Fill in the order", "--planner", "openai:any", "--endpoint", server.url, "--yes")

    by_a_model = typing("my diagnosis")
    stage.tool("xdotool", "key", "ctrl+l")
    replayed = json.loads(cli("replay", "note", "--json", env=stage.environment).stdout)
    stage.tool("xdotool", "key", "Escape", "Escape", "F5")
    going = typing(f"{site.url}/second\n")

    assert REFUSED in by_a_model["steps"][-1]["detail"] and REFUSED in replayed["reason"]
    assert "/second" in site.paths, going["reason"]


@slow
def test_the_address_bar_takes_any_text_when_the_task_names_it(stage, site):
    open_browser(stage, "chromium", site, accessibility=True)

    assert stage.run('Type "lentil soup" into the address bar')["outcome"] == "verified"
