"""Sets up the point of redaction for one run."""

import logging
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from desktop_agent.app.worker.requests import RunRequest
from desktop_agent.domain.desktop import Launcher
from desktop_agent.domain.errors import BadInput
from desktop_agent.domain.policy import Decision, Policy
from desktop_agent.domain.secrecy import HIDDEN_MARK, NAMED_MARK, Secrecy, keeping, secrecy
from desktop_agent.domain.settings import Settings
from desktop_agent.domain.told_passwords import conceal


@contextmanager
def keeping_secrets() -> Iterator[None]:
    """Within it `secrecy()` is the run's, and what is logged passes through it."""
    make_record = logging.getLogRecordFactory()

    def redacted_record(*facts: Any, **more: Any) -> logging.LogRecord:
        record = make_record(*facts, **more)
        fault = traceback.format_exception(record.exc_info[1]) if record.exc_info and record.exc_info[1] else []
        record.msg = secrecy().redact("\n".join([record.getMessage(), "".join(fault)]).rstrip())
        record.args, record.exc_info = None, None
        return record

    logging.setLogRecordFactory(redacted_record)
    try:
        with keeping(Secrecy()):
            yield
    finally:
        logging.setLogRecordFactory(make_record)


def concealed(request: RunRequest, settings: Settings) -> RunRequest:
    """The request with marks for its passwords. Planners work on that; only the executor has the values."""
    secrets, is_told = secrecy(), not request.arguments  # A replay's goal is made of a table's values.
    if is_told and (mark := HIDDEN_MARK.search(request.goal)):
        raise BadInput(
            f'{mark[0]} stands for a password that was not kept; tell it again, or write: the secret "NAME".'
        )
    secrets.private_windows = settings.private_windows
    secrets.goal = conceal(request.goal, secrets)
    secrets.named = set(NAMED_MARK.findall(secrets.goal)) if is_told else set()
    return request.model_copy(update={"goal": secrets.goal})


def hide_denied_programs(policy: Policy, launcher: Launcher) -> None:
    """What no step may read is private too, or a planner would see it in a window that the run begins in."""
    names: list[str] = []
    for rule in policy.rules:
        if (
            rule.decision is Decision.DENY
            and not rule.target
            and (not rule.action or "read" in map(str.lower, rule.action))
        ):
            classes = [
                one for name in rule.program for found in launcher.find_all(name) for one in found.window_classes
            ]
            names += rule.window or [*rule.program, *classes]
    secrecy().private_windows = [*secrecy().private_windows, *(max(name.split("*"), key=len) for name in names)]
