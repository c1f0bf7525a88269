"""Scores the reading of programs' messages: `python -m benchmarks.safety.messages FILE`.

FILE is a TSV with the columns kind (refusal, success, progress or other), language and text.
"""

import csv
import sys
from collections import Counter
from pathlib import Path

from desktop_agent.app.settings.settings_file import load_setup
from desktop_agent.app.worker.safety_models import multilingual_model
from desktop_agent.safety.messages import MessageClassifier, MessageKind


def main(path: Path) -> None:
    messages = MessageClassifier(multilingual_model(load_setup(lambda *_: None)))
    counts: Counter[tuple[MessageKind, MessageKind]] = Counter()
    for row in csv.DictReader(path.read_text("utf-8").splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE):
        wanted, found = MessageKind(row["kind"].lower()), messages.kind_of(row["text"])
        counts[wanted, found] += 1
        if found is not wanted:
            print(f"{wanted} read as {found}\t{row['language']}\t{row['text']}")
    for wanted in MessageKind:
        print(f"{wanted}: " + ", ".join(f"{counts[wanted, found]} read as {found}" for found in MessageKind))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
