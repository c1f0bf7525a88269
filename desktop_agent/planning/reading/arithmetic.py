"""Sums in words."""

import re
from collections.abc import Callable

from desktop_agent.skills.programs.sums import result_of

_LONGEST = 300
_TERM = r"(-?[\d.]+|x)"
_SHARE = "(?:%|percent|per cent)"


def _average(found: re.Match[str]) -> str:
    terms = re.findall(r"[\d.]+", found["terms"])
    return f"({' + '.join(terms)}) / {len(terms)}"


_REWRITES: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    (r"[$€£]", ""),
    (r"^(multiply|divide) (?=by )", r"\1 it "),
    (r"\bwhat(?:['’]s| is) left\b", "it"),
    (r"\b(?:it|that|(?:the|that|this) (?:result|answer|number|value|total|amount|figure))\b", "x"),
    (r"(?<=[\d)])\s*x\s*(?=[\d(])", " * "),
    (r"(?<=\d),(?=\d{3}\b)", ""),
    (r"^(?:the )?(?:result|value) of ", ""),
    (rf"^(?:subtract|take(?: away)?) {_TERM} (?:away )?from {_TERM}", r"\2 - \1"),
    (rf"^(?:the )?difference (?:between|of) {_TERM} and {_TERM}", r"\1 - \2"),
    (rf"^(?:multiply|(?:the )?product of) {_TERM} (?:by|and|with|times) {_TERM}", r"\1 * \2"),
    (rf"^(?:divide|(?:the )?quotient of) {_TERM} (?:by|and) {_TERM}", r"\1 / \2"),
    (rf"{_TERM} (?:go(?:es)?|fits?) in(?:to)? {_TERM}", r"\2 / \1"),
    (rf"{_TERM} ?{_SHARE} of {_TERM}", r"\2 * \1 / 100"),
    (rf"^(?:take )?{_TERM} ?{_SHARE} off(?: of)? {_TERM}", r"\2 * (100 - \1) / 100"),
    (
        rf"^{_TERM},? (?:with|after|minus|less|reduced by)(?: a)? {_TERM} ?{_SHARE}(?: (?:off|discount|taken off))?$",
        r"\1 * (100 - \2) / 100",
    ),
    (rf"^{_TERM},? (?:plus|increased by) {_TERM} ?{_SHARE}(?: (?:tax|vat|tip))?$", r"\1 * (100 + \2) / 100"),
    (rf"^add (?:a )?{_TERM} ?{_SHARE}(?: (?:tax|vat|tip))? to {_TERM}$", r"\2 * (100 + \1) / 100"),
    (r"^(?:the )?(?:average|mean) of (?P<terms>[\d.]+(?:(?:,? and|,) [\d.]+)+)", _average),
    (rf"{_TERM} squared|(?:the )?square (?:of )?{_TERM}", r"\1\2 * \1\2"),
    (rf"^(?:double|twice) {_TERM}", r"\1 * 2"),
    (rf"^(?:halve|half of) {_TERM}", r"\1 / 2"),
    (r"\bplus\b|\badded to\b", "+"),
    (r"\bminus\b|\bless\b|[−–]", "-"),
    (r"\btimes\b|\bmultiplied by\b|×", "*"),
    (r"\bdivided by\b|\bover\b|÷", "/"),
    (r"\s*(?:=|\?|\bis\b|\bmakes?\b|\bequals?\b|\bcomes? to\b|\btogether\b|\bup\b)\s*\??$", ""),
)


def expression_in(words: str) -> str | None:
    """The words as an expression in signs, or None when they are no sum."""
    if len(words) > _LONGEST:
        return None
    text = words.lower().strip()
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    if terms := re.match(r"(?:add(?: up| together)?|sum(?: up)?|total|(?:the )?(?:sum|total) of) (.+)", text):
        text = re.sub(r",? and |, | to ", " + ", terms[1])
    text = re.sub(r"(?<![\d.])0+(?=\d)", "", text)
    if not re.fullmatch(r"[\d\s.+\-*/()x]+", text) or not re.search(r"[\d)x]\s*[-+*/]", text):
        return None
    try:
        result_of(text.replace("x", "1.2345"))
    except (SyntaxError, ValueError):
        return None
    except ZeroDivisionError:
        pass
    return text
