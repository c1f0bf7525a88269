"""What the model may write for one question: the catalogue's skills, with the sentence's words and the window's names.

It is in the Lark dialect of llguidance.
"""

import json
import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Literal, get_args, get_origin

from desktop_agent.domain.quotes import UNSPACED
from desktop_agent.expressions.expression import Expression
from desktop_agent.expressions.functions import FUNCTIONS
from desktop_agent.planning.reader.calls import ALONE, OFFER, SIZES, Atom, bare_parameter
from desktop_agent.planning.reader.question import Question
from desktop_agent.skills.catalogue import catalogue
from desktop_agent.skills.definition import Parameter, Skill

PROGRAM_KINDS = ("text editor", "spreadsheet", "word processor", "browser", "file manager", "calculator", "terminal")
FILE_COLUMNS = ("Name", "Stem", "Extension", "Kind", "Size", "Modified", "Age", "Folder", "Path")
FILE_KINDS = ("folder", "document", "spreadsheet", "presentation", "image", "audio", "video", "archive", "other")
NOT_FOR_THE_READER = frozenset({"ask", "halt", "fill_form"})

_CHUNK = re.compile(rf"[{UNSPACED}]|[^\W\d_{UNSPACED}]{{3,}}?(?=s\b)|[^\W\d_{UNSPACED}]+|\d+|.")
"""A stretch may end before a plural's s."""
_PLACE = r"(-?[0-9]+|first|last)"
_TEXTS = {
    "PLACES": rf"{_PLACE}((-|:|, ){_PLACE})*|start|end|row [0-9]+",
    "CELLS": r"[A-Z]{1,2}[0-9]+(:[A-Z]{1,2}[0-9]+)?|[A-Z]{1,2}(:[A-Z]{1,2})?|[0-9]+:[0-9]+|heads|all",
    "KEYS": r"((ctrl|alt|shift|super)\+)*([a-z0-9]{1,9}|[-+=.,\/])",
    "FORMULA": r'=([^"\\\n]|\\"){1,200}',
    "PROGRAM": "|".join([*PROGRAM_KINDS, "presentation", "dialog", "tab"]),
    "ENDING": r"\.?[a-z0-9]{2,4}|" + "|".join(FILE_KINDS),
    "CURRENCY": r"[A-Z]{3}|[$€£¥]",
    "TICK": "tick",
    "SWITCH": "on|off",
    "HOME": r"Documents|Downloads|Desktop|Pictures|Music|Videos|~|\.\.",
}
_TEXTS_FOR = {
    **dict.fromkeys(("lines", "at", "slide", "rows", "row", "first", "second", "section"), ("PLACES",)),
    **dict.fromkeys(("cell", "cells", "column", "columns", "by", "before", "after", "swap_with"), ("CELLS",)),
    **dict.fromkeys(("name", "program"), ("PROGRAM",)),
    "thing": ("PROGRAM", "HOME"),
    "folder": ("HOME",),
    "to": ("PLACES", "CELLS", "HOME"),
    "button": ("TICK",),
    "value": ("SWITCH",),
    "keys": ("KEYS",),
    "formula": ("FORMULA",),
    "format": ("ENDING",),
    "currency": ("CURRENCY",),
}
_FIXED = r"""
start: alone | step ("; " step)*
value: term (SIGN term)* | "{" pair (", " pair)* "}"
pair: (SAID | NAMED | CELLS) ": " value
term: ("not " | "-")? (SAID | NAMED | SIGNS | NUMBER | "it" ("." column)? | group)
group: (FUNCTION "(" (value (", " value)*)? ")" | "(" value ")" | "[" value (", " value)* "]") part?
per_row: row_term (SIGN row_term)* | "{" row_pair (", " row_pair)* "}"
row_pair: (SAID | NAMED | CELLS) ": " per_row
row_term: ("not " | "-")? (SAID | NAMED | SIGNS | ENDING | NUMBER | SIZE | row_name | row_group)
row_name: "it" | "row" | "table."? column part?
row_group: (FUNCTION "(" (per_row (", " per_row)*)? ")" | "(" per_row ")" | "[" per_row (", " per_row)* "]") part?
part: ".year" | ".month" | ".day" | "[" "-"? NUMBER "]"
column: COLUMN | BARE | "`" STRETCH "`"
BARE: /[A-Z][A-Za-z0-9]*/ & (STRETCH | /[A-Z]/)
SIGN: /==|!=|<=|>=|[-+*\/<>%]| (and|or|in|not in|if|else) /
SIGNS: /"[-_.,:;#*\/()|> ]{0,4}"|"\[[ x]\]"/
NUMBER: /[0-9]{1,15}(\.[0-9]{1,10})?/
TRUTH: "True" | "False"
SAID: "\"" STRETCH "\""
"""


def grammar_for(question: Question) -> str:
    skills = [one for one in catalogue().values() if is_for_the_reader(one)]
    slots = ' ", " '.join(f'"{slot}=" value' for slot in question.facts.slots)
    steps = [f'"it="? s_{one.name}' if one.gives else f"s_{one.name}" for one in skills]
    steps += ['"later(" SAID ")"', '"answer(" value ")"', *[f'"{OFFER}(" {slots} ")"'] * bool(question.facts.can)]
    columns = [*question.facts.columns, *FILE_COLUMNS, "text", "number", "title", "notes"]
    pieces = [piece for source in question.sources for piece in re.split(r'["\\`]', source) if piece]
    stretches = (f"%regex {json.dumps({'substring_chunks': _CHUNK.findall(piece)})}" for piece in pieces)
    rules = {
        "alone": _any_of(f"{name}()" for name in ALONE),
        "step": " | ".join(steps),
        "STRETCH": " | ".join([*stretches, '""']),
        "NAMED": _any_of(str(Atom("text", name)) for name in [*question.names, ""]),
        "COLUMN": _any_of(str(Atom("column", name)) for name in columns if name and "`" not in name),
        "FUNCTION": _any_of(FUNCTIONS),
        "SIZE": _any_of(SIZES),
        **{name: f'/"({pattern})"/' for name, pattern in _TEXTS.items()},
        **dict(rule for skill in skills for rule in _rules(skill)),
    }
    return _FIXED + "\n".join(f"{name}: {rule}" for name, rule in rules.items())


@cache
def first_name_grammar() -> str:
    names = [*(name for name, one in catalogue().items() if is_for_the_reader(one)), *ALONE, OFFER]
    return f'start: "it="? ({_any_of(names)}) /\\(["\\[\\-`({{)]*/'


def is_for_the_reader(skill: Skill) -> bool:
    return skill.is_listed and not skill.is_from_a_plugin and skill.name not in NOT_FOR_THE_READER


def _rules(skill: Skill) -> Iterator[tuple[str, str]]:
    """Arguments come in the order of the parameters, so any may be the first."""
    parameters, bare = [one for one in skill.offered if one.name != "secret"], bare_parameter(skill.name)
    written = [f'"{one.name}=" ' * (one.name != bare) + f"({_values(one)})" for one in parameters]
    later = [f'(", " {text}){"?" * (not one.is_required)}' for text, one in zip(written, parameters, strict=True)]
    required = [at for at, one in enumerate(parameters) if one.is_required]
    starts = [" ".join([written[at], *later[at + 1 :]]) for at in range(required[0] + 1 if required else len(written))]
    inside = f"({' | '.join(starts)}){'?' * (not required)}" if starts else ""
    yield f"s_{skill.name}", f'"{skill.name}(" {inside} ")"'


def _values(parameter: Parameter) -> str:
    if parameter.has(Expression):
        return "per_row"
    kinds = [parameter.kind]
    for kind in kinds:
        kinds += get_args(kind) if get_origin(kind) is not Literal else ()
    if options := [json.dumps(one) for kind in kinds if get_origin(kind) is Literal for one in get_args(kind)]:
        listed = f'"[" ({_any_of(options)}) (", " ({_any_of(options)}))* "]"'
        return " | ".join([_any_of(options), *['"-"? NUMBER'] * (int in kinds), *[listed] * (parameter.default == ())])
    if bool in kinds and str not in kinds:
        return "TRUTH"
    texts = _TEXTS_FOR.get(parameter.name, ())
    return " | ".join(["value", *texts, *['"[" CELLS (", " CELLS)* "]"'] * (parameter.name == "columns")])


def _any_of(texts: Iterable[str]) -> str:
    return " | ".join(json.dumps(text, ensure_ascii=False) for text in texts)
