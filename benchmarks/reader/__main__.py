"""python -m benchmarks.reader [FILE…]: compares readers, and ways of running one, with no desktop.

A reading is right only if it is the labelled calls, or declines where the label does. Another way to the same
result counts as wrong, so `benchmarks.plans` gives the figures that people would see.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import psutil

from desktop_agent.domain.reader import DEFAULT_READER, Reading
from desktop_agent.planning.reader.calls import DECLINES
from desktop_agent.planning.reader.corpus import Example, read_examples
from desktop_agent.planning.reader.readings import SURE, Candidate, candidates_for, is_clear
from desktop_agent_models.downloads import fetch_model
from desktop_agent_models.reader.adapter import BASE_FILES, adapter_folder, read_manifest
from desktop_agent_models.reader.decoder import Decoder


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.reader", description=__doc__)
    add = parser.add_argument
    add("files", nargs="*", type=Path, default=[Path(__file__).with_name("held-out.txt")])
    add("--reader", default=DEFAULT_READER, metavar="FOLDER")
    add("--precision", choices=("int4", "int8", "fp32"), default="int8")
    add("--no-grammar", action="store_true")
    add("--every", type=int, default=1, metavar="N", help="take each Nth sentence")
    add("--misses", action="store_true", help="print each sentence that would not run rightly")
    return parser.parse_args()


class _Model:
    def __init__(self, decoder: Decoder, has_grammar: bool) -> None:
        self._decoder, self._has_grammar = decoder, has_grammar

    def read(self, prompt: str, grammar: str, lead: float) -> list[Reading]:
        return self._decoder.read(prompt, grammar if self._has_grammar else "start: /.+/", lead)


def _is_a_decline(calls: str) -> bool:
    return calls.removesuffix("()") in DECLINES


def _is_right(example: Example, best: Candidate | None) -> bool:
    calls = str(best.calls) if best else "cannot()"
    return calls == example.calls or (_is_a_decline(calls) and _is_a_decline(example.calls))


def _runs(best: Candidate | None, least: float) -> bool:
    return bool(best and best.name not in DECLINES and best.likelihood >= least and not (best.doubts or best.fault))


def _report(results: list[tuple[Example, Candidate | None]]) -> None:
    tasks = [one for one in results if not _is_a_decline(one[0].calls)]
    declines = [best for example, best in results if _is_a_decline(example.calls)]
    print(f"The likeliest reading is right for {sum(_is_right(*one) for one in tasks)} of {len(tasks)} tasks.")
    for least in sorted({0, 0.3, 0.5, SURE, 0.7, 0.8, 0.9}):
        ran = [_is_right(*one) for one in tasks if _runs(one[1], least)]
        acted = sum(_runs(best, least) for best in declines)
        print(
            f"From a likelihood of {least}: {sum(ran)} run rightly and {len(ran) - sum(ran)} otherwise; "
            f"{acted} of the {len(declines)} that should be declined run."
        )


def main() -> None:
    options = _options()
    examples = list(read_examples(options.files, []))[:: options.every]
    manifest = read_manifest(adapter := adapter_folder(options.reader))
    base = fetch_model(manifest.base_model, BASE_FILES, lambda *_: None)
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "desktop_agent_models.reader.conversion", base, adapter, folder]
        environment = os.environ | {"ORT_DISABLE_TELEMETRY": "1"}
        subprocess.run([*command, options.precision], check=True, capture_output=True, env=environment)
        before, started = psutil.Process().memory_info().rss, time.monotonic()
        model = _Model(Decoder(Path(folder), manifest), not options.no_grammar)
        load_s, results, seconds, memory = time.monotonic() - started, [], [], 0
        for example in examples:
            model.read("", 'start: ""', 0)  # So that no sentence gains by the window of the one before it.
            started = time.monotonic()
            found = candidates_for(replace(example.question), model, lambda _: [])  # type: ignore[arg-type]
            seconds.append(time.monotonic() - started)
            memory = max(memory, psutil.Process().memory_info().rss - before)
            for one in found[:1]:
                one.doubts += ["Another reading is near."] * (not is_clear(found, 0))
            results.append(result := (example, best := found[0] if found else None))
            if options.misses and not (_is_right(*result) and (_runs(best, SURE) or _is_a_decline(example.calls))):
                read = f"{best.likelihood:.2f} {best.calls} {best.fault or best.doubts or ''}" if best else "nothing"
                print(f"{example.question.sentence}\n    wanted {example.calls}\n    read {read}", flush=True)
    _report(results)
    print(f"Median {statistics.median(seconds):.2f} s; loaded in {load_s:.1f} s; at most {memory / 1e6:.0f} MB more.")


if __name__ == "__main__":
    main()
