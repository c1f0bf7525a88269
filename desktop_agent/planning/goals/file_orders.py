"""Orders in a file manager in which every word is accounted for. They come before any looser reading."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from desktop_agent.domain.quotes import MARK, Quotes
from desktop_agent.planning.goals.file_sets import Folder
from desktop_agent.planning.reading.clauses import split_list
from desktop_agent.planning.reading.intents import Command, Enter, FileChange, Goal, Intent
from desktop_agent.planning.task_work import TaskWork
from desktop_agent.skills.files.places import shown_folder

_NAME = rf"(?:{MARK}|(?!(?:.* )?(?:it|that|the|with|after|and|but|in|inside|into|instead)\b(?![.-]))[^,/]+)"
_DELETE = r"(?:delete|remove|trash|bin|erase|get rid of|throw (?:away|out))"
_INTO = r" (?:back |up (?:(?:one|a) level,? )?|out |over |away )*(?:in|into|inside|to|under) "
_COPY = r"(?:copy|duplicate|back up|(?:put|make|place|create|save) (?:a copy|a backup(?: copy)?|a duplicate|copies) of)"
_KEEPING = r",? (?:(?:and|but|while) )?(?:keep|leav)\w* the originals?(?: where (?:it is|they are)| here| in place)?$"
_WITH_THE_PROGRAM = re.compile(r"^(?:in|with|use|using) the file manager(?:,| to)? ", re.IGNORECASE)
_CALLED = r",? (?:as|to|called|named|under the name|with the name|(?:and )?(?:call|name) (?:it|the \w+)) "


def exact_file_order(work: TaskWork, intent: Intent) -> list[Intent] | None:
    is_open = isinstance(intent, Goal) and not intent.carries
    is_one_of_several = re.search(r" \(\d+\)$", intent.words)
    is_unresolved = isinstance(intent, FileChange) and not Path(intent.name).is_absolute() and not is_one_of_several
    if not (is_open or is_unresolved or isinstance(intent, Command | Enter)) or not (here := shown_folder(work)):
        return None
    quotes = Quotes(_with_it_named(_WITH_THE_PROGRAM.sub("", intent.words), work, here))
    folder, verb = Folder(here, quotes), quotes.marked.split()[0]
    # In "move a to A and b to B", the verb is said once.
    parts = [quotes.marked, *(f"{verb} {part}" for part in split_list(quotes.marked.removeprefix(verb).strip()))]
    whole, *apart = (list(_read(part, folder, quotes, work.made_folder)) for part in parts)
    steps = whole or ([step for part in apart for step in part] if all(apart) else [])
    return [*steps] or None


def _with_it_named(words: str, work: TaskWork, here: Path) -> str:
    """After saving a document, "move it" is about its file."""
    if not (saved := work.saved_file) or saved.parent != here:
        return words
    return re.sub(r"(?i)^(copy|move|rename|put) it ", lambda found: f'{found[1]} "{saved.name}" ', words)


def _read(clause: str, here: Folder, quotes: Quotes, made: Path | None) -> Iterator[FileChange]:
    scoped = _match(r"(?:in|inside|from) ([^,]+), (.+)", clause)
    if scoped and (inner := here.folder_named(scoped[1])) and not re.match(r"(?i)move|copy|put", scoped[2]):
        clause, here = scoped[2], Folder(inner, quotes)
    clause, keeps = re.subn(_KEEPING, "", clause, flags=re.IGNORECASE)
    if not keeps and (
        found := _match(rf"{_DELETE} (.+)|(?:move|send|put) (.+) (?:to|in|into) the (?:trash|bin)", clause)
    ):
        for path in here.named(found[1] or found[2]):
            yield FileChange("delete", str(path), words=f"Delete {path.name}")
    elif found := _match(rf"(?:(?P<copy>{_COPY})|move|put|transfer|drag|shift|take) (?P<rest>.+)", clause):
        yield from _relocate("copy" if found["copy"] or keeps else "move", found["rest"], here, quotes, made)
    elif not keeps and (found := _match(rf"(?:rename|change the name of) (.+) (?:to|as) ({_NAME})", clause)):
        paths = here.named(found[1])
        for path in paths if len(paths) == 1 else ():
            name = _with_suffix(quotes.plain(found[2]), path, found[1])
            yield FileChange("rename", str(path), name, words=f"Rename {path.name}")


def _relocate(
    verb: Literal["copy", "move"], words: str, here: Folder, quotes: Quotes, made: Path | None
) -> Iterator[FileChange]:
    for joint in reversed(list(re.finditer(rf"{_INTO}| (?=(?:in )?there$)", words, re.IGNORECASE))):
        place, paths = words[joint.end() :], here.named(words[: joint.start()])
        new = _match(rf"a (?:new )?(?:sub)?folder (?:called|named) ({_NAME})", place)
        folder = here.path / quotes.plain(new[1]) if new else made if _is_anaphor(place) else here.folder_named(place)
        if folder and (paths := [path for path in paths if folder not in (path, path.parent)]):
            if new:
                yield FileChange("create", str(folder), entry="folder", words=f"Create {folder.name}")
            yield from (FileChange(verb, str(one), str(folder), words=f"{verb.title()} {one.name}") for one in paths)
            return
    found = _match(rf"(.+?){_CALLED}({_NAME})", words) if verb == "copy" else None
    if found and len(paths := here.named(found[1])) == 1:
        name = quotes.plain(found[2])
        if Path(name).suffix or paths[0].is_dir():  # Otherwise it may be a folder that is not there.
            yield FileChange("duplicate", str(paths[0]), name, words=f"Copy {paths[0].name} as {name}")


def _with_suffix(name: str, old: Path, said: str) -> str:
    """Whoever leaves the suffix off both names means it to stay."""
    return name if Path(name).suffix or old.is_dir() or "." in said or re.search(MARK, said) else name + old.suffix


def _is_anaphor(place: str) -> bool:
    return bool(_match(r"it|there|(?:that|the new) (?:folder|directory|one)", place))


def _match(pattern: str, phrase: str) -> re.Match[str] | None:
    return re.fullmatch(pattern, phrase, re.IGNORECASE)
