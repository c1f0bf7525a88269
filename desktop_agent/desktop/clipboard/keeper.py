"""The process that holds the person's clipboard while we use it, and puts it back even if we are killed.

It takes one JSON request a line and answers each. On X11 and Wayland it then stays until something else is copied.
"""

import json
import sys
import time
from base64 import b64decode, b64encode
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import Any, Generic, TypeVar

from desktop_agent.desktop.clipboard.store import Contents, Store

T = TypeVar("T")

_PASTE_S = 2.0
_COPY_S = 0.6
_POLL_S = 0.005


class Keeper(Generic[Contents]):
    def __init__(self, store: Store[Contents]) -> None:
        self._store = store
        self._saved: Contents | None = None
        self._is_changed = False
        self._is_paste_due = False
        self._left: str | None = None
        """The text that we left on the clipboard; None while a copy is under way."""

    def borrow(self) -> bool:
        self._saved, self._is_changed = self._store.contents(), False
        return True

    def offer(self, text: str, formats: dict[str, str]) -> bool:
        self._is_changed, self._left = True, text or None
        self._store.put(self._store.transient(text, {name: b64decode(data) for name, data in formats.items()}))
        self._is_paste_due = bool(text or formats)
        return True

    def await_paste(self) -> bool:
        self._is_paste_due = False
        return bool(_awaited(lambda: self._store.is_taken or None, _PASTE_S))

    def await_copy(self, patience_s: float) -> str | None:
        self._left = _awaited(self._store.text, max(_COPY_S, patience_s))
        return self._left

    def formats(self, names: list[str]) -> dict[str, str]:
        found = {name: b64encode(data).decode() for name in names if (data := self._store.data(name))}
        if len(names) > 1:  # LibreOffice's text is another once its link has been fetched.
            self._left = self._store.text()
        return found

    def give_back(self) -> None:
        if self._is_paste_due:
            self.await_paste()  # After a stop, keys that are still on their way would paste the person's contents.
        if self._saved is not None and self._is_changed and not self._has_person_copied():
            self._store.put(self._saved)
        self._saved = None

    def end(self) -> None:
        self.give_back()
        self._store.wait_until_replaced()

    def _has_person_copied(self) -> bool:
        with suppress(OSError):
            return self._left is not None and self._store.text() not in (None, self._left)
        return False


def _awaited(look: Callable[[], T], timeout_s: float) -> T:
    deadline = time.monotonic() + timeout_s
    while (found := look()) is None and time.monotonic() < deadline:
        time.sleep(_POLL_S)
    return found


def serve(keeper: Keeper[Any]) -> None:
    try:
        for line in sys.stdin:
            name, *arguments = json.loads(line)
            try:
                answer = getattr(keeper, name)(*arguments)
            except OSError:
                answer = None
            sys.stdout.write(json.dumps(answer) + "\n")
            sys.stdout.flush()
    finally:
        keeper.end()


if __name__ == "__main__":
    serve(Keeper(import_module(f"desktop_agent.desktop.{sys.argv[1]}.clipboard").open_store()))
