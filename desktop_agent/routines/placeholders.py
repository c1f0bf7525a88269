"""{name} in a routine's texts stands for a value; {{ and }} are plain braces."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from pydantic import BaseModel

from desktop_agent.domain.secrecy import with_texts
from desktop_agent.domain.wording import folded

Model = TypeVar("Model", bound=BaseModel)

PLACEHOLDER = re.compile(r"\{\{|\}\}|\{(\w+)\}")
_TEXT_FIELDS = frozenset(
    {"name", "text", "label", "tooltip", "words", "title", "shows", "says", "cell", "path", "holds"}
)
_LONGEST_NAME_WORDS = 4
_PROMPT = re.compile(r"(?:please )?(?:enter|type|choose) (?:(?:an?|the|your) )?(.+?)(?: (?:for|of|to|here)\b.*)?")


def filled(text: str, values: Mapping[str, str]) -> str:
    """A name that has no value yet stays as it is written."""
    return PLACEHOLDER.sub(lambda found: values.get(found[1], found[0]) if found[1] else found[0][0], text)


def escaped(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def templated(text: str, values: Mapping[str, str]) -> str:
    """The text with each value that stands in it as whole words replaced by its placeholder."""
    names = {value: name for name, value in reversed(list(values.items())) if value.strip()}
    if not names:
        return escaped(text)
    pattern = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    parts = re.split(rf"(?<!\w)({pattern})(?!\w)", text)
    return "".join(f"{{{names[part]}}}" if index % 2 else escaped(part) for index, part in enumerate(parts))


def rewritten(part: Model, change: Callable[[str], str]) -> Model:
    """A copy in which each text that may hold placeholders has been changed."""
    updates: dict[str, Any] = {}
    for field, value in part:
        if isinstance(value, BaseModel):
            updates[field] = rewritten(value, change)
        elif field == "arguments":
            updates[field] = with_texts(value, change, skipped=frozenset())
        elif field in _TEXT_FIELDS:
            updates[field] = change(value) if isinstance(value, str) else tuple(map(change, value))
    return part.model_copy(update=updates)


def names_in(part: BaseModel | str) -> list[str]:
    names: list[str] = []

    def note(text: str) -> str:
        names.extend(name for name in PLACEHOLDER.findall(text) if name)
        return text

    if isinstance(part, str):
        note(part)
    else:
        rewritten(part, note)
    return list(dict.fromkeys(names))


def new_name(label: str, taken: Iterable[str], otherwise: str = "text") -> str:
    """ "First name:" gives first_name, or first_name_2 when that is taken."""
    words = folded(label.replace("-", ""))
    if asked := _PROMPT.fullmatch(words):
        words = asked[1]
    stem = "_".join(words.split()[:_LONGEST_NAME_WORDS])[:50] or otherwise
    used = set(taken)
    return next(name for n in range(1, len(used) + 2) if (name := stem if n == 1 else f"{stem}_{n}") not in used)


def name_key(name: str) -> str:
    """Equal for "First Name", "first_name" and "FIRSTNAME"."""
    return folded(name).replace(" ", "")
