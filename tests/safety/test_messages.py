"""What programs say after Save, read with the real model."""

import shutil

import pytest

from desktop_agent.domain.errors import Unavailable
from desktop_agent.safety import classifier
from desktop_agent.safety.messages import MessageClassifier, MessageKind
from desktop_agent_models import meaning
from tests.safety import desk
from tests.safety.models import MESSAGES, SETUP, multilingual_model

READINGS = {
    MessageKind.REFUSAL: [
        "Dup is already in the list", "Your claim was not saved.", "0 of 1 rows stored", "Session expired",
        "No space left on device", "Kunde inte spara fakturan", "Der Kunde wurde nicht angelegt.", "订单保存失败",
    ],
    MessageKind.SUCCESS: [
        "Saved", "Stored Alan Turing", "Added Zoe", "Thank you", "Vielen Dank, Ihre Bestellung ist eingegangen",
        "Ticket 907 created", "Fakturan har sparats",
    ],
    MessageKind.PROGRESS: ["Saving…", "Please wait", "Wird hochgeladen…", "Storing row 3…"],
    MessageKind.OTHER: ["", "12:45", "Last name", "Alan Turing", "Page 3 of 9", "Save contact", "\udcff"],
}  # fmt: skip


@pytest.mark.parametrize("kind", READINGS)
def test_a_message_is_read_by_its_meaning(kind):
    assert {text: MESSAGES.kind_of(text) for text in READINGS[kind]} == dict.fromkeys(READINGS[kind], kind)


def test_a_success_that_is_taken_back_is_none():
    texts = [
        "Thank you. Your order was not placed.", "Stored 0 rows", "Saved, but the amount was left out",
        "Added Zoe. The list is full.", "Siparişiniz kaydedilmedi", "Objednávka nebyla uložena",
    ]  # fmt: skip
    assert [text for text in texts if MESSAGES.kind_of(text) is MessageKind.SUCCESS] == []


def test_examples_that_were_changed_and_not_fitted_are_refused(tmp_path, monkeypatch):
    shutil.copy(classifier.FOLDER / "messages.npz", tmp_path / "changed.npz")
    (tmp_path / "changed.txt").write_text("[success]\nen: Saved\n")
    monkeypatch.setattr(classifier, "FOLDER", tmp_path)
    with pytest.raises(Unavailable, match="was changed"):
        classifier.Classifier("changed", multilingual_model(SETUP)).scores("Stored")


def test_without_the_model_nothing_is_saved(tmp_path, monkeypatch):
    monkeypatch.setattr(meaning, "MULTILINGUAL", str(tmp_path))
    monkeypatch.setattr(desk, "MESSAGES", MessageClassifier(multilingual_model(SETUP)))
    with pytest.raises(Unavailable, match="has no"):
        desk.Desk(tmp_path).show("surf", "[Save").do(desk.click("Save"))
