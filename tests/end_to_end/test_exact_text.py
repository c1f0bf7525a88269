"""Text reaches a cell or a document as it is. What counts is the saved file."""

import csv
import json
import signal
import subprocess

import odfdo
import openpyxl
import pytest
import yaml
from openpyxl.styles import Font

from benchmarks.tasks.programs import EDITOR, GSETTINGS, SPREADSHEET, reset_settings
from desktop_agent.api import Agent
from desktop_agent.domain.folders import Folders
from tests.contract import places
from tests.desktops import cli, eventually

PIXELS = "--no-accessibility"
BOTH_WAYS = [(), pytest.param((PIXELS,), marks=pytest.mark.slow)]
DECLINE = {"do": "press", "keys": "delete", "expect": "nothing"}
SAVE = {"do": "press", "keys": "ctrl+s", "expect": "nothing"}
KEEP_FORMAT = (
    '<item oor:path="/org.openoffice.Office.Common/Save/Document">'
    '<prop oor:name="WarnAlienFormat"><value>false</value></prop></item>'
)


def open_book(stage):
    book = openpyxl.Workbook()
    book.active.append(["Anna Smith", "Code", "Amount", "=2*3"])
    book.active["B2"].font = Font(bold=True)
    book.save(stage.home / "book.xlsx")
    open_in_office(stage, "book.xlsx")


def open_in_office(stage, name):
    reset_settings(stage.home, [SPREADSHEET])
    settings = stage.home / next(iter(SPREADSHEET.settings))
    settings.write_text(settings.read_text().replace("</oor:items>", f"{KEEP_FORMAT}</oor:items>"))
    stage.open("soffice", "--norestore", "--nologo", name)
    eventually(lambda: any(name in one.title for one in stage.desktop.windows.stacked()))


def saved_sheet(stage):
    return openpyxl.load_workbook(stage.home / "book.xlsx").active


def copy(stage, data, kind="UTF8_STRING"):
    command = ["xclip", "-selection", "clipboard", "-t", kind]
    subprocess.run(command, input=data, env=stage.environment, stdout=subprocess.DEVNULL, check=True)
    eventually(lambda: pasted(stage, kind) == data)


def pasted(stage, kind="UTF8_STRING"):
    command = ["xclip", "-selection", "clipboard", "-t", kind, "-o"]
    return subprocess.run(command, env=stage.environment, capture_output=True, timeout=20).stdout


def stalled_owner(stage):
    (stage.home / "mine").write_text("mine")
    owner = stage.private.spawn(["xclip", "-quiet", "-selection", "clipboard", stage.home / "mine"], None)
    eventually(lambda: pasted(stage) == b"mine")
    owner.send_signal(signal.SIGSTOP)
    return owner


def replay(stage, routine, rows, *flags):
    folder = Folders.default().routines / "fill"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "routine.yaml").write_text(yaml.safe_dump(routine))
    with (table := stage.home / "rows.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([list(routine["parameters"]), *rows])
    done = cli("replay", "fill", "--rows", table, "--yes", "--json", *flags, env=stage.environment)
    assert done.stdout, done.stderr
    return json.loads(done.stdout)


def typed(text):
    return [{"do": "type", "text": text}, DECLINE]


@pytest.mark.parametrize("flags", BOTH_WAYS)
def test_a_tables_text_stays_that_text_in_a_spreadsheet(stage, flags):
    open_book(stage)
    copy(stage, b"\x89PNG mine", "image/png")
    window, tab = {"program": "libreoffice-calc"}, {"do": "press", "keys": "tab"}
    routine = {
        "version": 1,
        "parameters": {"name": "Bo", "code": "x", "amount": "1"},
        "setup": [{"do": "go_to_cell", "cell": "A2", "window": window}],
        "steps": [
            *typed("{name}"), tab, *typed("{code}"), tab, {"do": "type", "text": "{amount}\t=2*{amount}"}, DECLINE,
            {"do": "press", "keys": "enter"}, SAVE, {"do": "check_file", "path": "~/book.xlsx"},
        ],
    }  # fmt: skip
    rows = [("Ann", "00420", "12.5"), ("=1+1", "3/4", "-3"), ("TWo (c) -- it's", "1234567890123456789", "7")]

    job = replay(stage, routine, rows, *flags)

    assert [row["outcome"] for row in job["rows"]] == ["verified"] * 3, job
    sheet = eventually(lambda: (one := saved_sheet(stage)).max_row == 4 and one)
    assert list(sheet.values)[1:] == [(name, code, float(amount), f"=2*{amount}") for name, code, amount in rows]
    assert (sheet["A3"].data_type, sheet["D3"].data_type, sheet["B2"].font.bold) == ("s", "f", True)
    assert pasted(stage, "image/png") == b"\x89PNG mine"


@pytest.mark.slow
@pytest.mark.parametrize("flags", [(), (PIXELS,)])
def test_told_values_reach_their_cells(stage, flags):
    open_book(stage)
    task = 'Put 00420 in B3, put "Ann" in A2, put =sum(C2:C3) in C4, put 5% in C2, put 7 in D1, clear B1 and save'

    run = stage.run(task, "--yes", *flags)

    assert run["outcome"] == "verified", run["reason"]
    cells = [saved_sheet(stage)[one].value for one in ("B3", "A2", "C4", "C2", "D1", "B1")]
    assert cells == ["00420", "Ann", "=SUM(C2:C3)", 0.05, 7, None]


@pytest.mark.slow
def test_cells_are_typed_while_the_clipboards_owner_hangs(stage):
    open_book(stage)
    stage.run("Put 1 in A5")  # Calc does not finish starting while the clipboard hangs.
    owner = stalled_owner(stage)

    run = stage.run('Put 00420 in B3, put "Ann" in A2, put 7 in C2 and save', "--yes")

    owner.send_signal(signal.SIGCONT)
    assert run["outcome"] == "verified", run["reason"]
    assert [saved_sheet(stage)[one].value for one in ("B3", "A2", "C2")] == ["00420", "Ann", 7]
    assert pasted(stage) == b"mine"


def open_editor(stage, text):
    """It indents by itself."""
    reset_settings(stage.home, [EDITOR])
    with (stage.home / GSETTINGS).open("a") as settings:
        settings.write("[org/xfce/mousepad/preferences/view]\nauto-indent=true\n")
    (stage.home / "notes.txt").write_text(text)
    stage.open("mousepad", "notes.txt", env={"GSETTINGS_BACKEND": "keyfile"})
    return stage.home / "notes.txt"


@pytest.mark.parametrize("accessibility", [True, False])
def test_a_long_text_arrives_whole_and_the_clipboard_is_as_it_was(stage, accessibility):
    file, text = open_editor(stage, ""), "".join(f"  {n} Zoë's (line)\n\tof 日本\n" for n in range(1700))
    copy(stage, b"mine")

    with Agent(environment=stage.environment, approve=True, accessibility=accessibility) as agent:
        agent.type("a ")
        results = [agent.type(text), agent.type("end"), agent.run("Save")]

    assert [one.outcome for one in results] == ["verified"] * 3, results
    assert (file.read_text(), pasted(stage)) == (f"a {text}end", b"mine")


@pytest.mark.slow
@pytest.mark.parametrize("flags", [(), (PIXELS,)])
def test_writer_corrects_nothing(stage, flags):
    text = "teh TWo (c) -- it's 1/2. and www.example.org"
    long = " ".join([text] * 9)
    document = odfdo.Document("text")
    document.body.clear()
    document.save(file := stage.home / "a.odt")
    open_in_office(stage, "a.odt")
    routine = {"parameters": {"text": "x"}, "steps": [
        {"do": "press", "keys": "left", "times": 3, "expect": "nothing", "window": {"program": "libreoffice-writer"}},
        {"do": "type", "text": "\n{text}\n", "multiline": True}, {"do": "type", "text": "- teh "},
        SAVE, {"do": "check_file", "path": "~/a.odt"},
    ]}  # fmt: skip

    run = stage.run(f'Type "{text}" and save', "--yes", *flags)
    job = replay(stage, routine, [[long]], *flags)

    assert (run["outcome"], job["outcome"]) == ("verified", "verified"), (run["reason"], job["reason"])
    assert [one.inner_text for one in odfdo.Document(file).body.paragraphs] == [text[:-3], long, "- teh org"]


FORM = """
import sys, gi
gi.require_version("Gtk", "3.0")
from gi.repository import Gtk
window, box, view = Gtk.Window(title="Form"), Gtk.Box(spacing=20, margin=30), Gtk.TextView()
label, text = Gtk.Label(label="Notes", mnemonic_widget=view, valign="start"), view.get_buffer()
text.set_text("first\\nsecond\\nthird")
text.connect("changed", lambda _: open("notes", "w").write(text.props.text))
if sys.argv[1:]:
    view.connect("paste-clipboard", lambda _: view.stop_emission_by_name("paste-clipboard"))
view.set_size_request(400, 200)
for part in (Gtk.Button(label="Other"), label, view):
    box.add(part)
window.add(box)
window.show_all()
Gtk.main()
"""


@pytest.mark.parametrize(("text", "options"), [("new", ()), ("new\nlines", ()), ("new\nlines", ("--refuses-a-paste",))])
def test_all_of_a_multi_line_field_is_replaced(stage, text, options):
    stage.open("/usr/bin/python3", "-c", FORM, *options)

    with Agent(environment=stage.environment) as agent:
        result = agent.type(text, into="Notes", replace=True)

    assert (result.outcome, (stage.home / "notes").read_text()) == ("verified", text), result.reason


@pytest.mark.parametrize("is_stalled", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_an_edit_from_pixels_is_read_back_before_it_is_saved(stage, is_stalled):
    old = "  The meeting is on Monday\n  Bring the budget"
    file = open_editor(stage, old)
    if is_stalled:
        stalled_owner(stage)

    run = stage.run('Add the line "Call (Ann)" after the line that contains "budget" and save', "--yes", PIXELS)

    if is_stalled:
        assert (run["outcome"], file.read_text()) == ("failed", old) and "clipboard cannot be used" in run["reason"], (
            run["reason"]
        )
    else:
        assert (run["outcome"], file.read_text()) == ("verified", f"{old}\nCall (Ann)"), run["reason"]


@pytest.mark.parametrize(
    ("program", "ending"),
    [(("xterm", "-e", "sh", "-c", "cat > notes.txt"), "\n"), (("mousepad", "notes.txt"), "4111 1111 1111 1111")],
)
def test_the_clipboard_carries_no_secret_and_nothing_to_a_terminal(stage, program, ending):
    (stage.home / "mine").write_text("mine")
    owner = stage.private.spawn(["xclip", "-quiet", "-selection", "clipboard", stage.home / "mine"], None)
    stage.open(*program)
    text = "some words " * 100 + ending

    with Agent(environment=stage.environment, approve=True) as agent:
        agent.type(text)
        if program[0] == "mousepad":
            agent.press("ctrl+s")

    eventually(lambda: (file := stage.home / "notes.txt").exists() and file.read_text() == text)
    assert owner.poll() is None  # xclip ends as soon as another takes the clipboard.


@pytest.mark.slow
def test_on_wayland_text_is_read_back_through_the_clipboard(tmp_path):
    file, text = tmp_path / "notes.txt", "".join(f"{n} Zoë's line\n" for n in range(500))
    file.touch()
    with places.sway(tmp_path) as place:
        place.start("mousepad", file)
        eventually(lambda: place.window("notes.txt"))

        with Agent(environment=place.environment, approve=True, accessibility=False) as agent:
            result = agent.type(text)
            agent.press("ctrl+s")

        assert result.outcome == "verified", result.reason
        eventually(lambda: file.read_text() == text)
