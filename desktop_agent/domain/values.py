"""Whether a field holds the value that it was given, though perhaps in its own format."""

import re
import unicodedata
from decimal import Decimal

_PLAIN_NUMBER = re.compile(r"[-+]?\d+(?:[.,]\d+)?")
_DRESSED_NUMBER = re.compile(r"(?P<before>[^\d.,]*)(?P<digits>\d(?:[\d.,'’\s]*\d)?)(?P<after>[^\d.,]*)")
_GROUPED = r"[1-9]\d{{0,2}}(?:[{groups}'’\s]\d{{3}})+(?:[{point}]\d+)?|\d+(?:[{point}]\d+)?"
_FEWEST_MASKED_DIGITS = 4
_MASK_SIGNS = frozenset(" \u00a0\u202f()-/_")


def is_same_value(given: str, held: str, is_a_number_field: bool = False) -> bool:
    """A mask may add its signs, and a number its groups, decimals and currency. Nothing may be lost or changed."""
    given, held = (unicodedata.normalize("NFC", text).strip() for text in (given, held))
    if given == held:
        return True
    if _PLAIN_NUMBER.fullmatch(given) and Decimal(given.replace(",", ".")) in numbers_in(held, is_a_number_field):
        return is_a_number_field or not re.match(r"\+|0\d", given) or held.startswith(given)
    return _is_masked(given, held)


def numbers_in(text: str, may_have_a_unit: bool) -> set[Decimal]:
    """What it means with a decimal point, and what with a decimal comma."""
    if not (found := _DRESSED_NUMBER.fullmatch(text)):
        return set()
    dress = (found["before"] + found["after"]).replace("−", "-")
    if not may_have_a_unit and any(unicodedata.category(sign) not in ("Sc", "Zs") for sign in dress.replace("-", "")):
        return set()
    sign = "-" if "-" in dress else ""
    return {
        Decimal(sign + re.sub(rf"[^\d{point}]", "", found["digits"]).replace(point, "."))
        for point, groups in (".,", ",.")
        if re.fullmatch(_GROUPED.format(point=point, groups=groups), found["digits"])
    }


def _is_masked(given: str, held: str) -> bool:
    if sum(map(str.isdigit, given)) < _FEWEST_MASKED_DIGITS or held.startswith("-") != given.startswith("-"):
        return False
    rest = given
    for letter in held:
        if rest.startswith(letter):
            rest = rest[1:]
        elif letter not in _MASK_SIGNS:
            return False
    return not rest
