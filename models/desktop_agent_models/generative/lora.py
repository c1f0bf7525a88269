"""Training a LoRA adapter, in one process or in each of those that `accelerate launch` starts."""

import math
import random
import re
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from typing import Any

import peft
import torch
from accelerate import Accelerator

from desktop_agent.domain.errors import AgentError, BadInput
from desktop_agent.domain.parts import ReportProgress
from desktop_agent_models.downloads import sha256_of
from desktop_agent_models.generative import adapters
from desktop_agent_models.generative.image_folder import Row
from desktop_agent_models.generative.lessons import Lesson, build_lesson, shuffled_forever, teachable
from desktop_agent_models.generative.loading import LoadedModel, choose_device, load_model, memory_explained
from desktop_agent_models.generative.sources import ModelSource
from desktop_agent_models.generative.training_plan import TrainingPlan

WARM_UP_SHARE = 0.05
_LANGUAGE_LAYER = re.compile(r"\.(?:language|text)_model\.layers\.(\d+)\.")


class TrainingCancelled(AgentError):
    exit_code = 130


@dataclass(frozen=True)
class Training:
    adapter: adapters.Adapter | None
    """None in every process but the main one."""
    losses: Sequence[float]
    """One for each step, averaged over the processes."""
    device: str
    processes: int


def train_adapter(
    source: ModelSource,
    rows: Sequence[Row],
    output: Path,
    plan: TrainingPlan,
    report: ReportProgress,
    cancelled: Callable[[], bool] = lambda: False,
    is_enough: Callable[[], bool] = lambda: False,
) -> Training:
    """Write an adapter into the new folder `output`. It is not put to use: `AdapterStore.add` does that.

    Raises TrainingCancelled, and writes nothing, once `cancelled` is true in any process. Once `is_enough` is, it
    saves what it has.
    """
    rows = teachable(rows, source.family)
    if not rows:
        raise BadInput(f"None of the examples has a box, and {source.name} can learn from no others; add some.")
    _check_output(output)
    accelerator = Accelerator(gradient_accumulation_steps=plan.rows_per_step)
    if not accelerator.is_main_process:
        report = _report_nothing
    with accelerator.local_main_process_first():
        if source.known:
            choose_device(source.name, source.known.weights_gb)
        source.fetch(report)
    model = load_model(source, report, accelerator.device)
    with memory_explained(source.name):
        trainer = _Trainer(accelerator, model, plan)
        lessons = _own_lessons(rows, source, plan, accelerator)
        steps = plan.step_count(len(rows), accelerator.num_processes)
        losses = trainer.run(lessons, steps, report, cancelled, is_enough)
    adapter = None
    if accelerator.is_main_process:
        adapter = _save(trainer.network, source, plan, len(rows), len(losses), output)
    accelerator.free_memory()
    return Training(adapter, losses, accelerator.device.type, accelerator.num_processes)


def _check_output(output: Path) -> None:
    """Refuse before the work, not after it."""
    if output.exists() and (not output.is_dir() or any(output.iterdir())):
        raise BadInput(f"{output} already exists; choose a new folder for the adapter.")
    adapters.check_writable(output.parent)


def _own_lessons(
    rows: Sequence[Row], source: ModelSource, plan: TrainingPlan, accelerator: Accelerator
) -> Iterator[Lesson]:
    """All processes shuffle alike and take turns, so that each sees other rows."""
    chance = random.Random(f"{plan.seed} {accelerator.process_index}")
    for row in islice(shuffled_forever(rows, plan.seed), accelerator.process_index, None, accelerator.num_processes):
        yield build_lesson(row, source.family, plan.max_pixels, chance)


class _Trainer:
    def __init__(self, accelerator: Accelerator, model: LoadedModel, plan: TrainingPlan) -> None:
        self._accelerator, self._model, self._plan = accelerator, model, plan
        torch.manual_seed(plan.seed)
        layers = _layers_to_adapt(model.network, plan.last_layers)
        config = peft.LoraConfig(r=plan.rank, lora_alpha=plan.alpha, target_modules=layers)
        self.network = peft.get_peft_model(model.network, config).train()
        # A screenshot's activations would outweigh the model, so they are computed again on the way back.
        model.network.activation_checkpointing_enable({"use_reentrant": False})
        model.network.disable_input_require_grads()  # Or the way back would run through the frozen vision tower.
        self._weights = [weight for weight in self.network.parameters() if weight.requires_grad]
        optimizer = torch.optim.AdamW(self._weights, lr=plan.learning_rate, weight_decay=0.0)
        self._synchronised, self._optimizer = accelerator.prepare(self.network, optimizer)

    def run(
        self,
        lessons: Iterator[Lesson],
        steps: int,
        report: ReportProgress,
        cancelled: Callable[[], bool],
        is_enough: Callable[[], bool],
    ) -> list[float]:
        started = time.monotonic()
        losses: list[float] = []
        done = 0.0
        while done < 1:
            self._set_learning_rate(done, steps)
            loss = sum(self._learn(lesson) for lesson in islice(lessons, self._plan.rows_per_step))
            time_used = (time.monotonic() - started) / self._plan.budget_s
            # Every process must end on the same step and use the same rate, so all go by the means.
            flags = float(cancelled()), float(is_enough())
            loss, time_used, stop, enough = self._means(loss / self._plan.rows_per_step, time_used, *flags)
            if stop:
                raise TrainingCancelled("The training was cancelled, and no adapter was saved.")
            if not math.isfinite(loss):
                raise AgentError("The training diverged and was not saved; try a lower learning rate.")
            losses.append(loss)
            done = 1.0 if enough else min(max(len(losses) / steps, time_used), 1.0)
            report("Training the adapter", int(done * 1000), 1000)
        return losses

    def _set_learning_rate(self, done: float, steps: int) -> None:
        """Rises, then falls to nothing at whichever end comes first: that of the steps or that of the time."""
        share = min((done + 1 / steps) / WARM_UP_SHARE, 1.0, (1 - done) / (1 - WARM_UP_SHARE))
        for group in self._optimizer.param_groups:
            group["lr"] = self._plan.learning_rate * share

    def _learn(self, lesson: Lesson) -> float:
        with self._accelerator.accumulate(self._synchronised):
            loss = self._loss(lesson)
            self._accelerator.backward(loss)
            if self._accelerator.sync_gradients:
                self._accelerator.clip_grad_norm_(self._weights, 1.0)
            self._optimizer.step()
            self._optimizer.zero_grad()
        return float(loss.detach())

    def _loss(self, lesson: Lesson) -> torch.Tensor:
        """Over the answer alone. Logits for the prompt as well would take gigabytes."""
        inputs = self._model.encode(lesson.question)
        lead_in, answer = (self._tokens(text) for text in (lesson.lead_in, lesson.answer))
        added = torch.cat([lead_in, answer[:, :-1]], dim=1)
        tails = {"input_ids": added, "attention_mask": torch.ones_like(added), "mm_token_type_ids": added * 0}
        inputs |= {name: torch.cat([inputs[name], tail], dim=1) for name, tail in tails.items() if name in inputs}
        logits = self._synchronised(**inputs, logits_to_keep=answer.shape[1], use_cache=False).logits
        return torch.nn.functional.cross_entropy(logits[0].float(), answer[0])

    def _tokens(self, text: str) -> torch.Tensor:
        tokens = self._model.processor.tokenizer.encode(text, add_special_tokens=False)
        return torch.tensor([tokens], dtype=torch.long, device=self._model.device)

    def _means(self, *values: float) -> list[float]:
        return list(self._accelerator.reduce(torch.tensor(values, device=self._model.device), "mean").tolist())


def _layers_to_adapt(network: Any, last_layers: int | None) -> list[str]:
    """Every linear layer of the language model, which takes in Qwen3.5's linear attention. Vision stays as it is."""
    depths = {
        name: int(match[1])
        for name, module in network.named_modules()
        if isinstance(module, torch.nn.Linear) and (match := _LANGUAGE_LAYER.search(name))
    }
    first = max(depths.values()) + 1 - last_layers if last_layers else 0
    return [name for name, depth in depths.items() if depth >= first]


def _save(
    network: Any, source: ModelSource, plan: TrainingPlan, examples: int, steps: int, output: Path
) -> adapters.Adapter:
    with adapters.new_folder(output) as partial:
        network.peft_config["default"].base_model_name_or_path = source.location
        network.save_pretrained(partial, save_embedding_layers=False)
        (partial / "README.md").unlink(missing_ok=True)  # peft's empty model card.
        manifest = adapters.Manifest(
            version=adapters.MANIFEST_VERSION,
            base_model=source.location,
            family=source.family.name,
            rank=plan.rank,
            alpha=plan.alpha,
            weights_sha256=sha256_of(partial / adapters.WEIGHTS_FILE),
            created=datetime.now(UTC).replace(microsecond=0),
            examples=examples,
            steps=steps,
        )
        adapters.write_manifest(partial, manifest)
    return adapters.Adapter(output, manifest)


def _report_nothing(what: str, done: int, total: int) -> None:
    return
