"""Key names, the same on every system."""

import re
import sys
from typing import Literal, get_args

Modifier = Literal["ctrl", "alt", "shift", "super"]
MODIFIERS: tuple[Modifier, ...] = get_args(Modifier)
NAMED_KEYS = frozenset(
    {"enter", "tab", "escape", "space", "backspace", "delete", "insert", "home", "end", "pageup", "pagedown"}
    | {"up", "down", "left", "right", "menu"}
    | {f"f{number}" for number in range(1, 25)}
)
_SPELLINGS = {
    "control": "ctrl", "ctl": "ctrl", "strg": "ctrl", "primary": "ctrl", "option": "alt",
    "win": "super", "windows": "super", "meta": "super",
    **dict.fromkeys(("cmd", "command"), "ctrl" if sys.platform == "darwin" else "super"),  # A Mac's ctrl is Cmd.
    "return": "enter", "esc": "escape", "del": "delete", "ins": "insert", "spacebar": "space",
    "pgup": "pageup", "pgdn": "pagedown", "pgdown": "pagedown", "plus": "+", "minus": "-", "equal": "=", "comma": ",",
}  # fmt: skip
_ONLY_SELECTING = frozenset({"ctrl+a", "ctrl+c", "ctrl+f", "ctrl+l", "ctrl+shift+space"})
_MOVING = frozenset({"tab", "left", "right", "up", "down", "home", "end", "pageup", "pagedown", "escape"})


def parse_chord(words: str) -> tuple[str, ...]:
    """Turn "Control-Shift+S" into ("ctrl", "shift", "s"). Raises ValueError on a name that is no key."""
    joined = re.sub(r"\b(page|back|space)[ _](?=up|down|space|bar)|\barrow\b", r"\1", words.lower()).strip()
    names = [_SPELLINGS.get(name, name) for name in re.findall(r"\s*(\w+|\S)\s*[+-]?", joined)]
    if not names:
        raise ValueError("no key is named")
    *held, key = names
    for name in held:
        if name not in MODIFIERS:
            raise ValueError(f'"{name}" is not one of {", ".join(MODIFIERS)}')
    if len(key) > 1 and key not in NAMED_KEYS and key not in MODIFIERS:
        raise ValueError(f'"{key}" is not a key')
    return (*(name for name in MODIFIERS if name in held), key)


def parse_stop_key(words: str) -> tuple[str, ...]:
    """Like `parse_chord`, and refuses what ordinary typing would press or a layout would rename."""
    *held, key = chord = parse_chord(words)
    if key in MODIFIERS or not (set(held) - {"shift"} or re.fullmatch(r"f\d+", key)):
        raise ValueError("it must be a function key, or a key with ctrl, alt or super")
    if "shift" in held and len(key) == 1 and not key.isalpha():
        raise ValueError(f'shift turns "{key}" into another sign')
    return chord


def only_moves(keys: str) -> bool:
    """Whether the chord moves the focus, the caret or the selection, and changes nothing."""
    *held, key = keys.split("+")
    return keys in _ONLY_SELECTING or (key in _MOVING and not {"alt", "super"} & set(held))
