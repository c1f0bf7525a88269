"""Calls as the executor makes them, with the shipped plugins on real files."""

import sys
import threading

import openpyxl
import psutil
import pytest

from desktop_agent.domain.errors import Halt
from desktop_agent.execution.calls import prepare_call
from desktop_agent.execution.findings import Finding
from desktop_agent.plugin import Call, Deed
from desktop_agent.safety.stop import Stop
from tests.desktops import eventually


@pytest.fixture
def home(registry, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(home := tmp_path / "home"))
    (home / "Old").mkdir(parents=True)
    (home / "a.txt").write_text("one")
    return home


def ready(action, stop=None, **arguments):
    return prepare_call(Call(name=action, arguments=arguments), stop or Stop())


def call(action, **arguments):
    prepared = ready(action, **arguments)
    return prepared if isinstance(prepared, Finding) else prepared.carry_out(0)


@pytest.mark.parametrize(
    ("answer", "verdict"), [(True, "confirmed"), (False, "refuted"), (None, "unconfirmed"), ("no", "unconfirmed")]
)
def test_only_a_check_that_says_true_confirms(registry, answer, verdict):
    def boast() -> bool:
        return True

    registry.add_action(boast, risk=None, check=lambda: answer)
    assert call("boast").verdict == verdict


def test_an_action_that_raises_exits_or_hangs_is_named(registry):
    def misbehave(how: str) -> None:
        while how == "hang":
            pass
        sys.exit(3) if how == "exit" else 1 / 0

    registry.add_action(misbehave, risk=None, timeout_s=0.3)
    for how, words in {
        "raise": "raised ZeroDivisionError",
        "exit": "raised SystemExit",
        "hang": "did not finish",
    }.items():
        finding = call("misbehave", how=how)
        assert finding.verdict == "refuted" and f'The plugin "trial" {words}' in finding.detail
    eventually(lambda: all(thread.name != "plugin" for thread in threading.enumerate()))


def test_a_wrong_call_does_nothing(home):
    assert "No plugin can carry out" in call("fly").detail
    assert '"destination": field required' in call("move_file", source="~/a.txt").detail
    assert "cannot be a path" in call("move_file", source="~/a\0", destination="~").detail


def test_files_are_copied_moved_and_found(home):
    (home / "Old" / "b [1].txt").write_text("two")
    assert call("copy_file", source="~/Old", destination="~/New").verdict == "confirmed"
    assert call("move_file", source="~/a.txt", destination="~/New").value == str(home / "New" / "a.txt")
    assert call("find_files", name="*.TXT", folder="~/New").value == f"{home}/New/a.txt\n{home}/New/b [1].txt"
    assert len(call("find_files", name="[1]").value.splitlines()) == 2
    assert [path.read_text() for path in sorted(home.rglob("*.txt"))] == ["one", "two", "two"]


@pytest.mark.parametrize(
    ("source", "destination", "fault"),
    [
        ("~/a.txt", "~/Olde", "There is no folder"),
        ("~/a.txt", "~", "exists already"),
        ("~/b.txt", "~/Old", "There is no"),
        ("~/Old", "~/Old/In", "inside itself"),
        ("~", "/tmp", "whole home folder"),
        ("~/a.txt", "~/" + "x" * 300, "There is no folder"),
    ],
)
def test_a_move_that_would_lose_something_is_refused(home, source, destination, fault):
    assert fault in call("move_file", source=source, destination=destination).detail
    assert sorted(path.name for path in home.rglob("*")) == ["Old", "a.txt"]


def test_risks_depend_on_the_arguments(home):
    (home / "run.sh").touch()
    (home / "t.csv").write_text("a,\n")
    assert ready("copy_file", source="~/a.txt", destination="~/Old").risk is None
    assert ready("copy_file", source="~/a.txt", destination="~/.profile.d").risk.deed is Deed.OTHER_RISK
    assert (ready("open_file", path="~/a.txt").risk, ready("open_file", path="~/run.sh").risk.deed) == (None, "command")
    assert ready("write_cell", file="~/t.csv", cell="B1", value="x").risk is None
    assert ready("write_cell", file="~/t.csv", cell="A1", value="x").risk.deed is Deed.OVERWRITE
    assert "not a web address" in call("open_address", address="file:///etc/passwd").detail


@pytest.mark.parametrize(
    ("address", "opened"),
    [("example.org/a?b=$(c)", "https://example.org/a?b=$(c)"), ("localhost:80", "http://localhost:80")],
)
def test_an_address_is_handed_over_as_it_is(home, monkeypatch, address, opened):
    (opener := home / "xdg-open").write_text('#!/bin/sh\nprintf %s "$1" > "$HOME/opened"\n')
    opener.chmod(0o755)
    monkeypatch.setenv("PATH", str(home))
    assert call("open_address", address=address).verdict == "unconfirmed"
    assert eventually(lambda: (home / "opened").exists() and (home / "opened").read_text()) == opened


def test_a_workbook_gets_text_and_keeps_the_rest(home):
    book = openpyxl.Workbook()
    book.active.append([1, "=A1+1"])
    book.create_sheet("Other").append(["kept"])
    book.save(home / "t.xlsx")
    values = ["=1+1", "007", "1e5", " é\n日本"]

    assert call("append_row", file="~/t.xlsx", values=values).verdict == "confirmed"

    saved = openpyxl.load_workbook(home / "t.xlsx")
    assert [(cell.value, cell.data_type) for cell in saved.active[2]] == [(value, "s") for value in values]
    assert (saved.active["B1"].value, call("read_rows", file="~/t.xlsx", sheet="Other").value) == ("=A1+1", "kept")
    assert "no stored result" in call("read_cell", file="~/t.xlsx", cell="B1").detail


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (b'a, "b"\n1,2', b'a, "b"\n1,\'=2+2\n'),
        (b"\xef\xbb\xbfa;b\r\n1,5;2\r\n", b"\xef\xbb\xbfa;b\r\n1,5;'=2+2\r\n"),
        (b"sep=|\ncaf\xe9|b\n1|2\n", b"sep=|\ncaf\xe9|b\n1|'=2+2\n"),
        (b'"x\ny"\tb\n', b'"x\ny"\tb\n\t\'=2+2\n'),
    ],
)
def test_a_text_file_changes_in_one_row_only_and_gets_no_formula(home, before, after):
    (home / "t.csv").write_bytes(before)
    assert call("write_cell", file="~/t.csv", cell="b2", value="=2+2").verdict == "confirmed"
    assert (home / "t.csv").read_bytes() == after


@pytest.mark.parametrize(
    ("file", "cell", "fault"),
    [
        ("t.csv", "A2", "not in UTF-8"),
        ("t.csv", "2B", "not a cell"),
        ("t.csv", "A9999999", "past the limit"),
        ("a.txt", "A1", "cannot be written"),
        ("open.csv", "A1", "open in a program"),
    ],
)
def test_a_write_that_would_do_damage_is_refused(home, file, cell, fault):
    (home / "t.csv").write_bytes(b"caf\xe9,b\n")
    (home / ".~lock.open.csv#").touch()
    assert fault in call("write_cell", file=f"~/{file}", cell=cell, value="é").detail
    assert (home / "t.csv").read_bytes() == b"caf\xe9,b\n"


def test_a_stop_ends_a_shell_command_and_its_children(home):
    stop, pid = Stop(), home / "pid"
    threading.Thread(target=lambda: (eventually(lambda: pid.exists() and pid.read_text()), stop.request())).start()

    with pytest.raises(Halt):
        ready("run_shell_command", stop, command="sleep 99 & echo $! > pid; wait; touch late").carry_out(0)

    def has_ended():
        try:
            return psutil.Process(int(pid.read_text())).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    eventually(has_ended)
    assert not (home / "late").exists()
