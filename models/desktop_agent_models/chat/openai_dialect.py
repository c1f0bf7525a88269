"""OpenAI's chat completions, which llama.cpp, vLLM and LM Studio speak too."""

import os
from typing import Any

import openai

from desktop_agent.domain.chat import Completion
from desktop_agent_models.chat.wire import Call, Dialect, Rejected, Unreachable, answer_in, as_base64

_PROVIDER = "api.openai.com"
_REASONING_TOKENS = 8192


async def _send(call: Call) -> Completion:
    client = openai.AsyncOpenAI(
        base_url=call.address.url,
        api_key=call.key or "none",
        max_retries=0,
        timeout=None,
        http_client=openai.DefaultAsyncHttpxClient(**call.http_options),
    )
    try:
        async with client:
            response = await client.chat.completions.create(**_request(call))
    except openai.APIStatusError as error:
        raise Rejected(error.status_code, error.body, error.response.headers) from None
    except openai.APIConnectionError:
        raise Unreachable from None
    choice, usage = response.choices[0], response.usage
    tokens = (usage.prompt_tokens or 0, usage.completion_tokens or 0) if usage else (0, 0)
    message, others = choice.message, choice.message.model_extra or {}
    if message.refusal or choice.finish_reason == "content_filter":
        return Completion(message.refusal or "", False, *tokens, declined=True)
    calls = [one.function.arguments for one in message.tool_calls or () if one.type == "function"]
    text = answer_in(message.content, calls, others.get("reasoning") or others.get("reasoning_content"))
    return Completion(text, choice.finish_reason == "length", *tokens)


def _request(call: Call) -> dict[str, Any]:
    prompt, is_provider = call.prompt, call.address.host == _PROVIDER
    content: Any = prompt.text
    if prompt.picture:
        picture = {"type": "image_url", "image_url": {"url": f"data:image/png;base64,{as_base64(prompt.picture)}"}}
        words = {"type": "text", "text": prompt.text}
        content = [picture, words] if prompt.picture_first else [words, picture]
    system = [{"role": "system", "content": prompt.system}] if prompt.system else []
    request: dict[str, Any] = {"model": call.model, "messages": [*system, {"role": "user", "content": content}]}
    if is_provider or "max_tokens" in call.refused:
        # Reasoning, which cannot be turned off here, is counted too.
        request["max_completion_tokens"] = prompt.most_reply_tokens + _REASONING_TOKENS
    else:
        request["max_tokens"] = prompt.most_reply_tokens
    if "temperature" not in call.refused:
        request["temperature"] = 0
    if not is_provider and "thinking" not in call.refused:
        request["extra_body"] = {"chat_template_kwargs": {"enable_thinking": False, "thinking": False}}
    if prompt.schema and "schema" not in call.refused:
        # OpenAI enforces no schema that has open objects, and llama.cpp ignores one that is not nested like this.
        nested = {"type": "json_schema", "json_schema": {"name": "reply", "schema": prompt.schema}}
        request["response_format"] = {"type": "json_object"} if is_provider else nested
    return request


DIALECT = Dialect(
    _send,
    lambda: os.environ.get("OPENAI_BASE_URL") or f"https://{_PROVIDER}/v1",
    "OPENAI_API_KEY",
    {
        "max_tokens": r"max_completion_tokens|(unsupported|unknown|unrecognized).*max_tokens",
        "temperature": "temperature",
        "thinking": "chat_template_kwargs",
        "schema": "response_format|schema|grammar",
    },
)
