"""Which rows a table job sends to the worker, and what it reports. The worker's answers are scripted."""

from contextlib import nullcontext
from datetime import datetime
from pathlib import Path

import pytest
from openpyxl import load_workbook

from desktop_agent.cli import replay_watching
from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.events import RunEnded, RunStarted
from desktop_agent.domain.outcomes import Outcome
from desktop_agent.routines.library import ROUTINE_FILE

THREE = "Ada,a@x.org\nBob,b@x.org\nCy,c@x.org\n"


class Killed(BaseException):
    pass


class ScriptedWorker:
    was_stopped = False

    def __init__(self):
        self.sent, self.answers = [], {}

    def carry_out(self, request, narrates=False):
        self.sent.append(name := request.arguments["values"]["full_name"])
        if (answer := self.answers.pop(name, {})) is Killed:
            raise Killed
        start = RunStarted(id="run", goal="", started_at=datetime(2026, 1, 1), planner="replay", grounder="light")
        return [start, RunEnded(**{"outcome": Outcome.VERIFIED, "reason": "Seen.", "seconds": 1} | answer)]


@pytest.fixture
def worker(monkeypatch):
    worker = ScriptedWorker()
    monkeypatch.setattr(replay_watching, "watching", lambda environment: nullcontext(worker))
    return worker


@pytest.fixture
def enter(library, command, worker, tmp_path):
    def run(rows, *options, header="Full name,Email", file="table.csv"):
        if rows is not None:
            (tmp_path / file).write_text(f"{header}\n{rows}", "utf-8")
        worker.sent.clear()
        return command("replay", "add contact", "--rows", tmp_path / file, *options)

    return run


def outcomes(result):
    return [row["outcome"] for row in result["rows"]]


def add_steps(library, steps):
    file = library.folder("add contact") / ROUTINE_FILE
    file.write_text(file.read_text().replace("- do: click", f"{steps}\n- do: click"))


def test_a_rejected_row_halts_the_job_and_is_entered_only_once_corrected(enter, worker):
    worker.answers["Bob"] = {"outcome": Outcome.FAILED, "rejection": "Bob finns redan"}
    first = enter(THREE)
    assert (first["outcome"], outcomes(first)) == ("failed", ["verified", "rejected", "not_started"])
    assert first["rows"][1]["reason"] == "Bob finns redan"
    assert 'Rejected: line 3, "Bob finns redan".' in first["reason"]
    assert list(load_workbook(first["results"]).active.values)[2][3:5] == ("rejected", "Bob finns redan")
    assert (enter(THREE, "--resume")["outcome"], worker.sent) == ("failed", ["Cy"])
    assert (enter(THREE.replace("Bob", "Rob"), "--resume")["outcome"], worker.sent) == ("verified", ["Rob"])


def test_an_unverified_row_halts_the_job_until_the_person_settles_it(enter, worker):
    worker.answers = {name: {"outcome": Outcome.UNVERIFIED} for name in ("Ada", "Bob")}
    assert (enter(THREE)["outcome"], worker.sent) == ("unverified", ["Ada"])
    assert (enter(THREE, "--resume")["outcome"], worker.sent) == ("unverified", ["Bob"])
    assert (enter(THREE, "--resume")["outcome"], worker.sent) == ("unverified", ["Cy"])
    assert (enter(THREE, "--resume", "--arrived=2", "--retry=3")["outcome"], worker.sent) == ("verified", ["Bob"])


@pytest.mark.parametrize("file", ["table.csv", "table (copy).csv"])
@pytest.mark.parametrize("is_killed", [True, False])
def test_a_rerun_enters_no_row_twice_unasked(enter, worker, file, is_killed):
    worker.answers = {"Cy": Killed} if is_killed else {}
    with pytest.raises(Killed) if is_killed else nullcontext():
        enter(THREE)
    with pytest.raises(BadInput, match=r"3 of the 3 rows .* were begun before"):
        enter(THREE, file=file)
    assert outcomes(enter(THREE, "--resume", file=file))[2] == ("check" if is_killed else "verified")
    assert worker.sent == []
    assert (enter(THREE, "--restart", file=file)["outcome"], worker.sent) == ("verified", ["Ada", "Bob", "Cy"])


@pytest.mark.parametrize(
    ("later", "sent", "in_doubt"),
    [
        ("Di,d@x.org\nEd,e@x.org\nFay,f@x.org\nGus,g@x.org\n", ["Di", "Ed", "Fay", "Gus"], []),
        ("Di,a@x.org\nEd,b@x.org\nFay,c@x.org\n", ["Di", "Ed", "Fay"], []),
        ("Cy,c@x.org\nDi,d@x.org\nEd,e@x.org\n", ["Di", "Ed"], []),
        ("Cy,c@x.org\nAda,a@x.org\nBob,b@x.org\nAda,a@x.org\n", ["Ada"], []),
        ("Ada,a@x.org\nBobby,b@x.org\nCy,c@x.org\n", [], [3]),
        ("Di,d@x.org\nCy,c@x.org\nAda,a@x.org\nBob,new@x.org\n", ["Di"], [5]),
        ("CY,C@X.ORG\nADA,A@X.ORG\n", [], [2, 3]),
    ],
    ids=["fresh", "fresh and alike", "rolling", "sorted", "edited", "sorted and edited", "saved in another form"],
)
def test_a_file_that_was_saved_again(enter, worker, later, sent, in_doubt):
    enter(THREE)
    result = enter(later, "--resume")
    assert (worker.sent, result["outcome"]) == (sent, "unverified" if in_doubt else "verified")
    assert [row["line"] for row in result["rows"] if row["outcome"] == "check"] == in_doubt
    assert (enter(later, "--resume")["outcome"], worker.sent) == (result["outcome"], [])


def test_rows_are_known_after_the_routine_gained_a_column(enter, worker):
    enter("Ada\nBob\n", header="Full name")
    assert (outcomes(enter(THREE, "--resume")), worker.sent) == (["check", "check", "verified"], ["Cy"])


def test_open_rows_that_a_fresh_export_displaced_are_named(enter, worker):
    worker.answers["Bob"] = {"outcome": Outcome.UNVERIFIED}
    enter(THREE)
    assert "never confirmed: its earlier line 3, 4" in enter("Di,d@x.org\n", "--resume")["reason"]


def test_results_replace_only_the_jobs_own_file(enter, worker, tmp_path):
    (results := tmp_path / "out.csv").write_text("mine")
    with pytest.raises(BadInput, match="add --overwrite"):
        enter(THREE, "--results", results)
    assert (worker.sent, results.read_text()) == ([], "mine")
    enter(THREE, "--results", results, "--overwrite")
    enter(f"{THREE}Di,d@x.org\n", "--results", results, "--resume")
    assert "d@x.org" in results.read_text()
    results.write_bytes(results.read_bytes() + b"a note")
    with pytest.raises(BadInput, match="add --overwrite"):
        enter(THREE, "--results", results, "--resume")


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])
def test_the_results_serve_as_the_table(enter, worker, tmp_path, name):
    worker.answers["Ada"] = {"outcome": Outcome.UNVERIFIED}
    enter("Ada,a@x.org\n+49 30,b@x.org\n'=x,c@x.org\n", "--results", tmp_path / name)
    enter(None, "--resume", file=name)
    assert worker.sent == ["+49 30", "'=x"]


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        ("", 'Nothing in the routine takes the column "Category" .* add a step that enters {category}'),
        ("- {do: click, target: {role: radio, name: Food}}", 'step 3 would choose "Food" for every row'),
        (
            "- {do: click, target: {role: drop_down, label: Category}}\n"
            "- {do: click, target: {name: Rent, in_menu: true}}",
            'step 4 would choose "Rent" for every row; write {category}',
        ),
        ("- {do: click, target: {role: check_box, name: Category}}", 'step 3 would set "Category" as in the demo'),
    ],
)
def test_a_column_that_nothing_takes_stops_the_job(enter, worker, library, steps, message):
    add_steps(library, steps)
    rows, header = "Ada,a@x.org,Food\nBob,b@x.org,Travel\n", "Full name,Email,Category"
    with pytest.raises(BadInput, match=f"{message}.*--ignore Category"):
        enter(rows, header=header)
    assert worker.sent == []
    assert enter(rows, "--ignore", "category", header=header)["outcome"] == "verified"


def test_a_column_without_a_heading_is_not_passed_over(enter):
    with pytest.raises(BadInput, match="--ignore 'column A'"):
        enter("0,Ada,a@x.org\n", header=",Full name,Email")
    assert enter(None, "--ignore", "column A")["outcome"] == "verified"


@pytest.mark.parametrize("target", ["name: Ada Lovelace", "name: '{full_name}', text: Ada Loveiace"])
def test_a_choice_that_stays_as_in_the_demo_stops_the_job(enter, library, target):
    add_steps(library, f"- {{do: click, target: {{role: item, {target}}}}}")
    with pytest.raises(BadInput, match='Step 3 would choose "Ada Lovelace" whatever the column "Full name" says'):
        enter(THREE)


def test_a_schedule_checks_the_columns_and_stores_no_secret(library, command, tmp_path):
    (table := tmp_path / "t.csv").write_text("Full name,Email,Town\nAda,a@x.org,Hull\n")
    words = ("routines", "schedule", "add contact", "hourly")
    with pytest.raises(BadInput, match='"Town"'):
        command(*words, "--rows", table)
    with pytest.raises(BadInput, match="is a secret"):
        command(*words, "--set", "email=4111 1111 1111 1111")
    command(*words, "--rows", table, "--ignore", "Town")
    assert "--resume --ignore=Town" in (tmp_path / "bin/crontab.table").read_text()


def test_the_data_folder_keeps_no_card_number_of_a_table(enter, worker, agent_home):
    worker.answers["Bob"] = {"outcome": Outcome.FAILED, "rejection": "5555 5555 5555 4444 has expired"}
    result = enter("Ada,4111111111111111\nBob,5555555555554444\n")
    cells = [row[2:5] for row in load_workbook(result["results"]).active.values]
    assert cells[1:] == [("[hidden]", "verified", "Seen."), ("[hidden]", "rejected", "[hidden] has expired")]
    assert "5555" not in "".join(map(Path.read_text, agent_home.glob("tables/*/*.jsonl")))
    with pytest.raises(BadInput, match="was not kept"):
        enter(None, file=result["results"])
