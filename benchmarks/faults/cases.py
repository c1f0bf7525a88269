"""The forms, their faults and their words. All of it is model-written."""

import random
from dataclasses import dataclass, replace

FAULTS = (
    "early", "late", "late_emptied", "late_unannounced", "cut", "altered_on_leaving", "read_only", "full_disk",
    "dialog", "dead", "taken_back",
)  # fmt: skip


@dataclass(frozen=True)
class Case:
    title: str
    labels: tuple[str, str]
    button: str
    style: str
    """How it takes a record: `says` and empties the form, `keeps` it filled, in a `box`, `lists` it, or is `silent`."""
    success: str = ""
    progress: str = ""
    work_s: float = 0
    """How long the button is grey for a record that it takes."""
    refusals: tuple[str, ...] = ()
    notice: str = "The connection to the server was lost."
    fault: str = ""
    field: int = 1
    delay_s: float = 0
    refusal: str = ""
    refused: tuple[str, ...] = ()
    """First values that are turned down whatever the fault."""
    fault_of_refused: str = "early"
    complains_in_a_box: bool = False
    clock: bool = False


_ENGLISH = (
    "{} is already in the list", "Your claim was not saved.", "We have no room left for that day.",
    "Someone else is editing this record.", "The period is closed for bookings.", "Quota reached: 50 of 50 used",
    "That town is outside our delivery area", "Nothing was added.", "Sign in again to carry on.", "HTTP 503",
)  # fmt: skip
FORMS = (
    Case("Members", ("Name", "Town"), "Add", "says", "Added {}", refusals=_ENGLISH),
    Case("Claims", ("Claimant", "Place"), "Save", "says", "Your claim was saved.", "Saving…", 0.6, _ENGLISH),
    Case("Visitors", ("Visitor", "Company"), "Save", "lists", refusals=_ENGLISH),
    Case("Bookings", ("Guest", "City"), "Save", "silent", work_s=0.4, refusals=_ENGLISH),
    Case(
        "Kunden", ("Kunde", "Ort"), "Speichern", "box", "{} wurde gespeichert.", work_s=0.3,
        refusals=("{} wurde nicht gespeichert.", "Diesen Kunden gibt es schon.", "Der Datensatz ist gesperrt."),
    ),
    Case(
        "Medlemmar", ("Namn", "Stad"), "Spara", "keeps", "{} har sparats.",
        refusals=("{} finns redan.", "Posten sparades inte.", "Listan är full."),
    ),
)  # fmt: skip
_NAMES = ("Grace Hopper", "Tomás Ribeiro", "Nils Öberg", "Wei Chen", "Amara Okafor", "Ivy O'Neill", "Lars Mikkelsen")
_PLACES = ("Newton", "Kirkwall", "Uppsala", "São Paulo", "Flat 4, Leeds", "Bad Tölz", "00420 Helsinki")


def with_fault(form: Case, fault: str, chance: random.Random) -> Case:
    return replace(
        form,
        fault=fault,
        field=chance.randrange(2),
        delay_s=round(chance.uniform(0.4, 5), 1),
        refusal=chance.choice(form.refusals),
        complains_in_a_box=chance.random() < 0.35,
        clock=fault == "dead" or chance.random() < 0.15,
    )


def record(chance: random.Random) -> tuple[str, str]:
    return chance.choice(_NAMES), chance.choice(_PLACES)
