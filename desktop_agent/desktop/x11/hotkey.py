"""A key that belongs to us in every program. It is grabbed, since a Space that went on would press a button."""

import os
import select
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from Xlib import X
from Xlib.display import Display
from Xlib.error import CatchError, ConnectionClosedError

from desktop_agent.desktop.x11.connection import connection
from desktop_agent.desktop.x11.keymap import MODIFIER_MASKS, keysym_of
from desktop_agent.domain.errors import Unavailable

_LOCKS = (0, X.LockMask, X.Mod2Mask, X.LockMask | X.Mod2Mask)
_POLL_S = 0.25
_LONGEST_PRESS_S = 3.0


def hold_key(chord: Sequence[str], pressed: Callable[[], None], until: threading.Event) -> None:
    """Raises Unavailable when the key cannot be had."""
    with claiming_key(chord, os.environ) as display:
        while not until.is_set():
            select.select([display], [], [], _POLL_S)
            while display.pending_events():
                if display.next_event().type == X.KeyPress:
                    pressed()


@contextmanager
def claiming_key(chord: Sequence[str], environment: Mapping[str, str]) -> Iterator[Display]:
    """Within the block the key goes to this connection. Raises Unavailable when it cannot be had."""
    try:
        with connection(environment) as display:
            keycode = _grab(display, chord)
            yield display
            # A key that is still down would repeat into the program.
            deadline = time.monotonic() + _LONGEST_PRESS_S
            while display.query_keymap()[keycode // 8] >> keycode % 8 & 1 and time.monotonic() < deadline:
                time.sleep(0.02)
            display.screen().root.ungrab_key(X.AnyKey, X.AnyModifier)
            display.sync()
    except (ConnectionClosedError, OSError) as error:
        raise Unavailable("The display cannot be reached; check DISPLAY.") from error


def _grab(display: Display, chord: Sequence[str]) -> int:
    *modifiers, key = chord
    if not (keycode := display.keysym_to_keycode(keysym_of(key))):
        raise Unavailable(f'This keyboard has no key "{key}"; choose another in Settings.')
    refusal, mask = CatchError(), sum(mask for name, mask in MODIFIER_MASKS.items() if name in modifiers)
    for locks in _LOCKS:
        display.screen().root.grab_key(keycode, mask | locks, False, X.GrabModeAsync, X.GrabModeAsync, onerror=refusal)
    display.sync()
    if refusal.get_error():
        raise Unavailable(f"Another program uses {'+'.join(chord)}; choose another key in Settings.")
    return int(keycode)
