import pytest

from desktop_agent.app.parts.entry_points import build_part
from desktop_agent.domain.descriptions import WindowDescription
from desktop_agent.domain.folders import Folders
from desktop_agent.domain.parts import Setup
from desktop_agent.domain.plan import Plan
from desktop_agent.domain.settings import Settings
from desktop_agent.routines.matching import match_routine
from desktop_agent.skills.recorded.calls import RecordedCall


def _routine(task, program, **parameters):
    window = WindowDescription(program=program)
    steps = tuple(RecordedCall(do="type", text=f"{{{name}}}", window=window).as_call() for name in parameters)
    return Plan(task=task, parameters=parameters, steps=steps)


ROUTINES = {
    "contact": _routine("Add the contact {name} with the email {email}", "crm", name="Ada King", email="a@example.org"),
    "note": _routine('Open Mousepad, type "{text}" and save it as {file}', "Mousepad", text="Hi", file="~/a.txt"),
    "order-catalogue": _routine("", "Chromium", name="Ada King", town="London"),
    "rent": _routine("Enter {amount} as the rent in budget.ods", "libreoffice-calc", amount="950"),
}
MAX = {"name": "Max Quayle", "email": "m@example.com"}
NOTE = {"text": "Milk, and then eggs.", "file": "~/b.txt"}


@pytest.fixture(scope="module")
def meaning(tmp_path_factory):
    folder = tmp_path_factory.mktemp("meaning")
    return build_part("model", "meaning", Setup(Settings(), Folders(folder, folder)))


@pytest.mark.parametrize(
    ("task", "name", "values"),
    [
        ("Add the contact Max Quayle with the email m@example.com.", "contact", MAX),
        ("Please create a new contact for Max Quayle, e-mail m@example.com", "contact", MAX),
        ("Register m@example.com as a contact named Max Quayle", "contact", MAX),
        ('Open Mousepad, type "Milk, and then eggs." and save it as ~/b.txt', "note", NOTE),
        ("Start Mousepad, write “Milk, and then eggs.” and store it in ~/b.txt", "note", NOTE),
        ('In Mousepad, write "Milk, and then eggs." and save it as ~/b.txt', "note", NOTE),
        ('Order a catalogue with name "Max" and town "Oslo"', "order-catalogue", {"name": "Max", "town": "Oslo"}),
        ("order a catalogue for Max Quayle, town Oslo", "order-catalogue", {"name": "Max Quayle", "town": "Oslo"}),
        ("Run the order catalogue routine", "order-catalogue", {}),
        ("Put 1200 as the rent in budget.ods", "rent", {"amount": "1200"}),
    ],
)
def test_a_task_that_means_a_routine_fills_it(meaning, task, name, values):
    found = match_routine(task, ROUTINES, meaning)
    assert found
    assert (found.name, found.values) == (name, values)


@pytest.mark.parametrize(
    "task",
    [
        "Delete the contact Max Quayle with the email m@example.com",
        "Find the contact Max Quayle with the email m@example.com",
        "Do not add the contact Max Quayle with the email m@example.com",
        "Add the contact Max Quayle",
        "Add the contact Max Quayle with the email m@example.com and the phone 555123",
        "Add the contact Max Quayle with the email m@example.com and close the window",
        "Add the contact Max and then Eve with the email m@example.com",
        'Open Pluma, type "Hi" and save it as ~/b.txt',
        'Open Mousepad, type "Hi" twice and save it as ~/b.txt',
        'Open Mousepad and type "Hi"',
        "Open Mousepad, type the result and save it as ~/b.txt",
        'Open ~/b.txt in Mousepad, type "Hi" and save it',
        'Open Mousepad, save it as ~/b.txt and type "Hi"',
        "Order a catalogue for Max in Oslo",
        "Cancel the catalogue order with name Max and town Oslo",
        "Enter 1200 as the rent in other.ods",
        "Enter 1200 as the tax in budget.ods",
        "Enter 1200 as the rent",
        "Open the calculator and work out 6 times 7",
    ],
)
def test_anything_unaccounted_for_means_no_routine(meaning, task):
    assert match_routine(task, ROUTINES, meaning) is None


def test_two_routines_that_fit_mean_none(meaning):
    twins = {"one": ROUTINES["contact"], "other": ROUTINES["contact"]}
    assert match_routine("Add the contact Max with the email m@example.com", twins, meaning) is None
