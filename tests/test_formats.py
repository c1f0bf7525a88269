"""The smaller stored formats: version 1 is read, and a newer file is named and left as it is, whatever its shape."""

import shutil
from pathlib import Path

import pytest

from desktop_agent.app.routines.book import RoutineBook
from desktop_agent.app.routines.table_columns import open_table, remember_columns
from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.folders import Folders
from desktop_agent.grounding.recorded.pictures import pictures_in
from desktop_agent.learning.example_store import ExampleStore
from desktop_agent.learning.feedback import read_feedback
from desktop_agent.learning.notebook import Notebook
from desktop_agent.learning.versions import Versions
from desktop_agent.planning.model.recipes import Recipes
from desktop_agent.routines.contents import pictures_of
from desktop_agent.skills.recorded.repairs import load_repairs

SAMPLES = Path(__file__).with_name("samples")
NEWER = '{"version": 2, "explored": 0, "corrections": 0}'


def placed(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def test_a_bundle_and_its_picture():
    book = RoutineBook()
    book.add_from_bundle(SAMPLES / "bundle_v1.routine", "stop", overwrite=False)

    (name,) = pictures_of(book.library.load("stop"))
    picture = pictures_in(book.library.folder("stop"))(name)
    assert (picture.image.shape, picture.neighbours, picture.is_icon) == ((12, 12, 3), ("Play",), True)


def test_a_recipe_is_found_by_its_file_name(tmp_path):
    shutil.copy(SAMPLES / "recipe_v1.json", tmp_path / "call-it-6f06926f634a.json")

    (step,) = Recipes(tmp_path).for_goal('Call it "Bo"').steps
    assert (step.given["action"]["text"], step.given["expect"]["value"], step.given["proves"]) == ("Bo", "Bo", True)


def test_the_columns_that_were_chosen_for_a_routine(agent_home, tmp_path, caplog):
    (table := tmp_path / "people.csv").write_text("Name,Contact\nAda,ada@example.org\n")
    file = Path(shutil.copy(SAMPLES / "columns_v1.json", placed(agent_home / "tables/add/columns.json")))

    opened = open_table("add", ["email"], table)
    assert opened.columns == {"email": 1}
    file.write_text(NEWER)
    remember_columns("add", opened.table, opened.columns, ())
    assert file.read_text() == NEWER and "newer" in caplog.text


@pytest.mark.parametrize(
    ("name", "use"),
    [
        ("runs/one/feedback.json", lambda folders: read_feedback(folders.runs / "one")),
        ("learning/notes.json", lambda folders: Notebook(folders).note_explored("pad", ("File",))),
        ("learning/examples/one.json", lambda folders: ExampleStore(folders).keep("one", [])),
    ],
)
def test_a_newer_file_is_refused(agent_home, name, use):
    placed(agent_home / name).write_text(NEWER)

    with pytest.raises(BadInput, match="newer Desktop Agent"):
        use(Folders.default())
    assert (agent_home / name).read_text() == NEWER


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("routines/one/repairs.json", lambda folders: load_repairs(folders.routines / "one")),
        ("experience/one.json", lambda folders: list(Recipes(folders.experience).everything())),
        ("learning/examples/one.json", lambda folders: ExampleStore(folders).of("one")),
        ("learning/versions/one/version.json", lambda folders: Versions(folders, None).all()),
    ],
)
def test_a_newer_file_that_is_only_an_aid_is_named_and_passed_over(agent_home, caplog, name, read):
    placed(agent_home / name).write_text(NEWER.replace("2", "9"))

    assert read(Folders.default()) == []
    assert f"{name} was written by a newer Desktop Agent" in caplog.text
