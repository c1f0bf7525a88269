"""Finds the passwords in a task by its wording, before any planner, file or model has it."""

import re
from collections.abc import Iterable, Iterator, Sequence

from desktop_agent.domain.elements import Element, State
from desktop_agent.domain.quotes import MARK, Quotes, is_quoted
from desktop_agent.domain.secrecy import HIDDEN_MARK, NAMED_MARK, Secrecy, secrecy
from desktop_agent.domain.sensitive import SECRET_KINDS, SECRET_LABEL

_NAMING = re.compile(
    rf"\b(?:(?:(?:the|my) (?:stored |saved |named )?)?secret (?:named|called) (?P<name>{MARK}|\w+(?:[.-]\w+)*)"
    rf"|(?:(?:the|my) (?:stored |saved |named )?|(?<=\bwith )|(?<=\bto )|(?<=\btype )|(?<=\benter ))"
    rf"secret (?P<quoted>{MARK}))",
    re.IGNORECASE,
)
_END = r"(?=[.,;]?\s*$|[.,;]\s|\n|\s(?:and|then|but|in|into|on|for|to|as|at|when|with|again|twice)\b)"
_NOT_A_VALUE = (
    r"(?!(?:the|a|an|my|your|his|her|our|their|this|that|it|its|them|same|what\w*|some\w*|any\w*|be|is|not|no|never"
    r"|and|or|then|to|in|into|on|for|of|from|with|as|at|again|twice|too|empty|blank|nothing|shown|hidden|visible"
    r"|wrong|correct(?! \w+ \w)|right|required|set|log|sign|unlock|open|see|show|get|continue|confirm|expire|least"
    r"|field|box|prompt|entry|dialog|window|tab|page|menu|button|column|manager|generator|length|hint|reset|strength"
    r"|settings?|options?|policy|protection|database|file|list|clipboard|secret"
    r"|\d+ (?:char\w*|digits|letters|words|bits|days))(?![^\s.,;]))"
)
_WORD = rf"{_NOT_A_VALUE}\S{{1,200}}?"
_ONE_WORD = rf"(?P<value>{MARK}|{_WORD}{_END})"
_ODD_WORD = rf"(?=[^\s@]*@?[^\s@.]*[.,;]?(?:\s|$))(?=\S*[\d!#$%&*+?^_~]){_WORD}(?=[.,;]?(?:\s|$))"
"""With a digit or a sign in it, and no mail address."""
_VALUE = rf"(?P<value>{MARK}|{_ODD_WORD}|{_WORD}(?: \S{{1,40}}?){{0,7}}?{_END})"
_PLACE = r"(?: (?:text |input )?(?:field|box|prompt|entry|input))?"
_OWNER = r"(?: (?:for|of) (?:\S{1,60} ){0,2}?\S{1,60}?)?"
_SIGNING_IN = r"\b(?:(?:log|sign)[ -]?(?:me )?(?:in(?:to)?|on)|unlock|authenticate|decrypt)\b[^\n;]{0,120}?"
_PASSING_ON = re.compile(r"\b(?:copy|send|paste|save|export|move|add|rename|mail|email|show)\b(?: \w+){0,3} $", re.I)


def conceal(task: str, secrets: Secrecy, labels: Sequence[str] = ()) -> str:
    """The task with marks for its passwords, which `secrets` learns. `labels` are those of known password fields."""
    quotes = Quotes(task)
    marked, marks = quotes.marked, {}
    for found in _NAMING.finditer(marked):
        if NAMED_MARK.fullmatch(mark := f"[secret {quotes.plain(found['name'] or found['quoted'])}]"):
            marks[found.span()] = mark
    marks |= {found.span(): found[0] for one in (NAMED_MARK, HIDDEN_MARK) for found in one.finditer(marked)}
    for start, end in sorted(_told(quotes, labels)):
        value = quotes.plain(marked[start:end])
        is_taken = any(start < other_end and other_start < end for other_start, other_end in marks)
        if value.strip() and not (is_taken or NAMED_MARK.fullmatch(value) or HIDDEN_MARK.fullmatch(value)):
            marks[start, end] = secrets.hide(value)
    for (start, end), mark in sorted(marks.items(), reverse=True):
        marked = f'{marked[:start]}"{mark}"{marked[end:]}'
    return quotes.as_written(marked)


def notice_password_fields(elements: Iterable[Element]) -> None:
    """A field that shows itself to be one may have any label, and the task may give a value for that label."""
    secrets = secrecy()
    labels = {text for one in elements if State.PASSWORD in one.states for text in (one.label, one.name) if text}
    if new := labels - secrets.password_labels:
        secrets.password_labels |= new
        conceal(secrets.goal, secrets, sorted(new))


def _told(quotes: Quotes, labels: Sequence[str]) -> Iterator[tuple[int, int]]:
    text, known = quotes.marked, [label.strip(" :*").casefold() for label in labels if label.strip(" :*")]
    quoted_labels = [
        mark
        for mark in re.findall(MARK, text)
        if (said := quotes.plain(mark).strip(" :").casefold()) in known
        or (len(said) < 40 and SECRET_LABEL.search(said))
    ]
    words = "|".join([SECRET_KINDS, r"\b(?:pin|token|pass|pw)(?= (?:to |is )?\S*\d)", *map(re.escape, known)])
    names = "|".join([rf"(?<!\w)(?:{words})(?: confirmation| again)?(?!\w)", *quoted_labels])
    field = f"(?:{names}){_PLACE}"
    into = rf"(?:in|into|as|for|at|under) (?:both )?(?:the |my )?(?:[\w'-]+ ){{0,2}}?{field}(?:e?s)?(?:{_END}|\sof\b)"
    patterns = (
        rf"{field}{_OWNER}(?:\s*[:=]\s*|,? (?:is|which is|should be|will be|to be|with|type|enter|put) ){_VALUE}",
        rf"{field}{_OWNER}(?: from \S+)? (?P<towards>to|as) {_VALUE}",
        rf"{field}{_OWNER} from (?P<value>{MARK}|{_WORD}) to ",
        rf"{field},? (?:and|then|and then) (?:type|enter) {_VALUE}(?! in)",
        rf"{field} (?P<value>{MARK}|{_ODD_WORD})",
        rf"(?:\b(?:with|and|using|use|type|enter)|,) (?:the |my )?(?:\w+ )?{field} {_ONE_WORD}",
        rf"(?P<value>{MARK}|(?<!\S){_ODD_WORD}) {into}",
        rf"(?:\b(?:type|enter|put|write|input|use|using|with|and|then)|,) {_ONE_WORD} {into}",
        rf"\b(?:type|enter) {_NOT_A_VALUE}(?P<value>(?:(?!(?:and|then|in|into|as) )[^\s,]{{1,40}} ?){{2,8}}?) {into}",
        rf"{_SIGNING_IN}\b(?:with|using) (?:\S{{1,80}} and |\S{{1,80}}? ?/ ?)?(?P<value>{MARK}|{_ODD_WORD})",
        rf"{_SIGNING_IN}\bas \S{{1,80}}?(?: with | using | ?/ ?){_ONE_WORD}",
    )
    if not (quoted_labels or re.search(rf"{words}|{_SIGNING_IN}", text, re.IGNORECASE)):
        return
    for pattern in patterns:
        for found in re.finditer(pattern, text, re.IGNORECASE):
            is_passed_on = found.groupdict().get("towards") and _PASSING_ON.search(text[: found.start()][-80:])
            is_a_label = found["value"] in quoted_labels and "with" in pattern and text[found.end() :].strip(" .")
            if not (is_passed_on or is_a_label) and (is_quoted(found["value"]) or not re.search(MARK, found["value"])):
                yield found.span("value")
