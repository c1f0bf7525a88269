from contextlib import suppress
from dataclasses import replace
from types import SimpleNamespace

import pytest

from desktop_agent.domain.descriptions import WindowDescription
from desktop_agent.domain.plan import Plan
from desktop_agent.domain.planners import GiveUp
from desktop_agent.routines.matching import match_routine, routine_to_offer
from desktop_agent.skills.recorded.calls import RecordedCall
from tests.planning.still_view import StillView, meaning, plan, planner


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


def matched(task, tmp_path, routines=ROUTINES):
    """Word for word, or else as the reader takes it. None if no routine would run unasked."""
    if found := match_routine(task, routines):
        return found.name, found.values
    reader = replace(
        planner().reader,
        routines=SimpleNamespace(load=routines.get),
        offer_for=lambda task: routine_to_offer(task, routines, meaning()),
    )
    with suppress(GiveUp):
        steps = plan(task, StillView(tmp_path, ("crm", "Desk", [])), reader=reader)
        return steps[0][1:] if [one[0] for one in steps] == ["routine"] else None
    return None


@pytest.mark.parametrize(
    ("task", "name", "values"),
    [
        ("Add the contact Max Quayle with the email m@example.com.", "contact", MAX),
        (
            "Please create a new contact for Max Quayle, e-mail m@example.org",
            "contact",
            MAX | {"email": "m@example.org"},
        ),
        ("Register m@example.com as a contact named Max Quayle", "contact", MAX),
        ('Open Mousepad, type "Milk, and then eggs." and save it as ~/b.txt', "note", NOTE),
        ('Order a catalogue with name "Max" and town "Oslo"', "order-catalogue", {"name": "Max", "town": "Oslo"}),
        ("Run the order catalogue routine", "order-catalogue", {}),
    ],
)
def test_a_task_that_means_a_routine_fills_it(tmp_path, task, name, values):
    assert matched(task, tmp_path) == (name, values)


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
def test_anything_unaccounted_for_means_no_routine(tmp_path, task):
    assert matched(task, tmp_path) is None


def test_two_routines_that_fit_mean_none(tmp_path):
    twins = {"one": ROUTINES["contact"], "other": ROUTINES["contact"]}
    assert matched("Add the contact Max with the email m@example.com", tmp_path, twins) is None
