import subprocess
import sys

import numpy as np
import pytest

from desktop_agent.app.parts.entry_points import build_part
from desktop_agent.domain.errors import Unavailable
from desktop_agent.domain.folders import Folders
from desktop_agent.domain.parts import Setup
from desktop_agent.domain.settings import Settings
from desktop_agent_models import meaning
from desktop_agent_models.downloads import fetch_model


def model(**settings):
    return build_part("model", "meaning", Setup(Settings(**settings), Folders.default()))


def nearest(meanings, phrase, labels):
    return labels[(meanings.embed(labels) @ meanings.embed([phrase])[0]).argmax()]


def test_a_paraphrase_finds_its_label():
    labels = ["Print", "Preferences", "Delete", "Zoom In"]
    assert [nearest(model(), phrase, labels) for phrase in ("settings", "remove it")] == ["Preferences", "Delete"]


def test_an_english_phrase_finds_a_german_menu():
    labels, multilingual = ["Datei", "Drucken", "Hilfe", "Suchen"], model(text_model="multilingual")
    assert [nearest(multilingual, phrase, labels) for phrase in ("help", "search")] == ["Hilfe", "Suchen"]


@pytest.mark.parametrize("name", ["english", "multilingual"])
def test_any_text_gives_a_unit_vector_whatever_its_company(name):
    texts = ["save", "", "你好 🙂", "broken \udcff name", "word " * 50_000, "save"]
    vectors = model(text_model=name).embed(texts)
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-4)
    assert vectors[0] == pytest.approx(model(text_model=name).embed(["save"])[0], abs=1e-4)
    assert model().embed([]).shape == (0, 384)


def test_the_multilingual_vectors_are_those_of_the_makers_own_code():
    import transformers

    texts = ["Radera kontot", "删除 ☃ \U0001fae8", "Die Änderungen konnten nicht gespeichert werden."]
    folder = fetch_model(meaning.MULTILINGUAL, [*meaning.MULTILINGUAL_FILES, "tokenizer.json"], lambda *_: None)
    tokenizer = transformers.PreTrainedTokenizerFast(tokenizer_file=str(folder / "tokenizer.json"))
    network = transformers.BertModel.from_pretrained(folder)
    for text, vector in zip(texts, model(text_model="multilingual").embed(texts), strict=True):
        wanted = network(**tokenizer(text, return_tensors="pt")).last_hidden_state[0].mean(dim=0).detach().numpy()
        assert vector @ wanted / np.linalg.norm(wanted) > 0.9999


def test_neither_model_needs_torch():
    script = (
        "import sys; from desktop_agent_models.meaning import english_model\n"
        "from tests.safety.models import MESSAGES; MESSAGES.kind_of('Kunde inte spara filen')\n"
        "english_model(lambda *_: None).embed(['a']); print('torch' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("False\n", "")


def test_damaged_files_are_named_on_first_use(tmp_path, monkeypatch):
    (tmp_path / "onnx").mkdir()
    (tmp_path / "onnx" / "model.onnx").write_text("cut short")
    (tmp_path / "tokenizer.json").write_text("cut short")
    monkeypatch.setattr(meaning, "ENGLISH", str(tmp_path))
    unloaded = model()
    with pytest.raises(Unavailable, match="cannot be loaded"):
        unloaded.embed(["save"])
