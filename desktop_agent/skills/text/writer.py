"""Makes a revision in the program. A plain text is pasted whole; anything else is touched only where it changes."""

import re
from collections.abc import Mapping, Sequence

from desktop_agent.domain.actions import Press, Type
from desktop_agent.domain.expectations import Delivered
from desktop_agent.domain.planners import GiveUp, Move
from desktop_agent.domain.secrecy import secrecy
from desktop_agent.domain.sensitive import sensitive_in
from desktop_agent.domain.text_moves import AtSelection, Copy, Keys, Paste
from desktop_agent.skills.documents.names import file_of
from desktop_agent.skills.slides.pane import press_at
from desktop_agent.skills.text.carets import Caret, MeasuredCaret
from desktop_agent.skills.text.document import Document, Kind, Spot
from desktop_agent.skills.text.odf import EMBEDDED
from desktop_agent.skills.text.reader import ALL, RICH_FORMATS, TO_THE_START, file_text, read_again
from desktop_agent.skills.text.revisions import LIST_KEYS, Revision, Stroke, narrowed
from desktop_agent.skills.work import Doing, Work, setback

_DESCRIPTOR = (
    'application/x-openoffice-objectdescriptor-xml;windows_formatname="Star Object Descriptor (XML)";'
    'classname="8BC6B165-B1B2-4EDD-aa47-dae2ee689dd6"'
)
"""Without this, which says that the package is a text, LibreOffice does not paste it."""
_SPACES_THAT_A_COPY_MAY_LOSE = "\xa0\u2028\u2029"


def strokes_for(work: Work, document: Document, revision: Revision) -> Sequence[Stroke] | None:
    """None if the text is to be pasted whole."""
    if document.kind is not Kind.PLAIN:
        return revision.strokes
    new = revision.wanted.text
    if not document.text:
        return None
    if _copy_may_be_inexact(work, document.text):
        return _differences(document, new, r"\n")
    return _differences(document, new, _pattern_of_secrets(new)) if secrecy().is_secret_in(new) else None


def _copy_may_be_inexact(work: Work, text: str) -> bool:
    path = file_of(work, window) if (window := work.scene.window) else None
    saved = (path and file_text(path)) or ""
    has_mixed_endings = 0 < saved.count("\r\n") < saved.count("\n")
    return has_mixed_endings or any(sign in saved and sign not in text for sign in _SPACES_THAT_A_COPY_MAY_LOSE)


def _pattern_of_secrets(text: str) -> str:
    secrets = {*sensitive_in(text), *secrecy().told.values()}
    return "|".join(map(re.escape, sorted(secrets, key=len, reverse=True))) or r"\n"


def _differences(document: Document, new: str, separators: str) -> list[Stroke]:
    """Each lies between two separators, wherever those can stay."""
    from rapidfuzz.distance import Levenshtein

    def spot(offset: int) -> Spot:
        number = document.line_at(offset)
        return Spot(number, offset - document.starts[number], offset - document.starts[number])

    before, after = (re.split(f"({separators})", text) for text in (document.text, new))
    strokes, at = [], 0
    for part in Levenshtein.opcodes(before, after):
        old = "".join(before[part.src_start : part.src_end])
        if part.tag != "equal":
            start, end, text = narrowed(old, "".join(after[part.dest_start : part.dest_end]), at)
            strokes += [Stroke(spot(start), spot(end), text)] * (start < end or bool(text))
        at += len(old)
    return strokes


class Writer:
    def __init__(self, work: Work, document: Document) -> None:
        self._work, self._document = work, document
        is_measured = document.kind in (Kind.PLAIN, Kind.FORMATTED)
        self._caret = (MeasuredCaret if is_measured else Caret)(work, document)
        self._erasing = "backspace" if is_measured else "delete"
        """In LibreOffice, Backspace overtakes the keys that select."""
        self.edits = 0
        """How many inputs may have changed the document."""

    def write_whole(self, text: str) -> Doing[None]:
        # A document that only seemed empty must not be pasted over.
        yield from self.put(ALL if self._document.text else TO_THE_START, text)

    def write(self, strokes: Sequence[Stroke]) -> Doing[None]:
        sources = {}
        for number in sorted(one.source for one in strokes if one.source is not None):
            sources[number] = yield from self._copy_of(number)
        for stroke in strokes:
            yield from self._apply(stroke, sources)

    def revise(self, strokes: Sequence[Stroke], wanted: Document) -> Doing[None]:
        yield from self.write(strokes)
        moved = [self._document.lines[one.source] for one in strokes if one.source is not None]
        if self._document.kind is Kind.OUTLINED and any(line.marker for line in moved):
            yield from self._restore_signs(wanted)

    def _restore_signs(self, wanted: Document) -> Doing[None]:
        """A paragraph that is pasted outside its list may come without its sign."""
        found = yield from read_again(self._work)
        self._document, self._caret = found, Caret(self._work, found)
        pairs = enumerate(zip(found.lines, wanted.lines, strict=False))
        lost = [
            (n, want.marker) for n, (line, want) in pairs if line.text == want.text and want.marker and not line.marker
        ]
        yield from self.write([Stroke(found.start_of(n), found.start_of(n), keys=LIST_KEYS[sign]) for n, sign in lost])

    def _apply(self, stroke: Stroke, sources: Mapping[int, Mapping[str, bytes]]) -> Doing[None]:
        start, end, text = stroke.start, stroke.end, stroke.text
        if text and "\n" not in text and self._may_lose_its_look(start, end):
            yield from self._put_within(start, end, text)
            return
        keys = yield from self._caret.select(start, end)
        if text is None:
            yield from self._press(keys, stroke.keys)
            yield from self._move(self._caret.let_go() if start != end else ())
            return
        yield from self.put(keys, text if stroke.source is None else "\n")
        if stroke.source is None and not stroke.keys:
            return
        is_above = not text.startswith("\n")
        up, down = ("ctrl+up", "ctrl+down") if self._document.kind is Kind.OUTLINED else ("left", "right")
        yield from self._move(((up, is_above),))
        if stroke.source is not None and (formats := sources[stroke.source]):
            yield from self._paste((), f"{self._document.lines[stroke.source].text}\n", formats)
            yield from self._press((("shift+left", 1),), self._erasing)
        if stroke.keys:
            yield from self._press((), stroke.keys)
        yield from self._move(((down, is_above),))

    def _may_lose_its_look(self, start: Spot, end: Spot) -> bool:
        """Pasted text may take the look of what stands beside it."""
        looks = self._document.lines[start.line].looks
        if start.line != end.line or start == end or not looks:
            return False
        own, beside = (
            looks[start.column],
            looks[start.column - 1] if start.column else looks[min(end.column, len(looks) - 1)],
        )
        return bool(own and (own.link or (own.styles and self._document.kind is Kind.FORMATTED))) or own != beside

    def _put_within(self, start: Spot, end: Spot, text: str) -> Doing[None]:
        """The first letter goes only once the text is in. So does the last of a link, which does not grow there."""
        look = self._document.lines[start.line].looks[start.column]
        spared = int(bool(look and look.link) and end.presses - start.presses > 1)
        inner = (
            Spot(start.line, start.presses + 1, start.column + 1),
            Spot(end.line, end.presses - spared, end.column - spared),
        )
        keys = yield from self._caret.select(*inner)
        if self._document.kind is Kind.FORMATTED:  # Some programs paste plain text without the look around it.
            yield from self._type(keys, text)
        else:
            yield from self.put(keys, text)
        if spared:
            yield from self._press((("shift+right", 1),), self._erasing)
        yield from self._press((*self._caret.across(text, "left"), ("shift+left", 1)), self._erasing)
        yield from self._move(self._caret.across(text, "right"))
        self._caret.at = end

    def _copy_of(self, number: int) -> Doing[Mapping[str, bytes]]:
        """With its line break, which carries the paragraph's format. The last line is lent one."""
        document = self._document
        start, end = document.start_of(number), document.end_of(number)
        if start == end:
            return {}
        if is_last := number + 1 == len(document.lines) or document.lines[number + 1].box != document.lines[number].box:
            yield from self.put((yield from self._caret.select(end, end)), "\n")
        self._caret.at = None
        keys = (*(yield from self._caret.select(start, end)), ("shift+right", 1))
        formats = RICH_FORMATS[:1] if self._document.kind is Kind.OUTLINED else RICH_FORMATS[1:]
        copy = Copy(
            Press(keys="ctrl+c"), Delivered(), selecting=keys, formats=formats,
            is_probe=True,
        )  # fmt: skip
        yield from self._work.must(copy)
        if is_last:
            yield from self._press((), "ctrl+z")
            self.edits -= 2
        self._caret.at = None
        return {**copy.copied.formats, **({_DESCRIPTOR: b"\0"} if EMBEDDED in copy.copied.formats else {})}

    def put(self, keys: Keys, text: str) -> Doing[None]:
        if not text:
            yield from self._press(keys, self._erasing)
            return
        is_secret = secrecy().is_secret_in(text)
        for part in filter(None, re.split(f"({_pattern_of_secrets(text)})", text) if is_secret else [text]):
            if is_secret and secrecy().is_secret_in(part):
                yield from self._type(keys, part)
            else:  # Writer drops the line break that ends a paste.
                yield from self._paste(keys, part + "\n" * (part[-1] == "\n" and self._document.kind is Kind.OUTLINED))
            keys = ()

    def _type(self, keys: Keys, text: str) -> Doing[None]:
        yield from self._move(keys)
        self.edits += 1
        yield from self._work.must(Move(Type(text=text), Delivered()))

    def _paste(self, keys: Keys, text: str, formats: Mapping[str, bytes] | None = None) -> Doing[None]:
        self.edits += 1
        chord = "ctrl+alt+shift+v" if self._document.kind is Kind.SLIDES else "ctrl+v"  # The usual one drops a bullet.
        move = Paste(
            Press(keys=chord), Delivered(), selecting=keys, text=text, formats=formats or {}, is_in_a_document=True,
            is_probe=True,
        )  # fmt: skip
        if not (step := (yield from self._work.attempt(move))).verdict.went_through:
            raise setback(step)
        self._require_no_dialog()

    def _press(self, keys: Keys, chord: str) -> Doing[None]:
        self.edits += 1
        yield from press_at(self._work, keys, chord)
        self._require_no_dialog()

    def _move(self, keys: Keys) -> Doing[None]:
        if pressed := [one for one in keys if one[1]]:
            last = Press(keys=pressed[-1][0])
            rest = (*pressed[:-1], (pressed[-1][0], pressed[-1][1] - 1))
            yield from self._work.must(AtSelection(last, Delivered(), selecting=rest))

    def _require_no_dialog(self) -> None:
        if (window := self._work.scene.window) and window.is_dialog:
            raise GiveUp(f'The program answered with the dialog "{window.title}"; the document may be protected.')
