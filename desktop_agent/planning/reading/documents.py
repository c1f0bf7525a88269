"""Clauses about programs, documents and files."""

import re
from typing import Literal

from desktop_agent.domain.quotes import MARK
from desktop_agent.planning.reading.clauses import split_list
from desktop_agent.planning.reading.intents import Close, Command, FileChange, Open, Save, UseProgram
from desktop_agent.planning.reading.rules import CALLED, COUNT, PATH, THE, Built, Context, Rules

rules = Rules()
_FOLDER = r"(?:sub)?(?:folder|directory)"
_IT = (
    rf"(?:it|this|that|everything|{THE}(?:\w+ )?"
    r"(?:file|document|text|note|result|work|changes?|sheet|spreadsheet|workbook|copy))"
)
_COPY = rf" a (?:\w+ )?(?P<copy>copy|version)(?: of {_IT})?"
_PLACE = rf"(?:in|into|inside|to|under|within|on) {THE}(?:{_FOLDER} {CALLED})?(?P<folder>.+?)(?: {_FOLDER})?"


@rules.on(
    r"(?P<verb>open(?: up)?|launch|start(?: up)?|run|fire up|bring up) (?P<name>.+)",
    r"(?P<verb>(?:switch|go|change|return)(?: back| over)? to|use|activate|focus(?: on)?) (?P<name>.+)",
)
def _program(context: Context, verb: str, name: str) -> Built:
    names = [context.quotes.plain(part) for part in split_list(name)]
    fresh = verb.lower().startswith(("open", "launch", "start", "run", "fire"))
    return [UseProgram(one, fresh) for one in names] if names and all(map(context.is_program, names)) else None


@rules.on(
    rf"save(?: {_IT}| {THE}\w+)?"
    r"(?: (?:again|now|too|as well|after|afterwards|after that|at the end|when (?:you['’]re )?\w+))?",
    rf"(?:save|store|write)(?:{_COPY}| {_IT})? {_PLACE} (?:as|under the name) (?P<path>.+)",
    rf"(?:save|store)(?:{_COPY}| {_IT})? "
    r"(?:as|under(?: the (?:new )?name)?|with the name|named|called) "
    rf"{THE}(?:new )?(?:file )?{CALLED}(?P<path>.+?)(?: {_PLACE})?",
    rf"(?:save|store)(?:{_COPY}| {_IT})? (?:to|in|into|at) {THE}(?:new )?(?:file )?{CALLED}"
    rf"(?P<path>{PATH})(?: {_PLACE})?",
    r"keep the changes?",
)
def _save(context: Context, path: str = "", folder: str = "", copy: str = "") -> Built:
    if re.search(rf"{MARK}.|.{MARK}|, | and ", path):
        return None
    return Save(_joined(context, folder, context.quotes.plain(path)), is_copy=bool(copy))


@rules.on(
    rf"(?:create|make|add) {THE}(?:new )?(?:empty |blank )?(?:text )?(?P<noun>{_FOLDER}|file)(?: here| there)? {CALLED}"
    rf"(?P<name>.+?)(?: {_PLACE}| here| there)?",
    rf"(?:create|make|add) {THE}(?:new )?(?P<noun>{_FOLDER}|file) {_PLACE} (?:called|named) (?P<name>.+)",
    rf"(?:create|make|add) {THE}(?:new )?(?P<name>(?!new )\S+(?: (?-i:[A-Z\d])\S*)*) (?P<noun>{_FOLDER})"
    rf"(?: {_PLACE}| here)?",
    rf"(?:create|make|add) {COUNT} (?:new )?(?:empty )?(?P<noun>{_FOLDER}|file)s(?: here)?[,:]? {CALLED}(?P<name>.+?)",
    rf"new (?P<noun>{_FOLDER}):? {CALLED}(?P<name>.+)",
)
def _create(context: Context, noun: str, name: str, folder: str = "") -> Built:
    if re.match(r"(?:say|read|contain|look|end|start) ", name):  # "Make the file say ..." makes no file.
        return None
    place = _joined(context, folder, "")
    return [FileChange("create", context.quotes.plain(one), place, _entry(noun)) for one in split_list(name)]


_THING = rf"{THE}(?:(?P<noun>{_FOLDER}|file) {CALLED})?(?P<name>.+?)(?: (?P<noun_after>{_FOLDER}|file))?"


@rules.on(
    rf"rename {_THING} (?:to|as|into) (?P<to>.+)",
    rf"change the name of {_THING} (?:to|into) (?P<to>.+)",
    rf"give {_THING} the (?:new )?name (?P<to>.+)",
)
def _rename(context: Context, name: str, to: str, noun: str = "", noun_after: str = "") -> Built:
    plain = context.quotes.plain
    return FileChange("rename", plain(name), plain(to), _entry(noun or noun_after))


@rules.on(
    rf"(?:move|send|put|throw) {_THING} (?:to|in|into) the (?:trash|bin|wastebasket|recycle bin|rubbish bin)",
    rf"(?:delete|remove|trash|erase|get rid of|throw away) {_THING}",
)
def _delete(context: Context, name: str, noun: str = "", noun_after: str = "") -> Built:
    names = [context.quotes.plain(one) for one in split_list(name)]
    if not (noun or noun_after or all(re.fullmatch(PATH, one) for one in names)):
        return None
    return [FileChange("delete", one, entry=_entry(noun or noun_after)) for one in names]


@rules.on(rf"(?P<verb>(?:put|make|place) a copy of|copy|move|put|transfer) {_THING} {_PLACE}")
def _relocate(context: Context, verb: str, name: str, folder: str, noun: str = "", noun_after: str = "") -> Built:
    names = [context.quotes.plain(one) for one in split_list(name)]
    is_file = all(re.fullmatch(r"[^@=\d][^@]*\.[A-Za-z]\w{0,3}|[~/].+", one) for one in names)
    if not (noun or noun_after or is_file) or re.search(r"\b(field|box|bar|cell)$", folder):
        return None
    kind: Literal["copy", "move"] = "copy" if "copy" in verb.lower() else "move"
    return [FileChange(kind, one, _joined(context, folder, ""), _entry(noun or noun_after)) for one in names]


@rules.on(
    r"(?:open(?: up)?|load|visit|view|expand|(?:go|navigate|browse|switch|change|head)(?: back| over)? (?:to|into))"
    r" (?P<thing>.+?)(?: (?:in|with|using) (?P<program>[^/]+))?"
)
def _open(context: Context, thing: str, program: str = "") -> Built:
    if re.match(r"(?:a |an |another )?(?:new|blank|empty) |line \d", thing, re.IGNORECASE):
        return None
    if program and not context.is_program(context.quotes.plain(program)):
        thing, program = f"{thing} in {program}", ""
    return Open(context.quotes.phrase(thing), context.quotes.plain(program))


@rules.on(r"(?:close|quit|exit|dismiss)(?: (?P<thing>(?!.* by ).+))?")
def _close(context: Context, thing: str = "") -> Built:
    return Close(context.quotes.plain(thing))


def command_in(clause: str, context: Context) -> Command:
    """What is left once the values are taken out is the request for the program's own command."""
    found = re.compile(rf"{MARK}|(?<!\S)-?\d[\d.,:/-]*%?(?!\S)|(?<!\S){PATH}|(?<=named |alled )\S.*")
    values = tuple(context.quotes.plain(value) for value in found.findall(clause))
    return Command(" ".join(re.sub(r"\b(named|called)\b", "", found.sub("", clause)).split()), values)


def _entry(noun: str) -> Literal["file", "folder", "either"]:
    return "either" if not noun else "file" if noun.lower() == "file" else "folder"


def _joined(context: Context, folder: str, name: str) -> str:
    place = context.quotes.plain(folder)
    place = {"home": "~", "same": "", "current": "", "folder": "", "directory": ""}.get(place.lower(), place)
    return f"{place.rstrip('/')}/{name}" if place and name else place or name
