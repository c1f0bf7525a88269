"""Keeps a key from the programs, while a listener still hears it."""

import os
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from importlib import import_module

from desktop_agent.desktop.backends import backend_name
from desktop_agent.domain.errors import Unavailable

_RETRY_S = 0.25


@contextmanager
def withholding_key(chord: Sequence[str], environment: Mapping[str, str] | None = None) -> Iterator[None]:
    """Only one program can have a key. Another agent that has it withholds it too, and it is taken over after that."""
    environment = os.environ if environment is None else environment
    backend = backend_name(environment)
    if backend not in ("x11", "windows"):
        yield
        return
    hotkey = import_module(f"desktop_agent.desktop.{backend}.hotkey")
    was_tried, done = threading.Event(), threading.Event()

    def withhold() -> None:
        while not done.is_set():
            with suppress(Unavailable), hotkey.claiming_key(chord, environment):
                was_tried.set()
                done.wait()
            was_tried.set()
            done.wait(_RETRY_S)

    thread = threading.Thread(target=withhold, name="withheld key", daemon=True)
    thread.start()
    with ExitStack() as stack:
        stack.callback(thread.join, 5)
        stack.callback(done.set)
        was_tried.wait(5)
        yield
