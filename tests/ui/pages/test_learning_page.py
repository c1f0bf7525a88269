import psutil
import pytest

from desktop_agent.app.parts.tuners import tuner_for
from desktop_agent.app.settings.settings_file import load_settings, load_setup
from desktop_agent.domain.folders import Folders
from desktop_agent.learning.notebook import Notebook
from desktop_agent.skills.experience import Experience, Lesson
from tests.learning.runs import MADE_UP, explored, named_examples
from tests.ui.pages.using import a_run


def version_in_use():
    return tuner_for(load_setup(print)).version_in_use()


def trainers():
    children = (one for one in psutil.Process().children() if one.status() != psutil.STATUS_ZOMBIE)
    return [one for one in children if "desktop_agent.app.learning.trainer" in one.cmdline()]


def test_with_nothing_learned_it_offers_to_explore(person, private_worker):
    assert person.open("learning").learned.state == "empty"
    person.press("Explore")
    person.press("Start exploring")
    person.reads("Name the program")
    person.fill("Program", "Mousepad")
    person.press("On a private desktop")
    private_worker.feed(*a_run(reason="Its menus are known."))
    person.press("Start exploring")
    person.reads("Its menus are known.")
    assert private_worker.requests[0].arguments == {"program": "Mousepad", "minutes": 2}


def test_examples_the_schedule_export_and_a_cancelled_training(person, tmp_path):
    explored(MADE_UP)
    person.open("learning")
    [[program, examples, *_]] = person.rows("Examples by program")
    assert program == "drawn"
    person.set_number("New examples for a training", 55)
    person.press("Train by itself when the computer is idle and on mains power")
    person.until(lambda: not load_settings(Folders.default()).train_on_schedule)
    assert load_settings(Folders.default()).examples_per_training == 55

    person.press("Export examples…")
    person.choose_file(tmp_path / "examples")
    person.reads("examples were written")
    assert len((tmp_path / "examples" / "metadata.jsonl").read_text().splitlines()) >= int(examples) >= len(MADE_UP)

    person.press("Train now")
    person.until(trainers)
    person.press("Cancel the training")
    person.reads("The training was cancelled; the current model stays.")
    assert not trainers()


def test_experience_is_shown_and_forgotten(person):
    experience = Experience(Folders.default().experience)
    experience.map_menus("mousepad", [("File", "Save")])
    for request in ("save it", "print it"):
        experience.learn("mousepad", Lesson(request=request, route=("File", "Save"), worked=True))
    page = person.open("learning")
    person.tab("Experience")
    person.keys("Experience", "Down")
    person.press("Forget this")
    person.until(lambda: person.rows("Experience") == [["mousepad", "save it", "File › Save"]])
    person.tab("Finding controls")
    person.press("Forget its experience")
    person.press("Forget")
    person.until(lambda: page.learned.state == "empty")
    assert experience.everything() == ([], [])


@pytest.mark.slow
def test_a_real_training_is_plotted_and_rolled_back(person):
    explored(MADE_UP)
    page = person.open("learning")
    person.press("Train now")
    person.until(lambda: not page.training.note.text().endswith("…"), patience_ms=600_000)
    assert "The new model is in use" in page.training.note.text()
    [version] = person.until(lambda: page.plot.versions)
    assert (version.id, version.in_use) == (version_in_use(), True)
    assert version.after.personal > version.before.personal
    person.press("Roll back")
    person.press("Roll back")
    person.reads("The untuned model is in use again")
    assert version_in_use() == ""


def test_rolling_back_with_no_training_empties_instant_memory(person):
    explored(MADE_UP[:2])
    person.open("learning")
    person.press("Empty its memory")
    person.press("Empty its memory")
    person.reads("instant memory is empty")
    assert Notebook(Folders.default()).remembered(named_examples()) == []


@pytest.mark.slow
def test_it_shows_what_it_would_take_in_a_screenshot(person, tmp_path):
    page = person.open("learning")
    person.window.grab().save(str(tmp_path / "shot.png"))
    person.tab("Try it")
    person.press("Choose a screenshot…")
    person.choose_file(tmp_path / "shot.png")
    person.fill("What to find", "Explore a program")
    person.press("Find it")
    person.reads("It would take the one marked 1")
    assert page.trying.picture.picture.size() == person.window.size()
