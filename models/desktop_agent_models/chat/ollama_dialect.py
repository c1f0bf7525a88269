"""Ollama's own endpoint. Unlike its OpenAI one, this can set the context and forbid silent truncation."""

import json
import os
from typing import Any

import httpx
import ollama

from desktop_agent.domain.chat import Completion
from desktop_agent_models.chat.wire import Call, Dialect, Rejected, Unreachable, answer_in, as_base64


class _Client(ollama.AsyncClient):
    async def chat_untruncated(self, request: dict[str, Any]) -> ollama.ChatResponse:
        """`chat` has no argument for `truncate`."""
        body = {**request, "stream": False, "truncate": False, "shift": False}
        return await self._request(ollama.ChatResponse, "POST", "/api/chat", json=body)


async def _send(call: Call) -> Completion:
    headers = {"authorization": f"Bearer {call.key}"} if call.key else None
    client = _Client(call.address.url.removesuffix("/v1"), headers=headers, **call.http_options)
    try:
        async with client:
            response = await client.chat_untruncated(_request(call))
    except ollama.ResponseError as error:
        raise Rejected(error.status_code, error.error) from None
    except (ConnectionError, httpx.TransportError):
        raise Unreachable from None
    tokens = (response.prompt_eval_count or 0, response.eval_count or 0)
    if tokens[0] >= call.context_tokens - 1:  # Older versions ignore `truncate`, and cut the prompt to fit.
        raise Rejected(400, "the prompt filled the context length")
    message = response.message
    calls = [json.dumps(dict(one.function.arguments)) for one in message.tool_calls or ()]
    return Completion(answer_in(message.content, calls, message.thinking), response.done_reason == "length", *tokens)


def _request(call: Call) -> dict[str, Any]:
    prompt = call.prompt
    question = {"role": "user", "content": prompt.text, "images": [as_base64(prompt.picture)] if prompt.picture else []}
    system = [{"role": "system", "content": prompt.system}] if prompt.system else []
    options = {"temperature": 0, "num_ctx": call.context_tokens, "num_predict": prompt.most_reply_tokens}
    request: dict[str, Any] = {"model": call.model, "messages": [*system, question], "options": options}
    if "thinking" not in call.refused:
        request["think"] = False
    if prompt.schema and "schema" not in call.refused:
        request["format"] = prompt.schema
    return request


def _default_url() -> str:
    host = os.environ.get("OLLAMA_HOST") or "127.0.0.1"
    return host if "://" in host else f"http://{host}" if ":" in host else f"http://{host}:11434"


DIALECT = Dialect(
    _send, _default_url, "OLLAMA_API_KEY", {"thinking": r"\bthink", "schema": r"\bformat\b|schema|grammar"}
)
