"""Changes that start from the number which is there already: "by 2" is not "to 2"."""

import re
from decimal import Decimal

from desktop_agent.domain.planners import GiveUp
from desktop_agent.domain.wording import quoted
from desktop_agent.skills.programs.sums import result_of

SAY_THE_VALUE = 'say the new value instead, as in "set it to 5"'
_PLAIN_NUMBER = re.compile(r"-?(?:0|[1-9]\d{0,11})(?:\.\d{1,6})?")


def not_worked_out(words: str) -> GiveUp:
    return GiveUp(f"I cannot work out the change in {quoted(words, 100)}; {SAY_THE_VALUE}.")


def changed(held: str, change: str, place: str) -> str:
    """The new number. Raises GiveUp unless the old one is plain and the new one needs no rounding."""
    if not held and change.startswith("+"):
        held = "0"
    if not _PLAIN_NUMBER.fullmatch(held):
        raise GiveUp(f"{place} holds {quoted(held) if held else 'nothing'}, which is no plain number; {SAY_THE_VALUE}.")
    try:
        result = result_of(f"{held} {change}")
    except ZeroDivisionError:
        raise GiveUp("A number cannot be divided by zero.") from None
    text = f"{Decimal(result.numerator) / result.denominator:f}"
    if not _PLAIN_NUMBER.fullmatch(text):
        raise GiveUp(f"{held} {change} would have to be rounded; {SAY_THE_VALUE}.")
    return text
