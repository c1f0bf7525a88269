"""Choosing the models, and trying a model server."""

from typing import Protocol

from desktop_agent.app.parts.entry_points import build_part
from desktop_agent.app.settings.settings_file import change_settings, load_setup
from desktop_agent.domain.catalogue import Catalogue, Hardware, ListedModel
from desktop_agent.domain.chat import FoundModel
from desktop_agent.domain.errors import BadInput, Unavailable
from desktop_agent.domain.folders import Folders
from desktop_agent.domain.parts import ReportProgress
from desktop_agent.domain.wording import listed, quoted

_SERVED = ("ollama", "openai", "anthropic")


class ServerCheck(Protocol):
    """For a planner's NAME:MODEL and an address; an empty address means the usual one. They raise AgentError."""

    def find(self, endpoint: str) -> list[FoundModel]:
        """The models that are served there, or by Ollama, LM Studio and llama.cpp on their usual local ports."""

    def try_out(self, choice: str, endpoint: str) -> str:
        """Asks one short question, without a picture, and says in words how it went."""

    def store_key(self, choice: str, endpoint: str, key: str) -> str:
        """In the system keyring; an empty key removes the stored one. Gives the host that it is for."""


def catalogue(report: ReportProgress = lambda *_: None) -> Catalogue:
    """As the settings stand now."""
    found: Catalogue = build_part("model", "catalogue", load_setup(report))
    return found


def server_check() -> ServerCheck:
    found: ServerCheck = build_part("model", "server_check", load_setup(lambda *_: None))
    return found


def connect_model(name: str = "", endpoint: str = "") -> tuple[FoundModel, list[FoundModel], str]:
    """Finds, tests and sets the general model: the one whose name has these words, or else the first.

    Gives it, all that were found, and how the test went. Raises AgentError, and then sets nothing.
    """
    check, settings = server_check(), load_setup(lambda *_: None).settings
    if not (found := check.find(endpoint)):
        where = f"at {endpoint}" if endpoint else "on this machine"
        raise Unavailable(
            f"No model is served {where}; start Ollama, LM Studio or llama.cpp with a model, and try again."
        )
    named = [one for one in found if name in (one.choice, one.choice.partition(":")[2])]
    if not (fitting := named or [one for one in found if name.casefold() in str(one).casefold()]):
        raise BadInput(f"No model is called {quoted(name)}; choose among {listed(found)}.")
    chosen = fitting[0]
    if settings.grounder.partition(":")[0] in _SERVED and settings.endpoint != chosen.endpoint:
        raise BadInput(f"The grounder {settings.grounder} uses the one endpoint too; set model_planner by hand.")
    report = check.try_out(chosen.choice, chosen.endpoint)
    change_settings(Folders.default(), model_planner=chosen.choice, endpoint=chosen.endpoint)
    return chosen, found, report


def use_model(name: str) -> ListedModel:
    """`name` is from the catalogue, or a Hugging Face repository, or a folder."""
    changes = catalogue().settings_for(name)
    change_settings(Folders.default(), **changes)
    kind = next((one for one in ("grounder", "reader") if one in changes), "text")
    return next(model for model in catalogue().models() if model.in_use and model.kind == kind)


def hardware_in_words(hardware: Hardware) -> str:
    gpu = f"{hardware.gpu} with {hardware.gpu_memory_gb:.0f} GB" if hardware.gpu else "no usable GPU"
    return f"This machine: {hardware.memory_gb:.0f} GB of memory, {gpu}. {hardware.note}".rstrip()


def cautions_about(model: ListedModel) -> list[str]:
    size = f" ({model.download_gb:.1f} GB)" if model.download_gb else ""
    cautions = {
        f"It is downloaded{size} when it is first needed.": not model.downloaded and model.fit != "too_large",
        "It will be slow here, because no GPU has room for it.": model.fit == "cpu_slow",
        "It is too large for this machine's memory, and will not load.": model.fit == "too_large",
        "Its licence forbids commercial use.": model.licence == "non-commercial",
    }
    return [words for words, applies in cautions.items() if applies]
