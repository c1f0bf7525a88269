"""Cuts a task into clauses, each of which starts with its verb."""

import re

from desktop_agent.domain.quotes import MARK
from desktop_agent.planning.reading.idioms import in_plain_order, in_plain_words

_VERBS = """
    accept activate add adjust align append apply book browse calculate call cancel change check choose clear click
    close collapse compute confirm continue convert copy create cut decrease delete deselect disable dismiss display
    divide do download drag drop duplicate empty enable enter erase exit expand export fill find focus format get give
    go hide highlight hit hover import increase indent input insert jump keep key launch leave load locate log look make
    mark maximize minimize move multiply name navigate open paste pick place point prepend press print push put quit
    read record redo refresh reload remove rename replace report reset rotate run save scroll search select send set
    show sign slide sort start store submit substitute subtract swap switch take tap tell tick toggle transfer trash
    turn type uncheck undo untick update use visit wait work write zoom
"""
_VERB = rf"(?:(?:double|right|left|middle|triple|ctrl|shift)[- ]?click|{'|'.join(_VERBS.split())}|what|how|which|who)"
_ADVERBS = r"(?:(?:and|then|also|next|now|finally|first|lastly|afterwards|after that|please|just),? )"
# A verb that stands alone before a comma is an item of a list: "tick Copy, Move and Print".
_STARTS_CLAUSE = rf"(?={_VERB}(?:, (?:please|thanks|\w+ you)|\s+(?!and\b)|[.!?]?$|[.;?] |, (?:then|but|I) |['’]s))"
_BOUNDARY = re.compile(
    rf"\s*[;\n]\s*|:\s+(?={_VERB} )|(?<=[^.\s][.!?])\s+(?=[A-Z]|{_VERB}\b|[\w-]+\.[a-z]+ )"
    r"|, (?:so )?go ahead and |,?\s+(?:and\s+)?"
    r"(?:then|after that|afterwards|finally),?\s+"
    rf"|(?:,\s*(?:and\s+)?|\s+(?:and|&)\s+)(?:also\s+)?{_STARTS_CLAUSE}"
    rf"|,\s+so\s+(?=(?:please|can you|could you|just|that \w+ can|{_VERB})\s"
    r"|(?!that|I |we )[a-z]+ (?:it|them|the|my)\b)"
    r"|,?\s+(?:and|but)\s+(?=please |don['’]?t |do not |leave )"
    r"|,\s+(?=please \w|don['’]?t |do not |not (?:the|this|that|my|last) )"
    r"|,?\s+and\s+(?=(?!(?:in|on|of|for|from|with|to|at|under|above|below|after|before)\b)[a-z]+ (?:it|them)\b)"
    r"|,?\s+(?=(?:leaving|without (?:touching|changing|altering)) (?:the (?:rest|other)|(?:every|any)thing else))"
    r"|,?\s+(?=because (?:I|we|it|they|he|she|the)\b)|,\s+(?=(?:I|we|it)(?:['’](?:m|ve|re|s)| (?:am|have|is|was)) )"
    rf"|,?\s+and\s+(?=(?:in|using|with|on|from) [^,]{{1,40}}, {_VERB}\b)"
)
_GREETING = r"(?:hi(?: there)?|hey|hello|ok(?:ay)?|oops|sorry|actually|quick (?:one|favou?r|question))"
_POLITE = re.compile(r"\b(?:can|could|would|will) you\b", re.IGNORECASE)
_PREAMBLE = re.compile(
    rf"^(?:\d+[.)]\s+|[-*•]\s+)?(?:{_ADVERBS}|{_GREETING}[,!] |(?:can|could|would|will) you "
    r"|i(?: want|['’]d like| would like| need)(?: you)? to |kindly |go ahead and |let['’]s |help me |try to )*",
    re.IGNORECASE,
)
_THANKS = r"(?:please|(?:many )?thanks(?: a lot| so much)?|thank you(?: very much)?|cheers)"
_COURTESY = re.compile(rf"(?:,?\s+(?:{_THANKS}|for me))+!?$|^(?:{_THANKS}|{_GREETING})!?$", re.IGNORECASE)
_SETTING = re.compile(r"^(?:in|on|using|with|for|from|under|inside|within|at)\s[^,]*$", re.IGNORECASE)
# After an opening, a word that takes an object is a verb, though it is not in the list.
_OPENING_AND_MORE = re.compile(
    r"(open .+?) and ((?!(?:all|both|in|on|of|for|from|with|to|at|only|not)\b)[a-z]+ (?:the|it|this|that)\b.*)", re.I
)
_BARE_VERB = re.compile(r"^(?:find|locate|look for|search)$", re.IGNORECASE)


def split_clauses(marked: str) -> list[str]:
    clauses: list[str] = []
    is_polite = False
    for piece in _BOUNDARY.split(in_plain_order(marked)):
        is_polite = is_polite or bool(_POLITE.search(piece))
        piece = _PREAMBLE.sub("", _without_full_stop(" ".join(piece.split())))
        if is_polite and piece.endswith("?"):  # It closes the request, and is no part of a name.
            piece, is_polite = piece.rstrip("? "), False
        piece = in_plain_words(_COURTESY.sub("", piece))
        if not piece or re.fullmatch(r"\d+[.)]?", piece):
            continue
        if clauses and _SETTING.match(clauses[-1]):
            clauses[-1] += f", {piece}"
        elif clauses and _BARE_VERB.match(clauses[-1]) and piece.lower().startswith(("click", "replace", "select")):
            clauses[-1] = piece  # "Find and click X" is one thing to do.
        elif both := _OPENING_AND_MORE.fullmatch(piece):
            clauses += both.groups()
        else:
            clauses.append(piece)
    return clauses


def split_list(marked: str) -> list[str]:
    return [part for part in re.split(r"\s*,\s+(?:and\s+)?|\s+and\s+|,(?=\D)", marked) if part.strip()]


def has_known_verb(clause: str) -> bool:
    return re.match(rf"{_VERB}\b", clause, re.IGNORECASE) is not None


def _without_full_stop(piece: str) -> str:
    return re.sub(rf"(?<=[^.\s])[.,]$|(?<={MARK})[!?]$|(?<=\.\w\w\w)[!?]$", "", piece)
