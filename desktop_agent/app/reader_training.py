"""Training a reader."""

from collections.abc import Sequence
from pathlib import Path

from desktop_agent.app.parts.entry_points import build_part
from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.parts import Setup
from desktop_agent.domain.reader import ReaderTrainer
from desktop_agent.planning.reader.corpus import EXAMPLES, kept_examples, lessons_from, read_examples
from desktop_agent.planning.reader.memory import Memory


def train_reader(
    setup: Setup, out: Path, files: Sequence[Path], base: str | None, with_mine: bool
) -> tuple[int, list[str]]:
    """How many sentences it learned from, and why the others were passed over. Raises AgentError."""
    try:
        out.mkdir(parents=True, exist_ok=True)
        is_taken = any(out.iterdir())
    except OSError as error:
        raise BadInput(f"{out} cannot be made a folder ({error.strerror}); choose another place.") from None
    if is_taken:
        raise BadInput(f"{out} is not empty; name a new folder.")
    faults: list[str] = []
    examples = list(read_examples(files or sorted(EXAMPLES.glob("*.txt")), faults))
    examples += kept_examples(Memory(setup.folders.readings)) if with_mine else ()
    if not examples:
        raise BadInput("No example passes the checks; `desktop-agent reader check FILE` says why.")
    trainer: ReaderTrainer = build_part("model", "reader_trainer", setup)
    trainer.train(lessons_from(examples), out, base)
    return len(examples), faults
