import shutil
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from desktop_agent.app.routines.book import RoutineBook
from desktop_agent.app.routines.routine_file import RoutineFile
from desktop_agent.domain.errors import BadInput
from desktop_agent.routines.format import Routine, TypeStep
from desktop_agent.routines.placeholders import filled, new_name, templated
from desktop_agent.routines.tables.journal import Journal
from desktop_agent.routines.yaml_text import routine_from_yaml, routine_to_yaml


@given(st.text(st.characters(exclude_categories=["Cs", "Cc"])) | st.sampled_from(["007", "no", "1e3", "~", "a\nb"]))
def test_any_value_survives_the_file(value):
    routine = Routine(parameters={"value": value}, steps=(TypeStep(text="{value}"),))
    assert routine_from_yaml(routine_to_yaml(routine), "file", set()) == routine


@given(st.text("ab {}"), st.text("ab {}", min_size=1))
def test_a_template_gives_its_text_back(text, value):
    assert filled(templated(text, {"value": value}), {"value": value}) == text


@pytest.mark.parametrize(
    ("label", "name"),
    [
        ("First name:", "first_name"),
        ("E-mail *", "email_2"),
        ("", "text"),
        ("Enter a name for the new folder:", "name"),
    ],
)
def test_parameters_are_named_after_labels(label, name):
    assert new_name(label, ["email"]) == name


def test_values_written_without_quotes_stay_text(samples):
    text = (samples / "routine_v1.yaml").read_text().replace("Ada Lovelace", "007").replace("ada@example.org", "no")
    assert routine_from_yaml(text, "file", set()).parameters == {"full_name": "007", "email": "no"}


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("do: click", "do: clack", "line 16: `do` must be one of"),
        ("shows:", "shous:", "line 18: `shous` means nothing"),
        ("text: '{email}'", "text: '{mail}'", "line 13: {mail} is no parameter"),
        ("text: '{email}'", "text: {email}", "line 13: `text` must be text"),
        ("role: button", "role: knob", "line 17: `role`"),
        ("label: Email}", "label: Email", "line 14: this is not YAML"),
        ("  shows", "\tshows", "line 18: this is not YAML"),
        ("name: Add contact", "picture: ../../secret.png", "line 17: `picture` must be a plain name"),
        ("name: Add contact", "picture: lost.png", "line 17: there is no picture lost.png"),
        ("  email: ada", "  full_name: ada", "line 5: this key is given twice"),
        ("version: 1", "version: 3", "line 1: it was made by a newer"),
    ],
)
def test_a_mistake_is_reported_with_its_line(library, right, wrong, message):
    file = library.folder("add contact") / "routine.yaml"
    file.write_text(file.read_text().replace(right, wrong))
    with pytest.raises(BadInput) as raised:
        library.load("add contact")
    assert message in str(raised.value)


def test_export_import_and_delete(library, command, routine, tmp_path):
    (library.folder("add contact") / "01.png").write_bytes(b"picture")
    file = library.folder("add contact") / "routine.yaml"
    file.write_text("# Mine\n" + file.read_text().replace("name: Add contact", "name: Add contact, picture: 01.png"))
    bundle = command("routines", "export", "add contact", tmp_path / "shared.routine")["file"]
    assert command("routines", "import", bundle)["parameters"] == routine.parameters
    assert (library.folder("shared") / "routine.yaml").read_text() == file.read_text()
    assert (library.folder("shared") / "01.png").read_bytes() == b"picture"
    with pytest.raises(BadInput, match="already"):
        command("routines", "import", bundle)
    command("routines", "delete", "add contact")
    assert [one["name"] for one in command("routines", "list")["routines"]] == ["shared"]


@pytest.mark.parametrize("entry", ["../outside.png", "{folder}/outside.png", "inner/../../outside.png", "..\\x.png"])
def test_an_import_cannot_write_outside_its_folder(library, command, samples, tmp_path, entry):
    with zipfile.ZipFile(bundle := tmp_path / "bad.routine", "w") as archive:
        archive.write(samples / "routine_v1.yaml", "routine.yaml")
        archive.writestr(entry.format(folder=tmp_path), b"x")
    with pytest.raises(BadInput, match="no part of a routine"):
        command("routines", "import", bundle)
    assert not list(tmp_path.rglob("outside.png"))
    assert library.names() == ["add contact"]


@pytest.mark.parametrize("name", ["..", "../x", "", ".hidden", "a/b", "x" * 61, "a\nb"])
def test_a_name_is_no_path(library, name):
    with pytest.raises(BadInput):
        library.check_new_name(name, overwrite=True)
    with pytest.raises(BadInput):
        library.delete(name)


def test_stored_repairs_are_shown_until_forgotten(library, command, samples):
    shutil.copy(samples / "repairs_v1.json", library.folder("add contact") / "repairs.json")
    assert command("routines", "show", "add contact")["repairs"] == ['"Send" is now "Submit"']
    assert command("routines", "forget-repairs", "add contact")["repairs"] == []


def test_an_unknown_parameter_is_refused_before_any_display_is_needed(library, command):
    with pytest.raises(BadInput, match='no parameter "nmae"'):
        command("replay", "add contact", "--set", "nmae=Max")


def test_a_kill_while_a_routine_is_replaced_leaves_the_old_one(library, routine):
    folder = library.folder("add contact")
    folder.rename(folder.with_name(".replaced-add contact"))

    assert library.load("add contact") == routine


def test_a_journal_from_a_newer_version_is_refused(tmp_path):
    (path := tmp_path / "rows.jsonl").write_text('{"version": 3, "key": "a", "line": 2, "outcome": "verified"}')

    with pytest.raises(BadInput, match="newer"):
        Journal(path)


@pytest.mark.usefixtures("library", "command")
def test_journals_follow_a_routine_to_a_name_that_was_used_before(agent_home):
    for name, journal in (("add contact", "ours"), ("earlier", "of a deleted routine")):
        (agent_home / "tables" / name).mkdir(parents=True)
        (agent_home / "tables" / name / "rows.jsonl").write_text(journal)

    RoutineBook().rename("add contact", "earlier")

    assert (agent_home / "tables/earlier/rows.jsonl").read_text() == "ours"


def test_version_2_keeps_how_the_demo_ended(library, samples):
    library.install("claim", {"routine.yaml": (samples / "routine_v2.yaml").read_bytes()}, overwrite=False)

    ending = library.load("claim").steps[-1].ending

    assert (ending.says, ending.empties) == (("Your claim was saved.",), True)


def test_an_edit_in_the_window_keeps_the_comments(library):
    file = library.folder("add contact") / "routine.yaml"
    text = file.read_text().replace("steps:", "# One contact\nsteps:").replace("Lovelace", "Lovelace  # Our founder")
    file.write_text(text.replace("ada@example.org", "'#7'"))
    opened = RoutineFile("add contact")
    opened.sheet()

    opened.change(lambda routine: routine.model_copy(update={"parameters": routine.parameters | {"full_name": "Bo"}}))

    assert library.load("add contact").parameters == {"full_name": "Bo", "email": "#7"}
    assert "# One contact\nsteps:" in file.read_text() and file.read_text().startswith("# Our founder\n")
