import shutil
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from desktop_agent.app.routines.book import RoutineBook
from desktop_agent.app.routines.routine_file import RoutineFile
from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.plan import Plan, SkillCall
from desktop_agent.plans.files import plan_as_data, plan_to_yaml
from desktop_agent.routines.files import routine_from_yaml
from desktop_agent.routines.names import new_name, templated
from desktop_agent.routines.tables.journal import Journal
from desktop_agent.skills.recorded.calls import is_recorded, with_values


@given(st.text(st.characters(exclude_categories=["Cs", "Cc"])) | st.sampled_from(["007", "no", "1e3", "~", "a\nb"]))
def test_any_value_survives_the_file(value):
    routine = Plan(parameters={"value": value}, steps=(SkillCall(do="type", text="{value}"),))
    assert plan_as_data(routine_from_yaml(plan_to_yaml(routine), "file", set())) == plan_as_data(routine)


@given(st.text("ab {}"), st.text("ab {}", min_size=1))
def test_a_template_gives_its_text_back(text, value):
    assert with_values(templated(text, {"value": value}), {"value": value}) == text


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
        ("text: '{email}'", "text: '{mail}'", 'line 13: there is no value called "mail"; did you mean email?'),
        ("text: '{email}'", "text: {email}", "line 13: `text` must be text"),
        ("role: button", "role: knob", "line 17: `role`"),
        ("label: Email}", "label: Email", "line 14: this is not YAML"),
        ("  shows", "\tshows", "line 18: this is not YAML"),
        ("name: Add contact", "picture: ../../secret.png", "line 17: `picture` must be a plain name"),
        ("name: Add contact", "picture: lost.png", "line 17: there is no picture lost.png"),
        ("  email: ada", "  full_name: ada", "line 5: this key is given twice"),
        ("Add the contact {full_name}", "Add {name}", "line 2: {name} is no parameter"),
        ("- do: click", "- {let: a, be: 1}\n- do: click", "line 16: `do` must be one of"),
        ("  shows: Stored", "  row: Ada", "line 18: `row` does not go with"),
        ("label: Email}", "lable: '{email}'}", "line 14: `lable` means nothing"),
        ("version: 1", "version: 4", "line 1: it was made by a newer"),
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

    ending = library.load("claim").steps[-1].given["ending"]

    assert ending == {"says": ["Your claim was saved."], "empties": True}


@pytest.mark.parametrize("version", [1, 2])
def test_braces_that_were_plain_text_stay_so(version):
    text = f"version: {version}\nparameters: {{x: '1', 'true': '2'}}\ntask: Say {{a b}}\n"
    routine = routine_from_yaml(text + "steps: [{do: type, text: '{a b} {x} {x + 1} {{x}} {true} }'}]", "file", set())

    assert (routine.version, with_values(routine.task, {})) == (3, "Say {a b}")
    assert with_values(routine.steps[0].given["text"], routine.parameters) == "{a b} 1 {x + 1} {x} 2 }"
    assert is_recorded(routine.steps[0])


def test_version_3_has_loops_and_calls_and_knows_its_folder(library, samples, command):
    library.install("teams", {"routine.yaml": (samples / "routine_v3.yaml").read_bytes()}, overwrite=False)

    assert library.load("teams").folder_ == library.folder("teams")
    assert [next(iter(step)) for step in command("routines", "show", "teams")["steps"]] == ["for_each", "do"]


def test_a_plugins_skill_is_known_outside_the_worker_and_a_misspelt_one_is_not(library):
    for name, skill in (("right", "write_clipboard"), ("wrong", "write_clipbord")):
        library.install(name, {"routine.yaml": f"steps:\n- {{do: {skill}, text: a}}".encode()}, overwrite=False)

    problems = {one.name: one.problem for one in RoutineBook().listing()}

    assert problems["right"] == "" and "line 2" in problems["wrong"] and "write_clipboard?" in problems["wrong"]


def test_an_edit_in_the_window_keeps_the_comments(library):
    file = library.folder("add contact") / "routine.yaml"
    text = file.read_text().replace("steps:", "# One contact\nsteps:").replace("Lovelace", "Lovelace  # Our founder")
    file.write_text(text.replace("ada@example.org", "'#7'"))
    opened = RoutineFile("add contact")
    opened.sheet()

    opened.change(lambda routine: routine.model_copy(update={"parameters": routine.parameters | {"full_name": "Bo"}}))

    assert library.load("add contact").parameters == {"full_name": "Bo", "email": "#7"}
    assert "# One contact\nsteps:" in file.read_text() and file.read_text().startswith("# Our founder\n")
