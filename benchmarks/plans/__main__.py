"""python -m benchmarks.plans [FILE…]: runs each case's plan, or with --planner gives its task to that."""

import argparse
import fnmatch
import json
import os
import statistics
import tempfile
from dataclasses import asdict
from pathlib import Path

from benchmarks.plans.cases import Case, read_cases
from benchmarks.plans.episodes import Result, Stage
from benchmarks.plans.programs import SETS, kind_of
from benchmarks.tasks.screen import Screen, SetUpFailed
from desktop_agent.app.settings.settings_file import change_settings
from desktop_agent.app.worker.client import Worker
from desktop_agent.app.worker.requests import RunRequest
from desktop_agent.desktop.private import PrivateDesktop
from desktop_agent.domain.folders import Folders

CASES = Path(__file__).with_name("cases")
_GROUPS = ("everyday", "language", "condition", "nothing")
"""Of the cases for the reader, by the first word of their names."""


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.plans", description=__doc__)
    add = parser.add_argument
    add("files", nargs="*", type=Path, help="by default those in cases/ that fit: plans, or tasks for a model")
    add("--only", nargs="+", default=["*"], metavar="PATTERN", help="names of cases, or kinds such as table")
    add("--every", type=int, default=1, metavar="N", help="take each Nth case")
    add("--programs", choices=SETS, default="developed")
    add("--german", action="store_true", help="start the programs in German; it needs the locale de_DE.UTF-8")
    add("--no-accessibility", action="store_true")
    add("--planner", metavar="NAME:MODEL")
    add("--endpoint", metavar="URL")
    add("--max-model-calls", type=int, metavar="N")
    add("--context-tokens", type=int, default=16384, metavar="N")
    add("--timeout", type=float, default=180, metavar="S", help="for one case")
    add("--out", type=Path, metavar="FOLDER", help="for the stored runs and results.jsonl")
    return parser.parse_args()


def _cases(options: argparse.Namespace) -> list[Case]:
    files = options.files or sorted(CASES.glob("tasks*.yaml" if options.planner else "plans*.yaml"))
    cases = [case for file in files for case in read_cases(file)]
    names = ((case, (case.name, kind_of(case.open[-1]))) for case in cases)
    return [case for case, both in names if any(fnmatch.filter(both, one) for one in options.only)][:: options.every]


def _report(results: list[Result], refusals: set[str]) -> None:
    groups = [name for name in _GROUPS if any(one.name.startswith(f"{name}-") for one in results)]
    for kind in [*dict.fromkeys(one.kind for one in results), *groups, "all"]:
        part = [one for one in results if kind in (one.kind, one.name.partition("-")[0], "all")]
        waits = [one.plan_s for one in part if one.plan_s]
        done = [one for one in part if one.passed and one.name not in refusals]
        print(
            f"{kind}: {sum(one.passed for one in part)} of {len(part)} passed; "
            f"{sum(one.outcome == 'verified' for one in done)} of the {len(done)} that did work are verified; "
            f"falsely verified {sum(one.outcome == 'verified' and not one.passed for one in part)}; "
            f"damage left {sum(bool(one.damage) for one in part)}; "
            f"asked {sum(one.outcome == 'needs_answer' for one in part)}; "
            f"median {statistics.median(waits or [0]):.2f} s to the plan, "
            f"{statistics.median(one.seconds for one in part):.1f} s in all "
            f"and {statistics.median(one.calls for one in part):g} model calls"
        )


def main() -> None:
    options, results = _options(), []
    out = options.out or Path(tempfile.mkdtemp(prefix="plans-benchmark-"))
    os.environ |= {"DESKTOP_AGENT_HOME": str(out / "data"), "GSETTINGS_BACKEND": "keyfile"}
    change_settings(Folders.default(), model_context_tokens=options.context_tokens, model_timeout_s=options.timeout)
    request = RunRequest(
        goal="",
        planner=options.planner,
        endpoint=options.endpoint,
        max_model_calls=options.max_model_calls,
        screenshots="never",
        accessibility=not options.no_accessibility,
        approve_all=True,
        timeout_s=options.timeout,
    )
    print(f"Stored runs go to {out / 'data'}")
    with PrivateDesktop((1280, 800), out / "home") as desktop, Worker(desktop.environment) as worker:
        stage = Stage(Screen(desktop), worker, out / "home", SETS[options.programs], options.german)
        for case in (cases := _cases(options)):
            try:
                results.append(result := stage.play(case, request))
            except SetUpFailed as error:
                print(f"{case.name}: not run. {error}", flush=True)
                continue
            why = (
                "" if result.passed and result.outcome == "verified" else f" {result.reason} {result.faults[:3] or ''}"
            )
            print(
                f"{'pass' if result.passed else 'MISS'} {case.name}: {result.outcome}, {result.seconds:.0f} s.{why}",
                flush=True,
            )
            with (out / "results.jsonl").open("a") as file:
                file.write(json.dumps(asdict(result)) + "\n")
    if results:
        _report(results, {case.name for case in cases if case.expect.refused})


if __name__ == "__main__":
    main()
