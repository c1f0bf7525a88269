"""A private desktop for one test. Input goes nowhere else: conftest hides the display that pytest was started on."""

import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

from desktop_agent.desktop.backends import open_desktop
from desktop_agent.desktop.private import PrivateDesktop

COMMAND = [sys.executable, "-m", "desktop_agent"]
PROBE_APP = Path(__file__).with_name("probe_app.py")


def eventually(condition, timeout_s=40):
    deadline = time.monotonic() + timeout_s
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.05)
    return result


def cli(*words, env=None):
    return subprocess.run([*COMMAND, *words], env=env, capture_output=True, text=True, stdin=subprocess.DEVNULL)


def install_plugin(folder, source):
    """A distribution that a process finds when `folder` is on its PYTHONPATH."""
    info = folder / "trial-1.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: trial\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[desktop_agent.plugins]\ntrial = trial_plugin\n")
    (folder / "trial_plugin.py").write_text(source)
    return {"PYTHONPATH": str(folder)}


class Probe:
    def __init__(self, log):
        self._log = log

    @property
    def events(self):
        return [json.loads(line) for line in self._log.read_text().split("\n")[:-1]] if self._log.exists() else []

    @property
    def clicks(self):
        return [event["clicked"] for event in self.events if "clicked" in event]

    @property
    def fields(self):
        return {event["field"]: event["text"] for event in self.events if "field" in event}


class Stage:
    def __init__(self, private, desktop, home):
        self.private, self.desktop, self.home = private, desktop, home
        self.environment = private.environment

    def open(self, *argv, env=None):
        """Start a program, and wait until its window has the focus."""
        known = {window.id for window in self.desktop.windows.stacked()}
        process = self.private.spawn(argv, env)
        focused_id = eventually(lambda: (id_ := self.desktop.windows.focused_id()) not in known and id_)
        window = eventually(lambda: next((one for one in self.desktop.windows.stacked() if one.id == focused_id), None))
        self.desktop.windows.wait_until_idle(window, 20)
        return process, window

    def probe(self, scene="form", geometry=(), env=None):
        log = self.home / f"probe-{time.monotonic_ns()}.jsonl"
        probe = Probe(log)
        probe.process, probe.window = self.open(sys.executable, PROBE_APP, log, scene, *map(str, geometry), env=env)
        return probe

    def tool(self, *argv):
        return subprocess.run(argv, env=self.environment, check=True, capture_output=True, text=True).stdout

    def run(self, task, *flags, env=None):
        """The JSON of `desktop-agent run`, with its exit status."""
        done = cli("run", task, *flags, "--json", env={**self.environment, **(env or {})})
        assert done.stdout, done.stderr
        return {**json.loads(done.stdout), "exit": done.returncode, "stderr": done.stderr}

    def run_plan(self, text, *flags, env=None):
        (path := self.home.parent / f"plan-{time.monotonic_ns()}.yaml").write_text(text, encoding="utf-8")
        return self.run("--plan", str(path), *flags, env=env)


@contextmanager
def staged(folder, size=(1280, 800)):
    assert "DISPLAY" not in os.environ
    with ExitStack() as stack:
        private = stack.enter_context(PrivateDesktop(size, folder / "home"))
        yield Stage(private, stack.enter_context(open_desktop(private.environment)), folder / "home")
