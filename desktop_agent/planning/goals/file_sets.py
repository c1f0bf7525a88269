"""Which files a phrase names: "all the PDFs", "the notes.txt that is in Archive", "the budget file"."""

import os
import re
from fnmatch import fnmatch
from pathlib import Path

from desktop_agent.domain.quotes import Quotes
from desktop_agent.grounding.key_words import key_words
from desktop_agent.planning.reading.clauses import split_list
from desktop_agent.skills.files.places import entries_of

_MOST_JOINTS = 4
"""Each may be a part of a name, and the readings multiply."""
_ALL = r"(?:(?:all|every|each|both|any)(?: of)? )?(?:the |my |these )?(?:two |three )?"
_INSIDE = r"(?:(?:that|which)(?:['’]s| is| are) )?(?:in|inside(?: of)?|from|out of|under|within)"
_HERE = r"here|(?:this|the current|the same|the main) (?:folder|directory)"
_NAME_TESTS = {
    r"(?:start|begin)(?:s|n?ing)? with (.+)": "{}*",
    r"end(?:s|ing)? (?:with|in) (.+)": "*{}",
    r"(?:contain|includ)\w* (.+)|(?:with|have|has) (.+) in (?:the|their|its) names?": "*{}*",
}
_KINDS = {"text": ("txt",), "image": ("jpg", "jpeg", "png", "gif"), "photo": ("jpg", "jpeg", "png")}


class Folder:
    """Phrases come with their quoted parts marked. One that names nothing gives an empty list."""

    def __init__(self, path: Path, quotes: Quotes) -> None:
        self.path, self._quotes = path, quotes
        self._entries = [path / name for name in sorted(entries_of(path)) if not name.startswith(".")]

    def named(self, phrase: str) -> list[Path]:
        phrase = re.sub(rf"(?i)^(?:only|just) | only$| (?:in |from )?(?:{_HERE})(?=$|,? (?:except|but))", "", phrase)
        if found := self._one(phrase):
            return found
        if split := _match(r"(.+?),? (?:except(?: for)?|but(?: not)?|apart from|other than) (.+)", phrase):
            spared = {path.name for path in self.named(split[2])}
            return [path for path in self.named(split[1]) if path.name not in spared] if spared else []
        if len(joints := list(re.finditer(rf",? {_INSIDE} ", phrase, re.IGNORECASE))) > _MOST_JOINTS:
            return []
        for joint in joints:
            if folder := self.folder_named(phrase[joint.end() :]):
                return Folder(folder, self._quotes).named(phrase[: joint.start()])
        parts = [self.named(part) for part in split_list(phrase)] if len(split_list(phrase)) > 1 else []
        return [path for part in parts for path in part] if parts and all(parts) else self._several(phrase)

    def folder_named(self, phrase: str) -> Path | None:
        if _match(rf"{_HERE}|(?:the |my )?{re.escape(self.path.name)}(?: folder)?", self._quotes.plain(phrase)):
            return self.path
        if _match(rf"the (?:parent folder|folder above)|{re.escape(self.path.parent.name)}", phrase) and not self._one(
            phrase
        ):
            return self.path.parent
        found = self.named(phrase)
        return found[0] if len(found) == 1 and os.path.isdir(found[0]) else None  # noqa: PTH112

    def _one(self, phrase: str) -> list[Path]:
        noun = r"(?:file|document|(?:sub)?folder|directory)"
        bare = re.sub(
            rf"(?i)^(?:the |my )?(?:existing |copy of )?(?:(?:empty )?{noun} (?:called |named )?)?| {noun}$", "", phrase
        )
        names = [self._quotes.plain(one).rstrip("/") for one in (phrase, bare)]
        if not all(names):
            return []
        if "/" in names[1] and not names[1].startswith(("/", "~")) and os.path.lexists(self.path / names[1]):
            return [self.path / names[1]]
        wants_folder = bool(re.search(r"(?i)\b(?:(?:sub)?folder|directory)\b", phrase))
        wants_file = bool(re.search(r"(?i)\b(?:file|document)\b", phrase))
        entries = [one for one in self._entries if not (wants_file if one.is_dir() else wants_folder)]
        for fitting in (
            [one for one in self._entries if one.name in names],
            [one for one in entries if one.name.casefold() == names[1].casefold()],
            [one for one in entries if key_words(one.stem) == key_words(names[1]) != frozenset()],
        ):
            if fitting:
                return fitting if len(fitting) == 1 else []
        return []

    def _several(self, phrase: str) -> list[Path]:
        files = [one for one in self._entries if not one.is_dir()]
        if _match(r"everything", phrase):
            return self._entries
        if _match(rf"(?=all|every|each|both){_ALL}files?", phrase):
            return files
        for test, form in _NAME_TESTS.items():
            if found := _match(rf"(?:{_ALL}files?|everything) (?:whose names? |that |which )?(?:{test})", phrase):
                pattern = form.format(self._quotes.plain(found[found.lastindex or 0]).casefold().replace("[", "[[]"))
                return [one for one in files if fnmatch(one.name.casefold(), pattern)]
        is_plural = re.match(r"(?i)all|every|each|both|any", phrase) or phrase.endswith("s")
        if found := _match(rf"{_ALL}\*?\.?(\w+?)s?(?: (?:files?|documents?))?", self._quotes.plain(phrase)):
            suffixes = _KINDS.get(found[1].lower(), (found[1].lower(), f"{found[1].lower()}s"))
            fitting = [one for one in files if one.suffix[1:].lower() in suffixes]
            return fitting if is_plural or len(fitting) == 1 else []
        return []


def _match(pattern: str, phrase: str) -> re.Match[str] | None:
    return re.fullmatch(pattern, phrase, re.IGNORECASE)
