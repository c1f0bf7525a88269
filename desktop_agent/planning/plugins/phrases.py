"""A plugin's example phrase, such as `move {source} to {destination}`, as a pattern for a clause."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, get_args, get_origin

from pydantic import JsonValue, ValidationError

from desktop_agent.domain.additions import Form
from desktop_agent.domain.quotes import MARK, Quotes, is_quoted
from desktop_agent.planning.sentences import with_plain_stops

_SLOT = re.compile(r'"\{(\w+)\}"|\{(\w+)\}')
_ARTICLES = ("the", "a", "an", "my")
_ANY_ARTICLE = rf"(?:(?:{'|'.join(_ARTICLES)}) )?"
_EARLIER = ("it", "that", "the result")
_LIST_JOINT = re.compile(r"\s*,\s+(?:and\s+)?|\s+and\s+|,(?=\D)")
_WHOLE_PATH = re.compile(r"~|/|[A-Za-z]:[\\/]|\\\\|\.\.?[\\/]")


@dataclass(frozen=True)
class Filling:
    """What a clause gave for a phrase's slots."""

    arguments: Mapping[str, JsonValue]
    carried: tuple[str, ...]
    """The parameters that were given as "it": the value that was read last."""
    has_loose_path: bool
    """A path is a bare name, which may be something on the screen."""
    quotes_earlier: bool
    """ "It" stands where the phrase wants quoted text."""


@dataclass(frozen=True)
class Phrase:
    form: type[Form]
    opening: str
    """Its first word, which spares most clauses the compiling of the pattern."""
    pattern: str
    quoted: frozenset[str]

    def fill(self, clause: str, quotes: Quotes) -> Filling | None:
        """`clause` is marked by `quotes`. None unless the whole clause fits, with values of the right types."""
        if not (clause.lower().startswith(self.opening) and (found := re.fullmatch(self.pattern, clause, re.I))):
            return None
        written = found.groupdict()
        carried = tuple(name for name, text in written.items() if text.lower() in _EARLIER)
        kinds = {name: self.form.model_fields[name].annotation for name in written if name not in carried}
        arguments = {name: _value(written[name], kind, quotes) for name, kind in kinds.items()}
        try:
            self.form.model_validate(arguments)
        except ValidationError as error:
            if any(fault["loc"][:1] and fault["loc"][0] not in carried for fault in error.errors()):
                return None
        paths = [arguments[name] for name, kind in kinds.items() if Path in (kind, *get_args(kind))]
        flat = [str(one) for value in paths for one in (value if isinstance(value, list) else [value])]
        return Filling(arguments, carried, not all(map(_WHOLE_PATH.match, flat)), not self.quoted.isdisjoint(carried))


@lru_cache(maxsize=512)
def read_phrase(text: str, form: type[Form]) -> Phrase:
    """Raises ValueError, with a message for the plugin's author."""
    slots = [(quoted or bare, bool(quoted)) for quoted, bare in _SLOT.findall(text)]
    names, fields = [name for name, _ in slots], form.model_fields
    if unknown := [name for name in names if name not in fields or name == "kind" or names.count(name) > 1]:
        raise ValueError(f"the phrase {text!r} has {{{unknown[0]}}}, which must be a parameter and stand once")
    if missing := [name for name, field in fields.items() if field.is_required() and name not in names]:
        raise ValueError(f"the phrase {text!r} lacks {{{missing[0]}}}; add it, or give the parameter a default")
    clause = with_plain_stops(_SLOT.sub("\0", text)).rstrip(";?")
    if re.search(r";|\bthen\b", clause):
        raise ValueError(f'the phrase {text!r} must be one clause, with no "then" and no second command')
    parts = clause.split("\0")
    if not re.search(r"[^\W\d]{2}", " ".join(parts)):
        raise ValueError(f"the phrase {text!r} needs words of its own")
    pattern = _words(parts[0])
    for (name, is_in_quotes), following in zip(slots, parts[1:], strict=True):
        pattern += _slot(name, fields[name].annotation, is_in_quotes) + _words(following)
    first = re.split(r"\W", parts[0].lower())[0]
    return Phrase(
        form,
        "" if first in _ARTICLES else first,
        f"{pattern}[?!]?",
        frozenset(name for name, quoted in slots if quoted),
    )


def _words(literal: str) -> str:
    """Articles may be left out or swapped, and "to-do" may be "todo" or "to do"."""

    def pattern(word: str) -> str:
        if word.endswith(" ") and word[:-1].lower() in _ARTICLES:
            return _ANY_ARTICLE
        return re.sub(r"(?<=\w)\\-(?=\w)", "[- ]?", re.escape(word)).replace("'", "['’]")

    return "".join(map(pattern, re.findall(r"\S+ ?| ", literal)))


def _slot(name: str, kind: Any, is_in_quotes: bool) -> str:
    is_path = Path in (kind, *get_args(kind)) and not _is_list(kind)
    if is_in_quotes:
        return rf"(?P<{name}>{MARK}|{'|'.join(_EARLIER)})"
    if is_path:
        return rf"{_ANY_ARTICLE}(?:(?:file|folder) )?(?P<{name}>the result|\S+?)(?: folder)?"
    return rf"(?P<{name}>.+?)"


def _is_list(kind: Any) -> bool:
    return any(get_origin(one) in (list, tuple) for one in (kind, *get_args(kind)))


def _value(marked: str, kind: Any, quotes: Quotes) -> JsonValue:
    def text(part: str) -> str:
        return quotes.plain(part) if is_quoted(part) else quotes.shown(part)

    return [text(part) for part in _LIST_JOINT.split(marked) if part.strip()] if _is_list(kind) else text(marked)
