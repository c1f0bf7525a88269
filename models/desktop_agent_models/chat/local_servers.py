"""Finds the model servers that run on this machine, and their models."""

import re
from concurrent.futures import ThreadPoolExecutor

import httpx

from desktop_agent.domain.chat import FoundModel
from desktop_agent_models.chat.addresses import parse_address

USUAL_SERVERS = {
    "Ollama": "http://127.0.0.1:11434",
    "LM Studio": "http://127.0.0.1:1234/v1",
    "llama.cpp": "http://127.0.0.1:8080/v1",
}
_TIMEOUT_S = 2.0
_NOT_FOR_PLANS = re.compile(r"embed|rerank|[:-]cloud$", re.IGNORECASE)
"""Ollama passes a cloud model's prompts on to another computer."""


def find_models(endpoint: str = "") -> list[FoundModel]:
    """At that address, or else on the usual local ports."""
    servers = {"The server": parse_address(endpoint).url} if endpoint else USUAL_SERVERS
    with ThreadPoolExecutor() as pool:
        return [model for found in pool.map(_models_at, servers, servers.values()) for model in found]


def _models_at(server: str, url: str) -> list[FoundModel]:
    root = url.removesuffix("/v1")
    # llama.cpp answers Ollama's list too, and has no /api/version.
    if _get(f"{root}/api/version").get("version") and (names := _names(_get(f"{root}/api/tags"), "models", "name")):
        return [FoundModel(server, f"ollama:{name}", root) for name in names]
    return [
        FoundModel(server, f"openai:{name}", f"{root}/v1") for name in _names(_get(f"{root}/v1/models"), "data", "id")
    ]


def _get(url: str) -> dict[str, object]:
    """Empty where nothing answers, or something that is no model server."""
    try:
        content = httpx.get(url, timeout=_TIMEOUT_S, trust_env=False).raise_for_status().json()
    except (httpx.HTTPError, ValueError):
        return {}
    return content if isinstance(content, dict) else {}


def _names(content: dict[str, object], key: str, field: str) -> list[str]:
    entries = content.get(key)
    names = [one.get(field) for one in entries if isinstance(one, dict)] if isinstance(entries, list) else []
    return [name for name in names if isinstance(name, str) and name.isprintable() and not _NOT_FOR_PLANS.search(name)]
