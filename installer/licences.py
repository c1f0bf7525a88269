"""Writes docs/licences.md from what the packages declare. Run it with .venv's Python after dependencies change."""

import json
import re
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Iterable, Sequence
from functools import cache
from importlib import metadata
from itertools import groupby
from pathlib import Path
from typing import Any

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from desktop_agent.domain.folders import Folders
from desktop_agent.domain.parts import Setup
from desktop_agent.domain.settings import Settings
from desktop_agent_models.catalogue import model_catalogue
from desktop_agent_models.icons.pretrain.icon_sets import ICON_SETS

PAGE = Path(__file__).parents[1] / "docs/licences.md"
_MARK = "<!-- installer/licences.py writes all that follows. -->"
_SYSTEMS = {
    "Linux": {"sys_platform": "linux", "platform_system": "Linux", "os_name": "posix"},
    "macOS": {"sys_platform": "darwin", "platform_system": "Darwin", "os_name": "posix", "platform_machine": "arm64"},
    "Windows": {"sys_platform": "win32", "platform_system": "Windows", "os_name": "nt", "platform_machine": "AMD64"},
}
_FOREIGN_WHEELS = ("--only-binary=:all:", "--platform=win_amd64", "--platform=macosx_14_0_arm64")
_SPELLINGS = {
    r"Apache( Software)?( 2\.0)?( License)?": "Apache-2.0",
    r"(MIT|BSD) License": r"\1",
    r"ISC License.*": "ISC",
    r"Python Software Foundation License": "PSF-2.0",
    r"GNU .*\((.*)\)": r"\1",
}


def main() -> None:
    project = tomllib.loads((PAGE.parents[1] / "pyproject.toml").read_text())["project"]
    needed = {name: _needed(project["dependencies"], markers) for name, markers in _SYSTEMS.items()}
    packages = []
    for package in set().union(*needed.values()):
        systems = [name for name in _SYSTEMS if package in needed[name]]
        packages.append((_licence(package), package + f" ({', '.join(systems)})" * (len(systems) < len(_SYSTEMS))))
    models = model_catalogue(Setup(Settings(), Folders.default(), lambda *_: None)).models()
    tables = [
        _table("Python packages", packages),
        _table("Models", {(model.licence, model.repository) for model in models}),
        _table("Artwork that the icon head learnt from", [(each.licence, each.package) for each in ICON_SETS]),
    ]
    PAGE.write_text("\n\n".join([PAGE.read_text().partition(_MARK)[0] + _MARK, *tables]) + "\n")


def _needed(requirements: Sequence[str], markers: dict[str, str]) -> set[str]:
    seen: set[tuple[str, str]] = set()
    waiting = [(text, "") for text in requirements]
    while waiting:
        text, asked_for_extra = waiting.pop()
        requirement = Requirement(text)
        if requirement.marker and not requirement.marker.evaluate(markers | {"extra": asked_for_extra}):
            continue
        name = canonicalize_name(requirement.name)
        for extra in {"", *requirement.extras}:
            if (name, extra) not in seen:
                seen.add((name, extra))
                waiting += [(each, extra) for each in _metadata(name).get("requires_dist", [])]
    return {name for name, _ in seen}


@cache
def _metadata(package: str) -> dict[str, Any]:
    """Of the installed package, or else of the one that pip would take on another system."""
    try:
        return metadata.metadata(package).json
    except metadata.PackageNotFoundError:
        ask = [sys.executable, "-m", "pip", "install", "-q", "--dry-run", "--no-deps", "--report", "-", package]
    with tempfile.TemporaryDirectory() as target:
        for options in (_FOREIGN_WHEELS, ()):
            answer = subprocess.run([*ask, "--target", target, *options], capture_output=True, text=True)
            if answer.returncode == 0:
                return dict(json.loads(answer.stdout)["install"][0]["metadata"])
    sys.exit(f"pip cannot describe {package}:\n{answer.stderr}")


def _licence(package: str) -> str:
    fields = _metadata(package)
    classified = [
        line.split(" :: ")[2] for line in fields.get("classifier", []) if line.startswith("License :: OSI Approved ::")
    ]
    stated = fields.get("license_expression") or fields.get("license") or ""
    if stated in ("", "UNKNOWN") or "\n" in stated:  # Some put the whole text there.
        stated = " or ".join(classified) or "not declared"
    for pattern, spelling in _SPELLINGS.items():
        stated = re.sub(f"^{pattern}$", spelling, stated)
    return str(stated)


def _table(heading: str, licences_and_names: Iterable[tuple[str, str]]) -> str:
    groups = groupby(sorted(licences_and_names), key=lambda pair: pair[0])
    rows = [f"| {licence} | {', '.join(name for _, name in pairs)} |" for licence, pairs in groups]
    return "\n".join([f"## {heading}", "", "| Licence | Of |", "|---|---|", *rows])


if __name__ == "__main__":
    main()
