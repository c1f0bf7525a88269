"""The keys that select a stretch of a document. Places are those of the document as it was read, from the top down."""

from desktop_agent.domain.actions import Press
from desktop_agent.domain.expectations import Delivered
from desktop_agent.domain.planners import GiveUp
from desktop_agent.domain.text_moves import Copy, Keys
from desktop_agent.skills.slides.pane import open_shape
from desktop_agent.skills.text.document import Document, Kind, Spot, presses_across
from desktop_agent.skills.text.reader import TO_THE_START
from desktop_agent.skills.work import Doing, Work

_NEAR = 200
_FAR = 10_000
_MOST_MEASUREMENTS = 16


class Caret:
    """Goes by paragraphs, where the program gave its structure."""

    def __init__(self, work: Work, document: Document) -> None:
        self._work, self._document = work, document
        self.at: Spot | None = None
        """None when it must start from the top."""
        self.is_adrift = False
        """It is somewhere past the start of that line."""

    def select(self, start: Spot, end: Spot) -> Doing[Keys]:
        """What is left to press. The caller then removes or replaces the selection, or else calls `let_go`."""
        document, keys = self._document, []
        at = self.at if self.at and self.at <= start else None
        if document.kind is Kind.SLIDES:
            box = document.lines[start.line].box
            if not at or document.lines[at.line].box != box:
                yield from open_shape(self._work, *box)
                first = next(number for number, line in enumerate(document.lines) if line.box == box)
                at, keys = document.start_of(first), [("ctrl+home", 1)]
        elif not at:
            at, keys = document.start_of(0), [*TO_THE_START]
        elif self.is_adrift and at.line == start.line:
            at, keys = document.start_of(at.line), [("ctrl+up", 1)]
        self.at, self.is_adrift = end, False
        return tuple(one for one in (*keys, *self._way(at, start), *self._extension(start, end)) if one[1])

    def let_go(self) -> Keys:
        """Of a selection that stays as it is."""
        if self._document.kind is Kind.SLIDES:
            return (("right", 1),)
        self.is_adrift = True
        return (("end", 1),)

    def across(self, text: str, arrow: str) -> Keys:
        return ((arrow, presses_across(text)),)

    def _way(self, at: Spot, to: Spot) -> Keys:
        document, lines = self._document, self._document.lines
        if document.kind is Kind.SLIDES:
            return (("right", self._presses(at, to)),)
        ahead, back = to.presses - at.presses * (at.line == to.line), document.end_of(to.line).presses - to.presses + 1
        below = lines[to.line + 1] if to.line + 1 < len(lines) else None
        # Left stops once more at a list's sign, and a heading may have a number.
        is_plain_below = below and below.box == lines[to.line].box and below.format and not any(below.format[1:])
        if back < ahead and is_plain_below:
            return ("ctrl+down", to.line - at.line + 1), ("left", back)
        return ("ctrl+down", to.line - at.line), ("right", ahead)

    def _extension(self, start: Spot, end: Spot) -> Keys:
        document = self._document
        last = end.line if end == document.end_of(end.line) else end.line - 1
        if document.kind is Kind.SLIDES or last < start.line or start == end:
            return (("shift+right", self._presses(start, end)),)
        to_ends = last - start.line + (start != document.end_of(start.line))
        return ("ctrl+shift+down", to_ends), ("shift+right", self._presses(document.end_of(last), end))

    def _presses(self, start: Spot, end: Spot) -> int:
        between = sum(self._document.end_of(number).presses + 1 for number in range(start.line, end.line))
        return between + end.presses - start.presses


class MeasuredCaret(Caret):
    """For any program: it selects by lines and pages, and copies the selection to see how far it has come."""

    def __init__(self, work: Work, document: Document) -> None:
        super().__init__(work, document)
        self._strides = {"": 150.0, "page": 4000.0}

    def select(self, start: Spot, end: Spot) -> Doing[Keys]:
        first, last = self._offset(start), self._offset(end)
        at, keys = (self._offset(self.at), ()) if self.at and self.at <= start else (0, TO_THE_START)
        if first > at:  # Even a short way is measured: a program may drop arrow keys that come fast.
            yield from self._extend(keys, at, first)
            keys = (("right", 1),)
        self.at = end
        if first == last:
            return keys
        yield from self._extend(keys, first, last)
        return ()

    def let_go(self) -> Keys:
        return (("right", 1),)

    def across(self, text: str, arrow: str) -> Keys:
        return (f"shift+{arrow}", presses_across(text)), (arrow, 1)

    def _offset(self, spot: Spot) -> int:
        return self._document.starts[spot.line] + spot.column

    def _extend(self, keys: Keys, anchor: int, goal: int) -> Doing[None]:
        text, at = self._document.text, anchor
        for _ in range(_MOST_MEASUREMENTS):
            gap, unit = abs(goal - at), "page" if abs(goal - at) > _FAR else ""
            if gap <= _NEAR or gap < self._strides[""]:
                times = presses_across(text[min(at, goal) : max(at, goal)])
                chord = "shift+right" if goal > at else "shift+left"
            else:
                times = max(int(gap / self._strides[unit]), 1)
                chord = f"shift+{unit}{'down' if goal > at else 'up'}"
            copy = Copy(
                Press(keys="ctrl+c"), Delivered(), selecting=(*keys, (chord, times)), is_in_a_document=True,
                is_probe=True, patience_s=2,
            )  # fmt: skip
            yield from self._work.attempt(copy)
            if not copy.copied.text or not text.startswith(copy.copied.text, anchor):
                break
            reached, keys = anchor + len(copy.copied.text), ()
            if reached == goal:
                return
            if chord.endswith(("down", "up")):
                self._strides[unit] = max(abs(reached - at) / times, 1)
            at = reached
        raise GiveUp("I could not select the place in the document.")
