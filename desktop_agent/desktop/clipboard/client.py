"""The clipboard of a Desktop. The keeper does the work, and is started on first use."""

import json
import subprocess
import sys
import threading
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from desktop_agent.desktop.processes import APART
from desktop_agent.domain.errors import Unavailable


class KeptClipboard:
    def __init__(self, system: str, environment: Mapping[str, str]) -> None:
        """`system` names the back end's package, whose `clipboard` module has the store."""
        self._command = [sys.executable, "-P", "-m", "desktop_agent.desktop.clipboard.keeper", system]
        self._environment = dict(environment)
        self._keeper: subprocess.Popen[bytes] | None = None
        self._is_borrowed = False

    @contextmanager
    def borrowed(self) -> Iterator[bool]:
        if self._is_borrowed:
            yield True
            return
        if not self._keeper:
            pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
            self._keeper = subprocess.Popen(
                self._command, stdin=pipe, stdout=pipe, stderr=nowhere, env=self._environment, **APART
            )
        self._is_borrowed = bool(self._ask("borrow"))
        try:
            yield self._is_borrowed
        finally:
            self._is_borrowed = False
            self._ask("give_back")

    def paste(self, text: str, formats: Mapping[str, bytes], pasting: Callable[[], None]) -> bool:
        self._offer(text, formats)
        pasting()
        return bool(self._ask("await_paste"))

    def text_after(self, copying: Callable[[], None], patience_s: float = 0) -> str | None:
        self._offer("", {})
        copying()
        text: str | None = self._ask("await_copy", patience_s)
        return text and text.replace("\r\n", "\n").removesuffix("\0")  # Some programs hand over C's end mark.

    def formats(self, names: Sequence[str]) -> Mapping[str, bytes]:
        found = self._ask("formats", list(names)) if names else None
        return {name: b64decode(data) for name, data in (found or {}).items()}

    def close(self) -> None:
        if keeper := self._keeper:
            self._keeper = None
            for pipe in filter(None, (keeper.stdin, keeper.stdout)):
                with suppress(OSError):
                    pipe.close()
            threading.Thread(target=keeper.wait, daemon=True).start()

    def _offer(self, text: str, formats: Mapping[str, bytes]) -> None:
        encoded = {name: b64encode(data).decode() for name, data in formats.items()}
        if not (self._is_borrowed and self._ask("offer", text, encoded)):
            raise Unavailable("The clipboard stopped answering; close any program that hangs, and try again.")

    def _ask(self, *request: object) -> Any:
        if not (self._keeper and self._keeper.stdin and self._keeper.stdout):
            return None
        try:
            self._keeper.stdin.write(json.dumps(request).encode() + b"\n")
            self._keeper.stdin.flush()
            return json.loads(self._keeper.stdout.readline())
        except (OSError, ValueError):
            self.close()
            return None
        except BaseException:  # The answer would pass for the next one. The keeper puts the contents back by itself.
            self.close()
            raise
