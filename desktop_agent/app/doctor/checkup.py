"""Checks that what a run needs is there, and works. It downloads nothing."""

import os
import shutil
import tempfile
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import partial

from desktop_agent.app.doctor.browsers import BrowserAdvice
from desktop_agent.app.doctor.trial import Trial, describe, trial_on
from desktop_agent.app.parts.entry_points import build_part
from desktop_agent.desktop.backends import backend_name, hearing_shortcut, open_desktop, open_listener
from desktop_agent.desktop.private import PrivateDesktop
from desktop_agent.domain.catalogue import Hardware
from desktop_agent.domain.desktop import Desktop
from desktop_agent.domain.errors import AgentError, Unavailable
from desktop_agent.domain.keys import parse_stop_key
from desktop_agent.domain.parts import Setup
from desktop_agent.perception.observer import Observer
from desktop_agent.perception.pixels.reader import PixelReader
from desktop_agent.safety.desktop_lock import holding_desktop

_LEAST_FREE_BYTES = 1_000_000_000
_TRIALS = {"clicking": Trial.clicking, "typing": Trial.typing, "accessibility": Trial.accessibility}


@dataclass(frozen=True)
class Check:
    name: str
    ok: bool
    detail: str
    """What was found, or the fault and its fix."""


def check_up(setup: Setup, skip: Collection[str] = ()) -> list[Check]:
    """Skipping "clicking" leaves out all that opens a window or sends input."""
    checks = list(_current_desktop(setup, "clicking" not in skip))
    if "private_desktop" not in skip:
        checks += _private_desktop(with_trial="clicking" not in skip and not checks[0].ok)
    others = {"models": _models, "disk": _disk, "gpu": _gpu}
    return checks + [_tried(name, partial(check, setup)) for name, check in others.items() if name not in skip]


def can_run_tasks(checks: list[Check]) -> bool:
    """Either desktop will do, pixels can stand in for accessibility, and models download when they are needed."""
    ok = {check.name: check.ok for check in checks}
    takes_input = ok.get("clicking", False) and ok.get("typing", False)
    return ok["disk"] and (takes_input or (ok["display"] and ok["private_desktop"]))


def _tried(name: str, check: Callable[[], str]) -> Check:
    try:
        return Check(name, True, check())
    except AgentError as fault:
        return Check(name, False, str(fault))


def _current_desktop(setup: Setup, with_trial: bool) -> Iterator[Check]:
    with ExitStack() as stack:
        try:
            desktop = stack.enter_context(open_desktop())
            found = _capture(desktop)
        except AgentError as fault:
            yield Check("display", False, str(fault))
            return
        yield Check("display", True, found)
        if desktop.limits:
            yield Check("limits", False, " ".join(desktop.limits))
        if advice := " ".join(BrowserAdvice(desktop).about(*desktop.windows.stacked())):
            yield Check("browsers", False, advice)
        yield _tried("stop_key", partial(_listening, setup))
        if with_trial:
            yield from _trial(desktop, os.environ)


def _private_desktop(with_trial: bool) -> list[Check]:
    try:
        with PrivateDesktop((800, 600)) as private, open_desktop(private.environment) as desktop:
            trial = _trial(desktop, private.environment) if with_trial else []
    except AgentError as fault:
        return [Check("private_desktop", False, str(fault))]
    there = [Check(one.name, one.ok, f"On the private desktop: {one.detail}") for one in trial]
    return [Check("private_desktop", True, "It starts."), *there]


def _trial(desktop: Desktop, environment: Mapping[str, str]) -> list[Check]:
    try:
        with holding_desktop("a check-up", environment), trial_on(desktop, environment) as trial:
            return [_tried(name, partial(check, trial)) for name, check in _TRIALS.items()]
    except AgentError as fault:
        return [Check("clicking", False, str(fault))]


def _capture(desktop: Desktop) -> str:
    top = next((window for window in desktop.windows.stacked() if not window.minimized), None)
    Observer(desktop, PixelReader()).capture(top)
    return f"Capture works ({backend_name(os.environ)}): {', '.join(map(describe, desktop.screen.monitors()))}."


def _listening(setup: Setup) -> str:
    with (
        suppress(Unavailable, ValueError),
        hearing_shortcut(parse_stop_key(setup.settings.stop_key), lambda: None) as key,
    ):
        return f"The stop key is {key}. This desktop allows no recording, and no pause on input."
    with open_listener().listening(lambda event: None):
        return "The mouse and keyboard can be heard, for the stop key and for recording."


def _models(setup: Setup) -> str:
    in_use = [model for model in build_part("model", "catalogue", setup).models() if model.in_use]
    if missing := [model.name for model in in_use if not model.downloaded]:
        raise Unavailable(
            f"Not downloaded yet: {', '.join(missing)}; be online when a task first needs them,"
            " or bring them with `desktop-agent models load FOLDER`."
        )
    return f"Downloaded: {', '.join(model.name for model in in_use)}."


def _disk(setup: Setup) -> str:
    folder = next(one for one in (setup.folders.data, *setup.folders.data.parents) if one.exists())
    try:
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise Unavailable(f"{folder} cannot be written ({error.strerror}); set DESKTOP_AGENT_HOME.") from error
    free = shutil.disk_usage(folder).free
    if free < _LEAST_FREE_BYTES:
        raise Unavailable(f"Only {free / 1e6:.0f} MB is free in {folder}; free space or set DESKTOP_AGENT_HOME.")
    return f"{free / 1e9:.0f} GB is free."


def _gpu(setup: Setup) -> str:
    hardware: Hardware = build_part("model", "catalogue", setup).hardware
    if hardware.gpu:
        return f"{hardware.gpu}, with {hardware.gpu_memory_gb:.0f} GB."
    if hardware.note:
        raise Unavailable(hardware.note)
    return "There is none, and the default models need none."
