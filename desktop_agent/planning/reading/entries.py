"""Clauses that put a value somewhere, or ask for one."""

import re
from typing import Literal

from desktop_agent.domain.quotes import MARK, is_quoted
from desktop_agent.planning.reading.arithmetic import expression_in
from desktop_agent.planning.reading.clauses import split_list
from desktop_agent.planning.reading.intents import Calculate, Command, Enter, Find, Intent, ReplaceText, Value
from desktop_agent.planning.reading.rules import CELL, IN_SETTINGS, THE, Built, Context, Rules

rules = Rules()
_TYPE = r"(?:type|enter|write|input|put|key|insert|paste|fill in|place|record|note|jot)(?: in| down| out)?"
_TEXT_NOUN = (
    r"(?:(?:the|a|this|following|new|last|first|final) )*"
    r"(?:text|words?|line|sentence|phrase|number|value|string|formula|note|heading)"
)
_CARRIED = re.compile(
    r"it|that|them|this|(?:the|that|this) (?:result|answer|value|number|text|total|sum|figure|amount|product)", re.I
)
_DESCRIBED = re.compile(
    r"(?:the|that) (?:(?:first|last|second|third) (?:word|line)|.+) (?:of|from|for|shown|displayed|listed|given) .+"
    r"|(?:the|that) .+ (?:shown|displayed|listed|given)|\w+['’]s .+|what(?:ever)? .+",
    re.I,
)
_CASE = re.compile(r",? (?:in|using|as|with) (?:all )?(upper|lower|capital|small)(?:[- ]?case|s)?(?: letters)?\b", re.I)
_WHICH = r"(?:whole |entire |open |current |blank |empty |new )?"
DOCUMENT = rf"{THE}{_WHICH}(?:window|document|file|text|note|list|editor|page|contents?)"


def value_in(context: Context, words: str, may_describe: bool = True) -> Value | None:
    """None when more is said than a value: what follows a quotation must not be typed or dropped."""
    case: Literal["upper", "lower"] | None = None
    if re.search(MARK, words) and (manner := _CASE.search(words)):
        case = "upper" if manner[1].lower() in ("upper", "capital") else "lower"
        words = _CASE.sub("", words)
    words = re.sub(rf"^{_TEXT_NOUN}(?: (?:saying|that says|reading))?:? (?={MARK}|[\d=])|^: ?", "", words, flags=re.I)
    if is_quoted(words):
        return Value(context.quotes.plain(words), case=case)
    if _CARRIED.fullmatch(words):
        return Value("", "carried")
    if re.match(r"(?:it|that|them|the (?:result|answer)) (?:to|in|into|at|as|on) ", words):
        return None
    if may_describe and _DESCRIBED.fullmatch(words):
        return Value(context.quotes.shown(words), "screen")
    return None if re.search(MARK, words) and not words.startswith("=") else Value(context.quotes.shown(words))


@rules.on(
    r"(?:calculate|compute|work out|figure out|evaluate|find(?: out)?|do|solve|tell me|what(?: is|['’]?s| does| do)"
    r"|how much is)(?: what| how much)? (?P<words>.+)",
    r"(?P<words>(?:add|sum|total|subtract|take|multiply|divide|double|halve|square) .+)",
)
def _sum(context: Context, words: str) -> Built:
    expression = expression_in(context.quotes.plain(words))
    return Calculate(expression) if expression else None


@rules.on(
    rf"(?:replace|overwrite) (?:everything|all(?: of)? {DOCUMENT}|{DOCUMENT})(?: (?:in|of) {DOCUMENT})? "
    r"(?:with|by) (?P<what>.+)",
    rf"make {DOCUMENT} (?:say|read|contain)(?: only| just)? (?P<what>.+)",
)
def _rewrite(context: Context, what: str) -> Built:
    value = value_in(context, what)
    return Enter(value, place="whole") if value else None


_EVERY = r"(?:(?:every|each|all|any)(?: the)? )?(?:(?:occurrences?|instances?|mentions?|uses?) of )?(?:the words? )?"
_THROUGHOUT = rf"(?: (?:everywhere|throughout|all over))?(?:(?: in)? {DOCUMENT})?"


@rules.on(
    rf"(?:replace|swap|exchange) {_EVERY}(?P<old>.+?){_THROUGHOUT} (?:with|by|for) (?:the word )?"
    rf"(?P<new>.+?){_THROUGHOUT}",
    rf"substitute (?P<new>.+?) for {_EVERY}(?P<old>.+?){_THROUGHOUT}",
    rf"(?:change|turn|correct) (?=every |each |all |the word ){_EVERY}(?P<old>.+?) (?:to|into) "
    rf"(?P<new>.+?){_THROUGHOUT}",
    r"(?:change|turn|correct) (?P<old>.+?) (?:to|into) (?P<new>.+?) (?:everywhere|throughout)"
    rf"(?:(?: in)? {DOCUMENT})?",
)
def _replace(context: Context, old: str, new: str) -> Built:
    return ReplaceText(context.quotes.plain(old), context.quotes.plain(new))


@rules.on(
    rf"(?:add|append|{_TYPE}) (?P<what>.+?)(?P<line> (?:as|on) {THE}(?:new |own |separate )?(?:last |first )?line)?"
    rf" (?:to|at) the (?:very )?(?P<where>end|bottom|start|beginning|top)(?: of {DOCUMENT})?"
    r"(?P<after> (?:as|on) a (?:new )?line(?: of its own)?)?",
    rf"(?:add|{_TYPE}) (?P<what>.+?)(?P<line> (?:as|on) {THE}(?:new )?(?P<where>last|first|final|new) line)"
    rf"(?: of {DOCUMENT})?",
    rf"(?P<where>append|prepend) (?P<what>.+?)(?: to {DOCUMENT})?",
    rf"add (?P<what>a (?:new )?(?P<where>last|first|final|line)\b.*{MARK})(?: to {DOCUMENT})?",
)
def _extend(context: Context, what: str, where: str, line: str = "", after: str = "") -> Built:
    value = value_in(context, what)
    at_start = where.lower() in ("start", "beginning", "top", "first", "prepend")
    own_line = bool(line or after or re.search(r"\b(line|heading)\b", what) or where.lower() in ("top", "bottom"))
    return Enter(value, place="start" if at_start else "end", on_own_line=own_line) if value else None


@rules.on(
    r"(?:set|change|update|adjust|make|turn|increase|decrease|raise|lower|switch|correct) (?!up |.* so that )"
    r"(?P<control>.+?)"
    r"(?: from \S+)?(?: up| down)? to (?:be |say |read )?(?P<what>.+?)" + IN_SETTINGS,
    r"fill(?: in| out)? (?!the form\b)(?P<control>.+?) with (?P<what>.+)",
    rf"make (?:cell )?(?P<control>(?-i:{CELL})) (?:equal|say|read|contain|hold) (?P<what>.+)",
)
def _set(context: Context, control: str, what: str) -> Built:
    if re.fullmatch(rf"it|that|them|everything|the selection|(?:all )?{DOCUMENT}", control, re.IGNORECASE):
        is_words = not re.search(rf"{MARK}|\d", what)
        return Command(f"change {control} to {what}") if is_words else None
    first, *others = re.split(r"(?:,? and|,) (?=(?:\S+ ){1,4}(?:to|with) )", what)
    intents: list[Intent] = []
    for name, words in [(control, first), *(re.split(r" (?:to|with) ", other, maxsplit=1) for other in others)]:
        if not (value := value_in(context, words)):
            return None
        intents.append(Enter(value, context.quotes.phrase(name), "whole"))
    return intents


@rules.on(r"(?:clear|empty|blank)(?: out)? (?P<control>.+ (?:field|box|input)|(?:cell )?(?-i:" + CELL + "))")
def _clear(context: Context, control: str) -> Built:
    return Enter(Value(""), context.quotes.phrase(control), "whole")


@rules.on(rf"(?P<verb>{_TYPE}) (?P<rest>.+)", r"(?:type|enter|write)(?P<rest>: .+)")
def _type(context: Context, rest: str, verb: str = "type") -> Built:
    if verb.lower() not in ("type", "enter", "write") and not re.search(f"{MARK}| (?:in|into) ", rest):
        return None  # "Put it there" is not about typing.
    parts = split_list(rest)
    entries = [entry for part in parts if (entry := _entry(context, part)) and entry.control]
    if len(entries) == len(parts) > 1:
        return entries
    if len(re.findall(MARK, rest)) > 1 and len(parts) > 1:
        return None
    return _entry(context, rest)


def _entry(context: Context, words: str) -> Enter | None:
    if labelled := re.fullmatch(
        rf"{THE}(?!{_TEXT_NOUN} )((?:[a-z]+ ){{1,3}})({MARK})(?: (?:in|into) .+)?", words, re.I
    ):
        return Enter(Value(context.quotes.plain(labelled[2])), labelled[1].strip())
    if coded := re.fullmatch(rf"(?:the|my) (?!{_TEXT_NOUN} )((?:[a-z]+ ){{1,2}})([A-Z]{{3,}}\d[A-Z\d]*)", words):
        return Enter(Value(coded[2]), coded[1].strip())
    joints = list(re.finditer(r" (?:into|in|as|for|to|under|inside) (?!(?:all )?(?:upper|lower|capital))", words, re.I))
    first_quote = re.search(MARK, words)
    if first_quote and not _DESCRIBED.fullmatch(words):
        joints = [joint for joint in joints if joint.start() >= first_quote.end()][:1]
    else:  # In unquoted text, only these words can lead to a place.
        into = [joint for joint in joints if joint[0].lower() == " into "]
        joints = into[-1:] or [joint for joint in joints if _is_place(joint[0].strip(), words[joint.end() :])][-1:]
    what, control = (words[: joints[0].start()], words[joints[0].end() :]) if joints else (words, "")
    if manner := _CASE.search(control):
        what, control = what + manner[0], _CASE.sub("", control)
    value = value_in(context, what, may_describe=bool(control))
    if re.search(r"\b(?:end|top|bottom|start|beginning|line)\b", control):
        return None
    is_document = re.fullmatch(rf"{DOCUMENT}|it|a new \w+", control, re.I)
    return Enter(value, "" if is_document else context.quotes.phrase(control)) if value else None


def _is_place(joint: str, words: str) -> bool:
    names_control = re.search(rf"\b(?:field|box|bar|cell|area|input|textbox|document)\b|^{CELL}$|^{MARK}$", words)
    return bool(
        names_control or (joint == "in" and re.match(r"the |[A-Z]", words)) or (joint == "as" and words[:4] == "the ")
    )


@rules.on(
    r"(?P<what>(?:what|which|who|when|where|how)\b.+)",
    r"(?:read(?: out| back| me| off)?|tell me|report|give me|show me|say|find out|let me know|check(?= wh| how))"
    r" (?P<what>.+?)(?: back| out| to me)?",
)
def _question(context: Context, what: str) -> Built:
    return Find(context.quotes.shown(what).rstrip("?"))


@rules.on(r"(?:find|locate|look up|look for|get|take|note|copy|grab) (?P<what>(?:the |\w+['’]s ).+)")
def _find(context: Context, what: str) -> Built:
    return Find(context.quotes.shown(what), is_question=False)
