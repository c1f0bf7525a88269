"""A chat model in this process. Only tokens that keep the reply within its schema can be chosen."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import llguidance
import llguidance.hf
import numpy as np
import torch
import transformers

from desktop_agent.domain.chat import Completion, Prompt, PromptTooLong
from desktop_agent.domain.errors import Unavailable
from desktop_agent.domain.parts import Setup
from desktop_agent_models.downloads import fetch_model
from desktop_agent_models.generative import loading
from desktop_agent_models.generative.sources import MODEL_FILES, known_model

_FEWEST_REPLY_TOKENS = 64


class InProcessModel:
    def __init__(self, model: str, setup: Setup) -> None:
        self.name, self._setup = model, setup
        if known := known_model(model):
            loading.choose_device(model, known.weights_gb)  # Refuse before downloading gigabytes.
        folder = fetch_model(known.repository if known else model, MODEL_FILES, setup.report)
        setup.report(f"Loading {model}", 0, 1)
        self._network, self._processor = _open(model, folder)
        self._tokenizer = getattr(self._processor, "tokenizer", self._processor)
        config = self._network.config.get_text_config()
        self._context_tokens: int = getattr(config, "max_position_embeddings", setup.settings.model_context_tokens)
        self._last: tuple[torch.Tensor, Any] | None = None
        """The tokens of the last prompt, and what was worked out for them."""
        self._vocabulary = llguidance.hf.from_tokenizer(self._tokenizer, max(config.vocab_size, len(self._tokenizer)))
        setup.report(f"Loading {model}", 1, 1)

    def complete(self, prompt: Prompt) -> Completion:
        oversight = self._setup.oversight
        with oversight.calling(self._setup.settings) as check, loading.memory_explained(self.name):
            inputs = self._encode(prompt)
            length = inputs["input_ids"].shape[1]
            if (room := min(self._context_tokens - length, prompt.most_reply_tokens)) < _FEWEST_REPLY_TOKENS:
                raise PromptTooLong(
                    f"The prompt has {length:,} tokens and {self.name} takes {self._context_tokens:,}; "
                    "shorten the task or choose another model."
                )
            tokens = self._generate(inputs, prompt, room, check)
        oversight.count_tokens(length, len(tokens))
        text = self._tokenizer.decode(tokens, skip_special_tokens=True, clean_up_tokenization_spaces=False)
        return Completion(text, len(tokens) >= room, length, len(tokens))

    def _encode(self, prompt: Prompt) -> Any:
        has_vision = self._processor is not self._tokenizer
        picture = prompt.picture if has_vision and self._setup.settings.screenshots != "never" else None

        def message(role: str, text: str, *others: dict[str, str]) -> dict[str, Any]:
            return {"role": role, "content": [*others, {"type": "text", "text": text}] if has_vision else text}

        messages = [message("system", prompt.system)] if prompt.system else []
        messages.append(message("user", prompt.text, *([{"type": "image"}] if picture else [])))
        text = self._tokenizer.apply_chat_template(
            messages,
            chat_template=self._processor.chat_template,
            tokenize=False,
            add_generation_prompt=True,
            enable_thinking=False,
        )
        if picture:
            inputs = self._processor(text=[text], images=[picture], return_tensors="pt")
            return inputs.to(device=self._network.device, dtype=self._network.dtype)
        return self._tokenizer([text], return_tensors="pt", add_special_tokens=False).to(self._network.device)

    def _generate(self, inputs: Any, prompt: Prompt, room: int, check: Callable[[], None]) -> list[int]:
        constraints = [_Constraint(self._vocabulary, dict(prompt.schema))] if prompt.schema else []
        # Reading a long prompt takes many seconds on a CPU, so a stop is looked for at every layer.
        layers = [one for one in self._network.modules() if type(one).__name__.endswith(("Layer", "Block"))]
        hooks = [layer.register_forward_pre_hook(lambda *_: check()) for layer in [self._network, *layers]]
        cache = self._cache_for(inputs)
        try:
            with torch.inference_mode():
                output = self._network.generate(
                    **inputs,
                    past_key_values=cache,
                    max_new_tokens=room,
                    do_sample=False,
                    repetition_penalty=1.0,
                    eos_token_id=self._vocabulary.eos_token,
                    logits_processor=transformers.LogitsProcessorList(constraints),
                )
        finally:
            for hook in hooks:
                hook.remove()
        self._last = (inputs["input_ids"][0], cache) if cache is not None else None
        tokens: list[int] = output[0, inputs["input_ids"].shape[1] :].tolist()
        return tokens

    def _cache_for(self, inputs: Any) -> Any:
        """Every prompt begins with the catalogue, which takes a CPU a minute to read. None where it cannot be kept."""
        last, self._last, tokens = self._last, None, inputs["input_ids"][0]
        cache = transformers.DynamicCache(config=self._network.config)
        if self._processor is not self._tokenizer or any(type(one).__name__ != "DynamicLayer" for one in cache.layers):
            return None
        length = min(len(last[0]), len(tokens) - 1) if last else 0
        if not last or not (shared := int((last[0][:length] == tokens[:length]).cumprod(0).sum())):
            return cache
        last[1].crop(shared - last[1].get_seq_length())
        return last[1]


class _Constraint:
    """A logits processor for one reply."""

    def __init__(self, vocabulary: llguidance.LLTokenizer, schema: dict[str, Any]) -> None:
        grammar = llguidance.LLMatcher.grammar_from_json_schema(schema, defaults={"whitespace_flexible": False})
        self._matcher = llguidance.LLMatcher(vocabulary, grammar, log_level=0)
        self._has_begun = False

    def __call__(self, tokens: torch.Tensor, scores: torch.Tensor) -> torch.Tensor:
        if self._has_begun:
            self._matcher.consume_token(int(tokens[0, -1]))
        self._has_begun = True
        allowed = np.frombuffer(self._matcher.compute_logit_bias(), np.uint8)[: scores.shape[1]]
        if self._matcher.is_error():
            cause = self._matcher.get_error().splitlines()[0][:200]
            raise Unavailable(f"The reply's schema cannot be enforced ({cause}); check the plugins that add actions.")
        return scores.masked_fill(torch.from_numpy(allowed == 0).to(scores.device), -torch.inf)


def _open(name: str, folder: Path) -> tuple[Any, Any]:
    """The network, and its processor if it has vision or else its tokenizer."""
    weights_gb = sum(path.stat().st_size for path in folder.glob("*.safetensors")) / 1e9
    device = loading.choose_device(name, weights_gb)
    with loading.opening(name, "choose an instruction-tuned model"):
        if hasattr(transformers.AutoConfig.from_pretrained(folder, **loading.FROM_DISK), "vision_config"):
            return loading.open_network(folder, device, weights_gb), loading.open_processor(folder)
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder, **loading.FROM_DISK)
        if not tokenizer.chat_template:
            raise ValueError("it has no chat template")
        return loading.open_network(folder, device, weights_gb, has_vision=False), tokenizer
