"""Clauses that ask for nothing: a remark gives a reason, and a restraint says what must stay as it is."""

import re

from desktop_agent.domain.quotes import MARK
from desktop_agent.planning.reading.clauses import has_known_verb

_AS_IT_IS = (
    r"(?:alone|unchanged|untouched|intact|in place|the same|as[- ]is"
    r"|(?:exactly |just )?(?:as|where|how|the way) (?:it is|it was|they are|they were))"
)
_RESTRAINT = re.compile(
    rf"(?:leav|keep)(?:e|ing)? (?P<left>.+?) {_AS_IT_IS}"
    r"|(?:leav|keep)(?:e|ing)? (?P<kept>(?:all )?the (?:rest|others?)\b.*|everything else)"
    rf"|(?P<staying>.+?) (?:should |must |can )?(?:stays?|remains?|(?:is|are) (?:right|fine|correct)) {_AS_IT_IS}"
    r"|(?:do not|don['’]?t|without) (?:touch|chang|alter|edit|modify|affect)(?:e|ing)? (?P<untouched>.+)"
    r"|(?:do not|don['’]?t|without) (?P<deed>(?:submit|send|sav|publish|post|overwrit|clos|delet|mov)\w*(?: .+)?)"
    r"|(?:not|nothing) (?P<other>(?:the|this|that|my|last) .+|else)",
    re.IGNORECASE,
)
_NO_ONE_IN_PARTICULAR = re.compile(
    r"(?:all )?the (?:rest|others?(?: \w+)?)|(?:every|any)thing else|else", re.IGNORECASE
)
_IS = r"(?:is|are|was|were|has|have|had|did|does)(?:n['’]t)?|got|gave|came|went|keeps|looks|seems"
_STATES = re.compile(
    r"^(?:I|we|he|she|they|it|there|someone|somebody|because|since)\b"
    rf"|^(?:the|my|our|this|that|these|those|his|her|their|nothing|\w+['’]s) (?:\S+ ){{0,4}}?(?:{_IS}|[a-z]{{2,}}ed)\b"
    rf"|^\S+ (?:(?-i:[A-Z])\w+ )?(?:{_IS}|[a-z]{{2,}}ed (?:an?|the|up|in|out|\d+))\b",
    re.IGNORECASE,
)
_ASKS_TO_ACT_ON_IT = re.compile(
    r"(?:fix|correct|change|update|amend|do|sort) (?:it|that|this|them|those|(?:his|her|the) figure)"
    r"(?: all| out| everywhere| throughout| accordingly| up)*(?: in (?:here|th(?:e|is) \w+))?"
    r"|fix|correct|put (?:it|that) right|(?:fix|correct|update) the (?:file|list|note|sheet|spreadsheet|table)",
    re.IGNORECASE,
)
_ASKS = re.compile(
    r"\b(?:should|must|needs?|wants?|like|ought|ha(?:s|ve) to|to be|belongs?|can go|prefer|please|meant?"
    r"|instead|you)\b|\?",
    re.IGNORECASE,
)
_GIVES_A_VALUE = re.compile(rf"{MARK}|\d|@|\w\.\w")
_POINTS_BACK = re.compile(r"\b(?:it|its|that|them|those|his|her|their|him|one|other|there|same)\b", re.IGNORECASE)


def restraint_in(clause: str) -> str | None:
    """What must be spared or left undone. It is empty for "leave the rest alone", which goes without saying."""
    # "Leave the original" is more: it turns a move into a copy.
    if not (found := _RESTRAINT.fullmatch(clause)) or re.match(
        r"(?i)(?:leav|keep)\w* (?:it|them|the originals?)\b", clause
    ):
        return None
    words = found[found.lastindex or 0]
    return "" if _NO_ONE_IN_PARTICULAR.fullmatch(words) else words


def is_a_statement(clause: str) -> bool:
    return bool(_STATES.search(clause)) and not has_known_verb(clause) and not _ASKS.search(clause)


def is_a_remark(clause: str) -> bool:
    """A statement with a value in it may be an order: "the price is 4"."""
    return is_a_statement(clause) and not _GIVES_A_VALUE.search(clause)


def only_urges(clause: str) -> bool:
    """As "fix that" does, after a clause that said what is wrong."""
    return _ASKS_TO_ACT_ON_IT.fullmatch(clause) is not None


def points_back(clause: str) -> bool:
    return _POINTS_BACK.search(clause) is not None
