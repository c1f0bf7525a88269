"""Goals for a file manager. Which of the names exist says most of what is meant."""

import os
import re
from pathlib import Path

from desktop_agent.domain.quotes import MARK
from desktop_agent.planning.goals.sentence import FILE_NAME, Sentence
from desktop_agent.planning.reading.intents import FileChange, Intent
from desktop_agent.planning.task_work import TaskWork
from desktop_agent.skills.files.places import entries_of, shown_folder

_NEW_NAME = (
    r"\b(?:(?:call|name|title|label) it|called|named|titled|(?:the )?name(?: of| is| should be|:)?|rename [^;]* to) "
    r"(?!after |for )([^;,]+?)(?= (?:from now|instead|here|in|inside|under|please)\b| ?[;,]|$)"
)
_DELETING = r"delete\w*|remove\w*|trash\w*|bin|rid|throw\w*|erase\w*|discard\w*|gone|can go"
_COPYING = (
    r"cop(?:y|ies|ied)|duplicate|back ?up|as well|too|also|both (?:places|folders)|in both|leave|keep\w*|original"
)
_MOVING = r"mov(?:e|ing)\w*|put|belongs?|goes|go|file|drag|transfer|shift|relocate|should be in|lives?|out of"
_SENSES: dict[bool | None, list[str]] = {
    True: ["put this away in the folder", "this is in the wrong place"],
    None: ["open this", "delete this"],
}
_CREATING = r"there should be|want|like|new|create\w*|make|add|need|set up|start|empty|blank"


def read_folder_goal(work: TaskWork, sentence: Sentence) -> list[Intent] | None:
    if not (here := shown_folder(work)):
        return None
    goes_up = sentence.has(f"(?:to|into) (?:{re.escape(here.name)}|here|this folder)|out(?: here)?$|up (?:one|a) level")
    sentence.says(f"here|this folder|current folder|{re.escape(here.name)}")
    named = _existing(sentence, here)
    folders = [path for path in named if os.path.isdir(path)]  # noqa: PTH112
    inside = [path for folder in folders for path in _existing(sentence, folder)]
    files = [path for path in named if path not in folders]
    spans = sentence.find(MARK) or sentence.find(FILE_NAME) or sentence.find(_NEW_NAME)
    spans = spans or sentence.find(
        r"\ban? (?:new )?((?-i:[A-Z\d])[\w-]*(?: (?-i:[A-Z\d])[\w-]*)*) (?:sub)?(?:folder|directory)"
    )
    new = "" if sentence.carried or len(spans) != 1 else sentence.take(spans[0])
    has_new = bool(new or sentence.carried)
    subjects = inside or files or folders
    if has_new and len(subjects) == 1 and (inside or files or not sentence.has(_CREATING)):
        if sentence.has("cop(?:y|ies)|duplicate|an? (?:new )?(?:sub)?(?:folder|directory)") or not sentence.says(
            r"rename\w*|call\w*|name\w*|change\w*|becomes?|turn|be|relabel|retitle|title"
        ):
            return None
        return [FileChange("rename", str(subjects[0]), new, words=f"Rename {subjects[0].name}")]
    if has_new and not files and len(folders) <= 1 and sentence.says(_CREATING):
        is_folder = sentence.says(r"(?:sub)?(?:folder|directory)") and not (Path(new).suffix and sentence.has("file"))
        place = str(folders[0] if folders else here)
        return [FileChange("create", new, place, "folder" if is_folder else "file", words=f"Create {new}".strip())]
    if not has_new and inside and not files and goes_up and not sentence.has(_COPYING) and sentence.says(_MOVING):
        return [FileChange("move", str(one), str(here), words=f"Move {one.name}") for one in inside]
    if not has_new and files and len(folders) == 1:
        if sentence.has(f"{_DELETING}|rename") and not sentence.has(_MOVING):
            return None
        if sentence.says(_COPYING):
            sentence.says(_MOVING)
            return [FileChange("copy", str(one), str(folders[0]), words=f"Copy {one.name}") for one in files]
        if sentence.says(_MOVING) or sentence.sense(work.meaning, _SENSES):
            return [FileChange("move", str(one), str(folders[0]), words=f"Move {one.name}") for one in files]
    elif not has_new and len(files) == 2 and (other := _not_kept(sentence, files)):
        return [FileChange("delete", str(other), words=f"Delete {other.name}")]
    elif not has_new and subjects and not sentence.has("keep|but|from|out") and sentence.says(_DELETING):
        return [FileChange("delete", str(one), words=f"Delete {one.name}") for one in subjects]
    return None


def _not_kept(sentence: Sentence, pair: list[Path]) -> Path | None:
    """For "keep a.txt and delete the other"."""
    others = [one for one in pair if not sentence.has(rf"keep {re.escape(one.name)}")]
    is_asked = len(others) == 1 and sentence.says(f"(?:{_DELETING}) the other(?: one)?") and sentence.says("only|keep")
    return others[0] if is_asked else None


def _existing(sentence: Sentence, folder: Path) -> list[Path]:
    found = []
    for name in sorted(entries_of(folder), key=len, reverse=True):
        if spans := [span for span in sentence.mentions(name) if span.text == name]:
            sentence.take(*spans)
            found.append(folder / name)
    return found
