"""Puts "that line" or "the second one" as the words that an earlier statement gave for it."""

import re

from desktop_agent.grounding.key_words import has_words
from desktop_agent.planning.reading.asides import is_a_statement
from desktop_agent.planning.reading.rules import ORDINAL


def with_lines_spelled_out(clauses: tuple[str, ...], text: str) -> tuple[str, ...]:
    """For "Rice is here twice; drop the second one". Unchanged unless the statement names just one line's words."""
    statement, *orders = clauses
    named = {line.strip() for line in text.splitlines() if has_words(statement, line)}
    if not orders or len(named) != 1 or not is_a_statement(statement):
        return clauses
    line = f'line that says only "{named.pop()}"'
    kept = [found[1] for one in orders if (found := re.fullmatch(r"(?i)keep the (first|second)(?: one)?", one))]
    other = {"first": "second", "second": "first"}[kept[0].lower()] if kept else "other"
    orders = [one for one in orders if not re.fullmatch(r"(?i)keep the (first|second)(?: one)?", one)]
    for pattern, words in (
        (r"^(.+) can go$", r"remove \1"),
        (r"\bthe other (?:one|line)\b", f"the {other} one"),
        (rf"\bthe ({ORDINAL}) one\b", lambda found: f"the {found[1]} {line}"),
        (r"\b(?:that (?:line|one|entry|item)|it)\b(?= (?:off|out|from|to)\b|$)", lambda _: f"the {line}"),
    ):
        orders = [re.sub(pattern, words, one, flags=re.IGNORECASE) for one in orders]
    return tuple(orders)
