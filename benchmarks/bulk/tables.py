"""Times work on a table of 10,000 rows, and checks the saved file.

python -m benchmarks.bulk.tables [--program gnumeric] [--no-accessibility]
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path

import openpyxl
from python_calamine import CalamineWorkbook

from benchmarks.tasks.programs import SPREADSHEET, reset_settings
from benchmarks.tasks.screen import Screen
from desktop_agent.api import Agent
from desktop_agent.desktop.private import PrivateDesktop

ROWS = 10_000
HEADS = ("Id", "Name", "Team", "Rate", "Note")
COMMANDS = {"calc": SPREADSHEET.command, "gnumeric": ("gnumeric", "--no-splash")}
JOBS: list[tuple[str, float | None, list[dict[str, object]]]] = [
    ("Read 10,000 rows", 3, [{"do": "read_table", "into": "rows"}, {"answer": "{count(rows)}"}]),
    ("Change 1,000 scattered cells", 10, [{"do": "update_rows", "set": {"Rate": "Rate + 1"}, "where": 'Team == "t3"'}]),
    ("Delete 1,000 scattered rows", None, [{"do": "delete_rows", "where": 'Team == "t5"'}]),
    ("Sort 9,000 rows", None, [{"do": "sort_rows", "by": ["Id"], "descending": True}]),
    ("Save", None, [{"do": "save"}]),
]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", choices=COMMANDS, default="calc")
    parser.add_argument("--no-accessibility", action="store_true")
    options = parser.parse_args()
    rows = [(n, f"Person {n}", f"t{n % 10}", n * 1.5, f"{n:06}") for n in range(ROWS)]
    is_met = True
    with tempfile.TemporaryDirectory() as folder, PrivateDesktop((1280, 800), home := Path(folder)) as desktop:
        reset_settings(home, [SPREADSHEET])
        book = openpyxl.Workbook()
        for row in (HEADS, *rows):
            book.worksheets[0].append(row)
        book.save(path := home / "staff.xlsx")
        Screen(desktop).start([*COMMANDS[options.program], str(path)], path.name)
        with Agent(environment=desktop.environment, approve=True, accessibility=not options.no_accessibility) as agent:
            agent.run_plan([{"do": "read_title"}])
            for name, target_s, plan in JOBS:
                result = agent.run_plan(plan)
                is_met &= result.outcome == "verified" and result.seconds <= (target_s or result.seconds)
                target = f"(target {target_s} s)" if target_s else ""
                reason = "" if result.outcome == "verified" else result.reason
                print(f"{name:30} {result.seconds:6.1f} s {target:14} {result.outcome} {reason}", flush=True)
        with CalamineWorkbook.from_path(path) as written:
            saved = [tuple(row) for row in written.get_sheet_by_index(0).to_python()]
        print(f"The saved file has {path.stat().st_size:,} bytes.")
    wanted = [(n, name, team, rate + (team == "t3"), note) for n, name, team, rate, note in rows[::-1] if team != "t5"]
    is_right = saved == [HEADS, *wanted]
    print(f"The saved file is {'right' if is_right else 'WRONG'}. Load: {os.getloadavg()[0]:.1f}")
    return int(not (is_met and is_right))


if __name__ == "__main__":
    sys.exit(main())
