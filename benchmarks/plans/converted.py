"""A workbook for a program that saves only OpenDocument: LibreOffice converts it on the way in and out."""

import subprocess
from pathlib import Path

ONLY_ODS = frozenset({"calligrasheets"})


def as_ods(workbook: Path) -> Path:
    return _converted(workbook, "ods")


def convert_back(folder: Path) -> None:
    """Each that was saved since it was made."""
    for saved in folder.glob("*.ods"):
        if saved.stat().st_mtime > saved.with_suffix(".xlsx").stat().st_mtime:
            _converted(saved, "xlsx")


def _converted(path: Path, kind: str) -> Path:
    profile = f"-env:UserInstallation={(path.parents[2] / 'converter').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", kind, "--outdir", str(path.parent), str(path)]
    subprocess.run(command, check=True, capture_output=True)
    path.with_suffix(".xlsx").touch()
    return path.with_suffix(f".{kind}")
