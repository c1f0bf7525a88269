"""What it means when a reading leaves some of a goal's words unused."""

import re
from collections.abc import Iterable

from desktop_agent.grounding.key_words import key_words
from desktop_agent.planning.reading.asides import is_a_statement
from desktop_agent.planning.reading.rules import ORDINAL

_NARROWING = re.compile(
    rf"\b(?:{ORDINAL}|only|others?|except|apart|between|twice|older|oldest|newer|newest|latest|earliest|largest|smallest"
    r"|cheapest|highest|lowest|previous|half|double|square root|same(?! (?:folder|place|directory)))\b",
    re.IGNORECASE,
)
_DEEDS = r"delete|remove|create|rename|copy|duplicate|move|sort|swap|merge|split|hide|print|compress|zip|round"
_SECOND_DEED = re.compile(rf"(?:^|, |\b(?:and|then|also) )(?:{_DEEDS})\b", re.IGNORECASE)
_FILLERS = key_words(
    "all also again already any anymore can could did do does done each else every everything everywhere exactly"
    " existing file folder directory document text note list line word entry cell row column table sheet spreadsheet"
    " workbook value number name get give go good got has have i'd i'm i've i'll it's just like make more must need new"
    " no now not off one open ought out over own away put really right say should show simply still sure them then"
    " they thing throughout too us use want we what whatever when where wherever which will would you write type enter"
    " add set change update correct fix read hold contain become call same whole bottom end longer but don't there's"
    " inside under onto down back item tack stick well instead empty blank his her their missing"
    " how much many everyone work calculate know tell"
)


def changes_the_meaning(clause: str, unused: str) -> bool:
    """Words that pick one thing of several, or ask for one more deed. A mere statement does neither."""
    return not is_a_statement(clause.strip()) and bool(_NARROWING.search(unused) or _SECOND_DEED.search(unused.strip()))


def are_unknown(unused: str, known: Iterable[str]) -> bool:
    """`known` are texts on the screen, such as the window's title."""
    return any(len(word) > 1 for word in key_words(unused) - _FILLERS - key_words(" ".join(known)))
