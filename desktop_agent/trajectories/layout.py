"""The files in a run's folder."""

import os
from pathlib import Path

EVENTS_FILE = "events.jsonl"
FRAMES_FOLDER = "frames"
KEPT_FILE = "kept"
LOCK_FILE = "lock"
PLAN_FILE = "plan.yaml"


def run_names(root: Path) -> list[str]:
    """The oldest first."""
    try:
        with os.scandir(root) as entries:
            return sorted(entry.name for entry in entries if entry.is_dir() and entry.name[0] != ".")
    except (FileNotFoundError, NotADirectoryError):
        return []


def is_live(run_folder: Path) -> bool:
    """The system drops a run's lock when its process dies."""
    from filelock import FileLock, Timeout  # Slow to import, and a list of ended runs does without it.

    try:
        with FileLock(run_folder / LOCK_FILE, blocking=False, mode=0o600):
            return False
    except Timeout:
        return True
    except OSError:
        return False
