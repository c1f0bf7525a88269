"""Times moving 500 of a folder's 1,000 files through a file manager, and checks the disk.

python -m benchmarks.bulk.files [PROGRAM]
"""

import os
import sys
import tempfile
from pathlib import Path

from benchmarks.tasks.screen import Screen
from desktop_agent.api import Agent
from desktop_agent.desktop.private import PrivateDesktop

FILES = 500
TARGET_S = 15


def main(program: str = "pcmanfm") -> int:
    with tempfile.TemporaryDirectory() as home, PrivateDesktop((1280, 800), Path(home)) as desktop:
        (folder := Path(home, "Inbox")).mkdir()
        scans, notes = ({f"file {number}.{ending}" for number in range(FILES)} for ending in ("pdf", "txt"))
        for name in scans | notes:
            (folder / name).write_text(name)
        Screen(desktop).start([program, str(folder)], folder.name)
        with Agent(environment=desktop.environment, approve=True) as agent:
            agent.run_plan([{"do": "read_title"}])
            result = agent.run_plan([{"do": "move_files", "names": "*.pdf", "to": "Scans", "create": True}])
        is_right = {one.read_text() for one in folder.glob("Scans/*")} == scans
        is_right &= {one.name for one in folder.iterdir()} == {*notes, "Scans"}
    print(f"Move {FILES} files {result.seconds:6.1f} s (target {TARGET_S} s) {result.outcome} {result.reason}")
    print(f"The folders are {'right' if is_right else 'WRONG'}. Load: {os.getloadavg()[0]:.1f}")
    return int(not (is_right and result.outcome == "verified" and result.seconds <= TARGET_S))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
