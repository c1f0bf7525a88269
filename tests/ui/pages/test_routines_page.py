import sys

import pytest
from openpyxl import Workbook, load_workbook
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent

from benchmarks.replay.demos import QT_FORM, contacts_in
from benchmarks.replay.person import Person as PersonAtTheDesktop
from desktop_agent.domain.elements import Role
from desktop_agent.domain.outcomes import Outcome
from desktop_agent.routines.library import ROUTINE_FILE
from desktop_agent_ui.runs.session import Session
from tests.ui.pages.using import Person, a_run


def drop(page, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    page.dropEvent(
        QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    )


def values_sent(worker):
    return [request.arguments["values"] for request in worker.requests]


def test_it_replays_with_the_values_given(person, library, worker):
    person.open("routines")
    person.fill("Full name", "<b>Zoë & Co")
    worker.feed(*a_run(Outcome.FAILED, "No such field; raise --timeout if it needs more."))
    person.press("Replay now")
    person.reads("It did not work. No such field.")
    assert values_sent(worker) == [{"full_name": "<b>Zoë & Co"}]
    assert not worker.requests[0].dry_run


def test_edits_are_stored_and_undone_to_the_byte(person, library):
    file = library.folder("add contact") / ROUTINE_FILE
    original, page = file.read_bytes(), person.open("routines")

    def stored():
        return library.load("add contact")

    person.tab("Steps")
    person.keys("Steps", "Alt+Down")
    person.until(lambda: stored().steps[0].given["text"] == "{email}")
    assert stored().steps[0].given["window"]["title"] == "Contacts"
    person.until(lambda: page.detail.sheet.can_undo)
    person.keys("Steps", "Down")
    person.fill("Target says", "{button}")
    person.until(lambda: stored().parameters.get("button") == "")
    assert stored().steps[2].given["target"]["name"] == "{button}"
    person.menu("Add", "Controls", "Press")
    person.reads("Step 4: `keys` is missing")
    person.fill("Keys", "ctrl+nonsense")
    person.reads('"nonsense" is not a key')
    assert len(stored().steps) == 3
    person.fill("Keys", "enter")
    person.until(lambda: stored().steps[-1].given == {"keys": "enter"})

    person.tab("Parameters")
    person.fill("Name of email", "work mail")
    person.press("Make full_name fixed")
    person.until(lambda: list(stored().parameters) == ["work_mail", "button"])
    assert [step.given["text"] for step in stored().steps[:2]] == ["{work_mail}", "Ada Lovelace"]
    assert stored().task == "Add the contact Ada Lovelace with the email {work_mail}"

    edited = file.read_bytes()
    for _ in range(5):
        person.press("Undo")
    person.until(lambda: file.read_bytes() == original)
    for _ in range(5):
        person.press("Redo")
    person.until(lambda: file.read_bytes() == edited)


def test_an_edit_never_overwrites_a_change_made_elsewhere(person, library):
    person.open("routines")
    person.tab("Steps")
    person.find("Target says")
    file = library.folder("add contact") / ROUTINE_FILE
    file.write_text(by_hand := file.read_text().replace("Full name", "Whole name"))
    person.press("Remove the step")
    person.reads("changed elsewhere")
    assert file.read_text() == by_hand


def test_a_table_is_matched_entered_halted_and_resumed(person, library, worker, tmp_path):
    table = tmp_path / "people.csv"
    table.write_text("Who;E-mail address;Town\nAda;a@x.org;London\n=1+1;b@x.org;Paris\n007;c@x.org;Rome\n")
    page = person.open("routines")
    person.find("Replay now")
    drop(page, table)
    person.reads('Nothing in the routine takes the columns "Who" and "Town"')
    assert person.find("Column for Email").currentText() == "E-mail address"
    person.pick("Column for Full name", "Who")
    person.reads("or have it left out.")
    person.press('Leave out "Town"')
    person.reads("3 rows are ready")
    person.until(lambda: person.rows("Rows")[0][2:4] == ["Ada", "a@x.org"])

    worker.feed(*a_run())
    person.press("Enter the rows")
    person.until(lambda: [row[1] for row in person.rows("Rows")] == ["Entered", "Entering…", "Waiting"])
    worker.feed(*a_run(Outcome.FAILED, "The form is gone."))
    person.reads("Line 3: The form is gone. 1 of 3 rows are entered.")

    drop(page, table)  # As on another day: the matches and the rows that are done are remembered.
    person.until(lambda: page.detail.table.note.text() == "1 of 3 rows are entered.")
    table.write_text(table.read_text().replace("c@x", "new@x"))
    person.press("Resume")
    person.reads("The file has changed")
    worker.feed(*a_run(), *a_run())
    person.press("Resume")
    person.reads("3 of 3 rows are entered.")
    assert [values["full_name"] for values in values_sent(worker)] == ["Ada", "=1+1", "=1+1", "007"]

    person.press("Save results…")
    person.choose_file(tmp_path / "out.xlsx")
    person.reads("The results are in")
    assert list(load_workbook(tmp_path / "out.xlsx").active.values)[3][:5] == (
        "4",
        "007",
        "new@x.org",
        "Rome",
        "verified",
    )


def test_a_rejected_row_shows_the_programs_message_and_can_be_entered_again(person, library, worker, tmp_path):
    (table := tmp_path / "people.csv").write_text("Full name,Email\nAda,a@x.org\nBob,b@x.org\n")
    page = person.open("routines")
    person.find("Replay now")
    drop(page, table)
    person.reads("2 rows are ready")
    worker.feed(*a_run(Outcome.FAILED, "It was turned down.", rejection="Ada is listed already"))
    person.press("Enter the rows")
    person.reads('Rejected: line 2, "Ada is listed already".')
    once_halted = [("Rejected", "Ada is listed already"), ("Waiting", "")]
    person.until(lambda: [(row[1], row[4]) for row in person.rows("Rows")] == once_halted)
    page.detail.table.rows.choose(0)
    person.press("Enter it again")
    person.reads("2 rows are ready")


def test_a_table_that_cannot_be_entered_says_why_and_can_be_put_right(person, library, tmp_path):
    book = Workbook()
    for sheet, name in ((book.active, "Ada"), (book.create_sheet("Spring"), "Max")):
        sheet.append(["Full name", "Email"])
        sheet.append([name, "a@x.org"])
    book.save(tmp_path / "two.xlsx")
    page = person.open("routines")
    person.find("Replay now")
    drop(page, tmp_path / "gone.csv")
    person.reads("cannot be read")
    person.press("Choose a table…")
    person.choose_file(tmp_path / "two.xlsx")
    person.reads("fit equally well.")
    person.pick("Sheet", "Spring")
    person.until(lambda: [row[2] for row in person.rows("Rows")] == ["Max"])


def test_export_delete_import_rename_and_schedule(person, library, crontab, tmp_path):
    routine, page = library.load("add contact"), person.open("routines")
    person.tab("Schedule")
    person.pick("When", "Weekdays")
    person.press("Set the schedule")
    person.reads("Scheduled: weekdays 09:00")
    assert crontab.read_text().startswith("0 9 * * 1-5 ")

    person.menu("More", "Export…")
    person.choose_file(tmp_path / "shared")
    person.reads("It is exported")
    person.menu("More", "Delete…")
    person.press("Delete")
    person.until(lambda: page.states.state == "empty")
    assert (library.names(), crontab.read_text()) == ([], "")

    drop(page, tmp_path / "shared.routine")
    person.menu("More", "Rename…")
    person.fill("New name", "../up")
    person.press("Rename")
    person.reads("cannot name a routine")
    person.fill("New name", "contacts")
    person.press("Rename")
    person.until(lambda: page.detail.name == "contacts")
    assert library.load("contacts").steps == routine.steps


def test_a_routine_with_a_mistake_shows_its_line(person, library):
    library.install("broken", {ROUTINE_FILE: b"version: 1\nsteps:\n- do: jump\n"}, overwrite=False)
    page = person.open("routines", "broken")
    person.reads("line 3")
    assert page.detail.states.state == "error"


def test_the_countdown_can_be_cancelled_and_a_name_in_use_is_refused(person, library, qtbot):
    page = person.open("routines")
    person.press("Record a routine")
    person.fill("Name", "add contact")
    person.press("Start recording")
    person.reads("already; choose another name.")
    person.fill("Name", "new")
    with qtbot.waitSignal(page.shell.aside_wanted) as aside:
        person.press("Start recording")
    words, cancel, button = aside.args
    assert (words, button) == ("Recording starts in 3…", "Cancel")
    with qtbot.waitSignal(page.shell.return_wanted):
        cancel()
    assert library.names() == ["add contact"]


@pytest.mark.slow
def test_a_recorded_demo_enters_a_table_in_a_real_program(qtbot, open_window, stage, monkeypatch, tmp_path):
    stage.open(sys.executable, QT_FORM, tmp_path / "received")
    for name in ("DISPLAY", "XAUTHORITY", "DBUS_SESSION_BUS_ADDRESS"):
        monkeypatch.setenv(name, stage.environment[name])
    person, hands, said = Person(qtbot, open_window(Session())), PersonAtTheDesktop(stage.environment, pause_s=0.4), []
    page = person.open("routines")
    page.shell.aside_wanted.connect(lambda *asked: said.append(asked))
    person.press("Record the first")
    person.fill("Name", "sign up")
    person.press("Start recording")
    person.until(lambda: said and said[-1][2] == "Finish")
    hands.click("Full name", Role.FIELD)
    hands.type("Ada")
    hands.click("Add contact")
    said[-1][1]()
    person.reads('"sign up" is saved.')
    person.find("Full name")
    (tmp_path / "t.csv").write_text("Customer\nZoë\nMax\n")
    drop(page, tmp_path / "t.csv")
    person.pick("Column for Full name", "Customer")
    person.press("Enter the rows")
    person.reads("2 of 2 rows are entered.")
    assert [one["Full name"] for one in contacts_in(tmp_path / "received")] == ["Ada", "Zoë", "Max"]
