"""Trains the reader's adapter in one pass, so that its likelihoods stay honest about sentences that it never saw."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import torch
from safetensors.torch import save
from tokenizers import Tokenizer
from torch import Tensor
from transformers import AutoModelForCausalLM

from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.files import write_atomically
from desktop_agent.domain.parts import ReportProgress
from desktop_agent.domain.reader import Lesson
from desktop_agent_models.downloads import fetch_model
from desktop_agent_models.reader.adapter import BASE_FILES, DEFAULT_BASE, MANIFEST, WEIGHTS, Manifest
from desktop_agent_models.reader.network import Batch, Group, Network

_RATES = {"A": 5e-4, "B": 2e-3}
_WINDOWS_A_STEP = 2
_WARM_STEPS = 20
_FALLING_SHARE = 0.5
_MOST_THREADS = 4


class Trainer:
    def __init__(self, report: ReportProgress) -> None:
        self._report = report

    def train(self, lessons: Sequence[Lesson], out: Path, base: str | None = None) -> None:
        training = Training(base or DEFAULT_BASE, self._report)
        steps = -(-len(lessons) // _WINDOWS_A_STEP)
        training.run(lessons, lambda step: min(1, (step + 1) / _WARM_STEPS, (1 - step / steps) / _FALLING_SHARE))
        training.save(out)


class Training:
    def __init__(self, base: str, report: ReportProgress) -> None:
        folder, self._report = fetch_model(base, BASE_FILES, report), report
        model = AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float32)
        if model.config.model_type != "llama" or model.config.attention_bias or model.config.mlp_bias:
            raise BadInput(f"{base} is not built as Llama is; choose such a model, like {DEFAULT_BASE}.")
        marks = {"start_token": model.config.bos_token_id, "end_token": model.config.eos_token_id}
        self.manifest = Manifest(base_model=base, sentences=0, **marks)
        self._tokenizer, self._network = Tokenizer.from_file(str(folder / "tokenizer.json")), Network(model)
        self._tokenizer.encode_special_tokens = True
        self.lora = self._network.new_lora()
        groups = [
            {"params": [one for name, one in self.lora.items() if name.endswith(end)], "full_rate": rate}
            for end, rate in _RATES.items()
        ]
        self.optimizer = torch.optim.AdamW(groups, betas=(0.8, 0.98), weight_decay=0, fused=True)
        self.losses: list[float] = []
        """For a sentence, at each step."""
        self._lock = threading.Lock()

    def run(self, lessons: Sequence[Lesson], rate_at: Callable[[int], float]) -> None:
        """Each core takes whole steps, so none waits for another that some other program has slowed."""
        steps = [lessons[at : at + _WINDOWS_A_STEP] for at in range(0, len(lessons), _WINDOWS_A_STEP)]
        threads, usual = min(psutil.cpu_count(logical=False) or 1, _MOST_THREADS), torch.get_num_threads()
        torch.set_num_threads(max(usual // threads, 1))
        pool = ThreadPoolExecutor(threads)
        try:
            for done, _ in enumerate(pool.map(self._step, steps, map(rate_at, range(len(steps)))), 1):
                self._report("Training the reader", done, len(steps))
        finally:
            pool.shutdown(cancel_futures=True)
            torch.set_num_threads(usual)

    def save(self, out: Path) -> None:
        with self._lock:
            write_atomically(out / WEIGHTS, save({name: one.half() for name, one in self.lora.items()}))
            write_atomically(out / MANIFEST, self.manifest.model_dump_json(indent=1).encode() + b"\n")

    def _step(self, lessons: Sequence[Lesson], rate: float) -> None:
        with self._lock:
            own = {name: one.clone().requires_grad_() for name, one in self.lora.items()}
        sentences = sum(len(one.pairs) for one in lessons)
        loss: Tensor = self._network.losses(Batch(list(map(self._group, lessons))), own).sum()
        gradients = torch.autograd.grad(loss, list(own.values()))
        with self._lock:
            for weight, gradient in zip(self.lora.values(), gradients, strict=True):
                weight.grad = gradient.contiguous()
            # Every step counts alike, however hard its sentences were.
            torch.nn.utils.clip_grad_norm_(self.lora.values(), 1.0)
            for group in self.optimizer.param_groups:
                group["lr"] = group["full_rate"] * rate
            self.optimizer.step()
            self.manifest.sentences += sentences
            self.losses.append(loss.item() / sentences)

    def _group(self, lesson: Lesson) -> Group:
        def tokens(text: str) -> list[int]:
            return list(self._tokenizer.encode(text, add_special_tokens=False).ids)

        pairs = [(tokens(prompt), [*tokens(calls), self.manifest.end_token]) for prompt, calls in lesson.pairs]
        return Group([self.manifest.start_token, *tokens(lesson.window)], pairs)
