"""Runs a plan for each OfficeBench task in a folder, and judges by the saved workbook.

python -m benchmarks.officebench FOLDER [--program gnumeric] [--no-accessibility] [--told] [--only ID ...]

FOLDER has the workbooks and tasks.jsonl, in which each task has `id`, `book` and `expect`.
"""

import argparse
import json
import re
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

import yaml
from python_calamine import CalamineWorkbook

from benchmarks.bulk.tables import COMMANDS
from benchmarks.tasks.programs import SPREADSHEET, reset_settings
from benchmarks.tasks.screen import Screen, wait_for
from desktop_agent.api import Agent
from desktop_agent.desktop.private import PrivateDesktop

Rows = list[list[str]]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--program", choices=COMMANDS, default="calc")
    parser.add_argument("--no-accessibility", action="store_true")
    parser.add_argument("--told", action="store_true", help="give each task's own sentence, in place of a plan")
    parser.add_argument("--only", nargs="+", default=[])
    options = parser.parse_args()
    plans = yaml.safe_load(Path(__file__).with_name("plans.yaml").read_text())
    tasks = [json.loads(line) for line in (options.folder / "tasks.jsonl").read_text().splitlines() if line.strip()]
    tasks = [task for task in tasks if task["id"] in (options.only or [task["id"]])]
    passed = verified = 0
    with tempfile.TemporaryDirectory() as folder, PrivateDesktop((1280, 800), home := Path(folder)) as desktop:
        screen = Screen(desktop)
        with Agent(environment=desktop.environment, accessibility=not options.no_accessibility) as agent:
            for task in tasks:
                if not (plan := plans.get(task["id"])) and not options.told:
                    print(f"{task['id']:8} FAIL has no plan")
                    continue
                screen.clear()
                wait_for(lambda: not screen.windows(), 10)  # The next window may get the same number.
                reset_settings(home, [SPREADSHEET])
                path = Path(shutil.copyfile(options.folder / task["book"], home / f"task {task['id']}.xlsx"))
                before = rows_in(path)
                screen.start([*COMMANDS[options.program], str(path)], path.name)
                if options.told:
                    result = agent.run(task["task"])
                    agent.run("Save")  # No task asks for it, and what a failed run left changed must show too.
                else:
                    result = agent.run_plan(plan if "answer" in plan[-1] else [*plan, {"do": "save"}])
                is_right = holds(task["expect"], before, rows_in(path), result.answer or "")
                passed, verified = passed + is_right, verified + (is_right and result.outcome == "verified")
                reason = "" if result.outcome == "verified" else result.reason
                mark = "pass" if is_right else "FAIL" if rows_in(path) == before else "FAIL, changed"
                print(f"{task['id']:8} {mark} {result.outcome:10} {result.seconds:5.1f} s {reason}", flush=True)
    print(f"{passed} of {len(tasks)} pass, and {verified} of those are verified.")
    return int(passed < len(tasks))


def rows_in(path: Path) -> Rows:
    """Of the first sheet, without the empty cells and rows at the ends."""
    with CalamineWorkbook.from_path(path) as book:
        cells = book.get_sheet_by_index(0).to_python(skip_empty_area=False)
    rows = [[f"{one:.15g}" if isinstance(one, float) else str(one) for one in row] for row in cells]
    for row in rows:
        while row and not row[-1]:
            row.pop()
    while rows and not rows[-1]:
        rows.pop()
    return rows


def holds(expect: dict[str, Any], before: Rows, after: Rows, answer: str) -> bool:
    if "cells" in expect:
        held = {(r, c): one.replace(",", "") for r, row in enumerate(after, 1) for c, one in enumerate(row, 1)}
        return all(held.get((int(one["row"]), int(one["col"])), "").startswith(one["value"]) for one in expect["cells"])
    if "removed" in expect:
        return after == [row for row in before if not set(row) <= set(expect["removed"])]
    if "answer" in expect:
        return after == before and set(expect["answer"]) <= set(re.findall(r"\w+", answer))
    return bool(after == expect["sheet"])


if __name__ == "__main__":
    sys.exit(main())
