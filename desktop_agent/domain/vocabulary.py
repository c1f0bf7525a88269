"""The lists in words.yaml, and what a label or a sentence says by them."""

import re
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

import yaml

from desktop_agent.domain.policy import Deed
from desktop_agent.domain.wording import folded

_FIRST_UNSPACED_LETTER = "\u1100"
"""Korean, Chinese and Japanese come after it. Their words are not set off by spaces."""


def entries(*place: str) -> list[str]:
    """One list of the file, such as ("deeds", "pay")."""
    return [entry.strip() for entry in section(*place[:-1]).get(place[-1], "").split(",") if entry.strip()]


def section(*place: str) -> dict[str, Any]:
    found = _lists()
    for key in place:
        found = found[key]
    return found


def says(text: str, *place: str) -> bool:
    return bool(_pattern(place).search(_bare(text)))


def deed_named(text: str) -> Deed | None:
    return next((Deed(name) for name in section("deeds") if says(text, "deeds", name)), None)


def deed_warned_of(text: str) -> Deed | None:
    return next((Deed(name) for name in section("warnings") if says(text, "warnings", name)), None)


def deed_of_opening(file_name: str) -> Deed | None:
    ending = file_name.rpartition(".")[2].lower() if "." in file_name else ""
    return next((Deed(name) for name in section("endings") if ending in entries("endings", name)), None)


@cache
def _lists() -> dict[str, Any]:
    text = files(__package__).joinpath("words.yaml").read_text("utf-8")
    lists: dict[str, Any] = yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    return lists


@cache
def _pattern(place: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile("|".join(map(_as_pattern, entries(*place))))


def _as_pattern(entry: str) -> str:
    words = " ?".join(_bare(entry).split())  # OCR drops spaces freely.
    if entry.startswith("="):
        return f"^{words}$"
    if words >= _FIRST_UNSPACED_LETTER:
        return words
    return rf"\b{words}" + ("" if entry.endswith("*") else r"\b")


@lru_cache(maxsize=2000)
def _bare(text: str) -> str:
    """Without accents, which OCR loses, and without the mnemonic that East Asian labels add: "是(Y)"."""
    letters = unicodedata.normalize("NFKD", re.sub(r"\(_?[A-Z]\)", "", text))
    return folded("".join(one for one in letters if unicodedata.category(one) not in ("Mn", "Cf")))
