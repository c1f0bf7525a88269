"""Schedules, kept as marked lines in the person's crontab. Other lines are never touched."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from desktop_agent.domain.errors import BadInput, Unavailable
from desktop_agent.domain.wording import quoted

_MARK = " # desktop-agent routine: "
DAYS = {
    "daily": "*", "weekdays": "1-5", "weekends": "0,6",
    "monday": "1", "tuesday": "2", "wednesday": "3", "thursday": "4", "friday": "5", "saturday": "6", "sunday": "0",
}  # fmt: skip
_FIELD_LIMITS = ((0, 59), (0, 23), (1, 31), (1, 12), (0, 7))
_KEPT_VARIABLES = ("DESKTOP_AGENT_HOME", "HF_HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_DATA_DIRS", "LANG")
_REGION_VARIABLES = ("LC_ALL", "LC_NUMERIC", "LC_TIME")
_DESKTOP_VARIABLES = ("DISPLAY", "XAUTHORITY", "DBUS_SESSION_BUS_ADDRESS")
_LONGEST_LINE = 990
"""Debian's cron refuses more."""


@dataclass(frozen=True)
class Job:
    times: str
    options: tuple[str, ...]
    log: Path


def cron_times(when: str) -> str:
    words = " ".join(when.lower().split())
    if found := re.fullmatch(r"(?:every )?([a-z]*?)(?: ?at)? ?(\d{1,2}):(\d\d)", words):
        day = "daily" if found[1] in ("", "day") else found[1]
        if days := DAYS.get(day) or DAYS.get(day.removesuffix("s")) or DAYS.get(f"{day}s"):
            words = f"{int(found[3])} {int(found[2])} * * {days}"
    fields = ("0 * * * *" if words == "hourly" else words).split()
    if len(fields) != len(_FIELD_LIMITS) or not all(map(_is_cron_field, fields, _FIELD_LIMITS)):
        raise BadInput(f'{quoted(when)} is no schedule; write "09:30", "weekdays 09:30", "hourly" or five cron fields.')
    return " ".join(fields)


def schedules() -> dict[str, str]:
    """The times of each scheduled routine."""
    try:
        lines = _read() if shutil.which("crontab") else []
    except Unavailable:
        return {}
    return {line.rpartition(_MARK)[2]: " ".join(line.split()[:5]) for line in lines if _MARK in line and line[0] != "#"}


def set_schedule(name: str, job: Job | None) -> None:
    lines = [line for line in _read() if not line.endswith(f"{_MARK}{name}")]
    written = _crontab("-", text="".join(f"{line}\n" for line in lines + ([_line(name, job)] if job else [])))
    if written.returncode:
        raise Unavailable(f"crontab refused the schedule ({written.stderr.strip()}); check that you may use cron.")


def _is_cron_field(field: str, limits: tuple[int, int]) -> bool:
    part = r"(\*|[0-9]+(-[0-9]+)?)(/[1-9][0-9]?)?"
    numbers = re.findall(r"(?<![/0-9])[0-9]+", field)
    return bool(re.fullmatch(rf"{part}(,{part})*", field)) and all(limits[0] <= int(n) <= limits[1] for n in numbers)


def _line(name: str, job: Job) -> str:
    is_private = all(map(shutil.which, ("Xvfb", "openbox")))
    names = _KEPT_VARIABLES + _REGION_VARIABLES + (() if is_private else _DESKTOP_VARIABLES)
    variables = [f"{one}={os.environ[one]}" for one in names if os.environ.get(one)]
    words = ["env", *variables, sys.executable, "-P", "-m", "desktop_agent", "replay", name, *job.options]
    command = f"{shlex.join(words + ['--private'] * is_private)} >> {shlex.quote(str(job.log))} 2>&1"
    if re.search(r"[\r\n]|\\%", command) or len(command) + len(name) + len(_MARK) > _LONGEST_LINE:
        raise BadInput("cron cannot take such long values, or line breaks; write them into the routine's parameters.")
    # cron takes a bare % for the end of the command.
    return f"{job.times} " + command.replace("%", r"\%") + f"{_MARK}{name}"


def _read() -> list[str]:
    listing = _crontab("-l")
    if listing.returncode and "no crontab" not in listing.stderr.lower():
        raise Unavailable(f"crontab cannot be read ({listing.stderr.strip()}); check that you may use cron.")
    return listing.stdout.removesuffix("\n").split("\n") if listing.stdout else []


def _crontab(option: str, text: str = "") -> subprocess.CompletedProcess[str]:
    if sys.platform == "win32":
        raise Unavailable("Schedules need cron, which Windows lacks; have Task Scheduler run `desktop-agent replay`.")
    try:
        return subprocess.run(
            ["crontab", option],
            input=text,
            capture_output=True,
            encoding="utf-8",
            errors="surrogateescape",
            env={**os.environ, "LC_ALL": "C"},
            timeout=30,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Unavailable("Schedules need cron; install the package cron.") from error
