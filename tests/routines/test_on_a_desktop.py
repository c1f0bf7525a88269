"""Demos and replays in real programs. What counts is what the program received."""

import json
import re
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from PIL import Image

from benchmarks.replay.demos import QT_FORM, contacts_in
from benchmarks.replay.person import COMMAND, Person, recording
from benchmarks.replay.rows import rows_across_a_kill
from benchmarks.replay.stage import running
from benchmarks.tasks import programs
from benchmarks.tasks.screen import wait_for
from desktop_agent.desktop.private import PrivateDesktop
from desktop_agent.domain.elements import Role
from desktop_agent.domain.folders import Folders
from desktop_agent.trajectories.export.animation import animated_picture
from desktop_agent.trajectories.export.report import html_report
from desktop_agent.trajectories.store import RunStore
from tests.desktops import cli


class Bench:
    def __init__(self, desktop, stack, home):
        self.desktop, self.home, self._stack = desktop, home, stack
        self.person = Person(desktop.environment, pause_s=0.4)

    def open_form(self, *options):
        self._stack.close()
        command = [sys.executable, str(QT_FORM), str(self.home / "received"), *options]
        self._stack.enter_context(running(self.desktop, command, "Contacts", {}))

    def received(self, *fields):
        return [tuple(one[field] for field in fields) for one in contacts_in(self.home / "received")]

    def agent(self, *words, **variables):
        environment = self.desktop.environment | variables
        ended = subprocess.run([*COMMAND, *map(str, words), "--json"], env=environment, capture_output=True, text=True)
        assert ended.stdout, ended.stderr
        return json.loads(ended.stdout)


@pytest.fixture
def bench(tmp_path):
    with PrivateDesktop((1024, 768), tmp_path / "home") as desktop, ExitStack() as stack:
        programs.reset_settings(tmp_path / "home", [programs.EDITOR])
        yield Bench(desktop, stack, tmp_path / "home")


def edit(library, old, new):
    file = library.folder("add contact") / "routine.yaml"
    file.write_text(file.read_text().replace(old, new))


def test_a_demo_with_a_password_replays_and_stores_no_secret(bench, agent_home):
    bench.open_form("--password")
    # xdotool would bind ë for an instant only, and a busy program looks keys up later than that.
    subprocess.run(["xmodmap", "-e", "keycode 248 = ediaeresis"], env=bench.desktop.environment, check=True)
    with recording("sign up", bench.desktop.environment, by_stop_key=False) as recorded:
        bench.person.click("Full name", Role.FIELD)
        bench.person.xdotool("type", "<b>Zoë Kinh\bg\tzoe@example.org\thunter2-xyz")  # Too quick for the screen.
        bench.person.pause()
        bench.person.click("Add contact")
    demo = json.loads(recorded.output)
    assert demo["parameters"] == {"full_name": "<b>Zoë King", "email": "zoe@example.org"}
    replayed = bench.agent("replay", "sign up", "--set", "Full Name=Max", DESKTOP_AGENT_SECRET_PASSWORD="other-secret")
    assert replayed["outcome"] == "verified"
    assert bench.received("Full name", "Password") == [("<b>Zoë King", "hunter2-xyz"), ("Max", "other-secret")]
    stored = b"".join(path.read_bytes() for path in agent_home.rglob("*") if path.is_file())
    assert b"hunter2" not in stored
    assert b"other-secret" not in stored

    run = RunStore(Folders.default().runs).load(demo["id"])
    page = html_report(run).decode()
    assert "&lt;b&gt;Zoë King" in page
    assert "<b>Zoë" not in page
    assert {source[:15] for source in re.findall(r'src="([^"]*)', page)} == {"data:image/webp"}
    (bench.home / "demo.gif").write_bytes(animated_picture(run))
    with Image.open(bench.home / "demo.gif") as animation:
        assert animation.n_frames == 2 * len(run.steps)


def test_a_gtk_demo_through_a_dialog_starts_its_program_and_asks_before_overwriting(bench):
    with running(bench.desktop, ["mousepad"], "Mousepad", {}), recording("note", bench.desktop.environment) as recorded:
        bench.person.type("Two words")
        bench.person.press("Return")
        bench.person.type("and a line")
        bench.person.press("ctrl+shift+s")
        bench.person.await_title("Save As")
        bench.person.find("Cancel")
        bench.person.press("ctrl+a")
        bench.person.type("note.txt")
        bench.person.press("Return")
        bench.person.await_title("note.txt")
    assert json.loads(recorded.output)["parameters"] == {"text": "Two words\nand a line", "name": "note.txt"}
    assert bench.agent("replay", "note", "--set", "text=New")["outcome"] == "needs_approval"
    assert (bench.home / "note.txt").read_text().strip() == "Two words\nand a line"


def test_a_run_becomes_a_routine_that_run_then_uses(bench):
    task = 'Open Mousepad, type "First text" and save it as ~/one.txt'
    first = bench.agent("run", task, "--planner", "builtin", "--no-accessibility")
    routine = bench.agent("routines", "from-run", first["id"], "note")
    assert set(routine["parameters"].values()) == {"First text", "~/one.txt"}
    bench.person.press("ctrl+q")
    second = bench.agent("run", 'Start Mousepad, write "Second" and store it in ~/two.txt')
    assert second["outcome"] == "verified"
    assert len(second["plan"]) == len(routine["steps"])
    assert (bench.home / "two.txt").read_text().strip() == "Second"


def test_a_dry_run_sends_nothing_and_a_second_button_halts_it(bench, library):
    bench.open_form()
    rehearsal = bench.agent("replay", "add contact", "--dry-run")
    assert "3 of the 3 targets" in rehearsal["reason"]
    assert bench.person.find("Full name", Role.FIELD).value == ""
    bench.open_form("--buttons", "Add contact", "Add contact")
    halted = bench.agent("replay", "add contact")
    assert (halted["outcome"], bench.received()) == ("failed", [])
    assert re.match(r"Step 3 .* fits several things", halted["reason"])
    assert Path(halted["picture"]).is_file()


@pytest.mark.slow
def test_a_renamed_button_is_repaired_once_and_an_unrelated_one_is_not_pressed(bench, library):
    edit(library, "  shows:", "  wait_s: 2\n  shows:")
    bench.open_form("--buttons", "Delete contact")
    assert (bench.agent("replay", "add contact")["outcome"], bench.received()) == ("failed", [])
    bench.open_form("--buttons", "Add a contact")
    assert bench.agent("replay", "add contact")["repairs"] == ['"Add contact" is now "Add a contact"']
    again = bench.agent("replay", "add contact")
    assert (again["outcome"], again["repairs"], len(bench.received())) == ("verified", [], 2)


def test_set_up_runs_once_and_read_values_reach_later_steps_and_the_results(bench, library, tmp_path):
    edit(library, "steps:\n", "setup:\n- {do: click, target: {name: Send the newsletter}}\nsteps:\n")
    reading = "- {do: read, target: {role: field, label: Full name}, into: who}\n"
    optional = "- {do: click, target: {name: Got it}, optional: true, wait_s: 0.2}\n"
    edit(library, "- do: type\n  text: '{email}'", f"{reading}{optional}- do: type\n  text: '{{who}}{{email}}'")
    (table := tmp_path / "people.csv").write_text("Full name;Email\n007;@a.org\nEve;@b.org\n")
    bench.open_form()
    result = bench.agent("replay", "add contact", "--rows", table)
    assert bench.received("Email", "News") == [("007@a.org", True), ("Eve@b.org", False)]
    assert [(row["outcome"], row["read"]["who"]) for row in result["rows"]] == [
        ("verified", "007"),
        ("verified", "Eve"),
    ]
    assert Path(result["results"]).is_file()


def test_a_routine_with_a_loop_a_condition_and_a_call_enters_a_table(bench, library, samples, tmp_path):
    library.install("teams", {"routine.yaml": (samples / "routine_v3.yaml").read_bytes()}, overwrite=False)
    (table := tmp_path / "teams.csv").write_text("Names;Domain\nAda, Nobody;a.org\nEve;b.org\n")
    bench.open_form()

    result = bench.agent("replay", "teams", "--rows", table)

    assert bench.received("Full name", "Email") == [
        ("Ada", "ada@a.org"),
        ("Guest", "guest@a.org"),
        ("Eve", "eve@b.org"),
    ]
    assert (result["outcome"], [row["outcome"] for row in result["rows"]]) == ("verified", ["verified"] * 2)


@pytest.mark.slow
def test_a_column_for_a_recorded_choice_stops_the_job_until_the_step_follows_it(bench, tmp_path):
    bench.open_form()
    with recording("join", bench.desktop.environment) as recorded:
        bench.person.click("Full name", Role.FIELD)
        bench.person.type("Ada")
        bench.person.click("Team", Role.DROP_DOWN)
        bench.person.click("Research")
        bench.person.click("Add contact")
    (table := tmp_path / "people.csv").write_text("Full name,Team\nBob,Support\nCy,Research\n")
    refused = cli("replay", "join", "--rows", str(table), env=bench.desktop.environment)
    assert (refused.returncode, len(bench.received())) == (2, 1)
    assert 'would choose "Research" for every row' in refused.stderr
    file = Path(json.loads(recorded.output)["file"])
    text = file.read_text().replace("name: Research", "name: '{team}'")
    file.write_text(text.replace("parameters:", "parameters:\n  team: Research"))
    assert bench.agent("replay", "join", "--rows", table)["outcome"] == "verified"
    assert bench.received("Full name", "Team")[1:] == [("Bob", "Support"), ("Cy", "Research")]


def test_no_row_is_entered_twice_across_a_kill(tmp_path):
    figures = rows_across_a_kill(4, tmp_path)
    assert (figures["entered"], figures["entered_twice"], figures["not_in_the_table"]) == (4, 0, 0)
    assert figures["outcomes"]["check"] <= 1


def test_the_steps_that_opened_a_dialog_become_set_up(bench):
    (bench.home / "a.txt").write_text("cat dog bird\n")
    (table := bench.home / "words.tsv").write_text("Search for\tReplace with\ndog\twolf\nbird\thawk\n")
    with running(bench.desktop, ["pluma", "a.txt"], "a.txt", {}):
        with recording("swap", bench.desktop.environment) as recorded:
            bench.person.press("ctrl+h")
            bench.person.find("Replace All")
            bench.person.type("cat")
            bench.person.click("Replace with", Role.FIELD)
            bench.person.type("lion")
            bench.person.click("Replace All")
        assert [step["keys"] for step in json.loads(recorded.output)["setup"]] == ["ctrl+h"]
        bench.person.click("Close")
        assert bench.agent("replay", "swap", "--rows", table)["outcome"] == "verified"
        bench.person.click("Close")
        bench.person.press("ctrl+s")
        assert wait_for(lambda: (bench.home / "a.txt").read_text() == "lion wolf hawk\n", 20)


def test_a_drag_finds_both_its_ends_again(bench):
    for folder, names in (("shown", ["Archive"]), ("replayed", ["Accounts", "Archive", "Bills"])):
        for name in names:
            (bench.home / folder / name).mkdir(parents=True)
        (bench.home / folder / "memo.txt").write_text("Memo")
    with running(bench.desktop, ["pcmanfm", "shown"], "shown", {}), recording("file", bench.desktop.environment):
        start, end = (bench.person.find(name).box.center for name in ("memo.txt", "Archive"))
        path = [word for x in (start.x - 20, end.x + 10, end.x) for word in ("mousemove", x, end.y, "sleep", 0.2)]
        bench.person.xdotool("mousemove", start.x, start.y, "mousedown", 1, *path, "mouseup", 1)
        bench.person.pause()
    with running(bench.desktop, ["pcmanfm", "replayed"], "replayed", {}):
        bench.agent("replay", "file")
        assert wait_for((bench.home / "replayed/Archive/memo.txt").exists, 20)
