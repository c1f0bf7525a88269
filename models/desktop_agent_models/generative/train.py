"""Train a LoRA adapter for a generative grounder from an image folder. Runs alone or under `accelerate launch`."""

import argparse
import json
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

from pydantic import ValidationError

from desktop_agent.domain.errors import AgentError, BadInput
from desktop_agent_models.generative.adapters import mark_as_worse
from desktop_agent_models.generative.image_folder import read_image_folder, split_by_group
from desktop_agent_models.generative.scoring import score_adapters
from desktop_agent_models.generative.sources import resolve_model
from desktop_agent_models.generative.training_plan import TrainingPlan


def main(arguments: Sequence[str] | None = None) -> int:
    """Prints one JSON object, from the main process alone, and returns the exit status."""
    try:
        if result := _train_and_score(_parser().parse_args(arguments)):
            print(json.dumps(result))
    except AgentError as error:
        print(error, file=sys.stderr)
        return error.exit_code
    except KeyboardInterrupt:
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog=f"python -m {__package__}.train",
        description=__doc__,
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    parser.add_argument("model", help="A name from `desktop-agent models list`, a repository or a folder.")
    parser.add_argument("examples", type=Path, help="A folder with pictures and metadata.jsonl.")
    parser.add_argument("output", type=Path, help="A new folder for the adapter.")
    parser.add_argument("--held-out", type=float, default=0.2, help="The share of groups kept for scoring.")
    for name, field in TrainingPlan.model_fields.items():
        parser.add_argument(_option(name), default=field.default, help=field.description, metavar="N")
    return parser


def _option(field_name: str) -> str:
    return f"--{field_name.replace('_', '-')}"


def _plan(options: argparse.Namespace) -> TrainingPlan:
    if not 0 <= options.held_out < 1:
        raise BadInput("--held-out is a share; give a number from 0 to below 1.")
    try:
        return TrainingPlan.model_validate({name: getattr(options, name) for name in TrainingPlan.model_fields})
    except ValidationError as error:
        fault = error.errors()[0]
        raise BadInput(f"{_option(str(fault['loc'][0]))} is wrong: {fault['msg'].lower()}.") from error


def _train_and_score(options: argparse.Namespace) -> dict[str, object] | None:
    plan, source = _plan(options), resolve_model(options.model)
    rows, held_out = split_by_group(read_image_folder(options.examples), options.held_out)

    from accelerate import PartialState

    from desktop_agent_models.generative.lora import train_adapter

    report = _ProgressLines()
    with _first_interrupt() as interrupted:
        training = train_adapter(source, rows, options.output, plan, report, is_enough=interrupted.is_set)
    if training.processes > 1:
        PartialState().destroy_process_group()
    if training.adapter is None:
        return None
    scores = score_adapters(source, [None, training.adapter], held_out, report) if held_out else []
    before, after = [asdict(score) | {"accuracy": score.accuracy} for score in scores] or (None, None)
    if scores and (scores[1].right < scores[0].right or scores[1].wrong > scores[0].wrong):
        mark_as_worse(training.adapter)
    return {
        "adapter": str(training.adapter.folder),
        "device": training.device,
        "processes": training.processes,
        "examples": training.adapter.manifest.examples,
        "steps": len(training.losses),
        "first_loss": training.losses[0],
        "last_loss": training.losses[-1],
        "before": before,
        "after": after,
    }


@contextmanager
def _first_interrupt() -> Iterator[threading.Event]:
    """Ctrl+C ends the training and keeps what was learned. A second one gives it up."""
    interrupted = threading.Event()

    def note(*_: object) -> None:
        print("Saving after this step; press Ctrl+C again to give it up.", file=sys.stderr, flush=True)
        interrupted.set()
        signal.signal(signal.SIGINT, before)

    before = signal.signal(signal.SIGINT, note)
    try:
        yield interrupted
    finally:
        signal.signal(signal.SIGINT, before)


class _ProgressLines:
    """A line for each tenth: a launcher's output usually goes to a log."""

    def __init__(self) -> None:
        self._last = ""

    def __call__(self, what: str, done: int, total: int) -> None:
        line = f"{what}: {10 * done // max(total, 1) * 10}%"
        if line != self._last:
            print(line, file=sys.stderr, flush=True)
        self._last = line


if __name__ == "__main__":
    sys.exit(main())
