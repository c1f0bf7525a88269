"""Whether a task is one that a routine does, and with which values. A wrong routine is far worse than none."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from desktop_agent.domain.errors import Unavailable
from desktop_agent.domain.parts import MeaningModel
from desktop_agent.domain.plan import Plan
from desktop_agent.domain.secrecy import HIDDEN_MARK, NAMED_MARK
from desktop_agent.domain.wording import folded
from desktop_agent.expressions.templates import PLACEHOLDER
from desktop_agent.grounding.contrasts import contradict
from desktop_agent.grounding.spelling import stem
from desktop_agent.routines.contents import programs_of
from desktop_agent.routines.names import names_in
from desktop_agent.skills.recorded.calls import with_values

_LONGEST_TASK = 5000
_MOST_VALUES = 12
_QUOTED = r'"[^"]*"|“[^”]*”|(?<!\w)\'[^\']*\'(?!\w)'
_SHAPES = {
    "email": r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+",
    "path": r"(?:~|\.)?/[^\s,]*[^\s,.]|[\w-][\w./-]*\.[A-Za-z]\w{0,4}",
    "number": r"[-+]?\d(?:[\d.,:/-]*\d)?",
}
_CAPITALISED = r"(?<!^)(?<![.!?] )[^\W\da-z_][\w'’-]*(?: [^\W\da-z_][\w'’-]*)*"
_VALUE = re.compile(rf"{_QUOTED}|(?<![\w/])(?:{'|'.join(_SHAPES.values())}|{_CAPITALISED})(?![\w@])")
_JOINS_CLAUSES = re.compile(
    r"[,;]|\. |\b(and|then|but|or|not|if|unless|except|with|without|to|in|into|from|as)\b", re.I
)
_MOST_BARE_WORDS = 4
_FILLER = re.compile(
    "a|an|the|my|our|it|its|please|and|then|with|as|to|in|into|for|of|on|at|is|be|whose|who|that|this|called|named"
    "|using|use|set|can|could|would|you|i|want|like|now|also|new"
)
_ASKS_FOR_A_ROUTINE = frozenset({"run", "replay", "play", "do", "routine"})
_STARTS = ("open", "start", "launch")
_CLAUSE_BREAK = re.compile(r"[,;]|\. |\b(?:and|then)\b")
_SYNONYMS = [
    set(map(stem, group.split()))
    for group in ("add create make enter register insert", "type write enter put", "open start launch", "save store")
]
_SAME_WORD = 0.72


@dataclass(frozen=True)
class RoutineMatch:
    name: str
    values: dict[str, str]


def match_routine(task: str, routines: Mapping[str, Plan], meaning: MeaningModel) -> RoutineMatch | None:
    """None unless exactly one routine fits, with every word and every value of the task accounted for."""
    task = task.strip().removesuffix(".")
    if len(task) > _LONGEST_TASK:
        return None
    word_for_word = [(name, _by_template(task, one)) for name, one in routines.items()]
    found = [RoutineMatch(name, values) for name, values in word_for_word if values is not None]
    if not found:
        in_meaning = [(name, _by_meaning(task, name, one, meaning)) for name, one in routines.items()]
        found = [RoutineMatch(name, values) for name, values in in_meaning if values is not None]
    marks = (mark[0] for kind in (HIDDEN_MARK, NAMED_MARK) for mark in kind.finditer(task))
    said = "\n".join([routines[found[0].name].task, *found[0].values.values()]) if found else ""
    # A routine would type its own secret in place of the password that was told.
    return found[0] if len(found) == 1 and all(mark in said for mark in marks) else None


def _by_template(task: str, routine: Plan) -> dict[str, str] | None:
    template, names, pattern, position = routine.task.strip().removesuffix("."), list[str](), "", 0
    if not _words(PLACEHOLDER.sub(" ", template)) or len(names_in(template)) > _MOST_VALUES:
        return None
    if any(one and one not in routine.parameters for one in PLACEHOLDER.findall(template)):
        return None  # What an expression gave cannot be turned back into its values.
    bare = set()
    for found in (one for one in PLACEHOLDER.finditer(template) if one[1]):
        literal, position = with_values(template[position : found.start()], {}), found.end()
        is_quoted = literal.endswith(('"', "“", "'"))
        word = r'[^\s"“”]+'
        pattern += _loose(literal) + (r'([^"“”]*)' if is_quoted else rf"({_QUOTED}|{word}(?: {word}){{0,3}}?)")
        bare |= set() if is_quoted else {len(names)}
        names.append(found[1])
    if not (matched := re.fullmatch(pattern + _loose(with_values(template[position:], {})), task, re.IGNORECASE)):
        return None
    values: dict[str, str] = {}
    for index, (name, text) in enumerate(zip(names, matched.groups(), strict=True)):
        value = _unquoted(text) if index in bare else text
        if index in bare and value == text and not _may_be_bare(value, routine.parameters[name]):
            return None
        if values.setdefault(name, value) != value:
            return None
    return values


def _loose(literal: str) -> str:
    return re.sub(r'["“”]', '["“”]', r"\s+".join(map(re.escape, re.split(r"\s+", literal))))


def _may_be_bare(value: str, recorded: str) -> bool:
    """Words with no quotes could be a further instruction, or a description such as "the result"."""
    is_description = value.split()[0].lower() in ("the", "it", "a", "an", "my", "that", "this", "all", "everything")
    is_one_thing = _shape(value) != "words" or not _JOINS_CLAUSES.search(value)
    return _shape(value) == _shape(recorded) and is_one_thing and not is_description


def _by_meaning(task: str, name: str, routine: Plan, meaning: MeaningModel) -> dict[str, str] | None:
    title = re.sub(r"[-_]", " ", name)
    own = PLACEHOLDER.sub(" ", routine.task) or title
    programs = " ".join(programs_of(routine))
    incidental = _words(" ".join([programs, *routine.parameters]).replace("_", " "))
    constants = set(_words(f"{own} {title}")) | set(incidental)
    values, rest = _assign(task, routine, constants)
    if values is None:
        return None
    if _asks_by_name(rest, title, incidental):
        return values
    # What the task leaves out would be entered as it was in the demo.
    if set(names_in(routine.task) if routine.task else routine.parameters) - set(values):
        return None
    fixed = (_unquoted(one[0]) for one in _VALUE.finditer(own) if not _is_bare_words(one[0]))
    if any(text.strip() not in task for text in fixed) or contradict(own, rest) or contradict(rest, own):
        return None
    ours, theirs = _words(own), _words(rest)
    # "Open Mousepad" goes without saying, since a replay starts its program.
    opening = {word for word, then in pairwise(ours) if word in _STARTS and then in _words(programs)}
    needed = [word for word in ours if word not in incidental and word not in opening] or ours
    is_covered = needed and _covers(theirs, needed, meaning) and _covers([*ours, *incidental], theirs, meaning)
    # With several instructions, their order matters.
    shared = [word for word in dict.fromkeys(needed) if word in theirs]
    return values if is_covered and shared == sorted(shared, key=theirs.index) else None


def _asks_by_name(said: str, title: str, incidental: Sequence[str]) -> bool:
    """As in "Run the order catalogue routine"."""
    asking = _ASKS_FOR_A_ROUTINE & set(folded(said).split())
    theirs, ours = ([word for word in _words(text) if word not in {*asking, *incidental}] for text in (said, title))
    return bool(asking) and theirs == ours and set(_words(title)) <= set(_words(said))


def _assign(task: str, routine: Plan, constants: set[str]) -> tuple[dict[str, str] | None, str]:
    """The task's values by parameter, and its other words. None when a value has no certain place."""
    values: dict[str, str] = {}
    loose, rest, position = [], "", 0
    for start, end in _value_spans(task, routine, constants):
        before, text, position = task[position:start], _unquoted(task[start:end]), end
        rest += f"{before} "
        if (name := _named_by(before, routine)) and name not in values:
            values[name] = text
        else:
            loose.append((text, _words(_CLAUSE_BREAK.split(rest)[-1])))
    for text, clause in loose:
        free = [n for n, recorded in routine.parameters.items() if n not in values and _shape(recorded) == _shape(text)]
        if len(free) != 1 or not _is_in_its_clause(free[0], clause, routine):
            return None, ""
        values[free[0]] = text
    return values, rest + task[position:]


def _is_in_its_clause(name: str, said: Sequence[str], routine: Plan) -> bool:
    """A file that is to be opened must not fill the place of one that is saved."""
    clauses = _CLAUSE_BREAK.split(routine.task)
    own, others = (
        _stems(_words(PLACEHOLDER.sub(" ", " ".join(one for one in clauses if (name in names_in(one)) == is_own))))
        for is_own in (True, False)
    )
    return not any(stem(word) in others - own for word in said) or any(stem(word) in own for word in said)


def _stems(words: Sequence[str]) -> set[str]:
    """With those of their synonyms."""
    stems = set(map(stem, words))
    return stems | {synonym for group in _SYNONYMS if group & stems for synonym in group}


def _value_spans(task: str, routine: Plan, constants: set[str]) -> Iterator[tuple[int, int]]:
    for found in _VALUE.finditer(task):
        is_bare_words = _is_bare_words(found[0])
        is_constant = set(_words(found[0])) <= constants if is_bare_words else found[0] in routine.task
        if not is_constant and not (is_bare_words and len(found[0].split()) > _MOST_BARE_WORDS):
            yield found.span()


def _named_by(before: str, routine: Plan) -> str | None:
    """The parameter that the words just before a value name: "with the email", "town:"."""
    said = _words(before)
    for length in (3, 2, 1):
        fitting = [name for name in routine.parameters if _words(name.replace("_", " "))[-length:] == said[-length:]]
        if said and len(fitting) == 1:
            return fitting[0]
    return None


def _covers(words: Sequence[str], others: Sequence[str], meaning: MeaningModel) -> bool:
    """Whether each of the others is among the words, or means the same as one."""
    stems = _stems(words)
    if not (strangers := [word for word in others if stem(word) not in stems]):
        return True
    if not words or len(strangers) > 2 or any(any(map(str.isdigit, word)) for word in strangers):
        return False
    try:
        return bool(((meaning.embed(strangers) @ meaning.embed(list(words)).T).max(axis=1) >= _SAME_WORD).all())
    except Unavailable:
        return False


def _words(text: str) -> list[str]:
    return [word for word in folded(text.replace("e-mail", "email")).split() if not _FILLER.fullmatch(word)]


def _shape(value: str) -> str:
    return next((shape for shape, pattern in _SHAPES.items() if re.fullmatch(pattern, value)), "words")


def _is_bare_words(value: str) -> bool:
    return _shape(value) == "words" and value == _unquoted(value)


def _unquoted(text: str) -> str:
    return text[1:-1] if re.fullmatch(_QUOTED, text) else text
