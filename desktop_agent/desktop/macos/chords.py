"""Shortcuts are written as on Windows and Linux. These are the Mac's keys for them."""

from collections.abc import Callable, Sequence

_MODIFIERS = {"ctrl": "command", "super": "ctrl", "alt": "option"}
_OTHER_KEYS = {
    "ctrl+home": "command+up", "ctrl+end": "command+down",
    "ctrl+shift+home": "command+shift+up", "ctrl+shift+end": "command+shift+down",
    "shift+home": "command+shift+left", "shift+end": "command+shift+right",
    "ctrl+left": "option+left", "ctrl+right": "option+right", "ctrl+backspace": "option+backspace",
    "ctrl+shift+left": "option+shift+left", "ctrl+shift+right": "option+shift+right",
    "ctrl+tab": "ctrl+tab", "ctrl+shift+tab": "ctrl+shift+tab",
    "alt+tab": "command+tab", "alt+shift+tab": "command+shift+tab",
    "ctrl+y": "command+shift+z", "ctrl+h": "command+option+f", "alt+f4": "command+w",
}  # fmt: skip
"""Where Cmd in place of Ctrl would do something else: Cmd+H hides the program."""
_IN_TEXT = {"home": ("command", "left"), "end": ("command", "right")}
"""Home and End only scroll, and leave the caret. Outside text, Cmd+Left would take a browser back a page."""


def mac_chord(keys: Sequence[str], is_editing_text: Callable[[], bool]) -> Sequence[str]:
    if len(keys) == 1 and keys[0] in _IN_TEXT and is_editing_text():
        return _IN_TEXT[keys[0]]
    if other := _OTHER_KEYS.get("+".join(keys)):
        return other.split("+")
    return [_MODIFIERS.get(key, key) for key in keys]
