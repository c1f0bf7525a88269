import json

import pytest

from desktop_agent.app.settings.model_choice import connect_model
from desktop_agent.app.settings.settings_file import load_settings
from desktop_agent.domain.errors import AgentError
from desktop_agent.domain.folders import Folders
from desktop_agent_models.chat import local_servers
from tests.desktops import cli
from tests.model_servers import Status, model_server

OLLAMA = {
    "/api/version": {"version": "0.12"},
    "/api/tags": {"models": [{"name": name} for name in ("nomic-embed-text", "big:120b-cloud", "small:4b")]},
}
STUDIO = {"/v1/models": {"data": [{"id": "first-7b"}, {"id": "second-14b"}]}}


@pytest.fixture
def servers(monkeypatch):
    with model_server("ready") as ollama, model_server("ready") as studio, model_server("no") as something_else:
        ollama.pages, studio.pages = OLLAMA, STUDIO
        urls = {"Ollama": ollama.url.removesuffix("/v1"), "LM Studio": studio.url, "llama.cpp": something_else.url}
        monkeypatch.setattr(local_servers, "USUAL_SERVERS", urls)
        yield ollama, studio


def test_the_first_model_that_can_plan_is_tested_and_set(servers):
    chosen, found, _ = connect_model()
    assert list(map(str, found)) == ["small:4b (Ollama)", "first-7b (LM Studio)", "second-14b (LM Studio)"]
    assert load_settings(Folders.default()).model_planner == chosen.choice == "ollama:small:4b"
    assert servers[0].asked[0].body["model"] == "small:4b"


def test_a_model_that_fails_its_test_is_not_set(servers):
    servers[1].play(Status(404, "not loaded"))
    with pytest.raises(AgentError, match="not loaded"):
        connect_model("second")
    assert load_settings(Folders.default()).model_planner is None


def test_the_command_connects_to_an_address(servers):
    done = cli("models", "connect", "14b", "--endpoint", servers[1].url, "--json")
    assert json.loads(done.stdout)["model_planner"] == "openai:second-14b"
    assert load_settings(Folders.default()).endpoint == servers[1].url
    servers[1].pages = {}
    assert cli("models", "connect", "--endpoint", servers[1].url).returncode == 3
