"""Resolves the pinned versions for each platform that docs/install.md lists. It installs nothing."""

import os
import subprocess
import sys
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
CONSTRAINTS = ROOT / "installer/constraints.txt"
PLATFORMS = ("x86_64-manylinux_2_36", "aarch64-manylinux_2_36", "aarch64-apple-darwin", "x86_64-pc-windows-msvc")
_OLDEST_MACOS = "14.0"
_PLAIN_PYTHON = ("pyautogui", "pygetwindow", "pyrect", "pyscreeze", "pytweening", "mouseinfo")
"""They have no wheel, and need no compiler."""
_CHOSEN_BY_TORCH = ("nvidia-", "cuda-", "triton")


def fault_on(platform: str) -> str:
    """Empty if every package that it needs is pinned, and has a wheel."""
    command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "--constraints", str(CONSTRAINTS)]
    command += ["--python", sys.executable, "--python-version", "3.11", "--python-platform", platform]
    command += ["--only-binary", ":all:", *(f"--no-binary={name}" for name in _PLAIN_PYTHON)]
    command += ["--quiet", "--no-header", "--no-annotate", "--system-certs"]
    environment = {**os.environ, "MACOSX_DEPLOYMENT_TARGET": _OLDEST_MACOS}
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    if done.returncode:
        return done.stderr.strip() or f"uv ended with status {done.returncode}."
    unpinned = _names(done.stdout) - _names(CONSTRAINTS.read_text())
    names = sorted(name for name in unpinned if not name.startswith(_CHOSEN_BY_TORCH))
    return f"Not pinned: {', '.join(names)}." if names else ""


def _names(requirements: str) -> set[str]:
    return {canonicalize_name(Requirement(line).name) for line in requirements.splitlines() if line[:1].isalnum()}


def main() -> None:
    faults = {platform: fault_on(platform) for platform in PLATFORMS}
    for platform, fault in faults.items():
        print(f"{platform}: {fault or 'resolves'}")
    if any(faults.values()):
        sys.exit("Pin a version that the platform has, in the last part of installer/constraints.txt.")


if __name__ == "__main__":
    main()
