"""A key that belongs to us in every program. It is registered, since a Space that went on would press a button."""

import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from ctypes import byref
from ctypes.wintypes import MSG

from desktop_agent.desktop.windows.api import win32
from desktop_agent.desktop.windows.input import key_for
from desktop_agent.domain.errors import Unavailable

_MASKS = {"alt": 1, "ctrl": 2, "shift": 4, "super": 8}
_NO_REPEAT, _HOTKEY_MESSAGE, _REMOVE = 0x4000, 0x312, 1
_OUR_ID, _MESSAGES_ONLY = 1, -3
_POLL_S = 0.05


def hold_key(chord: Sequence[str], pressed: Callable[[], None], until: threading.Event) -> None:
    """Raises Unavailable when the key cannot be had."""
    with claiming_key(chord, {}) as window:
        while not until.wait(_POLL_S):
            while win32().PeekMessageW(byref(MSG()), window, _HOTKEY_MESSAGE, _HOTKEY_MESSAGE, _REMOVE):
                pressed()


@contextmanager
def claiming_key(chord: Sequence[str], environment: Mapping[str, str]) -> Iterator[int]:
    """Within the block the key goes to this window. Raises Unavailable when it cannot be had."""
    *modifiers, key = chord
    masks = sum(map(_MASKS.__getitem__, modifiers), _NO_REPEAT)
    window = win32().CreateWindowExW(0, "STATIC", None, 0, 0, 0, 0, 0, _MESSAGES_ONLY, None, None, None)
    try:
        if not win32().RegisterHotKey(window, _OUR_ID, masks, key_for(key) & 0xFF):
            raise Unavailable(f'Another program has the key "{"+".join(chord)}"; choose another in Settings.')
        yield window
    finally:
        win32().UnregisterHotKey(window, _OUR_ID)
        win32().DestroyWindow(window)
