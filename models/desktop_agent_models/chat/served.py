"""A model behind a server: consent, retries, deadlines and plain errors, whatever the protocol."""

import asyncio
import re
import time
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

from desktop_agent.domain.chat import Completion, Prompt, PromptTooLong
from desktop_agent.domain.errors import BadInput, Unavailable
from desktop_agent.domain.parts import Setup
from desktop_agent_models.chat.addresses import find_key, how_to_set, parse_address
from desktop_agent_models.chat.consent import require_consent
from desktop_agent_models.chat.wire import Call, Dialect, Rejected, Unreachable, without_reasoning

PAUSES_S = (0.5, 2.0)
"""Before each retry."""
LONGEST_PAUSE_S = 30.0
_POLL_S = 0.03
_SHORTEST_KEY = 12
_PROVIDERS = ("api.openai.com", "api.anthropic.com", "ollama.com")
_TOO_LONG = re.compile(r"context.(size|length|window)|too long|too many tokens|maximum (context|model) len", re.I)
_BLIND = re.compile(r"image|vision|multimodal|mmproj", re.I)


class ServedModel:
    def __init__(self, dialect: Dialect, model: str, setup: Setup) -> None:
        self.name = model
        self._dialect, self._setup = dialect, setup
        self._address = parse_address(setup.endpoint or setup.settings.endpoint or dialect.default_url())
        self._refused: set[str] = set()

    def complete(self, prompt: Prompt) -> Completion:
        pauses_s, has_timed_out = list(PAUSES_S), False
        while True:
            call = self._call_for(prompt)
            try:
                return self._attempt(call)
            except (Rejected, Unreachable, TimeoutError) as failure:
                if isinstance(failure, Rejected) and self._learn_from(failure, call):
                    continue
                pause_s = getattr(failure, "retry_after_s", None) or (pauses_s[0] if pauses_s else 0)
                is_slow_again = has_timed_out and isinstance(failure, TimeoutError)
                if not pauses_s or not _may_pass(failure) or is_slow_again or pause_s > LONGEST_PAUSE_S:
                    raise self._explained(failure) from None
                has_timed_out |= isinstance(failure, TimeoutError)
                del pauses_s[0]
                self._pause(pause_s)

    @cached_property
    def _key(self) -> str | None:
        key = find_key(self._key_variable, self._address)
        if not key and self._address.host in _PROVIDERS:
            raise Unavailable(
                f"{self._address.host} needs a key; {self._key_advice}, or name a server with --endpoint."
            )
        return key

    @property
    def _key_variable(self) -> str | None:
        """A key in the environment is for the host that the environment names, and is not sent to another."""
        is_its_host = self._address.is_loopback or self._address.host == parse_address(self._dialect.default_url()).host
        return self._dialect.key_variable if is_its_host else None

    @property
    def _key_advice(self) -> str:
        return how_to_set(self._key_variable, self._address)

    @property
    def _remote_host(self) -> str | None:
        if not self._address.is_loopback:
            return self._address.host
        # A local Ollama passes these models' prompts on.
        return "ollama.com" if re.search(r"[:-]cloud$", self.name) else None

    def _call_for(self, prompt: Prompt) -> Call:
        settings, key = self._setup.settings, self._key
        if prompt.picture and (settings.screenshots == "never" or "picture" in self._refused):
            if prompt.needs_picture:
                raise BadInput(
                    f"{self.name} cannot point without a screenshot; drop --text-only or choose a local grounder."
                )
            prompt = replace(prompt, picture=None)
        if prompt.picture and (host := self._remote_host):
            require_consent(self._setup, host)
        return Call(self._address, key, self.name, prompt, settings.model_context_tokens, frozenset(self._refused))

    def _attempt(self, call: Call) -> Completion:
        oversight = self._setup.oversight
        with oversight.calling(self._setup.settings) as check:
            try:
                completion = asyncio.run(self._watched(call, check))
                text = self._without_key(without_reasoning(completion.text))
                oversight.count_tokens(completion.input_tokens, completion.output_tokens)
            except (AttributeError, LookupError, TypeError, ValueError):  # The clients do not check what comes back.
                raise Unavailable(
                    f"The reply from {self._address.url} is not in this protocol; check --endpoint and the name "
                    "before the colon."
                ) from None
        if completion.declined:  # Asking again gets the same answer, and is paid for.
            reason = f" ({' '.join(text.split())[:200]})" if text else ""
            raise Unavailable(f"{self.name} declined to answer{reason}; reword the task or choose another model.")
        return replace(completion, text=text)

    async def _watched(self, call: Call, check: Callable[[], None]) -> Completion:
        """Leaving early cancels the request and closes its connection, so the server can stop too."""
        async with asyncio.timeout(self._setup.settings.model_timeout_s):
            request = asyncio.ensure_future(self._dialect.send(call))
            while not request.done():
                await asyncio.wait([request], timeout=_POLL_S)
                check()
            return request.result()

    def _learn_from(self, rejection: Rejected, call: Call) -> bool:
        """Whether it turned down something that later calls can do without."""
        if rejection.status not in (400, 415, 422, 500, 501) or _TOO_LONG.search(rejection.message):
            return False
        named = [name for name, words in self._dialect.optional.items() if re.search(words, rejection.message, re.I)]
        if call.prompt.picture and not call.prompt.needs_picture and _BLIND.search(rejection.message):
            named = ["picture"]
        is_new = not self._refused.issuperset(named)
        self._refused.update(named)
        return is_new

    def _pause(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            self._setup.oversight.check_stop()
            time.sleep(_POLL_S)

    def _explained(self, failure: Exception) -> Unavailable:
        url = self._address.url
        if isinstance(failure, TimeoutError):
            waited = f"{self._setup.settings.model_timeout_s:g} s"
            return Unavailable(f"{self.name} gave no reply in {waited}; raise model_timeout_s or use a faster model.")
        if not isinstance(failure, Rejected):
            return Unavailable(f"Nothing answers at {url}; start the model server, or correct --endpoint.")
        if failure.status in (401, 403):  # These messages may quote a part of the key.
            return Unavailable(f"{url} did not accept the key (status {failure.status}); {self._key_advice}.")
        said = f"status {failure.status}: {self._without_key(failure.message)[:200]}"
        if _is_too_long(failure):
            return PromptTooLong(f"The prompt is too long for {self.name} ({said}); give the model a larger context.")
        fix = "try again later" if _may_pass(failure) else "check the model's name and --endpoint"
        return Unavailable(f"{url} refused the call to {self.name} ({said}); {fix}.")

    def _without_key(self, text: str) -> str:
        """A placeholder such as "ollama" is no secret, and may be a word that is to be typed."""
        return text.replace(self._key, "[key]") if self._key and len(self._key) >= _SHORTEST_KEY else text


def _is_too_long(rejection: Rejected) -> bool:
    return rejection.status == 413 or (rejection.status != 429 and bool(_TOO_LONG.search(rejection.message)))


def _may_pass(failure: Exception) -> bool:
    if not isinstance(failure, Rejected):
        return True
    return (failure.status in (408, 409, 429) or failure.status >= 500) and not _is_too_long(failure)
