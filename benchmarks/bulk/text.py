"""Times work on 1 MB of text, and checks the saved file.

python -m benchmarks.bulk.text [--program geany] [--no-accessibility]
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from benchmarks.tasks.programs import EDITOR, reset_settings
from benchmarks.tasks.screen import Screen
from desktop_agent.api import Agent
from desktop_agent.desktop.private import PrivateDesktop

LINES = 20_000
JOBS: list[tuple[str, float | None, dict[str, object]]] = [
    ("Replace in 20,000 places", 5, {"do": "replace_text", "old": "colour", "new": "hue"}),
    ("Delete 2,000 scattered lines", None, {"do": "delete_lines", "containing": "team 3", "which": "all"}),
    ("Sort 18,000 lines", None, {"do": "sort_lines", "descending": True}),
    ("Save", None, {"do": "save"}),
]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default="mousepad")
    parser.add_argument("--no-accessibility", action="store_true")
    options = parser.parse_args()
    lines = [f"{n:05} The colour of team {n % 10} is noted in this line.\n" for n in range(LINES)]
    is_met = True
    with tempfile.TemporaryDirectory() as folder, PrivateDesktop((1280, 800), home := Path(folder)) as desktop:
        reset_settings(home, [EDITOR])
        (path := home / "log.txt").write_text("".join(lines))
        Screen(desktop).start([options.program, str(path)], path.name)
        with Agent(environment=desktop.environment, accessibility=not options.no_accessibility) as agent:
            agent.run_plan([{"do": "count_text"}])
            for name, target_s, step in JOBS:
                result = agent.run_plan([step])
                is_met &= result.outcome == "verified" and result.seconds <= (target_s or result.seconds)
                target = f"(target {target_s} s)" if target_s else ""
                reason = "" if result.outcome == "verified" else result.reason
                print(f"{name:30} {result.seconds:6.1f} s {target:14} {result.outcome} {reason}", flush=True)
        saved = path.read_text()
    is_right = saved == "".join(line.replace("colour", "hue") for line in lines[::-1] if "team 3" not in line)
    print(f"The saved file is {'right' if is_right else 'WRONG'}. Load: {os.getloadavg()[0]:.1f}")
    return int(not (is_met and is_right))


if __name__ == "__main__":
    sys.exit(main())
