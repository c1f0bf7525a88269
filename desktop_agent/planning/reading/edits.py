"""Works out what a known text should become. A clause is read whole or not at all."""

import re
from collections.abc import Callable, Iterator, Sequence

from desktop_agent.domain.planners import GiveUp
from desktop_agent.domain.quotes import MARK, Quotes, is_quoted
from desktop_agent.grounding.key_words import key_words
from desktop_agent.planning.reading.passages import AFTER, BEFORE, LINE, Passage, Text
from desktop_agent.planning.reading.rules import COUNT, count_of
from desktop_agent.skills.text.passages import capitalised

_MOST_WORDS = 30
_ADD = r"(?:add|append|insert|put|type|write|stick|tack|place|enter)"
_CHANGE = r"(?:replace|change|swap|switch|correct|fix|update|turn|rename|rewrite|edit|overwrite|bump|raise|lower)"
_DELETE = r"(?:delete|remove|erase|drop|strike|strip|cut|cross|scratch|take|get rid of|clear)(?: out| off)?"
_DOCUMENT = r"(?:(?:the|this|my|our|that) (?:[\w-]+ )?(?:window|file|document|list|text|notes?|config|letter|log)|here)"
_AS_A_LINE = r"(?:,? (?:as|on) (?:a|its) (?:new |own |separate )?line(?: of its own)?)"
_WORD, _NOT = r"[^\s,]+", "instead of|in place of|rather than|not"
_SAYING = r"(?:saying|that says|that reads|reading|with)"
_NOUN = rf"(?:(?:the|a|an|another|one more) )?(?:new )?(?:words?|text|phrase|name|{LINE})(?: {_SAYING})?:? "
_EDGE = r"(?:at|to|on|onto) the (?:very )?(?P<edge>end|bottom|start|beginning|top|front)"
_BESIDE = rf"(?:right |just |directly |immediately )?(?:(?P<after>{AFTER})|{BEFORE})"
_DESCRIBES = re.compile(
    r"[,;]|^(?:it|that|them|the|an?)\b|\b(?:but|only|not|except|and|where|when|because|so|everywhere|throughout)\b"
    r"|\b(?:in|on|at|from|of|for) (?:the|this|my|line|all|every)\b",
    re.IGNORECASE,
)
_SIGNS = {"semicolon": ";", "comma": ",", "full stop": ".", "period": ".", "colon": ":", "question mark": "?",
          "exclamation mark": "!", "exclamation point": "!", "blank line": "", "empty line": ""}  # fmt: skip
_CASES: dict[str, Callable[[str], str]] = {
    "upper": str.upper,
    "capital": str.upper,
    "caps": str.upper,
    "lower": str.lower,
}
_CASE = r"(?:all )?(?P<case>upper|lower|capital|caps)(?:[- ]?case|s| letters)?"
_SETTING = re.compile(
    r"\s*(?P<key>[^\W\d][\w .-]*?)\s*(?:=|:\s)\s*(?P<quote>[\"']?)(?P<value>.*?)(?P=quote)[,;]?\s*(?:\s#.*)?"
)

Editor = Callable[..., str | None]
_EDITORS: list[tuple[str, Editor]] = []


def edited(clause: str, text: str, name: str = "") -> str | None:
    """`name` is the document's, which the clause may mention. Raises GiveUp if a place in it is ambiguous."""
    quotes = Quotes(clause)
    if len(quotes.marked.split()) > _MOST_WORDS:
        return None
    document = rf"(?:{_DOCUMENT}|{re.escape(name)})" if name else _DOCUMENT
    marked = re.sub(
        rf"(?i)^in {document},? |,? (?:in|from|off(?: of)?|out of|of|on) {document}(?=$|,| (?:to|with|from) )",
        "",
        quotes.marked,
    )
    marked = re.sub(r"(?i),? (?:everywhere|throughout|all the way through)$", "", marked)
    ambiguity = None
    for request, within in _scopes(marked, Text(text, quotes)):
        try:
            results = (
                editor(within, **groups) for pattern, editor in _EDITORS for groups in _readings(pattern, request)
            )
            if (result := next((one for one in results if one is not None), None)) is not None:
                return result
        except GiveUp as question:  # A narrower scope may settle it.
            ambiguity = question
    if ambiguity:
        raise ambiguity
    return None


def _scopes(clause: str, text: Text) -> Iterator[tuple[str, Text]]:
    """The clause as it is, and then without each phrase that may say which lines it is about."""
    yield clause, text
    for joint in re.finditer(r"(?:^|,? (?:but )?(?:only |just )?)(?:in|on|from|under|within|of|for) ", clause, re.I):
        tail = clause[joint.end() :]
        for end in [*re.finditer(rf",? (?=(?:to|with|from|{_ADD}|{_CHANGE}|{_DELETE}|set|make) )", tail), None]:
            place, rest = (tail[: end.start()], tail[end.end() :]) if end else (tail, "")
            place = place.removesuffix(" only")
            if lines := text.section(place) or text.lines_named(place):
                yield f"{clause[: joint.start()]} {rest}".strip(), Text(text.text, text.quotes, lines)


def _readings(pattern: str, clause: str) -> Iterator[dict[str, str]]:
    """A joint such as "to" may stand in the old words too, so the shortest and the longest first part are tried."""
    for variant in dict.fromkeys([pattern, pattern.replace(".+?", ".+", 1)]):
        if found := re.fullmatch(variant, clause, re.IGNORECASE):
            yield {name: words for name, words in found.groupdict().items() if words is not None}


def _on(*patterns: str) -> Callable[[Editor], Editor]:
    def register(editor: Editor) -> Editor:
        _EDITORS.extend((pattern, editor) for pattern in patterns)
        return editor

    return register


@_on(
    rf"(?:{_CHANGE}|set|increase|decrease|reduce|move) (?P<key>.+?) from (?P<old>.+?) to (?P<new>.+)",
    rf"(?:{_CHANGE}|set) (?P<key>.+?) to (?P<new>.+?),? (?:from|instead of|not) (?P<old>.+)",
)
def _change_from(text: Text, key: str, old: str, new: str) -> str | None:
    wanted, places = _name_words(text.quotes.plain(key)), text.places_of(old)
    lines = text.lines_named(key) if re.search(LINE, key) else []
    named = [one for one in places if text.line_of(one) in lines or wanted <= _name_words(text.of(text.line_of(one)))]
    exact = [one for one in named if _key_of(text.of(text.line_of(one))) == wanted]
    found = exact or named or (places if len(places) == 1 and not lines else [])
    return _with(text, text.only(found, old), _value(text, new))


@_on(rf"(?P<verb>set|make|increase|decrease|reduce|{_CHANGE}) (?P<key>.+?) (?:to(?: be)?|=) (?P<new>.+)")
def _set_value(text: Text, verb: str, key: str, new: str) -> str | None:
    """In "retries = 3", "change retries to 5" means the value; "change retries to attempts" does not."""
    wanted, value = _name_words(text.quotes.plain(key)), _value(text, new)
    is_about_value = verb.lower() in ("set", "update") or re.match(r"(?i)the (?!word)", key)
    is_a_value = re.search(r"(?i)\d|^(?:true|false|yes|no|on|off)$", value or "")
    if not wanted or verb.lower() in ("rename", "replace") or not (is_about_value or is_a_value):
        return None
    settings = [(line, _SETTING.fullmatch(text.of(line))) for line in text.lines if _key_of(text.of(line)) == wanted]
    places = [Passage(line.start + one.start("value"), line.start + one.end("value")) for line, one in settings if one]
    return _with(text, text.only(places, key), value)


@_on(
    rf"(?:make|put|turn|change|convert|write) (?P<what>.+?) (?:(?:to|into|in) )?{_CASE}",
    r"(?P<case>upper|lower)[- ]?case (?P<what>.+)",
)
def _change_case(text: Text, what: str, case: str) -> str | None:
    return _with(text, text.lines_named(what) or text.words_named(what), _CASES[case.lower()])


@_on(r"(?:swap|switch|exchange) (?P<one>.+?)(?: (?:with|and) (?P<other>.+?))??(?: a?round| over)?")
def _swap(text: Text, one: str, other: str = "") -> str | None:
    lines = text.lines_named(f"{one} and {other}" if other else one)
    if len(lines) != 2:
        return None
    return _with(text, lines, lambda old: text.of(lines[old == text.of(lines[0])]))


@_on(
    rf"{_CHANGE} (?P<old>.+?) (?:with|to(?: say| read)?|into|by|for|so (?:that )?it (?:says|reads)) (?P<new>.+)",
    r"make (?P<old>.+?) (?:say|read) (?P<new>.+)",
    r"(?P<old>.+?) (?:should|must|needs to|has to) (?:say|read|be|become) (?P<new>.+?)(?: instead)?",
    rf"(?:I|it) (?:\w+ )?(?:typed|typing|wrote|writing|put|says) (?P<old>{_WORD}),? (?:{_NOT}) (?P<new>{_WORD})",
    rf"(?:use|write|.+ (?:is|be|called|spelled|spelt)) (?P<new>{_WORD}),? (?:{_NOT}) (?P<old>{_WORD})",
    rf"I(?:['’]ve| have)? (?:spelt|spelled|misspelled|typed|written) (?P<new>{_WORD}) as (?P<old>{_WORD})",
)
def _replace(text: Text, old: str, new: str) -> str | None:
    lines = text.lines_named(old) if re.search(rf"(?i)\b{LINE}s?\b", old) else []
    if (value := _value(text, new)) is None or lines:
        return _with(text, lines, value)
    said = text.quotes.plain(old)
    keeps_capital = not is_quoted(new) or is_quoted(old)
    return _with(
        text,
        text.words_named(old),
        lambda was: capitalised(value) if keeps_capital and was[0].isupper() and was not in said else value,
    )


@_on(
    rf"(?:empty|clear|wipe)(?: out)? {_DOCUMENT}(?: completely| out)?",
    rf"{_DELETE} (?:everything|all(?: of)? the text)",
)
def _empty(text: Text) -> str | None:
    return "" if text.lines == Text(text.text, text.quotes).lines else _with_rows(text, text.lines, None, [])


@_on(rf"{_DELETE} (?P<what>.+?)(?: out| off)?")
def _delete(text: Text, what: str) -> str | None:
    if not re.match(r"(?i)the words? ", what) and (lines := text.lines_named(what)):
        return _with_rows(text, lines, None, [])
    places = text.words_named(what)
    if not re.match(r"(?i)(?:every|each|all|any|both) ", what):
        text.only(places, what)
    return _with(text, [_with_a_space(text, one) for one in places], "")


@_on(
    rf"{_ADD} (?P<new>.+?)(?: on)? {_EDGE} of (?P<where>.+)",
    rf"{_EDGE} of (?P<where>.+?),? {_ADD} (?P<new>.+)",
    r"(?P<edge>append|prepend) (?P<new>.+?) to (?P<where>.+)",
    r"(?P<edge>end|start|begin|prefix) (?P<where>.+?) with (?P<new>.+)",
)
def _extend_line(text: Text, new: str, edge: str, where: str) -> str | None:
    value, at_end = _value(text, new), edge.lower() in ("end", "bottom", "append")
    if value is None:
        return None
    if not re.search(LINE, where) and (body := text.section(where)):
        return _with_rows(text, [], body[-1] if at_end else body[0], [value], at_end)
    return _with(text, text.lines_named(where), lambda old: _joined(old, value) if at_end else _joined(value, old))


@_on(
    rf"{_ADD} (?P<new>.+?)(?P<line>{_AS_A_LINE})? {_BESIDE} (?P<where>.+?)(?P<own>{_AS_A_LINE})?",
    rf"{_BESIDE} (?P<where>.+?),? {_ADD} (?P<new>.+?)(?P<line>{_AS_A_LINE})?",
    rf"{_ADD} a (?P<line>(?:new )?line) {_BESIDE} (?P<where>.+?),? {_SAYING} (?P<new>.+)",
)
def _insert(text: Text, new: str, where: str, after: str = "", line: str = "", own: str = "") -> str | None:
    if (value := _value(text, new)) is None:
        return None
    lines = [] if re.match(r"(?i)the word ", where) else text.lines_named(where)
    places = lines or text.only(text.words_named(where), where)
    if len(places) != 1:
        return None
    if lines or line or own or re.search(LINE, new) or after.lower() not in ("", "after"):
        return _with_rows(text, [], text.line_of(places[0]), [value], bool(after))
    return _with(text, places, lambda old: _joined(old, value) if after else _joined(value, old))


@_on(rf"{_ADD} (?P<new>.+?){_AS_A_LINE}? (?:in )?between (?P<pair>.+?){_AS_A_LINE}?")
def _insert_between(text: Text, new: str, pair: str) -> str | None:
    lines, value = text.lines_named(pair), _value(text, new)
    are_neighbours = len(lines) == 2 and lines[0].end + 1 == lines[1].start
    return _with_rows(text, [], lines[0], [value]) if are_neighbours and value is not None else None


@_on(
    rf"{_ADD} (?P<new>.+?) (?:as|so (?:that )?it (?:is|becomes)) (?:a |the )?(?:new )?(?P<where>line {COUNT}|\w+ line)"
)
def _insert_as(text: Text, new: str, where: str) -> str | None:
    lines, value = text.lines_named(where), _value(text, new)
    is_last = bool(re.match("last|final", where))
    return _with_rows(text, [], lines[0], [value], is_last) if len(lines) == 1 and value is not None else None


@_on(
    rf"(?:move|put|shift|bring) (?P<what>.+?)(?: up| down)? (?:{_EDGE}|(?:to )?{_BESIDE} (?P<where>.+))",
    rf"(?:move|shift) (?P<what>.+?) (?P<way>up|down)(?: by)?(?: (?P<far>{COUNT}|a)(?: lines?| places?)?)?",
)
def _move(
    text: Text, what: str, edge: str = "", after: str = "", where: str = "", way: str = "", far: str = "1"
) -> str | None:
    if not (moved := text.lines_named(what)):
        return None
    is_below = bool(after) or edge.lower() in ("end", "bottom") or way.lower() == "down"
    if way:
        at = text.lines.index(moved[-1]) + count_of(far) if is_below else text.lines.index(moved[0]) - count_of(far)
        anchors = text.lines[at : at + 1] if at >= 0 else []
    else:
        anchors = text.lines_named(where or ("the last line" if is_below else "the first line"))
    return _with_rows(text, moved, anchors[0], [text.of(one) for one in moved], is_below) if len(anchors) == 1 else None


@_on(r"(?:duplicate|repeat) (?P<what>.+)")
def _duplicate(text: Text, what: str) -> str | None:
    lines = text.lines_named(what)
    return _with_rows(text, [], lines[-1], [text.of(one) for one in lines]) if lines else None


@_on(
    rf"(?:sort|order|arrange|alphabeti[sz]e|put) (?:(?:all )?(?:the|these) (?:lines|names|items|entries)|{_DOCUMENT})"
    r"(?:(?: in(?:to)?)?(?P<back> reverse)? alphabetical(?:ly| order)|(?: from)? (?:a(?: to |-)z|(?P<za>z(?: to |-)a)))"
)
def _sort(text: Text, back: str = "", za: str = "") -> str | None:
    rows = [text.of(line) for line in text.lines]
    if not all(map(str.strip, rows)):  # Blank lines make groups, which may be meant to stay.
        return None
    return _with_rows(text, text.lines, text.lines[0], sorted(rows, key=str.casefold, reverse=bool(back or za)))


def _value(text: Text, words: str) -> str | None:
    """None where unquoted words may describe the text, and not be it."""
    if (sign := re.sub(r"(?i)^an? ", "", words).lower()) in _SIGNS:
        return _SIGNS[sign]
    words = re.sub(rf"^{_NOUN}(?={MARK})|^the word ", "", words, flags=re.IGNORECASE)
    if is_quoted(words):
        return text.quotes.plain(words)
    return None if re.search(MARK, words) or _DESCRIBES.search(re.sub(r"(?<=\d),(?=\d)", "", words)) else words


def _name_words(words: str) -> frozenset[str]:
    return key_words(re.sub(r"[_.-]", " ", words)) - key_words("value setting number line entry option field")


def _key_of(line: str) -> frozenset[str] | None:
    return _name_words(found["key"]) if (found := _SETTING.fullmatch(line)) else None


def _joined(left: str, right: str) -> str:
    needs_a_space = re.search(r"[\w.,;:!?)]$", left) and re.match(r"[\w(\[]|[-–] ", right)
    return f"{left} {right}" if needs_a_space else left + right


def _with_a_space(text: Text, word: Passage) -> Passage:
    before, after = text.text[: word.start][-1:], text.text[word.end :][:1]
    if before == " " and not after.isalnum():
        return Passage(word.start - 1, word.end)
    return Passage(word.start, word.end + (after == " " and before in ("", "\n")))


def _with(text: Text, places: Sequence[Passage], new: str | Callable[[str], str] | None) -> str | None:
    if not places or new is None:
        return None
    result = text.text
    for place in sorted(places, reverse=True):
        result = result[: place.start] + (new if isinstance(new, str) else new(text.of(place))) + result[place.end :]
    return result


def _with_rows(
    text: Text, gone: Sequence[Passage], anchor: Passage | None, new: list[str], is_below: bool = True
) -> str:
    rows, leaving = [], set(gone)
    for line in Text(text.text, text.quotes).lines:
        own = [] if line in leaving else [text.of(line)]
        rows += own if line != anchor else own + new if is_below else new + own
    return "\n".join(rows) + "\n" * bool(rows and text.text.endswith("\n"))
