"""Finds a relative change in a goal, so that its amount is never entered as the new value."""

import re
from decimal import Decimal

from desktop_agent.planning.goals.sentence import Sentence, Span
from desktop_agent.planning.reading.asides import is_a_statement
from desktop_agent.planning.reading.intents import Enter, Intent, TableOrder
from desktop_agent.skills.tables.relative import not_worked_out

_AMOUNT = r"(?P<amount>\d{1,12}(?:\.\d{1,6})?)(?P<share> ?%| per ?cent)?"
_UP, _DOWN = "increase|increment|raise|bump", "decrease|decrement|reduce|lower|cut"
_CHANGES = {
    rf"(?P<verb>{_UP}) [^;]+ (?P<by>by {_AMOUNT})": "+",
    rf"(?P<verb>{_DOWN}) [^;]+ (?P<by>by {_AMOUNT})": "-",
    rf"(?P<verb>multiply) [^;]+ (?P<by>by {_AMOUNT})": "*",
    rf"(?P<verb>divide) [^;]+ (?P<by>by {_AMOUNT})": "/",
    rf"(?P<verb>add {_AMOUNT}(?: more)? to) [^;]+": "+",
    rf"(?P<verb>(?:subtract|deduct|knock|take(?: away)?) {_AMOUNT} (?:away from|from|off)) [^;]+": "-",
    rf"[^;]+ (?P<by>{_AMOUNT} (?:more|extra))\b[^;]*": "+",
    rf"[^;]+ (?P<by>{_AMOUNT} (?:fewer|less))\b[^;]*": "-",
    rf"[^;]+ (?P<by>(?:went|goes|has gone|is going|should go) up by {_AMOUNT})": "+",
    rf"[^;]+ (?P<by>(?:went|goes|has gone|is going|should go) down by {_AMOUNT})": "-",
    r"(?P<verb>double) [^;]+": "* 2",
    r"(?P<verb>triple) [^;]+": "* 3",
    r"(?P<verb>halve) [^;]+": "/ 2",
}
_NUMBER = r"[-+$€£]?\d[\d.,]*(?: ?%| per ?cent)?"
_SOUNDS_RELATIVE = (
    r"\b(?:(?:in|de)cre(?:as|ment)|rais|reduc|lower|multipl[yi]|divid|bump)\w*\b[^;]* by\b"
    r"|\b(?:change[ds]?|adjust|boost|discount|cut|drop\w*|gr[eo]w\w*|r[io]se|f[ae]ll|up|down)\b"
    rf"[^;]* by {_NUMBER}(?![\w/:-])"
    rf"|\b(?:add|added) {_NUMBER} (?:on)?to (?!(?:the |my )?(?:cart|basket|bag|order)\b)"
    rf"|\b(?:subtract|deduct)\w*|\b(?:take|took|remove|knock)(?: away| off)? {_NUMBER} (?:away|from|off)\b"
    rf"|(?<!\w){_NUMBER} (?:more|extra|less|fewer|higher|lower|bigger|smaller|times)\b"
    rf"|\b(?:another|(?:is|went|goes|gone) (?:up|down)) {_NUMBER}(?![\w/:-])"
)
_NAMES_NOTHING = re.compile(r"the|of|for|in|on|['’]s?|cell|row|column|field|box|value|number|and", re.IGNORECASE)


def take_change(sentence: Sentence) -> str | None:
    """What follows the old number in a sum, if the first clause is such a change and nothing else."""
    for pattern, sign in _CHANGES.items():
        if not (found := re.match(rf"{pattern}(?= ;|$)", sentence.text, re.IGNORECASE)):
            continue
        parts = found.groupdict()
        sentence.take(*(Span(*found.span(name), "") for name in ("verb", "by") if name in parts))
        if "amount" not in parts:
            return sign
        amount = Decimal(parts["amount"])
        if not parts["share"]:
            return f"{sign} {amount}"
        return f"* (100 {sign} {amount}) / 100" if sign in "+-" else None
    return None


def says_no_more(sentence: Sentence) -> bool:
    """In "increase the font size of B2 by 2", the words that are left show that B2's number is not meant."""
    words = [span.text for span in sentence.find_free(r"[^\s;,\0]+")]
    if all(map(_NAMES_NOTHING.fullmatch, words)):
        return True
    sentence.doubt()
    return is_a_statement(sentence.text.split(" ; ")[0]) and not sentence.has("than (?!it|that|the (?:sheet|table))")


def refuse_an_amount_as_value(sentence: Sentence, steps: list[Intent]) -> None:
    """Raises GiveUp if the steps would enter the amount of a change that could not be worked out.

    Words that are accounted for, such as a sum that a calculator has done, do not count.
    """
    values = [step.value for step in steps if isinstance(step, Enter)]
    enters_a_number = any(value.source != "given" or re.fullmatch(_NUMBER, value.text) for value in values)
    enters_a_number |= any(isinstance(step, TableOrder) and step.skill == "add_row" for step in steps)
    if enters_a_number and sentence.find_free(_SOUNDS_RELATIVE):
        raise not_worked_out(sentence.shown)
