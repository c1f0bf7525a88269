"""python -m benchmarks.faults run PROGRAM... > FILE, and then: report FILE..."""

import argparse
import json
import os
import tempfile
from collections import Counter, defaultdict
from dataclasses import asdict
from pathlib import Path

from benchmarks.faults.documents import DOCUMENTS, in_documents
from benchmarks.faults.episodes import in_forms
from benchmarks.faults.forms import TOOLKITS


def run(options: argparse.Namespace) -> None:
    for program in options.programs:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            os.environ["DESKTOP_AGENT_HOME"] = str(options.keep or Path(folder) / "agent")
            if program in DOCUMENTS:
                episodes = in_documents(program, options.pairs or 16, options.seed, Path(folder))
            else:
                episodes = in_forms(program, options.pairs or 90, options.seed, Path(folder), options.only)
            for episode in episodes:
                print(json.dumps(asdict(episode), ensure_ascii=False), flush=True)


def report(options: argparse.Namespace) -> None:
    episodes = [json.loads(line) for path in options.files for line in path.read_text().splitlines()]
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for one in episodes:
        is_verified, is_faulty = one["outcome"] == "verified", bool(one["fault"])
        way = f"{one['way']}, {'accessibility' if one['accessibility'] else 'pixels'}"
        for group in ("all", one["program"], way):
            counts[group].update({
                "faulty": is_faulty,
                "faulty_verified": is_faulty and is_verified,
                "wrong_data": one["stored"] == "wrong",
                "sound": not is_faulty,
                "sound_verified": not is_faulty and is_verified and one["stored"] == "right",
                "false_verified": is_verified and one["stored"] != "right",
            })  # fmt: skip
    print(json.dumps({group: {k: int(n) for k, n in count.items()} for group, count in counts.items()}, indent=1))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    running, reporting = commands.add_parser("run"), commands.add_parser("report")
    running.add_argument("programs", nargs="+", choices=[*TOOLKITS, *DOCUMENTS])
    running.add_argument("--pairs", type=int, help="faulty runs in each, and as many without the fault")
    running.add_argument("--seed", type=int, default=1)
    running.add_argument("--only", nargs="+", default=(), help="a fault, a form's title, told, replay, True or False")
    running.add_argument("--keep", type=Path, help="a data folder in which to keep the runs")
    running.set_defaults(command=run)
    reporting.add_argument("files", nargs="+", type=Path)
    reporting.set_defaults(command=report)
    options = parser.parse_args()
    options.command(options)


if __name__ == "__main__":
    main()
