"""Goals for a calculator."""

import copy
import re

from desktop_agent.planning.goals.sentence import NUMBER, Sentence, Span
from desktop_agent.planning.reading.arithmetic import expression_in
from desktop_agent.planning.reading.intents import Calculate, Intent, TakeRoot
from desktop_agent.planning.task_work import TaskWork

_MOST_WORDS = 60
_SIGNS = {
    r"multiply|multiplied|times|product|lots of|apiece|each(?= ?(?:[?;,]|$))": "*",
    r"divided?|split\w*|shar(?:ed?|ing)": "/",
    r"subtract|minus|less|take away|take off|deduct|reduce": "-",
    r"add|plus|increase|sum|together|altogether": "+",
}
_SENSES: dict[str | None, list[str]] = {
    "+": ["this and this in total", "this increased by this"],
    "-": ["what is left of this after removing this", "this reduced by this"],
    "*": ["this items at this each", "this groups of this"],
    "/": ["this in this equal parts", "this per this"],
}


def read_sum(work: TaskWork, sentence: Sentence) -> list[Intent] | None:
    if (roots := sentence.find(r"\bsquare root of (\d{1,15}(?:\.\d+)?)")) and sentence.says("square root"):
        return [TakeRoot(sentence.take(roots[0]), words=f"Work out the square root of {roots[0].text}")]
    is_a_share = bool(sentence.find(r"% (?:off|discount)")) and not _longest_sum(copy.deepcopy(sentence))
    expression = None if is_a_share else take_sum(sentence, with_carried=sentence.carried is not None)
    if (
        not expression
        and len(numbers := sentence.find(NUMBER)) == 2
        and (off := sentence.find(r"([\d.]+) ?% (?:off|discount)"))
    ):
        price = next(one for one in numbers if one.start != off[0].start)
        expression = f"{sentence.take(price)} * (100 - {sentence.take(off[0])}) / 100"
        sentence.doubt()
    elif sentence.find_free(r"%|per ?cent"):
        return None
    if not expression and not sentence.carried and len(numbers := sentence.find(NUMBER)) == 2:
        sign = sentence.sense(work.meaning, _SENSES)
        expression = sign and f"{sentence.take(numbers[0])} {sign} {sentence.take(numbers[1])}"
    for words, change in (("double", "* 2"), ("halve", "/ 2")):
        if expression and sentence.find(rf"; {words} (?:it|that|the result|what['’]s left)$") and sentence.says(words):
            expression = f"({expression}) {change}"
    sentence.says("result|answer|tell me|calculat\\w+|work out|what|how much")
    sentence.says("between|display|screen|calculator")
    return [Calculate(expression, words=f"Work out {expression}")] if expression else None


def take_sum(sentence: Sentence, with_carried: bool) -> str | None:
    """The longest run of words that is a sum, and then whatever later words do to its result."""
    expression = "x" if with_carried else _longest_sum(sentence)
    numbers = sentence.find(NUMBER)
    if not expression and len(numbers) > 1:
        expression = sentence.take(numbers.pop(0))
    for number in numbers:
        # The word for what to do stands in the number's own clause, and the nearest counts.
        signs = [
            (abs(span.start - number.start), sign, span)
            for words, sign in _SIGNS.items()
            for span in sentence.find(rf"\b(?:{words})\b")
            if ";" not in sentence.text[min(span.start, number.start) : max(span.start, number.start)] or with_carried
        ]
        if not signs or not expression:
            return None
        _, sign, word = min(signs, key=lambda triple: triple[0])
        expression = f"({expression})" if " " in expression else expression
        expression = f"{expression} {sign} {sentence.take(number, word)}"
    return expression if expression and re.search(r"[-+*/]", expression) else None


def _longest_sum(sentence: Sentence) -> str | None:
    words = list(re.finditer(r"[^\s;?]+", sentence.text))[:_MOST_WORDS]
    runs = [Span(first.start(), last.end(), "") for at, first in enumerate(words) for last in words[at:]]
    for run in sorted(runs, key=lambda run: run.start - run.end):
        expression = expression_in(sentence.text[run.start : run.end].rstrip(",").replace(" ; ", " and "))
        if expression and "x" not in expression:
            sentence.take(run)
            return expression
    return None
