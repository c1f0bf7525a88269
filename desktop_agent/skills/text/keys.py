"""Settings in a text: lines such as `port = 80`, `port: 80` and `"port": 80,`."""

import re

from desktop_agent.domain.planners import GiveUp
from desktop_agent.domain.wording import folded, listed, quoted
from desktop_agent.skills.definition import Effect, skill
from desktop_agent.skills.text.changes import PROOF, UNDO, revise
from desktop_agent.skills.text.document import Document
from desktop_agent.skills.text.passages import Which, chosen, scope, section_head
from desktop_agent.skills.text.reader import the_document
from desktop_agent.skills.text.revisions import NewLine, Revision, Splice, arranged, spliced
from desktop_agent.skills.work import Doing, Work

_SETTING = re.compile(
    r"(?P<indent>\s*)(?:export )?(?P<key_quote>[\"']?)(?P<key>[\w$@][\w ./@$-]*?)(?P=key_quote)(?P<joint>\s*[=:][ \t]*)"
    r"(?:(?P<quote>[\"'])(?P<quoted>(?:\\.|(?!(?P=quote)).)*)(?P=quote)[,;]?|(?P<bare>.*?)[,;]?)(?:\s+(?:#|;|//).*)?\s*"
)
_SWITCHES = [
    (spell(on), spell(off))
    for on, off in (("true", "false"), ("yes", "no"), ("1", "0"), ("enabled", "disabled"))
    for spell in (str, str.title, str.upper)
]
_MOST_NAMED = 8


@skill(
    says="Set {key} to {value}[ under {section}]",
    effect=Effect.CHANGES,
    proof=PROOF,
    undo=UNDO,
    examples={
        "Set retries to 5 in the config": {"key": "retries", "value": "5"},
        "Set the port under [spare] to 81": {"key": "port", "value": "81", "section": "spare"},
    },
    rehearses=True,
)
def set_key(
    work: Work, key: str, value: str, section: str = "", which: Which = "only", add: bool = False
) -> Doing[None]:
    """In a text, set the value of a line such as "port = 80" or "Name: Ada". Its quotes and its comment stay.

    value: "on" and "off" are written as the line has its switch: true or false, yes or no, 1 or 0.
    section: Its [section] or heading.
    which: If several lines have the key: all, first, last, or its number.
    add: Add the line, at the end of the section, if the key is not there.
    """
    if "\n" in key + value:
        raise GiveUp("A key and its value must fit on one line.")
    document = yield from the_document(work)
    numbers = scope(document, section=section)
    settings = {n: found for n in numbers if (found := _SETTING.fullmatch(document.lines[n].text))}
    named = [n for n, one in settings.items() if one["key"] == key]
    named = named or [n for n, one in settings.items() if folded(one["key"]) == folded(key)]
    what = f"Set {quoted(key)} to {quoted(value)}" + (f" under {quoted(section)}" if section else "")
    if named:
        splices = [_with_value(settings[n], document.starts[n], value) for n in chosen(named, which, quoted(key))]
        revision = spliced(document, [one for one in splices if document.text[one.start : one.end] != one.text])
    elif add:
        last = numbers[-1] if numbers else section_head(document, section) if section else -1
        revision = _with_line(document, last, [*settings.values()][-1:], key, value)
    else:
        keys = list(dict.fromkeys(one["key"] for one in settings.values()))[:_MOST_NAMED]
        raise GiveUp(
            f"There is no key {quoted(key)}{f' under {quoted(section)}' * bool(section)}; I see {listed(keys)}."
        )
    yield from revise(work, document, revision, what)


def _with_value(setting: re.Match[str], offset: int, value: str) -> Splice:
    start, end = setting.span("quoted" if (quote := setting["quote"]) else "bare")
    if value in ("on", "off"):
        value = next((pair[value == "off"] for pair in _SWITCHES if setting.string[start:end] in pair), value)
    if quote:
        value = value[1:-1] if len(value) > 1 and value[0] == value[-1] == quote else value
        value = re.sub(rf"(?<!\\){quote}", rf"\\{quote}", value)
    elif start == end and setting["joint"] in (" =", ":"):
        value = f" {value}"
    return Splice(offset + start, offset + end, value)


def _with_line(document: Document, after: int, models: list[re.Match[str]], key: str, value: str) -> Revision:
    """Written as the others are."""
    models = models or [found for line in document.lines if (found := _SETTING.fullmatch(line.text))]
    if models and models[0]["key_quote"]:
        raise GiveUp("The keys here stand in quotes, and a new one may need a comma; insert the line as it should be.")
    indent, joint = (models[0]["indent"], models[0]["joint"]) if models else ("", " = ")
    new = NewLine(f"{indent}{key}{joint}{value}")
    return arranged(document, [*range(after + 1), new, *range(after + 1, len(document.lines))])
