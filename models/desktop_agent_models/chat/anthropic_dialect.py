"""Anthropic's messages. Sampling parameters are never sent, since its newer models turn them down.

No schema is sent either: its structured outputs take no recursion, and a plan has loops within loops.
"""

import os
from typing import Any

import anthropic

from desktop_agent.domain.chat import Completion
from desktop_agent_models.chat.wire import Call, Dialect, Rejected, Unreachable, as_base64

_THINKING_TOKENS = 4096
_LONGER_THAN_ANY_CALL_S = 86400.0


async def _send(call: Call) -> Completion:
    client = anthropic.AsyncAnthropic(
        base_url=call.address.url.removesuffix("/v1"),
        api_key=call.key or "none",
        max_retries=0,
        timeout=_LONGER_THAN_ANY_CALL_S,
        http_client=anthropic.DefaultAsyncHttpxClient(**call.http_options),
    )
    try:
        async with client:
            message = await client.messages.create(**_request(call))
    except anthropic.APIStatusError as error:
        raise Rejected(error.status_code, error.body, error.response.headers) from None
    except anthropic.APIConnectionError:
        raise Unreachable from None
    tokens = (message.usage.input_tokens, message.usage.output_tokens)
    if message.stop_reason == "refusal":  # What it wrote until then is no answer, though it may read like one.
        details = message.stop_details
        return Completion((details.explanation if details else None) or "", False, *tokens, declined=True)
    text = "".join(block.text for block in message.content if block.type == "text")
    cut_off = message.stop_reason in ("max_tokens", "model_context_window_exceeded")
    return Completion(text, cut_off, *tokens)


def _request(call: Call) -> dict[str, Any]:
    prompt = call.prompt
    content: list[dict[str, Any]] = [{"type": "text", "text": prompt.text}]
    if prompt.picture:
        source = {"type": "base64", "media_type": "image/png", "data": as_base64(prompt.picture)}
        content.insert(0 if prompt.picture_first else 1, {"type": "image", "source": source})
    request: dict[str, Any] = {
        "model": call.model,
        "max_tokens": prompt.most_reply_tokens + _THINKING_TOKENS,
        "messages": [{"role": "user", "content": content}],
    }
    if prompt.system:
        request["system"] = prompt.system
    return request


DIALECT = Dialect(
    _send,
    lambda: os.environ.get("ANTHROPIC_BASE_URL") or "https://api.anthropic.com",
    "ANTHROPIC_API_KEY",
    {},
)
