"""Quoted text is swapped for one private-use character, so that no rule of grammar can cut into it."""

import re

_FIRST_MARK = 0x100000
MARK = "[\U00100000-\U0010fffd]"
_CLOSERS = {'"': '"', "'": "'", "`": "`", "“": "”", "‘": "’", "„": "“", "«": "»", "「": "」", "『": "』"}
UNSPACED = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef"
"""Chinese and Japanese, with their punctuation. No space sets their words or quotations off."""
_IN_A_WORD = re.compile(rf"[^\W_{UNSPACED}]")
_GOES_ON = re.compile(rf"[.!?]?\s*$|[{UNSPACED}]|[,;.]\s+[A-Za-z]|\s+(?:and|then|into|in|to|as|with|at|on|for)\s")


class Quotes:
    def __init__(self, task: str) -> None:
        self._texts: list[str] = []
        self._written: dict[str, str] = {}
        self.marked = self._mark(task)

    def plain(self, marked: str) -> str:
        """With the quoted parts back, and no quotation marks."""
        return re.sub(MARK, lambda mark: self._text_of(mark[0]), marked.strip())

    def shown(self, marked: str) -> str:
        """With the quoted parts back in quotation marks."""
        return re.sub(MARK, lambda mark: f'"{self._text_of(mark[0])}"', marked.strip())

    def phrase(self, marked: str) -> str:
        """For a grounder, which takes quoted words literally."""
        return self.plain(marked) if is_quoted(marked) else self.shown(marked)

    def as_written(self, marked: str) -> str:
        """With the quoted parts back just as they stood in the task."""
        return re.sub(MARK, lambda mark: self._written.get(mark[0]) or self._text_of(mark[0]), marked)

    def _text_of(self, mark: str) -> str:
        return self._texts[ord(mark) - _FIRST_MARK]

    def _mark(self, task: str) -> str:
        parts, at = [], 0
        never_closed: set[str] = set()
        while at < len(task):
            character, end = task[at], None
            if character in _CLOSERS and character not in never_closed and not _IN_A_WORD.match(task[at - 1 : at]):
                end = _closing_index(task, at)
                never_closed |= {character} if end is None else set()
            if end is not None:
                closer = task[end]
                text = task[at + 1 : end].replace("\\" + closer, closer)
                character = self._keep(text.strip() if closer == "»" else text)
                self._written[character], at = task[at : end + 1], end
            elif re.match(MARK, character):
                character = self._keep(character)
            parts.append(character)
            at += 1
        return "".join(parts)

    def _keep(self, text: str) -> str:
        self._texts.append(text)
        return chr(_FIRST_MARK + len(self._texts) - 1)


def is_quoted(marked: str) -> bool:
    return re.fullmatch(MARK, marked.strip()) is not None


def _closing_index(task: str, start: int) -> int | None:
    """Quotes may nest, as in "she said "no" twice", and an apostrophe inside a word closes nothing."""
    opener, closer = task[start], _CLOSERS[task[start]]
    depth, fallback = 1, None
    for found in re.compile(f"[{opener}{closer}]").finditer(task, start + 1):
        at = found.start()
        before, after = task[at - 1], task[at + 1 : at + 2]
        goes_on = _GOES_ON.match(task, at + 1) is not None
        if before == "\\" and not goes_on:
            continue
        could_open = (before.isspace() or before in "([=") and after.strip() and not goes_on
        if task[at] == opener and (opener != closer or (could_open and at > start + 1)):
            depth += 1
        elif goes_on or closer in "»」』" or ((after.isspace() or after in ".,;:!?)]>") and not before.isspace()):
            depth -= 1
            fallback = fallback or (at if goes_on else None)
            if depth == 0:
                return at
        elif closer not in "'’":
            fallback = fallback or at
    return fallback
