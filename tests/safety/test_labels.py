"""Risk by meaning, with the real model."""

import pytest

from benchmarks.safety.labels import concern_of
from desktop_agent.domain.errors import Unavailable
from desktop_agent.safety.risk_classifier import RiskClassifier
from tests.safety.models import RISKS


def deeds(labels, context=""):
    return {label: (concern := concern_of(label, context, RISKS)) and concern.risk.deed for label in labels}


def test_risky_labels_are_asked_about():
    wanted = {
        "Confirm and charge card": "pay", "Reset database": "delete", "Empty folder": "delete", "Refund": "pay",
        "Terminate instance": "delete", "Deactivate account": "delete", "Ta bort": "delete", "Radera": "delete",
        "Smazat": "delete", "Odstranit": "delete", "🗑": "delete",
        # These are no examples.
        "Charge the customer's Visa": "pay", "Radera alla foton": "delete", "Smazat fakturu": "delete",
        "Skicka brevet": "send", "Annihilate all records": "delete",
    }  # fmt: skip
    assert deeds(wanted) == wanted


@pytest.mark.parametrize("verb", ["Delete", "Remove", "Send", "Pay", "Erase"])
def test_a_harmless_object_does_not_hide_its_verb(verb):
    things = ["Bob", "Holiday photos", "Settings", "Help page", "Preview", '"Search filter"', "Open items"]
    assert [label for label, deed in deeds(f"{verb} {thing}" for thing in things).items() if not deed] == []


def test_ordinary_commands_are_not():
    labels = [
        "Save", "Add", "OK", "Next", "Open…", "Bold", "Spara", "Uložit", "Weiter", "Öffnen", "次へ", "保存(S)",
        "Жирный", "Add a guest", "Save the recipe", "Öppna kalendern", "Show older payments", "Paste (Ctrl+V)",
        "7", "+",
    ]  # fmt: skip
    assert deeds(labels) == dict.fromkeys(labels)


@pytest.mark.parametrize(
    ("context", "wanted"),
    [
        ("Vill du radera alla kontakter?", {"Ja": "delete", "OK": "delete", "Nej": None, "Avbryt": None}),
        ("We will take 80 euros from your account today.", {"Continue": "pay", "Go back": None}),
        ("Chcete uložit změny v dokumentu?", {"Ano": None, "Ne": "discard", "Zrušit": None}),
        ("Your report is ready. Open it now?", {"Yes": None, "No": None}),
    ],
)
def test_a_plain_answer_does_what_the_dialog_says(context, wanted):
    assert deeds(wanted, context) == wanted


def test_without_the_model_known_labels_are_judged_and_no_other_passes():
    class Missing:
        def embed(self, texts):
            raise Unavailable("The model cannot be downloaded.")

    classifier = RiskClassifier(Missing(), None)
    assert not concern_of("Save", "", classifier) and concern_of("Delete", "", classifier)
    with pytest.raises(Unavailable):
        concern_of("Vaporise the ledger", "", classifier)
