"""The keys that change a presentation. Each command falls on a slide that was selected for it."""

from collections.abc import Sequence

from desktop_agent.domain.actions import Press
from desktop_agent.domain.expectations import Delivered
from desktop_agent.domain.planners import GiveUp
from desktop_agent.domain.text_moves import Paste
from desktop_agent.skills.slides.pane import enter_pane, open_shape, select_slide
from desktop_agent.skills.text.document import Document, Slide
from desktop_agent.skills.text.reader import read_again
from desktop_agent.skills.text.revisions import Stroke
from desktop_agent.skills.text.writer import Writer
from desktop_agent.skills.work import Doing, Work

_BODIES = ("outline", "subtitle", "object")


def body_of(slide: Slide) -> int | None:
    """The shape that is there for its points."""
    return next((slide.shapes.index(kind) for kind in _BODIES if kind in slide.shapes), None)


class SlideEditor:
    def __init__(self, work: Work) -> None:
        self._work = work
        self.edits = 0

    def duplicate(self, number: int, place: int) -> Doing[None]:
        yield from self._select(number)
        self.edits += 1
        yield from self._work.must(Paste(Press(keys="ctrl+v"), Delivered(), text="", copies_first=True, patience_s=0))
        yield from self.move(number + 1, place)

    def move(self, number: int, place: int) -> Doing[None]:
        if number != place:
            yield from self._select(number)
            self.edits += abs(place - number)
            yield from self._work.tap(f"alt+shift+page{'down' if place > number else 'up'}", abs(place - number))

    def delete(self, numbers: Sequence[int]) -> Doing[None]:
        for number in reversed(numbers):
            yield from self._select(number)
            self.edits += 1
            yield from self._work.tap("delete")

    def add(self, model: int | None, place: int, title: str, rows: Sequence[str]) -> Doing[None]:
        if model is None:
            yield from self._select(above := max(place - 1, 0))
            self.edits += 1
            yield from self._work.tap("ctrl+m")
            yield from self.move(above + 1, place)
        else:
            yield from self.duplicate(model, place)
        deck = yield from read_again(self._work)
        if place >= len(deck.slides):
            raise GiveUp("The program added no slide.")
        yield from self.fill(deck, place, title, rows)

    def fill(self, deck: Document, number: int, title: str | None, rows: Sequence[str] | None) -> Doing[None]:
        slide = deck.slides[number]
        heading = slide.shapes.index("title") if "title" in slide.shapes else None
        for shape, text in ((heading, title), (body_of(slide), None if rows is None else "\n".join(rows))):
            if text is None or text == "\n".join(line.text for line in deck.lines if line.box == (number, shape)):
                continue
            if shape is None:
                raise GiveUp("The slide's layout has no place for that text.")
            writer, own = (
                Writer(self._work, deck),
                [n for n, one in enumerate(deck.lines) if one.box == (number, shape)],
            )
            try:
                if own:
                    yield from writer.write([Stroke(deck.start_of(own[0]), deck.end_of(own[-1]), text)])
                else:
                    yield from open_shape(self._work, number, shape)
                    yield from writer.put((), text)
            finally:
                self.edits += writer.edits
            yield from self._work.tap("escape")

    def _select(self, number: int) -> Doing[None]:
        yield from enter_pane(self._work)
        yield from select_slide(self._work, number)
