"""The core's sentences are "cause; fix". A fix that needs a terminal is of no use in the window."""

import re

_IN_THE_WINDOW = {
    "--endpoint": "the address",
    " (--private)": "",
    "use --private": "use a private desktop",
    "; --private": "; a private desktop",
    "`desktop-agent explore APP`": "exploring a program",
    " or add --overwrite": "",
}
_IGNORING = re.compile(r"add --ignore .+? to leave (it|them) out")
_FIX_FOR_A_TERMINAL = re.compile(r"; [^;]*?(?:(?<= )--[a-z]{3}|`desktop-agent |`keyring )[^;]*?\.(?= [A-Z]|$)")


def for_the_window(sentence: str) -> str:
    sentence = _IGNORING.sub(r"have \1 left out", sentence)
    for words, plain in _IN_THE_WINDOW.items():
        sentence = sentence.replace(words, plain)
    return _FIX_FOR_A_TERMINAL.sub(".", sentence)
