"""What "replace one word with another" means. It is the same for any document, however the change is then made."""

import re
from collections.abc import Sequence

_ENDINGS = r"(?:e?s|e?d|ing|ful|less|ly)"
_FIRST_UNSPACED_LETTER = "\u1100"
"""Korean, Chinese and Japanese come after it. Their words are not set off by spaces."""

Replacement = tuple[str, str]
"""A regular expression that minds case, in a form that Python, PCRE and ICU read alike, and the plain new text."""


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def word_replacements(old: str, new: str, exact_word: bool) -> list[Replacement]:
    """ "Colours" goes with "colour", but "category" not with "cat", nor "will" with "Will", nor 3.5 with 5."""
    takes_endings = old.islower() and not exact_word
    ending = f"{_ENDINGS}?" if takes_endings and old[-1].isalpha() else ""
    before = r"(?<!\w)(?<!\d[.,])" if _is_in_a_word(old[:1]) else ""
    after = rf"(?={ending}(?!\w|[.,]\d))" if _is_in_a_word(old[-1:]) else ""
    spellings = {capitalised(old): capitalised(new)} if old.islower() else {}
    found = [(before + literal(one) + after, other) for one, other in (spellings | {old: new}).items()]
    # What the first has put in must not be replaced again by the second.
    return found[::-1] if re.search(found[-1][0], found[0][1]) else found


def literal(text: str) -> str:
    return re.sub(r"[\\^$.|?*+()\[\]{}]", r"\\\g<0>", text)


def replaced(document: str, replacements: Sequence[Replacement]) -> str:
    for pattern, new in replacements:
        document = re.sub(pattern, new.replace("\\", r"\\"), document)
    return document


def is_plain(document: str, old: str, new: str, wanted: str) -> bool:
    """Whether a program's own Replace All gives the wanted text, whether or not it minds case."""
    return document.replace(old, new) == wanted == replaced(document, [(f"(?i){literal(old)}", new)])


def _is_in_a_word(letter: str) -> bool:
    return (letter.isalnum() or letter == "_") and letter < _FIRST_UNSPACED_LETTER
