import json
import os
import time

import openpyxl
import pytest

from tests.desktops import cli


def make(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def contents(folder):
    return {str(one.relative_to(folder)): one.read_text() if one.is_file() else None for one in folder.rglob("*")}


FILES = {"a.txt": "A", "a.txt.bak": "B", "scan 2.pdf": "2", "scan 10.pdf": "10", "old.log": "L", "Keep/b.txt": "K"}
TIDY = """
- {do: rename_file, name: a.txt, to: "{{notes}}.txt"}
- {do: rename_files, names: "*.PDF", to: "pad(row_number(row), 2) + ' ' + Name"}
- {do: move_files, where: Kind == "document" and Extension == "pdf", to: Scans, create: true}
- {do: copy_files, names: Keep, new_name: Spare}
- {do: bin_files, where: Age > 365}
- {do: count_files, deep: true}
"""


@pytest.fixture
def folder(stage):
    make(made := stage.home / "Work", FILES)
    os.utime(made / "old.log", (time.time() - 400 * 86400,) * 2)
    stage.open("pcmanfm", made)
    return made


def undo(stage, run):
    return json.loads(cli("runs", "undo", run["id"], "--json", env=stage.environment).stdout)


def test_a_folder_is_tidied_with_one_approval_and_put_back(stage, folder):
    before = contents(folder)
    shown = stage.run_plan(TIDY, "--dry-run")
    assert (shown["exit"], shown["steps"]) == (0, []) and 'Move "01 scan 2.pdf", "02 scan 10.pdf" to' in shown["plan"][
        2
    ]
    unapproved = stage.run_plan(TIDY)
    assert unapproved["outcome"] == "needs_approval" and '"old.log" to the bin' in unapproved["reason"]
    assert contents(folder) == before

    run = stage.run("--plan", shown["plan_file"], "--yes")
    assert (run["outcome"], run["answer"]) == ("verified", "6"), run["reason"]
    assert {name: text for name, text in contents(folder).items() if text} == {
        "{notes}.txt": "A", "a.txt.bak": "B", "Scans/01 scan 2.pdf": "2", "Scans/02 scan 10.pdf": "10",
        "Keep/b.txt": "K", "Spare/b.txt": "K",
    }  # fmt: skip
    assert "Press Ctrl+V" in {one["description"] for one in run["steps"]}

    (folder / "Scans/new.txt").write_text("mine")
    refused = undo(stage, run)
    assert refused["outcome"] == "failed" and "since" in refused["reason"] and not (folder / "old.log").exists()
    (folder / "Scans/new.txt").unlink()
    assert undo(stage, run)["outcome"] == "verified" and contents(folder) == before
    assert undo(stage, run)["outcome"] == "failed" and contents(folder) == before


def test_what_would_go_wrong_is_refused_whole(stage, agent_home):
    make(folder := stage.home / "Work", FILES)
    before = contents(folder)
    for second, said in {
        "{do: rename_file, name: ~/Work/c.txt, to: old.log}": "would be overwritten",
        "{do: move_files, names: ~/Work/c.txt, to: ~/Work/Kep}": "There is no folder",
        "{do: move_files, names: ~/Work/a.txt, to: ~/Work/Keep}": 'There is no "a.txt"',
        "{do: rename_files, names: ~/Work/*.pdf, to: \"'../' + Name\"}": "cannot be the name of a file",
        "{do: bin_files, folder: ~/Work, where: Sise > 1}": 'no column "Sise"',
        "{do: bin_files, names: '~'}": "whole home folder",
        "{do: create_file, name: ~/.profile-more, text: x}": "is hidden",
    }.items():
        run = stage.run_plan(f"- {{do: rename_file, name: ~/Work/a.txt, to: c.txt}}\n- {second}")
        assert said in run["reason"], run["reason"]
        if run["outcome"] == "needs_approval":
            assert undo(stage, run)["outcome"] == "verified"
        assert contents(folder) == before


def test_a_table_goes_into_a_workbook_as_text_and_a_later_failure_takes_it_back(stage):
    plan = """
    - {let: rows, be: "[{'Code': '007', 'Note': '=1+1', 'Sum': 2.50}]"}
    - {do: save_table, rows: "{rows}", path: ~/out.xlsx}
    """
    assert stage.run_plan(plan)["outcome"] == "verified"
    (row,) = list(openpyxl.load_workbook(stage.home / "out.xlsx").active)[1:]
    assert [(one.value, one.data_type) for one in row] == [("007", "s"), ("=1+1", "s"), (2.5, "n")]

    failed = stage.run_plan(plan.replace("xlsx", "csv") + "- {do: halt, reason: No.}")
    assert "taken back" in failed["reason"] and not (stage.home / "out.csv").exists()
