"""Reading, adding, changing, moving and deleting slides."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from desktop_agent.domain.planners import GiveUp
from desktop_agent.domain.wording import quoted
from desktop_agent.expressions.values import Table
from desktop_agent.skills.definition import Effect, Texts, skill
from desktop_agent.skills.slides.editor import SlideEditor, body_of
from desktop_agent.skills.text.changes import UNDO, carry_out
from desktop_agent.skills.text.document import Document, Kind, Line, Slide
from desktop_agent.skills.text.passages import chosen, counted, numbered, slides_named, title_of
from desktop_agent.skills.text.reader import the_document
from desktop_agent.skills.work import Doing, Work

_CHANGE: dict[str, Any] = {
    "effect": Effect.CHANGES,
    "proof": "All slides are read again",
    "undo": UNDO,
    "rehearses": True,
}
_IN_THE_MARGINS = frozenset({"footer", "date-time", "page-number"})


@skill(
    says="Read the slides",
    effect=Effect.READS,
    proof="The program copied all slides",
    gives="A table with the columns number, title, text and notes",
    examples={"What are the slides about?": {}},
    rehearses=True,
)
def read_slides(work: Work) -> Doing[Table]:
    """Read every slide of the open presentation."""
    deck = yield from _the_deck(work)
    rows = [(at + 1, title_of(deck, at), _text_of(deck, at), one.notes) for at, one in enumerate(deck.slides)]
    yield from work.conclude(True, f"Read {counted(len(rows), 'slide')}.")
    return Table.of(("number", "title", "text", "notes"), rows)


@skill(
    says="Add a slide[ {title}]",
    examples={
        "Add a slide called Questions": {"title": "Questions"},
        "Insert a slide Agenda as slide 2, with Goals and Costs": {
            "title": "Agenda",
            "text": ["Goals", "Costs"],
            "at": "2",
        },
    },
    **_CHANGE,
)
def add_slide(work: Work, title: str = "", text: Texts = (), at: str = "end") -> Doing[None]:
    """Add a slide to the presentation, in the look of the others.

    text: Its points.
    at: The number that it gets, or "start" or "end".
    """
    deck = yield from _the_deck(work)
    count, rows = len(deck.slides), _rows(text)
    place = _place(at, count + 1)
    models = [n for n, one in enumerate(deck.slides) if _is_a_model(one)]
    model = min(models, key=lambda number: abs(number - place + 0.6), default=None)
    wanted = _reordered(deck, [*range(place), model or 0, *range(place, count)])
    if model is None:
        slides = (*wanted.slides[:place], Slide(("title", "outline")), *wanted.slides[place + 1 :])
        wanted = replace(wanted, slides=slides, lines=tuple(one for one in wanted.lines if one.box[0] != place))
    wanted = _filled(wanted, place, title, rows)
    editor = SlideEditor(work)
    editing, what = (
        editor.add(model, place, title, rows),
        f"Add {quoted(title) if title else 'a slide'} as slide {place + 1}",
    )
    yield from carry_out(work, deck, wanted, what, editor, editing, misfit=lambda found: _misfit(found, wanted, place))


def _is_a_model(slide: Slide) -> bool:
    """A copy of it with other words is a new slide. The program's own new slide loses the look of an imported deck."""
    shapes = sorted(kind for kind in slide.shapes if kind not in _IN_THE_MARGINS)
    return shapes == ["outline", "title"] and not slide.notes.strip() and not slide.is_hidden


@skill(
    says="Change slide {slide}[ to the title {title}][ to the text {text}]",
    examples={
        "Rename slide 3 to Costs": {"slide": "3", "title": "Costs"},
        "The Agenda slide should list Goals and Costs": {"slide": "Agenda", "text": ["Goals", "Costs"]},
    },
    **_CHANGE,
)
def set_slide(work: Work, slide: str, title: str | None = None, text: Texts | None = None) -> Doing[None]:
    """Give a slide another title, or other points.

    slide: Its number or its title, or "last".
    text: Points to take the place of those that it has.
    """
    if title is None and text is None:
        raise GiveUp("Give the slide's new title or its new text.")
    deck = yield from _the_deck(work)
    number, rows = _one(deck, slide), None if text is None else _rows(text)
    if title is not None and "title" not in deck.slides[number].shapes:
        raise GiveUp(f"Slide {number + 1} has no place for a title; give it a layout that has one.")
    if rows is not None and body_of(deck.slides[number]) is None:
        raise GiveUp(f"Slide {number + 1} has no place for points; give it a layout that has one.")
    wanted, editor = _filled(deck, number, title, rows), SlideEditor(work)
    parts = [
        *[f"the title {quoted(title)}"] * (title is not None),
        *[counted(len(rows or ()), "point")] * (rows is not None),
    ]
    editing, what = editor.fill(deck, number, title, rows), f"Give {_named(deck, [number])} {' and '.join(parts)}"
    yield from carry_out(work, deck, wanted, what, editor, editing, misfit=lambda found: _misfit(found, wanted, number))


@skill(says="Duplicate slide {slide}", examples={"Duplicate slide 2": {"slide": "2"}}, **_CHANGE)
def duplicate_slide(work: Work, slide: str, to: str = "") -> Doing[None]:
    """Put a copy of a slide right after it.

    slide: Its number or its title, or "last".
    to: The number that the copy gets instead, or "start" or "end".
    """
    deck = yield from _the_deck(work)
    number, count = _one(deck, slide), len(deck.slides)
    place, editor = _place(to, count + 1) if to else number + 1, SlideEditor(work)
    wanted = _reordered(deck, [*range(place), number, *range(place, count)])
    what = f"Duplicate {_named(deck, [number])} as slide {place + 1}"
    yield from carry_out(work, deck, wanted, what, editor, editor.duplicate(number, place))


@skill(says="Move slide {slide} to {to}", examples={"Move slide 4 to the front": {"slide": "4", "to": "1"}}, **_CHANGE)
def move_slide(work: Work, slide: str, to: str) -> Doing[None]:
    """Move a slide to another place.

    slide: Its number or its title, or "last".
    to: The number that it has afterwards, or "start" or "end".
    """
    deck = yield from _the_deck(work)
    number, place, editor = _one(deck, slide), _place(to, len(deck.slides)), SlideEditor(work)
    order = [one for one in range(len(deck.slides)) if one != number]
    order.insert(place, number)
    what = f"Move {_named(deck, [number])} to be slide {place + 1}"
    yield from carry_out(work, deck, _reordered(deck, order), what, editor, editor.move(number, place))


@skill(says="Delete slide {slide}", examples={"Delete the last slide": {"slide": "last"}}, **_CHANGE)
def delete_slide(work: Work, slide: str) -> Doing[None]:
    """Delete a slide, or several.

    slide: Its title, or numbers: "3", "2-4", "1, 5" or "last".
    """
    deck = yield from _the_deck(work)
    gone, editor = slides_named(deck, slide), SlideEditor(work)
    if not (order := [one for one in range(len(deck.slides)) if one not in gone]):
        raise GiveUp("A presentation must keep one slide; add another first.")
    yield from carry_out(
        work, deck, _reordered(deck, order), f"Delete {_named(deck, gone)}", editor, editor.delete(gone)
    )


def _the_deck(work: Work) -> Doing[Document]:
    if (deck := (yield from the_document(work))).kind is not Kind.SLIDES:
        raise GiveUp("What is in front has no slides; open the presentation first.")
    return deck


def _one(deck: Document, name: str) -> int:
    return chosen(slides_named(deck, name), "only", quoted(name))[0]


def _place(written: str, count: int) -> int:
    places = numbered({"start": "1", "end": "last"}.get(written.lower(), written), count, "place for a slide")
    return chosen(places, "only", quoted(written))[0]


def _named(deck: Document, numbers: Sequence[int]) -> str:
    if len(numbers) > 1:
        return f"slides {', '.join(str(number + 1) for number in numbers)}"
    title = title_of(deck, numbers[0])
    return f"slide {numbers[0] + 1}" + (f" ({quoted(title)})" if title else "")


def _rows(text: Sequence[str]) -> list[str]:
    return [row for one in text for row in one.splitlines()]


def _text_of(deck: Document, number: int) -> str:
    slide = deck.slides[number]
    own = (line for line in deck.lines if line.box[0] == number and line.text)
    texts = [line.text for line in own if slide.shapes[line.box[1]] not in {"title", *_IN_THE_MARGINS}]
    return "\n".join(filter(None, [*texts, slide.other_text])).replace("\v", "\n")


def _reordered(deck: Document, order: Sequence[int]) -> Document:
    lines = (
        line._replace(box=(place, line.box[1]))
        for place, number in enumerate(order)
        for line in deck.lines
        if line.box[0] == number
    )
    return replace(deck, lines=tuple(lines), slides=tuple(deck.slides[number] for number in order))


def _filled(deck: Document, number: int, title: str | None, rows: Sequence[str] | None) -> Document:
    slide, lines = deck.slides[number], list(deck.lines)
    if title and "\n" in title:
        raise GiveUp("A title must fit on one line.")
    changes = {body_of(slide): rows} if rows is not None else {}
    changes |= {slide.shapes.index("title"): [title] * bool(title)} if title is not None else {}
    for shape, texts in changes.items():
        box = (number, shape or 0)
        old = next((line.format for line in lines if line.box == box), None)
        lines = [line for line in lines if line.box != box] + [Line(text, old, box=box) for text in texts]
    return replace(deck, lines=tuple(sorted(lines, key=lambda line: line.box)))


def _misfit(found: Document, wanted: Document, number: int) -> str:
    """Which shapes that slide has is left to the program, which turns an emptied one into another kind."""
    if len(found.slides) != len(wanted.slides):
        return f"it has {counted(len(found.slides), 'slide')}"
    if title_of(found, number) != title_of(wanted, number):
        return f"slide {number + 1} has another title"

    def comparable(deck: Document) -> Document:
        own = deck.slides[number]._replace(shapes=(), master="")
        lines = tuple(line for line in deck.lines if line.box[0] != number or line.text)
        return replace(deck, lines=lines, slides=(*deck.slides[:number], own, *deck.slides[number + 1 :]))

    return comparable(found).first_misfit(comparable(wanted))
